(** The values of one query, with one error for all its players. Match and equal weights are
    computed exactly. Other weights take the sum of exponentials. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Statements NumberStatements TableStatements Arithmetic.
From Shapcert Require Import Exponential Decay.
From Shapcert Require Import Rule Weights WindowErrors Sides Rankings WindowSums Geometry.
From Shapcert Require Import Channels Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

(** How closely to compute. A poor tuning gives a wide error or no result, and never a wrong one.
    The nodes should serve all weights of windows from [lightest] to the last of the [ends]. *)
Record tuning := Tuning {
  bits : positive; weight_bits : positive; rule_bits : positive;
  nodes : seq node; lightest : Q; ends : seq Q }.

Record estimate := Estimate { values : seq Q; error : Q }.

Definition power (x : Q) k := iter k (Qmult x) 1%Q.

Section Program.
Variables (tuned : tuning) (t : table) (k : nat) (truth : Q) (players : seq player).
Variable levels : seq (seq player).

Local Notation g := (table_game t).

Definition step_unit := common_denominator (residuals g truth players).

Definition point_for (unit : positive) (weigh : Q -> Z) (p : player) :=
  let w := weigh (how_far p) in
  Point w (mkseq (fun c => w * units unit (residual g truth c (result p)))%Z (channel_count g)).

Definition exact_form (unit : positive) :=
  let one := fun _ : Z => Zpos xH in
  if g is Match then Form false 1 [:: (Qmake 1 unit, one)] (fun=> / natural k.+1)%Q
  else Form true (channel_count g) [:: (- square (Qmake 1 unit), one)%Q] (fun s
    => / square (natural s))%Q.

Definition exact_estimate :=
  let unit := step_unit in
  let points := map (map (point_for unit (fun=> Zpos xH))) levels in
  Estimate (window_sums k (exact_form unit) common_denominator points) 0.

Definition weighted_form (unit weight_unit : positive) :=
  let decay_unit := two_to (Zpos (bits tuned)) in
  let decay_at := decay (bits tuned) in
  let scale := (square (Qmake 1 weight_unit * Qmake 1 unit) * power (Qmake 1 decay_unit) k.+1)%Q in
  Form true (channel_count g)
    [seq ((- (share a * square (rate a) * scale))%Q,
      fun w => decay_at (rate a * Qmake w weight_unit)%Q)
    | a <- nodes tuned]
    (fun s => power (inject_Z (Zpos decay_unit)) (k.+1 - s)).

Definition weighted_estimate (rule_miss : Q) :=
  let unit := step_unit in
  let relative := Qmake 1 (two_to (Zpos (bits tuned))) in
  let weight_unit := two_to (Zpos (weight_bits tuned)) in
  let bounds := weight_bounds (weight_bits tuned + 2) t (map how_far players) in
  let weigh d := units weight_unit (bounds d).1 in
  let is_served p :=
    let w := Qmake (weigh (how_far p)) weight_unit in
    [&& Qle_bool (lightest tuned) w,
      Qle_bool (w * natural k.+1) (last (lightest tuned) (ends tuned))
      & Qle_bool (bounds (how_far p)).2 (w * plus 1 relative)] in
  if is_proper t && all is_served players then
    let count := window_count (size players) k.+1 in
    let coefficient_unit := two_to (Zpos (bits tuned) + Z.log2 (Qnum count)) in
    let scale := (natural (channel_count g) * square (largest Qabs (residuals g truth players)))%Q
      in
    let miss := plus rule_miss (sum share (nodes tuned) * (decay_slack (bits tuned) * natural k.+1))
      in
    let window_miss := (scale * plus miss (relative * natural 4))%Q in
    let window_loss := (Qmake 1 coefficient_unit * (scale * plus 1 miss))%Q in
    let points := map (map (point_for unit weigh)) levels in
    Some (Estimate (window_sums k (weighted_form unit weight_unit) (fun=> coefficient_unit) points)
                   (plus window_miss (count * window_loss) * natural 2))
  else None.
End Program.

Definition is_exact (t : table) :=
  match table_game t, table_kernel t with Match, _ | _, Uniform => true | _, _ => false end.

(** What all queries share is computed once. *)
Definition query_estimate (tuned : tuning) (t : table) : seq row -> row -> option estimate :=
  let measure := exact_distance t in
  let empty := empty_utility t in
  let rule_miss := rule_error (rule_bits tuned) (nodes tuned) (lightest tuned) (ends tuned) in
  fun rows query =>
    if neighbours t isn't k.+1 then None else
    let players := players_of measure rows query in
    let levels := levels_of (no_farther t) players in
    let shift := (empty (target query) / natural (size rows))%Q in
    let finish found :=
      Estimate (by_place (flatten levels) [seq minus x shift | x <- values found])
        (Qabs (error found)) in
    omap finish (if is_exact t then Some (exact_estimate t k (target query) players levels)
                 else obind (weighted_estimate tuned t k (target query) players levels) rule_miss).

(** * Its proof *)

Local Open Scope ring_scope.

Lemma fraction_power x k : fraction (power x k) = fraction x ^+ k.
Proof. by elim: k => [|k IH]; rewrite ?fraction1 // exprS -IH -fractionM. Qed.

Lemma fraction_part unit : fraction (Qmake 1 unit) = (integer (Zpos unit))^-1.
Proof. exact: mul1r. Qed.

Section Proof.
Variables (tuned : tuning) (t : table) (k : nat) (rows : seq row) (query : row).
Hypothesis neighboursE : neighbours t = k.+1.

Local Notation n := (size rows).
Local Notation g := (table_game t).
Local Notation before := (ranked_before t (rows := rows) query).
Implicit Types (T : {set 'I_n}) (j : 'I_n).

Let at_place := player_at t (rows := rows) query.
Let players := map at_place (enum 'I_n).
Let members := levels_of before (enum 'I_n).
Let levels := map (map at_place) members.
Let u T := window_utility t query T.
Let r c j := fraction (residual_at t query c j).
Let unit := step_unit t (target query) players.
Let point_of weigh := point_for t (target query) unit weigh \o at_place.

(** The estimate is of the values without the empty window's part. *)
Definition is_near (found : estimate) := exists2 value,
  map fraction (values found) = map value (flatten members) &
  forall j, `|shapley (ranked_game (level_of before) k.+1 u) j + u set0 / n%:R - value j|
            <= fraction (error found).

Let sums_near f weigh unit_for := @window_sums_near real n k f (point_of weigh) _ members
  (levels_uniq before) (in_levels (@ranked_before_total _ _ _) (@ranked_before_transitive _ _ _))
  (etrans (esym (size_flatten _)) (etrans (perm_size (levels_complete _)) (size_enum_ord _)))
    unit_for u.

Let pointsE weigh :
  map (map (point_for t (target query) unit weigh)) levels = map (map (point_of weigh)) members.
Proof. by rewrite -map_comp; apply: eq_map => L; rewrite /= -map_comp. Qed.

Let stepE weigh c j : (c < channel_count g)%N -> integer (nth Z0 (steps (point_of weigh j)) c)
  = integer (weigh (how_far (at_place j))) * r c j * integer (Zpos unit).
Proof.
move=> small; rewrite nth_mkseq // integerM -mulrA; congr (_ * _).
exact/eqP/(residual_listed j small (common_units real _)).
Qed.

Lemma exact_is_near : is_exact t -> is_near (exact_estimate t k (target query) players levels).
Proof.
move=> exactly; rewrite /is_near /exact_estimate; cbv zeta; rewrite -/unit pointsE fraction0.
have [||value ? near] := @sums_near (exact_form t k unit) (fun=> Zpos xH) common_denominator 0 0 0
  (lexx _) (lexx _) (lexx _); first 2 last.
- by exists value => // j; rewrite (le_trans (near j)) // mulr0 addr0 mul0rn.
- by apply: sub_all (common_units real _) => x /eqP->; rewrite mulfK ?integer_neq0 // subrr normr0.
move=> T some _; rewrite mul0r normr_le0 subr_eq0; split => //; apply/eqP.
have unit_neq0 := integer_neq0 real unit.
have stepsE c : (c < channel_count g)%N ->
    \sum_(j in T) integer (nth Z0 (steps (point_of (fun=> Zpos xH) j)) c)
    = (\sum_(j in T) r c j) * integer (Zpos unit).
  by move=> ?; rewrite mulr_suml; apply: eq_bigr => j _; rewrite stepE // mul1r.
have [is_match|[not_match uniform]] : g = Match \/ g <> Match /\ table_kernel t = Uniform.
- by move: exactly; rewrite /is_exact; case: g; try (by left); case: table_kernel => //; right.
- rewrite /u /window_utility /exact_form /form_sum is_match big_seq1 big_ord1 /channel_sum.
  rewrite stepsE ?is_match //
    prodr_const expr1n fractionV fraction_natural fraction_part neighboursE.
  rewrite mul1r [_ * integer _]mulrC mulKf // mulrC; congr (_ * _); apply: eq_bigr => j _.
  by rewrite /r /residual_at is_match fraction_indicator (fraction_eq real).
have [w w_gt0 wE] : exists2 w, 0 < w & weight t (players := rows) query =1 fun=> w.
  by rewrite /weight /kernel_weight uniform; eexists; last by []; rewrite lt_maxr ltr01.
have size_neq0 : #|T|%:R != 0 :> real by rewrite pnatr_eq0 cards_eq0.
rewrite /u utility_by_channels ?lt0r_neq0 ?total_gt0 // => [|j]; last by rewrite wE.
have not_matchE A (a b : A) : (if g is Match then a else b) = b by case: g not_match.
rewrite /exact_form !not_matchE /form_sum big_seq1 prodr_const expr1n mul1r mulrA mulr_sumr -sumrN.
apply: eq_bigr => c _; rewrite /channel_sum stepsE // /mean !(eq_bigr _ (fun j _ => wE j)).
rewrite (eq_bigr (fun j => w * r c j)) => [|j _]; last by rewrite wE.
rewrite -mulr_sumr sumr_const -mulr_natr fractionV fractionN !fraction_square fraction_natural
  fraction_part.
by move: (\sum_(_ in _) _) #|T|%:R size_neq0 => X s s_neq0 /=; field;
  rewrite unit_neq0 s_neq0 gt_eqF.
Qed.

Section Weighted.
Variables (weight_unit : positive) (weigh : Q -> Z).

Let whole j := Qmake (weigh (how_far (at_place j))) weight_unit.
Let w j := fraction (whole j).
Let f := weighted_form tuned t k unit weight_unit.

Definition computed_rule T := \sum_(a <- nodes tuned) fraction (share a) *
  ((fraction (rate a) * \sum_(j in T) w j) ^+ 2
   * \prod_(j in T) fraction (decay_fraction (bits tuned) (Qmult (rate a) (whole j)))).

Lemma weighted_formE T : (#|T| <= k.+1)%N -> \sum_(j in T) w j != 0 ->
  fraction (size_factor f #|T|) * form_sum real f (point_of weigh) T
  = - (computed_rule T * \sum_(c < channel_count g) mean T w (r c) ^+ 2).
Proof.
move=> fits W_neq0; rewrite /form_sum big_map mulr_sumr mulr_suml -sumrN; apply: eq_bigr => a _.
set squares := \sum_(c < _) mean _ _ _ ^+ 2; set W := \sum_(j in T) w j in W_neq0 *.
have -> : \sum_(c < channels f) channel_sum real f (point_of weigh) T c
          = squares * (W * integer (Zpos weight_unit) * integer (Zpos unit)) ^+ 2.
  rewrite mulr_suml; apply: eq_bigr => c _; rewrite -exprMn !mulrA divfK // !mulr_suml;
    congr (_ ^+ 2).
  apply: eq_bigr => j _; rewrite stepE //; congr (_ * _).
  by rewrite [RHS]mulrAC /w fractionE divfK ?integer_neq0.
set D := two_to (Zpos (bits tuned)); have /expf_neq0 nonzero := integer_neq0 real D.
set decays := \prod_(j in T) integer _.
have -> : \prod_(j in T) fraction (decay_fraction (bits tuned) (Qmult (rate a) (whole j)))
          = decays / integer (Zpos D) ^+ #|T| by rewrite -prodr_const -prodf_div.
cbn [fst]; rewrite fraction_power fraction_integer fractionN fractionM (fractionM _ (share a)).
rewrite (fractionM _ (square _)) !fraction_square fraction_power fractionM !fraction_part exprVn
  -/D.
rewrite -[in (_ ^- k.+1)](subnK fits) exprD.
move: (_ ^+ #|T|) (_ ^+ (_ - _)) (nonzero #|T|) (nonzero (k.+1 - #|T|)%N) => x y x_neq0 y_neq0.
by field; rewrite x_neq0 y_neq0 !integer_neq0.
Qed.
End Weighted.

Lemma weighted_is_near rule_miss found : ~~ is_exact t ->
  rule_error (rule_bits tuned) (nodes tuned) (lightest tuned) (ends tuned) = Some rule_miss ->
  weighted_estimate tuned t k (target query) players levels rule_miss = Some found -> is_near found.
Proof.
move=> inexact /rule_error_bounds[proper_nodes lightest_gt0 rule_ge0 rule_near].
rewrite /weighted_estimate; cbv zeta beta; rewrite -/unit pointsE size_map size_enum_ord -map_comp.
case: andP => // -[proper]; rewrite all_map => /allP served.
have distanceE j : fraction ((how_far \o at_place) j) = distance t query j
  by apply: exact_distanceE.
have [j|scale] := weights_between distanceE _ (weight_bits tuned + 2) proper.
  by rewrite distanceE squared_distance_ge0.
move: (weight_bounds _ _ _) (two_to (Zpos (weight_bits tuned))) served
  => bounds weight_unit served between.
set weigh := fun d => units _ _;
  pose w j := fraction (Qmake (weigh (how_far (at_place j))) weight_unit).
set e := Qmake 1 (two_to (Zpos _)) in served *; have e_ge0 : 0 <= fraction e.
  by rewrite fraction_part invr_ge0 ltW ?integer_gt0.
have {served between}each j : [/\ fraction (lightest tuned) <= w j,
    w j * k.+1%:R <= fraction (last (lightest tuned) (ends tuned))
    & w j <= scale * weight t query j <= w j * (1 + fraction e)].
  case/and3P: (served j (mem_enum _ j)); rewrite !(fraction_le real) !fractionM fraction_natural.
  rewrite fraction_plus fraction1 => -> -> high; have /andP[low /le_trans-> //] := between j.
  split; rewrite // andbT (le_trans _ low) // /w fractionE ler_pdivr_mulr ?integer_gt0 //.
  by case/andP: (fraction_units real weight_unit (bounds (how_far (at_place j))).1).
have w_gt0 j : 0 < w j by case: (each j) => + _ _; apply: lt_le_trans.
set reach := largest Qabs _; set G := Qmult (natural _) (square reach);
  set miss := plus rule_miss _.
move: (two_to (Z.add _ _)) => part /Some_inj<-.
have GE : fraction G = \sum_(c < channel_count g) fraction reach ^+ 2.
  by rewrite fractionM fraction_natural fraction_square sumr_const card_ord mulr_natl.
have G_ge0 : 0 <= fraction G by rewrite GE sumr_ge0 // => c _; apply: sqr_ge0.
have missE : fraction miss = fraction rule_miss
    + (\sum_(a <- nodes tuned) fraction (share a)) * (fraction (decay_slack (bits tuned)) *+ k.+1).
  by rewrite fraction_plus fractionM fraction_sum (fractionM _ (decay_slack _)) fraction_natural
    mulr_natr.
have miss_ge0 : 0 <= fraction miss.
  have := @computed_rule_near _ (set0 : {set 'I_0}) (bits tuned) _ (fun=> 1%Q) k proper_nodes.
  rewrite cards0 fraction1 missE => /(_ (fun=> ler01) isT)/(le_trans (normr_ge0 _)).
  exact: addr_ge0.
have part_ge0 : 0 <= (integer (Zpos part))^-1 by rewrite invr_ge0 ltW ?integer_gt0.
have [||||value ? near] := @sums_near (weighted_form tuned t k unit weight_unit) weigh (fun=> part)
  _ (fraction G * (fraction miss + fraction e *+ 4))
  ((integer (Zpos part))^-1 * (fraction G * (1 + fraction miss))) part_ge0; first 4 last.
- exists value => // j; apply: le_trans (near j) _; rewrite [error _]/=; clearbody G miss e.
  rewrite fractionM fraction_plus (fractionM _ G) fraction_plus (fractionM _ e) !fraction_natural.
  rewrite (fractionM _ (window_count _ _)) (fractionM _ (Qmake 1 part)) (fractionM _ G)
    fraction_plus.
  by rewrite fraction1 fraction_part !mulr_natr.
- by rewrite mulr_ge0 // addr_ge0 // mulrn_wge0.
- exact: mulr_ge0 part_ge0 (mulr_ge0 G_ge0 (addr_ge0 ler01 miss_ge0)).
- apply: sub_all (all_predT _) => x _; have part_gt0 := integer_gt0 real part.
  rewrite -[fraction x](mulfK (lt0r_neq0 part_gt0)) -mulrBl normrM (ger0_norm part_ge0) ler_pimull
    //.
  by rewrite ler_norml; have := fraction_units real part x; cbv zeta; clear => ?; linear.
move=> T some fits; have W_gt0 := total_gt0 some w_gt0.
have r_small (c : 'I_(channel_count g)) j : `|r c j| <= fraction reach.
  exact: (residual_listed j (ltn_ord c) (largest_size _)).
have rule_close : `|computed_rule weight_unit weigh T - 1| <= fraction miss.
  rewrite missE (addrC (fraction _))
    (le_trans (ler_dist_add (rule (nodes tuned) (\sum_(j in T) w j)) _ _)) //.
  apply: ler_add; first by apply: computed_rule_near => // j; apply/ltW/w_gt0.
  apply: rule_near; rewrite total_ge ?(ltW lightest_gt0) // => [|j]; last by case: (each j).
  have [i _] := set0Pn _ some; have [_ top _] := each i.
  have last_ge0 := le_trans (mulr_ge0 (ltW (w_gt0 i)) (ler0n _ _)) top.
  rewrite -(ler_pmul2r (ltr0Sn _ k)) mulr_suml [X in _ <= X]mulr_natr.
  apply: le_trans (ler_wpmuln2l last_ge0 fits); rewrite -sumr_const.
  by apply: ler_sum => j _; case: (each j).
set squares := \sum_(c < channel_count g) mean T w (r c) ^+ 2.
have squares_range : 0 <= squares <= fraction G.
  rewrite GE sumr_ge0 => [|c _]; last exact: sqr_ge0.
  apply: ler_sum => c _; have := mean_bounded some w_gt0 (r_small c).
  by rewrite ler_norml; clear => ?; nonlinear.
have u_close : `|- u T - squares| <= fraction G * (fraction e *+ 4).
  have : scale * (\sum_(j in T) weight t query j) != 0.
    rewrite mulr_sumr lt0r_neq0 // total_gt0 // => j.
    by case: (each j) => _ _ /andP[+ _]; apply: lt_le_trans.
  rewrite mulf_eq0 negb_or => /andP[scale_neq0 nonzero]; rewrite /u utility_by_channels //.
  have -> A (a b : A) : (if g is Match then a else b) = b by move: inexact; rewrite /is_exact;
    case: g.
  rewrite opprK -sumrB GE mulr_suml; apply: le_trans (ler_norm_sum _ _ _) (ler_sum _ _) => c _.
  rewrite -(mean_scaled _ _ _ scale_neq0) mulrnAr; apply: squared_mean_near => // [j|];
    last exact: r_small.
  by case: (each j).
have := weighted_formE fits (lt0r_neq0 W_gt0); rewrite -/squares;
  set v := form_sum _ _ _ _ => formE.
have : `|v| <= `|fraction (size_factor (weighted_form tuned t k unit weight_unit) #|T|) * v|.
  rewrite normrM ler_pemull // (le_trans _ (ler_norm _)) //
    fraction_power fraction_integer exprn_ege1 //.
  by rewrite -[1]/(integer (Zpos xH)) -integer_le; apply/Z.leb_le/Pos.le_1_l.
rewrite formE normrN => v_small; move: rule_close u_close; rewrite !ler_norml => rule_close u_close.
split; first by clear -rule_close u_close squares_range; nonlinear.
rewrite ler_wpmul2l // (le_trans v_small) // ler_norml.
by clear -rule_close squares_range; nonlinear.
Qed.
End Proof.

Definition encloses n (value : nat -> real) (found : estimate) :=
  forall i, (i < n)%N -> `|value i - fraction (nth 0%Q (values found) i)| <= fraction (error found).

Theorem query_estimate_encloses tuned t rows query found n :
  query_estimate tuned t rows query = Some found -> encloses n (query_value t rows query) found.
Proof.
rewrite /query_estimate; cbv zeta beta; case neighboursE: (neighbours t) => [//|k].
rewrite players_ofE levels_of_map
  -[levels_of _ _]/(levels_of (ranked_before t query) (enum 'I_(size rows))).
case inner: (if _ then _ else _) => [raw|//].
move=> /Some_inj<- i _; have [value valuesE near] : is_near t k rows query raw.
  move: inner; case: ifPn => [exactly /Some_inj<-|inexact]; first exact: exact_is_near.
  by case checked: rule_error => [miss|//]; apply: weighted_is_near.
rewrite [values _]/= [error _]/= -map_flatten -(nth_mapped fraction) fraction0 fraction_abs.
set shift := Qdiv _ _; rewrite (@by_placeE _ _ _ _ _ (fun j => value j - fraction shift));
  first last.
- rewrite (map_comp (fun x => x - _) value) -valuesE -!map_comp.
  by apply: eq_map => x; apply: fraction_minus.
- exact: levels_complete.
rewrite /query_value; case: insubP => [j _ <-|outside]; last first.
  by rewrite nth_default ?subrr ?normr0 // size_map size_enum_ord leqNgt.
rewrite -[val j]/(nat_of_ord j) (nth_map (j : 'I_(size rows))) ?size_enum_ord //
  (@nth_ord_enum _ j j).
rewrite utility_is_ranked neighboursE opprB addrA.
by rewrite fraction_div fraction_natural (empty_utilityE t rows) (le_trans (near j)) ?ler_norm.
Qed.
