"""The writes that a campaign file missed while it failed, and bringing it up to date when it is back."""

from contextlib import ExitStack
from pathlib import Path

from tableside.storage import errors
from tableside.storage.contents import schema
from tableside.storage.contents.schema import Head, Transaction
from tableside.storage.database import Database
from tableside.storage.errors import FAILURES, CampaignError


class MissedWrites:
    """What has been played since the file at `path`, which stood at `head`, failed with `error`."""

    def __init__(self, path: Path, head: Head, error: Exception) -> None:
        self._path = path
        self._heads = [head]
        self._transactions: list[Transaction] = []
        self._may_be_damaged = not errors.leaves_file_whole(error)
        self._refused: tuple[int, ...] = ()

    def add(self, transaction: Transaction) -> None:
        self._transactions.append(transaction)
        self._heads.append(transaction.after)

    def catch_up(self) -> Database | None:
        """Returns the file, open and with every missed write, if it is back and nobody has changed it.

        It never waits for a file that is busy, since it is tried again and again during play.
        """
        try:
            status = self._path.stat()
            fingerprint = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            if fingerprint == self._refused:
                return None
            with ExitStack() as opened:
                file = Database.open(self._path, patient=False)
                opened.callback(file.close)
                if not self._is_unchanged(file):
                    self._refused = fingerprint
                    return None
                if file.is_read_only():
                    return None
                # A write that was reported as failed may have reached the file after all.
                file.write(*self._transactions[self._heads.index(file.head) :])
                file.set_patient(True)
                opened.pop_all()
                return file
        except (CampaignError, *FAILURES):
            return None

    def _is_unchanged(self, file: Database) -> bool:
        if file.version != schema.FORMAT_VERSION or file.head not in self._heads:
            return False
        return not self._may_be_damaged or file.read("PRAGMA quick_check(1)") == [("ok",)]
