"""The sums of Machines and Sorcery, as pure functions of numbers and dice faces."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

Rounding = Literal["down", "up"]
Use = Literal["full", "half_down", "half_up", "refused"]
Rating = Literal["not", "barely", "normally", "very"]

SIDES = 20
LADDER = (10, 15, 20, 25, 30)
EASY, MEDIUM = 1, 2
RATINGS: tuple[Rating, ...] = ("not", "barely", "normally", "very")


class Settings(Struct, frozen=True, kw_only=True):
    """The numbers that are not the book's."""

    shift: int = 0
    no_skill: int = -2
    rounding: Rounding = "down"
    extra_attributes: tuple[str, ...] = ()
    foe_resistance: int = 15
    armour: int = 0
    attacked_is_easier: bool = True
    each_earlier: int = 2
    swift: int = 5
    prepared: int = -10
    damage_not: str = "0"
    damage_barely: str = "1d3"
    damage_normally: str = "1d4+2"
    damage_very: str = "2d4+5"
    mental_armour: bool = False
    rounds_per_point: int = 1
    round_seconds: int = 6

    def damage(self, rating: Rating) -> str:
        table = (self.damage_not, self.damage_barely, self.damage_normally, self.damage_very)
        return table[RATINGS.index(rating)]


def _divide(total: int, by: int, rounding: Rounding) -> int:
    return -(-total // by) if rounding == "up" else total // by


def attribute_bonus(values: Sequence[int], rounding: Rounding) -> int:
    return _divide(sum(values), len(values), rounding) if values else 0


def skill_bonus(level: int, use: Use) -> int:
    if use in ("half_down", "half_up"):
        return _divide(level, 2, "up" if use == "half_up" else "down")
    return level if use == "full" else 0


def bonus(
    attributes: Sequence[int], rounding: Rounding, skills: Iterable[tuple[int, Use]], modifier: int
) -> int:
    return attribute_bonus(attributes, rounding) + sum(skill_bonus(*skill) for skill in skills) + modifier


def ladder_target(settings: Settings, step: int, no_skill: bool = False) -> int:
    return LADDER[step] + settings.shift + settings.no_skill * no_skill


def reaction_target(
    settings: Settings, *, attacked: bool, earlier: int, swift: bool, prepared: bool, penalty: int = 0
) -> int:
    start = ladder_target(settings, EASY if attacked else MEDIUM)
    return (
        start
        + earlier * settings.each_earlier
        + swift * settings.swift
        + prepared * settings.prepared
        + penalty
    )


def check(bonus: int, target: int, face: int | None) -> tuple[int | None, bool]:
    """Returns the total and whether it succeeds. With no die, the check fails unrolled."""
    return (None, False) if face is None else (face + bonus, face + bonus >= target)


def chance(bonus: int, target: int) -> Fraction:
    return Fraction(min(max(SIDES + 1 - (target - bonus), 0), SIDES), SIDES)


def final_rating(rating: Rating, steps: int) -> Rating:
    return RATINGS[min(max(RATINGS.index(rating) + steps, 0), len(RATINGS) - 1)]


def roll_is_due(damage: int, left: int) -> bool:
    return damage >= 1 and left < SIDES


def falls(left: int, face: int) -> bool:
    return face > left


def rounds_out(settings: Settings, left: int, face: int) -> int | None:
    return (face - left) * settings.rounds_per_point if falls(left, face) else None


def fall_chance(left: int) -> Fraction:
    return Fraction(min(max(SIDES - left, 0), SIDES), SIDES)


def fall_chance_after(resistance: int, damage: Mapping[int, Fraction]) -> Fraction:
    hits = [
        (resistance - amount, part)
        for amount, part in damage.items()
        if roll_is_due(amount, resistance - amount)
    ]
    return sum((fall_chance(left) * part for left, part in hits), Fraction())
