"""SAMSARA's own commands, and how the contest in Check stands."""

from collections.abc import Callable
from functools import partial

from tableside.i18n import _
from tableside.systems.samsara.contest import contests
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest, Exchange
from tableside.systems.samsara.rolls import SIMPLE
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.samsara import questions
from tableside.ui.systems.samsara.contest_bar import ContestBar
from tableside.ui.systems.samsara.spending import offer_purchases


class Ui(GameUi):
    initiative_buttons = (("pace", _("Order by Speed…")),)
    card_buttons = (("set_checks", _("Set checks…")),)
    sheet_commands = ("set_checks",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panel = self.bar = ContestBar(desk)

    def _contest(self) -> Contest | None:
        """Returns the contest that is set up in Check, whether or not it has begun."""
        state, choices = self.desk.state, self.desk.held_roll.choices
        if not isinstance(choices, Exchange) or choices.kind == SIMPLE.id:
            return None
        is_over = choices.contest and not state.find(Contest, choices.contest)
        return (
            contests.as_chosen(state, choices) if choices.who and choices.sides[1:] and not is_over else None
        )

    def _begun(self) -> Contest | None:
        return one if (one := self._contest()) and one.id else None

    def _changed(self) -> Contest | None:
        return one if (one := self._contest()) and contests.is_changed(self.desk.state, one) else None

    def _choosing(self) -> Contest | None:
        return next((one for one in self.desk.state.all(Contest) if one.choosing), None)

    def follow_form(self) -> None:
        self.bar.show_contest(self._contest(), self._choosing())

    def add_commands(self) -> None:
        desk, in_contest = self.desk, self._command_in_contest
        in_contest("spend", _("Spend Samsara points…"), partial(offer_purchases, desk), self._contest)
        in_contest(
            "amend_contest",
            _("Change the contest without a roll"),
            lambda one: desk.do(contests.amend, one),
            self._changed,
        )
        in_contest(
            "shed",
            _("Duel: the opponent sheds the checks"),
            lambda one: desk.do(contests.shed, one.id),
            lambda: self._choosing() or self._begun(),
        )
        in_contest(
            "take_checks",
            _("Duel: take the checks"),
            lambda one: desk.do(contests.take_checks, one.id),
            self._choosing,
        )
        ask_for_ending = partial(questions.ask_for_ending, desk)
        in_contest("end_contest", _("Give up, or end the contest…"), ask_for_ending, self._begun)
        self.command_on_selected(
            "set_checks",
            _("Set checks…"),
            partial(questions.ask_for_checks, desk),
            tip=_("Sets by hand how many checks and severe checks they have."),
        )
        self.command(
            "pace",
            _("Order by a sphere's Speed…"),
            partial(questions.offer_paces, desk),
            lambda: settings(desk.state).initiative == "speed",
            tip=_("Chooses the sphere whose Speed attribute puts everyone in order."),
        )

    def _command_in_contest(
        self, id: str, title: str, run: Callable[[Contest], object], find: Callable[[], Contest | None]
    ) -> None:
        """Adds a command, which is enabled while `find` gives a contest for it."""
        self.command(id, title, lambda: (one := find()) and run(one), find)
