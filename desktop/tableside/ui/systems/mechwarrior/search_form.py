"""Search: a quick look, or a thorough one."""

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.mechwarrior import plans, sheet, tasks
from tableside.table.core.plans import Plan
from tableside.ui.desk.desk import Desk
from tableside.ui.systems.mechwarrior.forms import SetUp, SoloForm
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class SearchForm(SoloForm):
    id, title, key = "search", _("Search"), "T"
    follows_turn = False
    remembered = (*SoloForm.remembered, "_thorough")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they asked for"))
        self._thorough = False
        self.kind = OneOf(_("Kind of search"))
        self.kind.pressed.connect(lambda id: self._set_thorough(id == "thorough"))
        self.rows.skill.setEnabled(False)
        self.rows.under.setEnabled(False)
        self.rows.aiming.hide()
        self.setLayout(
            column(
                self.who_row(),
                self.rows,
                row(caption(_("Search"), key_of("roll_search", "T")), self.kind, self.behind),
            )
        )

    def plan(self) -> Plan:
        state, effort = self.desk.state, self.effort_of(self.required_roller().id)
        return plans.task_plan(
            state, tasks.search_task(state, effort, self._thorough, self.description(), self.is_behind)
        )

    def refresh(self) -> None:
        super().refresh()
        tip = _("Perception, then Stealth to find hiding places")
        self.kind.set_chips(
            [
                Chip("quick", _("A quick look"), not self._thorough),
                Chip("thorough", _("Thorough: hiding places too"), self._thorough, tooltip=tip),
            ]
        )
        self.rows.show_effort(self.effort_of(self.roller_id()), tasks.search_skills(self._thorough))

    def to_save(self) -> SetUp:
        return structs.replace(super().to_save(), thorough=self._thorough)

    def take_saved(self, set_up: SetUp, description: str) -> None:
        super().take_saved(structs.replace(set_up, skill=sheet.PERCEPTION), description)
        self._thorough = set_up.thorough

    def parts(self) -> dict[str, QWidget]:
        return {name: part for name, part in super().parts().items() if name not in ("skills", "attributes")}

    def again(self) -> None:
        self._set_thorough(not self._thorough)

    def _set_thorough(self, thorough: bool) -> None:
        self._thorough = thorough
        self.edited.emit()
