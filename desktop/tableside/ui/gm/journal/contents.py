"""The Journal's list: every evening, the latest first, and under the chosen one its scenes."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QMouseEvent, QPainter

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.journal.evenings import date_of, evenings, title_of
from tableside.table.journal.outline import LoggedScene
from tableside.ui.base.theme import px, text_font
from tableside.ui.gm.journal.paragraphs import Place, scene_title
from tableside.ui.widgets.painting import draw_text
from tableside.ui.widgets.row_list import RowList, draw_highlight


class _Row(NamedTuple):
    place: Place
    title: str
    detail: str
    selected: bool


class Contents(RowList[_Row]):
    def __init__(self, go: Callable[[Place], None]) -> None:
        super().__init__(_("Evenings and scenes"))
        self.setUniformItemSizes(False)
        self._go = go
        self._listed: dict[str, _Row] = {}

    def show_evenings(
        self, state: State, opened: str, scenes: list[LoggedScene], chosen: Place | None
    ) -> None:
        rows = []
        for number, evening in reversed([*enumerate(evenings(state), 1)]):
            detail = date_of(evening) or (_("no date") if evening.played else _("not played yet"))
            rows.append((Place(evening.id), title_of(number, evening), detail))
            if evening.id == opened:
                rows += [(Place(opened, one.start), scene_title(one), "") for one in scenes]
        # Qt still asks about rows while it removes them.
        listed = {"{}/{}".format(*row[0]): _Row(*row, selected=row[0] == chosen) for row in rows}
        self._listed |= listed
        self.show_rows(list(listed))
        self._listed = listed

    def step(self, by: int) -> None:
        """Goes to a row above or below the chosen one."""
        id = self.neighbour(next(iter(self.selected_ids()), ""), by)
        self._go(self._listed[id].place)
        self.bring_into_view(id)

    def selected_ids(self) -> list[str]:
        return [id for id in self.ids if self._listed[id].selected]

    def row_for(self, id: str) -> _Row:
        return self._listed[id]

    def words(self, row: _Row) -> str:
        return say(joined([row.title, row.detail]))

    def height_of(self, id: str) -> int:
        return px(28 if self._listed[id].place.scene else 46)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self._go(self._listed[id].place)

    def paint_row(self, painter: QPainter, rect: QRect, row: _Row) -> None:
        draw_highlight(painter, rect, row.selected, False)
        if row.place.scene:
            draw_text(painter, rect.adjusted(px(24), 0, -px(8), 0), row.title)
            return
        line = QRect(rect.x() + px(10), rect.y() + px(4), rect.width() - px(18), px(19))
        draw_text(painter, line, row.title, "text", text_font(bold=True))
        draw_text(painter, line.translated(0, px(18)), row.detail, "muted", text_font(12))
