"""SAMSARA through the real windows."""

import pytest
from PySide6.QtWidgets import QApplication

from tableside import i18n
from tableside.systems.samsara import sheet
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.records import Contest
from tableside.table.core.messages import say
from tableside.table.people.chains import Link
from tableside.ui.base import campaigns
from tableside.ui.selftest.scripts import samsara
from tableside.ui.systems.samsara.contest_bar import ContestBar, DuelChoice
from tests.e2e.forms import (
    bring_back,
    can_roll,
    in_sight,
    let_react,
    options,
    roll,
    rule,
    save_as,
    unexplained,
)
from tests.e2e.test_window import overflowing


@pytest.fixture
def demo(start):
    return start(campaigns.demo("samsara"))


def checks(gm, label):
    return actors.checks_of(gm.state, gm.who(label).id).held


def next_roll(gm):
    return gm.editor.plan.name if gm.editor.plan else ""


def face(gm, rival):
    """Begins a contest against someone, or against a bare obstacle."""
    gm.click(gm.editor.who.rivals)
    gm.enter(rival)


def spend(gm, on):
    gm.click_on("Spend points…")
    gm.enter(on)


def give_up(gm):
    gm.click_on("Give up or end…")
    gm.click_on("End it")


def test_the_self_tests_scene_plays_a_contest_to_its_end(demo):
    samsara.play(demo, lambda: None)
    demo.press("Return")
    assert demo.shown()[0] == "Ilka wins · Masked rider is out"


def test_a_bare_obstacle_keeps_its_own_checks(demo):
    demo.select("Tovin")
    face(demo, "Obstacle")
    demo.set("rating", 2)
    roll(demo, "11")
    assert demo.shown()[0].endswith("Tovin 0 / 7 · Obstacle 2")


def test_all_docks_fit_a_small_laptop_in_every_form(demo):
    def fits():
        return (demo.window.size().toTuple(), overflowing(demo), can_roll(demo)) == ((1366, 700), [], True)

    for die in ("9", "12", "1"):
        roll(demo, die)
        assert fits()
    demo.set("resists", "Ilka")
    assert fits()
    for kind in ("simple", "dice", "contest"):
        demo.tab(kind)
        assert fits(), kind
        roll(demo)
        assert fits(), kind
    let_react(demo, "Bram")
    assert fits()


def test_a_second_hero_joins_in_against_the_same_foe(demo):
    roll(demo, "9")
    demo.select("Bram")
    demo.tab("contest")
    demo.click_person("Reeve Oskarn")
    demo.set("abilities", "Wrestling")
    roll(demo, "7")
    assert (len(demo.state.all(Contest)), checks(demo, "Reeve Oskarn")) == (2, 3)
    assert demo.shown()[0].endswith("Bram 0 / 15 · Masked rider 3")
    assert "Oskarn" not in demo.all_the_players_get()


def set_up_a_simple_contest(gm):
    gm.select("Tovin")
    gm.tab("simple")
    gm.set("sphere", "Mental")
    gm.set("rating", 2)


def test_a_simple_contest_from_nothing_takes_five_clicks(demo):
    set_up_a_simple_contest(demo)
    demo.line("3")
    assert demo.shown()[0].startswith("Tovin against Obstacle · 3 + 4 = 7, needs 7 · Simple success")


def test_the_eye_keeps_an_obstacle_s_rating_from_the_players(demo):
    set_up_a_simple_contest(demo)
    demo.set("hidden")
    roll(demo, "3")
    assert demo.shown()[0].startswith("Tovin against Obstacle · Simple success")


def test_attributes_and_motives_change_the_sum(demo):
    demo.set("attributes", "STR")
    demo.set("attributes", "STA")
    demo.set("motives", "Home")
    menu = QApplication.activePopupWidget()
    demo.click(menu, menu.actionGeometry(menu.actions()[1]))
    words = demo.editor.odds.sum.text().replace("\u00a0", " ")
    assert words.startswith("Ilka: Strength 1 + Stamina 1 + Staff 2 − Home 2 = +2")


def test_points_buy_the_first_roll_and_ignore_a_check(demo):
    spend(demo, "Bid")
    demo.press("Return")
    assert next_roll(demo) == "Reeve Oskarn, contest, d12"
    roll(demo, "12")
    spend(demo, "Ilka ignores")
    assert (checks(demo, "Ilka"), sheet.points(demo.who("Ilka"))) == (1, 2)


def test_a_sphere_that_is_paid_for_reaches_a_roll_that_is_being_set_up(demo):
    demo.set("effect", 2)
    spend(demo, "Ilka changes the sphere to Social")
    assert (demo.editor.choices.sphere, demo.editor.choices.effect) == ("social", 2)
    give_up(demo)
    assert (demo.editor.choices.contest, demo.editor.choices.effect) == ("", 1)


def test_giving_up_leaves_severe_checks_that_heal_overnight(demo):
    roll(demo, "12")
    give_up(demo)
    assert demo.shown()[0] == "Ilka wins · Masked rider gives up"
    reeve = demo.who("Reeve Oskarn").id
    assert actors.severe_of(demo.state, reeve).spheres == ("physical",)
    demo.run("Next day")
    assert actors.severe_of(demo.state, reeve).spheres == ()


def test_terms_rulings_and_checks_set_by_hand(demo):
    demo.set("goal", "Open the gate")
    demo.set("severe")
    demo.click_on("Keep changes")
    (contest,) = demo.state.all(Contest)
    assert (contest.sides[0].goal, contest.severe) == ("Open the gate", False)
    demo.enter("12")
    rule(demo, "full_failure")
    assert (checks(demo, "Ilka"), checks(demo, "Reeve Oskarn")) == (2, 0)
    demo.command("set_checks")
    demo.enter("5")
    assert checks(demo, "Ilka") == 5


@pytest.mark.parametrize(
    ("choice", "held"), [("Take the checks", [19, 5]), ("Reeve Oskarn sheds 3 instead", [16, 2])]
)
def test_a_duel_s_choice_stays_in_sight_and_enter_does_not_make_it(demo, choice, held):
    for line in ("checks ilka 16", "checks reeve 5", "ilka vs reeve 1"):
        demo.line(line)
    before, question = demo.state, demo.window.findChild(DuelChoice).question
    demo.press("Return", "Return")
    assert (demo.state is before, demo.asked, overflowing(demo)) == (True, "", [])
    demo.select("Tovin")
    demo.tab("simple")
    assert (question.isVisible(), overflowing(demo)) == (True, [])
    assert question.text() == "These checks would put Ilka out. What does Ilka choose?"
    demo.click_on(choice)
    assert ([checks(demo, "Ilka"), checks(demo, "Reeve Oskarn")], question.isVisible()) == (held, False)


def test_undo_brings_the_roll_back_with_its_effect(demo):
    demo.set("effect", 2)
    roll(demo, "12")
    demo.press("Ctrl+Z")
    assert (checks(demo, "Reeve Oskarn"), next_roll(demo)) == (0, "Ilka, contest, d12")
    roll(demo, "12")
    assert checks(demo, "Reeve Oskarn") == 5


def test_a_reaction_is_a_simple_contest_against_whoever_is_answered(demo):
    demo.set("resists", "Reeve")
    roll(demo, "9")
    let_react(demo, "Bram")
    roll(demo, "12")
    assert say(demo.latest().result.title) == "Bram against Reeve Oskarn"
    assert [(link.reacted, link.effect) for link in demo.state.all(Link)] == [(True, "cancel")]


def test_an_empty_campaign_gets_to_its_first_contest(start):
    gm = start(campaigns.create("Evening", "samsara"))
    for kind in ("simple", "contest"):
        gm.tab(kind)
        gm.set("sphere", "Physical")
        gm.press("Return")
    gm.add_foes("Guards", rating=1, goons=3)
    gm.add_hero("Ann")
    face(gm, "Guards")
    roll(gm, "12")
    assert (gm.latest().result.rolls[0].total, checks(gm, "Guards")) == (8, 1)


def test_the_side_that_is_behind_is_the_one_offered_to_give_up(demo):
    roll(demo, "12")
    roll(demo, "6")
    give_up(demo)
    assert demo.shown()[0].startswith("Ilka wins")


def test_a_contest_that_nobody_has_set_up_has_no_bar(demo):
    bar = demo.window.findChild(ContestBar)
    demo.select("Tovin")
    assert not bar.isVisible()
    face(demo, "Obstacle")
    assert bar.isVisible()


def test_check_gives_each_side_s_chance_to_win_once_and_what_the_effect_can_deal(demo):
    def chances():
        return [label.text().split(" · ")[:2] for label in demo.window.findChild(ContestBar).sides]

    assert chances() == [["Ilka", "72% to win"], ["Reeve Oskarn", "28% to win"]]
    assert "to win" not in demo.editor.odds.sum.text()
    demo.set("resists", "Reeve")
    assert chances() == [["Ilka", "72% to win"], ["Reeve Oskarn", "28% to win"]]
    demo.set("resists", "Ilka")
    demo.set("effect", 2)
    assert demo.editor.odds.sum.text().endswith("up to 5 checks")


def test_a_hidden_actor_s_roll_is_the_one_that_is_ruled_on_and_corrected(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.add_hero("Ann")
    gm.add_foes("Lurker")
    gm.select("Lurker")
    gm.click_row("Lurker", "eye")
    face(gm, "Ann")
    roll(gm, "12")
    rule(gm, "simple_success")
    assert (checks(gm, "Ann"), gm.shown()) == (1, ["Ann takes 1 check · Checks 1"])
    rule(gm, "dice")
    gm.click_on("Correct…", gm.window.check)
    gm.enter("2")
    assert (checks(gm, "Ann"), checks(gm, "Lurker"), gm.shown()) == (0, 2, [])


def test_a_reaction_says_that_it_takes_no_checks_back(demo):
    roll(demo, "9")
    let_react(demo, "Bram")
    assert demo.editor.warning.text().startswith("A reaction takes no checks back.")
    roll(demo, "12")
    let_react(demo, "Tovin")
    assert (demo.editor.choices.who, demo.editor.warning.text()) == (demo.who("Tovin").id, "")


def test_the_chips_follow_the_sheet_after_a_modifier_was_set(demo):
    demo.tab("simple")
    demo.set("rating", 1)
    assert in_sight(demo, "attributes")[0] == "STR 1"
    demo.command("sheet")
    demo.fill(attributes=(4,))
    demo.press("Escape")
    assert in_sight(demo, "attributes")[0] == "STR 4"


def test_the_log_gives_the_degree_of_a_simple_contest(demo):
    set_up_a_simple_contest(demo)
    demo.pick(demo.editor.seen.select, "Nothing")
    roll(demo, "6")
    assert "Full success" in demo.log_lines()[0]


def test_a_reaction_starts_in_the_sphere_of_the_contest(demo):
    demo.set("sphere", "Social")
    roll(demo, "9")
    let_react(demo, "Bram")
    assert (demo.editor.choices.kind, demo.editor.choices.sphere) == ("simple", "social")


def test_bidding_starts_with_whoever_has_points(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.add_foes("Guard")
    gm.add_hero("Ann", points=3)
    face(gm, "Guard")
    spend(gm, "2")
    assert sheet.points(gm.who("Ann")) == 1


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_sphere_shows_its_four_attributes_and_no_other(demo, monkeypatch, language):
    monkeypatch.setattr(i18n, "_language", language)
    chips = demo.editor.rows.view("attributes").chips
    for sphere in ("mental", "social", "physical"):
        demo.set("sphere", say(sheet.SPHERES[sphere]))
        shown = [one.value for at, one in enumerate(options(demo, "attributes")) if chips.button(str(at))]
        assert shown == list(sheet.IN_SPHERE[sphere])


def test_undo_brings_back_the_first_roll_of_a_contest_and_a_simple_one(demo):
    for kind, name in (("contest", "contest"), ("simple", "simple contest")):
        demo.select("Tovin")
        demo.tab(kind)
        demo.click_person("Toll guards")
        demo.set("sphere", "Mental")
        roll(demo, "5")
        first = demo.latest().result
        demo.select("Bram")
        demo.press("Ctrl+Z")
        assert next_roll(demo) == f"Tovin, {name}, d12"
        roll(demo, "5")
        assert demo.latest().result == first


def test_a_saved_contest_is_set_up_for_whoever_is_selected(demo):
    demo.select("Tovin")
    face(demo, "Obstacle")
    demo.set("rating", 2)
    save_as(demo, "Culvert")
    demo.select("Bram")
    bring_back(demo, "Culvert")
    demo.select("Toll guards")
    roll(demo, "5")
    assert (say(demo.latest().result.title), demo.latest().result.rolls[0].total) == (
        "Toll guards against Obstacle",
        7,
    )
    demo.select("Bram")
    assert demo.asked == ""


def test_correct_gives_a_side_an_ability_that_was_forgotten(demo):
    demo.select("Bram")
    face(demo, "Obstacle")
    roll(demo, "1")
    demo.click_on("Correct…", demo.window.check)
    demo.pick_in_form("abilities", "Wrestling")
    demo.press("Return")
    assert demo.shown()[0].endswith("Bram 0 / 15 · Obstacle 2")


def test_a_side_s_row_gives_way_in_a_narrow_panel(demo):
    assert demo.editor.rows.view("attributes").chips.parentWidget().minimumSizeHint().width() < 400


def test_each_of_the_game_s_terms_has_a_tooltip(demo):
    for kind in ("contest", "simple"):
        demo.tab(kind)
        assert unexplained(demo) == []


def test_a_table_without_foes_starts_on_a_simple_contest_and_offers_an_obstacle(start):
    gm = start(campaigns.create("Evening", "samsara"))
    gm.add_hero("Ann")
    assert next_roll(gm) == "Ann, simple contest, d12"
    gm.tab("contest")
    gm.click_on("Against an obstacle")
    roll(gm, "7")
    give_up(gm)
    ended = gm.latest()
    gm.press("Return")
    assert gm.latest() == ended
    gm.press("Escape")
    assert next_roll(gm) == "Ann, simple contest, d12"


def test_a_side_shows_what_its_checks_leave_of_its_modifier(demo):
    roll(demo, "11")
    assert [chip.text for chip in demo.editor.who.sides.chips] == ["Ilka · +11", "Reeve Oskarn · +8"]
