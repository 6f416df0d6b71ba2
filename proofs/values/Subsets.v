(** Ways to regroup a sum over subsets: by size, and by whether they hold a given point. *)

From mathcomp Require Import all_ssreflect all_algebra.
Import GRing.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Section Subsets.
Variables (V : zmodType) (I : finType).
Implicit Types (A S : {set I}) (P : pred {set I}) (F : {set I} -> V).

Lemma sum_by_size P k F :
  \sum_(S | P S && (#|S| < k)%N) F S = \sum_(s < k) \sum_(S | P S && (#|S| == s)) F S.
Proof.
elim: k => [|k IH]; first by rewrite big_ord0 big_pred0 // => S; rewrite andbF.
rewrite big_ord_recr -IH (bigID (fun S => #|S| < k)%N) /=.
by congr (_ + _); apply: eq_bigl => S; rewrite -andbA ltnS; case: ltngtP.
Qed.

(** A term that depends only on the size occurs once for each subset of that size. *)
Lemma sum_of_sizes A (f : nat -> V) :
  \sum_(S : {set I} | S \subset A) f #|S| = \sum_(s < #|A|.+1) f s *+ 'C(#|A|, s).
Proof.
rewrite (eq_bigl (fun S => (S \subset A) && (#|S| < #|A|.+1)%N)); last first.
  by move=> S; rewrite andb_idr //; apply: subset_leq_card.
rewrite sum_by_size; apply: eq_bigr => s _; rewrite -cards_draws -sumr_const.
by apply: eq_big => [S|S /andP[_ /eqP->]]; rewrite ?inE.
Qed.

(** The sets that hold [i] are the others with [i] added. *)
Lemma sum_holding i P F :
  \sum_(S | P S && (i \in S)) F S = \sum_(S | P (i |: S) && (i \notin S)) F (i |: S).
Proof.
rewrite (reindex_onto (fun S => i |: S) (fun S => S :\ i)) => [|S /andP[_ /setD1K] //].
apply: eq_bigl => S; rewrite setU11 andbT; congr (_ && _).
by apply/eqP/idP => [<-|/setU1K //]; rewrite setD11.
Qed.

Lemma sum_with_and_without i P F :
  \sum_(S | P S) F S
  = \sum_(S | P (i |: S) && (i \notin S)) F (i |: S) + \sum_(S | P S && (i \notin S)) F S.
Proof. by rewrite (bigID (fun S => i \in S)) /= sum_holding. Qed.

Lemma subset_setC1 i S : (S \subset [set~ i]) = (i \notin S).
Proof. by rewrite subsetC sub1set inE. Qed.
End Subsets.

Lemma card_subsets n : #|{set 'I_n}| = (2 ^ n)%N.
Proof. by rewrite -cardsT -powersetT card_powerset cardsT card_ord. Qed.
