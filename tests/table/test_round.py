"""The round knows who has acted: scenarios 68, 69 and 73."""

from copy import deepcopy
from random import Random

import pytest

from tableside import systems
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.core.timeline import ExtraTurn, Order, Turn
from tableside.table.time import extra_turns, initiative, moving, order
from tableside.table.time.round import ids_in, places
from tableside.table.time.turns import name_of, up_next
from tests.table.play import Play


@pytest.fixture(params=[*systems.GAME_IDS, "any", "fifth-edition"])
def table(request):
    """Ann, Bob, Cy and Dee in an open fight of a game with initiative, on Ann's turn."""
    play = Play(systems.game(request.param))
    play.say("add heroes Ann, Bob, Cy, Dee", "open combat")
    if play.state.game.initiative_dice:
        play.say("house rule no roll it each round")
    play.say("initiative ann 40", "initiative bob 30", "initiative cy 20", "initiative dee 10", "fight")
    assert now(play) == "Ann 1"
    return play


def now(play):
    extra = play.state.find(ExtraTurn, play.turn.extra)
    name = play.who(play.turn.active).label if play.turn.active else extra.text
    return f"{name}{'+' * bool(extra and extra.who)} {play.turn.round}"


def turns_from_here(play, count):
    """Also checks that the button names each turn beforehand."""
    taken = [now(play)]
    for _ in range(count - 1):
        announced = say(name_of(play.state, up_next(play.state)))
        play.say("next")
        taken.append(now(play))
        assert taken[-1].startswith(announced)
    return ", ".join(taken)


@pytest.mark.parametrize("how", ["delay ann after cy", "move ann after cy", "initiative ann 15"])
def test_scenario_68_the_active_one_waits_and_nobody_loses_a_turn(table, how):
    table.say("bob is dazed until bob", "ann is blessed until end of turn", "dee is lit until dee", how)
    assert [table.conditions(id) for id in table.state.one(Order).ids] == [[], [], ["blessed"], ["lit"]]
    assert [one.name for one in table.view.order if one.active or one.next] == ["Bob", "Cy"]
    assert turns_from_here(table, 3) == "Bob 1, Cy 1, Ann 1"
    assert table.conditions(table.turn.active) == ["blessed"]
    assert turns_from_here(table, 6) == "Ann 1, Dee 1, Bob 2, Cy 2, Ann 2, Dee 2"


@pytest.mark.parametrize("how", ["move ann after cy", "initiative ann 15"])
def test_scenario_69_who_has_acted_does_not_act_again(table, how):
    table.say("next", "next", how)
    assert [one.name for one in table.view.order if one.next] == ["Dee"]
    assert turns_from_here(table, 5) == "Cy 1, Dee 1, Bob 2, Cy 2, Ann 2"


@pytest.mark.parametrize("how", ["move dee before ann", "initiative dee 99"])
def test_who_is_moved_above_the_active_one_acts_next(table, how):
    table.say("next", how)
    assert turns_from_here(table, 5) == "Bob 1, Dee 1, Cy 1, Dee 2, Ann 2"


def test_a_newcomer_waits_unless_moved_to_a_place_that_is_still_to_come(table):
    table.say("next", "add hero Eli", "initiative eli 99", "next")
    assert now(table) == "Eli 1"
    table.say("initiative ann -5", "initiative bob -6", "next", "add hero Fay", "move fay after dee")
    assert turns_from_here(table, 4) == "Cy 1, Dee 1, Fay 1, Eli 2"


def test_stepping_back_after_a_move_costs_no_turn(table):
    table.say("next", "move dee before ann", "back")
    assert turns_from_here(table, 5) == "Ann 1, Dee 1, Bob 1, Cy 1, Dee 2"


def test_delaying_with_no_name_goes_last(table):
    assert table.say("delay")["did"].startswith("Ann waits until after Dee")
    with pytest.raises(Refusal, match="is the last"):
        table.say("delay ann")


@pytest.mark.parametrize("seed", range(20))
def test_whatever_is_moved_each_has_one_turn_a_round(play, seed):
    rng, people = Random(seed), play.heroes(*"ABCDE")
    play.do(extra_turns.add_extra_turn, people[0])
    play.do(extra_turns.add_reminder, "Lair")
    play.fight()
    everyone, finished = sorted(ids_in(places(play.state))), []
    while play.turn.round == 1:
        for _ in range(rng.randrange(3)):
            change = rng.choice(
                [
                    (moving.move, rng.choice(everyone), rng.randrange(7)),
                    (initiative.set_initiative, rng.choice(people), rng.randrange(9)),
                    (order.sort_order,),
                ]
            )
            play.do(*change)
        finished.append(play.turn.under_way)
        play.next()
    assert sorted(finished) == everyone


def test_a_round_that_release_1_left_half_done_goes_on(play):
    a, b, c = play.heroes("A", "B", "C")
    play.do(lambda draft: (draft.put(Turn(active=b, fight_began=1)), moving.MOVED(who=""))[1])
    play.do(moving.move, a, 2)
    play.next()
    assert play.turn.active == c
    play.next()
    assert (play.turn.active, play.turn.round) == (b, 2)


def test_the_next_round_runs_conditions_down_and_is_one_step_back(table):
    table.say("cy is dazed until cy", "dee is lit until the end of her next turn", "next round")
    assert (now(table), [one.conditions for one in table.view.party]) == ("Ann 2", [()] * 4)
    table.say("back")
    assert (now(table), table.view.party[3].conditions) == ("Ann 1", ("lit",))
    assert turns_from_here(table, 2) == "Ann 1, Bob 1"


def test_scenario_73_a_boss_has_two_turns_and_one_row_of_resistances(table):
    report = table.say(
        "add Ogre", "initiative ogre 35", "extra turn ogre after cy", "ogre is slow for 1 round"
    )
    assert list(report["people"]) == ["Ann", "Bob", "Cy", "Dee", "Ogre"]
    assert turns_from_here(table, 5) == "Ann 1, Ogre 1, Bob 1, Cy 1, Ogre+ 1"
    shown = [(one.name, one.active, one.conditions) for one in table.view.order if not one.hero]
    assert shown == [("Ogre", False, ("slow",)), ("Ogre", True, ("slow",))]
    table.say("remove extra turn ogre")
    assert turns_from_here(table, 2) == "Dee 1, Ann 2"


def test_a_boss_takes_its_extra_turn_along_when_it_goes(table):
    table.say("add Ogre", "extra turn ogre after ann", "next", "remove ogre")
    assert (now(table), table.state.all(ExtraTurn)) == ("Bob 1", ())


def test_scenario_73_a_reminder_has_a_place_and_is_nobody(table):
    before = table.seen
    report = table.say("reminder 35: Lair shakes", "next")
    assert (now(table), report["turn"], table.seen) == ("Lair shakes 1", None, before)
    with pytest.raises(Refusal):
        table.say("lair is dazed")
    table.say("next", "back")
    assert turns_from_here(table, 6) == "Lair shakes 1, Bob 1, Cy 1, Dee 1, Ann 2, Lair shakes 2"
    table.say("remove reminder")
    assert now(table) == "Bob 2"


def test_a_reminder_stays_in_its_place_when_its_neighbour_moves_or_goes(table):
    table.say("reminder after bob: Tide", "move bob after dee", "remove ann")
    assert turns_from_here(table, 4) == "Tide 1, Cy 1, Dee 1, Bob 1"
    table.say("scene: Docks")
    assert table.state.all(ExtraTurn) == ()


@pytest.mark.parametrize("how", ["delay ann after cy", "remove ann", "ann flees", "next round"])
def test_a_turn_that_goes_on_to_someone_unseen_shows_what_it_would_without_them(table, how):
    twin = Play(table.state.game, deepcopy(table.table.ledger))
    table.say("add Spy hidden", "initiative spy 35", "reminder 36: Dust falls", "reminder 50: Bell")
    for play in (table, twin):
        play.say(how)
    assert table.view == twin.view


def test_a_boss_comes_back_with_its_extra_turn_halfway_round(table):
    table.say("add Ogre", "extra turn ogre after cy", "leave ogre", "remove cy", "bring back ogre")
    assert turns_from_here(table, 5) == "Ann 1, Bob 1, Ogre+ 1, Dee 1, Ogre 1"
