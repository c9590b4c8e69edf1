"""Draws a `Plot` with pyqtgraph."""

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy

from tableside.dice.words import with_decimal_sign
from tableside.i18n import _
from tableside.table.messages import number
from tableside.table.plans import Plot
from tableside.ui.plain_text import in_reading_order, tamed
from tableside.ui.theme import colour, px, text_font
from tableside.ui.widgets.painting import RIGHT, draw_text

_HEADROOM = 1.02


class OddsBars(pg.GraphicsView):  # type: ignore[misc]
    """Not a PlotWidget, whose hidden axes and forms take twice as long to build."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(background=colour("panel"))
        self.shown: Plot | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._view = pg.ViewBox(enableMouse=False, enableMenu=False)
        self._view.disableAutoRange()
        self._left, self._bottom = (_axis(side, self._view) for side in ("left", "bottom"))
        self._left.setWidth(px(38))
        self._bottom.setHeight(px(17))
        grid = pg.GraphicsLayout()
        grid.setContentsMargins(0, px(13), 0, 0)
        grid.setSpacing(0)
        grid.addItem(self._left, 0, 0)
        grid.addItem(self._view, 0, 1)
        grid.addItem(self._bottom, 1, 1)
        self.setCentralItem(grid)
        self._bars = pg.BarGraphItem(x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush=colour("bar"))
        self._mark = pg.BarGraphItem(
            x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush=colour("accent")
        )
        self._view.addItem(self._bars)
        self._view.addItem(self._mark)

    def show_plot(self, plot: Plot | None) -> None:
        earlier, self.shown = self.shown, plot
        if (earlier and earlier.caption) != (plot and plot.caption):
            self.viewport().update()  # The caption is no item of the scene.
        self.centralWidget.setVisible(plot is not None)
        if plot is None:
            return
        places = range(plot.first, plot.first + len(plot.chances))
        if earlier is None or (earlier.first, earlier.chances) != (plot.first, plot.chances):
            self._bars.setOpts(x=list(places), height=list(plot.chances))
        marked = plot.marked if plot.marked is not None and plot.marked in places else None
        # A sliver keeps the mark in sight where the chance is nothing.
        height = 0.0 if marked is None else max(plot.chances[marked - plot.first], plot.top / 50)
        self._mark.setOpts(x=[plot.first if marked is None else marked], height=[height])
        if earlier is None or _frame(earlier) != _frame(plot):
            across, up = (places[0] - 0.6, places[-1] + 0.6), (0, plot.top * _HEADROOM)
            self._view.setRange(xRange=across, yRange=up, padding=0)
            # Left until it is painted, the new scale would ask for a second painting.
            self._view.prepareForPaint()
            self._left.setTicks([[(part, _percent(part)) for part in (plot.top / 2, plot.top)]])
            self._label_bars()

    def point_of(self, place: int) -> QPoint:
        point: QPoint = self.mapFromScene(self._view.mapViewToScene(QPointF(place, 0.01)))
        return point

    def _label_bars(self) -> None:
        if (plot := self.shown) is None:
            return
        count, room = len(plot.chances), max(self.width() - px(38), 1)
        if plot.names and count <= 12:
            ticks = [(place, _tick(name, room // count - 2)) for place, name in enumerate(plot.names)]
        else:
            step = next((each for each in (1, 5, 10, 25, 50) if room * each / count >= px(30)), 100)
            places = [place for place in range(plot.first, plot.first + count) if place % step == 0]
            ticks = [
                (place, _tick(plot.names[place], px(60)) if plot.names else number(place)) for place in places
            ]
        self._bottom.setTicks([ticks])

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(90))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "shown" in self.__dict__:
            self._label_bars()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.shown:
            with QPainter(self.viewport()) as painter:
                line = self.viewport().rect().adjusted(0, 0, -px(2), 0)
                line.setHeight(px(14))
                draw_text(painter, line, self.shown.caption, "muted", text_font(11), RIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown and event.button() == Qt.MouseButton.LeftButton:
            place = round(self._view.mapSceneToView(self.mapToScene(event.position().toPoint())).x())
            if 0 <= place - self.shown.first < len(self.shown.chances):
                self.picked.emit(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        return

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        return

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()


def _axis(side: str, view: pg.ViewBox) -> pg.AxisItem:
    axis = pg.AxisItem(side, pen=pg.mkPen(None), textPen=colour("muted"), linkView=view)
    axis.setStyle(tickLength=0, tickAlpha=0, tickFont=text_font(11), hideOverlappingLabels=False)
    return axis


def _frame(plot: Plot) -> object:
    """All that the axes depend on."""
    return plot.first, len(plot.chances), plot.top, plot.names


def _tick(name: str, width: int) -> str:
    # The end of a name may hold the number that tells look-alikes apart.
    line = tamed(name if len(name) <= 200 else name[:100] + name[-100:])
    return in_reading_order(QFontMetrics(text_font(11)).elidedText(line, Qt.TextElideMode.ElideMiddle, width))


def _percent(part: float) -> str:
    return _("{percent}%").format(percent=with_decimal_sign(f"{part * 100:.{int(part < 0.01)}f}"))
