"""The editor of a scene's picture, which can be one of our backdrops."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from tableside.table.core.fields import FieldError, Picture
from tableside.table.core.state import Refusal
from tableside.ui.widgets.cover import Cover
from tableside.ui.widgets.fields.backdrop_tiles import BackdropTiles
from tableside.ui.widgets.fields.editors import Editor
from tableside.ui.widgets.pictures import PICTURE_SIDE, Images, choose_picture, read_picture
from tableside.ui.widgets.popups.popup import Popup


class BackdropEditor(Editor[BackdropTiles]):
    failed = Signal(str)

    stands_alone = True

    def __init__(self, field: Picture, name: str, images: Images | None) -> None:
        super().__init__(field, BackdropTiles(images))
        self._images = images
        self.widget.setAccessibleName(name)
        self.widget.picked.connect(self._take)
        self.widget.own_wanted.connect(self._choose)

    def typed(self) -> object:
        return self.widget.value

    def show(self, value: object) -> None:
        self.widget.set_value(str(value))

    def stop(self) -> QWidget:
        return self.widget.chosen

    def _take(self, name: str) -> None:
        self.show(name)
        self._finish()

    def _load(self, path: Path) -> None:
        try:
            if self._images:
                self._take(self._images.add_image(read_picture(path, PICTURE_SIDE)))
        except (FieldError, Refusal) as error:
            self.failed.emit(str(error))

    def _choose(self) -> None:
        popup = self.widget.window()
        if not (isinstance(popup, Popup) and (home := popup.parentWidget())):
            choose_picture(self.widget, self._load)
            return
        # A dialog would close the popup, both as it opens and as it closes.
        popup.hide()
        dialog = choose_picture(home, self._load)
        dialog.finished.connect(partial(self._come_back, popup))

    def _come_back(self, popup: Popup, _result: int) -> None:
        cover = (popup.parentWidget() or popup).findChild(Cover)
        # Closing keeps what was typed, where showing would put it over the cover.
        QTimer.singleShot(0, popup, popup.close if cover and cover.covering else popup.show_again)
