"""The editor of a small table: a button removes each row, and another adds one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.table.core.fields import Choice, Dice, Field, Number, Ratings, Rows, Toggle
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.editors import Editor, caption_of, cell_editor, explain
from tableside.ui.widgets.keys import has_keyboard, is_plain, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.painting import control_height, plain_tooltip, text_width

MakeCell = Callable[[Field, str], Editor[QWidget]]


class Row(QWidget):
    """`cells` holds an editor for each column's key. A cell that is a list has its entries under the row."""

    def __init__(self, table: Rows, make_cell: MakeCell) -> None:
        super().__init__()
        self._list = caption_of(table)
        self.cells = {each.key: make_cell(each, caption_of(each)) for each in table.columns}
        self.first = next(iter(self.cells.values()))
        self.shown: Mapping[str, object] = {}
        self.remove_button = Button(kind="link", icon="cross", tip=_("Remove"))
        # From the keyboard, a row goes when its name is deleted.
        self.remove_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.stops = [
            cell.add_button if isinstance(cell, RowsEditor) else cell.widget for cell in self.cells.values()
        ]
        lines = column(_laid_out(self.stops, self.remove_button, table))
        lines.setSpacing(0)
        for cell in self.cells.values():
            explain(cell, _(cell.field.tip) if cell.field.tip else "")
            if isinstance(cell, RowsEditor):
                cell.nest()
                lines.addWidget(cell.widget)
        self.setLayout(lines)
        self.first.touched.connect(self._name_controls)

    def settled(self) -> dict[str, object]:
        """As typed, but with "0" read as 0 where it can be, so that an untouched row is seen to be blank."""
        return {key: cell.typed() if cell.problem() else cell.value() for key, cell in self.cells.items()}

    def show_values(self, values: Mapping[str, object]) -> None:
        self.shown = values
        for key, cell in self.cells.items():
            cell.show(values.get(key, cell.field.initial()))
        self._name_controls()

    def _name_controls(self) -> None:
        """Names each control after its row, so that a screen reader can tell the rows apart."""
        name = str(self.first.typed()).strip()[:60] or self._list
        self.remove_button.setAccessibleName(_("Remove {name}").format(name=name))
        for cell, stop in zip(self.cells.values(), self.stops, strict=True):
            stop.setAccessibleName(f"{self._list if cell is self.first else name}: {caption_of(cell.field)}")


class RowsEditor(Editor[QWidget]):
    """A row that is left blank vanishes."""

    stands_alone = True

    def __init__(self, field: Field, name: str, table: Rows, make_cell: MakeCell = cell_editor) -> None:
        super().__init__(field, QWidget())
        self._table, self._make_cell = table, make_cell
        self._is_arranging = self._is_nested = False
        self.rows: list[Row] = []
        self.widget.setAccessibleName(name)
        self.add_button = _AddButton(_("+ Add"), name=_("Add to {list}").format(list=name))
        self.add_button.clicked.connect(self.add)
        self._titles = boxed(_laid_out([column_title(each) for each in table.columns], QWidget(), table))
        self._lines = QGridLayout()
        self._lines.setVerticalSpacing(px(4))
        self._lines.setHorizontalSpacing(px(6))
        for across in range(self._per_line()):
            self._lines.setColumnStretch(across, 1)
        layout = column(self._titles, self._lines, row(self.add_button, None))
        layout.setSpacing(px(4))
        self.widget.setLayout(layout)
        self._show_rows()

    def nest(self) -> None:
        """Makes this a cell of another table, which has placed the button that adds."""
        self._is_nested = True
        self.widget.setContentsMargins(px(24), px(4), 0, 0)
        self.add_button.setToolTip(self.widget.toolTip())
        self._show_rows()

    def add(self) -> None:
        """Puts the keyboard into a blank row at the end."""
        if not (self.rows and self._is_blank(self.rows[-1])):
            self._insert(len(self.rows), self._blank())
        self.rows[-1].first.focus()

    def typed(self) -> object:
        return [row.settled() for row in self.rows if not self._is_blank(row)]

    def show(self, value: object) -> None:
        wanted = self._rows_of(value)
        with self._arranging():
            for spare in reversed(self.rows[len(wanted) :]):
                self._remove(spare)
            for kept, values in zip(self.rows, wanted, strict=False):
                kept.show_values(values)
            for values in wanted[len(self.rows) :]:
                self._insert(len(self.rows), values)

    def stop(self) -> QWidget:
        filled = (cell for row in self.rows if not self._is_blank(row) for cell in row.cells.values())
        cells = [*filter(Editor.problem, filled), *(row.first for row in self.rows[:1])]
        return cells[0].stop() if cells else self.add_button

    def takes_enter(self) -> bool:
        return any(cell.takes_enter() for row in self.rows for cell in row.cells.values())

    def skip_the_rest(self) -> None:
        if self.rows and has_keyboard(self.rows[-1]) and self._is_blank(self.rows[-1]):
            self.add_button.setFocus()

    def mark(self, error: str) -> None:
        for each in self.rows:
            for cell in each.cells.values():
                cell.mark(cell.problem() if error and not self._is_blank(each) else "")

    def _rows_of(self, value: object) -> list[Mapping[str, object]]:
        return [row for row in value if isinstance(row, Mapping)] if isinstance(value, list | tuple) else []

    def _blank(self) -> Mapping[str, object]:
        return {}

    def _is_blank(self, row: Row) -> bool:
        return self._table.is_blank(row.settled())

    @contextmanager
    def _arranging(self) -> Iterator[None]:
        """Ignores the moves of the keyboard that come with adding and removing rows."""
        before, self._is_arranging = self._is_arranging, True
        try:
            yield
        finally:
            self._is_arranging = before

    def _insert(self, place: int, values: Mapping[str, object]) -> Row:
        new = Row(self._table, self._make_cell)
        self.rows.insert(place, new)
        self._show_rows(place)
        # A new widget joins the very end of the window's tab order.
        is_last = new is self.rows[-1]
        order = (
            [self.add_button, *new.stops, self.add_button]
            if is_last
            else [self.rows[place - 1].stops[-1], *new.stops]
        )
        for earlier, later in pairwise(order):
            QWidget.setTabOrder(earlier, later)
        new.show_values(values)
        for cell in new.cells.values():
            cell.touched.connect(self.touched)
            cell.finished.connect(partial(self._leave, new))
        new.remove_button.clicked.connect(lambda: self._remove_by_hand(new))
        new.show()
        return new

    def _remove(self, row: Row) -> None:
        place = self.rows.index(row)
        del self.rows[place]
        for cell in row.cells.values():
            cell.blockSignals(True)
        if has_keyboard(row):
            leave(row)
        row.hide()
        self._lines.removeWidget(row)
        row.deleteLater()
        self._show_rows(place)

    def _remove_by_hand(self, row: Row) -> None:
        self._remove(row)
        self._finish()

    def _show_rows(self, changed_from: int = 0) -> None:
        self._titles.setVisible(bool(self.rows) and self._has_titles())
        if self._is_nested:
            self.widget.setHidden(not self.rows)
        self._place_rows(changed_from)

    def _has_titles(self) -> bool:
        return len(self._table.columns) > 1

    def _per_line(self) -> int:
        return 1

    def _place_rows(self, first: int) -> None:
        for place, each in enumerate(self.rows[first:], first):
            self._lines.removeWidget(each)
            self._lines.addWidget(each, *divmod(place, self._per_line()))

    def _leave(self, row: Row) -> None:
        """Follows the keyboard leaving one of the row's cells."""
        if not self._is_arranging:
            for each in [each for each in self.rows if self._is_blank(each) and not has_keyboard(each)]:
                self._remove(each)
            self.finished.emit()


class _AddButton(Button):
    """Typing or pasting while it has the keyboard begins the new row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _is_typing(event):
            super().keyPressEvent(event)
            return
        self.click()
        if (field := self.window().focusWidget()) is not self:
            QApplication.sendEvent(field, event)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and _is_typing(event)
        ):
            event.accept()
            return True
        return super().event(event)


def _is_typing(event: QKeyEvent) -> bool:
    letter = event.text().strip()
    return event.matches(QKeySequence.StandardKey.Paste) or (
        bool(letter) and letter.isprintable() and is_plain(event)
    )


def column_title(field: Field) -> Label:
    title = Label(caption_of(field), "muted", 12)
    if field.tip:
        title.setToolTip(plain_tooltip(_(field.tip)))
    return title


def _laid_out(cells: Sequence[QWidget], last: QWidget, table: Rows) -> QHBoxLayout:
    """Lays out one line. Every line gets the same widths, so that the columns align without a shared grid."""
    layout = row()
    layout.setSpacing(px(4))
    for index, (field, cell) in enumerate(zip(table.columns, cells, strict=True)):
        if (width := _column_width(field)) is None:
            cell.setMinimumWidth(min(text_width(caption_of(field), text_font(12)) + px(2), px(104)))
            layout.addWidget(cell, 3 if index == 0 else 2)
        else:
            cell.setFixedWidth(width)
            layout.addWidget(cell)
    last.setFixedWidth(control_height())
    layout.addWidget(last)
    return layout


def _column_width(field: Field) -> int | None:
    """Returns None for a column of words, which shares what is left."""
    title = min(text_width(caption_of(field), text_font(12)) + px(6), px(100))
    if isinstance(field, Number):
        return max(title, px(54))
    if isinstance(field, Toggle):
        return max(title, control_height())
    if isinstance(field, Dice | Ratings):
        return max(title, px(72))
    if isinstance(field, Choice):
        widest = max((text_width(_(label)) for label in field.options.values()), default=0)
        return min(max(title, widest + px(38)), px(136))
    return None
