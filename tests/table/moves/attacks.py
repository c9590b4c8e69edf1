"""Prepared attacks and tactics, of which the players learn nothing until one is rolled."""

from tableside.table.core.combatants import Combatant
from tableside.table.people.prepared_rolls import TACTICS, prepared_named
from tableside.table.people.sheets import edit_sheet
from tableside.table.preparation import attacks
from tableside.table.rolls.free_dice import Free


def an_attack_is_prepared(side):
    if not (people := side.state.all(Combatant)):
        return
    one, name = side.private.choice(people), side.private.choice(["Poisoned pin", "Garrotte"])
    side.secret(attacks.prepare_attack, one, name, Free(expression=f"d6+{side.private.randrange(30)}"))
    side.secret(edit_sheet, one.id, TACTICS.key, f"Strikes in round {side.private.randrange(9)}")
    side.secret(attacks.rename_attack, one, name, "Last resort")
    assert prepared_named(side.state.get(Combatant, one.id).sheet, "last resort")
    side.secret(attacks.delete_attack, one, "Last resort")


def attacks_are_prepared(side):
    an_attack_is_prepared(side)


PUBLIC = [attacks_are_prepared]
SECRET = [an_attack_is_prepared]
