"""Reading one dice term, such as `4d6rr1kh3`."""

import re

from msgspec.structs import replace

from tableside.dice.errors import DiceError
from tableside.dice.expression import FATE, Dice
from tableside.i18n import _

MOST_DICE = 1_000
MOST_SIDES = 10_000

_HEAD = r"([0-9]*)[dw]([0-9]+|%|f)"
# A plain `d` must touch its dice: `2d6 d8` is a forgotten plus, and `d20dis` is no drop.
_MODIFIER = r"(?:\s*(?:k[hl]?|d[hl])|d(?!is))[0-9]*|\s*r[ro][0-9]+|\s*!!?"
TERM_PATTERN = f"{_HEAD}(?:{_MODIFIER})*"


def read_term(text: str, position: int) -> Dice:
    """Reads one dice term. `text` matches TERM_PATTERN, and starts at `position` in what was typed."""
    head = re.match(_HEAD, text, re.IGNORECASE)
    assert head
    count = int(head[1] or 1)
    sides = int(head[2]) if head[2].isdigit() else 100 if head[2] == "%" else FATE
    if count == 0:
        raise DiceError(_("Roll at least one die."), position)
    check_dice_count(count, position)
    if head[2].isdigit() and not 1 <= sides <= MOST_SIDES:
        raise DiceError(_("A die needs from 1 to 10,000 sides."), position + head.start(2))

    dice = Dice(count, sides)
    has_selection = False
    for found in re.compile(_MODIFIER, re.IGNORECASE).finditer(text, head.end()):
        modifier = found[0].lstrip()
        place = position + found.end() - len(modifier)
        name = modifier.rstrip("0123456789")
        number = int(modifier[len(name) :] or 1)
        name = name.lower()
        if name[0] == "!":
            if dice.explodes:
                raise DiceError(_("Write “!” only once."), place)
            dice = replace(dice, explodes=True, compounds=name == "!!")
        elif name in ("rr", "ro"):
            dice = _with_reroll(dice, number, name == "ro", place)
        elif has_selection:
            raise DiceError(_("Keep or drop only once, as in 4d6kh3."), place)
        else:
            has_selection = True
            dice = _with_selection(dice, name, number, place)
        _check_selection_of_exploding(dice.explodes and has_selection, place)
    return dice


def check_dice_count(count: int, position: int) -> None:
    if count > MOST_DICE:
        raise DiceError(_("Roll at most 1,000 dice at once."), position)


def rolled_twice(dice: Dice, keep_lowest: bool, position: int) -> Dice:
    if dice.count != 1:
        raise DiceError(
            _("“adv” and “dis” need a single die first, as in d20+3 adv. For more, keep some, as in 3d6kh2."),
            position,
        )
    _check_selection_of_exploding(dice.explodes, position)
    return replace(dice, count=2, dropped=1, keep_lowest=keep_lowest)


def _check_selection_of_exploding(both: bool, position: int) -> None:
    # An added die could be kept on its own or with the die that earned it; neither is the obvious reading.
    if both:
        raise DiceError(_("The same dice cannot both explode and be kept or dropped. Choose one."), position)


def _with_reroll(dice: Dice, face: int, once: bool, position: int) -> Dice:
    if not 1 <= face <= dice.sides:
        raise DiceError(_("Reroll a face from 1 to {sides}.").format(sides=dice.sides), position)
    if dice.rerolled and once != dice.reroll_once:
        raise DiceError(_("Use either “rr” or “ro” on the same dice."), position)
    faces = tuple(sorted({*dice.rerolled, face}))
    if not once and len(faces) == dice.sides:
        raise DiceError(_("This reroll can never end. Leave a face, or reroll once with “ro”."), position)
    return replace(dice, rerolled=faces, reroll_once=once)


def _with_selection(dice: Dice, name: str, number: int, position: int) -> Dice:
    if name.startswith("k"):
        if not 1 <= number <= dice.count:
            raise DiceError(
                _("Keep at least one die, and no more than the {count} rolled.").format(count=dice.count),
                position,
            )
        dropped = dice.count - number
    else:
        if number >= dice.count:
            raise DiceError(_("Drop fewer dice than the {count} rolled.").format(count=dice.count), position)
        dropped = number
    return replace(dice, dropped=dropped, keep_lowest=dropped > 0 and name in ("kl", "dh"))
