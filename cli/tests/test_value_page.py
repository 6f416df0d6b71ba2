"""The page of `shapcert value`, clicked and typed into in Chromium."""

import csv
import html
import json
import random
import re
import statistics
import subprocess
from fractions import Fraction

import pytest

pytestmark = pytest.mark.browser

# What a reader does. Each action gives the cells that are then on show.
READER = """
const all = (id, what) => [...document.querySelectorAll(`#${id} ${what}`)];
const texts = (items) => [...items].map((item) => item.textContent);
const shown = (id = "rows") => all(id, "tbody tr").map((row) => texts(row.cells));
const names = (id = "rows") => texts(all(id, "th"));
const status = () => all("rows", "output")[0].textContent;
function click(name, id = "rows") {
  all(id, "button").find((button) => button.textContent === name).click();
  return shown(id);
}
function search(text, place = 0) {
  const [box] = all("rows", "input");
  all("rows", "select")[0].selectedIndex = place;
  box.value = text;
  box.dispatchEvent(new Event("input"));
  return shown();
}
"""


@pytest.fixture
def browse(shapcert, tmp_path):
    def browse(rows, options, *actions, delimiter=","):
        """The JSON report, and what each action gives."""
        with (tmp_path / "train.csv").open("w", newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)
        report = shapcert.json("value", "train.csv", *options, "--html", "page.html")
        page = tmp_path / "page.html"
        answers = f"JSON.stringify([{', '.join(actions)}])"
        with page.open("a") as file:
            file.write(f"<script>{{{READER} document.body.textContent = {answers};}}</script>")
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND")
        command = ["chromium", *flags, f"--user-data-dir={tmp_path}/profile", "--dump-dom"]
        dump = subprocess.check_output([*command, page.as_uri()], text=True, timeout=120)
        return report, *json.loads(html.unescape(re.search("<body>(.*)</body>", dump, re.S)[1]))

    return browse


def row_numbers(shown):
    return [int(cells[0]) for cells in shown]


def test_a_hundred_thousand_rows_are_sorted_searched_and_paged(browse):
    draw = random.Random(1)
    rows = [
        (f"k{i}", f"p{i % 7}", draw.randrange(-(10**6), 10**6) / 8, draw.randrange(1000))
        for i in range(100_000)
    ]
    options = ("--target", "y", "--id", "key", "--group", "by", "--queries", 2, "--loss=squared")
    report, names, lowest, second, last, highest, by_x, one, words, status, *rest = browse(
        [("key", "by", "x", "y"), *rows], options,
        "names()", "shown()", "click('Next')", "click('Last')", "click('Value')", "click('x')",
        "search('K99998')", "search('p3 k777')", "status()", "search('17', 1)", "search('zebra')",
        "document.querySelectorAll('*').length",
    )  # fmt: skip
    whole, none, size = rest
    assert names == ["Row", "Value", "Error", "y", "key", "by", "x"]
    values = [float(value) for value in report["values"]]
    rising = [i + 1 for i in sorted(range(len(rows)), key=values.__getitem__)]
    assert row_numbers(lowest + second + last) == rising[:40] + rising[-20:]
    assert highest == last[::-1]
    for row, value, error, y, key, by, x in lowest + by_x:
        i = int(row) - 1
        assert (key, by, float(x), int(y)) == rows[i]
        assert (float(value), error) == (pytest.approx(values[i], rel=1e-5), report["errors"][i])
    assert [float(cells[-1]) for cells in by_x] == sorted(row[2] for row in rows)[:20]
    assert (row_numbers(one), row_numbers(whole), none) == ([99_999], [17], [])
    matches = sorted((r for r in rows if r[1] == "p3" and "k777" in r[0]), key=lambda r: r[2])
    assert [cells[4] for cells in words] == [row[0] for row in matches]
    assert status == f"1 to {len(matches)} of {len(matches)} found among 100,000"
    assert size < 1000


def test_cells_sort_as_what_they_are_and_dropped_rows_keep_their_numbers(browse):
    long = 1_700_000_000_000_000_000
    rows = [
        ("x", "time", "word", "y"),
        ("10,5", long + 2, "Zoe\u0308", 1),
        ("1", long, "gone", ""),
        ("NA", long + 3, "apple", 2),
        ("-2,5", long + 1, "item 10", 4),
        ("9,75", long + 4, "item 9", 8),
    ]
    actions = "click('x')", "click('x')", "click('time')", "click('word')", "search('zo\u00eb')"
    _, *shown = browse(
        rows, ("--target", "y", "--missing", "mean", "--text", "word"), *actions, delimiter=";"
    )
    expected = [[4, 5, 1, 3], [1, 5, 4, 3], [4, 1, 3, 5], [3, 5, 4, 1], [1]]
    assert list(map(row_numbers, shown)) == expected


def test_providers_have_their_shares(browse):
    rows = [
        (x, "bad" if x % 10 == 0 else "ab"[x % 3 == 0], 60 - x if x % 10 == 0 else x)
        for x in range(60)
    ]
    options = ("--target", "y", "--group", "by", "--decimals", 2)
    bars = "all('providers', '.bar').map((bar) => bar.getBoundingClientRect().width)"
    report, shown, widths, by_name = browse(
        [("x", "by", "y"), *rows],
        options,
        "shown('providers')",
        bars,
        "click('Provider', 'providers')",
    )
    providers = sorted(report["providers"], key=lambda p: -Fraction(p["value"]))
    shares = [float(Fraction(p["value"]) / Fraction(report["total"]["value"])) for p in providers]
    assert shares[-1] < 0
    lost = [float(cells.pop(5)) for cells in shown]
    assert lost == pytest.approx([float(p["without"]) for p in providers], rel=1e-5)
    assert shown == [
        [p["provider"], str(p["rows"]), f"{p['rows'] / 60:.2%}", p["value"], p["error"], f"{s:.2%}"]
        for p, s in zip(providers, shares, strict=True)
    ]
    assert [w / widths[0] for w in widths] == pytest.approx(
        [abs(s) / shares[0] for s in shares], abs=0.01
    )
    assert [cells[0] for cells in by_name] == ["a", "b", "bad"]


def test_the_holdouts_curves_and_the_standard_errors_are_shown(browse, tmp_path):
    rows = [(x, 100 - x if x % 10 == 0 else x) for x in range(100)]
    (tmp_path / "<b>.csv").write_text("x,y\n" + "".join(f"{x}.5,{x}.5\n" for x in range(0, 99, 3)))
    points = "[...document.getElementById('lowest').points].map((p) => [p.x, p.y])"
    report, names, first, drawn, caption, doubts = browse(
        [("x", "y"), *rows], ("--target", "y", "--spread", "--holdout", "<b>.csv"),
        "names()", "click('Standard error')", points, "texts(all('removal', 'figcaption'))[0]",
        "texts(all('doubts', 'td'))",
    )  # fmt: skip
    assert names[1:4] == ["Value", "Error", "Standard error"]
    least = sorted(map(float, report["standard_errors"]))[:20]
    assert [float(cells[3]) for cells in first] == pytest.approx(least, rel=0.01)
    removal = report["removal"]
    assert min(removal["lowest"]) < removal["lowest"][0] / 2
    (xs, ys), counts, losses = zip(*drawn, strict=True), removal["removed"], removal["lowest"]
    assert statistics.correlation(xs, counts) == pytest.approx(1)
    assert statistics.correlation(ys, losses) == pytest.approx(-1)
    assert "<b>.csv" in caption
    assert "is certified" in doubts[0] and "guarantees nothing" in doubts[1]


def test_suspects_and_classes_are_listed_and_rows_sort_by_their_support(browse):
    rows = [("x", "y"), *((x, "ab"[(x > 14) != (x == 5)]) for x in range(30))]
    report, suspects, classes, by_support = browse(
        rows, ("--target", "y", "--suggest"),
        "shown('suspects')[1]", "shown('classes').slice(1)", "click('Support')[0]",
    )  # fmt: skip
    assert (suspects[:2], suspects[-2:]) == (["6", "a"], ["b", "5"])
    assert (by_support[0], by_support[3:5]) == ("6", suspects[1:3])
    assert float(suspects[2]) == pytest.approx(float(report["support"][5]), rel=1e-3)
    counts = [[c["class"], str(c["rows"]), str(c["negative"])] for c in report["by_class"]]
    assert sorted(cells[:3] for cells in classes) == counts


def test_a_loss_is_not_shared_out(browse):
    rows = [("x", "by", "y"), *((x, "ab"[x < 4], x % 2 * 50) for x in range(8))]
    options = ("--target", "y", "--group", "by", "--k", 1)
    report, names, text = browse(rows, options, "names('providers')", "document.body.innerText")
    assert float(report["efficiency"]["gain"]) < 0
    assert "Share of value" not in names and "may not be positive" in text


def test_hostile_text_stays_text(browse):
    script = "</script><script>document.title='run'</script><!--"
    names = [script, '"><img src=x onerror=alert(1)>', "</table>{{x}}", "</svg>&amp;"]
    rows = [
        names,
        *((script + str(i % 2), i * 7 % 30, "\\u003c\u2028'" + str(i % 3), i) for i in range(30)),
    ]
    _, headings, cells, providers, title, tags, drawn = browse(
        rows, ("--target", names[3], "--group", names[0]),
        "names()", "click('Row')", "click('Provider', 'providers')", "document.title",
        "document.querySelectorAll('script, img, link, iframe, [src], [href]').length",
        "texts(document.querySelectorAll('svg title'))",
    )  # fmt: skip
    assert headings[3:] == [names[3], *names[:3]]
    assert cells[0][3:] == ["0", script + "0", "0", "\\u003c\u2028'0"]
    assert [cells[0] for cells in providers] == [script + "0", script + "1"]
    assert title == "Values of the rows of train.csv"
    assert tags == 3  # The data, the page's script, and the reader.
    assert sum(int(text.removeprefix("rows: ")) for text in drawn) == 30


def test_a_table_that_is_cut_says_so(browse):
    rows = [[f"c{c}" for c in range(300)], *([r * c % 7 for c in range(300)] for r in range(5))]
    _, names, text = browse(rows, ("--target", "c299"), "names()", "document.body.innerText")
    assert (len(names), names[3]) == (203, "c299")
    assert "Of 300 columns, only 200 are here." in text
