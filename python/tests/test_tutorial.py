import runpy
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
follow = runpy.run_path(str(ROOT / "scripts/tutorial.py"))["follow"]


def test_the_tutorial_ends_with_a_cleaned_table_and_payments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/guide/tutorial.md").read_text()
    follow(page)
    assert 600 < len(pd.read_csv("cleaned.csv")) < 700
    payments = pd.read_csv("payments.csv")["payment"]
    assert round(payments.sum(), 2) == 10_000


def test_a_figure_that_is_out_of_date_fails():
    with pytest.raises(AssertionError, match="but this was printed"):
        follow("```sh\necho 1\n```\n```text\n2\n```\n")
