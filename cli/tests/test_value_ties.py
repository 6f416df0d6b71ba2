"""Tied rows count in all their orders, so that no shuffle of a table moves a value."""

import json
import random
import statistics
from fractions import Fraction

import pytest

PEOPLE = 120


def passengers(seed, count):
    """Three columns of categories, sorted by label, as the Titanic's table is published."""
    r = random.Random(seed)
    rows = []
    for number in range(count):
        deck, sex, age = r.choice("abc"), r.choice("fm"), r.choice(["adult"] * 5 + ["child"])
        lived = r.random() < (0.7 if sex == "f" else 0.2)
        rows.append(f"r{number},{deck},{sex},{age},{r.choice('ABCD')},{'yes' if lived else 'no'}")
    return sorted(rows, key=lambda row: row.endswith("yes"))


def values_by_id(shapcert, rows, queries, *options):
    for name, lines in ("train.csv", rows), ("test.csv", queries):
        (shapcert.directory / name).write_text("\n".join(["id,deck,sex,age,p,y", *lines]) + "\n")
    found = shapcert.json("value train.csv test.csv --target y --id id --group p", *options)
    names = [row.split(",")[0] for row in rows]
    pairs = zip(map(Fraction, found["values"]), map(Fraction, found["errors"]), strict=True)
    return dict(zip(names, pairs, strict=True)), found


@pytest.mark.parametrize(
    ("options", "tied_rows"),
    [("", "share"), ("--value owen", "draw"), ("--game match --queries 7", "share")],
)
def test_a_sorted_table_has_the_values_of_its_shuffles(shapcert, options, tied_rows):
    rows, queries, r = passengers(1, PEOPLE), passengers(2, 20), random.Random(3)
    ordered, found = values_by_id(shapcert, rows, queries, *options.split())
    assert found["settings"]["tied_rows"] == tied_rows
    assert ("drawn order" in found["covers"]) == (tied_rows == "draw")
    shuffles = r.sample(rows, len(rows)), r.sample(queries, len(queries))
    for name, (value, error) in values_by_id(shapcert, *shuffles, *options.split())[0].items():
        assert abs(value - ordered[name][0]) <= error + ordered[name][1]


def test_the_default_is_the_mean_over_shuffles(shapcert):
    rows, queries, r = passengers(1, 40), passengers(2, 5), random.Random(3)
    shared, _ = values_by_id(shapcert, rows, queries)
    runs = [
        values_by_id(shapcert, r.sample(rows, len(rows)), queries, "--tied-rows", "first")[0]
        for _ in range(60)
    ]
    for name, (value, _) in shared.items():
        drawn = [float(run[name][0]) for run in runs]
        reach = 5 * statistics.stdev(drawn) / len(drawn) ** 0.5
        assert statistics.mean(drawn) == pytest.approx(float(value), abs=reach + 1e-9)


@pytest.mark.parametrize("value", ["shapley", "owen"])
def test_providers_with_the_same_rows_get_the_same(shapcert, tmp_path, value):
    table = "".join(f"u,{label},{p}\n" for p in "AB" for label in ("yes", "yes", "no"))
    (tmp_path / "train.csv").write_text("x,y,p\n" + table)
    (tmp_path / "test.csv").write_text("x,y\nu,yes\n")
    command = "value train.csv test.csv --header yes --target y --group p --k 1 --loss share"
    command += " --kernel uniform"
    found = shapcert.json(command, "--exact", "--value", value)
    one, other = (total["value"] for total in found["providers"])
    assert one == other and (value == "owen" or one == "1/12")
    first = shapcert.json(command, "--exact", "--value", value, "--tied-rows", "first")
    assert value == "owen" or first["providers"][0]["value"] != first["providers"][1]["value"]


def test_an_engine_of_the_paper_draws_and_cannot_share(shapcert, tmp_path):
    (tmp_path / "table.csv").write_text("x,y\n1,0.5\n1,2.5\n1,1\n2,4\n")
    command = "value table.csv --target y --k 2 --kernel uniform --exact --engine counting"
    assert shapcert.json(command)["settings"]["tied_rows"] == "draw"
    refusal = shapcert(*command.split(), "--tied-rows", "share", code=3).stderr
    assert "takes no tied levels" in refusal
    assert "--tied-rows draw" in refusal


def test_an_exported_query_has_its_levels(shapcert, tmp_path):
    (tmp_path / "train.csv").write_text("x,y\n1,a\n-1,b\n2,a\n")
    (tmp_path / "test.csv").write_text("x,y\n0,a\n")
    command = ["value", "train.csv", "test.csv", "--target=y", "--game=match", "--k=1"]
    game = shapcert(*command, "--export-query", 1).stdout
    assert json.loads(game)["levels"] == [0, 0, 1]
    solved = json.loads(shapcert("solve", "-", "--json", input=game).stdout)
    assert (
        solved["values"]
        == shapcert.json(" ".join(command), "--exact")["values"]
        == ["7/12", "-5/12", "1/3"]
    )
