"""A competition between two or more sides."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.systems.enchanted_realms.competitions import COMPETITION
from tableside.systems.enchanted_realms.efforts import bonus_of
from tableside.systems.enchanted_realms.records import Effort, Efforts, Tie
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import signed
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer, Roll
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.forms import GroupForm
from tableside.ui.systems.enchanted_realms.effort_controls import EffortControls
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.lines import caption, column, row


class CompetitionForm(GroupForm):
    id, title, key = "competition", _("Competition"), "Z"
    fewest = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who competes?"))
        self._sides: dict[str, Effort] = {}
        self._unfilled: list[Effort] = []
        """The sides of a saved check that wait for someone."""
        self._place, self._tie, self._settled = 0, Tie(), False
        self.effort = EffortControls(self)
        self.side = OneOf(_("The side that is being set up"), _("Pick two or more"))
        self.setLayout(
            column(
                self.who_row(),
                row(caption(_("Side")), self.side),
                self.effort.attribute_row,
                row(caption(_("Edge")), *self.effort.modifiers),
            )
        )
        self.side.pressed.connect(lambda place: self.pick_on_plot(int(place)))
        self.effort.edited.connect(self._set_effort)

    def people(self) -> list[Combatant]:
        return self.present(list(self._sides))

    def set_people(self, ids: list[str]) -> None:
        # Whoever began it stays the first side, whose sub-attribute the others follow.
        newcomers = COMPETITION.proposed(self.desk.state, [id for id in ids if id not in self._sides]).sides
        self._sides = {id: side for id, side in self._sides.items() if id in ids}
        for side in newcomers:
            self._sides[side.who] = self._unfilled.pop(0).but(who=side.who) if self._unfilled else side
        self._place, self._settled = 0, False
        self.edited.emit()
        give_focus(self.effort.attributes)

    def choices(self) -> Efforts:
        sides = tuple(self._sides[one.id] for one in self.people())
        return Efforts(
            sides=(*sides, *self._unfilled[: max(2 - len(sides), 0)]), description=self.text.text().strip()
        )

    def take(self, choices: Efforts) -> None:
        self._sides, self._settled = {side.who: side for side in choices.sides if side.who}, False
        self._unfilled = [side for side in choices.sides if not side.who]
        self.text.set(choices.description)

    def focus(self) -> int:
        return self._place if self._place < len(self.people()) else 0

    def _is_tied(self) -> bool:
        return bool(self._tie.sides) and list(self._sides) == [side.who for side in self._tie.sides]

    def plan(self, link: Answer | None = None) -> Plan:
        """Returns the plan, which after a tie is as open as the roll before."""
        plan, seen = super().plan(link), self._tie.visibility
        return replace(plan, visibility=seen) if self._is_tied() and seen and seen in plan.allowed else plan

    def refresh(self) -> None:
        state = self.desk.state
        if (tie := state.one(Tie)) != self._tie:
            self._tie = tie
            if tie.sides:
                self.take(Efforts(sides=tie.sides, description=tie.description))
        people, choices, self._place = self.people(), self.choices(), self.focus()
        roll = Roll(choices=choices, basis=basis_of(state, COMPETITION, choices))
        self.who.set(self.names())
        chips = []
        for place, one in enumerate(people):
            text, tone = f"{one.label} {signed(bonus_of(roll, place))}", "secret" if one.hidden else "text"
            chips.append(Chip(str(place), text, place == self._place, tone=tone))
        self.side.set_chips(chips)
        shown = (choices.sides[self._place], people[self._place]) if people else (Effort(), None)
        self.effort.show_effort(state, *shown)

    def begin(self) -> None:
        selection = self.desk.selection
        under_way = not self._settled and set(selection) <= set(self._sides)
        if len(selection) > 1 or not (under_way or self._is_tied()):
            self._sides, self._unfilled = {}, []
            self.set_people(list(self.desk.selection))
        if len(self.people()) < 2:
            self.pick_people()

    def again(self) -> None:
        """Goes on to the next side, until the competition is settled."""
        if self._settled or len(self.people()) < 2:
            self.begin()
        else:
            self.step(1)
            give_focus(self.effort.attributes)

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | self.effort.parts() | {"against": self.side}

    def pick_on_plot(self, value: int) -> None:
        self._place = value
        self.edited.emit()

    def step(self, by: int) -> None:
        self.pick_on_plot((self._place + by) % max(len(self.people()), 1))

    def rolled(self) -> None:
        self._settled = not self.desk.state.one(Tie).sides
        if self._settled:
            self.text.set("")

    def _set_effort(self, effort: Effort) -> None:
        """Sets one side. Those that shared the first one's sub-attribute go on sharing it."""
        if before := self._sides.get(effort.who):
            for who, side in self._sides.items():
                if self._place == 0 and side.attribute == before.attribute:
                    self._sides[who] = side.but(attribute=effort.attribute)
            self._sides[effort.who], self._settled = effort, False
        self.edited.emit()
