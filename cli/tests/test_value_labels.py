"""Suggestions, query weights, classes and what is lost without a provider, by their definitions."""

import csv
import io
import json
import math
import random
import subprocess
import time
from collections import Counter
from fractions import Fraction
from statistics import mean

import numpy as np
import pytest

HEADER = ("by", "u", "v", "y", "label", "w")
PLAIN = ("--no-standardize", "--k", 3)


def rows_of(count, seed):
    """On a small grid, so that rows tie and repeat."""
    draw = random.Random(seed)
    cells = ("pqr", range(4), range(3), (1.5, 2, 7, -3.25), "aaabc", (0, 0.1, 1, 2.5, 30))
    return [tuple(map(draw.choice, cells)) for _ in range(count)]


TRAIN, TEST = rows_of(14, 1), rows_of(9, 2)


@pytest.fixture(autouse=True)
def write(table_writer):
    write = table_writer(HEADER)
    write("train.csv", TRAIN)
    write("test.csv", TEST)
    return write


def roles(target, *used):
    """`used` has "by" for providers, and "w" for query weights."""
    words = ["--target", target, "--drop", "y" if target == "label" else "label"]
    words += ["--group" if "by" in used else "--drop", "by"]
    return [*words, "--query-weights" if "w" in used else "--drop", "w", *PLAIN]


def fractions(texts):
    return [Fraction(text) for text in texts]


def square(a, b):
    return (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2


def says(row, test, radius=math.inf):
    """Each query that this training row plays for, with its say."""
    for q, query in enumerate(test or TRAIN):
        playing = [other for i, other in enumerate(TRAIN) if test or i != q]
        own = square(TRAIN[row], query)
        if (test or row != q) and own <= radius**2:
            nearer = sum(square(other, query) < own for other in playing)
            level = sum(square(other, query) == own for other in playing)
            yield query, mean(Fraction(1, max(nearer + r + 1, 3)) for r in range(level))


@pytest.mark.parametrize("test", [TEST, None])
@pytest.mark.parametrize(
    "options",
    ["", "--game match --balance", "--value loo", "--value owen", "--loss hard --value banzhaf"],
)
def test_suggested_classes_are_those_of_the_definition_in_any_game(shapcert, test, options):
    arguments = ("value", "train.csv", *["test.csv"] * bool(test), *roles("label", "by", "w"))
    found = shapcert.json(*arguments, *options.split(), "--suggest")
    for row, cells in enumerate(TRAIN):
        votes = Counter()
        for query, say in says(row, test):
            votes[query[4]] += say
        assert float(found["support"][row]) == pytest.approx(votes[cells[4]] / votes.total())
        assert votes[found["suggested"][row]] == max(votes.values())
    plain = shapcert.json(*arguments, *options.split())
    assert found["values"] == plain["values"] and "suggested" not in plain


def test_suggested_numbers_and_rows_that_never_play(shapcert, write):
    near = [row for row in TEST if row[1] < 2]
    arguments = ("value", "train.csv", write("near.csv", near), *roles("y"), "--suggest")
    printed = shapcert(*arguments, "--loss", "squared", "--radius", 1).stdout
    found = list(csv.DictReader(io.StringIO(printed)))
    assert list(found[0]) == ["row", "value", "error", "suggested", "miss"]
    for row, cells in enumerate(found):
        heard = [(query[3], say**2) for query, say in says(row, near, 1)]
        if not heard:
            assert cells["suggested"] == cells["miss"] == ""
            continue
        expected = sum(y * w for y, w in heard) / sum(w for _, w in heard)
        assert float(cells["suggested"]) == pytest.approx(expected)
        assert float(cells["miss"]) == pytest.approx(TRAIN[row][3] - expected)
    assert 0 < sum(cells["miss"] == "" for cells in found) < len(found)


def test_two_numbers_are_two_classes_whatever_the_loss(shapcert, write):
    write("two.csv", [(*row[:3], 0.5 if row[4] == "a" else 3, *row[4:]) for row in TRAIN])
    as_numbers, as_classes = (
        shapcert.json("value", "two.csv", *roles("y"), "--suggest", "--balance", "--loss", loss)
        for loss in ("squared", "brier")
    )
    assert as_numbers["support"] == as_classes["support"]
    assert (
        set(as_numbers["suggested"]) <= {c["class"] for c in as_numbers["by_class"]} == {"0.5", "3"}
    )


@pytest.mark.parametrize("options", ["", "--queries 5", "--tied-rows draw --queries 7 --balance"])
def test_no_shuffle_moves_a_weighted_value_or_a_suggestion(shapcert, write, options):
    rows = TRAIN + [(*row[:5], weight) for row in TRAIN[:4] for weight in (row[5], 4)]
    found = []
    for order in (range(len(rows)), range(len(rows) - 1, -1, -1)):
        write("rows.csv", [rows[i] for i in order])
        arguments = ("value", "rows.csv", *roles("label", "by", "w"), "--game", "match", "--exact")
        result = shapcert.json(*arguments, "--suggest", *options.split())
        by_row = zip(order, result["values"], result["suggested"], result["support"], strict=True)
        found.append((sorted(by_row), result["providers"]))
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("y", ""),
        ("y", "--aggregate sum --value banzhaf"),
        ("y", "--epsilon 1e-25"),
        ("label", "--game match --exact"),
        ("label", "--game match --balance"),
        ("label", "--game match --balance --aggregate sum --exact"),
    ],
)
def test_weighted_values_and_their_spread_follow_from_single_queries(
    shapcert, write, tmp_path, target, options
):
    single = ("value", "train.csv", "one.csv", *roles(target, "by"), *options.split())
    singles = []
    for query in TEST:
        write("one.csv", [query])
        singles.append(shapcert.json(*single))
    weights = [Fraction(str(query[5])) for query in TEST]
    if "--balance" in options:
        totals = Counter()
        for query, weight in zip(TEST, weights, strict=True):
            totals[query[4]] += weight
        each = totals.total() / len(+totals)
        weights = [w and w * each / totals[q[4]] for q, w in zip(TEST, weights, strict=True)]
    shares = np.array(weights) / sum(weights)
    factor = sum(weights) if "sum" in options else 1
    by_query, bounds = (np.array([fractions(s[n]) for s in singles]) for n in ("values", "errors"))

    arguments = ("value", "train.csv", "test.csv", *roles(target, "by", "w"), *options.split())
    found = shapcert.json(*arguments, "--spread", "--suggest", "--per-query", "q.npy")
    errors = np.array(fractions(found["errors"]))
    misses = abs(fractions(found["values"]) - factor * shares @ by_query)
    assert (misses <= errors + factor * shares @ bounds).all()
    assert errors.max() <= Fraction(found["settings"]["epsilon"])
    assert np.load(tmp_path / "q.npy") == pytest.approx(by_query.astype(float), abs=1e-6)

    def spread(columns):
        count = np.count_nonzero(weights)
        scatter = ((shares[:, None] * (columns - shares @ columns)) ** 2).sum(0).astype(float)
        return pytest.approx(float(factor) * np.sqrt(scatter * count / (count - 1)), abs=1e-5)

    assert list(map(float, found["standard_errors"])) == spread(by_query)
    totals = np.array([fractions(p["value"] for p in s["providers"]) for s in singles])
    assert [float(p["standard_error"]) for p in found["providers"]] == spread(totals)


def test_a_whole_weight_is_so_many_copies_of_a_query(shapcert, write):
    write("weighted.csv", [(*row[:5], i % 3) for i, row in enumerate(TEST)])
    write("copies.csv", [row for i, row in enumerate(TEST) for _ in range(i % 3)])
    write("bare.csv", [row[:5] for row in TRAIN], HEADER[:5])
    game = ("--game", "match", "--exact")
    copied, weighted = (
        shapcert.json("value", train, test, *roles("label", *used), *game, "--holdout", test)
        for train, test, used in (
            ("train.csv", "copies.csv", ""),
            ("bare.csv", "weighted.csv", "w"),
        )
    )
    assert weighted["values"] == copied["values"]
    assert weighted["removal"]["lowest"] == pytest.approx(copied["removal"]["lowest"])
    assert weighted["features"] == ["u", "v"] and not any(
        "left out" in n for n in weighted["notes"]
    )
    arguments = ("value", "train.csv", "test.csv", *roles("label", "w"), "--holdout", "bare.csv")
    assert "the holdout has no query weights" in shapcert(*arguments).stderr


def test_sampled_values_keep_their_errors_under_weights(shapcert):
    arguments = ("value", "train.csv", "test.csv", *roles("y", "w"), "--loss", "absolute")
    truth = fractions(shapcert.json(*arguments)["values"])
    found = shapcert.json(*arguments, "--engine", "sampling", "--confidence", 0.999)
    misses = abs(np.array(fractions(found["values"])) - truth)
    assert (misses <= fractions(found["errors"])).all() and misses.max() < 0.02


@pytest.mark.parametrize(
    ("target", "options"),
    [
        ("y", "--default 1 --bandwidth 2"),
        ("y", "--default 1 --kernel uniform --loss absolute --value loo --exact"),
        ("label", "--loss log --bandwidth 2"),
        ("label", "--game vote --bandwidth 2 --tied-rows first"),
        ("label", "--game match --balance --tied-rows draw --aggregate sum"),
        ("label", "--radius 1.5"),
    ],
)
def test_without_is_the_gain_that_goes_with_a_providers_rows(shapcert, write, target, options):
    game = ("test.csv", *roles(target, "by", "w"), *options.split())
    found = shapcert.json("value", "train.csv", *game, "--totals", "totals.csv")
    game = [word for word in game if word not in ("--value", "loo")]

    def gain(rows):
        total = shapcert.json("value", write("some.csv", rows), *game)["total"]
        return fractions((total["value"], total["error"]))

    whole, whole_error = gain(TRAIN)
    totals = csv.DictReader((shapcert.directory / "totals.csv").read_text().splitlines())
    for provider, line in zip(found["providers"], totals, strict=True):
        # Draws go by the providers' numbers, which stay only if the last provider goes.
        if "draw" in options and provider["provider"] != "r":
            continue
        rest, rest_error = gain([row for row in TRAIN if row[0] != provider["provider"]])
        without, error = fractions((provider["without"], provider["without_error"]))
        assert abs(without - (whole - rest)) <= error + whole_error + rest_error < 1e-6
        assert line["without"] == provider["without"]
    assert any(Fraction(provider["without"]) for provider in found["providers"])


def test_a_provider_who_only_copies_is_seen(shapcert, write):
    own = [("pq"[x % 2], x, 0, x * x, "a", 1) for x in range(12)]
    write("copied.csv", own + [("copier", *row[1:]) for row in own])
    write("between.csv", [("", x + 0.25, 0, x * x, "a", 1) for x in range(12)])
    arguments = ("value", "copied.csv", "between.csv", *roles("y", "by")[:-2], "--k", 1)
    done = shapcert(*arguments, "--loss", "squared", "--value", "owen", "--json")
    copier, *others = json.loads(done.stdout)["providers"]
    assert copier["share"] > max(other["share"] for other in others)
    assert Fraction(copier["without"]) == 0
    assert [p["shared_rows"] for p in (copier, *others)] == [12, 6, 6]
    assert "24 rows have the same features and target" in done.stderr


def test_without_gives_way_where_it_would_dwarf_the_values(shapcert, write):
    write("many.csv", [(f"p{i}", 0, 0, 0, "ab"[i % 3 == 0], 1) for i in range(300)])
    arguments = ("value", "many.csv", "--target", "label", "--group", "by", "--bin", "u")
    found = shapcert.json(*arguments, "--max-steps", 3e9)
    assert found["providers"][0]["without"] is None and "is left out" in found["notes"][-1]
    arguments += ("--checkpoint", "saved", "--max-steps")
    assert shapcert.json(*arguments, 3e9)["providers"][0]["without"] is None
    assert shapcert.json(*arguments, 1e11)["providers"][0]["without"] == "0"


def test_classes_show_their_negative_rows_and_balancing_spares_a_rare_one(shapcert, write):
    draw = random.Random(3)
    rows = [(draw.gauss(i % 7 == 0, 0.8), "rare" if i % 7 == 0 else "usual") for i in range(280)]
    arguments = ("value", write("rare.csv", rows, ("x", "y")), "--target", "y", "--json")
    plain, balanced = shapcert(*arguments), shapcert(*arguments, "--balance")
    shares = []
    for done in plain, balanced:
        found = json.loads(done.stdout)
        values = [float(value) for value in found["values"][::7]]
        negative = sum(value < 0 for value in values)
        expected = {"class": "rare", "rows": 40, "negative": negative}
        assert found["by_class"][0] == expected | {"mean": pytest.approx(mean(values))}
        assert f'{negative / 40:.0%} of 40 in "rare"' in done.stderr
        shares.append(negative / 40)
    assert shares[0] > 0.5 > shares[1]
    assert 'most rows of class "rare"' in plain.stderr
    assert 'most rows of class "rare"' not in balanced.stderr


def test_a_training_set_that_is_worse_than_none_is_called_so(shapcert, write, tmp_path):
    for period, is_worse in ((2, True), (20, False)):
        write("t.csv", [(x, "ab"[2 * x // period % 2]) for x in range(20)], ("x", "y"))
        done = shapcert("value", "t.csv", "--target", "y", "--k", 1, "--html", "page.html")
        for text in done.stderr, (tmp_path / "page.html").read_text():
            assert ("does worse than no data" in text) == is_worse


def test_a_suggested_label_stays_text(shapcert, write, tmp_path):
    rows = [(x, "b" if x == 4 else '=1+<i>,"') for x in range(9)]
    arguments = ("value", write("t.csv", rows, ("x", "y")), "--target", "y", "--suggest")
    printed = shapcert(*arguments, "--html", "page.html").stdout
    assert list(csv.DictReader(io.StringIO(printed)))[4]["suggested"] == "'" + rows[0][1]
    page = (tmp_path / "page.html").read_text()
    suspects = page.partition('id="suspects"')[2].partition("</table>")[0]
    assert '<td class="number">5</td><td>=1+&lt;i&gt;,&quot;</td>' in suspects
    assert suspects.count("<tr>") == 2 and "<i>" not in page


@pytest.mark.parametrize("targets", [300, 3, "numbers"])
def test_threads_and_a_killed_run_change_no_bit(shapcert, tmp_path, targets):
    draw = np.random.default_rng(1)
    y = draw.random(3000) if targets == "numbers" else draw.integers(targets, size=3000)
    np.save(tmp_path / "x.npy", draw.random((3000, 2)))
    columns = np.column_stack([y, draw.integers(4, size=(3000, 2))])
    np.savetxt(tmp_path / "y.csv", columns, "%g", ",", header="y,by,w", comments="")
    game = "--loss squared --value loo" if targets == "numbers" else "--game match --balance"
    arguments = "value x.npy --train-targets y.csv --target y --group by --query-weights w --json"
    arguments = f"{arguments} --suggest --spread {game}".split()
    whole = shapcert(*arguments, "--jobs", 2).stdout
    arguments += ["--checkpoint", "saved", "--jobs", "1"]
    with subprocess.Popen(
        [shapcert.path, *arguments], cwd=tmp_path, stdout=subprocess.DEVNULL
    ) as run:
        while not (tmp_path / "saved").exists() and run.poll() is None:
            time.sleep(0.005)
        run.kill()
    resumed = shapcert(*arguments)
    assert "resumed:" in resumed.stderr and resumed.stdout == whole
    arguments.remove("--suggest")
    assert "suggest was true" in shapcert(*arguments, code=2).stderr


def test_a_checkpoint_knows_its_weights(shapcert, write):
    arguments = ("value", "train.csv", "test.csv", *roles("label", "w"), "--checkpoint", "saved")
    shapcert(*arguments)
    assert "balance was none" in shapcert(*arguments, "--balance", code=2).stderr
    write("test.csv", [(*row[:5], row[5] + 1) for row in TEST])
    assert "other data" in shapcert(*arguments, code=2).stderr


@pytest.mark.parametrize(("used", "options"), [("w", ""), ("", "--balance"), ("w", "--balance")])
def test_verify_judges_the_weighted_game(shapcert, tmp_path, used, options):
    tables, game = ("train.csv", "test.csv"), (*roles("label", used), *options.split(), "--suggest")
    done = shapcert("value", *tables, *game, "--json", "--output", "v.csv")
    (tmp_path / "v.json").write_text(done.stdout)
    shapcert("verify", "v.json", *tables, "--witness", "w.json")
    weights = fractions(json.loads((tmp_path / "w.json").read_text())["query_weights"])
    assert sum(weights) == sum(Fraction(str(row[5])) if used else 1 for row in TEST)
    shapcert("verify", "v.csv", *tables, *game)
    shapcert("verify", "v.csv", *tables, *roles("label"), code=1)
    if not options:
        assert "contradicts" in shapcert("verify", "v.json", *tables, "--balance", code=2).stderr


@pytest.mark.parametrize(("aggregate", "changes"), [("mean", False), ("sum", True)])
def test_equal_weights_are_in_a_witness_only_for_a_sum(shapcert, write, aggregate, changes):
    tables = ("train.csv", write("even.csv", [(*row[:5], 2) for row in TEST]))
    game = (*roles("y", "w"), "--aggregate", aggregate)
    shapcert("value", *tables, *game, "--output", "v.csv")
    shapcert("verify", "v.csv", *tables, *game, "--witness", "w.json")
    assert ("query_weights" in json.loads((shapcert.directory / "w.json").read_text())) == changes


@pytest.mark.parametrize(
    ("weights", "options", "message"),
    [
        ("1 -2", "", 'row 2 (line 3), column "w": the query weight is "-2"'),
        ("1 NA", "--missing mean", "the query weight is missing"),
        ("1 much", "", 'the query weight is "much"'),
        ("1 inf", "", 'the query weight is "inf"'),
        ("0 0", "", "every query has the weight 0"),
        ("1 0", "--spread", "two queries that weigh more than 0"),
        ("1 1e90", "--aggregate sum", "rescale them"),
        ("1 1", "--balance", "--balance needs classes"),
        ("1 1", "--target u --suggest", "--suggest takes one target"),
        ("1 1", "--bin u --suggest", "--suggest does not apply to the bin game"),
    ],
)
def test_refusals_name_the_cause(shapcert, write, weights, options, message):
    write("q.csv", [(*row[:5], w) for row, w in zip(TEST, weights.split(), strict=False)])
    arguments = ("value", "train.csv", "q.csv", "--target", "y", "--query-weights", "w")
    assert message in shapcert(*arguments, *options.split(), code=2).stderr


@pytest.mark.parametrize(("column", "message"), [("y", "is the target"), ("x", 'no column "x"')])
def test_the_weights_need_a_column_of_their_own(shapcert, column, message):
    arguments = ("value", "train.csv", "test.csv", "--target", "y", "--query-weights", column)
    assert message in shapcert(*arguments, code=2).stderr
