"""What the forms of a check and of a search share."""

from typing import Any

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import SoloForm
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows


class EffortForm(SoloForm):
    """The description stays in its field when someone else is selected."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.rows = EffortRows(self, self.whole.hidden_target())
        name = keyed(_("The GM rolls, and the players see only the dice ({behind})"), behind="P")
        self.behind = self.whole.secret("behind", name, _("Behind the screen"))
        self.behind.set(self.behind.text())

    def choices(self) -> Any:
        return self.held().but(description=self.description())

    def take(self, choices: Any) -> None:
        super().take(choices.but(description=""))
        self.text.set(choices.description)

    def describe(self, text: str) -> None:
        self.edited.emit()

    def pick_on_plot(self, value: int) -> None:
        self.rows.set_target(value)

    def step(self, by: int) -> None:
        self.rows.step(by)

    def toggle_hidden_target(self) -> None:
        self.whole.toggle("hidden")

    def rolled(self) -> None:
        self.text.set("")
        self._drafts.pop(self.roller_id(), None)
