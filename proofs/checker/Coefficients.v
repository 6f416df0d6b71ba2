(** The two sides that list Shapley's coefficients for levels of given sizes, as fractions. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Statements NumberStatements TieOrders Arithmetic Sides.
From Shapcert Require Import Fractions.
Import GRing.Theory Num.Theory.
Set Implicit Arguments.
Unset Strict Implicit.
Local Close Scope Q_scope.

(** * The program *)

Section Program.
(** Windows have [k] + 1 places, and those of [s] points count [factor s] times. *)
Variables (k : nat) (factor : nat -> Q).

(** For windows with [t] of the [b] points of their last level, after [a] nearer points: what a
    member gets, and what a nearer point and a tied one lose. *)
Definition ending_shares a b t :=
  let mean f := (factor k.+1 * (sum (fun p => binomial p.-1 t.-1 * f p)%Q (iota t (b.+1 - t))
                                / binomial b t))%Q in
  let out p := chance k.+1 (a + p - k.+1).-1 in
  (mean (fun p => chance k (a + p - k.+1)), mean out,
   mean (fun p => natural (p - t) / natural (b - t) * out p)%Q).

Fixpoint level_shares a (sizes : seq nat) :=
  if sizes is b :: farther
  then mkseq (fun t => ending_shares a b t.+1) (minn k.+1 b) :: level_shares (b + a) farther
  else [::].

Definition sides (sizes : seq nat) :=
  let shares := level_shares 0 sizes in
  let n := sumn sizes in
  let listed f := map (map f) shares in
  let short f := mkseq (fun lack => (factor (k - lack) * f (k - lack)%N)%Q) k.+1 in
  let out s := chance s (n - s).-1 in
  (Side (listed (fun '(own, nearer, _) => plus own nearer))
        (listed (fun '(own, _, tied) => plus own tied))
        (short (fun s => plus (chance s.-1 (n - s)) (out s))),
   Side (listed (fun '(_, nearer, _) => nearer)) (listed (fun '(_, _, tied) => tied)) (short out)).
End Program.

(** * Its proof *)

Lemma nth_level_shares k factor a sizes l :
  nth [::] (level_shares k factor a sizes) l
  = let b := nth 0 sizes l in
    mkseq (fun t => ending_shares k factor (sumn (take l sizes) + a) b t.+1) (minn k.+1 b).
Proof. by elim: sizes a l => [|b sizes IH] a [|l] //=; rewrite IH addnA (addnC b). Qed.

Section Proof.
Variables (R : realFieldType) (n k : nat) (factor : nat -> Q).
Variables (level : 'I_n -> nat) (members : seq (seq 'I_n)).
Hypothesis members_uniq : forall l, uniq (nth [::] members l).
Hypothesis in_members : forall j l, (j \in nth [::] members l) = (level j == l).
Hypothesis complete : sumn (shape members) = n.

Lemma level_size l : nth 0 (shape members) l = #|[set j | level j == l]|.
Proof.
rewrite nth_shape -(card_uniqP (members_uniq l)).
by apply: eq_card => j; rewrite inE in_members.
Qed.

Lemma nearer_size l : sumn (take l (shape members)) = #|[set j | level j < l]|.
Proof.
elim: l => [|l IH]; first by rewrite take0; apply/esym/eq_card0 => j; rewrite inE.
rewrite card_through_level -IH -level_size.
by elim: (shape members) l {IH} => [|b sizes IH] [|l] //=; rewrite ?take0 ?addn0 // IH addnA.
Qed.

Local Open Scope ring_scope.
Local Notation fraction := (@fraction R).

Theorem sides_list_coefficients i (T : {set 'I_n}) :
  let listed s := fraction (entry level 0%Q s i k T) in
  let both := sides k factor (shape members) in
  listed both.1 *+ (i \in T) - listed both.2
  = if (#|T| <= k.+1)%N
    then fraction (factor #|T|) * shared_coefficient k.+1 level Statements.chance i T else 0.
Proof.
cbv zeta beta; rewrite /entry /shared_coefficient; case: (ltngtP #|T| k.+1) => [short|long|full].
- rewrite -ltnS short /= !nth_mkseq ?ltnS ?leq_subr // subKn // complete.
  rewrite !fractionM fraction_plus !fraction_chance /window_coefficient /horizon ltn_eqF // ltn_ord.
  by case: (i \in T); rewrite /= ?mulr1n ?mulr0n; ring.
- by rewrite leqNgt ltnW //= fraction0 mul0rn subr0.
have -> : (#|T| <= k)%N = false by rewrite full ltnn.
rewrite [~~ true]/=; cbv iota zeta; rewrite -/(last_level level T) -/(in_last_level level T).
set l := last_level level T; set t := in_last_level level T.
have t_range : (0 < t <= minn k.+1 #|[set j | level j == l]|)%N.
  have [|j jT is_last] := @eq_bigmax_cond _ (mem T) level; first by rewrite full.
  rewrite leq_min -full !subset_leq_card ?andbT; try by apply/subsetP => ?; rewrite !inE => /andP[].
  by apply/card_gt0P; exists j; rewrite inE -is_last eqxx andbT.
have listedE (f : _ -> Q) :
  nth 0%Q (nth [::] (map (map f) (level_shares k factor 0 (shape members))) l) t.-1
  = f (ending_shares k factor #|[set j | (level j < l)%N]| #|[set j | level j == l]| t).
  rewrite (nth_mapped (map f) [::]) nth_level_shares /= nearer_size level_size addn0 -map_comp.
  by case/andP: t_range => ? ?; rewrite -/(mkseq _ _) nth_mkseq /= prednK.
have member : i \in T -> (level i <= l)%N by apply: leq_bigmax_cond.
rewrite /ending /sides; cbv zeta; rewrite ![for_nearer _]/= ![for_tied _]/=.
move: #|[set j | (level j < l)%N]| #|[set j | level j == l]| listedE {t_range} => a b listedE.
case: ltngtP member => _ member; rewrite ?listedE ?nth_nil; first 1 last.
- rewrite fraction0 mul0rn subr0 big1 ?mulr0 // => p _.
  by case: (i \in T) member => [/(_ isT)|]; rewrite ?mulr0.
all: cycle 1.
all: rewrite /ending_shares; cbv zeta beta iota.
all: rewrite fraction_plus 2!(fractionM _ (factor _)) 2!(fraction_div _ (sum _ _)) 2!fraction_sum
  full.
all: rewrite -mulrDr -mulrnAr -mulrBr -mulrDl -mulrnAl -mulrBl -big_split -sumrMnl -sumrB mulr_suml.
all: congr (_ * _); apply: eq_bigr => p _; rewrite [_ (_ : R) _]/=.
  rewrite !(fractionM _ (binomial _ _)) !fraction_chance !fraction_binomial.
  by case: (i \in T); rewrite ?mulr1n ?mulr0n; move: _^-1 => ?; ring.
rewrite !(fractionM _ (binomial _ _)) (fractionM _ (Qdiv _ _)) !fraction_chance !fraction_binomial.
rewrite fraction_div !fraction_natural.
by case: (i \in T); rewrite ?mulr1n ?mulr0n; do 2![move: _^-1 => ?]; ring.
Qed.
End Proof.
