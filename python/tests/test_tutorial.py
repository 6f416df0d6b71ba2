import runpy
from pathlib import Path

import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsClassifier

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = runpy.run_path(str(ROOT / "scripts/tutorial.py"))
follow = SCRIPT["follow"]


def test_the_tutorial_ends_with_a_cleaned_table_and_payments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/guide/tutorial.md").read_text()
    follow(page)
    assert 600 < len(pd.read_csv("cleaned.csv")) < 700
    payments = pd.read_csv("payments.csv")["payment"]
    assert round(payments.sum(), 2) == 10_000


def test_the_tutorial_spares_the_right_labels_of_a_rare_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shape = {"n_informative": 5, "n_redundant": 0, "weights": [0.86], "flip_y": 0}
    x, y = make_classification(20_000, 8, random_state=7, **shape)
    rare = x[4000:][y[4000:] == 1]
    before, after = (
        KNeighborsClassifier(5, weights="distance").fit(x[rows], y[rows]).predict(rare).mean()
        for rows in (range(2000), SCRIPT["rows_kept"](x, y))
    )
    assert after >= before - 0.03 > 0.3


def test_the_recipes_for_wrong_labels_print_what_their_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    follow((ROOT / "docs/guide/wrong-labels.md").read_text())


def test_a_figure_that_is_out_of_date_fails():
    with pytest.raises(AssertionError, match="but this was printed"):
        follow("```sh\necho 1\n```\n```text\n2\n```\n")
