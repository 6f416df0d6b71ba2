"""scripts/prove says what it needs before it installs or compiles anything."""

import os
import subprocess

import pytest

NO_LIBRARY = {"coqtop": "echo Unable to locate library"}


def prove(project, tools, **variables):
    """With stand-ins for some programs."""
    folder = project.root / "bin"
    folder.mkdir()
    for name, body in ({"apt-get": "exit 77"} | tools).items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    variables["PATH"] = f"{folder}:{os.environ['PATH']}"
    command = [project.root / "scripts/prove"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        ({"coqc": "echo 8.12.0 4.08.1"}, "bin/coqc is Coq 8.12.0"),
        ({"coqc": "exit 2"}, "bin/coqc does not run"),
        ({"coqtop": "echo HB.structures"}, "MathComp is of version 2"),
        (NO_LIBRARY, "MathComp's algebra is missing"),
        (NO_LIBRARY | {"apt-cache": "echo '  Candidate: 8.20.1'"}, "package is of Coq 8.20.1"),
        ({"ocamlfind": "exit 2"}, "OCaml's zarith is missing"),
    ],
)
def test_other_tools_are_named(project, tools, cause):
    done = prove(project, tools)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Coq 8.16 and MathComp 1.15" in done.stderr
    assert not (project.root / "build/proofs").exists()


def test_another_version_is_tried_on_request(project):
    done = prove(project, {"coqc": "echo 8.12.0; exit 1"}, SHAPCERT_ANY_COQ="1")
    assert "the proofs do not compile" in done.stderr
