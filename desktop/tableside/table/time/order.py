"""Who acts after whom."""

from collections.abc import Iterable, Sequence

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, action
from tableside.table.core.timeline import Order, Turn, foremost, places, sharers

MOVED = Phrase("moved", "{who} moved in the order")
SORTED = Phrase("sorted", "Order sorted")


def _ids(order: Iterable[Sequence[Combatant]]) -> tuple[str, ...]:
    return tuple(one.id for members in order for one in members)


def place(draft: Draft, newcomer: Combatant) -> None:
    """Slots someone in by initiative, with any who share their turn, leaving the others as they are."""
    own = sharers(draft, newcomer.id)
    if newcomer.hidden and not foremost(own).hidden:
        return
    others = [members for members in places(draft) if members[0].id != own[0].id]
    leads, speed = list(map(foremost, others)), draft.game.initiative(draft, foremost(own))

    def slower(one: Combatant) -> bool:
        return draft.game.initiative(draft, one) < speed

    # Hidden ones are passed over at first, so that they never decide the order of those in sight.
    at = next((index for index, one in enumerate(leads) if not one.hidden and slower(one)), len(leads))
    while at and leads[at - 1].hidden and slower(leads[at - 1]):
        at -= 1
    others.insert(at, own)
    draft.put(draft.one(Order).but(ids=_ids(others)))


def keep_sorted(draft: Draft, changed: Combatant) -> None:
    """Places someone anew as their sheet is filled in, unless that would upset turns under way."""
    order, turn = draft.one(Order), draft.one(Turn)
    if not (order.by_hand or changed.id in order.pinned or turn.fight or turn.active):
        place(draft, changed)


def sort_unless_by_hand(draft: Draft) -> None:
    order = draft.one(Order)
    if order.by_hand:
        return
    before = places(draft)
    free = [members for members in before if foremost(members).id not in order.pinned]
    free.sort(key=lambda members: int(foremost(members).id))
    free.sort(key=lambda members: draft.game.initiative(draft, foremost(members)), reverse=True)
    rest = iter(free)
    after = (members if foremost(members).id in order.pinned else next(rest) for members in before)
    draft.put(order.but(ids=_ids(after)))


@action
def sort_order(draft: Draft) -> Message:
    draft.put(draft.one(Order).but(by_hand=False, pinned=()))
    sort_unless_by_hand(draft)
    return SORTED()


@action
def move(draft: Draft, who: str, to: int) -> Message:
    """Moves someone to another place in the order.

    Those who share a turn move, and are passed, as one. A step among them takes them all a place on.
    """
    order, after = draft.one(Order), places(draft)
    place_of = {one.id: index for index, members in enumerate(after) for one in members}
    now, to = order.ids.index(who), min(max(to, 0), len(order.ids) - 1)
    goal = place_of[order.ids[to]]
    if goal == place_of[who]:
        goal += (to > now) - (to < now)
    own = after.pop(place_of[who])
    after.insert(max(goal, 0), own)
    if _ids(after) != order.ids:
        hidden = foremost(own).hidden
        if hidden:
            order = order.but(pinned=tuple(dict.fromkeys([*order.pinned, *_ids([own])])))
        draft.put(order.but(ids=_ids(after), by_hand=order.by_hand or not hidden))
    return MOVED(who=tuple(one.person for one in own))
