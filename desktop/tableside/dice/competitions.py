"""Several sides each roll one die and add a bonus; the highest total wins."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod


def leaders(totals: Sequence[int]) -> list[int]:
    return [index for index, total in enumerate(totals) if total == max(totals)]


def winning_chances(sides: int, bonuses: Sequence[int]) -> tuple[list[Fraction], Fraction]:
    """Returns each side's chance to win outright with a die of `sides`, and the chance of a tie."""

    def wins(own: int) -> int:
        leads = [bonuses[own] - other for index, other in enumerate(bonuses) if index != own]
        return sum(prod(min(max(below + lead, 0), sides) for lead in leads) for below in range(sides))

    chances = [Fraction(wins(own), sides ** len(bonuses)) for own in range(len(bonuses))]
    return chances, 1 - sum(chances, Fraction())
