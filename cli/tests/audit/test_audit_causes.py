"""Faults that only special cases reach, and several faults in one valuator."""

import json
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from valuators.sizes import SKIP_MANY

VALUATORS = Path(__file__).parents[1] / "valuators"
ODD = [sys.executable, VALUATORS / "odd.py"]
SEEDS = range(1, 1 + int(os.environ.get("AUDIT_SEEDS", 2)))
SMALL = "--max-points 40 --skip batches"


def audit(shapcert, name, game, code=1):
    return shapcert.json("audit", *SKIP_MANY, "--game", *game.split(), "--", *ODD, name, code=code)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("name", "game", "rows", "cause"),
    [
        ("caps_k", "match", 10, "when K is above 8, and N above K"),
        ("zero_ranked_last", "match", 2, "when a row is at distance 0"),
        ("strict_radius", "threshold --max-points 7", 1, "when a row is exactly at the radius"),
        ("expands_squares_in_float32", "match --float32", 2, "far from the origin"),
        ("clamped_interval", "vote --tie lose --max-points 7", 3, "with unequal weights"),
    ],
)
@pytest.mark.thinned(3)
def test_a_hidden_fault_is_caught_and_a_right_valuator_is_not(
    shapcert, seed, name, game, rows, cause
):
    options = f"{game} --seed {seed} --skip batches,large"
    [failure] = audit(shapcert, name, options)["failures"]
    assert (failure["kind"], failure["cause"]) == ("wrong-value", cause)
    assert len(failure["request"]["x_train"]) <= rows + 1
    assert shapcert.json("replay", failure["saved"], code=1)["verdict"] == "fail"
    assert audit(shapcert, "right", options, code=0)["checked"] > 80


def test_the_planted_clamp_gives_the_values_of_the_published_one(monkeypatch):
    monkeypatch.syspath_prepend(VALUATORS)
    from odd import clamped_duel

    assert clamped_duel([-7, 3, -3], 2) == pytest.approx([-1 / 2, 1 / 3, -1 / 6])


@pytest.mark.parametrize(
    ("name", "game", "causes"),
    [
        ("euclid_and_base_case", "match --metric cosine", ["when N < K", None]),
        (
            "three_faults",
            "match",
            ["when N < K", "when a row is at distance 0", "when K is above 8, and N above K"],
        ),
        ("two_errors", "match", ["when N = 1", "with several queries"]),
        (
            "nan_in_two_places",
            "match",
            ["when N = 1", "in several dimensions, where the metric matters"],
        ),
    ],
)
def test_one_fault_does_not_hide_another(shapcert, name, game, causes):
    report = audit(shapcert, name, f"{game} {SMALL} --junit out.xml")
    assert [failure.get("cause") for failure in report["failures"]] == causes
    failed = sum(tag["failed"] for tag in report["tags"])
    assert sum(failure["cases"] for failure in report["failures"]) == failed
    assert len(list(shapcert.directory.glob("counterexamples/*"))) == len(causes)
    tests = ElementTree.parse(shapcert.directory / "out.xml").iter("testcase")
    names = [test.get("name") for test in tests]
    assert len(set(names)) == len(names)


def test_a_convention_does_not_hide_a_fault(shapcert):
    failures = audit(shapcert, "over_k_and_base_case", f"match {SMALL}")["failures"]
    [convention] = [failure for failure in failures if "flags" in failure]
    [fault] = [failure for failure in failures if "flags" not in failure]
    assert convention["flags"] == ["--scale", "1/k"]
    assert "does not explain every failure" in convention["diagnosis"]
    assert fault["cause"] == "when N < K"


def requests_of(shapcert, *options):
    lines = shapcert("vectors", "--game", "match", "--max-points", 120, *options).stdout
    return [json.loads(line)["request"] for line in lines.splitlines()]


def test_a_metric_is_named_only_when_asked_for(shapcert):
    assert not any("metric" in request for request in requests_of(shapcert))
    assert {request["metric"] for request in requests_of(shapcert, "--metric=cosine")} == {"cosine"}


@pytest.mark.parametrize("metric", ["cosine", "manhattan"])
def test_an_ignored_metric_is_caught(shapcert, root, metric):
    euclid = [sys.executable, root / "examples/valuators/plain.py"]
    arguments = [*SKIP_MANY, "--game", "match", "--metric", metric]
    [failure] = shapcert.json("audit", *arguments, "--", *euclid, code=1)["failures"]
    assert failure["flags"] == ["--metric", "euclidean"]
    assert len(failure["request"]["x_train"]) == 2
    assert shapcert.json("replay", failure["saved"], "--", *ODD, "right")["verdict"] == "pass"


def test_k_and_min_points_choose_the_cases(shapcert):
    requests = requests_of(shapcert, "--k", 10, "--min-points", 9)
    assert {request["k"] for request in requests} == {10}
    assert {10, 11, 30} <= {len(request["y_train"]) for request in requests} <= set(range(9, 121))
    [failure] = audit(shapcert, "caps_k", f"match --k 10 --min-points 12 {SMALL}")["failures"]
    assert (failure["request"]["k"], len(failure["request"]["x_train"])) == (10, 12)
