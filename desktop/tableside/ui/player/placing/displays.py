"""Which display a window is on, which one is the GM's, and how a window gets there."""

import re
from contextlib import suppress

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tableside.ui.player.placing.system_displays import query_here

# What Linux calls a laptop's own panel. Windows and macOS are asked.
_BUILT_IN = re.compile(r"eDP|LVDS|DSI")
_ROOM_FOR_FRAME = QMargins(4, 32, 4, 8)
# Rounding can take a window's edge this many pixels onto the next display, where it shows only its margin.
_HARMLESS_SPILL = 4


def is_built_in(screen: QScreen) -> bool:
    if query := query_here():
        with suppress(OSError):
            return any(each.built_in and each.corner == corner_of(screen) for each in query())
    return _BUILT_IN.match(screen.name()) is not None


def knows_positions() -> bool:
    """Returns whether windows are told where they are, and can be moved. On Wayland they are not."""
    return not QGuiApplication.platformName().startswith("wayland")


def corner_of(screen: QScreen) -> tuple[int, int]:
    return screen.geometry().x(), screen.geometry().y()


def native(rect: QRect, screen: QScreen) -> QRect:
    """Returns a rectangle of that screen in the desktop's own units, in which displays can be compared.

    Qt scales a screen's size but not its corner, which leaves gaps between screens that touch.
    """
    # macOS and Wayland do the scaling themselves, and their own units have no such gaps.
    if QGuiApplication.platformName() == "cocoa" or not knows_positions():
        return rect
    corner, ratio = screen.geometry().topLeft(), screen.devicePixelRatio()
    return QRect(corner + (rect.topLeft() - corner) * ratio, rect.size() * ratio)


def _shared_pixels(one: QRect, other: QRect) -> int:
    shared = one.intersected(other)
    return shared.width() * shared.height() if min(shared.width(), shared.height()) > _HARMLESS_SPILL else 0


def overlapping(screen: QScreen) -> list[QScreen]:
    """Returns the screen, and those that show part of the same desktop. That is how X11 lists a mirror."""
    area = native(screen.geometry(), screen)
    return [
        other
        for other in QGuiApplication.screens()
        if other is screen or _shared_pixels(area, native(other.geometry(), other))
    ]


def pixels_on(window: QWidget, screen: QScreen) -> int:
    """Returns how many of the window's pixels are on that screen. On Wayland it is all of them or none."""
    if not knows_positions():
        return window.width() * window.height() if window.screen() is screen else 0
    # The handle's geometry is always scaled by the handle's screen. The widget's can lag behind.
    handle = window.windowHandle() if window.isVisible() else None
    place = (
        native(handle.geometry(), handle.screen()) if handle else native(window.geometry(), screen_of(window))
    )
    return _shared_pixels(place, native(screen.geometry(), screen))


def is_at_origin(window: QWidget) -> bool:
    """Returns whether the window is said to be at 0, 0. X11 says so of a new one while it gets its frame."""
    handle = window.windowHandle()
    return handle is not None and handle.position().isNull()


def screen_named(name: str | None) -> QScreen | None:
    return next((screen for screen in QGuiApplication.screens() if screen.name() == name), None)


def screen_of(window: QWidget) -> QScreen:
    found = QGuiApplication.screenAt(window.geometry().center()) if knows_positions() else None
    return found or window.screen()


def gms_screen(last: str, players: str, among: list[QScreen] | None = None) -> QScreen:
    """Returns the display for the GM's window.

    It avoids the players', and then prefers the one used last, the laptop's own panel, and the primary.
    """

    def rank(screen: QScreen) -> tuple[bool, ...]:
        name = screen.name()
        return name != players, name == last, is_built_in(screen), screen is QGuiApplication.primaryScreen()

    screens = among or QGuiApplication.screens()
    return max(screens, key=rank) if len(screens) > 1 else screens[0]


def room_on(screen: QScreen) -> QRect:
    """Returns the part of a display in which a window lies with its whole frame."""
    return screen.availableGeometry().marginsRemoved(_ROOM_FOR_FRAME)


def move_to(window: QWidget, screen: QScreen) -> None:
    """Moves a window to the middle of a display, shrunk to fit. A maximised window stays so."""
    state, room = window.windowState(), room_on(screen)
    place = QRect(room.topLeft(), window.size().boundedTo(room.size()))
    place.moveCenter(room.center())
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(place)
    window.setWindowState(state)
