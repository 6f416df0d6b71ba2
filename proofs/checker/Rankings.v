(** The window identity for the mean over all rankings that keep nearer levels first, with the
    points in any order; and the program that sorts points into levels. *)

From mathcomp Require Import all_ssreflect all_fingroup all_algebra.
From Shapcert Require Import Statements Chance Top WindowIdentity TieOrders SharedWindows.
From Shapcert Require Import Perturbation.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.

(** * The program *)

Section Grouping.
Variables (A : Type) (no_farther : rel A).

Definition join_level x (levels : seq (seq A)) :=
  if levels is ((y :: _) as level) :: farther then
    if no_farther y x then (x :: level) :: farther else [:: x] :: levels
  else [:: x] :: levels.

Definition levels_of (points : seq A) := foldr join_level [::] (sort no_farther points).
End Grouping.

(** * Its proof *)

Lemma levels_of_map A B (f : A -> B) no_farther points :
  levels_of no_farther (map f points) = map (map f) (levels_of (relpre f no_farther) points).
Proof.
rewrite /levels_of sort_map; elim: (sort _ _) => //= x s ->.
by case: foldr => [|[|y L] farther] //=; case: ifP.
Qed.

Section Levels.
Variables (I : finType) (no_farther : rel I).
Hypotheses (is_total : total no_farther) (is_transitive : transitive no_farther).

Local Notation levels := (levels_of no_farther (enum I)).

Lemma levels_complete : perm_eq (flatten levels) (enum I).
Proof.
suff -> : flatten levels = sort no_farther (enum I) by rewrite perm_sort.
rewrite /levels_of; elim: (sort _ _) => //= x s {2}<-.
by case: foldr => [|[|y L] farther] //=; case: ifP.
Qed.

Lemma levels_ordered a b x y : x \in nth [::] levels a -> y \in nth [::] levels b ->
  no_farther x y = (a <= b).
Proof.
have is_reflexive z : no_farther z z by rewrite -[no_farther z z]orbb is_total.
rewrite /levels_of; have := sort_sorted is_total (enum I); move: (sort _ _) => s.
suff : sorted no_farther s -> let Ls := foldr (join_level no_farther) [::] s in
  (if s is z :: _ then ohead (head [::] Ls) = Some z else Ls = [::]) /\
  forall a b x y, x \in nth [::] Ls a -> y \in nth [::] Ls b -> no_farther x y = (a <= b).
  by move=> all /all[_]; apply.
elim: s {a b x y} => [_|z s IH]; first by split => // a b x y; rewrite nth_nil.
case: s IH => [_ _|w s IH /andP[zw /IH[]]].
  by cbv zeta; split => // -[|a] [|b] x y /=; rewrite ?nth_nil // !inE => /eqP-> /eqP->;
    apply: is_reflexive.
cbv zeta; rewrite -[foldr _ _ [:: z, w & s]]/(join_level _ z (foldr _ _ (w :: s))).
case: (foldr _ _ (w :: s)) => [|[|w' L] Ls] // [->] ordered; rewrite [join_level _ _ _]/=.
have wL : w \in nth [::] ((w :: L) :: Ls) 0 by apply: mem_head.
case: ifP => wz; split => // a b x y.
  have like c v : v \in nth [::] ([:: z, w & L] :: Ls) c ->
      exists2 v', v' \in nth [::] ((w :: L) :: Ls) c & no_farther v v' && no_farther v' v.
    case: c => [/predU1P[->|]|c]; first by exists w; rewrite ?zw.
    by exists v; rewrite ?is_reflexive.
    by exists v; rewrite ?is_reflexive.
  move=> /like[x' x'a /andP[? ?]] /like[y' y'b /andP[? ?]]; rewrite -(ordered _ _ _ _ x'a y'b).
  by apply/idP/idP => xy; apply: is_transitive (is_transitive xy _).
case: a b => [|a] [|b]; rewrite ?[nth _ _ 0]/= ?inE; last exact: ordered.
- by move=> /eqP-> /eqP->; apply: is_reflexive.
- by move=> /eqP-> /(ordered _ _ _ _ wL) wy; apply: is_transitive zw _; rewrite wy.
move=> /(ordered _ _ _ _ wL) wx /eqP->; apply: contraFF wz; apply: is_transitive.
by rewrite wx.
Qed.

Definition level_of j := find (fun L : seq I => j \in L) levels.

Lemma in_own_level j : j \in nth [::] levels (level_of j).
Proof.
apply: (nth_find _ (a := fun L : seq I => j \in L)); apply/hasP/flattenP.
by rewrite (perm_mem levels_complete) mem_enum.
Qed.

Lemma level_of_le i j : (level_of i <= level_of j) = no_farther i j.
Proof. by rewrite (levels_ordered (in_own_level i) (in_own_level j)). Qed.

Lemma in_levels j l : (j \in nth [::] levels l) = (level_of j == l).
Proof.
apply/idP/eqP => [jl|<-]; last exact: in_own_level.
apply/anti_leq; rewrite -(levels_ordered (in_own_level j) jl) -(levels_ordered jl (in_own_level j)).
by rewrite andbb -[no_farther j j]orbb is_total.
Qed.

Lemma levels_uniq l : uniq (nth [::] levels l).
Proof.
have : uniq (flatten levels) by rewrite (perm_uniq levels_complete) enum_uniq.
by elim: levels l => [|L Ls IH] [|l] //=; rewrite cat_uniq => /and3P[] // _ _ /IH.
Qed.
End Levels.

(** * The identity *)

Section Rankings.
Variables (n : nat) (level : 'I_n -> nat).

Definition level_rankings :=
  [set rank : {perm 'I_n} | [forall i, forall j, (level i < level j) ==> (rank i < rank j)]].

Lemma sorted_listing : exists at_rank : {perm 'I_n},
  forall p q : 'I_n, p <= q -> level (at_rank p) <= level (at_rank q).
Proof.
have /tuple_permP[at_rank listed] : perm_eq (sort (relpre level leq) (enum 'I_n)) (ord_tuple n).
  by rewrite perm_sort.
exists at_rank => p q pq;
  have := sort_sorted (fun i j => leq_total (level i) (level j)) (enum 'I_n).
move/(@sorted_leq_nth _ (relpre level leq) (fun _ _ _ => @leq_trans _ _ _) (fun _ => leqnn _) p).
move/(_ p q); rewrite [sort _ _]listed !inE size_tuple !ltn_ord !nth_mktuple !tnth_ord_tuple; exact.
Qed.

Lemma rankings_are_tie_orders (at_rank rank : {perm 'I_n}) :
  (forall p q : 'I_n, p <= q -> level (at_rank p) <= level (at_rank q)) ->
  (rank \in level_rankings) = ((at_rank * rank)%g \in tie_orders (level \o at_rank)).
Proof.
move=> sorted; rewrite inE; apply/forallP/tie_ordersP => [keeps|same i]; last first.
  apply/forallP => j; apply/implyP; apply: contraLR; rewrite -!leqNgt => /sorted.
  by have := same (at_rank^-1 i)%g; have := same (at_rank^-1 j)%g;
    rewrite /= !permM !permKV => -> ->.
set order := (at_rank * rank)%g; pose L := level \o at_rank.
have rises p : true -> L p <= L (order p) ?= iff (L p == L (order p)).
  move=> _; apply: leqif_eq; rewrite leqNgt (@rank_nearer _ L sorted) -leqNgt.
  rewrite -(card_imset _ (@perm_inj _ order)); apply/card_below/belowP => _ /imsetP[q + ->].
  by rewrite inE !permM; apply/implyP/(forallP (keeps _)).
have [_] := leqif_sum rises; rewrite (reindex_inj (@perm_inj _ order)) eqxx.
by move=> /esym/forallP same p; apply/esym/eqP/same.
Qed.

Local Open Scope ring_scope.
Variables (R : realFieldType) (K : nat).
Implicit Types (u : {set 'I_n} -> R) (S T : {set 'I_n}).

Definition ranked_game u S :=
  (\sum_(rank in level_rankings) u (rank @^-1: top K (rank @: S))) / #|level_rankings|%:R.

Lemma renamed_coefficient (m : nat -> nat -> R) (at_rank : {perm 'I_n}) p T :
  shared_coefficient K level m (at_rank p) (at_rank @: T)
  = shared_coefficient K (level \o at_rank) m p T.
Proof.
rewrite /shared_coefficient card_renamed; case: ifPn => [|_]; first exact: short_coefficient.
rewrite big_imset /= => [|? ? _ _ /perm_inj //]; rewrite in_renamed.
have count (P : pred 'I_n) : #|[set j | P j]| = #|[set j | P (at_rank j)]|.
  by rewrite -(card_preimset _ (@perm_inj _ at_rank)); apply: eq_card => j; rewrite !inE.
set last := (\max_(_ in _) _)%N; rewrite (count (fun j => level j < last)%N).
rewrite (count (fun j => level j == last)) (count (fun j => (j \in _) && (level j == last))).
by rewrite (eq_finset _ (fun j => congr1 (andb^~ _) (in_renamed at_rank T j))).
Qed.

Theorem ranked_by_windows u i : (0 < K)%N ->
  shapley (ranked_game u) i
  = \sum_(T : {set 'I_n} | (#|T| <= K)%N) shared_coefficient K level chance i T * u T.
Proof.
move=> K_gt0; have [at_rank sorted] := sorted_listing; rewrite -[i](permKV at_rank).
rewrite /shapley -semivalue_renamed (reindex_inj (can_inj (renamedK at_rank))) /=.
under eq_bigl do rewrite card_renamed; under eq_bigr do rewrite renamed_coefficient.
rewrite -(shared_semivalue_by_windows _ _ K_gt0 (@chance_consistent R) sorted).
apply: eq_semivalue => S; have same := rankings_are_tie_orders _ sorted; congr (_ / _%:R);
  last first.
  by rewrite -[RHS](card_preimset _ (mulgI at_rank)); apply: eq_card => rank; rewrite same [RHS]inE.
rewrite [RHS](reindex_inj (mulgI at_rank)); apply: eq_big => [rank|rank _]; first exact: same.
congr u; apply/setP => j; rewrite -[j](permKV at_rank) in_renamed 2![_ \in _ @^-1: _]inE permM.
by rewrite -imset_comp (eq_imset _ (permM at_rank rank)).
Qed.

Lemma ranked_bounded u i (bound : R) : (forall T, (#|T| <= K)%N -> `|u T| <= bound) ->
  `|shapley (ranked_game u) i| <= bound *+ 2.
Proof.
move=> small; have bound_ge0 : 0 <= bound by apply: le_trans (small set0 _); rewrite ?cards0.
have mean S : `|ranked_game u S| <= bound.
  rewrite normf_div normr_nat; have [->|some] := posnP #|level_rankings|;
    first by rewrite invr0 mulr0.
  rewrite ler_pdivr_mulr ?ltr0n // mulr_natr -sumr_const (le_trans (ler_norm_sum _ _ _)) //.
  apply: ler_sum => rank _; apply: small.
  by rewrite card_preimset ?card_top ?geq_minl //; apply: perm_inj.
have := @shapley_close R n (fun=> 0) (ranked_game u) bound i.
rewrite [shapley (fun=> 0) i]big1 ?subr0 => [|S _]; last by rewrite /marginal subrr mulr0.
by apply=> S; rewrite subr0.
Qed.
End Rankings.
