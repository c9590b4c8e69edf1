"""The results that wait while the players' screen is not live, each to be shown or kept secret."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.secrecy.disclosure import public_line
from tableside.table.secrecy.publishing import Waiting
from tableside.table.stage.waiting import release, withhold
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.entry_actions import ACTIONS
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.scrolling import Scroller

_ROW, _GAP = 48, 4
_ROWS_IN_VIEW = 2.4
"""The row that is cut off shows that the list scrolls."""
_MOST_ROWS = 20
"""Later results move up as these are dealt with."""


def _release(desk: Desk, waiting: Waiting) -> None:
    desk.do(release, [waiting.id])
    # Small news has no card of its own, and the tiles that tell it stand still.
    if waiting.card.part == "news" and not waiting.card.beat:
        desk.tell_of_delay()


class WaitingRow(PanelBox):
    def __init__(self, desk: Desk) -> None:
        super().__init__(box="inset")
        self.waiting: Waiting | None = None
        self.title, self.rest = Label(), Label("", "muted", 12)
        show, keep = ACTIONS["release_entry"], ACTIONS["withhold_entry"]
        self.show_button = Button(show.button, tip=show.tip)
        self.keep_button = Button(keep.button, "secret", tip=keep.tip)
        self.show_button.clicked.connect(lambda: self.waiting and _release(desk, self.waiting))
        self.keep_button.clicked.connect(lambda: self.waiting and desk.do(withhold, [self.waiting.id]))
        for button in (self.show_button, self.keep_button):
            button.setFixedHeight(px(22))
        lines = column(self.title, row(self.rest, self.show_button, self.keep_button))
        lines.setSpacing(px(2))
        lines.setContentsMargins(px(8), px(3), px(4), px(4))
        self.setLayout(lines)
        self.setFixedHeight(px(_ROW))

    def set_waiting(self, waiting: Waiting) -> None:
        if waiting != self.waiting:
            self.waiting, title, whole = waiting, say(waiting.card.title), public_line(waiting.card)
            self.title.set(title)
            self.rest.set(whole.removeprefix(title).lstrip(":· "))
            self.setAccessibleName(whole)
            for label in (self.title, self.rest):
                label.setToolTip(plain_tooltip(_("The players will see: {line}").format(line=whole)))
            for button in (self.show_button, self.keep_button):
                button.setAccessibleDescription(whole)


class WaitingList(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rows: list[WaitingRow] = []
        self.setAccessibleName(_("Waiting results"))
        self._lines = column(None)
        self._lines.setSpacing(px(_GAP))
        self._scroller = Scroller(boxed(self._lines))
        button = desk.commands.button
        self._for_all = boxed(
            row(
                button("release_all", _("Show all")),
                button("withhold_all", _("Keep all secret"), "secret"),
                None,
            )
        )
        self.setLayout(column(self._scroller, self._for_all))

    def show_waiting(self, queue: Sequence[Waiting]) -> None:
        listed = queue[:_MOST_ROWS]
        while len(self.rows) < len(listed):
            self._lines.insertWidget(len(self.rows), new := WaitingRow(self._desk))
            self.rows.append(new)
        for place, each in enumerate(self.rows):
            if place < len(listed):
                each.set_waiting(listed[place])
            each.setVisible(place < len(listed))
        in_view = min(len(listed), _ROWS_IN_VIEW)
        self._scroller.setFixedHeight(max(0, round(in_view * (px(_ROW) + px(_GAP))) - px(_GAP)))
        self._for_all.setVisible(len(queue) > 1)
        self.setVisible(bool(queue))
