(** Whole weights that are proportional to a query's true ones, up to a checked relative error. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import NumberStatements TableStatements Arithmetic Exponential.
From Shapcert Require Import Decay Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

(** Bounds on a common multiple of the kernel's weights. [nearest] is the least squared distance. *)
Definition kernel_bounds (bits : positive) (chosen : kernel) (nearest : Q) : Q -> Q * Q :=
  let unit := two_to (Zpos bits) in
  match chosen with
  | Uniform => fun=> (1, 1)%Q
  | Gaussian bandwidth =>
    let decay_at := decay_fraction bits in
    fun d => let low := decay_at (minus d nearest / bandwidth)%Q in (low, plus low (Qmake 3 unit))
  | Inverse offset cap =>
    let step := (offset * Qmake 1 unit)%Q in
    let weight root :=
      let inverse := (/ plus (inject_Z root * step) offset)%Q in
      if cap is Some most then smaller most inverse else inverse in
    fun d => let root := Z.sqrt (units 1 (d / square step)) in (weight (root + 1)%Z, weight root)
  end.

Definition is_proper (t : table) :=
  Qle_bool 0 (weight_floor t) &&
  match table_kernel t with
  | Uniform => true
  | Gaussian bandwidth => is_positive bandwidth
  | Inverse offset _ => is_positive offset
  end.

Definition least (distances : seq Q) := foldr smaller (head 0%Q distances) distances.

(** The same after the floor, with the heaviest weight at about 1. *)
Definition weight_bounds bits (t : table) (distances : seq Q) : Q -> Q * Q :=
  let bounds := kernel_bounds bits (table_kernel t) (least distances) in
  let listed := map bounds distances in
  let low := largest fst listed in
  let high := largest snd listed in
  fun d => let own := bounds d in
    (larger own.1 (weight_floor t * low) / low, larger own.2 (weight_floor t * high) / low)%Q.

(** * Its proof *)

Local Open Scope ring_scope.

Lemma sqrt_between (x : Q) : 0 <= fraction x -> let root := integer (Z.sqrt (units 1 x)) in
  0 <= root /\ root <= Num.sqrt (fraction x) <= root + 1.
Proof.
move=> x_ge0; have /= := fraction_units real 1 x; rewrite -[integer (Zpos xH)]/1 mulr1.
have /Z.sqrt_spec[] : Z.le 0 (units 1 x).
  by apply: Z.div_pos => //; rewrite Z.mul_1_r; apply: numerator_ge0.
move: (units _ _) => a /Z.leb_le + /Zlt_le_succ/Z.leb_le.
rewrite !(integer_le real) -!/(is_true _) -!Z.add_1_r !integerM !integerD -[integer (Zpos xH)]/1.
have := integer_ge0 (Z.sqrt_nonneg a); have := sqr_sqrtr x_ge0; have := sqrtr_ge0 (fraction x).
by move: (Num.sqrt _) (integer (Z.sqrt a)) => *; split; nonlinear.
Qed.

Lemma kernel_between bits t nearest : is_proper t -> exists2 scale, 0 < scale &
  forall d, 0 <= fraction d -> fraction nearest <= fraction d ->
  let bounds := kernel_bounds bits (table_kernel t) nearest d in
  fraction bounds.1 <= scale * kernel_weight t (fraction d) <= fraction bounds.2.
Proof.
case/andP => _; rewrite /kernel_weight; case: table_kernel => [_|bandwidth|offset cap].
- by exists 1; rewrite ?ltr01 // => d _ _; rewrite /= fraction1; linear.
- rewrite (fraction_positive real) => wide; exists (exp (fraction nearest / fraction bandwidth)).
    exact: exp_gt0.
  move=> d _ far; rewrite /kernel_bounds; cbv zeta beta; set x := Qdiv _ _;
    rewrite ![(_, _).1]/= ![(_, _).2]/=.
  have -> : exp (fraction nearest / fraction bandwidth) * exp (- (fraction d / fraction bandwidth))
            = exp (- fraction x).
    by rewrite -expD fraction_div fraction_minus mulrBl opprB.
  have [|/andP[_ ->] /=] := @decay_near bits x.
    by rewrite fraction_div fraction_minus divr_ge0 ?subr_ge0 // ltW.
  by rewrite fraction_plus (fractionE _ 3) -[integer 3]/(3%:R) mulr_natl.
rewrite (fraction_positive real) => apart; exists 1; first exact: ltr01.
move=> d d_ge0 _; rewrite mul1r /kernel_bounds; cbv zeta beta; set step := Qmult offset _.
have step_gt0 : 0 < fraction step by rewrite fractionM mulr_gt0 // divr_gt0 ?integer_gt0.
have [|] := @sqrt_between (Qdiv d (square step)).
  by rewrite fraction_div fraction_square divr_ge0 ?sqr_ge0.
move: (Z.sqrt _) => root root_ge0; rewrite fraction_div fraction_square sqrtrM // -exprVn sqrtr_sqr.
rewrite gtr0_norm ?invr_gt0 // ler_pdivl_mulr // ler_pdivr_mulr // => between.
have inverse z : fraction (Qinv (plus (Qmult (inject_Z z) step) offset))
                 = (integer z * fraction step + fraction offset)^-1.
  by rewrite fractionV fraction_plus fractionM fraction_integer.
have /andP[below above] : ((integer root + 1) * fraction step + fraction offset)^-1
    <= (Num.sqrt (fraction d) + fraction offset)^-1
      <= (integer root * fraction step + fraction offset)^-1.
  have ? := mulr_ge0 root_ge0 (ltW step_gt0).
  by apply/andP; split; rewrite lef_pinv ?posrE; linear.
case: cap => [most|]; rewrite [(_, _).1]/= [(_, _).2]/= ?fraction_smaller !inverse integerD.
  by rewrite !le_minr !le_minl lexx below above !orbT.
by rewrite below.
Qed.

Lemma max_between (scale a b c a' b' c' : real) : 0 < scale ->
  a <= scale * b <= c -> a' <= scale * b' <= c' ->
  Num.max a a' <= scale * Num.max b b' <= Num.max c c'.
Proof.
move=> /ltW ? /andP[ab bc] /andP[ab' bc'].
by rewrite maxr_pmulr // !le_maxl !le_maxr ab ab' bc bc' !orbT.
Qed.

Section Query.
Variables (t : table) (players : seq row) (query : row) (found : 'I_(size players) -> Q).
Hypothesis foundE : forall j, fraction (found j) = distance t query j.
Hypothesis found_ge0 : forall j, 0 <= fraction (found j).

Local Notation distances := (map found (enum 'I_(size players))).

Lemma least_le j : fraction (least distances) <= fraction (found j).
Proof.
rewrite /least; move: (head _ _) (mem_enum 'I_(size players) j) => first.
elim: (enum _) => // i rest IH; rewrite inE [foldr _ _ _]/= fraction_smaller le_minl.
by case/predU1P => [->|/IH->]; rewrite ?lexx ?orbT.
Qed.

Theorem weights_between bits : is_proper t -> exists scale, forall j,
  let bounds := weight_bounds bits t distances (found j) in
  fraction bounds.1 <= scale * weight t query j <= fraction bounds.2.
Proof.
move=> proper; have [scale scale_gt0 each] := kernel_between bits (least distances) proper.
have {}each j := each (found j) (found_ge0 j) (least_le j).
rewrite /weight_bounds; cbv zeta beta; move: (kernel_bounds _ _ _) each => bounds each.
set low := largest fst _; set high := largest snd _.
have low_ge0 : 0 <= fraction low.
  by rewrite fraction_largest; elim/big_rec: _ => // *; rewrite le_maxr; apply/orP; right.
have heaviest : fraction low
  <= scale * \big[Num.max/0]_(i < size players) kernel_weight t (distance t query i)
                <= fraction high.
  rewrite !fraction_largest -map_comp !(big_map (bounds \o found)).
  rewrite [index_enum _]unlock -enumT.
  apply: (big_rec3 (fun a b c => a <= scale * b <= c)) => [|j a b c _]; first by linear.
  by apply: max_between; rewrite // -foundE; apply: each.
exists (scale / fraction low) => j; rewrite [(_, _).1]/= [(_, _).2]/= !fraction_div (mulrAC scale).
suff /andP[? ?] : fraction (larger (bounds (found j)).1 (Qmult (weight_floor t) low))
   <= scale * weight t query j
     <= fraction (larger (bounds (found j)).2 (Qmult (weight_floor t) high)).
  by rewrite !ler_wpmul2r ?invr_ge0.
rewrite !fraction_larger !fractionM; apply: max_between => //; first by rewrite -foundE;
  apply: each.
case/andP: proper heaviest; rewrite (fraction_le real) fraction0 => ? _ /andP[? ?].
by rewrite (mulrCA scale) !ler_wpmul2l.
Qed.
End Query.
