"""The GM's window: docks around one desk."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QMainWindow, QMenu

from tableside.i18n import _
from tableside.storage import CampaignFile
from tableside.systems import GAME_SUFFIX
from tableside.table.core.messages import Message, say
from tableside.table.core.records import Change
from tableside.table.dispatcher import Table
from tableside.ui.base.campaigns import is_game_file
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.settings import Settings
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.attacks.commands import AttackCommands
from tableside.ui.gm.bars import FreezeNotice, StatusBar, Toolbar
from tableside.ui.gm.check.chain import ChainPanel
from tableside.ui.gm.check.chain_commands import ChainCommands
from tableside.ui.gm.check.commands import check_commands
from tableside.ui.gm.check.panel import CheckPanel
from tableside.ui.gm.check.saved_checks import SavedCheckCommands
from tableside.ui.gm.docks import Docks
from tableside.ui.gm.forecast.panel import ForecastPanel
from tableside.ui.gm.help_commands import HelpCommands
from tableside.ui.gm.importing.commands import ImportCommands
from tableside.ui.gm.journal.commands import JournalCommands
from tableside.ui.gm.line.keys import LineKeys
from tableside.ui.gm.line.line import Line
from tableside.ui.gm.line.retired import add_retired
from tableside.ui.gm.log.panel import LogPanel
from tableside.ui.gm.menus import PANELS, menus
from tableside.ui.gm.overlay import close_pages
from tableside.ui.gm.people.commands import CombatantCommands
from tableside.ui.gm.people.initiative import InitiativePanel
from tableside.ui.gm.people.resistance_plot import ResistancePlotPanel
from tableside.ui.gm.people.resistances import ResistancesPanel
from tableside.ui.gm.preparation.commands import PreparationCommands
from tableside.ui.gm.screen.covering import COVER_KEY, Covering
from tableside.ui.gm.screen.panel import PlayersPanel
from tableside.ui.gm.screen.stray_dialogs import StrayDialogs
from tableside.ui.gm.table_commands import TableCommands
from tableside.ui.player import Placement, PlayerWindow
from tableside.ui.systems import game_ui
from tableside.ui.widgets.cover import Cover
from tableside.ui.widgets.fields.unfinished import UnfinishedForms

FILE_CHECK_MILLISECONDS = 2000
_WHILE_COVERED = ("cover", "live", "frozen", "curtain", "swap_displays", "quit")


class GmWindow(QMainWindow):
    closed = Signal()

    def __init__(
        self,
        table: Table,
        campaign: CampaignFile,
        players: PlayerWindow,
        settings: Settings,
        commands: Sequence[Command],
    ) -> None:
        """`commands` are the application's own: files, looks and help."""
        super().__init__()
        self.campaign, self._settings = campaign, settings
        self.may_close: Callable[[], bool] = lambda: True
        self.desk = desk = Desk(table, self)
        self.placement = Placement(players, self)
        self.cover = Cover(self, COVER_KEY)
        desk.is_covered = lambda: self.cover.covering
        desk.commands.allowed = lambda id: not self.cover.covering or id in _WHILE_COVERED
        *history, cover = self._own_commands()
        desk.commands.add(*history, *commands, cover)
        self.help = HelpCommands(desk)
        self._commands = (TableCommands(desk), CombatantCommands(desk))
        self.game_ui = game_ui(desk)
        desk.sheet_commands = self.game_ui.sheet_commands
        self.log = LogPanel(desk)
        self.game_ui.add_commands()
        self.chain = ChainPanel(desk, self.game_ui)
        self.chain_commands = ChainCommands(desk, self.chain)
        self.check = CheckPanel(desk, self.game_ui, self.chain, settings)
        desk.commands.add(*check_commands(self.check))
        self.resistances = ResistancesPanel(desk, self.game_ui)
        self.forecast = ForecastPanel(desk)
        self.initiative = InitiativePanel(desk, self.game_ui, self.forecast.opener)
        self.players = PlayersPanel(desk, players, self.placement, settings)
        self.notes, self.plot = self.log.notes, ResistancePlotPanel(desk)
        self.journal = JournalCommands(desk, players)
        self.imports = ImportCommands(desk)
        self.saved_checks = SavedCheckCommands(desk, self.check)
        self.attacks = AttackCommands(desk, self.check, self.resistances.attacks)
        self.log.check_wanted.connect(self.saved_checks.use)
        self.preparation = PreparationCommands(desk, self.players.handouts, self.saved_checks)
        self.line = Line(desk)
        self._keys = LineKeys(self.line)
        self.docks = Docks(self, desk, self.placement, settings)
        self.freeze = FreezeNotice(desk)
        self.toolbar, self.status = (
            Toolbar(desk, campaign, self.line.field),
            StatusBar(desk, campaign, players, self.notes),
        )
        self.unfinished = UnfinishedForms(self)
        self._assemble()
        Covering(desk, self.cover, self.placement, settings)
        StrayDialogs(desk, self.placement)

    def _assemble(self) -> None:
        self.addToolBar(self.toolbar.bar)
        self.addToolBarBreak()
        self.addToolBar(self.toolbar.warning_bar)
        self.addToolBarBreak()
        self.addToolBar(self.freeze.bar)
        self.setStatusBar(self.status)
        self.docks.add("initiative", _("Initiative"), self.initiative, self.initiative.header)
        self.docks.add("resistances", _("Resistances"), self.resistances, self.resistances.header)
        self.docks.add("check", _("Check"), self.check, self.check.header)
        self.docks.add(
            "chain", _("Reaction chain"), self.chain, (*self.chain.header, *self.chain_commands.header)
        )
        self.docks.add("players", _("Players see"), self.players, self.players.header)
        self.docks.add("log", _("Log and notes"), self.log, self.log.header)
        self.docks.add("plot", _("Resistance chart"), self.plot, self.plot.header, "Shift+F3")
        self.docks.add("forecast", _("Forecast"), self.forecast, self.forecast.header)
        self.docks.restore()
        self.forecast.refresh()
        self.toolbar.top.line_up_with(self.docks.by_id["check"])
        self.setAcceptDrops(True)
        add_retired(self.line)
        self.desk.commands.fill(self.menuBar(), menus(self.desk.state.game, self.game_ui.menu))
        self.check.planned.connect(self.line.refresh_when_empty)
        self.desk.settled.connect(self.refresh)
        self.unfinished.kept.connect(self._tell_of_kept_typing)
        self._file_check = QTimer(self, interval=FILE_CHECK_MILLISECONDS)
        self._file_check.timeout.connect(self.check_file)
        self._file_check.timeout.connect(self.journal.remind_if_due)
        self._file_check.start()
        self.chain.resume()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()
        self.refresh()
        self.line.refresh()

    def take_over(self, earlier: "GmWindow") -> None:
        """Goes on with what was typed and set up in a window that has been built again."""
        self.journal.quiet_until = earlier.journal.quiet_until
        self.check.take_over(earlier.check)
        self.line.take_over(earlier.line)
        self.unfinished.by_form = earlier.unfinished.by_form
        self.log.take_over(earlier.log)
        if earlier.desk.is_outdated:
            self.status.tell(earlier.status.message.text())

    def _own_commands(self) -> list[Command]:
        table = self.desk.table
        return [
            self._history_command(
                "undo", _("Undo"), _("Undo “{name}”"), table.ledger.undo_name, table.undo, "Ctrl+Z"
            ),
            self._history_command(
                "redo",
                _("Redo"),
                _("Redo “{name}”"),
                table.ledger.redo_name,
                table.redo,
                "Ctrl+Shift+Z",
                "Ctrl+Y",
            ),
            Command(
                "cover",
                _("Cover my screen"),
                self.cover.toggle,
                (COVER_KEY,),
                tip=_("Hide your window from someone who is looking"),
            ),
        ]

    def _history_command(
        self,
        id: str,
        title: str,
        named: str,
        name: Callable[[], Message | None],
        step: Callable[[], Change | None],
        *keys: str,
    ) -> Command:
        def label() -> str:
            return named.format(name=say(found)) if (found := name()) else title

        def run() -> None:
            done = label()
            with self.check.planning_once():
                if (change := step()) and not self.desk.is_outdated:
                    self.check.follow_undo(change)
            self.status.tell(done)

        return Command(id, title, run, keys, lambda: name() is not None, label=label)

    def _tell_of_kept_typing(self, title: str) -> None:
        self.status.tell(_("What you typed in “{form}” is kept until you open it again.").format(form=title))

    def refresh(self) -> None:
        self.setWindowTitle(
            window_title(_("{campaign} – Tableside").format(campaign=self.campaign.path.stem))
        )
        self.toolbar.refresh()
        self.freeze.refresh()
        self.status.refresh()
        self.desk.commands.refresh()

    def check_file(self) -> None:
        self.campaign.check_file()
        if not self.toolbar.is_up_to_date():
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._keys.unwanted(event)

    def type_into_line(self, event: QKeyEvent) -> None:
        self._keys.typed_past_popup(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would paint the whole window again, though it shows no focus."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        return

    def _dropped(self, event: QDropEvent) -> list[Path]:
        files = (Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        return [] if self.cover.covering else [one for one in files if self._taker(one)]

    def _taker(self, path: Path) -> Callable[[Path], object] | None:
        return self.desk.drops.get(GAME_SUFFIX if is_game_file(path) else path.suffix.lower())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.activateWindow()
        for path in self._dropped(event):
            if take := self._taker(path):
                take(path)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def createPopupMenu(self) -> QMenu:
        return self.desk.commands.menu(self, PANELS)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.docks.settle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.spontaneous():
            self.docks.follow_size()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.may_close():
            event.ignore()
            return
        close_pages(self)
        self._file_check.stop()
        self.journal.recap.stop()
        self.docks.save()
        self.placement.blockSignals(True)
        self.placement.stop()
        self.check.editor.dice_odds.stop()
        self.desk.leave_table()
        self.closed.emit()
