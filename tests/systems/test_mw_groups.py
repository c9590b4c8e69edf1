"""The party's check, a modifier for all observers, and observers who roll later."""

from fractions import Fraction

import pytest

from tableside.systems.mechwarrior import sheet
from tableside.systems.mechwarrior.records import Concealment
from tableside.systems.mechwarrior.rolls.party_checks import PARTY_CHECK
from tableside.table.core.combatants import party
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tests.systems.demo_play import demo_of, gm_export


@pytest.fixture
def station():
    return demo_of("mechwarrior")


def rows(entry):
    return [(say(one.who), one.total, one.target, say(one.verdict)) for one in entry.result.rolls]


def test_the_party_checks_in_one_step_each_against_their_own_target(station):
    def points():
        return [sheet.skill_points(one) for one in party(station.state)]

    before = points()
    players = station.say("party perception +1 12 6 7 2")["players"]
    assert rows(station.last) == [
        ("Ketta", 12, 8, "Success"),
        ("Ibarro", 6, 7, "Failure"),
        ("Nuala", 7, 7, "Success"),
        ("Dov", 2, 10, "Failure"),
    ]
    assert "The party: Perception" in players and "Dov earns a skill point" in players
    assert [now - was for now, was in zip(points(), before, strict=True)] == [1, 0, 0, 1]
    station.say("correct dov 10", "rule ibarro success")
    assert "Ibarro: 6, needs 7, Success" in station.exports["markdown"]
    assert [now - was for now, was in zip(points(), before, strict=True)] == [1, 0, 0, 0]


def test_the_partys_odds_are_exact(station):
    plan = station.plan(PARTY_CHECK.proposed(station.state, [one.id for one in party(station.state)]))
    assert plan.sum == "Ketta 7+ · Ibarro 6+ · Nuala 6+ · Dov 9+"
    assert plan.chance == 1 - Fraction(15 * 10 * 10 * 26, 36**4)


@pytest.mark.parametrize(
    ("words", "unseen"),
    [("hidden", "Success"), ("behind", "Perception"), ("+1 secret modifier", "skill point")],
)
def test_a_party_check_keeps_its_secret(station, words, unseen):
    station.say(f"party perception {words} 6 6 3 3 4 4 1 1")
    assert station.view.cards and unseen in gm_export(station)
    assert unseen not in station.exports["markdown"] and "needs" not in station.exports["markdown"]


@pytest.mark.parametrize("words", ["observers +2", "+2 observers", "all observers 2"])
def test_one_modifier_goes_to_all_observers_and_adds_to_their_own(station, words):
    station.say(f"nuala stealth {words} vs ketta -1 dov")
    assert [row[2] for row in rows(station.last)] == [4, 8, 11]


def test_an_observer_rolls_later_against_the_margin_that_the_actor_got(station):
    before = station.seen
    station.say("nuala stealth vs dov 7 3: Hides the bomb", "strell stealth vs dov 2 3")
    report = station.say("ketta later for bomb 10")
    assert report["chances"] == {"nothing": "5/12", "suspects": "1/2", "finds": "1/12"}
    assert report["outcome"] == "suspects" and "Nuala: Hides the bomb · Margin to beat: 3" in report["did"]
    assert station.say("rule finds")["did"].count("Finds it out") == 1
    # The latest actor failed.
    assert station.say("ketta later 7")["outcome"] == "finds"
    assert station.seen == before


def test_a_later_look_follows_a_correction_of_the_actors_roll(station):
    station.say("nuala stealth secret 7", "ketta ibarro later 11 9")
    late = station.last.id
    assert [row[3] for row in rows(station.entry(late))] == ["Finds it out", "Knows something is up"]
    station.say("correct earlier 1 6")
    assert [row[3] for row in rows(station.entry(late))] == ["Finds it out", "Finds it out"]


def test_a_margin_outlasts_its_actor_and_the_scene_and_the_oldest_makes_way(station):
    station.say("strell stealth vs dov 12 3: Mines the door", "remove strell", "scene: The yard")
    assert "Major Strell: Mines the door" in station.say("ketta later 8")["did"]
    station.say(*["nuala stealth 7"] * Concealment.MOST)
    assert {say(one.what) for one in station.state.all(Concealment)} == {"Stealth"}


def test_a_later_look_needs_a_margin(station):
    with pytest.raises(Refusal, match="Nobody has rolled to hide anything"):
        station.say("ketta later")
    assert station.say("ketta later margin 0 8")["outcome"] == "finds"


@pytest.mark.parametrize("line", ["nuala stealth vs party public", "ketta later margin 1 public"])
def test_the_refusal_to_show_an_observers_roll_says_why(station, line):
    with pytest.raises(Refusal, match="What an observer learns is theirs to tell"):
        station.say(line)
