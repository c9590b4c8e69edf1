"""The plot of resistances: a row for each person, so that no two lines have to be told apart."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.charts.latest_chart import LatestChart
from tableside.table.charts.resistance_chart import Span, TrueChart, bar_names
from tableside.table.core.records import Change
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.people_list import Name
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import RIGHT, draw_text, one_line, text_width
from tableside.ui.widgets.row_list import RowList

_HUES = ("body", "mind", "spirit")


@dataclass(frozen=True)
class LineRow:
    name: Name
    runs: list[list[Span]]
    last: str
    rounds: list[float]
    hue: str
    name_width: int


def _field(rect: QRect, name_width: int) -> QRect:
    """The part of a row that its line is drawn in."""
    return rect.adjusted(min(rect.width() // 2, max(name_width + px(8), px(60))), px(3), -px(50), -px(2))


class LineList(RowList[LineRow]):
    def __init__(self, chart: TrueChart, names: list[str]) -> None:
        super().__init__(_("Resistance plot"))
        self.chart, self.names, self.chosen = chart, names, 0
        self.name_width = 0
        if names:
            self.advice = _("Whoever you add in Initiative gets a line here.")
        else:
            self.advice = _("This game has no resistances to plot.")

    def height_of(self, id: str) -> int:
        return px(24)

    def name_of(self, id: str) -> Name:
        one = self.chart.rows[id]
        return Name(one.name, "", one.hero, one.hidden, out=False, away=False)

    def row_for(self, id: str) -> LineRow:
        one, name = self.chart.rows[id], self.names[self.chosen]
        return LineRow(
            self.name_of(id),
            list(self.chart.runs(one, name)),
            one.last_label(name),
            self.chart.round_places(),
            _HUES[self.chosen % len(_HUES)],
            self.name_width,
        )

    def words(self, row: LineRow) -> str:
        values = [span.label or "–" for run in row.runs for span in run]
        return f"{row.name.text}: {' → '.join(values[-20:])}"

    def paint_row(self, painter: QPainter, rect: QRect, row: LineRow) -> None:
        field = _field(rect, row.name_width)
        _draw_name(painter, QRect(rect.x(), rect.y(), field.x() - rect.x() - px(4), rect.height()), row.name)
        end = QRect(field.right() + px(2), rect.y(), rect.right() - field.right() - px(2), rect.height())
        draw_text(painter, end, row.last or "–", font=text_font(12), align=RIGHT)
        painter.fillRect(field, colour("track"))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for run in row.runs:
            _draw_run(painter, QRectF(field), run, row.hue)
        painter.restore()
        for place in row.rounds:
            painter.fillRect(
                field.x() + round(place * field.width()), rect.y(), 1, rect.height(), colour("bar")
            )


def _draw_name(painter: QPainter, rect: QRect, name: Name) -> None:
    """Shortened at the end, but for the number that tells look-alikes apart."""
    if name.width() > rect.width():
        room = rect.width() - (name.width() - text_width(name.text, name.font())) - 1
        words, _space, last = one_line(name.text).rpartition(" ")
        start, number = (words, f" {last}") if words and last.isdecimal() else (one_line(name.text), "")
        room -= text_width(number, name.font())
        short = QFontMetrics(name.font()).elidedText(start, Qt.TextElideMode.ElideRight, room)
        name = replace(name, text=short + number)
    name.draw(painter, rect)


def _draw_run(painter: QPainter, field: QRectF, run: list[Span], hue: str) -> None:
    def at(place: float, height: float) -> QPointF:
        return QPointF(field.x() + place * field.width(), field.bottom() - height * field.height())

    edge = [at(place, span.height) for span in run for place in (span.start, span.end)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(hue))
    painter.drawPolygon(QPolygonF([at(run[0].start, 0), *edge, at(run[-1].end, 0)]))
    painter.setPen(QPen(colour("text"), 1.2))
    painter.drawPolyline(QPolygonF(edge))


class _Rounds(QWidget):
    def __init__(self, lines: LineList) -> None:
        super().__init__()
        self._lines = lines
        self.setFixedHeight(px(15))
        self.setAccessibleName(_("Rounds"))

    def paintEvent(self, event: QPaintEvent) -> None:
        field, font = _field(self._lines.viewport().rect(), self._lines.name_width), text_font(11)
        width = max(field.width(), 1)
        with QPainter(self) as painter:
            draw_text(painter, QRect(0, 0, field.x(), self.height()), _("Round"), "muted", font)
            for place, label in self._lines.chart.round_labels(
                lambda text: (text_width(text, font) + 5) / width
            ):
                left = field.x() + round(place * width)
                draw_text(painter, QRect(left, 0, self.width() - left, self.height()), label, "muted", font)


class ResistanceLines(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._latest: LatestChart | None = None
        self.list = LineList(TrueChart(desk.state.game), bar_names(desk.state.game))
        self.chips = Chips(_("Which resistance"), fixed=True)
        self.stretch = Label("", "muted", 12, align="right")
        self._rounds = _Rounds(self.list)
        self.setLayout(column(row(self.chips, self.stretch), self._rounds, self.list))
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
        chart = self.list.chart = self._latest.chart
        self.list.name_width = max((self.list.name_of(id).width() for id in chart.rows), default=0)
        names = enumerate(self.list.names)
        self.chips.set_chips([Chip(str(index), name, index == self.list.chosen) for index, name in names])
        fight = _("last fight") if self._latest.is_over else _("this fight")
        self.stretch.set(fight if chart.is_fight else _("no fight"))
        self._rounds.setVisible(bool(chart.rounds))
        self._rounds.update()
        self.list.show_rows(sorted(chart.rows, key=lambda id: (not chart.rows[id].hero, len(id), id)))
