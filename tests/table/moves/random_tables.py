"""Random tables, and what an encounter holds, for twins.py."""

from tableside.table.preparation import attachments, encounters
from tableside.table.preparation.encounters import Encounter
from tableside.table.preparation.random_tables import kept, rolling
from tableside.table.rolls.free_dice import FREE_DICE
from tableside.table.stage import handouts, reveals
from tableside.table.stage.handouts import Handout


def _kept(side, text):
    name = kept.free_name(side.state, side.private.choice(["Traps", "Traitors"]))
    side.secret(kept.keep_table, name, text)
    return kept.own_named(side.state, name)


def a_table_is_rolled_on(side):
    table = _kept(side, side.private.choice(["1-3 2d4 wolves\n4 [Names]", "Fog\nHail"]))
    side.secret(rolling.roll_on_table, table, side.private, side.private.choice(["", "2"]))
    side.secret(kept.delete_table, table.id)


def a_tables_result_is_revealed(side):
    rows = ["A bell tolls", *["Nothing"] * side.private.randint(0, 5)]
    side.secret(rolling.roll_on_table, _kept(side, "\n".join(rows)), side.private, "1")
    side.public(reveals.reveal, side.play.last.id)


def an_encounter_gets_attachments(side):
    side.secret(encounters.add_encounter, Encounter(name=side.private.choice(["Trap", "Lair"])))
    id = side.state.all(Encounter)[-1].id
    side.secret(attachments.attach_new_handout, id, Handout(text="It was the cook."))
    dice = FREE_DICE.proposed(side.state, [""]).but(expression=side.private.choice(["d6", "2d8"]))
    side.secret(attachments.attach_new_check, id, "Falling stones", dice)
    handout = side.state.all(Handout)[-1].id
    side.secret(attachments.detach, id, handout)
    side.secret(attachments.attach, id, handout)
    side.secret(handouts.delete_handout, handout)


PUBLIC = [a_tables_result_is_revealed]
SECRET = [a_table_is_rolled_on, an_encounter_gets_attachments]
