"""Previous turn, which puts back what Next turn changed and keeps all that was played since."""

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Marks
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import Called, Clock, ExtraTurn, Spotlight, Turn, foremost
from tableside.table.time.round import ids_in, let_in, places
from tableside.table.time.turns import REMINDED, TurnStep, hand_over

STEPPED_BACK = Phrase("stepped_back", "Back to {who}'s turn")


def _resumer(state: State, step: TurnStep) -> Combatant | ExtraTurn | None:
    """Returns who takes a turn up again, or its reminder, unless they have gone."""
    turn = step.turn
    if turn.extra and not ((extra := state.find(ExtraTurn, turn.extra)) and extra.who):
        return extra
    found = (state.find(Combatant, id) for id in (turn.active, *step.shared_by))
    if not (staying := [one for one in found if one and not one.left]):
        return None
    return staying[0] if staying[0].id == turn.active else foremost(staying)


def can_step_back(state: State) -> bool:
    return any(_resumer(state, step) for step in reversed(state.all(TurnStep)))


def _take_back(draft: Draft, step: TurnStep) -> None:
    if draft.one(Turn).active != step.turn.active:
        draft.remove(*draft.of(Called, draft.one(Turn).active))
    draft.remove(step, *draft.all(Marks))
    for record in (*step.marks, *step.ended, step.called):
        if record and draft.find(Combatant, record.owner):
            draft.put(record)
    draft.put(step.turn)
    let_in(draft, [id for id in ids_in(places(draft)) if int(id) > int(step.id)])
    draft.put(Clock(seconds=draft.one(Clock).seconds - step.seconds))
    if step.seconds:
        draft.game.clock_moved(draft, -step.seconds)
    if step.spotlight:
        now = draft.one(Spotlight)
        # A turn that the players were not told of takes no call back with it.
        called = step.spotlight.called if step.public_call else now.called
        since = step.spotlight.since if step.public_call else now.since
        draft.put(step.spotlight.but(called=called, since=since, calls=now.calls + (called != now.called)))


@action
def previous_turn(draft: Draft) -> Message:
    if not can_step_back(draft):
        raise Refusal(_("This is the first turn."))
    while True:
        step = draft.all(TurnStep)[-1]
        _take_back(draft, step)
        if isinstance(active := _resumer(draft, step), ExtraTurn):
            return REMINDED(text=active.text)
        if active:
            if active.id != step.turn.active:
                hand_over(draft, step.turn.active, active)
            return STEPPED_BACK(who=active.person)
