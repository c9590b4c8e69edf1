"""Compete: the highest total wins."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery.efforts import bonus_of
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import compete_plan
from tableside.systems.machines_and_sorcery.records import Effort, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import signed
from tableside.table.core.plans import Plan
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows, known_attributes
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class CompeteForm(GroupForm):
    id, title, key = "compete", _("Compete"), "Z"
    fewest = 2
    remembered = ("_sides", "_own", "_spent")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who competes?"))
        self._sides: dict[str, Effort] = {}
        self._own: set[str] = set()
        """Sides that were set up for themselves; the others follow the attributes of the first."""
        self._focus = ""
        self._tie = Tie()
        self._spent = False
        self.effort = EffortRows()
        self.side = OneOf(_("Whose bonus is shown"), _("Pick two or more"))
        self.side.pressed.connect(self._show_side)
        self.effort.edited.connect(self._set_effort)
        self.setLayout(
            column(
                self.who_row(),
                row(caption(_("Side"), key_of("roll_compete", "Z")), self.side),
                self.effort,
            )
        )

    def people(self) -> list[Combatant]:
        return self.present(list(self._sides))

    def _efforts(self) -> list[Effort]:
        return [known_attributes(self.desk.state, self._sides[one.id]) for one in self.people()]

    def _place(self) -> int:
        return next((place for place, one in enumerate(self.people()) if one.id == self._focus), 0)

    def set_people(self, ids: list[str]) -> None:
        rounding = settings(self.desk.state).rounding
        self._sides = {
            id: self._sides.get(id, Effort(who=id, attributes=("strength",), rounding=rounding)) for id in ids
        }
        self._own &= set(ids)
        self._focus = ""
        self.edited.emit()
        if ids:
            self.effort.ask_for_attributes()

    def plan(self) -> Plan:
        plan = compete_plan(self.desk.state, self._efforts(), self.text.text().strip(), self._place())
        tied = self._tie.sides and list(self._tie.sides) == self._efforts()
        return replace(plan, name=_("A tie: roll again, a d20 each")) if tied else plan

    def refresh(self) -> None:
        state = self.desk.state
        if (tie := state.one(Tie)) != self._tie:
            self._tie = tie
            if tie.sides:
                self._sides = {side.who: side for side in tie.sides}
                self.text.set(tie.description)
        people, efforts, place = self.people(), self._efforts(), self._place()
        self.who.set(_("{n} sides").format(n=len(people)) if len(people) > 1 else _("Pick the sides"))
        self.side.set_chips(
            [
                Chip(
                    one.id,
                    f"{one.label} {signed(bonus_of(state, effort))}",
                    index == place,
                    tone="secret" if one.hidden else "text",
                )
                for index, (one, effort) in enumerate(zip(people, efforts, strict=True))
            ]
        )
        self.effort.setEnabled(bool(people))
        self.effort.show_effort(
            state, efforts[place] if people else Effort(who=""), people[place : place + 1]
        )

    def begin(self) -> None:
        if len(self.desk.selection) > 1:
            self.set_people(list(self.desk.selection))
        elif not self.desk.state.one(Tie).sides:
            self._sides, self._own = {}, set()
            self.set_people(list(self.desk.selection))
            self.pick_people()

    def again(self) -> None:
        """The key of this form goes on to the next side."""
        if len(self.people()) < 2 or self._spent:
            self._spent = False
            self.begin()
        else:
            self.step(1)
            self.effort.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.effort.parts() | {"against": self.side}

    def pick_on_plot(self, value: int) -> None:
        if value < len(people := self.people()):
            self._show_side(people[value].id)

    def step(self, by: int) -> None:
        if people := self.people():
            self._show_side(people[(self._place() + by) % len(people)].id)

    def rolled(self) -> None:
        self.effort.fresh = True
        self._spent = not self.desk.state.one(Tie).sides
        if self._spent:
            self.text.set("")

    def _show_side(self, who: str) -> None:
        self._focus, self.effort.fresh = who, True
        self.edited.emit()

    def _set_effort(self, effort: Effort) -> None:
        self._sides[effort.who], self._spent = effort, False
        self._own.add(effort.who)
        if self._place() == 0:
            for who in self._sides.keys() - self._own:
                self._sides[who] = Effort(who=who, attributes=effort.attributes, rounding=effort.rounding)
        self.edited.emit()
