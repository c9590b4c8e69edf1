"""A small popup form, for the few things that an action needs to know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from tableside.i18n import _
from tableside.table.core.fields import Choice, Field, Picture, Rows, Scores, Ticks
from tableside.table.core.state import Refusal
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.fields.editors import ChipsEditor, caption_of, chips_width
from tableside.ui.widgets.fields.field_row import FieldRow, caption_width
from tableside.ui.widgets.fields.question_lines import QuestionLines
from tableside.ui.widgets.fields.unfinished import Unfinished, UnfinishedForms
from tableside.ui.widgets.keys import is_enter
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.pictures import Images
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.scrolling import Scroller
from tableside.ui.widgets.text_field import TextArea

Submit = Callable[[dict[str, Any]], str | None]
Following = Callable[[dict[str, Any]], Sequence[Field]]


def ask(
    anchor: QWidget,
    title: str,
    fields: Sequence[Field],
    on_submit: Submit,
    values: Mapping[str, object] | None = None,
    submit: str = "",
    note: str = "",
    images: Images | None = None,
) -> "Question":
    """`on_submit` gets the checked values by key. If it returns words, they are shown and the form stays.

    `title`, `note` and `submit`, which is "OK" unless given, are already translated.
    """
    question = Question(anchor, title, fields, on_submit, submit or _("OK"), note, images)
    question.open(values or {})
    return question


class Question(Popup):
    """Enter submits from anywhere. `error` is the first problem on show, if any.

    Only Cancel and Esc drop what was typed. Closed in any other way, the form has it again when next opened.
    """

    passes_clicks_on = True
    is_worth_a_warning = True
    """Closing the campaign warns of what was typed here. A mere name is quickly typed again."""

    def __init__(
        self,
        anchor: QWidget,
        title: str,
        fields: Sequence[Field],
        on_submit: Submit,
        submit: str,
        note: str,
        images: Images | None = None,
    ) -> None:
        super().__init__(anchor, title)
        self._on_submit, self._images = on_submit, images
        captions = self._captions = caption_width(fields, px(160))
        self._edited: set[str] = set()
        self._following: Following | None = None
        self._as_opened: dict[str, object] = {}
        self._earlier_edits: Mapping[str, object] = {}
        self._is_answered = False
        self.rows = {field.key: self._row(field) for field in fields}
        heading = Label(title, size=15, bold=True)
        self._width = max(
            [
                px(360),
                captions + px(440 if sum(one.beside is not None for one in fields) > 2 else 290),
                self.width_for(heading),
                *(_width(row, captions) for row in self.rows.values()),
            ]
        )
        self._refusal = Label("", "bad", 12, wrap=True, icon="warning")
        self._body = _Body()
        lines = self._lines = QVBoxLayout(self._body)
        lines.setContentsMargins(0, 0, 0, 0)
        lines.setSpacing(px(6))
        self._resumed = Label(_("This is what you typed earlier. Cancel drops it."), "accent", 12, wrap=True)
        lines.addWidget(self._resumed)
        if note:
            lines.addWidget(Label(note, "muted", 12, wrap=True))
        self._field_lines = QuestionLines(captions)
        lines.addWidget(self._field_lines)
        self._field_lines.setVisible(bool(fields))
        self._place_rows()
        lines.addWidget(self._refusal)
        self._refusal.hide()
        self.submit_button = Button(submit, "primary")
        self.submit_button.clicked.connect(self.submit)
        self.cancel_button = Button(_("Cancel"))
        self.cancel_button.clicked.connect(self.cancel)
        self._scroller = Scroller(self._body)
        self.column.setSpacing(px(10))
        self.column.addWidget(heading)
        self.column.addWidget(self._scroller, 1)
        self.footer = self._footer()
        self.column.addLayout(self.footer)

    @property
    def error(self) -> str:
        return next((row.error for row in self.rows.values() if row.error), self._refusal.text())

    def editor(self, key: str) -> QWidget:
        return self.rows[key].editor.widget

    def open(self, values: Mapping[str, object]) -> None:
        for key, row in self.rows.items():
            row.editor.show(values.get(key, row.field.initial()))
        self._as_opened = {key: row.editor.typed() for key, row in self.rows.items()}
        if earlier := UnfinishedForms.of(self).by_form.pop(self._identity(), None):
            self._earlier_edits = earlier.edits
        self._resumed.setVisible(bool(earlier))
        self._resume()
        self.fit()
        self.show()
        if first := next(iter(self.rows.values()), None):
            first.editor.focus()
        else:
            self.setFocus()

    def follow(self, fields_after: Following) -> None:
        """Keeps the fields in step with the edits. `fields_after` gets those, and may raise Refusal."""
        self._following = fields_after
        self._resume()

    def unfinished(self) -> Unfinished | None:
        """Returns the edits that closing would interrupt, if there are typed words among them."""
        edits = {
            key: row.editor.typed()
            for key, row in self.rows.items()
            if row.editor.typed() != self._as_opened.get(key) and (key in self._edited or not self._following)
        }
        lines = [
            f"{caption_of(self.rows[key].field)}: {words}"
            for key in edits
            if (words := self.rows[key].editor.words())
        ]
        if self._is_answered or not lines:
            return None
        title = self.accessibleName()
        return Unfinished(title, edits, "\n".join([title, *lines, ""]) if self.is_worth_a_warning else "")

    def cancel(self) -> None:
        self._is_answered = True
        self.close()

    def submit(self) -> None:
        for row in self.rows.values():
            row.show_error(row.editor.problem())
        if wrong := next((row for row in self.rows.values() if row.error), None):
            self._field_lines.bring_out(wrong)
            wrong.editor.focus()
            self._scroller.ensureWidgetVisible(wrong)
            return
        # Submitting may itself close the form.
        self._is_answered = True
        refusal = self._on_submit({key: row.editor.value() for key, row in self.rows.items()})
        if not isValid(self):
            return
        if isinstance(refusal, str) and refusal:
            self._is_answered = False
            self._refusal.set(refusal)
            self._refusal.show()
        else:
            self.close()

    def fit(self) -> None:
        margins = self.column.contentsMargins()
        inner = self._width - margins.left() - margins.right()
        body = max(self._body.heightForWidth(inner), self._body.minimumSizeHint().height())
        frame = self.column.sizeHint().height() - self._scroller.sizeHint().height()
        self.place(QSize(self._width, frame + body))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self.cancel()
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and not any(row.editor.takes_enter() for row in self.rows.values()):
            self.submit()

    def closeEvent(self, event: QCloseEvent) -> None:
        if unfinished := self.unfinished():
            self._is_answered = True
            UnfinishedForms.of(self).keep(self._identity(), unfinished)

    def _identity(self) -> str:
        return repr((self.accessibleName(), self._as_opened))

    def _resume(self) -> None:
        for key, typed in self._earlier_edits.items():
            if row := self.rows.get(key):
                self._field_lines.bring_out(row)
                row.editor.show(typed)
                row.editor.touched.emit()
                if isinstance(area := row.editor.widget, TextArea):
                    area.moveCursor(QTextCursor.MoveOperation.End)

    def _footer(self) -> QHBoxLayout:
        footer = QHBoxLayout()
        footer.setSpacing(px(6))
        footer.addStretch()
        for button in (self.cancel_button, self.submit_button):
            # Enter and Esc press them, so Tab goes round the fields alone.
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            footer.addWidget(button)
        return footer

    def _row(self, field: Field) -> FieldRow:
        row = FieldRow(
            field, self._captions, px(400), self._images, "beside" if field.beside is None else "close"
        )
        if field.beside:
            row.editor.widget.setAccessibleName(_(field.label))
        row.editor.touched.connect(lambda: self._touched(field.key))
        if isinstance(row.editor.widget, TextArea):
            row.editor.widget.keeps_enter = False
        return row

    def _touched(self, key: str) -> None:
        self._refusal.set("")
        self._refusal.hide()
        if not (following := self._following):
            return
        self._edited.add(key)
        editors = {one: self.rows[one].editor for one in self._edited}
        try:
            fields = following({one: each.value() for one, each in editors.items() if not each.problem()})
        except Refusal:
            return
        # Showing a value can touch its editor, and that is no edit.
        self._following = None
        self._show_fields(fields, key)
        self._following = following

    def _show_fields(self, fields: Sequence[Field], touched: str) -> None:
        """Shows the defaults of the fields that were not edited, and builds anew those that have changed."""
        old, self.rows = self.rows, {}
        keys = list(old)
        for field in fields:
            row = old.get(field.key)
            if row and (field.key == touched or replace(field, default=row.field.default) == row.field):
                del old[field.key]
            else:
                row = self._row(field)
                row.editor.show(field.initial())
            self.rows[field.key] = row
            if field.key not in self._edited:
                row.editor.show(field.initial())
        self._edited &= self.rows.keys()
        if old or keys != list(self.rows):
            self._place_rows()
        for row in old.values():
            row.hide()
            row.deleteLater()

    def _place_rows(self) -> None:
        margins = self.column.contentsMargins()
        self._field_lines.show_rows(list(self.rows.values()), self._width - margins.left() - margins.right())


class _Body(QWidget):
    """Makes the popup grow and shrink with the errors and rows in it."""

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and isinstance(popup := self.window(), Question):
            popup.fit()
        return super().event(event)


def _width(row: FieldRow, captions: int) -> int:
    field = row.field
    if isinstance(field, Choice) and isinstance(row.editor, ChipsEditor):
        return captions + chips_width(field) + px(34)
    if isinstance(field, Ticks) and not field.rare:
        # Each chip that is ticked grows by its mark.
        return captions + min(chips_width(field) + px(80), px(660))
    if isinstance(field, Picture):
        return row.editor.widget.sizeHint().width() + px(30)
    return px(420) if isinstance(field, Rows | Scores) else 0
