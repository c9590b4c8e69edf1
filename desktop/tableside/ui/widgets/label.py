"""Plain text that never pushes a layout out of shape."""

from typing import Literal

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QFont, QFontMetrics, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    draw_text,
    heading_font,
    plain_tooltip,
    text_width,
)

_ALIGNMENTS = {"left": LEFT, "centre": CENTRE, "right": RIGHT}
_MOST_LINES = 8


class Label(QWidget):
    """One line that takes the room left over in its row and elides; the tooltip then gives it all.

    `fixed` makes it as wide as its text instead, as a caption needs. `wrap` gives it up to eight lines.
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
        self._text, self.tone, self.icon = text, tone, icon
        self._wrap, self._fixed, self._align = wrap, fixed, _ALIGNMENTS[align]
        self._font: QFont = text_font(size, bold)
        policy = QSizePolicy(
            QSizePolicy.Policy.Fixed if fixed else QSizePolicy.Policy.Ignored,
            QSizePolicy.Policy.Preferred if wrap else QSizePolicy.Policy.Fixed,
        )
        policy.setHorizontalStretch(0 if fixed else 1)
        policy.setHeightForWidth(wrap)
        self.setSizePolicy(policy)
        self.setAccessibleName(text)

    def text(self) -> str:
        return self._text

    def set(self, text: str, tone: str | None = None, icon: str | None = None) -> None:
        """Sets the text. The tone and the icon stay as they are unless given."""
        tone, icon = tone or self.tone, self.icon if icon is None else icon
        if (text, tone, icon) == (self._text, self.tone, self.icon):
            return
        before = self._natural_width() if self._fixed else 0
        self._text, self.tone, self.icon = text, tone, icon
        self.setAccessibleName(text)
        if self._wrap or (self._fixed and self._natural_width() != before):
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(min(self._natural_width(), px(420)), self._line_height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._line_height())

    def heightForWidth(self, width: int) -> int:
        if not self._wrap:
            return -1
        lines = self._lines(width - self._indent())
        return max(1, len(lines)) * self._line_height()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._is_cut():
            QToolTip.showText(event.globalPos(), plain_tooltip(self._text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._text:
            return
        indent, height = self._indent(), self._line_height()
        room = self.width() - indent
        lines = self._lines(room) if self._wrap else [self._text]
        top = max(0, (self.height() - height * len(lines)) // 2)
        with QPainter(self) as painter:
            if self.icon:
                spare = max(0, room - text_width(lines[0], self._font))
                left = {LEFT: 0, CENTRE: spare // 2, RIGHT: spare}[self._align]
                draw_icon(painter, self.icon, QRect(left, top, indent - px(4), height), colour(self.tone))
            for index, line in enumerate(lines):
                rect = QRect(indent, top + index * height, room, height)
                draw_text(painter, rect, line, self.tone, self._font, self._align)

    def _lines(self, width: int) -> list[str]:
        """Breaks the text into lines between words.

        A word or a last line that is too long is elided when drawn.
        """
        lines: list[str] = []
        for paragraph in self._text.splitlines():
            line = ""
            for word in filter(None, paragraph.split(" ")):
                longer = f"{line} {word}" if line else word
                if not line or text_width(longer, self._font) <= width:
                    line = longer
                elif len(lines) + 1 >= _MOST_LINES:
                    return [*lines[: _MOST_LINES - 1], longer]
                else:
                    lines.append(line)
                    line = word
            lines.append(line)
        return lines[:_MOST_LINES]

    def _is_cut(self) -> bool:
        room = self.width() - self._indent()
        lines = self._lines(room) if self._wrap else [self._text]
        return any(text_width(line, self._font) > room for line in lines)

    def _indent(self) -> int:
        return self._font.pixelSize() + px(5) if self.icon else 0

    def _natural_width(self) -> int:
        return self._indent() + text_width(self._text, self._font) if self._text else 0

    def _line_height(self) -> int:
        return QFontMetrics(self._font).height()


class Heading(Label):
    """The small spaced capitals over a panel, a section or a popup."""

    def __init__(self, text: str, *, fixed: bool = False) -> None:
        super().__init__(text.upper(), "muted", fixed=fixed)
        self._font = heading_font()
        self.setAccessibleName(text)
