"""Chooses among several rolls of one kind that wait, and lets someone off one that is due."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.dice import format_chance
from tableside.i18n import _
from tableside.table.core.combatants import DueRoll
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal, State
from tableside.table.people.resistances import spare
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.harm.app_rolls import due_for_foes, make_due_rolls
from tableside.table.rolls.harm.damage import Harm
from tableside.table.rolls.harm.due_rolls import Due
from tableside.table.rolls.rolling import plan_of
from tableside.table.rolls.values import Choices
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import row


class WaitingRow(QWidget):
    picked = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self._waiting: Sequence[Choices] = ()
        self._due = ""
        self.about, self.chips = Label("", size=15, bold=True), OneOf(_("Rolls that wait"), fixed=True)
        self.skip = Button(_("Skip this roll"), tip=_("They need not roll, and nothing happens to them."))
        self.for_foes = Button(
            _("Roll for all foes"), tip=_("Makes every roll that waits for a foe, in one step")
        )
        self.setLayout(row(self.about, self.chips, self.for_foes, self.skip))
        self.for_foes.clicked.connect(
            lambda: desk.do(make_due_rolls, due_for_foes(desk.state), desk.table.rng)
        )
        for button in (self.for_foes, self.skip):
            button.setMinimumWidth(button.sizeHint().width())
        self.chips.pressed.connect(lambda at: self.picked.emit(self._waiting[int(at)]))
        self.skip.clicked.connect(lambda: desk.do(spare, self._due))

    def show_waiting(self, waiting: Sequence[Choices], shown: Choices) -> None:
        state, is_harm = self.desk.state, isinstance(shown, Harm)
        due = shown.due if isinstance(shown, Due) else state.find(DueRoll, shown.owed)
        self._waiting, self._due = waiting, due.id if due else ""
        self.setVisible(bool(due or waiting[1:]))
        names = say(tuple(one.label for one in people_of(state, shown.people)))
        wording = _("Waiting for {who}: {roll}") if shown.owed else _("{who} rolls for {roll}")
        about = wording.format(who=names, roll=say(due.label)) if due else ""
        is_secret = shown.secret if isinstance(shown, Harm) else due and due.secret
        self.about.set(about, "secret" if is_secret else "text")
        self.skip.set(_("Skip it") if is_harm else _("Skip this roll"))
        self.skip.setVisible(due is not None)
        self.for_foes.setVisible(due is not None and len(due_for_foes(state)) > 1)
        self.chips.setVisible(bool(waiting[1:]))
        listed = enumerate(waiting if waiting[1:] else ())
        self.chips.set_chips(
            [Chip(str(at), _caption(state, one), _is_same(one, shown)) for at, one in listed]
        )


def _caption(state: State, choices: Choices) -> str:
    """Returns whose roll it is, with the chance of one that is due."""
    names = " – ".join(each.label for each in people_of(state, choices.people))
    try:
        chance = plan_of(state, choices).chance if isinstance(choices, Due) else None
    except Refusal:
        chance = None
    return names if chance is None else f"{names} · {format_chance(chance)}"


def _is_same(one: Choices, other: Choices) -> bool:
    if one.owed:
        return one.owed == other.owed
    return one == other if isinstance(one, Due) else {*one.people} == {*other.people}
