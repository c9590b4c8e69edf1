"""The editor of a list of names, with or without a number each, such as skills."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QWidget

from tableside.i18n import N_, _
from tableside.table.core.fields import Field, Number, Ratings, Rows, Words, entries_of, name_and_rating
from tableside.table.core.limits import MOST_ROWS
from tableside.ui.widgets.fields.editors import Editor, cell_editor
from tableside.ui.widgets.fields.rows_editor import Row, RowsEditor
from tableside.ui.widgets.keys import has_keyboard
from tableside.ui.widgets.text_field import TextField

Entry = tuple[str, str]
"""A name and its number, as they were typed."""

_NAME = Words("name", N_("Name"), limit=200)


class ListEditor(RowsEditor):
    """Has a row for each name. A list that is typed or pasted into one name becomes rows of its own."""

    def __init__(self, field: Field, name: str) -> None:
        columns: tuple[Field, ...] = (_NAME,)
        if isinstance(field, Ratings):
            columns += (Number("level", N_("Value"), low=field.low, high=field.high, amount=field.amount),)
        super().__init__(field, name, Rows(field.key, field.label, caption=field.caption, columns=columns))

    @property
    def _is_rated(self) -> bool:
        return isinstance(self.field, Ratings)

    def typed(self) -> object:
        entries = tuple(entry for row in self.rows for entry in self._entries(row))
        if self._is_rated:
            return entries
        return self.words() if isinstance(self.field, Words) else [name for name, _level in entries]

    def words(self) -> str:
        return ", ".join(" ".join(entry).strip() for row in self.rows for entry in self._entries(row))

    def takes_enter(self) -> bool:
        for row in self.rows if self._is_rated else ():
            if has_keyboard(row.first.widget) and [level for _name, level in self._entries(row)] == [""]:
                row.cells["level"].focus()
                return True
        return False

    def skip_the_rest(self) -> None:
        for row in list(self.rows):
            if has_keyboard(row) and (last := self._split(row)):
                last.stops[-1].setFocus()
        super().skip_the_rest()

    def mark(self, error: str) -> None:
        if error and [row for row in list(self.rows) if self._split(row)] and has_keyboard(self.widget):
            with self._arranging():
                self.focus()
        super().mark(error)

    def _entries(self, row: Row) -> list[Entry]:
        name = str(row.first.typed()).strip()
        level = str(row.cells["level"].typed()) if self._is_rated else ""
        if not name:
            return [("", level)] if level and not row.shown.get("name") else []
        # A name that came from a roster may hold a comma or end in a number.
        if name == row.shown.get("name"):
            return [(name, level)]
        parts = entries_of(name)
        if not self._is_rated or (level and len(parts) == 1):
            return [(part, level) for part in parts]
        entries = [name_and_rating(part) for part in parts]
        return [(one, own or (level if place == 0 else "")) for place, (one, own) in enumerate(entries)]

    def _split(self, row: Row) -> Row | None:
        """Gives each entry that was typed into the row's name a row, and returns the last of those."""
        entries, place = self._entries(row), self.rows.index(row)
        if not entries or entries[0][0] == str(row.first.typed()).strip():
            return None
        # A list that is far too long stays where it is, and is refused there.
        if len(self.rows) + len(entries) > 2 * MOST_ROWS:
            return None
        with self._arranging():
            row.show_values(_values(entries[0]))
            for at, entry in enumerate(entries[1:], place + 1):
                row = self._insert(at, _values(entry))
        return row

    def _rows_of(self, value: object) -> list[Mapping[str, object]]:
        if isinstance(value, Mapping):
            return [{"name": name, "level": level} for name, level in value.items()]
        entries = value if isinstance(value, list | tuple) else entries_of(value)
        if self._is_rated:
            return [_values(name_and_rating(one) if isinstance(one, str) else one) for one in entries]
        return [{"name": name} for name in entries]

    def _blank(self) -> Mapping[str, object]:
        return _values(("", ""))

    def _is_blank(self, row: Row) -> bool:
        return not self._entries(row)

    def _insert(self, place: int, values: Mapping[str, object]) -> Row:
        row = super()._insert(place, values)
        name = row.first.widget
        assert isinstance(name, TextField)
        name.setPlaceholderText(_("Name"))
        name.textEdited.connect(partial(self._follow_name, row, [name.text()]))
        if isinstance(self.field, Ratings) and self.field.usual_names:
            name.setCompleter(_completer(self.field.usual_names, name))
        return row

    def _follow_name(self, row: Row, before: list[str], text: str) -> None:
        """Splits a list at once if it was pasted, and so came more than a letter at a time."""
        is_pasted, before[0] = len(text) > len(before[0]) + 1, text
        if is_pasted and len(self._entries(row)) > 1 and (last := self._split(row)):
            with self._arranging():
                last.stops[-1].setFocus()
            self.finished.emit()

    def _leave(self, row: Row) -> None:
        if self._is_arranging:
            return
        if not has_keyboard(row):
            self._split(row)
        elif self._is_rated and not row.cells["level"].typed():
            # Its number is still to come.
            return
        super()._leave(row)

    def _has_titles(self) -> bool:
        return False

    def _per_line(self) -> int:
        return 1 if self._is_rated else 2


def table_cell(field: Field, name: str) -> Editor[QWidget]:
    """Returns the editor for a cell of a table, which may be a list itself."""
    return ListEditor(field, name) if isinstance(field, Ratings) else cell_editor(field, name)


def _completer(names: Sequence[str], field: TextField) -> QCompleter:
    completer = QCompleter(sorted(names, key=str.casefold), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    # The name has then been typed as far as the sheet is concerned, and is saved like any other.
    completer.activated.connect(field.textEdited)
    return completer


def _values(entry: Entry) -> dict[str, object]:
    return {"name": entry[0], "level": entry[1]}
