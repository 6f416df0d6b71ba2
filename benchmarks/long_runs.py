"""What --spread and --checkpoint add to a valuation's time, and how well that time is foreseen.

Usage: build/tools/bin/python benchmarks/long_runs.py [PROGRAM]
It exits 1 if a target is missed.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

ROWS = 50_000
ROUNDS = 5
GAMES = {"--game match": 2_000, "--loss squared": 100}  # With their queries.
TARGETS = {"--spread": 1.10, "--checkpoint saved": 1.05}
# Options, queries, columns and their type. Each is long enough that its time is announced.
FORESEEN = [
    ("--loss squared", 1_000, 8, "float64"),
    ("--loss squared --k 50", 200, 8, "float64"),
    ("--loss brier", 300, 8, "float64"),
    ("--loss log", 300, 8, "float64"),
    ("--game match", 8_000, 8, "float64"),
    ("--game match --metric cosine", 4_000, 384, "float32"),
    ("--game match --no-standardize", 4_000, 784, "uint8"),
]
FILES = "x.npy q.npy --train-targets y.npy --test-targets yq.npy --output values.csv"


def write_arrays(folder: Path, queries: int, columns: int = 8, kind: str = "float64") -> None:
    random = np.random.default_rng(1)
    for x, y, count in (("x", "y", ROWS), ("q", "yq", queries)):
        np.save(folder / x, (256 * random.random((count, columns))).astype(kind))
        np.save(folder / y, random.integers(10, size=count))


def run(program: Path, folder: Path, options: str) -> tuple[float, str]:
    """The seconds, and the summary."""
    (folder / "saved").unlink(missing_ok=True)
    command = [str(program), "value", *FILES.split(), "--jobs", "1", *options.split()]
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
    return time.perf_counter() - start, done.stderr


def options_add_little(program: Path, folder: Path, game: str, queries: int) -> bool:
    write_arrays(folder, queries)
    rounds = [
        [run(program, folder, f"{game} {option}")[0] for option in ("", *TARGETS)]
        for _ in range(ROUNDS)
    ]
    plain, *others = np.min(rounds, axis=0)
    met = True
    for (option, target), spent in zip(TARGETS.items(), others, strict=True):
        print(f"{game} {option}: {spent:.2f} s, {spent / plain:.3f} times (at most {target})")
        met &= spent / plain <= target
    return met


def time_is_foreseen(
    program: Path, folder: Path, options: str, queries: int, columns: int, kind: str
) -> bool:
    write_arrays(folder, queries, columns, kind)
    spent, summary = run(program, folder, options)
    (expected,) = re.findall(r"expected: +about (\d+) seconds", summary)
    ratio = spent / int(expected)
    print(f"{options}, {columns} of {kind}: {spent:.1f} s, {ratio:.2f} of the expected (0.5 to 2)")
    return 0.5 <= ratio <= 2


if __name__ == "__main__":
    built = Path(sys.argv[1] if sys.argv[1:] else "build/release/shapcert").resolve()
    with tempfile.TemporaryDirectory() as place:
        results = [options_add_little(built, Path(place), *game) for game in GAMES.items()]
        results += [time_is_foreseen(built, Path(place), *work) for work in FORESEEN]
    sys.exit(not all(results))
