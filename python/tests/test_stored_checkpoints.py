"""Checkpoints that a release's Python package stored resume, and end with its values."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import shapcert

STORED = Path(__file__).parent / "stored/4ee4363"
# The arguments of each call, and its result. The features and targets are short decimals.
RUNS = json.loads((STORED / "checkpoints.json").read_text())


@pytest.mark.parametrize(("state", "done"), [("half", 3), ("finished", 6)])
@pytest.mark.parametrize("run", RUNS)
def test_a_valuation_resumes(tmp_path, capsys, run, state, done):
    saved = shutil.copy(STORED / f"{run}.{state}", tmp_path)
    released = RUNS[run]
    arrays = [np.array(numbers) for numbers in released["arrays"]]
    found = shapcert.value(*arrays, **released["keywords"], checkpoint=saved, progress=True)
    first_bar = capsys.readouterr().err.split()
    assert next(word for word in first_bar if word.endswith("/6")) == f"{done}/6"
    assert np.all(abs(found.values - released["values"]) <= found.errors + released["errors"])
    assert found.errors.max() < 1e-6
