"""Carries a roll that is set up over to a window that was built again, perhaps around another game."""

from typing import TYPE_CHECKING, cast

from msgspec import ValidationError, convert

from tableside.table.core.combatants import Combatant, DueRoll
from tableside.table.core.state import State
from tableside.table.rolls.logged import stored
from tableside.table.rolls.values import Choices

if TYPE_CHECKING:
    from tableside.systems.from_file.game import FileGame


def carried(choices: Choices, before: State, now: State) -> Choices | None:
    """Returns the choices as the present game holds them, or None if it lacks something that they need."""
    if before.game is now.game:
        return choices
    from tableside.systems.from_file.fitting import still_works

    set_up = stored(choices) | {"kind": choices.kind}
    if not still_works(cast("FileGame", before.game), cast("FileGame", now.game), set_up):
        return None
    kind = next(one for one in now.game.rolls if one.id == choices.kind)
    try:
        found: Choices = convert(set_up, kind.choices)
    except ValidationError:
        return None
    is_gone = any(who and not now.find(Combatant, who) for who in kind.named(found))
    return None if is_gone or (found.owed and not now.find(DueRoll, found.owed)) else found
