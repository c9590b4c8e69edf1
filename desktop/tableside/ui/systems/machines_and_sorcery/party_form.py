"""Party: several people make the same check."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.records import Check, Effort
from tableside.table.core.combatants import Combatant, is_down, party
from tableside.table.rolls.choosing import for_next_roll, with_people
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.systems.machines_and_sorcery.target_row import LadderForm, TargetRow
from tableside.ui.widgets.lines import column


class PartyForm(GroupForm, LadderForm):
    id, title, key = "party", _("Party"), "Y"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who rolls?"))
        self._chosen: list[str] | None = None
        self._check: Check = self.kind.proposed(desk.state, [""]).but(no_skill=True)
        self.effort, self.target = EffortRows(), TargetRow()
        self.setLayout(column(self.who_row(), self.effort, self.target))
        self.effort.edited.connect(self._set_effort)
        self.target.edited.connect(self._change)

    def people(self) -> list[Combatant]:
        state = self.desk.state
        if self._chosen is None:
            return [hero for hero in party(state) if not is_down(state, hero.id)]
        return self.present(self._chosen)

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def people_for_saved(self) -> list[str]:
        self._chosen = None
        return [one.id for one in self.people()]

    def call_for(self, attribute: str, who: list[str] | None) -> None:
        """Sets up a roll to learn what a character does not know yet, in which no skill applies."""
        self._chosen, self._check = (
            who,
            self._check.but(sides=(Effort(attributes=(attribute,)),), no_skill=True),
        )
        self.wanted.emit()

    def choices(self) -> Check:
        people = [one.id for one in self.people()]
        return with_people(self._check, people or [""]).but(description=self.text.text().strip())

    def take(self, choices: Check) -> None:
        if list(choices.people) != self.people_for_saved():
            self._chosen = list(choices.people)
        self._check = choices.but(sides=(choices.sides[0].but(who=""),), visibility=None)
        self.text.set(choices.description)

    def refresh(self) -> None:
        self.who.set(_("The whole party") if self._chosen is None else self.names())
        self.effort.show_effort(self.desk.state, self._check.sides[0], self.people())
        self.target.show_difficulty(self.desk.state, self._check)

    def begin(self) -> None:
        self._chosen = None
        self.effort.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.effort.parts() | self.target.parts()

    def rolled(self) -> None:
        self.effort.fresh = True
        self._check = for_next_roll(self.desk.state, self._check)
        self.text.set("")

    def _set_effort(self, effort: Effort) -> None:
        unskilled = all(use == "refused" for use in effort.skills.values())
        granted = effort.skills != self._check.sides[0].skills
        self._change({"sides": (effort,), "no_skill": unskilled if granted else self._check.no_skill})

    def _change(self, changes: dict[str, object]) -> None:
        self._check = self._check.but(**changes)
        self.edited.emit()
