"""Times one peer against shapcert on the same input. scripts/peers runs it in the peer's Python.

Usage: peers.py pydvl|shapiq SHAPCERT
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

FEATURES = 8
TARGET_AGAINST_SHAPIQ = 2000


def best_time(action: Callable[[], Any], runs: int) -> tuple[float, Any]:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        result = action()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def output_of(*command: str | Path, text: str = "") -> str:
    with tempfile.TemporaryFile("w+") as output:
        done = subprocess.run(command, input=text, stdout=output, stderr=subprocess.PIPE, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        output.seek(0)
        return output.read()


def random_rows(count: int) -> tuple[Any, Any]:
    random = np.random.default_rng(count)
    return random.normal(size=(count, FEATURES)), random.integers(0, 2, count)


def compare(title: str, theirs: tuple[float, Any], ours: tuple[float, Any], start: float) -> float:
    """Prints the times, and returns their ratio with our start-up in it."""
    difference = np.abs(theirs[1] - ours[1]).max()
    if not difference < 1e-9:
        sys.exit(f"{title}: the values differ by {difference:.2g}")
    print(f"{title}: {theirs[0]:.3g} s; the values agree within {difference:.1g}")
    for what, seconds in [("whole process", ours[0]), ("without start-up", ours[0] - start)]:
        print(f"  shapcert, {what}: {seconds:.3g} s, ratio {theirs[0] / seconds:.4g}")
    return theirs[0] / ours[0]


def start_up_seconds(shapcert: str) -> float:
    return best_time(lambda: output_of(shapcert, "--version"), 20)[0]


def time_shapiq(shapcert: str) -> None:
    """Our time has the ranking and weighing in numpy, and the printing of the fractions."""
    from shapiq.explainer.nn import WeightedKNNExplainer

    (x, y), query = random_rows(1000), np.zeros(FEATURES)
    model = KNeighborsClassifier(3, weights="distance").fit(x, y)
    seconds, explanation = best_time(lambda: WeightedKNNExplainer(model, 0, 3).explain(query), 1)

    def solve() -> tuple[Any, str]:
        distances = np.linalg.norm(x - query, axis=1)
        order = np.argsort(distances)
        weights = np.round(8 * distances.min() / distances[order]).astype(int)
        game = {"game": "vote", "k": 3, "classes": 2, "tie": "win", "query_label": 0}
        instance = {**game, "weights": weights.tolist(), "labels": y[order].tolist()}
        return order, output_of(shapcert, "solve", "-", "--json", text=json.dumps(instance))

    our_seconds, (order, output) = best_time(solve, 20)
    ratio = compare(
        "shapiq weighted, N = 1000, K = 3, 3 bits",
        (seconds, np.array([explanation[(int(row),)] for row in order])),
        (our_seconds, np.array([float(Fraction(v)) for v in json.loads(output)["values"]])),
        start_up_seconds(shapcert),
    )
    if ratio < TARGET_AGAINST_SHAPIQ:
        sys.exit(f"the target is a ratio of {TARGET_AGAINST_SHAPIQ}")


def time_pydvl(shapcert: str) -> None:
    """Our time has the reading and writing of CSV. Theirs is that of `fit`."""
    from pydvl.valuation import Dataset, KNNShapleyValuation

    train, test = random_rows(100_000), random_rows(10)
    valuation = KNNShapleyValuation(KNeighborsClassifier(5), Dataset(*test), progress=False)
    seconds, result = best_time(lambda: valuation.fit(Dataset(*train)).result, 3)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "train.csv"), Path(folder, "test.csv")]
        header = ",".join([*(f"x{i}" for i in range(FEATURES)), "y"])
        for file, rows in zip(files, (train, test), strict=True):
            np.savetxt(file, np.column_stack(rows), "%.17g", ",", header=header, comments="")
        options = ["--target=y", "--game=match", "--k=5", "--no-standardize", "--jobs=1"]
        our_seconds, output = best_time(lambda: output_of(shapcert, "value", *files, *options), 3)
    compare(
        "pyDVL, N = 100000, K = 5, 10 queries",
        (seconds, result.values[np.argsort(result.indices)]),
        (our_seconds, np.loadtxt(output.splitlines(), delimiter=",", skiprows=1, usecols=1)),
        start_up_seconds(shapcert),
    )


if __name__ == "__main__":
    {"pydvl": time_pydvl, "shapiq": time_shapiq}[sys.argv[1]](sys.argv[2])
