"""The controls of whichever kind of roll is set up: those in sight, and those behind "More options"."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tableside.table.core.state import State
from tableside.table.rolls.forms import Form, Row
from tableside.table.rolls.values import Choices
from tableside.ui.gm.form.rows import ControlRows, Shown, shown_controls
from tableside.ui.gm.form.views import Setter, View
from tableside.ui.widgets.button import MoreOptions
from tableside.ui.widgets.keys import has_keyboard, leave
from tableside.ui.widgets.lines import boxed, column


def _keys(rows: Sequence[Row]) -> list[str]:
    return [key for _caption, keys in rows for key in keys.split()]


def _is_unusual(state: State, form: Form[Any], choices: Choices, index: int, keys: Sequence[str]) -> bool:
    """Returns whether one of these controls is not as it would be by itself."""
    usual = form.kind.proposed(state, [side.who for side in choices.sides])
    owners = [(choices, usual), *zip(choices.sides[index : index + 1], usual.sides[index:], strict=False)]
    return any(getattr(own, key, None) != getattr(other, key, None) for own, other in owners for key in keys)


class KindRows(QObject):
    toggled = Signal()

    def __init__(self, set: Setter, beside: Callable[[str], Sequence[QWidget]]) -> None:
        super().__init__()
        self.shown: Shown = {}
        self.main, self.more = boxed(column()), boxed(column())
        self.toggle = MoreOptions()
        self.toggle.setObjectName("more_options")
        self.toggle.clicked.connect(self._toggle)
        self._set, self._beside = set, beside
        self._built: dict[tuple[QWidget, tuple[Row, ...]], ControlRows] = {}
        self._on_show: dict[QWidget, ControlRows] = {}
        self._wanted: bool | None = None
        """Whether the GM has opened the other options or closed them."""

    def view(self, key: str) -> View | None:
        """Returns the view of a control that is in sight."""
        on_show = (rows for box, rows in self._on_show.items() if not box.isHidden())
        return next((rows.views[key] for rows in on_show if key in rows.views and key in self.shown), None)

    def start_afresh(self) -> None:
        self._wanted = None
        for rows in self._on_show.values():
            rows.start_afresh()

    def show_choices(self, state: State, form: Form[Any], choices: Choices, index: int) -> bool:
        """Shows the controls for one side of these choices, and returns whether any had to be built."""
        self.shown = shown = shown_controls(state, form, choices, index)
        each = [(control.label, key) for key, (control, _value) in shown.items()]
        main = each if form.rows is None else form.rows
        placed = {*_keys(main), *_keys(form.more)}
        more = [*form.more, *(one for one in each if one[1] not in placed)]
        others = [key for key in _keys(more) if key in shown]
        # Nothing that counts is out of sight, unless the GM has put it away.
        unusual = bool(others) and _is_unusual(state, form, choices, index, others)
        is_open = bool(others) and (unusual if self._wanted is None else self._wanted)
        self.toggle.setVisible(bool(others))
        self.toggle.show_open(is_open)
        return self._show(self.main, main) | self._show(self.more, more if is_open else ())

    def _show(self, box: QWidget, rows: Sequence[Row]) -> bool:
        key, before = (box, tuple(rows)), self._on_show.get(box)
        if key not in self._built:
            self._built[key] = ControlRows(rows, self._set, self._beside)
            box.layout().addWidget(self._built[key])  # type: ignore[union-attr]
        self._on_show[box] = now = self._built[key]
        if before and before is not now:
            if has_keyboard(before):
                leave(before)
            before.hide()
        built = now.show_controls(self.shown)
        now.show()
        box.setVisible(any(key in self.shown for key in _keys(rows)))
        return built

    def _toggle(self) -> None:
        self._wanted = self.more.isHidden()
        self.toggled.emit()
