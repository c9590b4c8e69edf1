"""Where a grid's headers are, and whether its characters run down the rows or across the columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from tableside.exchange.cells import as_typed
from tableside.exchange.roster.columns import TO_NOTES, Columns
from tableside.exchange.roster.grid import Grid, RosterError, letters
from tableside.exchange.roster.number_cells import is_dash, is_number
from tableside.exchange.roster.spellings import HERO, NO_HERO, NONE, folded
from tableside.i18n import _

HEADERS_WITHIN = 100
_MARGIN_COLUMNS = 10
NO_HEADERS = -1
_TELLING_CELLS = 100


class Headers(NamedTuple):
    known: int
    by_column: bool
    line: int
    """The index of their row or column, or NO_HEADERS."""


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
    found: Headers

    def line_name(self, line: int) -> str:
        return _column_name(line) if self.by_column else _row_name(line)

    def place_name(self, place: int) -> str:
        return _row_name(place) if self.by_column else _column_name(place)

    def place_mark(self, place: int) -> str:
        return str(place + 1) if self.by_column else letters(place)

    def cell_name(self, line: int, place: int) -> str:
        row, column = (place, line) if self.by_column else (line, place)
        return _("Row {row}, column {column}").format(row=row + 1, column=letters(column))

    def filled(self, place: int) -> list[str]:
        """Returns what the characters have in one place, without the empty cells."""
        return [cell for _line, cells in self.lines if place < len(cells) and (cell := cells[place].strip())]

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


def _header_lines(rows: Sequence[Sequence[str]]) -> Iterator[tuple[bool, int, Sequence[str]]]:
    """Yields the first rows and then the first columns, with whether each is a column, and its index."""
    top = rows[:HEADERS_WITHIN]
    yield from ((False, index, row) for index, row in enumerate(top))
    left = zip_longest(*(row[:_MARGIN_COLUMNS] for row in top), fillvalue="")
    yield from ((True, index, column) for index, column in enumerate(left))


def _sides(rows: Sequence[Sequence[str]], columns: Columns) -> set[str]:
    """Returns the cells such as "PC" and "Monster", which stand under headers as often as they are one.

    "Character" is one only in a column that also has a word for a foe.
    """
    sides = set()
    untitled = (row[:_TELLING_CELLS] for row in rows[:HEADERS_WITHIN] if sum(map(bool, row)) > 1)
    for column in zip_longest(*untitled, fillvalue=""):
        foes = {cell for cell in set(column) if folded(cell) in NO_HERO}
        heroes = (cell for cell in set(column) if folded(cell) in HERO)
        sides |= foes | {cell for cell in heroes if foes or columns.meaning(cell) != "name"}
    return sides


def _known(line: Sequence[str], by_column: bool, columns: Columns, all_sides: set[str]) -> int:
    """Counts the columns that a line names, and Name twice. A character's own cells count for nothing."""
    cells = [cell for cell in line[:_TELLING_CELLS] if cell]
    named = {cell: id for cell in cells if (id := columns.any_meaning(cell)) != TO_NOTES}
    if not named:
        return 0
    sides = [cell for cell in cells if cell in all_sides]
    plain = {id for cell, id in named.items() if cell not in sides}
    if "name" not in plain and len(plain) < 2 and any(map(is_number, cells)):
        return 0
    if not plain and ("name" not in named.values() or (by_column and (sides[1:] or line[0] not in named))):
        return 0
    return len(set(named.values())) + ("name" in map(columns.meaning, named))


def find_headers(rows: Sequence[Sequence[str]], columns: Columns) -> Headers:
    """Finds the headers: the first of the lines that name the most columns.

    If none names any, it takes the first row that is no title, unless that holds a number.
    """
    if not (widths := [sum(map(bool, row)) for row in rows[:HEADERS_WITHIN]]):
        return Headers(0, False, NO_HEADERS)
    first = next((index for index, width in enumerate(widths) if width * 2 > max(widths)), 0)
    has_number = any(is_number(cell) or is_dash(cell) or folded(cell) in NONE for cell in rows[first])
    best = Headers(0, False, NO_HEADERS if has_number else first)
    sides = _sides(rows, columns)
    for by_column, index, line in _header_lines(rows):
        known = _known(line, by_column, columns, sides)
        # One word is too little for a title ("Monsters"), or for what follows a character's row.
        if by_column:
            is_doubtful = bool(line[0]) and (has_number or columns.any_meaning(line[0]) == TO_NOTES)
        else:
            is_doubtful = widths[index] == 1 < widths[first] or (has_number and index > first)
        if known > max(best.known, is_doubtful):
            best = Headers(known, by_column, index)
    return best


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


def possible_headers(grid: Grid) -> dict[Headers, str]:
    """Returns the rows and columns that the GM can choose as the headers, with the first cells of each."""
    return {
        Headers(0, by_column, index): ", ".join(islice(filter(str.strip, line), 4))
        for by_column, index, line in _header_lines(grid.rows)
        if any(map(str.strip, line))
    }


def _title_rows(lines: Sequence[tuple[int, list[str]]]) -> int:
    """Counts the lone cells above a table that has no headers. A row like those below it is no title."""
    first = next((at for at, (_index, cells) in enumerate(lines) if sum(map(bool, cells)) > 1), 0)
    while first and lines[first - 1][0] + 1 == lines[first][0] and len(lines[first - 1][1]) > 1:
        first -= 1
    is_hint = first < len(lines) and lines[first][1][0] == "sep="
    return first + is_hint


def layout_of(grid: Grid, columns: Columns, chosen: Headers | None = None) -> Layout:
    found = chosen or find_headers(grid.rows, columns)
    all_lines = grid.rows
    if found.by_column:
        all_lines = [list(line) for line in zip_longest(*all_lines, fillvalue="")]
    written = (
        [""] * max(map(len, all_lines), default=0) if found.line == NO_HEADERS else all_lines[found.line]
    )
    filled = [(index, cells) for index, cells in enumerate(all_lines) if "".join(cells).strip()]
    lines = [(index, cells) for index, cells in filled if index > found.line and cells != written]
    if found.line == NO_HEADERS:
        lines = lines[_title_rows(lines) :]
    if found.by_column and not lines:
        # The headers stand to the right of the characters.
        lines = [(index, cells) for index, cells in filled if index < found.line]
    headers = [" ".join(as_typed(cell).split()) for cell in written]
    return Layout(grid.name, headers, lines, found.by_column, len(written), found)
