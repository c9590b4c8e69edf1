"""Whether a control of a group's roll is set for all of them, or for one alone."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.rolls.choosing import Setting, common_side, personal_controls, with_settings
from tableside.table.rolls.controls import Control
from tableside.table.rolls.forms import Form
from tableside.table.rolls.values import Choices
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.lines import caption, row

_EVERYONE = "everyone"


class ForWhomRow(QWidget):
    """It is in sight only where several people make a roll that has personal controls."""

    picked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.who = ""
        """Empty for everyone."""
        self.chips = Chips(_("Whom the changes are for"), fixed=True)
        self.chips.setObjectName("for_whom")
        self.setLayout(row(caption(_("Change for")), self.chips, None))
        self.chips.pressed.connect(self._pick)
        self.hide()

    def show_choices(self, state: State, form: Form[Any], choices: Choices) -> Choices:
        """Shows the group, and returns the choices with the side to show in the first place."""
        controls = personal_controls(state, choices)
        self.who *= bool(controls) and self.who in choices.people
        self.setVisible(bool(controls))
        if not controls:
            return choices
        tip = _("Sets these for {name} alone: {controls}.")
        names = ", ".join(one.label for one in controls)
        chips = [Chip(_EVERYONE, _("Everyone"), not self.who)]
        for at, side in enumerate(choices.sides):
            if one := state.find(Combatant, side.who):
                text, words = (
                    joined([one.label, form.side_note(state, choices, at)]),
                    tip.format(name=one.label, controls=names),
                )
                tone = "secret" if one.hidden else "text"
                chips.append(
                    Chip(one.id, say(text), one.id == self.who, tone=tone, tooltip=words, name=one.label)
                )
        self.chips.set_chips(chips)
        own = next((side for side in choices.sides if self.who and side.who == self.who), None)
        return choices.with_side(0, (own or common_side(state, choices)).but(who=choices.who))

    def with_value(self, choices: Choices, control: Control, value: Any) -> Choices | None:
        """Returns the choices with a control set for the one who is picked, if it is theirs alone."""
        own = [at for at, side in enumerate(choices.sides) if self.who and side.who == self.who]
        return with_settings(choices, [Setting(control, value, own)]) if own and control.personal else None

    def _pick(self, id: str) -> None:
        self.who = "" if id == _EVERYONE else id
        self.picked.emit()
