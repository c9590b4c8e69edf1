"""Where real dice are typed in: a field for each person who rolls."""

from collections.abc import Sequence
from math import ceil
from random import Random

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tableside.dice import DiceError, Throw, faces_hint, parse
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.rolls.kind import Ask
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import give_focus
from tableside.ui.widgets.painting import plain_tooltip, text_width
from tableside.ui.widgets.text_field import TextField

_ROOMY = 4
"""With more fields than this, a look-alike's number goes first, where it is not cut off."""
_IN_A_LINE = 5
_MOST_LINES = 3


class DieFields(QWidget):
    entered = Signal()
    """Enter in the last field."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[TextField] = []
        self._asks: Sequence[Ask] = ()
        self._across = _IN_A_LINE
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(4))

    def show_asks(self, state: State, asks: Sequence[Ask]) -> None:
        if [(ask.dice, ask.who) for ask in asks] != [(ask.dice, ask.who) for ask in self._asks]:
            self.clear()
        self._asks = asks
        while len(self.fields) < len(asks):
            self._add_field()
        self._wrap(len(asks))
        for field, ask in zip(self.fields, asks, strict=False):
            one = state.find(Combatant, ask.who)
            hint, name = faces_hint(parse(ask.dice)), say(ask.label) or (one.label if one else "")
            if len(asks) > _ROOMY and one and one.number and not ask.label:
                name = f"{one.number} {one.name}"
            field.setPlaceholderText(name if len(asks) > 1 else hint)
            field.setMaximumWidth(max(px(84), min(text_width(field.placeholderText()) + px(22), px(130))))
            field.setAccessibleName(_("Real dice: {who} {dice}").format(who=name, dice=ask.dice))
        for index, field in enumerate(self.fields):
            field.setVisible(index < len(asks))

    def type_in(self, typed: str) -> None:
        free = next((field for field in self._shown() if not field.text()), None)
        if field := free or next(iter(self._shown()), None):
            give_focus(field)
            field.set(typed)

    def fill(self, typed: str) -> None:
        for field in self._shown():
            field.set(field.text() if len(self._asks) > 1 and field.text() else typed)

    def throws(self, state: State, rng: Random) -> list[Throw] | None:
        """Returns a throw for each field, or None if something typed is refused; its field then says why."""
        throws = []
        for field, ask in zip(self._shown(), self._asks, strict=True):
            try:
                throws.append(ask.thrown(state, field.text(), rng))
            except DiceError as error:
                field.show_error(error.message)
                give_focus(field)
                field.selectAll()
                return None
        return throws

    def clear(self) -> None:
        for field in self.fields:
            field.set("")
            field.clear_error()

    def _shown(self) -> list[TextField]:
        return self.fields[: len(self._asks)]

    def _add_field(self) -> None:
        field, index = TextField(_("Real dice")), len(self.fields)
        field.setMinimumWidth(px(24))
        field.setToolTip(plain_tooltip(_("The die as it fell, =17 for a total, or empty for the app's dice")))
        field.entered.connect(lambda: self._entered(index))
        field.abandoned.connect(self.clear)
        self.fields.append(field)
        self._grid.addWidget(field, *divmod(index, self._across))

    def _wrap(self, count: int) -> None:
        """Spreads the fields onto more lines, so that the names can be read."""
        lines = min(ceil(count / _IN_A_LINE), _MOST_LINES)
        across = ceil(count / lines) if lines > 1 else _IN_A_LINE
        if across != self._across:
            self._across = across
            for index, field in enumerate(self.fields):
                self._grid.removeWidget(field)
                self._grid.addWidget(field, *divmod(index, across))

    def _entered(self, index: int) -> None:
        if index + 1 < len(self._asks):
            give_focus(self.fields[index + 1])
        else:
            self.entered.emit()
