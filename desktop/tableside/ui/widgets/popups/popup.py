"""What every popup shares: its frame, its place on the screen, and how it goes away."""

from functools import partial
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from tableside.ui.base.theme import px
from tableside.ui.widgets.keys import types, works_everywhere


@runtime_checkable
class _HasLine(Protocol):
    def type_into_line(self, event: QKeyEvent) -> None: ...


_LEAST_ROOM = 300


class Popup(QFrame):
    """Opens under a control, or near the top of a panel or window. Esc or a click outside closes it."""

    waits_under_cover = True
    passes_clicks_on = False
    """The click outside that closes it also reaches what was clicked."""

    def __init__(self, anchor: QWidget, name: str) -> None:
        self._home = anchor.window()
        super().__init__(self._home, Qt.WindowType.Popup)
        if not anchor.isVisible():
            anchor = self._home
        self._control = anchor
        self._locate()
        self._under_control = not anchor.isWindow() and anchor.height() <= px(60)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(name)
        self.setProperty("box", "popup")
        self.column = QVBoxLayout(self)
        self.column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.column.setContentsMargins(px(14), px(12), px(14), px(12))
        self.column.setSpacing(px(6))

    def _locate(self) -> None:
        anchor = self._control if isValid(self._control) else self._home
        self._anchor = QRect(anchor.mapToGlobal(QPoint()), anchor.size())
        # The window's display and not the control's: an edge of the window may reach onto the players'.
        screen = QGuiApplication.screenAt(self._home.geometry().center()) or anchor.screen()
        self.screen_area = screen.availableGeometry()
        self._leave_the_top_bar_free()
        self._above: bool | None = None
        self.setScreen(screen)

    def _leave_the_top_bar_free(self) -> None:
        """Keeps Cover within reach, unless the window is so far down that no room would be left."""
        if (cover := self._home.findChild(QAbstractButton, "cover")) and cover.isVisible():
            top = cover.mapToGlobal(QPoint(0, cover.height())).y() + px(3)
            if self.screen_area.top() < top < self.screen_area.bottom() - px(_LEAST_ROOM):
                self.screen_area.setTop(top)

    def show_again(self) -> None:
        """Shows a popup that was hidden, at the place where its window is now."""
        self._locate()
        self.place(self.contentsRect().size())
        self.show()

    def width_for(self, heading: QWidget) -> int:
        margins = self.column.contentsMargins()
        return heading.sizeHint().width() + margins.left() + margins.right()

    def place(self, size: QSize) -> None:
        """Places the popup with this size inside its frame, or what the screen has of it.

        One that changes size stays on its side.
        """
        area, anchor, gap = self.screen_area, self._anchor, px(3)
        self.ensurePolished()
        size = size.grownBy(self.contentsMargins()).boundedTo(area.size())
        if self._under_control:
            if self._above is None:
                below = area.bottom() - anchor.bottom() - gap
                self._above = size.height() > below and anchor.top() - area.top() > below
            left = anchor.left()
            top = anchor.top() - gap - size.height() if self._above else anchor.bottom() + 1 + gap
        else:
            left = anchor.center().x() - size.width() // 2
            top = anchor.top() + min(
                px(64), anchor.height() // 8, max(0, anchor.height() - size.height()) // 2
            )
        left = max(area.left(), min(left, area.right() + 1 - size.width()))
        top = max(area.top(), min(top, area.bottom() + 1 - size.height()))
        self.setGeometry(QRect(QPoint(left, top), size))

    def event(self, event: QEvent) -> bool:
        # Only urgent keys reach the application: an undo behind an open form would leave it stale.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(not works_everywhere(event))
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Were a line swallowed here, its Enter would answer a question that the GM has not read.
        if types(event) and event.text().strip() and not self._has_text_field():
            self.close()
            self._hand_on(event)
        else:
            super().keyPressEvent(event)

    def _has_text_field(self) -> bool:
        fields: list[QLineEdit | QPlainTextEdit] = [
            *self.findChildren(QLineEdit),
            *self.findChildren(QPlainTextEdit),
        ]
        return any(one.isVisible() and not one.isReadOnly() for one in fields)

    def _hand_on(self, event: QKeyEvent) -> None:
        """Gives a key to the popup below this one, or else to the line."""
        home: QWidget | None = self._home
        while home is not None and not isinstance(home, Popup | _HasLine):
            home = home.parentWidget()
        if isinstance(home, Popup):
            QApplication.sendEvent(home.focusWidget() or home, event)
        elif isinstance(home, _HasLine):
            home.type_into_line(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Like its key, the Cover button works at once, and the popup waits.
        if cover := cover_button_at(event.globalPosition().toPoint()):
            self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            cover.click()
            return
        # A click on the control that opened the popup closes it, and must not open it again.
        point = event.globalPosition().toPoint()
        if self._under_control and self._anchor.contains(point):
            self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        elif self.passes_clicks_on and not self.geometry().contains(point):
            # Qt does this by itself on some systems only.
            self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            QTimer.singleShot(0, self._home, partial(_click_again, self._home, point, event.button()))
        super().mousePressEvent(event)


def _click_again(window: QWidget, point: QPoint, button: Qt.MouseButton) -> None:
    under = QApplication.widgetAt(point)
    if under is None or under.window() is not window or QApplication.activePopupWidget():
        return
    place, plain = QPointF(window.mapFromGlobal(point)), Qt.KeyboardModifier.NoModifier
    steps = (
        (QEvent.Type.MouseButtonPress, button),
        (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton),
    )
    for kind, held in steps:
        QApplication.sendEvent(
            window.windowHandle(), QMouseEvent(kind, place, QPointF(point), button, held, plain)
        )


class PopupMenu(QMenu):
    """A menu that lets a click on the Cover button through, where Qt's own would only close."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cover := cover_button_at(event.globalPosition().toPoint()):
            self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            cover.click()
        else:
            super().mousePressEvent(event)


def cover_button_at(point: QPoint) -> QAbstractButton | None:
    under = QApplication.widgetAt(point)
    return under if isinstance(under, QAbstractButton) and under.objectName() == "cover" else None


def close_popups() -> None:
    """Closes every open popup and menu."""
    for widget in QApplication.topLevelWidgets():
        if widget.windowType() == Qt.WindowType.Popup and widget.isVisible():
            widget.close()
