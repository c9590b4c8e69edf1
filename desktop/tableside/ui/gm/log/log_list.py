"""The log's rows, one for each exchange, read from the campaign file a page at a time."""

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.secrecy.publishing import Waiting
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.exchange import LogRow
from tableside.ui.gm.log.exchange_card import ExchangeCard
from tableside.ui.gm.log.stretch import Sieve, Stretch
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.keys import Key, has_keyboard, is_enter, is_plain
from tableside.ui.widgets.painting import RIGHT, draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import ClickableRows

_PAGE, _SLACK = 40, 5
_SLICE = 150
"""Entries looked through between two turns of the event loop, so that a search never stalls the window."""
_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -8, Key.Key_PageDown: 8}


class LogList(ClickableRows[LogRow]):
    action_picked = Signal(str)
    actions_wanted = Signal()
    abandoned = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Log"))
        self.desk = desk
        self.current = ""
        self.card: ExchangeCard | None = None
        self._stretch = Stretch(desk.table, Sieve())
        self._wanted = 0
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read)
        self.setUniformItemSizes(False)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().valueChanged.connect(self._read_on_near_end)
        desk.changed.connect(self._follow)

    @property
    def searching(self) -> bool:
        return self._reading.isActive()

    @property
    def current_entry(self) -> str:
        """The id of the entry that has the buttons in the open row, if one is open."""
        return self.card.current if self.card else ""

    def show_only(self, sieve: Sieve) -> None:
        self._close_card()
        self._stretch, self._wanted, self.current = Stretch(self.desk.table, sieve), _PAGE, ""
        self._read(_PAGE)
        self.scrollToTop()

    def _read(self, size: int = _SLICE) -> None:
        before = self._stretch.listed.get(self.current)
        self._stretch.read(size)
        if before is not self._stretch.listed.get(self.current):  # The open exchange began on this page.
            self.choose(self.current, self.current_entry)
        self._show()
        if len(self.ids) < self._wanted and not self._stretch.at_end:
            self._reading.start()

    def _read_on_near_end(self, position: int) -> None:
        if not self._stretch.at_end and position > self.verticalScrollBar().maximum() - self.height():
            self._wanted = len(self.ids) + _PAGE
            self._reading.start()

    def _follow(self, change: Change) -> None:
        if self.current:
            self.choose("")
        stretch = self._stretch
        stretch.follow(change)
        # Rows far out of sight are let go, so that a long evening costs no more than a short one.
        if len(stretch.listed) > _PAGE + _SLACK and not self.verticalScrollBar().value():
            stretch.shorten(_PAGE)
            self._wanted = _PAGE
        if len(stretch.listed) < _PAGE // 2 and not stretch.at_end:
            self._reading.start()
        self._show()

    def _show(self) -> None:
        if self.current not in self._stretch.listed:
            self.current = ""
        self.show_rows([*self._stretch.listed])

    def choose(self, id: str, entry: str = "") -> None:
        """Opens an exchange in place of its row, at an entry or the likeliest. With no id, none is open."""
        self._close_card()
        self.current = id
        self._show()
        if exchange := self._stretch.listed.get(self.current):
            self.card = card = ExchangeCard(self.desk.state, exchange)
            card.buttons.pressed.connect(self.action_picked)
            card.clicked.connect(self._clicked_in_card)
            self.setIndexWidget(self.model().index(self.ids.index(id), 0), card)
            self._go_to(card, entry if entry in card.boxes else self._stretch.sieve.best_of(exchange))
        else:
            self.doItemsLayout()

    def _go_to(self, card: ExchangeCard, entry: str) -> None:
        card.choose(entry)
        self._fit(card)

    def _fit(self, card: ExchangeCard) -> None:
        """Gives the open row its height, and brings the entry that has the buttons into view."""
        self.doItemsLayout()
        room, bar = self.viewport().height(), self.verticalScrollBar()
        if card.height() <= room:
            self.bring_into_view(self.current)
            return
        # Some of the next entry stays in view, to show that there is more.
        place = card.place_of(card.current).translated(0, self.rect_of(self.current).top())
        bar.setValue(bar.value() + min(place.top(), max(place.bottom() + px(48) - room, 0)))

    def _clicked_in_card(self, entry: str) -> None:
        if self.card and entry != self.card.current:
            self._go_to(self.card, entry)
        else:
            self.choose("")

    def _step(self, step: int) -> None:
        """Moves by entries through the open row, and from its ends or by a page to another row."""
        entries = [*self.card.boxes] if self.card and abs(step) == 1 else []
        if self.card and entries and 0 <= (at := entries.index(self.card.current) + step) < len(entries):
            self._go_to(self.card, entries[at])
            announce(self, self.card.boxes[entries[at]].words)
        elif (id := self.neighbour(self.current, step)) != self.current:
            self.choose(id, [*self._stretch.listed[id].worded][-1 if step == -1 else 0])

    def _close_card(self) -> None:
        card, self.card = self.card, None
        if card and self.current in self.ids:
            card.hide()
            self.setIndexWidget(self.model().index(self.ids.index(self.current), 0), None)  # type: ignore[arg-type]

    def selected_ids(self) -> list[str]:
        return [self.current]

    def height_of(self, id: str) -> int:
        if self.card and id == self.current:
            return self.card.heightForWidth(self.viewport().width())
        exchange = self._stretch.listed.get(id)
        return px(27 if exchange and exchange.minor else 48)

    def row_for(self, id: str) -> LogRow:
        exchange = self._stretch.listed[id]
        return exchange.row({one.id for one in exchange.entries if self.desk.state.find(Waiting, one.id)})

    def details(self, row: LogRow) -> str:
        card = self.card if row.id == self.current else None
        return card.boxes[card.current].words if card and card.current and len(card.boxes) > 1 else ""

    def words(self, row: LogRow) -> str:
        return say(joined([row.title, row.description, row.score[0], row.detail, row.flag, row.time]))

    def paint_row(self, painter: QPainter, rect: QRect, row: LogRow) -> None:
        if row.id == self.current:
            return
        if row.id == self.hovered:
            draw_box(painter, rect, "raised")
        painter.fillRect(rect.x(), rect.y(), rect.width(), 1, colour("track"))
        line = QRect(rect.x() + px(2), rect.y() + px(4 if row.minor else 6), rect.width() - px(4), px(20))
        if row.minor:
            if row.secret:
                icon = QRect(line.x(), line.y(), px(14), line.height())
                draw_icon(painter, "secret", icon, colour("secret"))
                line.setLeft(line.x() + px(20))
            tone = "secret" if row.secret else "text" if row.news else "muted"
            draw_text(painter, line, say(joined([row.title, row.detail])), tone, text_font(12))
            return
        score, tone = row.score
        draw_text(painter, line, score, tone, text_font(bold=True), RIGHT)
        heading = line.adjusted(0, 0, -text_width(score, text_font(bold=True)) - px(6), 0)
        draw_text(painter, heading, row.title)
        heading.setLeft(heading.x() + text_width(row.title) + px(6))
        second = row.flag or row.detail
        if second and heading.width() > px(24):
            draw_text(painter, heading, row.description, "muted")
        line = QRect(line.x(), rect.y() + px(25), line.width(), px(18))
        draw_icon(painter, "down", line.adjusted(line.width() - px(11), 0, 0, 0), colour("faint"))
        line.setRight(line.right() - px(14))
        tone = "bad" if row.flag else "secret" if row.secret else "muted"
        if row.flag or row.secret:
            icon = QRect(line.x(), line.y(), px(14), line.height())
            draw_icon(painter, "warning" if row.flag else "secret", icon, colour(tone))
            line.setLeft(line.x() + px(20))
        draw_text(painter, line, second or row.description or row.time, tone, text_font(12))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Opening a row can bring the scroll bar, and Qt does not lay a list out anew for its width.
        if self.card and self.card.current and event.size().width() != event.oldSize().width():
            self._fit(self.card)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self.choose(id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and is_plain(event):
            self._step(_STEPS[event.key()])
        elif is_enter(event):
            self.actions_wanted.emit()
        elif event.key() == Key.Key_Escape:
            self.abandoned.emit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.current and self.ids:
            self.choose(next((id for id in self.ids if not self._stretch.listed[id].minor), self.ids[0]))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        returns = event.reason() in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not (returns or has_keyboard(self)):
            self.choose("")
            self.scrollToTop()
