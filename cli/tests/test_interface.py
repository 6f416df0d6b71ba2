"""The help, columns, fields and reading options that the manual names."""

import re

import pytest

COMMANDS = ["certify", "replay", "merge", "solve", "value", "verify", "audit", "vectors"]
COMMANDS += ["reproduce"]
GADGETS = ("output-size", "decide", "count", "parsimony", "matrix", "absolute")
COMMANDS += [f"gadget {name}" for name in GADGETS]


@pytest.fixture
def pumps(root):
    tables = [root / f"examples/pumps-{side}.csv" for side in ("train", "test")]
    return (*tables, "--target", "state", "--group", "provider")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_help(shapcert, command):
    shown = shapcert(*command.split(), "-h").stdout
    assert f"Usage: shapcert {command}" in shown
    assert re.search(f"^Example:\n  shapcert {command} .*\n(?!-)", shown, re.MULTILINE)


def test_the_version_is_the_projects(shapcert, root):
    version = re.search(r"project\(shapcert VERSION (\S+)", (root / "CMakeLists.txt").read_text())
    assert version[1] in shapcert("--version").stdout


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ("--id site --output", "row,value,error,id,provider"),
        ("--totals", "provider,rows,value,error"),
        ("--export-query 1 --export-rows", "point,row"),
    ],
)
def test_a_table_starts_with_its_columns(shapcert, pumps, tmp_path, options, columns):
    shapcert("value", *pumps, *options.split(), "out.csv")
    first_line = (tmp_path / "out.csv").read_text().splitlines()[0]
    assert f"{first_line},".startswith(f"{columns},")


def test_values_come_with_their_fields(shapcert, pumps):
    found = shapcert.json("value", *pumps)
    fields = """rows values errors train test target targets features class_names settings engines
        raised_weights notes test_set covers fallbacks efficiency proved providers total lowest
        highest shown_columns histogram format version commit libraries inputs options"""
    assert found.keys() >= set(fields.split())
    assert found["fallbacks"].keys() >= {"recomputed", "exact"}
    assert found["efficiency"].keys() >= {"gain", "gap", "allowed_gap"}
    assert found["proved"].keys() >= {"ranks", "signs", "negative"}
    assert found["providers"][0].keys() >= {"provider", "rows", "value", "error", "share"}


def test_the_weight_floor_raises_weights(shapcert, pumps):
    assert shapcert.json("value", *pumps)["raised_weights"] == 0
    assert shapcert.json("value", *pumps, "--weight-floor", 0.5)["raised_weights"] > 0


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("c;x;y\na;1,500;10\nb;0,250;0\nc;3,000;4\na;2,000;7\n", "--separator ; --decimal comma"),
        ("c\tx\ty\na\t1.500\t10\nb\t0.250\t0\nc\t3\t4\na\t2\t7\n", "--separator tab"),
        ("1,1.5,10\n2,0.25,0\n3,3,4\n1,2,7\n", "--header no --text 1"),
        ("1,2,3\na,1.5,10\nb,0.25,0\nc,3,4\na,2,7\n", "--header yes"),
    ],
)
def test_options_say_how_a_table_is_written(shapcert, tmp_path, text, options):
    def values(text, *options):
        (tmp_path / "t.csv").write_text(text)
        target = "y" if "y" in text else 3
        return shapcert.json(f"value t.csv --loss squared --target {target}", *options)["values"]

    clean = "c,x,y\na,1.5,10\nb,0.25,0\nc,3,4\na,2,7\n"
    assert values(text, *options.split()) == values(clean)
