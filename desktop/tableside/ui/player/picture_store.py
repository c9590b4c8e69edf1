"""The pixels of the pictures that one view names, and of no others."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPixmap

from tableside.table.core.player_view import BACKDROPS, USUAL_BACKDROP, PlayerView
from tableside.ui.base.backdrops import drawn_backdrop
from tableside.ui.player.canvas import Image
from tableside.ui.player.shading import is_bright, shaded

# A portrait can be on a card, in the order and in the party, both in the window and in its preview.
_SIZES_KEPT = 8
_BACKDROP_SIZES_KEPT = 2
_SCENERY_CROP = 0.5
_MOST_ENLARGED = 8
_WASH_SIZE, _WASH_OPACITY = QSize(6, 4), 0.3


class Backdrop(NamedTuple):
    pixmap: QPixmap
    is_bright: bool


class PictureStore:
    def __init__(self) -> None:
        self._images: dict[str, QImage] = {}
        self._pixmaps: dict[str, dict[object, QPixmap]] = {}
        self._backdrop_name = ""
        self._backdrops: dict[tuple[int, int], Backdrop] = {}

    def stock(self, view: PlayerView, fetch: Callable[[str], QImage]) -> None:
        """Holds the pictures that the view names, and drops the rest.

        `fetch` is not kept, so nothing here can reach a picture that the view does not name.
        """
        held = self._images
        self._images = {name: held[name] if name in held else fetch(name) for name in view.pictures()}
        self._pixmaps = {name: self._pixmaps.get(name, {}) for name in self._images}

    def backdrop(self, name: str, size: QSize, shade: QColor) -> Backdrop:
        """Returns the picture behind everything, which is painted once for each size."""
        if name != self._backdrop_name:
            self._backdrop_name, self._backdrops = name, {}
        key = size.width(), size.height()
        made = self._backdrops.pop(key) if key in self._backdrops else self._painted(name, size, shade)
        self._backdrops[key] = made
        if len(self._backdrops) > _BACKDROP_SIZES_KEPT:
            del self._backdrops[next(iter(self._backdrops))]
        return made

    def _painted(self, name: str, size: QSize, shade: QColor) -> Backdrop:
        image = self._images.get(name)
        if image is None or image.isNull():
            image = drawn_backdrop(name if name in BACKDROPS else USUAL_BACKDROP, size)
        else:
            image = _fitted(image, size, shade, _SCENERY_CROP)
        bright = is_bright(image)
        return Backdrop(QPixmap.fromImage(image) if bright else shaded(image, shade), bright)

    def pixmap(self, mark: Image, size: QSize, ground: QColor) -> QPixmap | None:
        image = self._images.get(mark.name)
        if image is None or image.isNull() or size.isEmpty():
            return None
        made, key = self._pixmaps[mark.name], (size.toTuple(), mark.crop, ground.rgb())
        pixmap = made.pop(key, None)
        if pixmap is None:
            filled = _fitted(image, size, ground, mark.crop)
            pixmap = _rounded(filled, mark.radius * size.width() / mark.box.width)
        made[key] = pixmap
        if len(made) > _SIZES_KEPT:
            del made[next(iter(made))]
        return pixmap


def _fitted(image: QImage, size: QSize, ground: QColor, crop: float) -> QImage:
    shapes = sorted(each.width() / each.height() for each in (image.size(), size))
    return (_cropped if 1 - shapes[0] / shapes[1] < crop else _whole)(image, size, ground)


def _scaled(image: QImage, size: QSize) -> QImage:
    return image.scaled(
        size.expandedTo(QSize(1, 1)),
        Qt.AspectRatioMode.IgnoreAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )


def _filled(size: QSize, ground: QColor) -> QImage:
    canvas = QImage(size, QImage.Format.Format_RGB32)
    canvas.fill(ground)
    return canvas


def _cropped(image: QImage, size: QSize, ground: QColor) -> QImage:
    part = size.scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    # A face or a skyline is nearer the top than the middle.
    left, top = (image.width() - part.width()) // 2, (image.height() - part.height()) // 5
    canvas = _filled(size, ground)
    with QPainter(canvas) as painter:
        painter.drawImage(0, 0, _scaled(image.copy(left, top, part.width(), part.height()), size))
    return canvas


def _whole(image: QImage, size: QSize, ground: QColor) -> QImage:
    """Returns the whole picture in a box of this size.

    What it leaves of the box is washed with its colours.
    """
    room = size.boundedTo(image.size() * _MOST_ENLARGED)
    picture = _scaled(image, image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
    place = QRect(picture.rect())
    place.translate((size.width() - place.width()) // 2, (size.height() - place.height()) // 2)
    canvas = _filled(size, ground)
    with QPainter(canvas) as painter:
        if picture.hasAlphaChannel():
            # A map in black ink on nothing would vanish in the dark theme, and a white one in the light.
            dark = _scaled(picture, QSize(1, 1)).pixelColor(0, 0).lightnessF() < 0.5
            painter.fillRect(canvas.rect(), QColor("#f4f1ea" if dark else "#191d26"))
        else:
            painter.setOpacity(_WASH_OPACITY)
            painter.drawImage(0, 0, _scaled(_scaled(picture, _WASH_SIZE), size))
            painter.setOpacity(1)
        painter.drawImage(place, picture)
    return canvas


def _rounded(image: QImage, radius: float) -> QPixmap:
    pixmap = QPixmap(image.size())
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(image))
        painter.drawRoundedRect(QRectF(image.rect()), radius, radius)
    return pixmap
