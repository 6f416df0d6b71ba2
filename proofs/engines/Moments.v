(** Squared and Brier loss as channels X^2 / W^2, and the three moments that sum a channel. *)

From mathcomp Require Import all_ssreflect all_algebra ring.
From Shapcert Require Import Statements Subsets Top.
Import GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

Lemma weighted_meanE (R : realFieldType) n K (w y : 'I_n -> R) default S :
  \sum_(j in top K S) w j != 0 ->
  weighted_mean K w y default S = (\sum_(j in top K S) w j * y j) / \sum_(j in top K S) w j.
Proof.
rewrite /weighted_mean; case: (S =P set0) => // ->.
by rewrite top_small ?cards0 // big_set0 eqxx.
Qed.

Lemma squared_is_a_channel : squared_channel.
Proof.
move=> R n K w y query default S W nonzero; rewrite /regression weighted_meanE // -/W /squared.
by rewrite (eq_bigr _ (fun j _ => mulrBr _ _ _)) sumrB -mulr_suml -/W; field.
Qed.

Lemma brier_by_channels : brier_channels.
Proof.
move=> R n K C w label query default S W nonzero channel; rewrite /soft_label (bigD1 query) //=.
have shareE c : [ffun c => weighted_mean K w (fun j => (label j == c)%:R) (default c) S] c
                = (\sum_(j in top K S | label j == c) w j) / W.
  rewrite ffunE weighted_meanE // big_mkcondr; congr (_ / _); apply: eq_bigr => j _.
  by rewrite mulr_natr mulrb.
congr (- (_ + _)); last by apply: eq_bigr => c /negPf->; rewrite shareE subr0 expr_div_n.
have WE : W = \sum_(j in top K S | label j == query) w j + \sum_(j in top K S | label j != query) w
  j.
  exact: bigID.
rewrite shareE eqxx /channel /= (canRL (addrK _) (esym WE)) -/W.
by move: (\sum_(_ in _ | _ != _) _) => rivals; rewrite mulr1n; field.
Qed.

Lemma moment_with_point (R : realFieldType) n (w step : 'I_n -> R) f d (P : {set 'I_n}) s j :
  j \notin P -> moment w step f d (j |: P) s.+1 = moment w step f d P s.+1 +
  \sum_(T : {set 'I_n} | (T \subset P) && (#|T| == s))
    f (w j + \sum_(i in T) w i) * (step j + \sum_(i in T) step i) ^+ d.
Proof.
move=> outside; have inside (T : {set 'I_n}) : (T \subset j |: P) && (j \notin T) = (T \subset P).
  by rewrite -subsetD1 setU1K.
rewrite {1}/moment (sum_with_and_without j) addrC; congr (_ + _).
  by apply: eq_bigl => T; rewrite andbAC inside.
apply: eq_big => [T|T /andP[_ ?]]; last by rewrite !big_setU1.
by rewrite -inside subUset sub1set setU11 cardsU1; case: (j \in T); rewrite ?andbF ?andbT.
Qed.

Lemma next_point : three_moments.
Proof.
move=> R n w step f P s j outside; cbv zeta beta.
rewrite !moment_with_point //
  ![_ + _ - _]addrAC !subrr !add0r /moment !mulr_sumr -sumrMnl -!big_split.
by split; apply: eq_bigr => T _ /=; ring.
Qed.
