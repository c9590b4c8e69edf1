"""The parsed form that rolling, typed faces and odds all share."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct

MOST_EXPLOSIONS = 20
FATE = 0
"""Stands for the sides of a Fate die, whose faces are -1, 0 and 1."""


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FATE else range(1, sides + 1)


class Number(Struct, frozen=True):
    value: int


class Dice(Struct, frozen=True):
    count: int
    sides: int
    dropped: int = 0
    keep_lowest: bool = False
    rerolled: tuple[int, ...] = ()
    reroll_once: bool = False
    explodes: bool = False
    compounds: bool = False
    """What an explosion adds belongs to the die that exploded."""

    @property
    def faces(self) -> range:
        return faces_of(self.sides)

    @property
    def kept(self) -> int:
        return self.count - self.dropped

    @property
    def is_plain(self) -> bool:
        return not (self.dropped or self.rerolled or self.explodes)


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


Node = Number | Dice | Negative | Sum | Product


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
        case Sum(terms):
            return terms
        case Product(first, factors):
            return (first, *(factor.operand for factor in factors))
    return ()


def dice_in(node: Node) -> Iterator[Dice]:
    if isinstance(node, Dice):
        yield node
    for child in children(node):
        yield from dice_in(child)


def evaluate(node: Node, value_of: Callable[[Dice], int]) -> int:
    """Works out the total, asking `value_of` for each dice term from left to right."""
    match node:
        case Number(value):
            return value
        case Dice():
            return value_of(node)
        case Negative(operand):
            return -evaluate(operand, value_of)
        case Sum(terms):
            return sum(evaluate(term, value_of) for term in terms)
        case Product(first, factors):
            total = evaluate(first, value_of)
            for factor in factors:
                value = evaluate(factor.operand, value_of)
                total = total // value if factor.divides else total * value
            return total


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


def is_subtracted(term: Node) -> bool:
    return isinstance(term, Negative) or (isinstance(term, Number) and term.value < 0)


def _spell_later_term(term: Node) -> str:
    return "-" + _bracketed(negated(term), Sum) if is_subtracted(term) else "+" + _bracketed(term, Sum)


def _bracketed(node: Node, *kinds: type) -> str:
    return f"({spell(node)})" if isinstance(node, kinds) else spell(node)


def _spell_dice(dice: Dice) -> str:
    text = f"{dice.count}d{dice.sides or 'F'}"
    text += "".join(f"{'ro' if dice.reroll_once else 'rr'}{face}" for face in dice.rerolled)
    if dice.explodes:
        text += "!!" if dice.compounds else "!"
    if dice.dropped:
        text += f"{'kl' if dice.keep_lowest else 'kh'}{dice.kept}"
    return text
