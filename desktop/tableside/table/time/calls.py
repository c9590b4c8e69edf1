"""Who is called on, and the turn as the players are told of it."""

from collections.abc import Sequence

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Marks
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, Serial, State, action
from tableside.table.core.timeline import Called, Spotlight, Turn, foremost, in_open_combat

TURN = Phrase("turn", "{who}'s turn")
THEIR_TURN = Phrase("their_turn", "{name} ×{count}: their turn")
CALLED_ON = Phrase("called_on", "{who} is called on")
NOBODY_CALLED = Phrase("nobody_called", "Nobody is called on")


def note_turn_had(draft: Draft, combatant: Combatant) -> None:
    if combatant.hero:
        draft.put(Called(id=combatant.id, owner=combatant.id, serial=int(draft.new_id())))


def _call_in_public(draft: Draft, combatant: Combatant) -> None:
    if not combatant.hidden and (combatant.hero or in_open_combat(draft)):
        spotlight = draft.one(Spotlight)
        draft.put(spotlight.but(called=combatant.id, calls=spotlight.calls + 1, since=draft.one(Serial).last))


def show_turn(draft: Draft, acting: Sequence[Combatant], extra: str) -> None:
    """Tells the players of a turn, as far as they may know of it and have not been told yet."""
    lead, turn, shown = foremost(acting), draft.one(Turn), draft.one(Spotlight)
    is_told = (shown.called, shown.turn, shown.extra, shown.round) == (lead.id, lead.id, extra, turn.round)
    if not (is_told and in_open_combat(draft)):
        _call_in_public(draft, lead)
    if turn.fight and not lead.hidden:
        # One under another alias would be given away by the company it keeps.
        others = (one for one in acting if one is not lead and not one.hidden)
        alike = tuple(one.id for one in others if one.public_name == lead.public_name)
        draft.put(draft.one(Spotlight).but(turn=lead.id, extra=extra, alongside=alike, round=turn.round))


def public_turn(state: State, called: Combatant) -> Message:
    """Returns whose turn it is, as the players are told in open combat."""
    spotlight = state.one(Spotlight)
    others = (state.find(Combatant, id) for id in spotlight.alongside if called.id == spotlight.turn)
    count = 1 + sum(bool(one and one.visible) for one in others)
    return THEIR_TURN(name=called.public_name, count=count) if count > 1 else TURN(who=called.public_label)


@action
def call_on(draft: Draft, who: str) -> Message:
    """Gives someone the floor without moving the turn."""
    combatant = draft.get(Combatant, who)
    if combatant.away:
        raise Refusal(_("{name} is away.").format(name=combatant.label))
    draft.remove(*draft.of(Marks, who))
    note_turn_had(draft, combatant)
    _call_in_public(draft, combatant)
    return CALLED_ON(who=combatant.person)


@action
def call_on_nobody(draft: Draft) -> Message:
    draft.put(draft.one(Spotlight).but(called=""))
    return NOBODY_CALLED()
