"""What a logged roll of a game file is to its consequences: who deals its damage, and what stays secret."""

from tableside.systems.from_file.rolls import secrecy
from tableside.systems.from_file.rolls.consequences import Cause
from tableside.systems.from_file.rolls.judging import REPLACED, Judging
from tableside.table import for_games as table
from tableside.table.for_games import Entry


def source_of(judging: Judging, is_group: bool) -> str:
    """Returns who deals a roll's damage. Where several can roll, that is whoever made them, if anyone did."""
    choices = judging.roll.choices
    if is_group:
        return choices.prepared_as.owner if choices.prepared_as else ""
    return choices.who


def can_change(judging: Judging) -> bool:
    """Returns whether something can still be done about a roll."""
    return not judging.roll.basis.number(REPLACED) and any(map(judging.open_steps, judging.sides))


def cause_of(entry: Entry, judging: Judging, without_outcome: Judging, is_group: bool) -> Cause:
    """Returns a roll as a cause. The acts `without_outcome` are the price of what was done afterwards."""
    roll, is_untold = judging.roll, entry.visibility in table.UNTOLD
    hidden = frozenset(who for who in roll.choices.people if roll.basis.of(who).hidden)
    # What befalls a victim is there for all to see, but a secret roll must not show in its own roller.
    rollers = frozenset(roll.choices.people[: 1 if judging.opposed else None]) - hidden
    # Whether a foe could still do something follows from their sheet, so the players are asked anyway.
    heroes = (at for at in secrecy.in_sight(judging) if roll.person(at).hero)
    is_final = not (can_change(judging) and any(map(judging.open_steps, heroes)))
    return Cause(
        entry.id,
        source_of(judging, is_group),
        secret_for=rollers if is_untold else frozenset(),
        price=frozenset(without_outcome.acts),
        hides_price=is_untold and roll.choices.by not in hidden,
        unseen=hidden,
        is_told=is_final and entry.visibility in table.TOLD,
        is_open=entry.visibility == "public" and secrecy.is_open(judging),
        waits=can_change(judging),
    )
