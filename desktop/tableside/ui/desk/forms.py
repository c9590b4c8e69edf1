"""Starting points for a game's forms in Check: one person who rolls, or several."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Edit
from tableside.table.core.state import Refusal, State
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.painting import plain_tooltip
from tableside.ui.widgets.popups.picker import pick_many
from tableside.ui.widgets.select import Select

_LONGEST_NAMES = 40


def secret_switch(name: str, text: str = "") -> Button:
    button = Button(text, kind="secret", icon="secret", name=name)
    button.setCheckable(True)
    button.setToolTip(plain_tooltip(name))
    return button


def with_stand_in(state: State) -> State:
    """Returns the state with a blank sheet under the empty id, for a check that is set up for nobody yet."""
    blank = Combatant(name=_("Anyone"), hero=True, sheet=state.game.new_sheet(state, {}))
    return state.applied([Edit(None, blank)])


class PersonForm(RollForm):
    """The selected combatant rolls, so the form follows the turn."""

    follows_turn = True

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.who = Select(_("Who rolls"), _("Nobody"), bold=True)
        self.who.picked.connect(self._choose_who)
        self.text.textEdited.connect(self.describe)

    def who_row(self, *between: QWidget) -> QHBoxLayout:
        return row(caption(_("Who")), self.who, *between, self.text)

    def roller(self) -> Combatant | None:
        return self.desk.selected

    def roller_id(self) -> str:
        return roller.id if (roller := self.roller()) else ""

    def is_usable(self) -> bool:
        """Returns whether it can be set up. A check to be saved needs nobody to roll it."""
        return not self.passing or self.roller() is not None

    def required_roller(self) -> Combatant:
        if roller := self.roller():
            return roller
        advice = _("Add someone first: {add_hero} for a hero, {add_foes} for foes.")
        raise Refusal(keyed(advice, add_hero="Shift+A", add_foes="A"))

    def plan(self, link: Answer | None = None) -> Plan:
        self.required_roller()
        return super().plan(link)

    def describe(self, text: str) -> None:
        self.edited.emit()

    def refresh(self) -> None:
        roller = self.roller()
        self.setEnabled(self.is_usable())
        absent = [option_for(roller, _("away"))] if roller and roller.away else []
        self.who.set_options([*self.desk.people(), *absent])
        self.who.set_value(self.roller_id())

    def parts(self) -> dict[str, QWidget]:
        return {"who": self.who, "text": self.text}

    def _choose_who(self, who: str) -> None:
        self.desk.select(who)
        self.begin()


class GroupForm(RollForm):
    """Several people roll, and W picks them."""

    fewest = 1
    """While there are fewer, a name that is picked joins them; otherwise it replaces them."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, _("What it is about"))
        self._question = question
        self.who = Button("", key_of("go_who", "W"), name=question)
        self.who.clicked.connect(self.pick_people)
        self.text.textEdited.connect(self.edited)

    def who_row(self, *between: QWidget) -> QHBoxLayout:
        return row(caption(_("Who")), self.who, *between, self.text)

    def people(self) -> list[Combatant]:
        raise NotImplementedError

    def set_people(self, ids: list[str]) -> None:
        raise NotImplementedError

    def present(self, ids: list[str]) -> list[Combatant]:
        return [one for id in ids if (one := self.desk.state.find(Combatant, id)) and not one.away]

    def names(self) -> str:
        names = ", ".join(one.label for one in self.people())
        return (names if len(names) <= _LONGEST_NAMES else names[:_LONGEST_NAMES] + "…") or _("Nobody")

    def ask_what_is_missing(self) -> None:
        if 0 < len(self.people()) < self.fewest:
            self.pick_people()

    def pick_people(self) -> None:
        chosen = [one.id for one in self.people()]
        pick_many(
            self.who, self._question, self.desk.people(), chosen, self.set_people, len(chosen) < self.fewest
        )

    def parts(self) -> dict[str, QWidget]:
        return {"who": self.who, "text": self.text}
