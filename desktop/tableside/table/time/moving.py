"""Moving someone in the order, which never costs anyone a turn or gives a second one."""

from collections.abc import Iterator
from contextlib import contextmanager

from tableside.i18n import _
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, action
from tableside.table.core.timeline import Order, Turn
from tableside.table.time.order import arrange
from tableside.table.time.round import (
    ids_in,
    in_sight,
    index_of,
    let_in,
    owe_turns,
    places,
    to_come,
)
from tableside.table.time.turns import can_take, name_of, pass_turn

MOVED = Phrase("moved", "{who} moved in the order")
DELAYED = Phrase("delayed", "{who} waits until after {other}")


@contextmanager
def moving(draft: Draft, id: str) -> Iterator[None]:
    """Follows a change of someone's place, or an extra turn's.

    A turn under way that goes behind others who have not had theirs is put off until then.
    """
    before = places(draft)
    yield
    turn, after = draft.one(Turn), places(draft)
    was, now = index_of(before, id), index_of(after, id)
    if was == now or not turn.under_way:
        return
    own = after[now].ids
    if turn.under_way in own:
        overtaken = set(ids_in(after[was:now]))
        if any(overtaken.issuperset(one.ids) and can_take(draft, one) for one in to_come(draft)):
            pass_turn(draft, puts_off=own)
    elif late := [each for each in own if each in turn.passed]:
        owe_turns(draft, late)
        let_in(draft, late)


@action
def move(draft: Draft, id: str, to: int) -> Message:
    """Moves a combatant or an extra turn to another index among the ids of the order.

    Those who share a turn move, and are passed, as one. A step among them takes them all a place on.
    """
    after, order = list(places(draft)), draft.one(Order)
    ids, start = ids_in(after), index_of(after, id)
    now, to = ids.index(id), min(max(to, 0), len(ids) - 1)
    goal = index_of(after, ids[to])
    if goal == start:
        goal += (to > now) - (to < now)
    own = after.pop(start)
    after.insert(max(goal, 0), own)
    if ids_in(after) != ids:
        if not own.extra:
            pinned = tuple(dict.fromkeys([*order.pinned, *own.people]))
            draft.put(order.but(by_hand=True) if in_sight(draft, own) else order.but(pinned=pinned))
        with moving(draft, id):
            arrange(draft, after)
    return MOVED(who=name_of(draft, own))


def move_beside(draft: Draft, id: str, neighbour: str, behind: bool) -> Message:
    """Moves a combatant or an extra turn to just before another, or just `behind` it."""
    order = places(draft)
    own, other = index_of(order, id), index_of(order, neighbour)
    if own == other:
        raise Refusal(_("Name someone who has another turn."))
    goal = order[other + behind - (own < other)]
    return move(draft, id, ids_in(order).index(id if id in goal.ids else goal.ids[0]))


@action
def delay(draft: Draft, id: str, after: str = "") -> Message:
    """Puts a turn off until after another, or else until the end of the round."""
    order = places(draft)
    own, later = index_of(order, id), index_of(order, after) if after else len(order) - 1
    if later <= own:
        reason = _("Name someone who comes later in the order.") if after else _("That turn is the last.")
        raise Refusal(reason)
    move_beside(draft, id, order[later].ids[0], behind=True)
    return DELAYED(who=name_of(draft, order[own]), other=name_of(draft, order[later]))
