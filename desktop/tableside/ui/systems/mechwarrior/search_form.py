"""Search: a quick look, or a thorough one."""

from typing import Any

from tableside.i18n import _
from tableside.systems.mechwarrior import sheet
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.forms import EffortForm
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class SearchForm(EffortForm):
    id, title, key = "search", _("Search"), "T"
    follows_turn = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they asked for"))
        self._thorough = False
        self.extent = OneOf(_("Kind of search"))
        self.extent.pressed.connect(lambda id: self._set_thorough(id == "thorough"))
        self.rows.skill.setEnabled(False)
        self.rows.under.setEnabled(False)
        self.rows.aiming.hide()
        del self.named_parts["skills"], self.named_parts["attributes"]
        extent = row(caption(_("Search")), self.extent, self.behind)
        self.setLayout(column(self.who_row(), self.rows, extent))

    def choices_for(self, who: str) -> Any:
        return super().choices_for(who).but(thorough=self._thorough)

    def take(self, choices: Any) -> None:
        super().take(choices)
        self._thorough = choices.thorough

    def shown_side(self) -> Any:
        return super().shown_side().but(skill=sheet.PERCEPTION)

    def refresh(self) -> None:
        self.rows.skills = (sheet.PERCEPTION, sheet.STEALTH) if self._thorough else ()
        super().refresh()
        tip = _("Perception, then Stealth to find hiding places")
        self.extent.set_chips(
            [
                Chip("quick", _("A quick look"), not self._thorough),
                Chip("thorough", _("Thorough: hiding places too"), self._thorough, tooltip=tip),
            ]
        )

    def again(self) -> None:
        self._set_thorough(not self._thorough)

    def _set_thorough(self, thorough: bool) -> None:
        self._thorough = thorough
        self.edited.emit()
