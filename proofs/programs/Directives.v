(** Every directive of extraction that the programs trust is here, or in the two standard files
    loaded here: booleans, pairs and lists become OCaml's, and [positive] and [Z] with their
    arithmetic become Zarith's. [nat] stays unary, so nothing overflows. *)

From Coq Require Import ZArith.
From Coq Require Export ExtrOcamlBasic ExtrOcamlZBigInt.

(** Both return the non-negative divisor, and 0 for two zeros. *)
Extract Constant Z.gcd => "Big_int_Z.gcd_big_int".

(** MathComp's equality on [nat] carries a proof, which is read only to be erased. *)
#[export] Set Warnings "-extraction-opaque-accessed".
