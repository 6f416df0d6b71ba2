(** The window [top K S] of a coalition. The main fact is [top_eq]: a coalition has the window [T]
    exactly if it agrees with [T] on the ranks below [horizon K T]. *)

From mathcomp Require Import all_ssreflect zify.
From Shapcert Require Import Statements.
Set Implicit Arguments.
Unset Strict Implicit.

Section Top.
Variable n : nat.
Implicit Types (S T : {set 'I_n}) (j : 'I_n).

(** * The members of rank below [h] *)

Definition cut h S := [set j in S | j < h].

Lemma cut0 S : cut 0 S = set0.
Proof. by apply/setP => j; rewrite !inE andbF. Qed.

Lemma cut_all S : cut n S = S.
Proof. by apply/setP => j; rewrite inE ltn_ord andbT. Qed.

Lemma cut_sub h S : cut h S \subset S.
Proof. by apply/subsetP => j; rewrite inE => /andP[]. Qed.

Lemma notin_cut j S : j \notin cut j S.
Proof. by rewrite inE ltnn andbF. Qed.

Lemma cutS j S : cut j.+1 S = if j \in S then j |: cut j S else cut j S.
Proof.
apply/setP => k; case jS: (j \in S); rewrite !inE ltnS leq_eqVlt val_eqE.
  by case: (k =P j) => // ->; rewrite jS.
by case: (k =P j) => // ->; rewrite jS.
Qed.

Lemma card_cutS j S : #|cut j.+1 S| = (j \in S) + #|cut j S|.
Proof. by rewrite cutS; case: ifP => // _; rewrite cardsU1 notin_cut. Qed.

Lemma card_first_ranks h : h <= n -> #|cut h [set: 'I_n]| = h.
Proof.
elim: h => [|h IH] hn; first by rewrite cut0 cards0.
by rewrite (card_cutS (Ordinal hn)) inE IH // ltnW.
Qed.

Lemma card_cut_mono a b S : a <= b -> #|cut a S| <= #|cut b S|.
Proof.
move=> ab; apply/subset_leq_card/subsetP => j; rewrite !inE => /andP[-> ja].
exact: leq_trans ab.
Qed.

(** [below h T]: all members of [T] have a rank below [h]. *)
Definition below h T := T \subset [pred j : 'I_n | j < h].

Lemma belowP h T : reflect {in T, forall j, j < h} (below h T).
Proof. exact: subsetP. Qed.

Lemma below_cut h S : below h (cut h S).
Proof. by apply/belowP => j; rewrite inE => /andP[]. Qed.

Lemma cut_below h T : below h T -> cut h T = T.
Proof. by move/belowP => low; apply/setP => j; rewrite inE andb_idr //; apply: low. Qed.

Lemma belowU1 h j T : below h (j |: T) = (j < h) && below h T.
Proof.
apply/belowP/andP => [low|[jh /belowP low] k /setU1P[-> //|/low //]].
by split; [apply/low/setU11 | apply/belowP => k kT; apply/low/setU1r].
Qed.

Lemma belowS h T : below h T -> below h.+1 T.
Proof. by move/belowP => low; apply/belowP => j /low/ltnW. Qed.

Lemma below_notin j T : below j T -> j \notin T.
Proof. by move/cut_below <-; apply: notin_cut. Qed.

Lemma card_below h T : below h T -> #|T| <= h.
Proof.
move/belowP => low; rewrite cardE -(size_map val) -(size_iota 0 h).
apply: uniq_leq_size => [|k /mapP[j]]; first by rewrite (map_inj_uniq val_inj) enum_uniq.
by rewrite mem_enum mem_iota => /low jh ->.
Qed.

(** Agreeing with [T] one rank further, with or without the point of that rank. *)
Lemma cutS_with j S T : below j T -> (cut j.+1 S == j |: T) = (cut j S == T) && (j \in S).
Proof.
move/below_notin => jT; rewrite cutS; case: (j \in S); rewrite ?andbT ?andbF.
  by apply/eqP/eqP => [same|-> //]; rewrite -(setU1K (notin_cut j S)) same setU1K.
by apply: contraNF (notin_cut j S) => /eqP->; rewrite setU11.
Qed.

Lemma cutS_without j S T : below j T -> (cut j.+1 S == T) = (cut j S == T) && (j \notin S).
Proof.
move/below_notin => jT; rewrite cutS; case: (j \in S); rewrite ?andbT ?andbF //.
by apply: contraNF jT => /eqP<-; rewrite setU11.
Qed.

(** Induction from the farthest rank to the nearest. *)
Lemma rank_ind (P : nat -> Prop) : P n -> (forall j, P j.+1 -> P j) -> forall h, h <= n -> P h.
Proof.
move=> at_end step h /subKn <-; elim: (n - h) (leq_subr h n) => [|g IH] gn; first by rewrite subn0.
have rank : n - g.+1 < n by lia.
by apply: (step (Ordinal rank)); rewrite /= subnSK //; apply/IH/ltnW.
Qed.

(** * Windows *)

Lemma in_top K S j : (j \in top K S) = (j \in S) && (#|cut j S| < K).
Proof. by rewrite inE. Qed.

Lemma top_sub K S : top K S \subset S.
Proof. by apply/subsetP => j; rewrite in_top => /andP[]. Qed.

Lemma card_cut_top K S h : h <= n -> #|cut h (top K S)| = minn K #|cut h S|.
Proof.
elim: h => [|h IH] hn; first by rewrite !cut0 cards0 minn0.
rewrite !(card_cutS (Ordinal hn)) in_top /= (IH (ltnW hn)).
by case: (_ \in S) #|cut h S| => //= c; case: (ltnP c K) => /=; lia.
Qed.

Lemma card_top K S : #|top K S| = minn K #|S|.
Proof. by have := card_cut_top K S (leqnn n); rewrite !cut_all. Qed.

Lemma top_small K S : #|S| <= K -> top K S = S.
Proof. by move=> small; apply/eqP; rewrite eqEcard top_sub card_top leq_min small /=. Qed.

Lemma top_eq0 K S : 0 < K -> (top K S == set0) = (S == set0).
Proof. by rewrite -!cards_eq0 card_top; move: #|S| => s; lia. Qed.

(** * Horizons *)

Lemma horizon_le K T : horizon K T <= n.
Proof. by rewrite /horizon; case: ifP => // _; apply/bigmax_leqP. Qed.

Lemma below_horizon K T : below (horizon K T) T.
Proof. by apply/belowP => j jT; rewrite /horizon; case: ifP => // _; apply: leq_bigmax_cond. Qed.

Lemma horizon_small K T : #|T| < K -> horizon K T = n.
Proof. by rewrite /horizon => /ltn_eqF->. Qed.

Lemma horizon_full K T h : #|T| = K -> (horizon K T <= h) = below h T.
Proof. by rewrite /horizon => ->; rewrite eqxx; apply/bigmax_leqP/belowP. Qed.

Lemma horizon_last j T : below j T -> horizon #|T|.+1 (j |: T) = j.+1.
Proof.
move=> low; apply/eqP; rewrite eqn_leq horizon_full ?cardsU1 ?below_notin //.
by rewrite belowU1 ltnSn belowS //; apply: (belowP _ _ (below_horizon _ _)); rewrite setU11.
Qed.

Lemma cut_horizon_top K S : cut (horizon K (top K S)) S = top K S.
Proof.
have [small|large] := ltnP #|S| K; first by rewrite top_small 1?ltnW // horizon_small // cut_all.
apply/setP => j; rewrite [LHS]inE; apply/andP/idP => [[jS]|j_top]; last first.
  by rewrite (subsetP (top_sub K S)) // (belowP _ _ (below_horizon K _)).
apply: contraLR; rewrite in_top jS -!leqNgt horizon_full ?card_top ?(minn_idPl large) // => full.
apply/belowP => k; rewrite in_top => /andP[_]; apply: contraLR; rewrite -!leqNgt => jk.
exact/(leq_trans full)/card_cut_mono.
Qed.

Lemma top_eq K S T : #|T| <= K -> (top K S == T) = (cut (horizon K T) S == T).
Proof.
move=> fits; apply/eqP/eqP => [<-|]; first exact: cut_horizon_top.
rewrite /horizon; case: eqP => [full|_]; last by rewrite cut_all => ->; apply: top_small.
move: (\max_(_ in _) _) => h agree; apply/esym/eqP; rewrite eqEcard card_top full geq_minl andbT.
apply/subsetP => j; rewrite -agree in_top inE => /andP[jS jh]; rewrite jS /= -full -agree.
by have := card_cut_mono S jh; rewrite card_cutS jS.
Qed.
End Top.
