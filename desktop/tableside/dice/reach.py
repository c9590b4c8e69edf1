"""Which totals dice can make, found without working out how likely each is."""

from collections.abc import Iterable
from functools import lru_cache

from tableside.dice.errors import TooLarge
from tableside.dice.expression import MOST_EXPLOSIONS, Dice, Factor, Negative, Node, Number, Product, Sum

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


def _one_die(dice: Dice) -> list[Span]:
    if not (top := dice.sides):
        return [(-1, 1)]
    gone = () if dice.reroll_once else dice.rerolled
    faces = _merged((below + 1, above - 1) for below, above in zip((0, *gone), (*gone, top + 1), strict=True))
    if not dice.explodes or top in gone:
        return faces
    chains = [
        (tops * top + low, tops * top + min(high, top - 1))
        for tops in range(MOST_EXPLOSIONS + 1)
        for low, high in faces
    ]
    all_tops = (MOST_EXPLOSIONS + 1) * top
    return _merged([*chains, (all_tops, all_tops)])


class _Search:
    def __init__(self, steps: int) -> None:
        self._steps_left = steps

    def spans(self, node: Node) -> list[Span]:
        match node:
            case Number(value):
                return [(value, value)]
            case Dice():
                return self._repeated(_one_die(node), node.kept)
            case Negative(operand):
                return [(-high, -low) for low, high in reversed(self.spans(operand))]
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
        return _merged((a[0] + b[0], a[1] + b[1]) for a in left for b in right)

    def _repeated(self, spans: list[Span], times: int) -> list[Span]:
        if times == 1:
            return spans
        half = self._repeated(spans, times // 2)
        whole = self._added(half, half)
        return self._added(whole, spans) if times % 2 else whole

    def _multiplied(self, left: list[Span], right: list[Span]) -> list[Span]:
        factors = self._values(right, 1)
        return _merged((a * b, a * b) for a in self._values(left, len(factors)) for b in factors)

    def _divided(self, left: list[Span], right: list[Span]) -> list[Span]:
        divisors = self._values(right, len(left))
        quotients = ((low // divisor, high // divisor) for low, high in left for divisor in divisors)
        return _merged((min(ends), max(ends)) for ends in quotients)
