"""How long a condition lasts, and which ones end at a given moment."""

from collections.abc import Sequence

from tableside.i18n import N_, _, wordings
from tableside.table.core.combatants import Combatant, Condition
from tableside.table.core.messages import Phrase, Text
from tableside.table.core.state import Refusal, State
from tableside.table.core.timeline import MINUTE, Clock, Turn, has_turn
from tableside.table.time.durations import ROUNDS, length, read_named_round, read_rounds, read_seconds
from tableside.table.time.round import next_lap_of

UNTIL_TURN = Phrase("until_turn", "until {who}'s turn")
UNTIL_OWN_TURN = Phrase("until_own_turn", "until next turn")
UNTIL_NEXT_ROUND = Phrase("until_next_round", "until next round")
UNTIL_TURN_ENDS = Phrase("until_turn_ends", "until {who}'s next turn ends")
UNTIL_OWN_TURN_ENDS = Phrase("until_own_turn_ends", "until next turn ends")
UNTIL_THIS_TURN_ENDS = Phrase("until_this_turn_ends", "until this turn ends")

_EXACT_BELOW = 5 * MINUTE
"""A longer time that is left is told in whole minutes, which a row has room for."""

THIS_TURN = N_("this turn")
OWNER = "owner"
"""As an anchor, this stands for whoever has the condition."""


def _counts_this_turn(state: State, condition: Condition) -> bool:
    """Returns whether the turn under way counts for a condition. If it deals damage, it must have done so."""
    is_idle = condition.damage and condition.dealt_in < state.one(Turn).lap
    return has_turn(state, condition.owner) and not is_idle


def lasting_rounds(state: State, condition: Condition, rounds: int) -> Condition:
    """Returns the condition set to hold for that many of its owner's turns, and end as the next begins."""
    first = next_lap_of(state, condition.owner) - _counts_this_turn(state, condition)
    return condition.but(anchor=condition.owner, until_lap=first + rounds, until_clock=None)


def lasting(state: State, condition: Condition, typed: str, anchor: str, at_end: bool) -> Condition:
    """Returns the condition set to last as typed: until a turn of `anchor` begins, or `at_end` of it."""
    typed, turn = typed.strip().lower(), state.one(Turn)
    condition = condition.but(until_lap=None, until_clock=None, anchor="", at_end=False)
    if anchor == OWNER or (at_end and not anchor):
        anchor = condition.owner
    if typed in wordings(THIS_TURN):
        if not turn.active or turn.extra:
            raise Refusal(_("Nobody's own turn is under way."))
        return condition.but(anchor=turn.active, until_lap=turn.lap, at_end=True)
    if (named := read_named_round(typed)) is not None:
        anchor, lap = anchor or condition.owner, turn.lap + named - turn.round
        if lap < next_lap_of(state, anchor) - (at_end and has_turn(state, anchor)):
            raise Refusal(_("That turn has already begun. Name a later round."))
        return condition.but(anchor=anchor, until_lap=lap, at_end=at_end)
    counted = read_rounds(typed)
    if counted == 0:
        raise Refusal(_("A condition lasts at least one round."))
    if anchor and (counted or not typed):
        more = counted - 1 if counted else 0
        return condition.but(anchor=anchor, until_lap=next_lap_of(state, anchor) + more, at_end=at_end)
    if counted:
        return lasting_rounds(state, condition, counted)
    if not typed:
        return condition
    try:
        return condition.but(until_clock=state.one(Clock).seconds + read_seconds(typed))
    except Refusal:
        raise Refusal(_("Say how long it lasts, such as 3 rounds, round 4, 10 min or 8 h.")) from None


def turns_left(state: State, condition: Condition) -> int:
    """Returns how many of its anchor's turns a condition has left, counting its owner's present one."""
    ahead = (condition.until_lap or 0) - next_lap_of(state, condition.anchor)
    if condition.at_end:
        return ahead + 1
    return ahead + (condition.anchor == condition.owner and _counts_this_turn(state, condition))


def time_left(state: State, condition: Condition) -> Text:
    if condition.until_clock is not None:
        left = condition.until_clock - state.one(Clock).seconds
        return length(left + -left % MINUTE if left > _EXACT_BELOW else left)
    if condition.until_lap is None:
        return ""
    rounds, anchor = turns_left(state, condition), state.find(Combatant, condition.anchor)
    is_own = condition.anchor == condition.owner
    if condition.at_end and anchor:
        if rounds == 1:
            return UNTIL_OWN_TURN_ENDS() if is_own else UNTIL_TURN_ENDS(who=anchor.person)
        return ROUNDS(n=rounds) if rounds > 0 else UNTIL_THIS_TURN_ENDS()
    if is_own:
        return ROUNDS(n=rounds) if rounds > 0 else UNTIL_OWN_TURN()
    if rounds > 0:
        return ROUNDS(n=rounds + 1)
    return UNTIL_TURN(who=anchor.person) if anchor else UNTIL_NEXT_ROUND()


def ending_at_turn(state: State, people: Sequence[str], lap: int) -> list[Condition]:
    """Returns the conditions that end as a turn begins.

    `people` are those whose turn begins: nobody at the start of the lap.
    """
    anchors = {"", *people}
    return [
        one
        for one in state.all(Condition)
        if one.until_lap is not None and one.until_lap <= lap - (one.at_end or one.anchor not in anchors)
    ]


def ending_with_turn(state: State, people: Sequence[str], lap: int) -> list[Condition]:
    """Returns the conditions that end as these people's turn does."""
    timed = (one for one in state.all(Condition) if one.at_end and one.anchor in people)
    return [one for one in timed if one.until_lap is not None and one.until_lap <= lap]


def ending_by_clock(state: State) -> list[Condition]:
    now = state.one(Clock).seconds
    return [one for one in state.all(Condition) if one.until_clock is not None and one.until_clock <= now]
