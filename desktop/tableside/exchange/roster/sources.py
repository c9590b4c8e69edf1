"""The grids of a file, or of pasted cells."""

import csv
import io
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.grid import MOST_COLUMNS, MOST_TEXT, Grid, RosterError, check_extent, too_large
from tableside.exchange.roster.layout import HEADERS_WITHIN, find_headers
from tableside.i18n import _

_SEPARATORS = "\t;,|"
# What spreadsheets save in English and German. Among all code pages, a few names are too little to go by.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAMPLE = 200_000


def file_grids(path: Path, columns: Columns) -> list[Grid]:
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
    from charset_normalizer import from_bytes

    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if text is None or "\0" in str(text):
        raise RosterError(_("It is neither text nor a workbook. Save it as xlsx, ods or CSV in UTF-8."))
    return [text_grid(str(text), columns)]


def text_grid(text: str, columns: Columns) -> Grid:
    if len(text) > MOST_TEXT:
        raise too_large()
    # Spreadsheets save the empty rows below a table, at times a million of them.
    text = text.lstrip("\ufeff").rstrip(f"{_SEPARATORS} \r\n\x1a")
    separator = max(_SEPARATORS, key=lambda separator: _fit(text[:_SAMPLE], separator, columns))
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
    return find_headers(rows, columns).known, sum(map(len, rows))
