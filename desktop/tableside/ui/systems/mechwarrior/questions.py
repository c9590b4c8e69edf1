"""What the GM is asked outside a roll: which specialisation to buy."""

from PySide6.QtWidgets import QApplication

from tableside.i18n import N_, _
from tableside.systems.mechwarrior import rules, sheet
from tableside.systems.mechwarrior.actions import buy_specialisation
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Words
from tableside.ui.desk.desk import Desk


def ask_for_specialisation(desk: Desk, buyer: Combatant, usual: str) -> None:
    """Asks which specialisation to buy, and offers the skill `usual` first."""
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
