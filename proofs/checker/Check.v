(** From the queries' estimates to the table's, and from that to a verdict. *)

From Coq Require Import ZArith QArith Qabs.
From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import NumberStatements TableStatements Arithmetic Exponential Decay Sides.
From Shapcert Require Import Weights Geometry Query Fractions.
Import Order.TTheory GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Definition add_estimates a b :=
  Estimate (add_lists plus (values a) (values b)) (plus (error a) (error b)).

Definition total A (f : A -> option estimate) (queries : seq A) :=
  foldr (fun query => obind (fun rest => omap (add_estimates rest) (f query)))
        (Some (Estimate [::] 0)) queries.

Definition others (t : table) q := take q (train t) ++ drop q.+1 (train t).
Definition numbered_rows (t : table) := zip (iota 0 (size (train t))) (train t).

Definition enclose (tuned : tuning) (t : table) : option estimate :=
  let of_query := query_estimate tuned t in
  let n := size (train t) in
  let with_own_row q found :=
    Estimate (mkseq (fun i => if q == i then 0%Q else nth 0%Q (values found) (unbump q i)) n)
             (Qabs (error found)) in
  let '(summed, count) :=
    if test t is Some queries then (total (of_query (train t)) queries, size queries)
    else (total (fun own => omap (with_own_row own.1) (of_query (others t own.1) own.2))
                (numbered_rows t), n) in
  let scale := if is_summed t then 1%Q else (/ natural count)%Q in
  omap (fun found => Estimate [seq (x * scale)%Q | x <- values found] (error found * scale)) summed.

Definition judge n (claims : seq claim) (found : estimate) :=
  let rows_where test := [seq i <- iota 0 n | if drop i claims is Claim value allowed :: _
    then test (Qabs (minus (nth 0%Q (values found) i) value)) allowed else true] in
  let wrong := rows_where (fun gap allowed => ~~ Qle_bool gap (plus allowed (error found))) in
  let unconfirmed := rows_where (fun gap allowed => ~~ Qle_bool (plus gap (error found)) allowed) in
  if ~~ nilp wrong then Refuted wrong [seq i <- unconfirmed | ~~ has (eqn i) wrong]
  else if nilp unconfirmed then Confirmed else Undecided unconfirmed.

Definition check (tuned : tuning) (t : table) (claims : seq claim) :=
  let n := size (train t) in
  if enclose tuned t is Some found then judge n claims found else Undecided (iota 0 n).

(** For choosing a tuning: about the least weight of any player, if its query's heaviest is 1. *)
Definition least_weight (bits : positive) (t : table) :=
  let measure := exact_distance t in
  let of_query rows query :=
    let distances := [seq measure r query | r <- rows] in
    let bounds := weight_bounds bits t distances in
    foldr (fun d => smaller (bounds d).1) 1%Q distances in
  foldr smaller 1%Q (if test t is Some queries then map (of_query (train t)) queries
                     else [seq of_query (others t own.1) own.2 | own <- numbered_rows t]).

(** * Its proof *)

Local Open Scope ring_scope.

Lemma total_encloses n A (f : A -> option estimate) (value : A -> nat -> real) queries found :
  (forall a own, f a = Some own -> encloses n (value a) own) ->
  total f queries = Some found -> encloses n (fun i => \sum_(a <- queries) value a i) found.
Proof.
have added xs ys i :
    fraction (nth 0%Q (add_lists plus xs ys) i) = fraction (nth 0%Q xs i) + fraction (nth 0%Q ys i).
  by elim: xs ys i => [|x xs IH] [|y ys] [|i] /=; rewrite ?fraction_plus ?fraction0 ?add0r ?addr0.
move=> each; elim: queries found => [|a queries IH] found.
  by move=> /Some_inj<- i _; rewrite big_nil nth_nil fraction0 subrr normr0.
rewrite [total _ _]/=; case: (total f queries) IH => // rest /(_ _ erefl) IH.
case: (f a) (each a) => // own /(_ _ erefl) near /Some_inj<- i row.
rewrite big_cons added fraction_plus (addrC (value a i)) opprD addrACA.
exact: le_trans (ler_norm_add _ _) (ler_add (IH i row) (near i row)).
Qed.

Theorem enclose_encloses tuned t found :
  enclose tuned t = Some found -> encloses (size (train t)) (true_value t) found.
Proof.
rewrite /enclose; cbv zeta beta; set n := size (train t).
case summedE: (if test t is Some _ then _ else _) => [[summed|] count] // /Some_inj<- i row.
have [countE near] : size (value_by_query t i) = count /\
    `|\sum_(v <- value_by_query t i) v - fraction (nth 0%Q (values summed) i)|
      <= fraction (error summed).
  rewrite /value_by_query; case: (test t) summedE => [queries|] [+ <-]; rewrite size_map big_map.
    move/(@total_encloses n _ _ (query_value t (train t))) => near; split => //.
    by apply: near row => query own; apply: query_estimate_encloses.
  rewrite size_zip size_iota minnn => totalE; split => //; move: i row.
  apply: (total_encloses _ totalE) => -[q query] own; rewrite [(_, _).1]/= [(_, _).2]/=.
  case ownE: query_estimate => [raw|//] /Some_inj<- i row; rewrite nth_mkseq // fraction_abs.
  case: ifP => _; first by rewrite fraction0 subrr normr0.
  exact: le_trans (query_estimate_encloses ownE (ltnSn _)) (ler_norm _).
rewrite /true_value countE [values _]/= [error _]/=; set scale := if _ then 1%Q else _.
have -> : (if is_summed t then 1 else count%:R)^-1 = fraction scale.
  by rewrite /scale; case: ifP => _; rewrite ?fractionV ?fraction_natural // invr1 fraction1.
have scale_ge0 : 0 <= fraction scale.
  by rewrite /scale; case: ifP => _;
    rewrite ?fractionV ?fraction_natural ?fraction1 ?invr_ge0 ?ler0n ?ler01.
have -> : fraction (nth 0%Q [seq Qmult x scale | x <- values summed] i)
          = fraction (nth 0%Q (values summed) i) * fraction scale.
  by elim: (values _) (i) => [|x xs IH] [|j] /=; rewrite ?fractionM ?fraction0 ?mul0r.
by rewrite fractionM -mulrBl normrM (ger0_norm scale_ge0) ler_wpmul2r.
Qed.

Theorem check_is_justified tuned t claims : is_justified t claims (check tuned t claims).
Proof.
rewrite /check; case foundE: enclose => [found|//]; have near := enclose_encloses foundE.
rewrite /judge; cbv zeta beta; case: ifPn => [some|_].
  split => [|i]; first by case: (filter _ _) some.
  rewrite mem_filter mem_iota /holds => /andP[+ /near];
    case: (drop i claims) => // -[value allowed] _.
  rewrite (fraction_le real) fraction_abs fraction_minus fraction_plus distrC => + close.
  apply: contra => inside; rewrite distrC in inside.
  exact: le_trans (ler_dist_add (true_value t i) _ _) (ler_add inside close).
case: ifP => // /nilP none i row; have : i \notin [::] by [].
rewrite -none mem_filter mem_iota add0n row /holds !andbT;
  case: (drop i claims) => // -[value allowed] _.
rewrite negbK (fraction_le real) fraction_plus fraction_abs fraction_minus addrC; apply: le_trans.
exact: le_trans (ler_dist_add _ _ _) (ler_add (near i row) (lexx _)).
Qed.
