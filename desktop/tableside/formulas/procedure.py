"""Named values and pools that depend on each other: working them out for one throw, and for every throw."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from tableside.formulas.errors import FormulaError, TooCostly
from tableside.formulas.formula import Faces, Formula, Scope, faces_key
from tableside.formulas.pools import Pool, PoolRule, Way
from tableside.i18n import _

K = TypeVar("K", bound=Hashable)
Fall = tuple[int, Faces]
"""A pool's total, and all its faces."""

MOST_STEPS = 1_500_000
_STEPS_OF_A_FALL = 8
_NO_DICE = (Way(1, 0, ()),)


class Budget:
    """The steps that one question about the odds may take."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooCostly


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

    `last` are the formulas that are worked out once all the dice have fallen.
    """

    def __init__(
        self, values: Mapping[str, Formula], pools: Mapping[str, PoolRule], last: Sequence[Formula]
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
        self._names = list(self.pools)
        self._stage = {name: at + 1 for at, name in enumerate(self.pools)}
        self._values: list[list[tuple[str, Formula]]] = [[] for _stage in range(len(pools) + 1)]
        for name in (one for one in order if one in values):
            self._stage[name] = max((self._stage.get(one, 0) for one in needs[name]), default=0)
            self._values[self._stage[name]].append((name, values[name]))
        every = [*values.values(), *last, *(one for rule in pools.values() for one in rule.formulas)]
        self.summed = {name for one in every for name in one.numbers if name in pools}
        self.readings = {
            name: [each for one in every for each in one.readings if each.pool == name] for name in pools
        }
        self._sizes = [_STEPS_OF_A_FALL + sum(one.size for _name, one in stage) for stage in self._values]
        self._sizes[-1] += sum(one.size for one in last)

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
        """Returns the exact chance of each result, which only the `last` formulas may decide."""
        tallies = defaultdict[int, defaultdict[K, int]](lambda: defaultdict(int))
        known: dict[tuple[str, Pool | None], tuple[Sequence[Way], int]] = {}
        scope = dict(scope)

        def throw(at: int, weight: int, whole: int, times: int) -> None:
            name = self._names[at]
            pool, values, key = self.pools[name].pool(scope), self._values[at + 1], faces_key(name)
            if (name, pool) not in known:
                ways: Sequence[Way] = (
                    pool.ways(self._key(name, scope), name in self.summed, budget.spend) if pool else _NO_DICE
                )
                known[name, pool] = ways, sum(one.weight for one in ways)
                # Refuse now what would use the budget up little by little.
                if times * len(ways) * self._sizes[at + 1] > 4 * budget.left:
                    raise TooCostly
            ways, all_weights = known[name, pool]
            budget.spend(len(ways) * self._sizes[at + 1])
            tally = tallies[whole * all_weights] if at + 1 == len(self._names) else None
            for share, scope[name], scope[key] in ways:
                for each, formula in values:
                    scope[each] = formula.value(scope)
                if tally is None:
                    throw(at + 1, weight * share, whole * all_weights, times * len(ways))
                else:
                    tally[result(scope)] += weight * share

        self._fill(scope, 0)
        if not self.pools:
            return {result(scope): Fraction(1)}
        throw(0, 1, 1, 1)
        odds = defaultdict[K, Fraction](Fraction)
        for whole, tally in tallies.items():
            for found, weight in tally.items():
                odds[found] += Fraction(weight, whole)
        return dict(odds)

    def _fill(self, scope: Scope, stage: int) -> None:
        for name, formula in self._values[stage]:
            scope[name] = formula.value(scope)

    def _key(self, pool: str, scope: Scope) -> Callable[[Faces], Hashable] | None:
        """Returns all that the formulas take from a pool's faces, or None if that is nothing."""
        if not (readings := self.readings[pool]):
            return None
        unknown = [one for one in readings if any(self._stage.get(name, 0) for name in one.needs)]
        if any(one.by_position for one in unknown):
            return tuple
        keys = [one.key for one in readings if one not in unknown]
        keys += [lambda scope, faces: tuple(sorted(faces))] * bool(unknown)
        return lambda faces: tuple([key(scope, faces) for key in keys])
