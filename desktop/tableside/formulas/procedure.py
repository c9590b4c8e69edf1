"""Named values and pools that depend on each other: working them out for one throw, and for every throw."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from math import lcm
from operator import itemgetter
from typing import Any, TypeVar

from tableside.formulas.errors import FormulaError, TooCostly
from tableside.formulas.formula import Formula, Reading, Scope, faces_key
from tableside.formulas.looks import Faces, Look
from tableside.formulas.pools import Pool, PoolRule, Way
from tableside.i18n import _

K = TypeVar("K", bound=Hashable)
Fall = tuple[int, Faces]
"""A pool's total, and all its faces."""
_Rows = Mapping[tuple[Any, ...], int]
"""The weight of each set of values that the dice so far can leave for the formulas to come."""

MOST_STEPS = 600_000
"""A step takes about a tenth of a microsecond. They are counted, so every machine refuses the same rolls."""
_STEPS_OF_A_FALL, _STEPS_OF_A_ROW, _STEPS_OF_A_RESULT = 4, 25, 30
_NO_DICE = (Way(1, 0, ()),), 1


class Budget:
    """The steps that one question about the odds may take. It pays only once for each pool."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.left = steps
        self._known: dict[Hashable, tuple[Sequence[Way], int]] = {}

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooCostly

    def ways(self, pool: Pool | None, looks: frozenset[Look], summed: bool) -> tuple[Sequence[Way], int]:
        """Returns the ways in which a pool can fall, and the sum of their weights."""
        if pool is None:
            return _NO_DICE
        if (key := (pool, looks, summed)) not in self._known:
            ways = pool.ways(looks, summed, self.spend)
            self._known[key] = ways, sum(one.weight for one in ways)
        return self._known[key]


def _keys_read(formulas: Iterable[Formula]) -> set[str]:
    return {
        key for one in formulas for key in (*one.numbers, *(faces_key(each.pool) for each in one.readings))
    }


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
        needs |= {name: {each for one in rule.formulas for each in one.names} for name, rule in pools.items()}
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
            name: [each for one in every for each in one.readings if each.pool == name] for name in pools
        }
        self._plan_odds(deciding)

    def _plan_odds(self, deciding: Sequence[Formula]) -> None:
        """Notes which values and pools bear on the odds, and what is still needed after each pool."""
        read = {name for one in deciding for name in one.names}
        bearing = read.union(*(self.reach.get(name, ()) for name in read))
        self._deciding, later = deciding, list(deciding)
        self._stages: list[tuple[str, list[tuple[str, Formula]], list[str], bool, list[Reading]]] = []
        for name in (one for one in reversed(self.pools) if one in bearing):
            stage = self._stage[name]
            fallen = [one for one, at in self._stage.items() if 0 < at <= stage]
            needed = sorted(_keys_read(later) & {*fallen, *map(faces_key, fallen)})
            values = [pair for pair in self._values[stage] if pair[0] in bearing]
            later += [formula for _name, formula in values]
            readings = [each for one in later for each in one.readings if each.pool == name]
            self._stages.insert(0, (name, values, needed, name in _keys_read(later), readings))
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
        scope = dict(scope)
        budget.spend(10 * _STEPS_OF_A_ROW + sum(one.size for _name, one in self._values[0]))
        self._fill(scope, 0)
        given = dict(scope)
        thrown = [
            name for name, *_rest in self._stages if self.is_later(name) or self.pools[name].pool(scope)
        ]
        rows: _Rows = {(): 1}
        whole, held, most_dice = 1, list[str](), 0
        for name, values, needed, summed, readings in self._stages:
            falls = []
            rule = self.pools[name]
            # What a reading looks for may hang on dice that are still to fall, or on the outcome.
            known = {*given, *(one for one, at in self._stage.items() if at < self._stage[name])}
            size = sum(one.size for one in rule.formulas) + 20 * len(readings)
            budget.spend(len(rows) * (3 * _STEPS_OF_A_ROW + size))
            for row in rows:
                scope.update(zip(held, row, strict=True))
                looks = frozenset([one.look(scope if one.needs <= known else None) for one in readings])
                falls.append(budget.ways(rule.pool(scope), looks, summed))
            most_dice = max(most_dice, *(len(ways[-1].faces) for ways, _weights in falls))
            size = _STEPS_OF_A_FALL + self._size([one for _name, one in values], most_dice)
            budget.spend(sum(len(ways) for ways, _weights in falls) * (size + whole.bit_length() // 200))
            alone = [one for one in thrown if len(thrown) == 1 and one in scope.keys() | {name}]
            kept = [*needed, *(one for one in alone if one not in needed and (one != name or summed))]
            common = lcm(*{weights for _ways, weights in falls})
            after, key, take = defaultdict[tuple[Any, ...], int](int), faces_key(name), _taking(kept)
            for (row, weight), (ways, weights) in zip(rows.items(), falls, strict=True):
                scope.update(zip(held, row, strict=True))
                times = weight * (common // weights)
                for share, scope[name], scope[key] in ways:
                    for each, formula in values:
                        scope[each] = formula.value(scope)
                    after[take(scope)] += times * share
            rows, held, whole = after, kept, whole * common
        budget.spend(len(rows) * (_STEPS_OF_A_ROW + self._size(self._deciding, most_dice)))
        tally = defaultdict[K, int](int)
        for row, weight in rows.items():
            given.update(zip(held, row, strict=True))
            tally[result(given)] += weight
        budget.spend(len(tally) * (_STEPS_OF_A_RESULT + whole.bit_length() // 10))
        return {found: Fraction(weight, whole) for found, weight in tally.items()}

    def _size(self, formulas: Collection[Formula], dice: int) -> int:
        return sum(one.size + len(one.readings) * dice // 2 for one in formulas)

    def _fill(self, scope: Scope, stage: int) -> None:
        for name, formula in self._values[stage]:
            scope[name] = formula.value(scope)


def _taking(keys: Sequence[str]) -> Callable[[Scope], tuple[Any, ...]]:
    """Returns a quick function that gives these values of a scope."""
    if keys[1:]:
        return itemgetter(*keys)
    return (lambda scope: (scope[keys[0]],)) if keys else (lambda scope: ())
