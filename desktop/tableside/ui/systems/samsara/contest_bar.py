"""The state of the contest on show, what can be done in it besides rolling, and a duel's choice."""

from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import actors, contests, exchanges
from tableside.systems.samsara.contest.actors import name_of
from tableside.systems.samsara.records import Contest
from tableside.table.core.messages import joined, say
from tableside.table.rolls.logged import roll_of
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import plain_tooltip

_SHEDDING = _("In a duel, the opponent can lose checks in place of the roller gaining them.")
_CHECKS = _("Checks are setbacks, and each lowers the modifier. Whoever reaches their limit is out.")
_LONGEST_NAME, _LONGEST_BEFORE_A_GOAL = 24, 50


def _button(desk: Desk, command: str, text: str, tip: str) -> Button:
    button = Button(text, tip=tip)
    button.clicked.connect(lambda: desk.commands.run(command))
    return button


def _to_shed(desk: Desk, contest: Contest) -> int:
    """Returns how many checks the opponent could shed for the latest roll."""
    shed = contests.with_shedding(desk.state, contest, desk.entry(contest.last) if contest.last else None)
    return -min(exchanges.due(shed)) if shed else 0


class DuelChoice(PanelBox):
    """Neither of its buttons is the amber one, since a stray Enter must not put anyone out."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(box="marked")
        self.desk = desk
        self.question = Label("", "accent", 16, bold=True, wrap=True)
        self.take = _button(
            desk, "take_checks", _("Take the checks"), _("They take the checks, which puts them out.")
        )
        self.shed = _button(desk, "shed", "", _SHEDDING)
        self.setLayout(layout := column(self.question, row(self.take, self.shed, None)))
        layout.setContentsMargins(px(12), px(10), px(12), px(10))

    def show_choice(self, contest: Contest | None) -> None:
        entry = self.desk.entry(contest.last) if contest else None
        roll = roll_of(self.desk.state, entry) if entry else None
        self.setVisible(roll is not None)
        if contest is None or roll is None:
            return
        roller = roll.choices.roller
        name, opponent = (say(exchanges.person(roll, at))[:_LONGEST_NAME] for at in (roller, 1 - roller))
        self.question.set(_("These checks would put {name} out. What does {name} choose?").format(name=name))
        self.shed.setVisible((count := _to_shed(self.desk, contest)) > 0)
        self.shed.set(_("{name} sheds {n} instead").format(name=opponent, n=count))


class ContestBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.choice = DuelChoice(desk)
        self.sides = (Label(""), Label(""))
        self.shed = _button(desk, "shed", "", _SHEDDING)
        tip = _("Changes the contest as it is set up here, with no roll. The next roll would do so too.")
        self.amend = _button(desk, "amend_contest", _("Keep changes"), tip)
        tip = _("Spends Samsara points: to roll first, to ignore a check, or to change the sphere.")
        self.spend = _button(desk, "spend", _("Spend points…"), tip)
        tip = _("Ends the contest, and settles who keeps severe checks.")
        self.end = _button(desk, "end_contest", _("Give up or end…"), tip)
        sides = column(*self.sides)
        sides.setSpacing(0)
        self._standing = boxed(row(boxed(sides), self.shed, self.amend, self.spend, self.end))
        self.setLayout(column(self.choice, self._standing))

    def show_contest(self, contest: Contest | None, choosing: Contest | None) -> None:
        """Shows the contest that is set up, and the choice of a duel that waits, whatever is set up."""
        self.setVisible(bool(contest or choosing))
        self.choice.show_choice(choosing)
        self._standing.setVisible(contest is not None)
        if contest is None:
            return
        is_changed = contests.is_changed(self.desk.state, contest)
        count = 0 if choosing or is_changed else _to_shed(self.desk, contest)
        self.shed.setVisible(count > 0)
        self.shed.set(_("Shed {n} instead").format(n=count))
        self.amend.setVisible(is_changed)
        self.spend.setVisible(not contest.choosing)
        self.end.setVisible(bool(contest.id) and not contest.choosing)
        for index, label in enumerate(self.sides):
            standing, goal = self._side(contest, index), contest.sides[index].goal
            is_crowded = count or is_changed or len(standing) > _LONGEST_BEFORE_A_GOAL
            label.set(say(joined([standing, "" if is_crowded else goal])))
            label.setToolTip(plain_tooltip(f"{say(joined([standing, goal]))}\n{_CHECKS}"))

    def _side(self, contest: Contest, index: int) -> str:
        state, side = self.desk.state, contest.sides[index]
        stance, one = actors.stance(state, contest, index), actors.actor(state, side)
        first = actors.winning_chance(state, contest)
        chance = "" if first is None else format_chance(1 - first if index else first)
        wavers = one and not one.hero and not stance.is_out and rules.thinks_of_giving_up(stance)
        ignored = actors.checks_of(state, contest.holder(index)).ignored
        words = [
            name_of(state, contest, index)[:_LONGEST_NAME],
            _("{chance} to win").format(chance=chance) if chance else "",
            _("{held} of {limit} checks").format(held=stance.checks, limit=stance.limit),
            _("{n} ignored").format(n=ignored) if ignored else "",
            _("thinks of giving up") if wavers else "",
        ]
        return say(joined(words))
