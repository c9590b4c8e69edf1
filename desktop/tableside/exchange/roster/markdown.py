"""The tables of a Markdown text."""

import re

from tableside.exchange.roster.grid import MOST_COLUMNS, MOST_ROWS, Grid, check_extent
from tableside.i18n import _

_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r":?-+:?")
_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)|\[\[([^\[\]]*+)\]\]")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")


def markdown_grids(text: str) -> list[Grid]:
    """Returns a grid for each set of headers, whose rows keep the numbers of their lines.

    The list is empty if the text holds no table.
    """
    lines = re.split(r"\r\n?|\n", text, maxsplit=MOST_ROWS)
    check_extent(len(lines), 0, 0)
    rows = [_cells(line) for line in lines]
    grids: dict[tuple[str, ...], Grid] = {}
    table, cells = None, 0
    for index, row in enumerate(rows):
        check_extent(0, len(row), cells := cells + len(row))
        if not row:
            table = None
        elif index + 1 < len(rows) and table is None and _is_rule(rows[index + 1]):
            name = _("Table in row {row}").format(row=index + 1)
            table = grids.setdefault(tuple(row), Grid([], name))
        if table is not None and not _is_rule(row):
            table.rows.extend([*[[]] * (index - len(table.rows)), list(map(_plain, row))])
    return list(grids.values())


def _cells(line: str) -> list[str]:
    if "|" not in line:
        return []
    inner = line.strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in _BAR.split(inner, maxsplit=MOST_COLUMNS)]


def _is_rule(row: list[str]) -> bool:
    return bool(row) and all(map(_RULE.fullmatch, row))


def _plain(cell: str) -> str:
    cell = _LINK.sub(r"\1\2", cell.replace("\\|", "|"))
    return found[2] if (found := _EMPHASIS.fullmatch(cell)) else cell
