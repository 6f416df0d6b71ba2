"""spread, per_query, holdout, checkpoint and several targets."""

import json
import subprocess
import sys
import time

import joblib
import numpy as np
import pandas as pd
import pytest
import shapcert
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

RANDOM = np.random.default_rng(3)
X, XQ, XH = (RANDOM.random((rows, 3)) for rows in (60, 9, 25))
Y, YQ, YH = (x[:, :2] * [10, 3] + RANDOM.random((len(x), 2)) for x in (X, XQ, XH))
GROUPS = np.arange(60) % 4


def bits(found):
    arrays = found.values, found.errors, found.standard_errors, found.per_query
    return [array.tobytes() for array in arrays], found.total_standard_errors, found.totals


def test_spread_and_values_by_query_survive_batches_and_dropped_rows():
    x, yq = X.copy(), YQ.copy()
    x[4, 0] = yq[2, 1] = np.nan
    keywords = {"groups": GROUPS, "missing": "drop", "spread": True, "per_query": True}
    found = shapcert.value(x, Y, XQ, yq, **keywords)
    assert list(found.query_rows) == [0, 1, 3, 4, 5, 6, 7, 8]
    singles = np.array(
        [shapcert.value(x, Y, XQ[[q]], YQ[[q]], missing="drop").values for q in found.query_rows]
    )
    assert found.per_query == pytest.approx(singles, abs=1e-6)
    assert found.standard_errors == pytest.approx(singles.std(0, ddof=1) / 8**0.5, abs=1e-6)
    of_first = singles[:, GROUPS == 0].sum(1).std(ddof=1) / 8**0.5
    assert found.total_standard_errors[0] == pytest.approx(of_first)
    with joblib.parallel_config(backend="loky", n_jobs=2):
        assert bits(shapcert.value(x, Y, XQ, yq, batch_size=3, **keywords)) == bits(found)


def test_several_targets_are_matched_by_name_and_averaged():
    frames = pd.DataFrame(Y, columns=["a", "b"]), pd.DataFrame(YQ, columns=["a", "b"])[["b", "a"]]
    found = shapcert.value(X, frames[0], XQ, frames[1])
    each = [shapcert.value(X, Y[:, c], XQ, YQ[:, c]).values for c in (0, 1)]
    assert found.values == pytest.approx(np.mean(each, 0), abs=1e-6)
    assert found.standard_errors is found.per_query is found.removal is None
    order = np.argsort(((XQ[:, None] - X) ** 2).sum(2))
    given = shapcert.value(None, Y, None, YQ, order=order)
    assert given.values == pytest.approx(shapcert.value(X, Y, XQ, YQ, model=KNeighborsRegressor()))


@pytest.mark.parametrize("classes", [False, True])
def test_the_holdouts_loss_is_that_of_the_refitted_model(classes):
    ys = [np.round(y[:, 1]).astype(int) if classes else y for y in (Y, YQ, YH)]
    model = (KNeighborsClassifier if classes else KNeighborsRegressor)(3, weights="distance")
    loss = "hard" if classes else "squared"
    found = shapcert.value(X, ys[0], XQ, ys[1], model=model, loss=loss, holdout=(XH, ys[2]))
    rising = np.argsort(found.values, kind="stable")
    for curve, order in (("lowest", rising), ("highest", rising[::-1])):
        for count, reported in zip(found.removal["removed"], found.removal[curve], strict=True):
            miss = model.fit(X[order[count:]], ys[0][order[count:]]).predict(XH) - ys[2]
            assert reported == pytest.approx(np.mean(miss != 0 if classes else miss**2))


SLOW = """
import numpy, shapcert
x = numpy.random.default_rng(0).random((1500, 2))
def value(**keywords):
    found = shapcert.value(x[:, 0], x[:, 1], spread=True, **keywords)
    return found.values.tobytes(), found.errors.tobytes(), found.standard_errors.tobytes()
"""


def test_a_killed_interpreter_resumes_in_batches_to_the_same_bits(tmp_path):
    saved = tmp_path / "saved"
    script = SLOW + "value(checkpoint='saved', jobs=1)"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as process:
        while process.poll() is None and not saved.exists():
            time.sleep(0.005)
        process.kill()
    assert 0 < json.loads(saved.read_bytes().split(b"\n")[0])["queries_done"] < 1500
    exec(SLOW, names := {})
    with joblib.parallel_config(backend="threading", n_jobs=2):
        resumed = names["value"](checkpoint=saved)
    assert resumed == names["value"]()
    assert json.loads(saved.read_bytes().split(b"\n")[0])["queries_done"] == 1500


def test_a_checkpoint_of_another_order_or_graph_is_refused(tmp_path):
    order = np.tile(np.arange(60), (9, 1))
    for name, given, other in [
        ("order", order, order[:, ::-1]),
        ("neighbours", (order, order / 2), (order, order / 3)),
    ]:
        keywords = {"checkpoint": tmp_path / name}
        first = shapcert.value(None, Y, None, YQ, **{name: given}, **keywords)
        assert np.array_equal(shapcert.value(None, Y, None, YQ, **{name: given}, **keywords), first)
        with pytest.raises(shapcert.InputError, match="other data"):
            shapcert.value(None, Y, None, YQ, **{name: other}, **keywords)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y_test": YQ[:, 0]}, "2 columns, and y_test has 1"),
        ({"y_train": Y[1:]}, "59 entries for 60 rows"),
        ({"y_train": Y * [1, np.inf]}, r"y_train\[0, 1\]"),
        ({"y_train": Y > 2}, "must all be numbers"),
        ({"loss": "brier"}, "one target a row"),
        ({"holdout": XH}, "a pair"),
        ({"holdout": (XH[:, 1:], YH)}, r"3 columns, and holdout\[0\] has 2"),
        ({"holdout": (XH, YH), "order": np.tile(np.arange(60), (9, 1))}, "needs features"),
        ({"checkpoint": "/"}, "regular file"),
        ({"checkpoint": "absent/saved"}, "cannot write"),
    ],
)
def test_bad_input_raises(change, message):
    with pytest.raises(shapcert.InputError, match=message):
        shapcert.value(**({"x_train": X, "y_train": Y, "x_test": XQ, "y_test": YQ} | change))
