"""The prepared attacks of whoever is selected, as buttons on their card."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.house_rules import HouseRules
from tableside.table.core.state import State
from tableside.table.people.prepared_rolls import prepared_on
from tableside.table.preparation.attacks import label_of
from tableside.table.rolls.values import PreparedAs
from tableside.ui.widgets.chips import Chip, Chips


class AttackChips(Chips):
    """A chip's id is the name of its attack. The one that is set up in Check is lit."""

    def __init__(self) -> None:
        super().__init__(_("Attacks"), fixed=True)
        self.owner = ""
        self._labels: dict[str, str] = {}
        self._made_from: object = None
        self._in_use: PreparedAs | None = None

    def show_people(self, state: State, people: Sequence[Combatant]) -> None:
        """Shows the attacks of one person. Of several look-alikes, the one picked last attacks."""
        one = people[-1] if len({each.name.casefold() for each in people}) == 1 else None
        made_from = one and (one, state.of(Condition, one.id), state.find(HouseRules, ""))
        if made_from != self._made_from:
            self._made_from, self.owner = made_from, one.id if one else ""
            rolls = prepared_on(one.sheet) if one else []
            self._labels = {roll.name: label_of(state, one, roll) for roll in rolls if one}
            self._show()

    def show_in_use(self, prepared: PreparedAs | None) -> None:
        if prepared != self._in_use:
            self._in_use = prepared
            self._show()

    def _show(self) -> None:
        lit, tip = self._in_use and self._in_use.name, _("{attack}: sets it up in Check")
        self.set_chips(
            [
                Chip(name, text, name == lit, "", tooltip=tip.format(attack=text), acts=name != lit)
                for name, text in self._labels.items()
            ]
        )
