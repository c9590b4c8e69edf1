"""This game's own commands for the line."""

from collections.abc import Sequence
from dataclasses import replace

from tableside.i18n import N_, NC_, _
from tableside.systems.mechwarrior.actions import buy_specialisation, keep_preset
from tableside.systems.mechwarrior.rolls import efforts
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State


def _buying(state: State, people: Sequence[Combatant]) -> Sequence[table.Control]:
    skill = table.Pick("skill", _("Skill"), options=efforts.skill_options(state, people), required=True)
    return (table.WHO, skill, table.free_text(_("Specialisation"), required=True, limit=60))


VERBS = (
    table.Verb(
        NC_("typed", "specialise, specialize, buy"),
        lambda draft, values: buy_specialisation(draft, values["who"], values["skill"], values["text"]),
        _buying,
    ),
    table.Verb(
        NC_("typed", "preset"),
        lambda draft, values: keep_preset(draft, values["text"], values["modifier"]),
        [replace(efforts.MODIFIER, required=True), table.free_text(_("Situation"), required=True, limit=60)],
    ),
)

ADVICE = {
    NC_("typed", "attack, attacks, hit, hits"): N_(
        "An attack is a check of the weapon's skill: "
        "type “{name}” and the skill, and after a hit “damage {other} 3”."
    ),
}
