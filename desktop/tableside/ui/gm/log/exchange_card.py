"""An exchange of the log in full, with a button for each thing that can be done with one of its entries."""

from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.player_view import Card
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Waiting
from tableside.table.stage.log_cards import as_seen, is_kept_back, shown
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import px
from tableside.ui.gm.log.entry_actions import actions_for
from tableside.ui.gm.log.exchange import Exchange, Worded
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.style import restyle

_MOST_BUTTON_LINES, _DEEPEST = 5, 3


class _EntryBox(PanelBox):
    clicked = Signal()
    """Beside its buttons."""

    def __init__(self, one: Worded, waiting: Waiting | None, seen: Card | None, time: str) -> None:
        super().__init__(box="inset")
        entry, (score, tone) = one.entry, one.score
        self.entry = entry
        heading = row(Label(say(entry.result.title), bold=True, wrap=True))
        heading.addWidget(Label(score, tone, bold=True, fixed=True), 0, Qt.AlignmentFlag.AlignTop)
        self.lines = column(heading)
        detail = say(joined([one.detail(waiting is not None), time]))
        for text, ink, icon in (
            (entry.result.description, "text", ""),
            (detail, "muted", ""),
            (_what_players_get(entry, waiting, seen), "secret", "secret"),
            (say(entry.flag), "bad", "warning"),
        ):
            if text:
                self.lines.addWidget(Label(text, ink, 12, wrap=True, icon=icon))
        self.words = say(joined([entry.result.title, entry.result.description, score, detail, entry.flag]))
        self.lines.setSpacing(px(3))
        self.lines.setContentsMargins(px(6 + 8 * min(one.depth, _DEEPEST)), px(5), px(6), px(6))
        self.setLayout(self.lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Stays open: the first of the two clicks has only just opened it."""


class ExchangeCard(PanelBox):
    """Every entry of an exchange. The `current` one has the buttons."""

    clicked = Signal(str)
    """With the id of the entry."""

    def __init__(self, state: State, exchange: Exchange) -> None:
        super().__init__(box="inset")
        # Inside a list, labels would take the colour of its text.
        self.setBackgroundRole(QPalette.ColorRole.Window)
        self._state, self.current = state, ""
        self.boxes: dict[str, _EntryBox] = {}
        seen, clock = as_seen(map(shown, exchange.entries)), None
        for id, one in exchange.worded.items():
            time = "" if one.entry.clock == clock else say(time_of_day(clock := one.entry.clock))
            self.boxes[id] = _EntryBox(one, state.find(Waiting, id), seen.get(id), time)
            self.boxes[id].clicked.connect(partial(self.clicked.emit, id))
        self.buttons = Chips(_("What to do with this entry"), lines=_MOST_BUTTON_LINES)
        self._lines = column(*self.boxes.values())
        self._lines.setSpacing(0)
        self.setLayout(self._lines)

    def choose(self, id: str) -> None:
        """Gives an entry the buttons."""
        if before := self.boxes.get(self.current):
            before.lines.removeWidget(self.buttons)
            restyle(before, box="inset")
        self.current, box = id, self.boxes[id]
        actions = actions_for(self._state, box.entry)
        self.buttons.set_chips([Chip(one.id, one.button, tooltip=one.tip, acts=True) for one in actions])
        box.lines.addWidget(self.buttons)
        self.buttons.setVisible(bool(actions))
        restyle(box, box="marked" if len(self.boxes) > 1 else "inset")
        for each in self.boxes.values():
            each.setCursor(Qt.CursorShape.ArrowCursor if each is box else Qt.CursorShape.PointingHandCursor)

    def place_of(self, id: str) -> QRect:
        self._lines.activate()
        return self.boxes[id].geometry()


def _what_players_get(entry: Entry, waiting: Waiting | None, seen: Card | None) -> str:
    """Returns the public line of an entry, where that is not all of it."""
    if waiting:
        return _("The players will see: {line}").format(line=public_line(waiting.card))
    if not is_kept_back(entry):
        return ""
    if seen:
        return _("The players saw: {line}").format(line=public_line(seen))
    return _("The players saw nothing of this.")
