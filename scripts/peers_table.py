"""Audits what scripts/peers installed, and rewrites the table in docs/reference/peers.md.

Usage: peers_table.py SHAPCERT FOLDER
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
MANUAL = ROOT / "docs/reference/peers.md"
HEADER = "| Valuator | Game and options | Result | Smallest counterexample |\n|---|---|---|---|\n"
MOST_LISTED_ROWS = 5
# These may be the adapter's fault, or the machine's.
NO_VERDICT = ("crash", "timeout", "protocol")

Json = dict[str, Any]


@dataclass(frozen=True)
class Audit:
    name: str
    valuator: str
    adapter: str
    options: str

    @property
    def package(self) -> str:
        return self.name.lower()


AUDITS = [
    Audit("pyDVL", "KNNShapleyValuation", "pydvl_knn", "match"),
    Audit("shapiq", "KNNExplainer", "shapiq_nn", "match"),
    Audit("shapiq", "ThresholdNNExplainer", "shapiq_nn", "threshold"),
    Audit(
        "shapiq",
        "WeightedKNNExplainer",
        "shapiq_nn",
        "vote --tie win --max-points 40 --skip absent-class",
    ),
    Audit(
        "cleanlab",
        "data_shapley_knn",
        "cleanlab_knn",
        "match --k 10 --skip n-below-k --max-error 0.1",
    ),
    Audit(
        "datascope",
        "ShapleyImportance",
        "datascope_knn",
        "own --float32 --k 1 --max-points 4 --skip batches --min-checked 1/4",
    ),
    Audit(
        "datascope",
        "ShapleyImportance",
        "datascope_knn",
        "own --float32 --k 2 --max-points 3 --min-checked 1/4",
    ),
    Audit("dattri", "KNNShapleyAttributor", "dattri_knn", "match --float32"),
    Audit("OpenDataVal", "KNNShapley", "opendataval_knn", "match --float32"),
]


def run(audit: Audit, shapcert: str, folder: Path) -> tuple[str, Json]:
    """The installed version, and the report."""
    python = folder / audit.package / "bin/python"
    ask = f"import importlib.metadata as m; print(m.version('{audit.package}'))"
    version = subprocess.check_output([python, "-c", ask], text=True).strip()
    stem = folder / f"{AUDITS.index(audit) + 1}-{audit.package}"
    command = [shapcert, "audit", "--game", *audit.options.split(), "--json", "--timeout", "120"]
    command += ["--save", f"{folder}/failures", "--html", f"{stem}.html"]
    command += ["--", str(python), f"{ROOT}/examples/valuators/{audit.adapter}.py"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if not done.stdout:
        sys.exit(f"{audit.name}: the audit ended with status {done.returncode}")
    report: Json = json.loads(done.stdout)
    Path(f"{stem}.json").write_text(done.stdout)
    failures = report["failures"]
    if report["verdict"] == "undecided" or any(
        failure["kind"] in NO_VERDICT for failure in failures
    ):
        sys.exit(f"{audit.name}: no verdict on its values; see {stem}.html")
    return version, report


def listed(items: list[Any]) -> str:
    def one(item: Any) -> str:
        if not isinstance(item, list):
            return f"{item:.12g}"
        return one(item[0]) if len(item) == 1 else f"({listed(item)})"

    return ", ".join(map(one, items))


def counterexample(failure: Json) -> str:
    request, row = failure["request"], failure["wrong_rows"][0]
    x, y = request["x_train"], request["y_train"]
    span = f"{len(x):,} rows, x from {listed([min(x)])} to {listed([max(x)])}"
    parts = [f"x = {listed(x)}; y = {listed(y)}" if len(x) <= MOST_LISTED_ROWS else span]
    parts.append(f"query x = {listed(request['x_test'])}, y = {listed(request['y_test'])}")
    parts.append(f"radius {request['radius']:g}" if "radius" in request else f"K = {request['k']}")
    exact, got = Fraction(failure["expected"][row]), failure["got"][row]
    shown = exact if exact.denominator < 1000 else f"{float(exact):.4g}"
    got = got if isinstance(got, str) else f"{got:.4g}"
    return f"{'; '.join(parts)}. Row {row} is {got}, and should be {shown}"


def lines_of(audit: Audit, version: str, report: Json) -> Iterator[str]:
    first = f"{audit.name} {version} `{audit.valuator}` | `{audit.options}`"
    unreached = "".join(f"; `{e['tag']}` is out of reach" for e in report.get("out_of_reach", []))
    if not report["failures"]:
        how = "An approximation, within the bound on" if "approximation" in report else "Passes"
        yield f"| {first} | {how} all {report['checked']} cases checked{unreached} | |\n"
    for failure in report["failures"]:
        where = f", {failure['cause']}" if "cause" in failure else ""
        result = f"Differs on {failure['cases']} of {report['checked']} cases{where}{unreached}"
        yield f"| {first} | {result} | {counterexample(failure)} |\n"
        first, unreached = "|", ""


def main(shapcert: str, folder: str) -> None:
    table = HEADER
    for audit in AUDITS:
        lines = "".join(lines_of(audit, *run(audit, shapcert, Path(folder))))
        print(lines, end="", flush=True)
        table += lines
    pattern = re.escape(HEADER) + r"(\|.*\n)*"
    text, found = re.subn(pattern, lambda _: table, MANUAL.read_text())
    if found != 1:
        sys.exit(f"{MANUAL} must have one table that begins:\n{HEADER}")
    draft = Path(folder) / MANUAL.name
    draft.write_text(text)
    draft.replace(MANUAL)


if __name__ == "__main__":
    main(*sys.argv[1:])
