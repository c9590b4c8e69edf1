"""The colours, sizes, fonts and icons of the GM's window.

Widgets read these when they are built or painted; the window is rebuilt when they change.
"""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip

from tableside.paths import resource
from tableside.ui.base.fonts import font

_Role = QPalette.ColorRole
_ROLES = {
    "window": (_Role.Window, _Role.Shadow),
    "panel": (_Role.AlternateBase,),
    "field": (_Role.Base,),
    "raised": (_Role.Button, _Role.ToolTipBase, _Role.Midlight),
    "border": (_Role.Light, _Role.Mid, _Role.Dark),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.BrightText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent, _Role.Link, _Role.LinkVisited),
    "on_accent": (_Role.HighlightedText,),
}


@dataclass
class _Chosen:
    name: str = "dark"
    text_scale: float = 1.0


_chosen = _Chosen()


def apply(app: QApplication, name: str, text_scale: float = 1.0) -> None:
    """Dresses the application in the theme "dark" or "light". Any other name gives the dark one."""
    _chosen.name = "light" if name == "light" else "dark"
    _chosen.text_scale = text_scale
    palette = _palette()
    app.setPalette(palette)
    app.setFont(text_font())
    QToolTip.setPalette(palette)
    QToolTip.setFont(text_font(12))


def colour(name: str) -> QColor:
    """Returns the theme's colour of this name. It is shared: copy it before changing it."""
    return colours(_chosen.name)[name]


@cache
def colours(theme: str) -> dict[str, QColor]:
    named = tomllib.loads(resource("themes", f"gm-{theme}.toml").read_text(encoding="utf-8"))
    return {name: QColor(value) for name, value in named.items()}


def px(size: float) -> int:
    """Scales a length from the normal text size to the chosen one."""
    return round(size * _chosen.text_scale)


def text_font(size: int = 13, bold: bool = False) -> QFont:
    """Returns the font at the chosen text size.

    It is shared: copy it with `QFont(...)` before changing it.
    """
    return _font(px(size), bold)


def draw_icon(painter: QPainter, name: str, rect: QRect | QRectF, colour: QColor) -> None:
    """Draws one of `resources/icons` as the largest square in the middle of `rect`."""
    side = int(min(rect.width(), rect.height()))
    if side > 0:
        pixmap = _icon(name, side, painter.device().devicePixelRatioF(), colour.name())
        left, top = rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2
        painter.drawPixmap(round(left), round(top), pixmap)


def tinted_icon(name: str, tone: str, side: int = 16) -> QIcon:
    """Returns one of `resources/icons` in a colour of the theme, for one of Qt's controls."""
    return _tinted(name, px(side), colour(tone).name(), colour("faint").name())


def app_icon() -> QIcon:
    icon = QIcon()
    for side in (16, 32, 48, 64, 128, 256):
        icon.addPixmap(_icon("tableside", side, 1.0, ""))
    return icon


@lru_cache(maxsize=128)
def _tinted(name: str, side: int, ink: str, disabled_ink: str) -> QIcon:
    icon = QIcon()
    for pixels in (round(side * 14 / 16), side, 2 * side, 3 * side):
        icon.addPixmap(_icon(name, pixels, 1.0, ink))
        icon.addPixmap(_icon(name, pixels, 1.0, disabled_ink), QIcon.Mode.Disabled)
    return icon


@cache
def _font(pixels: int, bold: bool) -> QFont:
    return font(pixels, bold)


@lru_cache(maxsize=256)
def _icon(name: str, side: int, ratio: float, ink: str) -> QPixmap:
    source = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(round(side * ratio), round(side * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source)).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


def _palette() -> QPalette:
    palette = QPalette(colour("raised"), colour("window"))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, colour(name))
    faded = QColor(colour("muted"))
    faded.setAlphaF(0.7)
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, faded)
    return palette
