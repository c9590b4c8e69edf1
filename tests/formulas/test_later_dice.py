"""Rolls whose later dice depend on the earlier ones, or on a push."""

import pytest

from tableside.dice import DiceError
from tableside.systems.from_file.game import game_from
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.view_text import story_in_words
from tableside.table.dispatcher import demo_records
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.kind import kind_of
from tableside.table.rolls.rolling import throws_for
from tests.table.examples import in_memory

GAME = """format = 1
name = "Sixes"
resistances.hp = 9
lists.skills.entries.healing = 0
figures.ann.hero = true
figures.orc = {}

[rolls.check]
opposed = { compare = "total" }
choices.skill = { kind = "sheet", from = "skills" }
pools.first = "3d6"
pools.second = { count = "push * count(first, < 6)", sides = 6 }
total = "count(first, 6) + count(second, 6)"
outcomes.success = "total >= 1"
outcomes.failure = {}

[rolls.strike]
victim = true
total = "3d6"
values.margin = "12 - total"
shows = "margin"
pools.defence = { count = "if(margin >= 0, 3, 0)", sides = 6 }
outcomes.miss = { when = "margin < 0", rank = -2 }
outcomes.dodged = { when = "defence <= 8", rank = -1 }
outcomes.hit = { rank = 1, effects = { damage = "d6" } }

[rolls.shove]
victim = true
total = "d6"
outcomes.hit = { when = "total > 2", effects = { roll = "soak", with = { blow = "total" } } }
outcomes.miss = {}

[rolls.soak]
tab = false
choices.blow = "number"
total = "d4"
outcomes.hurt.effects = { damage = "blow - total" }

[afterwards.push]
rolls = ["check", "shove"]
when = "push = 0"
"""


@pytest.fixture
def play():
    return in_memory(game := game_from(GAME), demo_records(game))


def plan(play, kind):
    """Returns Ann's roll, at the orc if it has a victim."""
    ann, orc = (one.id for one in play.state.all(Combatant))
    choices = kind_of(play.state, kind).proposed(play.state, [ann])
    return play.plan(choices.but(victims=(orc,) * (kind == "strike")))


@pytest.mark.parametrize(("first", "failure"), [("6 2 3", "0"), ("1 2 3", "125/216")])
def test_the_odds_of_a_push_count_the_dice_that_stay(play, first, failure):
    assert play.say(f"ann check {first}", "push")["chances"]["failure"] == failure


def test_a_pool_without_dice_takes_no_number_and_has_no_field(play):
    assert "Orc 6 6 6 = 3" in play.say("ann check vs orc 1 2 3 6 6 6")["did"]
    assert [ask.dice for ask in plan(play, "check").fields] == ["3d6"]
    assert play.say("ann check 6 6 1", "push 6")["total"] == 3


@pytest.mark.parametrize("dice", ["3 3 3 5 5 5 4", "3 3 3 15 4", "9 5 5 5 4", "9 15 4"])
def test_each_throw_is_typed_as_its_dice_or_as_their_sum(play, dice):
    assert play.say(f"ann strike orc {dice}")["people"]["Orc"]["resistances"] == {"hp": 5}


def test_dice_that_are_not_thrown_are_refused_and_never_dropped(play):
    with pytest.raises(Refusal, match="more dice"):
        play.say("ann strike orc 6 6 6 2 2 2")
    strike = plan(play, "strike")
    typed = dict(zip((ask.key for ask in strike.fields), ["18", "6"], strict=False))
    with pytest.raises(DiceError, match="not thrown"):
        throws_for(play.state, strike.kind, strike.roll, typed, play.table.rng)


def test_only_the_dice_of_the_total_stand_beside_it(play):
    did = play.say("ann strike orc 3 3 3 3 2 2")["did"]
    assert did.endswith("3 3 3 = 9, Dodged · Margin 3 · Defence 3 2 2")
    assert "Dodged" in story_in_words(play.view.stories[0])
    assert "Defence" not in play.record


def test_a_roll_is_final_once_the_one_that_it_called_for_is_made(play):
    assert play.say("ann shove orc 5", "2")["people"]["Orc"]["resistances"] == {"hp": 6}
    with pytest.raises(Refusal):
        play.say("ann push")
    shove = next(one for one in play.table.ledger.entries(None, 9) if one.procedure == "shove")
    play.do(correct, shove.id, {"dice": "6"})
    assert "check what followed" in say(play.entry(shove.id).flag)
    assert kind_of(play.state, "soak").waiting(play.state, ()) is None


def test_a_skill_called_healing_is_rolled_unless_the_line_begins_with_it(play):
    assert play.say("ann healing")["outcome"] in ("success", "failure")
    assert play.say("damage ann 3", "healing ann 2")["people"]["Ann"]["resistances"] == {"hp": 8}
