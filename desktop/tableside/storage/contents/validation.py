"""The checks that every record passes on its way into or out of a campaign file."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tableside.i18n import _
from tableside.storage import errors
from tableside.storage.contents.rows import BadRow, Codec, Row, as_json
from tableside.storage.contents.sizes import Size
from tableside.table.core.game import Game
from tableside.table.core.log import Entry
from tableside.table.core.records import Edit, Record
from tableside.table.core.state import State
from tableside.table.core.steps import Steps, finish
from tableside.table.dispatcher import record_types
from tableside.table.soundness import Soundness, Unsound, check_entry, check_given_out

FindGame = Callable[[str], Game | None]
"""Returns the game that has an id, or None if there is no such game."""


class Validated(NamedTuple):
    """What the validator will hold once some edits are saved."""

    state: State
    total: Size
    sizes: dict[tuple[str, str], Size]


class Validator:
    """Follows the live records, and raises BadRow for whatever would leave them too large or unsound."""

    def __init__(self, game: Game) -> None:
        self.codec = Codec(record_types(game))
        self._sizes: dict[tuple[str, str], Size] = {}
        self._total = Size()
        self._state = State(game)
        self._soundness = Soundness(record_types(game))

    @property
    def game(self) -> Game:
        return self._state.game

    def load(self, rows: Iterable[Row]) -> list[Record]:
        """Decodes, checks and returns a campaign's records.

        It stops reading at the first row that is one too many.
        """
        records: dict[tuple[str, str], Record] = {}
        # Records can grow as they are read, by the defaults that their rows leave out.
        total = read = Size()
        for row in rows:
            record = self.codec.record(row)
            if isinstance(record, Entry) or records.setdefault((row.kind, row.id), record) is not record:
                raise BadRow(errors.INVALID, record.KIND)
            total = _within_limits(total.plus(Size.of(as_json(record))))
            read = _within_limits(read.plus(Size.of(row.body)))
        self.admit(finish(self.examine([Edit(None, record) for record in records.values()])))
        return list(records.values())

    def examine(self, edits: Sequence[Edit]) -> Steps[Validated]:
        """Checks edits before they are saved. The codec must have passed their records already."""
        sizes, total = {}, self._total
        for edit in edits:
            if not isinstance(record := edit.record, Entry):
                key = record.KIND, record.id
                sizes[key] = size = Size.of(as_json(record)) if edit.after else Size()
                total = total.plus(size).plus(self._sizes.get(key, Size()), -1)
                yield
        _within_limits(total)
        try:
            following = yield from self._soundness.after(self._state, edits)
        except Unsound as error:
            raise BadRow(errors.INVALID, str(error)) from error
        return Validated(following, total, sizes)

    def admit(self, validated: Validated) -> None:
        """Takes in examined edits once they are saved.

        Nothing else may have been admitted since they were examined.
        """
        self._state, self._total = validated.state, validated.total
        for key, size in validated.sizes.items():
            if size.octets:
                self._sizes[key] = size
            else:
                self._sizes.pop(key, None)

    def entry(self, row: Row) -> Entry:
        entry = self.codec.record(row)
        assert isinstance(entry, Entry)
        try:
            check_entry(self._state, entry)
            check_given_out(self._state, Entry, entry.id)
        except Unsound as error:
            raise BadRow(errors.INVALID, str(error)) from error
        return entry


def game_of(game_id: str, find_game: FindGame, path: Path) -> Game:
    """Returns the game of the campaign at `path`. Raises CampaignError if it is unknown."""
    game = find_game(game_id)
    if game is None:
        raise errors.refusal(errors.UNKNOWN_GAME, path, game_id)
    return game


def _within_limits(total: Size) -> Size:
    try:
        total.check()
    except ValueError as error:
        raise BadRow(errors.INVALID, _("the whole campaign: {fault}").format(fault=error)) from error
    return total
