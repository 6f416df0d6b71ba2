"""The entries of one column, by their type. What they mean is the C++ encoder's to say."""

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np

from ._arrays import Array, gaps_of, has_gaps, spread_out, with_gaps
from ._core import InputError
from ._text import as_text


@dataclass
class Column:
    """A TypedColumn of data/tables/columns/typed_column.hpp."""

    cells: Array
    texts: list[bytes] = field(default_factory=list)
    gaps: Array | None = None
    is_categorical: bool = False
    has_fractions: bool = False
    is_printed: bool = False


def as_bytes(text: object) -> bytes:
    text = text.decode(errors="backslashreplace") if isinstance(text, bytes) else str(text)
    return text.encode(errors="backslashreplace")


def _is_gap(item: Any) -> bool:
    differs = item != item
    # pandas' NA answers every comparison with itself.
    return item is None or (
        bool(differs) if isinstance(differs, bool | np.bool_) else differs is item
    )


def _of_texts(present: Iterable[object], gaps: Array) -> Column:
    places: dict[object, int] = {"": 0}
    cells = np.zeros(len(gaps), np.uint32)
    cells[~gaps] = np.fromiter((places.setdefault(x, len(places)) for x in present), np.uint32)
    return Column(cells, list(map(as_bytes, places)))


def _of_durations(present: Array, gaps: Array) -> Column:
    """In seconds."""
    places = {"ms": 3, "us": 6, "ns": 9, "ps": 12}.get(np.datetime_data(present.dtype)[0], 0)
    counts = (present if places else present.astype("m8[s]")).astype(np.int64)
    return _of_texts((f"{count}e-{places}" for count in counts.tolist()), gaps)


def _in_one_type(items: Array, types: set[type]) -> Array | None:
    """Numbers in a type of numpy's, if one holds them all."""
    if not items.size or types == {np.float32}:
        return items.astype(np.float32)
    if types <= {bool, np.bool_}:
        return items.astype(bool)
    if not all(issubclass(kind, float | numbers.Integral) for kind in types):
        return None
    whole = [abs(int(x)) for x in items if not isinstance(x, float)]
    if len(whole) == len(items):
        return items.astype(np.int64) if max(whole) < 2**63 else None
    return items.astype(float) if max(whole, default=0) < 2**53 else None


def narrowed(vector: Array, *, to_rows: bool = True) -> Array:
    """Objects with their gaps masked: as numbers or as rows of them, where they are such."""
    if vector.dtype.kind != "O" or vector.ndim > 1:
        return vector
    items, gaps = np.asarray(vector), gaps_of(vector).copy()
    if set(map(type, items[~gaps])) == {str}:
        return vector
    gaps[~gaps] = [_is_gap(item) for item in items[~gaps]]
    types = set(map(type, items[~gaps]))
    present = _in_one_type(items[~gaps], types)
    are_lists = (
        to_rows and types and all(issubclass(kind, list | tuple | np.ndarray) for kind in types)
    )
    if are_lists and len({np.shape(np.asarray(item, object)) for item in items[~gaps]}) == 1:
        present = np.array(items[~gaps].tolist())
    if present is None:
        return with_gaps(items, gaps)
    return spread_out(present, gaps) if gaps.any() else present


def column_of(vector: Array, name: str, *, counts_truths: bool, zone: str = "") -> Column:
    """Of a narrowed vector. Booleans are words, as in a file, unless it `counts_truths`."""
    cells, gaps, kind = np.asarray(vector), gaps_of(vector), vector.dtype.kind
    if kind in "iuf" or (kind == "b" and counts_truths):
        return Column(cells, gaps=gaps if has_gaps(vector) else None)
    if kind == "b":
        return Column(np.where(gaps, np.uint8(2), cells), [b"False", b"True", b""])
    if kind in "mM":
        gaps = gaps | np.isnat(cells)
        if kind == "m":
            return _of_durations(cells[~gaps], gaps)
        # A frame may count in years, hours or nanoseconds.
        fine = cells[~gaps].astype(np.promote_types(cells.dtype, "M8[s]"))
        return _of_texts((text + zone for text in np.datetime_as_string(fine).tolist()), gaps)
    if kind not in "OUS":
        raise InputError(f"{name} has the type {vector.dtype}; give real numbers, text or dates")
    present = cells[~gaps].tolist()
    types = set(map(type, present))
    if any(issubclass(kind, list | np.ndarray) for kind in types):
        raise InputError(f"{name} holds lists, which only features of one length may be")
    if all(issubclass(kind, numbers.Real | Decimal | np.bool_) for kind in types):
        texts = (as_text(int(x) if isinstance(x, bool | np.bool_) else x) for x in present)
        column = _of_texts(texts, gaps)
        column.has_fractions = True
        return column
    return _of_texts(present if types <= {str, bytes} else map(str, present), gaps)
