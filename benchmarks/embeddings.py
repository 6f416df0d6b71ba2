"""Times shapcert on embeddings and images, beside plain numpy and cleanlab, on one thread.

scripts/benchmark-embeddings installs what it needs. It exits 1 if a target is missed.
"""

import gzip
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import shapcert
from baseline import Array, K, best_seconds, missed, plain_numpy, target
from cleanlab.data_valuation import data_shapley_knn
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_info, threadpool_limits
from usage import usage_of

FASHION = Path("/usr/share/datasets/fashion-mnist")
QUERIES = 500


def fashion(part: str) -> tuple[Array, Array]:
    images, labels = (
        gzip.decompress((FASHION / f"{part}-{name}-ubyte.gz").read_bytes())
        for name in ("images-idx3", "labels-idx1")
    )
    return np.frombuffer(images, np.uint8, offset=16).reshape(-1, 784), np.frombuffer(
        labels, np.uint8, offset=8
    )


def beside_numpy(name: str, data: tuple[Array, Array, Array, Array], metric: str) -> None:
    def ours() -> Array:
        return shapcert.value(
            *data, game="match", k=K, metric=metric, standardize=False, jobs=1
        ).values

    np.testing.assert_allclose(ours(), plain_numpy(*data, metric), rtol=0, atol=1e-4)
    x, x_test = data[0].astype(np.float64), data[2].astype(np.float64)
    plain, exact, blas = best_seconds(
        lambda: plain_numpy(*data, metric), ours, lambda: x_test @ x.T
    )
    target(f"{name}: plain numpy over shapcert, in seconds", plain, exact, least=1.3)
    print(f"{'':23}the BLAS takes {blas:.3g} s for the product alone, in doubles")
    with tempfile.TemporaryDirectory() as folder:
        paths = [f"{folder}/{part}.npy" for part in ("x", "y", "x-test", "y-test")]
        for path, array in zip(paths, data, strict=True):
            np.save(path, array)
        command = [str(Path(sys.executable).with_name("shapcert")), "value", paths[0], paths[2]]
        command += ["--train-targets", paths[1], "--test-targets", paths[3], "--metric", metric]
        command += ["--game", "match", "--no-standardize", "--jobs", "1"]
        _, megabytes = usage_of(command)
    allowed = 1.5 * sum(array.nbytes for array in data) / 1e6 + 200
    target(f"{name}: peak MB over 1.5 x input + 200", megabytes, allowed, most=1)


def on_ties(random: np.random.Generator) -> None:
    rows = 50_000 + QUERIES
    flags = random.random((rows, 12)) < random.uniform(0.05, 0.5, 12)
    tied = np.column_stack([flags, random.poisson(2, (rows, 4))]).astype(float)
    y = random.integers(10, size=rows)

    def valuing(x: Array) -> Callable[[], object]:
        data = x[QUERIES:], y[QUERIES:], x[:QUERIES], y[:QUERIES]
        return lambda: shapcert.value(*data, game="match", k=K, jobs=1)

    slow, quick = best_seconds(valuing(tied), valuing(random.normal(size=tied.shape)))
    target("12 flags and 4 counts over 16 real columns, in seconds", slow, quick, most=5)


def beside_cleanlab(random: np.random.Generator) -> None:
    rows = 20_000
    y = random.integers(10, size=rows)
    graph = (
        NearestNeighbors(n_neighbors=K)
        .fit(random.normal(size=(rows, 4)))
        .kneighbors_graph(mode="distance")
    )
    theirs, ours = best_seconds(
        lambda: data_shapley_knn(y, knn_graph=graph, k=K),
        lambda: shapcert.value(None, y, neighbours=graph, game="match", k=K, jobs=1),
    )
    target("a given graph: cleanlab over shapcert, in seconds", theirs, ours, least=1)


def main() -> int:
    threadpool_limits(1)
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(f"numpy {np.__version__}, with the BLAS kernels {', '.join(kernels)}")
    random = np.random.default_rng(1)
    y = random.integers(10, size=50_000 + QUERIES)
    x = (random.normal(size=(len(y), 384)) + 0.2 * random.normal(size=(10, 384))[y]).astype(
        np.float32
    )
    beside_numpy("embeddings", (x[QUERIES:], y[QUERIES:], x[:QUERIES], y[:QUERIES]), "cosine")
    x_test, y_test = fashion("t10k")
    beside_numpy(
        "Fashion-MNIST", (*fashion("train"), x_test[:QUERIES], y_test[:QUERIES]), "euclidean"
    )
    on_ties(random)
    beside_cleanlab(random)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
