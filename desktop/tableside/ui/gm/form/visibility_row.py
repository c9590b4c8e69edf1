"""Who sees the roll on show, with the exact line that the players will get."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Signal

from tableside.i18n import _
from tableside.table.core.log import VISIBILITIES, Visibility
from tableside.table.core.state import State
from tableside.table.rolls.rolling import Plan, planned_line
from tableside.table.rolls.telling import UNTOLD, narrowed
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select

_SEEN: dict[Visibility, tuple[str, str]] = {
    "public": (_("Everything"), _("who, what, the dice, the target and the outcome")),
    "target_hidden": (_("Not the target"), _("who, what and the dice, but no outcome")),
    "verdict_only": (_("Only the outcome"), _("who and what, but no numbers")),
    "dice_only": (_("Only the dice"), _("not who rolls or why")),
    "gm_only": (_("Nothing"), _("not even that there was a roll")),
}


@dataclass(frozen=True)
class Choice:
    visibility: Visibility
    instead_of: Visibility
    rollers: tuple[str, ...]
    rolled: bool = False


def _rollers(plan: Plan) -> tuple[str, ...]:
    return tuple(ask.who for ask in plan.asks if ask.who)


def _text(plan: Plan | None) -> str:
    return plan.roll.choices.description if plan else ""


class VisibilityRow(QObject):
    """`select` and `line` are for the form to place."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.choice: Choice | None = None
        self._plan: Plan | None = None
        self._typed_under: dict[str, Visibility] = {}
        """The secrecy of descriptions that are not rolled yet. It goes wherever they go."""
        self.select = Select(_("What the players see"), _("As usual"))
        self.select.setObjectName("visibility")
        self.line = Label("", "muted")
        self.select.picked.connect(self.picked)

    @property
    def chosen(self) -> Visibility | None:
        """What the roll on show has in place of the usual, or what its description needs."""
        under = self._typed_under.get(_text(self._plan))
        return under or (self.choice.visibility if self.choice else None)

    def of(self, plan: Plan) -> Visibility:
        """Returns who sees the roll. No edit to it, nor another roller, makes it more open than it was."""
        seen, under = self._as_chosen(plan), self._typed_under.get(_text(plan))
        return narrowed(under, seen) if under else seen

    def _as_chosen(self, plan: Plan) -> Visibility:
        if (choice := self.choice) is None:
            return plan.visibility
        another = _rollers(plan) and choice.rollers and choice.rollers[0] not in _rollers(plan)
        if another:
            return plan.visibility if choice.rolled else narrowed(choice.visibility, plan.visibility)
        if choice.visibility in UNTOLD or (
            choice.instead_of == plan.visibility and choice.visibility in plan.allowed
        ):
            return choice.visibility
        return narrowed(choice.visibility, plan.visibility)

    def forget(self) -> None:
        self.choice = self._plan = None

    def restore(self, visibility: Visibility | None, usual: Visibility) -> None:
        """Takes up what the GM had chosen for the roll on show."""
        if visibility and not (self._plan and visibility == self._plan.visibility):
            self.choose(visibility, usual)

    def choose(self, visibility: Visibility, usual: Visibility) -> None:
        """Takes the GM's choice. While the roll is incomplete, it counts as made for an ordinary one."""
        self._typed_under.pop(_text(self._plan), None)
        self.preset(visibility, self._plan.visibility if self._plan else usual)

    def preset(self, visibility: Visibility, usual: Visibility) -> None:
        """Chooses as if for an ordinary roll, so that it never opens one that has secrets of its own."""
        self.choice = Choice(visibility, usual, _rollers(self._plan) if self._plan else ())

    def rolled(self) -> None:
        """Keeps secrecy for this person's next roll too: a result can be revealed, but not unseen."""
        self._typed_under.pop(_text(self._plan), None)
        choice, rollers = self.choice, _rollers(self._plan) if self._plan else ()
        secret = (
            choice and choice.visibility in UNTOLD and self._plan and self._as_chosen(self._plan) in UNTOLD
        )
        self.choice = replace(choice, rollers=rollers, rolled=True) if choice and secret else None

    def _follow_text(self, plan: Plan) -> None:
        """Ties the secrecy of the roll on show to its description, also while that is being edited."""
        before, text = self._plan, _text(plan)
        same = before and (before.kind, before.roll.choices.who) == (plan.kind, plan.roll.choices.who)
        if same and (under := self._typed_under.pop(_text(before), None)) and text:
            self._typed_under.setdefault(text, under)
        if text and (seen := self.of(plan)) in UNTOLD:
            self._typed_under[text] = seen

    def show_plan(self, state: State, plan: Plan | None, from_the_line: bool) -> None:
        """Shows who sees a roll. One that is `from_the_line` says so itself, and leaves no trace here."""
        if from_the_line:
            seen = (plan.roll.choices.visibility or plan.visibility) if plan else None
        else:
            if plan:
                self._follow_text(plan)
            self._plan = plan
            seen = self.of(plan) if plan else self.chosen
        allowed = plan.allowed if plan else VISIBILITIES
        self.select.set_options(
            [
                Option(
                    id,
                    *_SEEN[id],
                    tone="text" if id == "public" else "secret",
                    icon="eye" if id == "public" else "secret",
                )
                for id in allowed
            ]
        )
        self.select.set_value(seen)
        self.line.set(
            planned_line(state, plan, seen)
            if plan and seen and seen != "gm_only"
            else plan.also_public
            if plan
            else ""
        )
