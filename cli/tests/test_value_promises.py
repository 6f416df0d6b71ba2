"""What `value` owes by default: true certificates, no leak, and no lost work."""

import math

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
