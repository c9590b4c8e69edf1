"""Starting points for forms in which several people each do their own, and one side is on show at a time."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import signed
from tableside.table.rolls.kind import basis_of
from tableside.table.rolls.values import Choices, Roll
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.forms import BoundForm, GroupForm
from tableside.ui.widgets.chips import Chip, OneOf


class SidesForm(BoundForm):
    """Has a chip for each side, which puts that side on show."""

    _focus = ""

    def add_side_chips(self, name: str, placeholder: str = "") -> OneOf:
        self.side_chips = OneOf(name)
        self.side_chips.pressed.connect(self.show_side)
        return self.side_chips

    def people(self) -> list[Combatant]:
        raise NotImplementedError

    def side_numbers(self) -> Sequence[str]:
        """Returns what stands beside each name."""
        raise NotImplementedError

    def focus(self) -> int:
        return next((place for place, one in enumerate(self.people()) if one.id == self._focus), 0)

    def show_side(self, who: str) -> None:
        self._focus = who
        self.edited.emit()

    def show_next_side(self, by: int = 1) -> None:
        if people := self.people():
            self.show_side(people[(self.focus() + by) % len(people)].id)

    def pick_on_plot(self, value: int) -> None:
        if value < len(people := self.people()):
            self.show_side(people[value].id)

    def refresh(self) -> None:
        super().refresh()
        focus, sides = self.focus(), enumerate(zip(self.people(), self.side_numbers(), strict=False))
        self.side_chips.set_chips(
            [
                Chip(one.id, f"{one.label} {number}", at == focus, tone="secret" if one.hidden else "text")
                for at, (one, number) in sides
            ]
        )


class CompetitionForm(GroupForm, SidesForm):
    """The highest total wins, and those who have tied are set up for another roll."""

    fewest = 2

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Who competes?"))
        self._sides: dict[str, Any] = {}
        self._unfilled: list[Any] = []
        """The sides of a saved check that wait for someone."""
        self._tie: Choices | None = None
        self._settled = False
        """It has been won, and nothing has been set up since."""

    def bonus(self, roll: Roll[Any], place: int) -> int:
        raise NotImplementedError

    def ask_for_attributes(self) -> None:
        raise NotImplementedError

    def people(self) -> list[Combatant]:
        return self.present(self._sides)

    def set_people(self, ids: list[str]) -> None:
        """Sets the sides, in this order. Newcomers take those of a saved check first."""
        for side in self.kind.proposed(self.desk.state, [id for id in ids if id not in self._sides]).sides:
            self._sides[side.who] = self._unfilled.pop(0).but(who=side.who) if self._unfilled else side
        self._sides, self._focus = {id: self._sides[id] for id in ids}, ""
        self.edited.emit()

    def start_with_selection(self) -> None:
        self._sides, self._unfilled = {}, []
        self.set_people(list(self.desk.selection))

    def choices(self) -> Any:
        sides = tuple(self._sides[one.id] for one in self.people())
        return self.kind.choices(kind=self.id, sides=sides, description=self.description())

    def take(self, choices: Choices) -> None:
        self._sides, self._settled = {side.who: side for side in choices.sides if side.who}, False
        self._unfilled = [side for side in choices.sides if not side.who]
        self.text.set(choices.description)

    def shown_side(self) -> Any:
        return super().shown_side() if self.people() else self.kind.side()

    def side_numbers(self) -> Sequence[str]:
        choices = self.held()
        roll = Roll(choices=choices, basis=basis_of(self.desk.state, self.kind, choices))
        return [signed(self.bonus(roll, place)) for place in range(len(choices.people))]

    def refresh(self) -> None:
        if (tie := self.kind.waiting(self.desk.state, ())) != self._tie:
            self._tie = tie
            if tie:
                self.take(tie)
        super().refresh()

    def again(self) -> None:
        """Goes on to the next side, until the competition is settled."""
        if self._settled or len(self.people()) < 2:
            self.begin()
        else:
            self.show_next_side()
            self.ask_for_attributes()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() | {"against": self.side_chips}

    def step(self, by: int) -> None:
        self.show_next_side(by)

    def rolled(self) -> None:
        # The same people can tie twice in a row, and `refresh` then sets them up afresh.
        self._settled, self._tie = self.kind.waiting(self.desk.state, ()) is None, None
        if self._settled:
            super().rolled()
