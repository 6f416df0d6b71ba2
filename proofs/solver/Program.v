(** The sweep as a program on binary integers and fractions. This file holds no proof, and need not
    be trusted: SolverStatements.v says what its last two functions return. Order and balance make
    it fast, but its results do not depend on them. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq path.
From Shapcert Require Import Fractions.
Local Close Scope Q_scope.

(** * Coefficients *)

Definition out s h := if s < h then chance s (h - s).-1 else 0%Q.
Definition both s h := if s <= h then plus (chance s.-1 (h - s)) (out s h) else 0%Q.

(** * States, and tables that count them in lexicographic order *)

Definition state := seq Z.

Fixpoint add (x y : state) : state :=
  match x, y with
  | a :: x', b :: y' => Z.add a b :: add x' y'
  | [::], _ => y
  | _, [::] => x
  end.

Fixpoint compare (x y : state) : comparison :=
  match x, y with
  | a :: x', b :: y' => match Z.compare a b with Eq => compare x' y' | unequal => unequal end
  | [::], [::] => Eq
  | [::], _ => Lt
  | _, [::] => Gt
  end.

Definition table := seq (state * Z).

Definition in_order (a b : state * Z) := if compare a.1 b.1 is Gt then false else true.

Definition push (cell : state * Z) (cells : table) : table :=
  if cells is next :: rest then
    if compare cell.1 next.1 is Eq then (cell.1, Z.add cell.2 next.2) :: rest else cell :: cells
  else [:: cell].

Definition shift (step : state) (cells : table) := [seq (add cell.1 step, cell.2) | cell <- cells].

Definition total (cells : table) (f : state -> Q) :=
  sum (fun cell => inject_Z cell.2 * f cell.1)%Q cells.

(** * Functions that remember their values on the states of a table *)

Inductive tree := Leaf | Node (lower : tree) (key : state) (value : Q) (higher : tree).

Fixpoint grow (depth : nat) (f : state -> Q) (cells : table) : tree :=
  let middle := (size cells)./2 in
  match depth, drop middle cells with
  | deeper.+1, (key, _) :: higher =>
      Node (grow deeper f (take middle cells)) key (f key) (grow deeper f higher)
  | _, _ => Leaf
  end.

Fixpoint search (known : tree) (f : state -> Q) (x : state) : Q :=
  if known is Node lower key value higher then
    match compare x key with Lt => search lower f x | Eq => value | Gt => search higher f x end
  else f x.

Record memo := Memo { known : tree; compute : state -> Q }.

Definition remember (cells : table) f := Memo (grow (size cells) f cells) f.

Definition recall (memos : seq memo) s x :=
  let memo := nth (Memo Leaf (fun=> 0%Q)) memos s in search (known memo) (compute memo) x.

(** * The sweep *)

Section Sweep.
Variables (K : nat) (u : state -> Q) (u_empty : Q).

(** The forward pass holds a table for each size below [K]. *)
Definition of_size (tables : seq table) s : table := nth [::] tables s.

Definition extend (tables : seq table) (step : state) :=
  mkseq (fun s => if s is smaller.+1
                  then foldr push [::]
                         (merge in_order (of_size tables s) (shift step (of_size tables smaller)))
                  else of_size tables 0) K.

(** What the backward pass knows about the points from some rank on. *)
Record pass := Pass { back : seq memo; outside : Q; values : seq Q }.

Definition scaled (weight : Q) x := (weight * u x)%Q.

Definition last_pass n tables :=
  let u_of_size s x := if s is 0 then u_empty else u x in
  Pass (mkseq (fun s => remember (of_size tables s) (scaled (both s n))) K)
       (sum (fun s => Qmult (out s n) (total (of_size tables s) (u_of_size s))) (iota 0 K))
       [::].

Definition take_point (later : seq memo) (closing : Q) step s x :=
  if s.+1 < K then recall later s.+1 (add x step) else scaled closing (add x step).

Definition earlier_pass rank tables step (later : pass) :=
  let taken := take_point (back later) (both K rank.+1) step in
  let either s x := plus (recall (back later) s x) (taken s x) in
  let closed := total (of_size tables K.-1) (fun x => u (add x step)) in
  let outside := plus (outside later) (out K rank.+1 * closed) in
  let inside := sum (fun s => total (of_size tables s) (taken s)) (iota 0 K) in
  Pass (mkseq (fun s => remember (of_size tables s) (either s)) K)
       outside
       (plus inside (- outside) :: values later).

Fixpoint passes rank tables (steps : seq state) : pass :=
  if steps is step :: rest
  then earlier_pass rank tables step (passes rank.+1 (extend tables step) rest)
  else last_pass rank tables.

Definition sweep steps := values (passes 0 [:: [:: ([::], Z.one)]] steps).
End Sweep.

(** * The games *)

(** A window longer than the list of points changes nothing, so [k] may be huge. *)
Definition window (k : positive) (n : nat) := Z.to_nat (Z.min (Zpos k) (Z.of_nat n.+1)).

Variant loss := Squared | Absolute.

Definition utility loss (query prediction : Q) : Q :=
  let error := (prediction - query)%Q in
  Qopp (match loss with Squared => Qmult error error | Absolute => Qabs error end).

Variant score := Brier | Hard | Share.

Definition rate score (classes query : nat) (p : nat -> Q) : Q :=
  let miss c := Qminus (p c) (indicator (c == query)) in
  let beats c := if c < query then ~~ Qle_bool (p query) (p c) else Qle_bool (p c) (p query) in
  match score with
  | Brier => Qopp (sum (fun c => Qmult (miss c) (miss c)) (iota 0 classes))
  | Hard => indicator (all beats (iota 0 classes))
  | Share => p query
  end.

Definition shares classes (x : state) :=
  let weight := foldr Z.add Z0 (mkseq (nth Z0 x) classes) in fun c => ratio (nth Z0 x c) weight.

(** A point is its weight and its target. *)
Definition regression_values k loss (points : seq (positive * Z)) (query default : Q) :=
  sweep (window k (size points))
        (fun x => utility loss query (ratio (nth Z0 x 1) (nth Z0 x 0)))
        (utility loss query default)
        [seq [:: Zpos point.1; Z.mul (Zpos point.1) point.2] | point <- points].

(** A point is its weight and its label. [default] has an entry for each class. *)
Definition soft_label_values k score (points : seq (positive * nat)) query (default : seq Q) :=
  let classes := size default in
  sweep (window k (size points))
        (fun x => rate score classes query (shares classes x))
        (rate score classes query (nth 0%Q default))
        [seq mkseq (fun c => if point.2 == c then Zpos point.1 else Z0) classes | point <- points].
