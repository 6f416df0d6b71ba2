"""Runs the queries of a valuation, on this machine's threads or through joblib."""

import copy
import os
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

import joblib
import numpy as np
from numpy.typing import NDArray

from . import _core
from ._given import Graph, Ranking
from ._progress import Progress
from ._tables import Samples

_ALL_THREADS = 4096
_TASKS_PER_WORKER = 4


@dataclass
class Running:
    """How the work is done. None of it changes a bit of the result."""

    jobs: int | None
    batch_size: int | None
    progress: bool | None
    checkpoint: str | os.PathLike[str] | None


@dataclass
class Problem:
    """All that a worker needs.

    It travels inside each task. As bare arrays, joblib would scatter it to one Dask worker, and
    that worker's death could then fail every task.
    """

    train: Samples
    test: Samples
    ranking: Ranking | None
    options: dict[str, str]
    graph: Graph | None = None

    def inputs(self, threads: int | None) -> _core.Inputs:
        data = self.train, self.test, self.ranking, self.graph
        return _core.Inputs(*data, self.options, int(min(threads or _ALL_THREADS, _ALL_THREADS)))

    def for_batch(self, first: int, last: int) -> "Problem":
        """Every test row stays, since the error bound and the grid depend on them all."""
        if self.ranking is None or self.options.keys() & {"queries", "confidence", "suggest"}:
            return self
        order, weights = self.ranking.order[first:last], self.ranking.weights[first:last]
        return replace(
            self, ranking=replace(self.ranking, order=order, weights=weights, first=first)
        )


class _InMemory:
    def __init__(self, array: NDArray[Any]) -> None:
        self.owner = array
        self.__array_interface__ = array.__array_interface__


def _detached(item: Any) -> Any:
    """The same, with arrays that hide any memory map behind them.

    joblib would send a view of one as its file's name, without its strides or changes in memory.
    """
    if isinstance(item, np.ndarray):
        is_view = item.base is not None and item.dtype.kind in "biuf"
        return np.asarray(_InMemory(item)) if is_view else item
    if isinstance(item, list):
        return list(map(_detached, item))
    if not is_dataclass(item):
        return item
    shallow = copy.copy(item)
    twins: dict[int, Any] = {}  # With no test set, both sides must stay one object.
    for name, part in vars(item).items():
        vars(shallow)[name] = twins.setdefault(id(part), _detached(part))
    return shallow


def value_batch(problem: Problem, first: int, last: int, threads: int | None) -> bytes:
    return _core.value_batch(problem.inputs(threads), first, last)


class Cluster:
    """The workers of the active joblib backend."""

    def __init__(self, problem: Problem, running: Running) -> None:
        self.problem = problem
        self.workers: int = joblib.effective_n_jobs(None)
        self.threads = running.jobs if self.workers == 1 else running.jobs or 1
        self.all_threads = None if self.workers == 1 else self.workers * int(running.jobs or 1)
        self.batch_size = running.batch_size and int(running.batch_size)

    def run(
        self,
        spans: list[tuple[int, int]],
        draws: bool,
        take: Callable[[tuple[int, int], bytes], None],
    ) -> None:
        problem = _detached(self.problem)
        if draws:
            problem.options = problem.options | {"tied_rows": "draw"}
        backend = joblib.parallel.get_active_backend()[0]
        streams = getattr(backend, "supports_return_generator", False)
        # Other backends give nothing until all their tasks are done, so they get a few at a time.
        at_once = max(1, len(spans)) if streams else _TASKS_PER_WORKER * self.workers
        with joblib.Parallel(return_as="generator" if streams else "list") as parallel:
            for start in range(0, len(spans), at_once):
                some = spans[start : start + at_once]
                batches = parallel(
                    joblib.delayed(value_batch)(problem.for_batch(*span), *span, self.threads)
                    for span in some
                )
                for span, batch in zip(some, batches, strict=True):
                    take(span, batch)


def run_job(problem: Problem, running: Running, holdout: Problem | None) -> dict[str, Any]:
    cluster = Cluster(problem, running)
    with closing(Progress(running.progress)) as progress:
        return _core.run_job(
            problem.inputs(running.jobs),
            None if holdout is None else holdout.inputs(running.jobs),
            None
            if running.checkpoint is None
            else os.fsencode(os.path.abspath(running.checkpoint)),
            progress,
            cluster if cluster.workers > 1 or cluster.batch_size else None,
        )
