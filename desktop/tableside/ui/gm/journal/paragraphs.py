"""Words an evening, a scene or what a search finds as the paragraphs of the Journal."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.dispatcher import Table
from tableside.table.journal.evenings import Evening, date_of, end_of, evenings, title_of
from tableside.table.journal.notes import CAMPAIGN_NOTES, CampaignNotes
from tableside.table.journal.outline import (
    LoggedScene,
    entries_between,
    is_of_the_story,
    notes_of,
    scenes_between,
)
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage.exchanges import exchanges
from tableside.table.stage.log_cards import told_once, whole
from tableside.ui.gm.log.exchange import Exchange

_HELD, _KEPT = 80, 30
"""Exchanges are made of so many entries at a time, and one with any of the latest may still grow."""


class Place(NamedTuple):
    """An evening by its id, and one of its scenes by its start, or 0 for all of it."""

    evening: str
    scene: int = 0


class Paragraph(NamedTuple):
    look: Literal["evening", "scene", "notes", "event"]
    runs: Sequence[tuple[str, str]]
    """Its words, each stretch with a colour of the theme."""
    place: Place | None = None
    """Where a click on its first words leads."""


def scene_title(scene: LoggedScene) -> str:
    return scene.title or _("A scene without a title")


def _has_all(words: Sequence[str], text: str) -> bool:
    text = text.casefold()
    return all(word in text for word in words)


def _exchanges(state: State, entries: Iterator[Entry | None]) -> Iterator[Exchange | None]:
    held: dict[str, Entry] = {}

    def finished(kept: int) -> Iterator[Exchange]:
        latest = {*[*held][len(held) - kept :]}
        groups = sorted(exchanges(whole(state, one) for one in held.values()), key=lambda one: int(one[0].id))
        for cards in groups:
            if len(cards) < _HELD and any(one.id in latest for one in cards) and len(held) < 4 * _HELD:
                return
            yield Exchange([held.pop(one.id) for one in cards], cards)

    count = 0
    for entry in told_once(entries):
        if entry is None:
            yield None
        elif is_of_the_story(entry):
            held[entry.id], count = entry, count + 1
            if count % _HELD == 0:
                yield from finished(_KEPT)
    yield from finished(0)


def _reworded(exchange: Exchange) -> str:
    """Returns what the players read, where the GM chose other words for them."""
    cards = [one.card for one in exchange.entries if one.card and one.wordings]
    return (
        "  ·  " + _("The players saw: {line}").format(line="; ".join(map(public_line, cards)))
        if cards
        else ""
    )


def _searched(exchange: Exchange) -> str:
    """Returns an exchange's words, with the names and wordings by which the players know it."""
    public = (text for one in exchange.entries for text in (*one.names.values(), *one.wordings.values()))
    return " ".join([*(one.text() for one in exchange.worded.values()), *public])


def _event(exchange: Exchange) -> Paragraph:
    row = exchange.row(set())
    return Paragraph(
        "event",
        [
            (row.title, "muted" if row.minor and not row.news else "text"),
            (f": {row.description}" * bool(row.description), "text"),
            (f"  {row.score[0]}" * bool(row.score[0]), row.score[1]),
            (f"  ·  {row.detail}" * bool(row.detail), "secret" if row.secret else "muted"),
            (_reworded(exchange), "secret"),
        ],
    )


def events_of(table: Table, scene: LoggedScene, words: Sequence[str] = ()) -> Iterator[Paragraph | None]:
    """Yields what happened in a scene, one exchange to a paragraph, or only what has all the `words`."""
    for exchange in _exchanges(table.state, entries_between(table.ledger, scene.start, scene.end)):
        is_wanted = exchange and (not words or _has_all(words, _searched(exchange)))
        yield _event(exchange) if exchange and is_wanted else None


def _scene_heading(evening: Evening, scene: LoggedScene) -> Paragraph:
    remark = "  " + _("continued") if scene.continued else ""
    return Paragraph(
        "scene", [(scene_title(scene), "accent"), (remark, "muted")], Place(evening.id, scene.start)
    )


def _notes(text: str) -> Paragraph:
    return Paragraph("notes", [(text.strip(), "secret")])


def scenes_of(table: Table, evening: Evening) -> Iterator[LoggedScene | None]:
    return scenes_between(table.ledger, evening.start, end_of(table.state, evening))


def whole_evening(table: Table, evening: Evening) -> Iterator[Paragraph | None]:
    for scene in scenes_of(table, evening):
        if scene is None:
            yield None
            continue
        yield _scene_heading(evening, scene)
        if notes := notes_of(table.state, table.ledger, scene).strip():
            yield _notes(notes)
        yield from events_of(table, scene)


def _found_in_notes(text: str, words: Sequence[str]) -> list[Paragraph]:
    """Returns the lines with any of the words, if the notes have them all."""
    lines = [line for line in text.splitlines() if any(word in line.casefold() for word in words)]
    return [_notes("\n".join(lines))] if _has_all(words, text) else []


def _found_in_scene(
    table: Table, evening: Evening, scene: LoggedScene, words: Sequence[str]
) -> Iterator[Paragraph | None]:
    heading = [_scene_heading(evening, scene)]
    in_notes = _found_in_notes(notes_of(table.state, table.ledger, scene), words)
    if in_notes or _has_all(words, scene.title):
        yield from (heading.pop(), *in_notes)
    for event in events_of(table, scene, words):
        if event and heading:
            yield heading.pop()
        yield event


def found(table: Table, words: Sequence[str]) -> Iterator[Paragraph | None]:
    """Yields all that has the words, under its evening and scene. The latest evening comes first."""
    if in_notes := _found_in_notes(table.state.one(CampaignNotes).text, words):
        yield from (Paragraph("evening", [(say(CAMPAIGN_NOTES()), "text")]), *in_notes)
    for number, evening in reversed([*enumerate(evenings(table.state), 1)]):
        runs = [(title_of(number, evening), "text"), (f"  {date_of(evening)}", "muted")]
        heading = [Paragraph("evening", runs, Place(evening.id))]
        if _has_all(words, evening.name):
            yield heading.pop()
        for scene in scenes_of(table, evening):
            for paragraph in _found_in_scene(table, evening, scene, words) if scene else [None]:
                if paragraph and heading:
                    yield heading.pop()
                yield paragraph
