"""Progress clocks, played by lines."""

import pytest

from tableside import systems
from tableside.table.core.player_view import Dial
from tableside.table.core.progress_clocks import ProgressClock
from tableside.table.core.state import Refusal
from tableside.table.secrecy.publishing import Screen
from tableside.table.stage.unseen import going_live_shows
from tests.table.play import Play
from tests.table.test_rewards import gm_export, table


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_public_clock_outlasts_scenes_and_is_told_when_full(game):
    play = Play(systems.game(game))
    told = play.say("progress 4: The guards wake", "tick guards 3", "untick guards", "scene: The yard")
    assert "The guards wake: 2 of 4" in told["players"] and not play.view.stories
    play.say("tick guards 9")
    assert (play.view.clocks, play.view.stories[0].beat) == ((Dial("The guards wake", 4, 4),), "full")
    assert all(
        "wake: 3 of 4" in text and "is full: The guards wake" in text for text in play.exports.values()
    )
    arrivals = play.view.arrivals
    play.say("rename progress guards: Alarm")
    assert (play.view.clocks, play.view.arrivals) == ((Dial("Alarm", 4, 4),), arrivals)
    play.say("remove progress alarm")
    assert play.view.clocks == ()


def test_showing_a_secret_clock_tells_neither_its_past_nor_its_age():
    play, twin = table(), table()
    before = play.seen
    play.say("progress 3 secret: The duke is poisoned", "tick duke 3", "untick duke 2")
    play.say("rename progress duke: The feast")
    assert play.seen == before and "The clock is full: The duke is poisoned" in gm_export(play)
    play.say("progress 4: Dawn", "show progress feast")
    twin.say("progress 4: Dawn", "progress 3 hidden: The feast", "tick feast", "reveal progress feast")
    assert play.seen == twin.seen
    assert play.record == "Dawn: 0 of 4\nThe feast: 1 of 3\n"


@pytest.mark.parametrize("mode", ["frozen", "curtain"])
def test_of_all_behind_a_pause_the_players_get_only_how_it_ends(mode):
    play = table()
    play.say("progress 4: Dawn", mode)
    before = play.seen
    play.say("tick dawn 4", "untick dawn", "progress 6: Ambush", "tick ambush", "hide progress ambush")
    assert play.seen == before and (mode == "frozen") == bool(play.view.clocks)
    play.say("live")
    assert (play.view.clocks, play.view.stories) == ((Dial("Dawn", 3, 4),), ())
    assert play.record == "Dawn: 0 of 4\nDawn: 3 of 4\n"


def test_a_clock_that_ends_a_pause_as_it_began_tells_nothing():
    play = table()
    play.say("progress 4: Dawn")
    before = play.seen
    play.say("frozen", "tick dawn", "untick dawn", "live")
    assert play.seen == before


def test_a_full_clock_that_is_shown_while_frozen_agrees_with_its_card_and_stays_public():
    play = table()
    play.say("progress 4: Dawn", "frozen", "tick dawn 4", "release")
    assert (play.view.clocks, play.view.stories[0].beat) == ((Dial("Dawn", 4, 4),), "full")
    play.say("untick dawn 4", "live")
    assert play.view.clocks == (Dial("Dawn", 0, 4),)
    assert play.record.endswith("The clock is full: Dawn\nDawn: 0 of 4\n")


def test_a_withheld_tick_is_as_none_for_the_players_until_the_clock_is_shown_anew():
    play, twin = table(), table()
    play.say("progress 4: Dawn", "frozen", "tick dawn", "tick dawn", "withhold", "live", "tick dawn")
    twin.say("progress 4: Dawn", "frozen", "live", "tick dawn")
    assert (play.seen, play.record) == (twin.seen, "Dawn: 0 of 4\nDawn: 1 of 4\n")
    assert "Dawn: 3 of 4" in play.say("hide progress dawn", "show progress dawn")["players"]


def test_withholding_a_new_clock_makes_it_secret():
    play = table()
    play.say("frozen", "progress 4: Dawn", "tick dawn", "withhold", "live")
    assert (play.view.clocks, play.record, play.state.all(ProgressClock)[0].filled) == ((), "", 1)


def test_undo_does_not_show_a_clock_that_the_players_never_saw():
    play = table()
    play.say("curtain", "progress 6: Ambush", "hide progress ambush", "live", "undo")
    assert (play.view.clocks, play.state.one(Screen).mode) == ((), "frozen")
    assert going_live_shows(play.state) == ["Ambush: 0 of 6"]


def test_undo_does_not_show_an_unseen_step_of_a_clock_that_has_no_public_name():
    play = table()
    play.add("Vampire", hidden=True)
    play.say("progress 4 leave out: The Vampire", "frozen", "tick vampire", "untick vampire", "live", "undo")
    assert (play.view.clocks, going_live_shows(play.state)) == ((Dial("", 0, 4),), ["1 of 4"])


@pytest.mark.parametrize(("answer", "name"), [("use alias", "The Old man wakes"), ("leave out", "")])
@pytest.mark.parametrize("way", ["show progress wakes {}", "live {}"])
def test_a_name_is_held_once_when_it_would_reach_the_players(way, answer, name):
    play = table()
    play.add("Vampire", alias="Old man")
    play.say("progress 2 secret: The Vampire wakes")
    if way.startswith("live"):
        play.say("frozen", "show progress wakes")
    with pytest.raises(Refusal, match="use alias"):
        play.say(way.format(""))
    play.say(way.format(answer), "tick wakes", "tick wakes")
    assert play.view.clocks == (Dial(name, 2, 2),) and "Vampire" not in repr(play.seen)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("progress 1: Doom", "from 2 to 12"),
        ("progress 13: Doom", "from 2 to 12"),
        ("progress: Doom", "Segments"),
        ("progress 4", "Name"),
        ("progress 4 secrt: Doom", "Did you mean secret"),
        ("progress 4 secret: clock a", "already"),
        ("progress 4: " + "x" * 61, "60 characters"),
        ("progress 4: Doom", "room for 6"),
        ("untick clock a", "empty already"),
        ("tick clock", "could mean"),
    ],
)
def test_a_line_that_is_refused_says_why_and_changes_nothing(line, reason):
    play = table()
    play.say(*(f"progress 4: Clock {letter}" for letter in "ABCDEF"))
    before = play.state
    with pytest.raises(Refusal, match=reason):
        play.say(line)
    assert play.state is before
