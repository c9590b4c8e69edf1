import pytest

from tableside.systems.machines_and_sorcery.reactions import prepare
from tableside.table.core.combatants import Condition, marks, party
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Clock, waiting_longest
from tableside.table.people import lineup
from tableside.table.people.chains import Chain
from tableside.table.stage import scenes
from tableside.table.time import calls, conditions, lasting, moving, order, stepping_back, turns
from tableside.table.time.durations import read_seconds, time_of_day
from tests.systems.ms_play import attack, react


def test_scenario_1_removing_the_active_one_passes_the_turn(play):
    a, _b, c = play.heroes("A", "B", "C")
    play.fight(3)
    play.do(lineup.remove_combatants, [c])
    assert (play.turn.active, play.turn.round) == (a, 2)
    play.table.undo()
    assert (play.turn.active, play.turn.round, play.order) == (c, 1, ["A", "B", "C"])


def test_scenario_2_comings_and_goings_leave_the_turn_alone(play):
    a, b, c = play.heroes("A", "B", "C")
    play.fight(2)
    play.do(conditions.add_condition, [b, c], "dazed", "1")
    before = play.state.all(Condition)
    play.add("X", bonus=5)
    play.do(lineup.remove_combatants, [a])
    assert (play.order, play.turn.active, play.state.all(Condition)) == (["X", "B", "C"], b, before)


def test_scenario_3_the_unconscious_are_passed_over_while_their_time_runs(play):
    a, b, c = play.heroes("A", "B", "C")
    play.fight(3)
    play.do(conditions.set_unconscious, [a], True)
    play.do(conditions.set_duration, play.state.all(Condition)[0].id, "2 rounds")
    play.next()
    assert play.turn.active == b
    assert say(lasting.time_left(play.state, play.state.all(Condition)[0])) == "1 round"
    play.do(conditions.set_unconscious, [a, b, c], True)
    play.do(set_house_rule, "open_combat", True)
    play.next()
    assert (play.turn.round, say(play.view.round)) == (3, "Round 3")


def test_scenario_4_senseless_turn_commands_are_refused(play):
    assert not turns.can_go_on(play.state)
    with pytest.raises(Refusal):
        play.next()
    play.heroes("A")
    play.fight()
    assert not stepping_back.can_step_back(play.state)
    with pytest.raises(Refusal):
        play.do(stepping_back.previous_turn)


def test_scenario_5_a_dragged_order_lasts(play):
    first, second = play.add("Guard", 2)
    play.do(moving.move, second, 0)
    play.fight(3)
    play.add("Dog")
    play.reopen()
    assert play.order == ["Guard 2", "Guard 1", "Dog"]
    play.do(order.sort_order)
    assert play.order[0] == play.who(first).label


@pytest.mark.parametrize("leaves", [False, True])
def test_scenario_6_a_condition_ends_on_the_named_turn(play, leaves):
    a, _b, c = play.heroes("A", "B", "C")
    play.fight()
    play.do(conditions.add_condition, [a], "blessed", "round 2", c)
    play.next(4)
    if leaves:
        play.do(lineup.remove_combatants, [c])
    assert play.conditions(a) == ["blessed"]
    play.next()
    assert play.conditions(a) == []


def test_scenario_7_stepping_back_restores_the_turn_but_keeps_damage(play):
    a, b = play.heroes("A", "B")
    play.fight()
    play.do(conditions.add_condition, [b], "dazed", "", b)
    play.do(prepare, b)
    react(play, b, 5)
    play.next()
    assert (play.conditions(b), marks(play.state, b)) == ([], {})
    play.hurt(a, 4)
    play.do(stepping_back.previous_turn)
    assert (play.turn.active, play.conditions(b), play.left(a)) == (a, ["dazed"], 11)
    assert marks(play.state, b) == {"prepared": 1, "reactions": 1}


def test_stepping_back_from_a_foes_turn_does_not_betray_the_fight(play):
    _ann, _foe, bob = play.add("Ann", hero=True), play.add("Foe"), play.add("Bob", hero=True)
    play.fight(2)
    play.do(calls.call_on, bob)
    before = play.view
    play.do(stepping_back.previous_turn)
    assert play.view == before


def test_scenario_9_numbers_are_not_used_again(play):
    play.do(lineup.remove_combatants, [play.add("Goblin", 3)[1]])
    play.reopen()
    play.add("Goblin")
    assert play.order == ["Goblin 1", "Goblin 3", "Goblin 4"]


def test_scenario_10_copies_are_hurt_one_by_one(play):
    rats = play.add("Rat", 5)
    play.hurt(rats[2], 4)
    assert [play.left(rat) for rat in rats] == [15, 15, 11, 15, 15]


def test_scenario_17_one_undo_brings_a_fight_back(play):
    a, b = play.heroes("A", "B")
    play.fight(7)
    play.hurt(b, 3)
    attack(play, a, b)
    before = play.state.records()
    play.do(turns.end_fight)
    play.table.undo()
    assert (play.state.records(), play.turn.round, len(play.state.all(Chain))) == (before, 4, 1)


def test_scenario_32_an_absent_player_is_left_out(play):
    a, b, c = play.heroes("A", "B", "C")
    play.do(lineup.set_away, [b], True)
    play.fight(2)
    assert (play.turn.active, waiting_longest(play.state).id) == (c, a)
    assert [one.name for one in party(play.state)] == [one.name for one in play.view.party] == ["A", "C"]
    play.do(lineup.set_away, [b], False)
    assert (play.turn.active, waiting_longest(play.state).id) == (c, b)


def test_rounds_and_the_gm_move_the_clock(play):
    (a,) = play.heroes("A")
    play.do(set_house_rule, "round_seconds", 60)
    play.do(conditions.add_condition, [a], "lit", "2 min")
    play.do(conditions.add_condition, [a], "tired", "8 h")
    play.fight(3)
    assert (say(time_of_day(play.state.one(Clock).seconds)), play.conditions(a)) == (
        "Day 1, 08:02",
        ["tired"],
    )
    play.do(scenes.next_day)
    assert (say(time_of_day(play.state.one(Clock).seconds)), play.conditions(a)) == ("Day 2, 08:00", [])


@pytest.mark.parametrize("turns_taken", [1, 2])
def test_the_clock_runs_rounds_down_as_they_are_shown(play, turns_taken):
    a, _b = play.heroes("A", "B")
    play.fight(turns_taken)
    play.do(conditions.add_condition, [a], "dazed", "3 rounds")
    play.do(scenes.move_clock, 12)
    assert [say(lasting.time_left(play.state, one)) for one in play.state.all(Condition)] == ["1 round"]
    play.do(scenes.move_clock, 6)
    assert play.conditions(a) == []


@pytest.mark.parametrize(("typed", "seconds"), [("10 min", 600), ("+1 h 30 m", 5400), ("1,5 days", 129600)])
def test_lengths_of_time_are_read(typed, seconds):
    assert read_seconds(typed) == seconds


@pytest.mark.parametrize(
    "how", [{"lasts": "soon"}, {"lasts": "0"}, {"lasts": "round 0"}, {"changes": {"int": 1}}]
)
def test_a_condition_that_makes_no_sense_changes_nothing(play, how):
    people = play.heroes("A")
    with pytest.raises(Refusal):
        play.do(conditions.add_condition, people, "dazed", **how)
    assert play.conditions(people[0]) == []
