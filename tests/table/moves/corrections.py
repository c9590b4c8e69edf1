"""Every field of Correct and Ruling, on public and on secret rolls, as moves of twins.py."""

from contextlib import suppress
from random import Random

from tableside.dice import DiceError
from tableside.table.core import fields
from tableside.table.core.state import Refusal
from tableside.table.rolls.correction_form import correct, correctable, ruling_fields
from tableside.table.rolls.corrections import rule
from tableside.table.rolls.kind import kind_of, next_ask, with_throw
from tableside.table.rolls.rolling import make_roll, set_up
from tableside.table.secrecy.publishing import Waiting
from tests.table.field_values import other_values

_PLAIN_TO_SEE = ("preset",)
"""The preset of a secret save can bring a public condition, which is a listed effect."""


def _rolled(side, how, rng, people, visibility):
    """Makes one of the game's rolls that leave nothing behind, and returns its entry's id."""
    kind = kind_of(side.state, rng.choice(side.moves.PLAIN_ROLLS))
    ids = [one.id for one in people][: 1 if kind.shape == "one" else 2]
    choices = kind.proposed(side.state, ids).but(visibility=visibility)
    if kind.shape == "one":
        choices = choices.but(sides=(side.plain_side(kind, ids[0]),))
    (kind, roll), throws = set_up(side.state, choices), []
    while ask := next_ask(kind, roll):
        throws.append(ask.thrown(side.state, "", rng))
        roll = with_throw(roll, ask, throws[-1])
    how(make_roll, choices, throws)
    return side.play.last.id


def _change(side, how, rng, id, values_of, left_alone):
    entry, dice = side.play.entry(id), Random(rng.random())
    offered = [
        (correct, one)
        for one in correctable(side.state, entry)
        if one.key.partition(".")[0] not in left_alone
    ]
    action, field = rng.choice(offered + [(rule, one) for one in ruling_fields(side.state, entry)[:-1]])
    with suppress(Refusal, DiceError):
        how(
            action,
            id,
            {field.key: field.check(values_of(field))},
            dice if action is correct else "So it goes",
        )


def a_public_roll_is_corrected(side):
    """Only heroes roll, since a foe's sheet is secret and its outcome a listed effect."""
    heroes, seen = side.heroes(), side.open.choice(["public", "target_hidden", "verdict_only", "dice_only"])
    id = _rolled(side, side.public, side.open, heroes[:2], seen)

    def value(field):
        if isinstance(field, fields.Choice) and not field.key.startswith("who"):
            # The sides' sheets differ in a few skills, and with them the order of the options.
            return side.open.choice(sorted(field.options, key=field.options.get)[-4:])
        if not field.key.startswith("who"):
            return side.open.choice(other_values(field) or [field.default])
        who = side.open.choice(heroes).id
        return {**field.default, who: ""} if isinstance(field, fields.Ticks) else who

    for _each in range(3):
        _change(side, side.public, side.open, id, value, side.moves.UNCOMPARED)
    if side.open.random() < 0.3 and isinstance(_who(side, id), fields.Choice) and not _who(side, id, "who.1"):
        # It goes from the screen, whichever of the hidden it becomes. Dice behind the screen are anyone's.
        # While a ruling waits, the players keep the card that they had.
        kept = side.play.entry(id).card if side.state.find(Waiting, id) else None
        side.public(correct, id, {"who": side.lurker().id}, Random(0))
        entry = side.play.entry(id)
        bare_dice = entry.inputs["choices"].get("behind") and entry.visibility == "dice_only"
        assert entry.card in (None, kept) or bare_dice, "someone hidden showed"


def _who(side, id, key="who"):
    return next((one for one in correctable(side.state, side.play.entry(id)) if one.key == key), None)


def a_secret_roll_is_corrected(side):
    first = side.anyone()
    people = [first, side.private.choice([one for one in side.in_sight() if one != first])]
    id = _rolled(side, side.secret, side.private, people, "gm_only")
    for _each in range(3):
        _change(
            side,
            side.secret,
            side.private,
            id,
            lambda one: side.private.choice(other_values(one) or [one.default]),
            _PLAIN_TO_SEE,
        )


PUBLIC = [a_public_roll_is_corrected] * 2
SECRET = [a_secret_roll_is_corrected]
