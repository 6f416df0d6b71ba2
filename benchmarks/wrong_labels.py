"""How well wrong labels are found, and right ones spared. It exits 1 if a target is missed.

scripts/benchmark-embeddings benchmarks/wrong_labels.py [find] [spare] [time] [TABLE.csv ...]

A table has only numbers, and its last column is the target.
"""

import contextlib
import os
import runpy
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import label_sets as sets
import numpy as np
import pandas as pd
import shapcert
from baseline import Array, K, missed, target
from cleanlab.data_valuation import data_shapley_knn
from cleanlab.rank import get_label_quality_scores
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score, roc_auc_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits
from usage import usage_of

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = str(Path(sys.executable).with_name("shapcert"))
SEEDS = (0, 1, 2)
Scores = dict[str, Array]  # The lower, the more suspect.


def folds(seed: int) -> Any:
    return KFold(5, shuffle=True, random_state=seed)


def spoiled(y: Array, seed: int) -> tuple[Array, Array]:
    """A tenth of the targets become another class, or move by 1 to 3 standard deviations."""
    random = np.random.default_rng(seed)
    wrong = random.permutation(len(y)) < len(y) // 10
    if y.dtype.kind == "f":
        other = y + y.std() * random.uniform(1, 3, len(y)) * random.choice([-1, 1], len(y))
    else:
        other = (y + random.integers(1, y.max() + 1, len(y))) % (y.max() + 1)
    return np.where(wrong, other, y), wrong


def class_scores(x: Array, y: Array, seed: int, is_table: bool) -> Scores:
    def valued(features: Array, **options: Any) -> Any:
        options.setdefault("standardize", is_table)
        return shapcert.value(features, y, k=K, jobs=1, **options)

    # Of unit length on average, at which this penalty suits pixels and embeddings alike.
    scaled = (x - x.mean(0)) / np.sqrt(x.var(0).sum())
    model = HistGradientBoostingClassifier(max_depth=3) if is_table else LogisticRegression(C=3)
    predicted = cross_val_predict(model, scaled, y, cv=folds(seed), method="predict_proba")
    match = valued(x, game="match", suggest=True)
    scores = {
        "match": match.values,
        "support": match.support,
        "recipe": valued(predicted, game="match", suggest=True, standardize=False).support,
        "model": get_label_quality_scores(y, predicted),
    }
    if y.max() == 1:  # Many classes would take minutes.
        scores["brier"] = valued(x, loss="brier").values
        scores["balanced"] = valued(x, loss="brier", balance=True).values
    if not is_table:
        scores["data_shapley_knn"] = data_shapley_knn(y, features=x.astype(float), k=K)
    return scores


def number_scores(x: Array, y: Array, seed: int) -> Scores:
    predicted = cross_val_predict(HistGradientBoostingRegressor(), x, y, cv=folds(seed))
    plain: Any = shapcert.value(x, y, k=K, loss="squared", suggest=True)
    recipe: Any = shapcert.value(predicted, y, k=K, loss="squared", suggest=True, value="loo")
    return {
        "squared": plain.values,
        "miss": -abs(plain.miss),
        "recipe": -abs(recipe.miss),
        "model": -abs(y - predicted),
    }


def at_least(what: str, found: float, least: float) -> None:
    print(f"{'met' if found >= least else 'MISSED':7}{found:7.3f} >= {least:.3f} {what}")
    if found < least:
        missed.append(what)


def find(name: str, x: Array, y: Array, *, is_table: bool = True) -> None:
    aucs = []
    for seed in SEEDS:
        noisy, wrong = spoiled(y, seed)
        is_numbers = y.dtype.kind == "f"
        scores = (
            number_scores(x, noisy, seed) if is_numbers else class_scores(x, noisy, seed, is_table)
        )
        aucs.append({n: roc_auc_score(wrong, -score) for n, score in scores.items()})
    auc = pd.DataFrame(aucs).mean()
    print(f"{name}, {len(y)} rows: " + ", ".join(f"{n} {a:.3f}" for n, a in auc.items()))
    if is_table:
        return at_least("the recipe, against the model", auc["recipe"], auc["model"] - 0.015)
    at_least("support, against the model", auc["support"], auc["model"] - 0.01)
    at_least("support, against data_shapley_knn", auc["support"], auc["data_shapley_knn"])


@contextlib.contextmanager
def scratch_folder() -> Iterator[None]:
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            yield
        finally:
            os.chdir(before)


def recalls_and_shares(x: Array, y: Array) -> dict[str, float]:
    """The first 4,000 rows are the tutorial's three tables, and the rest measure the recall."""
    x = (x - x.mean(0)) / x.std(0)
    train, test, fresh = slice(2000), slice(2000, 3500), slice(4000, None)
    with scratch_folder():
        kept = runpy.run_path(str(ROOT / "scripts/tutorial.py"))["rows_kept"](x, y)
    plain, balanced = (
        shapcert.value(x[train], y[train], x[test], y[test], loss="brier", balance=balance)
        for balance in (False, True)
    )

    def recall(rows: Any) -> float:
        model = KNeighborsClassifier(5, weights="distance").fit(x[train][rows], y[train][rows])
        return float(recall_score(y[fresh], model.predict(x[fresh])))

    return {
        "recall with all rows": recall(slice(None)),
        "after the tutorial": recall(kept),
        "without negative rows": recall(plain.values >= 0),
        "rare rows negative": (plain.values[y[train] == 1] < 0).mean(),
        "when balanced": (balanced.values[y[train] == 1] < 0).mean(),
        "rows that the tutorial drops": 1 - len(kept) / 2000,
    }


def spare() -> None:
    for name, table in ("churners", sets.churners), ("poor cuts", sets.poor_cuts):
        runs = pd.DataFrame([recalls_and_shares(*table(20_000, seed)) for seed in SEEDS])
        print(f"{name}: " + ", ".join(f"{n} {a:.3f}" for n, a in runs.mean().items()))
        change = runs["after the tutorial"] - runs["recall with all rows"]
        at_least("the change in recall, at the worst seed", change.min(), -0.03)


def cost_of(options: str) -> tuple[float, float]:
    """Processor seconds, and peak megabytes."""
    command = "value x.npy q.npy --train-targets y.npy --test-targets yq.npy --output v.csv"
    return usage_of([PROGRAM, *f"{command} --game match --jobs 1 {options}".split()])


def time_suggestions() -> None:
    peaks = []
    for classes in 10, 1000:
        random = np.random.default_rng(1)
        with scratch_folder():
            for x, y, rows in ("x", "y", 50_000), ("q", "yq", 2000):
                np.save(x, random.random((rows, 8)))
                np.save(y, random.integers(classes, size=rows))
            rounds = [[cost_of(option) for option in ("", "--suggest")] for _ in range(3)]
        plain, suggesting = np.min(rounds, axis=0)
        target(f"{classes} classes: --suggest over match, in s", suggesting[0], plain[0], most=1.3)
        peaks.append(suggesting[1])
    target("1,000 classes over 10, in MB", peaks[1], peaks[0], most=1.1)


def main(parts: list[str]) -> int:
    threadpool_limits(1)
    if "find" in parts:
        find("Fashion-MNIST", *sets.fashion_images(), is_table=False)
        find("digits", *load_digits(return_X_y=True), is_table=False)
        find("sayings", *sets.fortune_embeddings(), is_table=False)
        find("breast cancer", *load_breast_cancer(return_X_y=True))
        find("diamond cuts", *sets.diamond_cuts())
        find("churners", *sets.churners(2000, 0))
        find("diamond prices", *sets.diamond_prices())
    for path in (part for part in parts if part.endswith(".csv")):
        find(Path(path).stem, *sets.numbers_in(path))
    if "spare" in parts:
        spare()
    if "time" in parts:
        time_suggestions()
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["find", "spare", "time"]))
