"""A save in which each has their own advantage and modifier, and scenario 75."""

import pytest

from tableside import systems
from tableside.systems.enchanted_realms import tasks
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import Clock
from tableside.table.rolls.correction_form import correct, correctable
from tableside.table.rolls.logged import roll_of
from tests.table.play import Play


@pytest.fixture
def play():
    table = Play(systems.game("enchanted-realms"))
    table.say("add hero Ann", "add hero Bob", "add hero Cy")
    return table


def edges(play):
    entry = next(one for one in play.table.ledger.entries(None, 9) if one.procedure)
    sides = roll_of(play.state, entry).choices.sides
    return [(side.advantage - side.disadvantage, side.modifier) for side in sides]


def running(play):
    return [(say(one.label), tasks.seconds_left(play.state, one)) for one in tasks.soonest_first(play.state)]


@pytest.mark.parametrize(
    ("line", "each"),
    [
        ("party save will bob adv", [(0, 0), (1, 0), (0, 0)]),
        ("party save will +1 ann dis cy adv +2", [(-1, 1), (0, 1), (1, 3)]),
        ("party save ann bob adv", [(1, 0), (1, 0), (0, 0)]),
        ("party save adv cy dis", [(1, 0), (1, 0), (0, 0)]),
        ("ann adv bob +2 save", [(1, 0), (0, 2)]),
        ("ann bob save bob adv", [(0, 0), (1, 0)]),
        ("ann bob adv +1 save", [(1, 1), (1, 1)]),
        ("save adv ann bob", [(1, 0), (1, 0)]),
    ],
)
def test_each_has_their_own_advantage_and_modifier_in_a_save(play, line, each):
    play.say(line)
    assert edges(play) == each


def test_a_name_after_its_word_is_refused(play):
    with pytest.raises(Refusal, match="put that name before it"):
        play.say("party save adv bob")


def test_real_dice_go_to_each_pool_and_one_side_can_be_corrected(play):
    play.say("party save vs 12 bob adv 11 3 12 10")
    assert [row.total for row in play.last.result.rolls] == [11, 12, 10]
    assert "Cy 10 + 2 = 12 vs 12, Resisted" in play.say("correct cy +2")["did"]
    assert edges(play) == [(0, 0), (1, 0), (0, 2)]


def test_correct_offers_advantage_and_the_modifier_for_all_and_for_each(play):
    play.say("party save vs 12 11 12 10")
    id = play.last.id
    play.do(correct, id, {"modifier": 1, "modifier.own.2": 3, "advantage.own.1": True, "more_dice": "19"})
    assert (edges(play), play.entry(id).result.rolls[1].total) == ([(0, 1), (1, 1), (0, 3)], 20)
    in_sight = [one.key for one in correctable(play.state, play.entry(id)) if not one.rare]
    assert {"attribute", "advantage.own.0", "modifier.own.2"} <= {*in_sight} and "modifier" not in in_sight


def test_one_persons_secret_modifier_keeps_only_their_numbers_back(play):
    play.say("party save vs 12 public bob +5 secret modifier 11 9 10")
    assert [line.total for line in play.view.cards[0].lines] == [11, None, 10]


def test_a_saved_save_leaves_out_what_was_for_one_person(play):
    play.say('save as "Gas" party save +1 ann adv +2', "party gas")
    assert edges(play) == [(0, 1)] * 3


def test_75_waiting_a_task_out_during_a_fight_asks_first(play):
    play.say("ann agility vs 15 12", "fight")
    began = play.state.one(Clock).seconds
    with pytest.raises(Refusal, match="Waiting moves the clock on by 1 min 36 s"):
        play.say("wait")
    play.say("wait anyway")
    assert play.state.one(Clock).seconds == began + 96
    play.say("undo", "end fight", "wait")
    assert running(play) == [("at work", 0)]


def test_75_one_hero_cannot_run_the_same_task_three_times_at_once(play):
    play.say(
        "ann agility vs 15 12: The lock", "ann agility vs 15 13: the lock", "ann agility vs 15 14: The lock"
    )
    assert running(play) == [("The lock", 24)]
    play.say("bob agility vs 15 15: The lock", "ann agility vs 15 13: The chest")
    assert running(play) == [("The lock", 12), ("The lock", 24), ("The chest", 48)]


def test_a_secret_try_at_a_task_that_the_players_see_shows_them_nothing(play):
    play.say("ann agility vs 15 12 public: The lock")
    before = play.seen
    play.say("ann agility vs 15 14: The lock")
    assert (play.seen, running(play)) == (before, [("The lock", 24)])
    play.say("done ann")
    assert len(play.view.stories) == 1 and "At work" not in play.exports["markdown"]


def test_a_reaction_that_stops_a_task_ends_it_until_it_is_foiled(play):
    play.say("ann agility vs 15 12 public: The lock")
    players = play.say("bob reacts pass public")["players"]
    assert running(play) == [] and not play.view.party[0].conditions
    assert "Cancelled" in players and "At work" not in players + play.exports["markdown"]
    play.say("cy reacts to bob pass public")
    assert running(play) == [("The lock", 96)] and play.view.party[0].conditions


def test_a_task_that_is_stopped_in_secret_stays_on_show_until_that_is_announced(play):
    play.say("ann agility vs 15 12 public: The lock")
    before = play.seen
    play.say("bob reacts pass")
    assert (play.seen, running(play)) == (before, [("The lock", 0)])
    assert "Ann has been stopped" in play.say("done ann")["players"]


def test_finished_tasks_that_nobody_waits_to_hear_of_do_not_pile_up(play):
    play.say(
        "ann agility vs 5 9: The lock", "bob agility vs 5 9: The bolt", "cy agility vs 5 9 public: The bar"
    )
    play.say("clock +1 min", "ann agility vs 5 9: The chest")
    assert running(play) == [("The bolt", 0), ("The bar", 0), ("The chest", 12)]
    play.say("scene: The cellar")
    assert running(play) == [("The bar", 0), ("The chest", 12)]
