"""What a game adds to the GM's window: its forms for Check, and its part in a reaction chain."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.dice import Throw
from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.table.core.combatants import Combatant
from tableside.table.core.log import Entry, Visibility
from tableside.table.core.messages import Message
from tableside.table.core.plans import Plan
from tableside.table.core.state import Draft
from tableside.table.people.chains import Chain, Effect, Link, answer
from tableside.ui.desk.desk import ChainPlace, Desk
from tableside.ui.widgets.text_field import TextField


class RollForm(QWidget):
    """The upper part of Check for one kind of roll. The odds, the dice and Roll are shared."""

    edited = Signal()
    wanted = Signal()
    """The form asks to be the one on show."""

    id: str
    title: str
    key = ""
    opened_by: tuple[str, str] | None = None
    """The id and the usual key of a command that leads to it, if it has no key of its own."""
    listed = True
    """It has a chip and a command of its own."""
    on_show = False
    answers = False
    """Its roll can be a link of a reaction chain. Where no form says so, the first one's is."""
    follows_turn = False
    """It stays on show when the next turn begins."""
    passing = False
    """Once it is rolled, Check returns to the form before."""

    remembered: tuple[str, ...] = ()
    """The attributes that hold what the GM has set up; undoing the roll puts them back."""
    saved_as: type[Struct] | None = None
    """What a saved check keeps of it, with the bounds that a campaign file is held to. It names nobody."""

    def __init__(self, desk: Desk, question: str = "") -> None:
        """`question` names the field in which the roll is described."""
        super().__init__()
        self.desk = desk
        self.text = TextField(
            question or self.title,
            _("{question} (optional)  {key}").format(question=question, key=key_of("go_text", "E")),
        )
        # A form that does not lay this field out never becomes its parent.
        self.destroyed.connect(self.text.deleteLater)

    def key_hint(self) -> str:
        return key_of(f"roll_{self.id}", self.key) or (key_of(*self.opened_by) if self.opened_by else "")

    def snapshot(self) -> Callable[["RollForm"], None]:
        """Puts what is set up now into a form of this kind."""
        values, text = {name: copy(attrgetter(name)(self)) for name in self.remembered}, self.text.text()

        def restore(form: RollForm) -> None:
            for name, value in values.items():
                owner, _dot, last = name.rpartition(".")
                setattr(attrgetter(owner)(form) if owner else form, last, value)
            form.text.set(text)

        return restore

    def plan(self) -> Plan:
        """Raises Refusal, with what to do first, while there is nothing to roll."""
        raise NotImplementedError

    def to_save(self) -> Struct:
        """Gives a `saved_as`, also while nobody is at the table, or raises Refusal."""
        raise NotImplementedError

    def take_saved(self, set_up: Any, description: str) -> None:
        """Sets a `saved_as` up for whoever is selected."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the controls up to date. Called only while the form is on show."""

    def begin(self) -> None:
        """The GM has chosen this kind of roll."""

    def again(self) -> None:
        """The GM has pressed this form's key while it is on show."""
        self.begin()

    def chance_for(self, who: Combatant) -> Fraction | None:
        """The chance that this form would show for someone, were they to react with it."""
        return None

    def is_stale(self) -> bool:
        """A passing form whose roll is no longer there to be made."""
        return False

    def parts(self) -> dict[str, QWidget]:
        """The controls that keys lead to: who, against, text, attributes, skills, other, target."""
        return {}

    def pick_on_plot(self, value: int) -> None:
        return

    def step(self, by: int) -> None:
        return

    def toggle_hidden_target(self) -> None:
        return

    def rolled(self) -> None:
        return


@dataclass(frozen=True)
class PendingReaction:
    """A reaction that is set up in Check and not rolled yet."""

    link: Link
    description: str
    chance: Fraction | None


class GameUi:
    """By default a link of a chain is whichever of the game's rolls the reactor makes next."""

    forms: Sequence[RollForm]
    """The first is the usual one."""
    footers: Mapping[str, QWidget] = {}
    """What stands at the foot of the panels "initiative", "resistances" and "chain"."""
    initiative_buttons: Sequence[tuple[str, str]] = ()
    """Command ids, each with a short label."""
    entry_commands: Sequence[str] = ()
    """The ids of its commands that act on a log entry."""
    sheet_commands: Sequence[str] = ()
    """The ids of its commands that are offered on the sheet."""
    has_action_checks = False

    @property
    def chain_advice(self) -> str:
        advice = _(
            "{react} reacts to the latest roll, with a roll of the reactor's own.\n"
            "{event} starts from a bare event."
        )
        return keyed(advice, react="R", event="Shift+E")

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._answer: Link | None = None
        self._answer_chance: Fraction | None = None
        desk.turn_began.connect(self.drop_reaction)

    def add_commands(self, current_entry: Callable[[], Entry | None]) -> None:
        return

    def _answering_forms(self) -> Sequence[RollForm]:
        return [form for form in self.forms if form.answers] or self.forms[:1]

    def _answering_form(self) -> RollForm:
        able = self._answering_forms()
        return next((form for form in able if form.on_show), able[0])

    def reactor_chance(self, who: str, place: ChainPlace) -> Fraction | None:
        return self._answering_form().chance_for(self.desk.state.get(Combatant, who))

    def begin_reaction(self, who: str, place: ChainPlace) -> None:
        form = self._answering_form()
        self.desk.select(who)
        self._answer = Link(owner=place.chain, parent=place.link, who=who, effect="cancel")
        form.wanted.emit()
        form.begin()
        form.edited.emit()

    def drop_reaction(self) -> None:
        self._answer = None

    def as_reaction(self, form: RollForm, plan: Plan) -> Plan:
        """The plan that Check shows: the form's own, made into a link while a reaction is set up."""
        state, link = self.desk.state, self._answer
        if link is None:
            return plan
        there = all(not id or state.find(kind, id) for kind, id in ((Chain, link.owner), (Link, link.parent)))
        if not (there and form in self._answering_forms() and self.desk.selection == (link.who,)):
            self._answer = None
            return plan

        def resolve(draft: Draft, throws: Sequence[Throw], visibility: Visibility) -> Message:
            name = answer(draft, link, lambda draft: plan.resolve(draft, throws, visibility))
            self._answer = None
            return name

        self._answer_chance = plan.chance
        return replace(plan, name=_("Reaction: {roll}").format(roll=plan.name), resolve=resolve)

    def pending_reaction(self) -> PendingReaction | None:
        if self._answer is None:
            return None
        return PendingReaction(self._answer, self._answering_form().text.text(), self._answer_chance)

    def set_pending_effect(self, effect: Effect, to: str, everyone: bool) -> None:
        if self._answer:
            self._answer = self._answer.but(effect=effect)
            self._answering_form().edited.emit()

    def begin_action_check(self, link: str) -> None:
        return

    def ask_for_hit(self) -> bool:
        """Point Enter at a hit that waits to be applied, if there is one."""
        return False
