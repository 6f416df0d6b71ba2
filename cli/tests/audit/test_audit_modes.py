"""A valuator's own game, a randomised valuator, and cases from a maintainer's table."""

import json
import os
import random
import shlex
import sys
from pathlib import Path

import pytest
from valuators.sizes import SKIP_MANY

VALUATORS = Path(__file__).parents[1] / "valuators"
OWN = [sys.executable, VALUATORS / "own.py"]
SAMPLING = [sys.executable, VALUATORS / "sampling.py"]
ODD = [sys.executable, VALUATORS / "odd.py"]
SEEDS = range(1, 1 + int(os.environ.get("AUDIT_SEEDS", 1)))
QUICK_OWN = "--game own --max-points 5 --skip batches"


@pytest.fixture
def audit(shapcert, schema):
    def run(options, *command, code=0):
        report = shapcert.json("audit", *SKIP_MANY, *options.split(), "--", *command, code=code)
        schema("audit-report").validate(report)
        return report

    return run


def test_an_own_game_is_checked_up_to_ten_rows(audit):
    report = audit("--game own --skip batches", *OWN)
    assert report["largest_checked"] == 10 and report["checked"] > 90
    assert "taken on trust" in report["notes"][0]


@pytest.mark.parametrize(
    ("options", "habit"),
    [
        ("", "exact"),
        ("", "exact-on-rounded-utilities"),
        ("--value owen", ""),
        ("--loss log", ""),
        ("--aggregate sum", "sums"),
        ("--empty-utility 0", "forgets-empty"),
    ],
)
def test_right_values_of_an_own_game_pass(audit, options, habit):
    assert audit(f"{QUICK_OWN} {options}", *OWN, habit)["checked"] > 40


@pytest.mark.parametrize(
    ("habit", "kind", "words"),
    [
        ("swaps", "wrong-value", "the right sum"),
        ("almost-exact", "wrong-value", "claims to be exact"),
        ("sums", "wrong-value", "--aggregate sum"),
        ("forgets-empty", "wrong-value", "--empty-utility 0"),
        ("none", "protocol", 'also has "utilities"'),
        ("short", "protocol", "1 entries for 2 coalitions"),
        ("nan", "not-finite", "utility 0"),
    ],
)
def test_a_fault_in_an_own_game_is_found(shapcert, audit, habit, kind, words):
    # A protocol failure costs a restart.
    options = QUICK_OWN if kind != "protocol" else "--game own --max-points 1 --skip n-below-k"
    [failure] = audit(options, *OWN, habit, code=1)["failures"]
    assert failure["kind"] == kind
    assert words in failure["message"] + failure.get("diagnosis", "")
    assert shapcert.json("replay", failure["saved"], code=1)["failures"][0]["kind"] == kind


def test_constant_utilities_earn_no_pass(audit):
    assert audit(QUICK_OWN, *OWN, "constant", code=3)["checked"] == 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "habit"), [("match", ""), ("regression", ""), ("vote", ""), ("own", "own")]
)
def test_an_unbiased_valuator_passes(audit, seed, game, habit):
    report = audit(f"--game {game} --unbiased --seed {seed} --max-points 7", *SAMPLING, 30, habit)
    assert report["checked"] >= 12 and "1 in 1,000" in report["tolerance"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "orders", "habit"),
    [
        ("match", 30, "inflates"),
        ("match", 2, "inflates-past-k"),
        ("regression", 30, "inflates-one"),
        ("soft-label", 30, "truncates"),
    ],
)
def test_a_bias_is_caught(audit, seed, game, orders, habit):
    report = audit(f"--game {game} --unbiased --seed {seed}", *SAMPLING, orders, habit, code=1)
    [failure] = report["failures"]
    assert failure["kind"] == "biased" and failure["wrong_rows"]
    assert not any("not guaranteed" in note for note in report["notes"])


def test_a_bias_is_replayed_with_new_seeds(shapcert, audit):
    options = "--game match --unbiased --min-points 3"
    [failure] = audit(options, *SAMPLING, 30, "inflates", code=1)["failures"]
    assert "-- COMMAND" in shapcert("replay", failure["saved"], code=2).stderr
    assert (
        "biased"
        in shapcert("replay", failure["saved"], "--", *SAMPLING, 30, "inflates", code=1).stdout
    )
    assert shapcert.json("replay", failure["saved"], "--", *SAMPLING, 30)["verdict"] == "pass"


def test_an_ignored_seed_is_named(audit):
    [failure] = audit("--game match --unbiased", *SAMPLING, 1, "ignores-seed", code=1)["failures"]
    assert "use the request's seed" in failure["diagnosis"]


def test_a_broken_assumption_is_stated(audit):
    report = audit("--game match --unbiased", *SAMPLING, 5, "hundredfold", code=1)
    assert any("not guaranteed" in note for note in report["notes"])


def test_noise_that_could_hide_a_bias_earns_no_pass(audit):
    report = audit("--game match --unbiased --max-points 3", *SAMPLING, 1, "roars", code=3)
    assert report["failures"] == [] and "neither shown nor ruled out" in report["notes"][-1]


def test_a_seed_that_crashes_it_is_saved(shapcert, audit):
    options = "--game match --unbiased --max-points 3"
    [failure] = audit(options, *SAMPLING, 30, "stumbles", code=1)["failures"]
    assert failure["kind"] == "crash" and failure["request"]["seed"] % 50 == 0
    shapcert("replay", failure["saved"], "--", *SAMPLING, 30, "stumbles", code=1)


@pytest.fixture
def table(shapcert):
    """Rows repeat, features tie, and one column is text."""
    draw = random.Random(1)
    for name, rows in [("train", 400), ("test", 12)]:
        lines = [
            f"{draw.randrange(2000, 2030)},{draw.randrange(50) / 10},{draw.choice('ab')},"
            f"{draw.choice(['no', 'yes'])},{draw.randrange(1000) / 100}"
            for _ in range(rows)
        ]
        text = "\n".join(["year,size,kind,label,price", *lines, *lines[:3]])
        (shapcert.directory / f"{name}.csv").write_text(text)
    return "--data train.csv test.csv"


@pytest.mark.parametrize(
    "game",
    [
        "match --target label",
        "match --target label --float32 --drop year",
        "match --target label --metric cosine --drop year",
        "regression --target price --max-points 10",
        "threshold --target label --max-points 10",
        "vote --target label --max-points 10",
    ],
)
def test_a_right_valuator_passes_on_a_table_with_ties(audit, table, game):
    report = audit(f"{table} --game {game}", *ODD, "right")
    assert report["checked"] >= 30
    assert {tag["tag"] for tag in report["tags"]} == {"table-parts", "whole-table"}


def test_cases_are_rows_of_the_table_and_the_report_says_how_many(shapcert, audit, table):
    spy = ["sh", "-c", 'tee requests | "$@"', "spy", *ODD, "right"]
    report = audit(f"{table} --game match --target label", *spy)
    lines = (shapcert.directory / "train.csv").read_text().splitlines()[1:]
    rows = {
        (float(year), float(size), float(price), kind == "a", kind == "b", label == "yes")
        for year, size, kind, label, price in (line.split(",") for line in lines)
    }
    for line in (shapcert.directory / "requests").read_text().splitlines():
        request = json.loads(line)
        assert {
            (*x, y) for x, y in zip(request["x_train"], request["y_train"], strict=True)
        } <= rows
    assert 390 <= report["largest_checked"] <= 403
    assert "of the table's 403 rows" in report["notes"][0]


def test_a_fault_that_needs_the_tables_size_is_found_and_replayed(shapcert, table):
    options = ["--game", "match", *table.split(), "--target", "label", "--case-sensitive"]
    text = shapcert("audit", *options, "--", *ODD, "batched_rows", code=1).stdout
    assert shlex.split(text.splitlines()[0])[2 : 2 + len(options)] == options
    [saved] = shapcert.directory.glob("counterexamples/*")
    (shapcert.directory / "train.csv").unlink()
    [failure] = shapcert.json("replay", saved, "--", *ODD, "batched_rows", code=1)["failures"]
    assert 256 < len(failure["expected"]) < 270


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game match", "--target is required"),
        ("--game match --target colour", "colour"),
        ("--game regression --target label", "label"),
        ("--game majority --target year", "takes two classes, and there are 30"),
        ("--game match --target label --ties", "without --data"),
        ("--game match --target label --html train.csv", "would overwrite"),
    ],
)
def test_a_table_that_does_not_suit_is_refused(shapcert, table, options, cause):
    assert cause in shapcert("audit", *table.split(), *options.split(), "--", "true", code=2).stderr
