"""Exact odds, planned first so that their cost is known before any of it is spent."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm, log2, prod
from typing import NamedTuple

from tableside.dice.counting import added_densely, mirrored, paired, ways_of_dice
from tableside.dice.errors import TooLarge
from tableside.dice.expression import (
    MOST_EXPLOSIONS,
    Best,
    Dice,
    Expression,
    Factor,
    Negative,
    Node,
    Number,
    Product,
    Sum,
)
from tableside.dice.reach import Span, bounds, bounds_after
from tableside.dice.selecting import Ways, ways_of_highest

# Costs are estimated microseconds, not measured ones, so every machine refuses the same expressions.
# The estimates run about twice too high, which makes these limits 3 ms and 2 s.
_QUICK = 6_000
_SLOWEST = 4_000_000
_MOST_TOTALS = 10**9


class _Plan(NamedTuple):
    ways: Callable[[], Ways]
    span: Span
    totals: int
    """An upper bound on the number of different totals."""
    bits: float
    """The size of the largest weight."""
    cost: float


def distribution(expression: Expression) -> dict[int, Fraction]:
    """Returns the chance of each total that can come up, lowest total first."""
    if is_too_large(expression):
        raise TooLarge
    ways = _plan(expression.root).ways()
    every_way = sum(ways.values())
    return {total: Fraction(ways[total], every_way) for total in sorted(ways)}


def is_quick(expression: Expression) -> bool:
    """Returns whether `distribution` is safe to call on the UI thread."""
    return _cost(expression.root) <= _QUICK


def estimated_microseconds(expression: Expression) -> float:
    """Returns about twice as long as `distribution` takes, the same on every machine."""
    return _cost(expression.root)


def is_too_large(expression: Expression) -> bool:
    return _cost(expression.root) > _SLOWEST


def mean_if_quick(expression: Expression) -> Fraction | None:
    mean = _mean_by_formula(expression.root)
    if mean is None and is_quick(expression):
        return mean_of(distribution(expression))
    return mean


def mean_of(chances: dict[int, Fraction]) -> Fraction:
    # Over one denominator, since adding fractions reduces them at every step.
    common = lcm(*{chance.denominator for chance in chances.values()})
    return Fraction(sum(t * c.numerator * (common // c.denominator) for t, c in chances.items()), common)


def _mean_by_formula(node: Node) -> Fraction | None:
    match node:
        case Number(value):
            return Fraction(value)
        case Dice(selects=False, is_scored=False):
            return node.count * _mean_of_die(node)
        case Negative(operand):
            mean = _mean_by_formula(operand)
            return None if mean is None else -mean
        case Sum(terms):
            means = _means_by_formula(terms)
            return sum(means, Fraction(0)) if means else None
        case Product(first, factors) if not any(factor.divides for factor in factors):
            means = _means_by_formula((first, *(factor.operand for factor in factors)))
            return Fraction(prod(means)) if means else None
    return None


def _means_by_formula(nodes: tuple[Node, ...]) -> list[Fraction] | None:
    means = [mean for mean in map(_mean_by_formula, nodes) if mean is not None]
    return means if len(means) == len(nodes) else None


def _mean_of_die(dice: Dice) -> Fraction:
    if not dice.sides:
        return Fraction(0)
    sides, rerolls = dice.sides, len(dice.rerolled)
    if dice.reroll_once:
        ordinary, rerolled = Fraction(sides + rerolls, sides**2), Fraction(rerolls, sides**2)
    else:
        ordinary, rerolled = Fraction(1, sides - rerolls), Fraction(0)
    mean = ordinary * (sides * (sides + 1) // 2 - sum(dice.rerolled)) + rerolled * sum(dice.rerolled)
    if not dice.explodes:
        return mean
    also_rerolled = sum(face in dice.exploding for face in dice.rerolled)
    top = rerolled * also_rerolled + ordinary * (len(dice.exploding) - also_rerolled)
    most_dice = MOST_EXPLOSIONS + 1
    return mean * (most_dice if top == 1 else (1 - top**most_dice) / (1 - top))


@lru_cache(maxsize=256)
def _cost(root: Node) -> float:
    plan = _plan(root)
    reducing_a_fraction = 2 + plan.bits / 100 + (plan.bits / 650) ** 2
    return plan.cost + plan.totals * reducing_a_fraction


def _plan(node: Node) -> _Plan:
    match node:
        case Number(value):
            return _Plan(lambda: {value: 1}, (value, value), totals=1, bits=0, cost=5)
        case Dice():
            return _plan_dice(node)
        case Negative(operand):
            inner = _plan(operand)
            return inner._replace(
                ways=lambda: mirrored(inner.ways()), span=bounds(node), cost=inner.cost + inner.totals / 5
            )
        case Sum(terms):
            return _plan_sum([_plan(term) for term in terms])
        case Product(first, factors):
            plan = _plan(first)
            for factor in factors:
                plan = _plan_factor(plan, factor)
            return plan
        case Best():
            return _plan_best(node)


def _plan_dice(dice: Dice) -> _Plan:
    rolls = 1 + MOST_EXPLOSIONS * dice.explodes
    faces = len(dice.faces) * rolls
    die_bits = log2(len(dice.faces)) * rolls * (1 + dice.reroll_once)
    bits = dice.count * die_bits
    span = bounds(dice)
    is_even = not (dice.explodes or dice.is_scored) and (
        not dice.rerolled or (dice.rerolled == (1,) and not dice.reroll_once)
    )
    per_total = (3 if is_even else faces + 3) * _multiplying(bits, die_bits)
    cost = 20 + faces * (1 if dice.is_scored else 0.3)
    if len(dice.exploding) > 1 and not dice.fixed:
        spread = min(3, len(dice.exploding)) if dice.succeeds and not dice.compounds else len(dice.exploding)
        cost += spread * faces * rolls / 2 * (0.2 + _multiplying(die_bits, die_bits))
    if dice.succeeds:
        faces = min(faces, 3 if dice.compounds else 2 * rolls + 1)
        per_total = (faces + 3) * _multiplying(bits, die_bits)
    if dice.fixed or (dice.dropped and (dice.succeeds or dice.compounds)):
        cost += _cost_of_dealing(dice, bits)
    elif dice.dropped:
        kept = dice.kept
        cost += faces * kept * (3 + kept / 2) * (0.5 + _multiplying(bits, bits) / 2)
        if kept > 1:
            cost += (faces * kept / 2) ** 2 * (per_total + _multiplying(bits, bits / 8))
    elif dice.count > 1:
        cost += dice.count * faces * per_total
    return _Plan(lambda: ways_of_dice(dice), span, _width(span), bits, cost)


def _cost_of_dealing(dice: Dice, bits: float) -> float:
    """Returns the cost of `ways_of_kept`."""
    per_total = 0.2 + _multiplying(bits, bits / 8)
    per_deal = 3 + _multiplying(bits, bits)
    totals = _width(bounds(dice))
    if not dice.fixed:
        runs = 3 if dice.succeeds else dice.sides * (MOST_EXPLOSIONS + 1)
        return runs * dice.kept * (dice.count * per_deal + (dice.kept - 1) * totals * per_total / 10)
    exploded, stopped = dice.count * MOST_EXPLOSIONS + 1, dice.count + 1
    sizes, wanted = exploded * stopped / 2, 1 if dice.fixed == "dropped" else dice.kept
    going_on, stopping = len(dice.exploding), dice.sides - len(dice.exploding)
    first_face = 1 if dice.keep_lowest else dice.sides
    cost = sizes * (dice.count * 5 + 2 * per_deal)
    if first_face in dice.exploding:
        # Once the faces that explode are dealt, few states are left.
        cost += (
            (going_on - 1)
            * sizes
            * wanted
            * exploded
            / 2
            * (per_deal + min(totals, exploded) * per_total / 4)
        )
        return cost + stopping * stopped * wanted * stopped / 2 * (per_deal + totals * per_total / 2)
    deals = stopping * stopped / 2 + (going_on - 1) * exploded / stopped
    totals = min(totals, dice.count * dice.sides * going_on)
    return cost + sizes * wanted * deals * (per_deal + totals * per_total / 2)


def _plan_best(best: Best) -> _Plan:
    plans, span = [_plan(option) for option in best.options], bounds(best)
    bits, every_total = sum(plan.bits for plan in plans), sum(plan.totals for plan in plans)
    if best.kept == 1:
        steps, totals = every_total * len(plans), every_total
    else:
        steps, totals = 0, 1
        values = min(every_total, _width((min(p.span[0] for p in plans), max(p.span[1] for p in plans))))
        for plan in plans:
            steps += totals * plan.totals * best.kept
            totals = min(totals * plan.totals, comb(values + best.kept, best.kept), _MOST_TOTALS)

    def ways() -> Ways:
        if best.keep_lowest:
            return mirrored(ways_of_highest([mirrored(plan.ways()) for plan in plans], best.kept))
        return ways_of_highest([plan.ways() for plan in plans], best.kept)

    cost = sum(plan.cost for plan in plans) + 10 + steps * (0.8 + _multiplying(bits, bits / len(plans)))
    return _Plan(ways, span, min(totals, _width(span)), bits, cost)


def _plan_sum(plans: list[_Plan]) -> _Plan:
    if len(plans) == 1:
        return plans[0]
    middle = len(plans) // 2
    left, right = _plan_sum(plans[:middle]), _plan_sum(plans[middle:])
    span = left.span[0] + right.span[0], left.span[1] + right.span[1]
    by_pairs = _plan_pairs(left, right, operator.add, span)
    # Python multiplies huge numbers by Karatsuba's method, in pieces the size of the shorter one.
    shorter, longer = sorted(_width(side.span) * (by_pairs.bits + 8) / 30 for side in (left, right))
    dense_cost = left.cost + right.cost + 10 + _width(span) * 0.8 + longer * shorter**0.585 / 80
    if dense_cost >= by_pairs.cost:
        return by_pairs
    return by_pairs._replace(ways=lambda: added_densely(left.ways(), right.ways()), cost=dense_cost)


def _plan_factor(left: _Plan, factor: Factor) -> _Plan:
    operation = operator.floordiv if factor.divides else operator.mul
    return _plan_pairs(left, _plan(factor.operand), operation, bounds_after(left.span, factor))


def _plan_pairs(left: _Plan, right: _Plan, operation: Callable[[int, int], int], span: Span) -> _Plan:
    pairs = left.totals * right.totals
    return _Plan(
        lambda: paired(left.ways(), right.ways(), operation),
        span,
        totals=min(pairs, _width(span)),
        bits=left.bits + right.bits,
        cost=left.cost + right.cost + 5 + pairs * (0.1 + _multiplying(left.bits, right.bits)),
    )


def _width(span: Span) -> int:
    """Returns how many totals a span holds, capped so that a hopeless estimate still fits in a float."""
    return min(span[1] - span[0] + 1, _MOST_TOTALS)


def _multiplying(bits: float, other_bits: float) -> float:
    return 0.2 + (bits + 30) * (other_bits + 60) / 600_000
