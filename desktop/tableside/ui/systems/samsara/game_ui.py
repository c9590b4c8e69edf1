"""SAMSARA's own commands, and how the contest in Check stands."""

from collections.abc import Callable
from functools import partial

from tableside.i18n import _
from tableside.systems.samsara import contests
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest, Exchange
from tableside.systems.samsara.rolls import SIMPLE
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.samsara import questions
from tableside.ui.systems.samsara.contest_bar import ContestBar
from tableside.ui.systems.samsara.spending import offer_purchases


class Ui(GameUi):
    initiative_buttons = (("pace", _("Speed")),)
    sheet_commands = ("set_checks",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panel = self.bar = ContestBar(desk)

    def _contest(self) -> Contest | None:
        """Returns the contest that is set up in Check, whether or not it has begun."""
        state, choices = self.desk.state, self.desk.held_roll.choices
        if not (
            isinstance(choices, Exchange) and choices.kind != SIMPLE.id and choices.sides[1:] and choices.who
        ):
            return None
        is_over = choices.contest and not state.find(Contest, choices.contest)
        return None if is_over else contests.as_chosen(state, choices)

    def follow_form(self) -> None:
        self.bar.show_contest(self._contest())

    def add_commands(self) -> None:
        desk, in_contest = self.desk, self._command_in_contest
        in_contest("spend", _("Spend Samsara points…"), partial(offer_purchases, desk), lambda one: True)
        in_contest(
            "shed", _("Duel: the opponent sheds the checks"), lambda one: desk.do(contests.shed, one.id)
        )
        in_contest(
            "take_checks",
            _("Duel: take the checks"),
            lambda one: desk.do(contests.take_checks, one.id),
            lambda one: one.choosing,
        )
        in_contest("end_contest", _("Give up, or end the contest…"), partial(questions.ask_for_ending, desk))
        self.command_on_selected("set_checks", _("Set checks…"), partial(questions.ask_for_checks, desk))
        self.command(
            "pace",
            _("Order by a sphere's Speed…"),
            partial(questions.offer_paces, desk),
            lambda: settings(desk.state).initiative == "speed",
            tip=_("Chooses the sphere whose Speed attribute puts everyone in order."),
        )

    def _command_in_contest(
        self,
        id: str,
        title: str,
        run: Callable[[Contest], object],
        when: Callable[[Contest], object] = lambda one: one.id,
    ) -> None:
        self.command(
            id,
            title,
            lambda: (one := self._contest()) and run(one),
            lambda: (one := self._contest()) and when(one),
        )
