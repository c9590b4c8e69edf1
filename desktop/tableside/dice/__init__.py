"""Dice notation, rolling, real dice typed in, and exact odds."""

from tableside.dice.errors import DiceError, TooLarge
from tableside.dice.expression import FATE, Expression
from tableside.dice.notation import parse, parse_repeated
from tableside.dice.odds import distribution, is_quick
from tableside.dice.odds_job import OddsJob
from tableside.dice.rolling import Die, Throw
from tableside.dice.throwing import faces_hint, throw
from tableside.dice.words import describe, format_chance, written

__all__ = [
    "FATE",
    "DiceError",
    "Die",
    "Expression",
    "OddsJob",
    "Throw",
    "TooLarge",
    "describe",
    "distribution",
    "faces_hint",
    "format_chance",
    "is_quick",
    "parse",
    "parse_repeated",
    "throw",
    "written",
]
