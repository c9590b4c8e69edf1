"""What games share where damage makes a roll due."""

from msgspec import convert

from tableside.table.core.combatants import Combatant, Condition, DueRoll, resistance
from tableside.table.core.log import Entry
from tableside.table.core.state import Draft, State
from tableside.table.people.resistances import meter_style


def due_of(entry: Entry) -> DueRoll:
    return convert(entry.inputs, DueRoll)


def has_secret_damage(state: State, who: Combatant, track: str) -> bool:
    return resistance(state, who, track) != resistance(state, who, track, shown=True)


def has_secret_target(state: State, who: Combatant, track: str) -> bool:
    """The target follows from the resistance, so it is as secret as that."""
    return meter_style(state, who) != "numbers" or has_secret_damage(state, who, track)


def lift_conditions(draft: Draft, who: str, cause: str) -> None:
    """Those that the log entry `cause` brought."""
    draft.remove(*(one for one in draft.of(Condition, who) if one.cause == cause))
