"""Giving the turn to anyone, which is how a game with no initiative is played."""

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, action
from tableside.table.core.timeline import has_turn, sharing
from tableside.table.time.calls import call_on
from tableside.table.time.round import Place
from tableside.table.time.turns import can_take, pass_turn
from tableside.table.time.ways import has_numbers


@action
def give_turn(draft: Draft, who: str) -> Message:
    """Ends the turn under way and begins someone's. Whoever cannot take one is only called on."""
    place = Place(sharing(draft, who))
    if has_turn(draft, who) or draft.get(Combatant, who).away or not can_take(draft, place):
        return call_on(draft, who)
    return pass_turn(draft, to=place)


def call(draft: Draft, who: str) -> Message:
    """Calls on someone, which gives them the turn where there is no initiative."""
    return call_on(draft, who) if has_numbers(draft) else give_turn(draft, who)
