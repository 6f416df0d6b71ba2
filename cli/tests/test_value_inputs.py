"""Small inputs that invite a wrong game. Each is read rightly, or refused with its cause."""

import gzip
import io
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

INPUTS = Path(__file__).parent / "inputs"
NEAREST = ("--game", "match", "--k", 1, "--exact")
L = ["-1/24", "-1/24", "7/12", "-1/12", "7/24", "7/24"]
X, QUERIES = np.array([[1], [2], [4], [7], [11], [16]]), np.array([[3.5], [12]])
LABELS = list("aababb")
CLEAN = "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(X[:, 0], LABELS, strict=True))
CLEAN_QUERIES = "x,y\n3.5,b\n12,b\n"


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def column(cells, labels=LABELS):
    return "x,y\n" + "".join(f'"{x}",{y}\n' for x, y in zip(cells, labels, strict=False))


@pytest.fixture
def value(shapcert, tmp_path):
    """Bytes, arrays and lines of text among the arguments stand for files that hold them."""

    def run(*arguments, code=0):
        words = list(arguments)
        for place, item in enumerate(arguments):
            contents = saved(item) if isinstance(item, np.ndarray) else item
            contents = item.encode() if isinstance(item, str) and "\n" in item else contents
            if isinstance(contents, bytes):
                words[place] = f"file{place}"
                (tmp_path / words[place]).write_bytes(contents)
        done = shapcert("value", *words, code=code).stderr if code else None
        return done or shapcert.json("value", *words)

    return run


def sample(name, target="y"):
    return INPUTS / f"{name}-train.csv", INPUTS / f"{name}-test.csv", "--target", target, *NEAREST


@pytest.mark.parametrize("name", ["dates", "hash-header"])
def test_a_sample_is_read(value, name):
    assert value(*sample(name))["values"] == L


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("full-stop", ["row 1 (line 2)", 'no training row has the class "hi."', '"hi", "lo"']),
        ("vector-cell", ["row 1 (line 2)", "6 rows have 6 different", '--drop "x"']),
        ("numpy-repr", ["np.float64(1.0)", '--text "x"']),
        ("repeated-header", ["row 4 (line 5)", "repeats the header"]),
        ("latin-1", ["line 4 is not UTF-8"]),
        ("leading-zeros", ['"01" and "1"', '--text "y"']),
        ("namibia", ["--missing drop", '--text "y"']),
    ],
)
def test_a_sample_is_refused_with_its_cause(value, name, causes):
    message = value(*sample(name), code=2)
    assert [cause for cause in causes if cause not in message] == []


def test_the_options_in_those_refusals_settle_them(value):
    three = ["1/6", "1/60", "47/120", "-1/40", "19/40", "-1/40"]
    assert value(*sample("leading-zeros"), "--text", "y")["values"] == three
    assert value(*sample("namibia"), "--text", "y")["class_names"] == ["BW", "NA", "ZA"]
    assert "--header yes" in value(*sample("number-header", 2), code=2)
    assert value(*sample("number-header", 1), "--header", "yes")["values"] == L


def test_text_that_hardly_repeats_is_refused(value):
    areas = column(f"{x} m2" for x in X[:, 0])
    assert '"1 m2" is text' in value(areas, "--target", "y", code=2)
    names = column([f"n{row % 25}" for row in range(40)], "ab" * 20)
    assert "40 rows have 25 different" in value(names, "--target", "y", code=2)
    assert len(value(names, "--target", "y", "--text", "x")["values"]) == 40


@pytest.mark.parametrize(
    "spell",
    [
        lambda n: f"1969-12-31T23:59:{n + 40}.000000001",
        lambda n: f"2024-02-29 {n:02}:30",
        lambda n: f"2024-01-{n:02}T{n:02}:00:00+{n:02}:00",
        lambda n: f"2024-01-{n:02} 00:00:00{'Z' if n % 2 else '-0000'}",
        lambda n: f"{n:02}:15:00",
        lambda n: f"2024-01-01 00:00:00.{n:02}",
    ],
)
def test_iso_dates_and_times_are_numbers(value, spell):
    tables = column(map(spell, X[:, 0])), column(map(spell, [5, 12]), "bb")
    assert value(*tables, "--target", "y", *NEAREST)["values"] == L


@pytest.mark.parametrize(
    "form",
    [
        *("{:02}/02/2024", "{}.2.2024", "2024/01/{:02}", "{:02}-02-03", "{} Jan 2024"),
        *("January {}, 2024", "{:02}-Jan-24", "Mon, {} Jan 2024 10:00", "20{:02}Q1", "2024-W{:02}"),
        *("3:{:02} PM", "{}. März 2024", "2024年1月{}日", "2023-02-3{}"),
    ],
)
def test_another_spelling_of_dates_is_refused(value, form):
    table = column([form.format(n) for n in (1, 1, 2, 2, 3, 3)])
    assert "no date or time in ISO form" in value(table, "--target", "y", code=2)
    assert len(value(table, "--target", "y", "--text", "x")["values"]) == 6


def test_times_with_and_without_a_zone_are_not_compared(value):
    table = column(["2024-01-01 10:00", "2024-01-01 11:00Z"])
    assert "only one has a time zone" in value(table, "--target", "y", code=2)


@pytest.mark.parametrize(
    ("targets", "are_codes"),
    [
        ([0, 1, 2] * 2, True),
        (list(range(100, 400, 10)) * 2, True),
        (list(range(1, 80, 2)) * 2, True),
        ([0, 1] * 3, False),
        ([0, 1, 2, 0, 1], False),
        ([0.5, 1, 2] * 2, False),
        (list(range(100, 410, 10)) * 2, False),
        (list(range(1, 120, 3)) * 2, False),
    ],
)
def test_whole_targets_that_look_like_codes_need_a_loss(value, targets, are_codes):
    table = column(range(len(targets)), targets), "--target", "y", "--queries", 1
    if are_codes:
        message = value(*table, code=2)
        assert "--loss squared" in message and "--loss brier" in message
        assert value(*table, "--game", "match")["class_names"]
    options = ("--loss", "squared") if are_codes else ()
    assert value(*table, *options)["settings"]["game"] == "regression"


def test_a_radius_alone_takes_only_classes(value, root):
    flats = root / "examples/flats-train.csv", root / "examples/flats-test.csv", "--target", "rent"
    assert "--loss squared" in value(*flats, "--radius", 1, code=2)
    assert value(*flats, "--radius", 1, "--loss", "squared")["settings"]["kernel"] == "uniform"
    for labels, classes in ([0.5, 7] * 3, 2), ([1, 2, 3] * 2, 3):
        found = value(column(X[:, 0], labels), "--target", "y", "--radius", 1)
        assert len(found["class_names"]) == classes


def test_classes_that_only_queries_have_are_listed(value):
    found = value(CLEAN, "x,y\n1,a\n2,c\n3,d\n", "--target", "y")
    assert 'no training row has the classes "c", "d"' in found["notes"]


def test_the_training_rows_as_queries_get_a_note(value):
    def is_noted(*arguments):
        return any("with no test set" in note for note in value(*arguments)["notes"])

    labels = np.array(LABELS)
    assert is_noted(CLEAN, CLEAN, "--target", "y")
    assert is_noted(X, X, "--train-targets", labels, "--test-targets", labels)
    assert not is_noted(X, X + 1, "--train-targets", labels, "--test-targets", labels)
    assert not is_noted(CLEAN, "--target", "y")


def test_a_series_of_pandas_keeps_its_gap(value):
    series = '0\n10.0\n20.0\n30.0\n""\n50.0\n60.5\n'
    assert "row 4 (line 5)" in value(X, "--train-targets", series, code=2)
    assert value(X, "--train-targets", series, "--missing", "drop")["rows"] == [1, 2, 3, 5, 6]


def test_one_column_of_targets_may_be_named(value):
    targets = "--train-targets", "\n".join(["y", *LABELS]), "--test-targets", "y\nb\nb\n"
    assert value(X, QUERIES, *targets, "--target", "y", *NEAREST)["values"] == L
    assert "more targets" in value(X, QUERIES[:1], *targets, "--target", "y", code=2)


def test_gzip_is_read(value):
    packed = gzip.compress(CLEAN[:9].encode()) + gzip.compress(CLEAN[9:].encode())
    assert value(packed, CLEAN_QUERIES, "--target", "y", *NEAREST)["values"] == L
    assert "truncated" in value(packed[:-3], "--target", "y", code=2)
    assert "256 MiB" in value(gzip.compress(b"0" * 2**20) * 257, "--target", "y", code=3)


@pytest.mark.parametrize(
    ("contents", "name"),
    [
        (b"PAR1\x15\x04\0PAR1", "Parquet"),
        (b"PK\3\4\x14\0", "xlsx"),
        (CLEAN.encode("utf-16"), "UTF-16"),
    ],
)
def test_another_format_is_refused_by_its_name(value, contents, name):
    message = value(contents, "--target", "y", code=2)
    assert name in message and "CSV" in message


@pytest.mark.parametrize(
    ("contents", "cause"),
    [(saved(X).replace(b"NUMPY\1", b"NUMPY\x09"), "version 9.0"), (saved(X) * 2, "more after")],
    ids=["version", "appended"],
)
def test_an_array_with_more_than_is_understood_is_refused(value, contents, cause):
    assert cause in value(contents, "--train-targets", np.array(LABELS), code=2)


@pytest.mark.parametrize("kind", ["f4", "f8"])
def test_an_array_of_short_decimals_keeps_their_ties(value, kind):
    """The query lies halfway between the rows, and as binary numbers it is nearer to the later."""
    x, query = {"f4": ([0.3, 0.1], 0.2), "f8": ([0.1, 0.3], 0.2)}[kind]
    arrays = np.array(x, kind)[:, None], np.array([[query]], kind)
    options = "--train-targets", np.array(["a", "b"]), "--test-targets", np.array(["a"]), *NEAREST
    tied = value(column([1, 3], "ab"), column([2], "a"), "--target", "y", *NEAREST)["values"]
    assert value(*arrays, *options)["values"] == tied
    assert value(*arrays, *options, "--binary")["values"] == ["1/2", "-1/2"] != tied


def test_providers_whose_case_may_matter_are_refused(value):
    def table(*names):
        return "x,p,y\n" + "".join(f"{x},{name},{x % 2}.5\n" for x, name in enumerate(names))

    options = "--target", "y", "--group", "p"
    assert "--case-sensitive" in value(table("aB3x", "Ab3X"), *options, code=2)
    assert len(value(table("aB3x", "Ab3X"), *options, "--case-sensitive")["providers"]) == 2
    names = "Alder", "alder", "ALDER", "McKay", "MCKAY"
    assert [p["rows"] for p in value(table(*names), *options)["providers"]] == [3, 2]


def test_an_id_that_is_a_plain_number_is_no_formula(shapcert):
    table = "n,x,y\n-002,1,a\n-1+1,2,b\n"
    lines = shapcert("value", "-", "--target", "y", "--id", "n", input=table).stdout.splitlines()
    assert [line.split(",")[-1] for line in lines[1:]] == ["-002", "'-1+1"]


@pytest.mark.parametrize("change", ["overwrite", "truncate", "replace"])
def test_an_array_that_changes_during_the_run_is_refused(shapcert, tmp_path, change):
    """The holdout's targets come through a pipe, which holds the run once the arrays are mapped."""
    x = np.random.default_rng(0).random((2000, 2))
    for name, array in ("x", x), ("y", x[:, 0]), ("h", x[:2] + 1), ("other", x[::-1]):
        np.save(tmp_path / name, array)
    os.mkfifo(tmp_path / "pipe")
    words = "value x.npy --train-targets y.npy --queries 2 --holdout h.npy --holdout-targets pipe"
    command = [shapcert.path, *words.split(), "--output", "values.csv"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        with (tmp_path / "pipe").open("w") as pipe:
            if change == "replace":
                (tmp_path / "other.npy").replace(tmp_path / "x.npy")
            else:
                (tmp_path / "x.npy").write_bytes(saved(x[::-1]) if change == "overwrite" else b"")
            pipe.write("0.5\n0.25\n")
        message = process.communicate()[1]
    if change == "replace":
        assert process.returncode == 0, message
        return
    assert (process.returncode, "changed during the run" in message) == (2, True), message
    assert not (tmp_path / "values.csv").exists()
