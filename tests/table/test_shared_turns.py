import pytest

from tableside import systems
from tableside.systems.machines_and_sorcery.reactions import prepare
from tableside.table.core.combatants import marks
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import has_turn, sharing
from tableside.table.people import lineup
from tableside.table.rolls.initiative import INITIATIVE
from tableside.table.time import calls, conditions, initiative, moving, order, stepping_back, turns
from tableside.table.time.shared_turns import look_alikes, share_turn, split_turn
from tests.table.play import Play

THUGS = ["Thug 1", "Thug 2", "Thug 3"]


@pytest.fixture
def cast(play):
    ann, thugs, bob = play.add("Ann", hero=True), play.add("Thug", 3), play.add("Bob", hero=True)
    play.do(share_turn, thugs)
    return ann, thugs, bob


def test_one_next_turn_covers_them_all(play, cast):
    _ann, thugs, bob = cast
    play.fight(2)
    assert all(has_turn(play.state, id) for id in thugs)
    assert say(play.last.result.title) == "Thug ×3: their turn, round 1"
    play.reopen()
    play.next()
    assert play.turn.active == bob
    play.do(split_turn, thugs[2])
    play.next(3)
    assert play.turn.active == thugs[1]


def test_each_members_conditions_and_counts_follow_the_turn_and_come_back(play, cast):
    _ann, thugs, _bob = cast
    play.fight(2)
    play.do(conditions.add_condition, thugs, "dazed", "1 round")
    play.do(prepare, thugs[2], True)
    play.next(2)
    assert [play.conditions(id) for id in thugs] == [["dazed"]] * 3
    play.next()
    assert ([play.conditions(id) for id in thugs], marks(play.state, thugs[2])) == ([[]] * 3, {})
    play.do(stepping_back.previous_turn)
    assert [play.conditions(id) for id in thugs] == [["dazed"]] * 3
    assert marks(play.state, thugs[2])


def test_those_who_cannot_act_are_left_out_and_then_the_whole_turn_is(play, cast):
    _ann, thugs, bob = cast
    play.do(conditions.set_unconscious, thugs[:1], True)
    play.do(lineup.set_away, thugs[1:2], True)
    play.fight(2)
    assert play.turn.active == thugs[2]
    play.do(conditions.set_unconscious, thugs[2:], True)
    play.next(3)
    assert (play.turn.active, play.turn.round) == (bob, 2)


def test_the_turn_lasts_while_any_of_them_is_left(play, cast):
    _ann, thugs, bob = cast
    play.fight(2)
    play.do(lineup.remove_combatants, thugs[:1])
    assert play.turn.active == thugs[1]
    play.next()
    play.do(lineup.remove_combatants, thugs[1:2])
    play.do(stepping_back.previous_turn)
    assert play.turn.active == thugs[2]
    play.do(lineup.remove_combatants, thugs[2:])
    assert (play.turn.active, play.turn.round) == (bob, 1)


def test_they_move_and_are_passed_as_one(play, cast):
    ann, thugs, _bob = cast
    play.do(moving.move, ann, 1)
    assert play.order == [*THUGS, "Ann", "Bob"]
    play.do(moving.move, thugs[1], 2)
    assert play.order == ["Ann", *THUGS, "Bob"]
    play.do(moving.move, thugs[1], 1)
    assert play.order == [*THUGS, "Ann", "Bob"]
    play.do(order.sort_order)
    assert play.order == ["Ann", *THUGS, "Bob"]


def test_joining_a_turn_under_way_begins_it_and_moves_nobody_elses(play):
    first, ann, second = play.add("Thug"), play.add("Ann", hero=True), play.add("Thug")
    play.fight()
    play.do(conditions.add_condition, [ann], "pinned", anchor=second)
    play.do(share_turn, [second, first])
    assert (play.order, play.turn.active, play.conditions(ann)) == (["Thug 1", "Thug 2", "Ann"], first, [])


def test_a_hidden_turn_never_draws_those_in_sight_to_its_place(play):
    hidden, _ann, seen = play.add("Thug", hidden=True), play.add("Ann", hero=True), play.add("Thug")
    play.do(set_house_rule, "open_combat", True)
    play.fight()
    with pytest.raises(Refusal, match="Reveal Thug 1"):
        play.do(share_turn, [hidden, seen])
    play.next()
    before = play.seen
    play.do(share_turn, [hidden, seen])
    assert (play.order, play.seen) == (["Ann", "Thug 1", "Thug 2"], before)


def test_the_players_count_only_those_in_sight(play, cast):
    _ann, thugs, _bob = cast
    play.do(lineup.set_hidden, thugs[:1], True)
    play.do(set_house_rule, "open_combat", True)
    play.fight(2)
    assert say(calls.public_turn(play.state, play.who(play.turn.active))) == "Thug ×2: their turn"


def test_another_alias_is_no_look_alike(play):
    sailors = play.add("Assassin", 2, alias="Sailor")
    play.add("Assassin", alias="Beggar")
    assert [one.id for one in look_alikes(play.state, play.who(sailors[0]))] == sailors


@pytest.mark.parametrize("game_id", ["mechwarrior", "enchanted-realms"])
def test_they_roll_initiative_once(game_id):
    play = Play(systems.game(game_id))
    play.add("Ann", hero=True)
    thugs = play.add("Thug", 3)
    play.do(share_turn, thugs)
    play.do(turns.start_fight)
    play.roll(play.plan(INITIATIVE.proposed(play.state, ())), "=7", "=11")
    assert (play.order, sharing(play.state, play.turn.active)) == ([*THUGS, "Ann"], tuple(thugs))
    assert {initiative.initiative_of(play.state, id) for id in thugs} == {11}
    play.do(initiative.set_initiative, thugs[2], 1)
    assert play.order == ["Ann", *THUGS]
