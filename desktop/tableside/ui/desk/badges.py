"""The small picture that stands for a combatant: a portrait, or else a coloured initial."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPixmap, QPixmapCache

from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State, derived_from
from tableside.table.core.story_fields import PORTRAIT
from tableside.ui.base.fonts import font
from tableside.ui.base.initials import colours_of, initials
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.pictures import stored_picture


def badge(desk: Desk, combatant: Combatant, size: int) -> QPixmap:
    """Returns a combatant's badge, `size` pixels wide and high. A hero's is round, and a foe's a square."""
    portrait, ratio = str(combatant.sheet.get(PORTRAIT.key, "")), desk.window.devicePixelRatioF()
    letters, fill = initials(combatant.name, combatant.number), _colour(desk, combatant)
    key, pixmap = f"badge {portrait} {letters} {fill} {size} {ratio}", QPixmap()
    if not QPixmapCache.find(key, pixmap):
        picture = stored_picture(desk.table.ledger.image(portrait) or b"") if portrait else QImage()
        side = max(round(size * ratio), 1)
        face = _lettered(letters, fill, side) if picture.isNull() else _cropped(picture, fill, side)
        pixmap = _shaped(face, side / 2 if combatant.hero else side / 5)
        pixmap.setDevicePixelRatio(ratio)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def _colour(desk: Desk, combatant: Combatant) -> str:
    name, hero = combatant.name, combatant.hero
    return _colours(desk.state)[hero].get(name) or colours_of((name,), hero)[name]


@derived_from(Combatant)
def _colours(state: State) -> dict[bool, dict[str, str]]:
    """Returns the colour of each name, for the heroes and for the rest."""
    heroes = tuple(one.name for one in state.all(Combatant) if one.hero)
    foes = tuple(sorted(one.name for one in state.all(Combatant) if not one.hero))
    return {True: colours_of(heroes, True), False: colours_of(foes, False)}


def _filled(fill: str, side: int) -> QImage:
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(fill))
    return image


def _lettered(letters: str, fill: str, side: int) -> QImage:
    image = _filled(fill, side)
    with QPainter(image) as painter:
        painter.setFont(font(max(round(side * min(0.48, 1.15 / len(letters))), 1), True))
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, in_reading_order(letters))
    return image


def _cropped(picture: QImage, fill: str, side: int) -> QImage:
    part, image = min(picture.width(), picture.height()), _filled(fill, side)
    # A face is nearer the top than the middle.
    square = picture.copy((picture.width() - part) // 2, (picture.height() - part) // 5, part, part)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, square.scaledToWidth(side, Qt.TransformationMode.SmoothTransformation))
    return image


def _shaped(face: QImage, radius: float) -> QPixmap:
    pixmap = QPixmap(face.size())
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(face))
        painter.drawRoundedRect(QRectF(face.rect()), radius, radius)
    return pixmap
