"""Flips a tenth of Fashion-MNIST's labels, values each row, and draws the manual's figure.

scripts/benchmark-embeddings benchmarks/flipped_labels.py
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from baseline import Array
from embeddings import fashion
from matplotlib.figure import Figure


def values_from_command(folder: str, *queries: str) -> Array:
    command = [str(Path(sys.executable).with_name("shapcert")), "value", "x.npy", *queries]
    command += ["--train-targets", "y.npy", "--game", "match", "--k", "10", "--no-standardize"]
    start = time.perf_counter()
    subprocess.run([*command, "--output", "values.csv"], cwd=folder, check=True)
    print(f"{time.perf_counter() - start:.0f} s")
    return np.loadtxt(f"{folder}/values.csv", delimiter=",", skiprows=1, usecols=1)


def main() -> None:
    (x, y), (x_test, y_test) = fashion("train"), fashion("t10k")
    random = np.random.default_rng(1)
    flipped = random.permutation(len(y)) < len(y) // 10
    noisy = np.where(flipped, (y + random.integers(1, 10, len(y))) % 10, y)
    with tempfile.TemporaryDirectory() as folder:
        for name, array in {"x": x, "y": noisy, "x-test": x_test, "y-test": y_test}.items():
            np.save(f"{folder}/{name}.npy", array)
        runs = {
            "10,000 clean test images": values_from_command(
                folder, "x-test.npy", "--test-targets", "y-test.npy"
            ),
            "no test set": values_from_command(folder),
        }
    figure = Figure((6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    inspected = 100 * np.arange(1, len(y) + 1) / len(y)
    for (name, values), style in zip(runs.items(), ("-", "--"), strict=True):
        found = 100 * np.cumsum(flipped[values.argsort()]) / flipped.sum()
        axes.plot(inspected, found, style, label=name)
        tenth, fifth = found[len(y) // 10 - 1], found[len(y) // 5 - 1]
        print(f"{name}: {tenth:.1f}% in the lowest tenth, {fifth:.1f}% in the lowest fifth")
    axes.plot([0, 10, 100], [0, 100, 100], ":", color="gray", label="the best possible")
    axes.plot([0, 100], [0, 100], "-.", color="gray", label="a random order")
    axes.set(xlim=(0, 40), ylim=(0, 102), xlabel="rows inspected, lowest values first (%)")
    axes.set(ylabel="flipped labels found (%)")
    axes.legend(loc="center right")
    figure.savefig(Path(__file__).parents[1] / "docs/pictures/flipped-labels.png", dpi=110)


if __name__ == "__main__":
    main()
