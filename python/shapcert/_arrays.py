"""Checks arrays and frames, and puts them in the layouts that the C++ side reads."""

import numbers
import unicodedata
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError
from ._frames import unwrapped
from ._text import as_text

Array = NDArray[Any]
Codes = NDArray[np.int32]


@dataclass
class Samples:
    """Training rows, or queries."""

    numbers: Array
    """Of any real type and layout. It is read in place, unless `by_column`."""
    categories: Codes
    targets: list[NDArray[np.float64] | list[str]] = field(default_factory=list)
    labels: Codes | None = None
    bins: Codes | None = None
    groups: Codes | None = None
    by_column: bool = True
    """Then the numbers are doubles, and may have gaps."""
    written: dict[int, list[str]] = field(default_factory=dict)
    """The exact numbers of each column that doubles do not hold."""
    names: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.numbers)

    def select(self, rows: NDArray[np.intp]) -> "Samples":
        def pick(items: Any) -> Any:
            if isinstance(items, list):
                return [items[row] for row in rows]
            return None if items is None else items[rows]

        by_row = ("numbers", "categories", "labels", "bins", "groups")
        written = {column: pick(texts) for column, texts in self.written.items()}
        picked = {name: pick(vars(self)[name]) for name in by_row}
        targets = list(map(pick, self.targets))
        return replace(self, written=written, targets=targets, **picked)


def refuse_where(name: str, wrong: Array, cause: str) -> None:
    if wrong.any():
        place = ", ".join(map(str, np.unravel_index(wrong.argmax(), wrong.shape)))
        raise InputError(f"{name}[{place}] {cause}")


def _is_long(array: Array) -> bool:
    return bool(array.size) and max(float(array.max()), -float(array.min())) >= 2**53


def _is_gap(item: Any) -> bool:
    differs = item != item
    # pandas' NA answers every comparison with itself.
    return item is None or (
        bool(differs) if isinstance(differs, bool | np.bool_) else differs is item
    )


def gaps_in(array: Array) -> NDArray[np.bool_]:
    """Where None, NaN, NA or NaT stands."""
    if array.dtype.kind == "O":
        return np.fromiter(map(_is_gap, array.flat), bool, array.size).reshape(array.shape)
    return np.isnan(array) if array.dtype.kind == "f" else np.zeros(array.shape, bool)


def as_array(data: Any, name: str) -> Array:
    data = unwrapped(data)
    if isinstance(data, np.ma.MaskedArray):
        refuse_where(name, np.asarray(data.mask), "is masked")
    try:
        array = np.asarray(data)
        if isinstance(data, list | tuple) and array.dtype.kind == "f" and _is_long(array):
            array = np.asarray(data, object)  # Or long integers among floats would be rounded.
    except ValueError as error:
        raise InputError(f"{name} is not an array: {error}") from None
    if array.ndim == 0:
        raise InputError(f"{name} must be a dense array or a frame, not {type(data).__name__}")
    if len(array) == 0:
        raise InputError(f"{name} has no rows")
    if array.dtype.kind not in "biufOUS":
        raise InputError(f"{name} has the type {array.dtype}; give real numbers or text")
    if array.dtype.kind == "O":
        refuse_where(name, gaps_in(array), "is missing")
    elif array.dtype.kind in "US" and not isinstance(data, np.ndarray):
        # In a list of text, numpy has made NaN the word "nan".
        refuse_where(name, gaps_in(np.asarray(data, object)), "is missing")
    return array


def as_vector(data: Any, name: str, rows: int | None = None) -> Array:
    array = as_array(data, name)
    if array.size != len(array):
        raise InputError(f"{name} must have one entry a row, and has the shape {array.shape}")
    if rows is not None and len(array) != rows:
        raise InputError(f"{name} has {len(array)} entries for {rows} rows")
    if array.dtype.kind == "f":
        refuse_where(name, np.isnan(array.reshape(-1)), "is missing")
    return array.reshape(-1)


def is_numeric(array: Array) -> bool:
    if array.dtype.kind == "O":
        return all(isinstance(item, numbers.Real | Decimal | np.bool_) for item in array.flat)
    return array.dtype.kind in "biuf"


def is_boolean(array: Array) -> bool:
    if array.dtype.kind == "O":
        return all(isinstance(item, bool | np.bool_) for item in array.flat)
    return array.dtype.kind == "b"


def as_doubles(array: Array, name: str) -> NDArray[np.float64]:
    if not is_numeric(array):
        raise InputError(f"{name} must hold numbers only; text can be a column of a frame")
    try:
        doubles = np.require(array, np.float64, "A")
    except OverflowError:
        raise InputError(f"{name} has a number outside the range of a double") from None
    refuse_where(name, ~np.isfinite(doubles), "is not finite")
    return doubles


def exact_texts(array: Array) -> list[str] | None:
    """A vector's finite numbers as fractions, unless doubles hold them."""
    if array.dtype.kind == "f" and array.itemsize <= 8:
        return None
    if array.dtype.kind in "biu" and not _is_long(array):
        return None
    whole = numbers.Integral | np.bool_
    ratios = ((int(y), 1) if isinstance(y, whole) else y.as_integer_ratio() for y in array)
    return [as_text(Fraction(*ratio)) for ratio in ratios]


def as_targets(array: Array, name: str) -> NDArray[np.float64] | list[str]:
    doubles = np.ascontiguousarray(as_doubles(array, name))
    return exact_texts(array) or doubles


def _join_unicode_forms(distinct: list[Any]) -> tuple[list[Any], Array]:
    """One of the spellings of each text, and the new place of every entry."""
    if not all(isinstance(item, str) for item in distinct):
        return distinct, np.arange(len(distinct))
    composed = np.array([unicodedata.normalize("NFC", text) for text in distinct], object)
    _, places = np.unique(composed, return_inverse=True)
    spellings: dict[int, str] = {}
    for place, text, normal in zip(places.tolist(), distinct, composed, strict=True):
        if text == normal or place not in spellings:
            spellings[place] = text
    return [spellings[place] for place in range(len(spellings))], places


def as_codes(name: str, *parts: Array) -> tuple[list[Any], list[Codes]]:
    """The distinct entries of vectors in rising order, and each part as places in that list."""
    try:
        if len({is_numeric(part) for part in parts}) > 1:
            raise TypeError
        distinct, codes = np.unique(np.concatenate(parts), return_inverse=True)
    except TypeError:
        raise InputError(f"{name} mixes types, such as numbers and text") from None
    ends = np.cumsum([len(part) for part in parts])
    entries, places = _join_unicode_forms(distinct.tolist())
    return entries, np.split(places[codes].astype(np.int32), ends[:-1])


def without_features(rows: int) -> Samples:
    return Samples(np.empty((rows, 0)), np.empty((rows, 0), np.int32))
