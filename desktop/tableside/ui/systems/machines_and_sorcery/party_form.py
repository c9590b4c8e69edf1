"""Party: several people make the same check."""

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import party_plan
from tableside.systems.machines_and_sorcery.records import Difficulty, Effort
from tableside.table.core.combatants import Combatant, is_down, party
from tableside.table.core.plans import Plan
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows, known_attributes, spent
from tableside.ui.systems.machines_and_sorcery.target_row import LadderForm, TargetRow
from tableside.ui.widgets.lines import column


class PartyForm(GroupForm, LadderForm):
    id, title, key = "party", _("Party"), "Y"
    remembered = ("_chosen", "_effort", "_difficulty")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who rolls?"))
        self._chosen: list[str] | None = None
        self._effort = Effort(who="", attributes=("perception",), rounding=settings(desk.state).rounding)
        self._difficulty = Difficulty(no_skill=True)
        self.effort, self.target = EffortRows(), TargetRow()
        self.setLayout(column(self.who_row(), self.effort, self.target))
        self.effort.edited.connect(self._set_effort)
        self.target.edited.connect(self._set_difficulty)

    def people(self) -> list[Combatant]:
        state = self.desk.state
        if self._chosen is None:
            return [hero for hero in party(state) if not is_down(state, hero.id)]
        return self.present(self._chosen)

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def call_for(self, attribute: str, who: list[str] | None) -> None:
        """To learn what a character does not know yet: no skill applies."""
        self._chosen, self._effort = who, Effort(who="", attributes=(attribute,))
        self._difficulty = structs.replace(self._difficulty, no_skill=True)
        self.wanted.emit()

    def plan(self) -> Plan:
        effort = known_attributes(self.desk.state, self._effort)
        efforts = [structs.replace(effort, who=one.id) for one in self.people()]
        return party_plan(self.desk.state, efforts, self._difficulty, self.text.text().strip())

    def refresh(self) -> None:
        people = self.people()
        self.who.set(_("The whole party") if self._chosen is None else self.names())
        self.effort.show_effort(self.desk.state, self._effort, people)
        self.target.show_difficulty(self.desk.state, self._difficulty)

    def begin(self) -> None:
        self._chosen = None
        self.effort.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.effort.parts() | self.target.parts()

    def rolled(self) -> None:
        self.effort.fresh = True
        self._effort = spent(self._effort)
        self.text.set("")

    def _set_effort(self, effort: Effort) -> None:
        if effort.skills != self._effort.skills:
            unskilled = all(use == "refused" for use in effort.skills.values())
            self._difficulty = structs.replace(self._difficulty, no_skill=unskilled)
        self._effort = effort
        self.edited.emit()

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self._difficulty = difficulty
        self.edited.emit()
