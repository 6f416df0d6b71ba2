"""The command's processor time and peak memory, at a usual size and at ten times that size.

Usage: build/tools/bin/python benchmarks/growth.py, after scripts/test. It needs GNU time.
"""

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from usage import usage_of

PROGRAM = Path(__file__).resolve().parents[1] / "build/release/shapcert"
# Writes the inputs of a size into a folder, and gives the command's arguments.
Work = Callable[[Path, int], str]


def solving(folder: Path, game: dict[str, object], options: str = "") -> str:
    (folder / "game.json").write_text(json.dumps(game))
    return f"solve game.json {options}"


def exact(folder: Path, points: int) -> str:
    random = np.random.default_rng(1)
    weights, targets = random.integers(1, 9, points), random.integers(-10, 11, points)
    game = {"game": "regression", "k": 5, "loss": "squared", "query_target": 1, "default": 0}
    return solving(folder, game | {"weights": weights.tolist(), "targets": targets.tolist()})


def certified(loss: str, k: int, folder: Path, points: int) -> str:
    weights = np.exp(np.linspace(0, -5, points))
    targets = np.random.default_rng(1).uniform(-1, 1, points)
    game = {"game": "regression", "k": k, "loss": loss, "query_target": 0.25, "default": 0}
    numbers = {"weights": weights.tolist(), "targets": targets.tolist()}
    return solving(folder, game | numbers, "--epsilon 1e-7")


def matching(folder: Path, points: int) -> str:
    labels = np.random.default_rng(1).integers(10, size=points).tolist()
    game = {"game": "match", "k": 5, "labels": labels, "query_label": 0}
    return solving(folder, game, "--epsilon 1e-9")


def valuing(folder: Path, rows: int, queries: int) -> str:
    random = np.random.default_rng(1)
    for name, count in (("train", rows), ("test", queries)):
        cells = random.normal(size=(count, 9))
        header = "a,b,c,d,e,f,g,h,y"
        np.savetxt(folder / f"{name}.csv", cells, "%.6f", ",", header=header, comments="")
    return "value train.csv test.csv --target y --jobs 1"


def deciding(_: Path, largest: int) -> str:
    items = np.random.default_rng(1).integers(1, largest + 1, 30)
    return f"gadget decide --items {','.join(map(str, items))} --target {items.sum() // 2}"


WORKS: dict[str, tuple[Work, int, int]] = {
    "solve, exact squared loss": (exact, 1000, 10_000),
    "solve, certified squared loss": (partial(certified, "squared", 5), 100_000, 1_000_000),
    "solve, certified absolute loss": (partial(certified, "absolute", 2), 3000, 30_000),
    "solve, match": (matching, 100_000, 1_000_000),
    "value, by rows": (lambda folder, rows: valuing(folder, rows, 100), 10_000, 100_000),
    "value, by queries": (lambda folder, queries: valuing(folder, 10_000, queries), 100, 1000),
    "gadget decide": (deciding, 1000, 10_000),
    "gadget output-size": (lambda _, items: f"gadget output-size {items}", 16, 19),
}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        for name, (work, *sizes) in WORKS.items():
            for size in sizes:
                arguments = work(Path(place), size)
                seconds, megabytes = usage_of([PROGRAM, *arguments.split()], Path(place))
                print(f"{name}, {size:,}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)
