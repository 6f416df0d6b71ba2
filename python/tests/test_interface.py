"""The names, keywords, defaults and fields that the manual gives."""

import importlib
import sys
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest
import shapcert
import shapcert.testing
from pydvl.valuation import Dataset
from shapcert.pydvl import WeightedKNNShapleyValuation

X = np.array([[1, 24], [2, 6], [1, 19], [2, 31], [4, 11], [3, 14]], float)
QUERIES = np.array([[1, 22], [2, 9]], float)
FEATURES = {"x_train": X, "x_test": QUERIES}
NUMBERS = FEATURES | {"y_train": [10, 0, 4, 12, 7, 3], "y_test": [9, 2], "loss": "squared"}
CLASSES = FEATURES | {"y_train": list("bababa"), "y_test": list("ba")}
ORDER = [[5, 4, 3, 2, 1, 0], [0, 2, 4, 1, 3, 5]]
GAME = {"game": "regression", "k": 2, "loss": "squared", "weights": [2, 1, 1]}
GAME |= {"targets": [10, 0, 4], "query_target": 5, "default": 0}
GAME_VALUES = [Fraction(40, 9), Fraction(40, 9), Fraction(40, 3)]


def test_names():
    assert {"InputError", "LimitError", "Solution", "Values", "solve", "value"} <= {
        name for name in shapcert.__all__ if hasattr(shapcert, name)
    }
    assert {"AuditFailure", "Skip", "audit", "replay"} <= set(shapcert.testing.__all__)
    assert isinstance(shapcert.__version__, str)
    assert issubclass(shapcert.InputError, ValueError)
    assert issubclass(shapcert.LimitError, RuntimeError)
    assert issubclass(shapcert.testing.AuditFailure, AssertionError)


def test_solve_takes_its_keywords():
    found = shapcert.solve(GAME)
    assert (found, found.errors) == (GAME_VALUES, [0, 0, 0])
    assert shapcert.solve(GAME, value="loo") == [Fraction(56, 9), Fraction(56, 9), 0]
    certified = shapcert.solve(GAME, engine="exp-sum", epsilon=1e-6)
    assert certified.engine == "exp-sum" and 0 < max(certified.errors) <= 1e-6


@pytest.mark.parametrize("limit", ["max_steps", "max_memory"])
def test_limits_hold(limit):
    with pytest.raises(shapcert.LimitError):
        shapcert.solve(GAME, **{limit: 1e-9})
    with pytest.raises(shapcert.LimitError):
        shapcert.value(**NUMBERS, **{limit: 1e-9})


# The data, the keywords, and the value of the first row.
CALLS = [
    (NUMBERS, {}, 1.9421451),
    (NUMBERS, {"k": 2}, 1.973133),
    (NUMBERS, {"loss": "absolute"}, 0.4366352),
    (NUMBERS, {"value": "banzhaf"}, 5.7242567),
    (NUMBERS, {"aggregate": "sum"}, 3.8842901),
    (NUMBERS, {"default": 1}, 5.2754784),
    (NUMBERS, {"standardize": False}, 2.4450601),
    (NUMBERS, {"bandwidth": 2}, 3.391765),
    (NUMBERS, {"weight_floor": 0.5}, 0.759119),
    (NUMBERS, {"weight_bits": 2}, 1.9432352),
    (NUMBERS, {"target_bits": 1}, 5.1410104),
    (NUMBERS, {"kernel": "inverse-distance"}, 3.269839),
    (NUMBERS, {"kernel": "inverse-distance", "offset": 1}, 1.2746221),
    (NUMBERS, {"kernel": "inverse-distance", "cap": 1}, 0.9247932),
    (NUMBERS, {"order": ORDER}, -2.49925),
    (NUMBERS, {"order": ORDER, "weights": [[1, 2, 3, 4, 5, 6]] * 2}, -2.9592922),
    (CLASSES, {}, 0.1201534),
    (CLASSES, {"radius": 2}, 0.1527778),
    (CLASSES, {"game": "match"}, 0.0666667),
    (CLASSES, {"game": "vote", "kernel": "uniform", "k": 2}, 0.1916667),
    (CLASSES, {"game": "vote", "kernel": "uniform", "k": 2, "tie": "lose"}, 0.2416667),
    (CLASSES, {"game": "majority", "k": 3}, 0.45),
    (CLASSES, {"game": "majority", "k": 3, "payoffs": (5, -2, 1)}, 2.15),
    (
        CLASSES,
        {"game": "majority", "k": 3, "payoffs": {"none": 1, "wrong": -3, "correct": 5}},
        2.2666667,
    ),
    (CLASSES, {"game": "majority", "k": 3, "value": "owen", "groups": list("ppqqqr")}, 0.5),
    (CLASSES, {"bins": ([0, 0, 0, 1, 1, 1], [0, 1])}, 0.6666667),
]


@pytest.mark.parametrize(("data", "keywords", "first"), CALLS)
def test_value_takes_its_keywords_and_keeps_its_defaults(data, keywords, first):
    assert shapcert.value(**data | keywords).values[0] == pytest.approx(first, abs=1e-6)


def test_value_takes_the_keywords_that_change_no_value():
    assert shapcert.value(**NUMBERS).precise is None
    assert 0 < max(shapcert.value(**NUMBERS, epsilon=1e-30).precise.errors) <= 1e-30
    assert shapcert.value(**NUMBERS, kernel="uniform", exact=True).precise.errors == [0] * 6
    in_batches = shapcert.value(**NUMBERS, jobs=1, batch_size=1)
    assert np.array_equal(in_batches, shapcert.value(**NUMBERS))


def test_values_have_their_fields():
    found = shapcert.value(**NUMBERS, groups=list("ppqqqr"))
    types = {"values": np.ndarray, "errors": np.ndarray, "precise": type(None), "totals": dict}
    types |= {"total_errors": dict, "gain": float, "settings": dict, "engines": list}
    types |= {"raised_weights": int}
    assert [name for name in types if not isinstance(getattr(found, name), types[name])] == []
    assert list(found.totals) == list(found.total_errors) == ["p", "q", "r"]
    settings = {"game": "regression", "loss": "squared", "k": 5, "default": "6", "value": "shapley"}
    settings |= {"aggregate": "mean", "standardize": True, "kernel": "gaussian"}
    assert found.settings.items() >= (settings | {"weight_floor": 1e-30}).items()
    assert found.settings.keys() >= {"bandwidth", "epsilon"}


def skips():
    raise shapcert.testing.Skip("not today")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("regression", {"loss": "absolute", "value": "loo", "kernel": "given", "default": "mean"}),
        ("bin", {"table": True, "seed": 2, "aggregate": "sum", "empty_utility": 1}),
        ("vote", {"clamp_k": True, "tie": "lose", "rank_order": True, "negate": True}),
        ("match", {"ties": True, "float32": True, "timeout": 5}),
        ("match", {"tolerance": 0.5}),
        ("match", {"approximate": True, "max_error": 1, "min_tau": 0, "min_overlap": 0}),
    ],
)
def test_audit_takes_its_options(game, options):
    with pytest.raises(shapcert.testing.AuditFailure) as caught:
        shapcert.testing.audit(skips, game, max_points=2, skip=["one-point"], **options)
    report = caught.value.report
    assert report["verdict"] == "undecided"
    given = {name.replace("_", "-") for name in ["game", "max_points", "skip", *options]}
    assert report["options"].keys() >= given


def test_audit_gives_a_valuator_the_fields_it_names():
    def valuator(x_train, y_train, x_test, y_test, k, order, weights, request):
        assert x_train.shape == (1, x_test.shape[1]) and order.shape == weights.shape
        return [np.mean(y_test == y_train[0]) / k * (request["game"] == "match")]

    assert shapcert.testing.audit(valuator=valuator, game="match", max_points=1)["cases"] > 0


def test_the_pydvl_adapter():
    test = Dataset(QUERIES, np.array(NUMBERS["y_test"]))
    valuation = WeightedKNNShapleyValuation(test, 2, "absolute", default=1)
    assert valuation.certified is None and valuation.algorithm_name == "Weighted-KNN-Shapley"
    valuation.fit(data=Dataset(X, np.array(NUMBERS["y_train"])), continue_from=None)
    direct = shapcert.value(**NUMBERS | {"loss": "absolute"}, k=2, default=1, standardize=False)
    assert np.array_equal(valuation.result.values, direct.values)
    assert np.array_equal(valuation.certified.errors, direct.errors)


@pytest.fixture
def opendataval_adapter(monkeypatch):
    """Over stand-ins for its base classes, since the toolkit needs torch."""

    class DataEvaluator:
        def __init__(self, random_state=None):
            self.random_state = random_state

    class ModelLessMixin:
        def embeddings(self, *tensors):
            return tensors

    api = SimpleNamespace(DataEvaluator=DataEvaluator, ModelLessMixin=ModelLessMixin)
    monkeypatch.setitem(sys.modules, "opendataval.dataval.api", api)
    yield importlib.import_module("shapcert.opendataval").WeightedKNNShapley
    del sys.modules["shapcert.opendataval"], shapcert.opendataval


def test_the_opendataval_adapter(opendataval_adapter):
    evaluator = opendataval_adapter(k_neighbors=2, loss="squared", default=1)
    arrays = (np.array(NUMBERS[name]) for name in ("x_train", "y_train", "x_test", "y_test"))
    evaluator.x_train, evaluator.y_train, evaluator.x_valid, evaluator.y_valid = arrays
    direct = shapcert.value(**NUMBERS, k=2, default=1, standardize=False)
    assert np.array_equal(evaluator.train_data_values().evaluate_data_values(), direct.values)
    assert np.array_equal(evaluator.certified.errors, direct.errors)
