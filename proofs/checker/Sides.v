(** A window's coefficient in a point's value is its entry on the inside, if it holds the point,
    less its entry on the outside. A side lists those entries. *)

From mathcomp Require Import all_ssreflect.
Set Implicit Arguments.
Unset Strict Implicit.

(** The entries of full windows are listed by the level in which they end, and then by how many
    points they have there, from 1. Those for nearer points differ from those for points tied
    with that level, and farther points have none. [short] windows go by the points that they lack,
    from 1. *)
Record side A := Side { for_nearer : seq (seq A); for_tied : seq (seq A); short : seq A }.

Definition map_side A B (f : A -> B) (s : side A) :=
  Side (map (map f) (for_nearer s)) (map (map f) (for_tied s)) (map f (short s)).

Definition entries A (s : side A) := flatten (short s :: for_nearer s ++ for_tied s).

Section Entry.
Variables (I : finType) (level : I -> nat).
Implicit Types T : {set I}.

Definition last_level T := \max_(j in T) level j.
Definition in_last_level T := #|[set j in T | level j == last_level T]|.

Definition ending A (s : side A) i l :=
  nth [::] (if level i < l then for_nearer s else if level i == l then for_tied s else [::]) l.

(** [T] fills a window that has [room] + 1 places. *)
Definition entry A (zero : A) (s : side A) i room T :=
  if #|T| <= room then nth zero (short s) (room - #|T|)
  else if #|T| == room.+1 then nth zero (ending s i (last_level T)) (in_last_level T).-1
  else zero.

Lemma nth_mapped A B (f : A -> B) zero s t : nth (f zero) (map f s) t = f (nth zero s t).
Proof. by elim: s t => [|x s IH] [|t] /=. Qed.

Lemma entry_map A B (f : A -> B) zero s i room T :
  entry (f zero) (map_side f s) i room T = f (entry zero s i room T).
Proof.
rewrite /entry /ending /= nth_mapped; do 2!case: ifP => // _.
by rewrite -(nth_mapped f) -(nth_mapped (map f) [::]); do 2?case: ifP => // _.
Qed.

Lemma entry_listed A (P : pred A) zero s i room T :
  P zero -> all P (entries s) -> P (entry zero s i room T).
Proof.
have any B (Q : pred B) default items t : Q default -> all Q items -> Q (nth default items t).
  by move=> ?; elim: items t => [|x items IH] [|t] //= /andP[] // _ /IH.
have flat items : all P (flatten items) = all (all P) items.
  by elim: items => //= x items <-; rewrite all_cat.
rewrite flat /= all_cat /entry => ? /and3P[? ? ?].
by do 2?case: ifP => // _; do 2?apply: (any) => //; do 2?case: ifP.
Qed.
End Entry.
