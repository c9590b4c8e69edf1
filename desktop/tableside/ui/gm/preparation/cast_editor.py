"""An encounter's cast: a line for each kind of figure."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from tableside.i18n import N_, _
from tableside.table.core.fields import Field, Number, Toggle, Words
from tableside.table.core.state import State
from tableside.table.people.departures import known_as
from tableside.table.people.lineup import MOST_AT_ONCE
from tableside.table.preparation.encounters import Part
from tableside.table.preparation.library import Character
from tableside.ui.base.theme import px, text_font
from tableside.ui.gm.preparation.figures import marked_summary, summary
from tableside.ui.gm.preparation.list_page import Card
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.editors import LineEditor, cell_editor, explain
from tableside.ui.widgets.fields.rows_editor import column_title
from tableside.ui.widgets.keys import has_keyboard, is_enter
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, text_width

_COLUMNS: tuple[Field, ...] = (
    Number("count", N_("How many"), low=1, high=MOST_AT_ONCE, default=1),
    Toggle("hidden", N_("Starts hidden"), tip=N_("The players learn nothing of them until you reveal them.")),
    Toggle("together", N_("Share a turn"), tip=N_("All of this line act in one turn.")),
    Words(
        "alias",
        N_("Known to the players as"),
        limit=200,
        tip=N_("The players see this name instead of the real one."),
    ),
)


class CastEditor(Card):
    edited = Signal(object)
    """Carries the whole cast, as it should now be."""
    sheet_wanted = Signal(str)
    """Carries the id of a character in the library."""
    mended = Signal()
    typing = Signal()
    """Something has been typed that is not saved yet."""

    def __init__(self, add_button: Button) -> None:
        self._lines_column = column()
        self._advice = Label(_("Nobody yet. A scene with only a title and notes works too."), "muted")
        self._problem = Label("", "bad", 12, wrap=True, icon="warning")
        titles = [column_title(field) for field in _COLUMNS]
        self._titles = boxed(_laid_out(Label(_("Who"), "muted", 12), titles, QWidget(), QWidget()))
        parts = (self._titles, self._lines_column, self._problem, row(add_button, self._advice, None))
        super().__init__(column(Heading(_("Cast")), *parts, None))
        self._problem.hide()
        self.add_button = add_button
        self.lines: list[_Line] = []
        self._cast: tuple[Part, ...] = ()

    def show_cast(self, state: State, cast: Sequence[Part], afresh: bool) -> None:
        afresh |= len(cast) != len(self._cast)
        self._cast = tuple(cast)
        spare, self.lines = self.lines[len(cast) :], self.lines[: len(cast)]
        for line in spare:
            line.blockSignals(True)
            if has_keyboard(line):
                self.add_button.setFocus()
            line.hide()
            line.deleteLater()
        while len(self.lines) < len(cast):
            self._add_line()
        for line, part in zip(self.lines, cast, strict=True):
            line.show_part(state, part, afresh)
            line.show()
        self._titles.setVisible(bool(cast))
        self._advice.setVisible(not cast)
        self._show_problem()

    def typed(self) -> tuple[Part, ...]:
        return tuple(line.typed() for line in self.lines)

    def commit(self) -> bool:
        for line in list(self.lines):
            self._save(line)
        return not self._problem.text()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and isinstance(button := self.focusWidget(), Button):
            button.click()
        elif is_enter(event):
            self.focusNextPrevChild(True)
        else:
            event.ignore()

    def _add_line(self) -> None:
        line = _Line()
        self._lines_column.addWidget(line)
        line.finished.connect(lambda: self._save(line))
        line.cells["count"].touched.connect(self.typing)
        line.removed.connect(lambda: self._remove(line))
        line.sheet_button.clicked.connect(lambda: self.sheet_wanted.emit(line.part.character))
        # A new widget joins the very end of the window's tab order.
        stops = [
            *(cell.widget for cell in line.cells.values()),
            line.sheet_button,
            line.remove_button,
            self.add_button,
        ]
        before = self.lines[-1].remove_button if self.lines else self.add_button.previousInFocusChain()
        for earlier, later in pairwise([before or self.add_button, *stops]):
            QWidget.setTabOrder(earlier, later)
        self.lines.append(line)

    def _save(self, line: "_Line") -> None:
        if (typed := line.typed()) != line.part:
            self._replace(line, typed)
        self._show_problem()

    def _remove(self, line: "_Line") -> None:
        # A click leaves the keyboard where it is, so another line may hold typing that is not saved yet.
        self.commit()
        self._replace(line)

    def _replace(self, line: "_Line", *parts: Part) -> None:
        place = self.lines.index(line)
        self.edited.emit((*self._cast[:place], *parts, *self._cast[place + 1 :]))

    def _show_problem(self) -> None:
        problem = ""
        for line in self.lines:
            for cell in line.cells.values():
                cell.mark(wrong := cell.problem())
                problem = problem or wrong
        if self._problem.text() and not problem:
            self.mended.emit()
        self._problem.set(problem)
        self._problem.setVisible(bool(problem))


class _Line(QWidget):
    finished = Signal()
    removed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.part = Part(character="")
        self.name, self._summary = Label("", bold=True), Label("", "muted", 12)
        self.cells = {field.key: cell_editor(field, _(field.label)) for field in _COLUMNS}
        self.sheet_button = Button(_("Sheet"), tip=_("Opens this character’s sheet in the library."))
        self.remove_button = Button(kind="link", icon="cross", tip=_("Remove from the cast"))
        self.remove_button.clicked.connect(self.removed)
        for cell in self.cells.values():
            cell.finished.connect(self.finished)
            explain(cell, _(cell.field.tip) if cell.field.tip else "")
        who, cells = column(self.name, self._summary), [cell.widget for cell in self.cells.values()]
        who.setSpacing(0)
        self.setLayout(_laid_out(boxed(who), cells, self.sheet_button, self.remove_button))

    def typed(self) -> Part:
        """Returns the line as it is typed. A cell that is wrong counts as unchanged."""
        return structs.replace(
            self.part, **{key: cell.value() for key, cell in self.cells.items() if not cell.problem()}
        )

    def show_part(self, state: State, part: Part, afresh: bool) -> None:
        character = state.get(Character, part.character)
        before, self.part = self.part, part
        self.name.set(character.name, *(("secret", "secret") if part.hidden else ("text", "")))
        known = known_as(state, character.name) if part.count == 1 else None
        self._summary.set(
            marked_summary(state, character, present=True) if part.count == 1 else summary(state, character)
        )
        self.sheet_button.setAccessibleName(_("Sheet of {name}").format(name=character.name))
        self.remove_button.setAccessibleName(_("Remove {name}").format(name=character.name))
        for key, cell in self.cells.items():
            if afresh or getattr(part, key) != getattr(before, key):
                cell.show(getattr(part, key))
            cell.widget.setAccessibleName(f"{character.name}: {_(cell.field.label)}")
            if isinstance(cell, LineEditor):
                cell.widget.setPlaceholderText((known or character).alias or _("Their real name"))


def _laid_out(who: QWidget, cells: Sequence[QWidget], sheet: QWidget, last: QWidget) -> QHBoxLayout:
    """Lays out one line. Every line gets the same widths, so that the columns align."""
    layout = row()
    who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    layout.addWidget(who, 4)
    for field, cell in zip(_COLUMNS, cells, strict=True):
        if isinstance(field, Words):
            cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(cell, 3)
        else:
            holder = boxed(row(cell) if isinstance(cell, Label) else row(cell, None))
            holder.setFixedWidth(max(text_width(_(field.label), text_font(12)) + px(10), px(64)))
            layout.addWidget(holder)
    sheet.setFixedWidth(text_width(_("Sheet")) + px(24))
    layout.addWidget(sheet)
    last.setFixedWidth(control_height())
    layout.addWidget(last)
    return layout
