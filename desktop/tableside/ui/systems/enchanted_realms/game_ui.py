"""Enchanted Realms in the GM's window."""

from collections.abc import Callable
from functools import partial

from tableside.i18n import _
from tableside.systems.enchanted_realms.presets import forget_preset
from tableside.systems.enchanted_realms.records import Preset, Task
from tableside.table.core.messages import say
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk, Menu
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.systems.enchanted_realms.check_form import CheckForm
from tableside.ui.systems.enchanted_realms.competition_form import CompetitionForm
from tableside.ui.systems.enchanted_realms.save_form import SaveForm
from tableside.ui.systems.enchanted_realms.task_board import TaskBoard
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


class Ui(GameUi):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.check, self.save, self.competition = CheckForm(desk), SaveForm(desk), CompetitionForm(desk)
        self.forms = self._own = (self.check, self.save, self.competition)
        self.board = TaskBoard(desk)
        self.footers = {"chain": self.board}

    def add_commands(self) -> None:
        desk = self.desk

        def on_roll(
            id: str, title: str, run: Callable[[], object], key: str, enabled: Callable[[], object]
        ) -> Command:
            return Command(id, title, run, (key,) if key else (), Menu.ROLL, "game", lambda: bool(enabled()))

        def own_form() -> bool:
            return any(form.on_show for form in self._own)

        desk.commands.add(
            on_roll("party_save", _("The party saves"), self.save.call_on_party, "Y", lambda: True),
            on_roll("advantage", _("Advantage"), partial(self._edge, "advantage"), "Shift+H", own_form),
            on_roll(
                "disadvantage", _("Disadvantage"), partial(self._edge, "disadvantage"), "Shift+M", own_form
            ),
            on_roll(
                "plain",
                _("Plain pass or fail"),
                lambda: (self.save if self.save.on_show else self.check).toggle_plain(),
                "Shift+P",
                lambda: self.save.on_show or self.check.on_show,
            ),
            on_roll("degrees", _("Word the degrees of a save…"), self._word_degrees, "Shift+Y", lambda: True),
            on_roll("forget_preset", _("Forget a preset…"), self._forget, "", lambda: desk.state.all(Preset)),
            on_roll("tasks", _("Running tasks…"), self.board.choose, "P", lambda: desk.state.all(Task)),
        )

    def _edge(self, edge: str) -> None:
        next(form for form in self._own if form.on_show).effort.toggle(edge)

    def _word_degrees(self) -> None:
        self.save.wanted.emit()
        self.save.word_degrees()

    def _forget(self) -> None:
        desk = self.desk
        options = [Option(one.id, say(one.name)) for one in desk.state.all(Preset)]
        pick(desk.window, _("Forget which preset?"), options, lambda id: desk.do(forget_preset, id))
