(** Jia's formula. The game is a combination of games that count a window's points among the first
    ranks, up to K of them. In such a game those ranks share the gain equally. *)

From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Statements Subsets Chance Top WindowIdentity.
Import GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Lemma capped_count (R : realFieldType) n K (i last : 'I_n) :
  shapley (fun S => (minn K #|cut last.+1 S|)%:R : R) i
  = if (i <= last)%N then (minn K last.+1)%:R / last.+1%:R else 0.
Proof.
rewrite /shapley semivalue_coefficients (partition_big (cut last.+1) (below last.+1)) /=;
  last first.
  by move=> S _; apply: below_cut.
under eq_bigr => T low.
  under eq_bigr => S /eqP-> do [].
  rewrite -mulr_suml (sum_coefficients _ (@chance_consistent R)) //; over.
case: leqP => [near|far]; last first.
  apply: big1 => T /belowP low; rewrite /coefficient ltnS leqNgt far /=.
  by case: ifP => [/low|_]; rewrite ?mul0r // ltnS leqNgt far.
pose others := cut last.+1 [set: 'I_n] :\ i.
have size_others : #|others| = last.
  by have := card_first_ranks (ltn_ord last); rewrite (cardsD1 i) !inE ltnS near => -[].
have inside T : below last.+1 T && (i \notin T) = (T \subset others).
  by rewrite subsetD1; congr (_ && _); apply: eq_subset_r => j; rewrite !inE.
rewrite (sum_with_and_without i); under eq_bigl do rewrite belowU1 ltnS near /=.
rewrite -big_split /= (eq_bigr (fun T : {set 'I_n} => chance #|T| (last - #|T|) *+ (#|T| < K)));
  last first.
  move=> T /andP[_ /negPf out]; rewrite /coefficient setU11 cardsU1 out ltnS near /= add1n subSS.
  rewrite -subnS subSS mulNr -mulrBr -natrB -?[RHS]mulr_natr; last by lia.
  by congr (_ * _%:R); lia.
rewrite (eq_bigl _ _ inside) (sum_of_sizes others (fun s => chance s (last - s) *+ (s < K)))
  size_others.
have -> : minn K last.+1 = (\sum_(s < last.+1) (s < K))%N.
  by elim: last.+1 => [|m IH]; rewrite ?big_ord0 ?big_ord_recr -?IH /=; lia.
rewrite natr_sum mulr_suml; apply: eq_bigr => -[s /= small] _.
rewrite mulrnAC -[RHS]/(_%:R * _) mulr_natl chance_binomial subnKC // natrM invfM; congr (_ *+ _).
by rewrite -[LHS]mulr_natr mulfVK // pnatr_eq0 -lt0n bin_gt0.
Qed.

Lemma match_values : jia_formula.
Proof.
move=> R n K hit i K_gt0 none.
have game S : (\sum_(j in top K S) hit (j : 'I_n)) / K%:R
    = \sum_(last < n) (hit last - hit last.+1) / K%:R * (minn K #|cut last.+1 S|)%:R.
  under [RHS]eq_bigr => last _ do rewrite -card_cut_top // mulrAC mulr_natr -sumr_const.
  rewrite -mulr_suml (exchange_big_dep (mem (top K S))) /= => [|? j _];
    last by rewrite inE => /andP[].
  congr (_ / _); apply: eq_bigr => j in_top; under eq_bigl do rewrite inE in_top ltnS.
  rewrite -(big_geq_mkord j n predT (fun last => hit last - hit last.+1)).
  by under eq_bigr do rewrite -opprB; rewrite sumrN telescope_sumr 1?ltnW // none sub0r opprK.
rewrite /shapley (eq_semivalue _ _ game) semivalue_coefficients.
under eq_bigr do rewrite mulr_sumr.
rewrite exchange_big big_geq_mkord [RHS]big_mkcond; apply: eq_bigr => last _ /=.
under eq_bigr do rewrite mulrCA.
rewrite -mulr_sumr -semivalue_coefficients -/(shapley _ _) capped_count; case: ifP => _;
  last exact: mulr0.
have : K%:R != 0 :> R /\ last.+1%:R != 0 :> R by rewrite !pnatr_eq0 -lt0n.
by case: (leqP K last.+1) => _; move: K%:R last.+1%:R => k l [k_neq0 l_neq0]; field;
  rewrite k_neq0 ?l_neq0.
Qed.
