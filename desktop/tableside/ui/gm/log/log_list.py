"""The log's rows, read from the campaign file a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QEvent, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.secrecy.publishing import Waiting
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.entry_card import EntryCard
from tableside.ui.gm.log.entry_words import detail_of, score_of
from tableside.ui.widgets.keys import Key, has_keyboard, is_enter, is_plain
from tableside.ui.widgets.painting import RIGHT, draw_box, draw_text, text_width
from tableside.ui.widgets.row_list import RowList

_PAGE, _SLACK = 40, 5
_SLICE = 150
"""Entries looked through between two turns of the event loop, so that a search never stalls the window."""
_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -8, Key.Key_PageDown: 8}


@dataclass(frozen=True, kw_only=True)
class LogRow:
    id: str
    title: str
    description: str
    score: tuple[str, str]
    detail: str
    secret: bool
    flag: str
    minor: bool
    time: str


class LogList(RowList[LogRow]):
    action_picked = Signal(str)
    actions_wanted = Signal()
    abandoned = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Log"))
        self.desk = desk
        self.entries: dict[str, Entry] = {}
        self.current = self._hovered = ""
        self.card: EntryCard | None = None
        self._worded: dict[str, tuple[object, LogRow]] = {}
        """Each row with all that it depends on, since an action changes few of them."""
        self._accepts: Callable[[Entry], bool] = lambda entry: True
        self._read_to: str | None = None
        self._at_end = False
        self._wanted = 0
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read)
        self.setUniformItemSizes(False)
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().valueChanged.connect(self._read_on_near_end)
        desk.changed.connect(self._follow)

    @property
    def searching(self) -> bool:
        return self._reading.isActive()

    def show_only(self, accepts: Callable[[Entry], bool]) -> None:
        self._accepts, self._read_to, self._at_end, self._wanted = accepts, None, False, _PAGE
        self._close_card()
        self.entries, self.current = {}, ""
        self._read()
        self.scrollToTop()

    def _read(self) -> None:
        size = _PAGE if self._read_to is None else _SLICE
        page = self.desk.table.ledger.entries(self._read_to, size)
        self._at_end = len(page) < size
        self._read_to = page[-1].id if page else self._read_to
        self.entries |= {entry.id: entry for entry in page if self._accepts(entry)}
        self._show()
        if len(self.entries) < self._wanted and not self._at_end:
            self._reading.start()

    def _read_on_near_end(self, position: int) -> None:
        if not self._at_end and position > self.verticalScrollBar().maximum() - self.height():
            self._wanted = len(self.entries) + _PAGE
            self._reading.start()

    def _follow(self, change: Change) -> None:
        if self.current:
            self.choose("")
        for edit in change.edits:
            if isinstance(edit.record, Entry):
                in_reach = self._at_end or self._read_to is None or int(edit.record.id) >= int(self._read_to)
                if isinstance(edit.after, Entry) and in_reach and self._accepts(edit.after):
                    self.entries[edit.after.id] = edit.after
                else:
                    self.entries.pop(edit.record.id, None)
        # Rows far out of sight are let go, so that a long evening costs no more than a short one.
        if len(self.entries) > _PAGE + _SLACK and not self.verticalScrollBar().value():
            kept = sorted(self.entries, key=int, reverse=True)[:_PAGE]
            self.entries = {id: self.entries[id] for id in kept}
            self._read_to, self._at_end, self._wanted = kept[-1], False, _PAGE
        if len(self.entries) < _PAGE // 2 and not self._at_end:
            self._reading.start()
        self._show()

    def _show(self) -> None:
        if self.current not in self.entries:
            self.current = ""
        self._worded = {id: row for id, row in self._worded.items() if id in self.entries}
        self.show_rows(sorted(self.entries, key=int, reverse=True))

    def choose(self, id: str) -> None:
        """Opens an entry in full, in place of its row. With no id, none is open."""
        self._close_card()
        self.current = id
        self._show()
        if self.current:
            self.card = card = EntryCard(self.desk.state, self.entries[id])
            card.buttons.pressed.connect(self.action_picked)
            card.clicked.connect(partial(self.choose, ""))
            self.setIndexWidget(self.model().index(self.ids.index(id), 0), card)
        self.doItemsLayout()
        self.bring_into_view(id)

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
        return px(27 if self.entries[id].is_minor else 48)

    def row_for(self, id: str) -> LogRow:
        entry = self.entries[id]
        basis = entry, self.desk.state.find(Waiting, id) is not None
        if id not in self._worded or self._worded[id][0] != basis:
            self._worded[id] = basis, _worded(*basis)
        return self._worded[id][1]

    def words(self, row: LogRow) -> str:
        return say(joined([row.title, row.description, row.score[0], row.detail, row.flag, row.time]))

    def paint_row(self, painter: QPainter, rect: QRect, row: LogRow) -> None:
        if row.id == self.current:
            return
        if row.id == self._hovered:
            draw_box(painter, rect, "raised")
        painter.fillRect(rect.x(), rect.y(), rect.width(), 1, colour("track"))
        line = QRect(rect.x() + px(2), rect.y() + px(4 if row.minor else 6), rect.width() - px(4), px(20))
        if row.minor:
            draw_text(painter, line, say(joined([row.title, row.detail])), "muted", text_font(12))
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

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self.choose(id)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.id_at(event.position().toPoint()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover("")

    def _hover(self, id: str) -> None:
        if id != self._hovered:
            self._hovered = id
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if id else Qt.CursorShape.ArrowCursor)
            self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS and is_plain(event):
            self.choose(self.neighbour(self.current, _STEPS[event.key()]))
        elif is_enter(event):
            self.actions_wanted.emit()
        elif event.key() == Key.Key_Escape:
            self.abandoned.emit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.current and self.ids:
            self.choose(next((id for id in self.ids if not self.entries[id].is_minor), self.ids[0]))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        returns = event.reason() in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not (returns or has_keyboard(self)):
            self.choose("")
            self.scrollToTop()


def _worded(entry: Entry, waiting: bool) -> LogRow:
    return LogRow(
        id=entry.id,
        title=say(entry.result.title),
        description=entry.result.description,
        score=score_of(entry.result),
        detail=detail_of(entry, waiting),
        secret=entry.is_secret or waiting,
        flag=say(entry.flag),
        minor=entry.is_minor,
        time=say(time_of_day(entry.clock)),
    )
