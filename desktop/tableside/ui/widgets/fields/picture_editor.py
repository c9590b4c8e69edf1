"""The editor of a picture field."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.table.core.fields import FieldError, Picture
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.editors import Editor
from tableside.ui.widgets.painting import CENTRE, draw_box, draw_text
from tableside.ui.widgets.pictures import (
    PICTURE_SIDE,
    PORTRAIT_SIDE,
    choose_picture,
    fitted,
    read_picture,
    stored_picture,
)


class Images(Protocol):
    def add_image(self, data: bytes, /) -> str: ...

    def image(self, name: str, /) -> bytes | None: ...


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
        self._image = image if image.isNull() else fitted(image, 2 * self.width())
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
