(* The two ways to refuse an input. *)

exception Bad_input of string
exception Past_limit of string

let bad_input format = Printf.ksprintf (fun cause -> raise (Bad_input cause)) format
let past_limit format = Printf.ksprintf (fun cause -> raise (Past_limit cause)) format

let stop program code cause =
  (* Output that could not be written would fail once more at exit. *)
  close_out_noerr stdout;
  prerr_endline (program ^ ": " ^ cause);
  exit code
