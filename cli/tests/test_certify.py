import html
import json
import shutil
import subprocess
import xml.etree.ElementTree as ET

import pytest

SOME = ("--only", "bax/")
PLANTED = ("--claim", "lyu/theorem-1", "--mutant", "tail weight off by one")


def test_a_report_has_the_fixed_fields_whatever_the_jobs(shapcert):
    report = shapcert.json("certify", *SOME, "--seed", 7, "--jobs", 1)
    assert (report["format"], report["seed"], report["profile"]) == (1, 7, "quick")
    assert report["verdict"] == "holds" and {"GMP", "FLINT"} <= set(report["libraries"])
    for claim in report["claims"]:
        assert claim["verdict"] in ("holds", "erratum") and claim["cases"] > 0
        assert claim["mutants"]["killed"] > 0 and claim["mutants"]["survived"] == 0
    assert shapcert.json("certify", *SOME, "--seed", 7, "--jobs", 2) == report
    assert shapcert.json("certify", *SOME, "--seed", 8)["claims"] != report["claims"]


@pytest.mark.parametrize("seed", [7302, 90417])
def test_the_mutants_of_a_claim_of_few_cases_fall_at_any_seed(shapcert, seed):
    [claim] = shapcert.json("certify", "--claim", "large/threshold", "--seed", seed)["claims"]
    assert claim["verdict"] == "holds"
    assert "the harmonic sum starts at 1" in claim["killed_mutants"]


def test_the_summary_says_what_is_not_checked(shapcert):
    text = shapcert("certify", "--only", "lyu/numbers").stdout
    assert "Not checked" in text and "not the whole suite" in text and "seed 1" in text


def test_a_report_opens_with_the_theorems_then_the_errors_then_the_gaps(shapcert, tmp_path):
    report = shapcert.json("certify", "--only", "lyu/erratum")
    theorem = shapcert.json("certify", "--claim", "lyu/theorem-1")
    report["claims"] += theorem["claims"]
    report |= {"selected": len(report["claims"]), "statements": theorem["statements"]}
    text = shapcert("merge", "-", "--html", "page.html", input=json.dumps(report)).stdout
    for form in text, (tmp_path / "page.html").read_text():
        marks = ["Lyu, Theorem 1", "Errors", "lyu/erratum/e6", "Gaps", "lyu/erratum/e10"]
        assert sorted(marks, key=form.index) == marks
        assert "stands as far as tested" in form and "All claims hold" not in form


def test_a_theorem_with_a_failing_check_does_not_stand(shapcert):
    text = shapcert("certify", *PLANTED, code=1).stdout
    assert "Theorem 1 in doubt" in text and "stands" not in text


@pytest.mark.parametrize(
    "note", ["lyu/lemma-1", *(f"lyu/erratum/e{number}" for number in (3, 4, 14, 18, 22))]
)
def test_a_note_is_no_erratum_and_its_printed_form_no_mutant(shapcert, note):
    [claim] = shapcert.json("certify", "--claim", note)["claims"]
    assert claim["verdict"] == "holds" and "note" in claim and "erratum" not in claim
    assert "as printed" not in claim["killed_mutants"]
    shapcert("certify", "--claim", note, "--mutant", "as printed", code=1)


def test_every_form_lists_the_bounds_that_have_no_theorem(shapcert, tmp_path):
    one = ("certify", "--claim", "engine/printing")
    bounds = shapcert.json(*one)["bounds_without_theorem"]
    assert any("sampling" in bound["name"] for bound in bounds)
    text = shapcert(*one, "--html", "page.html", "--junit", "out.xml").stdout
    page = html.unescape((tmp_path / "page.html").read_text())
    junit = " ".join(node.get("value") for node in ET.parse(tmp_path / "out.xml").iter("property"))
    for form in text, page, junit:
        assert all(word in form for bound in bounds for word in (bound["name"], *bound["claims"]))
    assert "engine/printing, valuation/order (not run)" in text
    planted = shapcert(*one, "--mutant", "a smaller error", code=1).stdout
    assert "engine/printing (refuted)" in planted


def test_a_refutation_is_shrunk_saved_and_replayed(shapcert, tmp_path):
    claim = shapcert.json("certify", *PLANTED, "--junit", "out.xml", code=1)["claims"][0]
    assert claim["verdict"] == "refuted"
    assert len(claim["counterexample"]["instance"]["weights"]) == 3
    assert ET.parse(tmp_path / "out.xml").find(".//failure") is not None
    assert shapcert.json("replay", claim["saved"], code=1)["finding"] == claim["finding"]
    saved = json.loads((tmp_path / claim["saved"]).read_text())
    del saved["mutant"]
    assert shapcert.json("replay", "-", input=json.dumps(saved))["verdict"] == "holds"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"claim": "lyu/lemma-99"}, "no claim"),
        ({"claim": "lyu/theorem-4"}, "kind of input"),
        ({"input": {"n": 3, "k": 1}}, "kind of input"),
        ({"mutant": "none such"}, "plays no part"),
        ({"format": 2}, "format"),
    ],
)
def test_replay_refuses_a_file_that_does_not_fit(shapcert, root, change, cause):
    saved = json.loads((root / "examples/counterexample.json").read_text()) | change
    assert cause in shapcert("replay", "-", input=json.dumps(saved), code=2).stderr


def write_shards(shapcert, tmp_path, count):
    for index in range(1, count + 1):
        shard = shapcert("certify", *SOME, "--json", "--shard", f"{index}/{count}")
        (tmp_path / f"{index}.json").write_text(shard.stdout)


def test_shards_merge_into_the_whole(shapcert, tmp_path):
    write_shards(shapcert, tmp_path, 3)
    assert shapcert.json("merge", "3.json", "1.json", "2.json") == shapcert.json("certify", *SOME)
    assert "2/3 is missing" in shapcert("merge", "1.json", "3.json", code=2).stderr
    assert "twice" in shapcert("merge", "1.json", "1.json", "2.json", code=2).stderr


def test_merging_trusts_no_summary(shapcert, tmp_path):
    write_shards(shapcert, tmp_path, 2)
    good = (tmp_path / "2.json").read_text()

    def merge(edit, code):
        report = json.loads(good)
        edit(report)
        (tmp_path / "2.json").write_text(json.dumps(report))
        return shapcert("merge", "1.json", "2.json", code=code).stderr

    merge(lambda report: report["claims"][0].update(verdict="refuted"), 1)
    merge(lambda report: report["claims"][0].update(verdict="undecided"), 3)
    assert "different runs" in merge(lambda report: report.update(seed=2), 2)
    assert "entries" in merge(lambda report: report["claims"].pop(), 2)
    assert "without a case" in merge(lambda report: report["claims"][0].update(cases=0), 2)
    assert "not a report" in merge(lambda report: report["claims"][0].pop("regimes"), 2)


def test_checking_nothing_is_no_pass(shapcert):
    shapcert("certify", "--claim", "lyu/lemma-7", "--shard", "2/2", code=3)
    assert "--list" in shapcert("certify", "--only", "lyu/lemma-99", code=2).stderr
    assert (
        "it has: K off"
        in shapcert("certify", "--claim", "lyu/lemma-7", "--mutant", "x", code=2).stderr
    )


@pytest.mark.parametrize(
    "arguments", ["--profile fast", "--shard 0/2", "--shard 3", "--seed -1", "--jobs 0"]
)
def test_bad_options_are_named(shapcert, arguments):
    assert arguments.split()[0] in shapcert("certify", *arguments.split(), code=2).stderr


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_the_page_keeps_hostile_text_as_text(shapcert, tmp_path):
    report = shapcert.json("certify", *SOME)
    hostile = "<script>document.body.remove()</script>'; rm x #"
    report["claims"][0] |= {"id": hostile, "statement": hostile}
    shapcert("merge", "-", "--html", "page.html", input=json.dumps(report))
    browser = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/profile"]
    page = subprocess.check_output(
        [*browser, "--dump-dom", (tmp_path / "page.html").as_uri()], text=True, timeout=120
    )
    assert "<script" not in page and "--claim '&lt;script&gt;" in page and "'\\''; rm x #'" in page
    assert page.index("claims hold") < page.index("Bax, Theorem 4.1") < page.index("As it reads")
