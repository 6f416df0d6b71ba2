(* Reads a witness in the format of docs/reference/formats.md. Nothing here is proved. *)

open Refusal
open Fields
module E = Extracted

(* [rows] has each training row's number in its file, and [game] the settings in words. *)
type t = { table : E.table; claims : E.claim list; rows : Z.t list; game : string }

let most_bytes = 1 lsl 28
let most_rows = 20_000
let most_columns = 2_000
let most_neighbours = 1_000
let most_classes = 1_000

(* An exact value of a large table is a long fraction. *)
let claimed = long_number ~most_digits:100_000
let rec unary n = if n = 0 then E.O else E.S (unary (n - 1))
let rec binary = function E.O -> 0 | E.S n -> 1 + binary n
let fraction x = { E.qnum = Q.num x; qden = Q.den x }
let rational { E.qnum; qden } = Q.make qnum qden
let not_served format = Printf.ksprintf (past_limit "this checker does not serve %s") format

let served choices node =
  match meaning choices node with
  | Some meaning -> meaning
  | None -> not_served "the %s %s" node.path (shown node)

let length ~most node =
  match node.json with
  | `List items when List.compare_length_with items most > 0 ->
      past_limit "%s: %d entries are past the limit of %d" node.path (List.length items) most
  | `List items -> List.length items
  | _ -> fail node "expected an array, found %s" (shown node)

let flag node =
  match node.json with
  | `Bool holds -> holds
  | _ -> fail node "expected true or false, found %s" (shown node)

let above_zero node =
  let x = number node in
  if Q.sign x > 0 then fraction x else fail node "must be positive, not %s" (shown node)

(* The fields of a row, which has just these three. *)
let row_fields node =
  match node.json with
  | `Assoc members when List.sort compare (List.map fst members)
    = [ "categories"; "numbers"; "target" ]
    ->
      fun key -> { path = node.path ^ "." ^ key; json = List.assoc key members }
  | _ -> fail node "expected numbers, categories and target, found %s" (shown node)

let some_rows read node =
  match length ~most:most_rows node with
  | 0 -> fail node "there is no row"
  | count -> entries ~count ~things:"rows" (fun row -> read (row_fields row)) node

(* The game, how to read its targets, and the keys that it has. *)
let game_of field =
  let label classes node = Q.of_int (class_label classes node) in
  match served [ ("regression", `Regression); ("soft-label", `Soft);
    ("match", `Match) ] (field "game") with
  | `Regression ->
      served [ ("squared", ()) ] (field "loss");
      let default = field "default" in
      let is_mean = default.json = `Stringlit {|"mean"|} in
      (E.Squared (if is_mean then None else Some (fraction (number default))), number,
        [ "loss"; "default" ])
  | `Soft ->
      served [ ("brier", ()) ] (field "loss");
      let classes = count ~most:most_classes (field "classes") in
      (E.Brier (unary classes), label classes, [ "loss"; "classes" ])
  | `Match -> (E.Match, label (count ~most:max_int (field "classes")), [ "classes" ])

(* The kernel, its floor, and the keys that they have. *)
let kernel_of members game =
  let field = field members in
  let floor () =
    let node = field "weight_floor" in
    let x = number node in
    if Q.geq x (Q.of_string "1e-300") && Q.leq x Q.one then fraction x
    else fail node "must be between 1e-300 and 1, not %s" (shown node)
  in
  let names = [ ("uniform", `Uniform); ("gaussian", `Gaussian); ("inverse-distance", `Inverse) ] in
  match game with
  | E.Match -> (E.Uniform, fraction Q.zero, [])
  | _ -> (
      match served names (field "kernel") with
      | `Uniform -> (E.Uniform, fraction Q.zero, [ "kernel" ])
      | `Gaussian ->
          (E.Gaussian (above_zero (field "bandwidth")), floor (),
            [ "kernel"; "bandwidth"; "weight_floor" ])
      | `Inverse ->
          if Q.sign (number (field "offset")) = 0 then
            not_served "inverse distances with the offset 0";
          let cap = Option.map above_zero (find members "cap") in
          ( E.Inverse (above_zero (field "offset"), cap),
            floor (),
            [ "kernel"; "offset"; "cap"; "weight_floor" ] ))

let claims_of field count =
  let error node =
    let x = claimed node in
    if Q.sign x >= 0 then x else fail node "the error %s is negative" (shown node)
  in
  let read key how = entries ~count ~things:"training rows" how (field key) in
  let claim value error = { E.claimed_value = fraction value; claimed_error = fraction error } in
  (List.map2 claim (read "values" claimed) (read "errors" error), read "rows" positive)

let of_members members =
  let field = field members in
  allow_only (List.map fst members) members;
  check_format (field "format");
  let game, target, game_keys = game_of field in
  served [ ("shapley", ()) ] (field "value");
  served [ ("euclidean", ()) ] (field "metric");
  let shares_ties = served [ ("share", true); ("first", false) ] (field "tied_rows") in
  let kernel, weight_floor, kernel_keys = kernel_of members game in
  let settings =
    ("game" :: game_keys) @ [ "value"; "k"; "aggregate"; "metric"; "standardize"; "tied_rows" ]
      @ kernel_keys
  in
  let known = settings @ [ "format"; "names"; "train"; "test"; "rows"; "values"; "errors" ] in
  let check_key (key, _) = if not (List.mem key known) then
    not_served "%S in this game" (shorten key) in
  List.iter check_key members;
  let width key = List.hd
    (some_rows (fun own -> length ~most:most_columns (own key)) (field "train")) in
  let columns = width "numbers" and text_columns = width "categories" in
  let row own =
    {
      E.numbers = entries ~count:columns ~things:"columns"
        (fun x -> fraction (number x)) (own "numbers");
      categories = entries ~count:text_columns ~things:"columns" whole (own "categories");
      target = fraction (target (own "target"));
    }
  in
  let train = some_rows row (field "train") in
  let table =
    {
      E.train;
      test = (if (field "test").json = `Null then None else Some (some_rows row (field "test")));
      numeric_columns = unary columns;
      table_game = game;
      neighbours = unary (count ~most:most_neighbours (field "k"));
      is_summed = keyword [ ("mean", false); ("sum", true) ] (field "aggregate");
      is_standardized = flag (field "standardize");
      shares_ties;
      table_kernel = kernel;
      weight_floor;
    }
  in
  let claims, rows = claims_of field (List.length train) in
  let in_words key = Option.map (fun node -> key ^ " " ^ shown node) (find members key) in
  { table; claims; rows; game = String.concat ", " (List.filter_map in_words settings) }

let read channel = of_members (members_of ~most_bytes channel)
