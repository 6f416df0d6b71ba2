(** What is proved about the two functions that [verified-solve] runs: they return the Shapley
    values of the games of Statements.v. Like that file, this one holds no proof. *)

From Coq Require Import BinNums.
From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import Statements NumberStatements.
From Shapcert Require Program.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Meanings.
Variable R : realFieldType.

Definition loss_function (loss : Program.loss) : R -> R :=
  match loss with Program.Squared => squared | Program.Absolute => absolute end.

(** Equations (82) and (83), with ties to the lowest class, and the share of the query's class. *)
Definition score_function (score : Program.score) C (query : 'I_C) (p : {ffun 'I_C -> R}) : R :=
  match score with
  | Program.Brier => - \sum_c (p c - (c == query)%:R) ^+ 2
  | Program.Hard => [forall c : 'I_C, if (c < query)%N then p c < p query else p c <= p query]%:R
  | Program.Share => p query
  end.
End Meanings.

Definition listed n (A : Type) (f : 'I_n -> A) := [seq f j | j <- enum 'I_n].

Definition verified_regression :=
  forall (R : realFieldType) n k loss (weight : 'I_n -> positive) (target : 'I_n -> Z),
  forall query default : Q,
  let points := listed (fun j => (weight j, target j)) in
  let game := regression (BinPos.Pos.to_nat k) (@loss_function R loss)
    (fun j => integer (Zpos (weight j))) (fun j => integer (target j))
    (fraction query) (fraction default) in
  map fraction (Program.regression_values k loss points query default) = listed (shapley game).

Definition verified_soft_label :=
  forall (R : realFieldType) n C k score (weight : 'I_n -> positive) (label : 'I_n -> 'I_C),
  forall (query : 'I_C) (default : 'I_C -> Q),
  let points := listed (fun j => (weight j, label j : nat)) in
  let game := soft_label (BinPos.Pos.to_nat k) (@score_function R score C query)
    (fun j => integer (Zpos (weight j))) label [ffun c => fraction (default c)] in
  map fraction (Program.soft_label_values k score points query (listed default))
  = listed (shapley game).
