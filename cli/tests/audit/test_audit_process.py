"""Valuators that hang, crash, chatter or never stop, and an audit that is itself killed."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from valuators.sizes import SKIP_MANY

ODD = [sys.executable, Path(__file__).parents[1] / "valuators/odd.py"]


def audit(shapcert, *arguments, code=1):
    return shapcert.json("audit", *SKIP_MANY, "--game", "match", *arguments, code=code)


def skipped_unasked(report):
    return [skip for skip in report["skips"] if not skip["reason"].startswith("--skip")]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def recorded_pids(shapcert):
    file = shapcert.directory / "pids"
    return file.read_text().split() if file.exists() else []


def assert_no_orphans(shapcert):
    pids = recorded_pids(shapcert)
    assert pids
    assert eventually(lambda: not any(map(is_running, pids)))


def test_a_hang_is_stopped_with_its_children_and_the_audit_goes_on(shapcert):
    report = audit(shapcert, "--timeout", 2, "--max-points", 10, "--", *ODD, "hangs_on_one_point")
    hang, wrong = report["failures"]
    assert (hang["kind"], len(hang["request"]["x_train"])) == ("timeout", 1)
    assert wrong["flags"] == ["--aggregate", "sum"]
    assert_no_orphans(shapcert)
    assert "-- COMMAND" in shapcert("replay", hang["saved"], code=2).stderr


def test_a_valuator_that_never_answers_gets_few_chances(shapcert):
    report = audit(shapcert, "--timeout", 0.05, "--", "sleep", 600)
    [failure] = report["failures"]
    assert (failure["kind"], failure["cases"]) == ("timeout", 5)
    assert "flush" in failure["diagnosis"]
    assert report["skipped"] == report["cases"] - 5


@pytest.mark.parametrize(
    ("name", "kind", "message"),
    [
        ("aborts", "crash", "signal 6"),
        ("chatters", "protocol", "fitting..."),
        ("never_ends", "protocol", "went on past 4 MiB"),
    ],
)
def test_it_is_restarted_after_a_finding(shapcert, name, kind, message):
    report = audit(shapcert, "--", *ODD, name)
    [failure] = report["failures"]
    assert failure["kind"] == kind and message in failure["message"]
    assert failure["cases"] <= 3 and not skipped_unasked(report)


@pytest.mark.parametrize(
    ("command", "kind", "message"),
    [
        (["true"], "crash", "exited with status 0"),
        (["yes"], "protocol", 'printed "y"'),
        (["cat"], "protocol", "exactly one of"),
        (["cat", "/dev/stdin"], "protocol", "exactly one of"),
        (["printf", "half"], "crash", '"half" with no line feed'),
        (["echo", "$HOME; *"], "protocol", "$HOME; *"),
    ],
)
def test_a_program_that_is_no_valuator_fails(shapcert, command, kind, message):
    [failure] = audit(shapcert, "--", *command)["failures"]
    assert failure["kind"] == kind and message in failure["message"]


def test_a_valuator_that_fails_on_import_gives_its_error_at_once(shapcert, schema):
    command = [sys.executable, "-c", "open('starts', 'a').write('x'); import no_such_module"]
    text = shapcert("audit", "--game", "match", "--", *command, code=1).stdout
    assert "answered no request" in text and "No module named 'no_such_module'" in text
    assert "x_train" not in text
    assert [file.read_text() for file in shapcert.directory.iterdir()] == ["x"]
    report = audit(shapcert, "--html", "out.html", "--", *command)
    schema("audit-report").validate(report)
    assert report["failures"][0]["at_start"]
    assert "x_train" not in (shapcert.directory / "out.html").read_text()


def test_an_import_that_fails_after_the_first_request_gets_three_chances(shapcert):
    [failure] = audit(shapcert, "--", *ODD, "imports_late")["failures"]
    assert failure["at_start"] and "no_such_module" in failure["stderr"]
    shapcert("replay", failure["saved"], "--", *ODD, "right")
    assert len((shapcert.directory / "starts").read_text().split()) == 3


@pytest.mark.parametrize("closed", [[0], [2], [0, 2]])
def test_an_audit_runs_with_a_stream_closed(shapcert, closed):
    def close():
        for stream in closed:
            os.close(stream)

    arguments = ["--game", "match", "--max-points", 3, "--", *ODD, "base_case"]
    assert shapcert.json("audit", *arguments, code=1, preexec_fn=close)["checked"] > 20


def test_a_closed_standard_output_is_an_error(shapcert):
    arguments = ["--game", "match", "--max-points", 3, "--", *ODD, "right"]
    done = shapcert("audit", *arguments, code=2, preexec_fn=lambda: os.close(1))
    assert "standard output" in done.stderr


def test_a_crash_shows_the_end_of_standard_error(shapcert):
    [failure] = audit(shapcert, "--max-points", 2, "--", *ODD, "dies_just_above_k")["failures"]
    assert "IndexError" in failure["stderr"]


def test_a_flood_on_standard_error_blocks_nothing(shapcert):
    assert not skipped_unasked(audit(shapcert, "--", *ODD, "floods_stderr", code=0))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_killed_audit_leaves_no_orphan_and_no_file(shapcert, ending):
    command = [shapcert.path, "audit", "--game", "match", "--html", "a.html", "--", *ODD, "hangs"]
    with subprocess.Popen(
        command,
        cwd=shapcert.directory,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert eventually(lambda: recorded_pids(shapcert))
        process.send_signal(ending)
    assert process.returncode != 0
    assert_no_orphans(shapcert)
    assert [file.name for file in shapcert.directory.iterdir()] == ["pids"]
