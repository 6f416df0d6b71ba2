"""Limits, the expected time, progress, and --checkpoint."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest

ARRAYS = ("value", "x.npy", "q.npy", "--train-targets", "y.npy", "--test-targets", "yq.npy")
REGRESSION = (*ARRAYS, "--loss", "squared")


@pytest.fixture
def arrays(tmp_path):
    def arrays(rows, queries, classes=10):
        draw = np.random.default_rng(1)
        for x, y, count in (("x", "y", rows), ("q", "yq", queries)):
            np.save(tmp_path / x, draw.random((count, 2)))
            np.save(tmp_path / y, draw.integers(classes, size=count))

    return arrays


@contextmanager
def running(shapcert, *arguments, **streams):
    """Ends with kill -9."""
    command = [shapcert.path, *map(str, arguments)]
    with subprocess.Popen(command, cwd=shapcert.directory, text=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def queries_done(file):
    return json.loads(file.read_bytes().split(b"\n")[0])["queries_done"] if file.exists() else 0


@pytest.mark.parametrize(("queries", "classes"), [(10_000, 10), (1_000, 1_000)])
def test_ordinary_sizes_start_and_say_what_they_will_take(shapcert, arrays, queries, classes):
    arrays(50_000, queries, classes)
    options = ("--loss", "brier", "--k", 50, "--jobs", 1)
    with running(shapcert, *ARRAYS, *options, stderr=subprocess.PIPE) as process:
        line = process.stderr.readline()
    assert re.match(r"expected: +about \d+ \w+ on 1 thread, and [\d.]+ GB of memory", line)


def test_what_cannot_finish_is_refused(shapcert, arrays):
    arrays(150_000, 400_000)
    message = shapcert(*ARRAYS, "--loss", "brier", "--k", 200, code=3).stderr
    assert re.search(r"--max-steps.*would take about \d+ .*--queries", message)


def test_a_terminal_shows_the_time_that_is_left(shapcert, arrays):
    arrays(5_000, 100_000)
    screen, terminal = os.openpty()
    with running(shapcert, *REGRESSION, "--jobs", 1, stderr=terminal):
        os.close(terminal)
        text = ""
        while not re.search(r"\[\d+/100000\] queries, about \d+ \w+ left", text):
            text += os.read(screen, 4096).decode()
    os.close(screen)


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("--game match --spread", 4_000),
        ("--loss squared --k 2 --spread --per-query by.npy", 100),
        ("--game match --exact", 50),
    ],
)
def test_a_killed_run_resumes_to_the_same_bits(shapcert, arrays, tmp_path, options, rows):
    arguments = (*ARRAYS, *options.split())
    saved = tmp_path / "saved"
    # Slow builds need few queries to be caught halfway, and quick machines many.
    for queries in (2**power for power in range(10, 19)):
        arrays(rows, queries)
        saved.unlink(missing_ok=True)
        with running(
            shapcert, *arguments, "--jobs", 1, "--checkpoint", saved, "--output", "v"
        ) as p:
            while p.poll() is None and queries_done(saved) == 0:
                time.sleep(0.005)
        if (done := queries_done(saved)) < queries:
            break
    assert 0 < done < queries

    def results(*more):
        run = shapcert(*arguments, "--json", *more)
        return run.stderr, run.stdout, [file.read_bytes() for file in tmp_path.glob("by.npy")]

    summary, *resumed = results("--checkpoint", saved)
    assert f"{done} of {queries} queries were done" in summary
    assert resumed == list(results()[1:])
    summary, *again = results("--checkpoint", saved)
    assert again == resumed and f"{queries} of {queries} queries" in summary


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--k 4", "k was 5, and is now 4"),
        ("--spread", "spread was false"),
        ("--default 1.0000000001", "default was 1,"),
        ("--queries 3", "queries was none"),
        ("--no-standardize", "standardize was true"),
        ("--exact --kernel uniform", "other settings"),
    ],
)
def test_other_settings_are_refused(shapcert, arrays, tmp_path, options, message):
    arrays(20, 5)
    shapcert(*REGRESSION, "--checkpoint", "saved", "--default", 1)
    before = (tmp_path / "saved").read_bytes()
    default = () if "default" in options else ("--default", 1)
    refusal = shapcert(*REGRESSION, "--checkpoint", "saved", *default, *options.split(), code=2)
    assert message in refusal.stderr
    assert (tmp_path / "saved").read_bytes() == before


@pytest.mark.parametrize("changed", ["x.npy", "y.npy", "q.npy", "yq.npy"])
def test_one_changed_number_of_an_array_is_refused(shapcert, arrays, tmp_path, changed):
    arrays(20, 5)
    shapcert(*REGRESSION, "--checkpoint", "saved")
    array = np.load(tmp_path / changed)
    array.flat[-1] += 1
    np.save(tmp_path / changed, array)
    assert "other data" in shapcert(*REGRESSION, "--checkpoint", "saved", code=2).stderr


@pytest.mark.parametrize(
    "row", ["0.1000000000000000000001,a,1,2,p", "0.1,b,1,2,p", "0.1,a,1,3,p", "0.1,a,1,2,q"]
)
def test_one_changed_cell_of_a_table_is_refused(shapcert, tmp_path, row):
    def value(first, code):
        (tmp_path / "t.csv").write_text(f"x,c,y,z,by\n{first}\n2,a,3,1,p\n4,b,0,7,q\n5,b,2,2,q\n")
        options = ("--target", "y", "--target", "z", "--group", "by", "--checkpoint", "saved")
        return shapcert("value", "t.csv", *options, code=code).stderr

    value("0.1,a,1,2,p", 0)
    assert "other data" in value(row, 2)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda file: file[:-9], "damaged"),
        (lambda file: file[:-400] + bytes([file[-400] ^ 1]) + file[-399:], "damaged"),
        (lambda file: file.replace(b'"format":1', b'"format":2', 1), "format 2"),
        (lambda _: b"row,value\n1,2\n", "no checkpoint"),
        (lambda _: b"[" * 100_000, "no checkpoint"),
    ],
)
def test_a_spoiled_file_is_refused_and_kept(shapcert, arrays, tmp_path, spoil, message):
    arrays(20, 5)
    saved = tmp_path / "saved"
    shapcert(*REGRESSION, "--checkpoint", saved)
    saved.write_bytes(spoiled := spoil(saved.read_bytes()))
    assert message in shapcert(*REGRESSION, "--checkpoint", saved, code=2).stderr
    assert saved.read_bytes() == spoiled


@pytest.mark.parametrize("options", ["x.npy", "v --output v", "-", "/dev/null", "absent/saved"])
def test_a_checkpoint_needs_a_file_of_its_own(shapcert, arrays, options):
    arrays(20, 5)
    shapcert(*REGRESSION, "--checkpoint", *options.split(), code=2)
