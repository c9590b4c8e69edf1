"""Shares the numbers of a line out among the throws of its roll."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tableside.dice import DiceError, parse
from tableside.dice.throwing import share_out
from tableside.i18n import _
from tableside.table.core.state import Refusal
from tableside.table.line.dice_words import fate_dice
from tableside.table.line.tokens import Token
from tableside.table.rolls.asks import Ask
from tableside.table.rolls.kind import RollKind, next_ask, with_throw
from tableside.table.rolls.rolling import with_sample_dice
from tableside.table.rolls.values import Roll


def typed_for(
    kind: RollKind[Any], roll: Roll[Any], dice: Sequence[Token], people: Sequence[str] = ()
) -> dict[str, str]:
    """Returns what was typed for each throw of a roll, by its key. With `people`, the dice are theirs."""
    asks = kind.might_ask(with_sample_dice(kind, roll))
    if any(ask.is_later and not ask.is_amount for ask in asks):
        return _in_turn(kind, roll, [token.text for token in dice], sum(ask.is_amount for ask in asks))
    return dealt_out([ask for who in people for ask in asks if ask.who == who] or asks, dice)


def _in_turn(kind: RollKind[Any], roll: Roll[Any], faces: list[str], amounts: int) -> dict[str, str]:
    """Deals one throw after another, where the dice that have fallen decide which come next."""
    dealt = {}
    while faces and (ask := next_ask(kind, roll)):
        counts = (*range(_fewest(ask), len(faces) + 1), 1)
        count = next((n for n in counts if _reads(ask, faces[:n])), _fewest(ask))
        dealt[ask.key], faces = " ".join(faces[:count]), faces[count:]
        try:
            roll = with_throw(roll, ask, ask.read(dealt[ask.key], Random(0)))
        except DiceError as error:
            raise Refusal(error.message) from error
    if len(faces) > amounts:
        raise Refusal(_("These are more dice than the roll calls for."))
    return dealt | {
        ask.key: face for ask, face in zip(kind.asks_after(roll) if faces else (), faces, strict=False)
    }


def _fewest(ask: Ask) -> int:
    return max(parse(ask.dice).dice_count, 1)


def _reads(ask: Ask, faces: Sequence[str]) -> bool:
    try:
        ask.read(" ".join(faces), Random(0))
    except DiceError:
        return False
    return True


def _die_by_die(asks: Sequence[Ask], faces: list[str]) -> dict[str, str]:
    """Gives each ask as many faces as complete it, and the last one all that are left."""
    dealt = {}
    for ask in asks[:-1]:
        count = next((n for n in range(_fewest(ask), len(faces)) if _reads(ask, faces[:n])), len(faces))
        dealt[ask.key], faces = " ".join(faces[:count]), faces[count:]
    return {key: typed for key, typed in (dealt | {asks[-1].key: " ".join(faces)}).items() if typed}


def _is_a_sum(ask: Ask, typed: str) -> bool:
    """Returns whether the first of several numbers is more than any of the dice can show."""
    first, *others = typed.split() or [""]
    sides = (term.sides for term in parse(ask.dice).dice)
    return bool(others) and not ask.faces and first[:9].isdecimal() and int(first[:9]) > max(sides)


def dealt_out(asks: Sequence[Ask], dice: Sequence[Token]) -> dict[str, str]:
    """Returns what was typed for each ask, by its key: the faces if all are there, or else each one's sum."""

    def deal(sums: bool) -> tuple[dict[str, str], int]:
        dealt, at = {}, 0
        for ask in asks:
            if at < len(dice):
                terms = parse(ask.dice).dice
                if signs := fate_dice(ask.dice, [token.text for token in dice[at:]]):
                    dealt[ask.key], at = " ".join(signs), at + len(signs)
                    continue
                one_will_do = dice[at].form != "number" or (
                    sums and not ask.needs_faces and (ask.is_amount or all(one.is_plain for one in terms))
                )
                count = 1 if one_will_do else _fewest(ask)
                typed = " ".join(token.text for token in dice[at : at + count])
                dealt[ask.key], at = f"={typed}" if ask.is_amount and typed.isdecimal() else typed, at + count
        return dealt, at

    if len(asks) == 1 and dice[1:]:
        return {asks[0].key: " ".join(token.text for token in dice)}
    faces, used = deal(sums=False)
    lacks = any(ask.key not in faces and not ask.is_later for ask in asks)
    if used != len(dice) or lacks or any(_is_a_sum(ask, faces.get(ask.key, "")) for ask in asks[:-1]):
        faces, used = deal(sums=True)
    if used < len(dice) and len({ask.dice for ask in asks}) == 1 and parse(asks[0].dice).grows:
        # Only the faces tell how many dice were rerolled or added for each.
        shares = share_out(parse(asks[0].dice), " ".join(token.text for token in dice), len(asks))
        return {ask.key: share for ask, share in zip(asks, shares, strict=True)}
    if used < len(dice) and any(parse(ask.dice).grows for ask in asks):
        return _die_by_die(asks, [token.text for token in dice])
    if used < len(dice):
        raise Refusal(_("These are more dice than the roll calls for."))
    return faces
