"""The buttons on a result for what can still be done about its roll, such as pushing it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.state import Refusal
from tableside.table.rolls.rolling import make_roll, plan_of
from tableside.table.rolls.values import Choices
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label

Offer = tuple[str, str, Choices]
"""Whose it is, if several rolled; its label; and the roll."""
_WIDEST_NAME = 150


class GoingOn(QWidget):
    """Has a row for each person. A roll that needs no dice is made at once, and any other is set up."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.buttons: list[Button] = []
        self._names: list[Label] = []
        self._offers: Sequence[Offer] = ()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(px(4))
        self.hide()

    def show_offers(self, offers: Sequence[Offer]) -> None:
        if list(offers) == list(self._offers):
            return
        self._offers = offers
        people = list(dict.fromkeys(who for who, _label, _choices in offers))
        labels = list(dict.fromkeys(label for _who, label, _choices in offers))
        while len(self.buttons) < len(offers):
            self.buttons.append(button := Button(""))
            button.clicked.connect(partial(self._take, len(self.buttons) - 1))
        while len(self._names) < len(people):
            self._names.append(name := Label("", "muted", fixed=True))
            name.setMaximumWidth(px(_WIDEST_NAME))
        for widget in (*self.buttons, *self._names):
            self._grid.removeWidget(widget)
            widget.hide()
        for at, (name, who) in enumerate(zip(self._names, people, strict=False)):
            self._grid.addWidget(name, at, 0)
            name.set(who)
            name.setVisible(bool(who))
        for button, (who, label, _choices) in zip(self.buttons, offers, strict=False):
            self._grid.addWidget(button, people.index(who), 1 + labels.index(label))
            button.set(label)
            button.setAccessibleName(say(joined([who, label], ": ")))
            button.show()
        for place in range(max(self._grid.columnCount(), len(labels) + 2)):
            self._grid.setColumnStretch(place, int(place == len(labels) + 1))
        self.setAccessibleName(_("What can still be done about this roll"))
        self.setVisible(bool(offers))

    def _take(self, at: int) -> None:
        choices = self._offers[at][2]
        try:
            plan = plan_of(self.desk.state, choices)
        except Refusal as refusal:
            self.desk.told.emit(str(refusal), True)
            return
        if all(ask.is_later for ask in plan.asks) and not plan.fields:
            self.desk.do(make_roll, plan.roll.choices.but(visibility=plan.visibility), [])
        else:
            self.desk.roll_wanted.emit(choices)
