"""scripts/verify confirms honest results, refutes forged ones, and names what it cannot judge."""

import itertools
import json
import math
import random
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SHAPCERT = ROOT / "build/release/shapcert"
FLATS = [ROOT / "examples/flats-train.csv", ROOT / "examples/flats-test.csv", "--target", "rent"]


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def witness_of(folder, *job):
    """The witness of what `value` prints for the job."""
    assert run(SHAPCERT, "value", *job, "--output", folder / "values.csv").returncode == 0
    run(SHAPCERT, "verify", folder / "values.csv", *job, "--witness", folder / "made.json")
    return json.loads((folder / "made.json").read_text())


@pytest.fixture
def check(tmp_path):
    def judge(witness, code):
        path = tmp_path / "witness.json"
        path.write_text(witness if isinstance(witness, str) else json.dumps(witness))
        done = run(ROOT / "scripts/verify", "--json", path)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stderr if code == 2 else json.loads(done.stdout)

    return judge


@pytest.fixture
def tables(tmp_path):
    """Counts that tie, a category and a constant column, with a number and a class to predict."""
    rng = random.Random(5)
    for name, count in [("train.csv", 24), ("test.csv", 3)]:
        rows = [
            f"{rng.randrange(4)},{rng.randrange(3) / 2},{rng.choice('ab')},7,"
            f"{rng.randrange(9999) / 100},{'xyz'[row % 3]}\n"
            for row in range(count)
        ]
        (tmp_path / name).write_text("".join(["p,q,kind,same,amount,label\n", *rows]))
    return [tmp_path / "train.csv", tmp_path / "test.csv"]


AMOUNT = ("--target", "amount", "--drop", "label")
LABEL = ("--target", "label", "--drop", "amount")


@pytest.fixture
def honest(tmp_path, tables):
    return witness_of(tmp_path, *tables, *AMOUNT)


def test_the_readme_example_is_confirmed(tmp_path):
    witness_of(tmp_path, *FLATS)
    done = run(ROOT / "scripts/verify", tmp_path / "made.json")
    assert done.returncode == 0 and done.stdout.endswith("verdict:    confirmed\n")
    assert "training rows 120, queries 30" in done.stdout and "kernel gaussian" in done.stdout


@pytest.mark.parametrize("target", [AMOUNT, LABEL], ids=["squared", "brier"])
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--tied-rows first --k 2",
        "--no-standardize --aggregate sum",
        "--kernel inverse-distance --k 1",
        "--kernel inverse-distance --offset 0.5 --cap 0.6 --k 30",
        "--bandwidth 0.1 --weight-floor 1e-9 --k 3",
        "--kernel uniform",
        "--kernel uniform --exact",
        "--epsilon 1e-25 --k 3 --queries 1",
    ],
)
def test_an_honest_result_is_confirmed(tmp_path, tables, check, target, options):
    found = check(witness_of(tmp_path, *tables, *target, *options.split()), 0)
    assert found == {"verdict": "confirmed", "refuted": [], "undecided": [], "reasons": []}


@pytest.mark.parametrize("options", ["", "--exact", "--tied-rows first"])
def test_match_is_confirmed(tmp_path, tables, check, options):
    check(witness_of(tmp_path, *tables, *LABEL, "--game", "match", *options.split()), 0)


@pytest.mark.parametrize("game", [AMOUNT, (*LABEL, "--game", "match")])
def test_a_table_without_a_test_set_is_confirmed(tmp_path, tables, check, game):
    check(witness_of(tmp_path, tables[0], *game, "--k", "3"), 0)


def test_the_definition_by_enumeration_is_confirmed_with_no_error(check):
    """Rows 2 and 3 tie, and so do rows 4 and 5. Nothing here comes from `value`."""
    places, targets = [0, 1, -1, 2, 2], [3, -1, 4, 1, 9]
    orders = [(0, *near, *far) for near in [(1, 2), (2, 1)] for far in [(3, 4), (4, 3)]]

    def utility(rows):
        windows = [[targets[row] for row in order if row in rows][:2] or [5] for order in orders]
        return -sum((Fraction(sum(seen), len(seen)) - 2) ** 2 for seen in windows) / len(orders)

    values = [Fraction(0)] * 5
    for arrivals in itertools.permutations(range(5)):
        for count, row in enumerate(arrivals):
            gain = utility(arrivals[: count + 1]) - utility(arrivals[:count])
            values[row] += gain / math.factorial(5)
    rows = [
        {"numbers": [x], "categories": [], "target": y}
        for x, y in zip(places, targets, strict=True)
    ]
    witness = {
        "format": 1,
        "game": "regression",
        "loss": "squared",
        "default": 5,
        "value": "shapley",
        "k": 2,
        "aggregate": "mean",
        "metric": "euclidean",
        "standardize": False,
        "tied_rows": "share",
        "kernel": "uniform",
        "train": rows,
        "test": [{"numbers": [0], "categories": [], "target": 2}],
        "rows": [1, 2, 3, 4, 5],
        "values": [str(value) for value in values],
        "errors": [0] * 5,
    }
    check(witness, 0)
    witness["values"][3] = str(values[3] + Fraction(1, 10**60))
    assert check(witness, 1)["refuted"] == [4]


def test_a_forged_value_is_refuted_under_its_row_in_the_file(honest, check):
    forged = Fraction(honest["values"][6]) + 2 * Fraction(honest["errors"][6])
    honest["values"][6], honest["rows"][6] = str(forged), 70
    assert check(honest, 1) == {
        "verdict": "refuted",
        "refuted": [70],
        "undecided": [],
        "reasons": [],
    }


def test_a_changed_target_is_refuted(honest, check):
    honest["train"][0]["target"] = str(Fraction(honest["train"][0]["target"]) + Fraction(1, 100))
    assert 1 in check(honest, 1)["refuted"]


def test_swapped_rows_are_refuted(honest, check):
    honest["train"][2], honest["train"][9] = honest["train"][9], honest["train"][2]
    assert check(honest, 1)["refuted"] == [3, 10]


@pytest.mark.parametrize("error", ["1e-20", "0"])
def test_too_small_an_error_is_refuted(honest, check, error):
    honest["errors"] = [error] * len(honest["errors"])
    assert len(check(honest, 1)["refuted"]) > 20


@pytest.mark.parametrize("change", [{"k": 4}, {"tied_rows": "first"}, {"standardize": False}])
def test_values_of_another_game_are_refuted(honest, check, change):
    check(honest | change, 1)


def test_a_true_value_at_the_end_of_its_claim_is_undecided(honest, check):
    """The only row is worth exactly 9 - 1, but with a kernel that is not computed exactly."""
    row = {"numbers": [1], "categories": [], "target": 1}
    alone = {"train": [row], "test": [row | {"target": 0}], "default": 3, "rows": [1]}
    found = check(honest | alone | {"values": [7], "errors": [1]}, 3)
    assert found["undecided"] == [1] and "too close" in found["reasons"][0]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--loss absolute --k 2", '"absolute"'),
        ("--value banzhaf", '"banzhaf"'),
        ("--metric manhattan", '"manhattan"'),
        ("--tied-rows draw", '"draw"'),
        ("--game jia-regression", '"jia-regression"'),
        ("--kernel inverse-distance --offset 0", "offset 0"),
        ("--radius 2 --loss squared --k 3", '"radius"'),
    ],
)
def test_what_is_not_served_is_undecided_by_name(tmp_path, tables, check, options, named):
    found = check(witness_of(tmp_path, *tables, *AMOUNT, *options.split()), 3)
    assert found["verdict"] == "undecided" and named in found["reasons"][0]


def test_work_past_the_limit_is_refused_before_it_starts(honest, check):
    many = {key: honest[key] * 400 for key in ("train", "rows", "values", "errors")}
    assert "past the limit" in check(honest | many | {"test": None}, 3)["reasons"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"values": [1]}, "values: 1 entries for 24 training rows"),
        ({"errors": [-1] * 24}, "errors[0]: the error -1 is negative"),
        ({"k": 0}, "k: must be at least 1"),
        ({"bandwidth": "0"}, "bandwidth: must be positive"),
        ({"weight_floor": "2"}, "weight_floor: must be between"),
        ({"standardize": "yes"}, "expected true or false"),
        ({"format": 2}, "only 1 is known"),
        ({"test": []}, "test: there is no row"),
        (
            {"test": [{"numbers": [1], "categories": [0], "target": 1}]},
            "test[0].numbers: 1 entries",
        ),
        ({"test": [{"numbers": [1, 1], "target": 1}]}, "expected numbers, categories and target"),
    ],
)
def test_bad_input_is_named(honest, check, change, cause):
    assert cause in check(honest | change, 2)


def test_a_file_that_is_no_witness_is_named(honest, check):
    assert "not valid JSON" in check("row,value\n1,2\n", 2)
    assert '"k" appears twice' in check(json.dumps(honest)[:-1] + ', "k": 1}', 2)
    missing = run(ROOT / "scripts/verify", "no such file")
    assert missing.returncode == 2 and "no such file" in missing.stderr
