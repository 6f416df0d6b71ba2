(** Shapley values from the passes, for a game whose windows' utilities are close to a sum over
    nodes and channels of products of decays times a power of the sum of the steps. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra ssrZ zify ring.
From Shapcert Require Import Statements NumberStatements Subsets Chance Arithmetic.
From Shapcert Require Import Fractions Cells Sides Levels Coefficients Rankings.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Record point := Point { whole_weight : Z; steps : seq Z }.

(** Each term has a multiplier, and the decay of a point of a given weight. *)
Record form := Form {
  is_squared : bool; channels : nat; terms : seq (Q * (Z -> Z)); size_factor : nat -> Q }.

Definition add_all A B (add : B -> B -> B) zeros (f : A -> seq B) (items : seq A) :=
  foldr (fun a => add_lists add (f a)) zeros items.

(** The coefficients are rounded down to whole parts of the unit that [unit_for] chooses for
    them. *)
Definition window_sums k (f : form) (unit_for : seq Q -> positive) (levels : seq (seq point)) :=
  let both := sides k (size_factor f) (shape levels) in
  let unit := unit_for (entries both.1 ++ entries both.2) in
  let inside := map_side (fun x => scalar_cell (units unit x)) both.1 in
  let outside := map_side (fun x => scalar_cell (units unit x)) both.2 in
  let points := flatten levels in
  let of_term (term : Q * (Z -> Z)) :=
    let decayed := map (map (fun p => (term.2 (whole_weight p), steps p))) levels in
    let of_channel c :=
      let cells := map (map (fun p => point_cell p.1 (nth Z0 p.2 c))) decayed in
      map (moment (is_squared f)) (sums (pass k inside outside [:: scalar_cell 1] cells)) in
    let scale := (term.1 * Qmake 1 unit)%Q in
    [seq (scale * inject_Z z)%Q
    | z <- add_all Z.add (map (fun=> Z0) points) of_channel (iota 0 (channels f))] in
  add_all plus (map (fun=> 0%Q) points) of_term (terms f).

Definition window_count n K := sum (binomial n) (iota 0 K.+1).

(** * Its proof *)

Local Open Scope ring_scope.

Lemma add_all_sums (V : zmodType) A B I (meaning : B -> V) add zero (f : A -> seq B) (v : A -> I ->
  V)
    items (order : seq I) :
  meaning zero = 0 -> (forall x y, meaning (add x y) = meaning x + meaning y) ->
  (forall a, map meaning (f a) = map (v a) order) ->
  map meaning (add_all add (map (fun=> zero) order) f items)
    = [seq \sum_(a <- items) v a i | i <- order].
Proof.
move=> zeroE addE each; elim: items => [|a items] /=.
  by rewrite -map_comp; apply: eq_map => i; rewrite big_nil.
move: (f a) (add_all _ _ _ _) {each}(each a); elim: order => [|i order IH] [|x xs] [|y ys] //=.
by move=> [xE /IH rest] [yE /rest->]; rewrite big_cons addE xE yE.
Qed.

Section Proof.
Variables (R : realFieldType) (n k : nat) (f : form) (point_of : 'I_n -> point).
Variables (level : 'I_n -> nat) (members : seq (seq 'I_n)).
Hypothesis members_uniq : forall l, uniq (nth [::] members l).
Hypothesis in_members : forall j l, (j \in nth [::] members l) = (level j == l).
Hypothesis complete : sumn (shape members) = n.
Implicit Types (T : {set 'I_n}) (i : 'I_n).

Local Notation integer := (@integer R).
Local Notation fraction := (@fraction R).

Definition channel_sum T c :=
  let X := \sum_(j in T) integer (nth Z0 (steps (point_of j)) c) in if is_squared f then
    X ^+ 2 else X.

Definition form_sum T := \sum_(term <- terms f) fraction term.1 *
  (\prod_(j in T) integer (term.2 (whole_weight (point_of j))) * \sum_(c < channels f) channel_sum T
    c).

Variable unit_for : seq Q -> positive.

Let both := sides k (size_factor f) (shape members).
Let unit := unit_for (entries both.1 ++ entries both.2).
Let signed (meaning : Q -> R) i T :=
  meaning (entry level 0%Q both.1 i k T) *+ (i \in T) - meaning (entry level 0%Q both.2 i k T).
Let rounded x := integer (units unit x) / integer (Zpos unit).

Lemma integer_sum I (r : seq I) (P : pred I) (g : I -> Z) :
  integer (\sum_(j <- r | P j) g j) = \sum_(j <- r | P j) integer (g j).
Proof. exact: (big_morph _ (integerD R)). Qed.

Lemma integer_prod I (r : seq I) (P : pred I) (g : I -> Z) :
  integer (\prod_(j <- r | P j) g j) = \prod_(j <- r | P j) integer (g j).
Proof. exact: (big_morph _ (integerM R)). Qed.

Lemma window_sumsE : map fraction (window_sums k f unit_for (map (map point_of) members))
  = [seq \sum_T signed rounded i T * form_sum T | i <- flatten members].
Proof.
have shapeE : shape (map (map point_of) members) = shape members.
  by rewrite /shape -map_comp; apply: eq_map => L; apply: size_map.
rewrite /window_sums shapeE -/both; cbv zeta; rewrite -/unit -map_flatten -!map_comp.
pose of_channel (term : Q * (Z -> Z)) c i := \sum_T signed (fun x => integer (units unit x)) i T *
  (\prod_(j in T) integer (term.2 (whole_weight (point_of j))) * channel_sum T c).
rewrite (@add_all_sums _ _ _ _ _ _ _ _ (fun term i => fraction term.1 / integer (Zpos unit)
           * \sum_(c <- iota 0 (channels f)) of_channel term c i)); first 2 last.
- exact: fraction_plus.
- move=> term; rewrite -map_comp (map_comp (GRing.mul _) (fun i => \sum_(_ <- _) _)).
  rewrite (@eq_map _ _ _ (GRing.mul (fraction term.1 / integer (Zpos unit)) \o integer));
    last first.
    by move=> z; rewrite /= !fractionM fraction_integer fractionE mul1r.
  rewrite map_comp; congr map; apply: add_all_sums => // [|c]; first exact: integerD.
  have twice A B C D (g : C -> D) (h : B -> C) (p : A -> B) s :
    map (map g) (map (map h) (map (map p) s)) = map (map (g \o h \o p)) s.
    by rewrite -!map_comp; apply: eq_map => L; rewrite /= -!map_comp.
  rewrite twice (pass_sums_windows _ _ _ _ members_uniq in_members) -!map_comp; apply: eq_map => i.
  rewrite [LHS]/= moment_sum integer_sum; apply: eq_bigr => T _.
  rewrite !(entry_map level (fun x => scalar_cell (units unit x)) 0%Q) window_cell /signed.
  move: (units unit _) (units unit _) => b a.
  have -> : scalar_cell a *+ (i \in T) - scalar_cell b = scalar_cell (a *+ (i \in T) - b).
    by case: (i \in T).
  rewrite moment_of_window !integerM integerB integer_prod /channel_sum.
  congr ((_ - _) * (_ * _)); first by case: (i \in T).
  by case: is_squared; rewrite ?integerM integer_sum.
- apply: eq_map => i; under [RHS]eq_bigr do rewrite mulr_sumr.
  rewrite [RHS]exchange_big; apply: eq_bigr => term _; rewrite exchange_big mulr_sumr.
  apply: eq_bigr => T _; rewrite -!mulr_sumr -(big_mkord predT) /index_iota subn0 /signed /rounded.
  by case: (i \in T); rewrite /= ?mulr1n ?mulr0n; ring.
exact: fraction0.
Qed.

Lemma window_countE : fraction (window_count n k.+1) = \sum_(T : {set 'I_n} | (#|T| <= k.+1)%N) 1.
Proof.
rewrite fraction_sum_ord (sum_by_size predT k.+2); apply: eq_bigr => s _.
by rewrite fraction_binomial sumr_const -{1}[n]card_ord -card_draws cardsE.
Qed.

Theorem window_sums_near (u : {set 'I_n} -> R) (slack miss loss : R) :
  0 <= slack -> 0 <= miss -> 0 <= loss ->
  all (fun x => `|rounded x - fraction x| <= slack) (entries both.1 ++ entries both.2) ->
  (forall T, T != set0 -> (#|T| <= k.+1)%N ->
     `|u T - fraction (size_factor f #|T|) * form_sum T| <= miss /\ slack * `|form_sum T|
       <= loss) ->
  exists2 found, map fraction (window_sums k f unit_for (map (map point_of) members))
                 = map found (flatten members)
  & forall i, `|shapley (ranked_game level k.+1 u) i + u set0 / n%:R - found i|
              <= (miss + fraction (window_count n k.+1) * loss) *+ 2.
Proof.
move=> slack_ge0 miss_ge0 loss_ge0; rewrite all_cat => /andP[in_near out_near] near.
eexists; first exact: window_sumsE; move=> i; rewrite mulrnDl.
have empty : form_sum set0 = 0.
  apply: big1 => term _; rewrite [X in _ * (_ * X)]big1 ?mulr0 // => c _.
  by rewrite /channel_sum big_set0 /= expr0n if_same.
pose gap T := if T == set0 then 0 else u T - fraction (size_factor f #|T|) * form_sum T.
have -> : shapley (ranked_game level k.+1 u) i + u set0 / n%:R
          = shapley (ranked_game level k.+1 gap) i + \sum_T signed fraction i T * form_sum T.
  rewrite !ranked_by_windows // !(big_mkcond (fun T => _ <= _)%N) -big_split /=.
  rewrite (bigD1 set0) // [RHS](bigD1 set0) //= addrAC; congr (_ + _).
    rewrite empty /gap eqxx /shared_coefficient /window_coefficient /horizon cards0 inE /= ltn_ord.
    rewrite subn0 chanceC chance_last prednK ?(leq_ltn_trans _ (ltn_ord i)) //.
    by move: _^-1 => ?; ring.
  apply: eq_bigr => T /negPf some; rewrite /gap some.
  rewrite [signed _ _ _](sides_list_coefficients R k _ members_uniq in_members complete).
  by case: ifP => _; ring.
rewrite -addrA; apply: le_trans (ler_norm_add _ _) (ler_add _ _).
  by apply: ranked_bounded => T fits; rewrite /gap; case: ifPn => [_|/near[]]; rewrite ?normr0.
rewrite -sumrB window_countE mulr_suml -sumrMnl [X in _ <= X]big_mkcond.
apply: le_trans (ler_norm_sum _ _ _) (ler_sum _ _) => T _; rewrite -mulrBl normrM mul1r.
have zero : rounded 0%Q = 0 by apply: mul0r.
case: leqP => [fits|long]; last first.
  rewrite /signed /entry leqNgt ltnW // gtn_eqF //= zero fraction0.
  by rewrite subrr normr0 mul0r.
have [->|/near[//|_ small]] := eqVneq T set0; first by rewrite empty normr0 mulr0 mulrn_wge0.
apply: le_trans (ler_wmuln2r 2 small); rewrite -mulrnAl ler_wpmul2r //.
have listed s := @entry_listed _ level _ (fun x => `|rounded x - fraction x| <= slack) 0%Q s i k T.
rewrite zero fraction0 subrr normr0 in listed.
rewrite /signed opprD addrACA -opprD -mulrnBl; apply: le_trans (ler_norm_sub _ _) (ler_add _ _).
  by case: (i \in T); rewrite ?normr0 // distrC listed.
by rewrite distrC listed.
Qed.
End Proof.
