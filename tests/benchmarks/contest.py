"""The exact chance to win a SAMSARA contest, by the app and by icepool's solver. Milliseconds."""

from fractions import Fraction
from time import perf_counter

import icepool

from tableside.systems.samsara import rules

_HOUSE = rules.Settings()


def _ours(first, second):
    for function in vars(rules).values():
        if hasattr(function, "cache_clear"):
            function.cache_clear()
    return rules.winning_chance(_HOUSE, "standard", first, second, 0)


def _icepools(first, second):
    stances = (first, second)

    def roll(state, face):
        *checks, roller = state
        if checks[0] >= first.limit or checks[1] >= second.limit:
            return state
        own, other = (stances[side].start - checks[side] for side in (roller, 1 - roller))
        result = rules.outcome(_HOUSE, face + own - other)
        checks[1 - roller if result.success else roller] += result.checks
        return (*checks, 1 - roller)

    # Every roll deals a check, so this many end it. Asking for repeat="inf" would be far slower.
    rolls = first.limit + second.limit
    ends = icepool.map(roll, icepool.Die([(0, 0, 0)]), icepool.d12, star=False, repeat=rolls)
    return Fraction(sum(ways for end, ways in ends.items() if end[0] < first.limit), ends.denominator())


def both(ratings, times):
    stances = [rules.Stance(rating, rules.limit(_HOUSE, rating)) for rating in ratings]
    taken, chances = ([], []), set()
    for _ in range(times):
        for solve, own in zip((_ours, _icepools), taken, strict=True):
            started = perf_counter()
            chances.add(solve(*stances))
            own.append((perf_counter() - started) * 1000)
    assert len(chances) == 1, f"the two disagree: {chances}"
    return taken
