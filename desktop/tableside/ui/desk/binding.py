"""Ties a form's controls to the fields of what it sets up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tableside.i18n import _
from tableside.table.rolls.values import Value
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.number_field import NumberField
from tableside.ui.widgets.painting import plain_tooltip

V = TypeVar("V", bound=Value)


def secret_switch(name: str, text: str = "") -> Button:
    button = Button(text, kind="secret", icon="secret", name=name)
    button.setCheckable(True)
    button.setToolTip(plain_tooltip(name))
    return button


def toggled(chosen: tuple[Any, ...], one: object) -> tuple[Any, ...]:
    """Returns `chosen` without `one` if it is there, and otherwise with it."""
    return tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)


class Binding(Generic[V]):
    """Edits a roll's choices, or one side of them, and builds controls that show and set their fields.

    A `key` names a field, and `also` holds the other fields that setting it changes.
    """

    def __init__(self, read: Callable[[], V], write: Callable[[V], None]) -> None:
        self.read, self._write = read, write
        self._followers: list[Callable[[V], object]] = []

    def change(self, **changes: object) -> None:
        self._write(self.read().but(**changes))

    def toggle(self, key: str, **also: object) -> None:
        self.change(**{key: not getattr(self.read(), key)}, **also)

    def follow(self, show: Callable[[V], object]) -> None:
        """Has `show` called with the value at each refresh."""
        self._followers.append(show)

    def refresh(self) -> None:
        if self._followers:
            value = self.read()
            for show in self._followers:
                show(value)

    def number(self, key: str, field: NumberField, **also: object) -> NumberField:
        field.value_changed.connect(lambda number: self.change(**{key: number}, **also))
        self.follow(lambda value: field.set_value(getattr(value, key)))
        return field

    def secret(self, key: str, name: str, text: str = "") -> Button:
        button = secret_switch(name, text)
        button.clicked.connect(lambda: self.toggle(key))
        self.follow(lambda value: button.setChecked(getattr(value, key)))
        return button

    def switches(self, row: Chips, chips: Callable[[], Sequence[Chip]], **also: object) -> Chips:
        """Fills a row with chips, each of which has the key of a switch as its id."""
        row.pressed.connect(lambda key: self.toggle(key, **also))
        self.follow(lambda value: row.set_chips([replace(one, on=getattr(value, one.id)) for one in chips()]))
        return row

    def modifier(self) -> tuple[NumberField, Button]:
        """Returns the field for a side's modifier, and the switch that makes it secret."""
        field = self.number("modifier", NumberField(_("Other modifier"), signed=True, width=46))
        return field, self.secret("secret_modifier", _("The modifier is secret"))

    def hidden_target(self) -> Button:
        return self.secret("hidden", _("Hide the target from the players"))
