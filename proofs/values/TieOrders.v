(** Where a set [A] of [t] tied points ends, over all orders of their level of [b] points. Its last
    point comes p-th in the level in C(p-1, t-1) of every C(b, t) orders, and any other point of the
    level then comes earlier in p - t of every b - t. Both counts follow from one symmetry: the
    points outside [A] are alike, so they share equally the ranks that [A] leaves free. *)

From mathcomp Require Import all_ssreflect all_fingroup zify.
From Shapcert Require Import Statements Top.
Set Implicit Arguments.
Unset Strict Implicit.

Section TieOrders.
Variables (n : nat) (level : 'I_n -> nat).
Implicit Types (order : {perm 'I_n}) (A : {set 'I_n}) (j k : 'I_n).
Local Notation orders := (tie_orders level).

Lemma tie_ordersP order : reflect (forall j, level (order j) = level j) (order \in orders).
Proof. by rewrite inE; apply: (iffP eqfunP). Qed.

Lemma tie_orders_gt0 : 0 < #|orders|.
Proof. by apply/card_gt0P; exists 1%g; apply/tie_ordersP => j; rewrite perm1. Qed.

Lemma tie_orders_swap j k order : level j = level k ->
  ((tperm j k * order)%g \in orders) = (order \in orders).
Proof.
move=> tied; have swap x : level (tperm j k x) = level x by case: tpermP => // ->.
apply/tie_ordersP/tie_ordersP => keeps x; last by rewrite permM keeps.
by rewrite -[RHS]swap -[RHS]keeps permM tpermK.
Qed.

(** The number of orders that have the property [P]. *)
Definition tally (P : pred {perm 'I_n}) := \sum_(order in orders) P order.

(** How many ranks it takes to hold all of [A]. *)
Definition reach order A := \max_(j in A) (order j).+1.

Lemma reachP order A h : reflect {in A, forall j, order j < h} (reach order A <= h).
Proof. exact: bigmax_leqP. Qed.

Lemma reach_gt order A j : j \in A -> order j < reach order A.
Proof. exact/reachP. Qed.

Lemma tally_swap (P : pred nat) A h j k : level j = level k -> j \notin A -> k \notin A ->
  tally (fun order => P (reach order A) && (order j < h))
  = tally (fun order => P (reach order A) && (order k < h)).
Proof.
move=> tied jA kA; rewrite /tally (reindex_inj (mulgI (tperm j k))) /=.
apply: eq_big => [order|order _]; first exact: tie_orders_swap.
rewrite permM tpermL; congr (P _ && _); apply: eq_bigr => x xA.
by rewrite permM tpermD // eq_sym ?(memPn jA) ?(memPn kA).
Qed.

(** * The ranks of one level *)

Hypothesis sorted : forall j k, j <= k -> level j <= level k.

Lemma rank_nearer l j : (level j < l) = (j < #|[set k | level k < l]|).
Proof.
have [near|far] := ltnP (level j) l; apply/esym; last first.
  apply/leq_gtF/card_below/belowP => k; rewrite inE => near.
  by rewrite ltnNge; apply/negP => /sorted; lia.
rewrite -(@card_first_ranks n j.+1) //; apply/subset_leq_card/subsetP => k.
rewrite !inE ltnS => /sorted kj.
exact: leq_ltn_trans near.
Qed.

Variable l : nat.
Local Notation L := [set j | level j == l].
Local Notation a := #|[set j | level j < l]|.
Local Notation b := #|L|.

Lemma card_through_level : #|[set j | level j < l.+1]| = a + b.
Proof.
rewrite -(cardsID [set j | level j < l]).
by congr (_ + _); apply: eq_card => j; rewrite !inE ltnS; case: ltngtP.
Qed.

Lemma rank_within j : (level j <= l) = (j < a + b).
Proof. by rewrite -card_through_level -rank_nearer. Qed.

Lemma in_level j : (j \in L) = (a <= j < a + b).
Proof. by rewrite -rank_within leqNgt -rank_nearer inE; case: ltngtP. Qed.

Lemma card_cut_level p : p <= b -> #|cut (a + p) L| = p.
Proof.
elim: p => [_|p IH pb].
  by apply: eq_card0 => j; rewrite inE in_level addn0; case: (ltnP j a); rewrite ?andbF.
have rank : a + p < n.
  rewrite -addnS -[X in _ <= X]card_ord (leq_trans _ (max_card [set j | level j < l.+1])) //.
  by rewrite card_through_level leq_add2l.
by rewrite addnS (card_cutS (Ordinal rank)) in_level /= leq_addr ltn_add2l pb IH // ltnW.
Qed.

(** If [A] lies in the level's first [p] ranks, the level's other points fill the rest of those. *)
Lemma free_ranks order A p : order \in orders -> A \subset L -> p <= b -> reach order A <= a + p ->
  #|A| + \sum_(k in L :\: A) (order k < a + p) = p.
Proof.
move=> /tie_ordersP keeps AL pb /reachP inside.
have -> : #|A| = \sum_(k in L :&: A) (order k < a + p).
  by rewrite (setIidPr AL) -sum1_card; apply: eq_bigr => k /inside->.
rewrite -big_setID -[RHS](card_cut_level pb) -[RHS]sum1_card /=.
rewrite [RHS](reindex_inj (@perm_inj _ order)) [LHS]big_mkcond [RHS]big_mkcond /=.
by apply: eq_bigr => k _; rewrite !inE keeps; case: eqP.
Qed.

Lemma reach_in_level order A : order \in orders -> A \subset L -> 0 < #|A| ->
  exists2 p, #|A| <= p <= b & reach order A = a + p.
Proof.
move=> tie AL /card_gt0P[j jA].
have ranks k : k \in A -> a <= order k < a + b.
  by move/(subsetP AL); rewrite -in_level !inE (tie_ordersP _ tie).
have /subnKC : a <= reach order A.
  by have /andP[aj _] := ranks j jA; apply/(leq_trans aj)/ltnW/reach_gt.
move: (_ - _) => p ends; exists p => //.
have pb : p <= b by rewrite -(leq_add2l a) ends; apply/reachP => k /ranks/andP[].
by rewrite pb -(free_ranks tie AL pb) ?leq_addr ?ends.
Qed.

(** * The counts *)

(** Whatever [P] says of where [A] ends, each other point gets its share of the free ranks. *)
Lemma tally_other (P : pred nat) A j p :
  A \subset L -> j \in L :\: A -> p <= b -> (forall h, P h -> h <= a + p) ->
  (b - #|A|) * tally (fun order => P (reach order A) && (order j < a + p))
  = (p - #|A|) * tally (fun order => P (reach order A)).
Proof.
move=> AL + pb inside; rewrite !inE => /andP[jA /eqP jl].
have -> : b - #|A| = #|L :\: A| by rewrite cardsD (setIidPr AL).
rewrite -sum_nat_const.
rewrite (eq_bigr (fun k => tally (fun order => P (reach order A) && (order k < a + p))));
  last first.
  by move=> k; rewrite !inE => /andP[kA /eqP kl]; apply: tally_swap; rewrite ?kl.
rewrite exchange_big big_distrr; apply: eq_bigr => order tie /=.
case ends: (P _); last by rewrite muln0 big1.
by rewrite muln1 -[p in RHS](free_ranks tie AL pb (inside _ ends)) addKn.
Qed.

(** Put the points of [A] into the level's first [p] ranks one at a time. *)
Lemma tally_within A p : A \subset L -> p <= b ->
  'C(b, #|A|) * tally (fun order => reach order A <= a + p) = 'C(p, #|A|) * #|orders|.
Proof.
move=> + pb; move size_A: #|A| => t; elim: t A size_A => [|t IH] A size_A AL.
  rewrite !bin0 !mul1n (cards0_eq size_A) -[RHS]sum1_card.
  by apply: eq_bigr => order _; rewrite /reach big_set0.
have /card_gt0P[j jA] : 0 < #|A| by rewrite size_A.
have size_rest : #|A :\ j| = t by move: size_A; rewrite (cardsD1 j) jA => -[].
have restL : A :\ j \subset L := subset_trans (subsetDl _ _) AL.
have j_other : j \in L :\: (A :\ j) by rewrite in_setD setD11 (subsetP AL).
have -> : tally (fun order => reach order A <= a + p)
          = tally (fun order => (reach order (A :\ j) <= a + p) && (order j < a + p)).
  by apply: eq_bigr => order _; rewrite /reach (big_setD1 j) // geq_max andbC.
have := @tally_other (leq^~ (a + p)) _ _ _ restL j_other pb (fun _ => id).
rewrite size_rest => share; apply/eqP; rewrite -(eqn_pmul2l (ltn0Sn t)) !mulnA !mul_bin_left.
by rewrite mulnAC share mulnAC -!mulnA IH.
Qed.

Lemma tally_reach A p : A \subset L -> 0 < #|A| -> 0 < p <= b ->
  'C(b, #|A|) * tally (fun order => reach order A == a + p) = 'C(p.-1, #|A|.-1) * #|orders|.
Proof.
case: p => // p AL inhabited /= pb; have := tally_within AL pb.
have -> : tally (fun order => reach order A <= a + p.+1)
          = tally (fun order => reach order A <= a + p)
            + tally (fun order => reach order A == a + p.+1).
  by rewrite -big_split; apply: eq_bigr => order _; rewrite addnS -[_ <= a + p]ltnS; case: ltngtP.
by rewrite mulnDr tally_within ?(ltnW pb) // -(prednK inhabited) binS mulnDl => /addnI.
Qed.
End TieOrders.
