(** Absolute loss has a kink where a coalition's mean is the query's target. A mean of whole targets
    is 0 or at least 1/N away from it, so a second difference with that step sees just the sums of
    0. *)

From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Statements ApproximationStatements Subsets Chance Top.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.
#[local] Hint Extern 0 (is_true (0 <= _)) => solve [apply: ler0n | apply: ler01] : core.

Lemma kink (R : realFieldType) (m d : R) : 0 <= d -> m = 0 \/ d <= `|m| ->
  `|m + d| + `|m - d| - `|m| *+ 2 = d *+ 2 *+ (m == 0).
Proof.
move=> d_ge0; have [-> _|m_neq0 [/eqP|]] := eqVneq m 0; rewrite ?(negPf m_neq0) //.
  by rewrite !add0r normrN normr0 ger0_norm //= mulr1n; ring.
have [m_ge0|/ltW m_le0] := ger0P m => far.
  by rewrite !ger0_norm ?subr_ge0 ?addr_ge0 //= mulr0n; ring.
rewrite !ler0_norm ?subr_le0 ?(le_trans m_le0) -1?ler_subr_addr ?sub0r 1?ler_oppr //= mulr0n.
by ring.
Qed.

Lemma whole_mean_kink (R : realFieldType) n (y : 'I_n.+1 -> R) (z : 'I_n.+1 -> int) S :
  (forall j, y j = (z j)%:~R) -> let d := n.+1%:R^-1 in
  let U query := regression n.+1 Num.norm (fun _ => 1) y query 1 S in
  U (- d) + U d - U 0 *+ 2 = - (d *+ 2) *+ ((S != set0) && (\sum_(j in S) z j == 0)).
Proof.
move=> whole d U; have d_gt0 : 0 < d by rewrite invr_gt0 ltr0n.
have fits : (#|S| <= n.+1)%N by rewrite -[X in (_ <= X)%N]card_ord max_card.
rewrite /U /regression opprK subr0 mulNrn -2!opprD mulNrn /weighted_mean top_small //; congr (- _).
have [_|some] := eqVneq S set0.
  by rewrite (kink (ltW d_gt0)) ?oner_eq0 //; right; rewrite normr1 invf_le1 ?ler1n ?ltr0n.
have size_gt0 : 0 < #|S|%:R :> R by rewrite ltr0n card_gt0.
rewrite sumr_const (eq_bigr (fun j => (z j)%:~R)) => [|j _]; last by rewrite mul1r.
rewrite -mulrz_sumr; move: (\sum_(j in S) z j) => total.
rewrite (kink (ltW d_gt0)); first by rewrite mulf_eq0 invr_eq0 (gt_eqF size_gt0) orbF intr_eq0.
have [->|nonzero] := eqVneq total 0; [by left; rewrite mul0r | right].
rewrite normf_div normr_nat -[d]mul1r ler_pmul ?(ltW d_gt0) ?lef_pinv ?posrE ?ler_nat ?ltr0Sn //.
by rewrite -intr_norm ler1z; lia.
Qed.

Lemma second_difference_counts : absolute_loss_counts.
Proof.
move=> R n item target target_gt0 y positive value d.
pose z (j : 'I_n.+1) : int := if unlift ord0 j is Some k then (item k)%:Z else - target%:Z.
have whole j : y j = (z j)%:~R by rewrite /y /z; case: unlift => //; rewrite mulrNz.
have lifted (S : {set 'I_n}) : ord0 \notin lift ord0 @: S.
  by apply/imsetP => -[k _ /eqP]; rewrite (negPf (neq_lift _ _)).
rewrite /value /shapley /semivalue -sumrMnl -big_split -sumrB /=.
rewrite (reindex_onto (fun S : {set 'I_n} => lift ord0 @: S) (fun S => lift ord0 @^-1: S)) /=;
  last first.
  move=> S out; apply/setP => j; case: (unliftP ord0 j) => [k ->|->].
    by rewrite mem_imset ?inE //; apply: lift_inj.
  by rewrite (negPf out) (negPf (lifted _)).
rewrite mulr_sumr [RHS]big_mkcond; apply: eq_big => [S|S _].
  by rewrite lifted; apply/eqP/setP => k; rewrite inE mem_imset //; apply: lift_inj.
rewrite card_imset; last exact: lift_inj.
have sumE : \sum_(j in lift ord0 @: S) z j = (\sum_(k in S) item k)%N%:Z.
  rewrite big_imset => [|? ? _ _ /lift_inj //]; rewrite (big_morph _ PoszD erefl).
  by apply: eq_bigr => k _; rewrite /z liftK.
have := whole_mean_kink (lift ord0 @: S) whole;
  have := whole_mean_kink (ord0 |: lift ord0 @: S) whole.
rewrite /= -/d big_setU1 //= sumE [z ord0]/z unlift_none (addrC (- _%:Z)) subr_eq0 !eqz_nat
  imset_eq0.
have -> : ord0 |: lift ord0 @: S != set0 by apply/set0Pn; exists ord0; apply: setU11.
have -> : (S != set0) && ((\sum_(k in S) item k)%N == 0%N) = false.
  by apply/andP => -[/set0Pn[k kS]]; rewrite (bigD1 k) //= addn_eq0 eqn0Ngt positive.
rewrite /marginal => /(canRL (subrK _))/(canRL (addrK _))-> /(canRL (subrK _))/(canRL (addrK _))->.
by case: eqP => _; rewrite /= ?mulr1n ?mulr0n; ring.
Qed.

Lemma second_difference_decides : absolute_loss_decides.
Proof.
move=> R n item target target_gt0 y positive value d unit left middle right near_left near_middle
  near_right.
have : `|left + right - middle *+ 2 - (value (- d) + value d - value 0 *+ 2)| <= unit.
  rewrite opprD addrACA -opprD -mulrnBl opprD addrACA -(ler_pmuln2r (isT : 0 < 4)%N).
  rewrite -[X in _ <= X]/(unit *+ (2 + 2)) (mulrnDr unit)
    (le_trans (ler_wmuln2r _ (ler_norm_sub _ _))) //.
  rewrite mulrnDl normrMn mulrnAC ler_add ?ler_pmuln2r //.
  by rewrite (le_trans (ler_wmuln2r _ (ler_norm_add _ _))) // mulrnDl ler_add.
rewrite (second_difference_counts R target_gt0 positive) -/d mulNr opprK ler_norml
  => /andP[low high].
case: existsP => [[S solves]|none]; last first.
  by move: low; rewrite big_pred0 ?mulr0 ?addr0 ?leNgt => [/negPf|S] //; apply/negP => ?;
    apply: none; exists S.
have d_gt0 : 0 < d by rewrite invr_gt0 ltr0n.
have unit_gt0 : 0 < unit by rewrite invr_gt0 ltr0n muln_gt0 !expn_gt0.
have fits : (#|S| <= n)%N by rewrite -[X in (_ <= X)%N]card_ord max_card.
have few : ('C(n, #|S|) <= 2 ^ n)%N.
  by rewrite -card_subsets -[X in 'C(X, _)]card_ord -card_draws max_card.
apply/esym; rewrite -ler_subr_addr in high; apply: le_lt_trans high _.
rewrite ltr_subl_addl -ltr_subl_addr opprK -mulr2n (bigD1 S) //= mulrDr ltr_paddr //.
  by rewrite mulr_ge0 ?mulrn_wge0 ?(ltW d_gt0) // sumr_ge0 // => T _; apply/ltW/chance_gt0.
rewrite mulrnAl ltr_pmuln2r // chance_binomial subnKC // -invfM -natrM.
rewrite ltf_pinv ?posrE ?ltr0n ?muln_gt0 ?bin_gt0 ?expn_gt0 //
  ltr_nat mulnA mulnn ltn_pmul2l ?expn_gt0 //.
by rewrite (leq_ltn_trans few) // ltn_exp2l.
Qed.
