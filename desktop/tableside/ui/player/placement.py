"""Keeps the players' window on the players' display, and off the GM's."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.player.window import PlayerWindow

Mode = Literal["auto", "window", "off"]

_SETTLING_MILLISECONDS = 200
_MOST_STRAYS = 2
_MOVES = (QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.ScreenChangeInternal)


class Placement(QObject):
    changed = Signal()
    """The mode, the preference, the displays, the status or `showing` is different."""
    gm_exposed = Signal()
    """The GM's window has just ended up on the players' display."""

    def __init__(self, player_window: PlayerWindow, gm_window: QWidget) -> None:
        super().__init__(gm_window)
        self.mode: Mode = "auto"
        self.preferred = ""
        self._window = player_window
        self._gm = gm_window
        self._running = False
        self._exposed = False
        self._closed_by_desktop: bool | None = None
        # Names, because a QScreen that is held can become invalid.
        self._players_display: str | None = None
        self._filled: tuple[str, QRect] | None = None
        self._reported = self._summary()
        # Qt announces a change of displays before it has moved the windows, so look a moment later.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._arrange)
        self._strays = 0
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settled.timeout.connect(self._fetch_back)
        player_window.closed.connect(self._window_closed)
        player_window.moved.connect(self._window_moved)
        gm_window.installEventFilter(self)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._display_added)
        app.screenRemoved.connect(self._display_removed)
        for screen in app.screens():
            screen.geometryChanged.connect(self._display_changed)

    @property
    def showing(self) -> bool:
        return self._window.isVisible()

    def start(self) -> None:
        self._running = True
        self._arrange()

    def stop(self) -> None:
        self._running = False
        self._soon.stop()
        self._choose_afresh()
        self._hide()
        self._report()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._closed_by_desktop = None
        self._choose_afresh()
        self._arrange()

    def set_preferred(self, name: str) -> None:
        """That display is used whenever it is there and free; an empty name leaves the choice open."""
        self.preferred = name
        self._choose_afresh()
        self._arrange()

    def displays(self) -> list[str]:
        return [screen.name() for screen in QGuiApplication.screens()]

    def status(self) -> str:
        if self._filled:
            return _("on {display}").format(display=self._filled[0])
        if self.showing:
            return _("in a window")
        if self.mode == "off" or not self._running or self._strays >= _MOST_STRAYS:
            return _("closed")
        if self._exposed and self._free_screens():
            return _("waiting for {display}").format(display=self._players_display)
        return _("no second screen")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and not event.spontaneous():
            # Until the GM's window is shown, its display is only a guess.
            self._choose_afresh()
        if kind in _MOVES:
            self._arrange_soon()
        return False

    def _choose_afresh(self) -> None:
        self._players_display, self._exposed, self._strays = None, False, 0

    def _arrange_soon(self) -> None:
        if self._running:
            self._soon.start()

    def _display_added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._display_changed)
        self._display_changed()

    def _display_changed(self) -> None:
        self._strays = 0
        self._arrange_soon()

    def _display_removed(self, screen: QScreen) -> None:
        if self._filled and self._filled[0] == screen.name():
            # At once, or the desktop drops the window on top of the GM's.
            self._hide()
        self._arrange_soon()

    def _window_moved(self) -> None:
        if self._filled:
            self._settled.start()

    def _fetch_back(self) -> None:
        """The desktop can put the window over the GM's unasked. If it insists, the window stays hidden."""
        if self._filled and _screen_of(self._window) not in self._free_screens():
            self._strays += 1
            self._hide()
            self._arrange()

    def _window_closed(self, by_desktop: bool) -> None:
        if self._running:
            self._closed_by_desktop = by_desktop
            self._arrange_soon()

    def _arrange(self) -> None:
        if self._closed_by_desktop is not None:
            by_desktop, self._closed_by_desktop = self._closed_by_desktop, None
            if not by_desktop and not self._gm.isVisible():
                # The app is quitting, which is no reason to change the GM's setting.
                self.stop()
                return
            self._hide()
            self._choose_afresh()
            self.mode = "auto" if self.mode == "window" and not self._free_screens() else "off"
        if not self._running or self.mode == "off":
            self._hide()
        elif self.mode == "window":
            self._show_as_window()
        else:
            self._arrange_on_displays()
        self._report()

    def _arrange_on_displays(self) -> None:
        free = {screen.name(): screen for screen in self._free_screens()}
        if self.preferred in free:
            self._players_display = self.preferred
        elif self._players_display not in self.displays():
            self._players_display = next(iter(free), None)
        name = self._players_display
        was_exposed, self._exposed = self._exposed, name is not None and name not in free
        if self._exposed and not was_exposed:
            # First, so that the GM's window is covered before anything uncovers it.
            self.gm_exposed.emit()
        if name in free and self._strays < _MOST_STRAYS:
            self._fill(free[name])
        else:
            self._hide()

    def _free_screens(self) -> list[QScreen]:
        """A display that overlaps the GM's is a mirror of it."""
        taken = _screen_of(self._gm).geometry()
        return [screen for screen in QGuiApplication.screens() if not screen.geometry().intersects(taken)]

    def _fill(self, screen: QScreen) -> None:
        place = (screen.name(), screen.geometry())
        if place == self._filled and self.showing:
            return
        self._hide()
        self._window.setScreen(screen)
        # Without the geometry as well, it lands on the primary display.
        self._window.setGeometry(screen.geometry())
        # Not showFullScreen, which also asks for the keyboard.
        self._window.setWindowState(Qt.WindowState.WindowFullScreen)
        self._window.show()
        self._filled = place
        self._settled.start()

    def _show_as_window(self) -> None:
        if self.showing and not self._filled:
            return
        self._hide()
        screen = _screen_of(self._gm)
        room = screen.availableGeometry()
        place = QRect(room.topLeft(), self._window.sizeHint())
        place.setSize(
            place.size().scaled(place.size().boundedTo(room.size() * 0.7), Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(room.center())
        self._window.setScreen(screen)
        self._window.setGeometry(place)
        self._window.showNormal()

    def _hide(self) -> None:
        self._filled = None
        self._settled.stop()
        self._window.hide()
        self._window.setWindowState(Qt.WindowState.WindowNoState)

    def _summary(self) -> tuple[object, ...]:
        return self.mode, self.preferred, self.displays(), self.status(), self.showing

    def _report(self) -> None:
        before, self._reported = self._reported, self._summary()
        if before != self._reported:
            self.changed.emit()


def _screen_of(window: QWidget) -> QScreen:
    if QGuiApplication.platformName().startswith("wayland"):
        return window.screen()  # Windows are not told their position there.
    return QGuiApplication.screenAt(window.geometry().center()) or window.screen()
