"""What the table needs from the place where a campaign is kept."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from tableside.table.core.log import Entry
from tableside.table.core.messages import Message
from tableside.table.core.records import Change, Record
from tableside.table.core.steps import Steps


class LogReader(Protocol):
    def entry(self, id: str) -> Entry | None: ...

    def entries(self, before: str | None, limit: int) -> list[Entry]:
        """A page of the log, the newest first."""

    def entries_after(self, after: str | None, limit: int) -> list[Entry]:
        """A page of the log, the oldest first."""

    def entries_about(self, subject: str, after: str) -> list[Entry]:
        """Later entries about one combatant, the oldest first."""

    def entries_with(self, phrase: str) -> list[Entry]:
        """Every entry that has a message with this id anywhere in it, the newest first."""

    def stored_text(self, limit: int) -> Iterator[list[str]]:
        """The JSON of each entry, unchecked, so many at a time, the newest first."""

    def image(self, name: str) -> bytes | None: ...


class Ledger(LogReader, Protocol):
    def records(self) -> Iterable[Record]:
        """Every record but the log's."""

    def prepare(self, change: Change) -> Steps[None]:
        """Do the slow part of `commit` ahead of it, and save nothing."""

    def commit(self, change: Change) -> None:
        """Save a change. Its undoable edits, if it has any, become one step of history and end redo."""

    def undo(self) -> Change | None:
        """Save the last step backwards, and return it as applied."""

    def redo(self) -> Change | None: ...

    def next_undo(self) -> Change | None:
        """Returns the change that `undo` would apply, and saves nothing."""

    def next_redo(self) -> Change | None:
        """Returns the change that `redo` would apply, and saves nothing."""

    def undo_name(self) -> Message | None: ...

    def redo_name(self) -> Message | None: ...

    def add_image(self, data: bytes) -> str:
        """Keep an image, and return the hash that names it."""
