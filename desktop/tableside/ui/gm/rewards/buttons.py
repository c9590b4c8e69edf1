"""The commands for rewards and belongings, and their buttons on the card of whoever is selected."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.messages import joined, number, say
from tableside.table.stage.rewards import belongings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.lines import row


class RewardButtons(QWidget):
    """Shows Give while a hero is selected, and Belongings while whoever is selected has any."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        desk.commands.add(
            Command(
                "give",
                _("Give a reward…"),
                lambda: self._open_form(tuple(one.id for one in self._selected() if one.hero)),
                enabled=lambda: bool(party(desk.state)) or any(one.hero for one in self._selected()),
                tip=_("Gives experience, coins or an item to one hero or to all"),
            ),
            Command(
                "belongings",
                _("Belongings"),
                self._open_list,
                enabled=lambda: bool(desk.selection),
                tip=_("Lists what they carry, to hand it on or take it away"),
            ),
        )
        self.belongings = desk.commands.button("belongings")
        self.give = desk.commands.button("give", _("Give…"))
        self.setLayout(row(self.belongings, self.give))
        desk.settled.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        people = self._selected()
        count, has_hero = sum(len(belongings(one)) for one in people), any(one.hero for one in people)
        self.belongings.setText(say(joined([_("Belongings"), number(count)], " ")))
        self.belongings.setVisible(bool(count))
        self.give.setVisible(has_hero)

    def _selected(self) -> list[Combatant]:
        return [self._desk.state.get(Combatant, who) for who in self._desk.selection]

    def _open_form(self, people: tuple[str, ...], field: str = "amount") -> None:
        from tableside.ui.gm.rewards.give_form import GiveForm

        GiveForm(self._desk, people).rows[field].editor.focus()

    def _open_list(self) -> None:
        from tableside.ui.gm.rewards.belongings_list import BelongingsList

        BelongingsList(self._desk, lambda: self._open_form(self._desk.selection, "item"))
