(** The statements that speak of real numbers. They alone may rest on axioms, and only on those of
    Coq's standard library that scripts/check-proofs lists. This file holds no proof. *)

From mathcomp Require Import all_ssreflect all_algebra.
From Shapcert Require Import Statements NumberStatements TableStatements.
From Shapcert Require Query Check.
Local Open Scope ring_scope.

(** * What [verified-check] runs

    Nothing is assumed of the table, of the claims, or of the tuning that sets the precision. *)

Definition verified_check := forall tuning t claims,
  is_justified t claims (Check.check tuning t claims).

Definition verified_enclosures := forall tuning t found, Check.enclose tuning t = Some found ->
  forall i, (i < size (train t))%N ->
  `|true_value t i - fraction (nth (QArith_base.inject_Z BinNums.Z0) (Query.values found) i)|
  <= fraction (Query.error found).

(** * What [exp-sum] rests on *)

(** At each node, a sum of exponentials of W is a product over the window's points. *)
Definition product_form := forall n (w step : 'I_n -> real) (nodes : seq (real * real)) d P s,
  moment w step (fun W => \sum_(node <- nodes) node.1 * exp (- (node.2 * W))) d P s
  = \sum_(node <- nodes) node.1 * \sum_(T : {set 'I_n} | (T \subset P) && (#|T| == s))
      (\prod_(j in T) exp (- (node.2 * w j))) * (\sum_(j in T) step j) ^+ d.

(** The trapezoidal rule with the step [h] = ln(9/7) gives 1/W^2 to 13 digits, wherever its nodes
    reach far enough on both sides. [z q] is node q times W. *)
Definition quadrature := forall (h first : real) count, exp h = 9%:R / 7%:R ->
  let z q := first * exp h ^+ q in 0 < z 0%N <= 10%:R ^- 7 -> 50%:R <= z count ->
  `|h * (\sum_(q < count) z q ^+ 2 * exp (- z q)) - 1| <= 10%:R ^- 13.
