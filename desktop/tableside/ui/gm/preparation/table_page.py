"""The random tables, with their text beside how it is read."""

from random import Random

from PySide6.QtCore import QRect, QTimer
from PySide6.QtGui import QPainter, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QTextEdit

from tableside.dice import format_chance, written
from tableside.i18n import N_, _, ngettext
from tableside.table.core.fields import Section, Words
from tableside.table.core.limits import MOST_CHARACTERS
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal
from tableside.table.preparation.random_tables import kept
from tableside.table.preparation.random_tables.kept import LONGEST_NAME, RandomTable
from tableside.table.preparation.random_tables.reading import Problem, Row, read_table
from tableside.table.preparation.random_tables.rolling import draw, problems_of
from tableside.ui.base.theme import colour, px, text_font
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.preparation.drawn_text import DrawnText
from tableside.ui.gm.preparation.list_page import Card, ListPage, Spine
from tableside.ui.widgets.boxes import PanelBox
from tableside.ui.widgets.fields.field_form import FieldForm
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import RIGHT, draw_text
from tableside.ui.widgets.popups.options import Option, matching
from tableside.ui.widgets.row_list import RowList
from tableside.ui.widgets.text_field import TextArea, TextField

_MOST_PROBLEMS, _PAUSE_MILLISECONDS = 4, 120
_SECTION = Section(
    N_("What you type or paste"),
    (
        Words("name", N_("Name"), limit=LONGEST_NAME),
        Words("text", N_("Rows"), lines=26, limit=MOST_CHARACTERS),
    ),
)
_EXAMPLE = N_(
    "Type or paste one result in each line. For example:\n\n"
    "1-3 Nothing but wind\n4-5 2d4 wolves\n6 A pedlar called [Names]\n\n"
    "Without numbers, each line has the same chance. Dice in a line are rolled, "
    "and a name in square brackets rolls on that table."
)


def _summary(table: RandomTable) -> str:
    read = read_table(table.text)
    count = ngettext("{n} row", "{n} rows", len(read.rows)).format(n=len(read.rows))
    return say(joined([written(read.die_name) * (len(read.rows) > 1), count]))


class TablePage(ListPage):
    kind = RandomTable

    def __init__(self, desk: Desk, chosen: str) -> None:
        super().__init__(desk, _("Random tables"), chosen)
        self.list.advice = _("No tables to show.")
        self.form = FieldForm([_SECTION])
        name, area = self.form.editor("name"), self.form.editor("text")
        assert isinstance(name, TextField)
        assert isinstance(area, TextArea)
        self._name, self.area = name, area
        area.setPlaceholderText(_(_EXAMPLE))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._show_reading)
        area.textChanged.connect(self._pause.start)
        self._heading = Label("", size=18, bold=True)
        self._fixed = Label(_("This one is ready-made. Duplicate it to change it."), "muted", 12, fixed=True)
        self.summary, self.problems = Label("", bold=True), Label("", "bad", 12, wrap=True)
        self.rows, self.tried = _Rows(_("Rows and their chances")), DrawnText(px(110))
        self.rows.advice = _("The rows will be listed here as you type.")
        self._trial = PanelBox(box="inset")
        self._trial.setLayout(trial := column(Label(_("A test roll"), "muted", 12), self.tried))
        self._trial.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        trial.setContentsMargins(px(10), px(6), px(10), px(8))
        self.delete_button = self.button(_("Delete"), lambda: desk.do(kept.delete_table, self.chosen))
        trying = _("Rolls on the table as a test. Nothing is logged.")
        reading = Card(
            column(Heading(_("How it is read")), self.summary, self.problems, self.rows, self._trial)
        )
        for half in (self.form, reading):
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            policy.setHorizontalStretch(1)
            half.setSizePolicy(policy)
        self.assemble(
            row(self.button(_("+ New table"), self._add, "Ctrl+N", tip=_("Makes an empty table.")), None),
            row(
                self._heading,
                self._fixed,
                self.button(
                    _("Duplicate"), self._duplicate, "Ctrl+D", tip=_("Makes a copy that you can change.")
                ),
                self.delete_button,
                self.button(_("Try it"), self._try, "Ctrl+Return", "primary", trying),
            ),
            [],
            beside=reading,
        )

    @property
    def table(self) -> RandomTable:
        return self._table(self.chosen)

    def listed(self, typed: str) -> list[str]:
        return [
            one.id
            for one in matching([Option(one.id, one.name) for one in kept.tables(self.desk.state)], typed)
        ]

    def spine(self, id: str) -> Spine:
        one = self._table(id)
        is_faulty = one.text and any(problem.blocks for problem in problems_of(self.desk.state, one))
        tag = _("has a mistake") if is_faulty else _("ready-made") * one.is_ready_made
        return Spine(one.name, _summary(one), tag, id == self.chosen)

    def show_chosen(self, afresh: bool) -> None:
        table = self.table
        self._heading.set(table.name)
        (self.form.load if afresh else self.form.set_values)({"name": table.name, "text": table.text})
        for field in (self._name, self.area):
            field.setReadOnly(table.is_ready_made)
        self._fixed.setVisible(table.is_ready_made)
        self.delete_button.setVisible(not table.is_ready_made)
        if afresh:
            self._trial.hide()
            self.rows.scrollToTop()
        self._show_reading()

    def save(self, key: str, value: object) -> str:
        if (table := self.table.but(**{key: value})).is_ready_made:
            return _("This one is ready-made. Duplicate it to change it.")
        return self.desk.attempt(kept.keep_table, table.name, table.text, table.id)

    def _table(self, id: str) -> RandomTable:
        table = kept.find_table(self.desk.state, id)
        assert table is not None
        return table

    def _as_typed(self) -> RandomTable:
        return self.table.but(text=self.area.text())

    def _show_reading(self) -> None:
        self._pause.stop()
        table = self._as_typed()
        if len(table.text) > MOST_CHARACTERS:
            table = table.but(text="")
            problems = [Problem(0, _("Keep this to {limit} characters.").format(limit=MOST_CHARACTERS))]
        else:
            problems = problems_of(self.desk.state, table) if table.text.strip() else []
        problems.sort(key=lambda one: not one.blocks)
        more = len(problems) - _MOST_PROBLEMS
        lines = [*map(str, problems[:_MOST_PROBLEMS]), _("and {n} more").format(n=more) * (more > 0)]
        self.problems.set("\n".join(lines).strip(), "bad" if problems and problems[0].blocks else "accent")
        self.problems.setVisible(bool(problems))
        self.summary.set(_summary(table))
        faulty = {one.line for one in problems if one.blocks}
        self.rows.show_table(read_table(table.text).rows, faulty)
        self.area.setExtraSelections([self._marked(line) for line in faulty if line])

    def _marked(self, line: int) -> QTextEdit.ExtraSelection:
        marked, cursor = (
            QTextEdit.ExtraSelection(),
            QTextCursor(self.area.document().findBlockByNumber(line - 1)),
        )
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setForeground(colour("bad"))
        look.setFontUnderline(True)
        marked.cursor, marked.format = cursor, look
        return marked

    def _try(self) -> None:
        self._show_reading()
        self._trial.show()
        try:
            if len(self.area.text()) > MOST_CHARACTERS:
                raise Refusal(self.problems.text())
            self.tried.set(draw(self.desk.state, self._as_typed(), Random()).text)
        except Refusal as refusal:
            self.tried.set(str(refusal), "bad")

    def _create(self, name: str, text: str) -> None:
        self.created(self.desk.attempt(kept.keep_table, kept.free_name(self.desk.state, name), text))

    def _add(self) -> None:
        self._create(self.name_for_new(_("New table")), "")

    def _duplicate(self) -> None:
        self._create(_("{name} (copy)").format(name=self.table.name[: LONGEST_NAME - 20]), self.table.text)


class _Rows(RowList[tuple[Row, bool]]):
    """Each row of a table, and whether it has a mistake."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._by_id: dict[str, tuple[Row, bool]] = {}

    def show_table(self, rows: tuple[Row, ...], faulty: set[int]) -> None:
        self._by_id = {str(one.line): (one, one.line in faulty) for one in rows}
        self.show_rows(list(self._by_id))
        self.viewport().update()

    def row_for(self, id: str) -> tuple[Row, bool]:
        return self._by_id.get(id) or (Row(0, 0, 0, ""), False)

    def words(self, row: tuple[Row, bool]) -> str:
        one = row[0]
        return say(
            joined([_("Line {n}").format(n=one.line), one.totals, one.text, format_chance(one.chance)])
        )

    def height_of(self, id: str) -> int:
        return px(22)

    def paint_row(self, painter: QPainter, rect: QRect, row: tuple[Row, bool]) -> None:
        one, is_faulty = row
        totals = QRect(rect.x(), rect.y(), px(58), rect.height())
        draw_text(painter, totals, one.totals, "bad" if is_faulty else "accent", text_font(bold=True), RIGHT)
        draw_text(painter, rect.adjusted(px(70), 0, -px(52), 0), one.text, "bad" if is_faulty else "text")
        draw_text(
            painter, rect.adjusted(0, 0, -px(6), 0), format_chance(one.chance), "muted", text_font(12), RIGHT
        )
