"""The running application: one campaign, the GM's window and the players'."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from tableside import __version__, systems
from tableside.exchange.record import players_record
from tableside.i18n import N_, _
from tableside.storage import CampaignError, CampaignFile
from tableside.table.dispatcher import Table
from tableside.table.fields import Choice, Words
from tableside.ui import campaigns, theme
from tableside.ui.application import qt_application
from tableside.ui.commands import Command
from tableside.ui.gm.desk import Menu
from tableside.ui.gm.window import GmWindow
from tableside.ui.looks import look_commands
from tableside.ui.player import PlayerWindow
from tableside.ui.settings import TEXT_SIZES, Settings
from tableside.ui.welcome import Welcome
from tableside.ui.widgets.ask import ask
from tableside.ui.widgets.file_chooser import choose_file
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.picker import pick


class App(QObject):
    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.settings = Settings()
        self.players = PlayerWindow()
        self.players.set_look(self.settings.player_look())
        self.window: GmWindow | None = None
        self.welcome: Welcome | None = None
        self.campaign: CampaignFile | None = None
        self._rng = rng
        self._told_of_loss = False
        self._dress()

    def _dress(self) -> None:
        scale = self.settings.percent("gm/text_size", TEXT_SIZES) / 100
        theme.apply(qt_application(), self.settings.text("gm/theme"), scale)

    def start(self, problem: str = "") -> None:
        """Carry on with the last campaign, or offer a first one. `problem` is why another was refused."""
        recent = self.settings.recent()
        if recent and not problem:
            problem = self.open(partial(campaigns.open_file, recent[0]))
        if self.window is None:
            self.welcome = welcome = Welcome(recent, problem)
            welcome.create_wanted.connect(
                lambda name, game: welcome.name.show_error(self._create({"name": name, "game": game}))
            )
            welcome.demo_wanted.connect(self._open_demo)
            welcome.browse_wanted.connect(self._browse)
            welcome.open_wanted.connect(self._open_path)
            welcome.show()

    def open(self, opening: Callable[[], CampaignFile]) -> str:
        """Returns why it could not be opened; the campaign on show then stays."""
        if self.window and not self._may_close():
            return _("Nothing was opened.")
        try:
            self.play(opening())
        except CampaignError as error:
            return str(error)
        return ""

    def play(self, campaign: CampaignFile) -> None:
        earlier, self.campaign = self.campaign, campaign
        self.settings.remember(campaign.path)
        self._show(Table(systems.game(campaign.game_id), campaign, self._rng), campaign)
        if earlier:
            earlier.close()
        if self.welcome:
            self.welcome.close()
            self.welcome.deleteLater()
            self.welcome = None

    def _show(self, table: Table, campaign: CampaignFile) -> None:
        application = qt_application()
        application.setQuitOnLastWindowClosed(False)
        self._drop_window()
        commands = [
            *self._file_commands(),
            *look_commands(self.settings, self.players, self._restyle, self.front),
        ]
        self.window = window = GmWindow(table, campaign, self.players, self.settings, commands)
        window.may_close = self._may_close
        window.closed.connect(self.close)
        window.show()
        window.activateWindow()
        mode = self.settings.text("players/mode")
        window.placement.set_preferred(self.settings.text("players/display"))
        window.placement.set_mode("window" if mode == "window" else "auto")
        window.placement.start()
        application.setQuitOnLastWindowClosed(True)

    def _drop_window(self) -> None:
        window, self.window = self.window, None
        if window:
            window.closed.disconnect(self.close)
            window.may_close = lambda: True
            window.close()
            window.deleteLater()

    def _restyle(self) -> None:
        """Widgets take their sizes and colours when they are built, so the window is built again."""
        if self.window and self.campaign:
            self._dress()
            QTimer.singleShot(0, self, partial(self._show, self.window.desk.table, self.campaign))

    def close(self) -> None:
        self._drop_window()
        if self.welcome:
            self.welcome.close()
        self.players.close()
        if self.campaign:
            self.campaign.close()
            self.campaign = None

    def _may_close(self) -> bool:
        """Work that no disk has taken is not thrown away on one click."""
        if self.window and self.campaign and self.campaign.only_in_memory and not self._told_of_loss:
            self._told_of_loss = True
            self.tell(_("This evening is on no disk. Use Save As, or do that again to give it up."))
            return False
        return True

    def front(self) -> QWidget:
        front = self.window or self.welcome
        assert front is not None
        return front

    def come_to_the_front(self) -> None:
        front = self.front()
        front.setWindowState(front.windowState() & ~Qt.WindowState.WindowMinimized)
        front.raise_()
        front.activateWindow()

    def has_open(self, path: Path) -> bool:
        try:
            return self.campaign is not None and path.samefile(self.campaign.path)
        except OSError:
            return False

    def tell(self, problem: str) -> None:
        if problem and self.window and self.campaign:
            self.campaign.notice = problem
            self.window.refresh()
            self.window.status.tell(problem, refusal=True)
        elif problem and self.welcome:
            self.welcome.problem.set(problem)

    def _file_commands(self) -> list[Command]:
        file = partial(Command, menu=Menu.CAMPAIGN, group="file")
        return [
            file("new", _("New campaign…"), self._ask_for_name, ("Ctrl+N",)),
            file("open", _("Open…"), self._browse, ("Ctrl+O",)),
            file(
                "recent",
                _("Open recent…"),
                self._offer_recent,
                ("Ctrl+R",),
                enabled=lambda: bool(self._others()),
            ),
            file("demo", _("Open a demo…"), self._offer_demos),
            file("save_as", _("Save As…"), self._save_as, ("Ctrl+Shift+S",), group="save"),
            file("players_record", _("Save the players' record…"), self._save_record, group="save"),
            file("quit", _("Quit"), lambda: self.front().close(), ("Ctrl+Q",), group="quit"),
            Command("about", _("About Tableside"), self._show_about, menu=Menu.HELP, group="about"),
        ]

    def _create(self, values: dict[str, Any]) -> str:
        return self.open(partial(campaigns.create, values["name"], values["game"]))

    def _ask_for_name(self) -> None:
        note = _("Kept in {folder}, and saved after every action.").format(folder=campaigns.home())
        ask(
            self.front(),
            _("New campaign"),
            [Words("name", N_("Name")), Choice("game", N_("Game"), options=systems.titles())],
            self._create,
            submit=_("Create"),
            note=note,
        )

    def _offer_demos(self) -> None:
        options = [Option(id, _(title)) for id, title in systems.titles().items()]
        pick(
            self.front(),
            _("Open a demo"),
            options,
            self._open_demo,
            self.campaign.game_id if self.campaign else None,
        )

    def _open_demo(self, game_id: str) -> None:
        self.tell(self.open(partial(campaigns.demo, game_id)))

    def _open_path(self, path: Path) -> None:
        if not self.has_open(path):
            self.tell(self.open(partial(campaigns.open_file, path)))

    def _others(self) -> list[Path]:
        return [path for path in self.settings.recent() if not self.campaign or path != self.campaign.path]

    def _offer_recent(self) -> None:
        options = [Option(str(path), path.stem, str(path.parent)) for path in self._others()]
        pick(self.front(), _("Open recent"), options, lambda path: self._open_path(Path(path)), width=560)

    def _choose_file(self, title: str, kinds: str, then: Callable[[Path], object], name: str = "") -> None:
        folder = self.campaign.path.parent if self.campaign else campaigns.home()
        choose_file(self.front(), title, kinds, then, str(folder), name)

    def _browse(self) -> None:
        self._choose_file(_("Open a campaign"), _("Campaigns (*.tableside);;All files (*)"), self._open_path)

    def _save_as(self) -> None:
        def save(path: Path) -> None:
            if self.campaign and self.window:
                try:
                    self.campaign.save_as(path)
                except CampaignError as error:
                    self.tell(str(error))
                    return
                self.settings.remember(self.campaign.path)
                self.window.refresh()

        if self.campaign:
            name = _("{campaign} copy").format(campaign=self.campaign.path.stem) + campaigns.SUFFIX
            self._choose_file(_("Save As"), _("Campaigns (*.tableside)"), save, name)

    def _save_record(self) -> None:
        def save(path: Path) -> None:
            if path.suffix == campaigns.SUFFIX:
                self.tell(
                    _("{file} is a campaign's name. Choose one that ends in .txt.").format(file=path.name)
                )
            elif self.campaign:
                try:
                    path.write_text(players_record(self.campaign), encoding="utf-8")
                except OSError as error:
                    self.tell(
                        _("{file} cannot be written: {reason}.").format(file=path, reason=error.strerror)
                    )

        if self.campaign:
            self._choose_file(
                _("Save the players' record"), _("Text (*.txt)"), save, f"{self.campaign.path.stem}.txt"
            )

    def _show_about(self) -> None:
        note = _(
            "An unofficial aid. The games belong to their authors; Tableside does their sums and "
            "carries none of their text or art. Numbers marked “not the book's” are our own, "
            "and can be changed in House rules."
        )
        ask(self.front(), f"Tableside {__version__}", [], lambda values: None, note=note)
