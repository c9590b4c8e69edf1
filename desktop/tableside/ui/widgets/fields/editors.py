"""One editor for each simple kind of field: the control, and the way between it and a value."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.fields import (
    Choice,
    Dice,
    Field,
    FieldError,
    Number,
    Ticks,
    Toggle,
    Words,
    whole_number,
)
from tableside.table.core.limits import LARGEST_NUMBER
from tableside.table.core.messages import number
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import TickBox
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.painting import plain_tooltip, text_width
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.text_field import TextArea, TextField

Control = TypeVar("Control", bound=QWidget, covariant=True)


class Editor(QObject, Generic[Control]):
    """`touched` follows every edit by the user; `finished` says that now is the time to read `value`."""

    touched = Signal()
    finished = Signal()

    stretches = True
    """Whether the control fills its row."""
    stands_alone = False
    """Whether it needs the form's whole width, under its caption."""

    def __init__(self, field: Field, widget: Control) -> None:
        super().__init__(widget)
        self.field, self.widget = field, widget

    def typed(self) -> object:
        """What the control holds, valid or not."""
        raise NotImplementedError

    def show(self, value: object) -> None:
        raise NotImplementedError

    def value(self) -> object:
        return self.field.check(self.typed())

    def words(self) -> str:
        """Returns the words that were typed, if this is an editor for words."""
        return str(self.typed()) if isinstance(self.field, Words) else ""

    def stop(self) -> QWidget:
        """The control that takes the keyboard: the first that is wrong, if there are several."""
        return self.widget

    def focus(self) -> None:
        stop = self.stop()
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(stop, TextField):
            stop.selectAll()

    def takes_enter(self) -> bool:
        """Moves on within the editor if an entry is only half made, and returns whether it did."""
        return False

    def skip_the_rest(self) -> None:
        """Before Enter goes on: it need not stop at controls that have nothing left to ask."""

    def mark(self, error: str) -> None:
        if isinstance(stop := self.stop(), TextField):
            stop.show_error(error)

    def problem(self) -> str:
        try:
            self.value()
        except FieldError as error:
            return error.message
        return ""

    def _finish(self) -> None:
        self.touched.emit()
        self.finished.emit()


class LineEditor(Editor[TextField]):
    def __init__(self, field: Field, name: str) -> None:
        example = (
            _("Such as 2d6+1") if isinstance(field, Dice) and not field.hint and field.beside is None else ""
        )
        super().__init__(field, TextField(name, example))
        self.widget.in_form, self.widget.is_short = True, isinstance(field, Dice) or field.beside is not None
        self.widget.textEdited.connect(self.touched)
        self.widget.blurred.connect(self.finished)

    def typed(self) -> object:
        return self.widget.text()

    def show(self, value: object) -> None:
        self.widget.set(str(value))


class AreaEditor(Editor[TextArea]):
    stands_alone = True

    def __init__(self, field: Words, name: str) -> None:
        super().__init__(field, TextArea(name, field.lines))
        self.widget.textChanged.connect(self.touched)
        self.widget.blurred.connect(self.finished)

    def typed(self) -> object:
        return self.widget.text()

    def show(self, value: object) -> None:
        self.widget.set(str(value))


class NumberEditor(Editor[NumberField]):
    stretches = False

    def __init__(self, field: Number, name: str) -> None:
        adds = field.low >= 0 if field.amount is None else field.amount
        super().__init__(field, NumberField(name, field.low, field.high, adds=adds))
        # One width for all usual ranges, so that a column of numbers lines up.
        self.widget.setFixedWidth(max(px(54), self.widget.minimumWidth()))
        self.widget.in_form = True
        self.widget.textEdited.connect(self.touched)
        self.widget.value_changed.connect(self.touched)
        self.widget.blurred.connect(self.finished)

    def typed(self) -> object:
        return self.widget.meant()

    def show(self, value: object) -> None:
        with suppress(FieldError):
            value = whole_number(value, -LARGEST_NUMBER, LARGEST_NUMBER)
        self.widget.set_value(value if isinstance(value, int) else 0)
        self.widget.show_value()
        # A stored number outside the range is shown as it is, not quietly changed.
        if value != self.widget.value:
            self.widget.set(number(value) if isinstance(value, int) else str(value))


class ToggleEditor(Editor[TickBox]):
    stretches = False

    def __init__(self, field: Toggle, name: str) -> None:
        super().__init__(field, TickBox(name))
        self.widget.clicked.connect(self._finish)
        self.widget.blurred.connect(self.finished)

    def typed(self) -> object:
        return self.widget.isChecked()

    def show(self, value: object) -> None:
        self.widget.setChecked(bool(value))


class ChipsEditor(Editor[OneOf]):
    stretches = False

    def __init__(self, field: Choice, name: str) -> None:
        super().__init__(field, OneOf(name, fixed=True))
        self._options, self._chosen = field.options, ""
        self.widget.pressed.connect(self._choose)

    def typed(self) -> object:
        return self._chosen

    def show(self, value: object) -> None:
        self._chosen = str(value)
        self.widget.set_chips([Chip(id, _(label), id == value) for id, label in self._options.items()])
        if self._chosen in self._options:
            self.widget.set_current(self._chosen)

    def _choose(self, id: str) -> None:
        self.show(id)
        self._finish()


class TicksEditor(Editor[Chips]):
    """Each press of a chip goes on to its next grade, and after the last one unticks it."""

    def __init__(self, field: Ticks, name: str) -> None:
        super().__init__(field, Chips(name, lines=4))
        self._options, self._grades, self._ticked = field.options, field.grades, dict[str, str]()
        self.widget.pressed.connect(self._press)

    def typed(self) -> object:
        return self._ticked

    def show(self, value: object) -> None:
        self._ticked = dict(value) if isinstance(value, Mapping) else {}
        notes = {id: f" ({_(label)})" for id, label in list(self._grades.items())[1:]}
        self.widget.set_chips(
            [
                Chip(id, _(label) + notes.get(self._ticked.get(id, ""), ""), id in self._ticked)
                for id, label in self._options.items()
            ]
        )

    def _press(self, id: str) -> None:
        steps = [None, *(self._grades or [""])]
        grade = steps[(steps.index(self._ticked.get(id)) + 1) % len(steps)]
        ticked = {**self._ticked, id: grade}
        self.show({key: one for key, one in ticked.items() if one is not None})
        self.touched.emit()


class SelectEditor(Editor[Select]):
    stretches = False

    def __init__(self, field: Choice, name: str) -> None:
        super().__init__(field, Select(name, _("Choose")))
        self.widget.set_options([Option(id, _(label)) for id, label in field.options.items()])
        self.widget.picked.connect(self._finish)
        self.widget.blurred.connect(self.finished)

    def typed(self) -> object:
        return self.widget.value

    def show(self, value: object) -> None:
        self.widget.set_value(str(value))


def caption_of(field: Field) -> str:
    """Returns what a form calls the field."""
    return _(field.caption or field.label) if field.label else ""


def explain(editor: Editor[QWidget], words: str) -> None:
    """Gives the editor's control a tooltip, which keeps what a number field says of sums."""
    sums = editor.widget.sums_in_words() if isinstance(editor.widget, NumberField) else ""
    editor.widget.setToolTip(plain_tooltip("\n".join(filter(None, (words, sums)))))


def cell_editor(field: Field, name: str) -> Editor[QWidget]:
    """The editor that fits on one line, as in a row of a table."""
    if isinstance(field, Number):
        return NumberEditor(field, name)
    if isinstance(field, Toggle):
        return ToggleEditor(field, name)
    if isinstance(field, Choice):
        return SelectEditor(field, name)
    if isinstance(field, Words | Dice):
        return LineEditor(field, name)
    raise TypeError(f"{type(field).__name__} does not fit on one line")


def chips_width(field: Choice | Ticks) -> int:
    """The room that all of a choice's options take as chips."""
    return sum(text_width(_(label)) + px(26) for label in field.options.values()) + px(14)
