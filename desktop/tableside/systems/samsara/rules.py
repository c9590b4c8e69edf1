"""The arithmetic of SAMSARA. It knows nothing of campaigns or windows."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Sphere = Literal["physical", "mental", "social"]
Variation = Literal["standard", "hit_points", "wound_levels"]
Narration = Literal["gm", "successes", "checks"]

DIE, SIDES, TARGET = "d12", 12, 7
DEGREES = (3, 2, 1, -1, -2, -3)
"""From spectacular success to spectacular failure."""
MOST_EFFECT = 20

_OUT_AT = -6
_CHECKS_PER_SEVERE = 3
_HALVES_HEALED_A_DAY = {"daily": 2, "twice_daily": 4, "every_other_day": 1}
_MOST_POSITIONS = 6400


class Settings(Struct, frozen=True, kw_only=True):
    band: Annotated[int, Meta(ge=1)] = 3
    farthest: int = 9
    resisting_checks_count: bool = True
    alternate: bool = True
    lowest_limit: int = 1
    severe_lowers_limit: bool = True
    variation: Variation = "standard"
    level_size: Annotated[int, Meta(ge=1)] = 3
    dueling: bool = False
    narration: Narration = "gm"
    severe: bool = True
    ignored_weight: int = 2
    shed_checks_count: bool = False
    healing: str = "daily"
    initiative: str = "speed"
    round_seconds: int = 6


class Stance(Struct, frozen=True):
    """One actor as a roll finds them."""

    start: int
    limit: int
    checks: int = 0

    @property
    def is_out(self) -> bool:
        return self.checks >= self.limit


class Outcome(NamedTuple):
    degree: int
    checks: int

    @property
    def success(self) -> bool:
        return self.degree > 0


def outcome(house: Settings, total: int, effect: int = 1) -> Outcome:
    success = total >= TARGET
    distance = total - TARGET + 1 if success else TARGET - total
    level = min(-(-distance // house.band), DEGREES[0])
    checks = level if effect == 1 else -(-effect * min(distance, house.farthest) // house.band)
    return Outcome(level if success else -level, checks)


def ruled(degree: int, effect: int) -> Outcome:
    """Returns the outcome of a degree that the GM names, which has no distance to go by."""
    return Outcome(degree, abs(degree) * effect)


def success_chance(bonus: int) -> Fraction:
    return Fraction(min(max(SIDES + 1 - TARGET + bonus, 0), SIDES), SIDES)


def degree_chances(house: Settings, bonus: int) -> dict[int, Fraction]:
    faces = Counter(outcome(house, face + bonus).degree for face in range(1, SIDES + 1))
    return {degree: Fraction(faces[degree], SIDES) for degree in DEGREES}


def most_checks(house: Settings, bonus: int, effect: int) -> int:
    """Returns the most checks that one roll can deal, to either side."""
    return max(outcome(house, face + bonus, effect).checks for face in (1, SIDES))


def limit(house: Settings, start: int, severe: int = 0) -> int:
    """Returns the checks at which an actor is out. `start` has `severe` taken off already."""
    return max(start - _OUT_AT + (0 if house.severe_lowers_limit else severe), house.lowest_limit)


def penalty(house: Settings, variation: Variation, checks: int, resisting: bool = False) -> int:
    if variation == "hit_points" or (resisting and not house.resisting_checks_count):
        return 0
    return checks // house.level_size if variation == "wound_levels" else checks


def bonus(house: Settings, variation: Variation, roller: Stance, resister: Stance) -> int:
    own = roller.start - penalty(house, variation, roller.checks)
    return own - resister.start + penalty(house, variation, resister.checks, resisting=True)


def thinks_of_giving_up(stance: Stance) -> bool:
    return stance.checks > 0 and stance.checks * 2 >= stance.start


def severe_left(house: Settings, checks: int, ignored: int = 0, shed: int = 0) -> int:
    return (checks + ignored * house.ignored_weight + shed * house.shed_checks_count) // _CHECKS_PER_SEVERE


def healed(house: Settings, days: int, rested: int) -> tuple[int, int]:
    """Returns how many severe checks go, and the half that is carried over as `rested`."""
    return divmod(rested + days * _HALVES_HEALED_A_DAY[house.healing], 2)


def bid_costs(bids: Sequence[int]) -> list[int]:
    return [bid if bid == max(bids) else min(bid, 1) for bid in bids]


def winning_chance(
    house: Settings, variation: Variation, first: Stance, second: Stance, roller: int
) -> Fraction | None:
    """Returns the chance that `first` wins by alternating rolls at Effect 1, unless that takes too long."""
    if first.is_out or second.is_out:
        return Fraction(not first.is_out)
    if first.limit * second.limit > _MOST_POSITIONS:
        return None
    table = winning_table(house, variation, first.start - second.start, first.limit, second.limit)
    left = first.limit - first.checks + second.limit - second.checks
    return Fraction(table[roller][first.checks][second.checks], SIDES ** (left + 2))


@cache
def _ways(house: Settings, bonus: int) -> tuple[int, ...]:
    """Counts the faces of each degree, times 12 for each check beyond the first: see `winning_table`."""
    chances = degree_chances(house, bonus)
    return tuple(int(chances[degree] * SIDES ** abs(degree)) for degree in DEGREES)


@lru_cache(maxsize=32)
def winning_table(
    house: Settings, variation: Variation, lead: int, first_limit: int, second_limit: int
) -> tuple[list[list[int]], list[list[int]]]:
    """Returns the first actor's chance by roller and by each side's checks, as a whole number.

    Every roll deals a check, so with `left` checks to the two limits, 12 ** (left + 2) is a denominator.
    The 2 covers a last roll that overshoots its limit.
    """
    own, other = ([[0] * (second_limit + 3) for _row in range(first_limit + 3)] for _roller in range(2))
    rolling, resisting = (
        [penalty(house, variation, checks, resists) for checks in range(max(first_limit, second_limit))]
        for resists in (False, True)
    )
    reach = max(rolling) + abs(lead)
    ways = {net: _ways(house, min(max(net, -40), 40)) for net in range(-reach, reach + 1)}
    for a in reversed(range(first_limit)):
        mine, mine1, mine2, mine3 = own[a : a + 4]
        theirs, theirs1, theirs2, theirs3 = other[a : a + 4]
        for over in range(3):
            mine[second_limit + over] = theirs[second_limit + over] = SIDES ** (first_limit - a - over + 2)
        for b in reversed(range(second_limit)):
            s3, s2, s1, f1, f2, f3 = ways[lead - rolling[a] + resisting[b]]
            won = s1 * theirs[b + 1] + s2 * theirs[b + 2] + s3 * theirs[b + 3]
            mine[b] = won + f1 * theirs1[b] + f2 * theirs2[b] + f3 * theirs3[b]
            s3, s2, s1, f1, f2, f3 = ways[resisting[a] - lead - rolling[b]]
            won = f1 * mine[b + 1] + f2 * mine[b + 2] + f3 * mine[b + 3]
            theirs[b] = won + s1 * mine1[b] + s2 * mine2[b] + s3 * mine3[b]
    return own, other
