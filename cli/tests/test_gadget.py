import pytest

FIVE = ("--items", "1,2,3,4,5", "--target", 5)


def test_output_size(shapcert):
    result = shapcert.json("gadget output-size", 9)
    assert (result["primes"], result["denominator_bits"]) == (43, 1495)


@pytest.mark.parametrize(
    ("items", "target", "expected"),
    [
        ("1,2,3,4,5", 5, (25, 50, True)),
        ("2, 4, 6, 8", 7, (24, 0, False)),
        ("3,5", 0, (0, 0, True)),
        ("3,5", 9, (14, 0, False)),
    ],
)
def test_decide(shapcert, items, target, expected):
    result = shapcert.json("gadget decide", "--items", items, "--target", target)
    assert (result["t"], result["valuation"], result["solvable"]) == expected


@pytest.mark.parametrize("options", [(), ("--truncated",), ("--dummies", "2,3,5,7,8,11")])
def test_count_gives_sizes_of_the_items_as_given(shapcert, options):
    assert shapcert.json("gadget count", *FIVE, *options)["by_size"] == list("012000")
    even = shapcert.json("gadget count", "--items", "1,2,3,4,5", "--target", 6, *options)
    assert (even["solutions"], even["by_size"]) == ("3", list("002100"))


def test_count_reaches_thirty_items(shapcert):
    result = shapcert.json(
        "gadget count", "--items", ",".join(["50"] * 29 + ["1"]), "--target", 701
    )
    assert result["solutions"] == result["by_size"][15] == "77558760"  # C(29, 14)


def test_the_textbook_gadget_is_not_parsimonious(shapcert, root):
    path = root / "examples/one-clause.cnf"
    assert shapcert.json("gadget parsimony", path)["solutions"] == "7"
    result = shapcert.json("gadget parsimony", path, "--textbook", code=1)
    assert (result["models"], result["solutions"]) == ("7", "10")


@pytest.mark.parametrize(
    ("items", "target", "expected"),
    [
        ("1,2,3", 3, (True, "-1/12")),  # -(2/4) (1! 2! + 2! 1!)/4!
        ("2,4,6,8", 7, (False, "0")),
        ("3,5", 9, (False, "0")),
        (f"{10**40},1", 10**40 + 1, (True, "-2/9")),
    ],
)
def test_absolute(shapcert, items, target, expected):
    result = shapcert.json("gadget absolute", "--items", items, "--target", target)
    assert (result["solvable"], result["second_difference"]) == expected


def test_absolute_refuses_too_much_work_with_advice_that_applies(shapcert):
    items = ",".join(str(3**j) for j in range(60))
    message = shapcert("gadget", "absolute", "--items", items, "--target", 5, code=3).stderr
    assert "smaller input" in message and "--epsilon" not in message


def test_matrix(shapcert):
    assert shapcert.json("gadget matrix", "--dummies", "0,1,2")["determinant"] == "-8"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("count --items 1,,2 --target 1", "entry 2"),
        ("count --items 1,2.5 --target 1", "whole number"),
        ("decide --items 1,-2 --target 1", "item 2"),
        ("count --items 1,2 --target 1 --dummies 1,2", "need 3"),
        ("absolute --items 1,0 --target 1", "item 2"),
        ("absolute --items 1,2 --target 0", "must be positive"),
        ("matrix --dummies 1,1", "repeated"),
        ("output-size 0", "at least 1"),
        ("parsimony none.cnf", "none.cnf"),
    ],
)
def test_bad_input_is_named(shapcert, arguments, cause):
    assert cause in shapcert("gadget", *arguments.split(), code=2).stderr
