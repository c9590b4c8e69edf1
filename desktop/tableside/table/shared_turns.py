"""Look-alikes that act together."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
