"""Checkpoints that a release's Python package stored resume, and end with its values."""

import json
import re
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapcert

STORED = Path(__file__).parent / "stored/4ee4363"
# The arguments of each call, and its result. The features and targets are short decimals.
RUNS = json.loads((STORED / "checkpoints.json").read_text())


def old_game(*data, **keywords):
    """The keywords that the refusal names for the game of 0.1."""
    with pytest.raises(shapcert.InputError, match=r"give tied_rows=.first") as refusal:
        shapcert.value(*data, **keywords)
    kernel = re.findall(r"(bandwidth|offset)=([-+.e\d]+)", str(refusal.value))
    return {"tied_rows": "first"} | {name: float(number) for name, number in kernel}


@pytest.mark.parametrize(("state", "done"), [("half", 3), ("finished", 6)])
@pytest.mark.parametrize("run", RUNS)
def test_a_valuation_resumes(tmp_path, capsys, run, state, done):
    saved = shutil.copy(STORED / f"{run}.{state}", tmp_path)
    released = RUNS[run]
    arrays = [np.array(numbers) for numbers in released["arrays"]]
    keywords = released["keywords"] | {"checkpoint": saved}
    found = shapcert.value(*arrays, **keywords | old_game(*arrays, **keywords), progress=True)
    first_bar = capsys.readouterr().err.split()
    assert next(word for word in first_bar if word.endswith("/6")) == f"{done}/6"
    assert np.all(abs(found.values - released["values"]) <= found.errors + released["errors"])
    assert found.errors.max() < 1e-6
    assert any("binary numbers" in note for note in found.notes)


TABLE = pd.DataFrame({"a": [0.1, 0.3, 0.7, 0.2, 0.9, 0.4], "n": [3, 1, 4, 1, 5, 9]})
NUMBERS = pd.Series([1.1, 0.2, 2.7, 1.4, 0.6, 3.3])
WORDS = ["apple", "Banana"] * 3
# Frames that are now read otherwise: the data, the keywords, and those that the refusal must name.
FRAMES = {
    "truths": (TABLE.assign(t=TABLE.n > 2), NUMBERS, {}, {}),
    "providers": (TABLE, NUMBERS, {"groups": [2, 10, 2, 10, 1, 1]}, {}),
    "radius": (TABLE[["n"]], list("ababab"), {"radius": 0.7}, {}),
    "filled": (TABLE.assign(a=TABLE.a.drop([1, 5])), NUMBERS, {"missing": "mean"}, {}),
    "nulls": (TABLE.assign(n=TABLE.n.astype("Int64").drop(1)), NUMBERS, {"missing": "drop"}, {}),
    "classes": (TABLE, WORDS, {}, {"case_sensitive": True}),
    "index": (TABLE.assign(**{"Unnamed: 0": range(6)}), NUMBERS, {}, {"keep": "Unnamed: 0"}),
    "strings": (TABLE.assign(s=list("121212")), NUMBERS, {}, {"text": "s"}),
    "dates": (TABLE.assign(d=["2024-01-01", "2024-01-09"] * 3), NUMBERS, {}, {"text": "d"}),
}


def value_frame(name, checkpoint, **more):
    x, y, keywords, _ = FRAMES[name]
    keywords = keywords | ({"groups": keywords["groups"][:4]} if "groups" in keywords else {})
    keywords |= {"checkpoint": checkpoint, "tied_rows": "first"}
    return shapcert.value(x[:4], y[:4], x[4:], y[4:], **keywords, **more)


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_resumes_or_names_the_keyword_that_resumes_it(tmp_path, name):
    saved, needed = shutil.copy(STORED / f"frames/{name}", tmp_path), FRAMES[name][-1]
    for keyword in needed:
        with pytest.raises(shapcert.InputError, match=f"cannot resume .* add {keyword}="):
            value_frame(name, saved)
    found = value_frame(name, saved, **needed)
    assert "binary numbers" in found.notes[-1]
    released = json.loads((STORED / "frames/values.json").read_text())[name]
    assert np.all(abs(found.values - released) <= 2 * found.errors)
