"""Hides the GM's window from someone who is looking over the screen."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QToolTip, QWidget
from shiboken6 import isValid

from tableside.i18n import _
from tableside.ui.base.theme import colour, draw_icon, px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.popups.popup import Popup, close_popups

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

    `show` also hides popups, and `hide` brings them and the focus back. It swallows keys and clicks, so only
    its button or an application shortcut can lift it: `key` is that shortcut's usual key.
    """

    lowered = Signal()
    lifted = Signal()

    def __init__(self, parent: QWidget, key: str) -> None:
        super().__init__(parent)
        self._window = parent
        self.key = key
        self.covering = False
        self.reason = ""
        self._had_focus: QWidget | None = None
        self._dock_covers: list[Cover] = []
        self._popups: list[Popup] = []
        self.setAccessibleName(_("Your screen is covered"))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._title = Label(self.accessibleName(), size=20, bold=True, wrap=True, align="centre")
        self._reason = Label("", "accent", 16, wrap=True, align="centre")
        self._reason.hide()
        self.lift_button = Button(_("Lift the cover"))
        self.lift_button.clicked.connect(self.hide)
        self._buttons = row(None, None)
        self.add_button(self.lift_button)
        lines = column(None, self._title, self._reason, self._buttons, None)
        lines.setSpacing(px(16))
        lines.setContentsMargins(px(16), 0, px(16), 0)
        self.setLayout(lines)
        self.hide()

    def add_button(self, button: Button) -> None:
        # A stray Space must not press it.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._buttons.insertWidget(1, button)

    def toggle(self) -> None:
        self.setVisible(not self.covering)

    def explain(self, reason: str, in_view: bool) -> None:
        """Shows why the cover came down by itself. `in_view` says that the players may see the window."""
        self.reason = reason
        self.setAccessibleDescription(reason)
        self._reason.set(reason)
        self._reason.setVisible(bool(reason))
        for cover in (self, *filter(isValid, self._dock_covers)):
            cover.lift_button.setText(_("Lift the cover anyway") if in_view else _("Lift the cover"))
        self.update()

    def setVisible(self, visible: bool) -> None:
        changed, self.covering = visible != self.covering, visible
        if changed and visible:
            self._had_focus = self._window.focusWidget()
        elif changed:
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
        # Nothing underneath may take the keyboard while it cannot be seen. This also runs as the window ends.
        window = self._window
        if self.covering and isValid(window) and self.isVisible() and window.focusWidget() is not self:
            self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        # A window that starts covered may have given the focus to a field since.
        self.setFocus()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("window"))
            above_title = QRect(0, self._title.y() - px(60), self.width(), px(48))
            if above_title.top() >= 0:
                draw_icon(painter, "secret", above_title, colour("secret"))

    def _lower(self) -> None:
        self.lift_button.set(self.lift_button.text())
        # On X11 a popup that is shown again over another does not get the keyboard, so it closes instead.
        popups = [one for one in self._window.findChildren(Popup) if not isinstance(one.parent(), Popup)]
        self._popups = [popup for popup in popups if popup.isVisible() and popup.waits_under_cover]
        for popup in reversed(self._popups):
            popup.hide()
        close_popups()
        QToolTip.hideText()
        self._fill_window()
        self.setFocus()
        self._window.installEventFilter(self)
        floating = [dock for dock in self._window.findChildren(QDockWidget) if dock.isFloating()]
        self._dock_covers = [Cover(dock, self.key) for dock in floating]
        for cover in self._dock_covers:
            cover.lift_button.setText(self.lift_button.text())
            cover.lift_button.clicked.connect(self.hide)
            cover.show()
        self.lowered.emit()

    def _lift(self) -> None:
        close_popups()
        self._window.removeEventFilter(self)
        for cover in filter(isValid, self._dock_covers):
            cover.hide()
            cover.deleteLater()
        self._dock_covers = []
        before, self._had_focus = self._had_focus, None
        (before if before is not None and isValid(before) and before.isVisible() else self._window).setFocus()
        self.lifted.emit()
        for popup in filter(isValid, self._popups):
            popup.show_again()
        self._popups = []

    def _fill_window(self) -> None:
        self.setGeometry(self._window.rect())
        self.raise_()
