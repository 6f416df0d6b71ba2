(* verified-solve: hands an instance to the extracted functions, and prints what they return. *)

let usage =
  "usage: verified-solve < INSTANCE\n\
   Prints the exact Shapley values of a regression or soft-label instance with whole weights and\n\
   targets, by a program that is proved in Coq. docs/theory/proofs.md has its limits."

let rec unary n = if n = 0 then Extracted.O else Extracted.S (unary (n - 1))
let fraction x = { Extracted.qnum = Q.num x; qden = Q.den x }

let values { Reader.k; weights; game } =
  match game with
  | Regression { loss; targets; query; default } ->
      let points = List.combine weights targets in
      Extracted.regression_values k loss points (fraction query) (fraction default)
  | Soft_label { score; labels; query; default } ->
      let points = List.combine weights (List.map unary labels) in
      Extracted.soft_label_values k score points (unary query) (List.map fraction default)

let print values =
  let quoted { Extracted.qnum; qden } = "\"" ^ Q.to_string (Q.make qnum qden) ^ "\"" in
  print_endline ("{\"values\": [" ^ String.concat ", " (List.map quoted values) ^ "]}")

let solve () =
  let instance = Reader.read stdin in
  Work.refuse_if_long instance;
  print (values instance)

let stop = Refusal.stop "verified-solve"

let () =
  match Sys.argv with
  | [| _ |] -> (
      try solve () with
      | Refusal.Bad_input cause | Sys_error cause -> stop 2 cause
      | Refusal.Past_limit cause -> stop 3 cause)
  | [| _; ("-h" | "--help") |] -> print_endline usage
  | _ -> stop 2 ("the instance goes on standard input, with no arguments\n" ^ usage)
