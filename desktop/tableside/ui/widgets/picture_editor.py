"""Choosing a picture from a file, and making it small enough to keep in a campaign."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QBuffer, QFileInfo, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.table.fields import FieldError, Picture
from tableside.table.limits import IMAGE_MEGAPIXELS
from tableside.ui.theme import px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.editors import Editor
from tableside.ui.widgets.file_chooser import choose_file
from tableside.ui.widgets.painting import CENTRE, draw_box, draw_text

PORTRAIT_SIDE, PICTURE_SIDE = 512, 1920
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_MOST_MEGABYTES = 40
_MOST_MEGAPIXELS = 60
_SIGNATURES = {b"\x89PNG": b"png", b"\xff\xd8": b"jpeg"}


class Images(Protocol):
    def add_image(self, data: bytes, /) -> str: ...

    def image(self, name: str, /) -> bytes | None: ...


def choose_picture(parent: QWidget, then: Callable[[Path], object]) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    choose_file(parent, _("Choose a picture"), _("Pictures") + f" ({patterns})", then)


def read_picture(path: Path, side: int = PORTRAIT_SIDE) -> bytes:
    """The file's picture, upright and as `packed` makes it. Raises `FieldError`."""
    if not (QFileInfo(path).isFile() and QFileInfo(path).isReadable()):
        raise FieldError(_("This file cannot be opened."))
    if QFileInfo(path).size() > _MOST_MEGABYTES * 10**6:
        wording = _("This file is too large. Choose a picture under {megabytes} MB.")
        raise FieldError(wording.format(megabytes=_MOST_MEGABYTES))
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    _check_size(reader.size())
    if reader.format().data() not in _FORMATS:
        raise FieldError(_("This file cannot be read as a picture. Choose a PNG, JPEG or WebP file."))
    image = reader.read()
    if image.isNull():
        raise FieldError(_("This picture is damaged, and cannot be read."))
    return packed(image, side)


def packed(image: QImage, side: int) -> bytes:
    """The pixels alone, at most `side` each way: a JPEG, or a PNG where some are transparent."""
    _check_size(image.size())
    if max(image.width(), image.height()) > side:
        image = _fitted(image, side)
    if image.colorSpace().isValid():
        image = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    # Qt would write the comments of the image that was read into the new file.
    bare = QImage(image.constBits(), image.width(), image.height(), image.bytesPerLine(), image.format())
    opaque = bare.convertToFormat(QImage.Format.Format_RGB32).convertToFormat(bare.format()) == bare
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg" if opaque else b"png")
    if opaque:
        writer.setQuality(90)
    writer.write(bare)
    return bytes(buffer.data().data())


def _check_size(size: QSize) -> None:
    if size.width() * size.height() > _MOST_MEGAPIXELS * 10**6:
        wording = _("This picture is too large: {width} × {height}. Choose one under {most} megapixels.")
        raise FieldError(wording.format(width=size.width(), height=size.height(), most=_MOST_MEGAPIXELS))


def stored_picture(data: bytes) -> QImage:
    """A null image unless it is a PNG or JPEG within the limits. Its size is read before its pixels are."""
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if kind is None:
        return QImage()
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer, kind)
    reader.setAutoDetectImageFormat(False)
    size = reader.size()
    fits = size.isValid() and size.width() * size.height() <= IMAGE_MEGAPIXELS * 10**6
    return reader.read() if fits else QImage()


class PictureEditor(Editor[QWidget]):
    failed = Signal(str)

    def __init__(self, field: Picture, name: str, images: Images | None) -> None:
        super().__init__(field, QWidget())
        self._images, self._name = images, ""
        self._side = PICTURE_SIDE if field.key == "picture" else PORTRAIT_SIDE
        self._thumbnail = _Thumbnail(name)
        self.choose_button = Button(_("Choose a file…"))
        self.choose_button.setEnabled(images is not None)
        self.choose_button.clicked.connect(self._choose)
        self.remove_button = Button(_("Remove"))
        self.remove_button.clicked.connect(self._remove)
        self.widget.setAccessibleName(name)
        row = QHBoxLayout(self.widget)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(px(6))
        for widget in (self._thumbnail, self.choose_button, self.remove_button):
            row.addWidget(widget)
        row.addStretch()
        self.remove_button.hide()

    def typed(self) -> object:
        return self._name

    def show(self, value: object) -> None:
        if value != self._name:
            self._name = str(value)
            self._thumbnail.show_picture(self._images.image(self._name) if self._images and value else None)
            self.remove_button.setVisible(bool(value))

    def stop(self) -> QWidget:
        return self.choose_button

    def load(self, path: Path) -> None:
        if self._images is None:
            return
        try:
            data = read_picture(path, self._side)
        except FieldError as error:
            self.failed.emit(error.message)
            return
        self.show(self._images.add_image(data))
        self._finish()

    def _choose(self) -> None:
        choose_picture(self.widget, self.load)

    def _remove(self) -> None:
        self.show("")
        self._finish()


class _Thumbnail(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._image, self._is_refused = QImage(), False
        self.setAccessibleName(name)
        self.setFixedSize(px(52), px(52))

    def show_picture(self, data: bytes | None) -> None:
        image = stored_picture(data or b"")
        self._is_refused = bool(data) and image.isNull()
        self._image = image if image.isNull() else _fitted(image, 2 * self.width())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), "field", "border")
            if self._image.isNull():
                words = _("broken") if self._is_refused else _("none")
                draw_text(painter, self.rect(), words, "muted", text_font(11), CENTRE)
                return
            place = QRect()
            place.setSize(
                self._image.size().scaled(self.size() - QSize(6, 6), Qt.AspectRatioMode.KeepAspectRatio)
            )
            place.moveCenter(self.rect().center())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(place, self._image)


def _fitted(image: QImage, side: int) -> QImage:
    size = image.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(
        size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
