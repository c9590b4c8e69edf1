"""A campaign's roster, or a blank one, as CSV that reads back as it was."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec import json

from tableside.exchange.cells import as_text
from tableside.exchange.roster import attack_cells
from tableside.exchange.roster.columns import Column, Columns
from tableside.exchange.roster.values import written
from tableside.table.core.combatants import Combatant, wounds
from tableside.table.core.state import State
from tableside.table.people.prepared_rolls import ATTACKS
from tableside.table.people.resistances import reading, track_named


def template(state: State, separator: str = ",") -> bytes:
    columns = Columns(state)
    kept = [f"sheet.{key}" for key in state.game.kept_by_rules]
    blank = (one for one in columns.by_id.values() if not (one.in_play or one.id in kept))
    return _csv([map(columns.header, blank)], separator)


def roster(state: State, separator: str = ",") -> bytes:
    return _csv(_rows(Columns(state)), separator)


def _rows(columns: Columns) -> Iterator[list[str]]:
    yield [columns.header(column) for column in columns.by_id.values()]
    state, attacks = columns.state, dict[bytes, str]()
    for combatant in state.all(Combatant):
        # Finding the words takes a while, and look-alikes have the same.
        if (sheet := json.encode(combatant.sheet)) not in attacks:
            attacks[sheet] = attack_cells.written(state, combatant)
        yield [
            attacks[sheet] if one.field is ATTACKS else _cell(state, combatant, one)
            for one in columns.by_id.values()
        ]


def _cell(state: State, combatant: Combatant, column: Column) -> str:
    """Returns the text of one cell.

    It is empty for what was never typed in, so that the value goes on following its default.
    """
    key, value = column.field.key, column.held_by(combatant)
    if column.kind == "current":
        # In a column of its own, since a spreadsheet makes a date of 12/18.
        is_hurt = wounds(state, combatant.id).lost.get(key)
        value = reading(state, combatant, track_named(state, key)) if is_hurt else None
    elif column.kind == "wound":
        value = state.game.wound_values(state, combatant.id).get(key)
    elif column.kind in ("trait", "number") and key != "hero":
        value = value or None
    return "" if value is None else written(column.field, value)


def _csv(rows: Iterable[Iterable[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(as_text, row) for row in rows)
    # Without the byte order mark, Excel does not take it for UTF-8.
    return text.getvalue().encode("utf-8-sig", "replace")
