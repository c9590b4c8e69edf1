"""From typed text to an expression."""

import re
from functools import lru_cache

from tableside.dice.errors import DiceError
from tableside.dice.expression import Expression, Node, Number, Sum, dice_in, spell
from tableside.dice.reach import bounds
from tableside.dice.terms import read_term
from tableside.i18n import _

MOST_CHARACTERS = 1_000

_NUMBER = re.compile(r"\s*([-+]?[0-9]+)\s*", re.ASCII)
_PLAIN_DICE = re.compile(r"\s*([0-9]*[dDwW][0-9]+)\s*(?:([-+])\s*([0-9]+)\s*)?", re.ASCII)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise DiceError(_("Write at most 1,000 characters."), MOST_CHARACTERS)
    if not text.strip():
        raise DiceError(_("Type dice or a number, such as 2d6+3."), 0)
    labels: tuple[str, ...] = ()
    comment = ""
    root = _read_plain(text)
    if root is None:
        from tableside.dice.grammar import read

        root, labels, comment = read(text)
    spelling = spell(root)
    if len(spelling) > MOST_CHARACTERS:
        # The canonical spelling can be the longer one, and what is saved must parse again.
        spelling = text
    low, high = bounds(root)
    return Expression(root, spelling, low, high, tuple(dice_in(root)), labels, comment)


def _read_plain(text: str) -> Node | None:
    """Reads a number, or one dice term with a bonus, and returns None for anything else.

    That covers nearly every roll at the table, without the cost of loading the grammar.
    """
    if found := _NUMBER.fullmatch(text):
        return Number(int(found[1]))
    if found := _PLAIN_DICE.fullmatch(text):
        dice = read_term(found[1], found.start(1))
        return Sum((dice, Number(int(found[2] + found[3])))) if found[2] else dice
    return None
