from fractions import Fraction

import numpy as np
import pytest
from shapcert.testing import AuditFailure, Skip, audit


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
    assert audit(match, game="match")["cases"] > 20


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
        audit(declines, game="regression")


def test_ctrl_c_is_not_taken_for_a_crash():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        audit(interrupted, game="match")
