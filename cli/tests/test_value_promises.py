"""What `value` owes by default: true certificates, no leak, and no lost work."""

import json
import math
import os
import resource

import pytest

FILES = ("train.csv", "test.csv", "--target", "y")
POLE = ("--kernel", "inverse-distance", "--offset", 0)


@pytest.fixture
def tables(tmp_path):
    def tables(train, test):
        (tmp_path / "train.csv").write_text("\n".join(train.split()))
        (tmp_path / "test.csv").write_text("\n".join(test.split()))

    return tables


@pytest.mark.parametrize("how", [(), ("--engine", "sampling", "--confidence", 0.99)])
@pytest.mark.parametrize("smoothing", [1e-3, 1e-15, 1e-30, 1e-60])
def test_log_loss_with_a_row_at_distance_0(shapcert, tables, smoothing, how):
    tables("x,y 0,a 1,b", "x,y 0,b")
    options = ("--k", 2, "--loss", "log", "--smoothing", smoothing)
    found = shapcert.json("value", *FILES, *POLE, *options, *how)
    miss = abs(float(found["values"][1]) - math.log(2 - smoothing) / 2)
    assert miss <= float(found["errors"][1]) < (0.2 if how else 1e-6)


@pytest.mark.parametrize(
    ("train", "k"),
    [
        ("x,y 0,a 0,b 1,b", 3),  # The rows at the pole tie, whatever else votes.
        ("x,y 0.5,b 1,a 1.5,a 3,a", 4),  # 1/0.5 = 1/1 + 1/1.5 + 1/3
        ("x,y 0.5,a 1,b 1.5,b 3,b", 4),
    ],
)
def test_the_holdout_settles_tied_votes_as_the_game_does(shapcert, tables, train, k):
    tables(train, "x,y 0,a")
    options = ("--k", k, "--loss", "hard", "--no-standardize", "--holdout", "test.csv")
    assert shapcert.json("value", *FILES, *POLE, *options)["removal"]["lowest"][0] == 0


@pytest.mark.parametrize("option", ["--weight-bits", "--target-bits"])
def test_covers_names_the_rounded_game(shapcert, tables, option):
    tables("x,y 0,1.5 1,2.25 3,7.5", "x,y 2,3.5")
    covers = shapcert.json("value", *FILES, option, 3)["covers"]
    assert "the rounded game" in covers and "rounded to" in covers
    assert ("true weights" in covers) == (option == "--target-bits")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        (("--drop", "ssn", "--id", "name", "--group", "p"), ["y", "name", "p", "x", "zone"]),
        (("--bin", "zone"), ["y", "zone"]),
    ],
)
def test_only_the_columns_that_were_used_are_shown(shapcert, tables, tmp_path, options, shown):
    rows = " ".join(f"secret{i},n{i},p{i % 2},{i * i},z{i % 2},c{i % 3 % 2}" for i in range(8))
    tables(*2 * [f"ssn,name,p,x,zone,y {rows}"])
    done = shapcert("value", *FILES, *options, "--html", "page.html", "--json")
    assert json.loads(done.stdout)["shown_columns"] == shown
    assert "secret" not in done.stdout + done.stderr + (tmp_path / "page.html").read_text()


GROUPED = "x,p,y " + " ".join(f"{i * i},p{i % 2},{i}.5" for i in range(200))


@pytest.mark.parametrize("full", ["--output", "--totals", "--html", "--per-query"])
def test_a_full_disk_at_one_output_loses_no_other(shapcert, tables, tmp_path, full):
    tables(GROUPED, "x,y 2,3.5")
    paths = {"--output": "v", "--totals": "t", "--html": "h", "--per-query": "q"}
    options = [word for pair in (paths | {full: "/dev/full"}).items() for word in pair]
    done = shapcert("value", *FILES, "--group", "p", "--json", *options, code=2)
    assert "cannot write /dev/full: No space" in done.stderr
    assert len(json.loads(done.stdout)["values"]) == 200
    assert {flag for flag, name in paths.items() if not (tmp_path / name).exists()} == {full}


def test_a_failed_save_does_not_stop_the_work(shapcert, tables):
    tables(GROUPED, "x,y 2,3.5")
    found = shapcert.json(
        "value", *FILES, "--group", "p", "--checkpoint", "saved",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )  # fmt: skip
    assert found["values"] == shapcert.json("value", *FILES, "--group", "p")["values"]
    assert "cannot write saved: File too large" in found["notes"][-1]


def test_the_draft_of_a_killed_run_with_the_same_process_id_is_no_obstacle(
    shapcert, tables, tmp_path
):
    tables("x,y 0,1.5 1,2.25", "x,y 2,3.5")
    shapcert(
        "value", *FILES, "--output", "values.csv",
        preexec_fn=lambda: (tmp_path / f".shapcert-{os.getpid()}.tmp").touch(),
    )  # fmt: skip
    assert len((tmp_path / "values.csv").read_text().split()) == 3
