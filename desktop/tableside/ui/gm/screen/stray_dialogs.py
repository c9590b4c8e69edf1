"""Keeps the dialogs of the GM's window off the players' display."""

from functools import partial

from PySide6.QtCore import QChildEvent, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QDialog

from tableside.i18n import _
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay, cursor_kept
from tableside.ui.player import Placement
from tableside.ui.player.placing.displays import is_at_origin, knows_positions, move_to, screen_of
from tableside.ui.player.placing.placement import MOVES

_FRAMING_MILLISECONDS = 10


class StrayDialogs(QObject):
    def __init__(self, desk: Desk, placement: Placement) -> None:
        super().__init__(desk.window)
        self._desk, self._placement = desk, placement
        desk.window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QDialog):
            if event.type() in MOVES:
                QTimer.singleShot(0, watched, partial(self._fetch_back, watched))
        elif isinstance(event, QChildEvent) and event.polished() and isinstance(event.child(), QDialog):
            event.child().installEventFilter(self)
        return False

    def _fetch_back(self, dialog: QDialog) -> None:
        # Qt does not know where the system's own file dialog is.
        is_drawn = dialog.isVisible() and not dialog.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        if not (is_drawn and self._placement.is_in_view(dialog)):
            return
        if not knows_positions():
            self._close(dialog)
        elif is_at_origin(dialog) and not dialog.windowHandle().isExposed():
            QTimer.singleShot(_FRAMING_MILLISECONDS, dialog, partial(self._fetch_back, dialog))
        else:
            self._move_home(dialog)

    def _move_home(self, dialog: QDialog) -> None:
        # Hiding ends the drag, which would otherwise carry the window straight back.
        dialog.hide()
        # An X11 window manager can lose a window that is hidden and shown at once, so it gets a new one.
        dialog.destroy()
        move_to(dialog, screen_of(self._desk.window))
        with cursor_kept(dialog):
            dialog.show()
        dialog.activateWindow()
        self._desk.told.emit(_("This window stays off the players' display."), True)

    def _close(self, dialog: QDialog) -> None:
        if isinstance(dialog, Overlay):
            dialog.leave()
        else:
            dialog.reject()
        self._desk.told.emit(
            _("That window was on the players' display. Click here, and open it again."), True
        )
