"""The auditor against right valuators, wrong ones of each kind, and ones that differ on purpose."""

import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest
from valuators.sizes import SKIP_MANY

VALUATORS = Path(__file__).parents[1] / "valuators"
RIGHT = [sys.executable, VALUATORS / "right.py"]
ODD = [sys.executable, VALUATORS / "odd.py"]
GAMES = [
    "regression",
    "regression --loss absolute",
    "soft-label",
    "soft-label --loss hard",
    "soft-label --loss share",
    "threshold",
    "match",
    "vote",
    "majority",
    "bin",
    "bin --table",
    "majority --value owen",
    "bin --value owen",
    "vote --value owen",
    "jia-regression",
    "match --metric manhattan",
    "regression --metric manhattan",
]


def audit(shapcert, name, game, code):
    return shapcert.json("audit", *SKIP_MANY, "--game", *game.split(), "--", *ODD, name, code=code)


def only_failure(shapcert, name, game):
    report = audit(shapcert, name, game, code=1)
    assert report["verdict"] == "fail"
    [failure] = report["failures"]
    return failure


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.thinned(2)
def test_a_right_valuator_passes(shapcert, game):
    report = shapcert.json("audit", *SKIP_MANY, "--ties", "--game", *game.split(), "--", *RIGHT)
    assert (report["verdict"], report["failures"]) == ("pass", [])
    assert report["checked"] > 100
    assert not list(shapcert.directory.iterdir())


@pytest.mark.parametrize("game", ["match", "regression", "threshold", "vote"])
def test_a_right_valuator_passes_by_cosine(shapcert, game):
    arguments = [*SKIP_MANY, "--game", game, "--metric", "cosine"]
    assert shapcert.json("audit", *arguments, "--", *RIGHT)["checked"] > 80


@pytest.mark.parametrize("game", ["regression", "match", "bin --value owen"])
def test_exact_strings_pass(shapcert, game):
    arguments = [*SKIP_MANY, "--seed", 5, "--max-points", 1100, "--game", *game.split()]
    assert shapcert.json("audit", *arguments, "--", *RIGHT, "exact")["checked"] > 80


def test_the_python_example_passes_every_case(shapcert, root):
    example = root / "examples/valuators/plain.py"
    report = shapcert.json("audit", "--game", "match", "--", sys.executable, example)
    assert (report["skipped"], report["largest_checked"]) == (0, 70_000)
    assert report["largest"] == {"rows": 70_000, "queries": 1100, "classes": 300, "features": 800}


def test_the_cpp_example_passes(shapcert):
    example = Path(shapcert.path).with_name("enumerate_valuator")
    report = shapcert.json("audit", *SKIP_MANY, "--game", "regression", "--", example)
    assert report["checked"] > 100


@pytest.mark.parametrize(
    ("name", "game", "kind", "most_rows", "queries", "diagnosis"),
    [
        ("base_case", "match", "wrong-value", 1, 1, "only when N < K"),
        ("binomial_overflow", "match", "wrong-value", 1030, 1, "the least found is 1030"),
        ("right_sum", "match", "wrong-value", 2, 1, "the right sum"),
        ("rank_off_by_one", "match", "wrong-value", 3, 1, ""),
        ("stale_order", "match", "wrong-value", 2, 2, "only with several queries"),
        ("batched_queries", "match", "wrong-value", 1, 33, "batches"),
        ("batched_rows", "match", "wrong-value", 270, 1, "past some N"),
        ("clamped_sums", "vote", "wrong-value", 2, 1, "unequal weights"),
        ("reversed_ranking", "regression", "wrong-value", 2, 1, ""),
        ("nan_on_one_point", "soft-label", "not-finite", 1, 1, "only when N = 1"),
        ("dies_just_above_k", "majority", "crash", 2, 1, "only when N = K + 1"),
        ("error_on_absent_class", "soft-label", "crash", 1, 1, "a class is absent"),
        ("regression_below_k", "regression", "wrong-value", 1, 1, "only when N < K"),
        ("far_rows_off", "match", "wrong-value", 2100, 1, "past some N"),
        ("guarded_distance", "regression", "wrong-value", 2, 1, "unequal weights"),
        ("ignores_groups", "majority --value owen", "wrong-value", 3, 1, ""),
        ("ignores_groups", "bin --value owen", "wrong-value", 3, 1, ""),
        ("remembers", "match", "wrong-value", 1, 1, "an earlier request"),
        ("misreports_order", "match", "wrong-value", 2, 1, ""),
        ("false_certificate", "match", "false-certificate", 1, 1, ""),
        ("wide_certificate", "match", "wrong-value", 1, 1, "certificates hold"),
        ("almost_exact", "match --max-points 10", "wrong-value", 1, 1, "claims to be exact"),
    ],
)
@pytest.mark.thinned(3)
def test_a_fault_is_found_and_shrunk(shapcert, name, game, kind, most_rows, queries, diagnosis):
    failure = only_failure(shapcert, name, game)
    assert failure["kind"] == kind
    assert len(failure["expected"]) == len(failure["request"]["x_train"]) <= most_rows
    assert len(failure["request"]["x_test"]) == queries
    assert diagnosis in failure.get("diagnosis", "")
    assert "flags" not in failure


def test_the_base_case_shrinks_to_one_point_and_can_be_skipped(shapcert):
    failure = only_failure(shapcert, "base_case", "match")
    request = failure["request"]
    assert (request["x_train"], request["y_train"], request["k"]) == ([[1]], [0], 2)
    assert (failure["expected"], failure["got"]) == (["1/2"], [1])
    report = audit(shapcert, "base_case", "match --skip n-below-k --skip large", code=0)
    reasons = [skip["reason"] for skip in report["skips"] if "many-" not in skip["reason"]]
    assert reasons == ["--skip large", "--skip n-below-k"]
    assert report["skipped"] == sum(skip["cases"] for skip in report["skips"]) > 0


def test_shrinking_stays_out_of_skipped_cases(shapcert):
    request = only_failure(shapcert, "negates", "match --skip one-point,two-points")["request"]
    assert len(request["x_train"]) == 3


@pytest.mark.parametrize(
    ("name", "game", "flags"),
    [
        ("sums", "match", "--aggregate sum"),
        ("clamps_k", "match", "--clamp-k"),
        ("negates", "bin", "--negate"),
        ("negates_sums", "majority", "--aggregate sum --negate"),
        ("wins_ties", "vote", "--tie win"),
        ("ties_to_highest", "soft-label --loss hard", "--tie highest"),
        ("predicts_mean", "regression", "--default mean"),
        ("in_rank_order", "match", "--rank-order"),
        ("empty_is_zero", "regression", "--empty-utility 0"),
        ("empty_is_odd", "bin --value owen", "--empty-utility -2.75"),
        ("single_precision", "match", "--float32"),
        ("over_k", "match", "--scale 1/k"),
        ("times_n", "jia-regression", "--scale n"),
        ("in_thirds", "match", "--scale 1/3"),
        ("strict_radius", "threshold", "--strict-radius"),
        ("counts_distinct_labels", "threshold", "--distinct-classes"),
        ("infers_classes", "threshold", "--infer-classes"),
    ],
)
@pytest.mark.thinned(4)
def test_a_convention_is_named_and_its_flags_make_it_pass(shapcert, name, game, flags):
    failure = only_failure(shapcert, name, game)
    assert failure["flags"] == flags.split()
    assert f"{flags}. That explains every failure." in failure["diagnosis"]
    assert audit(shapcert, name, f"{game} {flags}", code=0)["verdict"] == "pass"


def test_a_convention_that_is_declared_must_be_followed(shapcert):
    assert (
        "without the conventions" in only_failure(shapcert, "right", "match --negate")["diagnosis"]
    )


def test_the_float32_preset_still_sees_a_fault(shapcert):
    assert only_failure(shapcert, "base_case", "match --float32")["kind"] == "wrong-value"


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("other_tied_order", "vote --ties"),
        ("certified", "match"),
        ("wide_certificate", "match --tolerance 1e-3"),
        ("noisy", "match --tolerance 2e-6"),
        ("off_by_a_tenth", "match --tolerance 0.1"),
    ],
)
def test_what_is_allowed_passes(shapcert, name, game):
    assert audit(shapcert, name, game, code=0)["checked"] > 100


def test_reported_weights_are_used_and_counted(shapcert):
    assert audit(shapcert, "own_weights", "regression", code=0)["own_weights"] > 100


def test_an_approximate_valuator_is_measured(shapcert):
    sizes = audit(shapcert, "noisy", "match --approximate", code=0)["approximation"]
    largest = sizes[-1]
    assert largest["rows"] == 5000
    assert 0.9e-6 < largest["max_error"] < 1.001e-6
    assert largest["rms_error"] == pytest.approx(1e-6 / 3**0.5, rel=0.05)
    assert 0.9 < largest["kendall_tau"] < 1
    assert 0.9 < largest["top_overlap"] <= 1


@pytest.mark.parametrize(
    ("name", "threshold", "code"),
    [
        ("noisy", "--max-error 2e-6 --min-tau 0.9 --min-overlap 0.9", 0),
        ("noisy", "--max-error 1e-7", 1),
        ("off_by_a_tenth", "--max-error 0.1", 0),
        ("off_by_a_tenth", "--max-error 0.09999999", 1),
        ("exactly_off_by_a_tenth", "--max-error 0.1 --max-points 10", 0),
        ("exactly_off_by_a_tenth", "--max-error 0.099999999999999 --max-points 10", 1),
        ("negates", "--min-tau 0", 1),
        ("negates", "--min-overlap 0.5", 1),
        ("negates", "--min-tau 0 --max-points 9", 3),
    ],
)
def test_thresholds_decide_for_an_approximate_valuator(shapcert, name, threshold, code):
    report = audit(shapcert, name, f"match {threshold}", code=code)
    assert all(threshold.split()[0] in failure["message"] for failure in report["failures"])


def test_a_run_with_nothing_checked_is_undecided(shapcert):
    report = audit(shapcert, "skips", "match --junit out.xml", code=3)
    assert report["verdict"] == "undecided"
    assert report["checked"] == 0 and report["skips"][-1]["reason"] == "not today"
    assert ElementTree.parse(shapcert.directory / "out.xml").find("*").get("errors") == "1"


def test_reports_keep_a_valuators_text_as_text(shapcert):
    command = [*ODD, "error_on_absent_class", "it's <i>; $HOME"]
    reports = [*SKIP_MANY, "--junit", "out.xml", "--html", "out.html"]
    text = shapcert("audit", "--game", "match", *reports, "--", *command, code=1).stdout
    page = (shapcert.directory / "out.html").read_text()
    assert "&lt;b&gt;no such class" in page and "<b>no such" not in page and "<i>" not in page
    failure = ElementTree.parse(shapcert.directory / "out.xml").find(".//failure")
    assert "<b>no such class</b>" in failure.get("message")
    [replay] = [shlex.split(line) for line in text.splitlines() if line.startswith("  replay")]
    assert replay[-3:] == [str(word) for word in command[-3:]]
    assert subprocess.run([shapcert.path, *replay[2:]], cwd=shapcert.directory).returncode == 1


def test_junit_is_well_formed_whatever_a_valuator_writes(shapcert):
    command = [*ODD, "writes_noncharacters", "\uffff"]
    shapcert("audit", "--game=match", "--max-points=3", "--junit=out.xml", "--", *command, code=1)
    failure = ElementTree.parse(shapcert.directory / "out.xml").find(".//failure")
    assert failure.get("message").endswith("\ufffd and \ufffd")


def test_a_large_failure_is_printed_small_and_saved_whole(shapcert):
    arguments = [*SKIP_MANY, "--game", "match", "--", *ODD, "binomial_overflow"]
    text = shapcert("audit", *arguments, code=1).stdout
    assert len(text) < 4000
    [saved] = shapcert.directory.glob("counterexamples/*.json")
    [failure] = shapcert.json("replay", saved, code=1)["failures"]
    assert len(failure["expected"]) == 1030
    assert Fraction(failure["expected"][0]) == pytest.approx(7 * failure["got"][0])


def test_replay_asks_the_valuator_that_it_is_given(shapcert):
    saved = only_failure(shapcert, "base_case", "match --save found")["saved"]
    assert "odd.py" not in (shapcert.directory / saved).read_text()
    assert shapcert.json("replay", saved, "--", *ODD, "base_case", code=1)["verdict"] == "fail"
    assert shapcert.json("replay", saved, "--", *RIGHT)["verdict"] == "pass"
    assert shapcert.json("replay", saved, "--", *ODD, "skips", code=3)["verdict"] == "undecided"


def test_the_report_survives_a_folder_that_cannot_be_written(shapcert):
    (shapcert.directory / "counterexamples").write_text("a file")
    done = shapcert("audit", *SKIP_MANY, "--game", "match", "--", *ODD, "base_case", code=1)
    assert "--save" in done.stderr and "N < K" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--game match", "COMMAND is required"),
        ("-- true", "--game is required"),
        ("--game chess -- true", "not one of regression"),
        ("--game match --loss squared -- true", "--loss is only for"),
        ("--game regression --loss brier -- true", "brier is a loss of the soft-label game"),
        ("--game match --skip small -- true", "not one of one-point"),
        ("--game match --timeout 0 -- true", "not positive"),
        ("--game match --tolerance -1 -- true", "--tolerance"),
        ("--game match --tie win -- true", "--tie is only for"),
        ("--game soft-label --loss log -- true", "has no rational values"),
        ("--game jia-regression --default 0 -- true", "--default is only for the regression game"),
        ("--game own --clamp-k -- true", "the utilities decide"),
        ("--game majority --k 4 -- true", "an odd K"),
        ("--game bin --k 3 -- true", "--k is only for"),
        ("--game match --scale 0 -- true", "too near 0"),
        ("--game match --strict-radius -- true", "the threshold game"),
        ("--game regression --infer-classes -- true", "--infer-classes is only for"),
        ("--game match --min-points 5 --max-points 4 -- true", "up to --max-points"),
        ("--game match --metric cosine --ties -- true", "--ties is only for"),
        ("--game match --unbiased --max-error 1 -- true", "--unbiased is only for"),
        ("--game match --certified --float32 -- true", "without --certified"),
        ("--game match --coalitions -- true", "with --game own"),
        ("--game own --coalitions --unbiased -- true", "exact valuators"),
        ("--game match --value loo --normalize -- true", "Shapley and Owen"),
        ("--game match --metric cosine --tied-rows share -- true", "--tied-rows is only for"),
        ("--game match --min-checked 2 -- true", "not between 0 and 1"),
        ("--game match --baseline absent.json -- true", "absent.json"),
        ("--game match --repeats 100 -- true", "with --unbiased"),
        ("--game match --target y -- true", "--target requires --data"),
        ("--game match --html a --junit a -- true", "would overwrite"),
        ("--game match --html mine.py -- python3 mine.py", "would overwrite"),
        ("--game match -- ./absent", 'cannot start "./absent"'),
    ],
)
def test_bad_usage_names_the_cause(shapcert, arguments, cause):
    assert cause in shapcert("audit", *arguments.split(), code=2).stderr
