"""One field as a form shows it: caption, editor, hint and error."""

from collections.abc import Iterable
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from tableside.i18n import N_, _
from tableside.table.core.fields import (
    Choice,
    Dice,
    Field,
    Names,
    Picture,
    Ratings,
    Rows,
    Scores,
    Ticks,
    Toggle,
    Words,
)
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import TickBox
from tableside.ui.widgets.fields.backdrop_editor import BackdropEditor
from tableside.ui.widgets.fields.editors import (
    AreaEditor,
    ChipsEditor,
    Editor,
    TicksEditor,
    caption_of,
    cell_editor,
    chips_width,
    explain,
)
from tableside.ui.widgets.fields.list_editor import ListEditor, table_cell
from tableside.ui.widgets.fields.picture_editor import PictureEditor
from tableside.ui.widgets.fields.rows_editor import RowsEditor
from tableside.ui.widgets.fields.scores_editor import ScoresEditor
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import column, row
from tableside.ui.widgets.painting import plain_tooltip, text_width
from tableside.ui.widgets.pictures import Images

CaptionPlace = Literal["beside", "apart", "above", "close", "none"]
"""Where a caption stands. "apart" gives it the whole line but for a small control at the end.

"close" takes no more room than the caption and a short control need.
"""

_ORIGINS = {
    "ours": N_("The book does not settle this. It is Tableside’s own suggestion."),
    "community": N_("This comes from the game’s players, not from the book."),
}


class FieldRow(QWidget):
    """`room` is the width that a choice may take as segments before it becomes a drop-down."""

    mended = Signal()
    """Its error has gone."""

    def __init__(
        self,
        field: Field,
        caption_width: int,
        room: int,
        images: Images | None = None,
        place: CaptionPlace = "beside",
    ) -> None:
        super().__init__()
        self.field = field
        self.editor = _editor(field, room, images)
        self.error = ""
        self._error_line = Label("", "bad", 12, wrap=True, icon="warning")
        self._lines, notes = column(), column(self._error_line)
        self.setLayout(self._lines)
        self._lines.setSpacing(px(3))
        notes.setSpacing(px(2))
        notes.setContentsMargins(self._lay_out(caption_width, place), 0, 0, 0)
        self._lines.addLayout(notes)
        self._error_line.hide()
        if field.hint:
            notes.addWidget(Label(_(field.hint), "muted", 12, wrap=True))
        self.explain()
        self.editor.touched.connect(self._clear_error)
        if isinstance(self.editor, PictureEditor | BackdropEditor):
            self.editor.failed.connect(self.show_error)

    def explain(self, *more: str) -> None:
        """Sets the tooltip: what the field means, where it comes from if not from the book, and `more`."""
        own = filter(None, (self.field.tip, _ORIGINS.get(self.field.tag)))
        words = "\n".join([*map(_, own), *more])
        self.setToolTip(plain_tooltip(words))
        explain(self.editor, words)

    def show_error(self, message: str) -> None:
        if message or self.error:
            self.error = message
            self._error_line.set(message)
            self._error_line.setVisible(bool(message))
            self.editor.mark(message)
            if not message:
                self.mended.emit()

    def _clear_error(self) -> None:
        self.show_error("")

    def _lay_out(self, caption_width: int, place: CaptionPlace) -> int:
        """Places the caption and the editor, and returns the indent of what stands under them."""
        control = self.editor.widget
        if isinstance(control, TickBox):
            self._lines.addLayout(row(control, self._caption("text", wrap=place != "close")))
            return control.sizeHint().width() + px(6)
        if place == "close":
            if self.editor.stretches:
                typed = text_width(str(self.field.default)) + px(24)
                control.setFixedWidth(
                    min(max(typed, px(84 if isinstance(self.field, Dice) else 54)), px(240))
                )
            is_named = self.field.label != self.field.beside
            self._lines.addLayout(row(*([self._caption(wrap=False)] if is_named else []), control, None))
            return 0
        if self.editor.stands_alone or place in ("above", "none"):
            if place != "none" and self.field.label:
                self._lines.addWidget(
                    self._caption(size=12)
                    if place == "above"
                    else self._caption("text" if place == "apart" else "muted")
                )
            self._lines.addWidget(control)
            return 0
        if place == "apart" and (isinstance(self.field, Dice) or not self.editor.stretches):
            if isinstance(self.field, Dice):
                control.setFixedWidth(px(110))
            self._lines.addLayout(row(self._caption("text"), control))
            return 0
        caption = self._caption("text" if place == "apart" else "muted")
        caption.setFixedWidth(caption_width)
        line = row(caption)
        line.addWidget(control, int(self.editor.stretches))
        if not self.editor.stretches:
            line.addStretch(100)
        self._lines.addLayout(line)
        return caption_width + px(6)

    def add_below(self, offers: QWidget) -> None:
        self._lines.addWidget(offers)

    def _caption(self, tone: str = "muted", size: int = 13, wrap: bool = True) -> "_Caption":
        caption = _Caption(caption_of(self.field), tone, size, wrap=wrap, fixed=not wrap)
        caption.clicked.connect(self._activate)
        return caption

    def _activate(self) -> None:
        if isinstance(self.editor.widget, TickBox):
            self.editor.widget.click()
        elif isinstance(self.editor.stop(), QLineEdit | QPlainTextEdit):
            self.editor.focus()


class _Caption(Label):
    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


def caption_width(fields: Iterable[Field], most: int) -> int:
    """Returns the width that lines up the editors of these fields. Longer captions wrap."""
    alone = Toggle | Scores | Rows | Ratings | Names
    captions = (
        caption_of(each) if each.beside is None else each.beside and _(each.beside)
        for each in fields
        if each.beside is not None or not (isinstance(each, alone) or _is_area(each))
    )
    return min(max((text_width(each) + px(6) for each in captions), default=0), most)


def _is_area(field: Field) -> bool:
    return isinstance(field, Words) and field.lines > 1


def _editor(field: Field, room: int, images: Images | None) -> Editor[QWidget]:
    name = caption_of(field)
    if isinstance(field, Ratings | Names) or (isinstance(field, Words) and field.listed):
        return ListEditor(field, name)
    if isinstance(field, Words) and _is_area(field):
        return AreaEditor(field, name)
    if isinstance(field, Choice) and chips_width(field) <= room:
        return ChipsEditor(field, name)
    if isinstance(field, Ticks):
        return TicksEditor(field, name)
    if isinstance(field, Scores):
        return ScoresEditor(field, name)
    if isinstance(field, Rows):
        return RowsEditor(field, name, field, table_cell)
    if isinstance(field, Picture):
        return (BackdropEditor if field.backdrops else PictureEditor)(field, name, images)
    return cell_editor(field, name)
