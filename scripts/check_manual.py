#!/usr/bin/env python3
"""Checks that the manual's code comes from tested sources, and that its links lead somewhere."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))
PLOTS = ROOT / "docs" / "plots"

# The tests build and run what is in these folders.
TESTED_FOLDERS = ["docs/examples", "fortran/example", "include", "samples", "test"]
SOURCES_BY_LANGUAGE = {
    "c": ["*.c"],
    "cpp": ["*.cpp", "*.hpp"],
    "cmake": ["CMakeLists.txt"],
    "fortran": ["*.f90"],
}
# Any other name, or none, would let an example slip past the check.
OTHER_LANGUAGES = {"sh", "console", "python", "text"}

BLOCK = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)
LINK = re.compile(r"\]\(([^)#\s]*)(?:#([^)\s]*))?\)")


def unindented(text: str) -> str:
    """The newlines at both ends make a search match whole lines only."""
    return "\n" + "".join(line.strip() + "\n" for line in text.splitlines())


def is_excerpt(code: str, language: str) -> bool:
    return any(
        unindented(code) in unindented(source.read_text("utf-8"))
        for folder in TESTED_FOLDERS
        for pattern in SOURCES_BY_LANGUAGE[language]
        for source in (ROOT / folder).rglob(pattern)
    )


def block_faults(page: Path) -> Iterator[str]:
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        start = code.partition("\n")[0].strip()
        if language in SOURCES_BY_LANGUAGE:
            if not is_excerpt(code, language):
                yield f"the block that starts '{start}' is in no tested source"
        elif language not in OTHER_LANGUAGES:
            yield f"the block that starts '{start}' has the unknown language '{language}'"


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def local_links(page: Path) -> Iterator[tuple[Path, str]]:
    for path, anchor in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def link_faults(page: Path) -> Iterator[str]:
    for target, anchor in local_links(page):
        if not target.exists():
            remedy = ": run scripts/plot_distributions.py" if target.parent == PLOTS else ""
            yield f"there is no file {target}{remedy}"
        elif anchor and anchor not in anchors(target):
            yield f"{target.name} has no heading #{anchor}"


def faults() -> Iterator[str]:
    for page in [README, *PAGES]:
        for fault in [*block_faults(page), *link_faults(page)]:
            yield f"{page.relative_to(ROOT)}: {fault}"
    listed = {target for target, _ in local_links(README)}
    yield from (f"README.md: no link to {page.name}" for page in PAGES if page not in listed)


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
