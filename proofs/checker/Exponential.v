(** What the checker's proofs need of the real numbers: the standard library's decision procedures,
    and the exponential as the limit of its series. *)

From Coq Require Import Reals Lra Psatz.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From mathcomp Require Rstruct.
From Shapcert Require Import TableStatements.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** * [linear] and [nonlinear] are [lra] and [nra] for MathComp's operations *)

Lemma real_le (x y : real) : x <= y <-> Rle x y. Proof. by split => /Rstruct.RleP. Qed.
Lemma real_lt (x y : real) : x < y <-> Rlt x y. Proof. by split => /Rstruct.RltP. Qed.
Lemma real_eq (x y : real) : x = y -> x = y :> R. Proof. by []. Qed.

(** Equal atoms may differ in their implicit structures, so each gets one name. *)
Definition atom (x : real) : R := x.

Ltac head e := lazymatch e with ?f _ => head f | _ => e end.

Ltac name_atoms e :=
  lazymatch e with
  | ?a + ?b => name_atoms a; name_atoms b
  | ?a * ?b => name_atoms a; name_atoms b
  | - ?a => name_atoms a
  | ?a ^+ 2 => name_atoms a
  | 0 => idtac
  | 1 => idtac
  | ?a *+ 1 => name_atoms a
  | ?a *+ S ?k => tryif has_evar k + (let v := head k in constr_eq v S) then name_atoms (a *+ k)
                  else name_atom e
  | _ => name_atom e
  end
with name_atom e :=
  first [let x := atom_of e in idtac | let x := fresh "x" in pose (x := atom e)]
with atom_of e :=
  match goal with x := atom ?known |- _ =>
    let f := head e in let g := head known in
    let _ := match goal with _ => constr_eq f g; unify e known end in x
  end.

Ltac standard e :=
  lazymatch e with
  | ?a + ?b => let a := standard a in let b := standard b in constr:(Rplus a b)
  | ?a * ?b => let a := standard a in let b := standard b in constr:(Rmult a b)
  | - ?a => let a := standard a in constr:(Ropp a)
  | ?a ^+ 2 => let a := standard a in constr:(Rmult a a)
  | 0 => constr:(IZR 0)
  | 1 => constr:(IZR 1)
  | ?a *+ 1 => standard a
  | ?a *+ S (S ?k) => standard (a + a *+ S k)
  | _ => atom_of e
  end.

Ltac restate relation a b :=
  name_atoms a; name_atoms b;
  let a := standard a in let b := standard b in
  lazymatch goal with |- _ -> ?rest => change (relation a b -> rest) | _
    => change (relation a b) end.

Ltac to_standard :=
  repeat match goal with
  | fact : is_true (_ && _) |- _ => move: (andP fact); clear fact; move=> [? ?]
  | fact : is_true (?a <= ?b) |- _ =>
    move: (proj1 (real_le a b) fact); clear fact; restate Rle a b; move=> ?
  | fact : is_true (?a < ?b) |- _ =>
    move: (proj1 (real_lt a b) fact); clear fact; restate Rlt a b; move=> ?
  | fact : ?a = ?b |- _ =>
    lazymatch type of a with R => fail | _ => idtac end;
    move: (real_eq fact); clear fact; restate (@eq R) a b; move=> ?
  end;
  repeat lazymatch goal with |- is_true (_ && _) => apply/andP; split end;
  lazymatch goal with
  | |- is_true (?a <= ?b) => apply: (proj2 (real_le a b)); restate Rle a b
  | |- is_true (?a < ?b) => apply: (proj2 (real_lt a b)); restate Rlt a b
  end;
  repeat match goal with x := atom _ |- _ => clearbody x end.

Ltac linear := to_standard; lra.
Ltac nonlinear := to_standard; nra.

(** * The exponential *)

Implicit Types x y : real.

Lemma exp0 : exp 0 = 1. Proof. exact: exp_0. Qed.
Lemma expD x y : exp (x + y) = exp x * exp y. Proof. exact: exp_plus. Qed.
Lemma exp_gt0 x : 0 < exp x. Proof. exact/real_lt/exp_pos. Qed.
Lemma exp_ge0 x : 0 <= exp x. Proof. exact/ltW/exp_gt0. Qed.
Lemma exp_above_tangent x : 1 + x <= exp x. Proof. exact/real_le/exp_ineq1_le. Qed.

Lemma exp_le x y : x <= y -> exp x <= exp y.
Proof.
move=> xy; rewrite -[y](subrK x) expD; have := exp_above_tangent (y - x); have := exp_gt0 x.
by move=> *; nonlinear.
Qed.

Lemma exp_le1 x : 0 <= x -> exp (- x) <= 1.
Proof. by rewrite -exp0 -oppr_le0; apply: exp_le. Qed.

Lemma exp_sum I (r : seq I) (P : pred I) f :
  exp (\sum_(i <- r | P i) f i) = \prod_(i <- r | P i) exp (f i).
Proof. exact: (big_morph _ expD exp0). Qed.

Lemma exp_natural x k : exp (x *+ k) = exp x ^+ k.
Proof. by elim: k => [|k IH]; rewrite ?exp0 // mulrS expD IH exprS. Qed.

(** So many [terms] of the series from its term [m] on, over that term, in Horner's form. *)
Fixpoint series m terms x : real :=
  if terms is fewer.+1 then 1 + x / m.+1%:R * series m.+1 fewer x else 0.

Lemma seriesS m terms x :
  series m terms.+1 x = series m terms x + x ^+ terms * m`!%:R / (m + terms)`!%:R.
Proof.
have nonzero k : k`!%:R != 0 :> real by rewrite pnatr_eq0 -lt0n fact_gt0.
elim: terms m => [|terms IH] m; first by rewrite /= addn0 mulfK // mulr0 addrC.
rewrite -[LHS]/(1 + _ * series _ terms.+1 x) IH addSnnS factS natrM exprS [series m _ _]/=.
have : m.+1%:R != 0 :> real by rewrite pnatr_eq0.
by move: m.+1%:R => next next_neq0; field; rewrite nonzero.
Qed.

Lemma series_converges x : Un_cv (fun terms => series 0 terms.+1 x) (exp x).
Proof.
apply: Un_cv_ext (E1_cvg x) => terms.
have term k : Rmult (Rinv (INR (fact k))) (pow x k) = x ^+ k * 0`!%:R / (0 + k)`!%:R.
  have -> : fact k = k`! by elim: k => // k IH; rewrite factS -IH.
  rewrite Rstruct.RinvE Rstruct.INRE ?Rstruct.RpowE ?(@pnatr_eq0 real) -?lt0n ?fact_gt0 //.
  by rewrite [_ * 1%:R]mulr1; apply: Rmult_comm.
elim: terms => [|terms IH]; first by rewrite seriesS add0r -term.
by rewrite seriesS -IH -term.
Qed.

(** A linear bound on all long partial sums at two places holds for the exponential. *)
Lemma exp_by_series a x b y c least :
  (forall more, a * series 0 (least + more) x + b * series 0 (least + more) y <= c) ->
  a * exp x + b * exp y <= c.
Proof.
have constant (z : R) : Un_cv (fun=> z) z.
  by move=> e e_gt0; exists 0%N => *; rewrite R_dist_eq.
have scaled (k z : real) := CV_mult _ _ _ _ (constant k) (CV_shift' _ least _ (series_converges z)).
move=> bounded; apply/real_le.
apply: (Rle_cv_lim _ (CV_plus _ _ _ _ (scaled a x) (scaled b y)) (constant c)) => more.
by have /real_le := bounded more.+1; rewrite addnC.
Qed.

(** A comparison that fails would otherwise unfold the construction of the real numbers. *)
Global Opaque real exp.
