"""What the GM is asked outside a roll: a narration's conditions, and a ruling."""

from tableside.i18n import N_, _
from tableside.systems.machines_and_sorcery import corrections
from tableside.systems.machines_and_sorcery.checks import hand_over_narration
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Words
from tableside.table.core.log import Entry
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.ruling import ask_for_noted_ruling


def ask_for_narration(desk: Desk, one: Combatant) -> None:
    desk.ask(
        desk.window,
        _("{name} narrates").format(name=one.label),
        [
            Words(
                "conditions",
                N_("The scene must meet"),
                hint=N_("the lamp breaks; nobody dies"),
                limit=1000,
            )
        ],
        lambda values: desk.attempt(hand_over_narration, one.id, values["conditions"]),
        public=lambda values: values["conditions"],
        submit=_("Show the players"),
    )


def ask_for_ruling(desk: Desk, entry: Entry) -> None:
    ask_for_noted_ruling(
        desk,
        entry,
        [Choice("ruling", N_("It is a"), options=corrections.RULING_NAMES)],
        lambda values: desk.attempt(corrections.rule, entry.id, values["ruling"], values["note"]),
    )
