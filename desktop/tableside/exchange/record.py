"""The evening's record as the players saw it."""

from collections.abc import Iterator

from tableside.table.disclosure import public_line
from tableside.table.ledger import LogReader
from tableside.table.log import Entry

_PAGE = 500


def _shown(log: LogReader) -> Iterator[Entry]:
    before = None
    while page := log.entries(before, _PAGE):
        yield from (entry for entry in page if entry.card)
        before = page[-1].id


def players_record(log: LogReader) -> str:
    """Plain text, a result a line: the cards that they were shown, in that order, and nothing else."""
    entries = sorted(_shown(log), key=lambda entry: (entry.shown_at, int(entry.id)))
    return "".join(f"{public_line(entry.card)}\n" for entry in entries)
