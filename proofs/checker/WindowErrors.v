(** How far one window's utility moves when its weights and decays are slightly too small. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra ring.
From Shapcert Require Import NumberStatements TableStatements Arithmetic Exponential Decay Rule.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Window.
Variables (I : finType) (T : {set I}).
Hypothesis inhabited : T != set0.
Implicit Types w r : I -> real.

Definition mean w r := (\sum_(j in T) w j * r j) / \sum_(j in T) w j.

Lemma total_ge w (low : real) : 0 <= low -> (forall j, low <= w j) -> low <= \sum_(j in T) w j.
Proof.
case/set0Pn: inhabited => i iT low_ge0 above; rewrite (bigD1 i) // ler_paddr // sumr_ge0 // => j _.
exact: le_trans (above j).
Qed.

Lemma total_gt0 w : (forall j, 0 < w j) -> 0 < \sum_(j in T) w j.
Proof.
case/set0Pn: inhabited => i iT positive; rewrite (bigD1 i) // ltr_paddr // sumr_ge0 // => j _.
exact: ltW.
Qed.

Lemma mean_scaled (scale : real) w r : scale != 0 -> mean (fun j => scale * w j) r = mean w r.
Proof.
move=> ?; rewrite /mean -(eq_bigr _ (fun j _ => mulrA _ _ _)) -!mulr_sumr.
by rewrite -mulf_div divff ?mul1r.
Qed.

Lemma mean_shifted w r c : \sum_(j in T) w j != 0 -> mean w (fun j => r j - c) = mean w r - c.
Proof.
move=> ?; rewrite /mean (eq_bigr _ (fun j _ => mulrBr _ _ _)) sumrB -mulr_suml mulrBl.
by rewrite [X in _ - X]mulrAC divff ?mul1r.
Qed.

Lemma mean_bounded w r (reach : real) : (forall j, 0 < w j) -> (forall j, `|r j| <= reach) ->
  `|mean w r| <= reach.
Proof.
move=> positive small; have W_gt0 := total_gt0 positive.
rewrite normf_div (gtr0_norm W_gt0) ler_pdivr_mulr // mulrC mulr_suml.
by apply: le_trans (ler_norm_sum _ _ _) (ler_sum _ _) => j _; rewrite normrM gtr0_norm ?ler_pmul2l.
Qed.

Lemma squared_mean_near w w' r (e reach : real) : 0 <= e ->
  (forall j, 0 < w j /\ w j <= w' j <= w j * (1 + e)) -> (forall j, `|r j| <= reach) ->
  `|mean w' r ^+ 2 - mean w r ^+ 2| <= reach ^+ 2 * e *+ 4.
Proof.
move=> e_ge0 near small; have positive j : 0 < w j by case: (near j).
have positive' j : 0 < w' j by case: (near j) => *; linear.
have m_small := mean_bounded positive small; have m'_small := mean_bounded positive' small.
have W_gt0 := total_gt0 positive; have W'_gt0 := total_gt0 positive'.
have moved : `|mean w' r - mean w r| <= e * (reach *+ 2).
  have centred : \sum_(j in T) w j * (r j - mean w r) = 0.
    have /eqP := mean_shifted r (mean w r) (lt0r_neq0 W_gt0).
    by rewrite subrr mulf_eq0 invr_eq0 (gt_eqF W_gt0) orbF => /eqP.
  rewrite -mean_shifted ?lt0r_neq0 // normf_div (gtr0_norm W'_gt0) ler_pdivr_mulr //
    mulrC mulr_suml.
  rewrite -[X in `|X|]subr0 -[X in `|_ - X|]centred -sumrB.
  apply: le_trans (ler_norm_sum _ _ _) (ler_sum _ _) => j _; rewrite -mulrBl normrM mulrA.
  apply: ler_pmul; rewrite ?normr_ge0 //; last exact: le_trans (ler_norm_sub _ _) (ler_add _ _).
  by rewrite ler_norml; case: (near j) => *; nonlinear.
have -> : reach ^+ 2 * e *+ 4 = e * (reach *+ 2) * (reach *+ 2) by ring.
rewrite subr_sqr normrM ler_pmul ?normr_ge0 //.
exact: le_trans (ler_norm_add _ _) (ler_add _ _).
Qed.

Lemma product_near (d g : I -> real) e :
  (forall j, 0 <= d j <= g j /\ g j <= 1 /\ g j <= d j + e) ->
  0 <= \prod_(j in T) d j <= \prod_(j in T) g j /\ \prod_(j in T) g j
    <= \prod_(j in T) d j + e *+ #|T|.
Proof.
move=> near; rewrite -sumr_const.
suff [? [_ ?]] : (fun a b c : real => 0 <= a <= b /\ b <= 1 /\ b <= a + c)
  (\prod_(j in T) d j) (\prod_(j in T) g j) (\sum_(j in T) e) by [].
apply: (big_rec3 (fun a b c : real => 0 <= a <= b /\ b <= 1 /\ b <= a + c))
  => [|j a b c _ [? [? ?]]].
  by split; last split; linear.
by case: (near j) => ? [? ?]; split; last split; nonlinear.
Qed.

(** The rule with the computed decays of the window's points in place of exp(- rate W). *)
Lemma computed_rule_near bits nodes (w : I -> Q) k :
  all is_node nodes -> (forall j, 0 <= fraction (w j)) -> (#|T| <= k.+1)%N ->
  let W := \sum_(j in T) fraction (w j) in
  `|\sum_(a <- nodes) fraction (share a) * ((fraction (rate a) * W) ^+ 2
       * \prod_(j in T) fraction (decay_fraction bits (Qmult (rate a) (w j)))) - rule nodes W|
  <= (\sum_(a <- nodes) fraction (share a)) * (fraction (decay_slack bits) *+ k.+1).
Proof.
move=> proper w_ge0 fits; cbv zeta; set W := \sum_(j in T) fraction (w j).
rewrite -sumrB mulr_suml (le_trans (ler_norm_sum _ _ _)) //.
apply: ler_nodes => // a rate_ge0 share_ge0; rewrite -mulrBr normrM ger0_norm // ler_wpmul2l //.
have z_ge0 : 0 <= fraction (rate a) * W by rewrite mulr_ge0 ?sumr_ge0.
have [j|] := @product_near (fun j => fraction (decay_fraction bits (Qmult (rate a) (w j))))
  (fun j => exp (- fraction (Qmult (rate a) (w j)))) (ulp (Zpos bits) *+ 3).
  have x_ge0 : 0 <= fraction (Qmult (rate a) (w j)) by rewrite fractionM mulr_ge0.
  by have [-> ->] := decay_near bits x_ge0; rewrite exp_le1.
rewrite -exp_sum sumrN (eq_bigr _ (fun j _ => fractionM real _ (w j))) -mulr_sumr -/W /bump.
move: (\prod_(_ in _) _) (_ * W) z_ge0 => d z z_ge0 /andP[d_ge0 below] above.
have /(slack_bounds z_ge0 d_ge0) : exp (- z) <= d + ulp (Zpos bits) *+ 3 *+ k.+1.
  by rewrite (le_trans above) // ler_add2l ler_wpmuln2l // mulrn_wge0 // ltW ?ulp_gt0.
rewrite distrC ger0_norm ?ler_subl_addl // subr_ge0.
exact: ler_wpmul2l (sqr_ge0 z) _ _ below.
Qed.
End Window.
