"""Named values and pools that depend on each other: working them out for one throw, and for every throw."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence, Set
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import islice, repeat
from math import lcm
from typing import Any, NamedTuple, TypeVar

from tableside.formulas.errors import FormulaError, TooCostly
from tableside.formulas.evaluation import Cycle, Scope, each
from tableside.formulas.formula import Formula, Reading, faces_key
from tableside.formulas.pools import Pool, PoolRule, Way
from tableside.formulas.queries import Faces
from tableside.i18n import _

K = TypeVar("K", bound=Hashable)
Fall = tuple[int, Faces]
"""A pool's total, and all its faces."""
_Ways = tuple[Sequence[Way], int]
"""The ways in which a pool can fall, and the sum of their weights."""
_Rows = Mapping[tuple[Any, ...], int]
"""The weight of each set of values that the dice so far can leave for the formulas to come."""

FALLEN = " fallen"
"""In a scope, it has the pools that lie on the table already, each as its name and its `Fall`."""
MOST_STEPS = 1_000_000
"""A step takes up to a tenth of a microsecond. They are counted, so every machine refuses the same rolls."""
_STEPS_OF_A_FALL, _STEPS_OF_A_ROW, _STEPS_OF_A_RESULT = 8, 25, 30
_NO_DICE = [Way(1, 0, ())]


class Budget:
    """The steps that one question about the odds may take."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.left = steps
        self.paid_for: object = None

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooCostly


class _Stage(NamedTuple):
    """A pool that bears on the odds."""

    name: str
    values: list[tuple[str, Formula]]
    """Those that can be worked out once it has fallen."""
    needed: list[str]
    """The keys of the scope that are still read after that."""
    summed: bool
    readings: list[Reading]


class _Tally(NamedTuple):
    """All that the dice can leave for the deciding formulas."""

    held: list[str]
    """The keys of the values in a row."""
    rows: _Rows
    whole: int
    """The sum of the weights."""
    most_dice: int


class _Read(dict[str, Any]):
    """A scope that takes values from another as they are read, and so tells which were."""

    def __init__(self, source: Scope) -> None:
        self._source = source

    def __missing__(self, key: str) -> Any:
        return self.setdefault(key, self._source[key])


def _keys_read(formulas: Iterable[Formula]) -> set[str]:
    return {key for one in formulas for key in (*one.numbers, *(faces_key(own.pool) for own in one.readings))}


def in_order(needs: Mapping[str, Iterable[str]]) -> list[str]:
    """Returns these names, each after those of them that it needs. Raises FormulaError for a circle."""
    graph = {name: sorted(one for one in others if one in needs) for name, others in needs.items()}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        circle = " → ".join(reversed(error.args[1]))
        raise FormulaError(_("These need each other in a circle: {names}.").format(names=circle)) from None


class Procedure:
    """The pools are thrown in their given order, unless one needs a later one.

    `deciding` are the formulas that the odds are about, and `others` the rest that read these dice.
    """

    def __init__(
        self,
        values: Mapping[str, Formula],
        pools: Mapping[str, PoolRule],
        deciding: Sequence[Formula],
        others: Sequence[Formula] = (),
    ) -> None:
        needs = {name: set(one.names) for name, one in values.items()}
        needs |= {name: {read for one in rule.formulas for read in one.names} for name, rule in pools.items()}
        order = in_order(needs)
        self.reach: dict[str, set[str]] = {}
        """All that each value and pool depends on, however indirectly."""
        for name in order:
            self.reach[name] = needs[name].union(*(self.reach.get(one, ()) for one in needs[name]))
        self.pools: dict[str, PoolRule] = {}
        while waiting := [name for name in pools if name not in self.pools]:
            ready = next(name for name in waiting if self.reach[name].isdisjoint(waiting))
            self.pools[ready] = pools[ready]
        self._stage = {name: at + 1 for at, name in enumerate(self.pools)}
        self._values: list[list[tuple[str, Formula]]] = [[] for _stage in range(len(pools) + 1)]
        for name in (one for one in order if one in values):
            self._stage[name] = max((self._stage.get(one, 0) for one in needs[name]), default=0)
            self._values[self._stage[name]].append((name, values[name]))
        every = [
            *values.values(),
            *deciding,
            *others,
            *(one for rule in pools.values() for one in rule.formulas),
        ]
        self.summed = {name for one in every for name in one.numbers if name in pools}
        self.readings = {
            name: [own for one in every for own in one.readings if own.pool == name] for name in pools
        }
        self._plan_odds(deciding)
        self._latest: tuple[Scope, _Tally, int] | None = None

    def _plan_odds(self, deciding: Sequence[Formula]) -> None:
        """Notes which values and pools bear on the odds, and what is still needed after each pool."""
        read = {name for one in deciding for name in one.names}
        bearing = read.union(*(self.reach.get(name, ()) for name in read))
        self._deciding, later = deciding, list(deciding)
        self._stages: list[_Stage] = []
        for name in (one for one in reversed(self.pools) if one in bearing):
            stage = self._stage[name]
            fallen = [one for one, at in self._stage.items() if 0 < at <= stage]
            needed = sorted(_keys_read(later) & {*fallen, *map(faces_key, fallen)})
            values = [pair for pair in self._values[stage] if pair[0] in bearing]
            later += [formula for _name, formula in values]
            readings = [own for one in later for own in one.readings if own.pool == name]
            self._stages.insert(0, _Stage(name, values, needed, name in _keys_read(later), readings))
            later += self.pools[name].formulas

    def is_later(self, pool: str) -> bool:
        """Returns whether a pool's dice depend on how others fell."""
        return not self.reach[pool].isdisjoint(self.pools)

    def run(self, scope: Scope, thrown: Callable[[str, Pool | None], Fall | None]) -> bool:
        """Fills the scope in, and returns whether that is all. `thrown` gives None for dice yet to fall."""
        self._fill(scope, 0)
        for at, (name, rule) in enumerate(self.pools.items()):
            if (fall := thrown(name, rule.pool(scope))) is None:
                return False
            scope[name], scope[faces_key(name)] = fall
            self._fill(scope, at + 1)
        return True

    def odds(self, scope: Scope, result: Callable[[Scope], K], budget: Budget) -> dict[K, Fraction]:
        """Returns the exact chance of each result. Raises TooCostly.

        `result` sees what the deciding formulas read, and the total of a pool that is thrown alone.
        """
        scope = {FALLEN: (), **scope}
        budget.spend(10 * _STEPS_OF_A_ROW + sum(one.size for _name, one in self._values[0]))
        self._fill(scope, 0)
        held, rows, whole, most_dice = self._tally(scope, budget)
        budget.spend(len(rows) * (_STEPS_OF_A_ROW + _size(self._deciding, most_dice)))
        results = defaultdict[K, int](int)
        for row, weight in rows.items():
            scope.update(zip(held, row, strict=True))
            results[result(scope)] += weight
        budget.spend(len(results) * (_STEPS_OF_A_RESULT + whole.bit_length() // 10))
        return {found: Fraction(weight, whole) for found, weight in results.items()}

    def _tally(self, scope: Scope, budget: Budget) -> _Tally:
        """Uses the latest tally again if nothing that went into it differs, as with another target."""
        if self._latest and self._latest[0].items() <= scope.items():
            # Each question pays once, so that what is too costly does not depend on what was asked before.
            budget.spend(0 if budget.paid_for is self._latest[1] else self._latest[2])
            budget.paid_for = self._latest[1]
            return self._latest[1]
        read, before = _Read(scope), budget.left
        tally = self._new_tally(read, scope.keys(), budget)
        self._latest = dict(read), tally, before - budget.left
        budget.paid_for = tally
        return tally

    def _new_tally(self, scope: Scope, given: Set[str], budget: Budget) -> _Tally:
        names = [one.name for one in self._stages]
        thrown = [name for name in names if self.is_later(name) or self.pools[name].pool(scope)]
        rows: _Rows = {(): 1}
        whole, held, most_dice = 1, list[str](), 0
        for stage in self._stages:
            falls = self._falls(stage, held, rows, scope, given, budget)
            most_dice = max(most_dice, *(len(ways[-1].faces) for ways, _weights in falls))
            size = _size([one for _name, one in stage.values], most_dice) // 4 + len(stage.needed)
            per_fall = _STEPS_OF_A_FALL + size + whole.bit_length() // 200
            budget.spend(sum(len(ways) for ways, _weights in falls) * per_fall)
            common = lcm(*{weights for _ways, weights in falls})
            throws = _Read(scope)
            weights = _pair_up(stage.name, held, rows, falls, common, throws)
            for name, formula in stage.values:
                throws[name] = formula.values(throws)
            alone = thrown if len(thrown) == 1 and thrown[0] in throws else []
            held, whole = list({*stage.needed, *alone}), whole * common
            rows = tally = defaultdict[Any, int](int)
            marks = zip(*(each(throws[name]) for name in held), strict=False) if held else repeat(())
            for weight, mark in zip(weights, marks, strict=False):
                tally[mark] += weight
        return _Tally(held, rows, whole, most_dice)

    def _falls(
        self, stage: _Stage, held: Sequence[str], rows: _Rows, start: Scope, given: Set[str], budget: Budget
    ) -> list[_Ways]:
        """Returns the ways of a pool after each of the rows that the earlier dice can leave."""
        if fall := dict(start[FALLEN]).get(stage.name):
            return [([Way(1, *fall)], 1)] * len(rows)
        rule, place = self.pools[stage.name], self._stage[stage.name]
        # What a reading looks for may hang on dice that are still to fall, or on the outcome.
        known = {*given, *(name for name, at in self._stage.items() if at < place)}
        is_alike = not self.is_later(stage.name) and all(one.needs <= given for one in stage.readings)
        size = 3 * _STEPS_OF_A_ROW + sum(one.size for one in rule.formulas) + 20 * len(stage.readings)
        budget.spend(size if is_alike else size * len(rows))
        scope, falls, found = _Read(start), [], dict[Hashable, _Ways]()
        for row in islice(rows, 1 if is_alike else None):
            scope.update(zip(held, row, strict=True))
            queries = frozenset([one.query(scope if one.needs <= known else None) for one in stage.readings])
            if ((pool := rule.pool(scope)), queries) not in found:
                ways = pool.ways(queries, stage.summed, budget.spend) if pool else _NO_DICE
                found[pool, queries] = ways, sum(one.weight for one in ways)
            falls.append(found[pool, queries])
        return falls * len(rows) if is_alike else falls

    def _fill(self, scope: Scope, stage: int) -> None:
        for name, formula in self._values[stage]:
            scope[name] = formula.value(scope)


def _size(formulas: Collection[Formula], dice: int) -> int:
    return sum(one.size + len(one.readings) * dice for one in formulas)


def _pair_up(
    pool: str, held: Sequence[str], rows: _Rows, falls: Sequence[_Ways], common: int, throws: Scope
) -> list[int]:
    """Pairs each row with each way of the pool. Puts their values in `throws`, and returns their weights."""
    weights: list[int] = []
    throws.update({key: [] for key in held})
    for (row, weight), (ways, all_weights) in zip(rows.items(), falls, strict=True):
        times = weight * (common // all_weights)
        weights += [times * share for share, _total, _faces in ways]
        for key, value in zip(held, row, strict=True):
            throws[key] += [value] * len(ways)
    is_alike = all(ways is falls[0][0] for ways, _weights in falls)
    column, every = Cycle if is_alike else list, falls[:1] if is_alike else falls
    throws[pool] = column([one.total for ways, _weights in every for one in ways])
    throws[faces_key(pool)] = column([one.faces for ways, _weights in every for one in ways])
    return weights
