"""Checks that are set up before play."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
