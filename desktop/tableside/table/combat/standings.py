"""How one fighter stands at a moment of an imagined fight, as a small value that can be compared."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import json

from tableside.table.core.combatants import (
    Combatant,
    Condition,
    DueRoll,
    Marks,
    Wounds,
    marks,
    maximum,
    wounds,
)
from tableside.table.core.records import Edit, Record
from tableside.table.core.state import Draft, State
from tableside.table.core.timeline import Clock, Turn
from tableside.table.time.round import index_of, next_lap_of, places

MOST_ROUNDS = 100
"""A fight that lasts longer counts as undecided."""


class Status:
    """All about a fighter but their wounds. There is one object for each value, so it hashes quickly.

    A condition's `until_lap` is the number of its owner's turns that it still lasts.
    """

    def __init__(
        self, state: State, one: Combatant, counts: Mapping[str, int], conditions: Sequence[Condition]
    ) -> None:
        self.one, self.counts = one, counts
        self.conditions = [each.but(id=f"{one.id} {at}") for at, each in enumerate(conditions)]
        self.is_down = any(each.down for each in conditions)
        self.is_dead = any(each.dead for each in conditions)
        self.records: list[Record] = [
            one,
            Marks(id=one.id, owner=one.id, counts={**counts}),
            *self.conditions,
        ]
        own = state.applied(Edit(None, each) for each in self.records)
        self.maximums = [maximum(own, one, track.id) for track in state.game.tracks]
        self.timeless = self
        """The same with conditions that never end, which is all one to a roll."""


class Standing(NamedTuple):
    status: Status
    lost: tuple[int, ...]
    """For each resistance."""
    temporary: tuple[int, ...]

    @property
    def who(self) -> str:
        return self.status.one.id

    def left(self, track: int) -> int:
        return self.status.maximums[track] - self.lost[track]

    def with_status(self, status: Status) -> "Standing":
        return Standing(status, self.lost, self.temporary)

    def seen(self, with_wounds: bool) -> "Standing":
        """Returns it without what a roll does not read, so that one answer serves for many."""
        nothing = (0,) * len(self.lost)
        return (
            self.with_status(self.status.timeless)
            if with_wounds
            else Standing(self.status.timeless, nothing, nothing)
        )


def _holds_in_last_lap(state: State, condition: Condition) -> bool:
    """Returns whether its owner's turn begins before the turn with which a condition ends."""
    if condition.anchor == condition.owner:
        return condition.at_end
    return index_of(places(state), condition.owner) < index_of(places(state), condition.anchor)


def _turns_left(state: State, condition: Condition) -> int | None:
    """Returns how many of its owner's turns begin before a condition ends, unless it outlasts any fight."""
    if condition.until_lap is not None:
        turns = (
            condition.until_lap - next_lap_of(state, condition.owner) + _holds_in_last_lap(state, condition)
        )
    elif condition.until_clock is not None:
        seconds = condition.until_clock - state.one(Clock).seconds
        turns = -(-seconds // max(state.game.round_seconds(state), 1))
    else:
        return None
    return max(turns, 0) if turns < MOST_ROUNDS else None


def _counting_down(state: State, condition: Condition) -> Condition:
    bare = condition.but(anchor="", at_end=False, until_clock=None, cause="", dealt_in=0, secret=False)
    return bare.but(until_lap=_turns_left(state, condition))


class Standings:
    """Turns the records of a campaign into standings and back."""

    def __init__(self, state: State) -> None:
        self._state = state
        own = (one for kind in (Wounds, Marks, Condition, DueRoll) for one in state.all(kind))
        self._bare = state.applied([*(Edit(one, None) for one in own), Edit(None, Turn(fight_began=1))])
        self._statuses: dict[Hashable, Status] = {}
        self._changed: dict[Hashable, tuple[Status, Sequence[DueRoll]]] = {}
        self._next_turn: dict[tuple[Status, bool], Status] = {}

    def now(self, one: Combatant) -> Standing:
        state, hurt = self._state, wounds(self._state, one.id)
        conditions = (_counting_down(state, each) for each in state.of(Condition, one.id))
        lost, temporary = (
            tuple(points.get(track.id, 0) for track in state.game.tracks)
            for points in (hurt.lost, hurt.temporary)
        )
        return Standing(self._status(one, marks(state, one.id), conditions), lost, temporary)

    def fresh(self, one: Combatant) -> Standing:
        """Returns a fighter with no wounds or conditions."""
        nothing = (0,) * len(self._state.game.tracks)
        return Standing(self._status(one, {}, ()), nothing, nothing)

    def scene(self, *standings: Standing) -> State:
        """Returns the campaign with these fighters as they stand, for the rules to read."""
        tracks, records = [track.id for track in self._bare.game.tracks], list[Record]()
        for one in standings:
            lost, temporary = (dict(zip(tracks, each, strict=True)) for each in (one.lost, one.temporary))
            records += [
                *one.status.records,
                Wounds(id=one.who, owner=one.who, lost=lost, temporary=temporary),
            ]
        return self._bare.applied(Edit(None, each) for each in records)

    def changed(
        self, standing: Standing, key: Hashable, in_turn: bool, change: Callable[[Draft], object]
    ) -> tuple[Standing, Sequence[DueRoll]]:
        """Returns a fighter after a change that leaves their wounds alone, and the rolls that it makes due.

        `key` names the change, which is made only once for each status. It comes `in_turn` of the fighter.
        """
        old, who = standing.status, standing.who
        if (old, key, in_turn) not in self._changed:
            draft = Draft(self.scene(standing))
            draft.put(Turn(fight_began=1, active=who * in_turn))
            change(draft)
            conditions = (
                each if each in old.conditions else _counting_down(draft, each)
                for each in draft.of(Condition, who)
            )
            status = self._status(draft.get(Combatant, who), marks(draft, who), conditions)
            self._changed[old, key, in_turn] = status, draft.all(DueRoll)
        status, dues = self._changed[old, key, in_turn]
        return standing.with_status(status), dues

    def at_next_turn(self, standing: Standing, is_extra: bool) -> Standing:
        """Returns a fighter with their marks cleared, and their own turn counted off their conditions."""
        old = standing.status
        if (old, is_extra) not in self._next_turn:
            lasting = (
                each.but(until_lap=each.until_lap - 1) if each.until_lap else each
                for each in old.conditions
                if each.until_lap != 0
            )
            self._next_turn[old, is_extra] = self._status(
                old.one, {}, old.conditions if is_extra else lasting
            )
        return standing.with_status(self._next_turn[old, is_extra])

    def _status(self, one: Combatant, counts: Mapping[str, int], conditions: Iterable[Condition]) -> Status:
        unlike = {json.encode(bare): bare for bare in (each.but(id="") for each in conditions)}
        key = one.id, json.encode([one.sheet, counts], order="sorted"), frozenset(unlike)
        if key not in self._statuses:
            status = self._statuses[key] = Status(self._bare, one, counts, list(unlike.values()))
            status.timeless = self._status(
                one, counts, (each.but(until_lap=None) for each in unlike.values())
            )
        return self._statuses[key]
