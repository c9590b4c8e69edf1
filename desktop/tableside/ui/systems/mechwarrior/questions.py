"""What the GM is asked beside a roll: a situation that counts in it, and which specialisation to buy."""

from typing import Any

from PySide6.QtWidgets import QApplication

from tableside.i18n import N_, _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.actions import buy_specialisation, keep_preset
from tableside.systems.mechwarrior.records import Term
from tableside.systems.mechwarrior.rolls import efforts
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Number, Toggle, Words
from tableside.table.rolls.kind import kind_of
from tableside.ui.desk.desk import Desk

_SITUATION = (
    Words("label", N_("For"), limit=60, hint=N_("Such as: smoke, a clever idea")),
    Number("penalty", N_("Penalty"), low=0, high=99),
    Number("bonus", N_("Bonus"), low=0, high=99),
    Toggle("secret", N_("Secret")),
    Toggle("keep", N_("Keep for later rolls")),
)


def ask_for_situation(desk: Desk) -> None:
    held = desk.held_roll

    def add(values: dict[str, Any]) -> str:
        label, amount = values["label"], values["penalty"] - values["bonus"]
        if not amount:
            return _("Type a penalty or a bonus.")
        if values["keep"] and (refusal := desk.attempt(keep_preset, label, amount)):
            return refusal
        choices, term = held.choices, Term(label or efforts.SITUATION(), amount, values["secret"])
        for at, side in enumerate(choices.sides):
            if at == held.focus or kind_of(desk.state, choices.kind).shape == "group":
                choices = choices.with_side(at, side.but(situations=(*side.situations, term), target=None))
        held.edit(choices)
        return ""

    desk.ask(desk.window, _("A bonus or a penalty"), _SITUATION, add, submit=_("Add"))


def ask_for_specialisation(desk: Desk, buyer: Combatant) -> None:
    """Asks which specialisation to buy, and offers the skill that is set up in Check first."""
    if not (skills := sheet.skills(desk.state, buyer)):
        desk.told.emit(_("Put the skill on the sheet first."), True)
        return
    usual = getattr(desk.held_roll.choices.sides[0], "skill", "")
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
