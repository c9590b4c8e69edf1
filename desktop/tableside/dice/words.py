"""Dice and chances, put into words."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

from tableside.dice.expression import (
    FATE,
    Best,
    Dice,
    Expression,
    Faces,
    Negative,
    Node,
    Number,
    Product,
    Sum,
    is_subtracted,
    negated,
)
from tableside.dice.odds import mean_if_quick
from tableside.dice.rolling import Die
from tableside.i18n import NC_, _, ngettext

_HALF = Fraction(1, 2)
_DIE_LETTER = re.compile(r"\b([0-9]*)d(?=[0-9%]|F(?![a-z])|Fk)")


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
    is_d66 = any(term.sides == 66 for term in expression.dice)
    advice = written(_("For tens and ones from two dice, write d6*10+d6.")) if is_d66 else ""
    return " · ".join(filter(None, (summary, advice, *expression.labels, expression.comment)))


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


def bare_face(die: Die) -> str:
    """Writes a die's face, which for a Fate die is +, − or 0."""
    signs = {1: "+", -1: "−"} if die.sides == FATE else {}
    return signs.get(die.face, number(die.face))


def marked_face(die: Die) -> str:
    """Writes a die's face with what it counts as: 8✓ is a success, 1✗ a failure, and 1→2 was raised."""
    if die.worth is None:
        return bare_face(die)
    return bare_face(die) + ({1: "✓", -1: "✗"}.get(die.worth, "") if die.counted else f"→{die.worth}")


def face_words(die: Die) -> str:
    """Writes a die for a line of text, in brackets if it does not count."""
    return marked_face(die) if die.kept else f"({bare_face(die)})"


def listed_faces(dice: Sequence[Die], words: Callable[[Die], str] = face_words) -> str:
    """Writes dice in a row. Brackets keep the signs of Fate dice from running into a bonus."""
    faces = " ".join(map(words, dice))
    return f"[{faces}]" if any(die.sides == FATE for die in dice) else faces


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
        case Best(options, kept, keep_lowest):
            if kept == 1:
                wording = _("the lowest of ({rolls})") if keep_lowest else _("the highest of ({rolls})")
            else:
                wording = (
                    _("the lowest {count} of ({rolls})")
                    if keep_lowest
                    else _("the highest {count} of ({rolls})")
                )
            return wording.format(count=kept, rolls=", ".join(map(_words, options)))


def _bracketed(node: Node) -> str:
    return f"({_words(node)})" if isinstance(node, Sum | Product) else _words(node)


def _faces_words(faces: Faces) -> str:
    if faces.low == faces.high:
        return str(faces.low)
    wording = _("{face} or less") if faces.low is None else _("{face} or more")
    return wording.format(face=faces.high if faces.low is None else faces.low)


def _dice_words(dice: Dice) -> str:
    words = ngettext("{count} die of {sides}", "{count} dice of {sides}", dice.count).format(
        count=dice.count, sides=ngettext("{count} side", "{count} sides", dice.sides).format(count=dice.sides)
    )
    if dice.sides == FATE:
        words = ngettext("{count} Fate die", "{count} Fate dice", dice.count).format(count=dice.count)
    rules = []
    if dice.rerolled:
        wording = _("reroll {faces} once") if dice.reroll_once else _("always reroll {faces}")
        rules.append(wording.format(faces=", ".join(map(_faces_words, dice.rerolled_ranges()))))
    if dice.explodes:
        wording = (
            _("each {face} rolls on, adding to the same die")
            if dice.compounds
            else _("each {face} adds a die")
        )
        rules.append(wording.format(face=_faces_words(dice.explodes_on) if dice.explodes_on else dice.sides))
    if dice.least is not None:
        rules.append(_("each is at least {value}").format(value=dice.least))
    if dice.most is not None:
        rules.append(_("each is at most {value}").format(value=dice.most))
    if dice.fixed == "dropped":
        wording = _("drop the highest {count}") if dice.keep_lowest else _("drop the lowest {count}")
        rules.append(wording.format(count=dice.dropped))
    elif dice.selects:
        if dice.kept == 1:
            wording = _("keep the lowest") if dice.keep_lowest else _("keep the highest")
        else:
            wording = _("keep the lowest {count}") if dice.keep_lowest else _("keep the highest {count}")
        rules.append(wording.format(count=dice.kept))
    if dice.succeeds:
        rules.append(_("count each {face}").format(face=_faces_words(dice.succeeds)))
    if dice.fails:
        rules.append(_("take one off for each {face}").format(face=_faces_words(dice.fails)))
    return f"{words} ({'; '.join(rules)})" if rules else words
