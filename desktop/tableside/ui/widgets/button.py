"""Buttons: plain, primary, secret and link; the tick box; and the eye that keeps something secret."""

from typing import Literal

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QIcon, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QPushButton, QSizePolicy

from tableside.i18n import _
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import px, text_font, tinted_icon
from tableside.ui.widgets.keys import is_plain, leaves_on_escape
from tableside.ui.widgets.painting import control_height, elided, plain_tooltip, text_width
from tableside.ui.widgets.style import restyle

ButtonKind = Literal["plain", "primary", "secret", "link"]

_INKS = {"plain": "text", "primary": "on_amber", "secret": "secret", "link": "muted"}
_WIDEST = 320


def show_as_typed(button: QAbstractButton, *lines: str) -> None:
    """Puts text on a button. Qt would make a shortcut of the letter after a single ampersand."""
    QAbstractButton.setText(button, "\n".join(map(in_reading_order, lines)).replace("&", "&&"))


def keeps_key(button: QAbstractButton, event: QKeyEvent) -> bool:
    """Returns whether this is Space, the one key that a button takes. Esc leaves it, and the rest pass on."""
    if event.key() == Qt.Key.Key_Space and is_plain(event):
        return True
    event.setAccepted(leaves_on_escape(button, event))
    return False


class Button(QPushButton):
    """A button. A click leaves the keyboard where it is; Space presses it once Tab has reached it.

    `name` is the accessible name of a button that shows just an icon, and `tip` says what it does.
    After `setCheckable(True)` it shows a tick while checked; listen to `clicked`, which only the user causes.
    """

    blurred = Signal()

    def __init__(
        self, text: str = "", kind: ButtonKind = "plain", icon: str = "", *, name: str = "", tip: str = ""
    ) -> None:
        super().__init__()
        self._text, self._name, self._icon, self.kind = text, name, icon, kind
        self._own_tip, self._pressed_at = "", -(2**31)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(px(14), px(14)))
        self.setToolTip(plain_tooltip(tip))
        self.setProperty("kind", kind)
        self.toggled.connect(self._show_content)
        if kind == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._show_content()

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._show_content()

    def set(self, text: str, kind: ButtonKind | None = None) -> None:
        """Sets the text. The kind stays as it is unless given."""
        if (text, kind or self.kind) != (self._text, self.kind):
            self._text, self.kind = text, kind or self.kind
            restyle(self, kind=self.kind)
            self._show_content()

    def sizeHint(self) -> QSize:
        padding = px(4 if self.kind == "link" else 11 if self._text else 7)
        width = self._icon_width() + text_width(self._text, self._font()) + 2 * padding
        return QSize(min(width, px(_WIDEST)), control_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(44)), control_height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keeps_key(self, event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Lets a double tap count once for the amber button, and never for one that it uncovers."""
        since = event.timestamp() - self._pressed_at
        if self.kind != "primary" and since <= QApplication.doubleClickInterval():
            self.mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    def _font(self) -> QFont:
        return text_font(bold=self.kind == "primary")

    def _shown_icon(self) -> tuple[str, str]:
        """Returns the name of the icon and of its colour."""
        if not self.isChecked():
            return self._icon, _INKS[self.kind]
        icon = "tick" if self._text or not self._icon else self._icon
        return icon, "secret" if self.kind == "secret" else "accent"

    def _icon_width(self) -> int:
        return px(21 if self._text else 14) if self._shown_icon()[0] else 0

    def _show_content(self) -> None:
        icon, ink = self._shown_icon()
        self.setIcon(tinted_icon(icon, ink) if icon else QIcon())
        self.setAccessibleName(self._name or self._text)
        self._fit_text()
        self.updateGeometry()

    def _fit_text(self) -> None:
        """Elides the text, and then gives it whole as the tooltip unless there is another."""
        shown = elided(self._text, self._font(), self.width() - self._icon_width() - px(6))
        # Qt leaves hardly any room after an icon.
        show_as_typed(self, f"\N{THIN SPACE}{shown}" if shown and self._icon_width() else shown)
        if self.toolTip() == self._own_tip:
            self._own_tip = plain_tooltip(self._text if shown != self._text else "" if shown else self._name)
            self.setToolTip(self._own_tip)


class MoreOptions(Button):
    """Shows or hides the rest of a form."""

    def __init__(self) -> None:
        super().__init__(
            kind="link", icon="down", tip=_("Shows or hides the choices that are seldom needed.")
        )

    def show_open(self, is_open: bool) -> None:
        self.set(_("Fewer options") if is_open else _("More options"))


class SecretEye(Button):
    """A switch that shows an open grey eye while something is public, and a crossed violet one if secret."""

    def __init__(self, name: str, tip: str = "") -> None:
        super().__init__(kind="link", name=name, tip=tip)
        self.setCheckable(True)
        self.setIconSize(QSize(px(16), px(16)))
        self.setFixedSize(control_height(), control_height())

    def _shown_icon(self) -> tuple[str, str]:
        return ("secret", "secret") if self.isChecked() else ("eye", "muted")


class TickBox(QCheckBox):
    """A tick box. Without `text` it is for a form that puts a caption beside it."""

    blurred = Signal()

    def __init__(self, name: str, text: str = "") -> None:
        super().__init__()
        show_as_typed(self, text)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(control_height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if keeps_key(self, event):
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.blurred.emit()
