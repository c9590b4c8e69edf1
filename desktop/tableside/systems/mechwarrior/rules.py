"""The arithmetic of MechWarrior: 2d6 against a target number, where lower targets are better."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tableside.dice import distribution, parse

DICE = "2d6"
LOWEST, HIGHEST = 2, 12
MONITOR_ROWS = 5
SPECIALISATION_COST, TOP_SPECIALISATION = 10, 4
MEDIUM_RANGE, MILITARY_SECURITY = 2, 8
SUPPORT_HOURS, SEARCH_HOURS = 2, 1

Finding = Literal["nothing", "suspects", "finds"]


class Verdict(Struct, frozen=True):
    margin: int | None
    """None for a failure."""
    glimmer: bool = False

    @property
    def success(self) -> bool:
        return self.margin is not None


def totals() -> Iterable[tuple[int, Fraction]]:
    """Returns each total of the dice, with its chance."""
    return distribution(parse(DICE)).items()


def characteristic(base: int, attributes: Iterable[int]) -> int:
    return base - sum(attributes)


def earns_point(total: int) -> bool:
    return total in (LOWEST, HIGHEST)


def is_impossible(target: int, ruled: bool | None, threshold: int | None) -> bool:
    """Returns the GM's word, or else whether the target reaches the threshold, if there is one."""
    return threshold is not None and target >= threshold if ruled is None else ruled


def judge(total: int, target: int, impossible: bool = False, gifted: bool = False) -> Verdict:
    """Judges a total. Someone is `gifted` if a specialisation or a natural aptitude applies."""
    if total == HIGHEST:
        return Verdict(None, glimmer=True) if impossible and not gifted else Verdict(max(total - target, 0))
    return Verdict(None if total == LOWEST or impossible or total < target else total - target)


def margins(target: int, impossible: bool = False, gifted: bool = False) -> dict[int | None, Fraction]:
    odds: dict[int | None, Fraction] = defaultdict(Fraction)
    for total, part in totals():
        odds[judge(total, target, impossible, gifted).margin] += part
    return dict(odds)


@lru_cache(maxsize=256)
def chance(target: int, impossible: bool = False, gifted: bool = False) -> Fraction:
    return 1 - margins(target, impossible, gifted).get(None, Fraction())


def support_bonus(level: int) -> int:
    return (level + 1) // 2


def support_odds(supports: Iterable[tuple[int, int]]) -> dict[int, Fraction]:
    """Returns the chance of each total bonus, from each support's target number and level."""
    odds = {0: Fraction(1)}
    for target, level in supports:
        passes, following = chance(target), defaultdict[int, Fraction](Fraction)
        for bonus, part in odds.items():
            following[bonus] += part * (1 - passes)
            following[bonus + support_bonus(level)] += part * passes
        odds = dict(following)
    return odds


def finding(actor: int | None, observer: int | None) -> Finding:
    """Returns what an observer learns, from the two margins."""
    if observer is None:
        return "nothing"
    return "finds" if actor is None or observer > actor else "suspects"


def finding_chance(
    actor: dict[int | None, Fraction], observers: Sequence[dict[int | None, Fraction]], *wanted: Finding
) -> Fraction:
    """Returns the chance that any observer ends with one of `wanted`, given everyone's `margins`."""
    nobody = Fraction()
    for own, part in actor.items():
        for observer in observers:
            part *= sum(
                (p for margin, p in observer.items() if finding(own, margin) not in wanted), Fraction()
            )
        nobody += part
    return 1 - nobody


def monitor_row(left: int, boxes: int) -> int:
    """Returns the row of the last filled box, counted from 1."""
    return min(max(-((left - boxes) * MONITOR_ROWS // boxes), 1), MONITOR_ROWS)


def stays_conscious(total: int, target: int) -> bool:
    return total >= target


def conscious_chance(target: int) -> Fraction:
    return sum((part for total, part in totals() if stays_conscious(total, target)), Fraction())
