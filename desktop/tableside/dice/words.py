"""Dice and chances, put into words."""

import re
from fractions import Fraction
from math import floor

from tableside.dice.expression import (
    FATE,
    Dice,
    Expression,
    Negative,
    Node,
    Number,
    Product,
    Sum,
    is_subtracted,
    negated,
)
from tableside.dice.odds import mean_if_quick
from tableside.i18n import NC_, _, ngettext

_HALF = Fraction(1, 2)
_DIE_LETTER = re.compile(r"\b([0-9]*)d(?=[0-9%]|F(?![a-z]{3}))")


def describe(expression: Expression, mean: Fraction | None = None) -> str:
    """Says what was understood, with its range, and its mean if that is given or quick to find."""
    words = _words(expression.root)
    low, high = number(expression.low), number(expression.high)
    if mean is None:
        mean = mean_if_quick(expression)
    if isinstance(expression.root, Number):
        summary = _("always {total}").format(total=low)
    elif low == high:
        summary = _("{dice}: always {total}").format(dice=words, total=low)
    elif mean is None:
        summary = _("{dice}: {low} to {high}").format(dice=words, low=low, high=high)
    else:
        summary = _("{dice}: {low} to {high}, mean {mean}").format(
            dice=words, low=low, high=high, mean=_decimal(mean)
        )
    return " · ".join(filter(None, (summary, *expression.labels, expression.comment)))


def format_chance(chance: Fraction) -> str:
    """Writes a chance as a whole percentage, which never says impossible or certain unless it is."""
    percent = floor(chance * 100 + _HALF)
    if percent == 0 and chance > 0:
        return _("<1%")
    if percent == 100 and chance < 1:
        return _(">99%")
    return _("{percent}%").format(percent=percent)


def written(notation: str) -> str:
    """Writes dice as this language does, such as 2W6. They can be typed that way too, in any language."""
    letter = _(NC_("the letter in 2d6", "d"))
    return _DIE_LETTER.sub(lambda found: found[1] + letter, notation)


def with_decimal_sign(digits: str) -> str:
    return digits.replace(".", _(NC_("the decimal sign", ".")))


def number(value: int) -> str:
    return str(value).replace("-", "−")


def _decimal(value: Fraction) -> str:
    """Writes a number to two places at most, without a float, which a large total would overflow."""
    hundredths = floor(abs(value) * 100 + _HALF)
    digits = with_decimal_sign(f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip("."))
    return f"−{digits}" if value < 0 and hundredths else digits


def _words(node: Node) -> str:
    match node:
        case Number(value):
            return number(value)
        case Dice():
            return _dice_words(node)
        case Negative(operand):
            return _("minus {operand}").format(operand=_bracketed(operand))
        case Sum(terms):
            words = _bracketed(terms[0])
            for term in terms[1:]:
                if is_subtracted(term):
                    words = _("{left} minus {right}").format(left=words, right=_bracketed(negated(term)))
                else:
                    words = _("{left} plus {right}").format(left=words, right=_bracketed(term))
            return words
        case Product(first, factors):
            words = _bracketed(first)
            for factor in factors:
                wording = (
                    _("{left} divided by {right} (rounded down)")
                    if factor.divides
                    else _("{left} times {right}")
                )
                words = wording.format(left=words, right=_bracketed(factor.operand))
            return words


def _bracketed(node: Node) -> str:
    return f"({_words(node)})" if isinstance(node, Sum | Product) else _words(node)


def _dice_words(dice: Dice) -> str:
    words = ngettext("{count} die of {sides}", "{count} dice of {sides}", dice.count).format(
        count=dice.count, sides=ngettext("{count} side", "{count} sides", dice.sides).format(count=dice.sides)
    )
    if dice.sides == FATE:
        words = ngettext("{count} Fate die", "{count} Fate dice", dice.count).format(count=dice.count)
    rules = []
    if dice.rerolled:
        wording = _("reroll {faces} once") if dice.reroll_once else _("always reroll {faces}")
        rules.append(wording.format(faces=", ".join(map(str, dice.rerolled))))
    if dice.explodes:
        rules.append(_("each {face} adds a die").format(face=dice.sides))
    if dice.dropped:
        if dice.kept == 1:
            wording = _("keep the lowest") if dice.keep_lowest else _("keep the highest")
        else:
            wording = _("keep the lowest {count}") if dice.keep_lowest else _("keep the highest {count}")
        rules.append(wording.format(count=dice.kept))
    return f"{words} ({'; '.join(rules)})" if rules else words
