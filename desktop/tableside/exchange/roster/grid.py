"""Cells as a spreadsheet holds them, and how many of them are read."""

from dataclasses import dataclass

from tableside.i18n import _

MOST_MEGABYTES = 20
MOST_ROWS = 10_000
MOST_COLUMNS = 1_100
MOST_CELLS = 1_000_000
MOST_TEXT = MOST_MEGABYTES * 10**6


class RosterError(Exception):
    """The refusal of a whole roster. Its text is one translated line: the cause, and what to do."""

    def __init__(self, text: str, encoding: str = "") -> None:
        super().__init__(text)
        self.encoding = encoding
        """The encoding in which the file was read, if it is text."""


class DateCell(str):
    """What a workbook holds as a date or a time, and so is never a number."""


@dataclass(frozen=True)
class Grid:
    """The cells of one sheet, starting at A1. Rows may differ in length."""

    rows: list[list[str]]
    name: str = ""
    hidden: bool = False
    encoding: str = ""
    """The encoding in which it was read, if it comes from a text file."""


def letters(column: int) -> str:
    """Returns the letters of a column that is counted from 0: A, B, and on to AA."""
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def too_large() -> RosterError:
    return RosterError(
        _("It is larger than {most} MB. Save the roster by itself.").format(most=MOST_MEGABYTES)
    )


def check_extent(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_ROWS:
        wording, most = _("It has more than {most:,} rows. Save the roster by itself."), MOST_ROWS
    elif columns > MOST_COLUMNS:
        wording, most = _("It has more than {most:,} columns. Save the roster by itself."), MOST_COLUMNS
    elif cells > MOST_CELLS:
        wording, most = _("It has more than {most:,} cells. Save the roster by itself."), MOST_CELLS
    else:
        return
    raise RosterError(wording.format(most=most))
