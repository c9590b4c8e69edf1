"""The arithmetic of the game, and its exact odds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from msgspec import Meta, Struct

D20, D12 = 20, 12
LOWEST_SCORE, AVERAGE_SCORE, HIGHEST_SCORE = 1, 10, 25
HIGHEST_RANK = 5
STANDARD_SECONDS = 12

Degree = Literal["resisted", "near_miss", "failed", "severe"]
DEGREES: tuple[Degree, ...] = ("resisted", "near_miss", "failed", "severe")
Marks = Mapping[int, Fraction]
"""The chance of each TM, which is certain unless its dice are still to be rolled."""


class Settings(Struct, frozen=True, kw_only=True):
    top_modifier: int = 8
    extra_die_halves: bool = True
    lone_advantage_halves: bool = False
    time_factor: int = 2
    most_short: int = 14
    severe_below: int = 5
    near_miss: int = 2
    round_seconds: int = 12


class Pool(Struct, frozen=True):
    sides: Annotated[int, Meta(ge=1, le=100)]
    count: Annotated[int, Meta(ge=1, le=100)] = 1
    worst: bool = False
    halving: int = 1
    """How many of the dice, from the first, count toward halving the time."""

    @property
    def notation(self) -> str:
        if self.count == 1:
            return f"d{self.sides}"
        return f"{self.count}d{self.sides}{'kl' if self.worst else 'kh'}1"

    def at_least(self, face: int) -> Fraction:
        """The chance that the die which counts shows this or more."""
        each = _one_at_least(self.sides, face)
        return each**self.count if self.worst else 1 - (1 - each) ** self.count

    def exactly(self, face: int) -> Fraction:
        return self.at_least(face) - self.at_least(face + 1)


def _one_at_least(sides: int, face: int) -> Fraction:
    return Fraction(min(max(sides + 1 - face, 0), sides), sides)


def modifier(house: Settings, score: int) -> int:
    return house.top_modifier if score >= HIGHEST_SCORE else (score - AVERAGE_SCORE) // 2


def pool(house: Settings, sides: int, rank: int, advantage: bool, disadvantage: bool) -> Pool:
    edge = advantage - disadvantage
    if rank > 1:
        count = rank + edge
        return Pool(sides, count, halving=count if house.extra_die_halves else min(count, rank))
    halves = edge > 0 and house.lone_advantage_halves
    return Pool(sides, 1 + abs(edge), worst=edge < 0, halving=1 + halves)


def chance(dice: Pool, bonus: int, marks: Marks) -> Fraction:
    return sum((part * dice.at_least(tm - bonus) for tm, part in marks.items()), Fraction())


def chance_of_all(rollers: Sequence[tuple[Pool, int]], marks: Marks) -> Fraction:
    """They face the same TM, so their chances are independent only once it is known."""
    each = (part * prod(dice.at_least(tm - bonus) for dice, bonus in rollers) for tm, part in marks.items())
    return sum(each, Fraction())


def is_halved(dice: Pool, faces: Sequence[int], bonus: int, tm: int) -> bool:
    return sum(face + bonus >= tm for face in faces[: dice.halving]) > 1


def seconds_taken(house: Settings, standard: int, short: int, halved: bool = False) -> int:
    if halved:
        return (standard + 1) // 2
    return int(standard * house.time_factor ** min(max(short, 0), house.most_short))


def time_odds(house: Settings, dice: Pool, bonus: int, marks: Marks, standard: int) -> dict[int, Fraction]:
    """The chance of each time that can come up, the shortest first."""
    odds: dict[int, Fraction] = defaultdict(Fraction)
    for tm, part in marks.items():
        each, count = _one_at_least(dice.sides, tm - bonus), dice.halving
        halved = 1 - (1 - each) ** count - count * each * (1 - each) ** (count - 1)
        odds[seconds_taken(house, standard, 0, True)] += part * halved
        odds[standard] -= part * halved
        for face in range(1, dice.sides + 1):
            odds[seconds_taken(house, standard, tm - bonus - face)] += part * dice.exactly(face)
    return {seconds: odds[seconds] for seconds in sorted(odds) if odds[seconds]}


def degree(house: Settings, score: int, tm: int, severe_below: int | None = None) -> Degree:
    if score >= tm:
        return "resisted"
    if score < (house.severe_below if severe_below is None else severe_below):
        return "severe"
    return "near_miss" if tm - score <= house.near_miss else "failed"


def degree_odds(
    house: Settings, dice: Pool, bonus: int, marks: Marks, severe_below: int | None = None
) -> dict[Degree, Fraction]:
    odds = dict.fromkeys(DEGREES, Fraction())
    for tm, part in marks.items():
        for face in range(1, dice.sides + 1):
            odds[degree(house, face + bonus, tm, severe_below)] += part * dice.exactly(face)
    return odds


def competition_odds(sides: Sequence[tuple[Pool, int]]) -> tuple[list[Fraction], Fraction]:
    """Each side's chance to win outright, and the chance of a tie. A side may have an edge."""

    def wins_with(own: int, face: int) -> Fraction:
        dice, bonus = sides[own]
        others = (side for index, side in enumerate(sides) if index != own)
        return prod((1 - one.at_least(face + bonus - more) for one, more in others), start=dice.exactly(face))

    faces = range(1, D12 + 1)
    chances = [sum((wins_with(own, face) for face in faces), Fraction()) for own in range(len(sides))]
    return chances, 1 - sum(chances, Fraction())
