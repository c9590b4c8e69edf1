"""Which numbers of a game file's roll the players do not know, and what of the roll would tell them."""

from collections.abc import Collection
from typing import Any

from tableside.systems.from_file.rolls.choices import field_of
from tableside.systems.from_file.rolls.judging import Judging, victim_key
from tableside.systems.from_file.rolls.mechanic import Mechanic
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

SECRET = "secret"
"""Among a victim's facts, it says that the players do not know them all."""
SECRET_IN_DICE = "secret in dice"
"""There it says that one which they do not know goes into the dice or the total."""


def are_known(state: State, mechanic: Mechanic, one: Combatant, names: Collection[str]) -> bool:
    """Returns whether these facts are untouched by secrets, and by resistances that have no public number."""
    facts = mechanic.facts
    if facts.read_resistances(names) and table.meter_style(state, one) != "numbers":
        return False
    return facts.of(state, one, names) == facts.of(state, one, names, shown=True)


def victim_marks(state: State, mechanic: Mechanic, one: Combatant) -> dict[str, int]:
    """Returns what a basis notes of a victim's secrets, beside their facts."""
    if one.hero and not one.hidden and are_known(state, mechanic, one, mechanic.victim_names):
        return {}
    shown = mechanic.shows_of_victim
    is_plain = (
        not one.hidden and mechanic.facts.are_in_sight(shown) and are_known(state, mechanic, one, shown)
    )
    return {SECRET: 1, **({SECRET_IN_DICE: 1} if shown and not is_plain else {})}


def is_secret(state: State, mechanic: Mechanic, side: Any, one: Combatant, is_owed: bool) -> bool:
    """Returns whether a secret goes into a side's outcome.

    In a roll that is owed, the secret modifier also stands for the numbers that its cause has set.
    """
    modifiers = (each for each in mechanic.choices.of_a_side if each.kind == "modifier")
    if side.secret_modifier and (is_owed or any(getattr(side, field_of(each)) for each in modifiers)):
        return True
    return not are_known(state, mechanic, one, {*mechanic.deciding, *mechanic.choices.picked(side)})


def has_secret_victim(judging: Judging, index: int) -> bool:
    """Returns whether a side's roll reads facts of its victim that the players do not know."""
    return bool(judging.roll.basis.number(victim_key(judging.victim(index), SECRET)))


def dice_tell_of_victim(judging: Judging, index: int) -> bool:
    """Returns whether a side's dice or total would tell the players a secret of its victim."""
    return bool(judging.roll.basis.number(victim_key(judging.victim(index), SECRET_IN_DICE)))


def is_open(judging: Judging) -> bool:
    """Returns whether the players may know every number that went into a roll."""
    people = map(judging.roll.person, judging.sides)
    return (
        all(one.hero and not (one.hidden or one.secret) for one in people)
        and not any(has_secret_victim(judging, index) for index in judging.sides)
        and not judging.roll.choices.hidden
    )


def has_secret_target(judging: Judging) -> bool:
    return judging.mechanic.target_is_victims and any(has_secret_victim(judging, at) for at in judging.sides)


def has_secret_pool(judging: Judging, index: int, pool: str) -> bool:
    """Returns whether a secret may have gone into how many dice a pool has, or of which size."""
    mechanic = judging.mechanic
    plain = {id for id, one in mechanic.spec.choices.items() if one.kind in ("switch", "option", "dice")}
    read = {name.split()[0] for name in mechanic.procedure.reach[pool]} - plain
    if judging.roll.choices.hidden and mechanic.choices.target and mechanic.choices.target.id in read:
        return True
    is_moved = judging.roll.person(index).secret or (dice_tell_of_victim(judging, index))
    return bool(read) and is_moved


def in_sight(judging: Judging) -> list[int]:
    """Returns the sides that are not hidden."""
    return [index for index in judging.sides if not judging.roll.person(index).hidden]
