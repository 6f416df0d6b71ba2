(** How hard it is to approximate a value to 2^-poly, which Lyu (arXiv:2607.11956, IV-D and C-I)
    leaves open: hard for absolute loss, and easy for squared loss. This file holds no proof. *)

From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import Statements.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope ring_scope.

(** * Absolute loss *)

(** Point 0 has the target [- target], and the others the items. All weights are 1, and K = N. *)
Definition absolute_loss_counts := forall (R : realFieldType) n (item : 'I_n -> nat) target,
  (0 < target)%N ->
  let y (j : 'I_n.+1) : R := if unlift ord0 j is Some k then (item k)%:R else - target%:R in
  (forall k, 0 < item k)%N ->
  let value query := shapley (regression n.+1 Num.norm (fun _ => 1) y query 1) ord0 in
  let d : R := n.+1%:R^-1 in
  value (- d) + value d - value 0 *+ 2
  = - (d *+ 2) * \sum_(S : {set 'I_n} | (\sum_(k in S) item k)%N == target) chance #|S| (n - #|S|).

(** So those three values, to N + 2 log2 N + 2 binary places, decide Subset-Sum. *)
Definition absolute_loss_decides := forall (R : realFieldType) n (item : 'I_n -> nat) target,
  (0 < target)%N ->
  let y (j : 'I_n.+1) : R := if unlift ord0 j is Some k then (item k)%:R else - target%:R in
  (forall k, 0 < item k)%N ->
  let value query := shapley (regression n.+1 Num.norm (fun _ => 1) y query 1) ord0 in
  let d : R := n.+1%:R^-1 in
  let unit : R := (n.+1 ^ 2 * 2 ^ n.+1)%:R^-1 in
  forall left middle right : R,
  `|left - value (- d)| *+ 4 <= unit -> `|middle - value 0| *+ 4 <= unit ->
  `|right - value d| *+ 4 <= unit ->
  [exists S : {set 'I_n}, (\sum_(k in S) item k)%N == target]
    = (left + right - middle *+ 2 < - unit).

(** * Squared loss *)

(** With c = K times a window's heaviest weight, and x = W/c, this makes 1/W^2 a polynomial in W. *)
Definition inverse_square_series := forall (R : realFieldType) K M (x : R),
  (0 < K)%N -> K%:R^-1 <= x <= 1 ->
  `|1 - x ^+ 2 * \sum_(k < M) k.+1%:R * (1 - x) ^+ k| <= M.+1%:R * (1 - K%:R^-1) ^+ M.

(** The method. It uses only sums, products and quotients, all exact. *)
Section Series.
Variables (R : realFieldType) (n K M : nat) (w y : 'I_n -> R) (query default : R).

(** The entry (s, a, m) of a table is the sum of X^a W^m over some points' subsets of size s. *)
Definition power_table := {ffun 'I_K.+1 * 'I_3 * 'I_M.+1 -> R}.

Definition entry_at (t : power_table) s a m := t (inord s, inord a, inord m).

Definition with_point j (t : power_table) : power_table :=
  [ffun index : 'I_K.+1 * 'I_3 * 'I_M.+1 => let: (s, a, m) := index in
     t index + if s == 0%N :> nat then 0 else \sum_(a' < a.+1) \sum_(m' < m.+1)
       (w j * (y j - query)) ^+ (a - a') * w j ^+ (m - m') * entry_at t s.-1 a' m'
       *+ ('C(a, a') * 'C(m, m'))].

Definition table_of (points : seq 'I_n) : power_table :=
  foldr with_point [ffun index => (index == (ord0, ord0, ord0))%:R] points.

(** The series for X^2 / W^2 about [c], summed over the subsets of [P] of size [s]. *)
Definition series_sum (c : R) (P : pred 'I_n) s :=
  \sum_(k < M.+1) \sum_(m < k.+1)
    (- c^-1) ^+ m * entry_at (table_of (enum P)) s 2 m *+ ('C(k, m) * k.+1) / c ^+ 2.

Definition lighter (h j : 'I_n) := (w j < w h) || (w j == w h) && (j < h)%N.

(** The subsets whose heaviest point is [h] are a difference of two tables. *)
Definition summed_losses (P : pred 'I_n) s :=
  \sum_h (series_sum (K%:R * w h) [pred j | P j && ((j == h) || lighter h j)] s
          - series_sum (K%:R * w h) [pred j | P j && lighter h j] s).

(** The window identity, with windows grouped by their size and horizon. *)
Definition series_value (i : 'I_n) :=
  let part s horizon (losses : pred 'I_n -> R) :=
    chance s.-1 (horizon - s) * (losses predT - losses (predC1 i))
    - chance s (horizon - s).-1 * losses (predC1 i) in
  let ending_at (e : nat) (P : pred 'I_n) :=
    summed_losses [pred j | P j && (j <= e)%N] K - summed_losses [pred j | P j && (j < e)%N] K in
  (default - query) ^+ 2 / n%:R - \sum_(s < K) part s n (summed_losses^~ s)
  - \sum_(e < n | (i <= e)%N) part K e.+1 (ending_at e).
End Series.

(** For any positive weights in any order, 2 K p terms give every value within 4 K range^2 / 2^p. *)
Definition squared_loss_by_series :=
  forall (R : realFieldType) n K p (w y : 'I_n -> R) (query default range epsilon : R) i,
  (0 < K)%N -> (forall j, 0 < w j) -> (forall j, `|y j - query| <= range) ->
  range ^+ 2 *+ (4 * K) <= epsilon * 2%:R ^+ p ->
  `|series_value K (2 * K * p) w y query default i
    - shapley (regression K squared w y query default) i| <= epsilon.

(** A value takes O(N^2 + N K) tables, each made in at most N steps. Fractions scale to whole
    numbers, and if those have [b] bits, an entry has at most N + (M + 4) (b + log2 K). *)
Definition series_tables_are_small :=
  forall (R : realFieldType) n K M b (w : 'I_n -> nat) (y : 'I_n -> int) (query : int) points,
  (0 < K)%N -> (forall j, w j <= 2 ^ b /\ `|y j - query| <= 2 ^ b)%N -> uniq points ->
  let t := table_of K M (fun j => (w j)%:R : R) (fun j => (y j)%:~R) query%:~R points in
  size (codom t) = (K.+1 * 3 * M.+1)%N /\
  forall index, exists2 z : int, t index = z%:~R & (`|z| <= 2 ^ n * (K * 2 ^ b) ^ (M + 4))%N.
