"""A frame and its own CSV give the same bits, notes and refusals."""

import json
import os
import random
import re
import subprocess
import sys
from datetime import datetime, time, timedelta, timezone
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pytest
import shapcert

COMMAND = os.environ.get("SHAPCERT", Path(sys.executable).with_name("shapcert"))
ROWS, QUERIES = 12, 4
START = datetime(2024, 2, 27)

FEATURES = {
    "count": lambda r: r.randrange(-3, 9),
    "tenths": lambda r: r.randrange(-9, 9) / 10,
    "halves": lambda r: r.randrange(9) / 2,
    "long": lambda r: r.gauss(0, 1) * 10 ** r.randrange(-9, 9),
    "single": lambda r: np.float32(r.choice([r.random(), r.randrange(9) / 10])),
    "nanoseconds": lambda r: 1_700_000_000_000_000_000 + r.randrange(99),
    "constant": lambda _: 0.1,
    "truth": lambda r: r.random() < 0.5,
    "town": lambda r: r.choice(["Bonn", "bonn", " Bonn", "Köln", "Ko\u0308ln", "NA", 'a,"b"']),
    "digits": lambda r: r.choice(["1", "2.50", "1e1", "-3"]),
    "day": lambda r: START.date() + timedelta(r.randrange(9)),
    "moment": lambda r: START + timedelta(microseconds=r.randrange(10**11)),
    "zoned": lambda r: START.replace(tzinfo=timezone.utc) + timedelta(hours=r.randrange(50)),
    "clock": lambda r: time(r.randrange(24), r.randrange(60)),
    "Unnamed: 0": lambda r: r.randrange(99),
    "__index_level_0__": lambda r: r.randrange(99),
}
DOUBTFUL = {
    "customer_id": lambda r: r.randrange(10**6),
    "area": lambda r: f"{r.randrange(999)} m2",
    "price": lambda r: r.choice(["1", "2", "3", "12%"]),
    "code": lambda r: r.choice(["aB3x", "Ab3X"]),
    "written_day": lambda r: f"0{r.randrange(1, 4)}/02/2024",
    "huge": lambda r: r.choice([1.5, 2.5, float("inf")]),
}
QUANTITIES = [lambda r: r.randrange(50) / 10, lambda r: r.random(), lambda r: r.randrange(999)]
CLASSES = [
    lambda r: r.randrange(3) * 5,
    lambda r: r.random() < 0.5,
    lambda r: r.choice(["apple", "Banana", "APPLE", "cherry"]),
]
KEYWORDS = [
    *({}, {}, {"game": "match", "k": 2}, {"loss": "hard", "k": 2}, {"radius": 1.5}),
    *({"standardize": False, "metric": "manhattan"}, {"case_sensitive": True}),
]


def with_pandas(columns):
    types = {int: "Int64", bool: "boolean", np.float32: "float32"}

    def series(cells):
        kind = next(type(cell) for cell in cells if cell is not None)
        return pd.Series(cells, dtype=types.get(kind) if None in cells else None)

    return pd.DataFrame({name: series(cells) for name, cells in columns.items()})


# How each makes a frame, saves it, and leaves columns out.
LIBRARIES = {
    "pandas": (with_pandas, lambda f, p: f.to_csv(p, index=False), lambda f, c: f.drop(columns=c)),
    "polars": (lambda c: pl.from_arrow(pa.table(c)), pl.DataFrame.write_csv, pl.DataFrame.drop),
    "arrow": (pa.table, pyarrow.csv.write_csv, pa.Table.drop_columns),
}


def draw_case(seed):
    r = random.Random(seed)
    makers = dict(r.sample(list(FEATURES.items()), r.randrange(1, 4)))
    makers |= dict(r.sample(list(DOUBTFUL.items()), r.random() < 0.25))
    keywords = dict(r.choice(KEYWORDS))
    needs_classes = keywords.keys() & {"game", "loss", "radius"} and r.random() < 0.8
    makers["y"] = r.choice(CLASSES if needs_classes else CLASSES + 2 * QUANTITIES)
    columns = {name: [make(r) for _ in range(ROWS + QUERIES)] for name, make in makers.items()}
    if r.random() < 0.3:
        columns[r.choice(list(columns))][r.randrange(ROWS + QUERIES)] = None
        keywords |= r.choice([{}, {"missing": "drop"}, {"missing": "mean"}, {"missing": "mean"}])
    if r.random() < 0.2:
        keywords[r.choice(["drop", "keep", "text"])] = r.choice(list(makers)[:-1])
    if r.random() < 0.3:
        columns["p"] = r.choices(
            r.choice([[2, 10, 1], ["Alder", "ALDER", "birch"]]), k=ROWS + QUERIES
        )
    return columns, keywords, r.random() < 0.8


def as_flags(keywords):
    for name, item in keywords.items():
        flag = name.replace("_", "-")
        yield f"--{'no-' * (item is False)}{flag}" if isinstance(item, bool) else f"--{flag}={item}"


def without_spelling(text):
    """Places name the side and the row from 0, and options and cells lose their spelling."""
    text = text.replace('"y_train"', '"y"')  # A column of Arrow's has no name.
    text = re.sub(
        r"\.csv: row (\d+) \(line \d+\), column \"[^\"]*\"", lambda m: f" {int(m[1]) - 1}", text
    )
    text = re.sub(r"[xy]_(train|test)(?:\[\"[^\"]*\"\])?\[(\d+)\]", r"\1 \2", text)
    text = re.sub(r"[xy]_(train|test)|(train|test)\.csv", r"\1\2", text)
    text = re.sub(r'--id "[^"]*" to copy it to the output, ', "", text)
    text = text.replace("groups", "p").replace("case_sensitive=True", "case-sensitive")
    return re.sub(r'--|"|\.0\b', "", text).replace("=", " ").lower()


def by_command(folder, keywords, sides, has_providers):
    files = [f"{side}.csv" for side in sides]
    words = [*files, "--target=y", "--json", *as_flags(keywords), *["--group=p"] * has_providers]
    done = subprocess.run(
        [COMMAND, "value", *words], cwd=folder, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        return without_spelling(done.stderr.removeprefix("shapcert: ").strip())
    report = json.loads(done.stdout)
    return report, list(map(without_spelling, report["notes"])), report["settings"]


def by_python(frames, without, keywords, has_providers):
    data = [part for f in frames for part in (without(f, ["y", "p"][: 1 + has_providers]), f["y"])]
    try:
        found = shapcert.value(*data, groups=frames[0]["p"] if has_providers else None, **keywords)
    except shapcert.InputError as error:
        return without_spelling(str(error))
    return found, list(map(without_spelling, found.notes)), found.settings


def check_same_values(found, report, case):
    rows = [row for row in range(len(found)) if row not in found.dropped]
    assert [row + 1 for row in rows] == report["rows"], case
    printed = np.array(report["values"], float)
    if not found.totals:
        assert found.values[rows].tolist() == printed.tolist(), case
        return
    totals = [Fraction(provider["value"]) for provider in report["providers"]]
    assert sorted(found.totals.values()) == sorted(totals), case
    # The command prints payouts, which are rounded to add up to those totals.
    allowed = found.errors[rows] + np.array(report["errors"], float)
    assert (abs(found.values[rows] - printed) <= allowed).all(), case


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_frame_is_read_as_its_csv(tmp_path, library):
    make, save, without = LIBRARIES[library]
    refused = 0
    for seed in range(cases := 120):
        columns, keywords, has_test_set = draw_case(f"{library} {seed}")
        whole, has_providers = make(columns), "p" in columns
        frames = {"train": whole[:ROWS], "test": whole[ROWS:]} if has_test_set else {"train": whole}
        for side, frame in frames.items():
            save(frame, tmp_path / f"{side}.csv")
        expected = by_command(tmp_path, keywords, frames, has_providers)
        found = by_python(list(frames.values()), without, keywords, has_providers)
        case = seed, list(columns), keywords
        if isinstance(expected, str) or isinstance(found, str):
            assert found == expected, case
            refused += 1
            continue
        assert found[1:] == expected[1:], case
        check_same_values(found[0], expected[0], case)
    assert cases / 8 < refused < cases / 2
