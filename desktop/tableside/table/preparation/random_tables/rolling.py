"""Rolls on a random table, and checks beforehand that the tables which it names can be rolled on too."""

import re
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from tableside.dice import DiceError, Expression, parse, throw, written
from tableside.dice.errors import excerpt
from tableside.i18n import _
from tableside.table.core.log import Result
from tableside.table.core.messages import Message, number
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.preparation.random_tables.kept import (
    RESULT,
    ROLLED,
    THROWN,
    THROWN_BY_HAND,
    RandomTable,
    by_name,
)
from tableside.table.preparation.random_tables.reading import (
    Named,
    Piece,
    Problem,
    ReadTable,
    Row,
    read_table,
)
from tableside.table.secrecy.disclosure import TEXT
from tableside.table.secrecy.publishing import log
from tableside.table.stage.handouts import LONGEST_TEXT

DEEPEST, MOST_ROLLS = 10, 100


class Drawn(NamedTuple):
    """What one roll on a table came to."""

    total: int
    text: str


class _Size(NamedTuple):
    """The most that a roll on a table can take."""

    rolls: int = 0
    characters: int = 0
    depth: int = 0


_ROLL_ON = re.compile(r"\b(?:on|auf) (?:the |der )?(.{1,100}?)(?: table)?\.?$", re.IGNORECASE)


class _Fault(Exception):
    """A row cannot be rolled."""


class _Checker:
    """Walks through the tables that rows name, and looks at each only once."""

    def __init__(self, known: Mapping[str, RandomTable]) -> None:
        self._known = known
        self._sizes: dict[str, _Size] = {}
        self._faults: dict[str, str] = {}

    def row(self, row: Row, path: tuple[RandomTable, ...]) -> _Size:
        """Raises _Fault. `path` is the tables that led to the row, with its own last."""
        sizes = [self._piece(piece, path) for piece in row.pieces]
        rolls, characters = sum(one.rolls for one in sizes) + 1, sum(one.characters for one in sizes)
        if rolls > MOST_ROLLS:
            raise _Fault(_("It can take more than {most} rolls.").format(most=MOST_ROLLS))
        if characters > LONGEST_TEXT:
            raise _Fault(_("Its result can be longer than {most} characters.").format(most=LONGEST_TEXT))
        return _Size(rolls, characters, max((one.depth for one in sizes), default=0) + 1)

    def _piece(self, piece: Piece, path: tuple[RandomTable, ...]) -> _Size:
        if isinstance(piece, str):
            return _Size(characters=len(piece))
        if isinstance(piece, Expression):
            return _Size(1, max(len(str(piece.low)), len(str(piece.high))))
        if (table := self._known.get(piece.name.casefold())) is None:
            raise _Fault(_("No table is called “{name}”.").format(name=excerpt(piece.name)))
        if table.id in (ids := [one.id for one in path]):
            circle = " › ".join(one.name for one in (*path[ids.index(table.id) :], table))
            raise _Fault(_("Tables name each other in a circle: {tables}.").format(tables=circle))
        if len(path) >= DEEPEST or len(path) + (size := self._table(table, path)).depth > DEEPEST:
            raise _Fault(_("Tables name each other more than {most} deep.").format(most=DEEPEST))
        return size

    def _table(self, table: RandomTable, path: tuple[RandomTable, ...]) -> _Size:
        if table.id not in self._sizes and table.id not in self._faults:
            read = read_table(table.text)
            try:
                if problem := next((one for one in read.problems if one.blocks), None):
                    raise _Fault(_needs_mending(table, problem))
                sizes = [self.row(row, (*path, table)) for row in read.rows]
                self._sizes[table.id] = _Size(*map(max, zip(*sizes, strict=True)))
            except _Fault as fault:
                self._faults[table.id] = str(fault)
        if table.id in self._faults:
            raise _Fault(self._faults[table.id])
        return self._sizes[table.id]


def _needs_mending(table: RandomTable, problem: Problem) -> str:
    return _("“{name}” cannot be rolled on. {problem}").format(name=table.name, problem=problem)


def problems_of(state: State, table: RandomTable) -> list[Problem]:
    """Returns all that is wrong with a table or with those that it names, in the order of its lines."""
    read, known = read_table(table.text), by_name(state)
    checker = _Checker(known)
    problems = list(read.problems)
    for row in read.rows:
        try:
            checker.row(row, (table,))
        except _Fault as fault:
            problems.append(Problem(row.line, str(fault)))
        if (asked := _ROLL_ON.search(row.text)) and (other := known.get(asked[1].casefold())):
            advice = _("To have Tableside roll on that table, write [{name}].")
            problems.append(Problem(row.line, advice.format(name=other.name), blocks=False))
    return sorted(problems)


def _total(read: ReadTable, typed: str, rng: Random) -> int:
    """Returns the app's roll, or a real one. A single number is the total, as it stands in the table."""
    dice = parse(read.die)
    if not re.fullmatch(r"[0-9]{1,9}", typed := typed.strip()):
        try:
            return throw(dice, typed, rng).total
        except DiceError as error:
            raise Refusal(error.message) from error
    total = int(typed) or (0 if read.row_for(0) or dice.high != int(f"1{typed}") else dice.high)
    if read.row_for(total) is None:
        reason = _("No row has {total}. Type what the {die} showed, from {low} to {high}.")
        raise Refusal(reason.format(total=total, die=written(read.die_name), low=dice.low, high=dice.high))
    return total


def _drawn(known: Mapping[str, RandomTable], table: RandomTable, typed: str, rng: Random) -> Drawn:
    def worded(piece: Piece) -> str:
        if isinstance(piece, Named):
            return _drawn(known, known[piece.name.casefold()], "", rng).text
        return piece if isinstance(piece, str) else number(throw(piece, "", rng).total)

    read = read_table(table.text)
    row = read.row_for(total := _total(read, typed, rng))
    assert row is not None
    return Drawn(total, "".join(map(worded, row.pieces)))


def draw(state: State, table: RandomTable, rng: Random, typed: str = "") -> Drawn:
    """Rolls on a table, and logs nothing. `typed` is a real die for its own row; the app rolls the rest."""
    if problem := next((one for one in problems_of(state, table) if one.blocks), None):
        raise Refusal(_needs_mending(table, problem))
    return _drawn(by_name(state), table, typed, rng)


@action
def roll_on_table(draft: Draft, table: RandomTable, rng: Random, typed: str = "") -> Message:
    """Rolls in secret. Reveal gives the players the result alone, as a handout."""
    drawn, read = draw(draft, table, rng, typed), read_table(table.text)
    thrown = (THROWN_BY_HAND if typed.strip() else THROWN)(total=drawn.total, dice=read.die_name)
    result = Result(
        title=RESULT(name=table.name),
        public_title=TEXT(),
        description=drawn.text,
        remark=thrown if read.rows[1:] else "",
    )
    log(draft, "story", result)
    return ROLLED(name=table.name)
