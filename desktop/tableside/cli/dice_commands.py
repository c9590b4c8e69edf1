"""tableside roll, and tableside odds."""

from __future__ import annotations

import json
import random
import re
import sys
from argparse import ArgumentParser

from tableside import dice
from tableside.cli.console import Refusal
from tableside.dice.odds import mean_of
from tableside.dice.words import with_decimal_sign
from tableside.i18n import _


def roll(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--faces", help=_("real dice: their faces, their sum, or = and the total"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, words = parser.parse_known_args(arguments)
    expression = _expression(parser, words)
    if options.faces is not None and not options.faces.strip():
        raise Refusal(_("Give the faces after --faces, as in --faces 1,3,4."))
    thrown = dice.throw(expression, options.faces or "", random.Random())
    if options.json:
        rolled = [{"sides": die.sides, "face": die.face, "kept": die.kept} for die in thrown.dice]
        return json.dumps({"total": thrown.total, "expression": expression.text, "dice": rolled})
    faces = " ".join(str(die.face) if die.kept else f"({die.face})" for die in thrown.dice)
    return f"{dice.written(expression.text)}{': ' if faces else ''}{faces} = {thrown.total}"


def odds(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, words = parser.parse_known_args(arguments)
    expression = _expression(parser, words)
    chances = dice.distribution(expression)
    if options.json:
        # An exact fraction can have more digits than Python prints by default.
        sys.set_int_max_str_digits(0)
        fractions = {str(total): str(chance) for total, chance in chances.items()}
        return json.dumps({"distribution": fractions, "expression": expression.text})
    width = max(len(text) for text in (_("total"), str(expression.low), str(expression.high)))
    titles = _("total"), _("chance"), _("at least")
    lines = [
        dice.describe(expression, mean_of(chances)),
        f"{titles[0]:>{width}}  {titles[1]:>8}  {titles[2]:>8}",
    ]
    at_least = 1.0
    for total, chance in chances.items():
        shares = _percent(float(chance), len(chances) == 1), _percent(at_least, total == expression.low)
        lines.append(f"{total:>{width}}  {shares[0]:>8}  {shares[1]:>8}")
        at_least -= float(chance)
    return "\n".join(lines)


def _expression(parser: ArgumentParser, words: list[str]) -> dice.Expression:
    """Parses the words that are not options as dice, since argparse would take `-d4+3` for an option."""
    for word in words:
        if re.match(r"--[a-zA-Z]{2}", word):
            parser.error(_("unknown option {option}").format(option=word))
    text = " ".join(word for word in words if word != "--")
    try:
        return dice.parse(text)
    except dice.DiceError as error:
        if error.position is None or not text.strip():
            raise
        place = _("At character {place}: {problem}")
        raise Refusal(place.format(place=error.position + 1, problem=error.message)) from None


def _percent(share: float, is_certain: bool) -> str:
    if share < 0.0001:
        return with_decimal_sign("<0.01%")
    return with_decimal_sign(">99.99%" if share > 0.9999 and not is_certain else f"{share:.2%}")
