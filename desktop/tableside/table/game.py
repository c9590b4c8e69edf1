"""What a game must provide. Shared code is handed one and never asks which it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tableside.table.combatants import Combatant, DueRoll
    from tableside.table.corrections import Procedure
    from tableside.table.fields import Field, Section
    from tableside.table.log import Entry, Visibility
    from tableside.table.messages import Message, Text
    from tableside.table.plans import Plan
    from tableside.table.player_view import Hue
    from tableside.table.records import Record
    from tableside.table.state import Draft, State


@dataclass(frozen=True)
class Track:
    """A resistance: something that damage lowers."""

    id: str
    label: Message
    hue: Hue


class Game(ABC):
    id: str
    title: str
    tracks: Sequence[Track]
    record_types: Sequence[type[Record]] = ()
    house_rules: Sequence[Section] = ()
    procedures: Mapping[str, Procedure] = {}
    """How its log entries are corrected, by `Entry.procedure`."""
    open_combat = True
    hero_visibility: Visibility = "public"

    @abstractmethod
    def round_seconds(self, state: State) -> int: ...

    @abstractmethod
    def attributes(self, state: State) -> dict[str, Text]:
        """What a condition can change: ids and their names."""

    @abstractmethod
    def sheet(self, state: State) -> Sequence[Section]: ...

    @abstractmethod
    def maximum(self, combatant: Combatant, track: str) -> int: ...

    @abstractmethod
    def initiative(self, state: State, combatant: Combatant) -> tuple[int, ...]:
        """The highest acts first. The first number is shown, and the rest break ties."""

    @abstractmethod
    def demo(self, draft: Draft) -> None: ...

    def quick_fields(self, state: State) -> Sequence[Field]:
        """The few sheet fields that are asked for when a throwaway foe is added."""
        return ()

    def new_sheet(self, state: State, given: dict[str, Any]) -> dict[str, Any]:
        return given

    def sheet_values(self, state: State, combatant: Combatant) -> dict[str, Any]:
        """The sheet as its form shows it."""
        return combatant.sheet

    def edited_sheet(self, combatant: Combatant, key: str, value: Any) -> dict[str, Any]:
        return combatant.sheet | {key: value}

    def mark_badges(self, marks: Mapping[str, int]) -> Sequence[Message]:
        """Words for the marks that last until a combatant's next turn."""
        return ()

    def due_plan(self, state: State, due: DueRoll) -> Plan:
        """Only a game that makes rolls due is asked."""
        raise LookupError(f"{self.id} makes no rolls due")

    # A game overrides the hooks that it needs.

    def damage_taken(self, draft: Draft, entry: Entry) -> None:
        return

    def damage_corrected(self, draft: Draft, entry: Entry, who: str, more: int) -> None:
        """`who` has turned out to take `more` (or less) from `entry`, which is as it now stands."""
        return

    def round_started(self, draft: Draft) -> None:
        return

    def clock_moved(self, draft: Draft, seconds: int) -> None:
        return

    def scene_started(self, draft: Draft) -> None:
        return
