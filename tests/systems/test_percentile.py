"""The rules of the percentile file, through lines."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside.table.core.state import Refusal
from tests.systems.shipped_play import demo, stands


@pytest.fixture
def play():
    return demo("percentile")


def test_the_chances_of_sixty(play):
    assert play.say("mara spot hidden")["chances"] == {
        **{"critical": "1/100", "extreme": "11/100", "hard": "9/50"},
        **{"regular": "3/10", "failure": "39/100", "fumble": "1/100"},
    }


@pytest.mark.parametrize(
    ("words", "keep", "count"),
    [("bonus", min, 2), ("penalty", max, 2), ("two bonus", min, 3), ("two penalty", max, 3)],
)
def test_extra_dice_agree_with_counting_every_face(play, words, keep, count):
    bands = (
        (1, "critical"),
        (12, "extreme"),
        (30, "hard"),
        (60, "regular"),
        (99, "failure"),
        (100, "fumble"),
    )
    totals = (
        keep(ten * 10 + unit or 100 for ten in tens) for unit, *tens in product(range(10), repeat=count + 1)
    )
    counted = Counter(next(name for most, name in bands if total <= most) for total in totals)
    chances = play.say(f"mara spot hidden {words}")["chances"]
    assert chances == {name: str(Fraction(n, counted.total())) for name, n in counted.items()}


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("mara spot hidden bonus 74 20", 24, "hard"),
        ("mara spot hidden two penalty 10 00 90", 100, "fumble"),
        ("mara spot hidden 96", 96, "failure"),
        ("mara spot hidden hard 96", 96, "fumble"),
        ("mara spot hidden hard 31", 31, "failure"),
        ("mara dodge 35", 35, "regular"),
        ("mara luck 56", 56, "failure"),
    ],
)
def test_real_dice(play, line, total, outcome):
    report = play.say(line)
    assert (report["total"], report["outcome"]) == (total, outcome)


def test_a_failure_is_pushed_once(play):
    assert play.say("mara spot hidden 70", "mara push 80")["total"] == 80
    with pytest.raises(Refusal):
        play.say("mara push")


def test_luck_pays_the_difference(play):
    assert play.say("mara spot hidden 70", "mara spend luck")["outcome"] == "regular"
    assert play.say("mara luck")["chances"]["success"] == "9/20"


@pytest.mark.parametrize(("dice", "winner"), [("20 40", "Mara"), ("45 55", "Tobias")])
def test_the_better_outcome_wins_and_then_the_higher_skill(play, dice, winner):
    assert f"{winner} wins" in play.say(f"mara str vs tobias str {dice}")["did"]


@pytest.mark.parametrize(
    ("words", "left"), [("1/1d6 60", 59), ("1/1d6 61 4", 56), ("0/1 60", 60), ("0/1 61", 59), ("1d6 60", 60)]
)
def test_sanity_has_a_loss_for_passing_and_one_for_failing(play, words, left):
    assert stands(play.say(f"mara sanity {words}"), "Mara") == (10, left, "up")


@pytest.mark.parametrize(("die", "conditions"), [(75, ["unhinged"]), (76, [])])
def test_a_great_loss_calls_for_a_roll_against_intelligence(play, die, conditions):
    assert play.say("mara sanity 1/1d6 99 5", f"mara {die}")["people"]["Mara"]["conditions"] == conditions


@pytest.mark.parametrize(("dice", "left"), [("30 4", 21 - 2), ("10", 21 - 8), ("51", 21)])
def test_an_attack_deals_its_damage_less_armour(play, dice, left):
    assert stands(play.say(f"tobias revolver silt crawler {dice}"), "Silt crawler")[0] == left


def test_a_major_wound_can_end_in_death(play):
    assert stands(play.say("damage amos 6", "amos 50"), "Amos") == (5, 55, "up", "badly wounded")
    assert stands(play.say("damage amos 5"), "Amos") == (0, 55, "down", "badly wounded", "dying")
    assert stands(play.say("next", "51"), "Amos")[2] == "dead"


def test_turns_go_by_dexterity(play):
    assert play.order[:3] == ["Mara", "Amos", "Tobias"]


def test_each_who_fails_a_sanity_roll_has_a_loss_of_their_own(play):
    play.say("mara tobias sanity 1/1d6 99 99")
    people = play.say("2", "5")["people"]
    assert {60 - people["Mara"]["resistances"]["sanity"], 50 - people["Tobias"]["resistances"]["sanity"]} == {
        2,
        5,
    }
