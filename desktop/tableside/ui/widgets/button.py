"""Buttons: plain, primary, secret, link, and the tick box."""

from typing import Literal

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QToolTip

from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.keys import is_plain, leaves_on_escape
from tableside.ui.widgets.painting import (
    DISABLED_OPACITY,
    control_height,
    draw_box,
    draw_focus_ring,
    draw_text,
    hovered,
    plain_tooltip,
    text_width,
)

ButtonKind = Literal["plain", "primary", "secret", "link"]

_INKS = {"plain": "text", "primary": "on_accent", "secret": "secret", "link": "muted"}


class Button(QAbstractButton):
    """A button. A click leaves the keyboard where it is; Space presses it once Tab has reached it.

    `key` is only drawn, as a hint. `name` is the accessible name of a button that shows just an icon.
    After `setCheckable(True)` it shows a tick while checked; listen to `clicked`, which only the user causes.
    """

    blurred = Signal()

    def __init__(
        self, text: str = "", key: str = "", kind: ButtonKind = "plain", icon: str = "", *, name: str = ""
    ) -> None:
        super().__init__()
        self._text, self._name, self._icon = "", name, icon
        self.key, self.kind = key, kind
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(name)
        self.setText(text)
        self.toggled.connect(self._make_room_for_tick)
        if kind == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            # Qt would make a shortcut of the letter after a single ampersand.
            super().setText(text.replace("&", "&&"))
            self.setAccessibleName(self._name or text)

    def set(self, text: str, key: str | None = None, kind: ButtonKind | None = None) -> None:
        """Sets the text. The key and the kind stay as they are unless given."""
        self.setText(text)
        drawing = (self.key if key is None else key, kind or self.kind)
        if drawing != (self.key, self.kind):
            self.key, self.kind = drawing
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(min(self._content_width() + 2 * self._padding(), px(320)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(44)), control_height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip():
            if not self._text or self._content_width() + 2 * self._padding() > self.width():
                QToolTip.showText(event.globalPos(), plain_tooltip(self._text or self._name), self)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and is_plain(event):
            super().keyPressEvent(event)
        elif not leaves_on_escape(self, event):
            event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.isEnabled():
                painter.setOpacity(DISABLED_OPACITY)
            self._paint(painter)
            if self.hasFocus():
                draw_focus_ring(painter, self.rect())

    def _paint(self, painter: QPainter) -> None:
        fill, border, ink = self._colours()
        if self.kind != "link":
            draw_box(painter, self.rect(), hovered(fill) if self._is_hot() else fill, border)
        elif self._is_hot():
            ink = "text"
        icon, key_width = self._shown_icon(), self._key_width()
        content = self._content_width()
        room = self.width() - 2 * min(self._padding(), px(4))
        if content > room:
            # The words matter more than the hint.
            content, key_width = min(content - key_width, room), 0
        rect = QRect((self.width() - content) // 2, 0, content, self.height())
        if icon:
            draw_icon(painter, icon, QRect(rect.x(), 0, px(13), self.height()), colour(ink))
            rect.setLeft(rect.x() + px(17))
        draw_text(painter, rect.adjusted(0, 0, -key_width, 0), self._text, ink, self._font())
        if key_width:
            hint = QRect(rect.right() + 1 - key_width + px(5), 0, key_width, self.height())
            draw_text(painter, hint, self.key, "muted" if fill == "raised" else ink, text_font(11))

    def _colours(self) -> tuple[str, str, str]:
        if self.isChecked():
            tone = "secret" if self.kind == "secret" else "accent"
            # With no room for a tick, a solid fill tells that it is on.
            return (f"{tone}_fill", tone, tone) if self._text else (tone, tone, "window")
        if self.kind == "primary":
            return ("accent", "accent", "on_accent") if self.isEnabled() else ("raised", "border", "text")
        return "raised", "border", _INKS[self.kind]

    def _is_hot(self) -> bool:
        return self.isEnabled() and self.underMouse() and not self.isDown()

    def _font(self) -> QFont:
        if self.kind != "link":
            return text_font(bold=self.kind == "primary")
        font = QFont(text_font(12))
        font.setUnderline(True)
        return font

    def _shown_icon(self) -> str:
        return self._icon if not self.isChecked() or (self._icon and not self._text) else "tick"

    def _padding(self) -> int:
        return px(3 if self.kind == "link" else 9 if self._text else 7)

    def _key_width(self) -> int:
        return text_width(self.key, text_font(11)) + px(5) if self.key else 0

    def _content_width(self) -> int:
        icon = px(17 if self._text else 13) if self._shown_icon() else 0
        return icon + text_width(self._text, self._font()) + self._key_width()

    def _make_room_for_tick(self) -> None:
        self.updateGeometry()


class TickBox(Button):
    """A box with no words of its own, for a form that puts a caption beside it."""

    def __init__(self, name: str) -> None:
        super().__init__(name=name)
        self.setCheckable(True)
        self.setFixedSize(control_height(), control_height())

    def _paint(self, painter: QPainter) -> None:
        box = self.rect().adjusted(px(3), px(3), -px(3), -px(3))
        fill, border = ("accent", "accent") if self.isChecked() else ("field", "muted")
        draw_box(painter, box, hovered(fill) if self._is_hot() else fill, border, radius=4)
        if self.isChecked():
            draw_icon(painter, "tick", box.adjusted(2, 2, -2, -2), colour("on_accent"))
