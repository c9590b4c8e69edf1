"""Compete: the highest total wins."""

from typing import Any

from tableside.i18n import _
from tableside.systems.machines_and_sorcery.efforts import bonus_of
from tableside.systems.machines_and_sorcery.records import Effort, Efforts, Tie
from tableside.table.rolls.values import Choices, Roll
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.rivals import CompetitionForm
from tableside.ui.systems.machines_and_sorcery.effort_rows import EffortRows
from tableside.ui.widgets.lines import caption, column, row


class CompeteForm(CompetitionForm):
    id, title, key = "compete", _("Compete"), "Z"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._own: set[str] = set()
        """Sides that were set up for themselves; the others follow the attributes of the first."""
        self.effort = EffortRows(self)
        chips = self.add_side_chips(_("Whose bonus is shown"), _("Pick two or more"))
        sides = row(caption(_("Side")), chips)
        self.setLayout(column(self.who_row(), sides, self.effort))

    def bonus(self, roll: Roll[Efforts], place: int) -> int:
        return bonus_of(roll, place)

    def ask_for_attributes(self) -> None:
        self.effort.ask_for_attributes()

    def held(self) -> Any:
        return self.kind.settled(self.desk.state, self.choices())

    def take(self, choices: Choices) -> None:
        super().take(choices)
        self._own, self._focus = set(self._sides), ""

    def set_people(self, ids: list[str]) -> None:
        from_saved = [id for id in ids if id not in self._sides][: len(self._unfilled)]
        self._own = self._own & set(ids) & set(self._sides) | set(from_saved)
        super().set_people(ids)
        if ids:
            self.ask_for_attributes()

    def keep_side(self, side: Effort) -> None:
        self._sides[side.who], self._settled = side, False
        self._own.add(side.who)
        if self.focus() == 0:
            for who in self._sides.keys() - self._own:
                self._sides[who] = Effort(who=who, attributes=side.attributes, rounding=side.rounding)
        self.edited.emit()

    def show_side(self, who: str) -> None:
        self.effort.fresh = True
        super().show_side(who)

    def refresh(self) -> None:
        super().refresh()
        count = len(self.people())
        self.who.set(_("{n} sides").format(n=count) if count > 1 else _("Pick the sides"))
        self.effort.setEnabled(count > 0)

    def begin(self) -> None:
        self._settled = False
        if len(self.desk.selection) > 1:
            self.set_people(list(self.desk.selection))
        elif not self.desk.state.one(Tie).sides:
            self.start_with_selection()
            self.pick_people()

    def rolled(self) -> None:
        super().rolled()
        self.effort.fresh = True
