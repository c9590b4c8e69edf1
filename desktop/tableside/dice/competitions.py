"""Several sides each roll; the highest total wins."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm, prod


def leaders(totals: Sequence[int]) -> list[int]:
    return [index for index, total in enumerate(totals) if total == max(totals)]


def _ways(odds: Mapping[int, Fraction]) -> dict[int, int]:
    """Returns the chances as whole numbers in proportion, since fractions are slow to multiply."""
    whole = lcm(*(part.denominator for part in odds.values()))
    return {total: part.numerator * whole // part.denominator for total, part in odds.items()}


def winning_chances(sides: Sequence[Mapping[int, Fraction]]) -> tuple[list[Fraction], Fraction]:
    """Returns each side's chance to win outright, and the chance of a tie, from the odds of their totals."""
    ways = [_ways(odds) for odds in sides]
    whole, wins = prod(sum(side.values()) for side in ways), [0] * len(ways)
    below = [0] * len(ways)
    for total in sorted({total for side in ways for total in side}):
        reach = [side.get(total, 0) for side in ways]
        for own, count in enumerate(reach):
            if count:
                wins[own] += count * prod(below[:own]) * prod(below[own + 1 :])
        below = [lower + count for lower, count in zip(below, reach, strict=True)]
    return [Fraction(count, whole) for count in wins], Fraction(whole - sum(wins), whole)
