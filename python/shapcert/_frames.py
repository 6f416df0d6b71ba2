"""Frames and series of pandas, polars, Arrow and the like, as numpy arrays."""

from collections.abc import Mapping
from typing import Any

import narwhals.stable.v2 as nw
from numpy.typing import NDArray

from ._arrays import spread_out
from ._core import InputError

Frame = nw.DataFrame[Any]
Series = nw.Series[Any]


def wrapped(data: Any) -> Any:
    """A Frame or a Series, if it is one in any library."""
    arrow = nw.dependencies.get_pyarrow()
    if arrow and isinstance(data, arrow.Array):  # narwhals takes only what comes in chunks.
        data = arrow.chunked_array([data])
    elif arrow and isinstance(data, arrow.RecordBatch):
        data = arrow.table(data)
    pandas = nw.dependencies.get_pandas()
    if pandas and isinstance(data, pandas.Index | pandas.api.extensions.ExtensionArray):
        data = pandas.Series(data)
    try:
        return nw.from_native(data, pass_through=True, allow_series=True)
    except nw.exceptions.DuplicateError as error:
        raise InputError(f"a frame needs distinct columns. {error}") from None


def is_categorical(series: Series) -> bool:
    return series.dtype in (nw.Categorical, nw.Enum)


def has_time_zone(series: Series) -> bool:
    return getattr(series.dtype, "time_zone", None) is not None


def vector_of(series: Series) -> NDArray[Any]:
    """With every digit, and masked where it has nulls. Times are in UTC."""
    gaps = series.is_null().to_numpy()
    if not gaps.any():
        return series.to_numpy()
    # The libraries would turn integers with gaps into floats, and round them.
    return spread_out(series.drop_nulls().to_numpy(), gaps)


def matrix_of_one_type(frame: Frame) -> NDArray[Any] | None:
    """With no copy where the library can give that. A gap among floats is NaN."""
    types = set(frame.schema.dtypes())
    if len(types) != 1:
        return None
    only = types.pop()
    kinds = "f" if only.is_float() else "iu" if only.is_integer() else "b" * (only == nw.Boolean)
    matrix = frame.to_numpy() if kinds else None
    return matrix if matrix is not None and matrix.dtype.kind in kinds else None


def index_of(*parts: Any) -> Any:
    """That of the first part that pandas made, or None."""
    checks = nw.dependencies.is_pandas_dataframe, nw.dependencies.is_pandas_series
    return next((part.index for part in parts if any(check(part) for check in checks)), None)


def check_same_order(parts: Mapping[str, Any]) -> None:
    """pandas pairs rows by their labels, and we pair them by their places."""
    indexes = [(name, part.index) for name, part in parts.items() if index_of(part) is not None]
    for name, index in indexes[1:]:
        first_name, first = indexes[0]
        alike = len(index) == len(first) and index.nlevels == first.nlevels
        if alike and not index.equals(first) and set(index) == set(first):
            raise InputError(
                f"{first_name} and {name} have the same index labels in different orders; give "
                f"{name}.loc[{first_name}.index] to pair rows by label, or {name}.to_numpy() to "
                f"pair them by position"
            )
