"""The manual's pages, their sections and links, and the search through them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tableside import systems
from tableside.paths import resource

FIRST_PAGE = "first-evening"
_ORDER = (
    FIRST_PAGE,
    *("fights", "attacks", "journal", "rewards"),
    *systems.GAME_IDS,
    *systems.FILE_IDS,
    *("secrets", "screens", "shortcuts", "dice", "preparing", "random-tables", "import", "export", "files"),
    *("limits", "languages", "installing", "lines", "command-line"),
    *("own-game", "game-recipes", "game-file-keys", "formulas"),
)
_HEADING = re.compile(r"^#{1,3} (.+)$", re.MULTILINE)
_MARKUP = re.compile(r"\]\([^)]*\)|[`*\[|]|-{3,}")


@dataclass(frozen=True)
class Section:
    page: str
    anchor: str
    """Empty for the top of a page."""
    title: str
    words: str

    @property
    def place(self) -> str:
        return f"{self.page}#{self.anchor}" if self.anchor else self.page


def anchor_of(heading: str) -> str:
    """Returns a heading's anchor as GitHub makes it, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def file_named(name: str) -> Path | None:
    """Returns the file of this name, but only if it lies in the manual's own folder."""
    return next((path for path in resource("docs").iterdir() if path.name == name), None)


def source(page: str) -> str:
    return resource("docs", f"{page}.md").read_text(encoding="utf-8")


@cache
def pages() -> dict[str, list[Section]]:
    """Returns the sections of each page, in reading order. A page's first section is its top."""
    found = {path.stem for path in resource("docs").glob("*.md")}
    order = [*(page for page in _ORDER if page in found), *sorted(found.difference(_ORDER))]
    return {page: _sections(page) for page in order}


def sections() -> dict[str, Section]:
    return {section.place: section for page in pages().values() for section in page}


def follow(link: str, page: str) -> str:
    """Returns the place that a link on this page leads to, or nothing if that is not in the manual."""
    name, sign, anchor = link.partition("#")
    place = f"{name.removesuffix('.md') or page}{sign}{anchor}"
    return place if place in sections() else ""


def search(typed: str) -> list[Section]:
    """Returns the sections that have every word, ranked by their title and then by how often they say it."""
    words = typed.casefold().split()
    found = [
        section
        for section in sections().values()
        if all(word in f"{section.title} {section.words}".casefold() for word in words)
    ]

    def weight(section: Section) -> list[int]:
        return [sum(map(text.casefold().count, words)) for text in (section.title, section.words)]

    return sorted(found, key=weight, reverse=True)


def _sections(page: str) -> list[Section]:
    _before, *parts = (" ".join(_MARKUP.sub("", part).split()) for part in _HEADING.split(source(page)))
    return [
        Section(page, anchor_of(title) if place else "", title, words)
        for place, (title, words) in enumerate(zip(parts[::2], parts[1::2], strict=True))
    ]
