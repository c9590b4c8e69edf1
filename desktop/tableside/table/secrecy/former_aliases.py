"""Aliases that outlast their owners' time in sight, since text that names them may still be on show."""

from typing import ClassVar

from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Record
from tableside.table.core.state import Draft


class Mask(Record, frozen=True, kw_only=True):
    """Has the id of the combatant who was hidden or removed."""

    KIND: ClassVar[str] = "mask"

    wearer: Combatant
    """The names and numbers alone, as they were when last in sight."""


def leave_mask(draft: Draft, leaving: Combatant) -> None:
    if leaving.alias and not leaving.hidden:
        draft.put(Mask(id=leaving.id, wearer=leaving.but(sheet={}, counters={})))


def drop_mask(draft: Draft, who: str) -> None:
    if mask := draft.find(Mask, who):
        draft.remove(mask)
