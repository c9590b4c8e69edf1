"""Enchanted Realms in the GM's window."""

from functools import partial

from tableside.i18n import _
from tableside.systems.enchanted_realms.presets import forget_preset
from tableside.systems.enchanted_realms.records import Preset, Task
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk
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
        self.command("party_save", _("The party saves"), self.save.call_on_party, "Y")
        on_own = partial(self.command, when=partial(self.on_show, *self._own))
        on_own("advantage", _("Advantage"), partial(self._edge, "advantage"), "Shift+H")
        on_own("disadvantage", _("Disadvantage"), partial(self._edge, "disadvantage"), "Shift+M")
        attempt = partial(self.on_show, self.save, self.check)
        self.command("plain", _("Plain pass or fail"), self._toggle_plain, "Shift+P", attempt)
        self.command("degrees", _("Word the degrees of a save…"), self._word_degrees, "Shift+Y")
        self.command("forget_preset", _("Forget a preset…"), self._forget, "", lambda: desk.state.all(Preset))
        self.command("tasks", _("Running tasks…"), self.board.choose, "P", lambda: desk.state.all(Task))

    def _edge(self, edge: str) -> None:
        if form := self.on_show(*self._own):
            form.side.toggle(edge)

    def _toggle_plain(self) -> None:
        (self.save if self.save.on_show else self.check).whole.toggle("plain")

    def _word_degrees(self) -> None:
        self.save.wanted.emit()
        self.save.word_degrees()

    def _forget(self) -> None:
        desk = self.desk
        options = [Option(one.id, say(one.name)) for one in desk.state.all(Preset)]
        pick(desk.window, _("Forget which preset?"), options, lambda id: desk.do(forget_preset, id))
