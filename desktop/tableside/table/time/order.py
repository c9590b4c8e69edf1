"""Who acts after whom. Whatever happens to the order, the lap keeps who has had a turn in it."""

from collections.abc import Sequence

from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, State, action
from tableside.table.core.timeline import ExtraTurn, Order, Turn, foremost, sharers
from tableside.table.time.round import Place, ids_in, in_sight, index_of, let_in, members, note_turns, places
from tableside.table.time.ways import speed_of

SORTED = Phrase("sorted", "Order sorted")


def arrange(draft: Draft, order: Sequence[Place]) -> None:
    """Makes this the order."""
    if draft.one(Turn).under_way:
        note_turns(draft)
    ids: list[str] = []
    for rank, one in enumerate(order):
        if one.extra:
            draft.put(draft.get(ExtraTurn, one.extra).but(after=ids[-1] if ids else "", rank=rank))
        else:
            ids += one.people
    draft.put(draft.one(Order).but(ids=tuple(ids)))


def _speed(state: State, one: Place) -> tuple[int, ...] | None:
    """Returns what sorts a place, or None for an extra turn that has no initiative."""
    if not one.extra:
        return speed_of(state, foremost(members(state, one)))
    value = state.get(ExtraTurn, one.extra).initiative
    return None if value is None else (value,)


def by_initiative(state: State, others: Sequence[Place], own: Place) -> list[Place]:
    """Returns an order with one more place in it, where its initiative puts it."""
    speed = _speed(state, own) or ()

    def slower(one: Place) -> bool:
        return (its := _speed(state, one)) is not None and its < speed

    # The unseen are passed over at first, so that they never decide the order of those in sight.
    at = next((at for at, one in enumerate(others) if in_sight(state, one) and slower(one)), len(others))
    while at and not in_sight(state, others[at - 1]) and slower(others[at - 1]):
        at -= 1
    return [*others[:at], own, *others[at:]]


def place(draft: Draft, newcomer: Combatant) -> None:
    """Slots someone in by initiative, with any who share their turn, leaving the others as they are."""
    own, order = sharers(draft, newcomer.id), places(draft)
    if newcomer.hidden and not foremost(own).hidden:
        return
    others = [one for one in order if newcomer.id not in one.ids]
    arrange(draft, by_initiative(draft, others, Place(tuple(one.id for one in own))))
    if index_of(order, newcomer.id) < 0:
        let_in(draft, [newcomer.id])


def keep_sorted(draft: Draft, changed: Combatant) -> None:
    """Places someone anew as their sheet is filled in, unless that would upset turns under way."""
    order, turn = draft.one(Order), draft.one(Turn)
    if not (order.by_hand or changed.id in order.pinned or turn.fight or turn.under_way or changed.left):
        place(draft, changed)


def _with_extra_turns(state: State, before: Sequence[Place], people: Sequence[Place]) -> list[Place]:
    """Returns sorted people with the extra turns. One with no initiative keeps its rank in plain sight."""
    seen, order, last, count = [one for one in people if in_sight(state, one)], list(people), None, 0
    for one in before:
        if not one.extra:
            count += in_sight(state, one)
            last = seen[count - 1] if count else None
        elif _speed(state, one) is None:
            order.insert(order.index(last) + 1 if last else 0, one)
            last = one
    for one in before:
        if one.extra and _speed(state, one) is not None:
            order = by_initiative(state, order, one)
    return order


def sort_unless_by_hand(draft: Draft) -> None:
    order = draft.one(Order)
    if order.by_hand:
        return
    before = places(draft)
    leads = {one: foremost(members(draft, one)) for one in before if not one.extra}
    free = [one for one, lead in leads.items() if lead.id not in order.pinned]
    free.sort(key=lambda one: int(leads[one].id))
    free.sort(key=lambda one: speed_of(draft, leads[one]), reverse=True)
    rest = iter(free)
    people = [one if lead.id in order.pinned else next(rest) for one, lead in leads.items()]
    if ids_in(after := _with_extra_turns(draft, before, people)) != ids_in(before):
        arrange(draft, after)


@action
def sort_order(draft: Draft) -> Message:
    draft.put(draft.one(Order).but(by_hand=False, pinned=()))
    sort_unless_by_hand(draft)
    return SORTED()
