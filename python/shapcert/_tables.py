"""Arrays and frames as the typed columns that the C++ encoder reads."""

import math
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

from . import _frames
from ._arrays import Array, as_array, dense, gaps_of, has_gaps
from ._columns import Column, as_bytes, column_of, narrowed
from ._core import InputError


@dataclass
class Table:
    """The TypedColumns of data/tables/table.hpp, under the name of their argument."""

    name: str
    rows: int
    columns: list[Column] = field(default_factory=list)
    array: Array | None = None
    names: list[bytes] = field(default_factory=list)
    is_list: bool = False
    is_frame: bool = False


@dataclass
class Samples:
    """Training rows, or queries."""

    targets: Table
    features: Table | None = None
    providers: Table | None = None
    bins: Table | None = None
    query_weights: Table | None = None
    is_for_model: bool = False

    def __len__(self) -> int:
        return (self.features or self.targets).rows


def _as_matrix(array: Array) -> Array:
    return array.reshape(len(array), math.prod(array.shape[1:]))


def _is_plain(array: Array) -> bool:
    return array.dtype.kind in "biuf" and not has_gaps(array)


def _vectors_in(array: Array) -> list[Array]:
    matrix = _as_matrix(array.astype(object) if array.dtype.kind == "T" else array)
    return [narrowed(vector, to_rows=False) for vector in matrix.T]


def _numbers_in(array: Array, name: str, way_out: str) -> list[Column]:
    vectors = _vectors_in(array)
    columns = [column_of(vector, name, counts_truths=True) for vector in vectors]
    for vector, column in zip(vectors, columns, strict=True):
        if vector.dtype.kind in "OUS" and not column.has_fractions:
            raise InputError(f"{name} must hold numbers only; {way_out}")
    return columns


def _column_in(series: _frames.Series, vector: Array, name: str, counts_truths: bool) -> Column:
    zone = "Z" * _frames.has_time_zone(series)
    column = column_of(vector, name, counts_truths=counts_truths, zone=zone)
    column.is_categorical, column.is_printed = _frames.is_categorical(series), True
    return column


def _frame_table(
    frame: _frames.Frame, name: str, counts_truths: bool, unread: Collection[str]
) -> Table:
    table = Table(name, len(frame), is_frame=True)
    matrix = _frames.matrix_of_one_type(frame)
    if matrix is not None and (counts_truths or matrix.dtype.kind != "b"):
        table.array, table.names = matrix, list(map(as_bytes, frame.columns))
        return table
    for label in frame.columns:
        series, place = frame.get_column(label), f"{name}[{label!r}]"
        # A column that is dropped may be of any type.
        is_unread = str(label) in unread and series.dtype != nw.String
        vector = np.zeros(len(frame), np.uint8) if is_unread else _frames.vector_of(series)
        vector = narrowed(vector)
        if vector.ndim == 1:
            table.columns.append(_column_in(series, vector, place, counts_truths))
            table.names.append(as_bytes(label))
            continue
        matrix = _as_matrix(vector)
        table.names += [as_bytes(f"{label}[{c}]") for c in range(matrix.shape[1])]
        if len(frame.columns) == 1 and _is_plain(matrix):
            table.array, table.is_frame = np.asarray(matrix), False
        else:
            table.columns += _numbers_in(matrix, place, "give text a column of its own")
    return table


def features_table(data: Any, name: str, *, counts_truths: bool, unread: Collection[str]) -> Table:
    data = dense(data, name)
    frame = _frames.wrapped(data)
    if isinstance(frame, nw.Series):
        frame = frame.alias(name if frame.name is None else frame.name).to_frame()
    if isinstance(frame, nw.DataFrame):
        return _frame_table(frame, name, counts_truths, unread)
    array = narrowed(as_array(data, name, exact=True))
    if _is_plain(array):
        return Table(name, len(array), array=_as_matrix(np.asarray(array)))
    return Table(name, len(array), _numbers_in(array, name, "text can be a column of a frame"))


def _entries(data: Any, name: str) -> tuple[list[Array], list[_frames.Series]]:
    """The columns of labels, and the series that they are, if any."""
    given = _frames.wrapped(data)
    if isinstance(given, nw.DataFrame):
        series = [given.get_column(label) for label in given.columns]
    elif isinstance(given, nw.Series):
        series = [given]
    else:
        array = as_array(data, name, exact=True)
        if array.ndim > 2 and array.size > len(array):
            raise InputError(f"{name} has the shape {array.shape}, and needs one or two dimensions")
        return _vectors_in(array), []
    return [narrowed(_frames.vector_of(one), to_rows=False) for one in series], series


def labels_table(data: Any, name: str, *, several: bool = False, as_numbers: bool = False) -> Table:
    """Of targets, providers or bins. Strings are names, whatever they spell."""
    vectors, series = _entries(data, name)
    if not vectors or vectors[0].ndim > 1 or (len(vectors) > 1 and not several):
        raise InputError(f"{name} must have one entry a row")
    table = Table(name, len(vectors[0]), is_list=len(vectors) == 1)
    for c, vector in enumerate(vectors):
        column = (
            _column_in(series[c], vector, name, as_numbers)
            if series
            else column_of(vector, name, counts_truths=as_numbers)
        )
        first = next(iter(np.asarray(vector)[~gaps_of(vector)]), None)
        column.is_categorical |= isinstance(first, str | bytes)
        table.columns.append(column)
    if series and all(one.name not in (None, "") for one in series):
        table.names = [as_bytes(one.name) for one in series]
    return table


def labels_in(data: Any) -> Array:
    """What `labels_table` has read, if that was one column."""
    return np.asarray(_entries(data, "labels")[0][0])


def providers_in(groups: Any, rows: list[int]) -> list[Any]:
    """The entries at these rows, with their accents joined if any row has them so."""
    vector = labels_in(groups)

    def usual(entry: Any) -> Any:
        joined = unicodedata.normalize("NFC", entry) if isinstance(entry, str) else entry
        return joined if joined != entry and joined in vector else entry

    return [usual(entry) for entry in vector[rows].tolist()]
