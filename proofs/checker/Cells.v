(** A cell holds three moments of some windows: the sums of g, g X and g X^2, where g is the product
    of a window's decays and X the sum of its steps. Joining disjoint windows multiplies cells. *)

From Coq Require Import ZArith.
From mathcomp Require Import all_ssreflect all_algebra ssrZ.
From Shapcert Require Import Fractions.
Import GRing.Theory.
Set Implicit Arguments.
Unset Strict Implicit.

(** * The program *)

Record cell := Cell { moment_0 : Z; moment_1 : Z; moment_2 : Z }.

Definition zero_cell := Cell 0 0 0.
Definition scalar_cell (a : Z) := Cell a 0 0.
Definition point_cell (decay step : Z) :=
  let first := (decay * step)%Z in Cell decay first (first * step).

Definition add_cells a b :=
  Cell (moment_0 a + moment_0 b) (moment_1 a + moment_1 b) (moment_2 a + moment_2 b).

Definition negate_cell a := Cell (- moment_0 a) (- moment_1 a) (- moment_2 a).

Definition multiply_cells a b :=
  let cross := (moment_1 a * moment_1 b)%Z in
  Cell (moment_0 a * moment_0 b) (moment_0 a * moment_1 b + moment_1 a * moment_0 b)
       (moment_0 a * moment_2 b + (cross + cross) + moment_2 a * moment_0 b).

Definition moment (squared : bool) a := if squared then moment_2 a else moment_1 a.

(** * Cells are a ring *)

Lemma cell_tupleK :
  cancel (fun a => (moment_0 a, moment_1 a, moment_2 a)) (fun '(x, y, z) => Cell x y z).
Proof. by case. Qed.

Canonical cell_eqType := EqType cell (CanEqMixin cell_tupleK).
Canonical cell_choiceType := ChoiceType cell (CanChoiceMixin cell_tupleK).

Ltac by_moments :=
  repeat case=> ? ? ?;
  cbv [add_cells negate_cell multiply_cells zero_cell scalar_cell point_cell moment_0 moment_1
    moment_2];
  congr Cell; ring.

Lemma add_cellsA : associative add_cells. Proof. by_moments. Qed.
Lemma add_cellsC : commutative add_cells. Proof. by_moments. Qed.
Lemma add_cells0 : left_id zero_cell add_cells. Proof. by_moments. Qed.
Lemma add_cellsN : left_inverse zero_cell negate_cell add_cells. Proof. by_moments. Qed.

Canonical cell_zmodType := ZmodType cell (ZmodMixin add_cellsA add_cellsC add_cells0 add_cellsN).

Lemma multiply_cellsA : associative multiply_cells. Proof. by_moments. Qed.
Lemma multiply_cellsC : commutative multiply_cells. Proof. by_moments. Qed.
Lemma multiply_cells1 : left_id (scalar_cell 1) multiply_cells. Proof. by_moments. Qed.
Lemma multiply_cellsD : left_distributive multiply_cells add_cells. Proof. by_moments. Qed.

Canonical cell_ringType :=
  RingType cell (ComRingMixin multiply_cellsA multiply_cellsC multiply_cells1 multiply_cellsD isT).
Canonical cell_comRingType := ComRingType cell multiply_cellsC.

Lemma join_points g t g' t' :
  multiply_cells (point_cell g t) (point_cell g' t') = point_cell (g * g') (t + t').
Proof. by_moments. Qed.

Lemma moment_of_window squared a g t :
  moment squared (multiply_cells (scalar_cell a) (point_cell g t))
  = (a * (g * if squared then t * t else t))%Z.
Proof.
by case: squared; cbv [moment multiply_cells scalar_cell point_cell moment_0 moment_1 moment_2];
  ring.
Qed.

Local Open Scope ring_scope.

Lemma window_cell (I : finType) (T : {set I}) (g t : I -> Z) :
  \prod_(j in T) point_cell (g j) (t j) = point_cell (\prod_(j in T) g j) (\sum_(j in T) t j).
Proof. by elim/big_rec3: _ => // j ? ? ? _ ->; apply: join_points. Qed.

Lemma moment_sum squared (I : finType) (f : I -> cell) :
  moment squared (\sum_i f i) = \sum_i moment squared (f i).
Proof. by apply: big_morph; case: squared. Qed.
