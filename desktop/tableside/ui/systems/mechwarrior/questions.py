"""What the GM is asked outside a roll: a specialisation to buy, and a ruling."""

from typing import Any

from PySide6.QtWidgets import QApplication

from tableside.i18n import N_, Verbatim, _
from tableside.systems.mechwarrior import corrections, rules, sheet
from tableside.systems.mechwarrior.actions import buy_specialisation
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Words
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.ruling import ask_for_noted_ruling


def ask_for_specialisation(desk: Desk, buyer: Combatant, usual: str) -> None:
    """`usual` is the skill to offer first."""
    if not (skills := sheet.skills(desk.state, buyer)):
        desk.told.emit(_("Put the skill on the sheet first."), True)
        return
    names = {one.name: one.name for one in skills}
    owned = ", ".join(name for one in skills for name in one.specialisations)
    price = _("A level costs {cost} skill points, and {who} has {points}.")
    desk.ask(
        QApplication.activeWindow() or desk.window,
        _("{name} buys a specialisation").format(name=buyer.label),
        [
            Words("name", N_("Specialisation"), limit=60, hint=owned),
            Choice("skill", N_("In"), options=names, default=usual if usual in names else ""),
        ],
        lambda values: desk.attempt(buy_specialisation, buyer.id, values["skill"], values["name"]),
        submit=_("Buy"),
        note=price.format(cost=rules.SPECIALISATION_COST, who=buyer.label, points=sheet.skill_points(buyer)),
    )


def ask_for_ruling(desk: Desk, entry: Entry) -> None:
    played = corrections.played_in(entry)
    options = corrections.ruling_options(played)
    standing = {place: word for place, word in played.rulings.items() if word in options[place]}
    choices = [
        Choice(place, Verbatim(say(roll.who or "")), options=options[place], default=standing.get(place, ""))
        for place, roll in zip(options, entry.result.rolls, strict=True)
    ]

    def submit(values: dict[str, Any]) -> str:
        return desk.attempt(
            corrections.rule, entry.id, {place: values[place] for place in options}, values["note"]
        )

    ask_for_noted_ruling(desk, entry, choices, submit, played.note)
