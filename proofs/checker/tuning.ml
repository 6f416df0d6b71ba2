(* Chooses the precision and the nodes, and refuses work that would take too long. None of this is
   trusted: the theorems hold for every tuning, and a poor one only leaves rows undecided. *)

open Witness

let most_seconds = 3600.
let most_bytes = 8e9

(* The extracted functions recurse along the list of all residuals. *)
let most_residuals = 200_000
let log2 x = float (Z.numbits (Q.num x) - Z.numbits (Q.den x))
let whole_bits x = Z.of_float (ceil x)
let channels (table : E.table) = binary (E.channel_count table.table_game)
let queries (table : E.table) = List.length (Option.value table.test ~default:table.train)

(* No utility of a window is larger than about this. *)
let utility_range (table : E.table) =
  match table.table_game with
  | E.Squared _ ->
      let rows = table.train @ Option.value table.test ~default:[] in
      let targets = List.map (fun (row : E.row) -> rational row.target) rows in
      let extreme choose = List.fold_left choose (List.hd targets) targets in
      let span = Q.sub (extreme Q.max) (extreme Q.min) in
      Q.mul span span
  | _ -> Q.of_int (channels table)

(* The relative precision, in bits, that leaves an error a thousand times below every claimed
   one. *)
let wanted_bits { table; claims; _ } =
  let errors = List.map (fun claim -> rational claim.E.claimed_error) claims in
  let summed = Q.of_int (if table.is_summed then queries table else 1) in
  let range = Q.mul (utility_range table) summed in
  let bits error = if Q.sign error > 0 then log2 (Q.div range error) +. 14. else 0. in
  List.fold_left (fun most error -> max most (bits error)) 50. errors

(* exp x, to a relative error of about 2^-bits. *)
let exponential bits x =
  let working = whole_bits (bits +. 2. +. (1.45 *. abs_float (Q.to_float x))) in
  let small = rational (E.decay_fraction working (fraction (Q.abs x))) in
  if Q.sign x > 0 then Q.inv small else small

let shortened bits x =
  let shift = int_of_float (bits -. log2 x) in
  let scale = if shift >= 0 then Q.mul_2exp Q.one shift else Q.div_2exp Q.one (-shift) in
  Q.div (Q.of_bigint (Q.to_bigint (Q.mul x scale))) scale

(* The trapezoidal rule for 1/W^2 in t, where a node is exp(t - exp(-t)) / K. The inner exponential
   ends the long tail of small nodes. Returns the step, and the first and last multiples of it. *)
let grid ~bits ~spread =
  let digits = bits *. log 2. in
  let frequency = (digits +. (1.5 *. log digits) +. 3.) /. 1.44 in
  let step = floor (4096. *. 2. *. Float.pi /. frequency) /. 4096. in
  let last = log (digits +. (2. *. log digits) +. 3.) +. log spread in
  (step, truncate (floor (-.log (digits /. 2.) /. step)), truncate (ceil (last /. step)))

let nodes ~bits ~k (step, first, last) =
  let fine = bits +. 16. and step = Q.of_float step in
  List.init (last - first + 1) (fun index ->
      let t = Q.mul step (Q.of_int (first + index)) in
      let bend = shortened (fine +. 8.) (exponential (fine +. 8.) (Q.neg t)) in
      let rate = Q.div (exponential fine (Q.sub t bend)) (Q.of_int k) in
      let share = Q.mul step (Q.add Q.one bend) in
      { E.rate = fraction (shortened fine rate); share = fraction (shortened fine share) })

let rec piece_ends low top =
  let high = low *. 8. /. 7. in
  fraction (Q.of_float high) :: (if high > top then [] else piece_ends high top)

(* [nodes] passes on integers of about [bits] bits, after the distances and the coefficients. *)
let refuse_if_long (table : E.table) ~nodes ~bits ~decay_bits =
  let n = float (List.length table.train) and k = float (binary table.neighbours) in
  let channels = float (channels table) and columns = float (binary table.numeric_columns) in
  if n *. channels > float most_residuals then
    Refusal.past_limit "%.0f rows times classes are past the limit of %d"
      (n *. channels) most_residuals;
  let words = bits /. 64. in
  let pass = channels *. k *.
    (0.5 +. (0.012 *. k) +. (0.04 *. words *. (1. +. (decay_bits /. 64.)))) in
  let decay = 0.02 *. decay_bits *. (1. +. ((decay_bits /. 300.) ** 2.)) in
  let ranking = 20. +. (columns *. (2. +. (0.1 *. columns))) +. (n *. k *. 0.005) in
  let seconds = 1e-6 *. n *. float (queries table) *. (ranking +. (nodes *. (pass +. decay))) in
  let rule = 1e-7 *. (nodes ** 2.) *. decay_bits *. (1. +. ((decay_bits /. 150.) ** 2.)) in
  let bytes = n *. k *. 3. *. ((8. *. words) +. 50.) *. 3. in
  if seconds +. rule > most_seconds then
    Refusal.past_limit "about %.0f s of work are past the limit of %.0f s"
      (seconds +. rule) most_seconds;
  if bytes > most_bytes then
    Refusal.past_limit "about %.0f GB are past the limit of %.0f GB"
      (bytes /. 1e9) (most_bytes /. 1e9)

let unused =
  let one = Z.one in
  { E.bits = one; weight_bits = one; rule_bits = one; nodes = []; lightest = fraction Q.one;
    ends = [] }

(* The tunings to try in turn, each computed when it is asked for. *)
let attempts ({ table; _ } as witness) =
  let n = float (List.length table.train) and k = binary table.neighbours in
  let exact () =
    refuse_if_long table ~nodes:1. ~bits:(1.5 *. n +. float k *. log n) ~decay_bits:0.;
    unused
  in
  let least_weight =
    lazy (Q.to_float (rational
      (E.least_weight (whole_bits (30. -. log2 (rational table.weight_floor))) table)))
  in
  let weighted bits () =
    let decay_bits = bits +. (3. *. log bits) +. (1.5 *. log (float k)) +. 7. in
    let grid_for lightest =
      let ((_, first, last) as found) = grid ~bits ~spread:(float k /. lightest) in
      let nodes = float (last - first + 1) in
      refuse_if_long table ~nodes ~bits:(decay_bits *. float (k + 3) /. 2.) ~decay_bits;
      found
    in
    (* Finding the least weight takes all distances, so even equal weights must be within reach. *)
    ignore (grid_for 1.);
    let lightest = 0.99 *. Lazy.force least_weight in
    {
      E.bits = whole_bits decay_bits;
      weight_bits = whole_bits (decay_bits -. Float.log2 lightest +. 3.);
      rule_bits = whole_bits ((decay_bits *. 8. /. 7.) +. 4.);
      nodes = nodes ~bits ~k (grid_for lightest);
      lightest = fraction (Q.of_float lightest);
      ends = piece_ends lightest (float k);
    }
  in
  let bits = min 1e4 (wanted_bits witness) in
  if E.is_exact table then [ exact ] else [ weighted bits; weighted (bits +. 64.) ]
