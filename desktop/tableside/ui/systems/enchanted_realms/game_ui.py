"""Enchanted Realms' own commands, and its running tasks."""

from collections.abc import Mapping
from functools import partial

from tableside.i18n import _
from tableside.systems.enchanted_realms.records import KeptTm, Preset, Save
from tableside.systems.enchanted_realms.saves import SAVE
from tableside.systems.enchanted_realms.tasks import soonest_first
from tableside.table.rolls.forms import standing_heroes
from tableside.ui.desk.desk import Desk
from tableside.ui.desk.game_ui import Buttons, GameUi
from tableside.ui.systems.enchanted_realms import questions
from tableside.ui.systems.enchanted_realms.task_board import TaskBoard


class Ui(GameUi):
    form_buttons: Mapping[str, Buttons] = {"preset": (("degrees", _("What it does…")),)}

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.panel = self.board = TaskBoard(desk)

    def follow_form(self) -> None:
        self.board.refresh()

    def add_commands(self) -> None:
        desk = self.desk
        self.command("party_save", _("The party saves"), self._call_on_party, lambda: desk.selection)
        self.command(
            "degrees",
            _("Say what each degree of a save does…"),
            partial(questions.ask_for_degrees, desk),
            lambda: isinstance(desk.held_roll.choices, Save),
            tip=_("Says what a near miss, a failure and a severe failure do, and can keep that for later."),
        )
        forget = partial(questions.offer_to_forget_preset, desk)
        self.command("forget_preset", _("Forget a kind of save…"), forget, lambda: desk.state.all(Preset))
        self.command(
            "keep_tm",
            _("Roll a TM and keep it…"),
            partial(questions.ask_for_tm, desk),
            tip=_("Rolls a Target Mark in secret ahead of time, such as a lock's."),
        )
        forget = partial(questions.offer_to_forget_tm, desk)
        self.command("forget_tm", _("Forget a kept TM…"), forget, lambda: desk.state.all(KeptTm))
        self.command("tasks", _("Running tasks…"), self.board.choose, lambda: soonest_first(desk.state))

    def _call_on_party(self) -> None:
        state = self.desk.state
        self.desk.roll_wanted.emit(SAVE.proposed(state, standing_heroes(state) or [""]))
