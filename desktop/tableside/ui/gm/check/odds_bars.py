"""Draws a `Plot` with pyqtgraph."""

import re
from collections.abc import Iterator

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy

from tableside.dice.words import with_decimal_sign
from tableside.i18n import _
from tableside.table.core.messages import number
from tableside.table.core.plans import Plot
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.widgets.painting import CENTRE, LEFT, RIGHT, draw_text, elided, text_width

_HEADROOM = 1.02
_MARGIN = 0.6
"""Beside the middle of the outer bars, in bars."""
_MOST_NAMED = 12
_NUMBERS_AT_END = re.compile(r"( [<>]?[0-9][^ ]*){1,2}$")


class _Bars(pg.BarGraphItem):  # type: ignore[misc]
    def pixelPadding(self) -> int:
        """They have no outline, and making room for one is slow."""
        return 0


class OddsBars(pg.GraphicsView):  # type: ignore[misc]
    """It writes its own scales: a PlotWidget's axes take longer to build and to paint than all the rest."""

    picked = Signal(object)
    shown: Plot | None = None

    def __init__(self) -> None:
        super().__init__(background=colour("panel"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self._scale = QTransform()
        """The first bar stands at 0, since a total may be too large for a float."""
        self._bars, self._mark = (
            _Bars(x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush=colour(hue))
            for hue in ("bar", "accent")
        )
        self.addItem(self._bars)
        self.addItem(self._mark)

    def show_plot(self, plot: Plot | None) -> None:
        earlier, self.shown = self.shown, plot
        self._bars.setVisible(plot is not None)
        self._mark.setVisible(plot is not None and plot.marked in _places(plot))
        self.viewport().update()
        if plot is None:
            return
        if earlier is None or earlier.chances != plot.chances:
            self._bars.setOpts(x=list(range(len(plot.chances))), height=list(plot.chances))
        if plot.marked is not None and plot.marked in _places(plot):
            # A sliver keeps the mark in sight where the chance is nothing.
            height = max(plot.chances[plot.marked - plot.first], plot.top / 50)
            self._mark.setOpts(x=[plot.marked - plot.first], height=[height])
        self._fit(plot)

    def point_of(self, place: int) -> QPoint:
        return self._scale.map(QPointF(place - (self.shown.first if self.shown else 0), 0.01)).toPoint()

    def _field(self) -> QRect:
        """Where the bars stand."""
        return QRect(px(38), px(13), max(self.width() - px(38), 1), max(self.height() - px(30), 1))

    def _fit(self, plot: Plot) -> None:
        field = self._field()
        across = field.width() / (len(plot.chances) - 1 + 2 * _MARGIN)
        up = field.height() / ((plot.top or 1) * _HEADROOM)
        left = field.left() + _MARGIN * across
        self._scale = QTransform(across, 0, 0, -up, left, field.bottom() + 1)
        self._bars.setTransform(self._scale)
        self._mark.setTransform(self._scale)

    def labels(self, plot: Plot) -> Iterator[tuple[int, str, int]]:
        """Of the bars that have one: the place, the words and their room."""
        count, room = len(plot.chances), self._field().width()
        step = next((each for each in (1, 5, 10, 25, 50) if room * each / count >= px(30)), 100)
        if plot.names and count <= _MOST_NAMED:
            step = 1
        width = room * step // count - 2
        for place in _places(plot):
            if place % step == 0:
                yield place, _shortened(plot.names[place], width) if plot.names else number(place), width

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(90))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.shown:
            self._fit(self.shown)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.shown:
            with QPainter(self.viewport()) as painter:
                self._write_scales(painter, self.shown)

    def _write_scales(self, painter: QPainter, plot: Plot) -> None:
        field, font, height = self._field(), text_font(11), px(14)
        top_line = QRect(field.left(), 0, field.width() - px(2), height)
        if (beyond := mark_beyond(plot)).endswith("→"):
            draw_text(painter, top_line.translated(0, height), beyond, "accent", font, RIGHT)
        elif beyond:
            draw_text(painter, top_line, beyond, "accent", font, LEFT)
            top_line.setLeft(top_line.left() + text_width(beyond, font) + px(6))
        draw_text(painter, top_line, plot.caption, "muted", font, RIGHT)
        for part in (plot.top / 2, plot.top):
            middle = round(self._scale.dy() + self._scale.m22() * part)
            line = QRect(0, middle - height // 2, field.left() - px(2), height)
            draw_text(painter, line, _percent(part), "muted", font, RIGHT)
        for place, words, room in self.labels(plot):
            width = min(text_width(words, font), room)
            left = min(self.point_of(place).x() - width // 2, self.width() - width)
            draw_text(
                painter, QRect(left, field.bottom() + px(3), width, height), words, "muted", font, CENTRE
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown and event.button() == Qt.MouseButton.LeftButton:
            place = self.shown.first + round(self._scale.inverted()[0].map(event.position()).x())
            if place in _places(self.shown):
                self.picked.emit(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        return

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


def _places(plot: Plot) -> range:
    return range(plot.first, plot.first + len(plot.chances))


def mark_beyond(plot: Plot) -> str:
    """Points to a mark that lies outside the bars."""
    if plot.marked is None or plot.marked in _places(plot) or plot.names:
        return ""
    return f"← {number(plot.marked)}" if plot.marked < plot.first else f"{number(plot.marked)} →"


def _shortened(name: str, width: int) -> str:
    """Keeps the number that tells look-alikes apart, and a chance."""
    font, found = text_font(11), _NUMBERS_AT_END.search(name[-40:])
    if not found:
        return elided(name, font, width)
    return elided(name.removesuffix(found[0]), font, width - text_width(found[0], font)) + found[0]


def _percent(part: float) -> str:
    return _("{percent}%").format(percent=with_decimal_sign(f"{part * 100:.{int(part < 0.01)}f}"))
