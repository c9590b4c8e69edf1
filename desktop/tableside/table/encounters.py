"""Scenes that are prepared before play."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
