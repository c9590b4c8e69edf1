"""The belongings of whoever is selected, each with its buttons to hand it on or take it away."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.timeline import in_order
from tableside.table.stage.rewards import belongings, hand_over, known_items, take_item
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.gm.people.questions import names
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Heading, Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.picker import pick
from tableside.ui.widgets.popups.popup import Popup
from tableside.ui.widgets.scrolling import Scroller

_WIDTH, _TALLEST_LIST = 480, 400


class BelongingsList(Popup):
    """Stays open while things change hands. `add` opens the form that gives an item."""

    def __init__(self, desk: Desk, add: Callable[[], object]) -> None:
        title = _("Belongings of {name}").format(name=names(desk, desk.selection))
        super().__init__(desk.button_of("belongings"), title)
        self._desk, self._people = desk, desk.selection
        self._known = known_items(desk.table.ledger)
        self._list = Scroller(QWidget())
        give, done = Button(_("Give an item…")), Button(_("Done"))
        give.clicked.connect(self.close)
        give.clicked.connect(lambda: desk.afterwards(add))
        done.clicked.connect(self.close)
        self.column.setSpacing(px(10))
        self.column.addWidget(Label(title, size=15, bold=True))
        self.column.addWidget(self._list, 1)
        self.column.addLayout(row(give, None, done))
        desk.changed.connect(self._refresh)
        self._refresh()
        self.show()

    def _refresh(self) -> None:
        lines = column()
        for one in filter(None, (self._desk.state.find(Combatant, who) for who in self._people)):
            if self._people[1:]:
                lines.addWidget(Heading(one.label))
            for item, count in Counter(belongings(one)).items():
                lines.addWidget(self._line(one, item, count))
            if not belongings(one):
                lines.addWidget(Label(_("Nothing yet."), "muted"))
        lines.addStretch()
        # The button whose click led here is in the old list.
        self._list.takeWidget().deleteLater()
        self._list.setWidget(content := boxed(lines))
        content.setAutoFillBackground(False)
        frame = self.column.sizeHint().height() - self._list.sizeHint().height()
        self.place(QSize(px(_WIDTH), frame + min(lines.sizeHint().height(), px(_TALLEST_LIST))))

    def _line(self, owner: Combatant, item: str, count: int) -> QWidget:
        hand = Button(_("Hand to…"), name=_("Hand “{item}” to someone").format(item=item))
        hand.clicked.connect(partial(self._choose_taker, owner.id, item, hand))
        take = Button(_("Take away"), name=_("Take “{item}” away").format(item=item))
        take.clicked.connect(lambda: self._desk.do(take_item, owner.id, item))
        words, public = f"{item} ×{count}" if count > 1 else item, self._known.get(item, item)
        label = Label(words)
        if public != item:
            remark = _("as {alias}").format(alias=public) if public else _("given in secret")
            label.set(f"{words} · {remark}", "secret", "secret")
        return boxed(row(label, hand, take))

    def _choose_taker(self, who: str, item: str, anchor: QWidget, _checked: bool = False) -> None:
        desk = self._desk
        others = sorted((one for one in in_order(desk.state) if one.id != who), key=lambda one: not one.hero)
        options = [option_for(one) for one in others]
        pick(anchor, _("Who gets it"), options, lambda to: desk.do(hand_over, who, item, to))
