"""Rolling initiative, in the games that do."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.timeline import Turn, awaits_initiative, in_order
from tableside.table.rolls.values import Choices, Side
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import GroupForm
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, column, row


class InitiativeForm(GroupForm):
    id, title, key = "initiative", _("Initiative"), "Shift+F"
    passing = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who rolls initiative?"))
        self._chosen: list[str] | None = None
        self._round, self._advice = Label("", size=20, bold=True), Label("", "muted", 12)
        self.setLayout(column(row(caption(_("Who")), self.who, None), None, self._round, self._advice, None))

    def people(self) -> list[Combatant]:
        state = self.desk.state
        if self._chosen is None:
            return [one for one in in_order(state) if not one.away and not is_down(state, one.id)]
        return self.present(self._chosen)

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def begin(self) -> None:
        """Starts with everyone, or in mid-round with the selection, which is most likely a newcomer."""
        turn = self.desk.state.one(Turn)
        self._chosen = list(self.desk.selection) if turn.fight and turn.active else None

    def parts(self) -> dict[str, QWidget]:
        return {"who": self.who}

    def choices(self) -> Choices:
        return Choices(kind=self.id, sides=tuple(Side(who=one.id) for one in self.people()))

    def take(self, choices: Choices) -> None:
        everyone = self.kind.settled(self.desk.state, self.kind.proposed(self.desk.state, ()))
        self._chosen = None if everyone.people == choices.people else list(choices.people)

    def refresh(self) -> None:
        state = self.desk.state
        self.who.set(_("Everyone") if self._chosen is None else self.names())
        between_rounds = awaits_initiative(state)
        self._round.set(_("Round {n}").format(n=state.one(Turn).round) if between_rounds else "")
        self._advice.set(
            keyed(_("Enter rolls for everyone. {next_turn} keeps the order as it is."), next_turn="N")
            if between_rounds
            else ""
        )

    def rolled(self) -> None:
        self._chosen = None
