"""Which display a window is on, which one is the GM's, and how a window gets there."""

import re

from PySide6.QtCore import QMargins, QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

# What Linux and macOS call a laptop's own panel. Windows gives it no name that tells.
_BUILT_IN = re.compile(r"eDP|LVDS|DSI|Built-in|Color LCD")
_ROOM_FOR_FRAME = QMargins(4, 32, 4, 8)


def is_built_in(name: str) -> bool:
    return _BUILT_IN.match(name) is not None


def knows_positions() -> bool:
    """Returns whether windows are told where they are. On Wayland they are not."""
    return not QGuiApplication.platformName().startswith("wayland")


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
        return name != players, name == last, is_built_in(name), screen is QGuiApplication.primaryScreen()

    return max(among or QGuiApplication.screens(), key=rank)


def move_to(window: QWidget, screen: QScreen) -> None:
    """Moves a window to the middle of a display, shrunk to fit. A maximised window stays so."""
    state = window.windowState()
    room = screen.availableGeometry().marginsRemoved(_ROOM_FOR_FRAME)
    place = QRect(room.topLeft(), window.size().boundedTo(room.size()))
    place.moveCenter(room.center())
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.setScreen(screen)
    window.setGeometry(place)
    window.setWindowState(state)
