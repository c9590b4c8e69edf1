"""Check: one person against a target, by itself or as a reactor's action."""

from dataclasses import replace
from typing import Any

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.checks import CHECK
from tableside.systems.machines_and_sorcery.records import Check
from tableside.table.core.combatants import Combatant
from tableside.table.people.chains import Link
from tableside.table.rolls.kind import RollKind
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import SoloForm
from tableside.ui.systems.machines_and_sorcery.ladder_form import LadderForm


class CheckForm(LadderForm, SoloForm):
    id, title, key = "check", _("Check"), "C"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._shown = ""

    def choices_for(self, who: str) -> Any:
        return self.kind.settled(self.desk.state, super().choices_for(who))

    def take(self, choices: Check) -> None:
        super().take(choices)
        self.effort.fresh = True

    def plan(self, link: Answer | None = None) -> Plan:
        return replace(super().plan(link), hint=self.hint())

    def refresh(self) -> None:
        super().refresh()
        if self.roller_id() != self._shown:
            self._shown, self.effort.fresh = self.roller_id(), True

    def begin(self) -> None:
        if self.is_usable():
            super().begin()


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
