"""Check: one person against a target, by itself or as a reactor's action."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.checks import CHECK
from tableside.systems.machines_and_sorcery.records import Check
from tableside.table.core.combatants import Combatant
from tableside.table.people.chains import Link
from tableside.table.rolls.choosing import for_next_roll
from tableside.table.rolls.kind import RollKind
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.systems.machines_and_sorcery.target_row import LadderForm, TargetRow
from tableside.ui.widgets.lines import column


class CheckForm(PersonForm, LadderForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    id, title, key = "check", _("Check"), "C"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._drafts: dict[str, Check] = {}
        self._shown = ""
        self.effort, self.target = EffortRows(), TargetRow()
        self.setLayout(column(self.who_row(), self.effort, self.target))
        self.effort.edited.connect(lambda effort: self.change(sides=(effort,)))
        self.target.edited.connect(lambda changes: self.change(**changes))

    def describe(self, text: str) -> None:
        self.change(description=text.strip())

    def choices(self) -> Any:
        state, kind, who = self.desk.state, self.kind, self.roller_id()
        return kind.settled(
            state, self._drafts.get(who) or kind.habit(state, [who]) or kind.proposed(state, [who])
        )

    def take(self, choices: Check) -> None:
        self.effort.fresh = True
        self._drafts[choices.who] = choices.but(visibility=None)

    def change(self, **changes: object) -> None:
        self._drafts[self.roller_id()] = self.choices().but(**changes)
        self.edited.emit()

    def plan(self, link: Answer | None = None) -> Plan:
        return replace(super().plan(link), hint=self.target.hint())

    def refresh(self) -> None:
        state, roller, check = self.desk.state, self.roller(), self.choices()
        super().refresh()
        if check.who != self._shown:
            self._shown, self.effort.fresh = check.who, True
        if check.description != self.text.text().strip():
            self.text.set(check.description)
        self.effort.show_effort(state, check.sides[0], [roller] if roller else [])
        self.target.show_difficulty(state, check)

    def begin(self) -> None:
        if self.is_usable():
            self.effort.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.target.parts() | self.effort.parts() if self.is_usable() else {}

    def rolled(self) -> None:
        self.take(for_next_roll(self.desk.state, self.choices()))


class ActionForm(CheckForm):
    """The check that a reactor's action needs. It is reached from the chain."""

    id, title, key = "action", _("Action check"), ""
    passing, follows_turn, listed = True, False, False

    def __init__(self, desk: Desk) -> None:
        self._link = ""
        super().__init__(desk)
        self.who.setEnabled(False)

    @property
    def kind(self) -> RollKind[Any]:
        return CHECK

    def open_for(self, link: str) -> None:
        self._link, self._drafts = link, {}
        self.wanted.emit()
        self.begin()

    def roller(self) -> Combatant | None:
        link = self.desk.state.find(Link, self._link)
        return self.desk.state.find(Combatant, link.who) if link and not link.action_entry else None

    def is_stale(self) -> bool:
        return self.roller() is None
