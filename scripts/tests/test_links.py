"""The manual's links, and the sources' references to its pages, lead somewhere."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    """As GitHub names them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    found = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for link in found if "://" not in link]


def exists(link, folder, page=None):
    path, _, anchor = link.partition("#")
    target = folder / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def broken_links(page):
    return [link for link in links(page) if not exists(link, page.parent, page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_file_and_heading(page):
    assert broken_links(page) == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(PAGES[0])}
    assert set(PAGES[1:]) <= linked


def test_every_page_that_a_source_names_exists():
    # Stored files keep the words of the release that wrote them.
    sources = [".", ":!*/stored/*", ":!*/samples/*"]
    pattern = r"(?<![\w./-])docs/[\w/-]+\.\w+(#[\w-]+)?"
    found = subprocess.check_output(
        ["git", "grep", "-IoP", pattern, "--", *sources], cwd=ROOT, text=True
    ).splitlines()
    assert [line for line in found if not exists(line.partition(":")[2], ROOT)] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# Does `it` help?\n```sh\n# comment\n```\n")
    good = ["#here", "other.md", "other.md#does-it-help", "https://example.org/a"]
    bad = ["#there", "gone.md", "other.md#here", "other.md#comment"]
    page = tmp_path / "page.md"
    page.write_text("# Here\n" + " ".join(f"[`a`]({link})" for link in good + bad))
    assert broken_links(page) == bad
