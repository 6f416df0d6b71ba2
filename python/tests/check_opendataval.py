"""Needs torch, so it runs apart from the default tests (docs/reference/development.md)."""

import numpy as np
import shapcert
from opendataval.dataloader import DataFetcher
from opendataval.dataval import DataEvaluator, KNNShapley
from shapcert.opendataval import WeightedKNNShapley

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(120, 4))


def fetcher(y, one_hot):
    parts = (
        part for rows in (np.s_[:80], np.s_[80:110], np.s_[110:]) for part in (X[rows], y[rows])
    )
    return DataFetcher.from_data_splits(*parts, one_hot=one_hot)


def test_match_agrees_with_opendataval():
    data = fetcher(np.eye(3)[RANDOM.integers(0, 3, 120)], one_hot=True)
    ours = WeightedKNNShapley(5, game="match").train(data)
    np.testing.assert_allclose(ours.data_values, KNNShapley(5).train(data).data_values, atol=1e-6)
    assert WeightedKNNShapley().train(data).certified.settings["loss"] == "brier"
    assert DataEvaluator.Evaluators["knnshapley"] is KNNShapley
    assert "k_neighbors=5" in repr(WeightedKNNShapley(k_neighbors=5))


def test_regression_is_valued_afresh_by_each_fit():
    evaluator = WeightedKNNShapley(3)
    for y in (X[:, :1], X[:, 1:2]):
        x32, y32 = X.astype(np.float32), y.astype(np.float32)
        direct = shapcert.value(
            x32[:80], y32[:80], x32[80:110], y32[80:110], k=3, standardize=False
        )
        assert np.array_equal(evaluator.train(fetcher(y, one_hot=False)).data_values, direct.values)
