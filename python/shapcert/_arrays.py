"""Lists, tensors and other array-likes as numpy arrays."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError

Array = NDArray[Any]

_MOST_SPARSE_CELLS = 100_000_000


def refuse_where(name: str, wrong: Array, cause: str) -> None:
    if wrong.any():
        place = ", ".join(map(str, np.unravel_index(wrong.argmax(), wrong.shape)))
        raise InputError(f"{name}[{place}] {cause}")


def gaps_of(array: Array) -> Array:
    """Its mask, for reading only."""
    return np.broadcast_to(
        array.mask if isinstance(array, np.ma.MaskedArray) else False, array.shape
    )


def has_gaps(array: Array) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(np.any(array.mask))


def with_gaps(array: Array, rows: Array) -> Array:
    """With these rows masked."""
    masked = array.view(np.ma.MaskedArray)
    masked.mask = np.broadcast_to(rows, array.T.shape).T
    return masked


def spread_out(present: Array, gaps: Array) -> Array:
    """The rows that are present in their places, between masked ones."""
    whole = np.zeros((len(gaps), *present.shape[1:]), present.dtype)
    whole[~gaps] = present
    return with_gaps(whole, gaps)


def detached(data: Any) -> Any:
    """A tensor, or a list of them, without its gradient and its device."""
    if isinstance(data, list | tuple) and data and hasattr(data[0], "detach"):
        return [detached(item) for item in data]
    return data.detach().cpu() if callable(getattr(type(data), "detach", None)) else data


def dense(data: Any, name: str) -> Any:
    """A sparse matrix of scipy's with its zeros written out, and anything else as it is."""
    if not hasattr(type(data), "tocsr"):
        return data
    if math.prod(data.shape) > _MOST_SPARSE_CELLS:
        raise InputError(
            f"{name} is sparse, and its {math.prod(data.shape):,} cells are past the limit of "
            f"{_MOST_SPARSE_CELLS:,} for a dense copy; find each query's nearest rows with "
            f"scikit-learn's NearestNeighbors, and give them as neighbours="
        )
    return data.toarray()


def _may_be_rounded(array: Array) -> bool:
    return array.dtype.kind == "f" and bool((abs(array[np.isfinite(array)]) >= 2.0**53).any())


def as_array(data: Any, name: str, *, exact: bool = False) -> Array:
    """With `exact`, no entry of a list is converted to suit the others."""
    data = detached(data)
    try:
        array = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)
        # Among floats, long integers would be rounded. Among text, NaN would be a word.
        is_list = exact and isinstance(data, list | tuple)
        if is_list and (array.dtype.kind in "US" or _may_be_rounded(array)):
            array = np.asarray(data, object)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} is not an array: {error}") from None
    if array.ndim == 0:
        raise InputError(f"{name} must be a dense array or a frame, not {type(data).__name__}")
    if len(array) == 0:
        raise InputError(f"{name} has no rows")
    return array
