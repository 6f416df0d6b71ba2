(** Exact squared distances, and the order of a query's players. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_fingroup all_algebra ssrZ.
From Shapcert Require Import Statements NumberStatements TableStatements WindowIdentity Arithmetic.
From Shapcert Require Import Exponential Decay Rankings Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Definition exact_mean (t : table) (f : row -> Q) := (sum f (train t) / natural (size (train t)))%Q.

Definition number c (r : row) := nth 0%Q (numbers r) c.

Definition column_scale (t : table) c :=
  if is_standardized t then
    let centre := exact_mean t (number c) in
    (/ exact_mean t (fun r => square (minus (number c r) centre)))%Q
  else 1%Q.

Definition exact_distance (t : table) : row -> row -> Q :=
  let scales := mkseq (fun c => (c, column_scale t c)) (numeric_columns t) in
  fun a b =>
    plus (sum (fun '(c, scale) => square (minus (number c a) (number c b)) * scale)%Q scales)
         (natural (count (fun pair => ~~ Z.eqb pair.1 pair.2)
           (zip (categories a) (categories b))).*2).

Record player := Player { place : nat; how_far : Q; result : Q }.

Definition players_of (measure : row -> row -> Q) (rows : seq row) (query : row) :=
  [seq Player placed.1 (measure placed.2 query) (target placed.2)
  | placed <- zip (iota 0 (size rows)) rows].

Definition no_farther (t : table) (a b : player) :=
  if Qeq_bool (how_far a) (how_far b) then shares_ties t || (place a <= place b)
  else Qle_bool (how_far a) (how_far b).

(** From the order of the levels back to that of the rows. *)
Definition by_place (ranked : seq player) (values : seq Q) :=
  unzip2 (sort (fun a b => place a.1 <= place b.1) (zip ranked values)).

(** * Its proof *)

Local Open Scope ring_scope.

Lemma exact_meanE t f : fraction (exact_mean t f) = training_mean t (fun r => fraction (f r)).
Proof. by rewrite fraction_div fraction_sum fraction_natural. Qed.

Lemma column_scaleE t c :
  fraction (column_scale t c) = (if is_standardized t then variance t c else 1)^-1.
Proof.
rewrite /column_scale; case: is_standardized; last by rewrite fraction1 invr1.
rewrite fractionV exact_meanE; congr (_ / _)^-1; apply: eq_bigr => r _.
by rewrite fraction_square fraction_minus exact_meanE.
Qed.

Lemma exact_distanceE t a b : fraction (exact_distance t a b) = squared_distance t a b.
Proof.
rewrite fraction_plus fraction_natural -muln2 mulrnA fraction_sum big_map; congr (_ + _).
rewrite -{1}[numeric_columns t]subn0 big_mkord; apply: eq_bigr => c _.
by rewrite fractionM fraction_square fraction_minus column_scaleE.
Qed.

Lemma squared_distance_ge0 t a b : 0 <= squared_distance t a b.
Proof.
rewrite addr_ge0 ?mulrn_wge0 ?ler01 // sumr_ge0 // => c _; rewrite divr_ge0 ?sqr_ge0 //.
by case: ifP => _; rewrite ?ler01 // divr_ge0 ?ler0n // sumr_ge0 // => r _; apply: sqr_ge0.
Qed.

Section Query.
Variables (t : table) (rows : seq row) (query : row).
Local Notation point := 'I_(size rows).

Definition player_at (j : point) :=
  Player j (exact_distance t (nth query rows j) query) (target (nth query rows j)).

Lemma players_ofE : players_of (exact_distance t) rows query = map player_at (enum point).
Proof.
rewrite /players_of -[X in zip _ X](mkseq_nth query) /mkseq -{1}[iota _ _]map_id zip_map.
by rewrite -val_enum_ord -!map_comp.
Qed.

Definition ranked_before (i j : point) := no_farther t (player_at i) (player_at j).

Lemma ranked_beforeE i j : ranked_before i j = ~~ nearer t query j i.
Proof.
rewrite /ranked_before /no_farther /nearer /= (fraction_eq real) (fraction_le real)
  !exact_distanceE.
by rewrite -!/(distance _ _ _); case: ltgtP => //= _; rewrite negb_and negbK -leqNgt.
Qed.

Lemma ranked_before_total : total ranked_before.
Proof.
move=> i j; rewrite !ranked_beforeE /nearer.
by case: ltgtP => //= _; case: shares_ties; case: ltngtP.
Qed.

Lemma ranked_before_transitive : transitive ranked_before.
Proof.
move=> j i k; rewrite !ranked_beforeE /nearer; set d := distance t query.
case: (ltgtP (d j) (d i)) => //= [ij _|->]; case: (ltgtP (d k)) => //=.
- by move/(lt_trans ij); case: ltgtP.
- by move=> ->; case: ltgtP ij.
by case: shares_ties => //= _; rewrite -!leqNgt; apply: leq_trans.
Qed.

Lemma utility_is_ranked i : shapley (utility t (players := rows) query) i
  = shapley (ranked_game (level_of ranked_before) (neighbours t) (window_utility t query)) i.
Proof.
apply: eq_semivalue => S; rewrite /utility.
suff -> : rankings t rows query = level_rankings (level_of ranked_before) by [].
apply: eq_finset => rank; apply: eq_forallb => a; apply: eq_forallb => b.
rewrite [(level_of _ _ < _)%N]ltnNge (level_of_le ranked_before_total ranked_before_transitive).
by rewrite ranked_beforeE negbK.
Qed.

Lemma by_placeE (order : seq point) values (value : point -> real) :
  perm_eq order (enum point) -> map fraction values = map value order ->
  map fraction (by_place (map player_at order) values) = map value (enum point).
Proof.
move=> complete valuesE; rewrite /by_place -map_comp.
pose meaning (a : player * Q) := (place a.1, fraction a.2).
rewrite (map_comp snd meaning) -(@sort_map _ _ meaning (fun a b => a.1 <= b.1)%N).
have -> : map meaning (zip (map player_at order) values) = [seq (val j, value j) | j <- order].
  by elim: order values valuesE {complete} => [|j order IH] [|x values] //= [<- /IH->].
rewrite sort_map -map_comp; congr map; apply: (@sorted_eq _ (relpre val leq)).
- by move=> ? ? ?; apply: leq_trans.
- by move=> ? ? /anti_leq/val_inj.
- by apply: sort_sorted => ? ?; apply: leq_total.
- by rewrite -sorted_map val_enum_ord iota_sorted.
by rewrite perm_sort.
Qed.
End Query.
