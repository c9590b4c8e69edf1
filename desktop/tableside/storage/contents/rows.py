"""Records to rows and back, through their upgrades."""

import zlib
from collections.abc import Container, Iterable
from pathlib import Path

import msgspec
from msgspec import Struct, json

from tableside.i18n import _
from tableside.storage import errors
from tableside.storage.contents.sizes import Size, check_json
from tableside.table.core import limits
from tableside.table.core.messages import Message
from tableside.table.core.records import Edit, Record


class Row(Struct, frozen=True):
    kind: str
    id: str
    version: int
    body: str


class _PastRow(Struct, array_like=True):
    """A row inside a step of history, where its JSON is nested instead of quoted."""

    kind: str
    id: str
    version: int
    body: msgspec.Raw


class BadRow(ValueError):
    def __init__(self, template: str, detail: str) -> None:
        super().__init__(detail)
        self._template = template

    def refusal(self, path: Path) -> errors.CampaignError:
        return errors.refusal(self._template, path, str(self))


# Upgrades are handed untrusted fields, so they may trip in any of the ordinary ways.
_MALFORMED = (msgspec.MsgspecError, ValueError, TypeError, LookupError, AttributeError, RecursionError)


def as_json(value: object) -> str:
    try:
        return json.encode(value).decode()
    except UnicodeError as error:  # Half of a surrogate pair, which a clipboard can hold.
        raise BadRow(errors.INVALID, _("a text holds a broken character")) from error


def message_from(text: str) -> Message:
    try:
        check_json(text)
        return json.decode(text, type=Message)
    except _MALFORMED as error:
        raise BadRow(errors.INVALID, str(error)) from error


def deflated(text: bytes) -> bytes:
    return zlib.compress(text)


def inflated(data: bytes) -> str:
    """Returns the JSON of a step. Raises BadRow for one that is damaged or would swell past the limit."""
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(data, limits.STATE_MEGABYTES * 10**6 + 1).decode()
    except (zlib.error, *_MALFORMED) as error:
        raise BadRow(errors.INVALID, str(error)) from error
    if not inflater.eof:
        raise BadRow(errors.INVALID, "step")
    return text


class Codec:
    def __init__(self, record_types: Iterable[type[Record]]) -> None:
        self._types = {record_type.KIND: record_type for record_type in record_types}
        self._packed_last: tuple[bytes, tuple[Edit, ...]] | None = None
        """Spares the undo of a large action from decoding it again."""

    def row(self, record: Record) -> Row:
        row = Row(record.KIND, record.id, record.VERSION, as_json(record))
        # Building a record does not validate it, and one bad row would keep the campaign from opening.
        self.record(row)
        return row

    def record(self, row: Row) -> Record:
        record_type = self._types.get(row.kind)
        if record_type is None:
            raise BadRow(errors.UNKNOWN_KIND, str(row.kind))
        if isinstance(row.version, int) and row.version > record_type.VERSION:
            raise BadRow(errors.NEWER, row.kind)
        try:
            check_json(row.body)
            record = json.decode(_upgraded(row, record_type), type=record_type)
        except _MALFORMED as error:
            raise BadRow(errors.INVALID, f"{row.kind}: {error}") from error
        if record.id != row.id:
            raise BadRow(errors.INVALID, f"{row.kind}: {row.id}")
        return record

    def pack(self, edits: Iterable[Edit]) -> bytes:
        edits = tuple(edits)
        try:
            text = as_json([(self._past_row(edit.before), self._past_row(edit.after)) for edit in edits])
            Size.of(text).check()
        except ValueError as error:
            raise BadRow(errors.INVALID, str(error)) from error
        self._packed_last = deflated(text.encode()), edits
        return self._packed_last[0]

    def unpack(self, data: bytes, kinds: Container[str] | None = None) -> tuple[Edit, ...]:
        """Returns the edits of a step, or with `kinds` only those of such records."""
        if kinds is None and self._packed_last and self._packed_last[0] == data:
            return self._packed_last[1]
        text = inflated(data)
        try:
            Size.of(text).check()
            pairs = json.decode(text, type=list[tuple[_PastRow | None, _PastRow | None]])
            if kinds is not None:
                pairs = [(old, new) for old, new in pairs if (row := old or new) and row.kind in kinds]
            edits = tuple(Edit(self._past_record(old), self._past_record(new)) for old, new in pairs)
        except _MALFORMED as error:
            raise BadRow(errors.INVALID, str(error)) from error
        edits = tuple(edit for edit in edits if edit.before or edit.after)
        if len({(edit.record.KIND, edit.record.id) for edit in edits}) < len(edits):
            raise BadRow(errors.INVALID, "step")
        for edit in edits:
            old, new = edit.before or edit.record, edit.record
            if (old.KIND, old.id) != (new.KIND, new.id) or not new.UNDOABLE:
                raise BadRow(errors.INVALID, f"step: {new.KIND}")
        return edits

    def _past_row(self, record: Record | None) -> _PastRow | None:
        if record is None:
            return None
        return _PastRow(record.KIND, record.id, record.VERSION, msgspec.Raw(json.encode(record)))

    def _past_record(self, row: _PastRow | None) -> Record | None:
        if row is None:
            return None
        return self.record(Row(row.kind, row.id, row.version, bytes(row.body).decode()))


def _upgraded(row: Row, record_type: type[Record]) -> str:
    if row.version == record_type.VERSION:
        return row.body
    if row.version < 1:
        raise ValueError(f"version {row.version}")
    fields = json.decode(row.body, type=dict[str, object])
    for version in range(row.version, record_type.VERSION):
        fields = record_type.upgrade(fields, version)
    return as_json(fields)
