"""Four mechanics that no shipped game has, played from files with real dice."""

import pytest

from tableside.systems.from_file.examples import check_game
from tableside.systems.from_file.game import game_from
from tableside.table.core.state import Refusal
from tests.formulas.small_files import TOP, UNSHIPPED, table_for, text_of_game


def table(id):
    play = table_for(text_of_game(id))
    if id == "always-hits":
        play.add("Guard", armour=1)
    return play


def guard(said):
    return *said["people"]["Guard"]["resistances"].values(), said["people"]["Guard"]["state"]


@pytest.mark.parametrize("id", UNSHIPPED)
def test_the_files_own_examples_hold(id):
    assert check_game(game_from(text_of_game(id))) == 1


@pytest.mark.parametrize(
    ("id", "line", "chances"),
    [
        ("four-degrees", "+12 vs 15", "critical_failure 1/20 failure 1/20 success 1/2 critical_success 2/5"),
        ("two-challenges", "grit", "both 139/600 one 131/300 neither 199/600"),
        ("exploding-pair", "agility", "blunder 1/48 failure 1/6 success 163/288 raise 71/288"),
        ("always-hits", "blow guard", "hp_left 3/8 exactly_zero 1/8 saved 3/16 not_saved 5/16"),
    ],
)
def test_the_right_answers(id, line, chances):
    words = chances.split()
    assert table(id).say(f"hero {line}")["chances"] == dict(zip(words[::2], words[1::2], strict=True))


@pytest.mark.parametrize(
    ("id", "line", "total", "outcome"),
    [
        ("four-degrees", "+12 vs 15 1", 13, "critical_failure"),
        ("four-degrees", "+12 vs 15 2", 14, "failure"),
        ("four-degrees", "+12 vs 15 13", 25, "critical_success"),
        ("four-degrees", "+30 vs 15 1", 31, "success"),
        ("four-degrees", "+0 vs 30 20", 20, "failure"),
        ("two-challenges", "grit 4 5 5", 6, "both"),
        ("two-challenges", "grit 4 5 6", 6, "one"),
        ("two-challenges", "grit 1 10 3", 3, "neither"),
        ("exploding-pair", "agility 1 1", 1, "blunder"),
        ("exploding-pair", "agility 1 3", 3, "failure"),
        ("exploding-pair", "agility 8 3 2", 11, "raise"),
        ("exploding-pair", "agility 2 6 1", 7, "success"),
        ("exploding-pair", "agility 8 8 1 6 6 6 2", 20, "raise"),
        ("exploding-pair", "agility 11 2", 11, "raise"),
        ("always-hits", "blow guard 3", None, "hp_left"),
        ("always-hits", "blow guard 4", None, "exactly_zero"),
        ("always-hits", "blow guard 8 6", None, "saved"),
        ("always-hits", "blow guard 8 7", None, "not_saved"),
    ],
)
def test_real_dice(id, line, total, outcome):
    said = table(id).say(f"hero {line}")
    assert (said["total"], said["outcome"]) == (total, outcome)
    assert "= ," not in said["did"]


@pytest.mark.parametrize(
    ("dice", "problem"), [("8", "another d8"), ("8 3 6", "another d6"), ("8 3 2 2", "many")]
)
def test_exploding_dice_must_be_typed_to_their_end(dice, problem):
    with pytest.raises(Refusal, match=problem):
        table("exploding-pair").say(f"hero agility {dice}")


@pytest.mark.parametrize("dice", ["1 5", "3 1 2 2", "6 1 1 1 1 2 5"])
def test_one_die_says_how_many_are_typed_after_it(dice):
    roll = '[rolls.check]\npools.first = "d6"\npools.rest = { count = "first", sides = 6 }\ntotal = "rest"\n'
    said = table_for(f"{TOP}{roll}outcomes.done = {{}}").say(f"hero check {dice}")
    assert said["total"] == sum(map(int, dice.split()[1:]))


@pytest.mark.parametrize(("damage", "hp"), [(1, 3), (3, 1), (4, 0)])
def test_a_blow_that_stays_in_the_hp_calls_for_no_save(damage, hp):
    play = table("always-hits")
    assert guard(play.say(f"hero attacks guard {damage}")) == (hp, 10, "up")
    with pytest.raises(Refusal, match="No roll is waiting"):
        play.say("7")


@pytest.mark.parametrize(("die", "outcome", "state"), [(6, "saved", "up"), (7, "not_saved", "down")])
def test_the_excess_comes_off_str_and_the_save_is_against_what_is_left(die, outcome, state):
    play = table("always-hits")
    assert guard(play.say("hero attacks guard 8")) == (0, 6, "up")
    said = play.say(str(die))
    assert (said["outcome"], said["chances"]["saved"], guard(said)) == (outcome, "3/10", (0, 6, state))
    assert guard(play.say("undo", "undo")) == (3, 10, "up")


def test_armour_counts_once_and_no_str_left_is_death():
    play = table("always-hits")
    assert guard(play.say("damage guard 13", "1")) == (0, 1, "up")
    assert guard(play.say("damage guard 2")) == (0, 0, "dead")
