(** Banzhaf, leave-one-out and Beta weights are consistent, so the window identity serves them. *)

From mathcomp Require Import all_ssreflect all_algebra ring.
From Shapcert Require Import Statements.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Lemma others_consistent : other_semivalues_are_consistent.
Proof.
move=> R A B A_gt0 B_gt0 rising; split=> a b; rewrite ?addr0 // addSn addnS.
  rewrite exprS; have : 2%:R ^+ (a + b) != 0 :> R by rewrite expf_neq0 ?pnatr_eq0.
  by move: (_ ^+ _) => x x_neq0; field.
have positive k : 0 < A + B + k%:R by rewrite ltr_paddr ?ler0n ?addr_gt0.
have : rising (A + B) (a + b)%N != 0 by apply/lt0r_neq0/prodr_gt0.
rewrite /rising !big_ord_recr /=; have := positive (a + b)%N; rewrite natrD => /lt0r_neq0.
by do 3![move: (\prod_(_ < _) _) => ?] => next_neq0 all_neq0; field; rewrite next_neq0.
Qed.
