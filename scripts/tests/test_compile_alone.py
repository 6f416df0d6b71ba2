import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).resolve().parents[1] / "compile_alone.py"
INCLUDE = "#include <variant>\n"
USE = "using Either = std::variant<int, long>;\n"


@pytest.mark.parametrize(
    ("header", "source", "faulty"),
    [
        (INCLUDE, USE, None),
        ("", USE, "a.cpp"),
        # The source has the include, but too late for its header.
        (USE, INCLUDE, "a.hpp"),
    ],
)
def test_a_precompiled_header_hides_no_missing_include(tmp_path, header, source, faulty):
    files = {f"{number}.cpp": INCLUDE + USE for number in range(5)}
    files |= {"a.hpp": header, "a.cpp": f'#include "a.hpp"\n{source}'}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    command = [sys.executable, SCRIPT, *files, "--", "-std=c++20"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == (1 if faulty else 0), done.stderr
    assert not faulty or f"{faulty}:" in done.stderr
