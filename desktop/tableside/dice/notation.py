"""From typed text to an expression."""

import re
from functools import lru_cache

from tableside.dice.errors import DiceError, excerpt
from tableside.dice.expression import Expression, Node, Number, Sum, dice_in, spell
from tableside.dice.reach import bounds
from tableside.dice.terms import MOST_DICE, check_dice_count, read_term
from tableside.i18n import _

MOST_CHARACTERS = 1_000

_NUMBER = re.compile(r"\s*([-+]?[0-9]+)\s*", re.ASCII)
_PLAIN_DICE = re.compile(r"\s*([0-9]*[dDwW](?:[0-9]+|[fF]))\s*(?:([-+])\s*([0-9]+)\s*)?", re.ASCII)

_INLINE = re.compile(r"^(\s*)\[\[(.*)\]\](?=\s*$)")
# What follows a `#` is a comment unless it begins like dice. An `x` needs a space on one side only.
_REPEAT = re.compile(
    r"\s*(?:[/!]r(?:oll)?)?\s*([0-9]+)(?:x\s|\s*#(?=\s*(?:[-+−*/({,#0-9]\s*|max|min)*?"
    r"(?:[dw](?:[0-9%]|f(?![a-z]{3}))|(?<=[0-9])[dw]$)))",
    re.IGNORECASE,
)


def parse_repeated(text: str) -> tuple[int | None, Expression]:
    """Parses dice that may be rolled several times, as in `6#4d6kh3`. The count is None if there is none."""
    if len(text) > MOST_CHARACTERS or not (found := _REPEAT.match(text)):
        return None, parse(text)
    if not text[found.end() :].strip():
        raise DiceError(_("This is unfinished. Add dice or a number, such as d6 or 3."), len(text))
    times = int(found[1])
    if not 1 <= times <= MOST_DICE:
        raise DiceError(_("Repeat a roll from 1 to 1,000 times."), found.start(1))
    # Blanked, so that a refusal points at the right place.
    expression = parse(" " * found.end() + text[found.end() :])
    check_dice_count(times * expression.dice_count, found.start(1))
    return times, expression


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise DiceError(_("Write at most 1,000 characters."), MOST_CHARACTERS)
    if not text.strip():
        raise DiceError(_("Type dice or a number, such as 2d6+3."), 0)
    if found := _REPEAT.match(text):
        message = _("This makes several separate rolls, but only one fits here. Leave out “{repeat}”.")
        repeat = excerpt(text[found.start(1) : found.end()])
        raise DiceError(message.format(repeat=repeat), found.start(1))
    labels: tuple[str, ...] = ()
    comment = ""
    root = _read_plain(text)
    if root is None:
        from tableside.dice.grammar import read

        root, labels, comment = read(_INLINE.sub(r"\1  \2  ", text))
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
