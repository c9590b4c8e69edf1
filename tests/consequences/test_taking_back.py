"""What the outcomes and the rules of a game file do, and that every change of mind moves it exactly."""

import pytest

from tableside.table.core.combatants import Condition, DueRoll
from tableside.table.people import lineup, resistances
from tableside.table.people.sheets import edit_sheet
from tests.table.play import harm

DOWN = "unconscious"


def test_a_hit_corrected_to_a_miss_and_back(play):
    id = play.line("ann attacks orc 15 4")
    assert play.stands(play.orc) == (6,)
    play.correct(id, dice="3")
    assert (play.stands(play.orc), play.owed) == ((10,), [])
    play.correct(id, dice="12")
    assert (play.stands(play.orc), play.owed) == ((10,), ["damage"])
    play.line("5")
    assert (play.stands(play.orc), play.owed) == ((5,), [])


def test_a_hit_ruled_critical_rolls_its_damage_anew_and_brings_its_condition(play):
    id = play.line("ann attacks orc 15 4")
    play.rule(id, "critical")
    assert play.stands(play.orc) == (10, "dazed")
    assert [one.set_up["dice"] for one in play.state.all(DueRoll)] == ["2d6"]
    play.rule(id, "miss")
    assert (play.stands(play.orc), play.owed) == ((10,), [])


def test_a_correction_that_changes_no_outcome_keeps_the_damage(play):
    play.correct(play.line("ann attacks orc 15 4"), dice="16")
    assert (play.stands(play.orc), play.owed) == ((6,), [])


def test_another_victim_takes_the_same_blow_through_their_own_armour(play):
    play.do(edit_sheet, play.rat, "armour", 1)
    play.line("damage orc hp 7")
    id = play.line("ann attacks orc 15 4")
    assert play.stands(play.orc) == (0, "dead")
    play.correct(id, victims=play.rat)
    assert (play.stands(play.orc), play.stands(play.rat)) == ((3,), (7,))


def test_a_save_that_now_passes_is_halved(play):
    id = play.line("ann bob dodge half 3 4")
    play.line("6")
    assert (play.stands(play.ann), play.stands(play.bob)) == ((4,), (4,))
    play.rule(id, "success", key="1")
    assert (play.stands(play.ann), play.stands(play.bob), play.owed) == ((4,), (7,), [])


def test_a_save_that_now_fails_shares_the_throw_of_the_others(play):
    id = play.line("ann bob dodge 3 14")
    play.line("6")
    play.rule(id, "failure", key="1")
    assert (play.stands(play.ann), play.stands(play.bob), play.owed) == ((4,), (4,), [])


def test_a_counter_follows_the_outcome_and_the_roller(play):
    id = play.line("ann check 3")
    assert play.counter(play.ann, "lessons") == 1
    play.correct(id, who=play.bob)
    assert [play.counter(who, "lessons") for who in (play.ann, play.bob)] == [0, 1]
    play.rule(id, "success")
    assert play.counter(play.bob, "lessons") == 0


def test_a_first_blow_corrected_makes_the_next_one_the_fall(play):
    first = play.line("damage ann hp 10")
    second = play.line("damage ann hp 6")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((0, DOWN), 1)
    play.correct(first, amount="5")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((0, DOWN), 0)
    assert play.entry(second).card.beat == "fall"
    play.correct(first, amount="1")
    assert play.stands(play.ann) == (3,)


def test_a_first_blow_corrected_takes_back_a_death_three_blows_later(play):
    first = play.line("damage ann hp 10")
    play.line(*["damage ann hp 2"] * 3)
    assert play.stands(play.ann) == (0, "dead")
    play.correct(first, amount="9")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((0, DOWN), 2)
    play.correct(first, amount="10")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((0, "dead"), 2)


def test_a_blow_on_the_dead_kills_once_the_first_is_corrected(play):
    first = play.line("damage orc hp 10")
    play.step(harm, [play.orc], "hp", 6)
    play.correct(first, amount="5")
    assert play.stands(play.orc) == (0, "dead")


def test_healing_corrected_to_nothing_leaves_them_down_with_their_count(play):
    play.line("damage ann hp 10", "damage ann hp 1")
    id = play.line("heal ann hp 4")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((4,), 0)
    play.correct(id, amount="0")
    assert (play.stands(play.ann), play.counter(play.ann, "strikes")) == ((0, DOWN), 1)


def test_a_fall_corrected_away_does_not_come_back_with_the_healing_after_it(play):
    id = play.line("damage ann hp 10")
    play.line("heal ann hp 4")
    play.correct(id, amount="5")
    assert play.stands(play.ann) == (9,)


def test_an_ended_condition_comes_back_as_it_was(play):
    play.line("ann is dazed for 1 h secret")
    before = play.state.of(Condition, play.ann)
    id = play.line("ann focus 5")
    assert play.stands(play.ann) == (10,)
    play.rule(id, "failure")
    assert play.state.of(Condition, play.ann) == before
    assert play.stands(play.ann) == (9, "dazed")


def test_overflow_follows_a_correction(play):
    id = play.line("damage ann 7")
    assert (play.left(play.ann, "ward"), play.stands(play.ann)) == (0, (7,))
    play.correct(id, amount="9")
    assert play.stands(play.ann) == (5,)
    play.correct(id, amount="3")
    assert (play.left(play.ann, "ward"), play.stands(play.ann)) == (1, (10,))
    play.correct(id, amount="14", who=play.orc)
    assert (play.left(play.ann, "ward"), play.stands(play.orc)) == (4, (0, "dead"))


def test_a_roll_that_damage_calls_for_follows_a_correction(play):
    id = play.line("damage ann hp 7")
    play.correct(id, amount="8")
    assert [one.set_up["target"] for one in play.state.all(DueRoll)] == [8]
    play.correct(id, amount="2")
    assert play.owed == []
    play.correct(id, amount="9")
    made = play.line("ann endure 8")
    assert (play.stands(play.ann), play.owed, play.entry(made).parent) == ((1, "dazed"), [], id)


def test_pushing_takes_back_the_first_outcome_and_costs_its_price(play):
    play.do(edit_sheet, play.ann, "luck", 1)
    play.line("ann check 3")
    id = play.line("ann push 15")
    assert [play.counter(play.ann, one) for one in ("lessons", "luck")] == [0, 0]
    assert play.left(play.ann, "ward") == 3
    play.rule(id, "failure")
    assert [play.counter(play.ann, one) for one in ("lessons", "luck")] == [1, 0]
    assert play.left(play.ann, "ward") == 3


def test_pushing_a_hit_takes_back_its_damage(play):
    play.do(edit_sheet, play.ann, "luck", 1)
    play.line("ann attacks orc 15", "4", "ann push 2")
    assert (play.stands(play.orc), play.owed) == ((10,), [])


def test_damage_that_waits_can_be_skipped(play):
    play.line("ann attacks orc 15")
    assert "Ann, roll for damage" in play.screen
    play.step(resistances.spare, play.state.all(DueRoll)[0].id)
    assert (play.stands(play.orc), play.owed) == ((10,), [])


@pytest.mark.parametrize("line", ["bob reacts cancel check 15", "scene: Later", "remove bob", "remove ann"])
def test_damage_that_waits_lapses(play, line):
    play.line("ann attacks bob 15")
    assert play.owed == ["damage"]
    play.line(line)
    assert play.owed == []


@pytest.mark.parametrize("leaving", ["ann", "bob"])
def test_the_rest_of_a_group_still_take_damage_when_one_is_removed(play, leaving):
    id = play.line("ann bob dodge 3 4")
    play.step(lineup.remove_combatants, [getattr(play, leaving)])
    play.line("6")
    staying = play.bob if leaving == "ann" else play.ann
    assert play.stands(staying) == (4,)
    play.rule(id, "success", key=str(int(leaving == "ann")))
    assert play.stands(staying) == (10,)


def test_a_roll_is_due_each_turn_until_its_state_is_over(play):
    play.line("damage ann hp 10", "fight")
    play.next(4)
    assert play.owed == ["linger"]
    id = play.line("ann linger 15")
    play.next(4)
    assert (play.stands(play.ann), play.owed) == ((0, "stable", DOWN), [])
    play.rule(id, "failure")
    play.next(4)
    assert (play.stands(play.ann), play.owed) == ((0, DOWN), ["linger"])
    play.line("heal ann hp 1")
    assert play.owed == []
