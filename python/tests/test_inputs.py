"""Frames, labels and neighbours that invite a wrong game."""

from datetime import timedelta
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shapcert
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

NEAREST = {"game": "match", "k": 1, "exact": True}
L = [Fraction(n, 24) for n in (-1, -1, 14, -2, 7, 7)]
STEPS = [1, 2, 4, 7, 11, 16, 5, 12]
LABELS = list("aababbbb")
X = np.array(STEPS)[:, None]


def split(x, y=LABELS, **keywords):
    return shapcert.value(x[:6], y[:6], x[6:], y[6:], **(keywords or NEAREST))


DAYS = pd.Timestamp("2024-02-20") + pd.to_timedelta(STEPS, "D")
HOURS = pd.Timestamp("2024-03-30 20:00Z") + pd.to_timedelta(STEPS, "h")


@pytest.mark.parametrize(
    "x",
    [
        *(pd.DataFrame({"x": times}) for times in (DAYS, DAYS.date, HOURS.tz_convert("+05:30"))),
        pd.DataFrame({"x": DAYS.to_period("D")}),
        pd.DataFrame({"x": DAYS - DAYS[3]}),
        pd.DataFrame({"x": (DAYS[0] + pd.to_timedelta(STEPS, "ns"))}),
        pl.DataFrame({"x": [timedelta(milliseconds=step) for step in STEPS]}),
        pa.table({"x": list(DAYS.date)}),
        DAYS.to_numpy("M8[D]"),
    ],
)
def test_dates_times_and_periods_are_numbers(x):
    assert split(x).precise == L


def test_a_period_that_iso_has_no_form_for_is_refused():
    with pytest.raises(shapcert.InputError, match=r'x_train\["x"\]\[0\]: "2024Q1" is no date'):
        split(pd.DataFrame({"x": DAYS.to_period("Q")}))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("row", [list, np.array])
@pytest.mark.parametrize("more", [{}, {"c": ["u"] * 8}])
def test_vectors_in_a_column_are_features(frame, row, more):
    vectors = np.random.default_rng(1).normal(size=(8, 3))
    found = split(frame({"v": list(map(row, vectors))} | more), k=2)
    assert found.values.tobytes() == split(vectors, k=2).values.tobytes()


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_vectors_with_gaps_or_of_different_lengths(frame):
    with_gap = frame({"v": [[step / 2, 0.5] for step in STEPS[:7]] + [None]})
    assert list(split(with_gap, missing="drop").query_rows) == [0]
    ragged = frame({"x": STEPS, "v": [[1.0] * (step % 3) for step in STEPS]})
    with pytest.raises(shapcert.InputError, match="lists, which only features of one length"):
        split(ragged)
    assert split(ragged, drop="v", **NEAREST).precise == L


def test_other_capitals_in_the_test_labels_change_nothing():
    found = split(X, [*LABELS[:6], "B", "B"])
    assert found.precise == L and "case_sensitive=True" in found.notes[0]


def test_a_tied_vote_goes_to_the_first_class_whatever_its_case():
    def votes(names):
        labels = [names[label == "b"] for label in LABELS]
        return split(X, labels, loss="hard", k=2, kernel="uniform", exact=True).precise

    assert votes(["apple", "Banana"]) == votes(["a", "b"]) != votes(["b", "a"])


def test_saved_indexes_and_ids_are_no_features():
    x = pd.DataFrame({"Unnamed: 0": range(8), "x": STEPS, "__index_level_0__": [9, 0] * 4})
    assert split(x).precise == L
    with pytest.raises(shapcert.InputError, match='drop="customer_id"'):
        split(x.assign(customer_id=range(8)))
    assert split(x.assign(customer_id=range(8)), drop=["customer_id"], **NEAREST).precise == L


def test_strings_are_numbers_as_features_and_classes_as_targets():
    assert split(pd.DataFrame({"x": list(map(str, STEPS))})).precise == L
    assert split(X, list(map(str, [1, 2] * 4)), k=1).settings["loss"] == "brier"
    assert split(X, ["NA" if label == "a" else "01" for label in LABELS]).precise == L


def test_amounts_that_were_left_as_strings_need_a_loss():
    """As read_csv leaves them in a file with decimal commas."""
    x, amounts = np.arange(21) % 8, [f"{n},5" for n in range(21)]
    with pytest.raises(shapcert.InputError, match=r'"0,5" that hardly repeat; use loss="squared"'):
        shapcert.value(x, amounts)
    found = shapcert.value(x, amounts, loss="squared")
    assert np.array_equal(found, shapcert.value(x, np.arange(21) + 0.5))
    assert shapcert.value(x, amounts, loss="brier", queries=1).settings["classes"] == 21


def test_a_provider_may_be_a_tuple():
    groups = pd.Series([(1, 2), (1, 3)] * 4)
    assert list(shapcert.value(X, LABELS, groups=groups).totals) == [(1, 2), (1, 3)]


def test_a_frame_of_a_header_alone_is_refused():
    table = pd.DataFrame(columns=["x", "y"])
    with pytest.raises(shapcert.InputError, match="has no rows"):
        shapcert.value(table[["x"]], table.y)


@pytest.mark.parametrize("wrap", [np.array, pd.DataFrame, lambda x: np.array(x).tolist()])
def test_short_decimals_keep_their_ties(wrap):
    def nearest(x, **keywords):
        found = shapcert.value(wrap(x), list("abb"), wrap([[0.2]]), ["a"], **NEAREST, **keywords)
        return found.precise[0]

    tied = shapcert.value([[1], [3], [90]], list("abb"), [[2]], ["a"], **NEAREST).precise[0]
    assert nearest([[0.1], [0.3], [9.0]]) == tied
    assert nearest([[0.1], [0.3], [9.0]], binary=True) == Fraction(1, 2) != tied
    # One long number shows that an array's column was computed, and not written.
    is_frame = wrap is pd.DataFrame
    assert nearest([[0.1], [0.3], [9 + 1 / 3]]) == (tied if is_frame else Fraction(1, 2))


@pytest.mark.parametrize("name", ["y_train", "groups"])
def test_an_index_in_another_order_is_refused(name):
    x = pd.DataFrame({"x": STEPS})
    given = {"x_train": x, "y_train": LABELS, name: pd.Series(LABELS)[::-1]}
    with pytest.raises(shapcert.InputError, match=f"x_train and {name} .* different orders"):
        shapcert.value(**given)
    assert len(shapcert.value(**given | {name: pd.Series(LABELS, range(5, 13))})) == 8


@pytest.mark.parametrize(
    ("names", "kinds"), [((2**62, 2**62 + 1), ("u8", "i8")), ((0.1, 0.2), ("f4", "f8"))]
)
def test_labels_are_the_numbers_that_they_spell(names, kinds):
    y = [names[label == "b"] for label in LABELS]
    labels = np.array(y[:6], kinds[0]), np.array(y[6:], kinds[1])
    assert shapcert.value(X[:6], labels[0], X[6:], labels[1], **NEAREST).precise == L


@pytest.mark.parametrize("target", [lambda t: t.y, lambda t: t.y.to_numpy(), lambda t: t.y * 2])
def test_the_target_among_the_features_is_refused(target):
    table = pd.DataFrame({"x": STEPS, "y": np.arange(8) / 4})
    with pytest.raises(shapcert.InputError, match=r'column "y" is the target.*drop="y"'):
        shapcert.value(table, target(table))
    found = shapcert.value(table, target(table), drop="y")
    assert np.array_equal(found, shapcert.value(table[["x"]], target(table)))


def test_whole_labels_need_a_loss_or_a_model():
    x, y = (part[:60] for part in load_digits(return_X_y=True))
    with pytest.raises(shapcert.InputError, match=r'loss="squared".*loss="brier"'):
        shapcert.value(x, y)
    for model, loss in (KNeighborsClassifier(), "brier"), (KNeighborsRegressor(), "squared"):
        assert shapcert.value(x, y, model=model, queries=1).settings["loss"] == loss


def test_a_graph_of_connections_is_refused():
    graph = NearestNeighbors(n_neighbors=3).fit(X).kneighbors_graph()
    with pytest.raises(shapcert.InputError, match='mode="distance"'):
        shapcert.value(None, LABELS, neighbours=graph)


def test_padded_neighbours_may_be_lists():
    lists = [[0, 1], [1, -1]], [[1.0, 2.0], [1.0, np.inf]]
    found, expected = (
        shapcert.value(None, [1.5, 2], None, [0, 1], neighbours=given)
        for given in (lists, tuple(map(np.array, lists)))
    )
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("order", [[[0, 1], [1]], [[0, 1], [1, -1]], np.array([[0, 1], [1, -1]])])
@pytest.mark.parametrize("weights", [None, [[1, 1], [0, 1]]])
def test_an_order_may_be_short_or_padded(order, weights):
    rules = {"loss": "share", "k": 1}
    found = shapcert.value(
        None, list("ab"), None, list("ab"), order=order, weights=weights, **rules
    )
    assert (abs(found.values - [3 / 8, 1 / 8]) <= found.errors).all()


class Tensor:
    """Behaves as one of torch's that needs a gradient."""

    def __init__(self, numbers):
        self.numbers = np.array(numbers)

    def __array__(self, *_, **__):
        raise RuntimeError("use tensor.detach().numpy() instead")

    def detach(self):
        return self

    def cpu(self):
        return self.numbers


def test_tensors_are_detached():
    y = [int(label == "b") for label in LABELS]
    assert shapcert.value(*map(Tensor, (X[:6], y[:6], X[6:], y[6:])), **NEAREST).precise == L
    order = abs(X[6:] - X[:6].T).argsort(kind="stable")
    for given in Tensor(order), list(map(Tensor, order)):
        assert shapcert.value(None, y[:6], None, y[6:], order=given, **NEAREST).precise == L
