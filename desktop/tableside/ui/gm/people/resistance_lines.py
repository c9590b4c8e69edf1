"""The plot of resistances: a row for each person, so that no two lines have to be told apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QRect
from PySide6.QtGui import QHelpEvent, QPainter, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from tableside.i18n import _
from tableside.table.charts.latest_chart import LatestChart
from tableside.table.charts.resistance_chart import Span, TrueChart, bar_names
from tableside.table.core.records import Change
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.names import Name
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import text_width
from tableside.ui.widgets.plots.plot_view import PlotView, axis_font
from tableside.ui.widgets.row_list import RowList

_HUES = ("body", "mind", "spirit")

_Box = tuple[float, float, float, float]
"""Left, right, top and bottom."""


@dataclass(frozen=True)
class LineRow:
    name: Name
    runs: list[list[Span]]
    last: str


class Lanes(PlotView):
    """The lines of the rows in view, under an axis of rounds. Down the plot, a unit is a pixel."""

    def __init__(self, rows: "LineList") -> None:
        super().__init__()
        self._rows = rows
        self.setParent(rows)
        self.setAccessibleName(_("Rounds"))
        self.ci.setContentsMargins(px(4), 0, 0, 0)
        self.field.invertY()
        self.round_axis = self.add_axis("top", overhang=px(4))
        self.value_axis = self.add_axis("right", overhang=0)
        self.value_axis.setTextPen(colour("text"))
        self.value_axis.setTickFont(text_font(12))
        self._tracks, self._fills = (
            pg.BarGraphItem(x=[0], width=0, height=0, pen=pg.mkPen(None), brush=colour("track"))
            for _each in range(2)
        )
        self._edges = pg.PlotCurveItem(pen=colour("text"))
        self._rounds = pg.PlotCurveItem(pen=colour("bar"))
        for item in (self._tracks, self._fills, self._edges, self._rounds):
            self.field.addItem(item)

    def show_lanes(self, lanes: Sequence[tuple[QRect, LineRow]], hue: str) -> None:
        """Draws each row's line at the height of the row's rectangle."""
        chart, height = self._rows.chart, self._rows.viewport().height()
        values = text_width("00 / 00", text_font(12))
        values = max([values, *(text_width(one.last, text_font(12)) for _rect, one in lanes)])
        self.value_axis.setWidth(values + px(5))
        self.round_axis.setHeight(self.height() - height)
        self.ci.layout.activate()
        self.field.setRange(xRange=(0, 1), yRange=(0, max(height, 1)), padding=0)
        self.value_axis.setTicks([[(rect.center().y() + 1, one.last or "–") for rect, one in lanes]])
        width = max(self.field.width(), 1)
        labels = chart.round_labels(lambda text: (text_width(text, axis_font()) + px(6)) / width)
        self.round_axis.setTicks([list(labels)])
        foot = lanes[-1][0].bottom() if lanes else 0
        marks = [(place, y) for place in chart.round_places() for y in (0, foot)]
        self._rounds.setData([x for x, _y in marks], [y for _x, y in marks], connect="pairs")
        self._show_lines(lanes, hue)

    def _show_lines(self, lanes: Sequence[tuple[QRect, LineRow]], hue: str) -> None:
        tracks: list[_Box] = []
        fills: list[_Box] = []
        edges: list[tuple[float, float]] = []
        for rect, one in lanes:
            top, foot = rect.top() + px(3), rect.top() + rect.height() - px(2)
            tracks.append((0, 1, top, foot))
            for run in one.runs:
                for span in run:
                    level = foot - span.height * (foot - top)
                    fills.append((span.start, span.end, level, foot))
                    edges += [(span.start, level), (span.end, level)]
                edges.append((nan, nan))
        _show_boxes(self._tracks, tracks, "track")
        _show_boxes(self._fills, fills, hue)
        self._edges.setData([x for x, _y in edges], [y for _x, y in edges], connect="finite")

    def wheelEvent(self, event: QWheelEvent) -> None:
        QApplication.sendEvent(self._rows.verticalScrollBar(), event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            names = self._rows.viewport()
            beside = QPoint(1, names.mapFromGlobal(event.globalPos()).y())
            return QApplication.sendEvent(names, QHelpEvent(event.type(), beside, event.globalPos()))
        return bool(super().viewportEvent(event))


def _show_boxes(item: pg.BarGraphItem, boxes: Sequence[_Box], hue: str) -> None:
    item.setVisible(bool(boxes))
    if boxes:
        x0, x1, y0, y1 = zip(*boxes, strict=True)
        item.setOpts(x=None, width=None, height=None, x0=x0, x1=x1, y0=y0, y1=y1, brush=colour(hue))


class LineList(RowList[LineRow]):
    """The names, as a list that scrolls and that a screen reader can read, with the plot in its margin."""

    def __init__(self, chart: TrueChart, names: list[str], hues: Sequence[str] = ()) -> None:
        super().__init__(_("Resistance chart"))
        self.chart, self.names, self.chosen = chart, names, 0
        self._name_width, self._hues = 0, hues or _HUES
        self.lanes = Lanes(self)
        self._heading = Label(_("Round"), "muted", 11)
        self._heading.setParent(self)
        if names:
            self.advice = _("Whoever you add in Initiative gets a line here.")
        else:
            self.advice = _("This game has no resistances to draw.")

    def height_of(self, id: str) -> int:
        return px(24)

    def name_of(self, id: str) -> Name:
        one = self.chart.rows[id]
        return Name(one.name, "", one.hero, one.hidden, out=False)

    def row_for(self, id: str) -> LineRow:
        one, name = self.chart.rows[id], self.names[self.chosen]
        return LineRow(self.name_of(id), list(self.chart.runs(one, name)), one.last_label(name))

    def words(self, row: LineRow) -> str:
        values = [span.label or "–" for run in row.runs for span in run]
        return f"{row.name.text}: {' → '.join(values[-20:])}"

    def paint_row(self, painter: QPainter, rect: QRect, row: LineRow) -> None:
        row.name.draw(painter, rect)

    def show_chart(self, chart: TrueChart) -> None:
        self.chart = chart
        self._name_width = max((self.name_of(id).width() for id in chart.rows), default=0)
        self.show_rows(sorted(chart.rows, key=lambda id: (not chart.rows[id].hero, len(id), id)))
        self._place_plot()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        # `resizeEvent` is told only of the viewport, which may stay squeezed to nothing by its margin.
        if event.type() == QEvent.Type.Resize:
            self._place_plot()
        return handled

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_plot()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_plot()

    def _place_plot(self) -> None:
        bar = self.verticalScrollBar()
        whole = self.width() - bar.sizeHint().width() * bar.isVisibleTo(self)
        names = min(whole // 2, max(self._name_width + px(4), px(56))) if self.ids else whole
        above = px(17) if self.ids and self.chart.rounds else 0
        self.setViewportMargins(0, above, whole - names, 0)
        view, margins = self.viewport().geometry(), self.viewportMargins()
        self._heading.setGeometry(0, 0, view.width(), margins.top())
        self.lanes.setGeometry(view.width(), 0, margins.right(), margins.top() + view.height())
        self.lanes.setVisible(bool(self.ids))
        lanes = [(rect, self.row(self.ids[place])) for place, rect in self._in_view()]
        self.lanes.show_lanes(lanes, self._hues[self.chosen % len(self._hues)])


class ResistanceLines(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._latest: LatestChart | None = None
        game = desk.state.game
        self.list = LineList(TrueChart(game), bar_names(game), [track.hue for track in game.tracks])
        self.chips = Chips(_("Which resistance"), fixed=True)
        self.stretch = Label("", "muted", 12, align="right")
        self.setLayout(column(row(self.chips, self.stretch), self.list))
        self.chips.pressed.connect(self._choose)
        desk.changed.connect(self._follow)

    def wake(self) -> None:
        self._latest = LatestChart(self._desk.state, self._desk.table.ledger)
        self._show()

    def rest(self) -> None:
        self._latest = None

    def _choose(self, id: str) -> None:
        self.list.chosen = int(id)
        self._show()

    def _follow(self, change: Change) -> None:
        if self._latest and self._latest.follow(self._desk.state, change):
            self._show()

    def _show(self) -> None:
        if not (self._latest and self.list.names):
            return
        chart = self._latest.chart
        names = enumerate(self.list.names)
        self.chips.set_chips([Chip(str(index), name, index == self.list.chosen) for index, name in names])
        fight = _("last fight") if self._latest.is_over else _("this fight")
        self.stretch.set(fight if chart.is_fight else _("no fight"))
        self.list.show_chart(chart)
