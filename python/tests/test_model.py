"""`model=`, held against scikit-learn's own estimator, refitted on every coalition."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
import shapcert
from sklearn.base import clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, RadiusNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer, OneHotEncoder, StandardScaler

RANDOM = np.random.default_rng(4)
ROWS = 6
# The columns' scales differ, so standardising would show. The last query is a training row.
X = RANDOM.normal(size=(ROWS, 3)) * [1, 5, 0.2]
XQ = np.vstack([RANDOM.normal(size=(3, 3)) * [1, 5, 0.2], X[2]])
Y, YQ = RANDOM.normal(size=ROWS), RANDOM.normal(size=4)
LABELS, QUERY_LABELS = np.array([7, 3, 5, 3, 7, 5]), np.array([3, 5, 7, 3])
CLASSES = np.array([3, 5, 7])


def utility(model, rows, loss, queries):
    """A coalition of fewer than K rows uses them all."""
    y = LABELS if is_classifier(model) else Y
    if rows:
        fitted = clone(model).set_params(n_neighbors=min(model.n_neighbors, len(rows)))
        fitted.fit(X[rows], y[rows])
    if not is_classifier(model):
        misses = (fitted.predict(XQ[:queries]) if rows else Y.mean()) - YQ[:queries]
        return -np.mean(misses**2 if loss == "squared" else abs(misses))
    if loss == "hard":
        return np.mean((fitted.predict(XQ[:queries]) if rows else 3) == QUERY_LABELS[:queries])
    shares = np.full((queries, 3), 0 if rows else 1 / 3, float)
    if rows:
        shares[:, np.searchsorted(CLASSES, fitted.classes_)] = fitted.predict_proba(XQ[:queries])
    return -((shares - (QUERY_LABELS[:queries, None] == CLASSES)) ** 2).sum(1).mean()


def enumerated(model, loss, queries):
    values = np.zeros(ROWS)
    for members in itertools.product([False, True], repeat=ROWS):
        rows = np.flatnonzero(members).tolist()
        worth = utility(model, rows, loss, queries)
        for row, is_in in enumerate(members):
            others = len(rows) - is_in
            values[row] += (worth if is_in else -worth) / (ROWS * math.comb(ROWS - 1, others))
    return values


@pytest.mark.filterwarnings("ignore:Parameter p is found", "ignore:The number of unique classes")
@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(
    ("model", "loss"),
    [
        (KNeighborsRegressor(), None),
        (KNeighborsRegressor(3, p=1), "absolute"),
        (KNeighborsRegressor(2, metric="cosine"), None),
        (KNeighborsRegressor(2, metric_params={"p": 1}), None),
        (KNeighborsClassifier(3, metric="l2", algorithm="ball_tree"), None),
        (KNeighborsClassifier(2, metric="cityblock"), "hard"),
        (KNeighborsClassifier(4, metric="cosine"), "hard"),
    ],
)
def test_the_values_are_those_of_the_estimator(model, loss, weights):
    model = clone(model).set_params(weights=weights)
    # scikit-learn's brute force does not find a distance of exactly 0.
    queries = 3 if model.metric == "cosine" else 4
    if model.metric == "minkowski":
        model.set_params(algorithm="kd_tree")
    y, yq = (LABELS, QUERY_LABELS) if is_classifier(model) else (Y, YQ)
    found = shapcert.value(X, y, XQ[:queries], yq[:queries], model=model, loss=loss)
    truth = enumerated(model, loss or ("brier" if is_classifier(model) else "squared"), queries)
    assert (abs(found.values - truth) <= found.errors + 1e-12).all()
    assert found.errors.max() < 1e-7 < abs(truth).max()


def test_no_weight_is_raised_to_the_usual_floor():
    model = KNeighborsRegressor(2, weights="distance")
    found = shapcert.value([1e-40, 1, 3], [1, 2, 6], [0], [0], model=model)
    assert found.raised_weights == 0
    assert found.values == pytest.approx([70 / 6, 37 / 6, -59 / 6], abs=1e-7)


@pytest.mark.filterwarnings("error")
def test_a_regressor_takes_any_numbers_as_numbers():
    model = KNeighborsRegressor(3).fit(X, Y)
    for y in LABELS, LABELS > 4:
        assert shapcert.value(X, y, model=model, k=3).settings["game"] == "regression"


@pytest.mark.parametrize("is_fitted", [False, True])
def test_a_pipeline_gives_the_values_of_its_last_step_on_what_the_others_make(is_fitted):
    x, xq = (pd.DataFrame({"a": a[:, 1], "c": np.where(a[:, 0] > 0, "p", "q")}) for a in (X, XQ))
    parts = (StandardScaler(), ["a"]), (OneHotEncoder(), ["c"])
    first, last = make_column_transformer(*parts, sparse_threshold=1), KNeighborsRegressor(2, p=1)
    model = make_pipeline(first, "passthrough", make_pipeline(Normalizer(), last))
    steps = make_pipeline(clone(first), Normalizer()).fit(pd.concat([x, xq]) if is_fitted else x)
    if is_fitted:
        model.fit(pd.concat([x, xq]), [*Y, *YQ])
    found = shapcert.value(x, Y, xq, YQ, model=model, holdout=(xq, YQ))
    x, xq = steps.transform(x), steps.transform(xq)
    expected = shapcert.value(x, Y, xq, YQ, model=last, holdout=(xq, YQ))
    assert np.array_equal(found, expected) and found.removal == expected.removal
    assert hasattr(first, "transformers_") == is_fitted


class Median(KNeighborsRegressor):
    pass


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (KNeighborsRegressor(p=3), {}, "p=3 cannot"),
        (KNeighborsRegressor(metric_params={"p": 3}), {}, "p=3 cannot"),
        (KNeighborsRegressor(metric_params={"w": np.ones(3)}), {}, "metric_params=.*cannot"),
        (KNeighborsRegressor(metric="chebyshev"), {}, "metric='chebyshev' cannot"),
        (KNeighborsRegressor(metric="precomputed"), {}, "metric='precomputed'.*neighbours="),
        (KNeighborsRegressor(metric=math.dist), {}, "metric=.*dist.*cannot"),
        (KNeighborsRegressor(weights=np.exp), {}, "weights=.*exp.*cannot"),
        (KNeighborsRegressor(None), {}, "n_neighbors=None"),
        (RadiusNeighborsRegressor(), {}, "not RadiusNeighborsRegressor"),
        (make_pipeline(StandardScaler(), Median()), {}, "not Median"),
        (Median(), {}, "not Median"),
        (KNeighborsRegressor(), {"k": 3}, "k=3 contradicts model=, which has k=5"),
        (KNeighborsRegressor(), {"standardize": True}, "standardize=True contradicts"),
        (KNeighborsRegressor(), {"kernel": "gaussian"}, "kernel='gaussian' contradicts"),
        (KNeighborsRegressor(), {"radius": 2}, "radius=2 contradicts"),
        (KNeighborsRegressor(), {"loss": "brier"}, "which is a regressor"),
        (KNeighborsClassifier(), {"loss": "squared"}, "which is a classifier"),
        (KNeighborsRegressor(), {"order": [[0]] * ROWS}, "cannot be combined"),
        (KNeighborsRegressor(), {"x_train": pd.DataFrame({"c": pd.Categorical(LABELS)})}, '"c"'),
    ],
)
def test_what_cannot_be_honoured_is_named(model, options, cause):
    with pytest.raises(shapcert.InputError, match=cause):
        shapcert.value(**{"x_train": X, "y_train": Y, "model": model} | options)
