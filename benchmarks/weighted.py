"""Times the certified, weighted games beside plain unweighted numpy, on one thread.

Usage: scripts/benchmark-embeddings benchmarks/weighted.py
It exits 1 if a target is missed.
"""

import sys

import numpy as np
import shapcert
from baseline import best_seconds, missed, plain_numpy, target
from threadpoolctl import threadpool_limits

QUERIES, CLASSES = 40, 10
# The rows, the loss and K, and the most that each may take of numpy's time.
TARGETS = [
    (100_000, "squared", 5, 4),
    (100_000, "brier", 5, 12),
    (100_000, "squared", 50, 20),
    (20_000, "squared", 5, 7),
    (100_000, "share", 5, np.inf),
    (100_000, "log", 5, np.inf),
]


def beside_numpy(rows: int, loss: str, k: int, most: float) -> None:
    random = np.random.default_rng(1)
    x, x_test = np.split(random.standard_normal((rows + QUERIES, 8), np.float32), [rows])
    labels = np.split(random.integers(CLASSES, size=rows + QUERIES), [rows])
    y = np.split(random.normal(size=rows + QUERIES), [rows]) if loss == "squared" else labels
    ours, plain = best_seconds(
        lambda: shapcert.value(x, y[0], x_test, y[1], loss=loss, k=k, jobs=1),
        lambda: plain_numpy(x, labels[0], x_test, labels[1], "euclidean"),
    )
    per_pair = 1e9 / (rows * QUERIES)
    what = f"{loss} loss, {rows:,} rows, K = {k}: over plain numpy, in ns a row and query"
    target(what, ours * per_pair, plain * per_pair, most=most)


def main() -> int:
    threadpool_limits(1)
    print(f"numpy {np.__version__}")
    for work in TARGETS:
        beside_numpy(*work)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
