"""The log's rows, read from the campaign file a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QMouseEvent, QPainter

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import VISIBILITIES, Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.records import Change
from tableside.table.secrecy.publishing import Waiting
from tableside.table.stage.reveals import revealed_card
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.entry_words import score_of, sums_of
from tableside.ui.widgets.keys import Key, is_enter, is_plain
from tableside.ui.widgets.painting import RIGHT, draw_text, text_width
from tableside.ui.widgets.row_list import RowList, draw_highlight

_PAGE, _SLACK = 40, 5
_SLICE = 150
"""Entries looked through between two turns of the event loop, so that a search never stalls the window."""
_STEPS: dict[int, int] = {Key.Key_Up: -1, Key.Key_Down: 1, Key.Key_PageUp: -8, Key.Key_PageDown: 8}


@dataclass(frozen=True, kw_only=True)
class LogRow:
    title: str
    description: str
    score: tuple[str, str]
    detail: str
    secret: bool
    flag: str
    revealable: bool
    minor: bool
    time: str
    selected: bool


def detail_of(entry: Entry, waiting: bool = False) -> str:
    result = entry.result
    lone = result.rolls[0] if len(result.rolls) == 1 else None
    parts = [
        result.verdict,
        _("rolled {faces}").format(faces=sums)
        if (sums := sums_of(result)) and entry.topic == "resistance"
        else sums,
        # A plain pass or fail is already told by the mark beside the total.
        lone.verdict if lone and (lone.at_most or lone.total is None or result.overridden) else "",
        *result.figures,
        *result.notes,
        result.remark,
        _("waiting") if waiting else _(VISIBILITIES[entry.visibility]) if entry.is_secret else "",
        _("real die") if any(roll.typed and roll.total is not None for roll in result.rolls) else "",
        _("overridden") if result.overridden else "",
        _("corrected") if entry.corrected else "",
    ]
    return say(joined(parts))


class LogList(RowList[LogRow]):
    reveal_clicked = Signal()
    actions_wanted = Signal()
    abandoned = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Log"))
        self.desk = desk
        self.entries: dict[str, Entry] = {}
        self.current = ""
        self._worded: dict[str, tuple[object, LogRow]] = {}
        """Each row with all that it depends on, since an action changes few of them."""
        self._accepts: Callable[[Entry], bool] = lambda entry: True
        self._read_to: str | None = None
        self._at_end = False
        self._wanted = 0
        self._reading = QTimer(self, singleShot=True, interval=0)
        self._reading.timeout.connect(self._read)
        self.setUniformItemSizes(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.verticalScrollBar().valueChanged.connect(self._read_on_near_end)
        desk.changed.connect(self._follow)

    @property
    def searching(self) -> bool:
        return self._reading.isActive()

    def show_only(self, accepts: Callable[[Entry], bool]) -> None:
        self._accepts, self._read_to, self._at_end, self._wanted = accepts, None, False, _PAGE
        self.entries = {}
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
        for edit in change.edits:
            if isinstance(edit.record, Entry):
                in_reach = self._at_end or self._read_to is None or int(edit.record.id) >= int(self._read_to)
                if isinstance(edit.after, Entry) and in_reach and self._accepts(edit.after):
                    self.entries[edit.after.id] = edit.after
                else:
                    self.entries.pop(edit.record.id, None)
        # Rows far out of sight are let go, so that a long evening costs no more than a short one.
        if len(self.entries) > _PAGE + _SLACK and not self.verticalScrollBar().value() and not self.current:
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
        self.current = id
        self._show()
        self.bring_into_view(id)

    def height_of(self, id: str) -> int:
        return px(21 if self.entries[id].is_minor else 42)

    def row_for(self, id: str) -> LogRow:
        entry, state = self.entries[id], self.desk.state
        waiting = state.find(Waiting, id) is not None
        basis = (entry, waiting, id == self.current, state.all(Combatant))
        if id not in self._worded or self._worded[id][0] != basis:
            self._worded[id] = basis, self._word(entry, waiting)
        return self._worded[id][1]

    def _word(self, entry: Entry, waiting: bool) -> LogRow:
        return LogRow(
            title=say(entry.result.title),
            description=entry.result.description,
            score=score_of(entry.result),
            detail=detail_of(entry, waiting),
            secret=entry.is_secret or waiting,
            flag=say(entry.flag),
            revealable=revealed_card(self.desk.state, entry) is not None,
            minor=entry.is_minor,
            time=say(time_of_day(entry.clock)),
            selected=entry.id == self.current,
        )

    def words(self, row: LogRow) -> str:
        return say(joined([row.title, row.description, row.score[0], row.detail, row.flag, row.time]))

    def reveal_rect(self, rect: QRect) -> QRect:
        width = text_width(_("Reveal"), text_font(12)) + px(8)
        return QRect(rect.right() - width - px(3), rect.y() + px(21), width, px(18))

    def paint_row(self, painter: QPainter, rect: QRect, row: LogRow) -> None:
        draw_highlight(painter, rect, False, row.selected)
        if not row.selected:
            painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colour("track"))
        line = QRect(rect.x() + px(4), rect.y() + (0 if row.minor else px(3)), rect.width() - px(8), px(20))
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
        line = QRect(line.x(), rect.y() + px(21), line.width(), px(18))
        if row.revealable:
            font = QFont(text_font(12))
            font.setUnderline(True)
            draw_text(painter, self.reveal_rect(rect), _("Reveal"), "secret", font, RIGHT)
            line.setRight(self.reveal_rect(rect).x())
        tone = "bad" if row.flag else "secret" if row.secret else "muted"
        if row.flag or row.secret:
            icon = QRect(line.x(), line.y(), px(13), line.height())
            draw_icon(painter, "warning" if row.flag else "secret", icon, colour(tone))
            line.setLeft(line.x() + px(17))
        draw_text(painter, line, second or row.description or row.time, tone, text_font(12))

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        on_reveal = self.row(id).revealable and self.reveal_rect(self.rect_of(id)).contains(
            event.position().toPoint()
        )
        self.choose(id)
        (self.reveal_clicked if on_reveal else self.actions_wanted).emit()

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
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.choose("")
            self.scrollToTop()
