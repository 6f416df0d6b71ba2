"""Vectors, and the schemas against real output and against samples stored at format 1."""

import json
import sys
from pathlib import Path

import pytest
from valuators import right
from valuators.sizes import SKIP_MANY

HERE = Path(__file__).parents[1]
SAMPLES = HERE / "samples"
ODD = [sys.executable, HERE / "valuators/odd.py"]


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


def sample(name):
    return json.loads((SAMPLES / f"{name}-1.json").read_text())


def test_vectors_of_every_game_are_exact_and_fit_their_schema(shapcert, schema):
    vectors = lines_of(shapcert("vectors", "--max-points", 5, "--skip", "batches").stdout)
    games = {(vector["request"]["game"], vector["request"].get("value")) for vector in vectors}
    assert len(games) == 9 and {("majority", "owen"), ("bin", "owen")} <= games
    assert len({vector["request"]["id"] for vector in vectors}) == len(vectors)
    check = schema("vector")
    for vector in vectors:
        check.validate(vector)
        assert vector["values"] == right.exact_values(vector["request"])


def test_large_vectors_are_exact(shapcert):
    shapcert("vectors", "--game", "match", "--output", "match.jsonl")
    last = lines_of((shapcert.directory / "match.jsonl").read_text())[-1]
    assert (last["tag"], len(last["values"])) == ("large", 1100)
    assert last["values"] == right.exact_values(last["request"])


def test_vectors_follow_the_seed(shapcert):
    def export(seed):
        return shapcert("vectors", "--game", "vote", "--max-points", 4, "--seed", seed).stdout

    assert export(7) == export(7) != export(8)


def test_vectors_refuse_what_makes_no_sense(shapcert):
    log_loss = ["--game", "soft-label", "--loss", "log"]
    assert "no rational values" in shapcert("vectors", *log_loss, code=2).stderr
    assert "no values to export" in shapcert("vectors", "--game", "own", code=2).stderr
    assert "needs --game" in shapcert("vectors", "--loss", "hard", code=2).stderr
    nothing = ["--game", "bin", "--max-points", 1, "--skip", "one-point", "--output", "out"]
    assert "left out" in shapcert("vectors", *nothing, code=3).stderr
    assert not list(shapcert.directory.iterdir())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sums", "--game bin --table"),
        ("nan_on_one_point", "--game threshold"),
        ("aborts", "--game match"),
        ("own_weights", "--game vote --negate"),
        ("negates", "--game majority --value owen --min-tau 0.5"),
    ],
)
def test_reports_and_saved_failures_fit_their_schemas(shapcert, schema, name, arguments):
    report = shapcert.json("audit", *SKIP_MANY, *arguments.split(), "--", *ODD, name, code=1)
    schema("audit-report").validate(report)
    [failure] = report["failures"]
    schema("audit-failure").validate(
        json.loads((shapcert.directory / failure["saved"]).read_text())
    )
    replayed = shapcert.json("replay", failure["saved"], "--", *ODD, name, code=1)
    schema("audit-report").validate(replayed)
    assert replayed["failures"][0]["expected"] == failure["expected"]


@pytest.mark.parametrize("name", ["certified", "own_weights", "almost_exact", "skips"])
def test_a_real_conversation_fits_the_protocol(shapcert, schema, name):
    spy = ["sh", "-c", 'tee requests | "$@" | tee replies', "spy", *ODD, name]
    code = {"almost_exact": 1, "skips": 3}.get(name, 0)
    shapcert("audit", "--game", "regression", "--max-points", 2, "--", *spy, code=code)
    for file, kind in [("requests", "audit-request"), ("replies", "audit-reply")]:
        check = schema(kind)
        lines = lines_of((shapcert.directory / file).read_text())
        assert lines and all(check.is_valid(line) for line in lines)


@pytest.mark.parametrize(
    "name", ["vector", "audit-request", "audit-reply", "audit-report", "audit-failure"]
)
def test_a_stored_sample_fits_its_schema_and_a_newer_one_does_not(schema, name):
    schema(name).check_schema(schema(name).schema)
    schema(name).validate(sample(name))
    assert not schema(name).is_valid({**sample(name), "format": 2})
    assert not schema(name).is_valid({"format": 1})


def test_stored_samples_still_open(shapcert):
    saved = sample("audit-failure")
    [failure] = shapcert.json("replay", SAMPLES / "audit-failure-1.json", code=1)["failures"]
    assert failure["expected"] == saved["failure"]["expected"]

    def replay(request, reply, code):
        file = {**saved, "failure": {**saved["failure"], "request": request}}
        file |= {"options": {"game": request["game"]}, "reply": json.dumps(reply)}
        (shapcert.directory / "saved.json").write_text(json.dumps(file))
        return shapcert("replay", "saved.json", code=code).stdout

    replay(sample("audit-request"), sample("audit-reply"), code=0)
    vector = sample("vector")
    replay(vector["request"], {"id": vector["request"]["id"], "values": vector["values"]}, code=0)
    newer = {**sample("audit-reply"), "format": 2}
    assert "reply format 2 is newer" in replay(sample("audit-request"), newer, code=1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('{"format":1,"kind"', '{"format":2,"kind"', "format 2 is newer"),
        ('"y_train":[0]', '"y_train":[0,1]', "y_train: must have 1 entries"),
        ('"x_train":[[1.0]]', '"x_train":[[1e-200]]', "further apart"),
        ('"options":{', '"options":{"command":"touch ran",', '"command" is not one of'),
    ],
)
def test_a_damaged_failure_is_refused(shapcert, old, new, cause):
    text = (SAMPLES / "audit-failure-1.json").read_text()
    assert old in text
    (shapcert.directory / "saved.json").write_text(text.replace(old, new))
    assert cause in shapcert("replay", "saved.json", code=2).stderr
