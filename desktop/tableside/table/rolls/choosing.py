"""Changing a roll's choices through its declared controls."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from tableside.table.core.combatants import Combatant
from tableside.table.core.state import State
from tableside.table.rolls.controls import Control, Number, implied
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.values import Choices

C = TypeVar("C", bound=Choices)


class Setting(Struct, frozen=True):
    """A value for a control."""

    control: Control
    value: Any
    sides: Sequence[int] | None = None
    """The sides that it is for, or None for a control of the whole roll."""


def with_settings(choices: C, settings: Sequence[Setting]) -> C:
    """Returns the choices with these values, and with what they imply for controls that were not set."""
    changes = [
        (key, value, one.sides) for one in settings for key, value in implied(one.control, one.value).items()
    ]
    for key, value, sides in (*changes, *((one.control.key, one.value, one.sides) for one in settings)):
        if hasattr(choices, key) and not (choices.sides and hasattr(choices.sides[0], key)):
            choices = choices.but(**{key: value})
            continue
        for index in range(len(choices.sides)) if sides is None else sides:
            choices = choices.with_side(index, choices.sides[index].but(**{key: value}))
    return choices


def with_people(choices: C, people: Sequence[str]) -> C:
    """Returns the choices for these people. Each keeps their side; a newcomer copies one in that place."""
    own, last = {side.who: side for side in choices.sides if side.who}, len(choices.sides) - 1
    sides = (own.get(who) or choices.sides[min(at, last)].but(who=who) for at, who in enumerate(people))
    return choices.but(sides=tuple(sides))


def personal_controls(state: State, choices: Choices) -> list[Control]:
    """Returns the controls that can be set for one of a group alone, if several roll."""
    kind = kind_of(state, choices.kind)
    is_group = kind.shape == "group" and choices.sides[1:]
    return [one for one in kind.side_controls(state, choices, []) if one.personal] if is_group else []


def common_side(state: State, choices: Choices) -> Any:
    """Returns the first side of a group, without what has been set for that one person alone."""
    first, blank = choices.sides[0], kind_of(state, choices.kind).side()
    for control in personal_controls(state, choices):
        value, count = Counter(getattr(side, control.key) for side in choices.sides).most_common(1)[0]
        # A switch is on for the group only if it is for all. A number is the one that most of them have.
        is_common = count == len(choices.sides) or (
            isinstance(control, Number) and 2 * count > len(choices.sides)
        )
        first = first.but(**{control.key: value if is_common else getattr(blank, control.key)})
    return first


def people_of(state: State, ids: Iterable[str]) -> list[Combatant]:
    """Returns those of them who are still in the campaign."""
    return [one for who in ids if (one := state.find(Combatant, who))]


def cleared(state: State, choices: C, goes: Callable[[Control], bool]) -> C:
    """Returns the choices with some of their controls back at their defaults."""
    kind = kind_of(state, choices.kind)
    blank, blank_side = kind.choices(), kind.side()
    keys = [one.key for one in kind.controls(state, choices) if goes(one)]
    for index, side in enumerate(choices.sides):
        controls = kind.side_controls(state, choices, people_of(state, [side.who]))
        gone = {one.key: getattr(blank_side, one.key) for one in controls if goes(one)}
        choices = choices.with_side(index, side.but(**gone))
    return choices.but(**{key: getattr(blank, key) for key in keys})


def for_next_roll(state: State, choices: C) -> C:
    """Returns what is left of a roll's choices once it has been made."""
    kept = cleared(state, choices, lambda control: control.lasts == "roll")
    return kept.but(description="", visibility=None, link=None)
