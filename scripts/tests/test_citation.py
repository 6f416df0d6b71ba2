import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_citation_is_of_this_version():
    [version] = re.findall(r"shapcert VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert f"version: {version}" in (ROOT / "CITATION.cff").read_text().splitlines()
