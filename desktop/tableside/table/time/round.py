"""The places of the order, and which of them are still to come in this lap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Draft, State, derived_from
from tableside.table.core.timeline import ExtraTurn, Order, SharedTurn, Turn, foremost, sharing_groups


class Place(NamedTuple):
    """One turn in the order: someone's own, one that look-alikes share, or an extra turn."""

    people: tuple[str, ...]
    """Empty for a reminder."""
    extra: str = ""

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids by which `Turn` knows it."""
        return (self.extra,) if self.extra else self.people


def ids_in(order: Iterable[Place]) -> tuple[str, ...]:
    return tuple(id for place in order for id in place.ids)


def members(state: State, place: Place) -> list[Combatant]:
    return [state.get(Combatant, id) for id in place.people]


def in_sight(state: State, place: Place) -> bool:
    """Returns whether the players may know of a place, which they never do of a reminder."""
    return bool(place.people) and not foremost(members(state, place)).hidden


@derived_from(Combatant, Order, SharedTurn, ExtraTurn)
def places(state: State) -> tuple[Place, ...]:
    present, following = set(state.one(Order).ids), defaultdict(list)
    for one in sorted(state.all(ExtraTurn), key=lambda one: one.rank):
        if not one.who or one.who in present:
            following[one.after].append(Place((one.who,) * bool(one.who), one.id))
    order = following.pop("", [])
    for group in sharing_groups(state):
        order.append(Place(tuple(one.id for one in group)))
        order += (extra for one in group for extra in following.pop(one.id, ()))
    return (*order, *(extra for rest in following.values() for extra in rest))


def index_of(order: Sequence[Place], id: str) -> int:
    """Returns where a combatant's own turn or an extra turn is in an order, or -1."""
    return next((at for at, place in enumerate(order) if id in place.ids), -1)


def have_acted(state: State) -> tuple[str, ...]:
    """Returns the ids of those whose turn has begun in this lap."""
    turn = state.one(Turn)
    if turn.acted is not None:
        return turn.acted
    order = places(state)
    return ids_in(order[: index_of(order, turn.under_way) + 1])


@derived_from(Combatant, Order, SharedTurn, ExtraTurn, Turn)
def to_come(state: State) -> tuple[Place, ...]:
    """Returns the places that are still to come in this lap, with only those who have not had theirs."""
    done = {*have_acted(state), *state.one(Turn).passed}
    return tuple(
        place if place.extra else Place(tuple(id for id in place.people if id not in done))
        for place in places(state)
        if not done.issuperset(place.ids)
    )


def next_lap_of(state: State, who: str) -> int:
    """Returns the lap in which this combatant's next turn of their own will begin."""
    turn = state.one(Turn)
    return turn.lap + (bool(turn.under_way) and index_of(to_come(state), who) < 0)


def note_turns(draft: Draft, acted: Iterable[str] = (), passed: Iterable[str] = ()) -> None:
    """Adds to those who have acted in this lap, and to those who have no turn in it."""
    turn, had = draft.one(Turn), dict.fromkeys((*have_acted(draft), *acted))
    without = (id for id in dict.fromkeys((*turn.passed, *passed)) if id not in had)
    draft.put(turn.but(acted=tuple(had), passed=tuple(without)))


def owe_turns(draft: Draft, ids: Sequence[str]) -> None:
    """Gives these a turn to come in this lap, whatever they have had."""
    turn = draft.one(Turn)
    acted, passed = (tuple(id for id in each if id not in ids) for each in (have_acted(draft), turn.passed))
    draft.put(turn.but(acted=acted, passed=passed))


def let_in(draft: Draft, newcomers: Iterable[str]) -> None:
    """Has those newcomers wait for the next lap whose place has gone by."""
    order = places(draft)
    gone_by = set(ids_in(order[: max(index_of(order, draft.one(Turn).under_way), 0)]))
    if late := [id for id in newcomers if id in gone_by]:
        note_turns(draft, passed=late)
