"""The grids of a file, or of pasted cells."""

import csv
import io
import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.grid import (
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_TEXT,
    Grid,
    RosterError,
    check_extent,
    too_large,
)
from tableside.exchange.roster.layout import HEADERS_WITHIN, find_headers
from tableside.exchange.roster.markdown import markdown_grids
from tableside.exchange.roster.text_encodings import decoded
from tableside.i18n import _

_SEPARATORS = "\t;,|"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE = 200_000


def file_grids(path: Path, columns: Columns, encoding: str = "") -> list[Grid]:
    """Reads a file as one grid for each sheet. The contents tell the format, whatever the file is called."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_TEXT + 1)
    except OSError as error:
        raise RosterError(_("It cannot be read: {reason}.").format(reason=error.strerror)) from error
    if len(data) > MOST_TEXT:
        raise too_large()
    if data.startswith(_OLD_OFFICE):
        raise RosterError(_("It is an old or password-protected workbook. Save it as xlsx, ods or CSV."))
    if data.startswith(_ZIP):
        from tableside.exchange.roster.workbooks import workbook_grids

        return workbook_grids(data)
    text, encoding = decoded(data, encoding)
    if "\0" in text:
        raise RosterError(_("It is neither text nor a workbook. Save it as xlsx, ods or CSV in UTF-8."))
    try:
        return [replace(grid, encoding=encoding) for grid in text_grids(text, columns)]
    except RosterError as error:
        raise RosterError(str(error), encoding) from error


def text_grids(text: str, columns: Columns) -> list[Grid]:
    """Reads a text as the tables of Markdown, or else as one table of separated cells."""
    if len(text) > MOST_TEXT:
        raise too_large()
    text = text.lstrip("\ufeff")
    # Spreadsheets save the empty rows below a table, at times a million of them.
    table = text.rstrip(f"{_SEPARATORS} \r\n\x1a")
    separator = max(_SEPARATORS, key=lambda separator: _fit(table[:_SAMPLE], separator, columns))
    # A cell of a CSV file can hold Markdown too.
    tables = markdown_grids(text) if separator == "|" or text.lstrip().startswith("|") else []
    return tables or [_separated(_with_nicknames_quoted(table, separator), separator)]


def _with_nicknames_quoted(text: str, separator: str) -> str:
    """Quotes each cell that starts with a quotation and goes on after it, such as `"Big" Osk`."""
    inside = rf"[^{separator}\r\n]"
    cell = rf'(?<!{inside}) *+(?:("(?:[^"]++|"")*+") *+(?!{inside})|("[^"\r\n]*+"{inside}++))'

    def mended(found: re.Match[str]) -> str:
        if found[1] or found[2].count('"') % 2:
            return found[1] or found[2]
        return '"{}"'.format(found[2].replace('"', '""'))

    return re.sub(cell, mended, text, count=MOST_CELLS) if '"' in text else text


def _separated(text: str, separator: str) -> Grid:
    rows: list[list[str]] = []
    width = 0
    try:
        for row in csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True):
            rows.append(row)
            width = max(width, len(row))
            check_extent(len(rows), width, len(rows) * width)
    except csv.Error as error:
        wording = _("Row {row} has a quotation mark out of place, or a cell that never ends.")
        raise RosterError(wording.format(row=len(rows) + 1)) from error
    return Grid(rows)


def _lines(text: str) -> io.StringIO:
    return io.StringIO(text, newline=None)


def _fit(sample: str, separator: str, columns: Columns) -> tuple[int, int]:
    """Scores a separator by the headers that it brings out, and then by the cells."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        for row in islice(csv.reader(_lines(sample), delimiter=separator), HEADERS_WITHIN):
            rows.append(row[:MOST_COLUMNS])
    known = find_headers(rows, columns).known
    # A title such as "Monsters,,," names a column whatever the separator.
    return (known if known > 1 or any(row[1:] for row in rows) else 0), sum(map(len, rows))
