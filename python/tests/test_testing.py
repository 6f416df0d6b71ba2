import functools
import time
from fractions import Fraction

import numpy as np
import pytest
from shapcert import InputError
from shapcert.testing import AuditFailure, Skip, audit, replay


def match(x_train, y_train, x_test, y_test, k, faulty=False):
    values = np.zeros(len(x_train))
    for query, label in zip(x_test, y_test, strict=True):
        order = np.argsort(np.linalg.norm(x_train - query, axis=1))
        agrees = (y_train[order] == label).astype(float)
        divisors = np.maximum(np.arange(1, len(order) + 1), k)
        if faulty:
            divisors[-1] = len(order)
        steps = (agrees - np.append(agrees[1:], 0)) / divisors
        values[order] += np.cumsum(steps[::-1])[::-1]
    return values / len(x_test)


def faulty_match(x_train, y_train, x_test, y_test, k):
    return match(x_train, y_train, x_test, y_test, k, faulty=True)


def test_a_right_function_passes():
    assert audit(match, game="match")["largest"]["rows"] == 70_000


def test_a_fault_is_shrunk_and_diagnosed():
    with pytest.raises(AuditFailure, match="N < K") as caught:
        audit(faulty_match, game="match", max_points=50)
    assert len(caught.value.report["failures"][0]["request"]["x_train"]) == 1
    assert audit(faulty_match, game="match", max_points=50, skip=["n-below-k"])["skipped"] > 0


@pytest.mark.parametrize(
    ("valuator", "kind"),
    [
        (lambda y_train: np.full(len(y_train), np.nan), "not-finite"),
        (lambda y_train: 1 / 0, "crash"),
        (lambda request: [Fraction(1, 3)] * len(request["y_train"]), "wrong-value"),
        (lambda **fields: {"values": []}, "protocol"),
    ],
)
def test_each_kind_of_failure_is_named(valuator, kind):
    with pytest.raises(AuditFailure) as caught:
        audit(valuator, game="match", max_points=10)
    assert caught.value.report["failures"][0]["kind"] == kind


def test_checking_nothing_is_no_pass():
    def declines():
        raise Skip

    with pytest.raises(AuditFailure, match=r"(?i)undecided"):
        audit(declines, game="regression", max_points=100)


def test_a_function_that_changes_its_arguments_fails():
    def centres(x_train, y_train, x_test, y_test, k):
        x_train -= x_test[0]
        return match(x_train, y_train, x_test - x_test[0], y_test, k)

    with pytest.raises(AuditFailure, match='it changed its caller\'s "x_train"') as caught:
        audit(centres, game="match", max_points=4, skip="batches")
    assert [failure["kind"] for failure in caught.value.report["failures"]] == ["changed-input"]


def test_a_function_is_stopped_on_too_large_a_case():
    def slow(x_train, y_train, x_test, y_test, k):
        while len(x_train) > 5000:
            time.sleep(0.01)
        return match(x_train, y_train, x_test, y_test, k)

    report = audit(slow, game="match", min_points=5000, timeout=0.5)
    assert [each["tag"] for each in report["out_of_reach"]] == ["many-rows"]


def test_known_faults_are_kept_in_a_baseline_and_replayed(tmp_path):
    options = {"game": "match", "max_points": 4, "skip": "batches"}
    known, saved = tmp_path / "known.json", tmp_path / "saved"
    with pytest.raises(AuditFailure) as caught:
        audit(faulty_match, **options, report=known, save=saved)
    assert audit(faulty_match, **options, baseline=known)["baseline"]["known"] > 0
    assert audit(match, **options, baseline=caught.value.report)["baseline"]["mended"]
    with pytest.raises(AuditFailure, match="wrong-value"):
        replay(faulty_match, saved)
    assert len(replay(match, saved)["replays"]) == 1
    with pytest.raises(InputError, match="no saved failure"):
        replay(match)
    with pytest.raises(InputError, match="baseline"):
        audit(match, **options, baseline=tmp_path / "absent.json")


def test_a_certificate_is_judged():
    def shifted(x_train, y_train, x_test, y_test, k, epsilon, by=0.5):
        values = match(x_train, y_train, x_test, y_test, k) + by * epsilon
        return {"values": values, "errors": np.full(len(values), epsilon)}

    options = {"game": "match", "certified": True, "max_error": 0.01, "max_points": 4}
    assert audit(shifted, **options)["certificates"]["worst_ratio"] == pytest.approx(0.5)
    with pytest.raises(AuditFailure, match="false-certificate"):
        audit(functools.partial(shifted, by=1.01), **options)


def test_ctrl_c_is_not_taken_for_a_crash():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit(interrupted, game="match")


def test_a_function_that_always_fails_gives_its_error():
    def unready():
        import no_such_module  # noqa: F401

    with pytest.raises(AuditFailure, match="no_such_module") as caught:
        audit(unready, game="match")
    assert "x_train" not in str(caught.value)


def test_a_convention_is_named_and_declared():
    def over_k(x_train, y_train, x_test, y_test, k):
        return match(x_train, y_train, x_test, y_test, k) / k

    with pytest.raises(AuditFailure, match=r"--scale 1/k\. That explains every failure"):
        audit(over_k, game="match", max_points=10)
    assert (
        audit(over_k, game="match", scale="1/k", k=10, min_points=5, max_points=300)["checked"] > 20
    )


def matches(rows, y_train, y_test, order, k):
    windows = [[row for row in ranked if row in rows][:k] for ranked in order]
    return np.mean([sum(y_train[w] == y) / k for w, y in zip(windows, y_test, strict=True)])


def test_values_are_held_to_an_own_utility():
    options = {"utility": matches, "max_points": 6, "skip": "batches"}
    assert audit(match, game="own", **options)["checked"] > 50
    with pytest.raises(AuditFailure, match="N < K"):
        audit(faulty_match, game="own", **options)
    with pytest.raises(InputError, match="only for"):
        audit(match, game="match", utility=matches)
    with pytest.raises(InputError, match="first parameter"):
        audit(match, game="own", utility=lambda x_train: 0)


def test_an_own_utility_is_asked_for_single_coalitions_past_ten_rows():
    def doubles(x_train, y_train, x_test, y_test, k):
        return match(x_train, y_train, x_test, y_test, k) * (1 + (len(x_train) > 20))

    options = {"utility": matches, "min_points": 11, "max_points": 40, "skip": "batches"}
    assert audit(match, game="own", **options)["largest_checked"] == 40
    with pytest.raises(AuditFailure, match="the values sum to"):
        audit(doubles, game="own", **options)


@pytest.mark.parametrize("game", [{"game": "match"}, {"game": "own", "utility": matches}])
def test_a_bias_is_told_from_noise(game):
    def noisy(x_train, y_train, x_test, y_test, k, seed, factor=1):
        noise = np.random.default_rng(seed).uniform(-0.05, 0.05, len(y_train))
        return factor * match(x_train, y_train, x_test, y_test, k) + noise

    assert audit(noisy, **game, unbiased=True, max_points=6)["checked"] > 10
    with pytest.raises(AuditFailure) as caught:
        audit(functools.partial(noisy, factor=1.1), **game, unbiased=True)
    assert caught.value.report["failures"][0]["kind"] == "biased"


def test_cases_come_from_arrays():
    random = np.random.default_rng(0)
    x, y = random.normal(size=(320, 3)), random.choice(["cat", "dog", "eel"], 320)
    data = x[:300], y[:300], x[300:], y[300:]
    report = audit(match, game="match", data=data)
    assert report["largest_checked"] == 300 and "data" not in report["options"]
    with pytest.raises(AuditFailure, match="N < K"):
        audit(faulty_match, game="match", data=data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (([[1.0]], [0]), "give x_train"),
        (([[np.nan]], [0], [[0]], [0]), "x_train must hold finite numbers"),
        (([[1]], [0, 1], [[0]], [0]), "y_train: must have 1 entries"),
        (([[1]], [0], [[0, 1]], [0]), "x_test"),
        (([[1]], [None], [[0]], [0]), "y_train"),
    ],
)
def test_data_that_is_no_table_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        audit(match, game="match", data=data)
