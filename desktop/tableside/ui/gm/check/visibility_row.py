"""Who sees the roll on show, with the exact line that the players will get."""

from dataclasses import dataclass
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.log import VISIBILITIES, Visibility
from tableside.table.core.state import State
from tableside.table.rolls.rolling import Plan, planned_line
from tableside.table.rolls.telling import UNTOLD, narrowed
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select


@dataclass(frozen=True)
class Choice:
    visibility: Visibility
    instead_of: Visibility
    rollers: tuple[str, ...]


def _rollers(plan: Plan) -> tuple[str, ...]:
    return tuple(ask.who for ask in plan.asks if ask.who)


class VisibilityRow(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self._plan: Plan | None = None
        self.select = Select(_("What the players see"), _("No roll yet"))
        self.line = Label("", "muted", 12)
        self.setLayout(row(caption(_("Players see")), self.select, self.line))
        self.select.picked.connect(self._choose)

    def of(self, plan: Plan) -> Visibility:
        """Returns who sees the roll. An edit to it never makes it more open than the GM chose."""
        choice = self.choice
        if choice is None or (_rollers(plan) and choice.rollers and choice.rollers[0] not in _rollers(plan)):
            return plan.visibility
        if choice.visibility in UNTOLD or (
            choice.instead_of == plan.visibility and choice.visibility in plan.allowed
        ):
            return choice.visibility
        return narrowed(choice.visibility, plan.visibility)

    def restore(self, visibility: Visibility | None) -> None:
        """Takes up what the GM had chosen for the roll on show."""
        self.choice = None
        if visibility and self._plan and visibility != self._plan.visibility:
            self._choose(visibility)

    def preset(self, visibility: Visibility, usual: Visibility) -> None:
        """Chooses as if for an ordinary roll, so that it never opens one that has secrets of its own."""
        self.choice = Choice(visibility, usual, _rollers(self._plan) if self._plan else ())

    def rolled(self) -> None:
        """Keeps secrecy for this person's next roll too: a result can be revealed, but not unseen."""
        if self.choice and self.choice.visibility not in UNTOLD:
            self.choice = None

    def show_plan(self, state: State, plan: Plan | None) -> None:
        self._plan = plan
        self.select.setEnabled(plan is not None)
        allowed = plan.allowed if plan else ()
        self.select.set_options(
            [Option(id, _(VISIBILITIES[id]), tone="text" if id == "public" else "secret") for id in allowed]
        )
        self.select.set_value(self.of(plan) if plan else "")
        self.line.set(planned_line(state, plan, self.of(plan)) if plan else "")

    def _choose(self, id: str) -> None:
        if self._plan:
            self.choice = Choice(cast(Visibility, id), self._plan.visibility, _rollers(self._plan))
            self.edited.emit()
