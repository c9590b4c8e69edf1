"""Starting points for a game's forms in Check: one person who rolls, or several."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QWidget

from tableside.i18n import _
from tableside.key_names import keyed
from tableside.table.core.combatants import Combatant, is_down, party, secretly_changed
from tableside.table.core.records import Edit
from tableside.table.core.state import Refusal, State
from tableside.table.rolls.choosing import for_next_roll, people_of, with_people
from tableside.table.rolls.rolling import Plan
from tableside.table.rolls.values import Answer
from tableside.ui.desk.binding import Binding
from tableside.ui.desk.desk import Desk, option_for
from tableside.ui.desk.game_ui import RollForm
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import caption, row
from tableside.ui.widgets.popups.picker import pick_many
from tableside.ui.widgets.select import Select

_LONGEST_NAMES = 40


def aside(text: str, key: str = "") -> Label:
    """Returns a label for the middle of a row."""
    return Label(f"{text}  {key}" if key else text, "muted", fixed=True)


def attribute_tone(state: State, one: Combatant | None, attribute: str) -> str:
    return "secret" if one and secretly_changed(state, one.id, attribute) else "text"


def with_stand_in(state: State) -> State:
    """Returns the state with a blank sheet under the empty id, for a check that is set up for nobody yet."""
    blank = Combatant(name=_("Anyone"), hero=True, sheet=state.game.new_sheet(state, {}))
    return state.applied([Edit(None, blank)])


class BoundForm(RollForm):
    """Its controls are bound to `whole`, which is all that it holds, or to `side`, the side on show."""

    who: QWidget

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.whole: Binding[Any] = Binding(self.held, self.keep)
        self.side: Binding[Any] = Binding(self.shown_side, self.keep_side)
        self.text.textEdited.connect(self.describe)

    def who_row(self, *between: QWidget) -> QHBoxLayout:
        return row(caption(_("Who")), self.who, *between, self.text)

    def held(self) -> Any:
        """Returns what the controls edit, to which `choices` may add."""
        return self.choices()

    def keep(self, held: Any) -> None:
        """Takes what `held` gave, as the GM has changed it."""
        raise NotImplementedError

    def shown_side(self) -> Any:
        return self.held().sides[self.focus()]

    def keep_side(self, side: Any) -> None:
        self.whole.change(sides=(side,))

    def shown_people(self) -> list[Combatant]:
        """Returns those whom the side on show stands for."""
        return people_of(self.desk.state, [self.shown_side().who])

    def present(self, ids: Iterable[str]) -> list[Combatant]:
        return [one for id in ids if (one := self.desk.state.find(Combatant, id)) and not one.away]

    def standing_heroes(self) -> list[str]:
        return [hero.id for hero in party(self.desk.state) if not is_down(self.desk.state, hero.id)]

    def description(self) -> str:
        return self.text.text().strip()

    def describe(self, text: str) -> None:
        self.edited.emit()

    def show_description(self, description: str) -> None:
        """Puts it in the field, but leaves a space that is being typed."""
        if description != self.description():
            self.text.set(description)

    def refresh(self) -> None:
        self.whole.refresh()
        self.side.refresh()

    def parts(self) -> dict[str, QWidget]:
        return {"who": self.who, "text": self.text} | self.named_parts

    def rolled(self) -> None:
        self.text.set("")


class PersonForm(BoundForm):
    """The selected combatant rolls, so the form follows the turn."""

    follows_turn = True
    who: Select

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self.who = Select(_("Who rolls"), _("Nobody"), bold=True)
        self.who.picked.connect(self._choose_who)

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

    def refresh(self) -> None:
        roller = self.roller()
        self.setEnabled(self.is_usable())
        absent = [option_for(roller, _("away"))] if roller and roller.away else []
        self.who.set_options([*self.desk.people(), *absent])
        self.who.set_value(self.roller_id())
        super().refresh()

    def parts(self) -> dict[str, QWidget]:
        return super().parts() if self.is_usable() else {}

    def _choose_who(self, who: str) -> None:
        self.desk.select(who)
        self.begin()


class SoloForm(PersonForm):
    """What is set up is kept for each person, so that looking at someone else loses nothing."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._drafts: dict[str, Any] = {}

    def first_choices(self, who: str) -> Any:
        """Returns what someone starts from while nothing is set up for them."""
        return self.kind.habit(self.desk.state, [who]) or self.kind.proposed(self.desk.state, [who])

    def choices_for(self, who: str) -> Any:
        return self._drafts.get(who) or self.first_choices(who)

    def held(self) -> Any:
        return self.choices_for(self.roller_id())

    def choices(self) -> Any:
        return self.held()

    def keep(self, held: Any) -> None:
        self._drafts[self.roller_id()] = held
        self.edited.emit()

    def take(self, choices: Any) -> None:
        self._drafts[choices.who] = choices.but(visibility=None)

    def describe(self, text: str) -> None:
        self.whole.change(description=text.strip())

    def _choose_who(self, who: str) -> None:
        """Hands the description on, since it is the same roll with another roller."""
        if text := self.held().description:
            self._drafts[self.roller_id()] = self.held().but(description="")
            self._drafts[who] = self.choices_for(who).but(description=text)
        super()._choose_who(who)

    def refresh(self) -> None:
        super().refresh()
        self.show_description(self.choices().description)

    def rolled(self) -> None:
        self._drafts[self.roller_id()] = for_next_roll(self.desk.state, self.choices())


class GroupForm(BoundForm):
    """Several people roll, and W picks them."""

    who: Button
    fewest = 1
    """While there are fewer, a name that is picked joins them; otherwise it replaces them."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, _("What it is about"))
        self._question = question
        self.who = Button("", name=question)
        self.who.clicked.connect(self.pick_people)

    def people(self) -> list[Combatant]:
        raise NotImplementedError

    def set_people(self, ids: list[str]) -> None:
        raise NotImplementedError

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


class TogetherForm(GroupForm):
    """Several people make the same roll. It holds one side, which is nobody's and stands for everyone's."""

    def __init__(self, desk: Desk, question: str) -> None:
        super().__init__(desk, question)
        self._chosen: list[str] | None = None
        """None for the usual people."""
        self._held = self.kind.proposed(desk.state, [""])

    def usual_people(self) -> list[str]:
        return list(self.desk.selection)

    def people(self) -> list[Combatant]:
        return self.present(self.usual_people() if self._chosen is None else self._chosen)

    def shown_people(self) -> list[Combatant]:
        return self.people()

    def set_people(self, ids: list[str]) -> None:
        self._chosen = ids
        self.edited.emit()

    def held(self) -> Any:
        return self._held

    def keep(self, held: Any) -> None:
        self._held = held
        self.edited.emit()

    def choices(self) -> Any:
        people = [one.id for one in self.people()]
        return with_people(self._held, people or [""]).but(description=self.description())

    def take(self, choices: Any) -> None:
        self._chosen = None if list(choices.people) == self.usual_people() else list(choices.people)
        self._held = choices.but(sides=(choices.sides[0].but(who=""),), visibility=None)
        self.text.set(choices.description)

    def refresh(self) -> None:
        super().refresh()
        self.who.set(self.names())

    def begin(self) -> None:
        self._chosen = None

    def rolled(self) -> None:
        super().rolled()
        self._held = for_next_roll(self.desk.state, self._held)
