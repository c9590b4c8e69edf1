"""What an export is made of, whatever its version and format."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.dice.words import face_words, listed_faces
from tableside.table.charts.resistance_chart import Chart
from tableside.table.core.ledger import LogReader
from tableside.table.core.log import Entry
from tableside.table.core.messages import Text, joined, number, say, signed
from tableside.table.core.player_view import Card, Line
from tableside.table.journal.evenings import Sitting, date_of, title_of
from tableside.table.stage.exchanges import Told
from tableside.table.stage.stories import Retold

PAGE = 100


class Heading(NamedTuple):
    """The start of a scene, which may have no title."""

    title: str
    at: int = 0
    """Its place in the sequence of ids, which tells its evening; 0 where that is of the part before it."""


class Chapter(NamedTuple):
    """The start of an evening."""

    number: int
    sitting: Sitting

    @property
    def title(self) -> str:
        return title_of(self.number, self.sitting)

    @property
    def date(self) -> str:
        return date_of(self.sitting)


class Passage(NamedTuple):
    """One entry. The players' version has only its card."""

    told: Told
    time: str = ""
    minor: bool = False
    secret: str = ""
    """How it was kept from the players, and what they got instead."""
    seen: Told | None = None
    """In the GM's version, the card that they got."""
    differs: bool = False
    """That card is not all of it, so `secret` is to quote it."""
    remarks: tuple[Text, ...] = ()
    """What the GM's version adds to the card's notes."""
    retold: Retold | None = None
    """How it reads in its exchange, once that is known."""
    following: tuple["Passage", ...] = ()
    """The rest of the exchange that it opens, where a format keeps that together."""
    at: int = 0
    """As for a heading. In the players' version it is when they were shown it."""

    @property
    def card(self) -> Card:
        return self.retold.card if self.retold else self.told.card

    @property
    def depth(self) -> int:
        return self.retold.depth if self.retold else 0

    @property
    def mark(self) -> str:
        """What a page says of its secrecy. Its head says that turns, set-up and notes were never shown."""
        return "" if self.minor and not self.card.part else self.secret


class Plot(NamedTuple):
    title: str
    chart: Chart


Part = Chapter | Heading | Passage | Plot | None
"""One part of an export.

None comes after each page that is read, so that whoever waits for parts can do something else.
"""


def log_in_order(log: LogReader, last: int, first: int = 0) -> Iterator[Entry | None]:
    """Yields the entries from the id `first` on, and None after each page.

    It ends at the id `last`, since play may go on meanwhile.
    """
    after = str(first - 1) if first > 1 else None
    while page := [entry for entry in log.entries_after(after, PAGE) if int(entry.id) <= last]:
        yield from page
        yield None
        after = page[-1].id


def sum_in_words(line: Line) -> str:
    """Returns what follows the dice, such as "+ 3 = 12"."""
    words = [signed(line.bonus, " ")] if line.bonus and line.dice else []
    if line.total is not None and (
        words or [face_words(die).strip("()") for die in line.dice] != [number(line.total)]
    ):
        words.append(f"= {number(line.total)}" if line.dice else number(line.total))
    return " ".join(words)


def rolls_in_words(card: Card) -> list[str]:
    several = len(card.lines) > 1
    rolls = []
    for line in card.lines:
        numbers = joined([joined([listed_faces(line.dice), sum_in_words(line)], " "), line.target], ", ")
        rolls.append(
            say(joined([line.who, joined([numbers, line.verdict], ", ")], ": ") if several else numbers)
        )
    return [roll for roll in rolls if roll]


def notes_in_words(passage: Passage) -> list[str]:
    card = passage.card
    meters = (joined([meter.label, meter.value], " ") for meter in card.meters)
    return [say(note) for note in (*card.notes, *passage.remarks, *meters) if note]
