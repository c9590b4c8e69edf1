"""Where real dice are typed in: a field for each throw, with its name beside it."""

from collections.abc import Mapping, Sequence
from random import Random

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tableside.dice import Throw, faces_hint, parse
from tableside.dice.throwing import what_to_type
from tableside.i18n import _, ngettext
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.rolls.asks import Ask, Misread
from tableside.table.rolls.rolling import Plan, throws_for
from tableside.ui.base.theme import px, text_font
from tableside.ui.desk.desk import give_focus
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.painting import elided_name, plain_tooltip, text_width
from tableside.ui.widgets.text_field import TextField

_IN_A_LINE = 4
_WIDEST_NAME = 102


def _caption(state: State, ask: Ask, alone: bool) -> str:
    one = state.find(Combatant, ask.who)
    if alone and ask.is_amount:
        return say(ask.label) or _("Damage")
    if alone:
        return ngettext("Real die", "Real dice", parse(ask.dice).dice_count)
    if ask.label or one is None:
        return say(ask.label)
    return elided_name(one.label, text_font(), px(_WIDEST_NAME - 10))


def _example(ask: Ask) -> str:
    dice = parse(ask.dice)
    if ask.is_amount:
        return f"{dice.low}–{dice.high}" * dice.has_dice
    count = dice.dice_count
    if count > 1 and (ask.needs_faces or ask.faces):
        return ngettext("{count} number", "{count} numbers", count).format(count=count)
    return f"{ask.faces[0]}–{ask.faces[-1]}" if ask.faces else faces_hint(dice)


def _tip(ask: Ask) -> str:
    tip = _("Type what was rolled at the table, or =17 for a total. Left empty, Tableside rolls.")
    if ask.waits or (ask.is_amount and ask.is_later):
        return _("Type what it came to, if you know already. Otherwise it follows the roll.")
    return (
        tip
        if ask.is_amount or ask.needs_faces or ask.faces
        else f"{tip} {what_to_type(parse(ask.dice))}".strip()
    )


class DieFields(QWidget):
    entered = Signal()
    """Enter in the last field."""
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[TextField] = []
        self.names: list[Label] = []
        self._asks: Sequence[Ask] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(4))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def show_asks(self, state: State, asks: Sequence[Ask], named: bool) -> bool:
        """Shows a field for each, `named` even if alone, and returns whether any had to be built."""
        kept = {(ask.dice, ask.who, ask.key): field.text() for ask, field in self._pairs()}
        self._asks, built = asks, len(self.fields) < len(asks)
        own = [ask for ask in asks if not (ask.is_amount and ask.is_later)]
        while len(self.fields) < len(asks):
            self._add_field()
        for (ask, field), name in zip(self._pairs(), self.names, strict=False):
            name.set(_caption(state, ask, (len(asks) == 1 or own == [ask]) and not (named and ask.who)))
            # A name stands nearer to its own field than to the one before.
            name.setMinimumWidth(min(name.sizeHint().width() + px(10), px(_WIDEST_NAME)))
            field.set(kept.get((ask.dice, ask.who, ask.key), ""))
            field.setPlaceholderText(_example(ask))
            field.setFixedWidth(
                max(px(52 if asks[1:] else 64), min(text_width(_example(ask)) + px(20), px(120)))
            )
            field.setToolTip(plain_tooltip(_tip(ask)))
            one = state.find(Combatant, ask.who)
            field.setAccessibleName(
                _("Real dice: {who} {dice}").format(
                    who=say(ask.label) or (one.label if one else ""), dice=ask.dice
                )
            )
        for index, (field, name) in enumerate(zip(self.fields, self.names, strict=True)):
            field.setVisible(index < len(asks))
            name.setVisible(index < len(asks))
        return built

    def typed(self) -> list[str]:
        return [field.text().strip() for _ask, field in self._pairs()]

    def put(self, typed: Mapping[str, str]) -> None:
        """Fills the fields, by the keys of their throws."""
        for ask, field in self._pairs():
            field.set(typed.get(ask.key, "").removeprefix("=" * ask.is_amount))

    def fill(self, typed: str) -> None:
        for ask, field in self._pairs():
            if not ask.is_later:
                field.set(field.text() if len(self._asks) > 1 and field.text() else typed)

    def throws(self, state: State, plan: Plan, rng: Random) -> list[Throw] | None:
        """Returns the throws of a roll, or None if something typed is refused; its field then says why."""
        typed = {
            ask.key: f"={text}" if ask.is_amount and text.isdecimal() else text
            for ask, text in zip(self._asks, self.typed(), strict=True)
        }
        try:
            return throws_for(state, plan.kind, plan.roll, typed, rng)
        except Misread as error:
            field = next((field for ask, field in self._pairs() if ask.key == error.key), self.fields[0])
            field.show_error(error.message)
            give_focus(field)
            field.selectAll()
            return None

    def clear(self) -> None:
        for field in self.fields:
            field.set("")
            field.clear_error()

    def _pairs(self) -> list[tuple[Ask, TextField]]:
        return list(zip(self._asks, self.fields, strict=False))

    def _add_field(self) -> None:
        field, name, index = (
            TextField(_("Real dice")),
            Label("", "muted", fixed=True, align="right"),
            len(self.fields),
        )
        field.entered.connect(lambda: self._entered(index))
        field.abandoned.connect(self.clear)
        field.textEdited.connect(self.edited)
        name.setMaximumWidth(px(_WIDEST_NAME))
        self.fields.append(field)
        self.names.append(name)
        line, place = divmod(index, _IN_A_LINE)
        self._grid.addWidget(name, line, 2 * place, Qt.AlignmentFlag.AlignRight)
        self._grid.addWidget(field, line, 2 * place + 1)

    def _entered(self, index: int) -> None:
        if index + 1 < len(self._asks) and not self._asks[index + 1].is_later:
            give_focus(self.fields[index + 1])
        else:
            self.entered.emit()
