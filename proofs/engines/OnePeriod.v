(** The numbers behind Quadrature.v. Coq's virtual machine computes them, and [coqchk] has none, so
    this one module is checked by the kernel of [coqc] alone. The checker does not use it. *)

From Coq Require Import ZArith QArith.
From mathcomp Require Import ssreflect ssrfun ssrbool ssrnat seq.
From Shapcert Require Import Fractions Decay Rule Query.
Set Implicit Arguments.
Unset Strict Implicit.
Local Open Scope Q_scope.

(** ln(9/7) is at most [gap] above [step]. A period starts at [start], has 80 nodes, and errs by at
    most [miss]. The nodes past 40 are bounded to [far] bits, and all else is computed to [bits]. *)
Record numbers_fit (step gap start miss : Q) (bits far : positive) : Prop := {
  start_is : Qeq_bool (power (1 # 10) 7) start;
  is_positive_all : [&& is_positive start, is_positive step & is_positive (step + gap)];
  step_is_below : Qle_bool (7 # 9) (decay_fraction bits step);
  step_is_above : Qle_bool (decay_fraction bits (step + gap) + (3 # two_to (Zpos bits))) (7 # 9);
  period_is_close : oapp (Qle_bool^~ miss) false
    (rule_error bits (mkseq (fun q => Node (start * power (9 # 7) q) step) 80) (7 # 9)
                [:: 53 # 64; 113 # 128; 15 # 16; 1]);
  period_ends : [&& Qle_bool start (natural 50), Qle_bool (natural 40) (start * power (9 # 7) 79)
                  & ~~ Qle_bool (natural 50) (start * power (9 # 7) 79)];
  far_decay_is_small :
    Qle_bool (decay_fraction bits (natural 40) + (3 # two_to (Zpos bits))) (3 # two_to (Zpos far));
  period_sum_is_small : Qle_bool (1 + miss) (step * natural 8);
  errors_add_up :
    Qle_bool (miss + gap * natural 8 + (step + gap) * natural 2 * (square start + decay_slack far))
             (power (1 # 10) 13) }.

Lemma some_numbers_fit : exists step gap start miss bits far,
  numbers_fit step gap start miss bits far.
Proof.
exists 0.251314428280906, 1e-15, 1e-7, 5e-14, 68%positive, 58%positive.
by split; vm_cast_no_check (erefl true).
Qed.
