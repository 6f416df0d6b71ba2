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

DOCS = Path(__file__).resolve().parents[1] / "docs"
# The part of the page that each picture shows, and its height.
PICTURES = {"rows": 330, "removal": 370, "providers": 240}


def follow(page: str) -> None:
    """In the current folder. Each line of a `text` block must be printed by the block before."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    names: dict[str, object] = {}
    printed = ""
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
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


def draw(part: str, height: int) -> None:
    page = Path(f"{part}.html").resolve()
    alone = f"main > :not(#{part}) {{ display: none }} main {{ padding-block: 0 }}"
    page.write_text(f"{Path('report.html').read_text()}<style>{alone}</style>")
    flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--user-data-dir={page}.profile"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    picture = [f"--window-size=1030,{height}", f"--screenshot={DOCS}/pictures/tutorial-{part}.png"]
    subprocess.run(["chromium", *flags, *offline, *picture, page.as_uri()], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        follow((DOCS / "guide/tutorial.md").read_text())
        for part, height in PICTURES.items():
            draw(part, height)
