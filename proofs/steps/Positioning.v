(** What can be stated of Lyu's Lemma 1(a): weights keep the prediction from being a sum of terms,
    one for each point, but only from K = 2 on. *)

From mathcomp Require Import all_ssreflect all_algebra ring.
From Shapcert Require Import Statements Top.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Theorem one_weight_cancels : lemma_1_one_neighbour.
Proof.
move=> R n w y default S positive; rewrite /weighted_mean; case: ifPn => // inhabited.
have /cards1P[j ->] : #|top 1 S| == 1%N by rewrite card_top (minn_idPl _) ?card_gt0.
by rewrite !big_set1 mul1r divr1 mulrC mulKf // lt0r_neq0.
Qed.

(** Point 0 has the only target, and point 3 the only double weight. The windows that are compared
    hold two of the first four points, and all of the other [k]. *)
Section Witness.
Variables (R : realFieldType) (k : nat).

Let w (j : 'I_(4 + k)) : R := (j == 3%N :> nat).+1%:R.
Let y (j : 'I_(4 + k)) : R := (j == 0%N :> nat)%:R.
Let point (p : 'I_4) := lshift k p.
Let rest := [set rshift 4 j | j : 'I_k].
Let window p q := point p |: (point q |: rest).

Lemma sum_window (V : zmodType) p q (f : 'I_(4 + k) -> V) : p != q ->
  \sum_(j in window p q) f j = f (point p) + (f (point q) + \sum_(j < k) f (rshift 4 j)).
Proof.
have apart r : point r \notin rest by apply/imsetP => -[j _ /eqP]; rewrite eq_lrshift.
move=> pq; rewrite !big_setU1 ?in_setU1 ?negb_or ?eq_lshift ?pq ?apart //= big_imset //.
by move=> j l _ _ /rshift_inj.
Qed.

Lemma card_window p q : p != q -> #|window p q| = k.+2.
Proof.
move=> pq; apply/eqP; rewrite -(eqr_nat R) -sumr_const sum_window // sumr_const card_ord.
by rewrite -!mulrS.
Qed.

Lemma window_prediction p q : p != q -> weighted_mean k.+2 w y 0 (window p q)
  = (w (point p) * y (point p) + w (point q) * y (point q)) / (w (point p) + (w (point q) + k%:R)).
Proof.
move=> pq; rewrite /weighted_mean -cards_eq0 top_small card_window // !sum_window //=.
rewrite big1 ?addr0 => [|j _]; last exact: mulr0.
by rewrite (eq_bigr (fun=> 1)) // sumr_const card_ord.
Qed.

Lemma not_additive : exists n (w y : 'I_n -> R), (forall j, 0 < w j) /\ forall term : 'I_n -> R,
  ~ (forall S : {set 'I_n}, #|S| = k.+2 -> weighted_mean k.+2 w y 0 S = \sum_(j in S) term j).
Proof.
exists (4 + k)%N, w, y; split=> [j|term additive]; first exact: ltr0Sn.
pose predict p q := weighted_mean k.+2 w y 0 (window (inZp p) (inZp q)).
have : predict 0%N 2%N + predict 1%N 3%N = predict 0%N 3%N + predict 1%N 2%N.
  by rewrite /predict !additive ?card_window // !sum_window //; ring.
rewrite /predict !window_prediction // /w /y /= !mulr0 !addr0 !mul0r !addr0 !mul1r -!natrD.
by move/invr_inj/eqP; rewrite eqr_nat eqn_add2l eqn_add2r.
Qed.
End Witness.

Theorem weights_break_additivity : lemma_1_weighted.
Proof. by move=> R [|[|k]] // _; apply: not_additive. Qed.

Theorem unweighted_is_additive : lemma_1_unweighted.
Proof.
move=> R n K y S <-; rewrite /weighted_mean; case: eqP => [->|_]; first by rewrite big_set0.
by rewrite top_small // sumr_const mulr_suml; apply: eq_bigr => j _; rewrite mul1r.
Qed.
