"""Says how the one form of the GM's window lays out a kind of roll, and what that form starts from."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, DueRoll, is_down, party
from tableside.table.core.game import Game
from tableside.table.core.records import Change
from tableside.table.core.state import State
from tableside.table.core.timeline import Turn
from tableside.table.rolls.choosing import Setting, common_side, people_of, personal_controls, with_settings
from tableside.table.rolls.controls import Control, Pick, Typed
from tableside.table.rolls.free_dice import FREE_DICE, Free
from tableside.table.rolls.harm.damage import Damage
from tableside.table.rolls.harm.due_rolls import Due, DueKind, due_choices
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.rolls.kind import RollKind, kind_of
from tableside.table.rolls.values import Choices

C = TypeVar("C", bound=Choices)
Row = tuple[str, str]
"""A caption, and the keys of the controls that follow it, with spaces between them."""


class Form(Generic[C]):
    """A game lists these in the order of their tabs. A kind of roll without one gets this one as it is."""

    rows: Sequence[Row] | None = None
    """What is always in sight. None gives each control a row."""
    more: Sequence[Row] = ()
    """What "More options" opens. A control that is in no row is added to these."""
    has_tab = True
    can_react = True
    """It is offered as another way to react, if it has a tab and can be saved."""
    in_chain = False
    """It is the step of a reaction chain that follows the reactions."""
    question = _("What {name} does")
    """Asks for the description. It is empty for a roll that has none."""
    button = _("Roll")
    does = _("rolls this check")
    """Follows "Enter" in the line."""
    most_people: int | None = None
    bare_rival = ""
    """Names the rival that is only a number, where a game has one."""

    def __init__(self, kind: RollKind[C]) -> None:
        self.kind = kind

    def opening(self, state: State, selected: Sequence[str]) -> C:
        """Returns the clean choices that the form starts from."""
        people = list(selected[-1:] if self.kind.shape == "one" else selected) or [""]
        start = self.kind.habit(state, people) or self.kind.proposed(state, people)
        return start.but(description="", prepared_as=None)

    def stands_in(self, state: State) -> bool:
        """Returns whether play starts on this form, since the usual roll cannot be made at this table."""
        return False

    def waiting(self, state: State) -> Sequence[C]:
        """Returns the rolls that wait to be made, the most pressing first."""
        return [one] if not self.in_chain and (one := self.kind.waiting(state, ())) else []

    def after(self, state: State, entry: str) -> Sequence[tuple[str, str, C]]:
        """Returns the rolls that can go on from a log entry, such as pushing it, with a name and a label."""
        return ()

    def waiting_in(self, state: State, chain: str) -> Sequence[C]:
        """Returns those that wait as a step of this chain."""
        return []

    def place(self, choices: C) -> tuple[str, str]:
        """Returns the chain that a roll is a step of, if any, and what tells it from others that wait."""
        return choices.link.chain if choices.link else "", choices.who

    def shown(self, state: State, choices: C, index: int, control: Control) -> Control | None:
        """Returns a control as the form shows it for one side, or None where it has no use now.

        Here options get the sheet's numbers, which the words of the line do without.
        """
        return control

    def is_idle(self, choices: C, index: int, key: str) -> bool:
        """Returns whether a control makes no difference to these choices, so that Correct leaves it out."""
        return False

    def side_note(self, state: State, choices: C, index: int) -> str:
        """Returns what stands beside the name of a rival, or of one of a group, such as their bonus."""
        return ""

    def figure(self, state: State, choices: C) -> str:
        """Returns what follows the name of a prepared roll, where that is not its bonus."""
        return ""

    def undone(self, state: State, choices: C) -> C:
        """Returns the choices of a roll that has been undone, ready to be rolled again."""
        return choices

    def kept_up(self, choices: C, change: Change) -> C | None:
        """Returns what the GM has set up with a change in what it goes on from, or None if that is over."""
        return choices

    def for_people(self, state: State, choices: C, people: Sequence[str]) -> C:
        """Returns the choices for these people, who keep their sides. A newcomer takes one that is free."""
        own = {side.who: side for side in choices.sides if side.who in people}
        free = [side for side in choices.sides if side.who not in own]
        sides = []
        for at, who in enumerate(people):
            if who not in own:
                takes_over = free and (self.kind.shape != "rivals" or not at or not free[0].who)
                takes_over = takes_over and not personal_controls(state, choices)
                model = free.pop(0) if takes_over else self._newcomers_side(state, choices, people, at)
                own[who] = self._handed_over(state, choices, model, who)
            sides.append(own[who])
        return choices.but(sides=tuple(sides) or (choices.sides[0].but(who=""),))

    def _newcomers_side(self, state: State, choices: C, people: Sequence[str], at: int) -> Any:
        if self.kind.shape == "group":
            return common_side(state, choices)
        mirrored = (one.key for one in self.kind.side_controls(state, choices, []) if one.mirrored)
        usual = self.kind.proposed(state, people).sides[at]
        return usual.but(**{key: getattr(choices.sides[0], key) for key in mirrored})

    def _handed_over(self, state: State, choices: C, side: Any, who: str) -> Any:
        """Returns a side for someone else, without what belonged to the one who had it."""
        if side.who in ("", who) or self.kind.shape == "group":
            return side.but(who=who)
        controls, blank = self.kind.side_controls(state, choices, people_of(state, [who])), self.kind.side()
        gone = [one.key for one in controls if one.own or (isinstance(one, Pick) and one.grades)]
        return side.but(who=who, **{key: getattr(blank, key) for key in gone})

    def with_value(self, choices: C, index: int, control: Control, value: Any) -> C:
        """Returns the choices with a control set for one side, and for those that go along with it."""
        sides: list[int] | None = None
        if choices.sides and hasattr(side := choices.sides[index], control.key):
            sides = [
                at
                for at, one in enumerate(choices.sides)
                if at == index
                or self.kind.shape == "group"
                or (
                    control.mirrored
                    and at > index
                    and getattr(one, control.key) == getattr(side, control.key)
                )
            ]
        # A typed target gives way to the sum again.
        resets = [Setting(Control(control.yields_to, ""), None, sides)] if control.yields_to else []
        return with_settings(choices, [*resets, Setting(control, value, sides)])


def standing_heroes(state: State) -> list[str]:
    return [hero.id for hero in party(state) if not is_down(state, hero.id)]


def person_at(state: State, choices: Choices, index: int) -> Combatant | None:
    """Returns whose sheet a side's options come from, unless it stands for several people."""
    alone = len(choices.sides) == 1 or kind_of(state, choices.kind).shape != "group"
    return state.find(Combatant, choices.sides[index].who) if alone else None


class _Dice(Form[Free]):
    rows = ((_("Dice"), "expression"),)
    question, does = _("What the roll is for"), _("rolls these dice")

    def opening(self, state: State, selected: Sequence[str]) -> Free:
        return self.kind.proposed(state, ()).but(expression="d20")

    def shown(self, state: State, choices: Free, index: int, control: Control) -> Control | None:
        usual = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d20 adv", "d20 dis", "d%")
        assert isinstance(control, Typed)
        return replace(control, offers=usual, tip=_("Any dice, such as 2d6+3, 4d6k3, d20 adv or 3d6!"))


class _Initiative(Form[Choices]):
    question, button, does = "", _("Roll initiative"), _("rolls initiative")

    def opening(self, state: State, selected: Sequence[str]) -> Choices:
        """Returns a roll by everyone, or in mid-round by the selection, which is most likely a newcomer."""
        turn = state.one(Turn)
        choices = self.kind.proposed(state, selected if turn.fight and turn.active else ())
        return choices if choices.sides else self.kind.proposed(state, [""])


class _Due(Form[Due]):
    has_tab, question, does = False, "", _("makes this roll")

    def waiting(self, state: State) -> Sequence[Due]:
        return [due_choices(due) for due in state.all(DueRoll)]

    def place(self, choices: Due) -> tuple[str, str]:
        return "", choices.due.id if choices.due else ""


class _Harm(Form[Any]):
    rows = ((_("Amount"), "amount track each secret"),)
    has_tab, question, button, does = False, "", _("Apply"), _("applies this")


def _usual_form(kind: RollKind[Any]) -> Form[Any]:
    if isinstance(kind, DueKind):
        return _Due(kind)
    if isinstance(kind, Damage):
        return _Harm(kind)
    return _Dice(kind) if kind is FREE_DICE else _Initiative(kind) if kind is INITIATIVE else Form(kind)


def forms_of(game: Game) -> dict[str, Form[Any]]:
    """Returns a form for each of a game's kinds of roll, by id. The first is the usual one."""
    own = {form.kind.id: form for form in game.forms}
    return own | {kind.id: _usual_form(kind) for kind in game.rolls if kind.id not in own}
