"""What every record passes on its way into or out of a campaign file."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tableside import systems
from tableside.i18n import _
from tableside.storage import errors
from tableside.storage.rows import BadRow, Codec, Row, as_json
from tableside.storage.sizes import Size
from tableside.table.core.log import Entry
from tableside.table.core.records import Edit, Record
from tableside.table.core.state import State
from tableside.table.core.steps import Steps, finish
from tableside.table.soundness import Soundness, Unsound, check_entry, check_given_out


class Validated(NamedTuple):
    """What the validator will hold once some edits are saved."""

    state: State | None
    total: Size
    sizes: dict[tuple[str, str], Size]


class Validator:
    """Follows the live records, and raises BadRow for whatever would leave them too large or unsound."""

    def __init__(self, game_id: str, codec: Codec) -> None:
        self._codec = codec
        self._sizes: dict[tuple[str, str], Size] = {}
        self._total = Size()
        self._state: State | None = None
        # Records that belong to no game are only measured.
        with suppress(KeyError):
            self._state = State(systems.game(game_id))
            self._soundness = Soundness(codec.record_types)

    def load(self, rows: Iterable[Row]) -> list[Record]:
        """Stops reading at the first row that is one too many."""
        records: dict[tuple[str, str], Record] = {}
        # Records can grow as they are read, by the defaults that their rows leave out.
        total = read = Size()
        for row in rows:
            record = self._codec.record(row)
            if isinstance(record, Entry) or records.setdefault((row.kind, row.id), record) is not record:
                raise BadRow(errors.INVALID, record.KIND)
            total = _within_limits(total.plus(Size.of(as_json(record))))
            read = _within_limits(read.plus(Size.of(row.body)))
        self.admit(finish(self.examine([Edit(None, record) for record in records.values()])))
        return list(records.values())

    def examine(self, edits: Sequence[Edit]) -> Steps[Validated]:
        """Before the saving of records that the codec has passed."""
        sizes, total = {}, self._total
        for edit in edits:
            if not isinstance(record := edit.record, Entry):
                key = record.KIND, record.id
                sizes[key] = size = Size.of(as_json(record)) if edit.after else Size()
                total = total.plus(size).plus(self._sizes.get(key, Size()), -1)
                yield
        _within_limits(total)
        try:
            following = self._state and (yield from self._soundness.after(self._state, edits))
        except Unsound as error:
            raise BadRow(errors.INVALID, str(error)) from error
        return Validated(following, total, sizes)

    def admit(self, validated: Validated) -> None:
        """After their saving. Nothing else may have been admitted since they were examined."""
        self._state, self._total = validated.state, validated.total
        for key, size in validated.sizes.items():
            if size.octets:
                self._sizes[key] = size
            else:
                self._sizes.pop(key, None)

    def entry(self, row: Row) -> Entry:
        entry = self._codec.record(row)
        assert isinstance(entry, Entry)
        if self._state:
            try:
                check_entry(self._state, entry)
                check_given_out(self._state, Entry, entry.id)
            except Unsound as error:
                raise BadRow(errors.INVALID, str(error)) from error
        return entry


def _within_limits(total: Size) -> Size:
    try:
        total.check()
    except ValueError as error:
        raise BadRow(errors.INVALID, _("the whole campaign: {fault}").format(fault=error)) from error
    return total
