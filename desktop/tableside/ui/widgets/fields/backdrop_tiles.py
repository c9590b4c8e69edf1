"""The choice of a scene's backdrop by thumbnail: one of ours, the GM's own picture, or none."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from tableside.i18n import _
from tableside.table.core.player_view import BACKDROPS, USUAL_BACKDROP
from tableside.ui.base.backdrops import drawn_backdrop
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.painting import draw_focus_ring, elided, line_height
from tableside.ui.widgets.pictures import Images, stored_picture

_WIDTH, _HEIGHT, _GAP, _IN_A_ROW = 108, 61, 6, 4


class Tile(Button):
    """A thumbnail with its name under it. Without a picture it is an empty frame around `sign`."""

    def __init__(self, text: str, tip: str = "", backdrop: str = "", sign: str = "") -> None:
        super().__init__(text, tip=tip)
        self._backdrop, self._sign, self._image = backdrop, sign, QImage()
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(px(_WIDTH), px(_HEIGHT + 4) + line_height(text_font(12)))

    def nextCheckState(self) -> None:
        """Leaves the tick to whoever knows what the click has come to."""

    def show_image(self, image: QImage) -> None:
        how = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        self._image = image if image.isNull() else image.scaled(self._pixels(), *how)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._backdrop and self._image.size() != self._pixels():
            self._image = drawn_backdrop(self._backdrop, self._pixels())
        frame, chosen = QRect(0, 0, self.width(), px(_HEIGHT)), self.isChecked()
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(frame).adjusted(1, 1, -1, -1), px(6), px(6))
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(outline, colour("hover" if self.underMouse() else "field"))
            self._paint_inside(painter, frame, outline)
            ink = "accent" if chosen else "text" if self.underMouse() else "border"
            painter.strokePath(outline, QPen(colour(ink), 2 if chosen else 1))
            painter.setFont(font := text_font(12, bold=chosen))
            painter.setPen(colour("accent" if chosen else "text"))
            words = elided(f"✓ {self.text()}" if chosen else self.text(), font, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, words)
            if self.hasFocus():
                draw_focus_ring(painter, frame)

    def _paint_inside(self, painter: QPainter, frame: QRect, outline: QPainterPath) -> None:
        if self._image.isNull():
            place = QRect(0, 0, px(22), px(22))
            place.moveCenter(frame.center())
            draw_icon(painter, self._sign, place, colour("muted"))
            return
        part = QRect(self._image.rect().topLeft(), self._pixels())
        part.moveCenter(self._image.rect().center())
        painter.setClipPath(outline)
        painter.drawImage(frame, self._image, part)
        painter.setClipping(False)

    def _pixels(self) -> QSize:
        return QSize(px(_WIDTH), px(_HEIGHT)) * self.devicePixelRatioF()


class BackdropTiles(QWidget):
    picked = Signal(str)
    """One of `BACKDROPS`, or nothing."""
    own_wanted = Signal()

    def __init__(self, images: Images | None) -> None:
        super().__init__()
        self._images, self.value = images, ""
        self.tiles = {name: Tile(_(label), backdrop=name) for name, label in BACKDROPS.items()}
        self.own = Tile(_("Your picture…"), _("Chooses a picture file of your own."), sign="picture")
        self.own.setEnabled(images is not None)
        self.own.clicked.connect(self.own_wanted)
        usual = _("The players then get the usual one: {name}.").format(name=_(BACKDROPS[USUAL_BACKDROP]))
        self.tiles[""] = Tile(_("No backdrop"), usual, sign="cross")
        for name, tile in self.tiles.items():
            tile.clicked.connect(partial(self._pick, name))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(_GAP))
        grid.setColumnStretch(_IN_A_ROW, 1)
        for at, tile in enumerate([*map(self.tiles.__getitem__, BACKDROPS), self.own, self.tiles[""]]):
            grid.addWidget(tile, *divmod(at, _IN_A_ROW))
        self._tick()

    @property
    def chosen(self) -> Tile:
        return self.tiles.get(self.value, self.own)

    def set_value(self, value: str) -> None:
        if value != self.value:
            self.value = value
            data = self._images.image(value) if self._images and self.chosen is self.own else None
            self.own.show_image(stored_picture(data or b""))
            self._tick()

    def _pick(self, name: str, _checked: bool = False) -> None:
        self.picked.emit(name)

    def _tick(self) -> None:
        for tile in (*self.tiles.values(), self.own):
            tile.setChecked(tile is self.chosen)
