"""Enchanted Realms in the GM's window."""

from collections.abc import Callable
from functools import partial

from tableside.i18n import _
from tableside.systems.enchanted_realms.corrections import PROCEDURES, ruling_fields
from tableside.systems.enchanted_realms.presets import forget_preset
from tableside.systems.enchanted_realms.records import Preset, Task
from tableside.table.core.log import Entry
from tableside.table.core.messages import say
from tableside.table.rolls.corrections import correct
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import ChainPlace, Desk, Menu
from tableside.ui.desk.game_ui import GameUi
from tableside.ui.desk.ruling import ruling_title
from tableside.ui.systems.enchanted_realms.check_form import CheckForm
from tableside.ui.systems.enchanted_realms.competition_form import CompetitionForm
from tableside.ui.systems.enchanted_realms.save_form import SaveForm
from tableside.ui.systems.enchanted_realms.task_board import TaskBoard
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


class Ui(GameUi):
    entry_commands = ("ruling",)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.check, self.save, self.competition = CheckForm(desk), SaveForm(desk), CompetitionForm(desk)
        self.forms = self._own = (self.check, self.save, self.competition)
        self.board = TaskBoard(desk)
        self.footers = {"chain": self.board}

    def add_commands(self, current_entry: Callable[[], Entry | None]) -> None:
        desk = self.desk

        def ruled() -> Entry | None:
            entry = current_entry()
            return entry if entry and entry.procedure in PROCEDURES else None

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
            Command(
                "ruling",
                _("Ruling: another outcome…"),
                lambda: self._rule(entry) if (entry := ruled()) else None,
                ("!",),
                Menu.EDIT,
                "ruling",
                lambda: ruled() is not None,
            ),
        )

    def begin_reaction(self, who: str, place: ChainPlace) -> None:
        """A reaction is over in a moment, so it starts no task unless the GM says so."""
        super().begin_reaction(who, place)
        if self.check.on_show:
            self.check.change(plain=True)

    def _edge(self, edge: str) -> None:
        next(form for form in self._own if form.on_show).effort.toggle(edge)

    def _word_degrees(self) -> None:
        self.save.wanted.emit()
        self.save.word_degrees()

    def _forget(self) -> None:
        desk = self.desk
        options = [Option(one.id, say(one.name)) for one in desk.state.all(Preset)]
        pick(desk.window, _("Forget which preset?"), options, lambda id: desk.do(forget_preset, id))

    def _rule(self, entry: Entry) -> None:
        self.desk.ask(
            self.desk.window,
            ruling_title(entry),
            ruling_fields(entry),
            lambda values: self.desk.attempt(correct, entry.id, values),
        )
