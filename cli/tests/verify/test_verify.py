"""shapcert verify confirms honest values, and nothing else."""

import gzip
import hashlib
import json
import shutil
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

STORED = Path(__file__).parents[1] / "stored/4ee4363"
FLATS = "flats-train.csv flats-test.csv --target rent --loss squared"
PUMPS = "pumps-train.csv pumps-test.csv --target state --group provider"
ARRAYS = "x-train.npy x-test.npy --train-targets y-train.npy --test-targets y-test.npy"
MATCH = f"{PUMPS} --game match --k 3"
RUNS = [
    FLATS,
    f"{FLATS} --epsilon 1e-30",
    f"{FLATS} --epsilon 100",
    f"{FLATS} --default 900.123456789 --no-standardize --drop built",
    f"{FLATS} --target area --value banzhaf --metric manhattan",
    f"{FLATS} --value beta:16,1 --kernel inverse-distance --cap 2 --aggregate sum",
    f"{FLATS} --value owen --group district --decimals 2",
    f"{FLATS} --radius 2.00000000000000000001 --text rooms",
    f"{FLATS} --metric cosine --value loo --weight-floor 0.5 --queries 2 --seed 4",
    "flats-train.csv --target rent --loss absolute --k 2 --weight-bits 3 --target-bits 4 --exact",
    "flats-train.csv --target rent --game jia-regression --queries 5 --tied-rows first",
    PUMPS,
    MATCH,
    f"{MATCH} --exact --id site --spread",
    f"{PUMPS} --loss log --smoothing 0.0123456789",
    f"{PUMPS} --loss hard --k 3 --drop hours --drop vibration",
    f"{PUMPS} --loss share --tied-rows draw --seed 7 --drop hours --drop vibration",
    f"{PUMPS} --game vote --tie lose --k 3",
    f"{PUMPS} --game majority --k 3 --payoffs 100,-0.5,1/3",
    f"{PUMPS} --bin site --value owen",
    f"{PUMPS} --radius 1.5",
    f"{ARRAYS} --loss squared",
    f"{ARRAYS} --loss squared --binary --kernel inverse-distance --offset 0",
]


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    shutil.copytree(STORED / "inputs", tmp_path, dirs_exist_ok=True)


def files_of(run):
    words = run.split()
    kept = [word for word in words if word.endswith((".csv", ".npy", "-targets"))]
    return " ".join(kept)


@pytest.fixture
def value(shapcert, tmp_path):
    """Leaves the result in v.json and v.csv."""

    def run(arguments):
        text = shapcert("value", *arguments.split(), "--json", "--output", "v.csv").stdout
        (tmp_path / "v.json").write_text(text)
        return json.loads(text)

    return run


@pytest.fixture
def verify(shapcert, schema):
    def run(arguments, verdict="confirmed", **options):
        code = {"confirmed": 0, "refuted": 1, "undecided": 3}[verdict]
        found = shapcert.json(f"verify {arguments}", code=code, **options)
        schema("verdict").validate(found)
        assert found["verdict"] == verdict
        return found

    return run


@pytest.fixture
def refusal(shapcert):
    def run(arguments, **options):
        done = shapcert("verify", *arguments.split(), code=2, **options)
        assert done.stdout == ""
        return done.stderr

    return run


@pytest.fixture
def claim(tmp_path):
    """Writes c.csv."""

    def write(**columns):
        lines = [columns.keys(), *zip(*columns.values(), strict=True)]
        (tmp_path / "c.csv").write_text("".join(",".join(map(str, x)) + "\n" for x in lines))

    return write


@pytest.mark.thinned(4)
@pytest.mark.parametrize("run", RUNS)
def test_honest_results_are_confirmed_and_forged_ones_refuted(value, verify, tmp_path, run):
    result = value(run)
    judged = verify(f"v.json {files_of(run)}")
    assert (judged["confirmed"], judged["refuted"]) == (len(result["rows"]), [])
    assert judged["settings"].items() <= result["settings"].items()
    assert verify(f"v.json {run}")["settings"] == judged["settings"]
    assert verify(f"v.csv {run}")["settings"] == judged["settings"]

    shift = 3 * Fraction(result["errors"][2]) or Fraction(1, 10**60)
    result["values"][2] = str(Fraction(result["values"][2]) + shift)
    (tmp_path / "v.json").write_text(json.dumps(result))
    forged = verify(f"v.json {files_of(run)}", "refuted")
    assert (forged["refuted"], forged["undecided"], forged["worst"][0]["row"]) == ([3], [], 3)


def test_swapped_rows_are_named(value, verify, claim, shapcert):
    values = value(FLATS)["values"]
    values[1], values[4] = values[4], values[1]
    claim(value=values)
    assert verify(f"c.csv {FLATS}", "refuted")["refuted"] == [2, 5]
    summary = shapcert("verify", "c.csv", *FLATS.split(), code=1).stdout
    assert "row 2, refuted" in summary and "row 5, refuted" in summary
    assert "loss squared, k 5" in summary and summary.endswith("verdict:    refuted\n")


def test_a_changed_target_is_noticed(value, verify, refusal, tmp_path):
    value(FLATS)
    train = tmp_path / "flats-train.csv"
    train.write_text(train.read_text().replace(",1005\n", ",1006\n"))
    assert 1 in verify(f"v.csv {FLATS}", "refuted")["refuted"]
    message = refusal(f"v.json {files_of(FLATS)}")
    assert '"train"' in message and hashlib.sha256(train.read_bytes()).hexdigest() in message


def test_too_small_an_error_is_refuted(value, verify, claim):
    values = value(FLATS)["values"]
    for error in ("1e-20", "0"):
        claim(value=values, error=[error] * len(values))
        assert len(verify(f"c.csv {FLATS}", "refuted")["refuted"]) == len(values)
    assert verify(f"c.csv {FLATS} --tolerance 1e-3")["tolerance"] == "0.001"


def test_errors_are_tightened_up_to_the_ends_of_a_claim(value, verify, claim):
    truth = [Fraction(x) for x in value(f"{FLATS} --epsilon 1e-50")["values"]]
    ones, tiny = [1] * len(truth), Fraction(1, 10**30)
    claim(value=[x + 1 - tiny for x in truth], error=ones)
    assert verify(f"c.csv {FLATS}")["valuations"] > 1
    assert "refused" in verify(f"c.csv {FLATS} --max-steps 1e6", "undecided")["reasons"][0]
    claim(value=[x + 1 + tiny for x in truth], error=ones)
    assert len(verify(f"c.csv {FLATS}", "refuted")["refuted"]) == len(truth)


def test_fractions_decide_the_very_end_of_a_claim(value, verify, claim):
    truth = [Fraction(x) for x in value(f"{MATCH} --exact")["values"]]
    for error in (0, Fraction(1, 3)):
        claim(value=[x + error for x in truth], error=[error] * len(truth))
        verify(f"c.csv {MATCH}")


def test_what_no_interval_decides_is_undecided(value, verify, claim, tmp_path):
    # Whatever the weights, one row predicts its own target.
    (tmp_path / "t.csv").write_text("x,y\n0,1\n1,3\n")
    claim(value=["-3/2", "-3/2"], error=[0, 0])
    found = verify("c.csv t.csv --target y --k 1", "undecided")
    assert found["undecided"] == [1, 2] and "--tolerance" in found["reasons"][0]


def test_without_errors_the_tolerance_is_the_default_epsilon(value, verify, claim, tmp_path):
    result = value(FLATS)
    epsilon, values = float(result["settings"]["epsilon"]), np.array(result["values"], float)
    claim(value=values + 0.9 * epsilon)
    assert float(verify(f"c.csv {FLATS}")["tolerance"]) == pytest.approx(epsilon, rel=1e-5)
    np.save(tmp_path / "c.npy", values + 1.1 * epsilon)
    verify(f"c.npy {FLATS}", "refuted")
    verify(f"c.npy {FLATS} --tolerance {1.2 * epsilon}")
    np.save(tmp_path / "c.npy", values.astype(np.float32)[:, None])
    verify(f"c.npy {FLATS} --tolerance 0.01")


def test_values_are_read_as_people_save_them(value, verify, tmp_path):
    result = value(FLATS)
    rows = list(zip(result["errors"], result["rows"], result["values"], strict=True))[::-1]
    lines = ["\ufeffValues of flats", "Error;Row;Value", *(";".join(map(str, r)) for r in rows)]
    text = "\r\n".join(lines).replace(".", ",")
    (tmp_path / "c.csv.gz").write_bytes(gzip.compress(text.encode()))
    verify(f"c.csv.gz {FLATS}")
    verify(f"- {FLATS}", input=text)
    verify(f"- {FLATS}", input="\n".join(["value", *result["values"]]).replace(".", ","))
    mixed = [f"{row};{x.replace('.', ',')};{error}" for error, row, x in rows]
    verify(f"- {FLATS}", input="\n".join(["row;value;error", *mixed]))
    verify(f"- {files_of(FLATS)}", input=json.dumps(result, indent=2, sort_keys=True))


def test_dropped_rows_have_no_claim(value, verify, refusal, claim, tmp_path):
    train = tmp_path / "flats-train.csv"
    train.write_text(train.read_text().replace(",1005\n", ",\n"))
    result = value(f"{FLATS} --missing drop")
    assert verify(f"v.json {files_of(FLATS)}")["reading"] == {"missing": ["drop"]}
    claim(value=[0, *result["values"][1:]])
    assert verify(f"c.csv {FLATS} --missing drop", "refuted")["refuted"] == [2]
    claim(row=[1, *result["rows"]], value=[0, *result["values"]])
    assert "row 1 was dropped" in refusal(f"c.csv {FLATS} --missing drop")


def test_a_result_records_the_bytes_of_its_files(shapcert, value, verify, refusal, tmp_path):
    def digest(name):
        return hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()

    roles = ["train", "test", "train_targets", "test_targets"]
    names = [word for word in ARRAYS.split() if word.endswith(".npy")]
    assert value(f"{ARRAYS} --loss squared")["inputs"] == dict(
        zip(roles, map(digest, names), strict=True)
    )
    np.save(tmp_path / "y-test.npy", np.load(tmp_path / "y-test.npy") + 1)
    assert '"test_targets"' in refusal(f"v.json {ARRAYS}")

    text = (tmp_path / "pumps-train.csv").read_text()
    (tmp_path / "p.gz").write_bytes(gzip.compress(text.encode()))
    held = value("p.gz p.gz --target state --id provider --holdout pumps-test.csv")["inputs"]
    assert held == dict.fromkeys(roles[:2], digest("p.gz")) | {"holdout": digest("pumps-test.csv")}
    verify("v.json p.gz p.gz")
    piped = shapcert.json("value - --target state", input=text)
    assert piped["inputs"] == {"train": digest("pumps-train.csv")}


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("--k 4", "--k contradicts"),
        ("--loss brier", "--loss contradicts"),
        ("--game match", "--game contradicts"),
        ("--value loo", "--value contradicts"),
        ("--default 900.0000001", "--default contradicts"),
        ("--no-standardize", "--no-standardize contradicts"),
        ("--metric manhattan", "--metric contradicts"),
        ("--radius 3", "--radius contradicts"),
        ("--tied-rows first", "--tied-rows contradicts"),
        ("--bandwidth 2", "--bandwidth contradicts"),
        ("--queries 2", "--queries contradicts"),
        ("--drop area", "--drop contradicts"),
        ("--target area", "--target contradicts"),
    ],
)
def test_an_option_may_not_contradict_a_result(value, refusal, more, words):
    value(f"{FLATS} --default 900")
    assert words in refusal(f"v.json {files_of(FLATS)} {more}")


def test_a_results_settings_are_the_game(value, verify, refusal, tmp_path):
    result = value(FLATS)
    assert "had a test set" in refusal("v.json flats-train.csv")
    verify(f"v.json {files_of(FLATS)} --metric euclidean --k 5 --epsilon 1e-20")

    def change(**settings):
        changed = result | {"settings": result["settings"] | settings}
        (tmp_path / "v.json").write_text(json.dumps(changed))
        return f"v.json {files_of(FLATS)}"

    assert verify(change(k=3), "refuted")["settings"]["k"] == 3
    assert verify(change(default="7"), "refuted")["settings"]["default"] == "7"
    assert '"future" is no setting' in refusal(change(future=1))
    assert "setting classes" in refusal(change(classes=2))


def test_sampled_values_are_never_confirmed(value, verify, tmp_path):
    run = f"{PUMPS} --loss hard --k 3 --engine sampling --confidence 0.99"
    result = value(run)
    for arguments in (f"v.json {files_of(run)}", f"v.csv {run}"):
        found = verify(arguments, "undecided")
        assert found["undecided"] == result["rows"] and "sampled" in found["reasons"][0]
        assert "sampling" not in found["engines"]
    result["values"][0] = "5"
    (tmp_path / "v.json").write_text(json.dumps(result))
    assert verify(f"v.json {files_of(run)}", "refuted")["refuted"] == [1]


def test_our_own_samples_decide_nothing(verify, claim, tmp_path):
    rows = np.random.default_rng(1).normal(size=(400, 2))
    np.savetxt(tmp_path / "t.csv", rows, "%.6f", ",", header="x,y", comments="")
    claim(value=[1e6] + [0] * 399, error=[0] + [1e6] * 399)
    run = "c.csv t.csv --target y --loss absolute --k 9 --queries 1"
    for more in ("", "--confidence 0.99"):
        found = verify(f"{run} {more} --witness w.json", "undecided")
        assert (len(found["undecided"]), found["worst"]) == (400, [])
        assert "refused" in found["reasons"][-1]
        (tmp_path / "w.json").unlink()


def test_ties_are_drawn_where_value_would_draw_them(value, verify, tmp_path):
    (tmp_path / "t.csv").write_text("x,y\n1,0.5\n1,2.5\n1,1\n2,4\n")
    run = "t.csv --target y --k 2 --kernel uniform --exact --engine counting"
    assert value(run)["settings"]["tied_rows"] == "draw"
    assert verify(f"v.csv {run} --witness w.json")["settings"]["tied_rows"] == "draw"
    assert json.loads((tmp_path / "w.json").read_text())["tied_rows"] == "draw"


RELEASED = json.loads((STORED / "results.json").read_text())


@pytest.mark.parametrize("name", RELEASED)
def test_a_result_of_the_first_release_is_judged(verify, tmp_path, name):
    stored = RELEASED[name]
    (tmp_path / "v.json").write_text(json.dumps(stored["result"]))
    found = verify(f"v.json {files_of(stored['arguments'])}")
    assert found["settings"]["tied_rows"] == "first" and "no SHA-256" in found["notes"][0]


def test_a_rounded_setting_is_not_guessed(value, verify, refusal, tmp_path):
    for run in (f"{FLATS} --default 900.1234567", f"{PUMPS} --loss log --smoothing 1/300"):
        result = value(run)
        del result["options"]
        (tmp_path / "v.json").write_text(json.dumps(result))
        assert "to six digits only" in refusal(f"v.json {files_of(run)}")
        verify(f"v.json {run}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("row,worth\n1,2\n", 'no column "value"'),
        ("value\n1\n2\n", "2 values for 3 training rows"),
        ("row,value\n1,0\n2,0\n", "row 3 has no value"),
        ("row,value\n1,0\n2,0\n2,0\n", 'line 4), column "row": row 2 is listed twice'),
        ("row,value\n0,0\n1,0\n2,0\n", "rows count 1, 2, 3"),
        ("row,value\n1,0\n2,0\n1e30,0\n", "past the last training row"),
        ("row,value\n1,0\n2,0\n2.5,0\n", "is no row"),
        ("value,error\n1,0\n2,-1e-9\n3,0\n", 'line 3), column "error": the error is negative'),
        ("value,error\n1,0\n2,\n3,0\n", "the number is missing"),
        ("value\n1\nnan\n3\n", "the number is missing"),
        ("value\n1\ninf\n3\n", "line 3"),
        ("value\n1\n1/0\n3\n", "line 3"),
        ("value\n1\n12%\n3\n", "not a plain number"),
        ("{", "c.csv"),
        ('{"values": [1, 2, 3]}', '"settings" is missing'),
        ('{"format": 2}', "format 2"),
    ],
)
def test_bad_values_are_refused(refusal, tmp_path, text, words):
    (tmp_path / "t.csv").write_text("x,y\n0,1.5\n1,3\n5,2\n")
    (tmp_path / "c.csv").write_text(text)
    assert words in refusal("c.csv t.csv --target y")


def test_bad_arrays_and_options_are_refused(value, refusal, tmp_path):
    rows = len(value(FLATS)["rows"])
    for array, words in [(np.zeros(3), "shape (3,)"), (np.full(rows, np.nan), "not finite")]:
        np.save(tmp_path / "c.npy", array)
        assert words in refusal(f"c.npy {FLATS}")
    assert "--tolerance" in refusal(f"v.csv {FLATS} --tolerance -1")
    assert "does not apply" in refusal(f"v.csv {FLATS} --tie win")
    assert "standard input" in refusal("- - --target rent", input="")
    for name in ("v.csv", "flats-test.csv"):
        assert "would overwrite" in refusal(f"v.csv {FLATS} --witness {name}")
