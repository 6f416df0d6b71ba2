"""Standard errors, values by query, the holdout and several targets, by their definitions."""

import csv
import io
import math
import random
import statistics
from fractions import Fraction

import numpy as np
import pytest

HEADER = ("by", "u", "v", "y", "z", "label")
PLAIN = ("--no-standardize", "--kernel", "uniform", "--k", 3)


def rows_of(count, seed):
    draw = random.Random(seed)
    points = [(draw.random(), draw.random()) for _ in range(count)]
    return [
        ("pqr"[i % 3], u, v, round(9 * u + draw.random(), 2), round(v - u, 2), "abc"[int(3 * v)])
        for i, (u, v) in enumerate(points)
    ]


TRAIN, TEST, HOLDOUT = rows_of(20, 1), rows_of(5, 2), rows_of(6, 3)


@pytest.fixture(autouse=True)
def write(table_writer):
    write = table_writer(HEADER)
    for name, rows in (("train.csv", TRAIN), ("test.csv", TEST), ("holdout.csv", HOLDOUT)):
        write(name, rows)
    return write


def roles(*targets, group=False):
    others = [name for name in ("y", "z", "label") if name not in targets]
    pairs = [("--target", name) for name in targets] + [("--drop", name) for name in others]
    return [*(word for pair in pairs for word in pair), "--group" if group else "--drop", "by"]


def floats(texts):
    return np.array([float(Fraction(text)) for text in texts])


@pytest.mark.parametrize(
    ("targets", "group", "options"),
    [
        (["y"], True, ""),
        (["y", "z"], False, "--value banzhaf"),
        (["y"], False, "--value loo --epsilon 1e-30"),
        (["label"], False, "--game match"),
        (["label"], True, "--game match --aggregate sum"),
        (["label"], True, "--radius 0.4 --exact"),
    ],
)
def test_spread_and_values_by_query_are_those_of_single_queries(
    shapcert, write, tmp_path, targets, group, options
):
    common = (*roles(*targets, group=group), *options.split())
    singles = [shapcert.json("value", "train.csv", write("one.csv", [q]), *common) for q in TEST]
    by_query = np.array([floats(single["values"]) for single in singles])
    both = ("value", "train.csv", "test.csv", *common)
    plain, report = shapcert.json(*both), shapcert.json(*both, "--spread")
    assert (report["values"], report["errors"]) == (plain["values"], plain["errors"])
    assert "standard_errors" not in plain

    def expected(columns):
        factor = len(TEST) if "sum" in options else 1
        return pytest.approx(factor * columns.std(0, ddof=1) / math.sqrt(len(TEST)), abs=1e-7)

    assert floats(report["standard_errors"]) == expected(by_query)
    if group:
        sums = np.column_stack([by_query[:, g::3].sum(1) for g in range(3)])
        assert floats(p["standard_error"] for p in report["providers"]) == expected(sums)
    kept = shapcert.json(*both, "--spread", "--per-query", "q.npy", "--jobs", 1)
    assert np.load(tmp_path / "q.npy") == pytest.approx(by_query, abs=1e-7)
    assert floats(kept["standard_errors"]) == expected(by_query)


def test_the_tables_and_the_summary_keep_the_two_doubts_apart(shapcert, tmp_path):
    arguments = ("value", "train.csv", "test.csv", *roles("y", group=True))
    assert "--spread estimates" in shapcert(*arguments).stderr
    done = shapcert(*arguments, "--spread", "--totals", "totals.csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert list(rows[0]) == ["row", "value", "error", "provider", "standard_error"]
    assert (tmp_path / "totals.csv").read_text().startswith("provider,rows,value,error,standard_e")
    above = sum(float(row["value"]) > 2 * float(row["standard_error"]) for row in rows)
    assert 0 < above < 20 and f"{above} as far above" in done.stderr


def test_equal_queries_have_no_spread_and_huge_targets_keep_theirs(shapcert, write):
    write("same.csv", TEST[:1] * 300)
    report = shapcert.json("value", "train.csv", "same.csv", *roles("y"), "--spread", "--k", 1)
    assert set(report["standard_errors"]) == {"0"}
    found = []
    for unit in ("", "e200"):
        write("a.csv", [(x, f"{x * x % 7}{unit}") for x in range(6)], ("x", "y"))
        report = shapcert.json("value", "a.csv", "--target", "y", *PLAIN, "--spread")
        found.append([Fraction(error) for error in report["standard_errors"]])
    assert floats(error / 10**400 for error in found[1]) == pytest.approx(floats(found[0]))


def test_the_match_games_spread_over_many_queries_with_no_test_set(shapcert, write, tmp_path):
    arguments = ("value", write("many.csv", rows_of(75, 4)), *roles("label", group=True))
    arguments += ("--game", "match")
    shapcert(*arguments, "--per-query", "q.npy")
    by_query = np.load(tmp_path / "q.npy")
    by_query = np.column_stack([by_query, *(by_query[:, g::3].sum(1) for g in range(3))])
    report = shapcert.json(*arguments, "--spread", "--jobs", 1)
    found = report["standard_errors"] + [p["standard_error"] for p in report["providers"]]
    assert floats(found) == pytest.approx(by_query.std(0, ddof=1) / math.sqrt(75), rel=1e-9)


def test_a_sample_of_queries_names_its_rows(shapcert, tmp_path):
    arguments = ("value", "train.csv", *roles("y"), "--per-query")
    shapcert(*arguments, "all.npy")
    rows = np.array(shapcert.json(*arguments, "some.npy", "--queries", 4)["query_rows"]) - 1
    every = np.load(tmp_path / "all.npy")
    assert np.load(tmp_path / "some.npy") == pytest.approx(every[rows])
    assert not every.diagonal().any()


@pytest.mark.parametrize(
    "options",
    [
        "--kernel uniform --exact",
        "--loss absolute --k 2",
        "--loss absolute --weight-bits 2 --target-bits 3 --exact",
        "--game jia-regression",
        "--value banzhaf --aggregate sum",
    ],
)
def test_several_targets_give_the_mean_of_their_values(shapcert, options):
    y, z, both = (
        shapcert.json("value", "train.csv", "test.csv", *roles(*targets), *options.split())
        for targets in ("y", "z", "yz")
    )
    assert (both["targets"], both["features"]) == (["y", "z"], ["u", "v"])
    for row in range(len(TRAIN)):
        a, b, mean = (Fraction(report["values"][row]) for report in (y, z, both))
        allowed = sum(Fraction(report["errors"][row]) for report in (y, z, both))
        assert abs((a + b) / 2 - mean) <= allowed < 1e-5


def test_sampled_values_of_several_targets_keep_their_errors(shapcert):
    arguments = ("value", "train.csv", "test.csv", *roles("y", "z"), "--loss", "absolute", "--k", 2)
    truth = floats(shapcert.json(*arguments)["values"])
    report = shapcert.json(*arguments, "--engine", "sampling", "--confidence", 0.999, "--spread")
    assert (abs(floats(report["values"]) - truth) <= floats(report["errors"])).all()


def holdout_losses(rows, loss):
    for query in HOLDOUT:
        yield loss(sorted(rows, key=lambda row: math.dist(row[1:3], query[1:3]))[:3], query)


def squared(window, query, columns=(3,)):
    return statistics.mean((statistics.mean(r[c] for r in window) - query[c]) ** 2 for c in columns)


def share(window, query):
    return sum(row[5] == query[5] for row in window) / 3


@pytest.mark.parametrize(
    ("targets", "options", "loss"),
    [
        (["y"], "", squared),
        (["y", "z"], "", lambda window, query: squared(window, query, (3, 4))),
        (["label"], "--game match", lambda *game: 1 - share(*game)),
        (["label"], "--loss log", lambda *game: -math.log(0.999 * share(*game) + 0.001 / 3)),
    ],
)
def test_the_holdouts_losses_are_those_of_the_rows_that_stay(shapcert, targets, options, loss):
    arguments = ("value", "train.csv", "test.csv", *roles(*targets), *PLAIN, *options.split())
    report = shapcert.json(*arguments, "--holdout", "holdout.csv")
    assert report["values"] == shapcert.json(*arguments)["values"]
    assert not any("flatters" in note for note in report["notes"])
    rising = [TRAIN[i] for i in np.argsort(floats(report["values"]), kind="stable")]
    removal = report["removal"]
    assert removal["removed"] == [0, 1, 2, 3, 4, 5, 6, 8, 10]
    start = np.array(list(holdout_losses(TRAIN, loss)))
    for step, count in enumerate(removal["removed"]):
        losses = np.array(list(holdout_losses(rising[count:], loss)))
        assert removal["lowest"][step] == pytest.approx(losses.mean())
        spread = (losses - start).std(ddof=1) / math.sqrt(len(HOLDOUT))
        assert removal["lowest_standard_errors"][step] == pytest.approx(spread)
        without_highest = holdout_losses(rising[: len(rising) - count], loss)
        assert removal["highest"][step] == pytest.approx(statistics.mean(without_highest))
    assert removal["random"][0] == removal["lowest"][0]
    again = (*arguments, "--holdout", "holdout.csv", "--jobs", 1)
    assert shapcert.json(*again)["removal"] == removal
    assert shapcert.json(*again, "--seed", 2)["removal"]["random"] != removal["random"]


def test_a_holdout_of_arrays_is_that_of_the_table(shapcert, tmp_path):
    for name, rows in (("train", TRAIN), ("holdout", HOLDOUT)):
        np.save(tmp_path / f"{name}.npy", [row[1:3] for row in rows])
    table = shapcert.json("value", "train.csv", *roles("y", "z"), "--holdout", "holdout.csv")
    arrays = shapcert.json(
        *("value", "train.npy", "--train-targets", "train.csv", "--target", "y", "--target", "z"),
        *("--holdout", "holdout.npy", "--holdout-targets", "holdout.csv"),
    )
    assert arrays["removal"]["lowest"] == pytest.approx(table["removal"]["lowest"])


def test_a_class_of_the_holdout_alone_is_noted_and_changes_no_value(shapcert, write):
    arguments = ("value", "train.csv", "test.csv", *roles("label"))
    misspelt = [(*HOLDOUT[0][:5], "a.")]
    refusal = shapcert(*arguments, "--holdout", write("h.csv", misspelt), code=2).stderr
    assert "--holdout: h.csv: row 1" in refusal and "or that of any other query" in refusal
    report = shapcert.json(*arguments, "--holdout", write("h.csv", [*misspelt, HOLDOUT[1]]))
    assert 'with the holdout, no training row has the class "a."' in report["notes"]
    assert report["values"] == shapcert.json(*arguments)["values"]


@pytest.mark.parametrize("used", ["train.csv", "test.csv"])
def test_a_holdout_that_made_the_values_gets_a_warning(shapcert, used):
    arguments = ("value", "train.csv", "test.csv", *roles("y", group=True), "--holdout", used)
    assert "flatters" in shapcert(*arguments).stderr


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--target y --target y", 2, "names a column twice"),
        ("--target y --target label", 2, "must all be numbers"),
        ("--target y --target z --loss brier", 2, "takes one target a row"),
        ("--target y --target z --drop z", 2, '"z" is the target'),
        ("--target y --target z --export-query 1", 2, "one target"),
        ("--target y --spread --queries 1", 2, "at least two queries"),
        ("--target y --per-query q.npy --max-memory 5e-7", 3, "memory"),
        ("--target y --per-query test.csv", 2, "would overwrite"),
        ("--target y --holdout holdout.csv --html holdout.csv", 2, "would overwrite"),
        ("--target y --holdout absent.csv", 2, "--holdout: cannot read"),
        ("--target y --holdout x.npy", 2, "both be tables"),
    ],
)
def test_refusals_name_the_cause(shapcert, options, code, message):
    assert message in shapcert("value", "train.csv", "test.csv", *options.split(), code=code).stderr
