"""The rules of the fifth-edition file, through lines."""

import pytest

from tableside.table.core.combatants import Combatant
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.rolls.kind import kind_of
from tests.systems.shipped_play import demo, stands

PLAIN = {"miss": "9/20", "hit": "1/2", "critical": "1/20"}
BETTER = {"miss": "81/400", "hit": "7/10", "critical": "39/400"}
WORSE = {"miss": "279/400", "hit": "3/10", "critical": "1/400"}


@pytest.fixture
def play():
    return demo("fifth-edition")


def death_saves(play, *dice):
    """Takes Ilka down, and gives her a turn for each die."""
    report = play.say("initiative", "damage ilka 16")
    for die in dice:
        while play.say("next")["turn"] != "Ilka":
            pass
        report = play.say(str(die))
    return stands(report, "Ilka")


@pytest.mark.parametrize(
    ("before", "words", "chances"),
    [
        ([], "", PLAIN),
        ([], "adv", BETTER),
        ([], "dis", WORSE),
        ([], "adv dis", PLAIN),
        (["troll is restrained"], "", BETTER),
        (["troll is stunned", "mara is invisible"], "adv", BETTER),
        (["mara is poisoned"], "", WORSE),
        (["mara is prone", "troll is dodging"], "adv", PLAIN),
    ],
)
def test_the_chances_of_plus_five_against_fifteen(play, before, words, chances):
    assert play.say(*before, f"mara sling troll {words}")["chances"] == chances


def test_only_a_twenty_hits_what_is_out_of_reach_and_a_one_always_misses(play):
    play.add("Wall", ac=25)
    assert play.say("mara attacks wall")["chances"] == {"miss": "19/20", "hit": "0", "critical": "1/20"}
    assert play.say("mara club troll +30 1")["outcome"] == "miss"


@pytest.mark.parametrize(
    ("line", "total", "outcome"),
    [
        ("mara dex vs 15 adv 4 12", 15, "success"),
        ("mara dex vs 15 dis 4 12", 7, "failure"),
        ("ilka str dc 9 10", 9, "success"),
        ("mara stealth hard 14", 19, "failure"),
        ("mara acrobatics 10", 13, "success"),
        ("mara dex proficient 10", 15, "success"),
        ("mara dex save vs 15 10", 15, "success"),
        ("mara constitution save vs 15 10", 11, "failure"),
    ],
)
def test_checks_and_saves_add_the_right_bonus(play, line, total, outcome):
    report = play.say(line)
    assert (report["total"], report["outcome"]) == (total, outcome)


def test_real_dice_are_the_d20_and_then_the_damage_dealt(play):
    assert stands(play.say("mara club troll 17 4"), "Troll") == (0, 41, "up")
    assert stands(play.say("mara club troll 17", "6"), "Troll") == (0, 35, "up")


@pytest.mark.parametrize(("heavy", "dealt"), [(False, set(range(4, 15))), (True, set(range(6, 17, 2)))])
def test_a_critical_doubles_the_dice_or_by_a_house_rule_all(play, heavy, dealt):
    play.do(set_house_rule, "rule_heavy_criticals", heavy)
    play.say("mara club troll 20")
    seen = set()
    for _ in range(120):
        seen.add(45 - stands(play.say(""), "Troll")[1])
        play.table.undo()
    assert seen == dealt


def test_those_of_a_group_who_save_take_half(play):
    report = play.say("ilka fan of embers troll osric 3 18 9")
    assert [stands(report, name)[1] for name in ("Troll", "Osric")] == [45 - 9, 31 - 4]


def test_a_caster_does_not_save_against_her_own_spell_for_want_of_a_victim(play):
    with pytest.raises(Refusal, match="Say who rolls"):
        play.say("ilka fan of embers")


def test_temporary_points_go_first_do_not_add_up_and_are_not_healed(play):
    assert stands(play.say("temporary mara 5", "temporary mara 3"), "Mara") == (5, 24, "up")
    assert stands(play.say("damage mara 9 half", "heal mara 9"), "Mara") == (1, 24, "up")
    assert stands(play.say("damage mara 2 double"), "Mara") == (0, 21, "up")


@pytest.mark.parametrize(
    ("line", "name", "state"),
    [
        ("damage troll 45", "Troll", "dead"),
        ("damage ilka 31", "Ilka", "down"),
        ("damage ilka 32", "Ilka", "dead"),
    ],
)
def test_who_dies_at_zero(play, line, name, state):
    assert stands(play.say(line), name)[2] == state


@pytest.mark.parametrize(
    ("dice", "after"),
    [
        ((10, 9, 19, 2), (0, 0, "down")),
        ((10, 9, 19, 12), (0, 0, "down", "stable")),
        ((9, 10, 2, 5), (0, 0, "dead")),
        ((9, 1), (0, 0, "dead")),
        ((1, 20), (0, 1, "up")),
    ],
)
def test_death_saves(play, dice, after):
    assert death_saves(play, *dice) == after


def test_damage_is_a_failure_and_healing_clears_the_count(play):
    death_saves(play, 1)
    assert stands(play.say("damage ilka 1"), "Ilka")[2] == "dead"
    play.say("undo", "heal ilka 3")
    assert stands(play.say("damage ilka 3", "damage ilka 1", "damage ilka 1"), "Ilka")[2] == "down"


def test_the_other_house_rules(play):
    for rule, value in (("naturals_decide", True), ("massive_damage", False), ("foes_linger", True)):
        play.do(set_house_rule, f"rule_{rule}", value)
    assert [play.say(line)["outcome"] for line in ("mara dex vs 30 20", "mara dex save vs 2 1")] == [
        "success",
        "failure",
    ]
    report = play.say("damage ilka troll 50")
    assert [stands(report, name)[2] for name in ("Ilka", "Troll")] == ["down", "down"]


@pytest.mark.parametrize(
    ("condition", "dice", "are_shown"),
    [("grappled", "17", True), ("stunned", "3 17", True), ("stunned secret", "3 17", False)],
)
def test_the_players_see_their_dice_unless_a_secret_moved_them(play, condition, dice, are_shown):
    play.say(f"troll is {condition}", f"mara club troll {dice}")
    assert ("17 + 4 = 21" in play.record, "15" in play.record) == (are_shown, False)


@pytest.mark.parametrize(("words", "left"), [("resistant", 41), ("vulnerable", 27), ("", 36)])
def test_an_attack_is_halved_or_doubled_before_it_lands(play, words, left):
    assert stands(play.say(f"mara club troll {words} 17 9"), "Troll") == (0, left, "up")


@pytest.mark.parametrize(("die", "left"), [(2, 31), (19, 38)])
def test_a_resistance_counts_besides_the_save(play, die, left):
    assert stands(play.say(f"troll save dex vs 15 8d6 half resistant {die} 29"), "Troll") == (0, left, "up")


def test_a_critical_hit_on_a_dying_hero_is_two_failures(play):
    assert death_saves(play, 5) == (0, 0, "down")
    assert stands(play.say("footpad 1 knife ilka 20 3 3"), "Ilka") == (0, 0, "dead")


@pytest.mark.parametrize(("die", "conditions"), [(11, ["concentrating"]), (10, [])])
def test_damage_calls_for_a_roll_to_keep_concentrating(play, die, conditions):
    report = play.say("osric is concentrating", "damage osric 30", f"osric concentration {die}")
    assert report["people"]["Osric"]["conditions"] == conditions


def test_with_advantage_the_die_that_counts_is_enough(play):
    assert play.say("mara dex vs 15 adv 17")["total"] == 20


def test_a_total_in_place_of_the_die_is_told_how_to_type_it(play):
    with pytest.raises(Refusal, match="type =23"):
        play.say("mara dex vs 15 23")


def test_whoever_is_named_before_heal_only_does_it(play):
    report = play.say("damage benno ilka 9", "benno heal ilka 7")
    assert (stands(report, "Benno")[1], stands(report, "Ilka")[1]) == (14, 14)
    assert stands(play.say("benno heal 2"), "Benno")[1] == 16


def test_a_plural_leaves_out_the_dead(play):
    assert "Footpad 1" not in play.say("damage footpad 1 20", "footpads dex save vs 15")["did"]


def test_the_odds_name_a_condition_that_counts(play):
    play.say("mara is poisoned")
    check = kind_of(play.state, "check").proposed(play.state, [play.state.all(Combatant)[0].id])
    assert play.plan(check).hint == "counted: Mara is poisoned"


def test_a_second_attack_starts_from_the_first_without_its_circumstances(play):
    first = play.say("mara sling troll adv +2 17 3 4")
    again = play.say("mara attacks 15 4")
    assert (first["total"], again["total"], stands(again, "Troll")) == (24, 20, (0, 37, "up"))


def failures(play):
    return next(one for one in play.state.all(Combatant) if one.name == "Ilka").sheet["failures"]


def test_a_blow_tells_of_its_failed_death_save_though_secret_ones_have_filled_the_counter():
    def cards(*secrets):
        play = demo("fifth-edition")
        play.say("damage ilka 16", "damage ilka 1", "damage ilka 1", *secrets, "damage ilka 1")
        assert failures(play) == 3
        return play.view.cards

    assert cards("damage ilka 1 secret") == cards()


def test_the_gm_is_told_when_a_counter_stops_at_its_limit(play):
    assert death_saves(play, 5, 5, 1)[-1] == "dead"
    result = play.last.result
    assert [say(one) for one in result.notes] == ["Death saves failed +2", "dies"]
    assert say(result.remark) == "Death saves failed stops at 3"
    assert failures(play) == 3
