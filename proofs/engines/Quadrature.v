(** The trapezoidal rule for 1/W^2 needs no Poisson summation at a fixed step. Its sum repeats when
    W grows by one step, but for two tails that fall geometrically, and Rule.v bounds one period. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import NumberStatements TableStatements RealStatements Arithmetic Exponential.
From Shapcert Require Import Decay Rule Query OnePeriod Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Definition growth := fraction (9 # 7).

Lemma growthE : growth * 7%:R = 9%:R.
Proof. by rewrite /growth fractionE mulfVK ?(integer_neq0 real 7). Qed.

Lemma growth_gt1 : 1 < growth. Proof. by have := growthE => ?; linear. Qed.

Lemma grown_ge (z : real) q : 0 <= z -> z <= z * growth ^+ q.
Proof. by move=> ?; rewrite ler_pemulr // exprn_ege1 // ltW ?growth_gt1. Qed.

Definition bumps (z : real) count := \sum_(q < count) bump (z * growth ^+ q).

Lemma bumps_ge0 z count : 0 <= bumps z count.
Proof. by rewrite sumr_ge0 // => q _; rewrite mulr_ge0 ?sqr_ge0 ?exp_ge0. Qed.

Lemma bumpsD z a b : bumps z (a + b) = bumps z a + bumps (z * growth ^+ a) b.
Proof.
by rewrite /bumps big_split_ord; congr (_ + _); apply: eq_bigr => q _; rewrite /= exprD mulrA.
Qed.

Lemma bumps1 z : bumps z 1 = bump z.
Proof. by rewrite /bumps big_ord1 mulr1. Qed.

Lemma near_tail z count : 0 <= z -> bumps z count <= (z * growth ^+ count) ^+ 2 *+ 2.
Proof.
move=> z_ge0; elim: count => [|count IH]; first by rewrite /bumps big_ord0 mulrn_wge0 ?sqr_ge0.
rewrite -{1}addn1 bumpsD bumps1 [growth ^+ _.+1]exprSr mulrA.
move: (z * _) (le_trans z_ge0 (grown_ge count z_ge0)) IH => y /exp_le1 /(ler_wpmul2l (sqr_ge0 y)).
have : 3%:R <= growth ^+ 2 *+ 2 by have := growthE => ?; nonlinear.
by move/(ler_wpmul2l (sqr_ge0 y)); rewrite /bump => *; linear.
Qed.

Lemma far_tail z count : 40%:R <= z -> bumps z count <= bump z *+ 2.
Proof.
elim: count z => [|count IH] z far.
  by rewrite /bumps big_ord0 mulrn_wge0 // -bumps1 bumps_ge0.
have nine := growthE; rewrite -add1n bumpsD bumps1 expr1 mulr2n ler_add2l.
apply: le_trans (IH _ _) _; first by nonlinear.
rewrite /bump -[- z](subrK (- (z * growth))) expD mulrA -mulrnAl ler_pmul2r ?exp_gt0 //.
rewrite exprMn -mulrnAr ler_wpmul2l ?sqr_ge0 //; apply: le_trans (exp_above_tangent _).
by clear IH; nonlinear.
Qed.

Lemma by_fractions x y : Qle_bool x y -> fraction x <= fraction y.
Proof. by rewrite (fraction_le real). Qed.

Lemma exp_cancel (x y : real) : exp (- x) <= exp (- y) -> y <= x.
Proof.
have -> : - x = - y + (y - x) by rewrite addKr.
by rewrite expD; have := exp_above_tangent (y - x); have := exp_gt0 (- y) => *; nonlinear.
Qed.

Lemma three_units bits : fraction (3 # two_to (Zpos bits)) = ulp (Zpos bits) *+ 3.
Proof. by rewrite -mulr_natl. Qed.

Lemma tenth_power k : 10%:R ^- k = fraction (power (1 # 10) k).
Proof. by rewrite fraction_power fraction_part exprVn. Qed.

Section Numbers.
Variables (step gap start miss : Q) (bits far : positive).
Hypothesis fit : numbers_fit step gap start miss bits far.

Let positive : [/\ 0 < fraction start, 0 < fraction step & 0 < fraction (Qplus step gap)].
Proof. by apply/and3P; rewrite -!fraction_positive (is_positive_all fit). Qed.

Lemma far_bump z : 40%:R <= z -> bump z <= fraction (decay_slack far).
Proof.
move=> large; rewrite -[X in _ <= X]add0r -(mulr0 (z ^+ 2)).
apply: (@slack_bounds far z 0 0) (le_trans (ler0n _ _) large) (lexx _) _.
have /by_fractions := far_decay_is_small fit; rewrite fractionD !three_units add0r.
apply: le_trans; have [|_] := @decay_near bits (natural 40);
  first by rewrite fraction_natural ler0n.
by apply: le_trans; apply: exp_le; rewrite ler_opp2 fraction_natural.
Qed.

Lemma step_between h : exp h = growth -> fraction step <= h <= fraction step + fraction gap.
Proof.
move=> stepE; have back : exp (- h) = fraction (7 # 9).
  rewrite (fractionV real (9 # 7)) -/growth -stepE; apply: (mulfI (lt0r_neq0 (exp_gt0 h))).
  by rewrite -expD subrr exp0 divff // lt0r_neq0 ?exp_gt0.
have [_ /ltW/(decay_near bits)[/andP[_ low] _] /ltW/(decay_near bits)[_ high]] := positive.
rewrite -fractionD; apply/andP; split; apply: exp_cancel; rewrite back.
  exact: le_trans (by_fractions (step_is_below fit)) low.
by apply: le_trans high _; rewrite -three_units -fractionD; apply/by_fractions/(step_is_above fit).
Qed.

Lemma one_period z : fraction start <= z * growth -> z <= fraction start ->
  `|fraction step * bumps z 80 - 1| <= fraction miss.
Proof.
have [start_gt0 _ _] := positive; have := period_is_close fit; move: 80%N => count.
case checked: rule_error => [error|//] /by_fractions small above below.
have [_ _ _ /(_ (z / fraction start))] := rule_error_bounds checked.
have -> : rule (mkseq (fun q => Node (Qmult start (power (9 # 7) q)) step) count)
  (z / fraction start)
          = fraction step * bumps z count.
  rewrite /rule big_map mulr_sumr -(big_mkord predT (fun q => _ * bump (z * growth ^+ q)))
    /index_iota subn0.
  apply: eq_bigr => q _; cbn [rate share]; rewrite fractionM fraction_power -/growth;
    congr (_ * bump _).
  by move: (_ ^+ q) => x; field; rewrite gt_eqF.
move=> near; apply: le_trans (near _) small; cbn [last].
rewrite fraction1 (ler_pdivl_mulr _ _ start_gt0) (ler_pdivr_mulr _ _ start_gt0) mul1r below andbT.
by rewrite (fractionV real (9 # 7)) -/growth (ler_pdivr_mull _ _ (lt_trans ltr01 growth_gt1)) mulrC.
Qed.

(** Some 80 of the nodes are a period, with small nodes before them and large ones after. *)
Lemma period_among z count : 0 < z <= fraction start -> 50%:R <= z * growth ^+ count ->
  exists before after, let y := z * growth ^+ before in
  [/\ count = (before + 80 + after)%N, fraction start <= y * growth, y <= fraction start
    & 40%:R <= y * growth ^+ 80].
Proof.
case/andP => z_gt0 low high; have := period_ends fit; move: 79%N => last.
rewrite !(fraction_le real) fractionM fraction_power !fraction_natural -/growth -ltNge
  => /and3P[early far_end near_end].
have power_ge0 : 0 <= growth ^+ last by apply/exprn_ge0/ltW/(lt_trans ltr01 growth_gt1).
have [a [above below]] : exists a, fraction start <= z * growth ^+ a * growth /\ z * growth ^+ a
  <= fraction start.
  elim: (count) (le_trans early high) => [|a IH] reached.
    by exists 0%N; rewrite mulr1 in reached *; rewrite (le_trans reached (grown_ge 1 (ltW z_gt0))).
  have [/IH //|/ltW ?] := lerP (fraction start) (z * growth ^+ a).
  by exists a; rewrite -mulrA -exprSr.
exists a, (count - (a + last.+1))%N; split; [|exact: above|exact: below|].
  rewrite subnKC // addnS ltnNge; apply: contraL high => few; rewrite -ltNge.
  apply: le_lt_trans (le_lt_trans (ler_wpmul2r power_ge0 below) near_end).
  by rewrite -mulrA -exprD (ler_pmul2l z_gt0) (ler_eexpn2l growth_gt1).
by rewrite exprS mulrA (le_trans far_end (ler_wpmul2r power_ge0 above)).
Qed.

Lemma rule_with_numbers : quadrature.
Proof.
move=> h z count; rewrite -[9%:R / _]/growth => stepE; rewrite stepE; cbv zeta beta.
rewrite expr0 mulr1 -/(bumps z count) !tenth_power.
have := start_is fit; have /by_fractions := errors_add_up fit.
move: (power _ 13) (power _ 7) => allowed first total;
  rewrite (fraction_eq real) => /eqP-> range high.
have [a [more []]] := period_among range high; have /andP[/ltW z_ge0 _] := range.
have := near_tail a z_ge0; have := le_trans z_ge0 (grown_ge a z_ge0);
  move: 80%N (one_period) => period close.
move=> y_ge0 near -> above below large; rewrite !bumpsD exprD mulrA.
move: (z * growth ^+ a) y_ge0 near above below large => y y_ge0 near above below large.
have {close above}core := close y above below.
have {large}tail := le_trans (far_tail more large) (ler_wmuln2r 2 (far_bump large)).
have {below y_ge0}near : bumps z a <= fraction start ^+ 2 *+ 2 by clear -near below y_ge0;
  nonlinear.
have /by_fractions eight := period_sum_is_small fit; have [_ step_gt0 _] := positive.
move: (bumps_ge0 z a) (bumps_ge0 y period) (bumps_ge0 (y * growth ^+ period) more)
  (step_between stepE).
move: (bumps z a) (bumps y _) (bumps _ more) (decay_slack far) near core tail total eight
  => A B C slack.
rewrite !(fractionD, fraction_square, fractionM, fraction_natural, fraction1) !ler_norml;
  clear -step_gt0.
move: (fraction start ^+ 2) => s near core tail total eight A_ge0 B_ge0 C_ge0 between.
have B_small : B <= 8%:R by clear total; nonlinear.
have : 0 <= (h - fraction step) * B <= fraction gap * 8%:R by clear total eight core; nonlinear.
have : 0 <= h * (A + C) <= (fraction step + fraction gap) * (s *+ 2 + fraction slack *+ 2).
  by apply/andP; split; [apply: mulr_ge0 | apply: ler_pmul]; linear.
by move=> *; linear.
Qed.
End Numbers.

Lemma fixed_step_rule : quadrature.
Proof. by have [? [? [? [? [? [? /rule_with_numbers]]]]]] := some_numbers_fit. Qed.
