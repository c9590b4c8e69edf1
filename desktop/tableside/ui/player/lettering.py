"""Fitting plain text into a space: wrap it, then shrink it, then elide it."""

from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QGlyphRun, QTextLayout, QTextOption

from tableside.table.core.messages import Text
from tableside.table.core.view_text import plain
from tableside.ui.base.fonts import font
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.player.canvas import SMALLEST_TEXT

LEADING = 1.22
CAP_HEIGHT = 0.73


class Block(NamedTuple):
    lines: tuple[str, ...]
    size: int
    bold: bool
    whole: bool = True

    @property
    def width(self) -> float:
        return max((width_of(line, self.size, self.bold) for line in self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


def legible(size: float) -> int:
    return max(SMALLEST_TEXT, round(size))


@cache
def typeface(size: int, bold: bool) -> QFont:
    made = font(size, bold)
    # Unhinted text keeps its proportions when the canvas is scaled.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


@cache
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(typeface(size, bold))


@lru_cache(maxsize=1024)
def width_of(text: str, size: int, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


@lru_cache(maxsize=512)
def shaped(text: str, size: int, bold: bool) -> tuple[tuple[QGlyphRun, ...], float]:
    """Returns a line's glyphs, and how far their baseline is down. Both windows paint these same ones."""
    layout = QTextLayout(in_reading_order(text), typeface(size, bold))
    layout.beginLayout()
    line = layout.createLine()
    line.setNumColumns(2 * len(text) + 2)  # Qt counts an emoji as two characters.
    layout.endLayout()
    return tuple(layout.glyphRuns()), line.ascent()


def fit(
    text: Text, width: float, size: float, bold: bool = False, lines: int = 1, height: float = 0
) -> Block:
    """Returns the largest setting, up to `size`, that takes at most `lines` lines, and `height` if given."""
    return _fit(plain(text), width, legible(size), bold, lines, height)


def fit_rather_one_line(
    text: Text, width: float, size: float, bold: bool = False, lines: int = 2, height: float = 0
) -> Block:
    """Fits text as `fit` does, but shrinks it a little rather than leave a word alone on a second line."""
    single = fit(text, width, size, bold, 1, height)
    return (
        single if single.whole and single.size >= size * 0.68 else fit(text, width, size, bold, lines, height)
    )


def wrap(text: Text, width: float, size: float, lines: int, bold: bool = False) -> Block:
    """Wraps text without shrinking it, so that it matches its neighbours."""
    return _wrap(plain(text), width, legible(size), bold, lines)


def fit_name(text: Text, width: float, size: float) -> Block:
    """Fits a name on one line, keeping the number that tells look-alikes apart."""
    name = plain(text)
    block = fit(name, width, size, bold=True)
    stem, _, last = name.rpartition(" ")
    if block.whole or not stem or not last.lstrip("×").isdecimal():
        return block
    start = wrap(stem, width - width_of(f" {last}", block.size, bold=True), block.size, 1, bold=True)
    return block._replace(lines=(f"{start.lines[0]} {last}",)) if start.lines else block


@lru_cache(maxsize=256)
def _fit(text: str, width: float, size: int, bold: bool, lines: int, height: float) -> Block:
    while True:
        room = min(lines, int(height / (size * LEADING) + 0.01)) if height else lines
        block = _wrap(text, width, size, bold, max(1, room))
        if (block.whole and room > 0) or size == SMALLEST_TEXT:
            return block
        size = legible(min(size - 1, size * 0.9))


@lru_cache(maxsize=512)
def _wrap(text: str, width: float, size: int, bold: bool, most: int) -> Block:
    if not text:
        return Block((), size, bold)
    # Shaping is slow, so leave out what could not fit even in the narrowest letters.
    reach = max(1, int(most * width / (size * 0.2)))
    if len(text) > reach + 1:
        text = text[:reach] + "…"
    if width_of(text, size, bold) <= width + 0.01:
        return Block((text,), size, bold)
    *full, rest = _break_lines(text, width, size, bold, most)
    last = _metrics(size, bold).elidedText(rest, Qt.TextElideMode.ElideRight, width)
    return Block(tuple(line for line in (*full, last) if line), size, bold, whole=last == rest)


def _break_lines(text: str, width: float, size: int, bold: bool, most: int) -> list[str]:
    """Breaks text into at most `most` lines. The last holds all that is left."""
    layout = QTextLayout(text, typeface(size, bold))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    starts = [0]
    units = text.encode("utf-16-le")  # Qt counts an emoji as two characters.
    layout.beginLayout()
    while len(starts) < most:
        line = layout.createLine()
        line.setLineWidth(width)
        end = 2 * (line.textStart() + line.textLength())
        if end >= len(units):
            break
        starts.append(end)
    layout.endLayout()
    ends = [*starts[1:], len(units)]
    return [
        units[start:end].decode("utf-16-le", "ignore").strip()
        for start, end in zip(starts, ends, strict=True)
    ]
