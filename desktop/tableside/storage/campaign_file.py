"""A campaign on disk, as the table's ledger."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import dropwhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from tableside.i18n import _
from tableside.paths import user_folder
from tableside.storage import backups, errors, recovery_folder
from tableside.storage.backup_file import Backup, holds
from tableside.storage.contents import branches, schema
from tableside.storage.contents.rows import BadRow, as_json, message_from
from tableside.storage.contents.schema import Head, Statement
from tableside.storage.contents.unused_images import unused_images
from tableside.storage.contents.validation import FindGame, Validated, Validator
from tableside.storage.database import Database
from tableside.storage.errors import FAILURES, CampaignError, refusal, worded
from tableside.storage.store import Store, absolute, is_present, write_new
from tableside.storage.stored_log import IMAGE_BYTES, StoredLog
from tableside.table.core import limits
from tableside.table.core.game import Game
from tableside.table.core.log import Entry
from tableside.table.core.messages import Message
from tableside.table.core.records import Change, Edit, Record
from tableside.table.core.state import Refusal
from tableside.table.core.steps import Steps, finish


class _Ready(NamedTuple):
    """A change that is checked and encoded. It holds only while the campaign stands at `head`."""

    change: Change
    head: Head
    position: int
    statements: list[Statement]
    validated: Validated


class CampaignFile(StoredLog):
    """An open campaign file, which saves each change and keeps the history for undo.

    Once it is open, a failing disk never raises: see `trouble`.
    """

    def __init__(self, path: Path, find_game: FindGame) -> None:
        self.notice = ""
        """What the GM should be told once, after opening."""
        self.set_aside: list[Path] = []
        """The campaigns that the notice names, which hold play that this file lacks."""
        self._records: dict[tuple[str, str], Record] = {}
        self._step_names: dict[int, Message | None] = {}
        self._prepared: _Ready | None = None
        self._store = Store(path, find_game, self._live_records)
        try:
            self._validator = Validator(self._store.game)
            self._codec = self._validator.codec
            self._load_records()
            self._tell_of(self._store.start_recovery_copy())
        except BaseException:
            self._store.close()
            raise

    @classmethod
    def create(cls, path: str | os.PathLike[str], game: Game, first: Iterable[Record] = ()) -> Self:
        """Creates a campaign of a game, and opens it.

        `first` is the state that undo ends at. An empty file counts as absent; no other is replaced.
        """
        path = absolute(path)
        contents = schema.saving(
            (Edit(None, one) for one in (*game.first_records(), *first)), Validator(game).codec
        )
        # An empty file with a recovery copy is a campaign that was cut short.
        earlier = next(iter(recovery_folder.copies(path)), None) if is_present(path) else None
        with closing(Database.in_memory(Head.first(game.stored_as), contents)) as database:
            write_new(database, path)
        campaign = cls(path, {game.stored_as: game}.get)
        if earlier and not campaign.notice:
            campaign._tell_of([recovery_folder.set_aside(earlier)])
        return campaign

    @classmethod
    def open(cls, path: str | os.PathLike[str], find_game: FindGame) -> Self:
        path = absolute(path)
        # Files in those folders are replaced and dropped, so play must not go on there.
        if holds(path) and is_present(path):
            return cls.restore(Backup(time.time(), path), user_folder("recovered"), find_game)
        try:
            campaign = cls(path, find_game)
        except CampaignError as error:
            if error.copy_would_help:
                found = backups.of_refused(path)
                error.backups = list(dropwhile(lambda one: not backups.is_good(one, find_game), found))
            raise
        if path.parent == recovery_folder.folder():
            with suppress(CampaignError, OSError):
                campaign.save_as(recovery_folder.recovered_path(path))
                campaign.notice = worded(errors.COPY_OPENED, campaign.path)
        return campaign

    @classmethod
    def restore(cls, backup: Backup, folder: Path, find_game: FindGame) -> Self:
        """Restores a backup as a new file in `folder`, and opens that.

        The backup, and the campaign that it is of, stay as they are.
        """
        if not backups.is_good(backup, find_game):
            raise refusal(errors.BAD_BACKUP, backup.path)
        try:
            path = absolute(recovery_folder.dated_path(folder, backup.campaign_name, backup.taken))
            with closing(Database.open(backup.path)) as database:
                write_new(database, path)
        except FAILURES as error:
            raise refusal(errors.UNWRITABLE, folder, errors.cause(error)) from error
        campaign = cls(path, find_game)
        campaign.notice = f"{worded(errors.COPY_OPENED, path)} {campaign.notice}".strip()
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    def close_in_background(self) -> None:
        self._store.close_in_background()

    @property
    def path(self) -> Path:
        return self._store.path

    @property
    def trouble(self) -> str:
        """Returns a lasting warning, or nothing while all is well. Any read or write may set it."""
        return self._store.trouble

    @property
    def caution(self) -> str:
        """Returns a warning while there is no recovery copy. It does not say whether the file is saved."""
        return self._store.caution

    @property
    def is_read_only(self) -> bool:
        return self._store.is_read_only

    @property
    def only_in_memory(self) -> bool:
        """Returns whether closing now would lose work."""
        return self._store.place == "memory"

    def check_file(self) -> None:
        """Sets `trouble` if the file has gone or been replaced, and ends it if the file is back unchanged."""
        if self._store.return_to_file():
            self._step_names.clear()
        self._store.read("SELECT 1")

    def wait_for_recovery_copy(self) -> None:
        self._store.wait_for_recovery_copy()

    def backups(self) -> list[Backup]:
        return backups.of(self.path, self._store.head)

    def save_copy(self, path: str | os.PathLike[str]) -> None:
        """Writes everything to a new file, and carries on here."""
        path = absolute(path)
        if path == self.path:
            raise refusal(errors.EXISTS, path)
        self._store.copy_to(path)

    def save_as(self, path: str | os.PathLike[str]) -> None:
        """Writes everything to a new file and carries on there. After a CampaignError nothing has changed."""
        path = absolute(path)
        self._store.copy_to(path)
        if path == self.path:  # Its lock must be free.
            self._store.close(back_up=False)
        earlier, self._store = (
            self._store,
            Store(path, {self.game.stored_as: self.game}.get, self._live_records),
        )
        earlier.close_as_saved()
        self._step_names.clear()
        with suppress(CampaignError):
            self._tell_of(self._store.start_recovery_copy())

    def records(self) -> list[Record]:
        return list(self._records.values())

    def prepare(self, change: Change) -> Steps[None]:
        """Checks and encodes a change ahead of its `commit`. Raises Refusal as `commit` would."""
        self._prepared = yield from self._ready_step(change)

    def commit(self, change: Change) -> None:
        """Saves a change in one transaction.

        Raises Refusal for a change that would keep the file from opening again.
        """
        if not change.edits:
            return
        ready, self._prepared = self._prepared, None
        if not (ready and ready.change is change and ready.head == self._store.head):
            ready = finish(self._ready_step(change))
        self._save(ready)

    def undo(self) -> Change | None:
        return self._replay(self.next_undo(), self._store.head.position - 1)

    def redo(self) -> Change | None:
        return self._replay(self.next_redo(), self._store.head.position + 1)

    def next_undo(self) -> Change | None:
        step = self._step(self._store.head.position)
        return step.backwards() if step else None

    def next_redo(self) -> Change | None:
        return self._step(self._store.head.position + 1)

    def undo_name(self) -> Message | None:
        return self._step_name(self._store.head.position)

    def redo_name(self) -> Message | None:
        return self._step_name(self._store.head.position + 1)

    def undone_play(self, limit: int) -> list[branches.Branch]:
        """Returns the stretches of play that were undone and then overwritten, the latest first."""
        return branches.listed(self._store.read, limit)

    def way_back_to(self, branch: int) -> tuple[Change, Callable[[], Change]]:
        """Returns the change that brings undone play back, and the function that saves it.

        Both raise Refusal where that play, or the history on the way to it, is damaged.
        """
        with self._refusing_damage():
            position, now = self._store.head.position, int(time.time())
            switch = branches.switch_to(branch, position, now, self._store.read, self._codec)

        def save() -> Change:
            with self._refusing_damage():
                self._save(finish(self._ready(*switch)))
            return switch.change

        return switch.change, save

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except BadRow as error:
            raise Refusal(_("That play cannot be brought back, because its history is damaged.")) from error

    def sizes_of_undone_images(self) -> list[int]:
        """Returns the bytes of each image that nothing would refer to if undone play were forgotten."""
        names = unused_images(self._store.read, without_branches=True) if self.undone_play(1) else []
        query = "SELECT coalesce(length(data), 0) FROM image WHERE name = ?"
        return [size for name in names for (size,) in self._store.read(query, name)]

    def clear_out_images(self, *, forget_undone_play: bool = False) -> tuple[int, int]:
        """Deletes the images that nothing refers to. Returns how many, and by how many bytes the file shrank.

        Raises Refusal while the file is in trouble, since not all that refers to them may be readable.
        """
        unused = unused_images(self._store.read, without_branches=forget_undone_play)
        if self.trouble:
            raise Refusal(_("No pictures are cleared out while there is a warning about the campaign file."))
        before = self._store.size()
        if unused:
            deleting = [*branches.forgetting_all()] if forget_undone_play else []
            deleting += [("DELETE FROM image WHERE name = ?", (name,)) for name in unused]
            self._store.wait_for_recovery_copy()
            self._store.write(deleting, self._store.head.position, compacts=True)
        return len(unused), max(0, before - self._store.size())

    def add_image(self, data: bytes) -> str:
        if len(data) > IMAGE_BYTES:
            raise Refusal(_("A picture holds at most {most} MB.").format(most=limits.IMAGE_MEGABYTES))
        name = hashlib.sha256(data).hexdigest()
        if not self._store.read("SELECT 1 FROM image WHERE name = ?", name):
            self._store.write([("REPLACE INTO image VALUES (?, ?)", (name, data))], self._store.head.position)
        return name

    def _read(self, query: str, *parameters: str | int) -> list[Any]:
        return self._store.read(query, *parameters)

    def _found_damage(self) -> None:
        self._store.has_bad_rows = True

    def _load_records(self) -> None:
        try:
            with self._store.record_rows() as rows:
                self._records = {(record.KIND, record.id): record for record in self._validator.load(rows)}
        except BadRow as error:
            raise error.refusal(self.path) from error

    def _tell_of(self, set_aside: list[Path]) -> None:
        self.set_aside = set_aside
        self.notice = " ".join(worded(errors.SET_ASIDE, kept) for kept in set_aside)

    def _live_records(self) -> Iterator[Statement]:
        return schema.saving((Edit(None, record) for record in self._records.values()), self._codec)

    def _ready_step(self, change: Change) -> Steps[_Ready]:
        position = self._store.head.position
        step: Iterable[Statement] = ()
        try:
            if undoable := [edit for edit in change.edits if edit.record.UNDOABLE]:
                position += 1
                message_from(name := as_json(change.name))
                step = (
                    *branches.branching_off(self._store.head.revision + 1, position, int(time.time())),
                    schema.adding_step(position, name, self._codec.pack(undoable)),
                )
            return (yield from self._ready(change, position, step))
        except BadRow as error:
            raise Refusal(worded(errors.NOT_KEPT, self.path, str(error))) from error

    def _ready(self, change: Change, position: int, step: Iterable[Statement] = ()) -> Steps[_Ready]:
        head, statements = self._store.head, []
        for statement in schema.saving(change.edits, self._codec):
            statements.append(statement)
            yield
        validated = yield from self._validator.examine(change.edits)
        return _Ready(change, head, position, [*statements, *step], validated)

    def _save(self, ready: _Ready) -> None:
        self._store.write(ready.statements, ready.position)
        self._validator.admit(ready.validated)
        self._step_names.clear()
        for edit in ready.change.edits:
            record = edit.record
            if edit.after is None:
                self._records.pop((record.KIND, record.id), None)
            elif not isinstance(record, Entry):
                self._records[record.KIND, record.id] = record

    def _step(self, number: int) -> Change | None:
        rows = self._store.read("SELECT name, edits FROM step WHERE number = ?", number) if number else []
        try:
            return Change(message_from(rows[0][0]), self._codec.unpack(rows[0][1])) if rows else None
        except BadRow:
            self._store.has_bad_rows = True
            return None

    def _replay(self, change: Change | None, position: int) -> Change | None:
        try:
            if change:
                self._save(finish(self._ready(change, position)))
        except BadRow:
            self._store.has_bad_rows = True
            return None
        return change

    def _step_name(self, number: int) -> Message | None:
        if number not in self._step_names:
            self._step_names[number] = self._read_step_name(number)
        return self._step_names[number]

    def _read_step_name(self, number: int) -> Message | None:
        rows = self._store.read("SELECT name FROM step WHERE number = ?", number) if number else []
        try:
            return message_from(rows[0][0]) if rows else None
        except BadRow:
            self._store.has_bad_rows = True
            return None
