"""Where the docks are: the usual layout, and the one that the GM left."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QToolBar, QWidget

from tableside.i18n import _
from tableside.table.core.combatants import DueRoll
from tableside.table.core.log import added_entries
from tableside.table.core.records import Change
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import px
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.dock_heights import DockHeights
from tableside.ui.player import Placement
from tableside.ui.player.placing.displays import gms_screen, is_at_origin, knows_positions, move_to, screen_of
from tableside.ui.player.placing.placement import MOVES
from tableside.ui.widgets.dock import Dock
from tableside.ui.widgets.scrolling import Scroller

_COLUMNS = (("initiative", "forecast"), ("resistances", "check", "chain"), ("players", "log", "plot"))
_CLOSED_AT_FIRST = ("plot", "forecast")
_WIDTHS = (0.21, 0.565, 0.225)
_LAYOUT = 2
"""Rises when the usual places change, so that a layout from before is not restored."""
_GROWING_MILLISECONDS = 1500


class Docks(QObject):
    def __init__(self, window: QMainWindow, desk: Desk, placement: Placement, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._desk, self._settings = window, desk, settings
        self.by_id: dict[str, Dock] = {}
        self._panels: dict[str, QWidget] = {}
        self._needs_sizes = False
        self._growing = QTimer(self, singleShot=True, interval=_GROWING_MILLISECONDS)
        self._version = 1000 * _LAYOUT + px(100)
        """A layout is kept only for the text size that it was made at."""
        self._placement = placement
        placement.changed.connect(self._follow_displays)
        desk.changed.connect(self._follow_rolls)
        desk.typed_roll.connect(self._bring_check_back)
        window.setDockOptions(
            QMainWindow.DockOption.AllowNestedDocks | QMainWindow.DockOption.AllowTabbedDocks
        )

    def add(self, id: str, title: str, panel: QWidget, header: Sequence[QWidget | None], *keys: str) -> None:
        """Adds a dock. `header` stands at the right, or around a None. Tabs can be its title."""
        # At a large text size a panel scrolls, where it would otherwise push the window off the screen.
        scroller = Scroller(sideways=True)
        dock = self.by_id[id] = Dock(id, title, scroller, id != "log" or None not in header, self._window)
        # The panel goes in last, since Qt styles all that is in a widget anew whenever its parent changes.
        scroller.hold(panel)
        dock.content.setMinimumHeight(1)
        self._panels[id] = panel
        dock.installEventFilter(self)
        way_back = _("{panel} is closed. The View menu brings it back.").format(panel=title)
        dock.dismissed.connect(lambda: self._desk.told.emit(way_back, False))
        for widget in header if None in header else (None, *header):
            dock.header.addWidget(widget) if widget else dock.header.addStretch()

        def toggle() -> None:
            behind_another = dock.visibleRegion().isEmpty() and not dock.isFloating()
            dock.setVisible(dock.isHidden() or behind_another)
            dock.raise_()

        self._desk.commands.add(
            Command(f"dock_{id}", title, toggle, keys, checked=lambda: not dock.isHidden())
        )

    def restore(self) -> None:
        window = self._window
        self._desk.commands.add(Command("reset_layout", _("Reset layout"), self.reset))
        self.heights = DockHeights(window, self.by_id, self._panels)
        self._arrange()
        settings = self._settings
        home = gms_screen(settings.text("gm/display"), settings.text("players/display"))
        # Qt refuses a geometry from a display of another size, where the panels' sizes are no use either.
        same_size = window.restoreGeometry(settings.blob("gm/geometry"))
        if not same_size:
            window.resize(QSize(px(1366), px(740)))
            move_to(window, home)
            if home.availableGeometry().width() <= px(1440):
                window.setWindowState(Qt.WindowState.WindowMaximized)
        elif screen_of(window) is not home:
            move_to(window, home)
        # Into a hidden, maximised window, Qt restores a layout again and again until it fits: for ever,
        # if it was saved on a larger display. So Qt is not told, and `follow_size` stands in for that.
        state = window.windowState()
        window.setWindowState(Qt.WindowState.WindowNoState)
        self._needs_sizes = not (self._restore_layout() and same_size)
        window.setWindowState(state)
        if window.isMaximized() and not self._needs_sizes:
            self._growing.start()

    def _restore_layout(self) -> bool:
        # Qt's layout also says which notices were on show, and those belong to the campaign.
        notices = {bar: bar.isHidden() for bar in self._window.findChildren(QToolBar)}
        restored = self._window.restoreState(self._settings.blob("gm/docks"), self._version)
        for bar, was_hidden in notices.items():
            if bar.isHidden() != was_hidden:
                bar.setHidden(was_hidden)
        return restored

    def _follow_rolls(self, change: Change) -> None:
        is_due = any(isinstance(edit.after, DueRoll) for edit in change.edits)
        self._bring_check_back(is_due or any(one.topic == "roll" for one in added_entries(change.edits)))

    def _bring_check_back(self, is_needed: object) -> None:
        if is_needed and self.by_id["check"].isHidden():
            self.by_id["check"].show()

    def follow_size(self) -> None:
        """A maximised window may be shown at its normal size first, which squeezes the layout."""
        if self._growing.isActive() and self._window.isVisible():
            self._growing.stop()
            self._restore_layout()
            self.settle()

    def settle(self) -> None:
        """Once the window has its size."""
        if self._needs_sizes:
            self._needs_sizes = False
            self._share_out()
        home = screen_of(self._window)
        for dock in self.by_id.values():
            # One that floated on another display may now be out of reach, or in front of the players.
            if dock.isFloating() and QGuiApplication.screenAt(dock.geometry().center()) is not home:
                dock.setFloating(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in MOVES and isinstance(watched, Dock) and watched.isFloating():
            QTimer.singleShot(0, self, self._keep_off_the_players_display)
        return False

    def _follow_displays(self) -> None:
        for dock in self.by_id.values():
            is_lost = knows_positions() and QGuiApplication.screenAt(dock.geometry().center()) is None
            if dock.isFloating() and is_lost:
                dock.setFloating(False)
        self._keep_off_the_players_display()

    def _keep_off_the_players_display(self) -> None:
        for dock in self.by_id.values():
            if dock.is_settling and is_at_origin(dock):
                continue
            if dock.isFloating() and self._placement.is_in_view(dock):
                dock.setFloating(False)
                self._desk.told.emit(_("A panel cannot float on the players' display."), True)

    def reset(self) -> None:
        self._growing.stop()
        self._arrange()
        self._share_out()

    def save(self) -> None:
        self._settings.set("gm/geometry", self._window.saveGeometry())
        self._settings.set("gm/docks", self._window.saveState(self._version))

    def _arrange(self) -> None:
        window, docks = self._window, self.by_id
        for dock in docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for top, *_lower in _COLUMNS:
            window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, docks[top], Qt.Orientation.Horizontal)
        for upper, lower in (pair for ids in _COLUMNS for pair in pairwise(ids)):
            window.splitDockWidget(docks[upper], docks[lower], Qt.Orientation.Vertical)
        for id, dock in docks.items():
            dock.setVisible(id not in _CLOSED_AT_FIRST)

    def _share_out(self) -> None:
        window = self._window
        shares = ((self.by_id[ids[0]], share) for ids, share in zip(_COLUMNS, _WIDTHS, strict=True))
        if widths := {dock: round(window.width() * share) for dock, share in shares if dock.isVisible()}:
            window.resizeDocks(list(widths), list(widths.values()), Qt.Orientation.Horizontal)
        self.heights.forget()
        self.heights.fit()
