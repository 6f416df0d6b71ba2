(** The series of 1/x^2 about 1, and how many of its terms an error of 2^-p takes on [1/K, 1]. *)

From mathcomp Require Import all_ssreflect all_algebra ring.
From Shapcert Require Import ApproximationStatements.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.
#[local] Hint Extern 0 (is_true (0 <= _)) => solve [apply: ler0n | apply: ler01] : core.

Lemma series_remainder (R : realFieldType) M (x : R) :
  1 - x ^+ 2 * (\sum_(k < M) k.+1%:R * (1 - x) ^+ k) = (1 + M%:R * x) * (1 - x) ^+ M.
Proof.
elim: M => [|M IH]; first by rewrite big_ord0 expr0; ring.
rewrite big_ord_recr /= mulrDr opprD addrA IH [_ ^+ M.+1]exprS.
by move: (_ ^+ M) => power; ring.
Qed.

Lemma series_is_close : inverse_square_series.
Proof.
move=> R K M x K_gt0 /andP[above below];
  have x_ge0 : 0 <= x by rewrite (le_trans _ above) ?invr_ge0.
have rest_ge0 : 0 <= 1 - x by rewrite subr_ge0.
have factor_ge0 : 0 <= 1 + M%:R * x by rewrite addr_ge0 ?mulr_ge0.
rewrite series_remainder ger0_norm ?mulr_ge0 ?exprn_ge0 // ler_pmul ?exprn_ge0 //.
  by rewrite -add1n natrD ler_add2l ler_pimulr.
by rewrite ler_expn2r ?nnegrE ?ler_sub // subr_ge0 (le_trans above).
Qed.

Lemma terms_suffice (R : realFieldType) K p : (0 < K)%N ->
  (2 * K * p).+2%:R * (1 - K%:R^-1) ^+ (2 * K * p).+1 * 2%:R ^+ p <= (2 * K)%:R :> R.
Proof.
move=> K_gt0; have K_pos : 0 < K%:R :> R by rewrite ltr0n.
set x : R := K%:R^-1; have x_ge0 : 0 <= x by rewrite invr_ge0.
have q_ge0 : 0 <= 1 - x by rewrite subr_ge0 invf_le1 ?ler1n.
have bernoulli M : (1 + M%:R * x) * (1 - x) ^+ M <= 1.
  rewrite -series_remainder ger_addl oppr_le0 mulr_ge0 ?sqr_ge0 // sumr_ge0 // => k _.
  by rewrite mulr_ge0 ?exprn_ge0.
have halves : (1 - x) ^+ (K * p) * 2%:R ^+ p <= 1.
  rewrite exprM -exprMn exprn_ile1 ?mulr_ge0 ?exprn_ge0 // mulrC.
  by have := bernoulli K; rewrite divff ?gt_eqF.
have slow : (K * p).+1%:R * (1 - x) ^+ (K * p) <= K%:R.
  apply: le_trans (ler_pimulr (ltW K_pos) (bernoulli (K * p)%N));
    rewrite mulrA ler_wpmul2r ?exprn_ge0 //.
  by rewrite mulrDr mulr1 mulrCA divff ?gt_eqF // mulr1 -natrD ler_nat -add1n leq_add2r.
have -> : (2 * K * p).+2%:R * (1 - x) ^+ (2 * K * p).+1 * 2%:R ^+ p
   = 2%:R * ((K * p).+1%:R * (1 - x) ^+ (K * p)) * ((1 - x) ^+ (K * p) * 2%:R ^+ p * (1 - x)).
  rewrite -mulnA exprS [in X in _ ^+ X]mulnC exprM.
  by move: (_ ^+ (K * p)) (_ ^+ p) => a b; ring.
rewrite natrM -[X in _ <= X]mulr1 ler_pmul ?ler_wpmul2l ?mulr_ge0 ?exprn_ge0 //.
by rewrite mulr_ile1 ?mulr_ge0 ?exprn_ge0 // ger_addl oppr_le0.
Qed.
