"""Reads the text of one random table: its die, its rows with their chances, and what is wrong with it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tableside.dice import DiceError, Expression, distribution, is_quick, parse, written
from tableside.i18n import _, language
from tableside.table.core.messages import number
from tableside.table.preparation.random_tables.pasted import Numbers, PastedLine, read_pasted

MOST_ROWS, LONGEST_ROW, MOST_TOTALS = 1_000, 1_000, 1_000

_USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
_TENS_AND_UNITS = "d6*10+d6"
_AMOUNT = r"(?:[0-9]{0,4}[dDwW][0-9]{1,5}|[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7})(?![0-9])"
_DICE = (
    r"(?:[0-9]{1,9}[dDwW](?:[0-9]{1,9}|%)(?![0-9])|[dwW](?:[0-9]{1,9}|%)(?![^\Wx]))(?:k[hl][0-9]{1,3})?"
    rf"(?:(?: ?[+*x×] ?|[-−]){_AMOUNT})*"
)
_PIECE = re.compile(rf"`(?P<kept>[^`]+)`|\[\[?(?P<name>[^\[\]]+)\]\]?|(?<!\w)(?P<dice>{_DICE})")
_SIGNS = str.maketrans({"x": "*", "×": "*", "−": "-", ",": ""})


class Named(NamedTuple):
    """The name of another table, in a row."""

    name: str


Piece = str | Expression | Named


@dataclass(frozen=True)
class Row:
    line: int
    first: int
    last: int
    text: str
    pieces: tuple[Piece, ...] = ()
    chance: Fraction = Fraction()

    @property
    def totals(self) -> str:
        return _span(self.first, self.last)


class Problem(NamedTuple):
    line: int
    """0 if it is about the whole table."""
    words: str
    blocks: bool = True
    """The table cannot be rolled on until it is mended."""

    def __str__(self) -> str:
        return _("Line {n}: {problem}").format(n=self.line, problem=self.words) if self.line else self.words


@dataclass(frozen=True)
class ReadTable:
    die: str = ""
    rows: tuple[Row, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def die_name(self) -> str:
        return "d66" if self.die == _TENS_AND_UNITS else self.die

    def row_for(self, total: int) -> Row | None:
        return next((row for row in self.rows if row.first <= total <= row.last), None)


def _span(first: int, last: int) -> str:
    return number(first) if first == last else f"{number(first)}–{number(last)}"


def _pieces(text: str) -> Iterator[Piece]:
    """Yields the words, dice and names of a row. Raises DiceError."""
    end = 0
    for found in _PIECE.finditer(text):
        yield text[end : found.start()]
        inner, end = (found["name"] or found["dice"] or "").strip(), found.end()
        if re.fullmatch(_DICE, inner):
            yield parse(inner.translate(_SIGNS))
        else:
            yield Named(inner) if inner else found["kept"] or found[0]
    yield text[end:]


def _die_for(low: int, high: int, is_open: bool) -> str:
    """Returns the die that a table's lowest and highest numbers call for."""
    if (low, high) == (11, 66):
        return "d66"
    if low == 0:
        return f"d{high + 1}-1"
    for sides in _USUAL_SIDES if low <= 4 else ():
        if low * sides == high or (is_open and high < low * sides < 2 * high):
            return f"{low if low > 1 else ''}d{sides}"
    return f"d{high}"


def _odds(die: str) -> Mapping[int, Fraction]:
    """Raises DiceError."""
    dice = parse(die)
    if dice.high - dice.low >= MOST_TOTALS or not is_quick(dice):
        reason = _("{die} is too large for a table. Use a smaller die, such as d100.")
        raise DiceError(reason.format(die=written(die)))
    return distribution(dice)


def _plain(die: str, lines: Sequence[PastedLine], problems: list[Problem]) -> tuple[str, list[Row]]:
    own = f"d{len(lines)}"
    die = _TENS_AND_UNITS if (die, len(lines)) == ("d66", 36) else die or own
    if len(totals := list(_odds(die))) != len(lines):
        reason = _("The rows do not fit {die}, so each has the same chance.").format(die=written(die))
        problems.append(Problem(0, reason, blocks=False))
        return _plain(own, lines, problems)
    return die, [Row(one.number, total, total, one.whole) for one, total in zip(lines, totals, strict=True)]


def _numbered(die: str, lines: Sequence[PastedLine], problems: list[Problem]) -> tuple[str, list[Row]]:
    found: list[tuple[Numbers, Row]] = []
    for line in lines:
        if numbers := line.numbers:
            found.append((numbers, Row(line.number, numbers.first, numbers.last, line.rest)))
            continue
        numbers, above = found.pop()
        found.append((numbers, replace(above, text=f"{above.text} {line.whole}".strip())))
        if above.text:
            reason = _("It has no number, so it is read as part of the row above.")
            problems.append(Problem(line.number, reason, blocks=False))
    low = min(min(1, numbers.first) if numbers.or_less else numbers.first for numbers, _row in found)
    high = max(max(row.first, row.last) for _numbers, row in found)
    die = die or _die_for(low, high, any(numbers.or_more for numbers, _row in found))
    die = _TENS_AND_UNITS if die == "d66" and low > 10 else die
    dice = parse(die)
    return die, [
        replace(
            row,
            first=min(row.first, dice.low) if numbers.or_less and row.last == found[0][1].last else row.first,
            last=max(row.last, dice.high) if numbers.or_more else row.last,
        )
        for numbers, row in found
    ]


def _with_chances(die: str, rows: Sequence[Row], problems: list[Problem]) -> Iterator[Row]:
    odds, owners = _odds(die), dict[int, Row]()
    for row in rows:
        own = [total for total in odds if row.first <= total <= row.last]
        if row.first > row.last:
            problems.append(Problem(row.line, _("Put the lower number first.")))
        elif not own:
            reason = _("{die} cannot roll {totals}.").format(die=written(die), totals=row.totals)
            problems.append(Problem(row.line, reason, blocks=False))
        elif other := next((owners[total] for total in own if total in owners), None):
            shared = _span(max(row.first, other.first), min(row.last, other.last))
            reason = _("{totals} is in line {n} already.").format(n=other.line, totals=shared)
            problems.append(Problem(row.line, reason))
        fresh = [total for total in own if total not in owners]
        owners |= dict.fromkeys(fresh, row)
        yield replace(row, chance=sum((odds[total] for total in fresh), Fraction()))
    for is_covered, run in groupby(odds, owners.__contains__):
        if not is_covered:
            gap = list(run)
            near = next((row for row in rows if row.first > gap[-1]), rows[-1])
            reason = _("No row has {totals}.").format(totals=_span(gap[0], gap[-1]))
            problems.append(Problem(near.line, reason))


def _with_pieces(row: Row, problems: list[Problem]) -> Row:
    try:
        if len(row.text) > LONGEST_ROW:
            reason = _("A row has at most {most} characters.").format(most=LONGEST_ROW)
        elif row.text:
            return replace(row, pieces=tuple(filter(None, _pieces(row.text))))
        else:
            reason = _("Type something after the number.")
    except DiceError as error:
        reason = error.message
    problems.append(Problem(row.line, reason))
    return row


def read_table(text: str) -> ReadTable:
    """Returns how a table's text is read. The tables that it names are not looked at."""
    return _read(text, language())


@lru_cache(maxsize=256)
def _read(text: str, language: str) -> ReadTable:
    pasted, problems = read_pasted(text), list[Problem]()
    if not pasted.lines:
        return ReadTable(problems=(Problem(0, _("The table has no rows yet.")),))
    if beyond := pasted.lines[MOST_ROWS:]:
        reason = _("A table has at most {most} rows.").format(most=MOST_ROWS)
        return ReadTable(problems=(Problem(beyond[0].number, reason),))
    try:
        die, rows = (_numbered if pasted.lines[0].numbers else _plain)(pasted.die, pasted.lines, problems)
        rows = [_with_pieces(row, problems) for row in _with_chances(die, rows, problems)]
    except DiceError as error:
        return ReadTable(problems=(Problem(0, error.message),))
    return ReadTable(die, tuple(rows), tuple(sorted(problems)))
