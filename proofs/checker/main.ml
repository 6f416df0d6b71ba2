(* verified-check: hands a witness to the extracted functions, and prints what they return. *)

open Witness

let usage =
  "usage: verified-check [--json | --enclosures] WITNESS\n\
   Judges a file of `shapcert verify --witness`, by a program that is proved in Coq.\n\
   Exits 0 if all are confirmed, 1 if one is refuted, 2 for bad input, and otherwise 3.\n\
   --enclosures prints the checker's own values and their error in place of a verdict."

type outcome = { verdict : string; refuted : Z.t list; undecided : Z.t list; reason : string }

let undecided rows reason = { verdict = "undecided"; refuted = []; undecided = rows; reason }

let judge witness =
  let file_rows = Array.of_list witness.rows in
  let named = List.map (fun row -> file_rows.(binary row)) in
  let rec attempt open_rows = function
    | [] -> undecided open_rows "their true values are too close to the ends of their claims"
    | tuning :: finer -> (
        match E.check (tuning ()) witness.table witness.claims with
        | E.Confirmed -> { verdict = "confirmed"; refuted = []; undecided = []; reason = "" }
        | E.Refuted (wrong, rest) ->
            { verdict = "refuted"; refuted = named wrong; undecided = named rest; reason = "" }
        | E.Undecided rest -> attempt (named rest) finer
        | exception Refusal.Past_limit cause -> undecided open_rows cause)
  in
  attempt witness.rows (Tuning.attempts witness)

let listed rows =
  let first = List.filteri (fun place _ -> place < 10) rows and count = List.length rows in
  Printf.sprintf "%s %s%s"
    (if count = 1 then "row" else "rows")
    (String.concat ", " (List.map Z.to_string first))
    (if count > 10 then Printf.sprintf " and %d more" (count - 10) else "")

let print_text witness { verdict; refuted; undecided; reason } =
  let line label text = if text <> "" then Printf.printf "%-12s%s\n" (label ^ ":") text in
  let describe { table; game; _ } =
    let queries = Option.fold table.test ~none:"no test set" ~some:(fun rows ->
        Printf.sprintf "queries %d" (List.length rows))
    in
    line "data" (Printf.sprintf "training rows %d, %s" (List.length table.train) queries);
    line "judged" (String.concat "" (String.split_on_char '"' game))
  in
  Option.iter describe witness;
  if refuted <> [] then line "refuted" (listed refuted);
  if undecided <> [] then line "undecided" (listed undecided);
  line "reason" reason;
  line "verdict" verdict

let print_json { verdict; refuted; undecided; reason } =
  let rows listed = `List (List.map (fun row -> `Intlit (Z.to_string row)) listed) in
  let reasons = `List (if reason = "" then [] else [ `String reason ]) in
  let fields = [ ("refuted", rows refuted); ("undecided", rows undecided); ("reasons", reasons) ] in
  print_endline (Yojson.Safe.to_string (`Assoc (("verdict", `String verdict) :: fields)))

let read path = Witness.read (if path = "-" then stdin else open_in_bin path)

let check ~as_json path =
  let witness, outcome =
    match read path with
    | witness -> (Some witness, judge witness)
    | exception Refusal.Past_limit cause -> (None, undecided [] cause)
  in
  if as_json then print_json outcome else print_text witness outcome;
  flush stdout;
  exit (match outcome.verdict with "confirmed" -> 0 | "refuted" -> 1 | _ -> 3)

(* Values are cut to 30 decimal places, and the error grows by what that and its own cut can
   lose. *)
let enclosures path =
  let witness = read path in
  let units x = Q.to_bigint (Q.mul (rational x) (Q.of_string "1e30")) in
  let decimal whole = `String (Z.to_string whole ^ "e-30") in
  match E.enclose (List.hd (Tuning.attempts witness) ()) witness.table with
  | None -> Refusal.past_limit "no enclosure was found"
  | Some found ->
      let values = `List (List.map (fun x -> decimal (units x)) found.values) in
      let error = decimal (Z.add (units found.error) (Z.of_int 2)) in
      print_endline (Yojson.Safe.to_string (`Assoc [ ("values", values); ("error", error) ]))

let stop = Refusal.stop "verified-check"

let () =
  (* Nearly every integer dies within one pass. *)
  Gc.set { (Gc.get ()) with minor_heap_size = 1 lsl 23 };
  try
    match List.tl (Array.to_list Sys.argv) with
    | [ ("-h" | "--help") ] -> print_endline usage
    | [ "--enclosures"; path ] -> enclosures path
    | [ "--json"; path ] | [ path; "--json" ] -> check ~as_json:true path
    | [ path ] when not (String.starts_with ~prefix:"--" path) -> check ~as_json:false path
    | _ -> stop 2 ("give one witness\n" ^ usage)
  with
  | Refusal.Bad_input cause | Sys_error cause -> stop 2 cause
  | Refusal.Past_limit cause -> stop 3 cause
  | Stack_overflow | Out_of_memory -> stop 3 "undecided: the memory ran out"
