"""Correct's form follows each edit, and the correction is what the form showed."""

from random import Random

import pytest

from tableside import systems
from tableside.table.core import fields
from tableside.table.core.state import Refusal
from tableside.table.dispatcher import demo_records
from tableside.table.rolls.correction_form import correct, correctable
from tests.table.examples import in_memory

ROLLS = {
    "machines-and-sorcery": ["orla dex half climbing vs 17", "party per no skill", "orla vs fenn str"],
    "mechwarrior": ["ketta small arms long range", "nuala stealth vs party perception"],
    "samsara": ["tovin vs reeve duel", "tovin simple vs 3"],
    "enchanted-realms": ["sedge lock-picking vs 15", "party save vs 12", "sedge vs pell"],
}


def played(game_id, line):
    game = systems.game(game_id)
    play = in_memory(game, demo_records(game))
    play.say(line)
    return play, next(one for one in play.table.ledger.entries(None, 9) if one.procedure)


def shown(play, entry, edits=None):
    return {one.key: one.default for one in correctable(play.state, entry, edits)} | (edits or {})


def test_a_sub_attribute_follows_the_skill_unless_it_is_picked_too():
    play, entry = played("enchanted-realms", "sedge lock-picking vs 15")
    (skill,) = (one for one in correctable(play.state, entry) if one.key == "skill")
    edits = {"skill": next(id for id, label in skill.options.items() if "Disarm" in label)}
    assert shown(play, entry, edits)["attribute"] == "logic"
    play.do(correct, entry.id, shown(play, entry, edits | {"attribute": "agility"}))
    assert shown(play, play.entry(entry.id))["attribute"] == "agility"


@pytest.mark.parametrize(("game_id", "line"), [(id, line) for id, lines in ROLLS.items() for line in lines])
def test_any_picks_are_applied_as_they_were_shown_or_are_refused(game_id, line):
    play, entry = played(game_id, line)
    rng, applied = Random(0), 0
    for _ in range(25):
        edits = {}
        try:
            for _ in range(3):
                offered = correctable(play.state, entry, edits)
                one = rng.choice([one for one in offered if isinstance(one, fields.Choice)])
                edits[one.key] = rng.choice([id for id in one.options if id != "nobody"])
            form = correctable(play.state, entry, edits)
            values = {one.key: edits.get(one.key, one.default) for one in form}
            changed = play.do(correct, entry.id, values, rng)
        except Refusal:
            continue
        after = {one.key: one for one in correctable(play.state, play.entry(entry.id))}
        for one in form:
            if isinstance(one, fields.Choice) and one.key in after and after[one.key].options == one.options:
                assert (
                    values[one.key] in (after[one.key].default, "nobody")
                    or values[one.key] not in one.options
                ), (one.key, edits)
        applied += 1
        if changed:
            play.table.undo()
    assert applied > 5
