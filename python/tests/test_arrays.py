import json
import os
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
import shapcert

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
COMMAND = os.environ.get("SHAPCERT", Path(sys.executable).with_name("shapcert"))
RANDOM = np.random.default_rng(1)
X, Y = RANDOM.integers(0, 100, (30, 3)), RANDOM.integers(0, 100, 30)
XQ, YQ = RANDOM.integers(0, 100, (7, 3)), RANDOM.integers(0, 100, 7)
ORDER = np.array([RANDOM.permutation(30) for _ in range(7)])
WEIGHTS = RANDOM.integers(1, 9, (7, 30))


def same(one, other):
    return np.array_equal(one.values, other.values) and np.array_equal(one.errors, other.errors)


def command_report(name, *options):
    files = [EXAMPLES / f"{name}-{side}.csv" for side in ("train", "test")]
    command = [COMMAND, "value", *files, "--json", *options]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return report, *map(pd.read_csv, files)


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        lambda a: np.repeat(a.astype(float)[::-1], 2, axis=0)[::-2],
        lambda a: np.frombuffer(b"0" + a.astype(float).tobytes(), offset=1).reshape(a.shape),
        *(lambda a, t=t: a.astype(t) for t in ("u1", "f2", "f4", ">f8", "g", "O")),
        lambda a: np.vectorize(lambda x: Decimal(int(x)))(a),
        np.ndarray.tolist,
        pd.DataFrame,
        lambda a: pd.DataFrame(a).astype("Int64"),
    ],
)
def test_any_layout_and_type_gives_the_same_bits(convert):
    assert same(shapcert.value(*map(convert, (X, Y, XQ, YQ))), shapcert.value(X, Y, XQ, YQ))


def test_integer_targets_past_doubles_stay_exact():
    assert same(shapcert.value(X, Y + 2**60, XQ, YQ + 2**60), shapcert.value(X, Y, XQ, YQ))


def test_frames_give_the_values_of_the_command():
    report, train, test = command_report("flats", "--target", "rent")
    y_train, y_test = train.pop("rent"), test.pop("rent")
    found = shapcert.value(train, y_train, test[test.columns[::-1]], y_test)
    assert np.asarray(found).tolist() == [float(value) for value in report["values"]]
    assert found.settings == report["settings"]


def test_providers_get_the_totals_of_the_command():
    options = "--target state --group provider --game majority --payoffs 100,-50,0 --value owen"
    report, train, test = command_report("pumps", *options.split())
    groups, y_train, y_test = train.pop("provider"), train.pop("state"), test.pop("state")
    rules = {"game": "majority", "payoffs": (100, -50, 0), "value": "owen", "groups": groups}
    found = shapcert.value(train, y_train, test, y_test, **rules)
    assert found.totals == {p["provider"]: Fraction(p["value"]) for p in report["providers"]}
    assert sum(found.totals.values()) == found.gain
    binned = shapcert.value(None, y_train, None, y_test, bins=(train.site, test.site), exact=True)
    assert sum(binned.precise) == binned.gain > 0


def test_decimals_round_the_payouts_as_the_command_does():
    report, train, test = command_report(
        "pumps", "--target", "state", "--group", "provider", "--decimals", "3"
    )
    groups, y_train, y_test = train.pop("provider"), train.pop("state"), test.pop("state")
    found = shapcert.value(train, y_train, test, y_test, groups=groups, decimals=3)
    assert found.precise == [Fraction(value) for value in report["values"]]
    assert found.totals == {p["provider"]: Fraction(p["value"]) for p in report["providers"]}
    assert found.settings == report["settings"]


@pytest.mark.parametrize("missing", ["drop", "mean"])
@pytest.mark.parametrize(
    "y", [Y, np.where(Y > 50, "high", "low"), Y > 50], ids=["numbers", "text", "truth"]
)
@pytest.mark.parametrize("as_frames", [True, False])
def test_missing_entries_are_treated_as_the_command_does(tmp_path, missing, y, as_frames):
    table = pd.DataFrame({"a": X[:, 0], "b": X[:, 1] / 4, "y": y}).convert_dtypes()
    if as_frames:
        table["c"] = pd.Series(np.where(X[:, 2] > 30, "red", "blue")).drop([5, 27])
    table.loc[[1, 25], "a"] = table.loc[[3], "b"] = table.loc[[7, 29], "y"] = None
    train, test = table[:24], table[24:]
    train.to_csv(tmp_path / "gaps-train.csv", index=False)
    test.to_csv(tmp_path / "gaps-test.csv", index=False)
    report, _, _ = command_report(tmp_path / "gaps", "--target", "y", "--missing", missing)
    x_train, x_test = train.drop(columns="y"), test.drop(columns="y")
    if not as_frames:
        x_train, x_test = (x.to_numpy(float, na_value=np.nan) for x in (x_train, x_test))
    found = shapcert.value(x_train, train.y, x_test, test.y, missing=missing)
    by_row = dict(zip(report["rows"], report["values"], strict=True))
    assert found.values.tolist() == [float(by_row.get(row + 1, 0)) for row in range(24)]
    assert list(found.dropped) == [row for row in range(24) if row + 1 not in by_row]


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="separator"):
        shapcert.value(X, Y, XQ, YQ, separator=";")


@pytest.mark.parametrize("precision", [{}, {"epsilon": "1e-40"}])
def test_a_precomputed_ranking_gives_the_mean_of_its_games(precision):
    truth = np.zeros(30, object)
    for order, weights, target in zip(ORDER, WEIGHTS, YQ, strict=True):
        game = {"game": "regression", "loss": "squared", "k": 3, "default": 0}
        points = {"weights": weights[order], "targets": Y[order], "query_target": target}
        truth[order] += np.array(shapcert.solve(game | points)) / len(YQ)
    options = {"order": ORDER, "weights": WEIGHTS, "k": 3, "default": 0}
    found = shapcert.value(None, Y, None, YQ, **options, **precision)
    for value, error, exact in zip(found.values, found.errors, truth, strict=True):
        assert abs(Fraction(value) - exact) <= error < 1e-5
    if precision:
        assert max(abs(truth - found.precise)) <= max(found.precise.errors) <= Fraction("1e-40")


@pytest.mark.parametrize(
    "options",
    [{}, {"epsilon": 1e-20}, {"game": "match", "exact": True}, {"order": ORDER[:, :9]}],
)
def test_batches_on_other_processes_change_no_bit(options):
    data = (X, Y % 3, XQ, YQ % 3) if "game" in options else (X, Y, XQ, YQ)
    with joblib.parallel_config(n_jobs=2):
        batched = shapcert.value(*data, batch_size=2, **options)
    local = shapcert.value(*data, **options)
    assert same(batched, local)
    assert (batched.precise, batched.gain) == (local.precise, local.gain)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x_train": np.where(X[2, 1] == X, np.nan, X)}, r"x_train\[2, 1\]: .* is missing"),
        ({"x_train": np.where(X[2, 1] == X, np.inf, X)}, r'x_train\[2, 1\]: "inf" is outside'),
        ({"x_train": np.ma.masked_less(X, 50)}, r"x_train\[0, 0\]: .* is missing"),
        ({"x_train": X * 1j}, "complex"),
        ({"x_train": X.astype(str)}, "numbers only"),
        ({"x_train": [[1, 2], [3]]}, "not an array|numbers only"),
        ({"x_train": None}, "NoneType"),
        ({"x_train": X[:0]}, "no rows"),
        ({"x_test": XQ[:, :2]}, "3 columns, and x_test has 2"),
        (
            {"x_train": pd.DataFrame(X), "x_test": pd.DataFrame(XQ, columns=[1, 2, 3])},
            'no column "0"',
        ),
        ({"y_train": Y[1:]}, "29 entries for 30 rows"),
        ({"y_train": X, "y_test": XQ, "loss": "brier"}, "one target a row"),
        ({"y_train": pd.Series(["a", None] * 15)}, r"y_train\[1\]: the value is missing"),
        ({"y_train": ["a", "b"] * 15}, "no training row has the class"),
        ({"x_train": X * [1, np.nan, 1], "missing": "mean"}, r"x_train\[0, 1\].* every row"),
        ({"y_test": YQ * np.nan, "missing": "drop"}, "every row has a missing cell"),
        ({"order": ORDER, "missing": "drop"}, "does not apply"),
        ({"loss": "--k"}, '"--k"'),
        ({"k": 0}, "k: "),
        ({"k": 2.5}, "k: "),
        ({"loss": "cubic"}, "squared"),
        ({"bandwidth": float("nan")}, "bandwidth"),
        ({"weight_floor": 0}, "^weight_floor must"),
        ({"value": "owen"}, "groups="),
        ({"payoffs": (1, 2)}, "three numbers"),
        ({"jobs": 0}, "jobs"),
        ({"order": ORDER + 1}, "not a row"),
        ({"order": ORDER // 2}, "repeats"),
        ({"order": ORDER, "weights": -WEIGHTS}, "not positive"),
        ({"order": ORDER, "weights": WEIGHTS.T}, "shape"),
        ({"order": ORDER, "radius": 1}, "does not apply"),
    ],
)
def test_bad_input_raises(change, message):
    with pytest.raises(shapcert.InputError, match=message):
        shapcert.value(**({"x_train": X, "y_train": Y, "x_test": XQ, "y_test": YQ} | change))


def test_a_limit_names_the_keywords_that_avoid_it():
    x = RANDOM.random(500)
    with pytest.raises(shapcert.LimitError, match=r"weight_bits.*target_bits"):
        shapcert.value(x, x, x[:3], x[:3], loss="absolute")
