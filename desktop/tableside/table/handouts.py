"""Pictures and text for the players."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
