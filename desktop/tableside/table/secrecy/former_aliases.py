"""Aliases that outlast their owners' time in sight, since text that names them may still be on show."""

from typing import ClassVar

from tableside.table.core.combatants import Combatant
from tableside.table.core.records import Record
from tableside.table.core.state import Draft


class FormerAlias(Record, frozen=True, kw_only=True):
    """The alias of a combatant who was hidden or removed. It has that combatant's id."""

    KIND: ClassVar[str] = "mask"

    wearer: Combatant
    """The names and numbers alone, as they were when last in sight."""


def keep_former_alias(draft: Draft, leaving: Combatant) -> None:
    if leaving.alias and not leaving.hidden:
        draft.put(FormerAlias(id=leaving.id, wearer=leaving.but(sheet={}, counters={})))


def drop_former_alias(draft: Draft, who: str) -> None:
    if former := draft.find(FormerAlias, who):
        draft.remove(former)
