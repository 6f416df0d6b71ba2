(** The tables hold the sums of X^a W^m, and so they give each window the series about its own
    heaviest weight. The window identity then makes the method's result a Shapley value of nearby
    utilities. *)

From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Statements ApproximationStatements Subsets Chance Top WindowIdentity.
From Shapcert Require Import Perturbation Moments InverseSquare.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.
#[local] Hint Extern 0 (is_true (0 <= _)) => solve [apply: ler0n | apply: ler01] : core.

Section Tables.
Variables (R : realFieldType) (n K M : nat) (w y : 'I_n -> R) (query : R).
Implicit Types (T : {set 'I_n}) (P : pred 'I_n).

Let step j := w j * (y j - query).
Let W T := \sum_(j in T) w j.
Let X T := \sum_(j in T) step j.

Lemma table_holds_sums points s a m : uniq points -> (s <= K)%N -> (a <= 2)%N -> (m <= M)%N ->
  entry_at (table_of K M w y query points) s a m
    = moment w step (fun W => W ^+ m) a [set j in points] s.
Proof.
elim: points s a m => [|j points IH] s a m.
  move=> _ ? ? ?; rewrite /entry_at ffunE !xpair_eqE -!val_eqE /= !inordK // /moment big_mkcondr.
  rewrite (big_pred1 set0) => [|T]; last by rewrite /= -subset0; apply: eq_subset_r => j;
    rewrite !inE.
  by rewrite cards0 !big_set0 !expr0n; case: (s) (a) (m) => [|?] [|?] [|?];
    rewrite /= ?mulr1 ?mulr0.
case/andP => fresh /IH {}IH s_fits a_fits m_fits;
  rewrite /entry_at /= ffunE !inordK // -/(entry_at _ _ _ _).
have -> : [set i in j :: points] = j |: [set i in points] by apply/setP => i; rewrite !inE.
rewrite IH //; case: s s_fits => [|s] s_fits /=.
  rewrite addr0; apply: eq_bigl => T; rewrite cards_eq0.
  by case: eqP => [->|]; rewrite ?sub0set ?andbF.
rewrite moment_with_point ?inE //; congr (_ + _).
under eq_bigr => a' _.
  under eq_bigr => m' _.
    rewrite IH ?(ltnW s_fits) ?(leq_trans (leq_ord _)) // mulr_sumr -sumrMnl; over.
  rewrite exchange_big /=; over.
rewrite /= exchange_big; apply: eq_bigr => T _ /=.
rewrite [RHS]mulrC [(step j + _) ^+ a]exprDn [(w j + _) ^+ m]exprDn.
rewrite mulr_suml; apply: eq_bigr => a' _.
rewrite mulr_sumr; apply: eq_bigr => m' _; rewrite mulrnAl mulrnAr -mulrnA mulnC.
by congr (_ *+ _); rewrite /step; do 4![move: (_ ^+ _) => ?]; ring.
Qed.

Definition series_loss (c : R) T :=
  X T ^+ 2 / c ^+ 2 * \sum_(k < M.+1) k.+1%:R * (1 - W T / c) ^+ k.

Lemma series_sumE c P s : (s <= K)%N ->
  series_sum K M w y query c P s
    = \sum_(T : {set 'I_n} | (T \subset P) && (#|T| == s)) series_loss c T.
Proof.
move=> fits; under [RHS]eq_bigr do rewrite /series_loss mulr_sumr.
rewrite [RHS]exchange_big; apply: eq_bigr => k _ /=.
under [RHS]eq_bigr do rewrite exprDn !mulr_sumr.
rewrite [RHS]exchange_big; apply: eq_bigr => m _ /=.
rewrite table_holds_sums ?enum_uniq ?(leq_trans (leq_ord m) (leq_ord k)) //
  mulr_sumr -sumrMnl mulr_suml.
apply: eq_big => [T|T _]; first by congr (_ && _); apply: eq_subset_r => j; rewrite inE mem_enum.
rewrite expr1n -[- (_ / c)]mulrN exprMn -/(W T) -/(X T) -[_ *+ (_ * _)]mulr_natr
  -[_ *+ 'C(_, _)]mulr_natr natrM.
by move: (_ ^+ m) (W T ^+ m) (c ^- 2) 'C(_, _)%:R => *; ring.
Qed.

Definition is_heaviest T h := (h \in T) && [forall j in T, (j == h) || lighter w h j].

Definition near_loss T := \sum_(h | is_heaviest T h) series_loss (K%:R * w h) T.

Lemma summed_lossesE P s : (s <= K)%N ->
  summed_losses K M w y query P s
    = \sum_(T : {set 'I_n}) near_loss T *+ ((T \subset P) && (#|T| == s)).
Proof.
move=> fits; under [RHS]eq_bigr do rewrite /near_loss big_mkcond -sumrMnl.
rewrite [RHS]exchange_big; apply: eq_bigr => h _;
  rewrite !series_sumE // !(big_mkcond (fun T => _ && _)).
rewrite -sumrB; apply: eq_bigr => T _ /=; rewrite /is_heaviest; set light := [forall _ in _, _].
have -> : (T \subset [pred j | P j && ((j == h) || lighter w h j)]) = (T \subset P) && light.
  apply/subsetP/andP => [inside|[/subsetP inP /forall_inP below] j jT];
    last by rewrite inE below // andbT; apply: inP.
  by split; [apply/subsetP | apply/forall_inP] => j /inside/andP[].
have -> : (T \subset [pred j | P j && lighter w h j]) = [&& T \subset P, light & h \notin T].
  apply/subsetP/and3P => [inside|[/subsetP inP /forall_inP below out] j jT].
    split; [by apply/subsetP => j /inside/andP[] | by apply/forall_inP => j /inside/andP[_ ->];
      rewrite orbT |].
    by apply/negP => /inside/andP[_]; rewrite /lighter ltxx ltnn andbF.
  by have := below j jT; rewrite (negPf (memPn out j jT)) inE /= => ->; rewrite andbT; apply: inP.
by case: (T \subset P) (light) (h \in T) (#|T| == s) => [] [] [] []; rewrite /= ?subr0 ?subrr.
Qed.

Lemma near_loss_empty : near_loss set0 = 0.
Proof. by apply: big_pred0 => h; rewrite /is_heaviest inE. Qed.

Lemma one_heaviest T : T != set0 -> exists h, is_heaviest T =1 pred1 h
  /\ {in T, forall j, w j <= w h}.
Proof.
case/set0Pn => i iT; case: (arg_maxP w iT) => top topT heavier.
have [|h /andP[hT /eqP same] later] := @arg_maxnP _ top (fun j => (j \in T) && (w j == w top)) val.
  by rewrite eqxx andbT.
have heaviest : is_heaviest T h.
  rewrite /is_heaviest hT; apply/forall_inP => j jT; rewrite /lighter same -val_eqE.
  have := later j; have := heavier j jT; rewrite /= jT /=.
  by case: ltgtP; rewrite ?orbT //= -leq_eqVlt => _ _; apply.
exists h; split => [g|j /heavier]; last by rewrite same.
apply/idP/eqP => [/andP[gT /forall_inP/(_ h hT)]|-> //];
  case/andP: heaviest => _ /forall_inP/(_ g gT).
case/predU1P => // + /predU1P[// |]; rewrite /lighter.
by case: ltgtP => //= _ /ltnW; rewrite leqNgt => /negPf->.
Qed.

Lemma near_loss_is_close T range : T != set0 -> (#|T| <= K)%N ->
  (forall j, 0 < w j) -> (forall j, `|y j - query| <= range) ->
  0 < W T /\ `|X T ^+ 2 / W T ^+ 2 - near_loss T| <= range ^+ 2 * (M.+2%:R * (1 - K%:R^-1) ^+ M.+1).
Proof.
move=> some fits positive bounded; have [h [only heaviest]] := one_heaviest some.
have /andP[hT _] : is_heaviest T h by rewrite only /=.
have K_gt0 : (0 < K)%N by apply: leq_trans fits; rewrite card_gt0.
have W_above : w h <= W T by rewrite /W (bigD1 h) // ler_addl sumr_ge0 // => j _; apply: ltW.
have W_gt0 := lt_le_trans (positive h) W_above; split => //.
rewrite /near_loss (big_pred1 h) // /series_loss; set c := _ * w h.
have c_gt0 : 0 < c by rewrite mulr_gt0 ?ltr0n.
have -> : X T ^+ 2 / c ^+ 2 = X T ^+ 2 / W T ^+ 2 * (W T / c) ^+ 2 by field; rewrite !gt_eqF.
rewrite -[X in `|X - _|]mulr1 -[X in `|_ - X|]mulrA -mulrBr normrM ler_pmul //.
  have small : `|X T / W T| <= range.
    rewrite normf_div (gtr0_norm W_gt0) ler_pdivr_mulr // mulrC mulr_suml.
    by apply: le_trans (ler_norm_sum _ _ _) (ler_sum _ _) => j _;
      rewrite normrM gtr0_norm ?ler_pmul2l.
  by rewrite -expr_div_n normrX ler_expn2r ?nnegrE // (le_trans _ small).
apply: series_is_close => //;
  rewrite ler_pdivl_mulr // ler_pdivr_mulr // mul1r mulKf ?pnatr_eq0 -?lt0n //.
rewrite W_above /c mulr_natl (le_trans _ (ler_wpmuln2l (ltW (positive h)) fits)) // -sumr_const.
exact: ler_sum.
Qed.

Lemma series_value_by_windows default i : (0 < K)%N ->
  series_value K M w y query default i
  = shapley ((fun T => - (near_loss T + (default - query) ^+ 2 *+ (T == set0))) \o top K) i.
Proof.
move=> K_gt0; rewrite /shapley semivalue_by_windows //; last exact: chance_consistent.
under [RHS]eq_bigr do rewrite mulrN mulrDr opprD addrC.
rewrite big_split /series_value /= -addrA -opprD; congr (_ + _).
  rewrite (bigD1 set0) ?cards0 // big1 /= => [|T /andP[_ /negPf->]]; last by rewrite mulr0 oppr0.
  rewrite eqxx addr0 /window_coefficient /horizon cards0 inE (ltn_eqF K_gt0) ltn_ord mulNr opprK
    mulrC.
  by rewrite subn0 chanceC chance_last prednK // (leq_ltn_trans _ (ltn_ord i)).
pose signed h T := (chance #|T|.-1 (h - #|T|) *+ (i \in T) - chance #|T| (h - #|T|).-1 *+
  (i \notin T))
                   * near_loss T.
have everything T : T \subset predT by apply/subsetP.
have others T : (T \subset predC1 i) = (i \notin T).
  by rewrite -subset_setC1; apply: eq_subset_r => j; rewrite !inE.
have within P h T : (T \subset [pred j | P j && (j < h)%N]) = (T \subset P) && below h T.
  apply/subsetP/andP => [inside|[/subsetP inP /belowP low] j jT]; last by rewrite inE low // andbT;
    apply: inP.
  by split; apply/subsetP => j /inside/andP[].
rewrite sumrN; congr (- _).
rewrite (eq_bigr (fun s : 'I_K => \sum_(T : {set 'I_n}) signed n T *+ (#|T| == s))) => [|s _];
  last first.
  rewrite !summed_lossesE 1?ltnW // -sumrB !mulr_sumr -sumrB; apply: eq_bigr => T _.
  rewrite everything others /signed; case: eqP => [->|_]; case: (i \in T);
    rewrite /= ?mulr1n ?mulr0n; ring.
rewrite [Y in _ + Y](eq_bigr (fun e : 'I_n =>
  \sum_(T : {set 'I_n}) signed e.+1 T *+ ((#|T| == K) && (horizon K T == e.+1)))) => [|e _];
    last first.
  rewrite !summed_lossesE // -!sumrB !mulr_sumr -sumrB; apply: eq_bigr => T _.
  rewrite (within predT e.+1) (within (predC1 i) e.+1) (within predT e) (within (predC1 i) e).
  rewrite everything others /signed.
  have [full|_] := eqVneq #|T| K; last by rewrite !andbF /= !mulr0n; ring.
  rewrite -!(horizon_full _ full) full [(_ <= e)%N]leqNgt -[(e < _)%N]/(e.+1 <= _)%N.
  by case: (ltngtP (horizon K T) e.+1) => _; case: (i \in T); rewrite /= ?mulr1n ?mulr0n; ring.
rewrite exchange_big [Y in _ + Y]exchange_big -big_split [RHS]big_mkcond; apply: eq_bigr => T _ /=.
case: (ltngtP #|T| K) => [short|long|full].
- rewrite [Y in _ + Y]big1 // addr0 (bigD1 (Ordinal short)) //= eqxx big1 => [|s]; last first.
    by rewrite -val_eqE eq_sym => /negPf->.
  rewrite /window_coefficient horizon_small // ltn_ord /signed.
  by case: (i \in T); rewrite /= ?mulr1n ?mulr0n; ring.
- by rewrite !big1 ?addr0 // => s _; rewrite gtn_eqF // (ltn_trans _ long).
rewrite big1 ?add0r => [|s _]; last by rewrite full gtn_eqF.
have /belowP low := below_horizon K T; rewrite /window_coefficient.
have [near|far] := ltnP i (horizon K T); last first.
  rewrite ifN ?mul0r; last by apply: contraL far => /low; rewrite ltnNge.
  by apply: big1 => e ie; rewrite ltn_eqF // ltnS (leq_trans far).
move: (horizon K T) (horizon_le K T) near => [//|h] last_rank near.
rewrite (bigD1 (Ordinal last_rank)) //= eqxx big1 => [|e /andP[_]]; last first.
  by rewrite -val_eqE eqSS eq_sym => /negPf->.
by rewrite /signed; case: (i \in T); rewrite /= ?mulr1n ?mulr0n; ring.
Qed.
End Tables.

Lemma series_values_are_close : squared_loss_by_series.
Proof.
move=> R n K p w y query default range epsilon i K_gt0 positive bounded enough.
rewrite series_value_by_windows //; set M := (2 * K * p)%N.
have two_gt0 : 0 < 2%:R ^+ p :> R by rewrite exprn_gt0 ?ltr0n.
apply: le_trans (shapley_close (e := range ^+ 2 * (M.+2%:R * (1 - K%:R^-1) ^+ M.+1)) _ _) _;
  last first.
  have := terms_suffice R p K_gt0; rewrite -/M; move: (_ * _ ^+ M.+1) => tail small.
  rewrite -(ler_pmul2r two_gt0) (le_trans _ enough) //
    mulrnAl -mulrA -[4%N]/(2 * 2)%N mulnAC mulrnA.
  by rewrite ler_pmuln2r // -[X in _ <= X]mulr_natr ler_wpmul2l ?sqr_ge0.
move=> S /=; rewrite top_eq0 //; have [->|some] := eqVneq S set0.
  rewrite top_small ?cards0 // near_loss_empty add0r /regression /weighted_mean eqxx subrr normr0.
  by rewrite mulr_ge0 ?sqr_ge0 // mulr_ge0 ?exprn_ge0 // subr_ge0 invf_le1 ?ler1n ?ltr0n.
have [||||/lt0r_neq0 nonzero] := @near_loss_is_close R n K M w y query (top K S) range;
  rewrite ?top_eq0 ?card_top ?geq_minl //.
by rewrite (squared_is_a_channel _ _ _ nonzero) addr0 mulNr opprK addrC.
Qed.

Lemma tables_are_small : series_tables_are_small.
Proof.
move=> R n K M b w y query points K_gt0 bounded distinct t; split.
  by rewrite size_codom !card_prod !card_ord.
case=> -[s a] m; rewrite -[s]inord_val -[a]inord_val -[m]inord_val -/(entry_at _ _ _ _).
rewrite table_holds_sums ?leq_ord //.
pose term (T : {set 'I_n}) :=
  (\sum_(j in T) (w j)%:Z) ^+ m * (\sum_(j in T) (w j)%:Z * (y j - query)) ^+ a.
exists (\sum_(T : {set 'I_n} | (T \subset [set j in points]) && (#|T| == s)) term T).
  rewrite rmorph_sum; apply: eq_bigr => T _; rewrite rmorphM !rmorphX !rmorph_sum;
    congr (_ * _ ^+ _).
  by apply: eq_bigr => j _; rewrite rmorphM rmorphB.
set B := (K * 2 ^ b)%N; have B_gt0 : (0 < B)%N by rewrite muln_gt0 K_gt0 expn_gt0.
have summed (T : {set 'I_n}) (f : 'I_n -> int) most : (#|T| <= K)%N ->
  (forall j, `|f j| <= most)%N ->
    (`|(\sum_(j in T) f j)%R| <= K * most)%N.
  move=> fits small; apply: leq_trans (leq_mul fits (leqnn _)); rewrite -sum_nat_const.
  by elim/big_rec2: _ => // j ? ? _; have := small j; lia.
rewrite -card_subsets -sum_nat_const big_mkcond; elim/big_rec2: _ => // T total most _.
suff : (`|if (T \subset [set j in points]) && (#|T| == s) then term T else 0%R| <= B ^ (M + 4))%N.
  by move: (if _ then _ else _) (B ^ _)%N; clear => /= *; lia.
case: andP => // -[_ /eqP sizeE]; have fits : (#|T| <= K)%N by rewrite sizeE leq_ord.
have powers x c e top : (0 < c -> x <= c -> e <= top -> x ^ e <= c ^ top)%N.
  by move=> c_gt0 ? /(leq_pexp2l c_gt0); apply: leq_trans; case: e => // e; rewrite leq_exp2r.
rewrite abszM !abszX expnD -[4%N]/(2 * 2)%N expnM leq_mul ?powers ?leq_ord ?expn_gt0 ?B_gt0 //.
  by apply: summed => // j; case: (bounded j).
apply: leq_trans (summed _ _ (2 ^ b * 2 ^ b)%N fits _) _.
  by move=> j; rewrite abszM; case: (bounded j); apply: leq_mul.
by rewrite mulnA -mulnn leq_mul // leq_pmull.
Qed.
