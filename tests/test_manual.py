"""The manual's links lead somewhere, and every page can be reached from the README."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [README, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each that stays within the project."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', re.sub("`[^`]*`", "", prose(page))):
        if "://" not in target:
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


def test_every_link_has_its_file_and_its_heading():
    found = [(page.name, file, anchor) for page in PAGES for file, anchor in links(page)]
    assert len(found) > len(PAGES)
    assert [link for link in found if not link[1].exists()] == []
    assert [(page, file, anchor) for page, file, anchor in found if anchor and anchor not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} == {README}
