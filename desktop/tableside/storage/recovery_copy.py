"""The copy that follows an open campaign on a thread of its own, ready to take over.

Backups are taken from it on that thread: on opening, some time after a change, and on closing.
"""

import os
import queue
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tableside.storage import backups, errors, recovery_folder, schema
from tableside.storage.database import Database, journal_of
from tableside.storage.errors import FAILURES, CampaignError
from tableside.storage.lock import Lock, Taken
from tableside.storage.schema import Head, Transaction

BACKUP_SECONDS = 600.0
"""The time from the first change that no backup has to the next backup."""


class RecoveryCopy:
    """The recovery copy of one open campaign. Raises Taken if another instance is keeping it."""

    def __init__(self, campaign: Path, source: Database) -> None:
        self._path = recovery_folder.copy_path(campaign, source.head)
        self._database: Database | None = None
        self._waiting: queue.Queue[Transaction | None] = queue.Queue()
        self._backups = backups.BackupFolder(campaign, source.head)
        self._made = threading.Event()
        self._locks = ExitStack()
        self._unsaved = recovery_folder.unsaved_path(self._path)
        self.source_is_damaged = False
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        self._locks.enter_context(Lock(self._path))
        self.set_aside = recovery_folder.set_aside_unsaved(campaign, source.head)
        if recovery_folder.is_ahead(self._path, source.head):
            self.set_aside.append(recovery_folder.set_aside(self._path))
        self._thread = threading.Thread(
            target=self._run, args=(source, source.head), name="recovery copy", daemon=True
        )
        self._thread.start()

    def follow(self, transaction: Transaction) -> None:
        self._waiting.put(transaction)

    def wait(self) -> None:
        self._made.wait()
        self._waiting.join()

    def take_over(self, head: Head) -> Database | None:
        """Returns the copy to play on, marked as unsaved and syncing every write.

        Returns None unless it has every change up to `head`.
        """
        if self._stop() != head:
            return None
        try:
            self._locks.enter_context(Lock(self._unsaved))
            return Database.open(self._path.rename(self._unsaved))
        except (Taken, CampaignError, *FAILURES):
            return None

    def discard_unsaved(self) -> None:
        with suppress(OSError):
            self._unsaved.unlink()
            journal_of(self._unsaved).unlink()

    def back_up_for_closing(self) -> None:
        self._join()
        self._back_up()

    def close(self) -> None:
        self._stop()
        self._locks.close()

    def _join(self) -> None:
        if self._thread.is_alive():
            self._waiting.put(None)
            self._thread.join()

    def _stop(self) -> Head | None:
        self._join()
        database, self._database = self._database, None
        if database is None:
            return None
        database.close()
        return database.head

    def _run(self, source: Database, opened_at: Head) -> None:
        try:
            if self._path not in self.set_aside:  # It could not be moved, and must not be written over.
                self._database = self._reuse(opened_at) or self._make(source)
            recovery_folder.prune(self._path.parent)
            self._back_up()
        finally:
            self._made.set()
        self._keep_up()

    def _keep_up(self) -> None:
        due: float | None = None
        while True:
            try:
                # With nothing to back up there is no timeout, so an idle laptop is never woken.
                transaction = self._waiting.get(timeout=due and max(0, due - time.monotonic()))
            except queue.Empty:
                self._back_up()
                due = None
                continue
            if transaction is None:
                self._waiting.task_done()
                return
            self._apply(transaction)
            due = due or time.monotonic() + BACKUP_SECONDS
            self._waiting.task_done()

    def _back_up(self) -> None:
        if self._database:
            self._backups.take(self._database)

    def _reuse(self, head: Head) -> Database | None:
        with suppress(CampaignError, *FAILURES):
            os.utime(self._path)  # Copies are dropped by age.
            database = Database.open(self._path, synced=False)
            if (database.head, database.version) == (head, schema.FORMAT_VERSION) and database.is_sound():
                return database
            database.close()
        return None

    def _make(self, source: Database) -> Database | None:
        try:
            source.copy_to(self._path)
            # Unsynced, so as not to compete with the file for the disk. It is checked before it is reused.
            return Database.open(self._path, synced=False)
        except (CampaignError, *FAILURES) as error:
            self.source_is_damaged = not isinstance(error, CampaignError) and errors.is_damage(error)
            return None

    def _apply(self, transaction: Transaction) -> None:
        # What was written while the copy was being made is in it already.
        if self._database and transaction.after.revision > self._database.head.revision:
            try:
                self._database.write(transaction)
            except FAILURES:
                self._database.close()
                self._database = None
