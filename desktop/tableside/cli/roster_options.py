"""The options by which `tableside import` is told how to read a roster."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from tableside.exchange.roster.columns import IGNORED, TO_NOTES, Columns
from tableside.exchange.roster.grid import Grid, RosterError, letters
from tableside.exchange.roster.guessing import Meanings
from tableside.exchange.roster.layout import NO_HEADERS, Headers, Layout
from tableside.exchange.roster.reading import Line
from tableside.exchange.roster.spellings import folded
from tableside.i18n import _

_WORDS = {"notes": TO_NOTES, "ignore": IGNORED}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", default="", metavar="NAME", help=_("the text encoding, such as cp1250"))
    headers = parser.add_mutually_exclusive_group()
    headers.add_argument("--header-row", metavar="N|none", help=_("the row that holds the headers"))
    headers.add_argument(
        "--header-column", metavar="LETTER", help=_("the column that holds them, with one character a column")
    )
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="COLUMN=MEANING",
        help=_("what a column means, as in B=Strength, Might=STR, C=notes or D=ignore"),
    )
    parser.add_argument("--heroes", choices=("all", "none"), help=_("make everyone a hero, or nobody"))
    parser.add_argument("--hero", action="append", default=[], metavar="NAME", help=_("make this one a hero"))
    parser.add_argument("--foe", action="append", default=[], metavar="NAME", help=_("make this one no hero"))


def chosen_headers(options: Namespace, grid: Grid) -> Headers | None:
    if (column := options.header_column) is not None:
        marks = [letters(index) for index in range(max(map(len, grid.rows)))]
        if column.upper() not in marks:
            raise RosterError(_("It has no column “{column}”.").format(column=column))
        return Headers(0, True, marks.index(column.upper()))
    if (row := options.header_row) is None:
        return None
    if row in ("none", "0"):
        return Headers(0, False, NO_HEADERS)
    if row not in (str(index + 1) for index in range(len(grid.rows))):
        raise RosterError(_("It has no row “{row}”.").format(row=row))
    return Headers(0, False, int(row) - 1)


def choose_meanings(options: Namespace, meanings: Meanings, layout: Layout, columns: Columns) -> None:
    for choice in options.column:
        column, equals, words = choice.rpartition("=")
        if not equals:
            raise RosterError(_("Write --column as COLUMN=MEANING, such as B=Strength."))
        meanings.choose(_place(layout, column.strip()), _meaning(columns, words.strip()))


def _place(layout: Layout, column: str) -> int:
    """Returns the place with this header, or else with this letter."""
    for names in (layout.headers, map(layout.place_mark, range(layout.width))):
        for place, name in enumerate(names):
            if column and name.casefold() == column.casefold():
                return place
    raise RosterError(_("It has no column “{column}”.").format(column=column))


def _meaning(columns: Columns, words: str) -> str:
    if words.casefold() in _WORDS:
        return _WORDS[words.casefold()]
    titles = columns.titles()
    titled = (id for id, title in titles.items() if folded(title) == folded(words))
    for meaning in (columns.meaning(words), next(titled, TO_NOTES), columns.likely_meaning(words)):
        if meaning != TO_NOTES:
            return meaning
    known = ", ".join([*_WORDS, *(title for id, title in titles.items() if id not in _WORDS.values())])
    wording = _("“{header}” is not on this game's sheet. A column can mean: {meanings}.")
    raise RosterError(wording.format(header=words, meanings=known))


def choose_heroes(options: Namespace, lines: Sequence[Line]) -> None:
    named = {name.casefold(): True for name in options.hero} | {
        name.casefold(): False for name in options.foe
    }
    for name in (*options.hero, *options.foe):
        if not any(line.name.casefold() == name.casefold() for line in lines):
            raise RosterError(_("Nobody in it is called “{name}”.").format(name=name))
    usual = options.heroes and options.heroes == "all"
    for line in lines:
        if (hero := named.get(line.name.casefold(), usual)) is not None:
            line.make_hero(hero)
