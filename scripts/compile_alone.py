"""Checks that each C++ file compiles by itself. Usage: compile_alone.py FILE... -- CLANG_FLAG...

In a unity build, one file's includes can stand in for those that another forgot. Parsing the
libraries' headers anew for each file is slow, so those are precompiled. A file is given only ones
that it includes anyway, and so no missing include is hidden.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Headers = frozenset[str]

SLOW_HEADERS = {"gmpxx.h", "algorithm", "functional", "memory", "variant", "chrono", "random"}
SLOW_HEADERS |= {"fmt/format.h", "nlohmann/json_fwd.hpp", "nlohmann/json.hpp"}
SLOW_HEADERS |= {"gtest/gtest.h", "CLI/CLI.hpp"}
# Precompiling a set of headers pays once this many files share it.
LEAST_USERS = 5


def slow_headers_of(path: str) -> Headers:
    """Those that it names, or the project's headers that it reaches do."""
    reached, waiting = set(), [path]
    while waiting:
        name = waiting.pop()
        if name not in reached and os.path.isfile(name):
            waiting += re.findall(r'^#include ["<](.*)[">]', Path(name).read_text(), re.MULTILINE)
        reached.add(name)
    return frozenset(reached & SLOW_HEADERS)


def choose_headers(paths: list[str]) -> dict[str, Headers]:
    """What to precompile for each file that needs a check."""
    named = {path: slow_headers_of(path) for path in paths}
    shared = [headers for headers, users in Counter(named.values()).items() if users >= LEAST_USERS]
    chosen = {
        path: max((part for part in shared if part <= headers), key=len, default=frozenset())
        for path, headers in named.items()
    }
    # A source starts with its own header, and so checks that too, unless it is given more.
    return {
        path: headers
        for path, headers in chosen.items()
        if not path.endswith(".hpp") or chosen.get(path.removesuffix("hpp") + "cpp") != headers
    }


def all_compile(paths: list[str], flags: list[str], folder: Path) -> bool:
    chosen = choose_headers(paths)
    files = {headers: folder / f"{n}.pch" for n, headers in enumerate(set(chosen.values()))}

    def clang(includes: list[str], *options: str | Path) -> bool:
        source = "".join(f"#include {name}\n" for name in includes)
        command = ["clang++", "-w", *flags, *map(str, options), "-"]
        return subprocess.run(command, input=source, text=True, check=False).returncode == 0

    def precompile(headers: Headers) -> bool:
        options = ["-fpch-instantiate-templates", "-o", str(files[headers]), "-xc++-header"]
        return clang([f"<{name}>" for name in sorted(headers)], *options)

    def check(path: str) -> bool:
        return clang([f'"{path}"'], "-fsyntax-only", "-include-pch", files[chosen[path]], "-xc++")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(pool.map(precompile, files)) and False not in list(pool.map(check, chosen))


if __name__ == "__main__":
    split = sys.argv.index("--")
    with tempfile.TemporaryDirectory() as work:
        sys.exit(0 if all_compile(sys.argv[1:split], sys.argv[split + 1 :], Path(work)) else 1)
