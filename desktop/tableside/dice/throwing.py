"""One throw: the app's dice, or whatever the GM typed for real ones."""

import random
import re

from tableside.dice.errors import DiceError, TooLarge, excerpt
from tableside.dice.expression import Dice, Expression, Node, Sum, children, dice_in, evaluate
from tableside.dice.reach import bounds, can_make
from tableside.dice.rolling import Throw, roll
from tableside.dice.words import number
from tableside.i18n import _, ngettext

_WORD = re.compile(r"[^\s,]+")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,1000}")
_CALLED_TOTAL = re.compile(r"\s*=\s*([-+−–]?)\s*([0-9]{1,1000})\s*")
_MOST_FACES_TO_TRY = 100


def throw(
    expression: Expression, typed: str, rng: random.Random, *, bonus: int = 0, verdicts: bool = False
) -> Throw:
    """Rolls the app's dice if nothing is typed, and otherwise reads what was typed for real ones.

    `bonus` is only taken off a total typed as `=17`; the result never includes it.
    """
    entry = typed.strip()
    if not entry:
        return roll(expression, lambda sides: rng.randint(1, sides), typed=False)
    if verdicts and (ruled := _verdict(entry)) is not None:
        return Throw(0, (), typed=True, ruled=ruled)
    if entry.startswith("="):
        return _from_called_total(expression, typed, bonus)
    if not expression.has_dice:
        raise DiceError(_("There are no dice to roll here, so type none."), 0)

    words = list(_WORD.finditer(typed))
    for word in words:
        if not _WHOLE_NUMBER.fullmatch(word[0]):
            message = _("“{word}” is not a number that a die shows.").format(word=excerpt(word[0]))
            raise DiceError(f"{message} {_wanted(expression)}", word.start())
    if len(words) == 1 and _takes_sum(expression):
        dice_sum = int(words[0][0])
        if not _is_possible(Sum(expression.dice), dice_sum):
            message = _("These dice cannot add up to {sum}.").format(sum=excerpt(words[0][0]))
            raise DiceError(f"{message} {_wanted(expression)}", words[0].start())
        return _from_sum(expression, dice_sum)
    return _from_typed_faces(expression, words, len(typed))


def faces_hint(expression: Expression) -> str:
    """Returns a placeholder for the field that takes real dice."""
    count = _dice_count(expression)
    if count == 0:
        return ""
    if not any(term.explodes for term in expression.dice) and (count == 1 or _takes_sum(expression)):
        return "{}–{}".format(*bounds(Sum(expression.dice)))
    if any(term.explodes or term.rerolled for term in expression.dice):
        return _("{count}+ numbers").format(count=count)
    return ngettext("{count} number", "{count} numbers", count).format(count=count)


def _verdict(entry: str) -> bool | None:
    word = entry.casefold()
    if word in ("pass", "p", "+", _("pass").casefold()):
        return True
    if word in ("fail", "f", "-", "−", "–", _("fail").casefold()):
        return False
    return None


def _wanted(expression: Expression) -> str:
    count = _dice_count(expression)
    if count == 1:
        return _("Type a number from 1 to {sides}.").format(sides=expression.dice[0].sides)
    if _takes_sum(expression):
        low, high = bounds(Sum(expression.dice))
        return ngettext(
            "Type {count} number, or a sum from {low} to {high}.",
            "Type {count} numbers, or their sum from {low} to {high}.",
            count,
        ).format(count=count, low=low, high=high)
    return ngettext(
        "Type {count} number, or = and the total.", "Type {count} numbers, or = and the total.", count
    ).format(count=count)


def _dice_count(expression: Expression) -> int:
    return sum(term.count for term in expression.dice)


def _from_typed_faces(expression: Expression, words: list[re.Match[str]], end: int) -> Throw:
    unused = iter(words)
    count_is_fixed = not any(term.explodes or term.rerolled for term in expression.dice)

    def next_face(sides: int) -> int:
        word = next(unused, None)
        if word is None:
            if count_is_fixed:
                raise DiceError(_("Too few dice.") + f" {_wanted(expression)}", end)
            raise DiceError(_("Too few dice. Roll another d{sides} and add it.").format(sides=sides), end)
        if not 1 <= int(word[0]) <= sides:
            message = _("A d{sides} cannot show {face}. Type a number from 1 to {sides}.")
            raise DiceError(message.format(sides=sides, face=excerpt(word[0])), word.start())
        return int(word[0])

    thrown = roll(expression, next_face, typed=True)
    if extra := next(unused, None):
        used = len(thrown.dice)
        message = ngettext("Too many dice. Type only {count}.", "Too many dice. Type only {count}.", used)
        raise DiceError(message.format(count=used), extra.start())
    return thrown


def _from_called_total(expression: Expression, typed: str, bonus: int) -> Throw:
    position = typed.index("=")
    found = _CALLED_TOTAL.fullmatch(typed)
    if not found:
        raise DiceError(_("Type one whole number after “=”, as in =17."), position)
    called = int(found[2]) if found[1] in ("", "+") else -int(found[2])
    total = called - bonus
    if not _is_possible(expression.root, total):
        if expression.low < total < expression.high:
            message = _("These dice cannot make a total of {total}. Check it, or type each die.")
        else:
            message = _("These dice cannot make a total of {total}. Type one from {low} to {high}.")
        low, high = number(expression.low + bonus), number(expression.high + bonus)
        raise DiceError(message.format(total=excerpt(number(called)), low=low, high=high), position)

    if _only_adds_dice(expression.root):
        return _from_sum(expression, total - evaluate(expression.root, lambda term: 0))
    if _dice_count(expression) == 1 and expression.dice[0].is_plain:
        sides = expression.dice[0].sides
        if sides <= _MOST_FACES_TO_TRY:
            throws = (_from_faces(expression, [face]) for face in range(1, sides + 1))
            fitting = [thrown for thrown in throws if thrown.total == total]
            if len(fitting) == 1:
                return fitting[0]
    return Throw(total, (), typed=True)


def _is_possible(node: Node, total: int) -> bool:
    try:
        return can_make(node, total)
    except TooLarge:
        raise DiceError(_("These dice are too many to check a total against. Type each die.")) from None


def _takes_sum(expression: Expression) -> bool:
    """Returns whether there are several dice, of which only the sum matters."""
    if _dice_count(expression) < 2:
        return False
    node = expression.root
    while len(with_dice := [child for child in children(node) if any(dice_in(child))]) == 1:
        node = with_dice[0]
    return _only_adds_dice(node)


def _only_adds_dice(node: Node) -> bool:
    if isinstance(node, Dice):
        return not node.dropped
    if isinstance(node, Sum):
        return all(map(_only_adds_dice, node.terms))
    return not any(dice_in(node))


def _from_sum(expression: Expression, dice_sum: int) -> Throw:
    if faces := _faces_fixed_by(expression.dice, dice_sum):
        return _from_faces(expression, faces)
    # The terms are only added to each other, so the first can stand for them all.
    values = iter([dice_sum])
    return Throw(evaluate(expression.root, lambda term: next(values, 0)), (), typed=True)


def _from_faces(expression: Expression, faces: list[int]) -> Throw:
    unused = iter(faces)
    return roll(expression, lambda sides: next(unused), typed=True)


def _faces_fixed_by(terms: tuple[Dice, ...], dice_sum: int) -> list[int]:
    """Returns the only faces with this sum, apart from the order of like dice, or else an empty list."""
    sides = [term.sides for term in terms for _die in range(term.count)]
    if len(sides) == 1 and not terms[0].explodes:
        return [] if dice_sum in terms[0].rerolled else [dice_sum]
    if not sides or not all(term.is_plain for term in terms):
        return []
    above_lowest, below_highest = dice_sum - len(sides), sum(sides) - dice_sum
    slack = min(above_lowest, below_highest)
    if slack and not (len(set(sides)) == 1 and (slack == 1 or sides[0] == 2)):
        return []
    faces = []
    for top in sides:
        extra = min(above_lowest, top - 1)
        faces.append(1 + extra)
        above_lowest -= extra
    return faces
