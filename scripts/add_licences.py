"""Adds to each named wheel the licences of all that it bundles, and a list of those libraries.

scripts/wheels runs this with the Python of the conda environment that the libraries came from.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
# Packages whose code is compiled in, and so leaves no file in the wheel.
HEADERS = ("cli11", "howardhinnant_date", "libboost-headers", "nlohmann_json", "tsl_robin_map")
PREFACE = """\
This wheel holds the libraries below, unchanged. Each has its licence in the folder of its name.
Those under the LGPL are shared libraries in shapcert.libs, which you may replace with your own.

"""

Record = dict[str, Any]


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    licence: str
    source: str
    texts: list[Path]


def from_conda(record: Record) -> Library:
    info = Path(record["extracted_package_dir"], "info")
    home = json.loads((info / "about.json").read_text())["home"]
    texts = sorted(filter(Path.is_file, info.glob("licenses/**/*")))
    return Library(record["name"], record["version"], record["license"], home, texts)


def owner_of(bundled: Path, records: list[Record]) -> Record:
    """auditwheel puts a hash into the name of each file that it takes."""
    name = "lib/" + re.sub(r"(-[0-9a-f]{8})+(?=\.)", "", bundled.name)
    for record in records:
        if name in record["files"]:
            return record
    sys.exit(f"{bundled.name} is from no package of the environment, so its licence is unknown")


def libraries_in(wheel: Path) -> list[Library]:
    records = [json.loads(path.read_text()) for path in Path(sys.prefix).glob("conda-meta/*.json")]
    names = {owner_of(path, records)["name"] for path in wheel.glob("shapcert.libs/*")}
    by_name = {record["name"]: record for record in records}
    nanobind = distribution("nanobind")
    texts = [Path(path.locate()) for path in nanobind.files or [] if "licenses" in path.parts]
    return [
        *(from_conda(by_name[name]) for name in sorted({*names, *HEADERS})),
        Library(
            "nanobind",
            nanobind.version,
            "BSD-3-Clause",
            "https://github.com/wjakob/nanobind",
            texts,
        ),
        Library(
            "mustache",
            "4.1",
            "BSL-1.0",
            "https://github.com/kainjow/Mustache",
            [ROOT / "third_party/kainjow/LICENSE"],
        ),
    ]


def add_licences(wheel: Path) -> None:
    [info] = wheel.glob("*.dist-info")
    folder = info / "licenses"
    libraries = libraries_in(wheel)
    for library in libraries:
        if not library.texts:
            sys.exit(f"the package {library.name} has no text of its licence")
        (folder / library.name).mkdir()
        for text in library.texts:
            shutil.copy(text, folder / library.name)
    lines = (f"{it.name} {it.version}: {it.licence}. Source: {it.source}\n" for it in libraries)
    (folder / "BUNDLED.txt").write_text(PREFACE + "".join(lines))

    terms = sorted({"MIT", *(library.licence for library in libraries)})
    expression = " AND ".join(f"({term})" if " " in term else term for term in terms)
    files = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    fields = [f"License-Expression: {expression}", *(f"License-File: {path}" for path in files)]
    head, body = (info / "METADATA").read_text().split("\n\n", 1)
    kept = [line for line in head.splitlines() if not line.startswith("License-")]
    (info / "METADATA").write_text("\n".join([*kept, *fields, "", body]))


if __name__ == "__main__":
    for packed in map(Path, sys.argv[1:]):
        with tempfile.TemporaryDirectory() as work:
            wheel_tool = [sys.executable, "-m", "wheel"]
            subprocess.run([*wheel_tool, "unpack", "--dest", work, packed], check=True)
            [unpacked] = Path(work).iterdir()
            add_licences(unpacked)
            subprocess.run([*wheel_tool, "pack", "--dest-dir", packed.parent, unpacked], check=True)
