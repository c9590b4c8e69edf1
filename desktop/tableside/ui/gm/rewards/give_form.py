"""The form that gives an amount of a counter, an item or both."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout

from tableside.i18n import N_, Verbatim, _
from tableside.table.core.combatants import Combatant, party
from tableside.table.core.fields import FieldError, Ticks, Toggle, Words, whole_number
from tableside.table.core.story_fields import ITEM
from tableside.table.stage.rewards import MOST_GIVEN, counters_to_give, give
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, Chips
from tableside.ui.widgets.fields.ask import Question
from tableside.ui.widgets.lines import boxed, row


class GiveForm(Question):
    """Starts with whoever is selected, or with the party. A click on a counter fills in its name."""

    def __init__(self, desk: Desk, people: tuple[str, ...]) -> None:
        state = desk.state
        self._desk, self._party = desk, [one.id for one in party(state)]
        self._offered = list(counters_to_give(state))
        names = {id: Verbatim(state.get(Combatant, id).label) for id in (*self._party, *people)}
        fields = [
            Ticks("people", N_("Who"), options=names),
            Words("amount", N_("Amount"), limit=20, hint=N_("Each of them gets the whole amount.")),
            Words("counter", N_("Of what"), limit=ITEM.limit),
            Words("item", N_("Item"), limit=ITEM.limit, hint=N_("It goes into their belongings.")),
            Toggle("secret", N_("Secret: the players' screen does not show it")),
        ]
        super().__init__(desk.button_of("give"), _("Give a reward"), fields, self._give, _("Give"), "")
        self.everyone = Button(_("The whole party"), tip=_("Ticks every hero who is present"))
        self.everyone.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.everyone.clicked.connect(self._tick_the_party)
        if self._party[1:]:
            self._add_below("people", row(self.everyone, None))
        self.offers = Chips(_("Counters"), lines=2)
        self.offers.pressed.connect(self._fill_in)
        self._add_below("counter", row(self.offers))
        self.rows["counter"].editor.touched.connect(self._show_offers)
        self.open({"people": dict.fromkeys(people or self._party, ""), "counter": self._offered[0]})
        self._show_offers()

    def _add_below(self, key: str, line: QHBoxLayout) -> None:
        line.setContentsMargins(self._captions + px(6), 0, 0, 0)
        self.rows[key].add_below(boxed(line))

    def _tick_the_party(self) -> None:
        self._set("people", dict.fromkeys(self._party, ""))

    def _fill_in(self, name: str) -> None:
        self._set("counter", name)
        self.rows["amount"].editor.focus()

    def _set(self, key: str, value: object) -> None:
        self.rows[key].editor.show(value)
        self.rows[key].editor.touched.emit()

    def _show_offers(self) -> None:
        typed = str(self.rows["counter"].editor.typed()).casefold()
        self.offers.set_chips([Chip(name, name, name.casefold() == typed) for name in self._offered])
        self.offers.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _give(self, values: dict[str, Any]) -> str:
        try:
            amount = whole_number(values["amount"], 1, MOST_GIVEN) if values["amount"] else 0
        except FieldError as error:
            return _("{name}: {problem}").format(name=_("Amount"), problem=error.message)
        people = [one.id for one in self._desk.state.all(Combatant) if one.id in values["people"]]
        with self._desk.repeating(self.submit):
            return self._desk.attempt(
                give, people, amount, values["counter"], values["item"], values["secret"]
            )
