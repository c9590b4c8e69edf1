"""Who sees the roll on show, with the exact line that the players will get."""

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from tableside.i18n import _
from tableside.table.core.log import PLAYERS_SEE, VISIBILITIES, Visibility
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.rolls.choosing import people_of
from tableside.table.rolls.rolling import Plan, planned_line
from tableside.table.rolls.telling import UNTOLD, narrowed
from tableside.table.rolls.values import Choices
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_MEANS: dict[Visibility, str] = {
    "public": _("who, what, the dice, the target and the outcome"),
    "target_hidden": _("who, what and the dice, but no outcome"),
    "verdict_only": _("who and what, but no numbers"),
    "dice_only": _("not who rolls or why"),
    "gm_only": _("not even that there was a roll"),
}


class Choice(Struct, frozen=True):
    visibility: Visibility
    instead_of: Visibility
    rollers: tuple[str, ...]


def _rollers(plan: Plan) -> tuple[str, ...]:
    return tuple(ask.who for ask in plan.asks if ask.who)


def _is_for_someone_hidden(state: State, choices: Choices) -> bool:
    reactor = choices.link.who if choices.link else ""
    people = people_of(state, [reactor] if reactor else choices.people)
    return bool(people) and all(one.hidden for one in people)


class VisibilityRow(QObject):
    """`select` and `line` are for the form to place."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self.follows: tuple[State, Choices] | None = None
        self._plan: Plan | None = None
        self._typed_under: Visibility | None = None
        """The secrecy that the description has had, which stays with it until the GM chooses another."""
        self.select = Select(_("What the players see"), _("Depends on who rolls"))
        self.select.setObjectName("visibility")
        self.line = Label("", "muted")
        self.select.picked.connect(self.picked)

    @property
    def chosen(self) -> Visibility | None:
        """Who sees the roll that is set up, if the GM's choice or its description has a say in that."""
        if self._plan and (self.choice or self._typed_under):
            return self.of(self._plan)
        return self._typed_under or (self.choice.visibility if self.choice else None)

    @property
    def asked_for(self) -> Visibility | None:
        """The secrecy that the GM has asked for and not yet rolled with, whoever makes the next roll."""
        choice = self.choice
        if choice and choice.visibility in UNTOLD:
            return choice.visibility if choice.visibility != choice.instead_of else None
        return None

    def of(self, plan: Plan) -> Visibility:
        """Returns who sees the roll. No edit to it, nor another roller, makes it more open than it was."""
        seen, under = self._as_chosen(plan), self._typed_under
        return narrowed(under, seen) if under else seen

    def _as_chosen(self, plan: Plan) -> Visibility:
        if (choice := self.choice) is None:
            return plan.visibility
        another = _rollers(plan) and choice.rollers and choice.rollers[0] not in _rollers(plan)
        if another:
            return narrowed(choice.visibility, plan.visibility)
        if choice.visibility in UNTOLD or (
            choice.instead_of == plan.visibility and choice.visibility in plan.allowed
        ):
            return choice.visibility
        return narrowed(choice.visibility, plan.visibility)

    def forget(self) -> None:
        self.choice = self.follows = self._plan = self._typed_under = None

    def take_over(self, earlier: "VisibilityRow") -> None:
        self.choice, self._typed_under = earlier.choice, earlier._typed_under

    def restore(self, visibility: Visibility | None, usual: Visibility) -> None:
        """Takes up who was to see the roll. Secrecy that is usual for it is kept for other rollers too."""
        if visibility and (visibility in UNTOLD or not (self._plan and visibility == self._plan.visibility)):
            self.choose(visibility, usual)

    def choose(self, visibility: Visibility, usual: Visibility) -> None:
        """Takes the GM's choice. While the roll is incomplete, it counts as made for an ordinary one."""
        self._typed_under = None
        self.preset(visibility, self._plan.visibility if self._plan else usual)

    def preset(self, visibility: Visibility, usual: Visibility) -> None:
        """Chooses as if for an ordinary roll, so that it never opens one that has secrets of its own."""
        self.choice = Choice(visibility, usual, _rollers(self._plan) if self._plan else ())

    def follow(self, state: State, choices: Choices, plan: Plan | None) -> None:
        """Ties the secrecy of the roll that is set up to its description, even if it is incomplete."""
        self.follows, self._plan = (state, choices), plan
        if not choices.description:
            self._typed_under = None
        elif (seen := self._of_the_form(state, choices, plan)) in UNTOLD:
            self._typed_under = seen

    def _of_the_form(self, state: State, choices: Choices, plan: Plan | None) -> Visibility | None:
        if plan:
            return self.of(plan)
        unseen = self.chosen not in UNTOLD and _is_for_someone_hidden(state, choices)
        return "gm_only" if unseen else self.chosen

    def show_plan(self, state: State, choices: Choices, plan: Plan | None, from_the_line: bool) -> None:
        """Shows who sees a roll. One that is `from_the_line` says so itself, and leaves no trace here."""
        if from_the_line:
            seen = choices.visibility or (plan.visibility if plan else None)
        else:
            self.follow(state, choices, plan)
            seen = self._of_the_form(state, choices, plan)
        allowed = plan.allowed if plan else VISIBILITIES
        if not plan and _is_for_someone_hidden(state, choices):
            allowed = ("dice_only", "gm_only")
        self.select.set_options(
            [
                Option(
                    id,
                    _(PLAYERS_SEE[id]),
                    _MEANS[id],
                    tone="text" if id == "public" else "secret",
                    icon="eye" if id == "public" else "secret",
                )
                for id in allowed
            ]
        )
        self.select.set_value(seen)
        if plan and seen and seen != "gm_only":
            self.line.set(planned_line(state, plan, seen))
        else:
            anyhow = say(joined([plan.also_public, plan.public_effect])) if plan else ""
            self.line.set(anyhow and _("except {what}").format(what=anyhow))
