"""Ranks and weights follow the digits in the file."""

from fractions import Fraction

import pytest

MATCH = ["--game", "match", "--k", 1, "--exact"]
TIED = ["3/4", "-1/4"]  # The means of (1, 0) and (1/2, -1/2).


@pytest.fixture
def value(shapcert, tmp_path):
    def run(train, test, *options, code=0):
        files = {"train.csv": train} | ({"test.csv": test} if test else {})
        for name, text in files.items():
            (tmp_path / name).write_text(text.replace(" ", "\n"))
        if code:
            return shapcert("value", *files, "--target", "y", *options, code=code).stderr
        return shapcert.json("value", *files, "--target", "y", *options)

    return run


def assert_encloses(found, truth):
    for value, error, true in zip(found["values"], found["errors"], truth, strict=True):
        assert abs(Fraction(value) - true) <= Fraction(error)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(
    ("train", "test", "expected"),
    [
        ("x,y 0.1,a 0.3,b", "x,y 0.2,a", TIED),
        (
            "t,y 1700000000000000100,b 1700000000000000001,a",
            "t,y 1700000000000000000,a",
            ["0", "1"],
        ),
        ("x,y 1.00000000000000000000002,b 1.00000000000000000000001,a", "x,y 0,a", ["0", "1"]),
        ("x,z,y 1e300,2e-300,b 1e300,1e-300,a", "x,z,y -1e300,0,a", ["0", "1"]),
    ],
)
def test_ranks_are_exact(value, metric, train, test, expected):
    for scaling in ([], ["--no-standardize"]):
        assert value(train, test, *MATCH, "--metric", metric, *scaling)["values"] == expected


def test_rows_can_tie_across_standardised_columns(value):
    assert value("a,b,c,y 7,2,6,yes 5,5,3,no", "a,b,c,y 4,0,4,yes", *MATCH)["values"] == TIED


def test_rows_in_one_direction_tie_in_cosine_distance(value):
    found = value("a,b,y 0.1,0.3,u 0.7,2.1,v", "a,b,y 1,2,u", *MATCH, "--metric", "cosine")
    assert (found["values"], found["settings"]["standardize"]) == (TIED, False)
    message = value("a,b,y 1,1,u 0,0,v", "a,b,y 1,2,u", "--metric", "cosine", code=2)
    assert "training row 2 (counting from 1) is a zero vector" in message


@pytest.mark.parametrize(
    ("radius", "first"), [("0.3", "1/2"), ("3/10", "1/2"), ("0.2" + "9" * 25, "0")]
)
def test_a_row_at_the_radius_plays(value, radius, first):
    found = value("x,y 0.4,a 0.9,b", "x,y 0.1,a", "--radius", radius, "--no-standardize", "--exact")
    assert found["values"] == [first, "0"]


def test_a_column_of_rounding_noise_is_left_out(value):
    tables = "x,c,y 0,0.30000000000000004,0 1,0.3,10 2,0.3,10 3,0.3,10", "x,c,y 0,0.3,0"
    found = value(*tables, "--k", 1)
    assert_encloses(found, [Fraction(1425, 16), *[Fraction(-175, 16)] * 3])
    assert 'left out: column "c"' in found["notes"][-1]


@pytest.mark.parametrize("scaling", [[], ["--no-standardize"]])
def test_a_timestamp_that_is_constant_in_training_changes_nothing(value, root, scaling):
    def table(part, stamp):
        head, *rows = (root / f"examples/flats-{part}.csv").read_text().replace(" ", "_").split()
        return " ".join([head.replace("rent", "y") + ",when", *(f"{row},{stamp}" for row in rows)])

    tables = table("train", 1704067200000), table("test", 1706745600000)
    assert (
        value(*tables, *scaling)["values"] == value(*tables, *scaling, "--drop", "when")["values"]
    )


def test_units_change_no_exact_value(value):
    cells = [(49 + row * 7 % 9, 30 + row * 5 % 7, row % 3) for row in range(40)]
    tables = [
        "a,b,y " + " ".join(f"{a}{unit},{b}{unit},class{y}" for a, b, y in cells)
        for unit in ("", "e-1")
    ]
    millimetres, centimetres = (
        value(table, None, "--game", "match", "--exact") for table in tables
    )
    assert millimetres["values"] == centimetres["values"]


def test_a_filled_mean_is_exact(value):
    found = value("x,y 0.1,b NA,a 0.2,b", "x,y 0.125,a", *MATCH, "--missing", "mean")
    assert found["values"] == ["-1/4", "3/4", "0"]  # The first two tie.


@pytest.mark.parametrize(("tie", "worth"), [("win", 1), ("lose", 0)])
def test_a_vote_of_irrational_weights_can_be_a_tie(value, tie, worth):
    """1/sqrt(2) = 3/sqrt(18)."""
    options = ["--game", "vote", "--k", 4, "--tie", tie, "--kernel", "inverse-distance"]
    train = "a,b,y 1,1,u 3,3,v 3,-3,v -3,3,v"
    found = value(train, "a,b,y 0,0,u", *options, "--offset", 0, "--no-standardize")
    assert_encloses(found, [Fraction(3 + worth, 4), *[Fraction(worth - 1, 4)] * 3])


def test_a_vote_past_the_limit_of_bits_advises_an_option_of_its_kernel(value):
    """The squared distances 0, 4, 5 and 1, 2, 6 have equal sums, and equal sums of squares."""
    train = "a,b,c,y 0,0,0,u 2@,0,0,u 2@,1@,0,u 1@,0,0,v 1@,1@,0,v 2@,1@,1@,v".replace("@", "e-300")
    options = ["--loss", "hard", "--k", 6, "--no-standardize", "--bandwidth", "1e300"]
    message = value(train, "a,b,c,y 0,0,0,u", *options, code=3)
    assert "6,400 bits" in message and "--bandwidth" in message and "--offset" not in message


def test_rows_at_distance_zero_leave_the_others_no_say_in_a_tie(value):
    options = ["--game", "vote", "--k", 3, "--kernel", "inverse-distance", "--offset", 0]
    found = value("x,y 0,u 0,v 1,v", "x,y 0,u", *options)
    assert_encloses(found, [1, 0, 0])


def test_with_no_test_set_each_row_is_a_query_for_the_others(value):
    found = value("x,y 0,a 1,a 3,b", None, *MATCH)
    assert (found["values"], found["test"]["rows"], found["test_set"]) == (
        ["1/3", "1/3", "0"],
        3,
        False,
    )
    assert "at least two" in value("x,y 0,a", None, code=2)


def test_a_sample_of_queries_follows_its_seed(value):
    table = "x,y " + " ".join(f"{row * row},c{row % 3}" for row in range(30))
    first, again, other = (value(table, None, "--queries", 5, "--seed", seed) for seed in (1, 1, 2))
    assert first["values"] == again["values"] != other["values"]
    assert first["test"]["rows"] == 5
    assert value(table, None, "--queries", 99)["values"] == value(table, None)["values"]


def test_a_vote_turns_on_weights_that_differ_by_1e_30(value):
    far = 5 * 10**39
    train = f"x,y 1,a 8408964147,b {far + 1},a {far + 2},b"
    options = ["--loss", "hard", "--k", 4, "--no-standardize", "--bandwidth", "2.5e79"]
    found = value(train, f"x,y {far},b", *options)
    assert_encloses(found, [0, Fraction(2, 3), Fraction(-1, 3), Fraction(2, 3)])
