"""The preview's three lists: columns, characters and problems."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.base.plain_text import in_reading_order
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.keys import LIST_STEPS, Key
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import (
    RIGHT,
    draw_box,
    draw_focus_ring,
    draw_text,
    one_line,
    text_width,
)
from tableside.ui.widgets.row_list import RowList

_STEPS: dict[int, int] = {**LIST_STEPS, Key.Key_Home: -(10**6), Key.Key_End: 10**6}


@dataclass(frozen=True)
class Item:
    mark: str
    """Where it is in the spreadsheet."""
    title: str
    detail: str = ""
    outcome: str = ""
    tone: str = "text"
    hero: bool | None = None
    """Whether a character is a hero. It is None for whatever else is listed."""


class ItemList(RowList[Item]):
    """A list in which Up and Down move, and Space or a click chooses. An id is an item's index."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.items: Sequence[Item] = ()
        self.current = "0"
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # A long list is laid out between events, and not all at once.
        self.setLayoutMode(RowList.LayoutMode.Batched)

    def show_items(self, items: Sequence[Item]) -> None:
        # Rows that are about to go may still be asked for.
        self.items = [*items, *self.items[len(items) :]]
        self.show_rows([str(index) for index in range(len(items))])
        self.items = items
        self.current = self.neighbour(self.current, 0) or "0"
        self.show_selection()

    def row_for(self, id: str) -> Item:
        return self.items[int(id)]

    def words(self, row: Item) -> str:
        return " · ".join(filter(None, (row.mark, row.title, row.detail, row.outcome)))

    def selected_ids(self) -> list[str]:
        return [self.current]

    def go_to(self, id: str) -> None:
        self.current = id
        self.bring_into_view(id)
        self.viewport().update()

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self.go_to(id)
        self.chosen.emit(int(id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.ids and event.key() in _STEPS:
            self.go_to(self.neighbour(self.current, _STEPS[event.key()]))
        elif self.ids and event.key() == Key.Key_Space:
            self.chosen.emit(int(self.current))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self.current in self.ids:
            with QPainter(self.viewport()) as painter:
                draw_focus_ring(painter, self.rect_of(self.current))

    def _paint_names(self, painter: QPainter, rect: QRect, row: Item, right: int) -> None:
        draw_text(
            painter, QRect(rect.x(), rect.y(), px(30), rect.height()), row.mark, "muted", text_font(12), RIGHT
        )
        words = QRect(rect.x() + px(38), rect.y(), right - px(46) - rect.x(), rect.height())
        font = text_font(bold=bool(row.hero))
        draw_text(painter, words, row.title, "text", font)
        words.setLeft(words.x() + text_width(row.title, font) + px(8))
        if words.width() > px(24):
            draw_text(painter, words, row.detail, "muted", text_font(12))


class ColumnList(ItemList):
    def height_of(self, id: str) -> int:
        return px(32)

    def choice_rect(self, rect: QRect) -> QRect:
        width = rect.width() * 2 // 5
        return QRect(rect.right() - width - px(2), rect.y() + px(3), width, rect.height() - 2 * px(3))

    def paint_row(self, painter: QPainter, rect: QRect, row: Item) -> None:
        box = self.choice_rect(rect)
        self._paint_names(painter, rect, row, box.x())
        draw_box(painter, box, "field", "border")
        draw_icon(
            painter, "down", QRect(box.right() - px(18), box.y(), px(12), box.height()), colour("muted")
        )
        draw_text(painter, box.adjusted(px(8), 0, -px(21), 0), row.outcome, row.tone)


class CharacterList(ItemList):
    """The characters, each with a box to tick for a hero. Only a click on that box chooses."""

    def height_of(self, id: str) -> int:
        return px(28)

    def details(self, row: Item) -> str:
        return "" if row.hero is None else _("Hero") if row.hero else _("No hero")

    def hero_rect(self, rect: QRect) -> QRect:
        width = text_width(_("Hero"), text_font(12)) + px(36)
        return QRect(rect.right() - width, rect.y(), width, rect.height())

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self.go_to(id)
        if self.hero_rect(self.rect_of(id)).contains(event.position().toPoint()):
            self.chosen.emit(int(id))

    def paint_row(self, painter: QPainter, rect: QRect, row: Item) -> None:
        font, hero = text_font(12), self.hero_rect(rect)
        width = text_width(row.outcome, font) + px(16)
        badge = QRect(hero.x() - width - px(8), rect.y(), width, rect.height())
        self._paint_names(painter, rect, row, badge.x())
        draw_text(painter, badge, row.outcome, row.tone, font, RIGHT)
        if row.hero is not None:
            box = QRect(hero.x() + px(6), hero.center().y() - px(7), px(16), px(16))
            draw_box(painter, box, "amber" if row.hero else "field", None if row.hero else "muted", 3)
            if row.hero:
                draw_icon(painter, "tick", box.adjusted(1, 1, -1, -1), colour("on_amber"))
            draw_text(
                painter, hero.adjusted(px(28), 0, 0, 0), _("Hero"), "text" if row.hero else "muted", font
            )


class ProblemList(ItemList):
    """The list of problems, in which every row has room for the longest text."""

    def height_of(self, id: str) -> int:
        longest = one_line(max((item.title for item in self.items), key=len))
        room = QRect(0, 0, self.viewport().width() - px(48), 0)
        text = QFontMetrics(text_font(12)).boundingRect(room, Qt.TextFlag.TextWordWrap, longest)
        return px(27) + min(text.height(), px(90))

    def show_items(self, items: Sequence[Item]) -> None:
        super().show_items(items)
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def paint_row(self, painter: QPainter, rect: QRect, row: Item) -> None:
        icon = "cross" if row.tone == "bad" else "warning"
        draw_icon(painter, icon, QRect(rect.x() + px(7), rect.y() + px(3), px(13), px(18)), colour(row.tone))
        words = rect.adjusted(px(26), px(3), -px(6), -px(2))
        draw_text(
            painter,
            QRect(words.x(), words.y(), words.width(), px(18)),
            row.mark,
            row.tone,
            text_font(12, True),
        )
        painter.setFont(text_font(12))
        painter.setPen(colour("text"))
        text = in_reading_order(one_line(row.title))
        painter.drawText(words.adjusted(0, px(18), 0, 0), Qt.TextFlag.TextWordWrap, text)


class Card(PanelBox):
    def __init__(self, content: ItemList, *above: QWidget) -> None:
        super().__init__()
        self.remark = Label("", "muted", 12, align="right")
        layout = column(row(Heading(content.accessibleName(), fixed=True), self.remark), *above, content)
        layout.setContentsMargins(px(12), px(10), px(12), px(10))
        self.setLayout(layout)
