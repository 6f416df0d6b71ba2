"""Small projects that the real scripts check in seconds."""

import hashlib
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

STATEMENTS = """\
Definition zero_is_neutral := forall n, n + 0 = n.
Definition successor_differs := forall n, n <> S n.
"""
LEMMAS = """\
Lemma neutral n : n + 0 = n.
Proof. symmetry; apply plus_n_O. Qed.
"""
THEOREMS = """\
From Shapcert Require Statements Lemmas.
Theorem zero_is_neutral : Statements.zero_is_neutral.
Proof. exact Lemmas.neutral. Qed.
Theorem successor_differs : Statements.successor_differs.
Proof. exact n_Sn. Qed.
"""


class Project:
    def __init__(self, root):
        self.root = root
        self.record = root / "build/proofs/record.json"
        self.copy("scripts/*", "cmake/proof_digest.cmake", "proofs/_CoqProject")
        self.write("Statements.v", STATEMENTS)
        self.write("topic/Lemmas.v", LEMMAS)
        self.write("Theorems.v", THEOREMS)
        self.accept_statements()

    def accept_statements(self):
        folder = self.root / "proofs"
        names = sorted(path.name for path in folder.glob("*Statements.v"))
        listing = subprocess.check_output(["sha256sum", *names], cwd=folder)
        self.statements = hashlib.sha256(listing).hexdigest()
        self.write("statements.sha256", self.statements + "\n")

    def add_real_theorem(self, proof):
        self.write("RealStatements.v", "Definition decided := forall P : Prop, P \\/ ~ P.\n")
        self.accept_statements()
        theorem = f"Theorem decided : RealStatements.decided.\nProof. {proof} Qed.\n"
        needs = "From Shapcert Require RealStatements.\nRequire Classical ClassicalDescription.\n"
        self.write("Theorems.v", needs + THEOREMS + theorem)

    def copy(self, *patterns):
        for pattern in patterns:
            for source in filter(Path.is_file, ROOT.glob(pattern)):
                target = self.root / source.relative_to(ROOT)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, target)

    def add_solver(self):
        """The real program and its values, without the proofs about it."""
        names = ["Program.v", "Extract.v", "*.ml", "*.py"]
        self.copy("proofs/verified-values.jsonl", *(f"proofs/solver/{name}" for name in names))
        self.copy(*(f"proofs/programs/{name}" for name in ["Fractions.v", "Directives.v", "*.ml"]))

    def write(self, name, text):
        path = self.root / "proofs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def replace(self, name, old, new):
        text = (self.root / "proofs" / name).read_text()
        assert old in text
        self.write(name, text.replace(old, new, 1))

    def leave_old_record(self):
        self.record.parent.mkdir(parents=True)
        self.record.write_text("{}")

    def check(self):
        command = [self.root / "scripts/check-proofs"]
        return subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)

    def digest(self):
        command = ["cmake", "-P", self.root / "cmake/proof_digest.cmake"]
        return subprocess.check_output(command, text=True).strip()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "a project [copy]")


@pytest.fixture(scope="session")
def verified_solve():
    return ROOT / "build/proofs/verified-solve"
