"""The editor of a small table: always one empty row to type into, and emptied rows vanish."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tableside.i18n import _
from tableside.table.core.fields import Choice, Dice, Field, Number, Rows, Toggle
from tableside.ui.base.theme import px, text_font
from tableside.ui.widgets.fields.editors import Editor, LineEditor, cell_editor
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import text_width
from tableside.ui.widgets.text_field import TextField


class Row(QWidget):
    """`cells` holds an editor for each column's key."""

    def __init__(self, field: Rows) -> None:
        super().__init__()
        self.cells = {
            each.key: cell_editor(each, f"{_(field.label)}: {_(each.label)}") for each in field.columns
        }
        for cell in self.cells.values():
            if isinstance(cell, LineEditor):
                cell.widget.setPlaceholderText(_(cell.field.hint))
        _lay_out(self, {column.key: self.cells[column.key].widget for column in field.columns}, field)
        self.show_values({})

    def typed(self) -> dict[str, object]:
        return {key: cell.typed() for key, cell in self.cells.items()}

    def settled(self) -> dict[str, object]:
        """As typed, but with "0" read as 0 where it can be, so that an untouched row is seen to be blank."""
        return {key: cell.typed() if cell.problem() else cell.value() for key, cell in self.cells.items()}

    def show_values(self, values: Mapping[str, object]) -> None:
        for key, cell in self.cells.items():
            cell.show(values.get(key, cell.field.initial()))


class RowsEditor(Editor[QWidget]):
    stands_alone = True

    def __init__(self, field: Rows, name: str) -> None:
        super().__init__(field, QWidget())
        self._table = field
        self.rows: list[Row] = []
        self.widget.setAccessibleName(name)
        self._column = QVBoxLayout(self.widget)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(px(3))
        if len(field.columns) > 1:
            titles = QWidget()
            _lay_out(titles, {each.key: Label(_(each.label), "muted", 12) for each in field.columns}, field)
            self._column.addWidget(titles)
        self._add_row()

    def typed(self) -> object:
        return [row.settled() for row in self.rows if not self._is_blank(row)]

    def show(self, value: object) -> None:
        wanted = [row for row in value if isinstance(row, Mapping)] if isinstance(value, list | tuple) else []
        while len(self.rows) <= len(wanted):
            self._add_row()
        for row in self.rows[len(wanted) + 1 :]:
            self._remove(row)
        for row, values in zip(self.rows, [*wanted, {}], strict=True):
            row.show_values(values)

    def stop(self) -> QWidget:
        filled = (cell for row in self.rows if not self._is_blank(row) for cell in row.cells.values())
        return next(filter(Editor.problem, filled), next(iter(self.rows[0].cells.values()))).widget

    def skip_the_rest(self) -> None:
        if has_keyboard(spare := self.rows[-1]) and self._is_blank(spare):
            list(spare.cells.values())[-1].widget.setFocus()

    def mark(self, error: str) -> None:
        for row in self.rows:
            for cell in row.cells.values():
                cell.mark(cell.problem() if error and not self._is_blank(row) else "")

    def _add_row(self) -> None:
        row = Row(self._table)
        self._column.addWidget(row)
        cells = list(row.cells.values())
        for cell in cells:
            cell.touched.connect(self._grow)
            cell.finished.connect(self._tidy)
        if isinstance(first := cells[0].widget, TextField):
            first.setPlaceholderText(_("Type to add"))
        # A new widget joins the very end of the window's tab order.
        before = list(self.rows[-1].cells.values())[-1:] if self.rows else []
        for earlier, later in pairwise(before + cells):
            QWidget.setTabOrder(earlier.widget, later.widget)
        self.rows.append(row)
        row.show()

    def _remove(self, row: Row) -> None:
        self.rows.remove(row)
        for cell in row.cells.values():
            cell.blockSignals(True)
        if has_keyboard(row):
            leave(row)
        row.hide()
        row.deleteLater()

    def _is_blank(self, row: Row) -> bool:
        return self._table.is_blank(row.settled())

    def _grow(self) -> None:
        if not self._is_blank(self.rows[-1]):
            self._add_row()
        self.touched.emit()

    def _tidy(self) -> None:
        for row in self.rows[:-1]:
            if self._is_blank(row) and not has_keyboard(row):
                self._remove(row)
        self.finished.emit()


def _lay_out(line: QWidget, cells: Mapping[str, QWidget], field: Rows) -> None:
    """Every line of the table gets the same widths, so its columns align without a shared grid."""
    layout = QHBoxLayout(line)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(px(4))
    for index, column in enumerate(field.columns):
        cell, width = cells[column.key], _column_width(column)
        if width is None:
            cell.setMinimumWidth(min(text_width(_(column.label), text_font(12)) + px(2), px(104)))
            layout.addWidget(cell, 3 if index == 0 else 2)
        elif isinstance(column, Toggle) and not isinstance(cell, Label):
            layout.addWidget(cell)
            layout.addSpacing(width - cell.width())
        else:
            cell.setFixedWidth(width)
            layout.addWidget(cell)


def _column_width(column: Field) -> int | None:
    """None for a column of words, which shares what is left."""
    title = min(text_width(_(column.label), text_font(12)) + px(2), px(80))
    if isinstance(column, Number):
        return max(title, px(44))
    if isinstance(column, Toggle):
        return max(title, px(23))
    if isinstance(column, Dice):
        return max(title, px(72))
    if isinstance(column, Choice):
        widest = max((text_width(_(label)) for label in column.options.values()), default=0)
        return min(max(title, widest + px(33)), px(124))
    return None
