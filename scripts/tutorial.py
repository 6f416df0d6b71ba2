"""Runs docs/guide/tutorial.md, checks what it says is printed, and as a program draws its pictures.

It needs the Python package, scikit-learn and pandas, and for the pictures Chromium.
"""

import contextlib
import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parents[1] / "docs"
TUTORIAL = DOCS / "guide/tutorial.md"
# The part of the page that each picture shows, and its height.
PICTURES = {"rows": 330, "removal": 370, "providers": 240, "suspects": 260}
BLOCK = r"^```(\w+)\n(.*?)^```"


def follow(page: str) -> None:
    """In the current folder. Each line of a `text` block must be printed by the block before."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    names: dict[str, object] = {}
    printed = ""
    for language, code in re.findall(BLOCK, page, re.M | re.S):
        if language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(code, names)
            printed = output.getvalue()
        elif language == "sh":
            printed = subprocess.check_output(
                ["sh", "-ec", code],
                env=os.environ | {"PATH": path},
                stderr=subprocess.STDOUT,
                text=True,
            )
        elif not set(code.splitlines()) <= set(printed.splitlines()):
            raise AssertionError(f"the tutorial shows\n{code}\nbut this was printed:\n{printed}")


def rows_kept(x: Any, y: Any) -> Any:
    """Values and cleans the first 2,000 of these rows with the tutorial's own blocks, in the
    current folder. The next 1,500 are its test rows, and 500 more its holdout.
    """
    import pandas as pd

    table = pd.DataFrame(x).add_prefix("pixel_").assign(digit=y)
    table[:2000].assign(firm="one").to_csv("train.csv", index=False)
    table[2000:3500].to_csv("test.csv", index=False)
    table[3500:4000].to_csv("holdout.csv", index=False)
    blocks = [m[0] for m in re.finditer(BLOCK, TUTORIAL.read_text(), re.M | re.S)]
    for output in "report.html", "cleaned.csv":
        follow(next(block for block in blocks if output in block))
    train, cleaned = pd.read_csv("train.csv"), pd.read_csv("cleaned.csv")
    rows = (frame.round(9).apply(tuple, axis=1) for frame in (train, cleaned))
    return train.index[next(rows).isin(set(next(rows)))].to_numpy()


def draw(part: str, height: int) -> None:
    page = Path(f"{part}.html").resolve()
    whole = Path("firms.html" if part == "providers" else "report.html")
    alone = f"main > :not(#{part}) {{ display: none }} main {{ padding-block: 0 }}"
    page.write_text(f"{whole.read_text()}<style>{alone}</style>")
    flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--user-data-dir={page}.profile"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    picture = [f"--window-size=1030,{height}", f"--screenshot={DOCS}/pictures/tutorial-{part}.png"]
    subprocess.run(["chromium", *flags, *offline, *picture, page.as_uri()], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        follow(TUTORIAL.read_text())
        for part, height in PICTURES.items():
            draw(part, height)
