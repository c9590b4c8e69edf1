"""What every game's demo is built with."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft
from tableside.table.core.timeline import Clock
from tableside.table.people.lineup import add_combatants
from tableside.table.preparation.encounters import Encounter, add_encounter, add_to_cast
from tableside.table.stage.scenes import start_scene


def open_scene(draft: Draft, title: str, clock: int, backdrop: str = "") -> None:
    """Sets the clock, and starts the first scene."""
    draft.put(Clock(seconds=clock))
    start_scene(draft, title, backdrop)


def add(draft: Draft, name: str, sheet: dict[str, Any], **traits: Any) -> str:
    """Adds someone, with traits as for `add_combatants`, and returns their id."""
    add_combatants(draft, name, sheet=sheet, **traits)
    return draft.all(Combatant)[-1].id


def encounter(
    draft: Draft, name: str, title: str, notes: str, fight: bool = False, backdrop: str = ""
) -> Callable[..., Message]:
    """Prepares an encounter, and returns `add_to_cast` for it."""
    add_encounter(draft, Encounter(name=name, title=title, picture=backdrop, notes=notes, fight=fight))
    return partial(add_to_cast, draft, draft.all(Encounter)[-1].id)
