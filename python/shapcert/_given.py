"""Rankings and neighbours that the caller found, in place of features."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Array, as_array, detached, gaps_of, refuse_where
from ._core import InputError

_PADDING = -1


@dataclass
class Ranking:
    """For each query from `first` on: the rows, nearest first, and the weights by row.

    The largest number pads the order.
    """

    order: NDArray[np.uint32]
    weights: NDArray[np.float64]
    weighted: bool
    first: int = 0


@dataclass
class Graph:
    """The entries of query q are those from starts[q] up to starts[q + 1], nearest first."""

    starts: NDArray[np.int64]
    rows: NDArray[np.uint32]
    distances: NDArray[np.float64]


def _is_ragged(lists: Any) -> bool:
    if isinstance(lists, np.ndarray):
        return lists.dtype.kind == "O" and lists.ndim == 1
    return isinstance(lists, list | tuple) and len({np.shape(entry) for entry in lists}) > 1


def _unmasked(data: Any, name: str) -> Array:
    array = as_array(data, name)
    refuse_where(name, gaps_of(array), "is masked")
    return np.asarray(array)


def _padded(order: Any) -> Array:
    if _is_ragged(order := detached(order)):
        lists = [np.ravel(entry).tolist() for entry in order]
        longest = max(map(len, lists))
        order = [entry + [_PADDING] * (longest - len(entry)) for entry in lists]
    return _unmasked(order, "order")


def as_ranking(order: Any, weights: Any, queries: int, rows: int, zero_allowed: bool) -> Ranking:
    ranks = _padded(order)
    if ranks.dtype.kind not in "iu" or ranks.ndim != 2 or len(ranks) != queries or not ranks.size:
        raise InputError(f"order must hold row numbers, in one list for each of {queries} queries")
    outside = (ranks < _PADDING) | (ranks >= rows)
    refuse_where("order", outside, f"is not a row from 0 to {rows - 1}; -1 pads")
    repeats = [np.bincount(entry[entry >= 0].astype(int), minlength=1).max() > 1 for entry in ranks]
    refuse_where("order", np.array(repeats), "repeats a row")
    if weights is None:
        return Ranking(ranks.astype(np.uint32), np.broadcast_to(1.0, (queries, rows)), False)
    by_row = _as_doubles(_unmasked(weights, "weights"), "weights")
    if by_row.shape != (queries, rows):
        raise InputError(f"weights has the shape {by_row.shape}, not {(queries, rows)}")
    playing = np.zeros(by_row.shape, bool)
    for query, entry in enumerate(ranks):
        playing[query, entry[entry >= 0]] = True
    refuse_where(
        "weights", playing & (by_row < 0 if zero_allowed else by_row <= 0), "is not positive"
    )
    return Ranking(ranks.astype(np.uint32), by_row, True)


def _as_doubles(array: Array, name: str) -> NDArray[np.float64]:
    try:
        if array.dtype.kind not in "biufO":
            raise TypeError
        doubles = np.array(array, np.float64)  # A copy, which cannot change during the run.
    except (OverflowError, TypeError, ValueError):
        raise InputError(f"{name} must hold numbers only, in the range of a double") from None
    refuse_where(name, ~np.isfinite(doubles), "is not finite")
    return doubles


def _entries(neighbours: Any, rows: int) -> tuple[Array, Array, Array, bool]:
    """Each query's count, all indices and distances, and whether their order is the caller's."""
    if hasattr(neighbours, "tocsr"):
        if neighbours.shape[1] != rows:
            raise InputError(
                f"neighbours has {neighbours.shape[1]} columns for {rows} training rows"
            )
        sparse = neighbours.tocsr()
        if sparse.data.size and (sparse.data == 1).all():
            raise InputError(
                "neighbours holds only ones, as a graph of connections does; make it with "
                'mode="distance", or if these are distances give (indices, distances)'
            )
        return np.diff(sparse.indptr), sparse.indices, sparse.data, False
    if not isinstance(neighbours, tuple | list) or len(neighbours) != 2:
        raise InputError("neighbours must be a pair (indices, distances), or a sparse graph")
    neighbours = [detached(part) for part in neighbours]
    if _is_ragged(neighbours[0]):
        counts = [[len(entry) for entry in lists] for lists in neighbours]
        if counts[0] != counts[1]:
            raise InputError("neighbours has lists of indices and distances of different lengths")
        flat = [np.array([x for entry in lists for x in entry]) for lists in neighbours]
        return np.array(counts[0]), flat[0], flat[1], False
    indices, distances = (
        _unmasked(neighbours[0], "neighbours[0]"),
        _unmasked(neighbours[1], "neighbours[1]"),
    )
    if indices.ndim != 2 or indices.shape != distances.shape:
        raise InputError(
            f"neighbours needs two arrays of one shape, with a row for each query, "
            f"and has the shapes {indices.shape} and {distances.shape}"
        )
    return np.full(len(indices), indices.shape[1]), indices.ravel(), distances.ravel(), True


def as_graph(neighbours: Any, queries: int, rows: int) -> Graph:
    counts, indices, given, ordered = _entries(neighbours, rows)
    if len(counts) != queries:
        raise InputError(f"neighbours has {len(counts)} rows for {queries} queries")
    if indices.size and (indices.dtype.kind not in "iu" or given.dtype.kind not in "biuf"):
        raise InputError(
            "neighbours must be (indices, distances); "
            "faiss and scikit-learn return the distances first"
        )
    # scipy's KDTree pads with the number of rows, at an infinite distance.
    listed = (indices != _PADDING) & ~((indices == rows) & (given == np.inf))
    query = np.repeat(np.arange(queries), counts)[listed]
    indices, distances = indices[listed].astype(np.int64), given[listed].astype(np.float64)

    def refuse(wrong: Array, cause: str) -> None:
        if wrong.any():
            raise InputError(f"neighbours: query {query[wrong.argmax()]} {cause}")

    refuse((indices < 0) | (indices >= rows), f"lists a row outside 0 to {rows - 1}; -1 pads")
    refuse(~np.isfinite(distances), "has a distance that is not finite")
    refuse(np.diff(np.sort(query * rows + indices)) == 0, "lists a row twice")
    same_query, steps = query[1:] == query[:-1], np.diff(distances)
    if ordered:
        refuse(
            same_query & (steps < 0), "has distances that fall; turn similarities into distances"
        )
    elif (same_query & (steps <= 0)).any():
        order = np.lexsort((indices, distances, query))
        indices, distances = indices[order], distances[order]
    starts = np.concatenate([[0], np.cumsum(np.bincount(query, minlength=queries))])
    return Graph(starts.astype(np.int64), indices.astype(np.uint32), distances)
