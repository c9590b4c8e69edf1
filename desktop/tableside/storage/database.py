"""One SQLite database that holds a campaign: the file, its recovery copy, or memory."""

import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import msgspec

from tableside.storage import errors
from tableside.storage.contents import migrations, schema
from tableside.storage.contents.migrating import Migrating
from tableside.storage.contents.rows import Row
from tableside.storage.contents.schema import Head, Statement, Transaction
from tableside.storage.errors import FAILURES, FileFault
from tableside.storage.renaming import rename
from tableside.table.core import limits
from tableside.table.core.game import Game

_BUSY_SECONDS = 2.0
_PAGES_PER_STEP = 256
# A step of history with its name, and the row's own bytes.
_LONGEST_ROW = (limits.STATE_MEGABYTES + limits.RECORD_MEGABYTES + 1) * 10**6
_LONGEST_STATEMENT = 10_000
DRAFT_SUFFIX = ".tableside-draft"


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


class Database:
    """A connection to one campaign's database.

    Every access first makes sure that the file is still the one that was opened, as it was left.
    """

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self._connection = connection
        self._path = path
        self._identity = path.stat() if path else None
        # The recovery copy is read through this connection, on another thread.
        self._turn = threading.Lock()
        self.head = _stored_head(connection)
        self.version = _pragma(connection, "user_version")
        self.is_shared = False
        """Whether it is only read here, while another process may be playing in it."""

    @classmethod
    def open(cls, path: Path, *, synced: bool = True, patient: bool = True) -> "Database":
        """Opens and checks a database file.

        Raises CampaignError for a file of another program or version, or else one of FAILURES.
        """
        _refuse_foreign_header(path)
        connection = _connect(path, "rw")
        try:
            _set_patient(connection, patient)
            _distrust(connection)
            _check_format(connection, path)
            connection.execute("PRAGMA journal_mode = DELETE")
            connection.execute(f"PRAGMA synchronous = {'EXTRA' if synced else 'OFF'}")
            connection.execute("PRAGMA fullfsync = ON")
            return cls(connection, path)
        except BaseException:
            connection.close()
            raise

    @classmethod
    def in_memory(cls, head: Head, statements: Iterable[Statement]) -> "Database":
        contents = list(statements)
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        connection.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        for table in schema.TABLES:
            connection.execute(table)
        connection.execute("INSERT INTO campaign VALUES (?, ?, ?, ?, ?)", msgspec.structs.astuple(head))
        for statement in contents:
            connection.execute(*statement)
        return cls(connection, None)

    def close(self) -> None:
        self._connection.close()

    def set_patient(self, patient: bool) -> None:
        """Sets whether an access waits a little for a file that another program is using."""
        _set_patient(self._connection, patient)

    def read(self, query: str, *parameters: str | int) -> list[Any]:
        self._check_identity()
        with self._transaction("BEGIN"):
            return self._connection.execute(query, parameters).fetchall()

    @contextmanager
    def record_rows(self) -> Iterator[Iterator[Row]]:
        """Gives the rows of the records one by one, since a stranger's file may hold more than memory."""
        query = "SELECT kind, id, version, body FROM record ORDER BY rowid"
        with self._transaction("BEGIN"), closing(self._connection.execute(query)) as rows:
            yield (Row(*columns) for columns in rows)
            # Past a damaged index a record would be saved twice, and the file would not open again.
            if self._connection.execute("PRAGMA integrity_check(record)").fetchall() != [("ok",)]:
                raise FileFault(errors.CORRUPT)

    def write(self, *transactions: Transaction) -> None:
        """Saves transactions that follow one another: all of them, or none."""
        self._check_identity()
        if self.is_read_only():
            raise FileFault(errors.READ_ONLY)
        head = self.head
        with self._transaction("BEGIN IMMEDIATE"):
            for transaction in transactions:
                if transaction.before != head:
                    raise FileFault(errors.REPLACED)
                for query, alike in groupby(transaction.statements, itemgetter(0)):
                    self._connection.executemany(query, map(itemgetter(1), alike))
                self._connection.execute("INSERT INTO ancestor VALUES (?)", (head.stamp,))
                head = transaction.after
                self._connection.execute(
                    "UPDATE campaign SET revision = ?, stamp = ?, position = ?",
                    (head.revision, head.stamp, head.position),
                )
            self._connection.execute("COMMIT")
            self.head = head
        if any(transaction.compacts for transaction in transactions):
            self.compact()

    def is_read_only(self) -> bool:
        if self._path is None:
            return False
        # The journal goes in the folder. The mode bits count too, since root may write anywhere.
        places = (self._path, self._path.parent)
        marked = places[:1] if os.name == "nt" else places
        return not (
            all(os.access(place, os.W_OK) for place in places)
            and all(place.stat().st_mode & 0o222 for place in marked)
        )

    def size(self) -> int:
        with self._turn:
            return _pragma(self._connection, "page_count") * _pragma(self._connection, "page_size")

    def migrate(self, game: Game) -> None:
        """Brings the database to the current format, all the way or not at all.

        Raises BadRow or one of FAILURES.
        """
        campaign = Migrating(self._connection, game, self.head.position)
        with self._transaction("BEGIN IMMEDIATE"):
            for version in range(self.version, schema.FORMAT_VERSION):
                for work in migrations.MIGRATIONS[version].work:
                    if isinstance(work, str):
                        self._connection.execute(work)
                    else:
                        work(campaign)
            if _tables(self._connection) != set(schema.TABLES):
                raise FileFault(errors.CORRUPT)
            self._connection.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
            self._connection.execute("COMMIT")
        self.version = schema.FORMAT_VERSION

    def compact(self) -> None:
        """Gives the unused room back to the disk. Where that fails, later writes use the room instead."""
        with self._turn, suppress(*FAILURES):
            self._connection.execute("VACUUM")

    def migrated_trial(self, game: Game) -> "Database":
        """Returns a temporary copy in the current format, so that a file which is refused stays untouched."""
        connection = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        try:
            self._connection.backup(connection)
            _distrust(connection)
            trial = Database(connection, None)
            trial.migrate(game)
        except BaseException:
            connection.close()
            raise
        return trial

    def is_sound(self) -> bool:
        """Returns whether the database passes SQLite's check, which reads all of it."""
        with self._turn:
            return _is_sound(self._connection)

    def copy_to(self, path: Path, before_replacing: Callable[[], None] = lambda: None) -> None:
        """Puts a checked, complete copy at `path`, or leaves what is there. Writes may go on meanwhile."""
        draft = path.with_name(f".{secrets.token_hex(6)}{DRAFT_SUFFIX}")
        try:
            with closing(_connect(draft, "rwc")) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                # Each page passes once, and the memory of a larger cache would stay with the process.
                copy.execute("PRAGMA cache_size = 32")
                # Syncing is left to the moments when the source is free.
                copy.execute("PRAGMA synchronous = OFF")
                with self._turn:
                    self._connection.backup(
                        copy, pages=_PAGES_PER_STEP, progress=partial(self._give_way, draft)
                    )
                    expected = self.head
                if not _is_sound(copy):
                    raise FileFault(errors.CORRUPT)
                if _stored_head(copy) != expected:
                    raise FileFault(errors.REPLACED)
            _sync(draft, os.O_RDWR)
            before_replacing()
            # SQLite would play a journal left by an earlier file of this name into the new one.
            journal_of(path).unlink(missing_ok=True)
            rename(draft, path)
            with suppress(OSError):  # Not every system can sync a folder.
                _sync(path.parent, os.O_RDONLY)
        finally:
            with suppress(OSError):
                draft.unlink()

    def salvage(self, source: "Database") -> bool:
        """Takes over the log, history and images that `source` can still read.

        Returns whether that is all of them.
        """
        complete = True
        with suppress(*FAILURES):
            source.set_patient(False)
        for table in ("entry", "step", "image", "ancestor", "branch", "branch_step"):
            try:
                # No check of identity: a deleted file can still be read through its connection.
                with source._transaction("BEGIN"):
                    rows = source._connection.execute(f"SELECT * FROM {table} ORDER BY rowid DESC")
                    columns = ", ".join("?" * len(rows.description))
                    self._connection.executemany(f"REPLACE INTO {table} VALUES ({columns})", rows)
            except FAILURES:
                complete = False
        return complete

    def _give_way(self, draft: Path, status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            # Python would try again for ever.
            raise FileFault(errors.BUSY)
        if remaining:
            self._turn.release()
            try:
                # Bit by bit: one large sync at the end would hold up the campaign's own.
                _sync(draft, os.O_RDWR)
                time.sleep(0.001)
            finally:
                self._turn.acquire()

    def _check_identity(self) -> None:
        if self._path and self._identity and not os.path.samestat(self._path.stat(), self._identity):
            raise FileFault(errors.REPLACED)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._turn:
            # SQLite trusts its cache while the file's count of commits is unchanged, and a copy that was
            # played elsewhere and written over this file can have the same count.
            self._connection.execute("PRAGMA shrink_memory")
            self._connection.execute(begin)
            try:
                if not self.is_shared and _stored_head(self._connection) != self.head:
                    raise FileFault(errors.REPLACED)
                yield
            finally:
                self._connection.rollback()


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite refuses a host in a URI, so a network share's goes into the path.
    address = path.as_uri().removeprefix("file://")
    prefix = "file://" if address.startswith("/") else "file:////"
    return sqlite3.connect(
        f"{prefix}{address}?mode={mode}",
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )


def _set_patient(connection: sqlite3.Connection, patient: bool) -> None:
    connection.execute(f"PRAGMA busy_timeout = {round(_BUSY_SECONDS * 1000) if patient else 0}")


def _distrust(connection: sqlite3.Connection) -> None:
    """Sets a connection up for contents that may come from a stranger."""
    # A bad byte then fails the validation of its row, instead of the whole query.
    connection.text_factory = lambda text: text.decode(errors="surrogateescape")
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_ROW)
    connection.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, _LONGEST_STATEMENT)
    connection.execute("PRAGMA trusted_schema = OFF")
    connection.execute("PRAGMA cell_size_check = ON")


def _refuse_foreign_header(path: Path) -> None:
    """Refuses a file whose header is not a campaign's, before SQLite opens it.

    Merely opening another program's database can change it.
    """
    with path.open("rb") as file:
        header = file.read(100)
    is_sqlite = b"SQLite format 3\0".startswith(header[:16])
    if is_sqlite and len(header) == 100:
        if int.from_bytes(header[68:72], "big") != schema.APPLICATION_ID:
            raise errors.refusal(errors.NOT_OURS, path)
    elif not (header and journal_of(path).exists()):  # A journal may mend a torn header.
        raise FileFault(errors.CORRUPT) if is_sqlite else errors.refusal(errors.NOT_OURS, path)


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _tables(connection: sqlite3.Connection) -> set[str]:
    rows = connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT LIKE 'CREATE TABLE sqlite_stat%'")
    return {sql for (sql,) in rows}


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    pragma = partial(_pragma, connection)
    if pragma("application_id") != schema.APPLICATION_ID:
        raise errors.refusal(errors.NOT_OURS, path)
    if pragma("user_version") > schema.FORMAT_VERSION:
        raise errors.refusal(errors.NEWER, path)
    # An exact match also keeps out triggers and views, which would run a stranger's SQL.
    if _tables(connection) != migrations.tables_of(pragma("user_version")) or path.stat().st_size < pragma(
        "page_count"
    ) * pragma("page_size"):
        raise FileFault(errors.CORRUPT)


def _stored_head(connection: sqlite3.Connection) -> Head:
    rows = connection.execute("SELECT id, game, revision, stamp, position FROM campaign LIMIT 2").fetchall()
    if len(rows) != 1 or tuple(map(type, rows[0])) != (str, str, int, str, int):
        raise FileFault(errors.CORRUPT)
    head = Head(*rows[0])
    in_range = 0 <= head.position <= head.revision < schema.LAST_ID // 2
    if not (in_range and (head.id + head.game + head.stamp).isprintable()):
        raise FileFault(errors.CORRUPT)
    return head


def _is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except FAILURES:
        return False


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
