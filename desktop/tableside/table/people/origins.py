"""Which entry of the library a combatant is a copy of."""

from typing import ClassVar

from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, State


class Origin(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "origin"
    HAS_OWNERS_ID: ClassVar[bool] = True

    character: str
    """It may have been deleted since."""


def origin_of(state: State, who: str) -> str:
    found = state.find(Origin, who)
    return found.character if found else ""


def set_origin(draft: Draft, who: str, character: str) -> None:
    if character:
        draft.put(Origin(id=who, owner=who, character=character))
