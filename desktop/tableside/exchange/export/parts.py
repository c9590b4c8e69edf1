"""What an export is made of, whatever its version and format."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.table.charts.resistance_chart import Chart
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, number, say, signed
from tableside.table.core.player_view import Card, Line

PAGE = 100


class Heading(NamedTuple):
    """The start of a scene, which may have no title."""

    title: str


class Passage(NamedTuple):
    """One entry. The players' version has the card alone."""

    card: Card
    time: str = ""
    minor: bool = False
    secret: str = ""
    """How it was kept from the players, and what they got instead."""


class Plot(NamedTuple):
    title: str
    chart: Chart


Part = Heading | Passage | Plot | None
"""One part of an export.

None comes after each page that is read, so that whoever waits for parts can do something else.
"""


def log_in_order(log: LogReader, last: int) -> Iterator[Entry | None]:
    """Yields the entries from the oldest, and None after each page.

    It ends at the id `last`, since play may go on meanwhile.
    """
    after = None
    while page := [entry for entry in log.entries_after(after, PAGE) if int(entry.id) <= last]:
        yield from page
        yield None
        after = page[-1].id


def sum_in_words(line: Line) -> str:
    """Returns what follows the dice, such as "+ 3 = 12"."""
    words = [signed(line.bonus, " ")] if line.bonus and line.dice else []
    if line.total is not None and (words or [die.face for die in line.dice] != [line.total]):
        words.append(f"= {number(line.total)}" if line.dice else number(line.total))
    return " ".join(words)


def rolls_in_words(card: Card) -> list[str]:
    several = len(card.lines) > 1
    rolls = []
    for line in card.lines:
        faces = [number(die.face) if die.kept else f"({number(die.face)})" for die in line.dice]
        numbers = joined([joined([*faces, sum_in_words(line)], " "), line.target], ", ")
        rolls.append(
            say(joined([line.who, joined([numbers, line.verdict], ", ")], ": ") if several else numbers)
        )
    return [roll for roll in rolls if roll]


def notes_in_words(card: Card) -> list[str]:
    meters = (joined([meter.label, meter.value], " ") for meter in card.meters)
    return [say(note) for note in (*card.notes, *meters) if note]
