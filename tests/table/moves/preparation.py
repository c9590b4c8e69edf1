"""The library, encounters and scene notes, as moves of twins.py."""

from tableside.table.core.combatants import Combatant
from tableside.table.core.timeline import sharing
from tableside.table.people import departures, lineup
from tableside.table.preparation import encounters, library, sample_party
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.library import Character
from tableside.table.stage import scenes
from tableside.table.time import shared_turns
from tests.table.shared_moves import from_the_top

_AS_LETTERS = str.maketrans("0123456789", "bcdfghjklm")


def _figure(side, name, alias=""):
    return Character(name=name, alias=alias, sheet=side.moves.secret_sheet(side))


def _prepared(side, **public):
    name, notes = side.private.sample(["Ambush", "Trap", "The traitor strikes"], 2)
    side.secret(encounters.add_encounter, Encounter(name=name, notes=notes, **public))
    return side.state.all(Encounter)[-1].id


def _cast_lurkers(side, id):
    for _line in range(side.private.randrange(2)):
        figure = _figure(side, *side.private.choice([("Goblin", ""), ("Spy", ""), ("Footpad", "Sailor")]))
        count, together = side.private.randint(1, 2), side.private.random() < 0.5
        side.secret(encounters.add_to_cast, id, figure, count, hidden=True, together=together)


def an_encounter_starts(side):
    stay, fight = side.open.random() < 0.5, side.open.random() < 0.5
    id = _prepared(side, title=side.open.choice(["Quay", ""]), fight=fight, foes_stay=stay)
    _cast_lurkers(side, id)
    goblin = Character(name="Goblin", sheet=side.usual_sheet)
    side.secret(encounters.add_to_cast, id, goblin, 2, together=side.open.random() < 0.5)
    _cast_lurkers(side, id)
    # Someone who comes back is another public event than a newcomer, so this name is new.
    name = side.private.choice(["Vess", "Marrow"]) + id.translate(_AS_LETTERS)
    side.secret(encounters.add_to_cast, id, Character(name=name, sheet=side.usual_sheet), alias="Old man")
    before = {one.id for one in side.state.all(Combatant)}
    from_the_top(side, encounters.start_encounter, id)
    for one in departures.departed(side.state):
        side.secret(lineup.remove_combatants, [one.id])
    after = side.state.all(Combatant)
    side.never_seen &= {one.id for one in after}
    side.never_seen |= {one.id for one in after if one.hidden and one.id not in before}
    # The other moves expect everyone to have a turn of their own.
    for one in after:
        if one.id not in before and len(sharing(side.state, one.id)) > 1:
            (side.secret if one.hidden else side.public)(shared_turns.split_turn, one.id)
    if stay:
        side.public(lineup.remove_combatants, [one.id for one in side.foes() if one.id not in before])


def a_hero_arrives_in_a_file(side):
    side.public(library.bring_hero, Character(name="Guest"), False)
    guest = side.state.all(Combatant)[-1].id
    side.secret(
        library.bring_hero,
        Character(name="Guest", counters={"Coins": side.private.randrange(9)}),
        True,
        guest,
    )
    side.public(lineup.remove_combatants, [guest])


def a_sample_party_arrives(side):
    before = side.state.count(Combatant)
    side.public(sample_party.add_sample_party)
    side.public(lineup.remove_combatants, [one.id for one in side.state.all(Combatant)[before:]])


def the_library_is_kept(side):
    side.secret(library.keep_combatant, side.anyone().id)
    side.secret(library.keep_character, _figure(side, "Spy"))
    spy = side.state.all(Character)[-1]
    side.secret(library.add_copies, spy, hidden=True)
    side.never_seen.add(side.state.all(Combatant)[-1].id)
    side.secret(encounters.delete_character, spy.id)


def an_encounter_is_prepared_and_dropped(side):
    id = _prepared(side)
    side.secret(encounters.edit_encounter, id, "title", side.private.choice(["Lair", "Crypt"]))
    side.secret(encounters.delete_encounter, id)


def notes_are_taken(side):
    side.secret(scenes.set_scene_notes, side.private.choice(["Vess lies", "The well is poisoned"]))


PUBLIC = [an_encounter_starts, a_hero_arrives_in_a_file, a_sample_party_arrives]
SECRET = [the_library_is_kept, an_encounter_is_prepared_and_dropped, notes_are_taken]
