(** exp(-x) from below, to a given number of bits: halve x, sum the series, and square. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Fractions NumberStatements TableStatements Arithmetic Exponential.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Fixpoint horner_steps (bits one y m : Z) (terms : nat) : Z :=
  if terms is fewer.+1
  then (one - Z.shiftr (y * horner_steps bits one y (Z.succ m) fewer) bits / m)%Z
  else Z0.

(** The result counts units of 2^-[bits]. *)
Definition decay (bits : positive) : Q -> Z :=
  let p := Zpos bits in
  let halvings := (Z.log2_up p + 8)%Z in
  let working := (p + 3 + halvings)%Z in
  let one := Zpos (two_to working) in
  let unit := two_to (p + 3) in
  let terms := Z.to_nat (working / 8 + 1) in
  let squarings := Z.to_nat halvings in
  fun x =>
    if Qle_bool (inject_Z p) x then Z0 else
    let halved := horner_steps working one (units unit x) (Zpos xH) terms in
    let whole := iter squarings (fun a => Z.shiftr (a * a) working) halved in
    Z.max 0 (Z.shiftr whole (3 + halvings) - 1).

Definition decay_fraction (bits : positive) : Q -> Q :=
  let unit := two_to (Zpos bits) in let scaled := decay bits in fun x => Qmake (scaled x) unit.

(** Bounds z^2 times the error of [decay] at z, for every z. *)
Definition decay_slack (bits : positive) :=
  (square (inject_Z (Zpos bits + 2)) * Qmake 3 (two_to (Zpos bits)))%Q.

(** * Its proof *)

Local Open Scope ring_scope.
Notation integer := (@integer real).
Notation fraction := (@fraction real).

Definition ulp (bits : Z) := (integer (Zpos (two_to bits)))^-1.

Lemma ulp_gt0 bits : 0 < ulp bits. Proof. by rewrite invr_gt0 integer_gt0. Qed.

Lemma two_toE bits : Z.le 0 bits -> Zpos (two_to bits) = Z.pow 2 bits.
Proof. by move=> ?; rewrite /two_to Z.shiftl_1_l Z2Pos.id //; apply: Z.pow_pos_nonneg. Qed.

Lemma ulpE bits : Z.le 0 bits -> ulp bits = 2%:R^-1 ^+ Z.to_nat bits.
Proof.
move=> ?; rewrite /ulp two_toE // exprVn -natrX -integer_natural; congr (integer _)^-1.
rewrite -{1}[bits]Z2Nat.id //; elim: (Z.to_nat _) => // k IH.
by rewrite Nat2Z.inj_succ Z.pow_succ_r ?IH ?expnS; lia.
Qed.

Lemma ulpD a b : Z.le 0 a -> Z.le 0 b -> ulp (Z.add a b) = ulp a * ulp b.
Proof. by move=> ? ?; rewrite !ulpE -?exprD ?Z2Nat.inj_add //; lia. Qed.

Lemma half_powers a b : (a <= b)%N -> 2%:R^-1 ^+ b <= 2%:R^-1 ^+ a :> real.
Proof. by apply: ler_wiexpn2l; rewrite ?invr_ge0 ?ler0n ?invf_le1 ?ler1n ?ltr0n. Qed.

Lemma ulp_le a b : Z.le 0 a -> Z.le a b -> ulp b <= ulp a.
Proof.
move=> ? ?; rewrite !ulpE //; last by lia.
by apply: half_powers; lia.
Qed.

Lemma ulp_unit bits : integer (Zpos (two_to bits)) * ulp bits = 1.
Proof. exact/divff/integer_neq0. Qed.

Lemma integer_ge0 a : Z.le 0 a -> 0 <= integer a.
Proof. by move/Z.leb_le; rewrite (integer_le real). Qed.

Lemma integer_shiftr a bits : Z.le 0 bits ->
  integer (Z.shiftr a bits) <= integer a * ulp bits <= integer (Z.shiftr a bits) + 1.
Proof. by move=> ?; rewrite Z.shiftr_div_pow2 // -two_toE //; apply: integer_div. Qed.

Lemma numerator_ge0 x : 0 <= fraction x -> Z.le 0 (Qnum x).
Proof. by rewrite -(fraction0 real) -fraction_le /Qle_bool /=; lia. Qed.

Lemma exp_le_ulp (bits : positive) : exp (- integer (Zpos bits)) <= ulp (Zpos bits).
Proof.
rewrite ulpE // -{1}[Zpos bits]Z2Nat.id // integer_natural -mulNrn exp_natural.
apply: ler_expn2r; rewrite ?nnegrE ?exp_ge0 ?invr_ge0 ?ler0n //.
rewrite -[X in _ <= X]mul1r ler_pdivl_mulr ?ltr0n //.
have := expD (-1) 1; rewrite addNr exp0; have := exp_above_tangent 1; have := exp_gt0 (-1).
by move=> *; nonlinear.
Qed.

Lemma series_bounded m terms (y : real) : 0 <= y <= 1 -> 0 <= series m terms (- y) <= 1.
Proof.
move=> small; elim: terms m => [|terms IH] m /=; first by linear.
have : 0 <= y / m.+1%:R <= 1.
  case/andP: small => y_ge0 y_le1; rewrite divr_ge0 ?ler0n // ler_pdivr_mulr ?ltr0n // mul1r.
  by rewrite (le_trans y_le1) ?ler1n.
by rewrite mulNr; move: (y / _) (IH m.+1) => *; nonlinear.
Qed.

Section FixedPoint.
Variable bits : Z.
Hypothesis bits_ge0 : Z.le 0 bits.
Local Notation u := (ulp bits).
Local Notation one := (Zpos (two_to bits)).

Let fixed a := integer a * u.

Let product a b : 0 <= fixed a -> 0 <= fixed b -> let c := fixed (Z.shiftr (Z.mul a b) bits) in
  0 <= c /\ c <= fixed a * fixed b <= c + u.
Proof.
have u_gt0 := ulp_gt0 bits; rewrite /fixed /= !pmulr_lge0 // => a_ge0 b_ge0; split.
  by move: a_ge0 b_ge0; rewrite -[0]/(integer Z0) -!integer_le /is_true !Z.leb_le Z.shiftr_nonneg;
    nia.
by have := integer_shiftr (Z.mul a b) bits_ge0; rewrite integerM => ?; nonlinear.
Qed.

Let quotient a m : 0 <= fixed a -> let c := fixed (Z.div a (Z.of_nat m.+1)) in
  0 <= c /\ c <= fixed a / m.+1%:R <= c + u.
Proof.
have u_gt0 := ulp_gt0 bits; rewrite /fixed; cbv zeta; rewrite !pmulr_lge0 // => a_ge0; split.
  by move: a_ge0; rewrite -[0]/(integer Z0) -!integer_le /is_true !Z.leb_le => /Z.div_pos; apply.
have := integer_div real a (Pos.of_succ_nat m); rewrite -/(Z.of_nat m.+1) integer_natural.
by cbv zeta; move: _^-1 => ? ?; nonlinear.
Qed.

Lemma horner_near a (y : real) m terms more : 0 <= fixed a <= y -> y <= fixed a + u ->
  y *+ 2 <= 1 ->
  let h := fixed (horner_steps bits one a (Z.of_nat m.+1) terms) in
  0 <= h <= 1 /\ `|h - series m (terms + more) (- y)| <= y ^+ terms + u *+ 6.
Proof.
move=> below above half; have u_gt0 := ulp_gt0 bits; have small : 0 <= y <= 1 by linear.
elim: terms m => [|terms IH] m; cbv zeta.
  rewrite /fixed -[integer _]/0 mul0r expr0 ler_norml; have := series_bounded m (0 + more) small.
  by split; linear.
rewrite /horner_steps -/horner_steps -Nat2Z.inj_succ addSn [series _ _ _]/= exprS mulNr.
case: (IH m.+1); move: (horner_steps _ _ _ _ _) => h h_range.
move: (series m.+1 _ _) (series_bounded m.+1 (terms + more) small) => s s_range.
have [||] := @product a h; [linear | linear | move: (Z.shiftr _ _) => c c_ge0 c_near].
have [] := quotient m c_ge0; move: (Z.div _ _) => d d_ge0 d_near.
have -> : fixed (Z.sub one d) = 1 - fixed d by rewrite /fixed integerB mulrBl ulp_unit.
have : 0 <= (m.+1%:R^-1 : real) <= 1 by rewrite invr_ge0 ler0n invf_le1 ?ler1n ?ltr0n.
have : 0 <= y ^+ terms by apply: exprn_ge0; linear.
move: _^-1 (y ^+ terms) d_near => v e d_near e_ge0 v_range; rewrite !ler_norml => h_near.
have c_small : fixed c <= 1 by nonlinear.
have gap : - (y * e + u *+ 5) <= fixed c - y * s <= y * e + u *+ 5.
  have : - (y * e + u *+ 3) <= y * (fixed h - s) <= y * e + u *+ 3 by clear c_near d_near;
    nonlinear.
  by clear h_near d_near => ?; nonlinear.
split; first by clear h_near c_near gap; nonlinear.
have : 0 <= y * e by apply: mulr_ge0; linear.
by clear h_near c_near below above half small s_range h_range => ?; nonlinear.
Qed.

Lemma horner_exp a (y : real) terms : 0 <= fixed a <= y -> y <= fixed a + u -> y *+ 2 <= 1 ->
  let h := fixed (horner_steps bits one a (Zpos xH) terms) in
  0 <= h <= 1 /\ `|h - exp (- y)| <= y ^+ terms + u *+ 6.
Proof.
move=> below above half h; have near := horner_near 0 terms _ below above half.
split; first by case: (near 0%N).
have side sign : sign * sign = 1 -> sign * exp (- y) + 0 * exp 0
  <= sign * h + (y ^+ terms + u *+ 6).
  move=> /eqP; rewrite -expr2 sqrf_eq1 => is_sign; apply: (@exp_by_series _ _ _ _ _ terms) => more.
  case: (near more) => _; rewrite -/h ler_norml; move: (y ^+ terms) => *.
  by case/orP: is_sign => /eqP->; linear.
have := side 1 (mulr1 _); have := side (-1); rewrite mulrNN mulr1 ler_norml => /(_ erefl).
by move: (y ^+ terms) => *; clear near side; linear.
Qed.

Lemma squares_near a (y e : real) k : 0 <= y -> 0 <= fixed a <= 1 ->
  `|fixed a - exp (- y)| + u <= e ->
  let b := fixed (iter k (fun a => Z.shiftr (Z.mul a a) bits) a) in
  0 <= b <= 1 /\ `|b - exp (- (y * 2%:R ^+ k))| + u <= e * 2%:R ^+ k.
Proof.
move=> y_ge0 range near; elim: k => [|k]; first by rewrite !mulr1.
rewrite iterS exprSr !mulrA; move: (iter _ _ _) => b; cbv zeta => -[b_range].
have : 0 <= y * 2%:R ^+ k by rewrite mulr_ge0 ?exprn_ge0 ?ler0n.
move: (y * _) (e * _) => z f /exp_le1 at_most_1; have := exp_ge0 (- z).
rewrite !mulr_natr -mulNrn exp_natural -!ler_subr_addr !ler_norml.
have [||] := @product b b; [linear | linear | move=> *; clear near range].
by split; nonlinear.
Qed.
End FixedPoint.

Lemma decay_near bits x : 0 <= fraction x -> let d := fraction (decay_fraction bits x) in
  0 <= d <= exp (- fraction x) /\ exp (- fraction x) <= d + ulp (Zpos bits) *+ 3.
Proof.
move=> x_ge0; rewrite /decay_fraction /decay; cbv zeta beta.
rewrite fractionE -/(ulp _) (fraction_le real) fraction_integer; set p := Zpos bits.
have u_gt0 := ulp_gt0 p; have exp_pos := exp_ge0 (- fraction x);
  have [far|near] := lerP (integer p) (fraction x).
  have := exp_le_ulp bits; rewrite -ler_opp2 in far; have := exp_le far;
    rewrite -[integer Z0]/0 -/p.
  by split; linear.
have log_ge0 := Z.log2_up_nonneg p; set r := Z.add _ 8; set working := Z.add _ r.
have [r_ge0 working_ge0 p3_ge0 shift_ge0] :
  [/\ Z.le 0 r, Z.le 0 working, Z.le 0 (Z.add p 3) & Z.le 0 (Z.add 3 r)].
  by clear -log_ge0; split; lia.
set terms := Z.to_nat (Z.add _ 1); set y := fraction x * ulp r; set a := units _ x.
have y_ge0 : 0 <= y by rewrite mulr_ge0 // ltW ?ulp_gt0.
have y_small : y <= ulp 8.
  rewrite /y ulpD // mulrA ger_pmull ?ulp_gt0 // ler_pdivr_mulr ?integer_gt0 // mul1r.
  apply: le_trans (ltW near) _; rewrite -integer_le two_toE //; apply/Z.leb_le.
  by apply/Z.log2_up_le_pow2 => //; apply: Z.le_refl.
have cut_off : y ^+ terms <= ulp working.
  apply: le_trans (ler_expn2r _ _ _ y_small) _; rewrite ?nnegrE ?(ltW (ulp_gt0 _)) //.
  rewrite !ulpE // -exprM; apply: half_powers.
  rewrite /terms; move: (working) working_ge0; clear => w; have := Z.mul_succ_div_gt w 8.
  by move: (Z.div _ _) => *; lia.
have a_ge0 : 0 <= integer a.
  apply/integer_ge0/Z.div_pos => //; apply: Z.mul_nonneg_nonneg => //.
  exact: numerator_ge0.
have w_gt0 := ulp_gt0 working.
have [below above] : integer a * ulp working <= y /\ y <= integer a * ulp working + ulp working.
  have -> : y = fraction x * integer (Zpos (two_to (Z.add p 3))) * ulp working.
    by rewrite [ulp working]ulpD // mulrA mulfK ?integer_neq0.
  by have /= := fraction_units real (two_to (Z.add p 3)) x; rewrite -/a => ?; split; nonlinear.
have [|||] := @horner_exp working working_ge0 a y terms => //;
  first by rewrite below mulr_ge0 // ltW.
  have : ulp 8 <= ulp 1 by apply: ulp_le.
  move/(le_trans y_small); rewrite ulpE //.
  by rewrite expr1 -[X in _ <= X -> _]mul1r ler_pdivl_mulr ?ltr0n // mulr_natr.
move: (horner_steps _ _ _ _ _) => h range h_near.
have [|_] := @squares_near working working_ge0 h y (ulp working *+ 8) (Z.to_nat r) y_ge0 range.
  by move: `|_| (y ^+ terms) h_near cut_off => *; linear.
have undo : ulp r * 2%:R ^+ Z.to_nat r = 1 by rewrite ulpE // -exprMn mulVf ?expr1n ?pnatr_eq0.
have -> : ulp working *+ 8 * 2%:R ^+ Z.to_nat r = ulp p.
  rewrite mulrnAl (ulpD p3_ge0 r_ge0) -mulrA undo (@ulpD p 3) // (@ulpE 3) //.
  by rewrite -[Z.to_nat 3]/3%N; field.
rewrite -mulrA undo mulr1 -ler_subr_addr ler_norml; move: (iter _ _ _) => whole.
have := integer_shiftr whole shift_ge0; move: (Z.shiftr _ _) => s s_near.
have {}s_near : integer s * ulp p <= integer whole * ulp working <= (integer s + 1) * ulp p.
  by rewrite /working -Z.add_assoc Z.add_comm ulpD // mulrA !ler_pmul2r.
clear h_near range below above cut_off y_small undo near a_ge0 y_ge0.
have [[/Z.lt_le_incl/integer_ge0 + ->]|[/Z.leb_le + ->]] := Z.max_spec 0 (Z.sub s 1).
  by rewrite integerB -[integer (Zpos xH)]/1 => *; split; nonlinear.
rewrite (integer_le real) integerB -[integer (Zpos xH)]/1 -[integer Z0]/0 -/(is_true _) => *.
by split; nonlinear.
Qed.

(** Even for a large z, little is lost by taking any [d] for exp(-z) that is a few units too
    small. *)
Lemma slack_bounds bits (z d : real) count : 0 <= z -> 0 <= d ->
  exp (- z) <= d + ulp (Zpos bits) *+ 3 *+ count.+1 ->
  z ^+ 2 * exp (- z) <= z ^+ 2 * d + fraction (decay_slack bits) *+ count.+1.
Proof.
move=> z_ge0 d_ge0; rewrite fractionM fraction_square fraction_integer integerD fractionE -/(ulp _).
rewrite -[integer (Zpos 2)]/(2%:R) -[integer (Zpos 3)]/(3%:R) mulr_natl -[_ * _ *+ count.+1]mulrnAr.
have : ulp (Zpos bits) <= ulp (Zpos bits) *+ 3 *+ count.+1.
  by rewrite -mulrnA -[X in X <= _]mulr1n ler_pmuln2l ?ulp_gt0.
have := exp_le_ulp bits; have := integer_gt0 real bits; move: (_ *+ count.+1) => e.
move: (integer _) => p p_gt0 at_p ulp_small near; have e_ge0 := ulp_gt0 (Zpos bits).
have [small|large] := leP z (p + 2%:R).
  have : z ^+ 2 * e <= (p + 2%:R) ^+ 2 * e by apply: ler_wpmul2r; nonlinear.
  by have := ler_wpmul2l (sqr_ge0 z) near => *; linear.
apply: ler_paddl; first by rewrite mulr_ge0 ?sqr_ge0.
set b := p + _ in large *; have b_ge2 : 2%:R <= b by rewrite /b; linear.
have at_b : exp (- b) <= e by apply: le_trans (exp_le _) (le_trans at_p _); rewrite /b; linear.
apply: le_trans (ler_wpmul2l (sqr_ge0 b) at_b); clearbody b; clear at_b near at_p ulp_small.
have [half zE] : exists half, z = b + half *+ 2 by exists ((z - b) / 2%:R); field.
have -> : - b = half *+ 2 - z by rewrite zE; ring.
rewrite expD exp_natural mulrA ler_pmul2r ?exp_gt0 // -exprMn.
have ? : z <= b * exp half by have := exp_above_tangent half => ?; nonlinear.
by apply: ler_expn2r; rewrite ?nnegrE //; linear.
Qed.
