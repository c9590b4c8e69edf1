"""Conditions, falls, wakings, arrivals and fights are in the log, and public as far as they are in sight."""

import pytest

from tableside import systems
from tableside.table.core.combatants import party
from tableside.table.core.messages import say
from tableside.table.secrecy.publishing import queue
from tableside.table.time import conditions
from tests.games import WITH_TWO_FILES
from tests.table.play import Play


@pytest.fixture(params=WITH_TWO_FILES)
def play(request):
    play = Play(systems.game(request.param))
    play.say("add heroes Ann and Bo", "add Brute", "secret fight")
    return play


def logged(play):
    entries = reversed(play.table.ledger.entries(None, None))
    return [say(one.result.title) for one in entries if one.result.part == "news"]


def beats(play):
    return [one.beat for one in reversed(play.view.stories)]


def test_a_condition_is_in_both_records_and_takes_no_results_place(play):
    play.say("ann is drunk for 10 min", "clock +10 min")
    assert logged(play) == play.record.splitlines() == ["Ann: drunk", "Ann: no longer drunk"]
    assert (play.view.arrivals, play.view.stories) == (0, ())


def test_falling_and_waking_are_moments(play):
    play.say("ann bo is unconscious", "wake ann")
    assert play.record.splitlines() == ["Ann, Bo fall unconscious", "Ann comes round"]
    assert [(one.beat, one.tone) for one in play.view.stories] == [("waking", "good"), ("fall", "bad")]


def test_what_the_screen_does_not_show_is_in_the_gms_log_alone(play):
    play.say("ann is cursed secret", "brute is drunk", "brute is unconscious", "ann is not cursed")
    assert logged(play) == ["Ann: cursed", "Brute: drunk", "Brute falls unconscious", "Ann: no longer cursed"]
    assert play.record == ""


def test_a_condition_whose_name_is_left_out_is_no_news(play):
    play.say("add Vampire hidden")
    play.do_choosing(
        lambda held: "", conditions.add_condition, [party(play.state)[0].id], "Vampire bite", "10 min"
    )
    play.say("clock +10 min")
    assert (len(logged(play)), play.record) == (2, "")


def test_a_foe_who_is_revealed_appears_under_the_alias(play):
    play.say("add Vampire as Old man hidden", "reveal vampire")
    assert (play.record, beats(play)) == ("Old man appears\n", ["arrival"])


def test_only_an_open_fight_begins_in_public(play):
    play.say("fight")
    assert beats(play) == []
    play.say("open fight")
    assert beats(play) == ["fight"]


def test_what_came_and_went_behind_a_frozen_screen_is_never_told(play):
    play.say("frozen", "ann is drunk", "ann is not drunk", "bo is unconscious", "wake bo")
    play.say("open fight", "fight", "end fight")
    assert queue(play.state) == []
    play.say("live")
    assert play.record == ""


def test_withholding_the_news_of_a_condition_keeps_it_secret(play):
    play.say("frozen", "ann is drunk", "withhold", "live")
    assert (play.record, play.view.party[0].conditions) == ("", ())


def test_a_fall_that_a_result_tells_is_not_told_again_and_its_correction_is_no_waking():
    play = Play(systems.game("machines-and-sorcery"))
    play.say("add hero Ann", "damage ann 9", "20", "correct 1")
    assert (logged(play), play.view.party[0].down) == ([], False)


def test_correct_goes_to_the_roll_before_the_news(play):
    play.say("ann 1d6 4 public", "ann is drunk", "correct 5")
    assert play.view.cards[0].lines[0].total == 5
