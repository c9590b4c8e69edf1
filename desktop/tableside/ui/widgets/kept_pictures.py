"""Pictures of what a widget has painted lately, since showing one is ten times quicker than painting it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

Look = TypeVar("Look")


class KeptPictures:
    """Give a `ground` where text is not painted on a fill of its own, or it loses its sharpness."""

    def __init__(self, ground: QColor | None = None) -> None:
        self._ground = ground or Qt.GlobalColor.transparent
        self._pictures: dict[Hashable, QPixmap] = {}

    def draw(
        self, painter: QPainter, rect: QRect, look: Look, paint: Callable[[QPainter, QRect, Look], None]
    ) -> None:
        """`look` is all that `paint` depends on, but for the size."""
        ratio = painter.device().devicePixelRatioF()
        picture = self._pictures.pop(key := (look, rect.width(), rect.height(), ratio), None)
        if picture is None:
            picture = QPixmap(rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(self._ground)
            if picture.isNull():
                return
            with QPainter(picture) as onto_picture:
                paint(onto_picture, QRect(QPoint(), rect.size()), look)
        self._pictures[key] = picture
        painter.drawPixmap(rect.x(), rect.y(), picture)

    def keep_latest(self, count: int) -> None:
        for unused in list(self._pictures)[: max(0, len(self._pictures) - count)]:
            del self._pictures[unused]
