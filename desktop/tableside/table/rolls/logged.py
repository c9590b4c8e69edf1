"""Keeps a roll in its log entry, and reads it back."""

from typing import Any

from msgspec import convert, json

from tableside.table.core.log import Entry
from tableside.table.core.messages import Text
from tableside.table.core.state import Draft, State
from tableside.table.rolls.kind import kind_of, next_ask
from tableside.table.rolls.values import Roll


def stored(value: object) -> dict[str, Any]:
    """Returns a roll or its choices just as they will read back from a file."""
    return json.decode(json.encode(value), type=dict[str, Any])


def roll_of(state: State, entry: Entry) -> Roll[Any] | None:
    """Returns the roll that an entry logs, if it logs one."""
    if not (entry.procedure and state.game.can_judge(entry)):
        return None
    if read := state.game.released_rolls.get(entry.procedure):
        roll = read(state, entry)
    else:
        shape: Any = Roll
        roll = convert(entry.inputs, shape[kind_of(state, entry.procedure).choices])
    return roll.but(choices=roll.choices.but(description=entry.result.description))


def inputs_of(roll: Roll[Any]) -> dict[str, Any]:
    """Returns a roll as an entry keeps it: without the description, which the entry's result has."""
    return stored(roll.but(choices=roll.choices.but(description="")))


def holding(entry: Entry, roll: Roll[Any]) -> Entry:
    """Returns the entry with this roll in place of its own. Its words stay as they are."""
    return entry.but(procedure=roll.choices.kind, inputs=inputs_of(roll))


def check_roll(state: State, entry: Entry) -> None:
    """Raises ValueError, LookupError or Refusal unless an entry's roll is complete and can be judged."""
    if roll := roll_of(state, entry):
        kind = kind_of(state, roll.choices.kind)
        if not isinstance(roll.choices, kind.choices) or not roll.choices.sides or next_ask(kind, roll):
            raise ValueError(entry.procedure)
        kind.judge(roll)


def flag(draft: Draft, id: str, why: Text) -> None:
    """Asks the GM to look at an entry again."""
    if entry := draft.entry(id):
        draft.put(entry.but(flag=why))
