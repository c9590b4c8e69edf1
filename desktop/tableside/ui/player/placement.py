"""Keeps the players' window on the players' display, and off the GM's."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.ui.player.displays import (
    gms_screen,
    is_built_in,
    knows_positions,
    move_to,
    screen_named,
    screen_of,
)
from tableside.ui.player.wakefulness import Wakefulness
from tableside.ui.player.window import PlayerWindow

Mode = Literal["auto", "window", "off"]

_SETTLING_MILLISECONDS = 200
_MOST_STRAYS = 2
# A shadow or a window's edge may reach this far onto the next display, and shows nothing.
_HARMLESS_SPILL = 16
_MOVES = (QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.ScreenChangeInternal)


class Placement(QObject):
    changed = Signal()
    """The mode, a choice of display, the displays, the status or the advice is different."""
    gm_exposed = Signal()
    """The GM's window has just ended up, wholly or partly, where the players may see it."""

    def __init__(self, player_window: PlayerWindow, gm_window: QWidget) -> None:
        super().__init__(gm_window)
        self.mode: Mode = "auto"
        self.preferred = ""
        self.home = ""
        """The GM's display, to which their window returns when the displays change."""
        self._wakefulness = Wakefulness()
        self._spilling = False
        self._window = player_window
        self._gm = gm_window
        self._running = False
        self._exposed = False
        self._closed_by_desktop: bool | None = None
        # Names, because a QScreen that is held can become invalid.
        self._players_display: str | None = None
        self._filled: tuple[str, QRect] | None = None
        # Qt announces a change of displays before it has moved the windows, so look a moment later.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._arrange)
        self._strays = 0
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settled.timeout.connect(self._fetch_back)
        # Runs while the desktop is still catching up with new displays, or with a move of the GM's window.
        self._shifting = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._shifting.timeout.connect(self._arrange)
        self._go_home = False
        self._reported = self._summary()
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

    @property
    def filled(self) -> str:
        """Returns the display that the players' window fills, if any."""
        return self._filled[0] if self._filled else ""

    @property
    def gm_seen(self) -> bool:
        return self._exposed or self._spilling

    def start(self) -> None:
        self._running = True
        self._arrange()

    def stop(self) -> None:
        self._running = False
        self._soon.stop()
        self._shifting.stop()
        self._choose_afresh()
        self._hide()
        self._report()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self._closed_by_desktop = None
        self._choose_afresh()
        self._arrange()

    def set_preferred(self, name: str) -> None:
        """Sets the display to use whenever it is there and free. An empty name leaves the choice open."""
        self.preferred = name
        self._choose_afresh()
        self._arrange()

    def choose(self, name: str) -> None:
        """Gives the players that display. If the GM's window is on it, that moves out of the way."""
        self.preferred = name
        if name == self.gms_display() and (free := self._free_screens()):
            self._hide()
            target = screen_named(self._players_display)
            self.home = (target if target in free else gms_screen(self.home, name, free)).name()
            self._go_home = True
        self.set_mode("auto")

    def can_swap(self) -> bool:
        return bool(self._free_screens())

    def swap(self) -> None:
        """Swaps the two windows' displays.

        If the GM has already dragged theirs across, only the players' moves.
        """
        self.choose(self._free_screens()[0].name() if self._exposed else self.gms_display())

    def gms_display(self) -> str:
        taken = screen_of(self._gm).geometry()
        mirrors = [screen for screen in QGuiApplication.screens() if screen.geometry().intersects(taken)]
        return gms_screen(self.home, self.preferred, mirrors).name()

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
        if self._free_screens():
            return _("moving")
        return _("displays mirrored") if len(self.displays()) > 1 else _("no second screen")

    def advice(self) -> str:
        """Returns what the GM can do about displays that are not as they should be."""
        if self.mode != "auto" or not self._running:
            return ""
        if self._filled:
            return _("Your window reaches onto the players' display.") if self._spilling else ""
        if self._strays >= _MOST_STRAYS:
            return _("Choose the display again: the desktop keeps moving the window.")
        if self._free_screens():
            return (
                keyed(
                    _("This is the players' display. Move your window off it, or swap with {swap_displays}."),
                    swap_displays="Shift+F9",
                )
                if self._exposed
                else ""
            )
        if len(self.displays()) > 1:
            return _("Set the displays to Extend: mirrored, the players see yours.")
        if self._exposed:
            return _("Only the players' display is left. Open the lid, or connect your own.")
        return keyed(_("Add a display, or press {player_window} for a window."), player_window="F9")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and not event.spontaneous():
            # Until the GM's window is shown, its display is only a guess.
            self._choose_afresh()
        if kind in _MOVES:
            self._arrange_soon()
        return False

    def _choose_afresh(self) -> None:
        self._players_display, self._strays = None, 0
        self._exposed = self._spilling = False

    def _arrange_soon(self) -> None:
        if self._running:
            self._soon.start()

    def _display_added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._display_changed)
        self._display_changed()

    def _display_changed(self) -> None:
        self._strays, self._go_home = 0, True
        if self._running:
            self._shifting.start()
        self._arrange_soon()

    def _display_removed(self, screen: QScreen) -> None:
        if self._filled and self._filled[0] == screen.name():
            # At once, or the desktop drops the window on top of the GM's.
            self._hide()
        self._display_changed()

    def _window_moved(self) -> None:
        # On its way to a display it may be anywhere for a moment. Once there, it has no reason to move.
        if self._filled and not self._settled.isActive():
            self._fetch_back()

    def _fetch_back(self) -> None:
        """Brings the players' window back to its display if the desktop has moved it.

        The desktop can put it over the GM's unasked, as after a replug too quick for Qt to see. If it does
        so twice running, the window stays hidden.
        """
        if not self._filled:
            return
        if screen_of(self._window).name() == self.filled:
            self._strays = 0
        else:
            self._strays += 1
            self._hide()
            self._shifting.start()
            self._arrange_soon()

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
        self._bring_gm_home()
        free = {screen.name(): screen for screen in self._free_screens()}
        if self._shifting.isActive() and free:
            # A window shown now would be placed by the desktop's old idea of the displays.
            if self._filled not in [(name, screen.geometry()) for name, screen in free.items()]:
                self._hide()
            return
        if self.preferred in free:
            self._players_display = self.preferred
        elif self._players_display not in self.displays():
            self._players_display = next(iter(free), None) or self._shared_display()
        name = self._players_display
        was_seen = self.gm_seen
        self._exposed = name is not None and name not in free
        self._spilling = name in free and self._reaches(free[name])
        if self.gm_seen and not was_seen:
            # First, so that the GM's window is covered before anything uncovers it.
            self.gm_exposed.emit()
        if not self._exposed and not self._shifting.isActive():
            self.home = self.gms_display()
        if name in free and self._strays < _MOST_STRAYS:
            self.preferred = self.preferred or name
            self._fill(free[name])
        else:
            self._hide()

    def _bring_gm_home(self) -> None:
        """Moves the GM's window back to its own display.

        A projector that joins on the left takes over the GM's coordinates, and their window with them.
        """
        home = screen_named(self.home)
        if self._go_home and home and self.home != self.gms_display():
            self._go_home = False
            self._hide()
            self.gm_exposed.emit()
            move_to(self._gm, home)
            self._shifting.start()
        elif not self._shifting.isActive():
            self._go_home = False

    def _shared_display(self) -> str | None:
        """Returns the display to share if none is free: a mirror of the GM's, or a lone players' display."""
        gms = self.gms_display()
        if self.preferred and gms == self.preferred and not is_built_in(gms):
            return gms
        return next((name for name in self.displays() if name != gms), None)

    def _reaches(self, screen: QScreen) -> bool:
        own = screen_of(self._gm).size()
        if self._gm.isMaximized() and self._gm.size().boundedTo(own) == self._gm.size():
            return False  # While it is being maximised, it has its new size and its old place for a moment.
        shared = self._gm.geometry().intersected(screen.geometry())
        return knows_positions() and min(shared.width(), shared.height()) > _HARMLESS_SPILL

    def _free_screens(self) -> list[QScreen]:
        """Returns the displays that do not overlap the GM's. One that does is a mirror of it."""
        taken = screen_of(self._gm).geometry()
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
        screen = screen_of(self._gm)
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
        return self.mode, self.preferred, self.home, self.displays(), self.status(), self.advice()

    def _report(self) -> None:
        self._wakefulness.keep_awake(self._filled is not None)
        before, self._reported = self._reported, self._summary()
        if before != self._reported:
            self.changed.emit()
