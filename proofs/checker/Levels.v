(** One pass forward and one back over the levels of tied points give each point the sum, over all
    windows, of coefficient times cell. A list of cells stands for a polynomial whose variable
    counts points. Windows have [k] + 1 places, so only the terms up to the degree [k] matter. *)

From Coq Require Import ZArith.
From mathcomp Require Import all_ssreflect all_algebra zify ring.
From Shapcert Require Import Fractions Cells Sides.
Import GRing.Theory.
Set Implicit Arguments.
Unset Strict Implicit.

(** * The program *)

Fixpoint convolve (p q : seq cell) (degree : nat) :=
  if p is a :: higher then
    let here := multiply_cells a (nth zero_cell q degree) in
    if degree is lower.+1 then add_cells here (convolve higher q lower) else here
  else zero_cell.

Fixpoint marked (marks cells : seq cell) :=
  match marks, cells with
  | mark :: marks', c :: cells' => multiply_cells mark c :: marked marks' cells'
  | _, _ => [::]
  end.

Definition later_levels (s : side cell) :=
  Side (behead (for_nearer s)) (behead (for_tied s)) (short s).

Record passed := Passed { back : seq cell; charge : cell; sums : seq cell }.

Section Program.
Variable k : nat.

(** The cells of a level's subsets of 1, 2, ... points. *)
Definition subsets (level : seq cell) :=
  foldr (fun c e => take k.+1 (add_lists add_cells e (c :: map (multiply_cells c) e))) [::] level.

(** [q] times the polynomial of a level whose [subsets] are [e]. *)
Definition grow (e q : seq cell) := add_lists add_cells q (zero_cell :: mkseq (convolve e q) k).

(** The subsets that hold the point [c] follow from all subsets by a division. *)
Fixpoint holding (c held : cell) (e gradient : seq cell) :=
  match e, gradient with
  | a :: (_ :: _) as e', h :: gradient' =>
    add_cells (multiply_cells held h)
              (holding c (multiply_cells c (add_cells a (negate_cell held))) e' gradient')
  | [:: _], h :: _ => multiply_cells held h
  | _, _ => zero_cell
  end.

Fixpoint pass (inside outside : side cell) (front : seq cell) (levels : seq (seq cell)) :=
  if levels is level :: farther then
    let e := subsets level in
    let later := pass (later_levels inside) (later_levels outside) (grow e front) farther in
    let charged marks := add_cells (convolve (marked (head [::] marks) e) front k) (charge later) in
    let gradient := mkseq (fun t =>
      add_cells (convolve (zero_cell :: back later) front (k - t))
        (multiply_cells (nth zero_cell (head [::] (for_tied inside)) t)
          (nth zero_cell front (k - t))))
      (size e) in
    let credit := negate_cell (charged (for_tied outside)) in
    Passed (add_lists add_cells (grow e (back later)) (marked (head [::] (for_nearer inside)) e))
           (charged (for_nearer outside))
           ([seq add_cells (holding c c e gradient) credit | c <- level] ++ sums later)
  else Passed (short inside) (convolve (short outside) front k) [::].
End Program.

(** * Lists as polynomials *)

Local Open Scope ring_scope.
Implicit Types (p q F : {poly cell}) (e marks : seq cell).

Lemma nth_add_lists (xs ys : seq cell) t : (add_lists add_cells xs ys)`_t = xs`_t + ys`_t.
Proof. by elim: xs ys t => [|x xs IH] [|y ys] [|t] //=; rewrite ?add0r ?addr0. Qed.

Lemma size_add_lists A f (xs ys : seq A) : size (add_lists f xs ys) = maxn (size xs) (size ys).
Proof. by elim: xs ys => [|x xs IH] [|y ys] //=; rewrite IH maxnSS. Qed.

Lemma nth_marked marks e t : (marked marks e)`_t = marks`_t * e`_t.
Proof. by elim: marks e t => [|x xs IH] [|y ys] [|t] //=; rewrite ?mul0r ?mulr0. Qed.

Lemma convolveE (a b : seq cell) r : convolve a b r = (Poly a * Poly b)`_r.
Proof.
elim: a r => [|x a IH] r /=; first by rewrite mul0r coef0.
rewrite cons_poly_def mulrDl mulrAC coefD coefMX coefCM coef_Poly addrC.
by case: r => [|r] /=; rewrite ?addr0 ?IH.
Qed.

Section Truncated.
Variable k : nat.

Definition agree p q := forall r, (r <= k)%N -> p`_r = q`_r.

Lemma agreeM p p' q q' : agree p p' -> agree q q' -> agree (p * q) (p' * q').
Proof.
move=> pp' qq' r low; rewrite !coefM; apply: eq_bigr => -[t /= ?] _.
by rewrite pp' ?qq' //; lia.
Qed.

Lemma agreeMl F p q : agree p q -> agree (F * p) (F * q). Proof. exact: agreeM. Qed.

(** [e] lists the terms of [E] after its constant 1. *)
Definition lists e (E : {poly cell}) := E`_0 = 1 /\ forall t, (t <= k)%N -> e`_t = E`_t.+1.

Definition marking marks (E : {poly cell}) := \poly_(t < k.+1) (marks`_t * E`_t.+1).

Lemma markedE marks e E : lists e E -> agree (Poly (marked marks e)) (marking marks E).
Proof. by case=> _ listed r low; rewrite coef_Poly nth_marked coef_poly ltnS low listed. Qed.

Lemma growE e E a q : lists e E -> agree (Poly a) q -> agree (Poly (grow k e a)) (E * q).
Proof.
case=> constant listed aq r low; have eE : agree (1 + 'X * Poly e) E.
  by move=> [|t] ?; rewrite coefD coef1 coefXM ?addr0 //= add0r coef_Poly listed // ltnW.
rewrite -(agreeM eE aq) // mulrDl mul1r -mulrA coefD coefXM !coef_Poly nth_add_lists.
by case: r low => //= r ?; rewrite nth_mkseq // convolveE.
Qed.

Definition product (level : seq cell) := \prod_(c <- level) (1 + c%:P * 'X).

Lemma coef_factor c p t : ((1 + c%:P * 'X) * p)`_t = p`_t + if t is t'.+1 then c * p`_t' else 0.
Proof. by rewrite mulrDl mul1r -mulrA coefD coefCM coefXM; case: t => //=; rewrite mulr0. Qed.

Lemma product_constant level : (product level)`_0 = 1.
Proof.
by apply: (big_rec (fun p => p`_0 = 1)) => [|c p _]; rewrite ?coef1 // coef_factor addr0.
Qed.

Lemma product_degree level t : (size level < t)%N -> (product level)`_t = 0.
Proof.
rewrite /product; elim: level t => [|c level IH] [|t] //= ?; first by rewrite big_nil coef1.
by rewrite big_cons coef_factor !IH ?mulr0 ?addr0 // ltnW.
Qed.

Lemma subsetsE level : lists (subsets k level) (product level).
Proof.
split; first exact: product_constant.
elim: level => [|c level IH] t low; first by rewrite nth_nil product_degree.
rewrite [subsets _ _]/= nth_take // nth_add_lists /product big_cons coef_factor IH //.
congr (_ + _); case: t low => [|t] low /=; first by rewrite product_constant mulr1.
by rewrite -IH 1?ltnW // -{1}(mulr0 c) (nth_mapped (multiply_cells c)).
Qed.

Lemma size_subsets level : size (subsets k level) = minn k.+1 (size level).
Proof.
elim: level => // c level IH; rewrite [subsets _ _]/= size_take size_add_lists /= size_map IH.
by case: ifP; lia.
Qed.

Lemma holdingE c (held : nat -> cell) e gradient :
  (forall t, (t.+1 < size e)%N -> held t.+1 = c * (e`_t - held t)) ->
  holding c (held 0%N) e gradient = \sum_(t < size e) held t * gradient`_t.
Proof.
elim: e held gradient => [|a e IH] held [|h gradient] next; rewrite ?big_ord0 //.
  by rewrite big1 => [|t _]; [case: (e) | rewrite nth_nil mulr0].
rewrite big_ord_recl -(IH (held \o succn)) => [|t]; last exact: (next t.+1).
by case: (e) next => [_|b e' next]; rewrite ?addr0 // [(_ \o _) _]next.
Qed.

(** The sum over the windows that hold [c], whose level has the [others] besides. *)
Lemma holding_sum c others level own B F :
  size level = (size others).+1 -> product level = (1 + c%:P * 'X) * product others ->
  let gradient t := ('X * B * F)`_(k - t) + own`_t * F`_(k - t) in
  let e := subsets k level in let change := product level - product others in
  holding c c e (mkseq gradient (size e)) = (F * (change * B + marking own change))`_k.
Proof.
move=> sizeE productE gradient e change; pose P := c%:P * product others.
have -> : change = P * 'X by rewrite /change productE /P; ring.
have [_ listed] := subsetsE level; have := size_subsets level; rewrite -/e => size_e.
rewrite -[X in holding _ X]mulr1 -(product_constant others) -coefCM (@holdingE _ (nth 0 P));
  last first.
  by move=> t ?; rewrite listed ?productE ?coef_factor ?coefCM ?addrK //; lia.
have -> : F * (P * 'X * B + marking own (P * 'X)) = P * ('X * B * F) + marking own (P * 'X) * F
  by ring.
rewrite coefD (coefM P) (coefM (marking _ _)) -big_split /=.
rewrite (big_ord_widen k.+1 (fun t => P`_t * (mkseq gradient (size e))`_t)); last by lia.
rewrite big_mkcond; apply: eq_bigr => -[t /= low] _; rewrite coef_poly low coefMX /=.
case: ltnP => [?|high]; first by rewrite nth_mkseq // mulrDr mulrA (mulrC own`_t).
by rewrite coefCM product_degree ?(mulr0, mul0r, addr0) //; lia.
Qed.

(** * Sums over windows *)

Variables (I : finType) (level : I -> nat).
Implicit Types (A T : {set I}) (c : I -> cell) (s : side cell).

Definition at_level l := [set j | level j == l].
Definition from_level l := [set j | (l <= level j)%N].

Lemma coef_subsets c A t :
  (\prod_(j in A) (1 + (c j)%:P * 'X))`_t
  = \sum_(T : {set I} | T \subset A) (\prod_(j in T) c j) *+ (t == #|T|).
Proof.
suff -> : \prod_(j in A) (1 + (c j)%:P * 'X)
          = \sum_(T : {set I} | T \subset A) (\prod_(j in T) c j)%:P * 'X^#|T|.
  by rewrite coef_sum; apply: eq_bigr => T _; rewrite coefCM coefXn mulr_natr.
pose factor j (taken : bool) := if taken then (c j)%:P * 'X *+ (j \in A) else 1.
rewrite big_mkcond (eq_bigr (fun j => \sum_taken factor j taken)) => [|j _]; last first.
  by rewrite big_bool /= addrC; case: (j \in A); rewrite ?add0r.
rewrite bigA_distr_bigA (reindex (fun T => [ffun j => j \in T])) /=; last first.
  by exists (fun f : {ffun I -> bool} => [set j | f j]) => ? _;
    [apply/setP => j | apply/ffunP => j]; rewrite ?ffunE inE ?ffunE.
rewrite [RHS]big_mkcond; apply: eq_bigr => T _; under eq_bigr do rewrite ffunE.
rewrite -big_mkcond /=; case: ifPn => [/subsetP inA|/subsetPn[j jT /negPf jA]].
  by rewrite rmorph_prod -prodr_const -big_split; apply: eq_bigr => j /inA->.
by rewrite (bigD1 j) //= jA mul0r.
Qed.

Lemma sum_by_level l (f : {set I} -> cell) :
  \sum_(T : {set I} | T \subset from_level l) f T
  = \sum_(A : {set I} | A \subset at_level l) \sum_(T : {set I} | T \subset from_level l.+1) f
    (A :|: T).
Proof.
rewrite pair_big (reindex_onto (fun AT => AT.1 :|: AT.2)
                               (fun T => (T :&: at_level l, T :&: from_level l.+1))) /=; last first.
  by move=> T /subsetP far; apply/setP => j; move: (far j) => /implyP; rewrite !inE; lia.
apply: eq_bigl => -[A T] /=; apply/andP/andP => [[_ /eqP[<- +]]|[/subsetP inA /subsetP inT]].
  by move=> <-; rewrite !subsetIr.
split; [apply/subsetP | apply/eqP; congr pair; apply/setP];
  by move=> j; move: (inA j) (inT j) => /implyP + /implyP; rewrite !inE; lia.
Qed.

Lemma entry_joined s i l r A T : A \subset at_level l -> T \subset from_level l.+1 ->
  [disjoint A & T] /\ entry level 0 s i r (A :|: T)
  = if (#|A| <= r)%N then entry level 0 s i (r - #|A|) T
    else (ending level s i l)`_r *+ (r.+1 == #|A|) *+ (T == set0).
Proof.
move=> /subsetP inA /subsetP inT; have levelA j : j \in A -> level j = l by move/inA;
  rewrite inE => /eqP.
have levelT j : j \in T -> (l < level j)%N by move/inT; rewrite inE.
have apart : [disjoint A & T].
  by apply/pred0P => j /=; apply/andP => -[/levelA + /levelT] => ->; rewrite ltnn.
split => //; rewrite /entry cardsU disjoint_setI0 // cards0 subn0.
have [->|/set0Pn[j jT]] := eqVneq T set0.
  rewrite setU0 cards0 addn0 subn0 eq_sym /=; case: leqP => // _; case: eqP => // full.
  have /card_gt0P[j jA] : (0 < #|A|)%N by rewrite -full.
  have lastA : last_level level A = l.
    by apply/anti_leq; rewrite -{2}(levelA j) // leq_bigmax_cond // andbT;
      apply/bigmax_leqP => ? /levelA->.
  rewrite /in_last_level lastA (@eq_card _ _ A) -?full // => x.
  by rewrite inE andb_idr // => /levelA->.
have some : (0 < #|T|)%N by apply/card_gt0P; exists j.
have far : (l < last_level level T)%N by apply: leq_trans (levelT j jT) (leq_bigmax_cond _ _).
have lastT : last_level level (A :|: T) = last_level level T.
  apply/anti_leq/andP; split; apply/bigmax_leqP => x.
    by case/setUP => [/levelA->|]; [apply: ltnW | apply: leq_bigmax_cond].
  by move=> xT; apply: leq_bigmax_cond; rewrite inE xT orbT.
have -> : in_last_level level (A :|: T) = in_last_level level T.
  apply: eq_card => x; rewrite !inE lastT; case xA: (x \in A) => //=.
  by rewrite levelA // ltn_eqF ?andbF.
rewrite lastT subnDA; move: #|A| #|T| some => a t ?.
by repeat case: ifP => ? //; lia.
Qed.

(** The windows that start at the level [l], by the room that is left. *)
Definition windows c s i l := \poly_(r < k.+1)
  \sum_(T : {set I} | T \subset from_level l) entry level 0 s i r T * \prod_(j in T) c j.

Definition level_product c l := \prod_(j in at_level l) (1 + (c j)%:P * 'X).

Lemma windows_step c s i l : agree (windows c s i l)
  (level_product c l * windows c s i l.+1 + marking (ending level s i l) (level_product c l)).
Proof.
move=> r low; rewrite coefD coefM !coef_poly ltnS low sum_by_level.
under [in RHS]eq_bigr do rewrite coef_subsets mulr_suml.
rewrite coef_subsets [in RHS]exchange_big mulr_sumr -big_split /=; apply: eq_bigr => A inA.
under eq_bigr => T inT.
  have [apart ->] := entry_joined s i r inA inT.
  rewrite (eq_bigl [predU A & T]) => [|j]; last by rewrite !inE.
  rewrite bigU //=; over.
case: leqP => [fits|over].
  rewrite (@gtn_eqF #|A|) // mulr0 addr0 [RHS](bigD1 (Ordinal (fits : #|A| < r.+1)%N)) //= eqxx.
  rewrite [X in _ + X]big1 => [|t]; last by rewrite -val_eqE => /negPf->; rewrite mul0r.
  rewrite addr0 coef_poly ifT; last by lia.
  by rewrite mulr_sumr; apply: eq_bigr => T _; rewrite mulrCA.
rewrite [X in _ = X + _]big1 => [|t _]; last by rewrite ltn_eqF ?mul0r // (leq_trans (ltn_ord t)).
rewrite (bigD1 set0) ?sub0set //= [X in _ + X]big1 => [|T /andP[_ /negPf->]]; last exact: mul0r.
by rewrite eqxx big_set0 mulr1 addr0 add0r mulr1n mulrnAl mulrnAr.
Qed.

Lemma windows_end c s i l : (forall j, level j < l)%N -> agree (windows c s i l) (Poly (short s)).
Proof.
move=> nearer r low; have none : from_level l = set0 by apply/setP => j; rewrite !inE leqNgt nearer.
rewrite coef_poly ltnS low none (big_pred1 set0) => [|T]; last exact: subset0.
by rewrite big_set0 mulr1 /entry cards0 subn0 coef_Poly.
Qed.

(** * The passes *)

Variables (c : I -> cell) (inside outside : side cell) (members : seq (seq I)).
Hypothesis members_uniq : forall l, uniq (nth [::] members l).
Hypothesis in_members : forall j l, (j \in nth [::] members l) = (level j == l).

Let without i j := if j == i then 0 else c j.
Let skip l s := Side (drop l (for_nearer s)) (drop l (for_tied s)) (short s).

(** The windows that do not hold [i] are those that remain if its cell is 0. *)
Definition signed_windows i l :=
  windows c inside i l - windows (without i) inside i l - windows c outside i l.

Lemma members_product d l : product (map d (nth [::] members l)) = level_product d l.
Proof. by rewrite /product big_map big_uniq //; apply: eq_bigl => j; rewrite in_members inE. Qed.

Lemma signed_later i l : (l < level i)%N ->
  agree (signed_windows i l) (level_product c l * signed_windows i l.+1).
Proof.
move=> later r low; rewrite !mulrBr !coefB !(windows_step _ _ _ l) // !coefD.
have -> : level_product (without i) l = level_product c l.
  by apply: eq_bigr => j; rewrite inE /without; case: (j =P i) => // ->; rewrite gtn_eqF.
have none s : ending level s i l = [::] by rewrite /ending ltnNge ltnW // gtn_eqF ?nth_nil.
by rewrite !none !coef_poly nth_nil mul0r if_same !addr0.
Qed.

Lemma signed_here i (l := level i) : let E := level_product c l in
  let change := E - level_product (without i) l in
  agree (signed_windows i l)
    (change * windows c inside i l.+1 + marking (nth [::] (for_tied inside) l) change
     - (E * windows c outside i l.+1 + marking (nth [::] (for_tied outside) l) E)).
Proof.
move=> E change r low; rewrite !coefB !(windows_step _ _ _ l) // /ending ltnn eqxx; congr (_ - _).
have -> : windows (without i) inside i l.+1 = windows c inside i l.+1.
  apply/polyP => r'; rewrite !coef_poly; case: ifP => // _.
  apply: eq_bigr => T /subsetP far; congr (_ * _).
  by apply: eq_bigr => j /far; rewrite inE /without; case: eqP => // ->; rewrite ltnn.
by rewrite mulrBl !coefD coefN !coef_poly ltnS low coefB mulrBr opprD addrACA.
Qed.

Lemma pass_from l front F : agree (Poly front) F ->
  let found := pass k (skip l inside) (skip l outside) front (map (map c) (drop l members)) in
  (forall i, (level i < l)%N ->
     agree (Poly (back found)) (windows c inside i l) /\ charge found
       = (F * windows c outside i l)`_k)
  /\ sums found = [seq (F * signed_windows i l)`_k | i <- flatten (drop l members)].
Proof.
move rest: (drop l members) => farther;
  elim: farther l front F rest => [|L farther IH] l front F rest near.
  have nearer j : (level j < l)%N.
    rewrite ltnNge; apply/negP => /subnKC lE; have := in_members j (level j).
    by rewrite eqxx -lE -nth_drop rest nth_nil.
  split => // i _; split => [r low|]; first by rewrite windows_end.
  by rewrite /= convolveE mulrC; apply: (agreeM near) => // r low; rewrite windows_end.
have LE : L = nth [::] members l by rewrite -[l]addn0 -nth_drop rest.
have {}rest : drop l.+1 members = farther by rewrite -add1n -drop_drop rest /= drop0.
have next s : later_levels (skip l s) = skip l.+1 s by rewrite /later_levels /= -!drop1 !drop_drop.
have first (marks : seq (seq cell)) : head [::] (drop l marks) = nth [::] marks l.
  by rewrite -nth0 nth_drop addn0.
have := subsetsE (map c L); rewrite {2}LE members_product; set E := level_product c l => listed.
rewrite [map _ (_ :: _)]/=; cbn [pass]; rewrite !next; set e := subsets k _ in listed *.
have := IH l.+1 _ _ rest (growE listed near); cbv zeta.
move: (pass _ _ _ _ _) => later [earlier sums_later]; cbn [back charge sums]; rewrite sums_later.
rewrite ![for_nearer (skip _ _)]/= ![for_tied (skip _ _)]/= !first.
have charged i marks : (level i <= l)%N ->
  add_cells (convolve (marked marks e) front k) (charge later)
                       = (F * (E * windows c outside i l.+1 + marking marks E))`_k.
  case/earlier => _ ->; rewrite convolveE (agreeM (markedE marks listed) near) //.
  by rewrite mulrDr coefD addrC mulrA (mulrC F E) (mulrC F).
split => [i before|].
  rewrite (charged i) 1?ltnW // (agreeMl _ (windows_step _ _ _ l)) //.
  rewrite /ending before; split => // r low; have [backE _] := earlier i (ltnW before).
  rewrite windows_step // /ending before coefD -(growE listed backE) // -(markedE _ listed) //.
  by rewrite !coef_Poly nth_add_lists.
rewrite [flatten _]/= map_cat -map_comp; congr cat; apply/eq_in_map => i; last first.
  case/flattenP => M /(nthP [::])[d _ <-]; rewrite -rest nth_drop in_members => /eqP far.
  by rewrite (agreeMl _ (@signed_later i l _)) ?mulrA ?(mulrC F) // far leq_addr.
move=> iL; have /eqP here : level i == l by rewrite -in_members -LE.
have [backE _] := earlier i (eq_leq here); rewrite /= (charged i) ?here //.
have /= := @signed_here i; rewrite here -/E => /(agreeMl F)-> //; rewrite mulrBr coefB;
  congr (_ - _).
have others : level_product (without i) l = product (map c (rem i L)).
  rewrite -members_product -LE /product !big_map (big_rem i) //= {1}/without eqxx mul0r addr0 mul1r.
  by apply: eq_big_seq => j; rewrite mem_rem_uniq ?LE // /without => /andP[/negPf->].
rewrite others /E -members_product -LE -(@holding_sum (c i)); first last.
- by rewrite /product !big_map (big_rem i).
- by rewrite !size_map (perm_size (perm_to_rem iL)).
congr holding; apply: eq_mkseq => t; rewrite -(near (k - t)%N) ?leq_subr // coef_Poly.
congr (_ + _); rewrite -[LHS]/(convolve (0 :: back later) front (k - t)) convolveE.
by apply: (agreeM _ near); rewrite ?leq_subr //= cons_poly_def addr0 mulrC; apply: agreeMl.
Qed.

Theorem pass_sums_windows :
  sums (pass k inside outside [:: 1] (map (map c) members))
  = [seq \sum_(T : {set I}) (entry level 0 inside i k T *+ (i \in T) - entry level 0 outside i k T)
                            * \prod_(j in T) c j | i <- flatten members].
Proof.
have [|_] := @pass_from 0 [:: 1] 1; first by move=> r _; rewrite /= cons_poly_def mul0r add0r.
have same s : skip 0 s = s by case: s => *; rewrite /skip !drop0.
rewrite !same drop0 => ->; apply: eq_map => i; rewrite mul1r !coefB !coef_poly ltnSn -!sumrB.
apply: eq_big => [T|T _]; first by apply/subsetP => j; rewrite inE.
rewrite [RHS]mulrBl; congr (_ - _); have [iT|iT] := boolP (i \in T).
  by rewrite [X in _ - _ * X](bigD1 i) //= {1}/without eqxx mul0r mulr0 subr0.
rewrite mul0r; apply/eqP; rewrite subr_eq0; apply/eqP; congr (_ * _).
by apply: eq_bigr => j jT; rewrite /without (negPf (memPn iT j jT)).
Qed.
End Truncated.
