"""Correct, Ruling and saved checks in SAMSARA, and what the players see after them."""

import re

import pytest

from tableside.dice import DiceError
from tableside.systems.samsara.contest import actors, contests, points
from tableside.systems.samsara.records import Actor, Contest
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.messages import say
from tableside.table.core.state import Refusal
from tableside.table.people import lineup
from tableside.table.people.chains import Link
from tableside.table.people.sheets import edit_sheet
from tableside.table.rolls import saved_checks
from tableside.table.rolls.correction_form import correct
from tableside.table.rolls.corrections import rejudge, rule
from tableside.table.rolls.values import Answer
from tableside.table.secrecy.disclosure import public_line
from tableside.table.stage import modes, reveals, waiting
from tableside.table.time.conditions import add_condition
from tests.systems.samsara_play import Table

KINDS = ("contest", "simple")


@pytest.fixture
def table():
    table = Table()
    table.do(edit_sheet, table.ann, "abilities", {"Oars": 2})
    table.do(edit_sheet, table.ann, "motives", {"Home": 3})
    return table


def on_card(table, entry):
    return [say(meter.value) for meter in table.entry(entry.id).card.meters]


def against_obstacle(table, kind, **choices):
    contest = contests.proposed(table.state, Actor(who=table.ann), Actor(other=1))
    return table.roll(table.plan(contest.next_roll(kind).but(**choices)), 8)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("values", "total"),
    [
        ({"dice": "3"}, 2),
        ({"attributes": {"wit": "", "presence": ""}}, 12),
        ({"abilities": {"Oars": ""}}, 9),
        ({"motives": {"Home": "-1"}}, 4),
        ({"other": 3}, 10),
        ({"other.1": 4}, 4),
        ({"sphere": "social"}, 12),
        ({"resists": True}, 9),
    ],
)
def test_correct_changes_any_choice(table, kind, values, total):
    table.do(edit_sheet, table.ann, "attributes", {"wit": 4, "presence": 1})
    entry = against_obstacle(table, kind)
    table.do(correct, entry.id, values)
    assert table.entry(entry.id).result.rolls[0].total == total


def test_correct_changes_the_effect_the_terms_and_the_duels_option(table):
    first = table.begin(12)
    table.do(correct, first.id, {"effect": 2})
    assert table.checks == [0, 4]
    second = table.go_on(8)
    table.do(correct, second.id, {"variation": "hit_points", "narration": "checks"})
    assert (table.checks, table.now.variation) == ([1, 4], "hit_points")
    assert say(table.view.cards[0].notes[-1]) == "Ann tells what happened"
    table.do(correct, table.go_on(5).id, {"dueling": True, "shed": True, "severe": False})
    assert (table.checks, table.now.dueling, table.now.severe) == ([1, 3], True, False)


def test_a_corrected_roller_hands_the_next_roll_over(table):
    table.do(correct, table.begin(12).id, {"resists": True})
    assert (table.checks, table.now.roller) == ([2, 0], 0)


def test_a_correction_keeps_the_sheet_and_the_house_rules_of_its_time(table):
    entry = table.begin(12)
    table.do(edit_sheet, table.foe, "rating", 5)
    table.do(set_house_rule, "band", 1)
    table.do(correct, entry.id, {"dice": "9"})
    assert (table.entry(entry.id).result.rolls[0].total, table.checks) == (9, [0, 1])


def test_the_only_roll_of_a_contest_moves_to_another_person_with_its_checks(table):
    bo, entry = table.add("Bo", hero=True), table.begin(1)
    table.do(correct, entry.id, {"who": bo})
    assert (table.checks, actors.checks_of(table.state, bo).held) == ([0, 0], 2)
    assert ([say(one.name) for one in table.view.order], table.shown) == (["Bo", "Warden"], ["2 / 6", "0"])
    table.go_on(7)
    with pytest.raises(Refusal, match="one roll"):
        table.do(correct, entry.id, {"who": table.ann})


def test_a_foes_goal_is_not_shown_as_that_of_the_hero_who_takes_its_place(table):
    bo = table.add("Bo", hero=True)
    entry = table.begin(7, sides=(Actor(who=table.ann), Actor(who=table.foe, goal="Stall")))
    table.do(correct, entry.id, {"who.1": bo})
    assert "Stall" not in repr(table.seen)


@pytest.mark.parametrize("kind", KINDS)
def test_scenario_41_a_roll_corrected_to_someone_with_a_secret_keeps_it(table, kind):
    quill, spy = table.add("Quill", hero=True), table.add("Spy", hidden=True)
    table.do(add_condition, [quill], "cursed", "", "", {"dexterity": -4}, True)
    entry = against_obstacle(table, kind)
    assert table.view.cards[0].lines[0].total == 7
    limits = set(re.findall(r" / \d+", repr(table.view)))
    table.do(correct, entry.id, {"who": quill})
    (line,) = table.view.cards[0].lines
    assert (line.who, line.bonus, line.total) == ("Quill", None, None)
    assert set(re.findall(r" / \d+", repr(table.view))) == limits
    table.do(correct, entry.id, {"who": spy})
    assert (table.view.cards, table.view.order, table.record) == ((), (), "")


def test_scenario_43_a_secret_contest_stays_so_until_the_gm_opens_it(table):
    before = table.seen
    table.begin(7, "gm_only")
    table.go_on(7, 7)
    assert table.seen == before
    table.roll(table.plan(table.now.next_roll()), 7, visibility="verdict_only")
    assert table.go_on(7).visibility == "verdict_only"


@pytest.mark.parametrize("kind", KINDS)
def test_scenario_55_a_rulings_note_stays(table, kind):
    bo, entry = table.add("Bo", hero=True), table.begin(12, kind=kind)
    table.do(rule, entry.id, {"0": "simple_failure"}, "The oar snaps")
    table.do(rule, entry.id, {"0": "full_failure"})
    table.do(correct, entry.id, {"who": bo})
    after = table.entry(entry.id)
    assert public_line(after.card).startswith("Bo against Warden · Full failure")
    assert ("The oar snaps" in after.card.notes, after.shown_at) == (True, entry.shown_at)


@pytest.mark.parametrize("kind", KINDS)
def test_scenario_57_real_dice_stay_real_and_nobody_faces_themselves(table, kind):
    entry = table.begin(12, kind=kind)
    with pytest.raises(Refusal, match="two parts"):
        table.do(correct, entry.id, {"who": table.foe})
    bo = table.add("Bo", hero=True)
    table.do(lambda draft: draft.put(table.who(bo).but(real_dice=True)).person)
    with pytest.raises(DiceError, match="Bo rolls real dice"):
        table.begin("", kind=kind, first=bo)


@pytest.mark.parametrize("bought", [True, False])
def test_scenario_58_the_counts_agree_after_a_change_of_sphere(table, bought):
    table.do(edit_sheet, table.ann, "attributes", {"wit": 4})
    entry = table.begin(1)
    change = (points.change_sphere, table.now.id, "social")
    table.do(*(change if bought else (contests.amend, contests.in_sphere(table.now, "social"))))
    assert on_card(table, entry) == table.shown == ["2 / 10", "0"]


def test_scenario_58_the_counts_agree_after_a_modifier_and_a_secret_one_moves_none(table):
    entry = table.begin(1)
    table.do(contests.amend, table.now.with_side(0, Actor(who=table.ann, other=2)))
    assert on_card(table, entry) == table.shown == ["2 / 8", "0"]
    before = table.seen
    table.do(contests.amend, table.now.with_side(0, Actor(who=table.ann, other=-1, secret=True)))
    assert table.seen == before


def test_scenario_58_the_counts_agree_after_a_correction(table):
    first, second, third = table.begin(12), table.go_on(12), table.go_on(12)
    assert on_card(table, third) == table.shown == ["2 / 6", "4"]
    table.do(correct, first.id, {"dice": "7"})
    assert (on_card(table, first), on_card(table, second)) == (["0 / 6", "1"], ["2 / 6", "1"])
    assert on_card(table, third) == table.shown == ["2 / 6", "3"]
    table.do(correct, first.id, {"abilities": {"Oars": ""}})
    assert (on_card(table, first), on_card(table, second)) == (["0 / 8", "1"], ["2 / 8", "1"])
    assert on_card(table, third) == table.shown == ["2 / 8", "3"]


def test_scenario_58_a_corrected_modifier_leaves_the_limit_of_a_newer_one(table):
    entry = table.begin(12)
    table.do(contests.amend, table.now.with_side(0, Actor(who=table.ann, other=1)))
    table.do(correct, entry.id, {"other": 3})
    assert on_card(table, entry) == table.shown == ["0 / 7", "3"]


def test_scenario_58_nobody_sheds_more_than_a_correction_leaves_them(table):
    first = table.begin(12, dueling=True)
    table.go_on(9)
    failure = table.go_on(1)
    table.do(contests.shed, table.now.id)
    last = table.go_on(5)
    assert on_card(table, last) == table.shown == ["1 / 6", "1"]
    table.do(correct, first.id, {"dice": "7"})
    assert on_card(table, last) == table.shown == ["1 / 6", "1"]
    table.do(rejudge, failure.id)
    assert on_card(table, last) == table.shown == ["3 / 6", "2"]
    assert table.checks == [3, 2]


def test_later_cards_follow_a_roll_that_is_withheld_or_revealed(table):
    table.do(modes.set_mode, "frozen")
    first, second = table.begin(12), table.go_on(8)
    table.do(waiting.withhold, [first.id])
    table.do(modes.set_mode, "live")
    assert on_card(table, second) == table.shown == ["0 / 6", "1"]
    table.do(reveals.reveal, first.id)
    assert on_card(table, second) == table.shown == ["0 / 6", "3"]


def test_a_roll_is_corrected_after_its_contest_and_its_opponent_have_gone(table):
    entry = table.begin(12)
    table.do(lineup.remove_combatants, [table.foe])
    table.do(correct, entry.id, {"dice": "1"})
    after = table.entry(entry.id)
    assert public_line(after.card).startswith("Ann against Warden · Full failure")
    assert (say(after.flag).startswith("The contest had ended"), table.checks) == (True, [0, 0])


@pytest.mark.parametrize("kind", KINDS)
def test_a_roll_against_a_person_is_saved_for_any_two(table, kind):
    own = Actor(who=table.ann, goal="Flee" * (kind == "contest"), abilities=("Oars",), other=2)
    choices = table.set_up(sphere="mental").with_side(0, own).next_roll(kind)
    table.do(saved_checks.save_check, "Riddles", choices)
    bo, cy = table.heroes("Bo", "Cy")
    used = saved_checks.choices_of(table.state, saved_checks.named(table.state, "Riddles"), [bo, cy])
    assert used == choices.but(sides=(Actor(who=bo, other=2), Actor(who=cy)))
    assert table.roll(table.plan(used), 5).result.rolls[0].total == 7


def test_a_saved_contest_never_alters_one_that_is_running(table):
    table.do(saved_checks.save_check, "Duel", table.set_up(dueling=True).next_roll())
    table.begin(7)
    with pytest.raises(Refusal, match="under way"):
        table.plan(
            saved_checks.choices_of(table.state, saved_checks.named(table.state, "Duel"), table.now.actors)
        )


@pytest.mark.parametrize("kind", KINDS)
def test_either_kind_is_a_link_that_follows_its_correction(table, kind):
    entry = table.roll(table.plan(table.set_up().next_roll(kind).but(link=Answer(effect="cancel"))), 9)
    assert [(link.who, link.reacted) for link in table.state.all(Link)] == [(table.ann, True)]
    table.do(correct, entry.id, {"dice": "2"})
    assert [link.reacted for link in table.state.all(Link)] == [False]
    assert len(table.state.all(Contest)) == (kind == "contest")
