"""Paints a canvas, at any size."""

from collections.abc import Iterable
from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient, QRegion, QTransform

from tableside.ui.base.wedges import draw_wedges
from tableside.ui.player.appearance import Palette
from tableside.ui.player.canvas import (
    HEIGHT,
    TITLE_GROUND,
    Box,
    Canvas,
    DieBody,
    Image,
    Mark,
    Plate,
    Rays,
    Sign,
    SignKind,
    Stroke,
    Wedges,
    Words,
)
from tableside.ui.player.changes import RING, RISE, difference, reach
from tableside.ui.player.die_shapes import Path, die_shape
from tableside.ui.player.large_letters import LARGE, draw_large
from tableside.ui.player.lettering import shaped
from tableside.ui.player.picture_store import PictureStore
from tableside.ui.player.shading import dimming

_SIGN_STROKES: dict[SignKind, tuple[Path, ...]] = {
    "tick": (((-0.82, 0.08), (-0.26, 0.62), (0.82, -0.6)),),
    "cross": (((-0.64, -0.64), (0.64, 0.64)), ((-0.64, 0.64), (0.64, -0.64))),
    "arrow": (((-0.8, 0), (0.8, 0)), ((0.2, -0.6), (0.8, 0), (0.2, 0.6))),
}
_TURNS = [tau * step / 56 for step in range(56)]
_SIGN_SHAPES: dict[SignKind, Path] = {
    "heart": tuple(
        (sin(turn) ** 3, (5 * cos(2 * turn) + 2 * cos(3 * turn) + cos(4 * turn) - 13 * cos(turn) - 2.5) / 16)
        for turn in _TURNS
    ),
    "diamond": ((0, -1), (1, 0), (0, 1), (-1, 0)),
    "spark": tuple((1.15 * sin(turn) ** 3, 1.15 * cos(turn) ** 3) for turn in _TURNS),
}
_RAYS = 18


def onto(canvas: Canvas, area: QRect) -> QTransform:
    """Returns the transform from the canvas to the largest place for it in the middle of `area`."""
    scale = min(area.width() / canvas.width, area.height() / HEIGHT)
    left = area.left() + (area.width() - canvas.width * scale) / 2
    top = area.top() + (area.height() - HEIGHT * scale) / 2
    return QTransform(scale, 0, 0, scale, left, top)


def pixels_of(box: Box, canvas: Canvas, area: QRect) -> QRect:
    return onto(canvas, area).mapRect(QRectF(*box)).toAlignedRect().adjusted(-1, -1, 1, 1)


def pixels_in(region: QRegion, canvas: Canvas, area: QRect) -> QRegion:
    return onto(canvas, area).map(region)


def changed_pixels(before: Canvas | None, after: Canvas, area: QRect, arriving: bool) -> QRegion:
    if before is None or (before.width, before.scenery) != (after.width, after.scenery):
        return QRegion(area)
    return pixels_in(difference(before, after, arriving), after, area)


def paint_canvas(
    painter: QPainter,
    area: QRect,
    stale: QRegion,
    canvas: Canvas,
    colours: Palette,
    picture_store: PictureStore,
    arrival: float,
    time_left: float,
) -> None:
    """Paints the canvas into `area`, of which only `stale` needs it.

    `arrival` runs from 0 to 1, and `time_left` from 1 to 0.
    """
    pixels = area.size() * painter.device().devicePixelRatio()
    backdrop = picture_store.backdrop(canvas.scenery.name, pixels, colours["shade"])
    painter.drawPixmap(area, backdrop.pixmap)
    if canvas.scenery.dimmed:
        painter.fillRect(area, dimming(colours["shade"]))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setTransform(onto(canvas, area), True)
    wanted = onto(canvas, area).inverted()[0].map(stale)
    marks = _within(wanted, canvas.marks)
    if not backdrop.is_bright:
        marks = [one for one in marks if not (isinstance(one, Plate) and one.fill == TITLE_GROUND)]
    _paint_marks(painter, marks, colours, picture_store)
    if timer := canvas.timer_box:
        _plate(painter, Plate(timer, "track", timer.height / 2), colours)
        if time_left > 0:
            left = timer.without(right=timer.width * (1 - time_left))
            _plate(painter, Plate(left, "accent", timer.height / 2), colours)
    if arrival < 1 and canvas.latest_box:
        if canvas.beat_colour:
            spread = (RING - 4) * arrival
            painter.setOpacity(1 - arrival**2)
            painter.setPen(_pen(colours[canvas.beat_colour], 8))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(
                QRectF(*canvas.latest_box.inset(-spread, -spread)), 20 + spread, 20 + spread
            )
        painter.setOpacity(arrival)
        painter.translate(0, RISE * (1 - arrival))
        wanted.translate(0, -round(RISE * (1 - arrival)))
    if arrival > 0:
        _paint_marks(painter, _within(wanted, canvas.latest), colours, picture_store)
    painter.restore()


def _within(region: QRegion, marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if region.intersects(reach(mark))]


def _paint_marks(
    painter: QPainter, marks: Iterable[Mark], colours: Palette, picture_store: PictureStore
) -> None:
    scale = painter.deviceTransform().m11()
    for mark in marks:
        match mark:
            case Words() if mark.size * scale >= LARGE:
                start = QPointF(mark.box.left, mark.box.bottom)
                draw_large(painter, start, mark.text, mark.size, mark.bold, colours[mark.colour])
            case Words():
                runs, ascent = shaped(mark.text, mark.size, mark.bold)
                painter.setPen(colours[mark.colour])
                for run in runs:
                    painter.drawGlyphRun(QPointF(mark.box.left, mark.box.bottom - ascent), run)
            case Rays():
                _rays(painter, mark, colours[mark.colour])
            case Wedges():
                ink, rim = colours["accent"], colours["quiet"]
                draw_wedges(painter, QRectF(*mark.box), mark.filled, mark.segments, ink, rim)
            case Plate():
                _plate(painter, mark, colours)
            case Sign():
                _sign(painter, mark, colours[mark.colour])
            case DieBody():
                _die(painter, mark, colours)
            case Image():
                _image(painter, mark, colours, picture_store)
            case Stroke():
                painter.setPen(_pen(colours[mark.colour], mark.weight))
                painter.drawPolyline([QPointF(*point) for point in mark.points])


def _pen(colour: QColor, weight: float) -> QPen:
    return QPen(colour, weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _placed(path: Path, box: Box) -> list[QPointF]:
    centre, middle, radius = box.centre, box.middle, box.width / 2
    return [QPointF(centre + x * radius, middle + y * radius) for x, y in path]


def _plate(painter: QPainter, plate: Plate, colours: Palette) -> None:
    if plate.outline:
        painter.setPen(_pen(colours[plate.outline], 3))
    else:
        # A panel needs an edge where the picture behind it has its own colour.
        painter.setPen(_pen(colours["edge"], 1) if plate.fill == "panel" else Qt.PenStyle.NoPen)
    painter.setBrush(colours[plate.fill] if plate.fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(*plate.box), plate.radius, plate.radius)


def _image(painter: QPainter, image: Image, colours: Palette, picture_store: PictureStore) -> None:
    """Paints a picture pixel for pixel, since scaling at each repaint would cost more than all the rest."""
    place = painter.deviceTransform().mapRect(QRectF(*image.box))
    pixmap = picture_store.pixmap(image, place.size().toSize(), colours["panel"])
    if pixmap is None:
        _plate(painter, Plate(image.box, "inset", image.radius), colours)
        return
    ratio = painter.device().devicePixelRatio()
    corner = painter.transform().map(QPointF(image.box.left, image.box.top))
    painter.save()
    painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawPixmap((corner * ratio).toPoint(), pixmap)
    painter.restore()


def _sign(painter: QPainter, sign: Sign, colour: QColor) -> None:
    if strokes := _SIGN_STROKES.get(sign.kind):
        painter.setPen(_pen(colour, sign.box.width * 0.17))
        for stroke in strokes:
            painter.drawPolyline(_placed(stroke, sign.box))
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if sign.kind == "dot":
        painter.drawEllipse(QRectF(*sign.box))
    else:
        painter.drawPolygon(_placed(_SIGN_SHAPES[sign.kind], sign.box))


def _rays(painter: QPainter, rays: Rays, colour: QColor) -> None:
    glow, faint = QRadialGradient(0, 0, 1), QColor(colour)
    for share, opacity in ((0.1, 0.55), (1, 0)):
        faint.setAlphaF(opacity)
        glow.setColorAt(share, faint)
    painter.save()
    painter.translate(rays.box.centre, rays.box.middle)
    painter.scale(rays.box.width / 2, rays.box.height / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    for ray in range(_RAYS):
        edges = (tau * (ray + side) / _RAYS for side in (-0.22, 0.22))
        painter.drawPolygon([QPointF(), *(QPointF(sin(turn), cos(turn)) for turn in edges)])
    painter.restore()


def _die(painter: QPainter, die: DieBody, colours: Palette) -> None:
    shape = die_shape(die.sides)
    weight = max(1.5, die.box.width / 52)
    box = die.box.inset(weight / 2, weight / 2)
    rim = _pen(colours["accent" if die.kept else "quiet"], weight)
    outline = _placed(shape.outline, box)
    painter.setBrush(colours["accent_wash" if die.kept else "inset"])
    if die.faceted:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawPolygon(outline)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(_pen(colours["facet" if die.kept else "track"], weight * 0.7))
        for edge in shape.edges:
            painter.drawPolyline(_placed(edge, box))
        painter.drawPolygon(_placed(shape.front, box))
    painter.setPen(rim)
    painter.drawPolygon(outline)
