"""A certificate is about the caller's data, wherever and whenever they are read."""

import joblib
import numpy as np
import pandas as pd
import pytest
import shapcert
from shapcert import _batches, _progress

RANDOM = np.random.default_rng(0)
X, Y = RANDOM.normal(size=(40, 40)), RANDOM.normal(size=40)


def scaled_in_memory(path):
    x = np.load(path, mmap_mode="c")
    x /= 1 + np.arange(40)
    return x


@pytest.mark.parametrize("max_nbytes", [None, 100])
@pytest.mark.parametrize(
    "view",
    [
        lambda path: np.load(path, mmap_mode="r").T,
        lambda path: np.load(path, mmap_mode="r")[::-1],
        lambda path: np.load(path, mmap_mode="r")[:, ::3],
        scaled_in_memory,
    ],
)
def test_workers_value_the_callers_view_of_a_memory_map(tmp_path, view, max_nbytes):
    np.save(tmp_path / "x.npy", X)
    x = view(tmp_path / "x.npy")
    with joblib.parallel_config(backend="loky", n_jobs=2, max_nbytes=max_nbytes):
        spread = shapcert.value(x, Y, standardize=False)
    assert (
        spread.values.tobytes() == shapcert.value(x.copy(), Y, standardize=False).values.tobytes()
    )


def test_workers_value_mapped_targets_and_the_columns_of_a_frame(tmp_path):
    np.save(tmp_path / "x.npy", X)
    mapped = scaled_in_memory(tmp_path / "x.npy")
    x, y = pd.DataFrame(mapped[::-1, 1:4], copy=False).assign(n=range(40)), mapped[::-1, 5]
    with joblib.parallel_config(backend="loky", n_jobs=2, max_nbytes=100):
        spread = shapcert.value(x, y)
    assert spread.values.tobytes() == shapcert.value(x.copy(), y.copy()).values.tobytes()


def test_weights_that_change_during_the_run_count_as_they_were_given(monkeypatch):
    data, weights = (None, Y, None, Y[:1]), 1 + X[:1] ** 2
    expected = shapcert.value(*data, order=[range(40)], weights=weights)
    monkeypatch.setattr(_progress.Progress, "begin", lambda *_: weights.fill(1))
    assert np.array_equal(shapcert.value(*data, order=[range(40)], weights=weights), expected)


def test_a_batch_of_other_data_is_refused(monkeypatch):
    problems = []
    value_batch = _batches.value_batch

    def with_the_first_data(problem, *batch):
        problems.append(problem)
        return value_batch(problems[0], *batch)

    monkeypatch.setattr(_batches, "value_batch", with_the_first_data)
    shapcert.value(X, Y, batch_size=40, kernel="uniform")
    with pytest.raises(shapcert.InputError, match="other data"):
        shapcert.value(X.T, Y, batch_size=40, kernel="uniform")


@pytest.mark.parametrize("layout", [np.copy, np.asfortranarray, lambda x: x.copy()[::-1, ::2]])
def test_an_array_that_changes_during_the_run_is_refused(monkeypatch, tmp_path, layout):
    x = layout(X)
    monkeypatch.setattr(_progress.Progress, "begin", lambda *_: x.__setitem__((-1, -1), 0.25))
    with pytest.raises(shapcert.InputError, match="changed during the run"):
        shapcert.value(x, Y, checkpoint=tmp_path / "saved")
    assert not (tmp_path / "saved").exists()
