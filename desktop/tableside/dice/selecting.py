"""Exact counting where the best are picked from unlike things: several rolls, or dice that add dice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb, prod
from typing import NamedTuple

from tableside.dice.expression import MOST_EXPLOSIONS, Dice

Ways = dict[int, int]
"""For each total that can come up, its weight. The chance is its share of all the weights."""


class _Run(NamedTuple):
    """Neighbouring faces that make no difference among themselves."""

    stops: bool
    """They add no die."""
    worth: int
    weight: int


@lru_cache(maxsize=16)
def handful_sizes(count: int) -> dict[tuple[int, int], int]:
    """Returns in how many orders `count` exploding dice end as so many that explode and so many that stop."""
    one = [*((tops, 1) for tops in range(MOST_EXPLOSIONS + 1)), (MOST_EXPLOSIONS + 1, 0)]
    sizes = {(0, 0): 1}
    for _ in range(count):
        before, sizes = sizes, defaultdict(int)
        for (exploded, stopped), orders in before.items():
            for more, stop in one:
                sizes[exploded + more, stopped + stop] += orders
    return dict(sizes)


def _add(ways: Ways, totals: Ways, more: int, share: int) -> None:
    for total, weight in totals.items():
        ways[total + more] += weight * share


def ways_of_kept(dice: Dice, die: Ways) -> Ways:
    """Returns the ways of a term's kept dice, where each of them shows a value with the weights in `die`.

    It goes through the values from the first to be kept to the last, and deals each to any number of dice.
    """
    runs: list[_Run] = []
    for face in sorted(die, reverse=not dice.keep_lowest):
        run = _Run(not (dice.fixed and face in dice.exploding), dice.worth(face), die[face])
        if runs and runs[-1][:2] == run[:2]:
            run = run._replace(weight=run.weight + runs.pop().weight)
        runs.append(run)
    undealt = [sum(run.weight for run in runs if run.stops == stops) for stops in (False, True)]
    most = dice.count * (MOST_EXPLOSIONS + 1 if dice.fixed else 1)
    # By the dice of each sort that have no face yet, and by how many are still to be kept.
    states: dict[tuple[tuple[int, ...], int], Ways] = {
        (size, sum(size) - dice.dropped if dice.fixed == "dropped" else dice.kept): {
            0: orders * sum(undealt) ** (most - sum(size))
        }
        for size, orders in (handful_sizes(dice.count) if dice.fixed else {(0, dice.count): 1}).items()
        if all(weight or not number for weight, number in zip(undealt, size, strict=True))
    }
    ways: Ways = defaultdict(int)
    for stops, worth, weight in runs:
        undealt[stops] -= weight
        before, states = states, defaultdict(lambda: defaultdict(int))
        for (left, wanted), totals in before.items():
            enough = 0
            for dealt in range(0 if undealt[stops] else left[stops], left[stops] + 1):
                share = comb(left[stops], dealt) * weight**dealt
                rest = (left[0], left[1] - dealt) if stops else (left[0] - dealt, left[1])
                if dealt < wanted:
                    _add(states[rest, wanted - dealt], totals, dealt * worth, share)
                else:
                    enough += share * undealt[0] ** rest[0] * undealt[1] ** rest[1]
            if enough:
                _add(ways, totals, wanted * worth, enough)
    return ways


def ways_of_highest(options: Sequence[Ways], kept: int) -> Ways:
    """Returns the ways of the sum of the `kept` highest among several rolls."""
    ways: Ways = defaultdict(int)
    if kept == 1:
        at_most, below = [0] * len(options), 0
        for total in sorted({total for option in options for total in option}):
            at_most = [so_far + option.get(total, 0) for so_far, option in zip(at_most, options, strict=True)]
            if (reached := prod(at_most)) > below:
                ways[total], below = reached - below, reached
        return ways
    leaders: dict[tuple[int, ...], int] = {(): 1}
    for option in options:
        before, leaders = leaders, defaultdict(int)
        for best, so_far in before.items():
            for total, weight in option.items():
                leaders[tuple(sorted((*best, total))[-kept:])] += so_far * weight
    for best, weight in leaders.items():
        ways[sum(best)] += weight
    return ways
