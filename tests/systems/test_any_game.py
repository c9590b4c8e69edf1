"""The rules of the file for any game, through lines."""

import pytest

from tableside.table.core.house_rules import set_house_rule
from tests.systems.shipped_play import demo, stands


@pytest.fixture
def play():
    return demo("any")


@pytest.mark.parametrize(
    ("under", "line", "chance"),
    [
        (False, "mara d20+5 vs 15", "11/20"),
        (False, "mara 2d6 climbing +1 vs 11", "7/12"),
        (True, "mara d100 vs 45", "9/20"),
        (True, "mara d20 climbing +2", "1/4"),
    ],
)
def test_a_target_is_reached_or_by_a_house_rule_not_exceeded(play, under, line, chance):
    play.do(set_house_rule, "rule_roll_under", under)
    assert play.say(line)["chances"]["success"] == chance


@pytest.mark.parametrize(("under", "winner"), [(False, "Jonas"), (True, "Troll")])
def test_an_opposed_roll(play, under, winner):
    play.do(set_house_rule, "rule_roll_under", under)
    assert f"{winner} wins" in play.say("jonas wrestling vs troll 9 3")["did"]


def test_an_attack_deals_damage_and_healing_brings_the_fallen_round(play):
    assert stands(play.say("mara club ruffian 1 vs 12 7"), "Ruffian 1") == (7, "up")
    assert stands(play.say("mara club ruffian 1 vs 12 8 7"), "Ruffian 1") == (0, "down")
    assert stands(play.say("heal ruffian 1 2"), "Ruffian 1") == (2, "up")


def test_the_gm_names_more_resistances(play):
    play.do(set_house_rule, "resistances", ["HP", "Mana"])
    assert play.say("damage edda 3 mana")["people"]["Edda"]["resistances"] == {"hp": 10, "mana": 7}


def test_initiative_is_typed_or_rolled_with_the_gms_dice(play):
    play.say("initiative troll 20")
    assert play.order[0] == "Troll"
    play.do(set_house_rule, "initiative_dice", "d2+100")
    assert "+ 14 = 11" in play.say("initiative mara")["did"]
