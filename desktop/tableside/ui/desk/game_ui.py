"""What a game adds to the GM's window: its forms for Check, and its part in a reaction chain."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.key_names import key_of, keyed
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Refusal
from tableside.table.people.chains import Effect, Link
from tableside.table.rolls import links
from tableside.table.rolls.choosing import with_people
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.rolling import Plan, plan_of
from tableside.table.rolls.values import Answer, Choices
from tableside.ui.commands.table import Command, always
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
    """A reaction starts from it. Where no form says so, the first one does."""
    follows_turn = False
    """It stays on show when the next turn begins."""
    passing = False
    """Once it is rolled, Check returns to the form before."""

    def __init__(self, desk: Desk, question: str = "") -> None:
        """Builds the field in which the roll is described, named `question`."""
        super().__init__()
        self.desk = desk
        self.named_parts: dict[str, QWidget] = {}
        self.text = TextField(
            question or self.title,
            _("{question} (optional)  {key}").format(question=question, key=key_of("go_text", "E")),
        )
        # A form that does not lay this field out never becomes its parent.
        self.destroyed.connect(self.text.deleteLater)

    def key_hint(self) -> str:
        return key_of(f"roll_{self.id}", self.key) or (key_of(*self.opened_by) if self.opened_by else "")

    @property
    def kind(self) -> RollKind[Any]:
        return kind_of(self.desk.state, self.id)

    def choices(self) -> Choices:
        """Returns what is set up, also while it is incomplete or nobody is at the table."""
        raise NotImplementedError

    def take(self, choices: Any) -> None:
        """Sets the form up from choices of its kind: a saved check, or a roll that has been undone."""
        raise NotImplementedError

    def people_for_saved(self) -> Sequence[str]:
        """Returns whom a saved check is set up for."""
        return self.desk.selection[-1:] if self.kind.shape == "one" else self.desk.selection

    def focus(self) -> int:
        """Returns the side whose odds are shown."""
        return 0

    def plan(self, link: Answer | None = None) -> Plan:
        """Returns the roll that is set up, as a link if one is given, or raises Refusal."""
        choices = self.choices()
        return plan_of(self.desk.state, choices.but(link=link) if link else choices, self.focus())

    def refresh(self) -> None:
        """Brings the controls up to date. It is called only while the form is on show."""

    def begin(self) -> None:
        """Starts the form off once the GM has chosen this kind of roll."""

    def ask_what_is_missing(self) -> None:
        """Asks for the people whom a saved check leaves open, such as a victim."""

    def again(self) -> None:
        """Follows a press of this form's key while it is on show."""
        self.begin()

    def choices_for(self, who: str) -> Choices:
        """Returns what this form would set up for someone, were they to react with it."""
        return with_people(self.choices(), [who])

    def is_stale(self) -> bool:
        """Returns whether the roll of a passing form is no longer there to be made."""
        return False

    def parts(self) -> dict[str, QWidget]:
        """Returns the controls that keys lead to: who, against, text, attributes, skills, other, target."""
        return self.named_parts

    def pick_on_plot(self, value: int) -> None:
        return

    def step(self, by: int) -> None:
        return

    def toggle_hidden_target(self) -> None:
        return

    def rolled(self) -> None:
        return


F = TypeVar("F", bound=RollForm)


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
    sheet_commands: Sequence[str] = ()
    """The ids of its commands that are offered on the sheet."""
    menu: Sequence[str] = ()
    """The ids of its commands, for the game's own submenu of Table."""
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
        self.answer: Answer | None = None
        """Makes the next roll of its `who` a link, whichever form it comes from."""
        self._answer_chance: Fraction | None = None
        desk.turn_began.connect(self.drop_reaction)

    def add_commands(self) -> None:
        return

    def command(
        self,
        id: str,
        title: str,
        run: Callable[[], object],
        key: str = "",
        when: Callable[[], object] = always,
        checked: Callable[[], bool] | None = None,
    ) -> None:
        """Adds a command, which is enabled while `when` gives something true."""
        self.desk.commands.add(Command(id, title, run, (), lambda: bool(when()), checked))
        self.menu = (*self.menu, id)

    def command_on_selected(self, id: str, title: str, run: Callable[[Combatant], object], key: str) -> None:
        desk = self.desk
        self.command(
            id,
            title,
            lambda: desk.selected and run(desk.selected),
            key,
            lambda: desk.selected,
        )

    def on_show(self, *forms: F) -> F | None:
        """Returns whichever of these forms is on show."""
        return next((form for form in forms if form.on_show), None)

    def _answering_form(self) -> RollForm:
        able = [form for form in self.forms if form.answers] or self.forms[:1]
        return self.on_show(*able) or able[0]

    def reactor_chance(self, who: str, place: ChainPlace) -> Fraction | None:
        try:
            return plan_of(self.desk.state, self.reaction_of(who, place)).chance
        except Refusal:
            return None

    def reaction_of(self, who: str, place: ChainPlace) -> Choices:
        """Returns the roll with which someone would react there."""
        form, link = self._answering_form(), Answer(chain=place.chain, parent=place.link, victim=place.victim)
        kind: RollKind[Choices] = form.kind
        return kind.answering(self.desk.state, form.choices_for(who).but(link=link.but(effect="cancel")))

    def begin_reaction(self, who: str, place: ChainPlace) -> None:
        form, choices = self._answering_form(), self.reaction_of(who, place)
        if not form.passing:
            self.desk.select(who)
        self.set_up(form, choices)
        form.wanted.emit()
        form.begin()
        form.edited.emit()

    def set_up(self, form: RollForm, choices: Choices) -> None:
        """Puts choices into a form, and keeps their link for as long as its reactor stays selected."""
        self.answer = choices.link and choices.link.but(who=links.actor(form.kind, choices))
        form.take(choices.but(link=None))

    def drop_reaction(self) -> None:
        self.answer = None

    def plan_on(self, form: RollForm) -> Plan:
        """Returns the plan that Check shows: the form's own, made into a link while a reaction is set up."""
        link = self.answer
        if link and not (
            links.is_there(self.desk.state, link) and (form.passing or self.desk.selection == (link.who,))
        ):
            self.answer = link = None
        self._answer_chance = None
        if link is None or not form.kind.saves:
            return form.plan()
        # Where the reactor rolls, the link follows a correction of the person.
        plan = form.plan(link.but(who="") if links.actor(form.kind, form.choices()) == link.who else link)
        self._answer_chance = plan.chance
        return plan if form.passing else replace(plan, name=_("Reaction: {roll}").format(roll=plan.name))

    def pending_reaction(self) -> PendingReaction | None:
        if (one := self.answer) is None or one.action_of:
            return None
        link = Link(
            owner=one.chain,
            parent=one.parent,
            who=one.who,
            effect=one.effect,
            to=one.to,
            victim=one.victim,
            everyone=one.everyone,
        )
        described = next((form.text.text().strip() for form in self.forms if form.on_show), "")
        return PendingReaction(link, described, self._answer_chance)

    def set_pending_effect(self, effect: Effect, to: str, everyone: bool) -> None:
        if self.answer:
            self.answer = self.answer.but(effect=effect, to=to, everyone=everyone)
            self._answering_form().edited.emit()

    def begin_action_check(self, link: str) -> None:
        return

    def ask_for_hit(self) -> bool:
        """Points Enter at a hit that waits to be applied, and returns whether there is one."""
        return False
