"""One throw: the app's dice, or whatever the GM typed for real ones."""

import random
import re
from itertools import takewhile

from tableside.dice.errors import DiceError, TooLarge, excerpt
from tableside.dice.expression import FATE, Dice, Expression, Node, Sum, children, dice_in, evaluate, faces_of
from tableside.dice.reach import bounds, can_make
from tableside.dice.rolling import Throw, roll
from tableside.dice.words import number
from tableside.i18n import _, ngettext
from tableside.typed_text import AS_MINUS

_WORD = re.compile(r"[^\s,]+")
# Fate dice need no spaces between them, as in +-0+.
_SIGN_OR_WORD = re.compile(r"[-+0](?=[-+0]*(?![^\s,]))|[^\s,]+")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,1000}")
_SIGNED_NUMBER = re.compile(r"[-+]?[0-9]{1,1000}|[-+]")
_SIGNS = {"+": 1, "-": -1}
_CALLED_TOTAL = re.compile(r"\s*=\s*([-+−–]?)\s*([0-9]{1,1000})\s*")
_EXAMPLE_SIGNS = "+−0+"
_MOST_FACES_TO_TRY = 100


def throw(
    expression: Expression, typed: str, rng: random.Random, *, bonus: int = 0, verdicts: bool = False
) -> Throw:
    """Rolls the app's dice if nothing is typed, and otherwise reads what was typed for real ones.

    `bonus` is only taken off a total typed as `=17`; the result never includes it.
    """
    entry = typed.strip()
    if not entry:
        return roll(expression, lambda sides: random_face(sides, rng), typed=False)
    is_a_face = _has_fate(expression) and expression.dice_count == 1 and entry.translate(AS_MINUS) in _SIGNS
    if verdicts and not is_a_face and (ruled := _verdict(entry)) is not None:
        return Throw(0, (), typed=True, ruled=ruled)
    if entry.startswith("="):
        return _from_called_total(expression, typed, bonus)
    if not expression.has_dice:
        raise DiceError(_("There are no dice to roll here, so type none."), 0)

    words = _words(expression, typed)
    if len(words) == 1 and words[0][0] not in _SIGNS and _is_sum(expression, int(words[0][0])):
        dice_sum = int(words[0][0])
        if not _is_possible(Sum(expression.dice), dice_sum):
            message = _("These dice cannot add up to {sum}.").format(sum=excerpt(words[0][0]))
            raise DiceError(f"{message} {_wanted(expression)}", words[0].start())
        return _from_sum(expression, dice_sum)
    return _from_typed_faces(expression, words, len(typed))


def share_out(expression: Expression, typed: str, times: int) -> list[str]:
    """Splits the real dice of several like rolls into those of each: its faces, its sum or its total."""
    words = (_SIGN_OR_WORD if _has_fate(expression) else _WORD).findall(typed.translate(AS_MINUS))
    if len(words) == times:
        return words
    shares = []
    for _roll in range(times):
        used = 1
        if not (words and words[0].startswith("=")):
            ahead = " ".join(takewhile(lambda word: not word.startswith("="), words))
            used = len(_from_typed_faces(expression, _words(expression, ahead), 0, whole=False).dice)
        shares.append(" ".join(words[:used]))
        del words[:used]
    if words:
        raise DiceError(_("These are more dice than the roll calls for."))
    return shares


def random_face(sides: int, rng: random.Random) -> int:
    faces = faces_of(sides)
    return rng.randint(faces[0], faces[-1])


def faces_hint(expression: Expression) -> str:
    """Returns a placeholder for the field that takes real dice."""
    count = expression.dice_count
    if count == 0:
        return ""
    if _only_fate(expression):
        return _signs(count) if count <= len(_EXAMPLE_SIGNS) else _("{count} signs").format(count=count)
    if _has_fate(expression):
        return _("{count} faces").format(count=count)
    if count == 1 and expression.dice[0].is_scored and not expression.dice[0].explodes:
        return f"1–{expression.dice[0].sides}"
    if not any(term.explodes for term in expression.dice) and (count == 1 or _takes_sum(expression)):
        return "{}–{}".format(*bounds(Sum(expression.dice)))
    if expression.grows:
        return _("{count}+ numbers").format(count=count)
    return ngettext("{count} number", "{count} numbers", count).format(count=count)


def what_to_type(expression: Expression) -> str:
    """Says in whole sentences which real dice are wanted, and in what order."""
    if not expression.has_dice:
        return ""
    more = _("After the first dice of a kind, type their rerolls, then the dice that they add.")
    return f"{_wanted(expression)} {more}" if expression.grows else _wanted(expression)


def _verdict(entry: str) -> bool | None:
    word = entry.casefold()
    if word in ("pass", "p", "+", _("pass").casefold()):
        return True
    if word in ("fail", "f", "-", "−", "–", _("fail").casefold()):
        return False
    return None


def _words(expression: Expression, typed: str) -> list[re.Match[str]]:
    has_fate = _has_fate(expression)
    words = list(_SIGN_OR_WORD.finditer(typed.translate(AS_MINUS)) if has_fate else _WORD.finditer(typed))
    for word in words:
        if not (_SIGNED_NUMBER if has_fate else _WHOLE_NUMBER).fullmatch(word[0]):
            message = _("“{word}” is not a number that a die shows.").format(word=excerpt(word[0]))
            raise DiceError(f"{message} {_wanted(expression)}", word.start())
    return words


def _has_fate(expression: Expression) -> bool:
    return any(term.sides == FATE for term in expression.dice)


def _only_fate(expression: Expression) -> bool:
    return all(term.sides == FATE for term in expression.dice)


def _signs(count: int) -> str:
    return " ".join(_EXAMPLE_SIGNS[:count]) if count > 1 else "+ / − / 0"


def _wanted(expression: Expression) -> str:
    count = expression.dice_count
    if _only_fate(expression):
        if count == 1:
            return _("Type +, − or 0.")
        if not _takes_sum(expression):
            return _("Type +, − or 0 for each of the {count} dice.").format(count=count)
        low, high = bounds(Sum(expression.dice))
        wanted = _("Type +, − or 0 for each of the {count} dice, or their sum from {low} to {high}.")
        return wanted.format(count=count, low=number(low), high=high)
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


def _from_typed_faces(
    expression: Expression, words: list[re.Match[str]], end: int, whole: bool = True
) -> Throw:
    unused = iter(words)
    count_is_fixed = not expression.grows

    def next_face(sides: int) -> int:
        word = next(unused, None)
        if word is None:
            if count_is_fixed or sides == FATE:
                raise DiceError(_("Too few dice.") + f" {_wanted(expression)}", end)
            raise DiceError(_("Too few dice. Roll another d{sides} and add it.").format(sides=sides), end)
        face = _SIGNS.get(word[0]) or int(word[0])
        if sides == FATE and face not in faces_of(sides):
            message = _("A Fate die cannot show {face}. Type +, − or 0.")
            raise DiceError(message.format(face=excerpt(word[0])), word.start())
        if sides != FATE and not (word[0].isdecimal() and face in faces_of(sides)):
            message = _("A d{sides} cannot show {face}. Type a number from 1 to {sides}.")
            raise DiceError(message.format(sides=sides, face=excerpt(word[0])), word.start())
        return face

    thrown = roll(expression, next_face, typed=True)
    if whole and (extra := next(unused, None)):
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
    if expression.dice_count == 1 and expression.dice[0].is_plain:
        faces = expression.dice[0].faces
        if len(faces) <= _MOST_FACES_TO_TRY:
            throws = (_from_faces(expression, [face]) for face in faces)
            fitting = [thrown for thrown in throws if thrown.total == total]
            if len(fitting) == 1:
                return fitting[0]
    return Throw(total, (), typed=True)


def _is_possible(node: Node, total: int) -> bool:
    try:
        return can_make(node, total)
    except TooLarge:
        raise DiceError(_("These dice are too many to check a total against. Type each die.")) from None


def _is_sum(expression: Expression, typed: int) -> bool:
    """Returns whether a lone number is the sum of the dice, as 11 is for one exploding d8."""
    if expression.dice_count > 1:
        return _takes_sum(expression)
    die = expression.dice[0]
    return die.explodes and typed > die.sides and _only_adds_dice(die)


def _takes_sum(expression: Expression) -> bool:
    """Returns whether there are several dice, of which only the sum matters."""
    if expression.dice_count < 2:
        return False
    node = expression.root
    while len(with_dice := [child for child in children(node) if any(dice_in(child))]) == 1:
        node = with_dice[0]
    return _only_adds_dice(node)


def _only_adds_dice(node: Node) -> bool:
    if isinstance(node, Dice):
        return not (node.selects or node.is_scored)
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
    dice = [term.faces for term in terms for _die in range(term.count)]
    if len(dice) == 1 and not terms[0].explodes:
        return [] if dice_sum in terms[0].rerolled else [dice_sum]
    if not dice or not all(term.is_plain for term in terms):
        return []
    above_lowest = dice_sum - sum(die[0] for die in dice)
    slack = min(above_lowest, sum(die[-1] for die in dice) - dice_sum)
    if slack and not (len(set(dice)) == 1 and (slack == 1 or len(dice[0]) == 2)):
        return []
    faces = []
    for die in dice:
        extra = min(above_lowest, len(die) - 1)
        faces.append(die[extra])
        above_lowest -= extra
    return faces
