"""Checks the rules of docs/reference/code-map.md on the sources that are named as arguments."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A folder uses only those before it.
FLOORS = """
    base/ games/
    data/cell_number. data/array. data/dataset. data/contents. data/classes.
    data/tables/ data/arrays/ data/neighbours/
    oracles/
    algorithms/core/ algorithms/paper/ algorithms/owen/ algorithms/exact/ algorithms/exp_sum/
    algorithms/closed_forms/ algorithms/sampling/
    gadgets/ solve/ valuation/ audit/
    properties/generators/ properties/checker/
    properties/claims/support/ properties/claims/lyu/ properties/claims/bax/
    properties/claims/engines/ properties/claims/valuation/ properties/claims/registry.
    properties/claims/tests/ properties/experiments/ properties/faults/
    reports/ cli/ python/ benchmarks/ fuzz/
""".split()  # noqa: SIM905
# Earlier folders that are out of bounds all the same.
BARRED = {"oracles/": "data/", "algorithms/": "oracles/", "python/": "cli/"}
# These are users of the installed package.
OUTSIDE = ("examples/",)
# Errors from here reach Python too, and a new loss must work here untouched.
LIBRARY = (
    "base/",
    "games/",
    "data/",
    "oracles/",
    "algorithms/",
    "gadgets/",
    "solve/",
    "valuation/",
)
# What differs among systems or processors, and the one file that may name it.
CONFINED = {
    r"\blong double\b|\b\d*\.\d+(e-?\d+)?L\b|p-?\d+L\b": "data/array.cpp",
    r"\b(fe[gs]etmode|prctl|pipe2|O_TMPFILE|mallopt|st_mtim)\b|/proc/": "base/platform.cpp",
}
CPP = (".cpp", ".hpp")
SOURCES = (*CPP, ".py", ".v")
MOST_SOURCES = 30


def floor_of(path: str) -> int | None:
    return next((place for place, floor in enumerate(FLOORS) if path.startswith(floor)), None)


def include_fault(path: str, header: str) -> str | None:
    own, other = floor_of(path), floor_of(header)
    if ".." in header.split("/"):
        return "name a header from the root"
    if own is None or other is None:
        return None
    if other > own:
        return f"{FLOORS[own]} comes before {FLOORS[other]}, and so cannot include it"
    for user, barred in BARRED.items():
        if path.startswith(user) and header.startswith(barred):
            return f"{user} never includes {barred}"
    return None


def line_fault(path: str, line: str) -> str | None:
    if include := re.match(r'\s*#\s*include\s*["<](.*)[">]', line):
        return include_fault(path, include[1])
    code = line.partition("//")[0]
    for pattern, place in CONFINED.items():
        if path != place and (found := re.search(pattern, code)):
            return f"{found[0]} is not the same on every system, and so belongs in {place}"
    if not path.startswith(LIBRARY) or "/tests/" in path:
        return None
    if re.search(r'"[^"]*(?<![\w-])--[a-z]', code):
        return "name an option with mention(), which each front end spells"
    if re.search(r"[=!]= (games::)?Loss::", code):
        return "a new loss would fall into one side of this comparison; use a trait or a switch"
    return None


def faults(path: str, text: str) -> Iterator[str]:
    if path.startswith(OUTSIDE) or not path.endswith(CPP):
        return
    if floor_of(path) is None:
        yield f"{path}: this folder has no place in the order of floors"
    for number, line in enumerate(text.splitlines(), 1):
        if fault := line_fault(path, line):
            yield f"{path}:{number}: {fault}"


def crowded(paths: list[str]) -> Iterator[str]:
    for folder in sorted({Path(path).parent for path in paths}):
        count = sum(file.suffix in SOURCES for file in folder.iterdir())
        if count > MOST_SOURCES:
            yield f"{folder}/: {count} sources are more than {MOST_SOURCES}; give it subfolders"


if __name__ == "__main__":
    found = [fault for path in sys.argv[1:] for fault in faults(path, Path(path).read_text())]
    sys.exit("\n".join([*found, *crowded(sys.argv[1:])]) or 0)
