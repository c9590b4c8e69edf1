"""The arithmetic of the game, and its exact odds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import lcm, prod
from typing import Annotated, Literal

from msgspec import Meta, Struct

D20, D12 = 20, 12
LOWEST_SCORE, AVERAGE_SCORE, HIGHEST_SCORE = 1, 10, 25
HIGHEST_RANK = 5
NUMERALS = ("I", "II", "III", "IV", "V")
STANDARD_SECONDS = 12

Degree = Literal["resisted", "near_miss", "failed", "severe"]
DEGREES: tuple[Degree, ...] = ("resisted", "near_miss", "failed", "severe")
Marks = Mapping[int, Fraction]
"""The chance of each TM, which is certain unless its dice are still to be rolled."""


class Settings(Struct, frozen=True, kw_only=True):
    top_modifier: int = 8
    extra_die_halves: bool = True
    lone_advantage_halves: bool = False
    time_factor: Annotated[int, Meta(ge=1, le=4)] = 2
    most_short: Annotated[int, Meta(ge=0, le=20)] = 14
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

    @property
    def throws(self) -> int:
        """Returns how many ways the dice can fall. The odds count these, since fractions are slow to add."""
        return int(self.sides**self.count)

    def faces_from(self, face: int) -> int:
        return min(max(self.sides + 1 - face, 0), self.sides)

    def at_least(self, face: int) -> int:
        """Counts the throws in which the die that counts shows this or more."""
        high = self.faces_from(face)
        return int(high**self.count if self.worst else self.throws - (self.sides - high) ** self.count)

    def by_face(self) -> dict[int, int]:
        """Counts the throws in which the die that counts shows each face."""
        ladder = [self.at_least(face) for face in range(1, self.sides + 2)]
        return {face: own - above for face, (own, above) in enumerate(pairwise(ladder), 1)}

    def twice_at_least(self, face: int) -> int:
        """Counts the throws in which two of the dice that halve the time show this or more."""
        high, dice = self.faces_from(face), self.halving
        low = self.sides - high
        ways = self.sides**dice - low**dice - dice * high * low ** (dice - 1)
        return int(ways * self.sides ** (self.count - dice))


Hand = tuple[Pool, int]
"""Someone's dice, and their bonus."""


def _weights(marks: Marks) -> tuple[dict[int, int], int]:
    """Returns each TM's chance as a whole number, and their denominator."""
    whole = lcm(*(part.denominator for part in marks.values()))
    return {tm: part.numerator * whole // part.denominator for tm, part in marks.items()}, whole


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
    return chance_of_all([(dice, bonus)], marks)


def chance_of_all(rollers: Sequence[Hand], marks: Marks) -> Fraction:
    """Returns the chance that all meet the same TM. They are independent only once it is known."""
    weights, whole = _weights(marks)
    each = (part * prod(dice.at_least(tm - bonus) for dice, bonus in rollers) for tm, part in weights.items())
    return Fraction(sum(each), whole * prod(dice.throws for dice, _bonus in rollers))


def is_halved(dice: Pool, faces: Sequence[int], bonus: int, tm: int) -> bool:
    return sum(face + bonus >= tm for face in faces[: dice.halving]) > 1


def seconds_taken(house: Settings, standard: int, short: int, halved: bool = False) -> int:
    if halved:
        return (standard + 1) // 2
    return int(standard * house.time_factor ** min(max(short, 0), house.most_short))


def time_odds(house: Settings, dice: Pool, bonus: int, marks: Marks, standard: int) -> dict[int, Fraction]:
    """Returns the chance of each time that can come up, the shortest first."""
    (weights, whole), faces = _weights(marks), dice.by_face()
    ways = Counter[int]()
    for tm, part in weights.items():
        halved = part * dice.twice_at_least(tm - bonus)
        ways[seconds_taken(house, standard, 0, True)] += halved
        ways[standard] -= halved
        for face, throws in faces.items():
            ways[seconds_taken(house, standard, tm - bonus - face)] += part * throws
    return {time: Fraction(ways[time], whole * dice.throws) for time in sorted(ways) if ways[time]}


def degree(house: Settings, score: int, tm: int, severe_below: int | None = None) -> Degree:
    if score >= tm:
        return "resisted"
    if score < (house.severe_below if severe_below is None else severe_below):
        return "severe"
    return "near_miss" if tm - score <= house.near_miss else "failed"


def degree_odds(
    house: Settings, dice: Pool, bonus: int, marks: Marks, severe_below: int | None = None
) -> dict[Degree, Fraction]:
    (weights, whole), faces = _weights(marks), dice.by_face()
    ways = dict.fromkeys(DEGREES, 0)
    for tm, part in weights.items():
        for face, throws in faces.items():
            ways[degree(house, face + bonus, tm, severe_below)] += part * throws
    return {one: Fraction(count, whole * dice.throws) for one, count in ways.items()}
