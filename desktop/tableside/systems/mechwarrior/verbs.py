"""This game's own commands for the line."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.i18n import NC_, _
from tableside.systems.mechwarrior import efforts
from tableside.systems.mechwarrior.actions import buy_specialisation, keep_preset
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.line.verbs import WHO, Verb, free_text
from tableside.table.rolls.controls import Control, Pick


def _buying(state: State, people: Sequence[Combatant]) -> Sequence[Control]:
    skill = Pick("skill", _("Skill"), options=efforts.skill_options(state, people), required=True)
    return (WHO, skill, free_text(_("Specialisation"), required=True, limit=60))


VERBS = (
    Verb(
        NC_("typed", "specialise, specialize, buy"),
        lambda draft, values: buy_specialisation(draft, values["who"], values["skill"], values["text"]),
        _buying,
    ),
    Verb(
        NC_("typed", "preset"),
        lambda draft, values: keep_preset(draft, values["text"], values["modifier"]),
        [replace(efforts.MODIFIER, required=True), free_text(_("Situation"), required=True, limit=60)],
    ),
)
