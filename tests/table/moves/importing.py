"""Rosters that are imported in the midst of play."""

from tableside.table.core.combatants import Combatant
from tableside.table.people.lineup import remove_combatants
from tableside.table.preparation.importing import Character, import_roster


def _hidden(side, how, *others):
    known = {one.id for one in side.state.all(Combatant)}
    traits = {"hidden": True, "alias": side.private.choice(["", "Sailor"])}
    lurker = Character(side.private.choice(["Goblin", "Spy"]), traits=traits, sheet=side.usual_sheet)
    lurkers = [lurker] * side.private.randint(1, 2)
    how(import_roster, [*lurkers, *others], update=False)
    newcomers = [one for one in side.state.all(Combatant) if one.id not in known]
    side.never_seen |= {one.id for one in newcomers if one.hidden}
    return [one.id for one in newcomers if not one.hidden]


def a_roster_arrives(side):
    hero = Character("Dee", traits={"hero": True}, remarks={"Secret: ": side.private.choice(["spy", "heir"])})
    foe = Character("Goblin", traits={"alias": side.open.choice(["", "Sailor"])}, sheet=side.usual_sheet)
    side.public(remove_combatants, _hidden(side, side.public, hero, foe))


def a_hidden_roster_arrives(side):
    _hidden(side, side.secret)


def a_roster_brings_new_notes(side):
    hero = side.private.choice([one for one in side.state.all(Combatant) if one.hero])
    remarks = {"Secret: ": side.private.choice(["spy", "heir"])}
    side.secret(import_roster, [Character(hero.name, hero.number, remarks=remarks)])


PUBLIC = [a_roster_arrives]
SECRET = [a_hidden_roster_arrives, a_roster_brings_new_notes]
