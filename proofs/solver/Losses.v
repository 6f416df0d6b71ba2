(** The program's regression and soft-label games are those of Theorems 1 and 4. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra ssrZ zify.
From Shapcert Require Import Statements NumberStatements SolverStatements Top WindowIdentity Games.
From Shapcert Require Import Arithmetic Passes.
From Shapcert Require Program.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Listed.
Variables (n : nat) (A : Type) (f : 'I_n -> A).

Lemma size_listed : size (listed f) = n.
Proof. by rewrite size_map size_enum_ord. Qed.

Lemma nth_listed default (j : 'I_n) : nth default (listed f) j = f j.
Proof. by rewrite (nth_map j) ?nth_ord_enum // size_enum_ord. Qed.

Lemma map_listed B (g : A -> B) : map g (listed f) = listed (g \o f).
Proof. by rewrite -map_comp. Qed.
End Listed.

(** The program's window is not empty, and selects the same points as the one asked for. *)
Lemma windowP k n :
  exists2 shorter, Program.window k n = shorter.+1 & @top n shorter.+1 =1 top (Pos.to_nat k).
Proof.
have -> : Program.window k n = minn (Pos.to_nat k) n.+1 by rewrite /Program.window; lia.
case: leqP => [_|long]; first by exists (Pos.to_nat k).-1; rewrite prednK //; lia.
exists n => // S; have := max_card S; rewrite card_ord => small.
by rewrite !top_small // (leq_trans small) //; lia.
Qed.

Definition entry (x : Program.state) c := int_of_Z (nth Z0 x c).

Lemma entry0 c : entry [::] c = 0.
Proof. by rewrite /entry nth_nil. Qed.

Lemma entryD x y c : entry (Program.add x y) c = entry x c + entry y c.
Proof.
elim: x y c => [|a x IH] [|b y] c; rewrite ?entry0 ?add0r ?addr0 //.
by case: c => [|c]; [apply: rmorphD | apply: IH].
Qed.

Section Losses.
Variable R : realFieldType.
Local Notation fraction := (@fraction R).

Lemma fraction_utility loss query prediction :
  fraction (Program.utility loss query prediction)
  = - loss_function loss (fraction prediction - fraction query).
Proof.
rewrite fractionN -fractionB; congr (- _).
by case: loss; [apply: fractionM | apply: fraction_abs].
Qed.

Lemma fraction_rate score C (query : 'I_C) p :
  fraction (Program.rate score C query p)
  = score_function score query [ffun c : 'I_C => fraction (p c)].
Proof.
case: score; rewrite /Program.rate /score_function ?ffunE //.
  rewrite fractionN fraction_sum_ord; congr (- _); apply: eq_bigr => c _.
  by rewrite fractionM fractionB fraction_indicator ffunE.
rewrite fraction_indicator -val_enum_ord all_map; congr (nat_of_bool _)%:R.
apply/allP/forallP => [beats c|beats c _]; [move: (beats c (mem_enum _ c)) | move: (beats c)].
all: by rewrite /= ffunE !(fraction_le R) ltNge.
Qed.

Lemma fraction_shares C x c :
  fraction (Program.shares C x c) = (entry x c)%:~R / (\sum_(k < C) entry x k)%:~R.
Proof.
rewrite fraction_ratio; congr (_ / _%:~R); rewrite -rmorph_sum foldrE big_map.
by rewrite -(big_mkord predT (nth Z0 x)) /index_iota subn0.
Qed.

Lemma whole_weight p : integer (Zpos p) = (Pos.to_nat p)%:R * 1 :> R.
Proof. by rewrite mulr1. Qed.
End Losses.

Lemma regression_values_shapley : verified_regression.
Proof.
move=> R n k loss weight target query default /=.
rewrite /Program.regression_values size_listed map_listed; have [K -> same_top] := windowP k n.
pose a j := Pos.to_nat (weight j); pose b j := int_of_Z (target j).
pose u (x : int * int) : R := - loss_function loss (1 * x.2%:~R / x.1%:~R - fraction query).
pose decode x := (entry x 0, entry x 1).
rewrite (program_shapley K (decode := decode) _ _ (step := lattice_step a b) _ (u := u)) //.
- apply: eq_map => i; apply: eq_semivalue => S; rewrite fraction_utility.
  have targets j : integer (target j) = (b j)%:~R * 1 :> R by rewrite mulr1.
  rewrite (regression_is_additive _ (oner_neq0 R) (fun j => whole_weight R _) _ _ _ targets).
  by rewrite /regression /weighted_mean same_top.
- by move=> x y; rewrite /decode !entryD.
- by move=> j; congr (_, _); apply: (rmorphM _ (Zpos (weight j))).
- by move=> x; rewrite fraction_utility fraction_ratio /u mul1r.
Qed.

Lemma soft_label_values_shapley : verified_soft_label.
Proof.
move=> R n C k score weight label query default /=.
rewrite /Program.soft_label_values !size_listed map_listed; have [K -> same_top] := windowP k n.
pose a j := Pos.to_nat (weight j); pose rate := @score_function R score C query.
pose u (x : {ffun 'I_C -> int}) := rate [ffun c => (x c)%:~R / (\sum_k x k)%:~R].
pose decode x := [ffun c : 'I_C => entry x c].
rewrite (program_shapley K (decode := decode) _ _ (step := class_step a label) _ (u := u)).
- apply: eq_map => i; apply: eq_semivalue => S; rewrite fraction_rate.
  rewrite (soft_label_is_additive _ (oner_neq0 R) (fun j => whole_weight R _)).
  by congr rate; apply/ffunP => c; rewrite !ffunE nth_listed /weighted_mean same_top.
- by apply/ffunP => c; rewrite !ffunE entry0.
- by move=> x y; apply/ffunP => c; rewrite !ffunE entryD.
- move=> j; apply/ffunP => c; rewrite !ffunE /entry nth_mkseq //= val_eqE.
  by case: eqP; rewrite ?muln1 ?muln0.
- move=> x; rewrite fraction_rate; congr rate; apply/ffunP => c; rewrite !ffunE fraction_shares.
  by under [in RHS]eq_bigr do rewrite ffunE.
Qed.
