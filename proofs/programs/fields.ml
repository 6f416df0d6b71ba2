(* Reads the fields of a JSON object, with numbers as exact fractions. Nothing here is proved. *)

open Refusal

(* A JSON value, with its place in the input for messages. Numbers are still text. *)
type node = { path : string; json : Yojson.Raw.t }

let fail node format = Printf.ksprintf (bad_input "%s: %s" node.path) format
let shorten text = if String.length text <= 40 then text else String.sub text 0 40 ^ "..."
let shown node = shorten (Yojson.Raw.to_string node.json)

let text node =
  match node.json with
  | `Stringlit literal -> Yojson.Safe.(Util.to_string (from_string literal))
  | _ -> fail node "expected a string, found %s" (shown node)

let meaning choices node = List.assoc_opt (String.lowercase_ascii (String.trim (text node))) choices

let keyword choices node =
  match meaning choices node with
  | Some meaning -> meaning
  | None -> fail node "%s is not one of %s" (shown node) (String.concat ", " (List.map fst choices))

let usual_digits = 1000
let ratio = Str.regexp {|\([-+]?[0-9]+\)/\([0-9]+\)|}
let decimal = Str.regexp {|\([-+]?\)\([0-9]*\)\.?\([0-9]*\)\([eE]\([-+]?[0-9]+\)\)?|}

let long_number ~most_digits node =
  let literal =
    match node.json with
    | `Intlit literal | `Floatlit literal -> literal
    | `Stringlit _ -> text node
    | _ -> fail node "expected a number, found %s" (shown node)
  in
  let too_long limit =
    past_limit "%s: %s is past the limit of %d digits" node.path (shown node) limit
  in
  let matches form = Str.string_match form literal 0 && Str.match_end () = String.length literal in
  let part index = try Str.matched_group index literal with Not_found -> "0" in
  if String.length literal > most_digits then too_long most_digits
  else if matches ratio then
    let denominator = Z.of_string (part 2) in
    if Z.sign denominator = 0 then fail node "%s divides by zero" (shown node)
    else Q.make (Z.of_string (part 1)) denominator
  else if matches decimal && part 2 ^ part 3 <> "" then
    let exponent = Z.of_string (part 5) in
    if Z.gt (Z.abs exponent) (Z.of_int usual_digits) then too_long usual_digits
    else
      let shift = Z.to_int exponent - String.length (part 3) in
      let ten_to power = Z.pow (Z.of_int 10) (max power 0) in
      Q.make (Z.mul (Z.of_string (part 1 ^ part 2 ^ part 3)) (ten_to shift)) (ten_to (-shift))
  else fail node "%s is not a number such as 12, -0.25, 1e-30 or -7/3" (shown node)

let number = long_number ~most_digits:usual_digits

let whole node =
  let x = number node in
  if Z.equal (Q.den x) Z.one then Q.num x else fail node "%s is not a whole number" (shown node)

let positive node =
  let x = whole node in
  if Z.sign x > 0 then x else fail node "must be at least 1, not %s" (shown node)

let count ~most node =
  let x = positive node in
  if Z.leq x (Z.of_int most) then Z.to_int x
  else past_limit "%s: %s is past the limit of %d" node.path (shown node) most

let class_label classes node =
  let c = whole node in
  if Z.sign c >= 0 && Z.lt c (Z.of_int classes) then Z.to_int c
  else fail node "%s is not a class from 0 to %d" (shown node) (classes - 1)

(* The entries of an array with one entry for each of [count] things. *)
let entries ~count ~things read node =
  match node.json with
  | `List items when List.length items = count ->
      List.mapi (fun i json -> read { path = Printf.sprintf "%s[%d]" node.path i; json }) items
  | `List items -> fail node "%d entries for %d %s" (List.length items) count things
  | _ -> fail node "expected an array, found %s" (shown node)

let find members key = Option.map (fun json -> { path = key; json }) (List.assoc_opt key members)

let field members key =
  match find members key with Some node -> node | None -> bad_input "the key %S is missing" key

let check_format node =
  if not (Z.equal (whole node) Z.one) then fail node "only 1 is known, not %s" (shown node)

let allow_only keys members =
  let check seen (key, _) =
    if List.mem key seen then bad_input "the key %S appears twice" key
    else if List.mem key keys then key :: seen
    else bad_input "unknown key %S; this game has %s" (shorten key) (String.concat ", " keys)
  in
  ignore (List.fold_left check [] members)

let contents ~most_bytes channel =
  let buffer = Buffer.create 4096 in
  match Buffer.add_channel buffer channel (most_bytes + 1) with
  | () -> past_limit "the input is past the limit of %d bytes" most_bytes
  | exception End_of_file ->
      Str.replace_first (Str.regexp "^\xef\xbb\xbf") "" (Buffer.contents buffer)

let members_of ~most_bytes channel =
  let source = contents ~most_bytes channel in
  if String.contains source '\000' then bad_input "not valid JSON: it has a NUL; save it as UTF-8";
  try
    match Yojson.Raw.from_string source with
    | `Assoc members -> members
    | json -> bad_input "expected a JSON object, found %s" (shown { path = ""; json })
  with
  | Yojson.Json_error cause ->
      bad_input "not valid JSON: %s" (String.map (fun c -> if c < ' ' then ' ' else c) cause)
  | Stack_overflow -> bad_input "not valid input: its brackets are nested too deeply"
