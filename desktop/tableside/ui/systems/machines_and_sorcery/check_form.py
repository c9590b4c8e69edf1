"""Check: one person against a target, by itself or as a reactor's action."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta, Struct, structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import attempt_plan
from tableside.systems.machines_and_sorcery.records import Attempt, Difficulty, Effort
from tableside.systems.machines_and_sorcery.rules import MEDIUM, Rounding, Use
from tableside.table.core.combatants import Combatant
from tableside.table.core.plans import Plan
from tableside.table.people.chains import Link
from tableside.table.rolls.saved_checks import Modifier
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import PersonForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows, known_attributes, spent
from tableside.ui.systems.machines_and_sorcery.target_row import LadderForm, TargetRow
from tableside.ui.widgets.lines import column


class SetUp(Struct, frozen=True, kw_only=True):
    attributes: tuple[str, ...] = ()
    rounding: Rounding = "down"
    skills: dict[str, Use] = {}
    modifier: Modifier = 0
    secret_modifier: bool = False
    step: Annotated[int, Meta(ge=0, le=4)] = MEDIUM
    no_skill: bool = False
    typed: Modifier | None = None
    hidden: bool = False


class CheckForm(PersonForm, LadderForm):
    id, title, key = "check", _("Check"), "C"
    remembered: tuple[str, ...] = ("_drafts",)
    saved_as: type[Struct] | None = SetUp

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("What they do"))
        self._drafts: dict[str, Attempt] = {}
        self._shown = ""
        self.effort, self.target = EffortRows(), TargetRow()
        self.setLayout(column(self.who_row(), self.effort, self.target))
        self.effort.edited.connect(lambda effort: self.change(effort=effort))
        self.target.edited.connect(lambda difficulty: self.change(difficulty=difficulty))

    def describe(self, text: str) -> None:
        self.change(description=text.strip())

    def starting_point(self, who: str) -> Attempt:
        return Attempt(
            effort=Effort(who=who, attributes=("dexterity",), rounding=settings(self.desk.state).rounding)
        )

    def attempt(self) -> Attempt | None:
        """What is set up is kept for each person, so that looking at someone else loses nothing."""
        if not self.is_usable():
            return None
        draft = self._drafts.get(self.roller_id()) or self.starting_point(self.roller_id())
        return structs.replace(draft, effort=known_attributes(self.desk.state, draft.effort))

    def change(self, **changes: object) -> None:
        if attempt := self.attempt():
            self._drafts[attempt.effort.who] = structs.replace(attempt, **changes)
            self.edited.emit()

    def plan(self) -> Plan:
        roller = self.required_roller()
        plan = attempt_plan(self.desk.state, self.attempt() or self.starting_point(roller.id))
        return replace(plan, hint=self.target.hint())

    def to_save(self) -> SetUp:
        attempt = self.attempt() or self.starting_point("")
        effort = structs.asdict(attempt.effort)
        del effort["who"]
        return SetUp(**effort, **structs.asdict(attempt.difficulty))

    def take_saved(self, set_up: SetUp, description: str) -> None:
        effort = structs.asdict(set_up)
        difficulty = Difficulty(**{name: effort.pop(name) for name in Difficulty.__struct_fields__})
        self.effort.fresh = True
        self._drafts[self.roller_id()] = Attempt(
            effort=Effort(who=self.roller_id(), **effort), difficulty=difficulty, description=description
        )

    def refresh(self) -> None:
        state, roller, attempt = self.desk.state, self.roller(), self.attempt()
        super().refresh()
        attempt = attempt or self.starting_point("")
        if attempt.effort.who != self._shown:
            self._shown, self.effort.fresh = attempt.effort.who, True
        if attempt.description != self.text.text().strip():
            self.text.set(attempt.description)
        self.effort.show_effort(state, attempt.effort, [roller] if roller else [])
        self.target.show_difficulty(state, attempt.difficulty)

    def begin(self) -> None:
        if self.is_usable():
            self.effort.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.target.parts() | self.effort.parts() if self.is_usable() else {}

    def rolled(self) -> None:
        self.effort.fresh = True
        if attempt := self.attempt():
            effort = spent(attempt.effort)
            self._drafts[effort.who] = Attempt(
                effort=effort, difficulty=structs.replace(attempt.difficulty, typed=None)
            )


class ActionForm(CheckForm):
    """The check that a reactor's action needs. It is reached from the chain."""

    id, title, key = "action", _("Action check"), ""
    passing, follows_turn, listed = True, False, False
    remembered = ("_drafts", "_link")
    saved_as = None

    def __init__(self, desk: Desk) -> None:
        self._link = ""
        super().__init__(desk)
        self.who.setEnabled(False)

    def open_for(self, link: str) -> None:
        self._link, self._drafts = link, {}
        self.wanted.emit()
        self.begin()

    def roller(self) -> Combatant | None:
        link = self.desk.state.find(Link, self._link)
        return self.desk.state.find(Combatant, link.who) if link and not link.action_entry else None

    def starting_point(self, who: str) -> Attempt:
        return structs.replace(super().starting_point(who), link=self._link)

    def is_stale(self) -> bool:
        return self.roller() is None
