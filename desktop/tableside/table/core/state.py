"""The campaign as it stands, and the draft in which an action changes it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, ClassVar, TypeVar, cast

from msgspec import Meta

from tableside.table.core.log import Entry
from tableside.table.core.messages import Message
from tableside.table.core.records import Attached, Edit, Record

if TYPE_CHECKING:
    from tableside.table.core.game import Game
    from tableside.table.core.ledger import LogReader

R = TypeVar("R", bound=Record)
A = TypeVar("A", bound=Attached)
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Message])

ACTIONS: list[Callable[..., Message]] = []
"""The secrecy test checks that it plays every one of these."""


def action(function: F) -> F:
    """Marks a function that changes a draft and returns the name of that change."""
    ACTIONS.append(function)
    return function


class Refusal(Exception):
    """An action that cannot be taken, with the reason in the GM's words."""


class Serial(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "serial"

    last: Annotated[int, Meta(ge=0)] = 0


class _OfOneKind:
    """The records of one kind. States share them, and their indexes, until that kind changes."""

    def __init__(self, records: dict[str, Record]) -> None:
        self.records = records

    @cached_property
    def ordered(self) -> tuple[Record, ...]:
        return tuple(sorted(self.records.values(), key=lambda record: (len(record.id), record.id)))

    @cached_property
    def by_owner(self) -> dict[str, list[Record]]:
        index = defaultdict(list)
        for record in self.ordered:
            index[cast(Attached, record).owner].append(record)
        return dict(index)


_EMPTY = _OfOneKind({})


class State:
    def __init__(self, game: Game, records: Iterable[Record] = ()) -> None:
        self.game = game
        self._kinds: dict[type[Record], _OfOneKind] = {}
        self._apply(Edit(None, record) for record in records)

    def _apply(self, edits: Iterable[Edit]) -> None:
        changed: dict[type[Record], dict[str, Record]] = {}
        for edit in edits:
            kind = type(edit.record)
            if kind is Entry:
                continue
            if kind not in changed:
                changed[kind] = dict(self._kinds.get(kind, _EMPTY).records)
            if edit.after is None:
                changed[kind].pop(edit.record.id, None)
            else:
                changed[kind][edit.after.id] = edit.after
        self._kinds = self._kinds | {kind: _OfOneKind(records) for kind, records in changed.items()}
        if any(kind in changed for kind in self.game.follows):
            self.game = self.game.in_force(self)

    def applied(self, edits: Iterable[Edit]) -> State:
        following = State(self.game)
        following._kinds = self._kinds
        following._apply(edits)
        return following

    def find(self, kind: type[R], id: str) -> R | None:
        return cast("R | None", self._kinds.get(kind, _EMPTY).records.get(id))

    def get(self, kind: type[R], id: str) -> R:
        record = self.find(kind, id)
        if record is None:
            raise KeyError(f"no {kind.KIND} {id}")
        return record

    def one(self, kind: type[R]) -> R:
        """The only record of a kind, or its defaults."""
        return self.find(kind, "") or kind()

    def all(self, kind: type[R]) -> Sequence[R]:
        """The oldest first."""
        return cast("Sequence[R]", self._kinds.get(kind, _EMPTY).ordered)

    def count(self, kind: type[Record]) -> int:
        return len(self._kinds.get(kind, _EMPTY).records)

    def of(self, kind: type[A], owner: str) -> Sequence[A]:
        return cast("Sequence[A]", self._kinds.get(kind, _EMPTY).by_owner.get(owner, ()))

    def records(self) -> list[Record]:
        kinds = sorted(self._kinds, key=lambda kind: kind.KIND)
        return [record for kind in kinds for record in self.all(kind)]


def derived_from(*kinds: type[Record]) -> Callable[[Callable[[State], T]], Callable[[State], T]]:
    """Keeps a function's answer until one of these kinds changes. It is shown no other records."""

    def keep(derive: Callable[[State], T]) -> Callable[[State], T]:
        @lru_cache(maxsize=2)
        def kept(game: Game, *groups: _OfOneKind) -> T:
            part = State(game)
            part._kinds = dict(zip(kinds, groups, strict=True))
            return derive(part)

        return lambda state: kept(state.game, *(state._kinds.get(kind, _EMPTY) for kind in kinds))

    return keep


class Draft(State):
    """A state that an action writes to. Nothing is kept unless the action returns."""

    def __init__(self, state: State, log: LogReader | None = None) -> None:
        super().__init__(state.game)
        self._kinds = state._kinds
        self._log = log
        self.answers: Mapping[str, str] = {}
        """What the GM has chosen for the players to read, by the typed text that was held."""
        self._edits: dict[tuple[type[Record], str], Edit] = {}

    def new_id(self) -> str:
        """One rising sequence names every record, so an id also tells what came first."""
        return str(self.put(Serial(last=self.one(Serial).last + 1)).last)

    def new_ids(self, count: int) -> list[str]:
        last = self.one(Serial).last
        if count:
            self.put(Serial(last=last + count))
        return [str(last + 1 + place) for place in range(count)]

    def put(self, record: R) -> R:
        self.put_all([record])
        return record

    def put_all(self, records: Iterable[Record]) -> None:
        """Each at most once. One by one, every record would copy all of its kind."""
        self._write((type(record), record.id, record) for record in records)

    def remove(self, *records: Record) -> None:
        self._write((type(record), record.id, None) for record in records)

    def remove_with_attached(self, owner: Record) -> None:
        for kind in self._kinds:
            if issubclass(kind, Attached):
                self.remove(*self.of(kind, owner.id))
        self.remove(owner)

    def _write(self, writes: Iterable[tuple[type[Record], str, Record | None]]) -> None:
        steps = []
        for kind, id, record in writes:
            current = self.entry(id) if kind is Entry else self.find(kind, id)
            if current != record:
                steps.append(step := Edit(current, record))
                earlier = self._edits.get((kind, id))
                self._edits[kind, id] = Edit(earlier.before, record) if earlier else step
        self._apply(steps)

    def entry(self, id: str) -> Entry | None:
        if (Entry, id) in self._edits:
            return cast("Entry | None", self._edits[Entry, id].after)
        return self._log.entry(id) if self._log else None

    def entries_about(self, subject: str, after: str) -> list[Entry]:
        saved = self._log.entries_about(subject, after) if self._log else []
        return [self.entry(entry.id) or entry for entry in saved]

    def edits(self) -> tuple[Edit, ...]:
        return tuple(edit for edit in self._edits.values() if edit.before != edit.after)
