import re
from pathlib import Path

import joblib
import numpy as np
import pytest
import shapcert
from pydvl.valuation import Dataset, KNNShapleyValuation
from pydvl.valuation.base import Valuation
from shapcert.pydvl import WeightedKNNShapleyValuation
from sklearn.datasets import load_diabetes, load_iris
from sklearn.neighbors import KNeighborsClassifier


def test_match_agrees_with_pydvl_on_iris():
    x, y = load_iris(return_X_y=True)
    untied = x + np.random.default_rng(0).normal(0, 1e-3, x.shape)
    train, test = Dataset.from_arrays(untied, y, train_size=0.7, random_state=0)
    theirs = KNNShapleyValuation(KNeighborsClassifier(5), test, progress=False).fit(train).result
    ours = WeightedKNNShapleyValuation(test_data=test, k=5, game="match").fit(train).result
    assert np.array_equal(ours.indices, theirs.indices)
    assert np.array_equal(ours.names, theirs.names)
    np.testing.assert_allclose(ours.values, theirs.values, rtol=0, atol=1e-14)


@pytest.mark.parametrize(("load", "loss"), [(load_diabetes, "squared"), (load_iris, "brier")])
def test_it_is_a_valuation(load, loss):
    whole, test = Dataset.from_sklearn(load(), train_size=0.8, random_state=0)
    train = whole[10:100]
    valuation = WeightedKNNShapleyValuation(test_data=test, k=3, loss=loss)
    assert isinstance(valuation, Valuation)
    assert not valuation.is_fitted
    with joblib.parallel_config(backend="threading", n_jobs=2):
        result = valuation.fit(train).result
    direct = shapcert.value(*train.data(), *test.data(), k=3, loss=loss, standardize=False)
    assert np.array_equal(result.values, direct.values)
    assert result.algorithm == str(valuation)
    assert result.sort().indices[0] == train.indices[direct.values.argmin()]
    np.testing.assert_allclose(valuation.fit(train, result).result.values, direct.values)


def test_the_example_of_the_manual_runs(capsys):
    manual = (Path(__file__).resolve().parents[2] / "docs/guide/python.md").read_text()
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    assert capsys.readouterr().out.startswith("[")
