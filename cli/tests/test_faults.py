"""Limits, interruptions and failed writes: no crash, no half-written file and no exit code 0."""

import json
import os
import resource
import signal
import subprocess
import time

import pytest


def regression(weights, k, **changes):
    rules = {"game": "regression", "k": k, "loss": "squared", "query_target": 0, "default": 0}
    return json.dumps(rules | {"weights": weights, "targets": list(range(len(weights)))} | changes)


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


@pytest.fixture
def small_memory(shapcert):
    if any(sanitizer in shapcert.path for sanitizer in ("/asan/", "/tsan/")):
        return None  # A sanitizer reserves terabytes of address space.
    return limit(resource.RLIMIT_AS, 2 << 30)


POWERS_OF_THREE = regression([str(3**j) for j in range(80)], 80)
DISTINCT_SUMS = ",".join(str(3**j) for j in range(60))


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("solve -", regression(["1e999999999999"], 1)),
        ("solve -", POWERS_OF_THREE),
        ("solve - --engine counting", POWERS_OF_THREE),
        ("solve - --engine subsets", regression([1] * 30, 3)),
        ("solve - --epsilon 1e-99999 --engine exp-sum", regression([1, 2, 3], 2)),
        ("solve /dev/zero", ""),
        ("gadget output-size 60", ""),
        (f"gadget count --items {DISTINCT_SUMS} --target 13", ""),
        ("gadget matrix --dummies 0,99999999999999999999", ""),
        ("gadget parsimony -", "p cnf 100 1\n1 0\n"),
        ("gadget parsimony -", "p cnf 30 99\n" + "1 0\n" * 99),
    ],
    ids=range(11),
)
def test_work_past_a_limit_is_refused(shapcert, small_memory, arguments, text):
    done = shapcert(*arguments.split(), input=text, preexec_fn=small_memory, code=3)
    assert "limit" in done.stderr and not done.stdout


def test_deep_nesting_is_bad_input(shapcert, small_memory):
    done = shapcert("solve", "-", input="[" * 200_000, preexec_fn=small_memory, code=2)
    assert "nested past the limit" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_the_old_report(shapcert, tmp_path, stop):
    (tmp_path / "report.html").write_text("old")
    command = [shapcert.path, "certify", "--profile", "paper", "--html", "report.html"]
    with subprocess.Popen(
        command, cwd=tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        time.sleep(0.5)
        process.send_signal(stop)
    assert process.returncode == -stop
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.html": "old"}


def test_a_full_disk_leaves_the_old_report(shapcert, tmp_path):
    (tmp_path / "report.html").write_text("old")
    arguments = ("certify", "--only", "lyu/numbers", "--html", "report.html")
    done = shapcert(*arguments, preexec_fn=limit(resource.RLIMIT_FSIZE, 1000), code=2)
    assert "report.html" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.html": "old"}


@pytest.mark.parametrize(
    "arguments", ["certify --list", "gadget output-size 3", "vectors --game match", "--help"]
)
def test_output_that_goes_nowhere_is_no_success(shapcert, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    for output in (writer, os.open("/dev/full", os.O_WRONLY)):
        command = [shapcert.path, *arguments.split()]
        assert subprocess.run(command, stdout=output, check=False).returncode != 0
        os.close(output)


def test_an_unwritable_report_is_refused_before_the_work(shapcert):
    assert "none/report.xml" in shapcert("certify", "--junit", "none/report.xml", code=2).stderr
