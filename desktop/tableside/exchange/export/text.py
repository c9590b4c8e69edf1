"""The export as Markdown, or as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from tableside.exchange.cells import as_text
from tableside.exchange.export.parts import Chapter, Heading, Part, Passage, notes_in_words, rolls_in_words
from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.typed_text import without_controls

# Also what the common dialects add: tables, strike-through, formulas, and links made of bare addresses.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$^{}@]|:(?=//|\w+:)|(?<=www)\.|=(?==)", re.IGNORECASE)
_COLUMNS = ("scene", "event", "description", "rolls", "total", "verdict", "notes")
_GM_COLUMNS = ("time", "secret")


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(without_controls(text).split()))


def markdown(parts: Iterable[Part], title: str, warning: str) -> Iterator[str]:
    yield f"# {_plain(title)}\n"
    if warning:
        yield f"\n> **{_plain(warning)}**\n"
    time, gap = "", "\n"
    for part in parts:
        text = ""
        if isinstance(part, Chapter):
            text, time, gap = f"\n# {_plain(say(joined([part.title, part.date])))}\n", "", "\n"
        elif isinstance(part, Heading):
            text, time, gap = f"\n## {_plain(part.title or _('New scene'))}\n", "", "\n"
        elif isinstance(part, Passage):
            if part.time and part.time != time:
                text, time, gap = f"\n### {_plain(part.time)}\n", part.time, "\n"
            text, gap = f"{text}{gap}{''.join(_items(part))}", ""
        yield text


def _items(first: Passage) -> Iterator[str]:
    time = first.time
    for one in (first, *first.following):
        yield f"{'  ' * one.depth}- {_item(one, '' if one.time == time else one.time)}\n"
        time = one.time


def _item(passage: Passage, time: str) -> str:
    card, mark = passage.card, "*" if passage.minor else "**"
    title = f"{mark}{_plain(say(card.title)) or '…'}{mark}"
    head = f"{title}: {_plain(say(card.subtitle))}" if card.subtitle else title
    rest = [*rolls_in_words(card), say(card.verdict), *notes_in_words(passage), time]
    secret = f"🔒 *{_plain(passage.mark)}*" if passage.mark else ""
    return " · ".join(filter(None, [head, *map(_plain, rest), secret]))


def table(parts: Iterable[Part], for_gm: bool, separator: str, by_evening: bool) -> Iterator[str]:
    columns = (*_COLUMNS, *_GM_COLUMNS) if for_gm else _COLUMNS
    yield _row([*columns, *["evening"] * by_evening], separator)
    scene, evening = "", [""] * by_evening
    for part in parts:
        if isinstance(part, Chapter):
            evening = [str(part.number)]
        elif isinstance(part, Heading):
            scene = part.title
        yield (
            _row([*_cells(scene, part)[: len(columns)], *evening], separator)
            if isinstance(part, Passage)
            else ""
        )


def _cells(scene: str, passage: Passage) -> list[str]:
    card = passage.card
    total = card.lines[0].total if len(card.lines) == 1 else None
    return [
        scene,
        say(card.title),
        say(card.subtitle),
        " · ".join(rolls_in_words(card)),
        "" if total is None else str(total),
        say(card.verdict),
        " · ".join(notes_in_words(passage)),
        passage.time,
        passage.secret,
    ]


def _row(cells: Iterable[str], separator: str) -> str:
    line = io.StringIO()
    # Controls go first, since one could hide the start of a formula.
    csv.writer(line, delimiter=separator).writerow(as_text(without_controls(cell)) for cell in cells)
    return line.getvalue()
