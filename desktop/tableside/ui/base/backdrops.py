"""Our own pictures for a scene, which are drawn at whatever size is wanted."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from tableside.paths import resource


def drawn_backdrop(name: str, size: QSize) -> QImage:
    """Returns one of `BACKDROPS`, with as much cut off at the sides as it takes to fill `size`."""
    drawing = QSvgRenderer(resource("backdrops", f"{name.partition(':')[2]}.svg").read_bytes())
    image = QImage(size, QImage.Format.Format_RGB32)
    place = QRectF(image.rect())
    place.setSize(drawing.defaultSize().scaled(size, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    place.moveCenter(QRectF(image.rect()).center())
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        drawing.render(painter, place)
    return image
