"""Paints a progress clock as a divided circle, for the GM and for the players alike."""

from math import cos, radians, sin

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen


def draw_wedges(painter: QPainter, box: QRectF, filled: int, segments: int, ink: QColor, rim: QColor) -> None:
    """Draws the filled segments solid and the others hollow, clockwise from the top."""
    weight, sweep = max(1, box.width() / 44), 360 / segments
    # Each is moved outwards, which opens an even gap between neighbours.
    shift = min(weight * 1.1 / sin(radians(sweep / 2)), box.width() * 0.11)
    inset = shift + weight / 2
    circle = box.adjusted(inset, inset, -inset, -inset)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for at in range(segments):
        middle = radians((at + 0.5) * sweep)
        place = circle.translated(shift * sin(middle), -shift * cos(middle))
        wedge = QPainterPath(place.center())
        wedge.arcTo(place, 90 - at * sweep, -sweep)
        wedge.closeSubpath()
        pen = QPen(ink if at < filled else rim, weight)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(ink if at < filled else Qt.BrushStyle.NoBrush)
        painter.drawPath(wedge)
    painter.restore()
