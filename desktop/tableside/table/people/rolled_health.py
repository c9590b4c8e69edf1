"""A maximum that is dice, such as 2d6+4, which each newcomer rolls for themselves.

The dice are part of the sheet, and so go wherever that does: to copies, the library and character files.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tableside.dice import DiceError, Expression, parse, throw, written
from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Dice, Field, FieldError, Number, Scores, whole_number
from tableside.table.core.game import Track
from tableside.table.core.messages import say
from tableside.table.core.state import Draft, Serial, State

_LONGEST_DICE = 40


@dataclass(frozen=True, kw_only=True)
class Maximum(Dice):
    """Takes a number or dice for one resistance. Its key is that resistance's id."""

    low: int
    high: int

    def check(self, value: object) -> str:
        typed = str(value).strip()
        if len(typed) > _LONGEST_DICE:
            raise FieldError(_("Keep this to {limit} characters.").format(limit=_LONGEST_DICE))
        if not (typed or self.default):
            return ""
        try:
            dice = parse(typed) if any(map(str.isalpha, typed)) else None
        except DiceError as error:
            raise FieldError(error.message) from error
        if dice is None or not dice.has_dice:
            return str(whole_number(typed, self.low, self.high))
        if dice.high < self.low or dice.low > self.high:
            wording = _("These dice never come to a number from {low} to {high}.")
            raise FieldError(wording.format(low=self.low, high=self.high))
        return typed


class _HealthDice(Field):
    """Holds the dice as the sheet stores them, by resistance."""

    def check(self, value: object) -> dict[str, str]:
        if not isinstance(value, Mapping):
            raise FieldError(_("This is the wrong kind of value."))
        for dice in value.values():
            Dice("", "", default="2d6").check(dice)
        return dict(value)


HEALTH_DICE = _HealthDice("health_dice", N_("Rolled for each"), default={})


def _maximums(state: State, field: Field) -> Iterator[Maximum]:
    """Yields a field that takes dice for each maximum that this field of the sheet sets."""
    for track in state.game.tracks:
        key, score = state.game.health_scores.get(track.id, (track.id, ""))
        if key == field.key and isinstance(field, Number):
            hint = N_("A number, or dice such as 2d6+4, rolled for each") * (track is state.game.tracks[0])
            usual, low, high = str(field.initial()), field.low, field.high
            yield Maximum(key, field.label, low=low, high=high, default=usual, hint=hint, tip=field.tip)
        elif key == field.key and isinstance(field, Scores):
            name = field.names[score]
            yield Maximum(
                track.id,
                Verbatim(name),
                low=field.low,
                high=field.high,
                caption=Verbatim(_("{score} for each").format(score=name)),
                hint=N_("Dice such as 1d4+3, if each is to roll their own"),
            )


def maximums(state: State) -> list[Maximum]:
    """Returns the fields that take dice, in the order of the game's resistances."""
    fields = (field for section in state.game.sheet(state) for field in section.fields)
    return [one for field in fields for one in _maximums(state, field)]


def taking_dice(state: State, fields: Sequence[Field]) -> list[Field]:
    """Returns fields of a sheet, in which a maximum takes dice as well as a number."""
    taking: list[Field] = []
    for field in fields:
        own = list(_maximums(state, field))
        taking += own if own and isinstance(field, Number) else [field, *own]
    return taking


def health_dice(sheet: Mapping[str, Any]) -> dict[str, str]:
    return dict(sheet.get(HEALTH_DICE.key, {}))


def maximum_values(state: State, one: Combatant) -> dict[str, str]:
    """Returns what the fields of `taking_dice` show for a sheet."""
    return {track.id: str(one.sheet.get(track.id, "")) for track in state.game.tracks} | health_dice(
        one.sheet
    )


def maximum_in_words(state: State, one: Combatant, track: Track) -> str:
    """Returns "Physical 12", or with dice what is rolled: "Physical 2d6+4"."""
    if not (dice := health_dice(one.sheet).get(track.id)):
        return f"{say(track.label)} {state.game.maximum(state, one, track.id)}"
    scores = (_(each.label) for each in maximums(state) if each.key == track.id)
    name = next(scores, "") if track.id in state.game.health_scores else say(track.label)
    return f"{name} {written(dice)}"


def _with_number(state: State, one: Combatant, track: str, value: int) -> dict[str, Any]:
    key, score = state.game.health_scores.get(track, (track, ""))
    return state.game.edited_sheet(one, key, one.sheet.get(key, {}) | {score: value} if score else value)


def with_maximum(state: State, one: Combatant, track: str, typed: object) -> dict[str, Any]:
    """Returns the sheet with a checked number or dice for a maximum."""
    dice, text = health_dice(one.sheet), str(typed)
    dice.pop(track, None)
    sheet = _with_number(state, one, track, int(text)) if text.isdecimal() else one.sheet
    dice |= {track: text} if text and not text.isdecimal() else {}
    rest = {key: value for key, value in sheet.items() if key != HEALTH_DICE.key}
    return rest | {HEALTH_DICE.key: dice} if dice else rest


def roll_health(before: State, draft: Draft, rng: Random) -> None:
    """Rolls the maximums of those whom an action has brought to the table for the first time."""
    settle_health(before, draft, lambda dice: throw(dice, "", rng).total)


def settle_health(before: State, draft: Draft, total_of: Callable[[Expression], int]) -> None:
    """Gives the newcomers of a draft a number for each maximum that is dice."""
    last_id = before.one(Serial).last
    added = (edit.after for edit in draft.edits() if edit.before is None)
    rolling = [
        one
        for one in added
        if isinstance(one, Combatant) and int(one.id) > last_id and health_dice(one.sheet)
    ]
    fields = maximums(draft) if rolling else []
    for one in rolling:
        for field in fields:
            if dice := health_dice(one.sheet).get(field.key):
                rolled = min(max(total_of(parse(dice)), field.low), field.high)
                one = one.but(sheet=_with_number(draft, one, field.key, rolled))
                # A hero is one person, who must not roll again in another campaign.
                one = one.but(sheet=with_maximum(draft, one, field.key, rolled)) if one.hero else one
        draft.put(one)
