"""One field as a form shows it: caption, editor, the "not the book's" mark, hint and error."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from tableside.i18n import N_, _
from tableside.table.core.fields import Choice, Field, Picture, Rows, Scores, Ticks, Toggle, Words
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import TickBox
from tableside.ui.widgets.fields.editors import (
    AreaEditor,
    ChipsEditor,
    Editor,
    ScoresEditor,
    TicksEditor,
    cell_editor,
    chips_width,
)
from tableside.ui.widgets.fields.picture_editor import Images, PictureEditor
from tableside.ui.widgets.fields.rows_editor import RowsEditor
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import control_height, plain_tooltip, text_width

_ORIGINS = {
    "ours": N_("The book does not settle this. It is Tableside’s own suggestion."),
    "community": N_("This comes from the game’s players, not from the book."),
}


class FieldRow(QWidget):
    """`room` is the width that a choice may take as chips before it becomes a drop-down."""

    def __init__(
        self, field: Field, caption_width: int, room: int, images: Images | None = None, heading: str = ""
    ) -> None:
        super().__init__()
        self.field = field
        self.editor = _editor(field, room, images)
        self.error = ""
        self._error_line = Label("", "bad", 12, wrap=True, icon="warning")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(px(3))
        notes = QVBoxLayout()
        notes.setSpacing(px(2))
        if self.editor.stands_alone:
            # A caption that only repeats the section's heading is left out.
            if field.label not in ("", heading) or field.tag:
                column.addLayout(self._line(self._caption()))
            column.addWidget(self.editor.widget)
        elif isinstance(field, Toggle):
            column.addLayout(self._line(self.editor.widget, self._caption("text")))
            notes.setContentsMargins(control_height() + px(6), 0, 0, 0)
        else:
            caption = self._caption()
            caption.setFixedWidth(caption_width)
            column.addLayout(self._line(caption, self.editor.widget))
            notes.setContentsMargins(caption_width + px(6), 0, 0, 0)
        column.addLayout(notes)
        notes.addWidget(self._error_line)
        self._error_line.hide()
        if field.hint:
            notes.addWidget(Label(_(field.hint), "muted", 11, wrap=True))
        self.editor.touched.connect(self._clear_error)
        if isinstance(self.editor, PictureEditor):
            self.editor.failed.connect(self.show_error)

    def show_error(self, message: str) -> None:
        if message or self.error:
            self.error = message
            self._error_line.set(message)
            self._error_line.setVisible(bool(message))
            self.editor.mark(message)

    def _clear_error(self) -> None:
        self.show_error("")

    def _caption(self, tone: str = "muted") -> "_Caption":
        caption = _Caption(_(self.field.label), tone, wrap=True)
        caption.clicked.connect(self._activate)
        return caption

    def _line(self, *widgets: QWidget) -> QHBoxLayout:
        line = QHBoxLayout()
        line.setSpacing(px(6))
        for widget in widgets:
            line.addWidget(widget, int(widget is widgets[-1] and self._fills(widget)))
        if not self._fills(widgets[-1]):
            line.addStretch(100)
        if self.field.tag:
            mark = Label(_("† not the book’s"), "muted", 11, fixed=True)
            mark.setToolTip(plain_tooltip(_(_ORIGINS[self.field.tag])))
            line.addWidget(mark)
        return line

    def _fills(self, widget: QWidget) -> bool:
        return widget is not self.editor.widget or self.editor.stretches

    def _activate(self) -> None:
        if isinstance(self.editor.widget, TickBox):
            self.editor.widget.click()
        else:
            self.editor.focus()


class _Caption(Label):
    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


def caption_width(fields: Iterable[Field], most: int) -> int:
    """The width that lines up the editors of these fields. Longer captions wrap."""
    beside = (each for each in fields if not isinstance(each, Toggle | Scores | Rows) and not _is_area(each))
    return min(max((text_width(_(each.label)) + px(4) for each in beside), default=0), most)


def _is_area(field: Field) -> bool:
    return isinstance(field, Words) and field.lines > 1


def _editor(field: Field, room: int, images: Images | None) -> Editor[QWidget]:
    name = _(field.label)
    if isinstance(field, Words) and _is_area(field):
        return AreaEditor(field, name)
    if isinstance(field, Choice) and chips_width(field) <= room - (px(96) if field.tag else 0):
        return ChipsEditor(field, name)
    if isinstance(field, Ticks):
        return TicksEditor(field, name)
    if isinstance(field, Scores):
        return ScoresEditor(field, name)
    if isinstance(field, Rows):
        return RowsEditor(field, name)
    if isinstance(field, Picture):
        return PictureEditor(field, name, images)
    return cell_editor(field, name)
