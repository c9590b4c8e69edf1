"""Rolls of any kind that wait because of something that has happened, such as damage after a hit."""

from collections.abc import Sequence
from typing import Any

from msgspec import ValidationError, convert

from tableside.table.core.combatants import DueRoll
from tableside.table.core.game import Game
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, State
from tableside.table.rolls.logged import stored
from tableside.table.rolls.values import Choices


def held(choices: Choices) -> dict[str, Any]:
    """Returns choices as a waiting roll holds them, with their kind even where that is the default."""
    return stored(choices.but(owed="")) | {"kind": choices.kind}


def owe(
    draft: Draft, who: str, label: Message, choices: Choices, cause: str = "", secret: bool = False
) -> None:
    """Makes a roll wait. Unless it is `secret`, a hero is asked for it on the players' screen."""
    due = DueRoll(owner=who, label=label, track="", value=0, cause=cause, set_up=held(choices))
    draft.put(due.but(id=draft.new_id(), secret=secret))


def owed_choices(game: Game, due: DueRoll) -> Choices | None:
    """Returns the choices that a waiting roll holds, if this game can read them."""
    kind = next((one for one in game.rolls if one.id == due.set_up.get("kind")), None)
    try:
        choices: Choices | None = convert(due.set_up, kind.choices) if kind else None
    except ValidationError:
        return None
    return choices.but(owed=due.id) if choices and choices.sides else None


def owed_rolls(state: State, kind: str, people: Sequence[str] = ()) -> list[Choices]:
    """Returns the rolls of a kind that wait, those that concern `people` first, and then the latest."""
    waiting = [due for due in reversed(state.all(DueRoll)) if due.set_up.get("kind") == kind]
    found = [(due, choices) for due in waiting if (choices := owed_choices(state.game, due))]
    found.sort(key=lambda one: {one[0].owner, *one[1].people}.isdisjoint(people))
    return [choices for _due, choices in found]
