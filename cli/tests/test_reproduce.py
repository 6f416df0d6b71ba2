"""`shapcert reproduce` on made-up tables with the names of the paper's."""

import json
import random
import signal
import subprocess
import time
from html.parser import HTMLParser

import pytest

REGRESSION = "abalone airfoil concrete cpu_small energy kin8nm space_ga wine_quality_red".split()  # noqa: SIM905
QUICK = ("--data", "data", "--profile", "quick")


@pytest.fixture(autouse=True)
def data(tmp_path):
    """Smooth targets, so that corrupted rows stand out."""
    folder = tmp_path / "data"
    folder.mkdir()
    for name in [*REGRESSION, "breast_cancer", "wine"]:
        draw = random.Random(name).random
        points = [(draw(), draw()) for _ in range(150)]
        rows = [f"{x},{y},{x + y if name in REGRESSION else int(x > 0.5)}" for x, y in points]
        (folder / f"{name}.csv").write_text("\n".join(["x,<script>y</script>,target", *rows]))
    return folder


def ours(experiment):
    return {row["figure"]: row["ours"] for row in experiment["comparisons"]}


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def all(self, name):
        return [attrs for tag, attrs in self.tags if tag == name]


def test_all_runs_to_the_end_and_draws_three_figures(shapcert, tmp_path):
    report = shapcert.json("reproduce all", *QUICK, "--html", "page.html")
    assert report["format"] == 1
    e1, e2, e3, e4, e5 = report["experiments"]
    for experiment in (e1, e2, e5):
        assert experiment["checks"] > 0
        assert experiment["failures"] == experiment["undecided"] == 0
    assert {row["engine"] for row in e1["records"]} == {"counting", "sweep", "moments", "exp-sum"}
    assert e2["checks"] == 8 * 2 * 3 * 60
    for row in e2["tables"]["tolerances"]:
        assert 0 < row["largest_error"] < row["largest_certificate"] <= row["epsilon"]
    for valuator in ("Shapley", "Monte-Carlo", "Data-OOB"):
        assert ours(e3)[f"mean AUC: {valuator}"] > 0.8
    assert 0.4 < ours(e3)["mean AUC: random"] < 0.6
    taus = [row["tau"] for row in e4["tables"]["curve"]]
    assert taus == sorted(taus)
    assert taus[-1] > 0.85
    assert ours(e5)["wine: mean AUC"] > 0.65
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "page.html"]

    page = Page((tmp_path / "page.html").read_text())
    assert len(page.all("figure")) == 3
    assert not page.all("script")
    assert all(link["href"].startswith("#") for link in page.all("a"))
    marks = page.all("circle")
    assert len(marks) > len(e1["records"])
    assert all(64 <= int(mark["cx"]) <= 464 and 30 <= int(mark["cy"]) <= 256 for mark in marks)


@pytest.mark.browser
def test_a_browser_shows_the_page(shapcert, tmp_path):
    shapcert("reproduce", "e3", *QUICK, "--html", "page.html")
    browser = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path}/profile"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    shown = subprocess.run(
        [*browser, *offline, "--dump-dom", (tmp_path / "page.html").as_uri()],
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    assert len(Page(shown.stdout).all("circle")) == 10
    assert "mean AUC: Data-OOB" in shown.stdout


def test_text_puts_our_figure_beside_the_papers(shapcert):
    lines = shapcert("reproduce", "e5", *QUICK).stdout.splitlines()
    row = next(line for line in lines if "games held against enumeration" in line)
    assert row.split()[-2:] == ["4", "120"]


def test_results_follow_the_seed_and_not_the_threads(shapcert):
    one = shapcert.json("reproduce e3", *QUICK, "--jobs", 1)["experiments"]
    assert shapcert.json("reproduce e3", *QUICK, "--jobs", 2)["experiments"] == one
    assert shapcert.json("reproduce e3", *QUICK, "--seed", 2)["experiments"] != one


def test_an_interrupted_run_resumes_to_the_same_results(shapcert, tmp_path):
    command = ["reproduce", "e4", *QUICK, "--json", "--jobs", "1"]
    checkpoint = tmp_path / "shapcert-e4.checkpoint"
    with subprocess.Popen([shapcert.path, *command], cwd=tmp_path, stdout=subprocess.PIPE) as run:
        while run.poll() is None and not checkpoint.exists():
            time.sleep(0.001)
        run.send_signal(signal.SIGTERM)
        assert run.wait() != 0
    finished = len(json.loads(checkpoint.read_text())["units"])
    resumed = shapcert(*command)
    assert f"resumed {finished} finished units" in resumed.stderr
    assert not checkpoint.exists()
    assert resumed.stdout == shapcert(*command).stdout


def test_only_intact_work_on_the_same_tables_is_resumed(shapcert, tmp_path, data):
    command = ["reproduce", "e5", *QUICK, "--checkpoint", "kept"]
    first = shapcert(*command).stdout
    saved = json.loads((tmp_path / "kept").read_text())
    next(iter(saved["units"].values()))["records"][0]["shapley"] = 0.123
    (tmp_path / "kept").write_text(json.dumps(saved))
    again = shapcert(*command)
    assert "resumed 3 " in again.stderr
    assert again.stdout == first
    with (data / "wine.csv").open("a") as table:
        table.write("\n0.1,0.1,0")
    assert "resumed" not in shapcert(*command).stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes", "not valid JSON"),
        ('{"game": "match"}', '"kind" is missing'),
        ('{"format": 2, "kind": "shapcert reproduce checkpoint"}', "format 2 is newer"),
    ],
)
def test_another_file_is_never_taken_for_a_checkpoint(shapcert, tmp_path, text, cause):
    (tmp_path / "mine").write_text(text)
    assert cause in shapcert("reproduce", "e5", *QUICK, "--checkpoint", "mine", code=2).stderr
    assert (tmp_path / "mine").read_text() == text


def test_bad_input_is_named_before_any_work(shapcert, tmp_path, data):
    def refusal(*arguments):
        return shapcert("reproduce", *arguments, code=2).stderr

    assert "e1, e2" in refusal("e6")
    assert "--data DIR with abalone.csv" in refusal("all")
    assert "would overwrite" in refusal("e5", *QUICK, "--html", "data/wine.csv")
    (data / "wine.csv").write_text("x,target\n1,0\n2,1\n")
    assert "wine.csv has 2 rows" in refusal("all", *QUICK)
    (data / "wine.csv").unlink()
    assert "cannot read data/wine.csv" in refusal("all", *QUICK)
    assert [path.name for path in tmp_path.iterdir()] == ["data"]
