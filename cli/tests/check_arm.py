"""The build for Arm gives this machine's ranks and values. scripts/test-arm runs this."""

import json
import subprocess
from fractions import Fraction

import numpy as np
import pytest

ROWS, QUERIES = 300, 6


def features(kind, draw):
    """Each kind needs more than doubles somewhere: to be read, centred, filled or ranked."""
    shape = (ROWS + QUERIES, 5)
    normal, flags = draw.normal(size=shape), draw.integers(1, 4, size=shape)
    return {
        "decimals": normal,
        "gaps": np.where(draw.random(shape) < 0.05, np.nan, normal),
        "offset": 1e15 + normal,
        "scales": normal * [1e-200, 1, 1e200, 1e-5, 1],
        "ties": flags,
        "near ties": (flags - flags.mean(0)) / flags.std(0),
        "int64.npy": 2**62 + draw.integers(1000, size=shape),
        "bytes.npy": draw.integers(1, 256, size=(shape[0], 200), dtype=np.uint8),
        "near copies.npy": np.float32(normal[flags[:, 0]] * (1 + 2e-7 * normal)),
    }[kind]


def saved(kind, folder, classes):
    """The arguments that name the data."""
    draw = np.random.default_rng(1)
    x = features(kind, draw)
    y = draw.integers(3, size=len(x)) if classes else draw.normal(size=len(x))
    for name, rows in ("train", slice(ROWS)), ("test", slice(ROWS, None)):
        np.save(folder / f"{name}.npy", x[rows])
        np.save(folder / f"{name}-y.npy", y[rows])
        if not kind.endswith(".npy"):
            table = np.c_[x[rows], y[rows]]
            np.savetxt(folder / name, table, "%.17g", ",", header="a,b,c,d,e,y", comments="")
    if kind.endswith(".npy"):
        return [
            "train.npy",
            "test.npy",
            "--train-targets",
            "train-y.npy",
            "--test-targets",
            "test-y.npy",
        ]
    return ["train", "test", "--target", "y", "--missing", "mean"]


@pytest.fixture(
    params=[
        *("decimals", "gaps", "offset", "scales", "ties", "near ties"),
        *("int64.npy", "bytes.npy", "near copies.npy"),
    ]
)
def on_both(request, shapcert, root):
    def run(options, classes):
        arguments = [*saved(request.param, shapcert.directory, classes), *options.split()]
        command = ["qemu-aarch64", root / "build/arm/shapcert", "value", "--json", *arguments]
        there = json.loads(subprocess.check_output(command, cwd=shapcert.directory))
        return shapcert.json("value", *arguments), there

    return run


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_ranks_are_the_same(on_both, metric):
    """Exact values of `match` depend on nothing else."""
    here, there = on_both(f"--game match --exact --k 1 --metric {metric}", classes=True)
    assert len(set(here["values"])) > 2
    assert there["values"] == here["values"]


@pytest.mark.parametrize(
    "options", ["--loss squared", "--loss brier", "--loss log --kernel inverse-distance"]
)
def test_values_lie_inside_the_same_errors(on_both, options):
    here, there = on_both(options, classes="squared" not in options)
    assert there["settings"] == here["settings"]
    columns = (map(Fraction, run[key]) for run in (here, there) for key in ("values", "errors"))
    rows = list(zip(*columns, strict=True))
    assert len(rows) == ROWS
    for value, error, other_value, other_error in rows:
        assert abs(other_value - value) <= min(error, other_error)
        assert abs(other_error - error) <= error / 50
