"""Runs the built program as a user does. SHAPCERT names it; the default is the release build."""

import csv
import json
import os
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SHAPCERT", ROOT / "build/release/shapcert")).resolve()
SANITIZED = PROGRAM.parent.name in ("asan", "tsan")


def pytest_collection_modifyitems(items):
    """What the markers of pyproject.toml mean."""
    places = Counter()
    for item in items:
        if item.get_closest_marker("browser"):
            if SANITIZED:
                item.add_marker(pytest.mark.skip("a page is the same in every build"))
            elif not shutil.which("chromium"):
                item.add_marker(pytest.mark.skip("needs chromium"))
        if SANITIZED and item.get_closest_marker("large"):
            item.add_marker(pytest.mark.skip("real sizes take too long under a sanitizer"))
        if SANITIZED and (thinned := item.get_closest_marker("thinned")):
            if places[item.function] % thinned.args[0]:
                item.add_marker(pytest.mark.skip("a sanitizer runs a share of these cases"))
            places[item.function] += 1


class Program:
    def __init__(self, directory):
        self.path = str(PROGRAM)
        self.directory = directory

    def __call__(self, *arguments, code=0, **options):
        """Runs in the test's own directory, and checks the exit code."""
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.directory,
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def json(self, command, *arguments, **options):
        return json.loads(self(*command.split(), "--json", *arguments, **options).stdout)


@pytest.fixture
def shapcert(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def table_writer(tmp_path):
    def with_usual_header(usual):
        def write(name, rows, header=usual):
            with (tmp_path / name).open("w", newline="") as file:
                csv.writer(file).writerows([header, *rows])
            return name

        return write

    return with_usual_header


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def schema(root):
    files = {path.name: json.loads(path.read_text()) for path in (root / "schemas").glob("*.json")}
    registry = Registry().with_resources(
        (name, Resource.from_contents(contents)) for name, contents in files.items()
    )
    return lambda name: Draft202012Validator(files[f"{name}.schema.json"], registry=registry)
