(** The error of a sum of exponentials for 1/W^2, for any nodes. On a short piece of the range, the
    sum is a series with no negative term in the distance from the piece's upper end. So a
    polynomial whose coefficients are rounded down misses most at the lower end, where one
    evaluation shows how much. What remains is the size of a polynomial's coefficients. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Fractions NumberStatements TableStatements Arithmetic.
From Shapcert Require Import Exponential Decay.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

(** A node stands for the term [share] * ([rate] * W)^2 * exp(- [rate] * W). *)
Record node := Node { rate : Q; share : Q }.

Definition is_node (a : node) := Qle_bool 0 (rate a) && Qle_bool 0 (share a).

Fixpoint lower_terms (unit : positive) (y : Q) (m : positive) (fuel : nat) (term : Q) : seq Q :=
  let rounded := Qmake (units unit term) unit in
  match fuel, is_positive rounded with
  | less.+1, true => rounded :: lower_terms unit y (Pos.succ m) less (rounded * y * Qmake 1 m)
  | _, _ => [::]
  end.

Definition times_line (slope : Q) (q : seq Q) :=
  add_lists plus q (0%Q :: [seq (- slope * x)%Q | x <- q]).

Definition piece_error (bits : positive) (nodes : seq node) (low high : Q) :=
  let decay_at := decay_fraction bits in
  let unit := two_to (Zpos bits) in
  let slack := decay_slack bits in
  let fuel := Pos.to_nat bits in
  let bump z := (square z * decay_at z)%Q in
  let width := (minus high low / high)%Q in
  let terms a :=
    let z := (rate a * high)%Q in lower_terms unit (z * width) 1 fuel (share a * bump z) in
  let q := foldr (fun a => add_lists plus (terms a)) [::] nodes in
  let at_low := sum (fun a => share a * plus (bump (rate a * low)) slack)%Q nodes in
  plus (sum Qabs (add_lists plus [:: (-1)%Q] (times_line width (times_line width q))))
       (minus (at_low * square (high / low)) (sum id q)).

(** The pieces lie between [low] and the rising [ends]. *)
Definition rule_error bits nodes (low : Q) (ends : seq Q) : option Q :=
  if [&& all is_node nodes, is_positive low, path Qle_bool low ends & ~~ nilp ends]
  then Some (largest id (pairmap (piece_error bits nodes) low ends)) else None.

(** * Its proof *)

Local Open Scope ring_scope.
Implicit Types (q : seq Q) (t W : real) (nodes : seq node).

Definition bump (z : real) := z ^+ 2 * exp (- z).
Definition rule nodes W := \sum_(a <- nodes) fraction (share a) * bump (fraction (rate a) * W).

Fixpoint value_at q t := if q is c :: rest then fraction c + t * value_at rest t else 0.

Lemma value_add q q' t : value_at (add_lists plus q q') t = value_at q t + value_at q' t.
Proof.
elim: q q' => [|c q IH] [|c' q'] /=; rewrite ?addr0 ?add0r // fraction_plus IH.
by rewrite mulrDr addrACA.
Qed.

Lemma value_line slope q t : value_at (times_line slope q) t
  = (1 - fraction slope * t) * value_at q t.
Proof.
rewrite value_add /= fraction0.
suff -> : value_at [seq Qmult (Qopp slope) x | x <- q] t = - fraction slope * value_at q t by ring.
by elim: q => [|c q /= ->]; rewrite ?mulr0 // fractionM fractionN; ring.
Qed.

Lemma value_at_1 q : fraction (sum id q) = value_at q 1.
Proof. by elim: q => [|c q IH] /=; rewrite ?fraction0 // fraction_plus IH mul1r. Qed.

Lemma value_bounded q t : 0 <= t <= 1 -> `|value_at q t| <= fraction (sum Qabs q).
Proof.
case/andP => t_ge0 t_le1; elim: q => [|c q IH] /=; first by rewrite fraction0 normr0.
rewrite fraction_plus fraction_abs (le_trans (ler_norm_add _ _)) // ler_add2l normrM.
by rewrite (le_trans _ IH) // ler_pimull // ger0_norm.
Qed.

Lemma lower_terms_trail unit y m fuel term (c : real) t more :
  0 <= fraction y -> 0 <= t <= 1 -> 0 <= c -> fraction term <= c ->
  let miss t := c * series m (fuel + more) (fraction y * t)
                - value_at (lower_terms unit y (Pos.of_succ_nat m) fuel term) t in
  0 <= miss t <= miss 1.
Proof.
move=> y_ge0 range; cbv zeta beta; move: (fuel + more)%N (leq_addr more fuel) => terms.
elim: terms m fuel term c => [|terms IH] m fuel term c.
  by case: fuel => //= *; linear.
have step_ge0 : 0 <= fraction y / m.+1%:R by rewrite divr_ge0 ?ler0n.
have next x s t' : c * (1 + fraction y * t' / m.+1%:R * s) - x
                   = c + t' * (c * (fraction y / m.+1%:R) * s) - x by ring.
move=> long c_ge0 below; rewrite [series _ _.+1 _]/= [series _ _.+1 _]/= !next {next}.
have later := IH m.+1 _ _ (c * (fraction y / m.+1%:R)) _ (mulr_ge0 c_ge0 step_ge0).
have no_terms : 0 <= c + t * (c * (fraction y / m.+1%:R) * series m.+1 terms (fraction y * t)) - 0
                <= c + 1 * (c * (fraction y / m.+1%:R) * series m.+1 terms (fraction y * 1)) - 0.
  have := later 0%N 0%Q isT; rewrite fraction0 mulr_ge0 //= => /(_ isT).
  by do 2![move: (_ * series _ _ _) => ?] => ?; nonlinear.
case: fuel long => // fuel long; rewrite /lower_terms -/lower_terms; case: ifP => // _ {no_terms}.
set rounded := Qmake _ unit; have {}below : fraction rounded <= c.
  apply: le_trans below; rewrite fractionE ler_pdivr_mulr ?integer_gt0 //.
  by case/andP: (fraction_units real unit term).
have /(_ _)/wrap[] := later fuel (Qmult (Qmult rounded y) (Qmake 1 (Pos.of_succ_nat m))) long.
  rewrite !fractionM [X in _ * X <= _]fractionE -/(Z.of_nat m.+1) integer_natural mul1r -mulrA.
  exact: ler_wpmul2r.
rewrite [value_at (_ :: _) t]/= [value_at (_ :: _) 1]/= [Pos.of_succ_nat _.+1]/=.
by do 2![move: (_ * series _ _ _) => ?] => ?; nonlinear.
Qed.

Lemma lower_terms_trail_exp unit y fuel term (c : real) t :
  0 <= fraction y -> 0 <= t <= 1 -> 0 <= c -> fraction term <= c ->
  let miss t := c * exp (fraction y * t) - value_at (lower_terms unit y 1 fuel term) t in
  0 <= miss t <= miss 1.
Proof.
move=> y_ge0 range c_ge0 below; cbv zeta beta; set q := lower_terms _ _ _ _ _.
have trail more := @lower_terms_trail unit y 0 fuel term c t more y_ge0 range c_ge0 below.
have : - c * exp (fraction y * t) + 0 * exp 0 <= - value_at q t.
  by apply: (@exp_by_series _ _ _ _ _ fuel) => more; have /= := trail more; rewrite -/q => ?;
    linear.
have : c * exp (fraction y * t) + - c * exp (fraction y * 1) <= value_at q t - value_at q 1.
  by apply: (@exp_by_series _ _ _ _ _ fuel) => more; have /= := trail more; rewrite -/q => ?;
    linear.
by move=> *; linear.
Qed.

Lemma is_nodeP a : is_node a -> 0 <= fraction (rate a) /\ 0 <= fraction (share a).
Proof. by rewrite /is_node !(fraction_le real) fraction0 => /andP. Qed.

(** The same order between two sums over the nodes. *)
Lemma ler_nodes nodes (f g : node -> real) : all is_node nodes ->
  (forall a, 0 <= fraction (rate a) -> 0 <= fraction (share a) -> f a <= g a) ->
  \sum_(a <- nodes) f a <= \sum_(a <- nodes) g a.
Proof.
move=> + below; elim: nodes => [|a nodes IH /andP[/is_nodeP[? ?] /IH]]; rewrite ?big_nil //.
by rewrite !big_cons; apply/ler_add/below.
Qed.

Lemma piece_error_bounds bits nodes low high W : all is_node nodes ->
  0 < fraction low -> fraction low <= W <= fraction high ->
  `|rule nodes W - 1| <= fraction (piece_error bits nodes low high).
Proof.
move=> proper low_gt0 inside; have high_gt0 : 0 < fraction high by linear.
rewrite /piece_error; cbv zeta beta; set width := Qdiv (minus _ _) _; set q := foldr _ _ _.
have lowE : fraction low = fraction high * (1 - fraction width * 1).
  by rewrite fraction_div fraction_minus; field; rewrite gt_eqF.
have width_range : 0 <= fraction width <= 1 by nonlinear.
have [t range WE] : exists2 t, 0 <= t <= 1 & W = fraction high * (1 - fraction width * t).
  have [flat|wide] := lerP (fraction width) 0.
    by exists 1; [linear | rewrite -lowE; apply/le_anti; nonlinear].
  exists ((fraction high - W) / (fraction high * fraction width)); last by field; rewrite !gt_eqF.
  have span_gt0 := mulr_gt0 high_gt0 wide.
  rewrite (ler_pdivl_mulr _ _ span_gt0) (ler_pdivr_mulr _ _ span_gt0).
  by nonlinear.
pose f t := \sum_(a <- nodes) let z := fraction (rate a) * fraction high in
  fraction (share a) * bump z * exp (z * fraction width * t).
have ruleE t' : rule nodes (fraction high * (1 - fraction width * t'))
                = (1 - fraction width * t') ^+ 2 * f t'.
  rewrite mulr_sumr; apply: eq_bigr => a _; rewrite /bump /=.
  rewrite -[X in _ = _ * X]mulrA -(mulrA _ (exp _)) -expD.
  by set x := (X in exp X); set x' := (X in _ = _ * (_ * (_ * exp X))); have -> : x = x';
    rewrite /x /x'; ring.
have trail : 0 <= f t - value_at q t <= f 1 - value_at q 1.
  rewrite /f /q; elim: (nodes) proper => [_|a rest IH /andP[/is_nodeP[? ?] /IH {IH}]].
    by rewrite !big_nil /=; linear.
  rewrite !big_cons [foldr _ _ (_ :: _)]/= !value_add; cbv zeta; set z := Qmult (rate a) high.
  have z_ge0 : 0 <= fraction z by rewrite fractionM mulr_ge0 // ltW.
  set term := Qmult (share a) _.
  have y_ge0 : 0 <= fraction (Qmult z width) by rewrite fractionM mulr_ge0 //;
    case/andP: width_range.
  have c_ge0 : 0 <= fraction (share a) * bump (fraction z)
    by rewrite mulr_ge0 // mulr_ge0 ?sqr_ge0 ?exp_ge0.
  have below : fraction term <= fraction (share a) * bump (fraction z).
    rewrite fractionM ler_wpmul2l // fractionM fraction_square ler_wpmul2l ?sqr_ge0 //.
    by have [/andP[]] := decay_near bits z_ge0.
  have := lower_terms_trail_exp (two_to (Zpos bits)) (Pos.to_nat bits) y_ge0 range c_ge0 below.
  by cbv zeta beta; rewrite (fractionM _ z) -(fractionM _ (rate a)) -/z; clear => *; linear.
rewrite fraction_plus fraction_minus value_at_1; set at_low := sum _ nodes.
have top : f 1 <= fraction (Qmult at_low (square (Qdiv high low))).
  have -> : f 1 = rule nodes (fraction low) * (fraction high / fraction low) ^+ 2.
    have := low_gt0; rewrite lowE ruleE (pmulr_rgt0 _ high_gt0).
    by move: (f 1) (1 - _) => x y y_gt0; field; rewrite !gt_eqF.
  rewrite fractionM fraction_square fraction_div ler_wpmul2r ?sqr_ge0 // fraction_sum.
  apply: ler_nodes => // a ? ?; rewrite -fractionM; set z := Qmult (rate a) low.
  have z_ge0 : 0 <= fraction z by rewrite fractionM mulr_ge0 // ltW.
  rewrite (fractionM _ (share a)) ler_wpmul2l //
    fraction_plus (fractionM _ (square _)) fraction_square.
  by have [/andP[? _] ?] := decay_near bits z_ge0; apply: (@slack_bounds bits _ _ 0).
set gap := add_lists _ _ _; have := value_bounded gap range.
rewrite value_add !value_line WE ruleE [value_at [:: _] _]/= (fractionN _ 1) fraction1 !ler_norml.
have : 0 <= (1 - fraction width * t) ^+ 2 <= 1.
  by rewrite sqr_ge0 andTb expr_le1 //; clear trail top lowE WE inside; nonlinear.
rewrite mulrA -expr2; move: (_ ^+ 2) => s; clear lowE WE inside width_range range.
by move=> *; nonlinear.
Qed.

Theorem rule_error_bounds bits nodes low ends error : rule_error bits nodes low ends = Some error ->
  [/\ all is_node nodes, 0 < fraction low, 0 <= fraction error &
      forall W, fraction low <= W <= fraction (last low ends) ->
                `|rule nodes W - 1| <= fraction error].
Proof.
rewrite /rule_error (fraction_positive real); case: and4P => // -[proper low_gt0 rising some] [<-].
rewrite fraction_largest; split => // [|W].
  by elim/big_rec: _ => // *; rewrite le_maxr; apply/orP; right.
elim: ends low low_gt0 rising some
  => // high ends IH low low_gt0 /andP[+ rising] _ /andP[above below].
rewrite (fraction_le real) big_cons le_maxr => ordered; have [here|later] := lerP W (fraction high).
  by rewrite piece_error_bounds ?above.
rewrite IH ?orbT ?(ltW later) ?(lt_le_trans low_gt0) //.
by case: (ends) below => //=; rewrite leNgt later.
Qed.
