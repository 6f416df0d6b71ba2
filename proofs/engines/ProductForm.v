(** An exponential of a window's weight is the product of its points' decays. *)

From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import Statements TableStatements RealStatements Exponential.
Import GRing.Theory.
Local Open Scope ring_scope.

Lemma nodes_factor : product_form.
Proof.
move=> n w step nodes d P s; under [RHS]eq_bigr do rewrite mulr_sumr.
rewrite exchange_big; apply: eq_bigr => T _; rewrite mulr_suml; apply: eq_bigr => node _.
by rewrite -exp_sum sumrN -mulr_sumr mulrA.
Qed.
