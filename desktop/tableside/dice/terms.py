"""Reading one dice term, such as `4d6rr1kh3`."""

import re

from msgspec.structs import replace

from tableside.dice.errors import DiceError
from tableside.dice.expression import FATE, Best, Dice, Faces, Node
from tableside.i18n import _

MOST_DICE = 1_000
MOST_SIDES = 10_000
_MOST_FACES_FOR_EACH_LEFT = 100

HEAD_PATTERN = r"([0-9]*)[dw]([0-9]+|%|f)"
# A bare < or > is left out, since dice rollers disagree on whether it includes its number.
_FACES = r"(?:\s*(?:[<>]?=|[≤≥])\s*)?[0-9]+"
_MODIFIER = "|".join(
    [
        # A plain `d` must touch its dice: `2d6 d8` is a forgotten plus, and `d20dis` is no drop.
        r"(?:\s*(?:k[hl]?|[dp][hl])|d(?!is))[0-9]*",
        rf"\s*(?:r[ro]|(?a:cs)|f){_FACES}",
        rf"\s*!!?(?:{_FACES})?",
        r"\s*(?:(?a:cs)\s*[<>]\s*|t|(?a:min?)|max?)[0-9]+",
    ]
)
TERM_PATTERN = f"{HEAD_PATTERN}(?:{_MODIFIER})*"
_PARTS = re.compile(r"([a-z!]+)([^0-9]*)([0-9]*)")


def read_term(text: str, position: int) -> Dice:
    """Reads one dice term. `text` matches TERM_PATTERN, and starts at `position` in what was typed."""
    head = re.match(HEAD_PATTERN, text, re.IGNORECASE)
    assert head
    count = int(head[1] or 1)
    sides = int(head[2]) if head[2].isdigit() else 100 if head[2] == "%" else FATE
    if count == 0:
        raise DiceError(_("Roll at least one die."), position)
    check_dice_count(count, position)
    if head[2].isdigit() and not 1 <= sides <= MOST_SIDES:
        raise DiceError(_("A die needs from 1 to 10,000 sides."), position + head.start(2))

    dice, selection, place = Dice(count, sides), "", position
    for found in re.compile(_MODIFIER, re.IGNORECASE).finditer(text, head.end()):
        place = position + found.end() - len(found[0].lstrip())
        parts = _PARTS.match("".join(found[0].lower().split()))
        assert parts
        name, sign, digits = parts.groups()
        if name[0] not in "kdp":
            if sides == FATE:
                raise DiceError(_("Fate dice can only be added, kept or dropped, as in 4dF+2."), place)
            dice = _with_rule(dice, name, _faces(sign, int(digits)) if digits else None, place)
        elif selection:
            raise DiceError(_("Keep or drop only once, as in 4d6kh3."), place)
        else:
            selection = name
            dropped, lowest = read_selection(name, int(digits or 1), count, place)
            dice = replace(dice, dropped=dropped, keep_lowest=lowest)
    return _completed(dice, selection, place)


def check_dice_count(count: int, position: int) -> None:
    if count > MOST_DICE:
        raise DiceError(_("Roll at most 1,000 dice at once."), position)


def rolled_twice(dice: Dice, keep_lowest: bool, position: int) -> Node:
    if dice.count != 1:
        raise DiceError(
            _("“adv” and “dis” need a single die first, as in d20+3 adv. For more, keep some, as in 3d6kh2."),
            position,
        )
    if dice.explodes or dice.succeeds:
        return Best((dice, dice), 1, keep_lowest)
    return replace(dice, count=2, dropped=1, keep_lowest=keep_lowest)


def read_selection(name: str, number: int, count: int, position: int) -> tuple[int, bool]:
    """Returns how many of `count` a keep or drop such as `kh` leaves out, and whether the lowest stay."""
    if name.startswith("k"):
        if not 1 <= number <= count:
            message = _("Keep at least one die, and no more than the {count} rolled.")
            raise DiceError(message.format(count=count), position)
        return count - number, name == "kl"
    if number >= count:
        raise DiceError(_("Drop fewer dice than the {count} rolled.").format(count=count), position)
    return number, name.endswith("h")


def _faces(sign: str, number: int) -> Faces:
    if sign in (">=", "≥", ">"):
        return Faces(number + (sign == ">"), None)
    if sign in ("<=", "≤", "<"):
        return Faces(None, max(0, number - (sign == "<")))
    return Faces(number, number)


def _with_rule(dice: Dice, name: str, faces: Faces | None, position: int) -> Dice:
    def once(was: object) -> None:
        if was is not None:
            raise DiceError(_("Write “{rule}” only once.").format(rule=name), position)

    if name[0] == "!" or faces is None:
        once(dice.explodes or None)
        if faces and not faces.among(dice.faces):
            raise DiceError(_("Explode on a face from 1 to {sides}.").format(sides=dice.sides), position)
        is_usual = faces is None or faces.among(dice.faces) == dice.faces[-1:]
        return replace(dice, explodes=True, compounds=name == "!!", explodes_on=None if is_usual else faces)
    if name in ("rr", "ro"):
        return _with_reroll(dice, faces, name == "ro", position)
    if name in ("cs", "t"):
        once(dice.succeeds)
        return replace(dice, succeeds=Faces(faces.low, None) if name == "t" else faces)
    if name == "f":
        once(dice.fails)
        return replace(dice, fails=faces)
    once(dice.least if name.startswith("mi") else dice.most)
    dice = replace(dice, least=faces.low) if name.startswith("mi") else replace(dice, most=faces.low)
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise DiceError(_("“min” cannot be more than “max”."), position)
    return dice


def _with_reroll(dice: Dice, faces: Faces, once: bool, position: int) -> Dice:
    if not (added := faces.among(dice.faces)):
        raise DiceError(_("Reroll a face from 1 to {sides}.").format(sides=dice.sides), position)
    if dice.rerolled and once != dice.reroll_once:
        raise DiceError(_("Use either “rr” or “ro” on the same dice."), position)
    rerolled = tuple(sorted({*dice.rerolled, *added}))
    by_range = dice.rerolls_range or len(added) > 1
    left = len(dice.faces) - len(rerolled)
    if not once and not left:
        raise DiceError(_("This reroll can never end. Leave a face, or reroll once with “ro”."), position)
    if not once and by_range and left * _MOST_FACES_FOR_EACH_LEFT < len(dice.faces):
        raise DiceError(_("This reroll would hardly ever end. Leave at least one face in 100."), position)
    return replace(dice, rerolled=rerolled, reroll_once=once, rerolls_range=by_range)


def _completed(dice: Dice, selection: str, position: int) -> Dice:
    """Checks the rules of a term against each other, and settles what is kept of a growing handful."""
    if dice.fails and not dice.succeeds:
        raise DiceError(_("“f” takes from a count of successes, as in 5d10cs>=8f1."), position)
    if dice.fails and dice.succeeds and dice.fails.meets(dice.succeeds):
        raise DiceError(_("The same face cannot both succeed and fail."), position)
    if len(dice.exploding) > 1 and any(face in dice.exploding for face in dice.gone):
        raise DiceError(_("The same face cannot both explode and always be rerolled."), position)
    if not (dice.explodes and selection) or dice.compounds or (selection[0] != "k" and not dice.dropped):
        return dice if dice.dropped else replace(dice, keep_lowest=False)
    if selection[0] == "k":
        return replace(dice, fixed="kept")
    if dice.is_scored or dice.exploding[-1] != dice.sides:
        raise DiceError(_("With these exploding dice, say how many to keep, as in 4d6!kh3."), position)
    return replace(dice, fixed="dropped")
