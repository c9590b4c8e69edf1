"""What the lists of Initiative and Resistances share: names, selection and the combatant's menu."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QMouseEvent, QPainter

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.state import State
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.menus import SELECTED
from tableside.ui.widgets.painting import draw_text, text_width
from tableside.ui.widgets.row_list import Row, RowList


@dataclass(frozen=True)
class Name:
    text: str
    known_as: str
    hero: bool
    hidden: bool
    out: bool
    away: bool

    @classmethod
    def of(cls, state: State, one: Combatant) -> "Name":
        differs = one.alias or (not one.hidden and one.public_label != one.label)
        known_as = _("as {alias}").format(alias=one.public_label) if differs else ""
        return cls(one.label, known_as, one.hero, one.hidden, is_down(state, one.id), one.away)

    def font(self) -> QFont:
        font = text_font(bold=self.hero)
        if self.out:
            font = QFont(font)
            font.setStrikeOut(True)
        return font

    def width(self) -> int:
        return px(17) * self.hidden + text_width(self.text, self.font())

    def draw(self, painter: QPainter, rect: QRect, with_alias: bool = True) -> None:
        rect = QRect(rect)
        if self.hidden:
            draw_icon(painter, "secret", QRect(rect.x(), rect.y(), px(13), rect.height()), colour("secret"))
            rect.setLeft(rect.x() + px(17))
        tone = "secret" if self.hidden else "muted" if self.out or self.away else "text"
        known_as = self.known_as if with_alias else ""
        room = rect.width() - min(text_width(known_as) + px(5), rect.width() // 2) * bool(known_as)
        width = min(text_width(self.text, self.font()), room)
        draw_text(painter, QRect(rect.x(), rect.y(), width, rect.height()), self.text, tone, self.font())
        if known_as:
            draw_text(painter, rect.adjusted(width + px(4), 0, 0, 0), known_as, "secret")


class PeopleList(RowList[Row]):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(name)
        self.desk = desk
        self._selection = desk.selection
        desk.selection_changed.connect(self._follow_selection)

    def listed(self) -> list[str]:
        raise NotImplementedError

    def refresh(self) -> None:
        self._selection = self.desk.selection
        self.show_rows(self.listed())

    def row_of(self, who: str) -> str:
        return who

    def people_in(self, id: str) -> Sequence[str]:
        return (id,)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        chosen, held, people = self.desk.selection, event.modifiers(), self.people_in(id)
        others = [one for one in chosen if one not in people]
        if event.button() == Qt.MouseButton.RightButton and len(others) < len(chosen):
            return
        if held & Qt.KeyboardModifier.ControlModifier:
            self.desk.select(*(others if others and set(people) <= set(chosen) else [*others, *people]))
        elif held & Qt.KeyboardModifier.ShiftModifier and chosen and self.row_of(chosen[0]) in self.ids:
            first, last = self.ids.index(self.row_of(chosen[0])), self.ids.index(id)
            step = 1 if last >= first else -1
            rows = (self.ids[place] for place in range(first, last + step, step))
            self.desk.select(*dict.fromkeys(who for row in rows for who in self.people_in(row)))
        else:
            self.desk.select(*people)

    def opened(self, id: str) -> None:
        self.desk.commands.run("sheet")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        commands = self.desk.commands
        menu = commands.menu(self, SELECTED.items)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())

    def _follow_selection(self) -> None:
        if self._selection != self.desk.selection:
            self.refresh()
        if self.desk.selection:
            self.bring_into_view(self.row_of(self.desk.selection[-1]))
