"""Characters that are kept for later."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
