"""The number that puts someone in the order, where it was rolled or set by hand."""

from collections.abc import Mapping, Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Initiative, Turn, foremost, group_of
from tableside.table.time.moving import moving
from tableside.table.time.order import place, sort_order
from tableside.table.time.round import let_in
from tableside.table.time.turns import begin_first_turn
from tableside.table.time.ways import awaits_initiative, has_numbers, speed_of, with_same_number

SET = Phrase("initiative_set", "{who}: initiative {value}")
ALL_SET = Phrase("initiatives_set", "Initiative set")


def initiative_of(state: State, who: str) -> int | None:
    found = state.find(Initiative, who)
    return found.value if found else None


def _put(draft: Draft, who: str, value: int | None) -> list[Combatant]:
    """Gives someone a number, and returns all who have it with them."""
    if not has_numbers(draft):
        raise Refusal(_("This game has no initiative. Move them in the order instead."))
    members = with_same_number(draft, who)
    for one in members:
        if value is None:
            draft.remove(*draft.of(Initiative, one.id))
        else:
            draft.put(Initiative(id=one.id, owner=one.id, value=value))
    return members


def slot_in(draft: Draft, people: Sequence[Combatant]) -> None:
    """Moves these people to the places of their numbers, and leaves the others as they are."""
    by_turn: dict[int | str, list[Combatant]] = {}
    for one in people:
        by_turn.setdefault(group_of(draft, one.id) or one.id, []).append(one)
    # The slowest go first, so that none is placed beside a slower one who is yet to move.
    for one in sorted(map(foremost, by_turn.values()), key=lambda one: speed_of(draft, one)):
        with moving(draft, one.id):
            place(draft, one)


def settle_numbers(draft: Draft, numbers: Mapping[str, int]) -> None:
    """Gives people the numbers that last for a fight, and begins it once nobody in sight lacks one.

    A newcomer whose place has gone by waits for the next round.
    """
    turn, has_order = (
        draft.one(Turn),
        any(not draft.get(Combatant, one.owner).hidden for one in draft.all(Initiative)),
    )
    had = {one.owner for one in draft.all(Initiative)}
    people = [one for who, value in numbers.items() for one in _put(draft, who, value)]
    is_unseen = all(one.hidden for one in people)
    if is_unseen or (turn.under_way and has_order):
        slot_in(draft, people)
        let_in(draft, [one.id for one in people if one.id not in had])
    else:
        with moving(draft, turn.under_way):
            sort_order(draft)
    if turn.fight and not (is_unseen or turn.under_way or awaits_initiative(draft)):
        begin_first_turn(draft)


@action
def set_initiative(draft: Draft, who: str, value: int | None) -> Message:
    """Sets someone's initiative and moves them to its place. None gives the game's own value back."""
    combatant = draft.get(Combatant, who)
    slot_in(draft, _put(draft, who, value))
    return SET(who=combatant.person, value=speed_of(draft, combatant)[0])


@action
def set_initiatives(draft: Draft, numbers: Mapping[str, int]) -> Message:
    """Sets the initiative of several people, by their ids."""
    settle_numbers(draft, numbers)
    return ALL_SET()
