(** The numbers that the programs' binary integers and fractions stand for. *)

From Coq Require Import BinNums.
From Coq Require QArith_base.
From mathcomp Require Import all_ssreflect all_algebra ssrZ.
Local Open Scope ring_scope.

Notation Q := QArith_base.Q.

Definition integer {R : realFieldType} (z : Z) : R := (int_of_Z z)%:~R.

Definition fraction {R : realFieldType} (x : Q) : R :=
  integer (QArith_base.Qnum x) / integer (Zpos (QArith_base.Qden x)).
