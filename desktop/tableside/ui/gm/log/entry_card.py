"""An entry of the log in full, with a button for each thing that can be done with it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPalette

from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Waiting
from tableside.table.time.durations import time_of_day
from tableside.ui.base.theme import px
from tableside.ui.gm.log.entry_actions import actions_for
from tableside.ui.gm.log.entry_words import detail_of, score_of
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row

_MOST_BUTTON_LINES = 5


class EntryCard(PanelBox):
    clicked = Signal()
    """Beside its buttons."""

    def __init__(self, state: State, entry: Entry) -> None:
        super().__init__(box="inset")
        # Inside a list, labels would take the colour of its text.
        self.setBackgroundRole(QPalette.ColorRole.Window)
        result, waiting = entry.result, state.find(Waiting, entry.id)
        score, tone = score_of(result)
        heading = row(Label(say(result.title), bold=True, wrap=True))
        heading.addWidget(Label(score, tone, bold=True, fixed=True), 0, Qt.AlignmentFlag.AlignTop)
        lines = column(heading)
        detail = say(joined([detail_of(entry, waiting is not None), time_of_day(entry.clock)]))
        for text, ink, icon in (
            (result.description, "text", ""),
            (detail, "muted", ""),
            (_what_players_get(entry, waiting), "secret", "secret"),
            (say(entry.flag), "bad", "warning"),
        ):
            if text:
                lines.addWidget(Label(text, ink, 12, wrap=True, icon=icon))
        self.buttons = Chips(_("What to do with this entry"), lines=_MOST_BUTTON_LINES)
        self.buttons.set_chips(
            [Chip(one.id, one.button, tooltip=one.tip, acts=True) for one in actions_for(state, entry)]
        )
        lines.addSpacing(px(2))
        lines.addWidget(self.buttons)
        lines.setSpacing(px(3))
        lines.setContentsMargins(px(6), px(6), px(6), px(7))
        self.setLayout(lines)
        self.buttons.setVisible(bool(self.buttons.chips))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Stays open: the first of the two clicks has only just opened it."""


def _what_players_get(entry: Entry, waiting: Waiting | None) -> str:
    """Returns the public line of an entry, where that is not all of it."""
    if waiting:
        return _("The players will see: {line}").format(line=public_line(waiting.card))
    if entry.is_secret and entry.card:
        return _("The players saw: {line}").format(line=public_line(entry.card))
    return _("The players saw nothing of this.") if entry.is_secret else ""
