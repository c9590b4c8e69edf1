"""Plain text that never pushes a layout out of shape."""

from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    elided,
    heading_font,
    line_height,
    plain_tooltip,
    text_width,
    wrappable,
)
from tableside.ui.widgets.style import restyle

_ALIGNMENTS = {"left": LEFT, "centre": CENTRE, "right": RIGHT}
_MOST_LINES = 8


class Label(QLabel):
    """One line that takes the room left over in its row and elides; the tooltip then gives it all.

    `fixed` makes it as wide as its text instead, as a caption needs. `wrap` gives it several lines.
    `tone` is a colour of the theme, and `icon` the name of an icon drawn before the text.
    """

    def __init__(
        self,
        text: str = "",
        tone: str = "text",
        size: int = 13,
        bold: bool = False,
        wrap: bool = False,
        *,
        fixed: bool = False,
        icon: str = "",
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        super().__init__()
        self._text, self.tone, self.icon, self._own_tip = "", "", "", ""
        self._wrap, self._fixed, self._align = wrap, fixed, _ALIGNMENTS[align]
        self._font = text_font(size, bold)
        self.setFont(self._font)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setAlignment(self._align | Qt.AlignmentFlag.AlignVCenter)
        policy = QSizePolicy(
            QSizePolicy.Policy.Fixed if fixed else QSizePolicy.Policy.Ignored,
            QSizePolicy.Policy.Preferred if wrap else QSizePolicy.Policy.Fixed,
        )
        policy.setHorizontalStretch(0 if fixed else 1)
        policy.setHeightForWidth(wrap)
        self.setSizePolicy(policy)
        self.set(text, tone, icon)

    def text(self) -> str:
        return self._text

    def set(self, text: str, tone: str | None = None, icon: str | None = None) -> None:
        """Sets the text. The tone and the icon stay as they are unless given."""
        icon = self.icon if icon is None else icon
        if tone and tone != self.tone:
            self.tone = tone
            restyle(self, tone=tone)
        if (text, icon) != (self._text, self.icon):
            self._text, self.icon = text, icon
            self.setContentsMargins(self._indent(), 0, 0, 0)
            self.setAccessibleName(text)
            self._fit_text()
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = self._indent() + text_width(self._text, self._font) + 1 if self._text else 0
        return QSize(min(width, px(420)), line_height(self._font))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, line_height(self._font))

    def heightForWidth(self, width: int) -> int:
        return min(super().heightForWidth(width), _MOST_LINES * line_height(self._font))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.icon and self._text:
            spare = max(0, self.width() - self.sizeHint().width())
            left = {LEFT: 0, CENTRE: spare // 2, RIGHT: spare}[self._align]
            with QPainter(self) as painter:
                place = QRect(left, 0, self._font.pixelSize() + 1, self.height())
                draw_icon(painter, self.icon, place, colour(self.tone))

    def _fit_text(self) -> None:
        if self._wrap:
            self.setText(wrappable(self._text, _MOST_LINES))
            return
        shown = elided(self._text, self._font, self.width() - self._indent())
        self.setText(in_reading_order(shown))
        if self.toolTip() == self._own_tip:
            self._own_tip = plain_tooltip(self._text if shown != self._text else "")
            self.setToolTip(self._own_tip)

    def _indent(self) -> int:
        return self._font.pixelSize() + px(6) if self.icon else 0


class Heading(Label):
    """The small spaced capitals over a panel, a section or a popup."""

    def __init__(self, text: str, *, fixed: bool = False) -> None:
        super().__init__(text.upper(), "muted", fixed=fixed)
        self._font = heading_font()
        self.setFont(self._font)
        self._fit_text()
        self.setAccessibleName(text)
