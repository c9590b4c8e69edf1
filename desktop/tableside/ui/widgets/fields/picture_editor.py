"""The editor of a portrait."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QPushButton, QWidget

from tableside.i18n import _
from tableside.table.core.fields import FieldError, Picture
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.editors import Editor
from tableside.ui.widgets.lines import row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.pictures import (
    Images,
    choose_picture,
    fitted,
    read_picture,
    stored_picture,
)


class PictureEditor(Editor[QWidget]):
    """A button that shows the picture and chooses another, with one in its corner that removes it."""

    failed = Signal(str)

    def __init__(self, field: Picture, name: str, images: Images | None) -> None:
        super().__init__(field, QWidget())
        self._images, self._name = images, ""
        self._invitation = _("Choose a\npicture…")
        self.choose_button = _Frame(self._invitation, QSize(px(81), px(81)))
        self.choose_button.setAccessibleName(name)
        self.choose_button.setToolTip(plain_tooltip(_("Choose a picture")))
        self.choose_button.setEnabled(images is not None)
        self.choose_button.clicked.connect(self._choose)
        self.widget.setLayout(row(self.choose_button, None))
        self.remove_button = Button(icon="cross", name=_("Remove the picture"))
        self.remove_button.setParent(self.widget)
        self.remove_button.setGeometry(self.choose_button.width() - px(24), px(2), px(22), px(22))
        self.remove_button.clicked.connect(self._remove)
        self.remove_button.hide()

    def typed(self) -> object:
        return self._name

    def show(self, value: object) -> None:
        if value == self._name:
            return
        self._name, button = str(value), self.choose_button
        data = self._images.image(self._name) if self._images and value else None
        image = stored_picture(data or b"")
        if image.isNull():
            button.setIcon(QIcon())
            button.setText(_("Damaged\npicture") if data else self._invitation)
        else:
            button.setIcon(QPixmap.fromImage(fitted(image, 2 * button.width())))
            button.setText("")
        self.remove_button.setVisible(bool(value))

    def stop(self) -> QWidget:
        return self.choose_button

    def load(self, path: Path) -> None:
        if self._images is None:
            return
        try:
            data = read_picture(path)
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


class _Frame(QPushButton):
    def __init__(self, text: str, size: QSize) -> None:
        super().__init__(text)
        self.setObjectName("picture")
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFont(text_font(12))
        self.setFixedSize(size)
        self.setIconSize(size - QSize(px(6), px(6)))
