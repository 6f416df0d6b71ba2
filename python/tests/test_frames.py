"""Frames of each library, and labels as people hold them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import shapcert

RANDOM = np.random.default_rng(2)
NUMBERS = RANDOM.integers(0, 100, (24, 3))
TARGETS = RANDOM.random(24).round(9).tolist()
WORDS = [("red", "green", "blue")[i] for i in RANDOM.integers(0, 3, 24)]
CODES = [sorted(set(WORDS)).index(word) for word in WORDS]
PLAIN = {name: column.tolist() for name, column in zip("abc", NUMBERS.T, strict=True)}
MIXED = PLAIN | {"d": (NUMBERS[:, 0] % 7 / 4).tolist(), "e": WORDS, "f": [c > 0 for c in CODES]}

libraries = pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame,
        lambda columns: pa.table(columns).to_pandas(types_mapper=pd.ArrowDtype),
        pl.DataFrame,
        pa.table,
        pa.record_batch,
    ],
    ids=["pandas", "pandas on arrow", "polars", "arrow", "arrow batch"],
)


def same(one, other):
    return np.array_equal(one.values, other.values) and np.array_equal(one.errors, other.errors)


def split(x, y, **options):
    return shapcert.value(x[:20], y[:20], x[20:], y[20:], **options)


@libraries
def test_a_frame_of_numbers_gives_the_bits_of_its_array(frame):
    x, y = frame(PLAIN), frame({"y": TARGETS})
    expected = split(NUMBERS, TARGETS)
    assert same(split(x, y), expected)
    assert same(split(x, y["y"]), expected)
    assert same(shapcert.value(x[:20], y[:20], NUMBERS[20:], y[20:]), expected)


@libraries
def test_columns_are_matched_by_name_and_text_is_one_hot(frame):
    train, test = frame(MIXED)[:20], frame(dict(reversed(MIXED.items())))[20:]
    options = {"standardize": False, "bandwidth": 900}
    data = train, train["e"], test, test["e"]
    found = shapcert.value(*data, groups=train["f"], keep="e", **options)
    truths = np.eye(2)[np.sign(CODES)]
    array = np.column_stack([NUMBERS, MIXED["d"], truths, np.eye(3)[CODES]])
    expected = split(array, WORDS, **options)
    assert (abs(found.values - expected.values) <= found.errors + expected.errors).all()
    assert list(found.totals) == [False, True]


@libraries
@pytest.mark.parametrize("column", "adef")
def test_a_null_is_named_or_dropped(frame, column):
    x = frame(MIXED | {column: [*MIXED[column][:3], None, *MIXED[column][4:]]})
    with pytest.raises(shapcert.InputError, match=rf'x_train\["{column}"\]\[3\]: .* missing'):
        shapcert.value(x, TARGETS)
    found = shapcert.value(x, TARGETS, missing="drop")
    rest = pd.DataFrame(MIXED).drop(3), np.delete(TARGETS, 3)
    assert found.dropped == (3,)
    assert np.array_equal(np.delete(found.values, 3), shapcert.value(*rest).values)


@pytest.mark.parametrize("frame", [pl.DataFrame, pa.table])
@pytest.mark.parametrize("start", [1_700_000_000_000_000_000, Decimal("1700000000000000000.5")])
def test_long_numbers_beside_a_null_keep_their_digits(frame, start):
    train, test = frame({"t": [start, None, start + 3]}), frame({"t": [start + 2]})
    options = {"game": "match", "k": 1, "exact": True, "missing": "drop"}
    assert shapcert.value(train, list("aab"), test, ["b"], **options).precise == [0, 0, 1]


@pytest.mark.parametrize(
    ("x", "cause"),
    [
        (pl.DataFrame(PLAIN).lazy(), "not LazyFrame"),
        (pd.DataFrame({"z": NUMBERS[:, 0] * 1j}), "complex"),
        (pl.DataFrame({"words": [["a", "b"]] * 24}), "numbers only"),
        (pd.DataFrame(NUMBERS, columns=list("aab")), "distinct columns"),
    ],
)
def test_a_frame_that_cannot_be_read_is_refused(x, cause):
    with pytest.raises(shapcert.InputError, match=cause):
        shapcert.value(x, TARGETS)


@pytest.mark.parametrize("keyword", ["y_train", "groups", "bins"])
@pytest.mark.parametrize(
    "labels",
    [
        ["a", np.nan, "b"],
        ("a", None, "b"),
        ["a", pd.NA, "b"],
        [1, np.nan, 2],
        np.array(["a", pd.NA, "b"], object),
        np.array([1, pd.NA, 2], object),
        np.array(["a", pd.NaT, "b"], object),
        pd.Categorical(["a", None, "b"]),
        pd.array([True, None, False]),
        pl.Series(["a", None, "b"]),
        pa.array(["a", None, "b"]),
    ],
)
def test_a_missing_label_is_named_or_dropped(keyword, labels):
    given = {"x_train": [0, 1, 2], "y_train": ["a", "a", "b"], keyword: labels}
    with pytest.raises(shapcert.InputError, match=rf"{keyword}\[1\]: .* is missing"):
        shapcert.value(**given)
    options = {} if keyword == "bins" else {"loss": "brier"}
    assert shapcert.value(**given, **options, missing="drop").dropped == (1,)


@pytest.mark.parametrize(
    "y",
    [
        pd.DataFrame({"y": pd.Categorical(CODES)}),
        pd.Series(CODES, dtype="category"),
        pd.Categorical(CODES),
        pl.DataFrame({"y": pl.Series(WORDS, dtype=pl.Categorical)}),
        pl.Series(WORDS, dtype=pl.Enum(["red", "green", "blue"])),
        pa.table({"y": pa.array(CODES).dictionary_encode()}),
        pa.array(CODES).dictionary_encode(),
    ],
)
def test_a_categorical_target_is_classes(y):
    assert same(split(NUMBERS, y), split(NUMBERS, WORDS))


@pytest.mark.parametrize("wrap", [np.array, pd.Series, pd.DataFrame])
def test_booleans_of_dtype_object_are_classes(wrap):
    found = split(NUMBERS, wrap(MIXED["f"], dtype=object))
    assert same(found, split(NUMBERS, list(map(str, MIXED["f"]))))


@pytest.mark.skipif(np.__version__ < "2", reason="needs numpy 2")
def test_numpys_strings_of_any_length():
    kind = np.dtypes.StringDType(na_object=np.nan)
    assert same(split(NUMBERS, np.array(WORDS, kind)), split(NUMBERS, WORDS))
    with pytest.raises(shapcert.InputError, match=r"y_train\[0\]: the value is missing"):
        split(NUMBERS, np.array([np.nan, *WORDS[1:]], kind))


def test_whole_targets_are_quantities_unless_they_look_like_codes():
    with pytest.raises(shapcert.InputError, match="whole numbers, 3 distinct"):
        split(NUMBERS, CODES)
    found = split(NUMBERS, np.sign(CODES))
    assert found.notes == (
        'the targets are whole numbers, 2 distinct; loss="brier" treats them as classes',
    )
    assert same(found, split(NUMBERS, np.sign(CODES), loss="squared"))
    assert split(NUMBERS, NUMBERS[:, 0]).notes == split(NUMBERS, NUMBERS[:, 0] + 2**60).notes == ()


def test_unicode_forms_of_a_text_are_one():
    clean = ["th\u00e9" if word == "red" else word for word in WORDS]
    typed = [word.replace("\u00e9", "e\u0301") for word in clean[:12]] + clean[12:]

    def value(words):
        return shapcert.value(pd.DataFrame(PLAIN | {"w": words}), words, groups=words, keep="w")

    assert same(value(typed), value(clean))
    assert value(typed).totals == value(clean).totals
