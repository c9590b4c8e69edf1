"""The evening's record as the players saw it."""

from collections.abc import Iterator

from tableside.table.disclosure import public_line
from tableside.table.ledger import LogReader
from tableside.table.player_view import Card

_PAGE = 500


def _cards(log: LogReader) -> Iterator[Card]:
    before = None
    while page := log.entries(before, _PAGE):
        yield from (entry.card for entry in page if entry.card)
        before = page[-1].id


def players_record(log: LogReader) -> str:
    """Plain text, a result a line, built from the cards that they were shown and nothing else."""
    return "".join(f"{public_line(card)}\n" for card in reversed(list(_cards(log))))
