"""Random tables in play: the list to roll on, and the result."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from tableside.dice import written
from tableside.i18n import _
from tableside.table.core.log import Entry
from tableside.table.core.messages import joined, say
from tableside.table.preparation.random_tables.kept import find_table, tables
from tableside.table.preparation.random_tables.reading import read_table
from tableside.table.preparation.random_tables.rolling import roll_on_table
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.log.entry_actions import ACTIONS
from tableside.ui.gm.preparation.drawn_text import DrawnText
from tableside.ui.widgets.announcing import announce
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import RIGHT, draw_box, draw_text, plain_tooltip, text_width
from tableside.ui.widgets.row_list import ClickableRows
from tableside.ui.widgets.text_field import TextField


class TablesPanel(QWidget):
    """A click on a table rolls on it, with the real die if one is typed."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.list = desk, _Tables(self)
        self.die = TextField(_("Real die for the table"), width=56, leave_on_enter=False)
        self.die.setToolTip(plain_tooltip(_("Type what a real die showed, and then click its table.")))
        self.die.entered.connect(lambda: self.die.show_error(_("Now click the table.")))
        edit = desk.commands.button("random_tables", _("Your own tables…"))
        edit.set(edit.text(), "link")
        top = row(Label(_("Real die"), "muted", fixed=True), self.die, None, edit)
        self.setLayout(column(top, self.list))
        desk.changed.connect(self._refresh)

    def roll(self, id: str) -> None:
        desk = self.desk
        if table := find_table(desk.state, id):
            typed = self.die.text().strip() or desk.number_from_the_line()
            refusal = desk.attempt(roll_on_table, table, desk.table.rng, typed)
            self.die.set(typed if refusal else "")
            self.die.show_error(refusal if typed else "")
            if refusal:
                desk.told.emit(refusal, True)
            elif QApplication.focusWidget() is self.die:
                desk.window.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.die.clear_error()

    def _refresh(self) -> None:
        self.die.clear_error()
        if self.isVisible():
            self.list.show_rows([one.id for one in tables(self.desk.state)])


class _Tables(ClickableRows[tuple[str, str, str]]):
    """A row is a table's id, its name and its die."""

    def __init__(self, panel: TablesPanel) -> None:
        super().__init__(_("Random tables"))
        self._panel = panel

    def row_for(self, id: str) -> tuple[str, str, str]:
        if (table := find_table(self._panel.desk.state, id)) is None:
            return id, "", ""
        read = read_table(table.text)
        return id, table.name, written(read.die_name) * (len(read.rows) > 1)

    def words(self, row: tuple[str, str, str]) -> str:
        return say(joined([_("Roll on {name}").format(name=row[1]), row[2], _("in secret")]))

    def height_of(self, id: str) -> int:
        return px(26)

    def pressed_on(self, id: str, event: QMouseEvent) -> None:
        self._panel.roll(id)

    def paint_row(self, painter: QPainter, rect: QRect, row: tuple[str, str, str]) -> None:
        id, name, die = row
        if id == self.hovered:
            draw_box(painter, rect, "raised")
        draw_icon(painter, "die", QRect(rect.x() + px(4), rect.y(), px(14), rect.height()), colour("muted"))
        line = rect.adjusted(px(26), 0, -px(6), 0)
        draw_text(painter, line, die, "muted", text_font(12), RIGHT)
        draw_text(painter, line.adjusted(0, 0, -text_width(die, text_font(12)) - px(6), 0), name)


class DrawnCard(PanelBox):
    """The latest roll on a table, large enough to read out."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(box="inset")
        self._desk = desk
        self.entry: Entry | None = None
        self.setAccessibleName(_("Result of the random table"))
        self.title, self.text = Label("", "muted", 12), DrawnText(px(110))
        self.reveal = Button(ACTIONS["reveal"].button, tip=ACTIONS["reveal"].tip)
        self.reveal.clicked.connect(
            lambda: self.entry and ACTIONS["reveal"].run(desk, self.entry, self.reveal)
        )
        self.close_button = close = Button(kind="link", icon="cross", name=_("Put the result away"))
        close.clicked.connect(lambda: self.show_entry(None))
        self.setLayout(lines := column(row(self.title, self.reveal, close), self.text))
        lines.setSpacing(px(2))
        lines.setContentsMargins(px(9), px(4), px(5), px(5))

    def show_entry(self, entry: Entry | None) -> None:
        before, self.entry = self.entry, entry
        self.setVisible(entry is not None)
        if entry:
            result = entry.result
            self.title.set(
                say(joined([result.title, result.remark])),
                *(("secret", "secret") if entry.is_secret else ("muted", "")),
            )
            self.text.set(result.description)
            self.reveal.setVisible(bool(ACTIONS["reveal"].suits(self._desk.state, entry)))
            if not before or before.id != entry.id:
                announce(self, say(joined([result.title, result.description], ": ")))
