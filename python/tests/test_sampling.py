import joblib
import numpy as np
import pytest
import shapcert


@pytest.fixture
def data():
    x = np.random.default_rng(1).normal(size=(1504, 3))
    y = x.sum(axis=1)
    return x[4:], y[4:], x[:4], y[:4]


def test_sampling_needs_leave_and_gives_the_same_bits_in_batches(data):
    with pytest.raises(shapcert.LimitError, match=r"confidence=0\.99"):
        shapcert.value(*data, loss="absolute")
    found = shapcert.value(*data, loss="absolute", confidence=0.99)
    assert (found.engines, found.confidence) == (["sampling"], 0.99)
    with joblib.parallel_config(backend="threading", n_jobs=2):
        batched = shapcert.value(*data, loss="absolute", confidence=0.99, batch_size=1)
    assert np.array_equal(found.values, batched.values)
    assert np.array_equal(found.errors, batched.errors)
    assert shapcert.value(*data).confidence is None


def test_sampled_fractions_keep_their_confidence(data):
    x, *rest = data
    x[0, 0] = np.nan
    paid = {"groups": np.arange(len(x)) % 2, "decimals": 4, "missing": "drop"}
    found = shapcert.value(x, *rest, loss="absolute", confidence=0.9, **paid)
    assert found.precise.confidence == 0.9


def test_solve_samples_log_loss():
    game = {"game": "soft-label", "k": 2, "loss": "log", "classes": 2, "query_label": 0}
    game |= {"weights": [1, 2, 3], "labels": [0, 1, 0]}
    sampled = shapcert.solve(game, confidence=0.9, seed=3)
    certified = shapcert.solve(game, epsilon=1e-20)
    assert (sampled.engine, sampled.confidence, certified.confidence) == ("sampling", 0.9, None)
    for x, error, y in zip(sampled, sampled.errors, certified, strict=True):
        assert abs(x - y) <= error < 1e-9
