"""Shows each kind of declared control with the window's own, and reports what the GM sets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.dice import written
from tableside.i18n import _
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.rolls.controls import Control, Ladder, Number, Option, Pick, Switch, Typed
from tableside.table.time.durations import length, read_seconds
from tableside.ui.base.theme import px
from tableside.ui.widgets.button import SecretEye, TickBox, show_as_typed
from tableside.ui.widgets.chips import Chip, Chips, OneOf
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups import options
from tableside.ui.widgets.popups.popup import PopupMenu
from tableside.ui.widgets.select import Select
from tableside.ui.widgets.style import restyle
from tableside.ui.widgets.text_field import TextField

Setter = Callable[[Control, Any], None]

_ONE_MORE = "one more"


class View:
    """The widgets of one control. The last is the one that takes the keyboard."""

    widgets: Sequence[QWidget]
    stands_apart = False
    """It belongs at the right end of its row."""

    def __init__(self, control: Any, set: Setter) -> None:
        self.control, self.value, self._setter = control, None, set

    def show(self, control: Any, value: Any) -> None:
        self.control, self.value = control, value

    def start_afresh(self) -> None:
        """Forgets anything that is not part of the choices."""

    def _set(self, value: Any) -> None:
        self._setter(self.control, value)


def _tone(option: Option) -> str:
    return "secret" if option.secret else "text"


class _PickView(View):
    control: Pick
    value: Any

    def __init__(self, control: Pick, set: Setter) -> None:
        super().__init__(control, set)
        several, fixed_set = control.many or control.grades, not any(one.on_sheet for one in control.options)
        joined = isinstance(control, Ladder) or (control.segments and fixed_set and not several)
        self.chips = (OneOf if joined else Chips)(control.label, fixed=True, lines=control.lines)
        self.chips.pressed.connect(self._press)
        self.widgets, self._adding = (self.chips,), False

    def show(self, control: Pick, value: Any) -> None:
        super().show(control, value)
        chips = [self._chip(str(at), option) for at, option in enumerate(control.options)]
        if control.one_more and len(control.options) > 1 and value:
            tip = _("Adds the next one that you click, in place of replacing this one.")
            chips.append(Chip(_ONE_MORE, control.one_more, self._adding, "", "muted", tip, pinned=True))
        self.chips.set_chips(chips)

    def start_afresh(self) -> None:
        self._adding = False

    def _grade(self, option: Option) -> Option | None:
        return next((one for one in self.control.grades if one.value == self.value.get(option.value)), None)

    def _chip(self, id: str, option: Option) -> Chip:
        control, text, mark = self.control, option.label, "✓"
        if control.grades:
            on = (grade := self._grade(option)) is not None
            mark = (grade and grade.mark) or mark
        else:
            on = option.value in self.value if control.many else option.value == self.value
        tip = option.tip or control.tip
        return Chip(
            id,
            text,
            on,
            mark,
            _tone(option),
            tip,
            rare=option.rare,
            name=option.label,
            opens=on and bool(control.grades),
        )

    def _press(self, id: str) -> None:
        control = self.control
        if id == _ONE_MORE:
            self._adding = not self._adding
            self.show(control, self.value)
            return
        option, adding, self._adding = control.options[int(id)], self._adding, False
        if control.grades and self._grade(option):
            self._offer_grades(option, self.chips.button(id) or self.chips)
        elif control.grades:
            self._set(self.value | {option.value: control.grades[0].value})
        elif not control.many:
            self._set(option.value)
        elif control.one_more and not adding and not (self.value[1:] and option.value in self.value):
            self._set((option.value,))
        elif option.value in self.value and not control.most:
            self._set(tuple(one for one in self.value if one != option.value))
        else:
            self._set((*(one for one in self.value if one != option.value), option.value)[-control.most :])

    def _offer_grades(self, option: Option, anchor: QWidget) -> None:
        menu, without = (
            PopupMenu(self.chips),
            {key: one for key, one in self.value.items() if key != option.value},
        )
        for grade in self.control.grades:
            action = menu.addAction(grade.label[:1].upper() + grade.label[1:])
            action.setCheckable(True)
            action.setChecked(grade is self._grade(option))
            action.triggered.connect(partial(self._set, self.value | {option.value: grade.value}))
        menu.addAction(_("Leave it out")).triggered.connect(partial(self._set, without))
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(anchor.mapToGlobal(QPoint(0, anchor.height())))


class _DropDownView(View):
    control: Pick

    def __init__(self, control: Pick, set: Setter) -> None:
        super().__init__(control, set)
        self.select = Select(control.label, control.label)
        self.select.picked.connect(lambda id: self._set(self.control.options[int(id)].value))
        self.select.setToolTip(plain_tooltip(control.tip or control.label))
        self.select.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.widgets = (self.select,)

    def show(self, control: Pick, value: Any) -> None:
        super().show(control, value)
        listed = list(enumerate(control.options))
        self.select.set_options(
            [options.Option(str(at), one.label, one.tip, tone=_tone(one)) for at, one in listed]
        )
        self.select.set_value(next((str(at) for at, one in listed if one.value == value), ""))


class _SwitchView(View):
    def __init__(self, control: Switch, set: Setter) -> None:
        super().__init__(control, set)
        self.box = TickBox(control.label, control.label)
        self.box.clicked.connect(lambda: self._set(not self.value))
        restyle(self.box, tone="secret" if control.hides else "text")
        self.widgets = (self.box,)

    def show(self, control: Switch, value: bool) -> None:
        super().show(control, value)
        show_as_typed(self.box, control.label)
        self.box.setAccessibleName(control.label)
        self.box.setToolTip(plain_tooltip(control.tip))
        self.box.setChecked(value)


class _EyeView(View):
    def __init__(self, control: Switch, set: Setter) -> None:
        super().__init__(control, set)
        self.eye = SecretEye(control.label, control.tip or control.label)
        self.eye.clicked.connect(lambda: self._set(not self.value))
        self.widgets = (self.eye,)

    def show(self, control: Switch, value: bool) -> None:
        super().show(control, value)
        self.eye.setChecked(value)


class _NumberView(View):
    stands_apart = True

    def __init__(self, control: Number, set: Setter) -> None:
        super().__init__(control, set)
        self.label = Label("", "muted", fixed=True)
        self.field = NumberField(control.label, control.low, control.high, control.takes == "modifier", 46)
        self.field.value_changed.connect(self._set)
        self.widgets = (self.label, self.field)

    def show(self, control: Number, value: int | None) -> None:
        super().show(control, value)
        self.label.set(_("Target") if control.takes == "target" else control.label)
        self.field.setAccessibleName(control.label)
        self.field.setToolTip(plain_tooltip(control.tip or control.label))
        self.field.set_value(value or 0)


class _TimeView(View):
    stands_apart = True

    def __init__(self, control: Number, set: Setter) -> None:
        super().__init__(control, set)
        self.field = TextField(control.label, width=84)
        self.field.setToolTip(plain_tooltip(control.tip))
        self.field.textEdited.connect(self._typed)
        self.field.blurred.connect(lambda: self.show(self.control, self.value))
        self.widgets = (Label(control.label, "muted", fixed=True), self.field)

    def show(self, control: Number, value: Any) -> None:
        super().show(control, value)
        if not self.field.hasFocus():
            self.field.set(say(length(value or 0)))

    def _typed(self, typed: str) -> None:
        try:
            seconds = read_seconds(f"{typed} s" if typed.strip().isdecimal() else typed) if typed else 0
        except Refusal as refusal:
            self.field.show_error(str(refusal))
        else:
            self._set(min(seconds, self.control.high) or None)


class _TypedView(View):
    def __init__(self, control: Typed, set: Setter) -> None:
        super().__init__(control, set)
        self.field = TextField(control.label, width=(130 if control.offers else 96) if control.dice else None)
        self.field.setToolTip(plain_tooltip(control.tip))
        self.field.most_characters = control.limit
        self.field.textEdited.connect(self._set)
        self.offers = [Chips(_("Usual dice"), fixed=True)] if control.offers else []
        self.widgets = (*self.offers, self.field)
        for chips in self.offers:
            chips.pressed.connect(self._set)
        if not control.dice:
            self.field.setMinimumWidth(px(300))

    def show(self, control: Typed, value: str) -> None:
        super().show(control, value)
        if value.strip() != self.field.text().strip():
            self.field.set(written(value) if control.dice else value)
        for chips in self.offers:
            chips.set_chips(
                [Chip(one, written(one), written(one) == written(value), "") for one in control.offers]
            )


def view_for(control: Control, set: Setter, after_a_field: bool) -> View:
    """Returns the view of a control. A switch that hides the field before it is an eye."""
    match control:
        case Pick(drop_down=True):
            return _DropDownView(control, set)
        case Pick():
            return _PickView(control, set)
        case Number():
            return (_TimeView if control.is_time else _NumberView)(control, set)
        case Typed():
            return _TypedView(control, set)
    assert isinstance(control, Switch)
    return (_EyeView if control.hides and after_a_field else _SwitchView)(control, set)
