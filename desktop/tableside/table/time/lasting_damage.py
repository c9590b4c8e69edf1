"""Notes the damage that conditions deal as turns begin, for `rolls/app_rolls.py` to deal."""

from collections.abc import Sequence
from typing import ClassVar

from tableside.table.core.combatants import Combatant, Condition, is_dead
from tableside.table.core.records import Record
from tableside.table.core.state import Draft
from tableside.table.core.timeline import Turn


class DueDamage(Record, frozen=True, kw_only=True):
    """It is dealt before the action ends, and so is never stored."""

    KIND: ClassVar[str] = "due_damage"

    condition: Condition


def make_damage_due(draft: Draft, people: Sequence[str]) -> None:
    """Notes what these people's conditions deal, unless they have done so in this lap."""
    lap = draft.one(Turn).lap
    for who in people:
        for one in draft.of(Condition, who):
            if one.damage and one.dealt_in < lap:
                draft.put(one.but(dealt_in=lap))
                if not (draft.get(Combatant, who).away or is_dead(draft, who, publicly=not one.secret)):
                    draft.put(DueDamage(id=str(draft.count(DueDamage)), condition=one))
