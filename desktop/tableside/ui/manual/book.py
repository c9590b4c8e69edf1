"""The manual's pages, their sections and links, and the search through them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tableside import systems
from tableside.i18n import N_
from tableside.paths import resource

FIRST_PAGE = "first-evening"
PARTS = {
    N_("Getting started"): (FIRST_PAGE, "installing", "languages"),
    N_("At the table"): (
        "people",
        "rolling",
        "fights",
        "damage",
        "reactions",
        "log",
        "rewards",
        "dice",
        "lines",
    ),
    N_("The players’ screen"): ("screens", "displays", "secrets"),
    N_("Preparing"): ("preparing", "forecast", "attacks", "random-tables", "import"),
    N_("Between evenings"): ("journal", "export", "files", "trouble"),
    N_("The games"): (*systems.GAME_IDS, *systems.FILE_IDS),
    N_("Your own game"): ("own-game", "game-recipes", "game-file-keys", "formulas"),
    N_("Looking things up"): ("shortcuts", "command-line", "limits"),
}
"""The headings of the contents, each with its pages in reading order."""
_HEADING = re.compile(r"^#{1,3} (.+)$", re.MULTILINE)
_MARKUP = re.compile(r"!?\[|\]\([^)]*\)|[`*|]|-{3,}")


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


def picture_at(link: str) -> Path | None:
    """Returns the picture that a link leads to, but only if it is one of the manual's own."""
    pictures = resource("docs", "pictures").iterdir()
    return next((path for path in pictures if link == f"pictures/{path.name}"), None)


def source(page: str) -> str:
    return resource("docs", f"{page}.md").read_text(encoding="utf-8")


@cache
def pages() -> dict[str, list[Section]]:
    """Returns the sections of each page, in reading order. A page's first section is its top."""
    found = {path.stem for path in resource("docs").glob("*.md")}
    return {page: _sections(page) for part in PARTS.values() for page in part if page in found}


def sections() -> dict[str, Section]:
    return {section.place: section for page in pages().values() for section in page}


def contents(open_page: str) -> list[str]:
    """Returns the heading of each part and then its pages, with the sections of the page that is open."""
    listed = []
    for heading, part in PARTS.items():
        listed.append(heading)
        for page in part:
            listed += [one.place for one in pages().get(page, ()) if page == open_page or not one.anchor]
    return listed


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
