"""Turns, rounds and fights."""

from collections.abc import Sequence
from typing import ClassVar

from tableside.i18n import _
from tableside.table.core.combatants import Combatant, Condition, Marks, marks
from tableside.table.core.game import Game
from tableside.table.core.house_rules import house_rules
from tableside.table.core.messages import Message, Phrase, Text, joined
from tableside.table.core.records import Record
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.core.timeline import (
    Called,
    Clock,
    ExtraTurn,
    Order,
    Spotlight,
    Turn,
    TurnBegan,
    acts_while_down,
    can_act,
    foremost,
    in_open_combat,
    rolls_each_round,
    seems_able,
    sharers,
    sharing,
)
from tableside.table.secrecy.publishing import note
from tableside.table.time.calls import THEIR_TURN, TURN, note_turn_had, show_turn
from tableside.table.time.conditions import ended_notes
from tableside.table.time.lasting import ending_at_turn, ending_by_clock, ending_with_turn
from tableside.table.time.lasting_damage import make_damage_due
from tableside.table.time.order import sort_unless_by_hand
from tableside.table.time.round import (
    Place,
    ids_in,
    index_of,
    members,
    note_turns,
    owe_turns,
    places,
    to_come,
)
from tableside.table.time.ways import awaits_initiative, forget_initiative

TURN_IN_ROUND = Phrase("turn_in_round", "{who}'s turn, round {round}")
THEIR_TURN_IN_ROUND = Phrase("their_turn_in_round", "{name} ×{count}: their turn, round {round}")
ROUND_PASSES = Phrase("round_passes", "A round passes")
ROUND_ENDS = Phrase("round_ends", "Round {round} ends")
FIGHT_STARTS = Phrase("fight_starts", "Fight starts")
FIGHT_ENDS = Phrase("fight_ends", "Fight ends")
REMINDED = Phrase("reminded", "Time for: {text}")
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


def reach(draft: Draft, people: Sequence[str]) -> list[Condition]:
    """Begins these people's own turn, even if they cannot take it. Returns the conditions that this ends."""
    ended = ending_at_turn(draft, people, draft.one(Turn).lap)
    draft.remove(*ended, *(counts for who in people for counts in draft.of(Marks, who)))
    make_damage_due(draft, people)
    return ended


def tell_game_of_turn(draft: Draft, acting: Sequence[Combatant]) -> None:
    """Tells a game that follows turns of these people's own, unless it has been told in this lap."""
    lap = draft.one(Turn).lap
    for one in acting if type(draft.game).turn_began is not Game.turn_began else ():
        if not ((told := draft.find(TurnBegan, one.id)) and told.lap >= lap):
            draft.put(TurnBegan(id=one.id, owner=one.id, lap=lap))
            draft.game.turn_began(draft, one.id)


def _finish(draft: Draft, people: Sequence[str]) -> list[Condition]:
    """Ends these people's own turn, and returns the conditions that end with it."""
    ended = ending_with_turn(draft, people, draft.one(Turn).lap)
    draft.remove(*ended)
    return ended


def _begin_lap(draft: Draft) -> list[Condition]:
    turn = draft.put(draft.one(Turn).but(lap=draft.one(Turn).lap + 1, acted=(), passed=()))
    if turn.fight:
        seconds = draft.game.round_seconds(draft)
        draft.put(Clock(seconds=draft.one(Clock).seconds + seconds))
        draft.game.clock_moved(draft, seconds)
        draft.game.round_started(draft)
    ended = ending_at_turn(draft, (), turn.lap) + ending_by_clock(draft)
    draft.remove(*ended)
    return ended


def _able(state: State, people: Sequence[Combatant], leaving: str = "") -> list[Combatant]:
    return [one for one in people if one.id != leaving and can_act(state, one)]


def can_take(state: State, place: Place, leaving: str = "") -> bool:
    """Returns whether a place is a reminder's, or has someone who can act. `leaving` is about to go."""
    if leaving and leaving == place.extra:
        return False
    return not place.people or bool(_able(state, members(state, place), leaving))


def _walk(draft: Draft, leaving: str, ended: list[Condition], skips: bool = False) -> Place | None:
    """Goes through the rest of the lap as far as a turn that can be taken, unless it `skips` them all."""
    passed: list[str] = []
    for place in to_come(draft):
        if place.extra:
            draft.remove(*(counts for who in place.people for counts in draft.of(Marks, who)))
        else:
            ended += reach(draft, place.people)
        if not skips and can_take(draft, place, leaving):
            note_turns(draft, passed=passed)
            return place
        ended += [] if place.extra else _finish(draft, place.people)
        passed += place.ids
    return None


def _walk_to_next(draft: Draft, leaving: str, ended: list[Condition], skips: bool) -> Place | None:
    """Returns the next turn that can be taken, in this lap or the next, and notes the conditions that end."""
    began = draft.one(Turn).under_way
    if place := _walk(draft, leaving, ended, skips):
        return place
    ended += _begin_lap(draft)
    if rolls_each_round(draft):
        draft.put(draft.one(Turn).but(active="", extra=""))
    elif began or skips:
        place = _walk(draft, leaving, ended)
    if place is None and draft.one(Turn).under_way:
        order = places(draft)
        note_turns(draft, passed=ids_in(order[: index_of(order, began) + 1]))
    return place


def _jump(draft: Draft, to: Place, ended: list[Condition]) -> Place:
    """Goes to a turn out of order. A new lap begins with it if everyone in sight has had a turn in this."""
    owed = (one for place in to_come(draft) if not place.extra for one in members(draft, place))
    if not foremost(members(draft, to)).hidden and not any(seems_able(draft, one) for one in owed):
        _walk(draft, "", ended, skips=True)
        ended += _begin_lap(draft)
    ended += reach(draft, to.people)
    return to


def _begin_turn(draft: Draft, place: Place, acting: Sequence[Combatant]) -> None:
    note_turns(draft, acted=[place.extra] if place.extra else [one.id for one in acting], passed=place.ids)
    draft.put(draft.one(Turn).but(active=foremost(acting).id if acting else "", extra=place.extra))
    for one in acting:
        note_turn_had(draft, one)
    if acting:
        show_turn(draft, acting, place.extra)


def _show_first_in_sight(draft: Draft, coming: Sequence[Place], leaving: str = "") -> None:
    """Shows the players the first of these turns that they may know of, just as without those before it."""
    for place in coming:
        acting = _able(draft, members(draft, place), leaving) if can_take(draft, place, leaving) else []
        if acting and not foremost(acting).hidden:
            show_turn(draft, acting, place.extra)
            return


def name_of(state: State, place: Place) -> Text | tuple[Message, ...]:
    """Returns the people of a place, or its reminder."""
    return tuple(one.person for one in members(state, place)) or state.get(ExtraTurn, place.extra).text


def _turn_name(state: State, acting: Sequence[Combatant]) -> Message:
    turn = state.one(Turn)
    if not acting:
        return REMINDED(text=state.get(ExtraTurn, turn.extra).text)
    lead = foremost(acting)
    if len(acting) == 1:
        return TURN_IN_ROUND(who=lead.person, round=turn.round) if turn.fight else TURN(who=lead.person)
    if turn.fight:
        return THEIR_TURN_IN_ROUND(name=lead.name, count=len(acting), round=turn.round)
    return THEIR_TURN(name=lead.name, count=len(acting))


def hand_over(draft: Draft, gone: str, heir: Combatant) -> None:
    """Passes a shared turn to `heir`, so that it goes on without the one who stood for it."""
    draft.put(draft.one(Turn).but(active=heir.id))
    spotlight = draft.one(Spotlight)
    if spotlight.turn == gone and not heir.hidden:
        called = heir.id if spotlight.called == gone else spotlight.called
        alongside = tuple(id for id in spotlight.alongside if id != heir.id)
        draft.put(spotlight.but(turn=heir.id, called=called, alongside=alongside))


def pass_turn(
    draft: Draft,
    leaving: str = "",
    puts_off: Sequence[str] = (),
    skips: bool = False,
    to: Place | None = None,
) -> Message:
    """Ends the turn under way and begins the next.

    `leaving` is a combatant or an extra turn that is about to go. The ids in `puts_off` get their turn back,
    to take it later. With `skips`, the rest of the lap goes by. `to` is the next turn, whatever the order.
    """
    before, turn = draft.applied(()), draft.one(Turn)
    sharing_it = sharers(draft, turn.active) if turn.active and not turn.extra else []
    if leaving and (staying := _able(draft, sharing_it, leaving)):
        hand_over(draft, leaving, foremost(staying))
        return _turn_name(draft, staying)
    if puts_off:
        owe_turns(draft, puts_off)
    ended = [] if puts_off else _finish(draft, [one.id for one in sharing_it])
    place = _jump(draft, to, ended) if to else _walk_to_next(draft, leaving, ended, skips)
    name, acting = ROUND_PASSES(), _able(draft, members(draft, place), leaving) if place else []
    if place:
        _begin_turn(draft, place, acting)
        name = _turn_name(draft, acting)
    elif turn.under_way and awaits_initiative(draft):
        name = ROUND_ENDS(round=turn.round)
    elif turn.fight:
        draft.put(draft.one(Spotlight).but(round=draft.one(Turn).round))
    spotlight = before.one(Spotlight)
    is_shown = spotlight.turn and (spotlight.extra or spotlight.turn) in (leaving, *puts_off)
    if place and (skips or is_shown) and in_open_combat(draft):
        _show_first_in_sight(draft, (place, *to_come(draft)), leaving)
    draft.put(
        TurnStep(
            id=draft.new_id(),
            turn=turn,
            shared_by=tuple(one.id for one in sharing_it if one.id != turn.active),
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
    tell_game_of_turn(draft, acting if place and not place.extra else ())
    return name


def drop_turn(draft: Draft, id: str) -> None:
    """Takes the turn from a combatant or an extra turn that is about to go, if it has it."""
    turn = draft.one(Turn)
    others = (one for one in places(draft) if (id,) not in (one.ids, one.people))
    if id in (turn.active, turn.extra) and any(others):
        pass_turn(draft, leaving=id)
    if id in ((turn := draft.one(Turn)).active, turn.extra):
        draft.put(Turn(lap=turn.lap, fight_began=turn.fight_began))


def can_go_on(state: State) -> bool:
    return any(not one.away for one in state.all(Combatant))


def up_next(state: State) -> Place | None:
    """Returns who gets the next turn. That is nobody if the round ends for new initiative instead."""
    turn = state.one(Turn)
    with_this_turn = ending_with_turn(state, () if turn.extra else sharing(state, turn.active), turn.lap)
    next_lap = () if rolls_each_round(state) or not turn.under_way else places(state)
    for new_lap, place in ((at, one) for at, lap in enumerate((to_come(state), next_lap)) for one in lap):
        clock = state.one(Clock).seconds + (state.game.round_seconds(state) if new_lap and turn.fight else 0)
        ending = ending_at_turn(state, place.ids, turn.lap + new_lap) + with_this_turn
        down = {
            one.owner
            for one in state.all(Condition)
            if one.down and one not in ending and (one.until_clock is None or one.until_clock > clock)
        }
        present = (one for one in members(state, place) if not one.away)
        able = tuple(one.id for one in present if one.id not in down or acts_while_down(state, one))
        if able or not place.people:
            return place._replace(people=able)
    return None


@action
def next_turn(draft: Draft) -> Message:
    if not can_go_on(draft):
        raise Refusal(_("Nobody is here to take a turn."))
    return pass_turn(draft)


@action
def next_round(draft: Draft) -> Message:
    """Lets the rest of this round go by. Conditions run on as if each of those turns had been taken."""
    if not can_go_on(draft):
        raise Refusal(_("Nobody is here to take a turn."))
    return pass_turn(draft, skips=True)


def restart_turns(draft: Draft, fight: bool) -> None:
    """Starts the turns afresh, in a fight or out of one.

    Nobody is active afterwards, so that the players' screen stays as it was.
    """
    turn = draft.one(Turn)
    lap = turn.lap + bool(turn.under_way)
    forget_initiative(draft)
    draft.put(Turn(lap=lap, fight_began=lap if fight else None))
    draft.remove(*draft.all(TurnStep), *draft.all(TurnBegan))
    spotlight = draft.one(Spotlight).but(turn="", extra="", alongside=(), round=1)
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
    forget_initiative(draft)
    draft.put(turn.but(fight_began=turn.lap if fight else None))
    draft.remove(*draft.all(TurnStep))
    # This is what the players get if the fight is then made open.
    active = draft.find(Combatant, turn.active)
    shown = active.id if fight and active and not active.hidden else ""
    draft.put(draft.one(Spotlight).but(turn=shown, extra=turn.extra * bool(shown), alongside=(), round=1))


def begin_first_turn(draft: Draft) -> None:
    if any(can_act(draft, one) for one in draft.all(Combatant)):
        pass_turn(draft)
        if in_open_combat(draft):
            _show_first_in_sight(draft, places(draft))


@action
def start_fight(draft: Draft) -> Message:
    """Starts a fight. An open one begins with its first turn, unless initiative is to be rolled first."""
    _set_fight(draft, True)
    if in_open_combat(draft) and not awaits_initiative(draft):
        begin_first_turn(draft)
    return FIGHT_STARTS()


@action
def end_fight(draft: Draft) -> Message:
    _set_fight(draft, False)
    return FIGHT_ENDS()


@action
def clear_marks(draft: Draft, who: str) -> Message:
    draft.remove(*draft.of(Marks, who))
    return MARKS_CLEARED(who=draft.get(Combatant, who).person)
