"""What gates a release: real sizes, ties, tested diagnoses, certificates and baselines."""

import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from valuators.sizes import SKIP_MANY

pytestmark = pytest.mark.large

HERE = Path(__file__).parents[1]
NUMPY = [sys.executable, HERE / "valuators/at_size.py"]
ODD = [sys.executable, HERE / "valuators/odd.py"]
SEEDS = range(1, 1 + int(os.environ.get("AUDIT_SEEDS", 1)))
SMALL = f"{' '.join(SKIP_MANY)} --skip large,batches"
FEW_BUT_CLASSES = "--skip large,batches,many-features"


@pytest.fixture
def audit(shapcert, schema):
    def run(options, valuator, code, program=NUMPY):
        arguments = ["--game", *options.split(), "--", *program, *valuator.split()]
        report = shapcert.json("audit", *arguments, code=code)
        if len(json.dumps(report)) < 20_000:  # The validator is slow.
            schema("audit-report").validate(report)
        return report

    return run


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("options", "valuator"),
    [
        ("match --ties", "any_order"),
        (f"match --ties {SMALL}", "mean_of_two_orders"),
        (f"match --ties {SMALL}", "mean_of_seven_orders"),
        (f"match --ties --tolerance 1e-3 {SMALL}", "mean_of_seven_orders"),
        (f"match --tied-rows share {SMALL}", "mean_of_all_orders"),
        (f"match --tied-rows first {SMALL}", "right"),
        (f"own --coalitions {SMALL}", "own_right"),
    ],
)
def test_a_right_valuator_passes(audit, seed, options, valuator):
    report = audit(f"{options} --seed {seed}", valuator, code=0)
    reasons = [skip["reason"] for skip in report["skips"]]
    assert all(reason.startswith(("--skip", "its utilities")) for reason in reasons)
    assert report["largest_checked"] >= 600


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("options", "valuator", "cause"),
    [
        ("--max-points 5", "batch_means 128", "queries (129 or more"),
        ("--max-points 5 --skip absent-class", "batch_means 512", "queries (513 or more"),
        ("--max-points 5", "batch_means 1024", "queries (1025 or more"),
        (FEW_BUT_CLASSES, "byte_labels", "number of classes (the least found is 257)"),
        (FEW_BUT_CLASSES, "ten_classes", "number of classes (the least found is 11)"),
        ("--max-points 20", "projects", "number of features"),
        (SMALL, "cache_without k", "after the same request with another K"),
        (SMALL, "cache_without y_train", "after the same request with other labels"),
        (SMALL, "cache_without y_test", "after the same request with other labels"),
        (SMALL, "keyed_by_distance", "when rows are at the same place"),
        (f"--ties {SMALL}", "two_sorts", "when unlike rows are equally far"),
    ],
)
def test_a_fault_of_real_data_is_caught_and_named(shapcert, audit, seed, options, valuator, cause):
    [failure] = audit(f"match {options} --seed {seed}", valuator, code=1)["failures"]
    assert failure["kind"] == "wrong-value" and cause in failure["cause"]
    assert "absent" not in failure["cause"]
    shapcert("replay", failure["saved"], "--", *NUMPY, *valuator.split(), code=1)
    shapcert("replay", failure["saved"], "--", *NUMPY, "right")


@pytest.mark.parametrize(
    ("valuator", "rows"),
    [("nearest_only 10000", 10_001), ("short_indices", 32_769), ("overflowing_product", 46_342)],
)
def test_a_fault_past_many_rows_is_caught(audit, valuator, rows):
    # Only the first is shrunk, which takes seconds.
    least = 5000 if rows < 20_000 else 70_000
    [failure] = audit(f"match --min-points {least}", valuator, code=1)["failures"]
    assert (failure["kind"], failure["tag"]) == ("wrong-value", "many-rows")
    assert 0 <= len(failure["expected"]) - max(rows, least) < 20_000


@pytest.mark.parametrize(
    ("valuator", "reason"),
    [("slow_past_5000_rows", "timed out after 5 s"), ("greedy_past_5000_rows", "out of memory")],
)
def test_too_large_a_case_is_a_skip_that_the_verdict_names(shapcert, valuator, reason):
    options = ["--game", "match", "--min-points", 5000, "--min-checked", 1, "--timeout", 5]
    verdict = shapcert("audit", *options, "--", *NUMPY, valuator).stdout.splitlines()[-1]
    assert verdict.startswith("pass") and "up to 5000 rows" in verdict
    assert "Out of reach: many-rows" in verdict and reason in verdict


def test_exact_fractions_are_not_asked_of_many_rows(audit):
    report = audit("match --min-points 5000", "exact_values", 0, ODD)
    assert [each["tag"] for each in report["out_of_reach"]] == ["many-rows"]


def test_a_rule_for_ties_that_is_declared_must_be_followed(audit):
    for rule in ("share", "first"):
        audit(f"match --tied-rows {rule} --max-points 6 {SMALL}", "mean_of_two_orders", code=1)


def test_a_circumstance_that_no_passing_case_tests_is_not_named(audit):
    """The one case with so many queries happens to lack a class."""
    options = f"match {' '.join(SKIP_MANY)} --max-points 10"
    audit(f"{options} --skip absent-class", "batch_means 128", code=0)
    [failure] = audit(options, "batch_means 128", code=1)["failures"]
    assert failure["cause"] == "with several queries (129 or more, as if in batches)"


@pytest.mark.parametrize(
    ("program", "valuator", "flags"),
    [
        (NUMPY, "by_cosine", "--metric cosine"),
        (ODD, "other_metric", "--metric manhattan"),
        (NUMPY, "standardises", "--standardize"),
        (NUMPY, "sums_to_one", "--normalize"),
    ],
)
def test_other_distances_and_scalings_are_named(audit, program, valuator, flags):
    [failure] = audit(f"match {SMALL}", valuator, 1, program)["failures"]
    assert failure["flags"] == flags.split()
    assert audit(f"match {SMALL} {flags}", valuator, 0, program)["checked"] > 100


def test_a_guess_that_fits_only_for_want_of_evidence_is_not_given(audit):
    """On one row, its fault for N < K looks like --clamp-k. Longer rows on a line tie by cosine."""
    failures = audit(f"match {SMALL}", "by_cosine_from_one_over_n", code=1)["failures"]
    fault, metric = sorted(failures, key=lambda failure: "flags" in failure)
    assert metric["flags"] == ["--metric", "cosine"]
    assert fault["cause"] == "when N < K" and "flags" not in fault


def test_rising_weights_are_named_and_hide_no_other_fault(audit):
    game = f"vote --tie lose --kernel given --max-points 5 {SMALL}"
    zeros, rising = audit(game, "sorts_weights_and_blames_zeros", 1, ODD)["failures"]
    assert zeros["cause"] == "when a weight is 0"
    assert rising["cause"] == "when a weight rises with distance"
    assert "--skip rising-weights" in rising["diagnosis"]
    tags = audit(game, "sorts_weights", 1, ODD)["tags"]
    assert [tag["tag"] for tag in tags if tag["failed"]] == ["rising-weights"]


def test_too_few_checked_cases_earn_no_pass(audit):
    report = audit(f"match {SMALL}", "only_one_row", code=3)
    assert report["checked"] == 12 and "below --min-checked 1/2" in report["notes"][0]
    audit(f"match {SMALL} --min-checked 0.05", "only_one_row", code=0)
    audit("match --max-points 1", "only_one_row", code=0)


def test_a_true_certificate_passes_and_is_measured(audit):
    found = audit(f"match --certified --max-error 0.01 {SMALL}", "truncates", 0)["certificates"]
    assert found["widest_bound"] == 0.01 and 0.5 < found["worst_ratio"] <= 1
    vacuous = audit(f"match --certified {SMALL}", "zeros_with_wide_bounds", code=0)
    assert vacuous["certificates"]["widest_bound"] == 1e9
    assert "next to nothing" in vacuous["notes"][0]


@pytest.mark.parametrize(
    ("options", "valuator", "kind"),
    [
        ("", "truncates_and_boasts", "false-certificate"),
        ("--max-error 0.5", "zeros_with_wide_bounds", "wide-certificate"),
        ("", "right", "protocol"),
    ],
)
def test_a_false_wide_or_missing_certificate_fails(shapcert, audit, options, valuator, kind):
    [failure] = audit(f"match --certified {options} {SMALL}", valuator, code=1)["failures"]
    assert failure["kind"] == kind
    assert shapcert.json("replay", failure["saved"], code=1)["failures"][0]["kind"] == kind


@pytest.mark.parametrize(
    ("valuator", "words"),
    [("own_nearest_only 20", "the values sum to"), ("own_favours_the_first_copy", "are equal")],
)
def test_an_own_game_is_checked_past_ten_rows_only_if_asked(shapcert, audit, valuator, words):
    assert audit(f"own {SMALL}", valuator, code=0)["largest_checked"] == 10
    failure = audit(f"own --coalitions {SMALL}", valuator, code=1)["failures"][0]
    assert words in failure["message"] and "coalitions" in failure["request"]
    shapcert("replay", failure["saved"], code=1)
    shapcert("replay", failure["saved"], "--", *NUMPY, "own_right")


def test_a_baseline_excuses_only_the_cases_that_failed_there(shapcert, audit):
    game = f"match --max-points 16 {SMALL}"
    first = audit(game, "base_case", 1, ODD)
    (shapcert.directory / "known.json").write_text(json.dumps(first))
    game += " --baseline known.json"
    same = audit(game, "base_case", 0, ODD)
    assert same["baseline"] == {"known": first["failures"][0]["cases"], "mended": []}
    assert same["failed_cases"] == first["failed_cases"]
    assert audit(game, "right", 0, ODD)["baseline"] == {"known": 0, "mended": first["failed_cases"]}
    worse = audit(game, "three_faults", 1, ODD)
    causes = [failure["cause"] for failure in worse["failures"]]
    assert causes == ["when a row is at distance 0", "when K is above 8, and N above K"]
    assert audit(f"{game} --seed 2", "base_case", 1, ODD)["failures"][0]["cause"] == "when N < K"


@pytest.mark.parametrize(
    ("sample", "cause"),
    [("audit-report", "make it again"), ("audit-failure", "not the JSON report of an audit")],
)
def test_a_baseline_that_lists_no_cases_is_refused(shapcert, sample, cause):
    options = ["--game", "match", "--baseline", HERE / f"samples/{sample}-1.json"]
    assert cause in shapcert("audit", *options, "--", "true", code=2).stderr


def test_a_folder_is_replayed_file_by_file(shapcert, audit, root):
    failures = audit(f"match --max-points 16 {SMALL}", "three_faults", 1, ODD)["failures"]
    files = sorted(failure["saved"] for failure in failures)
    found = shapcert.json("replay", "counterexamples", "--", *ODD, "base_case", code=1)
    assert [each["file"] for each in found["replays"]] == files
    assert sorted(each["report"]["verdict"] for each in found["replays"]) == [
        "fail",
        "pass",
        "pass",
    ]
    assert "3 passed, 0 failed" in shapcert("replay", *files, "--", *ODD, "right").stdout
    shapcert("replay", "counterexamples", "--", *ODD, "skips", code=3)
    shutil.copy(root / "examples/counterexample.json", shapcert.directory / "counterexamples")
    done = shapcert("replay", "counterexamples", "--", *ODD, "right", code=1)
    assert "3 passed, 1 failed" in done.stdout
    (shapcert.directory / "empty").mkdir()
    assert "no .json file" in shapcert("replay", "empty", code=2).stderr
