"""The rows of Resistances, and the headings over their bars."""

from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.charts.resistance_chart import bar_names
from tableside.table.core.combatants import Combatant
from tableside.table.core.game import Bar
from tableside.table.core.messages import joined, say
from tableside.table.core.timeline import in_order
from tableside.table.people.resistances import bars
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.people.people_list import Name, PeopleList
from tableside.ui.widgets.painting import draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import draw_highlight


@dataclass(frozen=True)
class ResistanceRow:
    name: Name
    bars: tuple[Bar, ...]
    selected: bool


def _bar_rects(rect: QRect, count: int) -> list[QRect]:
    for_names = min(rect.width() * 3 // 5, rect.width() - px(66) * count)
    width = (rect.width() - max(px(104), for_names)) // max(count, 1)
    start = rect.right() + 1 - width * count
    return [
        QRect(start + index * width, rect.y() + px(2), width - px(4), rect.height() - px(5))
        for index in range(count)
    ]


def fitting_value(text: str, width: int) -> str:
    """Of "15 / 18", the 15 matters."""
    return text if text_width(text, text_font(12)) <= width else text.partition(" / ")[0]


class ResistanceList(PeopleList[ResistanceRow]):
    track_clicked = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _("Resistances"))
        self.advice = _("Whoever you add in Initiative gets bars here.")

    def listed(self) -> list[str]:
        return [one.id for one in in_order(self.desk.state) if not one.away]

    def height_of(self, id: str) -> int:
        return px(23)

    def row_for(self, id: str) -> ResistanceRow:
        state = self.desk.state
        one = state.get(Combatant, id)
        return ResistanceRow(Name.of(state, one), bars(state, one), id in self.desk.selection)

    def words(self, row: ResistanceRow) -> str:
        labelled = zip(bar_names(self.desk.state.game), row.bars, strict=True)
        return say(
            joined(
                [
                    row.name.text,
                    *(joined([f"{label} {bar.text}", bar.unseen], ", ") for label, bar in labelled),
                ]
            )
        )

    def paint_row(self, painter: QPainter, rect: QRect, row: ResistanceRow) -> None:
        draw_highlight(painter, rect, False, row.selected)
        places = _bar_rects(rect, len(row.bars))
        end = places[0].x() if places else rect.right()
        row.name.draw(
            painter, QRect(rect.x() + px(4), rect.y(), end - px(8), rect.height()), with_alias=False
        )
        for place, bar in zip(places, row.bars, strict=True):
            draw_box(painter, place, "track", radius=3)
            filled = round(place.width() * min(max(bar.fill, 0), 1))
            if filled:
                draw_box(painter, QRect(place.x(), place.y(), filled, place.height()), bar.hue, radius=3)
            for part in range(1, bar.rows):
                left = place.x() + place.width() * part // bar.rows
                painter.fillRect(left, place.bottom() - px(3), px(2), px(4), colour("panel"))
            text = fitting_value(bar.text, place.width() - px(2))
            margin = px(6) if text_width(text, text_font(12)) + px(8) < place.width() else px(2)
            draw_text(painter, place.adjusted(margin, 0, 0, 0), text, font=text_font(12))
            if bar.unseen:
                corner = QRect(place.right() - px(16), place.y(), px(13), place.height())
                draw_icon(painter, "secret", corner, colour("secret"))

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        super().pressed_on(id, event)
        for index, place in enumerate(_bar_rects(self.rect_of(id), len(self.row(id).bars))):
            if place.left() <= event.position().x() <= place.right():
                self.track_clicked.emit(index)


class TrackHeadings(QWidget):
    """Names the bars, and marks the one that damage will come off."""

    clicked = Signal(int)

    def __init__(self, rows: ResistanceList) -> None:
        super().__init__()
        self._rows = rows
        self._labels = bar_names(rows.desk.state.game)
        self._tracks = len(rows.desk.state.game.tracks)
        self.chosen = 0
        self.setFixedHeight(px(17))
        self.setAccessibleName(_("Which resistance"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def _places(self) -> list[QRect]:
        return _bar_rects(QRect(0, -px(2), self._rows.viewport().width(), px(21)), len(self._labels))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index, place in enumerate(self._places()):
            if place.contains(event.position().toPoint()):
                self.clicked.emit(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, (place, label) in enumerate(zip(self._places(), self._labels, strict=True)):
                chosen = index == self.chosen and self._tracks > 0
                draw_text(painter, place, label, "text" if chosen else "muted", text_font(12, chosen))
                if self._tracks > 1 and index == (self.chosen + 1) % self._tracks:
                    hint = place.adjusted(text_width(label, text_font(12)) + px(5), 0, 0, 0)
                    key = self._rows.desk.commands.key_text("other_track")
                    if text_width(key, text_font(11)) <= hint.width():
                        draw_text(painter, hint, key, "muted", text_font(11))
