"""`shapcert value`, held against enumeration written here from the definitions."""

import csv
import html
import io
import itertools
import math
import random
import re
import statistics
from fractions import Fraction

import pytest

TRAIN = [
    (0.5, 10, "a", 3.25),
    (1.5, 40, "b", -1),
    (2, 20, "a", 7),
    (4, 90, "c", 0.5),
    (3, 5, "b", 2),
]
TEST = [(1, 30, "a", 2.5), (3.5, 60, "b", 1)]
FILES = ("train.csv", "test.csv")


@pytest.fixture
def write(tmp_path):
    def write(header, train, test):
        for name, rows in zip(FILES, (train, test), strict=True):
            with (tmp_path / name).open("w", newline="") as file:
                csv.writer(file).writerows([header, *rows])

    return write


def records(text):
    return list(csv.DictReader(io.StringIO(text)))


def shapley(n, utility):
    values = [0.0] * n
    for order in itertools.permutations(range(n)):
        for place, point in enumerate(order):
            values[point] += utility(order[: place + 1]) - utility(order[:place])
    return [value / math.factorial(n) for value in values]


def distances(query):
    deviations = [statistics.pstdev(row[c] for row in TRAIN) for c in (0, 1)]
    return [
        math.sqrt(
            sum(((row[c] - query[c]) / deviations[c]) ** 2 for c in (0, 1))
            + 2 * (row[2] != query[2])
        )
        for row in TRAIN
    ]


def regression_values(query, weight, loss):
    d = distances(query)

    def utility(members):
        window = sorted(members, key=d.__getitem__)[:2] or None
        targets = [TRAIN[i][3] for i in window or range(len(TRAIN))]
        weights = [weight(d[i]) for i in window] if window else [1] * len(TRAIN)
        mean = sum(w * y for w, y in zip(weights, targets, strict=True)) / sum(weights)
        return -loss(mean - query[3])

    return shapley(len(TRAIN), utility)


def random_rows(count, classes=None):
    generator = random.Random(count)
    target = (lambda: generator.choice(classes)) if classes else generator.random
    return [(generator.random(), generator.random(), target()) for _ in range(count)]


@pytest.mark.parametrize(
    ("options", "weight", "loss"),
    [
        ("--bandwidth 3", lambda d: math.exp(-d * d / 3), lambda x: x * x),
        ("--kernel uniform --loss absolute", lambda d: 1, abs),
        (
            "--kernel inverse-distance --offset 0.1 --cap 0.7 --loss absolute",
            lambda d: min(0.7, 1 / (d + 0.1)),
            abs,
        ),
    ],
)
def test_values_follow_the_definitions(shapcert, write, options, weight, loss):
    write(("u", "v", "kind", "y"), TRAIN, TEST)
    done = shapcert("value", *FILES, "--target", "Y", "--k", 2, *options.split())
    rows = records(done.stdout)
    expected = zip(*(regression_values(query, weight, loss) for query in TEST), strict=True)
    assert [row["row"] for row in rows] == ["1", "2", "3", "4", "5"]
    for row, by_query in zip(rows, expected, strict=True):
        assert abs(float(row["value"]) - statistics.mean(by_query)) <= float(row["error"]) + 1e-12
    for topic in ("settings:", "efficiency: holds", "lowest:", "highest:", "rank of 5 of 5"):
        assert topic in done.stderr


@pytest.mark.parametrize(
    "options",
    [
        "--k 3",
        "--loss hard --k 2",
        "--loss share --value beta:4,1",
        "--radius 1.5",
        "--game match --k 20",
        "--game vote --tie lose --weight-bits 3",
        "--game majority --k 3 --payoffs 5,-2,1",
    ],
)
def test_an_exported_game_has_the_same_values(shapcert, write, tmp_path, options):
    write(("u", "v", "y"), random_rows(9, ["no", "yes"]), [(0.5, 0.5, "yes")])
    arguments = (*FILES, "--target", "y", *options.split())
    report = shapcert.json("value", *arguments)
    game = shapcert("value", *arguments, "--export-query", 1, "--export-rows", "rows.csv").stdout
    kind = report["settings"]["value"]
    solved = shapcert.json("solve", "-", "--engine", "subsets", "--value", kind, input=game)
    points = [int(point["row"]) for point in records((tmp_path / "rows.csv").read_text())]
    truth = dict(zip(points, map(Fraction, solved["values"]), strict=True))
    assert any(truth.values())
    for row, value, error in zip(report["rows"], report["values"], report["errors"], strict=True):
        assert abs(Fraction(value) - truth.get(row, 0)) <= Fraction(error) < 1e-8


def test_jobs_change_nothing(shapcert, write):
    write(("u", "v", "y"), random_rows(500), random_rows(40))
    runs = [shapcert("value", *FILES, "--target", "y", "--jobs", jobs) for jobs in (1, 2, 7)]
    assert len({(run.stdout, run.stderr) for run in runs}) == 1


def test_outliers_are_raised_to_the_floor_and_counted(shapcert, write):
    write(("x", "y"), [(0, 1.5), (0, 2), (1, 3), (1e200, 4)], [(0, 1), (1e9, 2)])
    options = ("--no-standardize", "--bandwidth", 1, "--epsilon", "1e-30")
    report = shapcert.json("value", *FILES, "--target", "y", *options)
    assert report["raised_weights"] == 1 + 3
    assert all(0 < Fraction(error) <= Fraction("1e-30") for error in report["errors"])


def test_the_rounding_that_is_offered_works(shapcert, write):
    write(("u", "v", "y"), random_rows(300), random_rows(2))
    arguments = ("value", *FILES, "--target", "y", "--loss", "absolute", "--max-steps", "1e9")
    offer = re.search(r"--weight-bits \d --target-bits \d", shapcert(*arguments, code=3).stderr)
    assert "rounded game" in shapcert(*arguments, *offer[0].split()).stderr


def test_ids_and_dropped_rows_keep_their_place(shapcert, write):
    write(("id", "x", "y"), [("=a", 1, 0), ("b", "n/a", 1), ("c,d", 3, 1)], [("q", 2, 0)])
    done = shapcert("value", *FILES, "--target", "y", "--id", "id", "--missing", "drop")
    assert [(row["row"], row["id"]) for row in records(done.stdout)] == [("1", "'=a"), ("3", "c,d")]
    assert "--loss brier" in done.stderr


@pytest.mark.parametrize(
    "options", ["--game majority --k 3", "--bin site", "--game majority --k 3 --value owen"]
)
def test_providers_are_paid_exactly_the_gain(shapcert, write, tmp_path, options):
    names = ["=SUM(A1)", "+1+1", "@home", "-x, y"]
    train = [(names[i % 4], "ns"[i % 2], *row) for i, row in enumerate(random_rows(14, "ab"))]
    write(("who", "site", "u", "v", "y"), train, [("", "n", *row) for row in random_rows(7, "ab")])
    arguments = ("value", *FILES, "--target", "y", "--group", "who", *options.split())
    arguments += ("--payoffs", "100.01,-30,0", "--totals", "totals.csv")
    exact = records(shapcert(*arguments, "--exact").stdout)
    for rounding in ((), ("--decimals", 2)):
        rows = records(shapcert(*arguments, *rounding).stdout)
        totals = records((tmp_path / "totals.csv").read_text())
        assert {total["provider"] for total in totals} == {"'" + name for name in names}
        assert sum(Fraction(t["value"]) for t in totals) == sum(Fraction(r["value"]) for r in exact)
        for total in totals:
            own = [row for row in rows if row["provider"] == total["provider"]]
            assert sum(Fraction(row["value"]) for row in own) == Fraction(total["value"])
        for row, truth in zip(rows, exact, strict=True):
            assert abs(Fraction(row["value"]) - Fraction(truth["value"])) <= Fraction(row["error"])


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--game majority --k 2 --target two", 2, "odd k"),
        ("--game majority --target three", 2, 'third label, "c"'),
        ("--game bin --target two", 2, "--bin"),
        ("--value owen --target two", 2, "--group"),
        ("--value owen --target two --group three --engine subsets", 3, "limited to 22 points"),
        ("--loss squared --target two", 2, "--loss brier"),
        ("--target two --payoffs 1,0,0", 2, "--payoffs does not apply"),
        ("--target x --offset 1", 2, "--kernel inverse-distance"),
        ("--target x --exact", 2, "--weight-bits"),
        ("--target x --loss brier --max-steps 5e5", 3, "fewer classes"),
        ("--target x --output train.csv", 2, "train.csv"),
        ("--target x --export-query 9", 2, "no row 9"),
        ("--target z", 2, 'no column "z"'),
    ],
)
def test_refusals_name_the_cause(shapcert, write, tmp_path, options, code, message):
    rows = [(i, "ab"[i % 2], "abc"[i % 3]) for i in range(30)]
    write(("x", "two", "three"), rows, rows[:2])
    done = shapcert("value", *FILES, *options.split(), code=code)
    assert message in done.stderr
    assert done.stdout == ""
    assert {path.name for path in tmp_path.iterdir()} == set(FILES)


def test_the_example_finds_its_two_mistyped_rents(shapcert, root):
    files = (root / "examples/flats-train.csv", root / "examples/flats-test.csv")
    report = shapcert.json("value", *files, "--target", "rent")
    assert [entry["row"] for entry in report["lowest"][:2]] == [17, 58]


def test_the_walk_through_pays_what_its_page_says(shapcert, root, tmp_path):
    page = (root / "docs/guide/paying-providers.md").read_text()
    (tmp_path / "examples").symlink_to(root / "examples")
    for command in re.findall(r"```sh\nshapcert (.*?)```", page, re.DOTALL):
        shapcert(*command.replace("\\\n", "").split())
    assert (tmp_path / "providers.csv").read_text() in page


def test_hostile_names_stay_text_where_scripts_are_off(shapcert, write, tmp_path):
    script = "<script>document.title='run'</script>"
    names = (script, '"><img src=x onerror=alert(1)>', "</table>{{x}}", "</svg>&amp;")
    rows = [(script + str(i % 2), *row) for i, row in enumerate(random_rows(30))]
    write(names, rows, rows[:3])
    shapcert("value", *FILES, "--target", names[3], "--group", names[0], "--html", "page.html")
    page, scripts = (tmp_path / "page.html").read_text().split("</main>")
    assert not re.search(r"<(script|img|link|iframe)", page)
    assert scripts.count("<script") == scripts.count("</script") == 2
    for name in names:
        assert [html.unescape(text) for text in re.findall("<th>([^<]*)</th>", page)].count(
            name
        ) == 2
