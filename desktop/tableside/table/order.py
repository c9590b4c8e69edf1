"""Who acts after whom."""

from tableside.table.combatants import Combatant
from tableside.table.messages import Message, Phrase
from tableside.table.state import Draft, action
from tableside.table.timeline import Order, Turn, in_order

MOVED = Phrase("moved", "{who} moved in the order")
SORTED = Phrase("sorted", "Order sorted")


def place(draft: Draft, newcomer: Combatant) -> None:
    """Slot someone in by initiative, leaving the others as they are."""
    others = [one for one in in_order(draft) if one.id != newcomer.id]
    own = draft.game.initiative(draft, newcomer)

    def slower(one: Combatant) -> bool:
        return draft.game.initiative(draft, one) < own

    # Hidden ones are passed over at first, so that they never decide the order of those in sight.
    at = next((index for index, one in enumerate(others) if not one.hidden and slower(one)), len(others))
    while at and others[at - 1].hidden and slower(others[at - 1]):
        at -= 1
    others.insert(at, newcomer)
    draft.put(draft.one(Order).but(ids=tuple(one.id for one in others)))


def keep_sorted(draft: Draft, changed: Combatant) -> None:
    """Follow a sheet that is being filled in, unless that would upset turns under way."""
    order, turn = draft.one(Order), draft.one(Turn)
    if not (order.by_hand or changed.id in order.pinned or turn.fight or turn.active):
        place(draft, changed)


def sort_unless_by_hand(draft: Draft) -> None:
    order = draft.one(Order)
    if order.by_hand:
        return
    free = [one for one in draft.all(Combatant) if one.id not in order.pinned]
    free.sort(key=lambda one: draft.game.initiative(draft, one), reverse=True)
    rest = iter(free)
    draft.put(order.but(ids=tuple(id if id in order.pinned else next(rest).id for id in order.ids)))


@action
def sort_order(draft: Draft) -> Message:
    draft.put(draft.one(Order).but(by_hand=False, pinned=()))
    sort_unless_by_hand(draft)
    return SORTED()


@action
def move(draft: Draft, who: str, to: int) -> Message:
    order, moved = draft.one(Order), draft.get(Combatant, who)
    ids = [id for id in order.ids if id != who]
    ids.insert(max(to, 0), who)
    if tuple(ids) != order.ids:
        if moved.hidden:
            order = order.but(pinned=(*(id for id in order.pinned if id != who), who))
        draft.put(order.but(ids=tuple(ids), by_hand=order.by_hand or not moved.hidden))
    return MOVED(who=moved.person)
