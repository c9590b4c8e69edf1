"""The state of the contest on show, and what can be done in it besides rolling."""

from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.systems.samsara import actors, contests, exchanges, rules
from tableside.systems.samsara.actors import name_of
from tableside.systems.samsara.records import Contest
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row


class ContestBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.sides = (Label(""), Label(""))
        self.shed = self._button(
            "shed", "", _("In a duel, the opponent can lose checks in place of the roller gaining them.")
        )
        self.take = self._button(
            "take_checks", _("Take the checks"), _("They take the checks, which puts them out.")
        )
        self.spend = self._button(
            "spend",
            _("Spend points…"),
            _("Spends Samsara points: to roll first, to ignore a check, or to change the sphere."),
        )
        self.end = self._button(
            "end_contest", _("Give up or end…"), _("Ends the contest, and settles who keeps severe checks.")
        )
        sides = column(*self.sides)
        sides.setSpacing(0)
        self.setLayout(row(boxed(sides), self.take, self.shed, self.spend, self.end))

    def _button(self, command: str, text: str, tip: str) -> Button:
        button = Button(text, tip=tip)
        button.clicked.connect(lambda: self.desk.commands.run(command))
        return button

    def last_roll(self, contest: Contest) -> Entry | None:
        return self.desk.entry(contest.last) if contest.last else None

    def _side(self, contest: Contest, index: int) -> str:
        state, side = self.desk.state, contest.sides[index]
        stance, one = actors.stance(state, contest, index), actors.actor(state, side)
        first = actors.winning_chance(state, contest)
        chance = "" if first is None else format_chance(1 - first if index else first)
        wavers = one and not one.hero and not stance.is_out and rules.thinks_of_giving_up(stance)
        ignored = actors.checks_of(state, contest.holder(index)).ignored
        words = [
            name_of(state, contest, index)[:40],
            _("{chance} to win").format(chance=chance) if chance else "",
            _("{held} of {limit} checks").format(held=stance.checks, limit=stance.limit),
            _("{n} ignored").format(n=ignored) if ignored else "",
            _("thinks of giving up") if wavers else "",
            side.goal,
        ]
        return say(joined(words))

    def show_contest(self, contest: Contest | None) -> None:
        self.setVisible(contest is not None)
        if contest is None:
            return
        state, last = self.desk.state, self.last_roll(contest)
        for index, label in enumerate(self.sides):
            label.set(self._side(contest, index))
        self.end.setEnabled(bool(contest.id))
        self.take.setVisible(contest.choosing)
        for button in (self.spend, self.end):
            button.setVisible(not contest.choosing)
        shed = contests.with_shedding(state, contest, last)
        count = -min(exchanges.due(shed)) if shed else 0
        self.shed.setVisible(count > 0)
        self.shed.set(_("Opponent sheds {n} instead").format(n=count))
