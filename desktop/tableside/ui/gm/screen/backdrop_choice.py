"""Changing the backdrop of the scene that is running, by a click on the preview or a file dropped on it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.fields import FieldError
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Scene
from tableside.table.stage.scenes import set_scene_picture
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.player import Preview
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.backdrop_tiles import BackdropTiles
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.painting import elided, line_height
from tableside.ui.widgets.pictures import PICTURE_SIDE, SUFFIXES, choose_picture, read_picture
from tableside.ui.widgets.popups.popup import Popup


def _set_backdrop(desk: Desk, picture: str) -> None:
    if picture != desk.state.one(Scene).picture:
        desk.do(set_scene_picture, picture)
        desk.tell_of_delay()


def _take_file(desk: Desk, path: Path) -> None:
    try:
        picture = desk.table.ledger.add_image(read_picture(path, PICTURE_SIDE))
    except (FieldError, Refusal) as error:
        desk.told.emit(_("{file}: {problem}").format(file=path.name, problem=error), True)
    else:
        _set_backdrop(desk, picture)


class BackdropPopup(Popup):
    def __init__(self, desk: Desk, anchor: QWidget) -> None:
        super().__init__(anchor, title := _("This scene’s backdrop"))
        self._desk, self.tiles = desk, BackdropTiles(desk.table.ledger)
        self.tiles.set_value(desk.state.one(Scene).picture)
        self.tiles.picked.connect(self._take)
        self.tiles.own_wanted.connect(self._choose)
        self.column.setSpacing(px(10))
        self.column.addWidget(Label(title, size=15, bold=True))
        self.column.addWidget(self.tiles)
        self.column.addWidget(Label(_("You can also drop a picture file on the preview."), "muted", 12))
        self.place(self.column.sizeHint().boundedTo(self.screen_area.size()))
        self.show()
        self.setFocus()

    def _take(self, picture: str) -> None:
        self.close()
        _set_backdrop(self._desk, picture)

    def _choose(self) -> None:
        self.close()
        choose_picture(self._desk.window, partial(_take_file, self._desk))


class BackdropButton(Button):
    """Lies over the preview, and shows only under the pointer, a dragged file or the keyboard's focus."""

    def __init__(self, desk: Desk, preview: Preview, anchor: QWidget) -> None:
        """The choice opens under `anchor`, which leaves the preview in sight."""
        super().__init__(_("Change the backdrop"))
        self._desk, self._preview, self.awaits_drop = desk, preview, False
        desk.commands.add(
            Command(
                "backdrop",
                _("Backdrop…"),
                partial(BackdropPopup, desk, anchor),
                tip=_("Changes the picture behind the scene that is running."),
            )
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAcceptDrops(True)
        self.clicked.connect(lambda: desk.commands.run("backdrop"))
        preview.setLayout(column(self))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self._answer(event, self._file_in(event) is not None)
        self._await_drop(event.isAccepted())

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._await_drop(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self._await_drop(False)
        self._answer(event, (path := self._file_in(event)) is not None)
        if path:
            self.activateWindow()
            _take_file(self._desk, path)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self.awaits_drop or self.underMouse() or self.hasFocus()):
            return
        picture, font = self._preview.picture_rect(), text_font(12, bold=self.awaits_drop)
        band, veil = QRect(picture), colour("panel")
        if self.awaits_drop:
            veil.setAlphaF(0.9)
        else:
            band.setHeight(line_height(font) + px(8))
        words = _("Drop to make it the backdrop") if self.awaits_drop else self.text()
        with QPainter(self) as painter:
            painter.fillRect(band, veil)
            painter.setFont(font)
            painter.setPen(colour("accent" if self.awaits_drop else "text"))
            painter.drawText(band, Qt.AlignmentFlag.AlignCenter, elided(words, font, band.width() - px(8)))
            if self.awaits_drop or self.hasFocus():
                dashes = Qt.PenStyle.DashLine if self.awaits_drop else Qt.PenStyle.SolidLine
                painter.setPen(QPen(painter.pen().color(), 2, dashes))
                painter.drawRect(picture.adjusted(1, 1, -1, -1))

    def _file_in(self, event: QDropEvent) -> Path | None:
        """Returns the file that is meant as a picture. A roster or a character is left to the window."""
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        pictures = [one for one in files if one.suffix.lower() in SUFFIXES]
        is_other = not pictures and any(one.suffix.lower() in self._desk.drops for one in files)
        return None if is_other or self._desk.is_covered() else next(iter(pictures or files), None)

    def _answer(self, event: QDropEvent, takes: bool) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(takes)

    def _await_drop(self, awaits: bool) -> None:
        self.awaits_drop = awaits
        self.update()
