(** The value of a table's row as docs/guide/tables.md defines it, over the real numbers, and what a
    verdict on claimed values means. This file holds no proof. Rows count from 0, and x / 0 is 0. *)

From Coq Require Import BinNums.
From Coq Require BinInt Rtrigo_def.
From mathcomp Require Import all_ssreflect all_fingroup all_algebra ssrZ.
From mathcomp Require Rstruct.
From Shapcert Require Import Statements NumberStatements.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** The real numbers and the exponential of Coq's standard library. *)
Definition real : rcfType := Rstruct.R_rcfType.
Definition exp (x : real) : real := Rtrigo_def.exp x.

(** * A table with its settings *)

(** The target of a game of classes is the class's number. *)
Record row := Row { numbers : seq Q; categories : seq Z; target : Q }.

Inductive game := Squared (default : option Q) | Brier (classes : nat) | Match.

Inductive kernel := Uniform | Gaussian (bandwidth : Q) | Inverse (offset : Q) (cap : option Q).

Record table := Table {
  train : seq row; test : option (seq row); numeric_columns : nat;
  table_game : game; neighbours : nat; is_summed : bool;
  is_standardized : bool; shares_ties : bool; table_kernel : kernel; weight_floor : Q }.

(** * Its values *)

Section Values.
Variable t : table.

Definition training_mean (f : row -> real) := (\sum_(r <- train t) f r) / (size (train t))%:R.

Definition feature c r : real := fraction (nth (QArith_base.inject_Z Z0) (numbers r) c).

Definition variance c := training_mean (fun r => (feature c r - training_mean (feature c)) ^+ 2).

Definition squared_distance a b :=
  \sum_(c < numeric_columns t)
     (feature c a - feature c b) ^+ 2 / (if is_standardized t then variance c else 1)
  + (count (fun pair => pair.1 != pair.2) (zip (categories a) (categories b)))%:R *+ 2.

Definition kernel_weight (squared : real) :=
  match table_kernel t with
  | Uniform => 1
  | Gaussian bandwidth => exp (- (squared / fraction bandwidth))
  | Inverse offset cap =>
    let inverse := (Num.sqrt squared + fraction offset)^-1 in
    if cap is Some most then Num.min (fraction most) inverse else inverse
  end.

Section OneQuery.
Variables (players : seq row) (query : row).
Local Notation point := 'I_(size players).
Implicit Types (i j : point) (S T : {set point}).

Definition distance j := squared_distance (nth query players j) query.
Definition outcome j : real := fraction (target (nth query players j)).

Definition weight j :=
  let heaviest := \big[Num.max/0]_i kernel_weight (distance i) in
  Num.max (kernel_weight (distance j)) (fraction (weight_floor t) * heaviest).

Definition predicted (f : real -> real) default T :=
  if T == set0 then default
  else (\sum_(j in T) weight j * f (outcome j)) / \sum_(j in T) weight j.

Definition window_utility T :=
  let truth := fraction (target query) in
  match table_game t with
  | Squared default =>
    let mean := training_mean (fun r => fraction (target r)) in
    - (predicted id (if default is Some y then fraction y else mean) T - truth) ^+ 2
  | Brier classes =>
    - \sum_(c < classes)
        (predicted (fun y => (y == c%:R)%:R) classes%:R^-1 T - (truth == c%:R)%:R) ^+ 2
  | Match => (\sum_(j in T) (outcome j == truth)%:R) / (neighbours t)%:R
  end.

Definition nearer i j :=
  (distance i < distance j) || [&& distance i == distance j, ~~ shares_ties t & (i < j)%N].

(** The ways to rank the players. There is only one, unless tied rows share. *)
Definition rankings :=
  [set rank : {perm point} | [forall i, forall j, nearer i j ==> (rank i < rank j)%N]].

Definition utility S :=
  (\sum_(rank in rankings) window_utility (rank @^-1: top (neighbours t) (rank @: S)))
  / #|rankings|%:R.

Definition query_value (i : nat) := if insub i is Some j then shapley utility j else 0.
End OneQuery.

(** With no test set, each row is a query for all the others. *)
Definition value_by_query (i : nat) :=
  if test t is Some queries then [seq query_value (train t) query i | query <- queries]
  else [seq let: (q, query) := numbered in
            if q == i then 0
            else query_value (take q (train t) ++ drop q.+1 (train t)) query (unbump q i)
       | numbered <- zip (iota 0 (size (train t))) (train t)].

Definition true_value i :=
  (\sum_(value <- value_by_query i) value)
  / (if is_summed t then 1 else (size (value_by_query i))%:R).
End Values.

(** * Verdicts *)

Record claim := Claim { claimed_value : Q; claimed_error : Q }.

(** The claims of a list are about the training rows in their order. *)
Definition holds t (claims : seq claim) i :=
  if drop i claims is Claim value error :: _ then
    `|true_value t i - fraction value| <= fraction error
  else false.

(** The [open] rows are those that stayed undecided. Nothing is promised of them. *)
Inductive verdict := Confirmed | Refuted (wrong open : seq nat) | Undecided (open : seq nat).

Definition is_justified t claims (found : verdict) :=
  match found with
  | Confirmed => forall i, (i < size (train t))%N -> holds t claims i
  | Refuted wrong _ => wrong != [::] /\ forall i, i \in wrong -> ~~ holds t claims i
  | Undecided _ => True
  end.
