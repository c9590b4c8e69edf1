"""SAMSARA's forms, keys and contest bar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.systems.samsara import contests, exchanges
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest
from tableside.table.people.chains import Chain
from tableside.table.rolls.logged import roll_of
from tableside.table.rolls.rolling import Plan
from tableside.ui.desk.desk import Desk, give_focus
from tableside.ui.desk.game_ui import GameUi, RollForm
from tableside.ui.systems.samsara import questions
from tableside.ui.systems.samsara.contest_bar import ContestBar
from tableside.ui.systems.samsara.contest_form import ContestForm
from tableside.ui.systems.samsara.simple_form import SimpleForm
from tableside.ui.systems.samsara.spending import offer_purchases
from tableside.ui.systems.samsara.two_sides_form import TwoSidesForm


class Ui(GameUi):
    initiative_buttons = (("pace", _("Speed")),)
    sheet_commands = ("set_checks",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.contest, self.simple = ContestForm(desk), SimpleForm(desk)
        self.forms = (self.contest, self.simple)
        self.bar = ContestBar(desk)
        self.footers = {"chain": self.bar}
        self.contest.shown.connect(self._show_bar)
        self.simple.shown.connect(self._show_bar)
        desk.settled.connect(self._show_bar)

    def _contest(self) -> Contest | None:
        """Returns the contest on show. One that is only being set up counts while its form is."""
        contest = self.contest.contest()
        return contest if contest and (contest.id or self.contest.on_show) else None

    def _show_bar(self) -> None:
        contest = self.contest.contest() if self.contest.on_show else None
        self.bar.show_contest(None if contest is None or self.contest.is_untouched(contest) else contest)

    def _form(self) -> TwoSidesForm:
        return self.simple if self.simple.on_show else self.contest

    def add_commands(self) -> None:
        desk, keep = self.desk, self.contest.keep
        on_form = partial(self.command, when=partial(self.on_show, *self.forms))
        on_form("sphere", _("Next sphere"), lambda: self._form().next_sphere(), "M")
        on_form("their_modifier", _("The resisting side's modifier"), self._go_to_theirs, "Shift+Y")
        in_any, in_begun = self._command_in_contest, partial(self._command_in_contest, begun=True)
        in_any("terms", _("Goals and terms…"), partial(questions.ask_for_terms, desk, change=keep), "T")
        in_any(
            "pass_roll",
            _("The other side rolls"),
            lambda one: keep(one.but(roller=1 - one.roller)),
            "Shift+F",
        )
        in_any("spend", _("Spend Samsara points…"), partial(offer_purchases, desk), "P")
        in_begun(
            "shed", _("Duel: the opponent sheds the checks"), lambda one: desk.do(contests.shed, one.id), "D"
        )
        self.command(
            "take_checks",
            _("Duel: take the checks"),
            self._take_checks,
            when=lambda: (one := self._contest()) and one.choosing,
        )
        in_begun(
            "end_contest",
            _("Give up, or end the contest…"),
            partial(questions.ask_for_ending, desk),
            "Shift+D",
        )
        self.command_on_selected("set_checks", _("Set checks…"), partial(questions.ask_for_checks, desk), "H")
        pace = partial(questions.offer_paces, desk)
        self.command("pace", _("Order by a sphere's Speed…"), pace, "Z", self._goes_by_speed)

    def _take_checks(self) -> None:
        if contest := self._contest():
            self.desk.do(contests.take_checks, contest.id)

    def _command_in_contest(
        self, id: str, title: str, run: Callable[[Contest], object], key: str, begun: bool = False
    ) -> None:
        def enabled() -> bool:
            return bool((contest := self._contest()) and (contest.id or not begun))

        def start() -> None:
            if contest := self._contest():
                self.contest.wanted.emit()
                run(contest)

        self.command(id, title, start, key, enabled)

    def _goes_by_speed(self) -> bool:
        return settings(self.desk.state).initiative == "speed"

    def _go_to_theirs(self) -> None:
        if row := self._form().their_row():
            give_focus(next((chips for chips in (row.attributes, row.abilities) if chips.chips), row.other))

    def plan_on(self, form: RollForm) -> Plan:
        plan, state = super().plan_on(form), self.desk.state
        chain = state.find(Chain, self.answer.chain) if self.answer and not self.answer.parent else None
        entry = self.desk.entry(chain.root) if chain else None
        roll = roll_of(state, entry) if entry else None
        if roll and roll.choices.kind == self.contest.id and max(exchanges.dealt(roll)) > 0:
            return replace(plan, hint=keyed(_("checks dealt stay; {set_checks} sets them"), set_checks="H"))
        return plan
