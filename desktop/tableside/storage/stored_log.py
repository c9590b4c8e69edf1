"""Reading a campaign's log and images, whoever has the file open."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from tableside.storage.contents import schema
from tableside.storage.contents.rows import BadRow, Row
from tableside.storage.contents.validation import Validator
from tableside.table.core import limits
from tableside.table.core.game import Game
from tableside.table.core.log import Entry

IMAGE_BYTES = limits.IMAGE_MEGABYTES * 10**6

_ENTRIES = "SELECT id, version, body FROM entry"
_MOST_SKIPPED = 200


class StoredLog(ABC):
    _validator: Validator

    @property
    def game(self) -> Game:
        return self._validator.game

    @abstractmethod
    def _read(self, query: str, *parameters: str | int) -> list[Any]: ...

    @abstractmethod
    def _found_damage(self) -> None: ...

    def entry(self, id: str) -> Entry | None:
        number = schema.entry_number(id)
        if number is None:
            return None
        return next(self._decoded(self._read(f"{_ENTRIES} WHERE id = ?", number)), None)

    def entries(self, before: str | None, limit: int) -> list[Entry]:
        below = schema.LAST_ID if before is None else schema.entry_number(before) or 0
        return self._page("id < ? ORDER BY id DESC", below, limit, _MOST_SKIPPED)

    def entries_after(self, after: str | None, limit: int) -> list[Entry]:
        """Returns a page of later entries, the oldest first.

        It skips any number of damaged entries, since an export must not end at a long run of them.
        """
        return self._page("id > ? ORDER BY id", schema.entry_number(after or "") or 0, limit, schema.LAST_ID)

    def entries_about(self, subject: str, after: str) -> list[Entry]:
        number = schema.entry_number(after)
        query = f"{_ENTRIES} WHERE subject = ? AND id > ? ORDER BY id"
        return list(self._decoded(self._read(query, subject, -1 if number is None else number)))

    def entries_with(self, phrase: str) -> list[Entry]:
        query = f"{_ENTRIES} WHERE instr(body, ?) ORDER BY id DESC"
        return list(self._decoded(self._read(query, f'"{phrase}"')))

    def stored_text(self, limit: int) -> Iterator[list[str]]:
        query = "SELECT id, body FROM entry WHERE id < ? AND typeof(body) = 'text' ORDER BY id DESC LIMIT ?"
        below = schema.LAST_ID
        while rows := self._read(query, below, limit):
            yield [body for _number, body in rows]
            below = rows[-1][0]

    def image(self, name: str) -> bytes | None:
        # SQLite tells a blob's type and length without reading it.
        query = "SELECT CASE WHEN typeof(data) = 'blob' AND length(data) <= ? THEN data END FROM image"
        rows = self._read(f"{query} WHERE name = ?", IMAGE_BYTES, name)
        data: bytes | None = rows[0][0] if rows else None
        if rows and data is None:
            self._found_damage()
        return data

    def _page(self, beyond: str, edge: int, limit: int, most_skipped: int) -> list[Entry]:
        page: list[Entry] = []
        # A short page means the end of the log, so damaged entries are made up for.
        read = 0
        while (wanted := limit - len(page)) > 0 and read - len(page) < most_skipped:
            rows = self._read(f"{_ENTRIES} WHERE {beyond} LIMIT ?", edge, wanted)
            page.extend(self._decoded(rows))
            if len(rows) < wanted:
                break
            edge, read = rows[-1][0], read + len(rows)
        return page

    def _decoded(self, rows: Iterable[tuple[int, int, str]]) -> Iterator[Entry]:
        for number, version, body in rows:
            try:
                entry = self._validator.entry(Row(Entry.KIND, str(number), version, body))
            except BadRow:
                self._found_damage()
            else:
                yield entry
