"""Turns, rounds and fights."""

from typing import ClassVar

from tableside.i18n import _
from tableside.table.combatants import Combatant, Condition, Marks, is_down, marks
from tableside.table.conditions import ended_notes, ending_at_turn, ending_by_clock
from tableside.table.feed import note
from tableside.table.messages import Message, Phrase, joined
from tableside.table.order import sort_unless_by_hand
from tableside.table.records import Record
from tableside.table.state import Draft, Refusal, Serial, State, action
from tableside.table.timeline import (
    Called,
    Clock,
    Order,
    Spotlight,
    Turn,
    awaits_initiative,
    in_open_combat,
    rolls_each_round,
)

TURN = Phrase("turn", "{who}'s turn")
TURN_IN_ROUND = Phrase("turn_in_round", "{who}'s turn, round {round}")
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


def _call(draft: Draft, combatant: Combatant) -> None:
    if combatant.hero:
        draft.put(Called(id=combatant.id, owner=combatant.id, serial=int(draft.new_id())))
    if not combatant.hidden and (combatant.hero or in_open_combat(draft)):
        spotlight = draft.one(Spotlight)
        draft.put(spotlight.but(called=combatant.id, calls=spotlight.calls + 1, since=draft.one(Serial).last))


def _begin_turn(draft: Draft, combatant: Combatant) -> None:
    turn = draft.put(draft.one(Turn).but(active=combatant.id))
    draft.remove(*draft.of(Marks, combatant.id))
    _call(draft, combatant)
    if turn.fight and not combatant.hidden:
        draft.put(draft.one(Spotlight).but(turn=combatant.id, round=turn.round))


def _begin_lap(draft: Draft) -> list[Condition]:
    turn = draft.put(draft.one(Turn).but(lap=draft.one(Turn).lap + 1))
    if turn.fight:
        seconds = draft.game.round_seconds(draft)
        draft.put(Clock(seconds=draft.one(Clock).seconds + seconds))
        draft.game.clock_moved(draft, seconds)
        draft.game.round_started(draft)
    ended = ending_at_turn(draft, "", turn.lap) + ending_by_clock(draft)
    draft.remove(*ended)
    return ended


def _walk_to_next(draft: Draft, leaving: str) -> tuple[Combatant | None, list[Condition]]:
    """Go once round the order at most, ending conditions on the way, to whoever can act."""
    ids, active = draft.one(Order).ids, draft.one(Turn).active
    start = ids.index(active) + 1 if active else 0
    ended = []
    for index in range(start, start + len(ids)):
        if index == len(ids):
            ended += _begin_lap(draft)
            if rolls_each_round(draft):
                draft.put(draft.one(Turn).but(active=""))
                return None, ended
        combatant = draft.get(Combatant, ids[index % len(ids)])
        ending = ending_at_turn(draft, combatant.id, draft.one(Turn).lap)
        draft.remove(*ending)
        ended += ending
        if not (combatant.away or combatant.id == leaving or is_down(draft, combatant.id)):
            return combatant, ended
        draft.remove(*draft.of(Marks, combatant.id))
    if not active:
        ended += _begin_lap(draft)
    return None, ended


def pass_turn(draft: Draft, leaving: str = "") -> Message:
    before = draft.applied(())
    following, ended = _walk_to_next(draft, leaving)
    name = ROUND_PASSES()
    if following:
        _begin_turn(draft, following)
        turn = draft.one(Turn)
        name = (
            TURN_IN_ROUND(who=following.person, round=turn.round)
            if turn.fight
            else TURN(who=following.person)
        )
    elif before.one(Turn).active and awaits_initiative(draft):
        name = ROUND_ENDS(round=before.one(Turn).round)
    elif draft.one(Turn).fight:
        draft.put(draft.one(Spotlight).but(round=draft.one(Turn).round))
    spotlight = before.one(Spotlight)
    draft.put(
        TurnStep(
            id=draft.new_id(),
            turn=before.one(Turn),
            marks=tuple(before.all(Marks)),
            ended=tuple(ended),
            seconds=draft.one(Clock).seconds - before.one(Clock).seconds,
            called=before.find(Called, following.id) if following else None,
            spotlight=spotlight if spotlight != draft.one(Spotlight) else None,
            public_call=spotlight.calls != draft.one(Spotlight).calls,
        )
    )
    draft.remove(*draft.all(TurnStep)[:-STEPS_KEPT])
    note(draft, "turn", name, joined(ended_notes(draft, ended)))
    return name


def can_go_on(state: State) -> bool:
    return any(not one.away for one in state.all(Combatant))


def can_step_back(state: State) -> bool:
    return any(state.find(Combatant, step.turn.active) for step in reversed(state.all(TurnStep)))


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
        if active := draft.find(Combatant, step.turn.active):
            return STEPPED_BACK(who=active.person)


def restart_turns(draft: Draft, fight: bool) -> None:
    """Nobody is active afterwards, so that the players' screen stays as it was."""
    turn = draft.one(Turn)
    lap = turn.lap + bool(turn.active)
    draft.put(Turn(lap=lap, fight_began=lap if fight else None))
    draft.remove(*draft.all(TurnStep))
    spotlight = draft.one(Spotlight).but(turn="", round=1)
    called = draft.find(Combatant, spotlight.called)
    draft.put(spotlight if called and called.hero else spotlight.but(called=""))
    if turn.fight:
        draft.put(draft.one(Order).but(by_hand=False, pinned=()))


@action
def start_fight(draft: Draft) -> Message:
    restart_turns(draft, fight=True)
    sort_unless_by_hand(draft)
    return FIGHT_STARTS()


@action
def end_fight(draft: Draft) -> Message:
    restart_turns(draft, fight=False)
    return FIGHT_ENDS()


@action
def call_on(draft: Draft, who: str) -> Message:
    """Give someone the floor without moving the turn."""
    combatant = draft.get(Combatant, who)
    if combatant.away:
        raise Refusal(_("{name} is away.").format(name=combatant.label))
    if not draft.one(Turn).fight:
        draft.remove(*draft.of(Marks, who))
    _call(draft, combatant)
    return CALLED_ON(who=combatant.person)


@action
def call_on_nobody(draft: Draft) -> Message:
    draft.put(draft.one(Spotlight).but(called=""))
    return NOBODY_CALLED()


@action
def clear_marks(draft: Draft, who: str) -> Message:
    draft.remove(*draft.of(Marks, who))
    return MARKS_CLEARED(who=draft.get(Combatant, who).person)
