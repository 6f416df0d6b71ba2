"""scripts/check-proofs writes a record for sound proofs, and for nothing else."""

import hashlib
import json
import os
import signal
import subprocess
import time
from fractions import Fraction

import pytest

PROOF = "Proof. symmetry; apply plus_n_O. Qed."


def assert_rejected(project, *causes):
    project.leave_old_record()
    done = project.check()
    assert done.returncode == 1, done.stderr
    assert all(cause in done.stderr for cause in causes), done.stderr
    assert not project.record.exists()


def test_prove_hands_the_record_and_its_arguments_to_certify(project, tmp_path):
    (project.root / "scripts/run").write_text('#!/bin/sh\nprintf "%s\\n" "$PWD" "$@"\n')
    command = [project.root / "scripts/prove", "--only", "two words"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
    assert printed == [str(tmp_path), "certify", "--proofs", str(project.record), *command[1:]]
    assert json.loads(project.record.read_text()) == {
        "format": 1,
        "sources": project.digest(),
        "statements": project.statements,
        "coq": subprocess.check_output(["coqc", "-print-version"], text=True).split()[0],
        "theorems": ["zero_is_neutral", "successor_differs"],
        "real_theorems": [],
        "axioms": [],
    }


def test_a_changed_statement_is_rejected_until_its_digest_is_committed(project):
    project.replace("Statements.v", "forall n, n <> S n", "True")
    project.replace("Theorems.v", "exact n_Sn", "exact I")
    assert_rejected(project, "not those of proofs/statements.sha256")
    project.accept_statements()
    assert project.check().returncode == 0
    assert json.loads(project.record.read_text())["statements"] == project.statements


def test_a_new_file_of_statements_is_a_change(project):
    project.write("MoreStatements.v", "Definition more := True.\n")
    assert_rejected(project, "not those of proofs/statements.sha256")


def test_a_theorem_about_reals_may_use_a_listed_axiom_and_the_record_names_it(project):
    project.add_real_theorem("exact Classical_Prop.classic.")
    assert project.check().returncode == 0
    record = json.loads(project.record.read_text())
    assert record["real_theorems"] == ["decided"]
    assert record["axioms"] == ["Coq.Logic.Classical_Prop.classic"]


def test_a_theorem_about_reals_may_use_no_other_library_axiom(project):
    project.add_real_theorem(
        "intro P; destruct (ClassicalDescription.excluded_middle_informative P); auto."
    )
    assert_rejected(project, "constructive_definite_description, which is not allowed")


def test_an_axiom_of_ours_cannot_pass_under_a_listed_name(project):
    project.write("Classical_Prop.v", "Axiom classic : forall P : Prop, P \\/ ~ P.\n")
    project.add_real_theorem("exact Classical_Prop.classic.")
    project.replace("Theorems.v", "Theorem", "Require Shapcert.Classical_Prop.\nTheorem")
    assert_rejected(project, "Shapcert.Classical_Prop.classic, which is not allowed")


def test_a_theorem_about_reals_may_not_recurse_without_end(project):
    endless = "Unset Guard Checking. Fixpoint loop (n : nat) : False := loop n.\n"
    project.write("engines/OnePeriod.v", endless)
    project.add_real_theorem("destruct (OnePeriod.loop 0).")
    project.replace("Theorems.v", "Theorem", "From Shapcert Require OnePeriod.\nTheorem")
    assert_rejected(project, "OnePeriod.loop", "not allowed")


@pytest.mark.parametrize(
    ("planted", "causes"),
    [
        ("Proof. Admitted.", ["rests on assumptions", "neutral"]),
        (
            "Abort. Axiom wish : False. Lemma neutral n : n + 0 = n. Proof. case wish. Qed.",
            ["rests on assumptions", "wish"],
        ),
        (
            "Abort. Unset Guard Checking. Fixpoint neutral (n : nat) : n + 0 = n := neutral n.",
            ["rests on assumptions", "guarded"],
        ),
        (
            "Abort. Require Import Classical. Lemma neutral n : n + 0 = n. "
            "Proof. apply NNPP; auto. Qed.",
            ["rests on assumptions", "classic"],
        ),
        (f"{PROOF} Lemma unused : False. Admitted.", ["coqchk finds", "Lemmas.unused"]),
        ("Proof. reflexivity. Qed.", ["do not compile"]),
    ],
    ids=["admitted", "axiom", "endless recursion", "library axiom", "unused", "wrong proof"],
)
def test_a_planted_fault_is_rejected(project, planted, causes):
    project.replace("topic/Lemmas.v", PROOF, planted)
    assert_rejected(project, *causes)


def test_a_theorem_of_the_wrong_type_is_rejected(project):
    project.replace("Theorems.v", ": Statements.successor_differs", ": 0 <> 1")
    project.replace("Theorems.v", "exact n_Sn", "discriminate")
    assert_rejected(project, "does not have its statement's type", "successor_differs")


def test_a_module_named_like_the_statements_does_not_stand_in_for_them(project):
    project.write("Shapcert/Statements.v", "Definition zero_is_neutral := True.\n")
    project.write(
        "Theorems.v",
        "Require Shapcert.Shapcert.Statements.\n"
        "Theorem zero_is_neutral : Statements.zero_is_neutral.\nProof. exact I. Qed.\n",
    )
    assert_rejected(project, "does not have its statement's type", "zero_is_neutral")


def test_a_theorem_in_a_comment_is_not_recorded(project):
    project.replace("Theorems.v", "Theorem successor_differs", "(*\nTheorem successor_differs")
    project.replace("Theorems.v", "exact n_Sn. Qed.", "*)")
    assert_rejected(project, "does not have its statement's type", "successor_differs")


def test_a_theorem_without_a_statement_is_rejected(project):
    project.replace("Theorems.v", "Theorem successor_differs", "Theorem other")
    assert_rejected(project, "other has no statement")


def test_a_file_without_theorems_is_rejected(project):
    project.write("Theorems.v", "")
    assert_rejected(project, "has no theorem")


def test_a_changed_verified_value_is_rejected(project):
    project.add_solver()
    last = (project.root / "proofs/verified-values.jsonl").read_text().splitlines()[-1]
    value = json.loads(last)["values"][0]
    changed = Fraction(value) + Fraction(1, 10**40)
    project.replace("verified-values.jsonl", f'"{value}"', f'"{changed}"')
    assert_rejected(project, "verified-values.jsonl differs")


def test_verified_values_without_their_program_are_rejected(project):
    project.copy("proofs/verified-values.jsonl")
    assert_rejected(project, "verified-solve does not compile")


def test_an_interrupted_check_leaves_no_record(project):
    project.leave_old_record()
    project.write("Slow.v", "Goal True. do 1000000 (do 1000000 idtac). Abort.")
    with subprocess.Popen([project.root / "scripts/check-proofs"], start_new_session=True) as run:
        try:
            while run.poll() is None and not project.record.with_name("Slow.glob").exists():
                time.sleep(0.05)
            assert "another check is running" in project.check().stderr
        finally:
            os.killpg(run.pid, signal.SIGKILL)
    assert not project.record.exists()


def test_the_digest_covers_the_names_and_contents_of_sources_and_of_the_gate(project):
    project.write("data.jsonl", "1")
    for ignored in ["tests/test.py", ".lia.cache", "topic/Lemmas.vo", "topic/__pycache__/a.pyc"]:
        project.write(ignored, "ignored")
    names = ["Statements.v", "Theorems.v", "_CoqProject", "data.jsonl", "statements.sha256"]
    names += ["topic/Lemmas.v", "../cmake/proof_digest.cmake"]
    names += ["../scripts/check-proofs", "../scripts/common.sh"]
    listing = subprocess.check_output(["sha256sum", *names], cwd=project.root / "proofs")
    assert project.digest() == hashlib.sha256(listing).hexdigest()
