"""Draws a `Plot` with pyqtgraph."""

import re
from collections.abc import Iterator

import pyqtgraph as pg
from PySide6.QtCore import QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from tableside.dice.words import with_decimal_sign
from tableside.i18n import _
from tableside.table.core.messages import number
from tableside.table.rolls.kind import Plot
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, px
from tableside.ui.widgets.painting import elided, elided_name, plain_tooltip, text_width
from tableside.ui.widgets.plots.plot_view import PlotView, axis_font

_HEADROOM = 1.02
_MARGIN = 0.6
"""Beside the middle of the outer bars, in bars."""
_MOST_NAMED = 12
_STEPS = (1, 5, 10, 25, 50, 100)
_FEWEST_LETTERS = 4
"""Of a shortened name, to be read."""
_CHANCE_AT_END = re.compile(r" · [^·]*$")


class OddsBars(PlotView):
    """A bar for each chance. The first stands at 0, since a total may be too large for a float."""

    picked = Signal(object)
    shown: Plot | None = None

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.ci.setContentsMargins(0, px(14), 0, 0)
        self.chance_axis = self.add_axis("left", overhang=px(14))
        self.chance_axis.setWidth(px(38))
        self.place_axis = self.add_axis("bottom", overhang=px(38))
        self.place_axis.setHeight(px(17))
        self._bars, self._mark = (
            pg.BarGraphItem(x=[0], height=[0], width=0.84, pen=pg.mkPen(None), brush=colour(hue))
            for hue in ("bar", "accent")
        )
        self._shares: list[QGraphicsSimpleTextItem] = []
        self.field.addItem(self._bars)
        self.field.addItem(self._mark)
        self._caption, self._beyond = self._add_text("muted"), self._add_text("accent")
        self.field.sigResized.connect(self._fit_words)

    def _add_text(self, tone: str) -> QGraphicsSimpleTextItem:
        text = QGraphicsSimpleTextItem(self.ci)
        text.setFont(axis_font())
        text.setBrush(colour(tone))
        text.setZValue(1)
        return text

    def show_plot(self, plot: Plot | None) -> None:
        self.shown = plot
        self.ci.setVisible(plot is not None)
        self.setToolTip(
            plain_tooltip("\n".join(plot.names) if plot and len(plot.names) <= _MOST_NAMED else "")
        )
        if plot is None:
            return
        count, top = len(plot.chances), plot.top or 1
        self._bars.setOpts(x=list(range(count)), height=list(plot.chances), brushes=_brushes(plot))
        # Outcomes have their chances written over them.
        self.chance_axis.setWidth(px(38) if plot.first_passing is None else 1)
        self._mark.setVisible(plot.marked in _places(plot))
        if plot.marked is not None and plot.marked in _places(plot):
            # A sliver keeps the mark in sight where the chance is nothing.
            height = max(plot.chances[plot.marked - plot.first], top / 50)
            self._mark.setOpts(x=[plot.marked - plot.first], height=[height])
        self.field.setRange(xRange=(-_MARGIN, count - 1 + _MARGIN), yRange=(0, top * _HEADROOM), padding=0)
        self.chance_axis.setTicks(
            [[(part, _percent(part)) for part in (top / 2, top) if plot.first_passing is None]]
        )
        self._fit_words()

    def point_of(self, place: int) -> QPoint:
        """Returns the foot of a bar, in the widget's pixels."""
        foot = self.field.mapViewToScene(QPointF(place - (self.shown.first if self.shown else 0), 0))
        return QPoint(round(foot.x()), round(foot.y()) - 1)

    def labels(self, plot: Plot) -> Iterator[tuple[int, str]]:
        """Yields the place and the words of each bar that there is room to label."""
        pitch, places = self._pitch(plot), _places(plot)
        if plot.names and len(places) <= _MOST_NAMED:
            step = 1
        else:
            texts = plot.names or (number(places[0]), number(places[-1]))
            widest = max(text_width(text, axis_font()) for text in texts)
            needed = max(px(30), px(6) + (min(widest, px(60)) if plot.names else widest))
            step = next((each for each in _STEPS if pitch * each >= needed), _STEPS[-1])
        room = int(pitch * step) - px(4)
        labelled = [place for place in places if place % step == 0]
        if plot.first_passing is not None and step == 1:
            yield from zip(places, (_in_two_lines(name, room) for name in plot.names), strict=True)
        elif not plot.names:
            yield from ((place, number(place)) for place in labelled)
        elif names := _fitted([plot.names[place - plot.first] for place in labelled], room):
            yield from zip(labelled, names, strict=True)
        else:
            # Only the bar that stands out can be named where the names are wider than the bars.
            tallest = plot.first + plot.chances.index(max(plot.chances))
            place = plot.marked if plot.marked is not None and plot.marked in places else tallest
            yield place, elided(plot.names[place - plot.first], axis_font(), int(self.field.width()) // 2)

    def _pitch(self, plot: Plot) -> float:
        """Returns the pixels from one bar to the next."""
        return max(float(self.field.width()), 1) / (len(plot.chances) - 1 + 2 * _MARGIN)

    def _ticks(self, plot: Plot) -> Iterator[tuple[float, str]]:
        """Yields the labels for the axis, moved inwards where the widget's edge would cut them."""
        pitch, start, taken = self._pitch(plot), self.field.x(), 0.0
        for place, words in self.labels(plot):
            half = max(text_width(line, axis_font()) for line in words.split("\n")) / 2 + 1
            middle = start + (place - plot.first + _MARGIN) * pitch
            middle = min(max(middle, half), start + self.field.width() - half)
            if middle - half >= taken:
                taken = middle + half
                yield (middle - start) / pitch - _MARGIN, "\n".join(map(in_reading_order, words.split("\n")))

    def _fit_words(self) -> None:
        if (plot := self.shown) is None:
            return
        self.place_axis.setTicks([ticks := list(self._ticks(plot))])
        self.place_axis.setHeight(px(31 if any("\n" in words for _place, words in ticks) else 17))
        self._write_shares(plot)
        font, beyond = axis_font(), mark_beyond(plot)
        left, right = self.field.x(), self.field.x() + self.field.width() - px(2)
        self._beyond.setText(beyond)
        if beyond.endswith("→"):
            self._beyond.setPos(right - text_width(beyond, font), px(14))
        elif beyond:
            self._beyond.setPos(left, 0)
            left += text_width(beyond, font) + px(6)
        caption = elided(plot.caption, font, int(right - left)) * (plot.first_passing is None)
        self._caption.setText(caption)
        self._caption.setPos(right - text_width(caption, font), 0)

    def _write_shares(self, plot: Plot) -> None:
        """Writes each outcome's chance over its bar."""
        shares = [name.rpartition(" · ")[2] for name in plot.names if plot.first_passing is not None]
        while len(self._shares) < len(shares):
            self._shares.append(self._add_text("text"))
        for at, text in enumerate(self._shares):
            text.setText(shares[at] if at < len(shares) else "")
            if at < len(shares):
                middle = self.field.x() + (at + _MARGIN) * self._pitch(plot)
                height = self.field.height() * plot.chances[at] / ((plot.top or 1) * _HEADROOM)
                top = self.field.y() + self.field.height() - height - px(15)
                text.setPos(middle - text_width(shares[at], axis_font()) / 2, top)

    def sizeHint(self) -> QSize:
        return QSize(px(300), px(90))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.shown and event.button() == Qt.MouseButton.LeftButton:
            place = self.shown.first + round(self.field.mapSceneToView(event.position()).x())
            if place in _places(self.shown):
                self.picked.emit(place)


def _places(plot: Plot) -> range:
    return range(plot.first, plot.first + len(plot.chances))


def _brushes(plot: Plot) -> list[QColor] | None:
    """Returns the colours of a roll's outcomes, in which those that pass stand out."""
    if plot.first_passing is None:
        return None
    return [colour("good" if at >= plot.first_passing else "bar") for at in range(len(plot.chances))]


def _in_two_lines(name: str, width: int) -> str:
    """Returns a name without its chance, broken where that leaves the shorter lines."""
    font, words = axis_font(), _CHANCE_AT_END.sub("", name).split()
    ways = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    lines = [" ".join(words)]
    if text_width(lines[0], font) > width:
        lines = min(ways, key=lambda way: max(text_width(line, font) for line in way), default=lines)
    return "\n".join(elided(line, font, width) for line in lines)


def mark_beyond(plot: Plot) -> str:
    """Returns words that point to a mark outside the bars, or nothing."""
    if plot.marked is None or plot.marked in _places(plot) or plot.names:
        return ""
    return f"← {number(plot.marked)}" if plot.marked < plot.first else f"{number(plot.marked)} →"


def _fitted(names: list[str], width: int) -> list[str]:
    """Returns the names whole, or else short and without their chances, or none if one could not be read."""
    if all(text_width(name, axis_font()) <= width for name in names):
        return names
    bare = [_CHANCE_AT_END.sub("", name) for name in names]
    short = [elided_name(name, axis_font(), width) for name in bare]
    can_be_read = (
        cut == name or cut.find("…") >= _FEWEST_LETTERS for name, cut in zip(bare, short, strict=True)
    )
    return short if all(can_be_read) else []


def _percent(part: float) -> str:
    return _("{percent}%").format(percent=with_decimal_sign(f"{part * 100:.{int(part < 0.01)}f}"))
