"""Times shapcert beside pyDVL, in one run. scripts/test-python makes an environment for it:

build/python/venv/bin/python benchmarks/beside_pydvl.py
"""

import sys
import timeit
from collections.abc import Callable

import joblib
import numpy as np
from pydvl.valuation.dataset import Dataset
from pydvl.valuation.methods.knn_shapley import KNNShapleyValuation
from shapcert.pydvl import WeightedKNNShapleyValuation
from sklearn.neighbors import KNeighborsClassifier

ROWS, QUERIES, FEATURES, K, CORES = 100_000, 20, 8, 5, 2


def best_seconds(name: str, work: Callable[[], object]) -> float:
    seconds = min(timeit.repeat(work, number=1, repeat=5))
    print(f"{seconds:8.3f} s  {name}")
    return seconds


def main() -> int:
    random = np.random.default_rng(1)
    x = random.normal(size=(ROWS + QUERIES, FEATURES))
    y = x.sum(axis=1) + random.normal(size=len(x))
    labels = (y > 0).astype(int)
    train, test = Dataset(x[:ROWS], labels[:ROWS]), Dataset(x[ROWS:], labels[ROWS:])
    real_train, real_test = Dataset(x[:ROWS], y[:ROWS]), Dataset(x[ROWS:], y[ROWS:])

    theirs = KNNShapleyValuation(KNeighborsClassifier(K), test, progress=False)
    timings = []
    for jobs in (1, CORES):  # pyDVL is held to its better setting, with its workers already up.
        with joblib.parallel_config(n_jobs=jobs):
            timings.append(best_seconds(f"pyDVL, n_jobs={jobs}", lambda: theirs.fit(train)))
    match = WeightedKNNShapleyValuation(test, K, game="match", jobs=CORES)
    regression = WeightedKNNShapleyValuation(real_test, K, "squared", jobs=CORES)
    targets = [
        ("match", 30, best_seconds("shapcert, match", lambda: match.fit(train))),
        ("regression", 5, best_seconds("shapcert, regression", lambda: regression.fit(real_train))),
    ]
    np.testing.assert_allclose(match.result.values, theirs.result.values, rtol=0, atol=1e-12)
    for name, wanted, seconds in targets:
        ratio = min(timings) / seconds
        print(f"{'met' if ratio >= wanted else 'MISSED':7}{ratio:8.1f} >= {wanted:<3} {name}")
    return int(any(min(timings) / seconds < wanted for _, wanted, seconds in targets))


if __name__ == "__main__":
    sys.exit(main())
