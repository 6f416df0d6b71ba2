(** The programs' operations on binary integers and fractions are those of any real field. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import all_ssreflect all_algebra ssrZ zify ring.
From Shapcert Require Import Statements NumberStatements Chance.
From Shapcert Require Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Arithmetic.
Variable R : realFieldType.
Implicit Types (a b : Z) (x y : Q).

Local Notation integer := (@integer R).
Local Notation fraction := (@fraction R).

(** * Integers *)

Lemma integerD a b : integer (Z.add a b) = integer a + integer b.
Proof. by rewrite -intrD -rmorphD. Qed.

Lemma integerM a b : integer (Z.mul a b) = integer a * integer b.
Proof. by rewrite -intrM -rmorphM. Qed.

Lemma integerN a : integer (Z.opp a) = - integer a.
Proof. by rewrite -mulrNz -rmorphN. Qed.

Lemma integerB a b : integer (Z.sub a b) = integer a - integer b.
Proof. by rewrite integerD integerN. Qed.

Lemma integer_natural k : integer (Z.of_nat k) = k%:R.
Proof. by rewrite pmulrn; congr _%:~R; lia. Qed.

Lemma integer_abs a : integer (Z.abs a) = `|integer a|.
Proof. by rewrite -intr_norm; congr _%:~R; lia. Qed.

Lemma integer_le a b : Z.leb a b = (integer a <= integer b).
Proof. by rewrite ler_int; lia. Qed.

Lemma integer_gt0 p : 0 < integer (Zpos p).
Proof. by rewrite ltr0z; lia. Qed.

Lemma integer_neq0 p : integer (Zpos p) != 0.
Proof. exact/lt0r_neq0/integer_gt0. Qed.

Lemma integer_div a p : let quotient := integer (Z.div a (Zpos p)) in
  quotient <= integer a / integer (Zpos p) <= quotient + 1.
Proof.
rewrite /= ler_pdivl_mulr ?ler_pdivr_mulr ?integer_gt0 // -[1]/(integer (Zpos xH)).
rewrite -integerD -!integerM -!integer_le.
by have := Z.mul_div_le a (Zpos p); have := Z.mul_succ_div_gt a (Zpos p); lia.
Qed.

(** * Fractions *)

Lemma fractionE a p : fraction (Qmake a p) = integer a / integer (Zpos p).
Proof. by []. Qed.

Lemma fraction_integer a : fraction (inject_Z a) = integer a.
Proof. exact: divr1. Qed.

Lemma fraction_indicator holds : fraction (Fractions.indicator holds) = holds%:R.
Proof. by case: holds; apply: divr1. Qed.

Lemma fractionD x y : fraction (Qplus x y) = fraction x + fraction y.
Proof.
case: x y => [a p] [b q].
by rewrite !fractionE addf_div ?integer_neq0 // -!integerM -integerD.
Qed.

Lemma fractionM x y : fraction (Qmult x y) = fraction x * fraction y.
Proof. by case: x y => [a p] [b q]; rewrite !fractionE mulf_div -!integerM. Qed.

Lemma fractionN x : fraction (Qopp x) = - fraction x.
Proof. by case: x => a p; rewrite !fractionE integerN mulNr. Qed.

Lemma fractionB x y : fraction (Qminus x y) = fraction x - fraction y.
Proof. by rewrite fractionD fractionN. Qed.

Lemma fractionV x : fraction (Qinv x) = (fraction x)^-1.
Proof.
case: x => -[|a|a] p; rewrite !fractionE ?mul0r ?invr0 ?invf_div //.
by rewrite (integerN (Zpos p)) (integerN (Zpos a)) invrN mulNr mulrN.
Qed.

Lemma fraction_abs x : fraction (Qabs x) = `|fraction x|.
Proof. by case: x => a p; rewrite !fractionE normf_div integer_abs (gtr0_norm (integer_gt0 p)). Qed.

Lemma fraction_le x y : Qle_bool x y = (fraction x <= fraction y).
Proof.
rewrite ler_pdivr_mulr ?integer_gt0 // mulrAC ler_pdivl_mulr ?integer_gt0 //.
by rewrite -!integerM -integer_le.
Qed.

Lemma fraction_ratio a b : fraction (Fractions.ratio a b) = integer a / integer b.
Proof. by rewrite fractionM fractionV !fraction_integer. Qed.

Lemma gcd_splits p q : exists common p' q',
  [/\ Z.gcd (Zpos p) (Zpos q) = Zpos common, Zpos p = Z.mul (Zpos p') (Zpos common)
    & Zpos q = Z.mul (Zpos q') (Zpos common)].
Proof.
case: (Z.gcd_divide_l (Zpos p) (Zpos q)) (Z.gcd_divide_r (Zpos p) (Zpos q)) => a pE [b qE].
by exists (Pos.gcd p q); case: a b pE qE => [|a|a] // [|b|b] //; exists a, b.
Qed.

Lemma fraction_plus x y : fraction (Fractions.plus x y) = fraction x + fraction y.
Proof.
case: x y => [a p] [b q]; rewrite /Fractions.plus ![Qnum _]/= ![Qden _]/=.
have [common [p' [q' [-> pE qE]]]] := gcd_splits p q.
rewrite !fractionE Pos2Z.inj_mul pE qE !Z.div_mul // integerD !integerM [Z.to_pos _]/=.
by field; rewrite !integer_neq0.
Qed.

Lemma fraction_minus x y : fraction (Fractions.minus x y) = fraction x - fraction y.
Proof. by rewrite fraction_plus fractionN. Qed.

Lemma fraction_square x : fraction (Fractions.square x) = fraction x ^+ 2.
Proof. exact: fractionM. Qed.

Lemma fraction_div x y : fraction (Qdiv x y) = fraction x / fraction y.
Proof. by rewrite fractionM fractionV. Qed.

Lemma fraction0 : fraction (Qmake Z0 xH) = 0. Proof. exact: mul0r. Qed.
Lemma fraction1 : fraction (Qmake (Zpos xH) xH) = 1. Proof. exact: divr1. Qed.

Lemma fraction_natural k : fraction (Fractions.natural k) = k%:R.
Proof. by rewrite fraction_integer integer_natural. Qed.

Lemma fraction_positive x : Fractions.is_positive x = (0 < fraction x).
Proof. by rewrite /Fractions.is_positive fraction_le fraction0 ltNge. Qed.

Lemma fraction_eq x y : Qeq_bool x y = (fraction x == fraction y).
Proof.
by rewrite eq_le -!fraction_le /Qeq_bool /Qle_bool /Zeq_bool; case: Z.compare_spec; lia.
Qed.

Lemma fraction_larger x y : fraction (Fractions.larger x y) = Num.max (fraction x) (fraction y).
Proof. by rewrite /Fractions.larger fraction_le; case: leP. Qed.

Lemma fraction_smaller x y : fraction (Fractions.smaller x y) = Num.min (fraction x) (fraction y).
Proof. by rewrite /Fractions.smaller fraction_le; case: leP. Qed.

Lemma fraction_largest A (f : A -> Q) items :
  fraction (Fractions.largest f items) = \big[Num.max/0]_(item <- items) fraction (f item).
Proof.
elim: items => [|item items IH]; first by rewrite big_nil fraction0.
by rewrite big_cons -IH -fraction_larger.
Qed.

Lemma fraction_sum A (f : A -> Q) items :
  fraction (Fractions.sum f items) = \sum_(item <- items) fraction (f item).
Proof.
elim: items => [|item items IH]; first by rewrite big_nil; apply: mul0r.
by rewrite big_cons -IH -fraction_plus.
Qed.

Lemma fraction_sum_ord (f : nat -> Q) k :
  fraction (Fractions.sum f (iota 0 k)) = \sum_(s < k) fraction (f s).
Proof. by rewrite fraction_sum -(big_mkord predT (fraction \o f)) /index_iota subn0. Qed.

(** * Whole units *)

Lemma fraction_units p x : let whole := integer (Fractions.units p x) in
  whole <= fraction x * integer (Zpos p) <= whole + 1.
Proof. by have := integer_div (Z.mul (Qnum x) (Zpos p)) (Qden x); rewrite integerM mulrAC. Qed.

Lemma common_units xs (p := Fractions.common_denominator xs) :
  all (fun x => integer (Fractions.units p x) == fraction x * integer (Zpos p)) xs.
Proof.
have : Z.divide (Zpos (Fractions.common_denominator xs)) (Zpos p) by apply: Z.divide_refl.
clearbody p; elim: xs => // x xs IH; rewrite [Fractions.common_denominator _]/= /Fractions.lcm.
have [common [a [b [-> restE xE]]]] := gcd_splits (Fractions.common_denominator xs) (Qden x).
rewrite xE Z.div_mul // [Z.to_pos _]/= Pos2Z.inj_mul => -[k pE]; apply/andP; split.
  have {}pE : Zpos p = Z.mul (Z.mul k (Zpos a)) (Zpos (Qden x)) by rewrite pE restE xE; lia.
  rewrite /Fractions.units /NumberStatements.fraction pE Z.mul_assoc Z.div_mul // !integerM.
  by apply/eqP; field; rewrite integer_neq0.
by apply: IH; exists (Z.mul k (Zpos b)); lia.
Qed.

(** * Shapley's weights *)

Lemma fallingE n k : Fractions.falling (Z.of_nat n) k = Z.of_nat (n ^_ k).
Proof.
elim: k n => [|k IH] [|n] //; rewrite ffactSS Nat2Z.inj_mul -IH.
by congr (Z.mul _ (Fractions.falling _ _)); lia.
Qed.

Lemma fraction_binomial n k : fraction (Fractions.binomial n k) = 'C(n, k)%:R.
Proof.
rewrite fraction_integer !fallingE ffactnn -bin_ffact Nat2Z.inj_mul Z.div_mul ?integer_natural //.
by have := fact_gt0 k; lia.
Qed.

Lemma fraction_chance (a b : nat) : fraction (Fractions.chance a b) = chance a b.
Proof.
by rewrite fractionV fractionM fraction_natural fraction_binomial -natrM chance_binomial.
Qed.
End Arithmetic.
