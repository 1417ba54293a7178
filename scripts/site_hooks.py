"""For MkDocs: makes the README the first page and the menu, and brings in the linked sources."""

import re
from pathlib import Path
from typing import Any

from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
SECTION_OR_PAGE = re.compile(r"^\| (?:([^|\[]+) \| \|$|\[([^]]+)\]\(docs/([^)]+)\))", re.MULTILINE)
LINK = re.compile(r"(?<=\]\()[^):#\s]+(?=[)#])")
CODE = re.compile(r"(^ *```.*?^ *```$)", re.MULTILINE | re.DOTALL)


def on_config(config: Any) -> None:
    sections: dict[str, list[dict[str, str]]] = {}
    pages: list[dict[str, str]] = []
    manual = (ROOT / "README.md").read_text("utf-8").partition("\n## Manual\n")[2]
    for section, title, page in SECTION_OR_PAGE.findall(manual):
        if section:
            pages = sections.setdefault(section, [])
        else:
            pages.append({title.replace("`", "").replace("<", "&lt;"): page})
    sections["Reference"].append({"C and C++ API": "api/index.html"})
    config.nav = [{"Home": "index.md"}, *({name: pages} for name, pages in sections.items())]


def on_files(files: Any, config: Any) -> None:
    files.append(File.generated(config, "index.md", abs_src_path=str(ROOT / "README.md")))
    for path in (reference := ROOT / "build" / "reference").rglob("*.*"):
        name = f"api/{path.relative_to(reference)}"
        files.append(File.generated(config, name, abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: Any, config: Any, files: Any) -> str:
    def address(link: re.Match[str]) -> str:
        target = (Path(page.file.abs_src_path).parent / link[0]).resolve()
        if target == ROOT / "README.md":
            return "index.md"
        if target.is_relative_to(DOCS) and not target.is_relative_to(DOCS / "examples"):
            return str(target.relative_to(DOCS))
        if not target.is_file():
            return link[0]
        name = f"sources/{target.relative_to(ROOT)}.txt"  # So that a browser shows it.
        if files.get_file_from_path(name) is None:
            files.append(File.generated(config, name, abs_src_path=str(target)))
        return name

    parts = CODE.split(markdown)
    return "".join(part if i % 2 else LINK.sub(address, part) for i, part in enumerate(parts))
