"""Every loss against every kind of value on a real table, and the targets that need one.

The table is ggplot2's `diamonds`, as plotnine ships it.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import shapcert
from baseline import plain_numpy
from plotnine.data import diamonds
from threadpoolctl import threadpool_limits

ROWS, QUERIES, PROVIDERS = 20_000, 40, 100
LOSSES = ["squared", "absolute", "brier", "share", "log", "hard"]
VALUES = ["shapley", "beta:16,1", "banzhaf", "loo", "owen"]
FEATURES = ["carat", "depth", "table", "x", "y", "z"]

TABLE = diamonds.sample(ROWS + QUERIES, random_state=1)[[*FEATURES, "price", "cut"]]
TABLE["provider"] = np.random.default_rng(1).integers(PROVIDERS, size=len(TABLE))
TRAIN, TEST = TABLE[:ROWS], TABLE[ROWS:]


def target_of(loss: str | None) -> str:
    return "price" if loss in ("squared", "absolute") else "cut"


def from_python(**options: Any) -> shapcert.Values:
    target = target_of(options.get("loss"))
    groups = TRAIN["provider"] if options.get("value") == "owen" else None
    sides = TRAIN[FEATURES], TRAIN[target], TEST[FEATURES], TEST[target]
    return shapcert.value(*sides, groups=groups, jobs=1, **options)


def from_command(folder: Path, **options: Any) -> dict[str, Any]:
    target = target_of(options["loss"])
    words = ["--target", target, "--drop", "cut" if target == "price" else "price", "--json"]
    words += ["--group" if options["value"] == "owen" else "--drop", "provider"]
    for name, setting in options.items():
        words += [f"--{name}", str(setting)]
    command = [
        str(Path(sys.executable).with_name("shapcert")),
        "value",
        "train.csv",
        "test.csv",
        *words,
    ]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def cell(folder: Path, **options: Any) -> str:
    """The engine and the time of a query, and whether it takes leave to sample."""
    try:
        start = time.perf_counter()
        found = from_python(**options)
    except shapcert.LimitError:
        return cell(folder, **options, confidence=0.99) + ", `--confidence`"
    seconds = time.perf_counter() - start
    printed = from_command(folder, **options)
    values, errors = (np.array(printed[key], dtype=float) for key in ("values", "errors"))
    if np.any(np.abs(values - found.values) > errors + found.errors):
        sys.exit(f"the command and Python disagree on {options}")
    return f"`{', '.join(found.engines)}` {1000 * seconds / QUERIES:.0f} ms"


def best_time(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(3))


def report(what: str, measured: float, most: float) -> bool:
    print(f"{'met' if measured <= most else 'MISSED':<7}{measured:>7.2f} <= {most:<3} {what}")
    return measured <= most


def check_targets() -> bool:
    x, x_test = (side[FEATURES].to_numpy() for side in (TRAIN, TEST))
    y, y_test = (side["cut"].cat.codes.to_numpy() for side in (TRAIN, TEST))
    with threadpool_limits(1):
        plain = best_time(partial(plain_numpy, x, y, x_test, y_test, "euclidean"))
    met = []
    for loss in LOSSES:
        sample = partial(from_python, loss=loss, confidence=0.99, engine="sampling")
        runs = np.array([sample(seed=seed).values for seed in range(5)])
        noise = np.sqrt(runs.var(axis=0, ddof=1).sum()) / np.linalg.norm(runs.mean(axis=0))
        met.append(report(f"sampling {loss} loss: noise in per cent", 100 * noise, 3))
        met.append(report(f"sampling {loss} loss, over numpy", best_time(sample) / plain, 48))
    match = best_time(partial(from_python, game="match"))
    for loss in LOSSES:
        seconds = best_time(partial(from_python, loss=loss, value="loo"))
        met.append(report(f"leave-one-out of {loss} loss, over match", seconds / match, 1))
    return all(met)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        TRAIN.to_csv(folder / "train.csv", index=False)
        TEST.to_csv(folder / "test.csv", index=False)
        for loss in LOSSES:
            cells = [cell(folder, loss=loss, value=value) for value in VALUES]
            print(f"| `{loss}` | {' | '.join(cells)} |", flush=True)
    return 0 if check_targets() else 1


if __name__ == "__main__":
    sys.exit(main())
