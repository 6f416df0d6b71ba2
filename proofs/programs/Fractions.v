(** The operations on binary integers and fractions that both programs use. Arithmetic.v says what
    they mean. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq.
Local Close Scope Q_scope.

(** MathComp's algebra takes these keys for its own numbers. *)
Delimit Scope Z_scope with Z.
Delimit Scope Q_scope with Q.

Definition lcm (a b : positive) := (a * Z.to_pos (Zpos b / Z.gcd (Zpos a) (Zpos b)))%positive.

(** The least common denominator keeps a long sum short, and costs less than lowest terms. *)
Definition plus (x y : Q) :=
  let common := Z.gcd (Zpos (Qden x)) (Zpos (Qden y)) in
  let widen_x := (Zpos (Qden y) / common)%Z in
  let widen_y := (Zpos (Qden x) / common)%Z in
  Qmake (Qnum x * widen_x + Qnum y * widen_y) (Qden x * Z.to_pos widen_x).

Definition minus (x y : Q) := plus x (- y).
Definition square (x : Q) := (x * x)%Q.
Definition larger (x y : Q) := if Qle_bool x y then y else x.
Definition smaller (x y : Q) := if Qle_bool x y then x else y.
Definition is_positive (x : Q) := ~~ Qle_bool x 0.

Definition natural (k : nat) := inject_Z (Z.of_nat k).
Definition ratio (a b : Z) := (inject_Z a / inject_Z b)%Q.
Definition indicator (holds : bool) := if holds then 1%Q else 0%Q.

Definition sum {A} (f : A -> Q) (items : seq A) := foldr (fun a => plus (f a)) 0%Q items.
Definition largest {A} (f : A -> Q) (items : seq A) := foldr (fun a => larger (f a)) 0%Q items.

(** Entry by entry. The shorter list goes on with zeros. *)
Fixpoint add_lists {A} (add : A -> A -> A) (xs ys : seq A) :=
  match xs, ys with
  | x :: xs', y :: ys' => add x y :: add_lists add xs' ys'
  | [::], _ => ys
  | _, [::] => xs
  end.

Definition two_to (bits : Z) := Z.to_pos (Z.shiftl 1 bits).

(** How many whole units of 1 / [unit] there are in [x]. *)
Definition units (unit : positive) (x : Q) := (Qnum x * Zpos unit / Zpos (Qden x))%Z.

Definition common_denominator (xs : seq Q) := foldr (fun x rest => lcm rest (Qden x)) xH xs.

Fixpoint falling (from : Z) (count : nat) : Z :=
  if count is rest.+1 then (from * falling (from - 1) rest)%Z else 1%Z.

Definition binomial n k := inject_Z (falling (Z.of_nat n) k / falling (Z.of_nat k) k).
Definition chance a b := (/ (natural (a + b).+1 * binomial (a + b) a))%Q.
