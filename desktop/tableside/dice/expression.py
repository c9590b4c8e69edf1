"""The parsed form that rolling, typed faces and odds all share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

MOST_EXPLOSIONS = 20
FATE = 0
"""Stands for the sides of a Fate die, whose faces are -1, 0 and 1."""


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "dF" if sides == FATE else f"d{sides}"


class Number(Struct, frozen=True):
    value: int


class Faces(Struct, frozen=True):
    """One face, or all from one face up or down."""

    low: int | None
    high: int | None

    def __contains__(self, face: int) -> bool:
        return (self.low is None or self.low <= face) and (self.high is None or face <= self.high)

    def __str__(self) -> str:
        return (
            str(self.low)
            if self.low == self.high
            else f"<={self.high}"
            if self.low is None
            else f">={self.low}"
        )

    def among(self, faces: range) -> range:
        low = faces.start if self.low is None else max(self.low, faces.start)
        return range(low, faces.stop if self.high is None else min(self.high + 1, faces.stop))

    def meets(self, other: Faces) -> bool:
        return any(
            end is not None and end in two
            for one, two in ((self, other), (other, self))
            for end in (one.low, one.high)
        )


class Dice(Struct, frozen=True, cache_hash=True):
    """One dice term. Its dice are rerolled, explode, are held to their limits, are kept, and are counted."""

    count: int
    sides: int
    dropped: int = 0
    keep_lowest: bool = False
    rerolled: tuple[int, ...] = ()
    reroll_once: bool = False
    explodes: bool = False
    compounds: bool = False
    """What an explosion adds belongs to the die that exploded."""
    explodes_on: Faces | None = None
    """None for the top face."""
    fixed: Literal["", "kept", "dropped"] = ""
    """Where added dice are kept or dropped on their own, which of the two numbers stays as it is."""
    rerolls_range: bool = False
    """The rerolled faces were typed as a range, and so are spelt as one."""
    least: int | None = None
    most: int | None = None
    succeeds: Faces | None = None
    """If given, the term counts these dice in place of adding the faces."""
    fails: Faces | None = None

    @property
    def faces(self) -> range:
        return faces_of(self.sides)

    @property
    def exploding(self) -> range:
        if not self.explodes:
            return range(0)
        return self.explodes_on.among(self.faces) if self.explodes_on else self.faces[-1:]

    @property
    def gone(self) -> tuple[int, ...]:
        """The faces that never stand."""
        return () if self.reroll_once else self.rerolled

    @property
    def kept(self) -> int:
        return self.count - self.dropped

    @property
    def selects(self) -> bool:
        return bool(self.dropped or self.fixed)

    @property
    def is_scored(self) -> bool:
        """Whether a die can be worth something other than its face."""
        return bool(self.succeeds) or self.least is not None or self.most is not None

    @property
    def is_plain(self) -> bool:
        return not (self.dropped or self.rerolled or self.explodes or self.is_scored)

    def worth(self, value: int) -> int:
        """Returns what a kept die adds to the total."""
        value = value if self.least is None else max(value, self.least)
        value = value if self.most is None else min(value, self.most)
        if self.succeeds is None:
            return value
        return (value in self.succeeds) - (self.fails is not None and value in self.fails)

    def rerolled_ranges(self) -> list[Faces]:
        """Returns the rerolled faces as they are spelt."""
        singles, ends = list(self.rerolled), []
        if self.rerolls_range:
            staying = sorted({*self.faces} - {*singles})
            if not staying:
                return [Faces(None, self.faces[-1])]
            singles = [face for face in singles if staying[0] < face < staying[-1]]
            ends += [Faces(None, staying[0] - 1)] * (staying[0] > self.faces[0])
            ends += [Faces(staying[-1] + 1, None)] * (staying[-1] < self.faces[-1])
        return [*ends, *(Faces(face, face) for face in singles)]


class Negative(Struct, frozen=True):
    operand: Node


# Sums and products are flat, so that only brackets add depth to the tree.
class Sum(Struct, frozen=True):
    terms: tuple[Node, ...]


class Factor(Struct, frozen=True):
    operand: Node
    divides: bool = False


class Product(Struct, frozen=True):
    first: Node
    factors: tuple[Factor, ...]


class Best(Struct, frozen=True):
    """The sum of the highest or lowest among several rolls."""

    options: tuple[Node, ...]
    kept: int
    keep_lowest: bool

    def chosen(self, values: Sequence[int]) -> list[int]:
        """Returns the places of the kept ones among the options' values."""
        return sorted(range(len(values)), key=values.__getitem__, reverse=not self.keep_lowest)[: self.kept]


Node = Number | Dice | Negative | Sum | Product | Best


class Expression(Struct, frozen=True):
    root: Node
    text: str
    """The canonical spelling, without labels or comment."""
    low: int
    high: int
    dice: tuple[Dice, ...]
    """The dice terms, from left to right."""
    labels: tuple[str, ...] = ()
    comment: str = ""

    @property
    def has_dice(self) -> bool:
        return bool(self.dice)

    @property
    def dice_count(self) -> int:
        """How many dice are thrown, before any are rerolled or added."""
        return sum(term.count for term in self.dice)

    @property
    def grows(self) -> bool:
        """Whether its dice can call for more dice."""
        return any(term.explodes or term.rerolled for term in self.dice)

    def __str__(self) -> str:
        return self.text


def negated(node: Node) -> Node:
    if isinstance(node, Number):
        return Number(-node.value)
    return node.operand if isinstance(node, Negative) else Negative(node)


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Negative(operand):
            return (operand,)
        case Sum(terms) | Best(terms):
            return terms
        case Product(first, factors):
            return (first, *(factor.operand for factor in factors))
    return ()


def dice_in(node: Node) -> Iterator[Dice]:
    if isinstance(node, Dice):
        yield node
    for child in children(node):
        yield from dice_in(child)


def evaluate(
    node: Node, value_of: Callable[[Dice], int], chose: Callable[[Best, list[int]], None] | None = None
) -> int:
    """Works out the total, asking `value_of` for each dice term from left to right.

    `chose` is told which options were kept, right after the last of them has been worked out.
    """
    match node:
        case Number(value):
            return value
        case Dice():
            return value_of(node)
        case Negative(operand):
            return -evaluate(operand, value_of, chose)
        case Sum(terms):
            return sum(evaluate(term, value_of, chose) for term in terms)
        case Product(first, factors):
            total = evaluate(first, value_of, chose)
            for factor in factors:
                value = evaluate(factor.operand, value_of, chose)
                total = total // value if factor.divides else total * value
            return total
        case Best(options):
            values = [evaluate(option, value_of, chose) for option in options]
            chosen = node.chosen(values)
            if chose:
                chose(node, chosen)
            return sum(values[index] for index in chosen)


def spell(node: Node) -> str:
    match node:
        case Number(value):
            return str(value)
        case Dice():
            return _spell_dice(node)
        case Negative(operand):
            return "-" + _bracketed(operand, Sum, Product)
        case Sum(terms):
            return _bracketed(terms[0], Sum) + "".join(map(_spell_later_term, terms[1:]))
        case Product(first, factors):
            return _bracketed(first, Sum, Product) + "".join(
                ("/" if factor.divides else "*") + _bracketed(factor.operand, Sum, Product)
                for factor in factors
            )
        case Best(options, kept, keep_lowest):
            listed = ",".join(map(spell, options))
            if kept == 1:
                return f"{'min' if keep_lowest else 'max'}({listed})"
            return f"{{{listed}}}{'kl' if keep_lowest else 'kh'}{kept}"


def is_subtracted(term: Node) -> bool:
    return isinstance(term, Negative) or (isinstance(term, Number) and term.value < 0)


def _spell_later_term(term: Node) -> str:
    return "-" + _bracketed(negated(term), Sum) if is_subtracted(term) else "+" + _bracketed(term, Sum)


def _bracketed(node: Node, *kinds: type) -> str:
    return f"({spell(node)})" if isinstance(node, kinds) else spell(node)


def _spell_dice(dice: Dice) -> str:
    text = f"{dice.count}{die_name(dice.sides)}"
    text += "".join(f"{'ro' if dice.reroll_once else 'rr'}{faces}" for faces in dice.rerolled_ranges())
    if dice.explodes:
        text += f"{'!!' if dice.compounds else '!'}{dice.explodes_on or ''}"
    for name, limit in (("min", dice.least), ("max", dice.most)):
        text += "" if limit is None else f"{name}{limit}"
    if dice.fixed == "dropped":
        text += f"{'dh' if dice.keep_lowest else 'dl'}{dice.dropped}"
    elif dice.selects:
        text += f"{'kl' if dice.keep_lowest else 'kh'}{dice.kept}"
    if faces := dice.succeeds:
        text += f"cs{'=' * (faces.low == faces.high)}{faces}"
    return text + (f"f{dice.fails}" if dice.fails else "")
