"""Kinds of save that the GM has worded and kept, and the one that comes with the game."""

from tableside.i18n import _
from tableside.systems.enchanted_realms.records import Consequence, Preset
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase, say
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.time.conditions import add_condition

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
    """A reworded tremor takes the place of the one that is shipped."""
    return {one.id: one for one in (TREMOR, *state.all(Preset))}


def check_durations(state: State, preset: Preset) -> None:
    """Refuses now what would otherwise be refused after the dice."""
    trial = Draft(state)
    dummy = trial.put(Combatant(id=trial.new_id(), name="?"))
    for one in preset.degrees.values():
        if one.condition:
            add_condition(trial, [dummy.id], say(one.condition), one.lasts)


def named(state: State, name: str) -> Preset | None:
    return next((one for one in presets(state).values() if say(one.name).casefold() == name.casefold()), None)


@action
def keep_preset(draft: Draft, preset: Preset) -> Message:
    """It replaces the one of the same name."""
    if not preset.name:
        raise Refusal(_("Name the preset."))
    check_durations(draft, preset)
    same = named(draft, say(preset.name))
    draft.put(preset.but(id=same.id if same else draft.new_id()))
    return KEPT(name=preset.name)


@action
def forget_preset(draft: Draft, id: str) -> Message:
    preset = draft.get(Preset, id)
    draft.remove(preset)
    return FORGOTTEN(name=preset.name)
