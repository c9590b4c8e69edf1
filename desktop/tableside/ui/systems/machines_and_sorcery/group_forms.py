"""Compete and Party: several people roll at once."""

from dataclasses import replace

from msgspec import structs
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.efforts import bonus_of
from tableside.systems.machines_and_sorcery.house_rules import settings
from tableside.systems.machines_and_sorcery.plans import compete_plan, party_plan
from tableside.systems.machines_and_sorcery.records import Difficulty, Effort, Tie
from tableside.table.combatants import Combatant, is_down, party
from tableside.table.messages import signed
from tableside.table.plans import Plan
from tableside.ui.gm.desk import Desk, give_focus
from tableside.ui.gm.forms import GroupForm
from tableside.ui.systems.machines_and_sorcery.attempt_forms import known_attributes
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows, TargetRow
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class EffortsForm(GroupForm):
    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.effort = EffortRows()

    def parts(self) -> dict[str, QWidget]:
        effort = self.effort
        return super().parts() | {
            "attributes": effort.attributes,
            "skills": effort.skills,
            "other": effort.other,
        }

    def focus_attributes(self) -> None:
        self.effort.fresh = True
        give_focus(self.effort.attributes)


class PartyForm(EffortsForm):
    id, title, key = "party", _("Party"), "Y"
    remembered = ("_chosen", "_effort", "_difficulty")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who rolls?"))
        self._chosen: list[str] | None = None
        self._effort = Effort(who="", attributes=("perception",), rounding=settings(desk.state).rounding)
        self._difficulty = Difficulty(no_skill=True)
        self.target = TargetRow()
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
        effort = known_attributes(self.desk, self._effort)
        efforts = [structs.replace(effort, who=one.id) for one in self.people()]
        plan = party_plan(self.desk.state, efforts, self._difficulty, self.text.text().strip())
        return replace(plan, hint=self.target.hint())

    def refresh(self) -> None:
        people = self.people()
        self.who.set(_("The whole party") if self._chosen is None else self.names())
        self.effort.show_effort(self.desk.state, self._effort, people)
        self.target.show_difficulty(self.desk.state, self._difficulty)

    def begin(self) -> None:
        self._chosen = None
        self.focus_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"target": self.target.typed}

    def pick_on_plot(self, value: int) -> None:
        self.target.set_target(value)

    def step(self, by: int) -> None:
        self.target.step(by)

    def toggle_hidden_target(self) -> None:
        self.target.toggle_hidden()

    def rolled(self) -> None:
        self.effort.fresh = True
        self._effort = structs.replace(self._effort, skills={}, modifier=0, secret_modifier=False)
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


class CompeteForm(EffortsForm):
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
        self.side = OneOf(_("Whose bonus is shown"), _("Pick two or more"))
        self.side.pressed.connect(self._show_side)
        self.effort.edited.connect(self._set_effort)
        self.setLayout(column(self.who_row(), row(caption(_("Side")), self.side), self.effort))

    def people(self) -> list[Combatant]:
        return self.present(list(self._sides))

    def _efforts(self) -> list[Effort]:
        return [known_attributes(self.desk, self._sides[one.id]) for one in self.people()]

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
            self.focus_attributes()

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
            self.focus_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"against": self.side}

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
