"""The rows of controls of one kind of roll."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, is_down
from tableside.table.core.state import State
from tableside.table.core.timeline import in_order
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.controls import Control, Ladder, Number, Option, People, Person, Pick, Typed
from tableside.table.rolls.forms import Form, Row
from tableside.table.rolls.values import Choices
from tableside.ui.gm.form.views import Setter, View, view_for
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, caption, column, row

Shown = dict[str, tuple[Control, Any]]
"""Each control that has a use now, with its value, by key."""


def _as_pick(state: State, choices: Choices, control: Control, chosen: Sequence[str]) -> Pick:
    """Returns a control for people as a pick among those present, with the likely opponents in sight."""
    actor = state.find(Combatant, choices.who)

    def unlikely(one: Combatant) -> bool:
        return is_down(state, one.id) or bool(actor and one.hero == actor.hero)

    present = [one for one in in_order(state) if one is not actor and (one.id in chosen or not one.away)]
    present.sort(key=lambda one: one.hidden)
    options = [Option(one.id, one.label, secret=one.hidden, rare=unlikely(one)) for one in present]
    if not isinstance(control, People):
        return Pick(control.key, control.label, options=options)
    adding = _("+ Another") * control.several
    return Pick(
        control.key, control.label, options=options, many=True, one_more=adding, most=not control.several
    )


def shown_controls(state: State, form: Form[Any], choices: Choices, index: int) -> Shown:
    """Returns the controls of the whole roll and of one side, as the form shows them."""
    if not choices.sides:
        return {}
    kind, side = form.kind, choices.sides[index]
    people = people_of(state, choices.people if kind.shape == "group" else [side.who])
    owners = [(one, side) for one in kind.side_controls(state, choices, people)]
    shown: Shown = {}
    seen = set()
    for declared, owner in (*owners, *((one, choices) for one in kind.controls(state, choices))):
        if declared.key in seen:
            continue
        seen.add(declared.key)
        control, value = form.shown(state, choices, index, declared), getattr(owner, declared.key)
        if isinstance(control, People | Person):
            control = _as_pick(state, choices, control, value if isinstance(control, People) else [value])
        if control is None or (isinstance(control, Pick) and not control.options):
            continue
        if isinstance(control, Ladder) and _is_overruled(owner, control, value):
            value = None
        shown[control.key] = (
            replace(control, in_effect=None),
            value if control.in_effect is None else control.in_effect,
        )
    return shown


def _is_overruled(owner: object, ladder: Ladder, value: object) -> bool:
    """Returns whether a typed number stands in for the step that is picked."""
    cleared = (key for one in ladder.options if one.value == value for key in one.also)
    return any(getattr(owner, key) is not None for key in cleared)


class _Line:
    def __init__(self, title: str, keys: Sequence[str]) -> None:
        self.slots: dict[str, QHBoxLayout] = {key: row() for key in keys}
        self.nothing = Label(_("nothing to choose"), "muted")
        self.layout = row(*([caption(title)] if title else []), self.nothing, *self.slots.values(), None)
        self.box, self.is_split = boxed(self.layout), False

    def split_before(self, key: str) -> None:
        """Moves the free room in front of a control, which then stands at the right."""
        if not self.is_split and key != next(iter(self.slots)):
            self.is_split = True
            self.layout.takeAt(self.layout.count() - 1)
            self.layout.insertStretch(self.layout.indexOf(self.slots[key]))


class ControlRows(QWidget):
    """Builds each control when it is first shown. `beside` gives the game's own buttons for a control."""

    def __init__(self, rows: Sequence[Row], set: Setter, beside: Callable[[str], Sequence[QWidget]]) -> None:
        super().__init__()
        self.views: dict[str, View] = {}
        self._set, self._beside, self._buttons = set, beside, dict[str, Sequence[QWidget]]()
        self._lines = [_Line(title, keys.split()) for title, keys in rows]
        self.setLayout(column(*(line.box for line in self._lines)))

    def show_controls(self, shown: Mapping[str, tuple[Control, Any]]) -> bool:
        """Shows these controls, and returns whether any widget had to be built."""
        built = False
        for line in self._lines:
            after_a_field = False
            for key in line.slots:
                if key in shown and key not in self.views:
                    self._build(line, shown[key][0], after_a_field)
                    built = True
                if view := self.views.get(key):
                    self._show(view, shown.get(key))
                after_a_field = key in shown and isinstance(shown[key][0], Number | Typed)
            first = next((key for key in line.slots if key in shown), None)
            line.box.setVisible(first is not None)
            line.nothing.setVisible(
                first is not None and first != next(iter(line.slots)) and self.views[first].stands_apart
            )
        return built

    def start_afresh(self) -> None:
        for view in self.views.values():
            view.start_afresh()

    def _build(self, line: _Line, control: Control, after_a_field: bool) -> None:
        view = self.views[control.key] = view_for(control, self._set, after_a_field)
        view.widgets[-1].setObjectName(control.key)
        self._buttons[control.key] = self._beside(control.key)
        for widget in (*view.widgets, *self._buttons[control.key]):
            line.slots[control.key].addWidget(widget)
        if view.stands_apart:
            line.split_before(control.key)

    def _show(self, view: View, shown: tuple[Control, Any] | None) -> None:
        if shown:
            view.show(*shown)
        for widget in (*view.widgets, *self._buttons[view.control.key]):
            if not shown and has_keyboard(widget):
                leave(widget)
            widget.setVisible(shown is not None)
