"""Suggestions and query weights in Python, and the result as a frame, a page and a summary."""

import json
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.sparse
import shapcert

RANDOM = np.random.default_rng(5)
INDEX = pd.Index([f"key{i}" for i in range(40)], name="key")
X = pd.DataFrame({"u": np.arange(40) / 4, "v": RANDOM.integers(3, size=40) / 8}, INDEX)
Y = pd.Series(np.where(X["u"] < 6, "low", "<high>"), INDEX, name="kind")
Y.iloc[7] = "<high>"
GROUPS, WEIGHTS = np.arange(40) % 3, RANDOM.integers(4, size=40) / 10
PLAIN = {"standardize": False, "suggest": True}


def test_python_gives_what_the_command_does(tmp_path):
    X.assign(kind=Y, by=GROUPS, w=WEIGHTS).to_csv(tmp_path / "t.csv", index=False)
    command = "value t.csv --target kind --group by --query-weights w --balance --suggest --json"
    program = Path(sys.executable).with_name("shapcert")
    printed = json.loads(subprocess.check_output([program, *command.split()], cwd=tmp_path))
    found = shapcert.value(X, Y, groups=GROUPS, query_weights=WEIGHTS, balance=True, suggest=True)
    assert found.suggested.tolist() == printed["suggested"] and found.miss is None
    assert found.support == pytest.approx(np.array(printed["support"], float))
    assert list(found.by_class) == printed["by_class"]
    assert found.values == pytest.approx(np.array(printed["values"], float), abs=1e-8)
    without = [float(Fraction(provider["without"])) for provider in printed["providers"]]
    assert list(map(float, found.without.values())) == pytest.approx(without, abs=1e-9)


@pytest.mark.parametrize("given", ["features", "order"])
def test_batches_change_no_bit(given):
    y = np.arange(40) % 7
    order = abs(np.arange(40) - np.arange(40)[:, None]).argsort(1) if given == "order" else None
    keywords = {"groups": GROUPS, "query_weights": WEIGHTS, "balance": True, "spread": True}
    keywords |= {"loss": "brier", "suggest": True, "order": order, "per_query": True}
    whole = shapcert.value(X, y, **keywords)
    with joblib.parallel_config(backend="threading", n_jobs=2):
        parts = shapcert.value(X, y, batch_size=3, **keywords)
    pd.testing.assert_frame_equal(parts.to_frame(), whole.to_frame(), check_exact=True)
    assert parts.without == whole.without and (parts.per_query == whole.per_query).all()
    assert whole.query_rows.tolist() == list(range(40)) and whole.suggested.dtype == y.dtype


def test_the_frame_has_the_tables_index_and_its_dropped_rows():
    x = X.copy()
    x.iloc[3, 0] = np.nan
    frame = shapcert.value(x, Y, groups=GROUPS, missing="drop", spread=True, **PLAIN).to_frame()
    assert frame.index.equals(INDEX)
    assert list(frame) == ["value", "error", "provider", "standard_error", "suggested", "support"]
    assert frame.loc["key3", ["provider", "suggested", "support"]].isna().all()
    assert (frame["support"].idxmin(), frame.loc["key7", "suggested"]) == ("key7", "low")
    assert frame["provider"].iloc[4:].tolist() == GROUPS[4:].tolist()


def test_other_inputs_give_their_own_frames():
    numbers = X["u"].to_numpy() + 30 * (np.arange(40) == 9)
    frame = shapcert.value(X.to_numpy(), numbers, **PLAIN).to_frame()
    assert list(frame) == ["value", "error", "suggested", "miss"]
    assert frame["miss"].abs().idxmax() == 9
    frame = shapcert.value(pl.from_pandas(X), Y.tolist(), **PLAIN).to_frame()
    assert isinstance(frame, pl.DataFrame) and frame["suggested"][7] == "low"


def test_a_suggestion_is_spelled_as_the_targets_are():
    x = np.arange(6)
    found = shapcert.value(x, x > 2, k=1, suggest=True)
    assert found.suggested.dtype == bool and [c["class"] for c in found.by_class] == [False, True]
    found = shapcert.value(x, list("aaabbb"), [0, 0.1, 5], ["new", "new", "b"], k=1, suggest=True)
    assert (found.suggested[0], found.suggested[5]) == ("new", "b")


def test_the_page_shows_the_labels_that_were_valued_and_no_other_column(tmp_path):
    y = (Y == "low").to_numpy().astype(int)
    found = shapcert.value(X.assign(secret="hush"), y, drop="secret", **PLAIN)
    y[7] = 1
    found.to_html(tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    first = page.partition('id="suspects"')[2].split("<tr>")[2]
    assert first.startswith('<td class="number">7</td><td>1</td>')
    assert "<td>0</td><td>1.75</td>" in first
    assert not any(word in page for word in ("hush", "secret", "key7"))


def test_a_stored_result_keeps_its_frame_and_no_features(tmp_path):
    found = shapcert.value(X.rename(columns={"u": "private"}), Y, **PLAIN)
    stored = pickle.dumps(found)
    assert b"private" not in stored
    pd.testing.assert_frame_equal(pickle.loads(stored).to_frame(), found.to_frame())
    with pytest.raises(shapcert.InputError, match="has lost its tables"):
        pickle.loads(stored).to_html(tmp_path / "page.html")


def test_the_summary_is_short_and_names_what_matters():
    text = repr(shapcert.value(X, Y, groups=GROUPS, **PLAIN))
    assert len(text.splitlines()) < 10 and "worse" not in text
    assert "40 rows" in text and "guarantees nothing: row 7 (suggested low" in text
    assert "worse than no data" in str(shapcert.value(np.arange(20), np.arange(20) % 2 == 0, k=1))
    sampled = shapcert.value(X, Y, loss="hard", engine="sampling", confidence=0.9, queries=2)
    assert "certified" not in str(sampled)


def test_a_mask_of_queries_explains_one_prediction():
    one = shapcert.value(X, Y, X[5:9], Y[5:9], query_weights=np.arange(4) == 1)
    each = shapcert.value(X, Y, X[5:9], Y[5:9], per_query=True)
    assert one.values == pytest.approx(each.per_query[1], abs=1e-8)


def test_a_holdout_may_have_weights():
    def losses(*holdout):
        return shapcert.value(X, Y, query_weights=WEIGHTS, holdout=holdout).removal["lowest"]

    x, y = X[4:9] + 0.1, Y[4:9]
    assert losses(x, y, [0, 0, 1, 1, 1]) == pytest.approx(losses(x[2:], y[2:]))


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        (WEIGHTS[1:], "query_weights has 39 entries for 40 rows"),
        (WEIGHTS - (np.arange(40) == 2), r"query_weights\[2\]: the query weight is"),
        (np.where(np.arange(40) == 2, np.nan, 1), "missing"),
        (pd.Series(WEIGHTS, INDEX)[::-1], "different orders"),
    ],
)
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(shapcert.InputError, match=cause):
        shapcert.value(X, Y, query_weights=weights)


def test_sparse_features_are_read_or_refused_with_a_way_out():
    x = X.to_numpy()
    found = shapcert.value(scipy.sparse.csr_matrix(x), Y, scipy.sparse.coo_array(x[:3]), Y[:3])
    assert np.array_equal(found, shapcert.value(x, Y, x[:3], Y[:3]))
    with pytest.raises(shapcert.InputError, match=r"x_train is sparse.*neighbours="):
        shapcert.value(scipy.sparse.eye(40, 10**7), Y)
