"""The number that puts someone in the order, where it was rolled or set by hand."""

from typing import ClassVar

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Attached
from tableside.table.core.state import Draft, State, action
from tableside.table.core.timeline import foremost, sharers
from tableside.table.time.moving import moving
from tableside.table.time.order import place

SET = Phrase("initiative_set", "{who}: initiative {value}")


class Initiative(Attached, frozen=True, kw_only=True):
    """Has its owner's id."""

    KIND: ClassVar[str] = "initiative"
    HAS_OWNERS_ID: ClassVar[bool] = True

    value: int


def initiative_of(state: State, who: str) -> int | None:
    found = state.find(Initiative, who)
    return found.value if found else None


@action
def set_initiative(draft: Draft, who: str, value: int | None) -> Message:
    """Sets someone's initiative and moves them to its place. None gives the game's own value back."""
    combatant, members = draft.get(Combatant, who), sharers(draft, who)
    for one in members:
        if value is None:
            draft.remove(*draft.of(Initiative, one.id))
        else:
            draft.put(Initiative(id=one.id, owner=one.id, value=value))
    with moving(draft, who):
        place(draft, foremost(members))
    return SET(who=combatant.person, value=draft.game.initiative(draft, combatant)[0])
