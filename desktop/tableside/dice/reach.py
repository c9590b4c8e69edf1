"""Which totals dice can make, found without working out how likely each is."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from tableside.dice.errors import TooLarge
from tableside.dice.expression import (
    MOST_EXPLOSIONS,
    Best,
    Dice,
    Factor,
    Negative,
    Node,
    Number,
    Product,
    Sum,
)

Span = tuple[int, int]
"""Every whole number from the first to the second."""

# This runs at a key press, so it gives up after some tens of milliseconds.
_MOST_STEPS = 50_000
# One expression can hold a hundred divisors.
_MOST_STEPS_FOR_DIVISOR = 500


@lru_cache(maxsize=1024)
def bounds(node: Node) -> Span:
    """Returns the lowest and highest total. Both can really come up."""
    match node:
        case Number(value):
            return value, value
        case Dice(fixed="dropped"):
            faces, most = _standing_faces(node), node.count * (MOST_EXPLOSIONS + 1) - node.dropped
            fewest = most if faces[0][0] in node.exploding else node.kept
            return fewest * faces[0][0], (most if faces[-1][1] in node.exploding else node.kept) * faces[-1][
                1
            ]
        case Best(options):
            lows, highs = zip(*map(bounds, options), strict=True)
            return sum(lows[at] for at in node.chosen(lows)), sum(highs[at] for at in node.chosen(highs))
        case Dice():
            one_die = _one_die(node)
            return node.kept * one_die[0][0], node.kept * one_die[-1][1]
        case Negative(operand):
            low, high = bounds(operand)
            return -high, -low
        case Sum(terms):
            lows, highs = zip(*map(bounds, terms), strict=True)
            return sum(lows), sum(highs)
        case Product(first, factors):
            span = bounds(first)
            for factor in factors:
                span = bounds_after(span, factor)
            return span


def bounds_after(span: Span, factor: Factor) -> Span:
    low, high = bounds(factor.operand)
    operands = [low, high]
    if factor.divides and low < 0 < high:
        # The quotient is at its most extreme just either side of zero.
        operands = [end for part in _Search(_MOST_STEPS_FOR_DIVISOR).spans(factor.operand) for end in part]
    results = [end // operand if factor.divides else end * operand for end in span for operand in operands]
    return min(results), max(results)


def can_be_zero(divisor: Node) -> bool:
    return can_make(divisor, 0, _MOST_STEPS_FOR_DIVISOR)


def can_make(node: Node, total: int, steps: int = _MOST_STEPS) -> bool:
    """Returns whether the dice can make a total.

    Raises TooLarge if the totals are too scattered to tell quickly.
    """
    low, high = bounds(node)
    if not low < total < high:
        return total in (low, high)
    return any(first <= total <= last for first, last in _Search(steps).spans(node))


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for low, high in sorted(spans):
        if merged and low <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        elif low <= high:
            merged.append((low, high))
    return merged


def _sums(left: list[Span], right: list[Span]) -> list[Span]:
    return _merged((a[0] + b[0], a[1] + b[1]) for a in left for b in right)


def _mirrored(spans: list[Span]) -> list[Span]:
    return [(-high, -low) for low, high in reversed(spans)]


@lru_cache(maxsize=256)
def _standing_faces(dice: Dice) -> list[Span]:
    fences = (dice.faces[0] - 1, *dice.gone, dice.faces[-1] + 1)
    return _merged((below + 1, above - 1) for below, above in pairwise(fences) if above - below > 1)


def _by_exploding(dice: Dice) -> tuple[list[Span], list[Span]]:
    """Returns the faces that add a die, and those that do not."""
    faces, first, last = _standing_faces(dice), dice.exploding[0], dice.exploding[-1]
    outside = (
        part for low, high in faces for part in ((low, min(high, first - 1)), (max(low, last + 1), high))
    )
    inside = ((max(low, first), min(high, last)) for low, high in faces)
    return [one for one in inside if one[0] <= one[1]], [one for one in outside if one[0] <= one[1]]


def _worths(dice: Dice, spans: list[Span]) -> list[Span]:
    if dice.succeeds is None:
        return _merged((dice.worth(low), dice.worth(high)) for low, high in spans)
    # A die's worth changes only beside the numbers of its rules.
    rules = [
        end for one in (dice.succeeds, dice.fails) if one for end in (one.low, one.high) if end is not None
    ]
    edges = [end + step for end in rules for step in (-1, 0, 1)]
    worths = {
        dice.worth(value) for low, high in spans for value in (low, high, *edges) if low <= value <= high
    }
    return _merged((worth, worth) for worth in worths)


def _one_die(dice: Dice) -> list[Span]:
    """Returns what one kept die can be worth, with any that it adds unless those are kept on their own."""
    if not dice.explodes or dice.fixed:
        return _worths(dice, _standing_faces(dice))
    going_on, stopping = (one if dice.compounds else _worths(dice, one) for one in _by_exploding(dice))
    spans, so_far = [], [(0, 0)]
    for _ in range(MOST_EXPLOSIONS + 1):
        spans += _sums(so_far, stopping)
        so_far = _sums(so_far, going_on)
    spans = _merged([*spans, *so_far])
    return _worths(dice, spans) if dice.compounds else spans


class _Search:
    def __init__(self, steps: int) -> None:
        self._steps_left = steps

    def spans(self, node: Node) -> list[Span]:
        match node:
            case Number(value):
                return [(value, value)]
            case Dice(fixed="dropped"):
                return self._after_dropping(node)
            case Best(options, kept, keep_lowest):
                if keep_lowest:
                    return _mirrored(self._highest([_mirrored(self.spans(one)) for one in options], kept))
                return self._highest([self.spans(one) for one in options], kept)
            case Dice():
                return self._repeated(_one_die(node), node.kept)
            case Negative(operand):
                return _mirrored(self.spans(operand))
            case Sum(terms):
                spans = [(0, 0)]
                for term in terms:
                    spans = self._added(spans, self.spans(term))
                return spans
            case Product(first, factors):
                spans = self.spans(first)
                for factor in factors:
                    apply = self._divided if factor.divides else self._multiplied
                    spans = apply(spans, self.spans(factor.operand))
                return spans

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooLarge

    def _values(self, spans: list[Span], uses: int) -> list[int]:
        self._spend(uses * sum(high - low + 1 for low, high in spans))
        return [value for low, high in spans for value in range(low, high + 1)]

    def _added(self, left: list[Span], right: list[Span]) -> list[Span]:
        self._spend(len(left) * len(right))
        return _sums(left, right)

    def _repeated(self, spans: list[Span], times: int) -> list[Span]:
        if times < 2:
            return spans if times else [(0, 0)]
        half = self._repeated(spans, times // 2)
        whole = self._added(half, half)
        return self._added(whole, spans) if times % 2 else whole

    def _after_dropping(self, dice: Dice) -> list[Span]:
        """Tries each size of the handful. The dice that explode are its highest."""
        going_on, stopping = _by_exploding(dice)
        spans = []
        for capped in range(dice.count + 1):
            stopped, fewest = dice.count - capped, capped * (MOST_EXPLOSIONS + 1)
            for exploded in range(fewest, fewest + stopped * MOST_EXPLOSIONS + 1):
                self._spend(1)
                if (exploded and not going_on) or (stopped and not stopping):
                    continue
                high = min(exploded, dice.dropped) if dice.keep_lowest else max(0, dice.dropped - stopped)
                low = self._repeated(stopping, stopped - (dice.dropped - high))
                spans += self._added(self._repeated(going_on, exploded - high), low)
        return _merged(spans)

    def _highest(self, options: list[list[Span]], kept: int) -> list[Span]:
        if kept == 1:
            least = max(spans[0][0] for spans in options)
            return _merged(
                (max(low, least), high) for spans in options for low, high in spans if high >= least
            )
        leaders: set[tuple[int, ...]] = {()}
        for spans in options:
            values = self._values(spans, len(leaders))
            leaders = {tuple(sorted((*best, value))[-kept:]) for best in leaders for value in values}
        return _merged((sum(best), sum(best)) for best in leaders)

    def _multiplied(self, left: list[Span], right: list[Span]) -> list[Span]:
        factors = self._values(right, 1)
        return _merged((a * b, a * b) for a in self._values(left, len(factors)) for b in factors)

    def _divided(self, left: list[Span], right: list[Span]) -> list[Span]:
        divisors = self._values(right, len(left))
        quotients = ((low // divisor, high // divisor) for low, high in left for divisor in divisors)
        return _merged((min(ends), max(ends)) for ends in quotients)
