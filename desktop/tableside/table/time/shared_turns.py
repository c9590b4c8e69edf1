"""Look-alikes that act together."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import (
    SharedTurn,
    Turn,
    can_act,
    foremost,
    has_turn,
    in_open_combat,
    in_order,
    sharing,
)
from tableside.table.time.order import arrange
from tableside.table.time.round import Place, ids_in, note_turns, owe_turns, places, to_come
from tableside.table.time.turns import TurnStep, reach, tell_game_of_turn

RECORDS: tuple[type[Record], ...] = (SharedTurn,)

SHARED = Phrase("turn_shared", "{name} ×{count} share a turn")
SPLIT = Phrase("turn_split", "{name} ×{count} take separate turns")


def look_alikes(state: State, model: Combatant) -> list[Combatant]:
    """Returns those with the name, alias and side of `model`, in order and with `model` among them."""

    def looks(one: Combatant) -> object:
        return one.name.casefold(), one.alias.casefold(), one.hero

    return [one for one in in_order(state) if looks(one) == looks(model)]


def _meeting_point(state: State, members: Sequence[Combatant]) -> Combatant:
    """Returns the member at whose place the others gather.

    Whoever is active stays in place, so that nobody else gains or loses a turn.
    """
    lead = foremost(members)
    active = next((one for one in members if one.id == state.one(Turn).active), None)
    if active and active.hidden and not lead.hidden and in_open_combat(state):
        reason = _("The players would see the order change. Reveal {name}, or end that turn first.")
        raise Refusal(reason.format(name=active.label))
    return active or lead


def _join_turn_under_way(draft: Draft, people: Sequence[str]) -> None:
    ended = reach(draft, people)
    note_turns(draft, acted=people)
    for step in draft.all(TurnStep)[-1:]:
        draft.put(step.but(ended=(*step.ended, *ended)))
    joining = (draft.get(Combatant, who) for who in people)
    tell_game_of_turn(draft, [one for one in joining if can_act(draft, one)])


@action
def share_turn(draft: Draft, people: Sequence[str]) -> Message:
    """Makes people share one turn.

    They close ranks in the order, with any who share a turn with them already. One alone stays so.
    """
    ids = {id for who in people for id in sharing(draft, who)}
    members = [one for one in in_order(draft) if one.id in ids]
    if not members:
        raise Refusal(_("Nobody is here to take a turn."))
    if len(members) > 1:
        host = _meeting_point(draft, members)
        if has_turn(draft, host.id):
            _join_turn_under_way(draft, [id for id in ids_in(to_come(draft)) if id in ids])
        together = Place(tuple(one.id for one in members))
        kept = (one for one in places(draft) if host.id in one.ids or ids.isdisjoint(one.ids))
        arrange(draft, [together if host.id in one.ids else one for one in kept])
        group = int(draft.new_id())
        for one in members:
            draft.put(SharedTurn(id=one.id, owner=one.id, group=group))
    return SHARED(name=foremost(members).name, count=len(members))


@action
def split_turn(draft: Draft, who: str) -> Message:
    """Gives each of those who share a turn their own again. Each stays where they are in the order."""
    ids = sharing(draft, who)
    if has_turn(draft, who):
        owe_turns(draft, ids[ids.index(draft.one(Turn).active) + 1 :])
    draft.remove(*(shared for id in ids for shared in draft.of(SharedTurn, id)))
    return SPLIT(name=draft.get(Combatant, who).name, count=len(ids))
