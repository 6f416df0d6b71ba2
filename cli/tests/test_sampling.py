"""Every loss and value on a table, and what is said of sampled results."""

import json
import math
import random
from fractions import Fraction

import pytest

SAMPLED = ["--confidence", "0.999999", "--engine", "sampling"]


@pytest.fixture
def tables(tmp_path):
    """Whole features, so that many rows tie in distance and many votes tie."""

    def write(rows, queries=4):
        draw = random.Random(rows)

        def lines(count):
            for _ in range(count):
                a, b = draw.randrange(5), draw.randrange(5)
                yield f"{a},{b},{a + draw.random():.2f},{draw.choice('xyz')},p{draw.randrange(4)}"

        for name, count in (("train.csv", rows), ("test.csv", queries)):
            (tmp_path / name).write_text("\n".join(["a,b,y,c,p", *lines(count)]) + "\n")

    return write


def arguments(loss, *more, k=3):
    target, other = "yc" if loss in ("squared", "absolute") else "cy"
    table = ["train.csv", "test.csv", "--target", target, "--drop", other, "--group", "p"]
    return [*table, "--loss", loss, "--k", k, *more]


def agree(first, second):
    columns = [
        map(Fraction, found[key]) for found in (first, second) for key in ("values", "errors")
    ]
    return all(abs(x - y) <= e + f for x, e, y, f in zip(*columns, strict=True))


@pytest.mark.parametrize("value", ["shapley", "owen"])
@pytest.mark.parametrize("loss", ["squared", "absolute", "brier", "hard", "share", "log"])
def test_every_engine_agrees_with_the_subsets(shapcert, tables, loss, value):
    tables(8, queries=2)
    asked = arguments(loss, "--value", value)
    truth = shapcert.json("value", *asked, "--engine", "subsets")
    assert agree(shapcert.json("value", *asked), truth)
    assert agree(shapcert.json("value", *asked, *SAMPLED), truth)


@pytest.mark.parametrize(
    ("kernel", "k"), [("gaussian", 4), ("uniform", 4), ("inverse-distance --offset 0", 2)]
)
def test_sampled_votes_find_their_ties(shapcert, tables, kernel, k):
    tables(14)
    asked = arguments("hard", "--kernel", *kernel.split(), "--tied-rows", "draw", k=k)
    sampled = shapcert.json("value", *asked, *SAMPLED, "--epsilon", "1e-8")
    assert agree(sampled, shapcert.json("value", *asked))
    assert max(map(float, sampled["errors"])) <= 1e-8


def test_a_tie_of_unequal_weights_widens_the_errors(shapcert, tables):
    tables(14)
    asked = arguments("hard", "--kernel", "inverse-distance", "--offset", "0")  # 1 = 1/2 + 1/2
    assert agree(shapcert.json("value", *asked, *SAMPLED), shapcert.json("value", *asked))
    assert "too close" in shapcert("value", *asked, *SAMPLED, "--epsilon", "1e-8", code=3).stderr


def test_pooled_errors_hold_and_do_not_depend_on_threads(shapcert, tables):
    tables(600, queries=8)
    asked = arguments("squared")
    truth = shapcert.json("value", *asked)
    one, two = (shapcert.json("value", *asked, *SAMPLED, "--jobs", jobs) for jobs in (1, 2))
    assert one == two and agree(one, truth)
    exact, found = ([float(x) for x in result["values"]] for result in (truth, one))
    assert 0 < math.dist(exact, found) < 0.05 * math.hypot(*exact)
    assert shapcert.json("value", *asked, *SAMPLED, "--seed", 2)["values"] != one["values"]


def test_sampling_needs_leave_and_is_never_called_proved(shapcert, tables, tmp_path):
    tables(2000, queries=2)
    asked = arguments("absolute", k=5)
    assert "--confidence" in shapcert("value", *asked, code=3).stderr
    assert "--confidence" in shapcert("value", *asked, "--engine", "sampling", code=2).stderr
    done = shapcert("value", *asked, "--confidence", "0.99", "--json", "--html", "page.html")
    result = json.loads(done.stdout)
    assert (result["engines"], result["confidence"], result["proved"]) == (["sampling"], 0.99, None)
    assert "epsilon" not in result["settings"]
    summary = shapcert("value", *asked, "--confidence", "0.99").stderr
    for text in (summary, (tmp_path / "page.html").read_text()):
        assert "probability 0.99" in text
        assert not any(word in text for word in ("certifi", "proved", "prove "))


@pytest.mark.parametrize("engine", ["auto", "sampling"])
def test_a_refusal_does_not_ask_for_leave_that_was_given(shapcert, tables, engine):
    tables(2000, queries=2)
    more = ["--confidence", "0.99", "--epsilon", "1e-20", "--engine", engine]
    refusal = shapcert("value", *arguments("absolute", *more, k=5), code=3).stderr
    assert "raise --epsilon" in refusal and "--confidence" not in refusal


def test_leave_to_sample_is_not_taken_where_a_certificate_is_quick(shapcert, tables):
    tables(300)
    found = shapcert.json("value", *arguments("squared"), "--confidence", "0.9")
    assert "sampling" not in found["engines"] and max(map(float, found["errors"])) < 1e-6


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ("--confidence 1", "--confidence"),
        ("--confidence 95", "such as 0.99"),
        ("--confidence 0.9 --exact", "not both"),
        ("--exact --kernel uniform", "irrational"),
        ("--smoothing 0", "smoothing"),
        ("--engine fast", "--engine"),
    ],
)
def test_bad_settings_are_named(shapcert, tables, more, named):
    tables(8)
    assert named in shapcert("value", *arguments("log", *more.split()), code=2).stderr


def test_solve_samples_one_game(shapcert):
    draw = random.Random(1)
    game = {"game": "regression", "k": 5, "loss": "absolute", "query_target": 0, "default": 0}
    game |= {key: [draw.uniform(0.1, 1) for _ in range(2000)] for key in ("weights", "targets")}
    text = json.dumps(game)
    assert "--confidence" in shapcert("solve", "-", "--epsilon", "2e-3", input=text, code=3).stderr
    found = shapcert.json("solve", "-", "--epsilon", "2e-3", "--confidence", "0.99", input=text)
    assert (found["engine"], found["confidence"]) == ("sampling", 0.99)
    assert max(map(float, found["errors"])) <= 2e-3
    hopeless = ["--epsilon", "1e-10", "--confidence", "0.99"]
    assert "raise --epsilon" in shapcert("solve", "-", *hopeless, input=text, code=3).stderr


def test_a_dear_query_after_a_cheap_one_is_told_how_to_sample(shapcert, tmp_path):
    draw = random.Random(1)
    rows = [f"{draw.random()},{draw.choice('xyz')}" for _ in range(2000)]
    (tmp_path / "train.csv").write_text("\n".join(["a,c", "9,x", *rows]))
    (tmp_path / "test.csv").write_text("a,c\n9,x\n0.5,y\n")
    asked = "value train.csv test.csv --target c --no-standardize --loss hard --radius 1 --k 5"
    asked = [*asked.split(), "--kernel", "gaussian", "--confidence", "0.99"]
    refusal = shapcert(*asked, code=3).stderr
    assert "--engine sampling" in refusal and "--confidence" not in refusal
    assert shapcert.json(*asked, "--engine", "sampling")["engines"] == ["sampling"]


def test_ways_out_fit_the_request(shapcert, tables):
    tables(2000, queries=2)
    fine = arguments("absolute", *SAMPLED, "--epsilon", "1e-7", k=5)
    assert "raise --epsilon" in shapcert("value", *fine, code=3).stderr
    vote = "value train.csv test.csv --target c --drop p --game vote --confidence 0.9"
    assert "With --weight-bits" in shapcert(*vote.split(), code=3).stderr
    owen = arguments("hard", "--value", "owen", k=9)
    assert "--engine auto" not in shapcert("value", *owen, code=3).stderr


def test_a_sampled_summary_shows_providers_errors_and_calls_nothing_exact(shapcert, tables):
    tables(40)
    summary = shapcert("value", *arguments("absolute", *SAMPLED, "--weight-bits", 3)).stderr
    assert "rounded game" in summary and "valued exactly" not in summary
    providers = [line for line in summary.splitlines() if line.startswith("provider:")]
    assert len(providers) == 4 and all(", error " in line for line in providers)


@pytest.mark.parametrize("more", ["--value loo", "--confidence 0.9"])
def test_a_large_window_needs_no_search_of_its_parts(shapcert, tmp_path, more):
    draw = random.Random(1)
    rows = [f"{draw.random()},{draw.choice('xy')}" for _ in range(70)]
    (tmp_path / "train.csv").write_text("\n".join(["a,c", *rows]))
    (tmp_path / "test.csv").write_text("a,c\n0.5,x\n")
    asked = f"value train.csv test.csv --target c --loss hard --k 50 --max-steps 1e10 {more}"
    assert len(shapcert.json(*asked.split())["values"]) == 70


@pytest.mark.parametrize("bandwidth", ["0.02", "0.3"])
@pytest.mark.parametrize(("value", "peer"), [("owen", "subsets"), ("shapley", "windows")])
def test_nodes_that_drop_the_nearest_rows(shapcert, tmp_path, bandwidth, value, peer):
    """Weights that fall over many orders, with many classes and providers."""
    draw = random.Random(1)
    count = 11 if value == "owen" else 45
    rows = [f"{draw.random()},c{draw.randrange(12)},p{draw.randrange(5)}" for _ in range(count)]
    (tmp_path / "train.csv").write_text("\n".join(["a,c,p", *rows]))
    (tmp_path / "test.csv").write_text("a,c\n0,c1\n0.5,c2\n")
    asked = f"value train.csv test.csv --target c --group p --k 3 --bandwidth {bandwidth}".split()
    found = [shapcert.json(*asked, "--value", value, "--engine", e) for e in ("exp-sum", peer)]
    assert agree(*found)
