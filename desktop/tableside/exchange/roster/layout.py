"""Where a grid's headers are, and whether its characters run down the rows or across the columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from tableside.exchange.cells import as_typed
from tableside.exchange.roster.columns import TO_NOTES, Columns
from tableside.exchange.roster.grid import Grid, RosterError, letters
from tableside.i18n import _

HEADERS_WITHIN = 100
_MARGIN_COLUMNS = 10
_TELLING_CELLS = 100


class Headers(NamedTuple):
    known: int
    by_column: bool
    line: int


@dataclass(frozen=True)
class Layout:
    """A grid seen as headers and lines.

    A line is one character's row or column, and a place is a position along it.
    """

    sheet: str
    headers: list[str]
    lines: list[tuple[int, list[str]]]
    """The characters' lines, each with its index in the grid."""
    by_column: bool
    width: int
    """The number of places in the table. Cells beyond them have slipped out of it."""

    def line_name(self, line: int) -> str:
        return _column_name(line) if self.by_column else _row_name(line)

    def place_name(self, place: int) -> str:
        return _row_name(place) if self.by_column else _column_name(place)

    def place_mark(self, place: int) -> str:
        return str(place + 1) if self.by_column else letters(place)

    def cell_name(self, line: int, place: int) -> str:
        row, column = (place, line) if self.by_column else (line, place)
        return _("Row {row}, column {column}").format(row=row + 1, column=letters(column))

    def sample(self, place: int) -> str:
        if place not in self._samples:
            cells = (cells[place] for _line, cells in self.lines if place < len(cells))
            self._samples[place] = next(filter(str.strip, cells), "")
        return self._samples[place]

    @cached_property
    def _samples(self) -> dict[int, str]:
        """Holds the samples found so far, so that an empty column is searched to its end only once."""
        return {}


def _row_name(row: int) -> str:
    return _("Row {row}").format(row=row + 1)


def _column_name(column: int) -> str:
    return _("Column {column}").format(column=letters(column))


def find_headers(rows: Sequence[Sequence[str]], columns: Columns) -> Headers:
    """Finds the headers: the first of the lines that name the most columns.

    If none names any, it takes the first row of most cells.
    """
    top = rows[:HEADERS_WITHIN]
    left = zip_longest(*(row[:_MARGIN_COLUMNS] for row in top), fillvalue="")

    def known(line: Sequence[str]) -> int:
        found = {columns.meaning(cell) for cell in line[:_TELLING_CELLS] if cell} - {TO_NOTES}
        return len(found) + ("name" in found)

    candidates = [Headers(known(row), False, index) for index, row in enumerate(top)]
    candidates += [Headers(known(column), True, index) for index, column in enumerate(left)]
    best = max(candidates, key=lambda headers: headers.known, default=Headers(0, False, 0))
    if best.known or not top:
        return best
    return Headers(0, False, max(range(len(top)), key=lambda index: min(2, sum(map(bool, top[index])))))


def filled_grids(grids: Sequence[Grid], columns: Columns) -> list[Grid]:
    """Returns the sheets that hold anything, the likeliest roster first."""

    def rank(grid: Grid) -> tuple[bool, bool, bool, int]:
        headers = find_headers(grid.rows, columns)
        is_bare = not headers.by_column and not any(map(any, grid.rows[headers.line + 1 :]))
        return not headers.known, grid.hidden, is_bare, -headers.known

    filled = [grid for grid in grids if any(map(any, grid.rows))]
    if not filled:
        raise RosterError(_("It is empty."))
    return sorted(filled, key=rank) if len(filled) > 1 else filled


def layout_of(grid: Grid, columns: Columns) -> Layout:
    found = find_headers(grid.rows, columns)
    all_lines = grid.rows
    if found.by_column:
        all_lines = [list(line) for line in zip_longest(*all_lines, fillvalue="")]
    written = all_lines[found.line]
    filled = [(index, cells) for index, cells in enumerate(all_lines) if "".join(cells).strip()]
    lines = [(index, cells) for index, cells in filled if index > found.line and cells != written]
    if found.by_column and not lines:
        # The headers stand to the right of the characters.
        lines = [(index, cells) for index, cells in filled if index < found.line]
    headers = [" ".join(as_typed(cell).split()) for cell in written]
    return Layout(grid.name, headers, lines, found.by_column, len(written))
