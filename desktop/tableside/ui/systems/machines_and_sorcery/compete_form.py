"""Compete: the highest total wins."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.systems.machines_and_sorcery.efforts import bonus_of
from tableside.systems.machines_and_sorcery.records import Effort, Efforts, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import signed
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.values import Roll
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class CompeteForm(GroupForm):
    id, title, key = "compete", _("Compete"), "Z"
    fewest = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who competes?"))
        self._sides: dict[str, Effort] = {}
        self._own: set[str] = set()
        """Sides that were set up for themselves; the others follow the attributes of the first."""
        self._unfilled: tuple[Effort, ...] = ()
        """The sides of a saved check that wait for someone."""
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

    def choices(self) -> Efforts:
        sides = tuple(self._sides[one.id] for one in self.people())
        return Efforts(kind=self.id, sides=sides, description=self.text.text().strip())

    def take(self, choices: Efforts) -> None:
        self._sides = {side.who: side for side in choices.sides if side.who}
        self._unfilled = tuple(side for side in choices.sides if not side.who)
        self._own, self._spent, self._focus = set(self._sides), False, ""
        self.text.set(choices.description)

    def focus(self) -> int:
        return next((place for place, one in enumerate(self.people()) if one.id == self._focus), 0)

    def set_people(self, ids: list[str]) -> None:
        newcomers = self.kind.proposed(self.desk.state, [id for id in ids if id not in self._sides]).sides
        saved = {new.who: side.but(who=new.who) for new, side in zip(newcomers, self._unfilled, strict=False)}
        sides = {side.who: side for side in newcomers} | saved | self._sides
        self._sides, self._unfilled = {id: sides[id] for id in ids}, self._unfilled[len(saved) :]
        self._own |= set(saved)
        self._own &= set(ids)
        self._focus = ""
        self.edited.emit()
        if ids:
            self.effort.ask_for_attributes()

    def refresh(self) -> None:
        state = self.desk.state
        if (tie := state.one(Tie)) != self._tie:
            self._tie = tie
            if again := self.kind.waiting(state, ()):
                self.take(again)
        choices, people, place = self.kind.settled(state, self.choices()), self.people(), self.focus()
        efforts, roll = choices.sides, Roll(choices=choices, basis=basis_of(state, self.kind, choices))
        self.who.set(_("{n} sides").format(n=len(people)) if len(people) > 1 else _("Pick the sides"))
        self.side.set_chips(
            [
                Chip(
                    one.id,
                    f"{one.label} {signed(bonus_of(roll, index))}",
                    index == place,
                    tone="secret" if one.hidden else "text",
                )
                for index, one in enumerate(people)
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
            self._sides, self._own, self._unfilled = {}, set(), ()
            self.set_people(list(self.desk.selection))
            self.pick_people()

    def again(self) -> None:
        """Goes on to the next side."""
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
            self._show_side(people[(self.focus() + by) % len(people)].id)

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
        if self.focus() == 0:
            for who in self._sides.keys() - self._own:
                self._sides[who] = Effort(who=who, attributes=effort.attributes, rounding=effort.rounding)
        self.edited.emit()
