(** The program's two passes compute the sweep of Statements.v, for any reading [decode] of its
    states as elements of a group. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import Statements NumberStatements SolverStatements Chance Top.
From Shapcert Require Import Tables Sweep Arithmetic.
From Shapcert Require Program.
Import GRing.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** * Remembering changes no value *)

Lemma fraction_out (R : realFieldType) s h : fraction (Program.out s h) = out chance s h :> R.
Proof. by rewrite /Program.out /out; case: ifP => _; [apply: fraction_chance | apply: mul0r]. Qed.

Lemma fraction_both (R : realFieldType) s h : fraction (Program.both s h) = both chance s h :> R.
Proof.
rewrite /Program.both /both; case: ifP => _; last exact: mul0r.
by rewrite fraction_plus fraction_chance fraction_out.
Qed.

Lemma compare_eq x y : Program.compare x y = Eq -> x = y.
Proof. by elim: x y => [|a x IH] [|b y] //=; case: Z.compare_spec => // -> /IH->. Qed.

Lemma search_grow depth f cells x : Program.search (Program.grow depth f cells) f x = f x.
Proof.
elim: depth cells => [|depth IH] cells //=; case: drop => [|[key _] higher] //=.
by case order: Program.compare; rewrite ?IH // (compare_eq order).
Qed.

Lemma recall_remember cells f K s x : (s < K)%N ->
  Program.recall (mkseq (fun s => Program.remember (cells s) (f s)) K) s x = f s x.
Proof. by move=> small; rewrite /Program.recall nth_mkseq // search_grow. Qed.

Section Passes.
Variables (R : realFieldType) (V : zmodType) (n k : nat) (decode : Program.state -> V).
Hypothesis decode0 : decode [::] = 0.
Hypothesis decodeD : forall x y, decode (Program.add x y) = decode x + decode y.
Variables (code : 'I_n -> Program.state) (step : 'I_n -> V).
Hypothesis stepE : forall j, decode (code j) = step j.
Implicit Types (g : V -> R) (cells : Program.table) (j : 'I_n).

Local Notation K := k.+1.
Local Notation fraction := (@fraction R).
Local Notation nearer h := [pred j : 'I_n | (j < h)%N].

(** * The forward pass *)

Definition weigh cells g := \sum_(cell <- cells) integer cell.2 * g (decode cell.1).

Lemma weigh_push cell cells g : weigh (Program.push cell cells) g = weigh (cell :: cells) g.
Proof.
case: cells => [|next rest] //=; case order: Program.compare => //.
by rewrite /weigh !big_cons /= integerD mulrDl addrA (compare_eq order).
Qed.

Lemma weigh_pushes cells g : weigh (foldr Program.push [::] cells) g = weigh cells g.
Proof.
elim: cells => //= cell cells IH.
by rewrite weigh_push /weigh !big_cons; congr (_ + _).
Qed.

Lemma weigh_merge order cells cells' g :
  weigh (merge order cells cells') g = weigh cells g + weigh cells' g.
Proof.
rewrite /weigh; elim: cells cells' => [|a cells IH] cells'; first by rewrite big_nil add0r.
elim: cells' => [|b cells' IH'] /=; first by rewrite big_nil addr0.
by case: ifP => _; rewrite big_cons ?IH ?IH' !big_cons; [apply: addrA | apply: addrCA].
Qed.

Lemma weigh_shift j cells g :
  weigh (Program.shift (code j) cells) g = weigh cells (fun x => g (x + step j)).
Proof. by rewrite /weigh big_map; apply: eq_bigr => cell _; rewrite /= decodeD stepE. Qed.

Lemma sum_over_next j s g :
  sum_over step (nearer j.+1) s.+1 g
  = sum_over step (nearer j) s.+1 g + sum_over step (nearer j) s (fun x => g (x + step j)).
Proof.
rewrite -[RHS]table_sum_cons sum_overE table_sumE /=; last by rewrite mem_enum inE ltnn enum_uniq.
apply: eq_bigl => S; congr (_ && _); apply: eq_subset_r => l.
by rewrite !inE mem_enum inE ltnS leq_eqVlt.
Qed.

(** The tables count the subsets of the ranks below [h]. *)
Definition counts h tables :=
  forall s g, (s < K)%N -> weigh (Program.of_size tables s) g = sum_over step (nearer h) s g.

Lemma counts_start : counts 0 [:: [:: ([::], Z.one)]].
Proof.
move=> [|s] g _; first by rewrite [RHS]table_sum0 /weigh big_seq1 decode0 mul1r.
by rewrite /Program.of_size /= nth_nil /weigh /sum_over (@eq_enum _ _ pred0) // enum0 !big_nil.
Qed.

Lemma counts_extend j tables : counts j tables -> counts j.+1 (Program.extend K tables (code j)).
Proof.
move=> counted s g small; rewrite /Program.of_size nth_mkseq //; case: s small => [|s] small.
  by rewrite counted // [LHS]table_sum0 [RHS]table_sum0.
by rewrite weigh_pushes weigh_merge weigh_shift sum_over_next !counted // ltnW.
Qed.

Lemma fraction_total h tables s f g : counts h tables -> (s < K)%N ->
  (forall x, fraction (f x) = g (decode x)) ->
  fraction (Program.total (Program.of_size tables s) f) = sum_over step (nearer h) s g.
Proof.
move=> counted small same; rewrite -counted // fraction_sum; apply: eq_bigr => cell _.
by rewrite fractionM fraction_integer same.
Qed.

(** * The backward pass *)

Variables (u_code : Program.state -> Q) (u : V -> R) (u_empty : Q).
Hypothesis uE : forall x, fraction (u_code x) = u (decode x).

Local Notation back h := (back K step u chance (from_rank n h)).
Local Notation value i :=
  (inside K step u chance i - outside K step u (fraction u_empty) chance i).

(** [outside], which does not need [h] to be a point's rank. *)
Definition outside_from (h : nat) :=
  \sum_(s < K) out chance s n * sum_over step predT s (u_of_size u (fraction u_empty) s)
  + \sum_(e : 'I_n | (h <= e)%N)
      out chance K e.+1 * sum_over step (nearer e) k (fun x => u (x + step e)).

Lemma outside_from_next j : outside_from j
  = outside_from j.+1 + out chance K j.+1 * sum_over step (nearer j) k (fun x => u (x + step j)).
Proof.
rewrite -[RHS]addrA; congr (_ + _); rewrite (bigD1 j) //= addrC; congr (_ + _).
by apply: eq_bigl => e; rewrite ltn_neqAle andbC eq_sym.
Qed.

Definition answers h memos :=
  forall s x, (s < K)%N -> fraction (Program.recall memos s x) = back h s (decode x).

Definition pass_is_right h (pass : Program.pass) :=
  [/\ answers h (Program.back pass), fraction (Program.outside pass) = outside_from h
    & map fraction (Program.values pass) = [seq value i | i <- from_rank n h]].

Lemma last_pass_is_right tables :
  counts n tables -> pass_is_right n (Program.last_pass K u_code u_empty n tables).
Proof.
move=> counted; split; last by rewrite from_rank_end.
  by move=> s x small; rewrite recall_remember // from_rank_end fractionM fraction_both uE.
rewrite fraction_sum_ord /outside_from [X in _ + X]big_pred0 ?addr0 => [|e]; last exact: ltn_geF.
apply: eq_bigr => s _; rewrite fractionM fraction_out; congr (_ * _).
rewrite /sum_over -(eq_enum (@ltn_ord n : nearer n =i predT)).
by apply: fraction_total => // x; case: (s : nat) => /=.
Qed.

Lemma fraction_take_point j memos s x : answers j.+1 memos ->
  fraction (Program.take_point K u_code memos (Program.both K j.+1) (code j) s x)
  = take_point K step u chance (back j.+1) j s (decode x).
Proof.
move=> answered; rewrite /Program.take_point /take_point -stepE -decodeD.
by case: ifP => [/answered //|_]; rewrite fractionM fraction_both uE.
Qed.

Lemma earlier_pass_is_right j tables later : counts j tables -> pass_is_right j.+1 later ->
  pass_is_right j (Program.earlier_pass K u_code j tables (code j) later).
Proof.
move=> counted [answered charged valued]; rewrite /Program.earlier_pass.
set charge := Fractions.plus (Program.outside later) _.
have chargeE : fraction charge = outside_from j.
  rewrite fraction_plus fractionM fraction_out charged outside_from_next; congr (_ + _ * _).
  by apply: fraction_total => // x; rewrite uE decodeD stepE.
split=> [s x small|//|].
  by rewrite recall_remember // fraction_plus answered // fraction_take_point // from_rank_cons.
rewrite from_rank_cons !map_cons -valued fraction_plus fractionN chargeE fraction_sum_ord.
congr (_ - _ :: _); apply: eq_bigr => s _.
by apply: fraction_total => // x; apply: fraction_take_point.
Qed.

Lemma passes_are_right h : (h <= n)%N -> forall tables, counts h tables ->
  pass_is_right h (Program.passes K u_code u_empty h tables (map code (from_rank n h))).
Proof.
move: h; apply: rank_ind => [|j IH] tables counted.
  by rewrite from_rank_end; apply: last_pass_is_right.
by rewrite from_rank_cons; apply/earlier_pass_is_right/IH/counts_extend.
Qed.

Lemma program_is_the_sweep :
  map fraction (Program.sweep K u_code u_empty (listed code)) = listed (fun i => value i).
Proof. by have [] := passes_are_right (leq0n n) counts_start. Qed.

Lemma program_shapley :
  map fraction (Program.sweep K u_code u_empty (listed code))
  = listed (shapley (additive_game K step u (fraction u_empty))).
Proof.
rewrite program_is_the_sweep; apply: eq_map => i.
exact/sweep_semivalue/chance_consistent.
Qed.
End Passes.
