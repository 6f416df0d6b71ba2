"""The unweighted baseline in plain numpy, and how a benchmark is held to it."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
K, REPEATS = 10, 5
missed: list[str] = []


def plain_numpy(x: Array, y: Array, x_test: Array, y_test: Array, metric: str) -> Array:
    """Jia's recursion on a float32 matrix product."""
    x, x_test = x.astype(np.float32, copy=False), x_test.astype(np.float32, copy=False)
    squares = np.einsum("ij,ij->i", x, x)
    products = x_test @ x.T
    keys = products / -np.sqrt(squares) if metric == "cosine" else squares - 2 * products
    steps = 1 / np.maximum(np.arange(1, len(x) + 1), K)
    values = np.zeros(len(x))
    for row, label in zip(keys, y_test, strict=True):
        order = row.argsort()
        agrees = (y[order] == label).view(np.int8)
        values[order] += np.cumsum((-np.diff(agrees, append=0) * steps)[::-1])[::-1]
    return values / len(x_test)


def best_seconds(*works: Callable[[], object]) -> list[float]:
    """In turns, so that a busy neighbour slows all alike."""
    best = [float("inf")] * len(works)
    for _ in range(REPEATS):
        for i, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def target(what: str, over: float, under: float, least: float = 0, most: float = np.inf) -> None:
    met = least <= over / under <= most
    bound = f">= {least}" if least else f"<= {most}"
    verdict = "met" if met else "MISSED"
    print(f"{verdict:7}{over / under:7.2f} {bound:7} {what} ({over:.3g}, {under:.3g})")
    if not met:
        missed.append(what)
