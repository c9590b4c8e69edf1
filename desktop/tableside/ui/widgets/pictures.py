"""Choosing a picture from a file, making it small enough to keep in a campaign, and reading it back."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QBuffer, QFileInfo, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader, QImageWriter
from PySide6.QtWidgets import QFileDialog, QWidget

from tableside.i18n import _
from tableside.table.core.fields import FieldError
from tableside.table.core.limits import IMAGE_MEGAPIXELS
from tableside.ui.widgets.popups.file_chooser import choose_file

PORTRAIT_SIDE, PICTURE_SIDE = 512, 1920
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_MOST_MEGABYTES = 40
_MOST_MEGAPIXELS = 60
_SIGNATURES = {b"\x89PNG": b"png", b"\xff\xd8": b"jpeg"}


class Images(Protocol):
    def add_image(self, data: bytes, /) -> str: ...

    def image(self, name: str, /) -> bytes | None: ...


def choose_picture(parent: QWidget, then: Callable[[Path], object]) -> QFileDialog:
    patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
    return choose_file(parent, _("Choose a picture"), _("Pictures") + f" ({patterns})", then)


def read_picture(path: Path, side: int = PORTRAIT_SIDE) -> bytes:
    """Returns the file's picture, upright and as `packed` makes it. Raises `FieldError` if it cannot."""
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
    """Returns the pixels alone, at most `side` each way: a JPEG, or a PNG where some are transparent."""
    _check_size(image.size())
    if max(image.width(), image.height()) > side:
        image = fitted(image, side)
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
    """Decodes a picture kept in a campaign.

    The image is null unless it is a PNG or JPEG within the limits. Its size is read before its pixels are.
    """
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


def fitted(image: QImage, side: int) -> QImage:
    size = image.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
    return image.scaled(
        size, Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
