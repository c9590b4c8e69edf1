"""Turns, rounds and fights."""

from collections.abc import Sequence
from typing import ClassVar

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, Marks, marks
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import Message, Phrase, joined
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, Serial, State, action
from tableside.table.core.timeline import (
    Called,
    Clock,
    Order,
    Spotlight,
    Turn,
    awaits_initiative,
    can_act,
    foremost,
    in_open_combat,
    places,
    rolls_each_round,
    sharers,
    sharing,
)
from tableside.table.secrecy.publishing import note
from tableside.table.time.conditions import ended_notes, ending_at_turn, ending_by_clock
from tableside.table.time.order import sort_unless_by_hand

TURN = Phrase("turn", "{who}'s turn")
TURN_IN_ROUND = Phrase("turn_in_round", "{who}'s turn, round {round}")
THEIR_TURN = Phrase("their_turn", "{name} ×{count}: their turn")
THEIR_TURN_IN_ROUND = Phrase("their_turn_in_round", "{name} ×{count}: their turn, round {round}")
ROUND_PASSES = Phrase("round_passes", "A round passes")
ROUND_ENDS = Phrase("round_ends", "Round {round} ends")
STEPPED_BACK = Phrase("stepped_back", "Back to {who}'s turn")
FIGHT_STARTS = Phrase("fight_starts", "Fight starts")
FIGHT_ENDS = Phrase("fight_ends", "Fight ends")
CALLED_ON = Phrase("called_on", "{who} is called on")
NOBODY_CALLED = Phrase("nobody_called", "Nobody is called on")
MARKS_CLEARED = Phrase("marks_cleared", "{who}: reactions cleared")

STEPS_KEPT = 100


class TurnStep(Record, frozen=True, kw_only=True):
    """What one Next turn changed, so that Previous turn can put back just that."""

    KIND: ClassVar[str] = "turn_step"
    NUMBERED: ClassVar[bool] = True

    turn: Turn
    shared_by: tuple[str, ...] = ()
    """Those who shared that turn. Any of them can take it up again, should the active one have left."""
    marks: tuple[Marks, ...] = ()
    ended: tuple[Condition, ...] = ()
    seconds: int = 0
    called: Called | None = None
    spotlight: Spotlight | None = None
    public_call: bool = False


def set_mark(draft: Draft, who: str, mark: str, count: int) -> None:
    counts = {key: value for key, value in (marks(draft, who) | {mark: count}).items() if value > 0}
    record = Marks(id=who, owner=who, counts=counts)
    if counts:
        draft.put(record)
    else:
        draft.remove(record)


def _note_turn_had(draft: Draft, combatant: Combatant) -> None:
    if combatant.hero:
        draft.put(Called(id=combatant.id, owner=combatant.id, serial=int(draft.new_id())))


def _call_in_public(draft: Draft, combatant: Combatant) -> None:
    if not combatant.hidden and (combatant.hero or in_open_combat(draft)):
        spotlight = draft.one(Spotlight)
        draft.put(spotlight.but(called=combatant.id, calls=spotlight.calls + 1, since=draft.one(Serial).last))


def _show_turn(draft: Draft, acting: Sequence[Combatant]) -> None:
    """Tells the players of a turn, as far as they may know of it and have not been told yet."""
    lead, turn, spotlight = foremost(acting), draft.one(Turn), draft.one(Spotlight)
    is_told = (spotlight.called, spotlight.turn, spotlight.round) == (lead.id, lead.id, turn.round)
    if not (is_told and in_open_combat(draft)):
        _call_in_public(draft, lead)
    if turn.fight and not lead.hidden:
        # One under another alias would be given away by the company it keeps.
        others = (one for one in acting if one is not lead and not one.hidden)
        alike = tuple(one.id for one in others if one.public_name == lead.public_name)
        draft.put(draft.one(Spotlight).but(turn=lead.id, alongside=alike, round=turn.round))


def _begin_turn(draft: Draft, acting: Sequence[Combatant]) -> None:
    draft.put(draft.one(Turn).but(active=foremost(acting).id))
    for one in acting:
        _note_turn_had(draft, one)
    _show_turn(draft, acting)


def public_turn(state: State, called: Combatant) -> Message:
    """Returns whose turn it is, as the players are told in open combat."""
    spotlight = state.one(Spotlight)
    others = (state.find(Combatant, id) for id in spotlight.alongside if called.id == spotlight.turn)
    count = 1 + sum(bool(one and one.visible) for one in others)
    return THEIR_TURN(name=called.public_name, count=count) if count > 1 else TURN(who=called.public_label)


def reach(draft: Draft, people: Sequence[str]) -> list[Condition]:
    """Begins these people's turn, whether or not they can take it. Returns the conditions that this ends."""
    ended = ending_at_turn(draft, people, draft.one(Turn).lap)
    draft.remove(*ended, *(counts for who in people for counts in draft.of(Marks, who)))
    return ended


def _begin_lap(draft: Draft) -> list[Condition]:
    turn = draft.put(draft.one(Turn).but(lap=draft.one(Turn).lap + 1))
    if turn.fight:
        seconds = draft.game.round_seconds(draft)
        draft.put(Clock(seconds=draft.one(Clock).seconds + seconds))
        draft.game.clock_moved(draft, seconds)
        draft.game.round_started(draft)
    ended = ending_at_turn(draft, (), turn.lap) + ending_by_clock(draft)
    draft.remove(*ended)
    return ended


def _able(state: State, members: Sequence[Combatant], leaving: str) -> list[Combatant]:
    return [one for one in members if one.id != leaving and can_act(state, one)]


def _walk_to_next(draft: Draft, leaving: str) -> tuple[list[Combatant], list[Condition]]:
    """Goes once round the order at most, and returns who can act next and the conditions that ended."""
    order, active = places(draft), draft.one(Turn).active
    start = next((at for at, members in enumerate(order, 1) if any(one.id == active for one in members)), 0)
    ended = []
    for index in range(start, start + len(order)):
        if index == len(order):
            ended += _begin_lap(draft)
            if rolls_each_round(draft):
                draft.put(draft.one(Turn).but(active=""))
                return [], ended
        members = [draft.get(Combatant, one.id) for one in order[index % len(order)]]
        ended += reach(draft, [one.id for one in members])
        if acting := _able(draft, members, leaving):
            return acting, ended
    if not active:
        ended += _begin_lap(draft)
    return [], ended


def _turn_name(turn: Turn, acting: Sequence[Combatant]) -> Message:
    lead = foremost(acting)
    if len(acting) == 1:
        return TURN_IN_ROUND(who=lead.person, round=turn.round) if turn.fight else TURN(who=lead.person)
    if turn.fight:
        return THEIR_TURN_IN_ROUND(name=lead.name, count=len(acting), round=turn.round)
    return THEIR_TURN(name=lead.name, count=len(acting))


def _hand_over(draft: Draft, gone: str, heir: Combatant) -> None:
    """Passes a shared turn to `heir`, so that it goes on without the one who stood for it."""
    draft.put(draft.one(Turn).but(active=heir.id))
    spotlight = draft.one(Spotlight)
    if spotlight.turn == gone and not heir.hidden:
        called = heir.id if spotlight.called == gone else spotlight.called
        alongside = tuple(id for id in spotlight.alongside if id != heir.id)
        draft.put(spotlight.but(turn=heir.id, called=called, alongside=alongside))


def pass_turn(draft: Draft, leaving: str = "") -> Message:
    if leaving and (staying := _able(draft, sharers(draft, leaving), leaving)):
        _hand_over(draft, leaving, foremost(staying))
        return _turn_name(draft.one(Turn), staying)
    before = draft.applied(())
    acting, ended = _walk_to_next(draft, leaving)
    name = ROUND_PASSES()
    if acting:
        _begin_turn(draft, acting)
        name = _turn_name(draft.one(Turn), acting)
    elif before.one(Turn).active and awaits_initiative(draft):
        name = ROUND_ENDS(round=before.one(Turn).round)
    elif draft.one(Turn).fight:
        draft.put(draft.one(Spotlight).but(round=draft.one(Turn).round))
    spotlight, was_active = before.one(Spotlight), before.one(Turn).active
    draft.put(
        TurnStep(
            id=draft.new_id(),
            turn=before.one(Turn),
            shared_by=tuple(id for id in sharing(before, was_active) if id != was_active),
            marks=tuple(before.all(Marks)),
            ended=tuple(ended),
            seconds=draft.one(Clock).seconds - before.one(Clock).seconds,
            called=before.find(Called, foremost(acting).id) if acting else None,
            spotlight=spotlight if spotlight != draft.one(Spotlight) else None,
            public_call=spotlight.calls != draft.one(Spotlight).calls,
        )
    )
    draft.remove(*draft.all(TurnStep)[:-STEPS_KEPT])
    note(draft, "turn", name, joined(ended_notes(draft, ended)))
    return name


def can_go_on(state: State) -> bool:
    return any(not one.away for one in state.all(Combatant))


def up_next(state: State) -> list[Combatant]:
    """Returns those who get the next turn. That is nobody if the round ends for new initiative instead."""
    order, turn = places(state), state.one(Turn)
    start = next((at for at, members in enumerate(order, 1) if turn.active in (one.id for one in members)), 0)
    for index in range(start, start + len(order)):
        members, new_lap = order[index % len(order)], index >= len(order)
        if new_lap and rolls_each_round(state):
            break
        clock = state.one(Clock).seconds + (state.game.round_seconds(state) if new_lap and turn.fight else 0)
        ending = ending_at_turn(state, [one.id for one in members], turn.lap + new_lap)
        down = {
            one.owner
            for one in state.all(Condition)
            if one.down and one not in ending and (one.until_clock is None or one.until_clock > clock)
        }
        if able := [one for one in members if not one.away and one.id not in down]:
            return able
    return []


def _resumer(state: State, step: TurnStep) -> Combatant | None:
    left = [one for id in (step.turn.active, *step.shared_by) if (one := state.find(Combatant, id))]
    if not left:
        return None
    return left[0] if left[0].id == step.turn.active else foremost(left)


def can_step_back(state: State) -> bool:
    return any(_resumer(state, step) for step in reversed(state.all(TurnStep)))


@action
def next_turn(draft: Draft) -> Message:
    if not can_go_on(draft):
        raise Refusal(_("Nobody is here to take a turn."))
    return pass_turn(draft)


def _take_back(draft: Draft, step: TurnStep) -> None:
    if draft.one(Turn).active != step.turn.active:
        draft.remove(*draft.of(Called, draft.one(Turn).active))
    draft.remove(step, *draft.all(Marks))
    for record in (*step.marks, *step.ended, step.called):
        if record and draft.find(Combatant, record.owner):
            draft.put(record)
    draft.put(step.turn)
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
        if active := _resumer(draft, step):
            if active.id != step.turn.active:
                _hand_over(draft, step.turn.active, active)
            return STEPPED_BACK(who=active.person)


def restart_turns(draft: Draft, fight: bool) -> None:
    """Starts the turns afresh, in a fight or out of one.

    Nobody is active afterwards, so that the players' screen stays as it was.
    """
    turn = draft.one(Turn)
    lap = turn.lap + bool(turn.active)
    draft.put(Turn(lap=lap, fight_began=lap if fight else None))
    draft.remove(*draft.all(TurnStep))
    spotlight = draft.one(Spotlight).but(turn="", alongside=(), round=1)
    called = draft.find(Combatant, spotlight.called)
    draft.put(spotlight if called and called.hero else spotlight.but(called=""))
    if turn.fight and house_rules(draft)["open_combat"]:
        draft.put(draft.one(Order).but(by_hand=False, pinned=()))


def _set_fight(draft: Draft, fight: bool) -> None:
    """Starts or ends a fight. One that is unannounced leaves the turn and the order as they are."""
    if house_rules(draft)["open_combat"]:
        restart_turns(draft, fight)
        if fight:
            sort_unless_by_hand(draft)
        return
    turn = draft.one(Turn)
    draft.put(turn.but(fight_began=turn.lap if fight else None))
    draft.remove(*draft.all(TurnStep))
    # This is what the players get if the fight is then made open.
    active = draft.find(Combatant, turn.active)
    shown = active.id if fight and active and not active.hidden else ""
    draft.put(draft.one(Spotlight).but(turn=shown, alongside=(), round=1))


def _begin_first_turn(draft: Draft) -> None:
    """Gives the first in the order the turn.

    If that is someone hidden, the players are shown the first in sight, just as without them.
    """
    if not any(can_act(draft, one) for one in draft.all(Combatant)):
        return
    pass_turn(draft)
    able = (acting for members in places(draft) if (acting := _able(draft, members, "")))
    if in_sight := next((acting for acting in able if not foremost(acting).hidden), None):
        _show_turn(draft, in_sight)


@action
def start_fight(draft: Draft) -> Message:
    """Starts a fight. An open one begins with its first turn, unless initiative is to be rolled first."""
    _set_fight(draft, True)
    if in_open_combat(draft) and not rolls_each_round(draft):
        _begin_first_turn(draft)
    return FIGHT_STARTS()


@action
def end_fight(draft: Draft) -> Message:
    _set_fight(draft, False)
    return FIGHT_ENDS()


@action
def call_on(draft: Draft, who: str) -> Message:
    """Gives someone the floor without moving the turn."""
    combatant = draft.get(Combatant, who)
    if combatant.away:
        raise Refusal(_("{name} is away.").format(name=combatant.label))
    draft.remove(*draft.of(Marks, who))
    _note_turn_had(draft, combatant)
    _call_in_public(draft, combatant)
    return CALLED_ON(who=combatant.person)


@action
def call_on_nobody(draft: Draft) -> Message:
    draft.put(draft.one(Spotlight).but(called=""))
    return NOBODY_CALLED()


@action
def clear_marks(draft: Draft, who: str) -> Message:
    draft.remove(*draft.of(Marks, who))
    return MARKS_CLEARED(who=draft.get(Combatant, who).person)
