"""The running application: one campaign, the GM's window and the players'."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from time import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tableside import __version__, systems
from tableside.i18n import _
from tableside.storage import CampaignError, CampaignFile
from tableside.storage.store import wait_for_closing
from tableside.table.core.messages import say
from tableside.table.core.records import Change
from tableside.table.dispatcher import Table
from tableside.ui.base import campaigns
from tableside.ui.base.flags import without
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.gm.log.hints import HintCard
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.window import GmWindow
from tableside.ui.player import PlayerWindow
from tableside.ui.player.placing.displays import gms_screen, move_to
from tableside.ui.shell.appearance_commands import (
    appearance_commands,
    chosen_appearance,
    offer_languages,
    text_size_in_use,
    theme_in_use,
)
from tableside.ui.shell.application import qt_application
from tableside.ui.shell.file_commands import FileCommands
from tableside.ui.shell.games.commands import GameCommands
from tableside.ui.shell.presenter import Presenter
from tableside.ui.shell.undone_play import UndonePlay
from tableside.ui.shell.unsaved_warning import UnsavedWarning, losses
from tableside.ui.widgets.fields.ask import ask
from tableside.ui.widgets.popups.popup import close_popups
from tableside.ui.widgets.style import dress

if TYPE_CHECKING:
    from tableside.ui.shell.welcome import Welcome

_THEME_RETRY_MILLISECONDS = 500


class App(QObject):
    def __init__(self, rng: Random | None = None) -> None:
        super().__init__()
        self.now: Callable[[], float] = time
        self.settings = Settings()
        self.players = PlayerWindow()
        self.players.set_appearance(chosen_appearance(self.settings))
        self.window: GmWindow | None = None
        self.welcome: Welcome | None = None
        self.campaign: CampaignFile | None = None
        self.wants_restart = False
        self._rng = rng
        self._presenter: Presenter | None = None
        self._undone_play: UndonePlay | None = None
        self._refusal: CampaignError | None = None
        self._files = FileCommands(self)
        self.games = GameCommands(self, self._files)
        self._dress()
        self._theme_retry = QTimer(self, singleShot=True, interval=_THEME_RETRY_MILLISECONDS)
        self._theme_retry.timeout.connect(self._follow_system_theme)
        qt_application().styleHints().colorSchemeChanged.connect(self._follow_system_theme)

    def _dress(self) -> None:
        self._theme = theme_in_use(self.settings)
        dress(qt_application(), self._theme, text_size_in_use(self.settings) / 100)

    def _follow_system_theme(self) -> None:
        """Takes on the system's new theme, at a moment when that interrupts nothing."""
        window, is_due = self.window, theme_in_use(self.settings) != self._theme
        if not (is_due and (window or self.welcome)):
            return
        front = self.front()
        is_busy = (
            QApplication.activePopupWidget()
            or front.findChildren(QDialog)
            or (window and window.cover.covering)
        )
        if is_busy or QApplication.activeWindow() is not front:
            self._theme_retry.start()
        elif earlier := self.welcome:
            self._dress()
            self._show_welcome().take_over(earlier)
            earlier.close()
            earlier.deleteLater()
        else:
            self._restyle()

    def start(self, problem: str | CampaignError = "") -> None:
        """Carries on with the last campaign, or offers a first one. `problem` is why another was refused."""
        recent = self.settings.recent()
        if isinstance(problem, CampaignError):
            self._refusal = problem
        elif recent and not problem:
            problem = self.open(partial(campaigns.open_file, recent[0]))
        if self.window is None:
            self._show_welcome()
            self.tell(str(problem))

    def start_with_game_file(self, path: Path) -> None:
        self._show_welcome()
        self.games.show_file(path)

    def _show_welcome(self) -> "Welcome":
        from tableside.ui.shell.welcome import Welcome

        files = self._files
        self.welcome = welcome = Welcome(self.settings)
        welcome.create_wanted.connect(
            lambda name, game: welcome.name.show_error(files.create({"name": name, "game": game}))
        )
        welcome.demo_wanted.connect(files.open_demo)
        welcome.browse_wanted.connect(files.browse)
        welcome.open_wanted.connect(files.open_path)
        welcome.restore_wanted.connect(files.restore)
        welcome.backups_wanted.connect(files.offer_backups)
        welcome.make_game_wanted.connect(self.games.ask_for_a_copy)
        welcome.browse_games_wanted.connect(self.games.browse)
        welcome.game_file_dropped.connect(self.games.show_file)
        welcome.edit_wanted.connect(lambda path, checks: self.games.edit(path, checks=checks))
        welcome.language_wanted.connect(self._offer_languages)
        move_to(welcome, gms_screen(self.settings.text("gm/display"), self.settings.text("players/display")))
        welcome.show()
        return welcome

    def open(self, opening: Callable[[], CampaignFile]) -> str:
        """Opens and shows a campaign, or returns why it could not. The campaign on show then stays.

        If work would be lost, the GM is asked first, and there is no refusal to return yet.
        """
        if not self._may_close(_("Open it and lose this"), lambda: self.tell(self._open(opening))):
            return ""
        return self._open(opening)

    def _open(self, opening: Callable[[], CampaignFile]) -> str:
        try:
            self.play(opening())
        except CampaignError as error:
            self._refusal = error
            return str(error)
        return ""

    def play(self, campaign: CampaignFile) -> None:
        earlier, self.campaign = self.campaign, campaign
        for path in (*campaign.set_aside, campaign.path):
            self.settings.remember(path)
        if campaign.set_aside:
            campaign.notice += " – " + _("Campaign › Open recent lists it.")
        table = Table(campaign.game, campaign, self._rng, lambda: self.now())
        self._drop_presenter()
        self._presenter = Presenter(table, self.players)
        self._show(table, campaign)
        if earlier:
            earlier.close_in_background()
        self._drop_welcome()

    def _drop_presenter(self) -> None:
        if self._presenter:
            self._presenter.leave_table()
            self._presenter = None

    def _drop_welcome(self) -> None:
        """Closes the welcome, and the manual too if that is open over it."""
        if self.welcome:
            self.welcome.close()
            self.welcome.deleteLater()
            self.welcome = None

    def _show(self, table: Table, campaign: CampaignFile) -> None:
        application = qt_application()
        application.setQuitOnLastWindowClosed(False)
        earlier = self.window if self.window and self.window.desk.table is table else None
        pages = [one for one in self.window.findChildren(Overlay) if one.isVisible()] if self.window else []
        reopenings = [one.reopening() for one in pages if earlier or not one.is_of_campaign]
        self._drop_window()
        commands = [
            *self._files.commands(),
            *self.games.commands(),
            Command(
                "undone_play",
                _("Bring back undone play…"),
                self._offer_undone_play,
            ),
            Command("about", _("About Tableside"), self._show_about),
            *appearance_commands(self.settings, self.players, self._restyle, self.front),
            Command("language", _("Language…"), self._offer_languages),
        ]
        self.window = window = GmWindow(table, campaign, self.players, self.settings, commands)
        self._undone_play = UndonePlay(window)
        if campaigns.is_demo(campaign):
            window.log.column.addWidget(HintCard(window.desk, self.settings))
        window.toolbar.offer(
            _("Open that campaign"),
            lambda: self._files.open_one_of(campaign.set_aside),
            lambda notice: any(str(path) in notice for path in campaign.set_aside),
        )
        window.journal.export = self._files.export_record
        if earlier:
            window.take_over(earlier)
        window.desk.drops[systems.GAME_SUFFIX] = self.games.show_file
        window.desk.game_changed.connect(self._follow_game)
        window.may_close = partial(self._may_close, _("Quit and lose this"), self._quit_anyway)
        window.closed.connect(self.close)
        window.journal.remind_if_due()
        window.show()
        window.activateWindow()
        window.placement.start()
        for reopen in () if window.cover.covering else filter(None, reopenings):
            reopen(window.desk)
        application.setQuitOnLastWindowClosed(True)

    def _follow_game(self, change: Change) -> None:
        if self.window:
            self.window.status.tell(say(change.name))
            self._build_again()

    def _build_again(self) -> None:
        """Builds the GM's window anew, once whatever has asked for that has run to its end."""
        if self.window and self.campaign:
            QTimer.singleShot(0, self, partial(self._replace, self.window, self.campaign))

    def _replace(self, window: GmWindow, campaign: CampaignFile) -> None:
        if window is self.window:
            self._show(window.desk.table, campaign)

    def _offer_undone_play(self) -> None:
        if self._undone_play:
            self._undone_play.offer()

    def _drop_window(self) -> None:
        window, self.window = self.window, None
        if window:
            window.closed.disconnect(self.close)
            window.may_close = lambda: True
            window.close()
            window.deleteLater()

    def _restyle(self) -> None:
        """Applies the theme and text size, and builds the window again.

        Widgets take their sizes and colours only when they are built.
        """
        if self.window:
            self._dress()
            self._build_again()

    def _offer_languages(self) -> None:
        offer_languages(self.front(), self.settings, self._restart)

    def _restart(self) -> None:
        """Ends the app so that it starts again.

        Labels are worded as their modules are imported, so another language takes a new process.
        """
        if self._may_close(_("Restart and lose this"), self._restart_anyway):
            self._restart_anyway()

    def _restart_anyway(self) -> None:
        self.wants_restart = True
        qt_application().exit()

    def _quit_anyway(self) -> None:
        if self.window:
            self.window.may_close = lambda: True
            self.window.close()

    def close(self) -> None:
        self._drop_window()
        self._drop_welcome()
        self._drop_presenter()
        self.players.close()
        if self.campaign:
            self.campaign.close()
            self.campaign = None
        wait_for_closing()

    def _may_close(self, anyway: str, go_on: Callable[[], object]) -> bool:
        """Returns whether the campaign can be closed with nothing lost.

        If not, the GM is warned, and a button with the words `anyway` runs `go_on`. So does saving it all
        from that warning.
        """

        def try_again() -> None:
            if self._may_close(anyway, go_on):
                go_on()

        if self.welcome:
            return self.welcome.close_editors()
        # The file dialog is still closing, and would take a second warning with it.
        once_saved = partial(QTimer.singleShot, 0, self, try_again)
        if not self.window or not (found := losses(self.window, self._files.save_as, once_saved)):
            return True
        close_popups()
        self.come_to_the_front()
        UnsavedWarning(self.window, found, anyway, go_on)
        return False

    def front(self) -> QWidget:
        front = self.window or self.welcome
        assert front is not None
        return front

    def come_to_the_front(self) -> None:
        front = self.front()
        front.setWindowState(without(front.windowState(), Qt.WindowState.WindowMinimized))
        front.raise_()
        front.activateWindow()

    def has_open(self, path: Path) -> bool:
        try:
            return self.campaign is not None and path.samefile(self.campaign.path)
        except OSError:
            return False

    def tell(self, problem: str) -> None:
        """Shows the GM a problem. If it is the refusal of a file that has backups, they are offered."""
        refusal, self._refusal = self._refusal, None
        backups = []
        if refusal and str(refusal) == problem:
            problem, backups = refusal.problem, refusal.backups
        if problem and self.window and self.campaign:
            self.campaign.notice = problem
            self.window.refresh()
            self.window.status.tell(problem, refusal=True)
            if backups and not self.window.cover.covering:
                self._files.offer_backups(backups, problem)
        elif problem and self.welcome:
            self.welcome.show_problem(problem, backups)

    def _show_about(self) -> None:
        note = _(
            "An unofficial aid. The games belong to their authors; Tableside does their sums and "
            "carries none of their text or art. Where a book does not settle a number, we suggest one, "
            "which you can change in House rules."
        )
        if self.window and (game := self.window.desk.state.game).credits:
            note += f"\n\n{_(game.title)}: {game.credits}"
        ask(self.front(), f"Tableside {__version__}", [], lambda values: None, note=note)
