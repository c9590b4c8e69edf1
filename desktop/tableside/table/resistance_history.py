"""How resistances rose and fell."""

from tableside.table.records import Record

RECORDS: tuple[type[Record], ...] = ()
