"""Times the proved checker on honest results of `value`.

Usage: python3 benchmarks/verified_check.py, after scripts/prove.
It exits 1 if a result is not confirmed, or a target is missed.
"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from usage import usage_of

ROOT = Path(__file__).resolve().parents[1]
MOST_MEGABYTES = 2000
# The rows, queries and columns, the classes, further options, and the most seconds allowed.
SIZES = [
    (2000, 10, 8, 0, "", 600),
    (2000, 10, 8, 10, "", 600),
    (2000, 10, 8, 10, "--game match", 600),
    (2000, 1, 8, 0, "--k 50", math.inf),
    (2000, 1, 384, 0, "", math.inf),
    (20_000, 1, 8, 0, "", math.inf),
]


def write_table(path: Path, rng: random.Random, rows: int, columns: int, classes: int) -> Path:
    lines = [",".join([*(f"x{column}" for column in range(columns)), "y"])]
    for _ in range(rows):
        target = f"class {rng.randrange(classes)}" if classes else f"{rng.gauss(0, 1):.3f}"
        lines.append(",".join([*(f"{rng.gauss(0, 1):.4f}" for _ in range(columns)), target]))
    path.write_text("\n".join(lines))
    return path


def meets(name: str, job: list[str | Path], folder: Path, most_seconds: float) -> bool:
    shapcert = ROOT / "build/release/shapcert"
    values, witness = folder / "values.csv", folder / "witness.json"
    steps: list[list[str | Path]] = [
        [shapcert, "value", *job, "--output", values],
        [shapcert, "verify", values, *job, "--witness", witness],
    ]
    for step in steps:
        subprocess.run(step, check=True, capture_output=True)
    seconds, megabytes = usage_of([ROOT / "scripts/verify", witness])
    is_met = seconds <= most_seconds and megabytes <= MOST_MEGABYTES
    print(f"{name}: {seconds:.1f} s, {megabytes:.0f} MB{'' if is_met else ': MISSED'}", flush=True)
    return is_met


def main() -> int:
    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        flats = [ROOT / f"examples/flats-{part}.csv" for part in ("train", "test")]
        met = [meets("flats", [*flats, "--target", "rent"], folder, 60)]
        for rows, queries, columns, classes, options, most in SIZES:
            train = write_table(folder / "train.csv", rng, rows, columns, classes)
            test = write_table(folder / "test.csv", rng, queries, columns, classes)
            what = f"{rows} x {columns}, {queries} queries, {classes} classes {options}"
            met.append(meets(what, [train, test, "--target", "y", *options.split()], folder, most))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
