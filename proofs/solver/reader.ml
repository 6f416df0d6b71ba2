(* Reads an instance in the format of docs/reference/formats.md. Nothing here is proved. *)

open Refusal
open Fields

type game =
  | Regression of { loss : Extracted.loss; targets : Z.t list; query : Q.t; default : Q.t }
  | Soft_label of { score : Extracted.score; labels : int list; query : int; default : Q.t list }

(* There is a target or a label for each weight, and a default chance for each class. *)
type instance = { k : Z.t; weights : Z.t list; game : game }

let most_bytes = 1 lsl 20
let most_points = 2000
let most_classes = 100

let count_points weights =
  match weights.json with
  | `List [] -> fail weights "a game needs at least one point"
  | `List items when List.length items > most_points ->
      past_limit "%d points are past the limit of %d" (List.length items) most_points
  | `List items -> List.length items
  | _ -> fail weights "expected an array, found %s" (shown weights)

let regression members count =
  let field = field members in
  let loss = keyword Extracted.[ ("squared", Squared); ("absolute", Absolute) ] (field "loss") in
  let targets = entries ~count ~things:"weights" whole (field "targets") in
  let query = number (field "query_target") in
  Regression { loss; targets; query; default = number (field "default") }

let distribution classes node =
  let chance entry =
    let p = number entry in
    if Q.sign p >= 0 then p else fail entry "the probability %s is negative" (shown entry)
  in
  let chances = entries ~count:classes ~things:"classes" chance node in
  let total = List.fold_left Q.add Q.zero chances in
  if Q.equal total Q.one then chances
  else fail node "the probabilities add up to %s, not 1" (shorten (Q.to_string total))

let soft_label members count =
  let field = field members in
  let scores = Extracted.[ ("brier", Brier); ("hard", Hard); ("share", Share) ] in
  let score = keyword scores (field "loss") in
  let classes = Fields.count ~most:most_classes (field "classes") in
  let label = class_label classes in
  let labels = entries ~count ~things:"weights" label (field "labels") in
  let default =
    match find members "default" with
    | Some node -> distribution classes node
    | None -> List.init classes (fun _ -> Q.of_ints 1 classes)
  in
  Soft_label { score; labels; query = label (field "query_label"); default }

let games =
  [
    ("regression", (regression, [ "targets"; "query_target" ]));
    ("soft-label", (soft_label, [ "classes"; "labels"; "query_label" ]));
  ]

let instance members =
  let field = field members in
  let read_game, own_keys = keyword games (field "game") in
  allow_only ([ "game"; "k"; "loss"; "weights" ] @ own_keys @ [ "default"; "groups"; "format" ])
    members;
  Option.iter check_format (find members "format");
  let k = positive (field "k") in
  let count = count_points (field "weights") in
  let weights = entries ~count ~things:"weights" positive (field "weights") in
  (* Groups do not enter a Shapley value. *)
  let check_groups node = ignore (entries ~count ~things:"weights" whole node) in
  Option.iter check_groups (find members "groups");
  { k; weights; game = read_game members count }

let read channel = instance (members_of ~most_bytes channel)
