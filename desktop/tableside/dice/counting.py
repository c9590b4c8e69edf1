"""Exact counting in whole numbers: in how many ways each total comes up."""

import operator
from collections import defaultdict
from collections.abc import Callable
from math import comb

from tableside.dice.expression import MOST_EXPLOSIONS, Dice
from tableside.dice.selecting import Ways, ways_of_kept


def ways_of_dice(dice: Dice) -> Ways:
    die = _after_rerolls(dice)
    if dice.fixed:
        return ways_of_kept(dice, die)
    if dice.explodes and not dice.compounds:
        return _repeated(_after_explosions(die, dice.exploding, dice.worth), dice.count)
    if dice.explodes:
        die = _after_explosions(die, dice.exploding, int)
    if dice.dropped and (dice.succeeds or dice.compounds):
        return ways_of_kept(dice, die)
    die = _valued(die, dice.worth) if dice.is_scored else die
    if not dice.dropped:
        return _repeated(die, dice.count)
    if dice.keep_lowest:
        return mirrored(_keep_highest(mirrored(die), dice.count, dice.kept))
    return _keep_highest(die, dice.count, dice.kept)


def mirrored(ways: Ways) -> Ways:
    return {-total: weight for total, weight in ways.items()}


def paired(left: Ways, right: Ways, operation: Callable[[int, int], int]) -> Ways:
    ways: Ways = defaultdict(int)
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            ways[operation(a, b)] += a_weight * b_weight
    return ways


def added_densely(left: Ways, right: Ways) -> Ways:
    """Returns the ways of a sum, by one multiplication.

    Each side's weights are laid out as the digits of one huge number, so that the product holds the sum's.
    """
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1

    def packed(ways: Ways) -> int:
        totals = range(min(ways), max(ways) + 1)
        return int.from_bytes(b"".join(ways.get(t, 0).to_bytes(width, "little") for t in totals), "little")

    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    digits = (packed(left) * packed(right)).to_bytes(width * len(totals), "little")
    weights = (int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width))
    return {total: weight for total, weight in zip(totals, weights, strict=True) if weight}


def _after_rerolls(dice: Dice) -> Ways:
    faces = dice.faces
    rerolled = set(dice.rerolled)
    if dice.reroll_once:
        return {face: len(rerolled) + (0 if face in rerolled else len(faces)) for face in faces}
    return {face: 1 for face in faces if face not in rerolled}


def _valued(die: Ways, worth: Callable[[int], int]) -> Ways:
    ways: Ways = defaultdict(int)
    for face, weight in die.items():
        ways[worth(face)] += weight
    return ways


def _after_explosions(die: Ways, exploding: range, worth: Callable[[int], int]) -> Ways:
    """Returns the ways of what one die is worth together with all that it adds."""
    going_on = _valued({face: weight for face, weight in die.items() if face in exploding}, worth)
    stopping = _valued({face: weight for face, weight in die.items() if face not in exploding}, worth)
    if not going_on:
        return stopping
    ways: Ways = defaultdict(int)
    every_face, so_far = sum(die.values()), {0: 1}
    for tops in range(MOST_EXPLOSIONS + 1):
        # Scaled as if the dice that were never added had been rolled too.
        scale = every_face ** (MOST_EXPLOSIONS - tops)
        for total, weight in so_far.items():
            for last, share in stopping.items():
                ways[total + last] += scale * weight * share
        so_far = paired(so_far, going_on, operator.add)
    for total, weight in so_far.items():
        ways[total] += weight
    return ways


def _repeated(die: Ways, count: int) -> Ways:
    """Returns the ways of the sum of `count` dice.

    They are the coefficients of F = P**count, where P has the die's weights. Each follows from the earlier
    ones, because P * F' = count * P' * F.
    """
    if count == 1:
        return die
    low = min(die)
    sides = max(die) - low + 1
    length = count * (sides - 1) + 1
    # Zeros in front, so that looking back never runs off the start.
    weights = [0] * sides + [die[low] ** count]
    if len(die) == sides and len(set(die.values())) == 1:
        # With equal weights P is (1 - x**sides) / (1 - x), which leaves only three terms.
        for k in range(1, length):
            weight = (
                (count + k - 1) * weights[-1]
                + (k - sides - count * sides) * weights[-sides]
                + (length + sides - k) * weights[-sides - 1]
            )
            weights.append(weight // k)
    else:
        steps = [(face - low, weight) for face, weight in die.items() if face != low]
        for k in range(1, length):
            weight = sum(((count + 1) * step - k) * share * weights[-step] for step, share in steps)
            weights.append(weight // (k * die[low]))
    return {total: weight for total, weight in enumerate(weights[sides:], count * low) if weight}


def _keep_highest(die: Ways, count: int, kept: int) -> Ways:
    """Returns the ways of the sum of the `kept` highest of `count` dice.

    It splits the throws by the lowest face that is kept, and by how many dice are above it.
    """
    ways: Ways = defaultdict(int)
    faces = sorted(die)
    below = 0
    for index, face in enumerate(faces):
        equal = die[face]
        higher = {other: die[other] for other in faces[index + 1 :]} if kept > 1 else {}
        for above in range(kept if higher else 1):
            rest, needed = count - above, kept - above
            too_few_equal = sum(comb(rest, n) * equal**n * below ** (rest - n) for n in range(needed))
            arrangements = comb(count, above) * ((equal + below) ** rest - too_few_equal)
            for total, weight in (_repeated(higher, above) if above else {0: 1}).items():
                ways[total + needed * face] += arrangements * weight
        below += equal
    return ways
