"""Pools of dice, and the ways in which one can fall."""

import operator
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from math import lcm
from typing import Any, NamedTuple

from tableside.dice import DiceError, distribution, parse
from tableside.dice.expression import MOST_EXPLOSIONS
from tableside.dice.odds import estimated_microseconds
from tableside.formulas.errors import FormulaError
from tableside.formulas.evaluation import Scope
from tableside.formulas.formula import Formula
from tableside.formulas.grammar import DICE
from tableside.formulas.queries import Faces, Query

MOST_DICE = 100
MOST_SIDES = 1_000
_FATE = (-1, 0, 1)
_STEPS_OF_A_QUERY = 8
_STEPS_OF_A_MICROSECOND = 6
_Alike = dict[tuple[Any, ...], tuple[Faces, defaultdict[int, int]]]
"""By their marks, one of the falls that have them, and the weight of each total among those falls."""


class Way(NamedTuple):
    """One of the falls that a formula can tell apart. It has `weight` chances out of all the weights."""

    weight: int
    total: int
    faces: Faces


@dataclass(frozen=True)
class Pool:
    """Like dice that are thrown together, or else any `written` notation, of which only the total counts."""

    count: int = 1
    sides: int = 6
    keep: int = 0
    """So many of the highest make the total, or if it is negative of the lowest. With 0 they all do."""
    explodes: bool = False
    faces: Faces = ()
    """What the sides show, in rising order, if not 1 and upwards."""
    written: str = ""

    @property
    def own_faces(self) -> Faces:
        """The faces that dice notation has no way to write."""
        return () if self.faces == _FATE else self.faces

    @property
    def notation(self) -> str:
        if self.written:
            return self.written
        keeps = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" * (0 < abs(self.keep) < self.count)
        dice = f"{self.count if self.count > 1 else ''}d{'F' if self.faces == _FATE else self.sides}"
        return dice + ("!!" if self.keep else "!") * self.explodes + keeps

    def kept(self, faces: Faces) -> Faces:
        """Returns the faces that count towards the total."""
        return tuple(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None])

    def ways(self, queries: Collection[Query], summed: bool, spend: Callable[[int], None]) -> list[Way]:
        """Returns one way for each answer to the `queries`, and if `summed` for each total.

        `spend` is told of each piece of work before it is done.
        """
        if not (queries or self.own_faces):
            spend(
                int(min(estimated_microseconds(dice := parse(self.notation)), 1e9) * _STEPS_OF_A_MICROSECOND)
            )
            odds = distribution(dice)
            whole = lcm(*(chance.denominator for chance in odds.values()))
            return [Way(one.numerator * (whole // one.denominator), total, ()) for total, one in odds.items()]
        if not (summed and 0 < abs(self.keep) < self.count):
            falls = self._falls(list(queries), summed, spend).values()
            return [Way(weight, total, faces) for faces, totals in falls for total, weight in totals.items()]
        kept = Query("highest" if self.keep > 0 else "lowest", abs(self.keep))
        falls = self._falls(list({*queries, kept}), False, spend).values()
        return [Way(totals[0], sum(self.kept(faces)), faces) for faces, totals in falls]

    def _falls(self, queries: list[Query], summed: bool, spend: Callable[[int], None]) -> _Alike:
        """Adds die after die, and keeps together the falls that no query can tell apart."""
        rolls, per_mark = 1 + MOST_EXPLOSIONS * self.explodes, _STEPS_OF_A_QUERY * (1 + len(queries))
        spend(self.sides * rolls * (3 * per_mark + rolls * len(queries)))
        one_die: _Alike = {}
        for weight, faces in self._one_die():
            marks = tuple([query.mark(faces) for query in queries])
            one_die.setdefault(marks, (faces, defaultdict(int)))[1][sum(faces) * summed] += weight
        joins, totals_of_a_die = (
            [query.joining() for query in queries],
            sum(len(one[1]) for one in one_die.values()),
        )
        falls: _Alike = {tuple([query.mark(()) for query in queries]): ((), defaultdict(int, {0: 1}))}
        for thrown in range(self.count):
            longest = sum(min(query.number, thrown * rolls) for query in queries if query.kind != "count")
            per_product = 2 + thrown * (rolls * self.sides.bit_length()) ** 2 // 20_000
            spend(len(falls) * len(one_die) * (per_mark + max(longest, 0) // 2 + thrown // 16))
            spend(sum(len(one[1]) for one in falls.values()) * totals_of_a_die * per_product)
            before, falls = falls, {}
            for seen, (faces, totals) in before.items():
                for more, (added, its_totals) in one_die.items():
                    marks = tuple(map(operator.call, joins, seen, more))
                    if (found := falls.get(marks)) is None:
                        found = falls[marks] = faces + added, defaultdict(int)
                    tally = found[1]
                    for plus, share in its_totals.items():
                        for total, weight in totals.items():
                            tally[total + plus] += weight * share
        return falls

    def extreme(self, highest: bool) -> tuple[int, Faces]:
        """Returns the total and the faces of its highest or its lowest fall, with no die exploding."""
        if self.written:
            return (parse(self.written).high if highest else parse(self.written).low), ()
        faces = ((self.faces or (1, self.sides))[-highest],) * self.count
        return sum(self.kept(faces)), faces

    def _one_die(self) -> list[tuple[int, Faces]]:
        if not self.explodes:
            shown = Counter(self.faces or range(1, self.sides + 1))
            return [(count, (face,)) for face, count in shown.items()]
        return [
            (self.sides ** (MOST_EXPLOSIONS - tops), (self.sides,) * tops + (face,))
            for tops in range(MOST_EXPLOSIONS + 1)
            for face in range(1, self.sides + (tops == MOST_EXPLOSIONS))
        ]


@dataclass(frozen=True, kw_only=True)
class PoolRule:
    """Says which pool is thrown: a `fixed` one, the dice that the GM has `chosen`, or one from formulas."""

    fixed: Pool | None = None
    chosen: str = ""
    """The key under which the scope has that notation."""
    count: Formula | None = None
    sides: Formula | None = None
    keep_highest: Formula | None = None
    keep_lowest: Formula | None = None
    explodes: bool = False
    faces: Faces = ()

    @classmethod
    def written(cls, notation: str) -> "PoolRule":
        """Returns the rule for dice notation. Raises FormulaError."""
        try:
            parse(notation)
        except DiceError as error:
            raise FormulaError(error.message) from error
        if not (found := re.fullmatch(DICE, notation.strip().lower())):
            return cls(fixed=Pool(written=notation.strip()))
        count, sides, explodes, end, kept = found.groups()
        keep = int(kept or 1) * (1 if end == "h" else -1) if end else 0
        faces, size = _FATE * (sides == "f"), {"f": 3, "%": 100}.get(sides) or int(sides)
        if explodes and (keep or faces):
            return cls(fixed=Pool(written=notation.strip()))
        return cls(fixed=Pool(int(count or 1), size, keep, bool(explodes), faces))

    @property
    def formulas(self) -> list[Formula]:
        return [one for one in (self.count, self.sides, self.keep_highest, self.keep_lowest) if one]

    @property
    def keeps(self) -> bool:
        return bool(self.keep_highest or self.keep_lowest or (self.fixed and self.fixed.keep))

    def shows_faces(self, by_position: bool) -> bool:
        """Returns whether a formula may look at its single dice."""
        if self.chosen or (self.fixed and self.fixed.written):
            return False
        explodes = self.explodes or bool(self.fixed and self.fixed.explodes)
        return not (explodes and self.keeps) and not (by_position and explodes)

    def pool(self, scope: Scope, at_least: int = 0) -> Pool | None:
        """Returns the pool for these numbers, or None if it has no dice."""
        if self.chosen:
            return Pool(written=scope[self.chosen]) if scope[self.chosen] else None
        if self.fixed:
            return self.fixed
        count = min(max(self.count.value(scope) if self.count else 1, at_least), MOST_DICE)
        sides = len(self.faces) or min(self.sides.value(scope) if self.sides else 6, MOST_SIDES)
        if count < 1 or sides < 1:
            return None
        high, low = (max(one.value(scope), 0) if one else 0 for one in (self.keep_highest, self.keep_lowest))
        keep = high or -low
        return Pool(count, sides, keep, self.explodes and sides > 1, tuple(sorted(self.faces)))
