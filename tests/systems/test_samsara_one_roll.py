"""A modifier for one roll only."""

import pytest

from tableside import systems
from tableside.systems.samsara.records import Contest
from tests.table.play import Play


@pytest.fixture
def play():
    table = Play(systems.game("samsara"))
    table.say("add hero Ann", "add hero Bob")
    return table


@pytest.mark.parametrize(
    "line",
    ["ann +3 once vs bob 4", "ann once +3 vs bob 4", "ann +3 this roll 4 vs bob", "ann vs bob -3 once 4"],
)
def test_it_counts_in_its_roll_and_in_no_other_and_moves_no_limit(play, line):
    report = play.say(line)
    assert (report["total"], report["outcome"]) == (7, "simple_success")
    assert (report["chances"]["spectacular_success"], report["chances"]["full_failure"]) == ("1/4", "0")
    assert "Ann 0 / 6, Bob 1 / 6" in report["players"]
    assert play.say("bob 7")["total"] == 6


def test_it_goes_along_with_a_lasting_modifier(play):
    report = play.say("ann +1 +3 once vs bob 3")
    assert report["total"] == 7 and "Ann 0 / 7" in report["players"]
    assert play.say("ann 5")["total"] == 7


def test_correcting_it_changes_that_roll_alone(play):
    play.say("ann vs bob 6")
    assert "Ann 0 / 6, Bob 2 / 6" in play.say("correct +4 once")["players"]
    assert [side.once for side in play.state.all(Contest)[0].sides] == [0, 0]
    assert "Ann 1 / 6, Bob 0 / 6" in play.say("undo")["players"]
