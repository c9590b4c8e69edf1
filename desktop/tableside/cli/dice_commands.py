"""tableside roll, and tableside odds."""

from __future__ import annotations

import json
import random
import re
from argparse import ArgumentParser
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from tableside import dice
from tableside.cli.console import Refusal
from tableside.dice.odds import mean_of
from tableside.dice.throwing import share_out
from tableside.dice.words import listed_faces, with_decimal_sign
from tableside.i18n import _

T = TypeVar("T")


def roll(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--faces", help=_("real dice: their faces, their sum, or = and the total"))
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    # Fate dice can begin with a minus, which argparse would take for an option.
    if "--faces" in arguments[:-1] and re.fullmatch(
        r"-[-+0-9, ]*", arguments[(at := arguments.index("--faces")) + 1]
    ):
        arguments = [*arguments[:at], f"--faces={arguments[at + 1]}", *arguments[at + 2 :]]
    options, words = parser.parse_known_args(arguments)
    times, expression = _read(parser, words, dice.parse_repeated)
    if options.faces is not None and not options.faces.strip():
        raise Refusal(_("Give the faces after --faces, as in --faces 1,3,4."))
    shares = (
        share_out(expression, options.faces, times)
        if times and options.faces
        else [options.faces or ""] * (times or 1)
    )
    throws = [dice.throw(expression, typed, random.Random()) for typed in shares]
    total = sum(thrown.total for thrown in throws)
    if options.json:
        rolls = [{"total": thrown.total, "dice": [*map(_as_json, thrown.dice)]} for thrown in throws]
        every_die = [_as_json(die) for thrown in throws for die in thrown.dice]
        whole = {
            "total": total,
            "expression": f"{times}#{expression}" if times else expression.text,
            "dice": every_die,
        }
        return json.dumps(whole | {"rolls": rolls} if times else whole)
    lines = [
        f"{dice.written(expression.text)}{': ' if faces else ''}{faces} = {thrown.total}"
        for thrown in throws
        for faces in [listed_faces(thrown.dice)]
    ]
    return "\n".join([*lines, _("{total} in all").format(total=total)] if times else lines)


def _as_json(die: dice.Die) -> dict[str, int]:
    fate = {"sides": 3, "fate": True} if die.sides == dice.FATE else {}
    worth = {} if die.worth is None else {"worth": die.worth}
    return {"sides": die.sides, "face": die.face, "kept": die.kept} | fate | worth


def _in_full(chance: Fraction) -> str:
    # An exact fraction can have more digits than Python prints of an int. A Decimal has no such limit.
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}".removesuffix("/1")


def odds(parser: ArgumentParser, arguments: list[str]) -> str:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))
    options, words = parser.parse_known_args(arguments)
    expression = _read(parser, words, dice.parse)
    chances = dice.distribution(expression)
    if options.json:
        fractions = {str(total): _in_full(chance) for total, chance in chances.items()}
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


def _read(parser: ArgumentParser, words: list[str], parse: Callable[[str], T]) -> T:
    """Parses the words that are not options as dice, since argparse would take `-d4+3` for an option."""
    for word in words:
        if re.match(r"--[a-zA-Z]{2}", word):
            parser.error(_("unknown option {option}").format(option=word))
    text = " ".join(word for word in words if word != "--")
    try:
        return parse(text)
    except dice.DiceError as error:
        if error.position is None or not text.strip():
            raise
        place = _("At character {place}: {problem}")
        raise Refusal(place.format(place=error.position + 1, problem=error.message)) from None


def _percent(share: float, is_certain: bool) -> str:
    if share < 0.0001:
        return with_decimal_sign("<0.01%")
    return with_decimal_sign(">99.99%" if share > 0.9999 and not is_certain else f"{share:.2%}")
