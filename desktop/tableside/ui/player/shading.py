"""Darkens the picture behind everything: at its top for the title, and all over behind a card."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPixmap

from tableside.ui.player.canvas import HEIGHT, SHADED

_UNDER_THE_TITLE = 0.74
"""Over pure white this leaves the title 7:1 contrast."""
_BRIGHT = 0.45
_FADE = 150
_FADE_STEPS = 8
_DIMMED = 0.42


def _veil(shade: QColor, opacity: float) -> QColor:
    return QColor.fromRgbF(shade.redF(), shade.greenF(), shade.blueF(), opacity)


def is_bright(picture: QImage) -> bool:
    """Returns whether a picture's top is so light that a shade would lie on it like dirt."""
    top = picture.copy(0, 0, picture.width(), max(1, picture.height() * SHADED // HEIGHT))
    mean = top.scaled(1, 1, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
    return mean.pixelColor(0, 0).valueF() > _BRIGHT


def shaded(picture: QImage, shade: QColor) -> QPixmap:
    unit = picture.height() / HEIGHT
    veil = QLinearGradient(0, SHADED * unit, 0, (SHADED + _FADE) * unit)
    for step in range(_FADE_STEPS + 1):
        # It eases in and out, since a straight fade shows as a band.
        share = step / _FADE_STEPS
        veil.setColorAt(share, _veil(shade, _UNDER_THE_TITLE * (1 - share * share * (3 - 2 * share))))
    with QPainter(picture) as painter:
        painter.fillRect(0, 0, picture.width(), round((SHADED + _FADE) * unit), veil)
    return QPixmap.fromImage(picture)


def dimming(shade: QColor) -> QColor:
    return _veil(shade, _DIMMED)
