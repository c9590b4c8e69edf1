"""Large text, from a kept picture of each letter.

Qt keeps pictures only of letters up to 64 pixels. Larger ones it fills as outlines, twenty times slower.
"""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QGlyphRun, QPainter, QPixmap, QPixmapCache, QTransform

from tableside.ui.player.lettering import shaped

LARGE = 64
"""In the device's pixels."""
_CACHE_KILOBYTES = 450
"""Holds a screenful of them at the canvas's own size. A finer display needs more for each of its pixels."""


class _Letter(NamedTuple):
    name: str
    glyph: QGlyphRun
    origin: QPointF
    """On the canvas, from the start of the line's baseline."""
    corner: QPoint
    """Of its picture, in the device's pixels from the origin."""
    width: int
    height: int


def draw_large(painter: QPainter, start: QPointF, text: str, size: int, bold: bool, ink: QColor) -> None:
    ratio = painter.device().devicePixelRatio()
    to_pixels = painter.transform() * QTransform.fromScale(ratio, ratio)
    scale, shade = to_pixels.m11(), ink.rgba()
    QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), round(_CACHE_KILOBYTES * scale**2)))
    painter.save()
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    for letter in _letters(text, size, bold, scale):
        if not QPixmapCache.find(key := f"{letter.name} {shade}", picture := QPixmap()):
            QPixmapCache.insert(key, picture := _picture(letter, scale, ink))
        painter.drawPixmap(to_pixels.map(start + letter.origin).toPoint() + letter.corner, picture)
    painter.restore()


@lru_cache(maxsize=128)
def _letters(text: str, size: int, bold: bool, scale: float) -> tuple[_Letter, ...]:
    runs, ascent = shaped(text, size, bold)
    baseline, letters = QPointF(0, ascent), []
    for run in runs:
        font = run.rawFont()
        face = f"{font.familyName()} {font.styleName()} {bold} {size} {scale}"
        for index, place in zip(run.glyphIndexes(), run.positions(), strict=True):
            if (bounds := font.boundingRect(index)).isEmpty():
                continue
            glyph = QGlyphRun()
            glyph.setRawFont(font)
            glyph.setGlyphIndexes([index])
            glyph.setPositions([QPointF()])
            box = QTransform.fromScale(scale, scale).mapRect(bounds.adjusted(-2, -2, 2, 2)).toAlignedRect()
            letters.append(
                _Letter(f"{face} {index}", glyph, place - baseline, box.topLeft(), box.width(), box.height())
            )
    return tuple(letters)


def _picture(letter: _Letter, scale: float, ink: QColor) -> QPixmap:
    picture = QPixmap(letter.width, letter.height)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-letter.corner)
        painter.scale(scale, scale)
        painter.setPen(ink)
        painter.drawGlyphRun(QPointF(), letter.glyph)
    return picture
