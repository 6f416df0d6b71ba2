(** Squared and Brier loss are sums of squares of mean residuals, one for each channel. The one
    channel of match has the residual 1 for a row of the query's class. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import NumberStatements TableStatements Arithmetic Exponential Decay.
From Shapcert Require Import WindowErrors Geometry Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Definition channel_count (g : game) := if g is Brier classes then classes else 1.

Definition is_class c (y : Q) := indicator (Qeq_bool y (natural c)).

Definition residual (g : game) (truth : Q) c (y : Q) :=
  match g with
  | Squared _ => minus y truth
  | Brier _ => minus (is_class c y) (is_class c truth)
  | Match => indicator (Qeq_bool y truth)
  end.

Definition empty_utility (t : table) : Q -> Q :=
  match table_game t with
  | Squared default =>
    let y := if default is Some y then y else exact_mean t target in
    fun truth => (- square (minus y truth))%Q
  | Brier classes => fun truth =>
    (- sum (fun c => square (minus (/ natural classes) (is_class c truth))) (iota 0 classes))%Q
  | Match => fun=> 0%Q
  end.

Definition residuals (g : game) (truth : Q) (players : seq player) :=
  [seq residual g truth c (result p) | p <- players, c <- iota 0 (channel_count g)].

(** * Its proof *)

Local Open Scope ring_scope.

Lemma is_classE c y : fraction (is_class c y) = (fraction y == c%:R)%:R.
Proof. by rewrite fraction_indicator (fraction_eq real) fraction_natural. Qed.

Section Query.
Variables (t : table) (rows : seq row) (query : row).
Local Notation point := 'I_(size rows).
Local Notation g := (table_game t).
Implicit Types T : {set point}.

Definition residual_at c (j : point) := residual g (target query) c (target (nth query rows j)).

Lemma empty_utilityE :
  fraction (empty_utility t (target query)) = window_utility t query (set0 : {set point}).
Proof.
rewrite /empty_utility /window_utility /predicted eqxx; case: g => [[y|]|classes|].
- by rewrite fractionN fraction_square fraction_minus.
- by rewrite fractionN fraction_square fraction_minus exact_meanE.
- rewrite fractionN fraction_sum_ord; congr (- _); apply: eq_bigr => c _.
  by rewrite fraction_square fraction_minus fractionV fraction_natural is_classE.
by rewrite big_set0 mul0r fraction0.
Qed.

Lemma utility_by_channels T : T != set0 -> \sum_(j in T) weight t query j != 0 ->
  window_utility t query T
  = if g is Match then (\sum_(j in T) fraction (residual_at 0 j)) / (neighbours t)%:R
    else - \sum_(c < channel_count g) mean T (weight t query) (fun j => fraction (residual_at c j))
      ^+ 2.
Proof.
move=> /negPf some nonzero; rewrite /window_utility /predicted /residual_at some.
case: g => [default|classes|]; cbv zeta.
- rewrite big_ord1 -mean_shifted //; congr (- (_ / _) ^+ 2).
  by apply: eq_bigr => j _; rewrite fraction_minus.
- congr (- _); apply: eq_bigr => c _; rewrite -mean_shifted //; congr ((_ / _) ^+ 2).
  by apply: eq_bigr => j _; rewrite fraction_minus !is_classE.
by congr (_ / _); apply: eq_bigr => j _; rewrite fraction_indicator (fraction_eq real).
Qed.

Lemma residual_listed (P : pred Q) c j : (c < channel_count g)%N ->
  all P (residuals g (target query) (map (player_at t query) (enum point))) -> P (residual_at c j).
Proof.
rewrite /residuals allpairs_mapl => small /all_allpairsP; apply; first exact: mem_enum.
by rewrite mem_iota.
Qed.
End Query.

Lemma largest_size xs : all (fun x => `|fraction x| <= fraction (largest Qabs xs)) xs.
Proof.
elim: xs => //= x xs IH; rewrite fraction_larger fraction_abs le_maxr lexx /=.
by apply: sub_all IH => y; rewrite le_maxr orbC => ->.
Qed.
