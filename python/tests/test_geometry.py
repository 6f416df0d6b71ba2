"""Exact ranks and true weights from arrays, and neighbours that another program found."""

import ctypes
import platform
import struct
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import shapcert
from sklearn.neighbors import NearestNeighbors

MATCH = {"game": "match", "k": 3}


def assert_agree(a, b):
    assert (abs(a.values - b.values) <= a.errors + b.errors).all()


def test_rows_at_distance_zero_share_their_windows():
    options = {
        "k": 3,
        "default": 0,
        "kernel": "inverse-distance",
        "offset": 0,
        "standardize": False,
    }
    found = shapcert.value([[0], [1], [2], [5]], [1, 3, 10, 20], [[0]], [2.5], **options)
    assert found.values.round(2).tolist() == [45.27, 37.32, 2.63, -81.22]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="sets the SSE control word")
@pytest.mark.parametrize("bits", [0x8040, 0x4000], ids=["flush to zero", "round upward"])
def test_the_callers_floating_point_mode_changes_nothing(bits):
    def values():
        data = [[0.0], [1.0], [3.0]], [1e-310, 3e-310, 7e-310], [[0.3]], [2e-310]
        exact = shapcert.value(*data, k=2, kernel="uniform", loss="absolute", exact=True)
        return list(exact.precise), shapcert.value(data[0], [1, 2, 4.5]).values.tobytes()

    expected, libm, mode = values(), ctypes.CDLL("libm.so.6"), ctypes.create_string_buffer(8)
    libm.fegetmode(mode)
    x87, sse = struct.unpack("II", mode.raw)
    libm.fesetmode(struct.pack("II", x87, sse | bits))
    try:
        found = values()
        after = ctypes.create_string_buffer(8)
        libm.fegetmode(after)
    finally:
        libm.fesetmode(mode)
    assert found == expected
    assert any(expected[0])
    assert struct.unpack("II", after.raw)[1] & bits == bits


@pytest.mark.parametrize(
    "wrap", [list, np.array, pd.DataFrame, lambda x: pd.DataFrame(x).assign(c=0.5)]
)
def test_long_integers_keep_their_digits(wrap):
    start = 1_700_000_000_000_000_000
    x, query = wrap([[start + 100], [start + 1]]), wrap([[start]])
    found = shapcert.value(x, ["b", "a"], query, ["a"], game="match", k=1, exact=True)
    assert found.precise == [0, 1]


def test_a_float_radius_is_the_number_that_the_features_hold():
    options = {"radius": 0.1, "standardize": False, "exact": True}
    assert shapcert.value([[0.1], [1]], ["a", "b"], [[0]], ["a"], **options).precise == [
        Fraction(1, 2),
        0,
    ]


@pytest.mark.parametrize(("kind", "order"), [("u1", "C"), ("f4", "F"), (">i8", "C")])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_an_array_too_large_to_store_is_ranked_as_integers_rank_it(metric, kind, order):
    random = np.random.default_rng(1)
    x, y = random.integers(3, size=(4100, 1001)) * 127, random.integers(3, size=4100)
    x[:, 5], x[7], x[100:120] = 9, x[8], x[200]
    queries = x[190:230].copy()
    queries[:, 5] = 200
    dots, norms = (queries.astype(float) @ x.T.astype(float)).astype(int), (x * x).sum(axis=1)
    if metric == "cosine":
        keys = [
            [-Fraction(p * p, a) for p, a in zip(row, norms.tolist(), strict=True)]
            for row in dots[:3].tolist()
        ]
    else:
        keys = (
            norms - 2 * dots
            if metric == "euclidean"
            else [abs(x - q).sum(axis=1) for q in queries[:3]]
        )
    ranks, count = np.argsort(keys, kind="stable"), len(keys)
    data = x.astype(kind, order), y, queries[:count].astype(kind), y[:count]
    found = shapcert.value(*data, metric=metric, standardize=False, tied_rows="first", **MATCH)
    assert_agree(found, shapcert.value(None, y, None, y[:count], order=ranks, **MATCH))


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_threads_and_batches_change_no_bit(metric):
    random = np.random.default_rng(2)
    x, y = random.normal(size=(300, 40)).astype("f4"), random.normal(size=300)
    x[:30] = x[30:60]
    runs = [
        shapcert.value(x, y, metric=metric, queries=70, kernel="inverse-distance", **how)
        for how in ({"jobs": 1}, {"jobs": 2}, {"batch_size": 9})
    ]
    assert len({run.values.tobytes() + run.errors.tobytes() for run in runs}) == 1


@pytest.fixture
def points():
    random = np.random.default_rng(3)
    return random.normal(size=(40, 3)), random.normal(size=40)


def test_all_neighbours_of_scikit_learn_give_the_values_of_the_features(points):
    x, y = points
    finder = NearestNeighbors(n_neighbors=39, algorithm="kd_tree").fit(x)
    expected = shapcert.value(x, y, standardize=False, bandwidth=2)
    with_itself = finder.kneighbors(x, 40)[::-1]
    for neighbours in (
        finder.kneighbors()[::-1],
        with_itself,
        finder.kneighbors_graph(mode="distance"),
    ):
        found = shapcert.value(None, y, neighbours=neighbours, bandwidth=2)
        assert_agree(found, expected)
    assert "not checked" in found.covers


def test_only_listed_rows_play(points):
    x, y = points
    distances, indices = NearestNeighbors(radius=1.2).fit(x).radius_neighbors(x[:5] + 0.1)
    options = {"loss": "squared", "k": 2, "kernel": "uniform", "exact": True}
    expected = shapcert.value(x, y, x[:5] + 0.1, y[:5], radius=1.2, standardize=False, **options)
    padded = np.full((5, 40), -1), np.full((5, 40), np.finfo("f4").max)
    for q, order in enumerate(map(np.argsort, distances)):
        padded[0][q, : len(order)], padded[1][q, : len(order)] = (
            indices[q][order],
            distances[q][order],
        )
    for neighbours in ((indices, distances), padded):
        assert (
            shapcert.value(None, y, None, y[:5], neighbours=neighbours, **options).precise
            == expected.precise
        )


@pytest.mark.parametrize(
    ("neighbours", "cause"),
    [
        (([[0.0, 1.0]], [[0, 1]]), "distances first"),
        (([[0, 0]], [[0.0, 1.0]]), "twice"),
        (([[0, 3]], [[0.0, 1.0]]), "outside 0 to 2"),
        (([[0, 1]], [[0.9, 0.1]]), "similarities"),
        (([[0, 1]], [[0.0, np.nan]]), "not finite"),
        (([[0, 1]], [[-0.1, 1.0]]), "negative"),
        (([[0, 1]], [[0.0]]), "one shape"),
        (([[0], [1]], [[0.0], [0.0]]), "2 rows for 1 queries"),
    ],
)
def test_bad_neighbours_are_refused_with_their_cause(neighbours, cause):
    with pytest.raises(shapcert.InputError, match=cause):
        shapcert.value(None, [1.0, 2.0, 3.0], None, [1.0], neighbours=neighbours)


T = 17 * 10**17


@pytest.mark.parametrize(
    ("x", "query", "options"),
    [
        ([[-3e15 + 0.5, 0], [-3e15, 0], [-3e15 - 8, -1]], [[-3e15, 1e9]], {}),
        (pd.DataFrame({"t": [T + 100, T + 1, T + 10**6], "a": [0.5, 1.5, 0.5]}), [[T, 1]], {}),
        (
            np.array([[T, 0], [T + 512, 0], [T + 9984, np.nan]]),
            np.array([[T + 300, 0]]),
            {"missing": "mean"},
        ),
        ([[0.3, 2], [0.30000000000000004, 1], [np.nan, 9]], [[0.3, 0]], {"missing": "mean"}),
    ],
    ids=["negative halves", "a frame and a list", "gaps in one of two types", "noise with a gap"],
)
def test_no_conversion_moves_the_nearest_row(x, query, options):
    found = shapcert.value(x, [0, 1, 0], query, [1], game="match", k=1, exact=True, **options)
    assert found.precise == [0, 1, 0]


def test_long_doubles_are_exact_or_refused():
    x = np.array([["0.3"], ["5"]], np.longdouble)
    found = shapcert.value(x, [1, 0], [[0]], [1], radius=x[0, 0], standardize=False, exact=True)
    assert found.precise == [Fraction(1, 2), 0]
    with pytest.raises(shapcert.InputError, match="outside the range"):
        shapcert.value(x * np.longdouble("1e-700"), [1, 0])
    for spoiled, cause in (np.nan, "NaN|missing"), (-np.inf, "infinite|outside the range"):
        with pytest.raises(shapcert.InputError, match=cause):
            shapcert.value(x * spoiled, [1.5, 0])
