(** The window identity for the mean over all orders of tied points. Each order only renames the
    points, so the plain identity holds for it, and a window's coefficient is the mean of its plain
    coefficients. That mean is taken over the place where the window ends in its last level, with
    the counts of TieOrders.v. *)

From mathcomp Require Import all_ssreflect all_fingroup all_algebra.
From Shapcert Require Import Statements WindowIdentity TieOrders.
Import GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** * One order *)

Section Renaming.
Variables (R : realFieldType) (n : nat) (m : nat -> nat -> R) (order : {perm 'I_n}).
Implicit Types (S T : {set 'I_n}) (U u : {set 'I_n} -> R).

Lemma in_renamed S j : (order j \in order @: S) = (j \in S).
Proof. exact/mem_imset/perm_inj. Qed.

Lemma card_renamed S : #|order @: S| = #|S|.
Proof. exact/card_imset/perm_inj. Qed.

Lemma renamedK : cancel (fun S => order @: S) (fun S => order @^-1: S).
Proof. by move=> S; apply/setP => j; rewrite inE in_renamed. Qed.

Lemma semivalue_renamed U i : semivalue m (fun S => U (order @: S)) i = semivalue m U (order i).
Proof.
rewrite [RHS](reindex_inj (can_inj renamedK)) /=; apply: eq_big => [S|S _].
  by rewrite in_renamed.
by rewrite card_renamed /marginal imsetU1.
Qed.

Lemma renamed_by_windows K u i : (0 < K)%N -> consistent m ->
  semivalue m (fun S => u (order @^-1: top K (order @: S))) i
  = \sum_(T : {set 'I_n} | (#|T| <= K)%N) window_coefficient m K (order i) (order @: T) * u T.
Proof.
move=> K_gt0 m_consistent.
rewrite (semivalue_renamed ((fun T => u (order @^-1: T)) \o top K)) semivalue_by_windows //.
rewrite (reindex_inj (can_inj renamedK)) /=.
by apply: eq_big => [T|T _]; rewrite ?card_renamed ?renamedK.
Qed.

Lemma short_coefficient K i T : #|T| != K ->
  window_coefficient m K (order i) (order @: T) = window_coefficient m K i T.
Proof.
by move/negPf => short; rewrite /window_coefficient /horizon in_renamed card_renamed short !ltn_ord.
Qed.

Lemma full_coefficient i T :
  window_coefficient m #|T| (order i) (order @: T)
  = if i \in T then m #|T|.-1 (reach order T - #|T|)%N
    else if (order i < reach order T)%N then - m #|T| (reach order T - #|T|).-1 else 0.
Proof.
rewrite /window_coefficient /horizon in_renamed card_renamed eqxx big_imset //.
by move=> j k _ _ /perm_inj.
Qed.
End Renaming.

(** * The mean coefficient of a full window *)

Section FullWindow.
Variables (R : realFieldType) (n : nat) (level : 'I_n -> nat) (m : nat -> nat -> R).
Variables (i : 'I_n) (T : {set 'I_n}).
Hypothesis sorted : forall j k : 'I_n, (j <= k)%N -> (level j <= level k)%N.
Hypothesis T_inhabited : (0 < #|T|)%N.

Local Notation orders := (tie_orders level).
Local Notation K := #|T|.

(** The names of [shared_coefficient]; [A] is the part of the window in its last level. *)
Let last := (\max_(j in T) level j)%N.
Let A := [set j in T | level j == last].
Let a := #|[set j | (level j < last)%N]|.
Let b := #|[set j | level j == last]|.
Let t := #|A|.

Let A_tied : A \subset [set j | level j == last].
Proof. by apply/subsetP => j; rewrite !inE => /andP[]. Qed.

Let A_inhabited : (0 < t)%N.
Proof.
have [j jT is_last] := eq_bigmax_cond level T_inhabited.
by apply/card_gt0P; exists j; rewrite inE jT -is_last /=.
Qed.

Lemma nearer_rank order j p : order \in orders -> (level j < last)%N -> (order j < a + p)%N.
Proof. by move/tie_ordersP => <-; rewrite (rank_nearer sorted); apply: ltn_addr. Qed.

Lemma farther_rank order j p : order \in orders -> (p <= b)%N -> (last < level j)%N ->
  (a + p <= order j)%N.
Proof.
move=> /tie_ordersP <- pb; rewrite ltnNge (rank_within sorted) -leqNgt.
by apply: leq_trans; rewrite leq_add2l.
Qed.

(** The window ends where [A] does. *)
Lemma reach_window order p : order \in orders ->
  reach order A = (a + p)%N -> reach order T = (a + p)%N.
Proof.
move=> tie ends; apply/eqP; rewrite eqn_leq; apply/andP; split; last first.
  by rewrite -ends; apply/reachP => j; rewrite inE => /andP[jT _]; apply: reach_gt.
apply/reachP => j jT; have : (level j <= last)%N by apply: leq_bigmax_cond.
rewrite leq_eqVlt => /orP[is_last|]; last exact: nearer_rank.
by rewrite -ends reach_gt // inE jT.
Qed.

(** The orders in which the window's last point comes [p]-th in its level. *)
Let ends_at p order := reach order A == (a + p)%N.

Lemma sum_by_end (F : {perm 'I_n} -> R) :
  \sum_(order in orders) F order
  = \sum_(t <= p < b.+1) \sum_(order in orders) F order *+ ends_at p order.
Proof.
rewrite exchange_big; apply: eq_bigr => order tie /=.
have [p range ends] := reach_in_level sorted tie A_tied A_inhabited.
rewrite (bigD1_seq p) ?mem_index_iota ?iota_uniq //= /ends_at ends eqxx big1 ?addr0 // => q.
by rewrite eqn_add2l eq_sym => /negPf->.
Qed.

Lemma chance_of_end p : (t <= p <= b)%N ->
  (tally level (ends_at p))%:R / #|orders|%:R = 'C(p.-1, t.-1)%:R / 'C(b, t)%:R :> R.
Proof.
case/andP => tp pb; apply/eqP.
rewrite eqr_div ?pnatr_eq0 -?lt0n ?tie_orders_gt0 ?bin_gt0 ?(leq_trans tp) //.
by rewrite -!natrM mulnC (tally_reach sorted) // (leq_trans A_inhabited).
Qed.

(** Among those orders, the share in which [i] comes before the window ends. *)
Lemma tally_earlier p : i \notin T -> (p <= b)%N ->
  (tally level (fun order => ends_at p order && (order i < a + p)%N))%:R
  = (tally level (ends_at p))%:R *
    if (level i < last)%N then 1 else if level i == last then (p - t)%:R / (b - t)%:R else 0 :> R.
Proof.
move=> iT pb; case: ltngtP => [near|far|tied].
- by rewrite mulr1; congr _%:R; apply: eq_bigr => order tie; rewrite nearer_rank ?andbT.
- by rewrite mulr0 /tally big1 // => order tie; rewrite ltnNge farther_rank ?andbF.
have other : i \in [set j | level j == last] :\: A by rewrite !inE (negPf iT) tied /=.
have room : (b - t)%:R != 0 :> R.
  by rewrite pnatr_eq0 -lt0n /t -(setIidPr A_tied) -cardsD; apply/card_gt0P; exists i.
rewrite mulrA; apply: (canRL (mulfK room)); rewrite -!natrM mulnC [in RHS]mulnC.
by rewrite (tally_other sorted (P := pred1 (a + p)%N)) // => h /eqP->.
Qed.

Lemma sum_ending_at p :
  \sum_(order in orders) window_coefficient m K (order i) (order @: T) *+ ends_at p order
  = if i \in T then m K.-1 (a + p - K)%N *+ tally level (ends_at p)
    else - m K (a + p - K).-1 *+ tally level (fun order => ends_at p order && (order i < a + p)%N).
Proof.
case: ifP => iT; rewrite -sumrMnr; apply: eq_bigr => order tie; rewrite full_coefficient iT.
  by rewrite /ends_at; case: eqP => // /(reach_window tie)->.
by rewrite /ends_at; case: eqP => // /(reach_window tie)->; case: ifP.
Qed.

Lemma mean_full_coefficient :
  (\sum_(order in orders) window_coefficient m K (order i) (order @: T)) / #|orders|%:R
  = shared_coefficient K level m i T.
Proof.
rewrite /shared_coefficient eqxx /= -/last -/A -/a -/b -/t sum_by_end mulr_suml.
apply: eq_big_nat => p range; rewrite sum_ending_at -chance_of_end // [RHS]mulrAC; congr (_ / _).
have [_|iT] := boolP (i \in T); first by rewrite mulr_natl.
rewrite -[LHS]mulr_natl tally_earlier -?mulrA //; last by case/andP: range.
by congr (_ * _); case: ltngtP; rewrite ?mul1r ?mul0r // mulrN mulrA.
Qed.
End FullWindow.

(** * The identity *)

Section Mean.
Variables (R : realFieldType) (n : nat) (m : nat -> nat -> R) (i : 'I_n).

Lemma semivalue_mean (I : finType) (games : {set I}) (U : I -> {set 'I_n} -> R) :
  semivalue m (fun S => (\sum_(g in games) U g S) / #|games|%:R) i
  = (\sum_(g in games) semivalue m (U g) i) / #|games|%:R.
Proof.
rewrite exchange_big mulr_suml; apply: eq_bigr => S _ /=.
by rewrite /marginal -mulrBl -sumrB mulrA mulr_sumr.
Qed.
End Mean.

Lemma shared_semivalue_by_windows : shared_window_identity.
Proof.
move=> R n K level m u i K_gt0 m_consistent sorted; rewrite semivalue_mean.
under eq_bigr do rewrite renamed_by_windows //.
rewrite exchange_big mulr_suml; apply: eq_bigr => T _ /=.
rewrite -mulr_suml mulrAC; congr (_ * _).
have [full|short] := eqVneq #|T| K; first by rewrite -full mean_full_coefficient // full.
under eq_bigr do rewrite short_coefficient //.
rewrite /shared_coefficient short sumr_const -[X in X / _]mulr_natr mulfK //.
by rewrite pnatr_eq0 -lt0n tie_orders_gt0.
Qed.
