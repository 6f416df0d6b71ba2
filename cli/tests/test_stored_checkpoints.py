"""Checkpoints of a release resume, and end with that release's values.

Its checkpoints.json has the arguments of each run, and the result. A .half file is the first save
of a run that was then killed.
"""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

STORED = Path(__file__).parent / "stored/4ee4363"
RUNS = json.loads((STORED / "checkpoints.json").read_text())


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    shutil.copytree(STORED / "inputs", tmp_path / "inputs")


def queries_done(name):
    return json.loads((STORED / "checkpoints" / name).read_bytes().split(b"\n")[0])["queries_done"]


def enclosures(result):
    """Of the rows, and then of the providers."""
    pairs = [*zip(result["values"], result["errors"], strict=True)]
    pairs += [(total["value"], total["error"]) for total in result.get("providers") or []]
    return [(Fraction(value), Fraction(error)) for value, error in pairs]


@pytest.mark.parametrize("state", ["half", "finished"])
@pytest.mark.parametrize("run", RUNS)
def test_a_valuation_resumes(shapcert, tmp_path, run, state):
    shutil.copy(STORED / f"checkpoints/{run}.{state}", tmp_path / "saved")
    command = ["value", *RUNS[run]["arguments"].split(), "--checkpoint", "saved", "--json"]
    refusal = shapcert(*command, code=2).stderr
    advice = refusal.partition("to go on, give ")[2].replace(" and ", " ").split()
    assert advice[:2] == ["--tied-rows", "first"]
    given = [word for word in advice[::2] if word in command]
    command += advice[:2] if given else advice
    resumed = shapcert(*command)
    done, queries = queries_done(f"{run}.{state}"), queries_done(f"{run}.finished")
    assert f"{done} of {queries} queries were done" in resumed.stderr

    found, released = json.loads(resumed.stdout), RUNS[run]["result"]
    old = enclosures(released)
    widest = max(error for _, error in old)
    for (value, error), (old_value, old_error) in zip(enclosures(found), old, strict=True):
        assert abs(value - old_value) <= error + old_error
        # Another engine may leave wider errors, but none past the run's epsilon.
        assert error <= max(2 * widest, Fraction(str(found["settings"].get("epsilon", 0))))
    if found["providers"]:
        # The release did not keep these, so they are made up for the queries that were done.
        fresh = json.loads(shapcert(*(word.replace("saved", "fresh") for word in command)).stdout)
        for own, other in zip(found["providers"], fresh["providers"], strict=True):
            assert own["without"] == other["without"] is not None
    if "standard_errors" in released:
        spread, old_spread = (np.array(x["standard_errors"], float) for x in (found, released))
        assert spread == pytest.approx(old_spread, rel=1e-6)
    if "--per-query" in command:
        by_query = np.load(STORED / f"checkpoints/{run}.npy")
        assert np.load(tmp_path / "by-query.npy") == pytest.approx(by_query, rel=1e-6)
    # The file that the run leaves is whole too.
    assert shapcert(*command).stdout == resumed.stdout


@pytest.mark.parametrize("run", RUNS)
def test_a_stored_checkpoint_of_other_data_is_refused(shapcert, tmp_path, run):
    shutil.copy(STORED / f"checkpoints/{run}.half", tmp_path / "saved")
    for table in (tmp_path / "inputs").glob("*-train.csv"):
        table.write_text(table.read_text().replace(",1963,", ",1964,").replace(",5.2,", ",5.3,"))
    np.save(tmp_path / "inputs/x-train.npy", np.load(STORED / "inputs/x-train.npy")[::-1])
    refusal = shapcert("value", *RUNS[run]["arguments"].split(), "--checkpoint", "saved", code=2)
    assert "other data" in refusal.stderr


def test_an_experiment_takes_the_file_and_ends_with_its_records(shapcert, tmp_path):
    """Another build does the work again, since a report speaks for the build that it names."""
    saved = shutil.copy(STORED / "checkpoints/reproduce.finished", tmp_path / "saved")
    units = json.loads(saved.read_text())["units"].values()
    report = shapcert.json("reproduce e5 --profile quick --data inputs --checkpoint saved")

    def areas(records):
        return {(row["table"], row["draw"]): row["shapley"] for row in records}

    released = areas(row for unit in units for row in unit["records"])
    assert areas(report["experiments"][0]["records"]) == pytest.approx(released)
