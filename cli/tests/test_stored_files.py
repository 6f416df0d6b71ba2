"""Files that a release stored still open whole, with the ids and names that they hold.

stored/ has a folder for each release, named by its commit. That release's program wrote the files.
"""

import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = ["2c4c1fb", "4ee4363"]
RIGHT = ("--", sys.executable, HERE / "valuators/right.py")


def stored(pattern):
    files = [path for name in RELEASES for path in sorted((HERE / "stored" / name).glob(pattern))]
    assert len(files) >= len(RELEASES)
    return files


def lines_of(name):
    return [json.loads(line) for path in stored(name) for line in path.read_text().splitlines()]


def each(argument, pattern):
    return pytest.mark.parametrize(
        argument, stored(pattern), ids=lambda path: str(path.relative_to(HERE / "stored"))
    )


def part_like(found, released):
    """`found` without the fields that have been added since."""
    if isinstance(found, dict) and isinstance(released, dict):
        return {key: part_like(found[key], released[key]) for key in found if key in released}
    if isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        return [part_like(*pair) for pair in zip(found, released, strict=True)]
    return found


# One for each mutant, under the first release that had it.
COUNTEREXAMPLES = lines_of("counterexamples.jsonl")


def test_every_claim_keeps_its_id(shapcert):
    released = {case["claim"] for case in COUNTEREXAMPLES}
    assert (len(released), len(COUNTEREXAMPLES)) == (197, 335)
    listed = {claim["id"] for claim in shapcert.json("certify --list")["claims"]}
    assert released - listed == set()


@pytest.mark.parametrize("case", COUNTEREXAMPLES, ids="{0[claim]}: {0[mutant]}".format)
@pytest.mark.thinned(10)
def test_a_counterexample_still_refutes_its_mutant(shapcert, case):
    """`replay` refuses a mutant that it does not know, as bad input."""
    found = shapcert.json("replay", "-", code=1, input=json.dumps(case))
    assert (found["claim"], found["mutant"]) == (case["claim"], case["mutant"])
    assert found["verdict"] == "refuted"


@each("instance", "instances/*.json")
def test_an_instance_has_the_values_it_had(shapcert, instance):
    solutions = json.loads((instance.parents[1] / "solutions.json").read_text())
    for kind, released in solutions[instance.stem].items():
        if isinstance(released, list):
            assert shapcert.json("solve", instance, "--value", kind)["values"] == released, kind
            continue
        found = shapcert.json("solve", instance, "--value", kind, "--epsilon", "1e-9")
        columns = [side[key] for side in (found, released) for key in ("values", "errors")]
        for row in zip(*columns, strict=True):
            value, error, old_value, old_error = map(Fraction, row)
            assert abs(value - old_value) <= error + old_error <= 2e-9, kind


@each("reports", "reports")
@pytest.mark.parametrize(
    ("parts", "whole", "code"),
    [(["whole"], "whole", 0), (["shard-2", "shard-1"], "whole", 0), (["refuted"], "refuted", 1)],
)
def test_a_report_opens_whole(shapcert, tmp_path, reports, parts, whole, code):
    files = [reports / f"{part}.json" for part in parts]
    found = shapcert.json("merge --junit out.xml --html out.html", *files, code=code)
    released = json.loads((reports / f"{whole}.json").read_text())
    assert part_like(found, released) == released
    for page in ("out.xml", "out.html"):
        text = (tmp_path / page).read_text()
        assert [claim["id"] for claim in released["claims"] if claim["id"] not in text] == []


@each("saved", "failures/*.json")
def test_an_audits_failure_opens_whole(shapcert, saved):
    assert shapcert.json("replay", saved, *RIGHT)["verdict"] == "pass"
    if saved.stem in ("crash", "biased"):
        return  # They keep no reply.
    [found] = shapcert.json("replay", saved, code=1)["failures"]
    request = json.loads(saved.read_text())["failure"]["request"]
    assert found["kind"] == saved.stem
    assert part_like(found["request"], request) == request


@pytest.mark.parametrize("vector", lines_of("vectors.jsonl"))
def test_a_vector_has_the_values_it_had(shapcert, schema, vector):
    """No command reads vectors, so each goes in as a saved failure whose reply is its values."""
    schema("vector").validate(vector)
    request = vector["request"]
    options = {key: request[key] for key in ("game", "loss", "value") if key in request}
    saved = json.loads(stored("failures/wrong-value.json")[0].read_text())
    saved["options"] = {"game": "threshold"} if "radius" in request else options
    saved["failure"]["request"] = request
    saved["reply"] = json.dumps({"id": request["id"], "values": vector["values"]})
    assert shapcert.json("replay", "-", input=json.dumps(saved))["verdict"] == "pass"
