"""A witness says all that its game depends on, and nothing else."""

import json
import math
from fractions import Fraction
from itertools import permutations
from statistics import mean, pvariance

import numpy as np
import pytest

TRAIN = """x,noise,same,colour,kind,z,y
0.10,0.3,4,red,a,1e-30,1.5
-2.5,0.30000000000000004,4,blue,a,3e-30,2
,0.3,4,red,a,0,7
1,0.3,4,green,a,7e-30,2
3.25,0.3,4,blue,a,2e-30,
6,0.3,4,blue,a,1e-30,-0.25
"""
TEST = "x,noise,same,colour,kind,z,y\n0.7,1,5,red,b,0,2\n4,0,4,grey,a,5e-30,7\n"
PLAIN = """format game loss value k aggregate default classes metric standardize tied_rows kernel
    bandwidth offset cap weight_floor names train test rows values errors"""


@pytest.fixture
def witness(shapcert, tmp_path):
    (tmp_path / "train.csv").write_text(TRAIN)
    (tmp_path / "test.csv").write_text(TEST)

    def run(options):
        arguments = f"train.csv {options} --target y --missing mean".split()
        shapcert("value", *arguments, "--output", "v.csv")
        shapcert("verify", "v.csv", *arguments, "--tolerance", "1e-9", "--witness", "w.json")
        return json.loads((tmp_path / "w.json").read_text())

    return run


def values_from(witness):
    """Of squared loss with the Gaussian kernel, by the definition."""
    train, k = witness["train"], witness["k"]
    columns = zip(*(map(Fraction, row["numbers"]) for row in train), strict=True)
    variances = [pvariance(column) if witness["standardize"] else 1 for column in columns]
    targets = [float(row["target"]) for row in train]

    def square(a, b):
        cells = zip(a["numbers"], b["numbers"], variances, strict=True)
        unlike = sum(x != y for x, y in zip(a["categories"], b["categories"], strict=True))
        return sum((Fraction(x) - Fraction(y)) ** 2 / v for x, y, v in cells) + 2 * unlike

    def utility(rows, query):
        near = sorted((square(train[i], query), i) for i in rows if train[i] is not query)[:k]
        weights = {i: math.exp(-d / Fraction(witness["bandwidth"])) for d, i in near}
        total = sum(w * targets[i] for i, w in weights.items())
        guess = total / sum(weights.values()) if near else mean(targets)
        return -((guess - float(query["target"])) ** 2)

    orders = list(permutations(range(len(train))))
    return [
        mean(
            utility(order[: order.index(i) + 1], query) - utility(order[: order.index(i)], query)
            for order in orders
            for query in witness["test"] or train
        )
        for i in range(len(train))
    ]


@pytest.mark.parametrize("options", ["test.csv", "test.csv --queries 1", "", "--no-standardize"])
def test_the_values_follow_from_the_witness_alone(witness, options):
    found = witness(f"{options} --k 2 --tied-rows first")
    assert found.keys() <= set(PLAIN.split())
    assert values_from(found) == pytest.approx([float(x) for x in found["values"]], abs=1e-9)


def test_a_witness_reads_like_its_table(witness, tmp_path):
    found = witness("test.csv")
    assert found["names"]["numbers"] == ["x", "z"]
    [colour] = found["names"]["categories"]
    assert [colour["codes"][row["categories"][0]] for row in found["train"][:2]] == ["red", "blue"]
    assert [row["numbers"][0] for row in found["train"]] == ["0.1", "-2.5", "1.15", "1", "6"]
    assert (found["train"][0]["numbers"][1], found["weight_floor"]) == ("1e-30", "1e-30")
    assert (found["rows"], found["default"]) == ([1, 2, 3, 4, 6], "mean")
    claimed = (tmp_path / "v.csv").read_text().splitlines()[1].split(",")
    assert Fraction(found["values"][0]) == Fraction(claimed[1])
    assert Fraction(found["errors"][0]) == Fraction(claimed[2]) + Fraction("1e-9")
    lines = (tmp_path / "w.json").read_text().splitlines()
    assert sum(line.startswith('{"numbers"') for line in lines) == 7


@pytest.mark.parametrize(
    ("options", "more"),
    [
        ("--game match --group colour", ""),
        ("--loss brier --queries 99 --seed 5", ""),
        ("--default 1/3 --kernel inverse-distance --cap 2", ""),
        ("--queries 2", "queries"),
        ("--loss squared --radius 3", "radius"),
        ("--loss log", "smoothing"),
        ("--game vote", "tie"),
        ("--bin colour", "bins payoffs"),
        ("--value owen --group colour", "groups seed"),
        ("--weight-bits 3 --target-bits 3", "weight_bits target_bits"),
        ("--target same", "targets"),
    ],
)
def test_a_further_key_is_there_just_if_it_changes_the_game(witness, options, more):
    assert witness(options).keys() - set(PLAIN.split()) == set(more.split())


def test_a_large_witness_is_refused(shapcert, tmp_path):
    np.save(tmp_path / "x.npy", np.zeros((2501, 2000), np.uint8))
    np.save(tmp_path / "y.npy", np.arange(2501) % 2)
    arguments = "verify y.npy x.npy --train-targets y.npy --game match --witness w.json"
    assert "limit of 5000000" in shapcert(*arguments.split(), code=3).stderr
    assert not (tmp_path / "w.json").exists()
