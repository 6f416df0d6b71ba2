"""What `certify` makes of a record of proofs. The records here are made up, so no Coq is needed."""

import json
import re
import subprocess

import pytest

PROVED = "proved for every size"
LEMMA = ("--claim", "lyu/lemma-7")
FOUNDATIONS = {
    "statements": "5e" * 32,
    "real_theorems": ["quadrature"],
    "axioms": ["Coq.Logic.Classical_Prop.classic"],
}


@pytest.fixture
def record(root, tmp_path):
    digest = subprocess.check_output(["cmake", "-P", root / "cmake/proof_digest.cmake"], text=True)
    theorems = re.findall(r"^Theorem (\w+)", (root / "proofs/Theorems.v").read_text(), re.M)

    def write(**changes):
        fields = {"format": 1, "sources": digest.strip(), "coq": "8.16.1", "theorems": theorems}
        (tmp_path / "record.json").write_text(json.dumps(fields | FOUNDATIONS | changes))
        return "--proofs", "record.json"

    return write


def every_form(shapcert, tmp_path, *arguments):
    text = shapcert("certify", *arguments, "--html", "page.html", "--junit", "junit.xml").stdout
    return [text, *((tmp_path / name).read_text() for name in ("page.html", "junit.xml"))]


def test_a_matching_record_shows_what_is_proved(shapcert, tmp_path, record):
    report = shapcert.json("certify", *LEMMA, *record())
    [claim] = report["claims"]
    assert claim["proof"] == {"theorems": ["lemma_7_completions", "lemma_7"], "checked": True}
    assert claim["evidence"] == "exhaustive" and report["proofs"]["record"] == "matches"
    for form in every_form(shapcert, tmp_path, *LEMMA, *record()):
        assert PROVED in form and f"checked exhaustively up to N = {claim['up_to']}" in form


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (None, "were not rechecked; run scripts/prove"),
        ({"sources": "0" * 64}, "of other sources"),
        ({"theorems": ["lemma_7"]}, "lacks the proofs"),
        ({"theorems": []}, "lacks the proofs"),
    ],
)
def test_nothing_else_reads_as_checked(shapcert, tmp_path, record, changes, cause):
    arguments = LEMMA if changes is None else (*LEMMA, *record(**changes))
    report = shapcert.json("certify", *arguments)
    assert not report["claims"][0]["proof"]["checked"]
    assert not report["statements"][0]["proof"]["checked"]
    text, page, junit = every_form(shapcert, tmp_path, *arguments)
    assert PROVED not in text + page + junit and cause in text and cause in page


def test_a_matching_record_shows_its_digest_and_axioms(shapcert, tmp_path, record, schema):
    report = shapcert.json("certify", *LEMMA, *record())
    schema("report").validate(report)
    assert report["proofs"] == {"record": "matches", "coq": "8.16.1", **FOUNDATIONS}
    forms = every_form(shapcert, tmp_path, *LEMMA, *record())
    for form in [*forms, shapcert("merge", "-", input=json.dumps(report)).stdout]:
        assert all(word in form for word in ("5e" * 32, "quadrature", "Classical_Prop.classic"))
    assert "All other theorems use no axiom" in " ".join(forms[0].split())
    assert "No theorem rests on an axiom" in shapcert("certify", *LEMMA, *record(axioms=[])).stdout
    for form in every_form(shapcert, tmp_path, *LEMMA, *record(sources="0" * 64)):
        assert "5e" * 32 not in form and "axiom" not in form


def test_a_record_of_the_first_release_is_stale(shapcert, tmp_path):
    old = {"format": 1, "sources": "0" * 64, "coq": "8.16.1", "theorems": ["lemma_7"]}
    (tmp_path / "old.json").write_text(json.dumps(old))
    assert shapcert.json("certify", *LEMMA, "--proofs", "old.json")["proofs"] == {"record": "stale"}


@pytest.mark.parametrize(
    ("claim", "left"), [("absolute", "slowly growing K open"), ("series", "stays open")]
)
def test_an_answer_stands_beside_what_it_leaves_open(shapcert, tmp_path, record, claim, left):
    arguments = ("--claim", f"lyu/open-question/{claim}")
    page = every_form(shapcert, tmp_path, *arguments, *record())[1]
    [row] = [row for row in page.split("<tr") if "The answer for" in row]
    assert PROVED in row and left in row and "cited" in row
    assert PROVED not in "".join(every_form(shapcert, tmp_path, *arguments))


def test_a_file_that_is_no_record_is_refused(shapcert, record):
    assert "SHA-256" in shapcert("certify", *record(statements=""), code=2).stderr
    assert "axioms" in shapcert("certify", *record(real_theorems=[]), code=2).stderr
    assert "missing.json" in shapcert("certify", "--proofs", "missing.json", code=2).stderr
    assert "format" in shapcert("certify", *record(format=2), code=2).stderr
    assert "theorems" in shapcert("certify", *record(theorems="all"), code=2).stderr


def test_hardness_is_never_proved_without_what_is_cited(shapcert, tmp_path, record):
    for form in every_form(shapcert, tmp_path, "--claim", "lyu/theorem-3b", *record()):
        assert PROVED in form and "tested on random cases" in form
        assert "Subset-Sum is NP-hard" in form and "cited" in form


def test_a_corrected_or_partial_proof_says_so(shapcert, record):
    text = shapcert("certify", "--claim", "lyu/lemma-1", *record()).stdout
    assert "proved in part" in text and PROVED not in text and "fails as it reads" not in text
    text = shapcert("certify", "--claim", "bax/theorem-4.3", *record()).stdout
    assert f"fails as it reads; as corrected, {PROVED}" in text
    text = shapcert("certify", "--claim", "lyu/theorem-4/states", *record()).stdout
    assert "proved in part" in text and PROVED not in text
    assert "no theorem" in shapcert("certify", "--claim", "lyu/lemma-9", *record()).stdout


def test_merging_keeps_proofs_and_makes_up_none(shapcert, tmp_path, record):
    some = ("certify", "--only", "bax/lemma-5")
    for name, shard, proofs in [("a", 1, record()), ("b", 2, record()), ("c", 2, ())]:
        report = shapcert.json(*some, "--shard", f"{shard}/2", *proofs)
        (tmp_path / name).write_text(json.dumps(report))
    assert shapcert.json("merge", "a", "b") == shapcert.json(*some, *record())
    assert "record of proofs" in shapcert("merge", "a", "c", code=2).stderr
    other = shapcert("certify", *some[1:], "--shard", "2/2", "--json", *record(statements="0" * 64))
    assert "digest" in shapcert("merge", "a", "-", input=other.stdout, code=2).stderr
    report["claims"][0]["proof"]["checked"] = True
    assert "matching record" in shapcert("merge", "-", input=json.dumps(report), code=2).stderr
