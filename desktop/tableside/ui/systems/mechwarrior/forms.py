"""What this game's forms share."""

from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.systems.mechwarrior.records import Effort, Solo
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm, secret_switch
from tableside.ui.systems.mechwarrior.effort_rows import EffortRows


class EffortForm(PersonForm):
    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.rows = EffortRows(desk)
        self.rows.edited.connect(self.set_effort)

    def set_effort(self, effort: Effort) -> None:
        raise NotImplementedError

    def description(self) -> str:
        return self.text.text().strip()

    def parts(self) -> dict[str, QWidget]:
        rows = self.rows
        own = {"skills": rows.skill, "attributes": rows.under, "against": rows.range, "other": rows.other}
        return {**super().parts(), **own, "target": rows.typed} if self.is_usable() else {}

    def pick_on_plot(self, value: int) -> None:
        self.rows.set_target(value)

    def step(self, by: int) -> None:
        self.rows.step(by)


class SoloForm(EffortForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._drafts: dict[str, Solo] = {}
        self.behind = secret_switch(
            keyed(_("The GM rolls, and the players see only the dice ({behind})"), behind="P"),
            _("Behind the screen"),
        )
        self.behind.set(self.behind.text(), key_of("behind", "P"))
        self.behind.clicked.connect(self.toggle_behind)
        self.rows.hidden.clicked.connect(self.toggle_hidden_target)

    def choices_for(self, who: str) -> Any:
        state, kind = self.desk.state, self.kind
        return self._drafts.get(who) or kind.habit(state, [who]) or kind.proposed(state, [who])

    def choices(self) -> Any:
        return self.choices_for(self.roller_id()).but(description=self.description())

    def take(self, choices: Any) -> None:
        self._drafts[choices.who] = choices.but(description="", visibility=None)
        self.text.set(choices.description)

    def change(self, **changes: object) -> None:
        self._drafts[self.roller_id()] = self.choices_for(self.roller_id()).but(**changes)
        self.edited.emit()

    def set_effort(self, effort: Effort) -> None:
        self.change(sides=(effort,))

    def toggle_hidden_target(self) -> None:
        self.change(hidden=not self.choices().hidden)

    def toggle_behind(self) -> None:
        self.change(behind=not self.choices().behind)

    def refresh(self) -> None:
        super().refresh()
        choices = self.choices()
        self.behind.setChecked(choices.behind)
        self.rows.hidden.setChecked(choices.hidden)

    def rolled(self) -> None:
        self.text.set("")
        self._drafts.pop(self.roller_id(), None)
