"""SAMSARA through the real windows."""

import pytest

from tableside import i18n
from tableside.systems.samsara import actors, sheet
from tableside.systems.samsara.records import Contest
from tableside.table.core.messages import say
from tableside.table.people.chains import Link
from tableside.ui.base import campaigns
from tableside.ui.selftest.scripts import samsara
from tableside.ui.systems.samsara.contest_bar import ContestBar
from tests.e2e.test_window import overflowing


@pytest.fixture
def demo(start):
    return start(campaigns.demo("samsara"))


def checks(gm, label):
    return actors.checks_of(gm.state, gm.who(label).id).held


def rule(gm, degree):
    gm.press("!")
    gm.pick_in_form("0", degree)
    gm.press("Return")


def test_the_self_tests_scene_plays_a_contest_to_its_end(demo):
    samsara.play(demo, lambda: None)
    demo.press("Return")
    assert demo.shown()[0] == "Ilka wins · Masked rider is out"


def test_a_bare_obstacle_keeps_its_own_checks(demo):
    demo.select("Tovin")
    demo.choose("C", "Obstacle")
    demo.choose("G", "2")
    demo.enter("11")
    assert demo.shown()[0].endswith("Tovin 0 / 7 · Obstacle 2")


def test_all_docks_fit_a_small_laptop_in_every_form(demo):
    for face in ("9", "12", "1"):
        demo.enter(face)
    for keys in (["Shift+F"], ["Y"], ["R", "Return"], ["Return"], ["X"], ["C"]):
        demo.press(*keys)
        assert (demo.window.width(), demo.window.height(), overflowing(demo)) == (1366, 700, [])
        demo.press("Escape")


def test_a_second_hero_joins_in_against_the_same_foe(demo):
    demo.enter("9")
    demo.select("Bram")
    demo.choose("C", "Reeve")
    demo.press("K", "Space")
    demo.enter("7")
    assert (len(demo.state.all(Contest)), checks(demo, "Reeve Oskarn")) == (2, 3)
    assert demo.shown()[0].endswith("Bram 0 / 15 · Masked rider 3")
    assert "Oskarn" not in demo.all_the_players_get()


def test_a_simple_contest_from_nothing_takes_five_keys(demo):
    demo.select("Tovin")
    demo.press("Y", "M", ".", ".")
    demo.enter("3")
    assert demo.shown()[0].startswith("Tovin against Obstacle · 3 + 4 = 7, needs 7 · Simple success")


def test_attributes_and_motives_change_the_sum(demo):
    demo.press("Shift+K", "S", "A", "K", "End", "Space", "Escape")
    words = demo.window.check.odds.sum.text().replace("\u00a0", " ")
    assert words.startswith("Ilka: Strength 1 + Stamina 1 + Staff 2 − Home 2 = +2")


def test_points_buy_the_first_roll_and_ignore_a_check(demo):
    demo.choose("P", "Bid")
    demo.press("Return")
    assert demo.asked == "Reeve Oskarn, contest, d12"
    demo.enter("12")
    demo.choose("P", "Ilka ignores")
    assert (checks(demo, "Ilka"), sheet.points(demo.who("Ilka"))) == (1, 2)


def test_giving_up_leaves_severe_checks_that_heal_overnight(demo):
    demo.enter("12")
    demo.press("Shift+D", "Return")
    assert demo.shown()[0] == "Ilka wins · Masked rider gives up"
    reeve = demo.who("Reeve Oskarn").id
    assert actors.severe_of(demo.state, reeve).spheres == ("physical",)
    demo.run("Next day")
    assert actors.severe_of(demo.state, reeve).spheres == ()


def test_terms_rulings_and_checks_set_by_hand(demo):
    demo.press("T")
    demo.fill(goal0="Open the gate", severe=True)
    demo.press("Return")
    assert (demo.state.all(Contest)[0].sides[0].goal, demo.state.all(Contest)[0].severe) == (
        "Open the gate",
        False,
    )
    demo.enter("12")
    rule(demo, "full_failure")
    assert (checks(demo, "Ilka"), checks(demo, "Reeve Oskarn")) == (2, 0)
    demo.choose("H", "5")
    assert checks(demo, "Ilka") == 5


def test_undo_brings_the_roll_back_with_its_effect(demo):
    demo.press(".")
    demo.enter("12")
    demo.press("Ctrl+Z")
    assert (checks(demo, "Reeve Oskarn"), demo.asked) == (0, "Ilka, contest, d12")
    demo.enter("12")
    assert checks(demo, "Reeve Oskarn") == 5


def test_a_reaction_is_a_simple_contest_against_whoever_is_answered(demo):
    demo.press("Shift+F")
    demo.enter("9")
    demo.choose("R", "Bram")
    demo.enter("12")
    assert say(demo.latest().result.title) == "Bram against Reeve Oskarn"
    assert [(link.reacted, link.effect) for link in demo.state.all(Link)] == [(True, "cancel")]


def test_an_empty_campaign_gets_to_its_first_contest(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.press("C", "Y", "P", "T", "D", "M", "H", "C")
    gm.add_foes("Guards", rating=1, goons=3)
    gm.add_hero("Ann")
    gm.choose("C", "Guards")
    gm.enter("12")
    assert (gm.latest().result.rolls[0].total, checks(gm, "Guards")) == (8, 1)


def test_the_side_that_is_behind_is_the_one_offered_to_give_up(demo):
    demo.enter("12")
    demo.enter("6")
    demo.press("Shift+D", "Return")
    assert demo.shown()[0].startswith("Ilka wins")


def test_a_contest_that_nobody_has_set_up_has_no_bar(demo):
    bar = demo.window.findChild(ContestBar)
    demo.select("Tovin")
    assert not bar.isVisible()
    demo.choose("C", "Obstacle")
    assert bar.isVisible()


def test_check_gives_the_roller_s_chance_to_win_or_what_the_effect_can_deal(demo):
    check, bar = demo.window.check, demo.window.findChild(ContestBar)
    assert bar.sides[0].text().startswith(f"Ilka · {check.plan.hint} ·")
    demo.press("Shift+F")
    assert bar.sides[1].text().startswith(f"Reeve Oskarn · {check.plan.hint} ·")
    demo.press("Shift+F", "Right")
    assert check.plan.hint == "up to 5 checks"


def test_a_hidden_actor_s_roll_is_the_one_that_is_ruled_on_and_corrected(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.add_hero("Ann")
    gm.add_foes("Lurker")
    gm.select("Lurker")
    gm.press("I")
    gm.choose("C", "Ann")
    gm.enter("12")
    rule(gm, "simple_success")
    assert (checks(gm, "Ann"), gm.shown()) == (1, ["Ann takes 1 check · Checks 1"])
    rule(gm, "dice")
    gm.choose("Shift+C", "2")
    assert (checks(gm, "Ann"), checks(gm, "Lurker"), gm.shown()) == (0, 2, [])


def test_a_reaction_says_that_it_takes_no_checks_back(demo):
    demo.enter("9")
    demo.choose("R", "Bram")
    assert demo.window.check.plan.hint == "checks dealt stay; H sets them"
    demo.enter("12")
    demo.choose("R", "Tovin")
    assert demo.window.check.plan.hint == ""


def test_the_chips_follow_the_sheet_after_a_modifier_was_stepped(demo):
    demo.press("Y", "Right")
    row = next(one for one in demo.window.check.form.rows if one.isVisible())
    assert row.attributes.chips[0].text == "STR 1"
    demo.press("S")
    demo.enter("4")
    demo.press("Escape")
    assert row.attributes.chips[0].text == "STR 4"


def test_the_log_gives_the_degree_of_a_simple_contest(demo):
    demo.select("Tovin")
    demo.press("Y", "M", ".", ".")
    demo.choose("V", "GM only")
    demo.enter("6")
    assert "Full success" in demo.log_lines()[0]


def test_a_reaction_starts_in_the_sphere_of_the_contest(demo):
    demo.press("M", "M")
    demo.enter("9")
    demo.choose("R", "Bram")
    assert demo.window.check.form.contest().sphere == "social"


def test_bidding_starts_with_whoever_has_points(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.add_foes("Guard")
    gm.add_hero("Ann", points=3)
    gm.choose("C", "Guard")
    gm.choose("P", "2")
    assert sheet.points(gm.who("Ann")) == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_sphere_shows_its_four_attributes_and_no_other(demo, monkeypatch, language):
    monkeypatch.setattr(i18n, "_language", language)
    chips = demo.window.check.form.rows[0].attributes
    for sphere in ("mental", "social", "physical"):
        demo.press("M")
        shown = [chip.id for chip in chips.chips if not chips.chip_rect(chip.id).isEmpty()]
        assert shown == list(sheet.IN_SPHERE[sphere])


def test_undo_brings_back_the_first_roll_of_a_contest_and_a_simple_one(demo):
    demo.select("Tovin")
    for keys, kind in (("C", "contest"), ("YY", "simple contest")):
        demo.press(*keys)
        demo.enter("Toll")
        demo.press("M")
        demo.enter("5")
        first = demo.latest().result
        demo.select("Bram")
        demo.press("Ctrl+Z")
        assert demo.asked == f"Tovin, {kind}, d12"
        demo.enter("5")
        assert demo.latest().result == first


def test_a_saved_contest_is_set_up_for_whoever_is_selected(demo):
    demo.select("Tovin")
    demo.choose("C", "Obstacle")
    demo.choose("G", "2")
    demo.press("Ctrl+B")
    demo.enter("Culvert")
    demo.select("Bram")
    demo.run("Culvert")
    demo.select("Toll guards")
    demo.enter("5")
    assert (say(demo.latest().result.title), demo.latest().result.rolls[0].total) == (
        "Toll guards against Obstacle",
        7,
    )
    demo.select("Bram")
    assert demo.asked == ""


def test_correct_gives_a_side_an_ability_that_was_forgotten(demo):
    demo.select("Bram")
    demo.choose("C", "Obstacle")
    demo.enter("1")
    demo.press("Shift+C")
    demo.pick_in_form("abilities", "Wrestling")
    demo.press("Return")
    assert demo.shown()[0].endswith("Bram 0 / 15 · Obstacle 2")


def test_a_side_s_row_gives_way_in_a_narrow_panel(demo):
    assert demo.window.check.form.rows[0].minimumSizeHint().width() < 400
