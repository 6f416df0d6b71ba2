import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[1] / "check_floors.py"


def check(folder, path, line):
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(f"#pragma once\n{line}\n")
    command = [sys.executable, SCRIPT, path]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("path", "line", "cause"),
    [
        ("games/a.hpp", '#include "solve/solve.hpp"', "a.hpp:2: games/ comes before solve/"),
        ("games/a.hpp", "#include <solve/solve.hpp>", "comes before"),
        ("games/a.hpp", '#include "../solve/solve.hpp"', "from the root"),
        ("oracles/a.cpp", '#include "algorithms/core/cost.hpp"', "comes before"),
        ("oracles/a.cpp", '#include "data/dataset.hpp"', "never includes"),
        ("algorithms/exact/a.cpp", '#include "oracles/oracles.hpp"', "never includes"),
        ("algorithms/core/a.cpp", '#include "algorithms/exact/sweep.hpp"', "comes before"),
        ("reports/a.cpp", '#include "cli/program.hpp"', "comes before"),
        ("algorithms/a.cpp", "", "no place"),
        ("valuation/a.cpp", 'throw InputError("raise --max-steps");', "mention()"),
        ("solve/a.cpp", "if (rules.loss != games::Loss::squared) return;", "a new loss"),
        ("reports/a.cpp", "long double total = 0;", "not the same on every system"),
        ("data/neighbours/a.cpp", "return 0x1p-64L * x;", "not the same on every system"),
        ("cli/a.cpp", "pipe2(ends, O_CLOEXEC);", "belongs in base/platform.cpp"),
    ],
)
def test_a_broken_rule_fails(tmp_path, path, line, cause):
    result = check(tmp_path, path, line)
    assert result.returncode == 1
    assert cause in result.stderr


def test_an_include_of_an_earlier_floor_passes(tmp_path):
    assert check(tmp_path, "solve/a.cpp", '#include "oracles/oracles.hpp"').returncode == 0


@pytest.mark.parametrize("suffix", ["cpp", "hpp", "py"])
def test_a_folder_holds_thirty_sources(tmp_path, suffix):
    (tmp_path / "solve/more").mkdir(parents=True)
    for name in ["CMakeLists.txt", "more/a.cpp", *(f"{number}.cpp" for number in range(29))]:
        (tmp_path / "solve" / name).touch()
    assert check(tmp_path, f"solve/a.{suffix}", "").returncode == 0
    result = check(tmp_path, f"solve/b.{suffix}", "")
    assert result.returncode == 1 and "solve/: 31 sources" in result.stderr
