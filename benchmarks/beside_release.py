"""Times tables of many sizes, with and without ties, beside an earlier release, on one thread.

Usage: scripts/benchmark-embeddings benchmarks/beside_release.py PYTHON
PYTHON is that of an environment with the release. It exits 1 if a target is missed.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import shapcert
from numpy.typing import NDArray

Array = NDArray[Any]
Table = Callable[[np.random.Generator, int], Array]
K, PROVIDERS, REPEATS = 10, 20, 5
OURS = (sys.executable,)


def reals(random: np.random.Generator, rows: int) -> Array:
    return random.standard_normal((rows, 8), np.float32)


def flags(
    chances: tuple[float, float], mean: float, random: np.random.Generator, rows: int
) -> Array:
    raised = random.random((rows, 12)) < random.uniform(*chances, 12)
    return np.column_stack([raised, random.poisson(mean, (rows, 4))]).astype(float)


def tf_idf(random: np.random.Generator, rows: int) -> Array:
    x = np.zeros((rows, 1000))
    for row, words in zip(x, random.integers(10, 31, rows), strict=True):
        row[random.choice(len(row), words, replace=False)] = random.integers(1, 4, words)
    x *= 1 + np.log((1 + rows) / (1 + np.count_nonzero(x, axis=0)))
    return x


def unit_tf_idf(random: np.random.Generator, rows: int) -> Array:
    x = tf_idf(random, rows)
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    return x


@dataclass(frozen=True)
class Work:
    table: Table | None
    """Without one, the neighbours are given."""
    rows: int
    queries: int
    options: dict[str, Any]
    classes: int = 10

    def prepared(self) -> Callable[[], object]:
        random = np.random.default_rng(1)
        rows, queries, options = self.rows, self.queries, dict(self.options)
        y: Array = random.integers(self.classes, size=rows + queries)
        if options.get("loss") == "squared":
            y = random.normal(size=len(y))
        if options.get("value") == "owen":
            options["groups"] = random.integers(PROVIDERS, size=rows)
        x_train = x_test = None
        if self.table:
            x_train, x_test = np.split(self.table(random, rows + queries), [rows])
        else:
            steps = random.integers(1, rows // 50, (queries, 50))
            options["neighbours"] = steps.cumsum(axis=1), random.random(steps.shape).cumsum(axis=1)
        sides = x_train, y[:rows], x_test, y[rows:]
        return lambda: shapcert.value(*sides, k=K, jobs=1, **options)


MATCH, SQUARED, BRIER = {"game": "match"}, {"loss": "squared"}, {"loss": "brier"}
OWEN = {"loss": "squared", "value": "owen"}
UNTIED = {
    "match": Work(reals, 100_000, 100, MATCH),
    "match with spread": Work(reals, 100_000, 100, MATCH | {"spread": True}),
    "squared loss": Work(reals, 20_000, 20, SQUARED),
    "Brier loss": Work(reals, 20_000, 10, BRIER),
    "leave-one-out": Work(reals, 100_000, 300, SQUARED | {"value": "loo"}),
    "within a radius": Work(reals, 20_000, 200, SQUARED | {"radius": 2}),
    "a given graph": Work(None, 20_000, 1000, SQUARED),
}
# Blocks help these least, and none may be slower or larger for them.
BLOCKS = {
    f"{rows:,} rows, {game}": Work(reals, rows, 100_000 // rows, options)
    for rows in (100, 300, 1000, 3000)
    for game, options in (("squared loss", SQUARED), ("Brier loss", BRIER))
} | {
    "1,000 classes": Work(reals, 20_000, 5, BRIER, 1000),
    "300,000 rows": Work(reals, 300_000, 2, SQUARED),
}
# From a few rows in a level to hundreds, with the most that each may take of the release's time.
LEVELS = {
    "even flags": (partial(flags, (0.5, 0.5), 2), 1),
    "skewed flags": (partial(flags, (0.05, 0.5), 2), 1),
    "rare flags": (partial(flags, (0.02, 0.12), 0.3), 0.95),
}
GAMES = {"match": (150, MATCH), "squared loss": (8, SQUARED), "Brier loss": (4, BRIER)}
TIED = {
    f"{name}, {game}": (Work(table, 50_000, queries, options), most)
    for name, (table, most) in LEVELS.items()
    for game, (queries, options) in GAMES.items()
} | {"skewed flags, Owen values": (Work(LEVELS["skewed flags"][0], 10_000, 10, OWEN), 2.2)}
# Cosines tie at any length, so both metrics are held to Euclid's time on the plain rows.
SPARSE = {
    name: Work(table, 2000, 1000, MATCH | {"metric": metric, "standardize": False})
    for name, table, metric in (
        ("unnormalised", tf_idf, "euclidean"),
        ("unit length, Euclid", unit_tf_idf, "euclidean"),
        ("unit length, cosine", unit_tf_idf, "cosine"),
    )
}
WORKS = UNTIED | BLOCKS | {name: work for name, (work, _) in TIED.items()} | SPARSE


def serve(name: str) -> None:
    """Answers each line with the work's processor time, and the process's peak memory in MB."""
    work = WORKS[name].prepared()
    for _ in sys.stdin:
        start = time.process_time()
        work()
        seconds = time.process_time() - start
        print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6, flush=True)


def best_of(*sides: tuple[tuple[str, ...], str]) -> Array:
    """Seconds and MB for each Python and work. In turns, so that a busy neighbour slows all."""
    best = np.full((len(sides), 2), np.inf)
    with ExitStack() as stack:
        servers = [
            stack.enter_context(
                subprocess.Popen(
                    [*python, __file__, "--serve", name],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                )
            )
            for python, name in sides
        ]
        for _ in range(REPEATS):
            for figures, server, (python, name) in zip(best, servers, sides, strict=True):
                assert server.stdin and server.stdout
                print(file=server.stdin, flush=True)
                if not (answer := server.stdout.readline()):
                    sys.exit(f"{python[0]} failed at: {name}")
                np.minimum(figures, np.array(answer.split(), float), out=figures)
    return best.T


def target(what: str, figures: Array, most: float) -> bool:
    over, under = figures
    met = bool(over / under <= most)
    verdict = "met" if met else "MISSED"
    print(
        f"{verdict:7}{over / under:7.2f} <= {most:<5}{what} ({over:.3g}, {under:.3g})", flush=True
    )
    return met


def check_targets(release: tuple[str, ...]) -> bool:
    met = []
    for name in UNTIED | BLOCKS:
        most = 1 if name in BLOCKS else 1.05
        seconds, memory = best_of((OURS, name), (release, name))
        met.append(target(f"no ties, {name}: over the release, in seconds", seconds, most))
        met.append(target(f"no ties, {name}: over the release, in peak MB", memory, most))
    for name, (_, most) in TIED.items():
        seconds, _ = best_of((OURS, name), (release, name))
        met.append(target(f"{name}: over the release, in seconds", seconds, most))
    seconds, _ = best_of(*((OURS, name) for name in SPARSE))
    for place, name in list(enumerate(SPARSE))[1:]:
        met.append(target(f"sparse rows of {name}: over unnormalised", seconds[[place, 0]], 5))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument("python", nargs="?", help="of an environment that has the release")
    mode.add_argument("--serve", choices=WORKS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.serve)
        return 0
    # Isolated, so that PYTHONPATH cannot hand it this version.
    return 0 if check_targets((arguments.python, "-I")) else 1


if __name__ == "__main__":
    sys.exit(main())
