"""CMake takes libraries from where the compiler is, and from where it is told to."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ONE_PREFIX = Path(__file__).resolve().parents[2] / "cmake/one_prefix.cmake"
PROJECT = f"""
cmake_minimum_required(VERSION 3.22)
project(probe LANGUAGES CXX)
include([[{ONE_PREFIX}]])
function(search)
  shapcert_search_one_prefix()
  find_package(fmt QUIET)
  find_path(gmp gmp.h)
  file(WRITE found.txt "${{fmt_DIR}}\\n${{gmp}}")
endfunction()
search()
"""


@pytest.fixture
def conda(tmp_path):
    """An environment that has fmt, and lacks GMP."""
    prefix = tmp_path / "conda"
    for folder in ("bin", "conda-meta", "lib/cmake/fmt"):
        (prefix / folder).mkdir(parents=True)
    (prefix / "lib/cmake/fmt/fmt-config.cmake").touch()
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    return prefix


def found(conda, *arguments):
    """With every trace that an active environment can leave."""
    traces = {"CONDA_PREFIX": str(conda), "CMAKE_PREFIX_PATH": str(conda)}
    traces["PATH"] = f"{conda}/bin:{os.environ['PATH']}"
    command = ["cmake", "-G", "Ninja", "-B", "out", *arguments]
    subprocess.run(command, cwd=conda.parent, env=os.environ | traces, check=True)
    return (conda.parent / "found.txt").read_text().splitlines()


def test_the_systems_compiler_gets_no_library_of_an_active_environment(conda):
    assert [Path(place).parts[1] for place in found(conda)] == ["usr", "usr"]


def test_an_environments_compiler_gets_no_library_of_the_system(conda):
    (conda / "bin/c++").symlink_to(shutil.which("c++"))
    assert found(conda) == [f"{conda}/lib/cmake/fmt", "gmp-NOTFOUND"]


def test_a_prefix_that_is_named_is_searched_first(conda):
    fmt, gmp = found(conda, f"-DCMAKE_PREFIX_PATH={conda}")
    assert fmt == f"{conda}/lib/cmake/fmt"
    assert gmp.startswith("/usr/")
