"""Hides the GM's window from someone who is looking over the screen."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QToolTip, QWidget
from shiboken6 import isValid

from tableside.i18n import _
from tableside.key_names import key_of
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import CENTRE, draw_text
from tableside.ui.widgets.popups.popup import close_popups

_Type = QEvent.Type
_INPUT = {
    _Type.KeyPress,
    _Type.KeyRelease,
    _Type.MouseButtonPress,
    _Type.MouseButtonRelease,
    _Type.MouseButtonDblClick,
    _Type.MouseMove,
    _Type.Wheel,
    _Type.ContextMenu,
    _Type.ToolTip,
}


class Cover(QWidget):
    """A sheet that hides the window and its floating docks.

    `show` also closes popups, and `hide` gives the focus back. It swallows keys and clicks, so only an
    application shortcut can lift it: `key` is its usual key.
    """

    lifted = Signal()

    def __init__(self, parent: QWidget, key: str = "") -> None:
        super().__init__(parent)
        self._window = parent
        self.key = key
        self.covering = False
        self.reason = ""
        self._had_focus: QWidget | None = None
        self._dock_covers: list[Cover] = []
        self.setAccessibleName(_("Your screen is covered"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()

    def explain(self, reason: str) -> None:
        """Shows why the cover came down by itself, and what to do."""
        self.reason = reason
        self.setAccessibleDescription(reason)
        self.update()

    def setVisible(self, visible: bool) -> None:
        changed, self.covering = visible != self.covering, visible
        if changed and not visible:
            self._lift()
        super().setVisible(visible)
        if changed and visible:
            self._lower()

    def event(self, event: QEvent) -> bool:
        # Alt alone would walk the menu bar underneath.
        is_alt = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Alt
        if is_alt or event.type() in _INPUT:
            event.accept()
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (_Type.Resize, _Type.LayoutRequest, _Type.ChildPolished):
            self._fill_window()
        return event.type() == _Type.KeyPress

    def focusOutEvent(self, event: QEvent) -> None:
        # Nothing underneath may take the keyboard while it cannot be seen.
        if self.covering and self.isVisible() and self._window.focusWidget() is not self:
            self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.key:
            advice = _("Press {key} to lift the cover.").format(key=key_of("cover", self.key))
        else:
            advice = _("Press the same key again to lift the cover.")
        middle, width = self.height() // 2, self.width()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            draw_icon(painter, "secret", QRect(0, middle - px(70), width, px(48)), colour("secret"))
            title = QRect(0, middle - px(12), width, px(30))
            draw_text(painter, title, self.accessibleName(), "text", text_font(20, bold=True), CENTRE)
            draw_text(painter, title.translated(0, px(30)), advice, "muted", text_font(14), CENTRE)
            draw_text(painter, title.translated(0, px(70)), self.reason, "accent", text_font(16), CENTRE)

    def _lower(self) -> None:
        close_popups()
        QToolTip.hideText()
        self._had_focus = self._window.focusWidget()
        self._fill_window()
        self.setFocus()
        self._window.installEventFilter(self)
        floating = [dock for dock in self._window.findChildren(QDockWidget) if dock.isFloating()]
        self._dock_covers = [Cover(dock, self.key) for dock in floating]
        for cover in self._dock_covers:
            cover.show()

    def _lift(self) -> None:
        self._window.removeEventFilter(self)
        for cover in filter(isValid, self._dock_covers):
            cover.hide()
            cover.deleteLater()
        self._dock_covers = []
        before, self._had_focus = self._had_focus, None
        (before if before is not None and isValid(before) and before.isVisible() else self._window).setFocus()
        self.lifted.emit()

    def _fill_window(self) -> None:
        self.setGeometry(self._window.rect())
        self.raise_()
