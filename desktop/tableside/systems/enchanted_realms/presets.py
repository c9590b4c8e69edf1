"""Kinds of save that the GM has worded and kept, and the one that comes with the game."""

from collections.abc import Mapping
from typing import Any

from tableside.i18n import _
from tableside.systems.enchanted_realms.house_rules import settings
from tableside.systems.enchanted_realms.records import Consequence, Preset
from tableside.systems.enchanted_realms.rules import DEGREES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, Phrase, State, Text

KEPT = Phrase("er.preset_kept", "Preset kept: {name}")
FORGOTTEN = Phrase("er.preset_forgotten", "Preset forgotten: {name}")

_PRONE = Phrase("er.prone", "prone")()
_SLOW = Phrase("er.slow_to_rise", "prone, slow to rise")()
TREMOR = Preset(
    id="er.tremor",
    name=Phrase("er.tremor", "Tremor")(),
    severe_below=5,
    evident=True,
    degrees={
        "resisted": Consequence(Phrase("er.no_effect", "no effect")()),
        "near_miss": Consequence(
            Phrase("er.stays_up", "stays up, cannot move")(),
            Phrase("er.cannot_move", "cannot move")(),
            "1 round",
        ),
        "failed": Consequence(_PRONE, _PRONE),
        "severe": Consequence(_SLOW, _SLOW),
    },
)


def presets(state: State) -> dict[str, Preset]:
    """Returns the presets by id. A reworded tremor takes the place of the one that is shipped."""
    return {one.id: one for one in (TREMOR, *state.all(Preset))}


def _in_words(lasts: str) -> str:
    """Returns a duration with its rounds in the GM's language, whichever they were typed in."""
    return lasts if (rounds := table.read_rounds(lasts)) is None else table.say(table.ROUNDS(n=rounds))


def as_typed(state: State, preset: Preset) -> dict[str, Any]:
    """Returns a preset's wording as the GM would type it, by the keys that `reworded` takes."""
    severe_below = settings(state).severe_below if preset.severe_below is None else preset.severe_below
    values = {"name": table.say(preset.name), "severe_below": severe_below, "evident": preset.evident}
    for degree in DEGREES:
        one = preset.degrees.get(degree, Consequence())
        condition = "; ".join(filter(None, (table.say(one.condition), _in_words(one.lasts))))
        values |= {degree: table.say(one.words), f"{degree}_condition": condition}
    return values


def _unless_same(typed: str, was: Text) -> Text:
    """Returns what was typed. Shipped words that were left alone stay translatable."""
    return was if typed == table.say(was) else typed


def reworded(state: State, preset: Preset, typed: Mapping[str, Any]) -> Preset:
    """Returns a preset that is not kept yet, with whatever has been typed in place of its own wording."""
    before, degrees = as_typed(state, preset), {}
    values = {**before, **typed}
    for degree in DEGREES:
        was = preset.degrees.get(degree, Consequence())
        condition, _semicolon, lasts = map(str.strip, values[f"{degree}_condition"].partition(";"))
        degrees[degree] = Consequence(
            _unless_same(values[degree], was.words),
            _unless_same(condition, was.condition),
            was.lasts if lasts == _in_words(was.lasts) else lasts,
        )
    changed = values["severe_below"] != before["severe_below"]
    return preset.but(
        id="",
        name=_unless_same(values["name"], preset.name),
        degrees=degrees,
        severe_below=values["severe_below"] if changed else preset.severe_below,
        evident=values["evident"],
    )


def check_durations(state: State, preset: Preset) -> None:
    """Refuses now what would otherwise be refused after the dice."""
    trial = Draft(state)
    dummy = trial.put(Combatant(id=trial.new_id(), name="?"))
    for one in preset.degrees.values():
        if one.condition:
            table.bring_about(trial, dummy.id, one.condition, one.lasts, "", secret=False)


def named(state: State, name: str) -> Preset | None:
    return next(
        (one for one in presets(state).values() if table.say(one.name).casefold() == name.casefold()), None
    )


@table.action
def keep_preset(draft: Draft, preset: Preset) -> Message:
    """Keeps a preset, in place of any of the same name."""
    if not preset.name:
        raise table.Refusal(_("Name the preset."))
    check_durations(draft, preset)
    same = named(draft, table.say(preset.name))
    draft.put(preset.but(id=same.id if same else draft.new_id()))
    return KEPT(name=preset.name)


@table.action
def forget_preset(draft: Draft, id: str) -> Message:
    preset = draft.get(Preset, id)
    draft.remove(preset)
    return FORGOTTEN(name=preset.name)
