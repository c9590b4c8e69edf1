"""The strokes that all controls share: rounded boxes, the focus ring and single lines of plain text."""

import html
import math
import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from tableside.typed_text import tamed
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, px, text_font

LEFT = Qt.AlignmentFlag.AlignLeft
CENTRE = Qt.AlignmentFlag.AlignHCenter
RIGHT = Qt.AlignmentFlag.AlignRight

DISABLED_OPACITY = 0.45

# More than any screen shows on one line; measuring the rest would only cost time.
_LONGEST_LINE = 600
_MOST_TOOLTIP_LINES = 12
_LONG_WORD = re.compile(r"\S{40}(?=\w)")
_SMOOTH, _NO_PEN, _NO_BRUSH = QPainter.RenderHint.Antialiasing, Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush
_tamed = lru_cache(maxsize=1024)(tamed)


def control_height() -> int:
    return px(26)


def draw_box(
    painter: QPainter,
    rect: QRect,
    fill: str | QColor | None,
    border: str | None = None,
    radius: float = 5,
    thickness: float = 1,
) -> None:
    """Draws a rounded box whose border lies inside `rect`. Colours are the theme's names."""
    painter.save()
    painter.setRenderHint(_SMOOTH)
    painter.setPen(QPen(colour(border), thickness) if border else _NO_PEN)
    painter.setBrush(colour(fill) if isinstance(fill, str) else fill or _NO_BRUSH)
    inset = thickness / 2 if border else 0
    corner = max(0, px(radius) - inset)
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), corner, corner)
    painter.restore()


def draw_focus_ring(painter: QPainter, rect: QRect) -> None:
    # Not the accent, which already means "chosen".
    draw_box(painter, rect, None, "text", radius=5, thickness=2)


def hovered(fill: str) -> QColor:
    """Returns the fill, moved a little towards the colour of text."""
    base, ink = colour(fill), colour("text")
    pairs = ((base.red(), ink.red()), (base.green(), ink.green()), (base.blue(), ink.blue()))
    red, green, blue = (round(start + (end - start) * 0.09) for start, end in pairs)
    return QColor(red, green, blue)


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    tone: str = "text",
    font: QFont | None = None,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """Draws one line in the middle of the height, elided to fit."""
    font = font or text_font()
    painter.setFont(font)
    painter.setPen(colour(tone))
    line, spare, baseline = _set_line(text[:_LONGEST_LINE], font, rect.width())
    left = rect.x() + (0 if align is LEFT else spare if align is RIGHT else spare / 2)
    # From a point, Qt draws a line in less than half the time that it takes to lay one out in a rectangle.
    painter.drawText(QPointF(left, rect.y() + rect.height() / 2 + baseline), line)


def one_line(text: str) -> str:
    return _tamed(text[:_LONGEST_LINE])


def text_width(text: str, font: QFont | None = None) -> int:
    return _width(one_line(text), font or text_font())


def elided(text: str, font: QFont, width: int) -> str:
    line = one_line(text)
    if _width(line, font) <= width:
        return line
    return QFontMetricsF(font).elidedText(line, Qt.TextElideMode.ElideRight, width)


def elided_name(name: str, font: QFont, width: int) -> str:
    """Shortens a name to fit, keeping the number that tells look-alikes apart."""
    words, _space, last = name.rpartition(" ")
    if words and last.lstrip("×").isdecimal() and text_width(name, font) > width:
        name = f"{elided(words, font, width - text_width(f' {last}', font) - 1)} {last}"
    return elided(name, font, width)


def heading_font() -> QFont:
    """Returns the font of the spaced capitals that head a panel or a section."""
    font = QFont(text_font(11, bold=True))
    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.6)
    return font


def plain_tooltip(text: str) -> str:
    """Returns a tooltip that shows `text` as typed. Qt would otherwise guess whether it is markup."""
    if not text:
        return ""
    wrapping = "pre" if len(text) <= 60 else "pre-wrap"
    return f'<p style="white-space:{wrapping}">{html.escape(wrappable(text, _MOST_TOOLTIP_LINES))}</p>'


def wrappable(text: str, most_lines: int) -> str:
    """Returns text of a bounded length that Qt can wrap, which it does only between words."""
    if len(text) > _LONGEST_LINE:
        text = text[:_LONGEST_LINE] + "…"
    lines = text.split("\n", most_lines - 1)
    return "\n".join(in_reading_order(_LONG_WORD.sub("\\g<0>\u200b", tamed(line))) for line in lines)


@lru_cache(maxsize=64)
def line_height(font: QFont) -> int:
    return math.ceil(QFontMetricsF(font).height())


@lru_cache(maxsize=1024)
def _width(line: str, font: QFont) -> int:
    return math.ceil(QFontMetricsF(font).horizontalAdvance(line))


@lru_cache(maxsize=512)
def _set_line(text: str, font: QFont, width: int) -> tuple[str, float, float]:
    """Returns what fits of the text, the width left over, and how far its baseline is below its middle."""
    line, metrics = in_reading_order(elided(text, font, width)), QFontMetricsF(font)
    return line, width - metrics.horizontalAdvance(line), metrics.ascent() - metrics.height() / 2
