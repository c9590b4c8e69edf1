"""MechWarrior, played in the real windows."""

import pytest

from tableside.systems.mechwarrior import sheet
from tableside.systems.mechwarrior.rolls import efforts
from tableside.table.core.house_rules import house_rules
from tableside.table.people.chains import Link, standing
from tableside.ui.base import campaigns
from tableside.ui.selftest.scripts import mechwarrior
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
def mw(start):
    return start(campaigns.demo("mechwarrior"))


def test_the_scene_plays(mw):
    mechwarrior.play(mw, lambda: None)
    assert mw.conditions("Sentry 1") == ["unconscious"]


def test_all_docks_fit_in_every_form(mw):
    def fits():
        return (mw.window.width(), overflowing(mw), can_roll(mw)) == (1366, [], True)

    mw.damage("Ketta", 3)
    assert fits()
    for kind in ("check", "opposed", "search", "initiative", "dice"):
        mw.tab(kind)
        if kind == "opposed":
            mw.set("skill", "Small Arms")
        if kind == "search":
            mw.set("thorough", "Thorough")
        assert fits(), kind
        roll(mw)
        assert fits(), kind
    mw.line("ketta small arms")
    let_react(mw, "Dov")
    for kind in ("Check", "Opposed", "Search"):
        mw.pick(mw.window.chain.steps.reactions.kind, kind)
        assert fits(), kind


def test_a_repeated_shot_through_to_the_roll_that_is_due(mw):
    mw.set("specialisations", "Pistols")
    mw.set("range", "medium")
    roll(mw, "3 3")
    mw.presses = 0
    mw.enter("4 4")
    assert mw.shown()[0] == "Ketta: Small Arms · 4 4 = 8, needs 5 · Success · Margin 3"
    mw.damage("Sentry 1", 7)
    mw.enter("4")
    assert (mw.conditions("Sentry 1"), mw.presses) == (["unconscious"], 3)


def test_a_situation_is_kept_as_a_preset(mw):
    mw.click_on("New…", mw.editor)
    mw.fill(bonus=2, label="Flare", keep=True)
    mw.press("Return")
    assert mw.editor.plan.sum.endswith("− Flare bonus 2 = 2")
    assert "Flare: bonus 2" in in_sight(mw, "situations")
    assert house_rules(mw.state)["presets"][-1] == {"label": "Flare", "kind": "bonus", "size": 2}


def test_an_impossible_task_and_a_ruling(mw):
    mw.set("impossible", "Impossible")
    assert mw.editor.plan.needs.startswith("impossible")
    roll(mw, "12")
    assert "glimmer" in mw.shown()[0]
    rule(mw, "catastrophe")
    assert "Catastrophe" in mw.shown()[0]


def test_behind_the_screen_tells_the_gm_about_a_follow_up(mw):
    mw.set("behind")
    roll(mw, "1 2")
    assert mw.shown() == ["Behind the screen · 1 2"]
    remark = mw.window.check.result.remark
    assert (remark.isVisible(), "cannot ask" in remark.text()) == (True, True)


def test_a_fight_bars_supports_and_says_why(mw):
    mw.line("fight")
    roll(mw)
    mw.tab("check")
    mw.click_person("Ibarro")
    mw.set("supports", "Cryptography")
    assert ("in a fight" in mw.editor.odds.advice.text(), mw.editor.button.isEnabled()) == (True, False)


def test_the_usual_supports_are_in_sight_and_go_with_the_skill(mw):
    mw.click_person("Ibarro")
    mw.set("supports", "Cryptography")
    assert in_sight(mw, "supports")[0] == "Cryptography: bonus 2 (97%)"
    assert "Computer" not in [one.value for one in options(mw, "supports")]
    mw.set("skill", "Cryptography")
    assert mw.editor.plan.roll.choices.supports == ()


def test_a_specialisation_is_bought(mw):
    mw.command("specialise")
    mw.enter("Pistols")
    ketta = mw.who("Ketta")
    assert (sheet.skill_points(ketta), sheet.skills(mw.state, ketta)[0].specialisations) == (
        2,
        {"Pistols": 2},
    )


def test_a_reaction_cancels_its_parent(mw):
    roll(mw, "9")
    for who in ("Sentry 1", "Nuala"):
        let_react(mw, who)
        mw.set("skill", "Acrobatics")
        roll(mw, "11")
    assert list(standing(mw.state.all(Link)).values()) == [True, False]


def test_undo_brings_the_set_up_back(mw):
    set_up(mw, "search")
    before = mw.editor.plan.sum
    mw.press("Return", "Ctrl+Z")
    assert mw.editor.plan.sum == before


SET_UPS = {
    "check": ("Ibarro", ("supports", "Cryptography"), ("situations", "Smoke")),
    "opposed": ("Nuala", ("skill", "Blade"), "Sentry 1", ("skill", "Tracking"), ("modifier", 1)),
    "search": ("Dov", ("thorough", "Thorough"), ("modifier", 1), ("behind",)),
}


def set_up(gm, kind):
    """Each step sets a control, or names the side to go on with."""
    who, *steps = SET_UPS[kind]
    gm.click_person(who)
    gm.tab(kind)
    for step in steps:
        gm.pick(gm.editor.who.sides, step) if isinstance(step, str) else gm.set(*step)
    return gm.editor.plan.roll.choices


@pytest.mark.parametrize("kind", SET_UPS)
def test_undo_brings_every_choice_back(mw, kind):
    before = set_up(mw, kind)
    mw.editor.roll()
    assert (mw.latest().procedure, mw.editor.plan.roll.choices == before) == (before.kind, False)
    mw.press("Ctrl+Z")
    assert mw.editor.plan.roll.choices == before


@pytest.mark.parametrize("kind", SET_UPS)
def test_a_saved_check_brings_every_choice_back(mw, kind):
    before = set_up(mw, kind)
    save_as(mw, "For later")
    mw.editor.roll()
    bring_back(mw, "For later")
    assert mw.editor.plan.roll.choices == before


def test_observers_share_a_skill_with_each_other_but_not_with_the_actor(mw):
    def skills():
        return [side.skill for side in mw.editor.choices.sides]

    mw.tab("opposed")
    mw.set("skill", "Perception")
    mw.set("skill", "Small Arms")
    assert skills() == ["Small Arms", *["Perception"] * 3]
    mw.pick(mw.editor.who.sides, "Major Strell")
    mw.set("skill", "Tracking")
    assert skills() == ["Small Arms", *["Tracking"] * 3]


def test_a_sum_that_is_typed_behind_the_screen_is_shown(mw):
    mw.set("behind")
    roll(mw, "7")
    assert mw.shown() == ["Behind the screen · 7"]


def test_a_new_hero_s_characteristics_follow_the_attributes_until_overridden(start):
    gm = start(campaigns.create("Evening", "mechwarrior"))
    for kind in ("opposed", "search", "check"):
        gm.tab(kind)
    gm.add_hero("Ann", attributes=(5, 6, 5, 4, 3), social=4)
    ann = gm.who("Ann")
    assert [sheet.characteristic(gm.state, ann, id) for id in sheet.CHARACTERISTICS] == [7, 7, 9, 4]
    assert ann.sheet["overrides"] == {"social": 4}
    gm.set("skill", "Climbing")
    roll(gm, "8")
    assert gm.shown()[0] == "Ann: Climbing · 8, needs 7 · Success · Margin 1"


def test_behind_the_screen_does_not_pass_to_a_hidden_combatant(mw):
    mw.set("behind")
    mw.select("Marksman")
    roll(mw)
    assert (mw.latest().visibility, mw.shown()) == ("gm_only", [])


def test_a_forgotten_penalty_is_corrected_in_the_target_number(mw):
    roll(mw, "9")
    mw.click_on("Correct…", mw.window.check)
    mw.fill(target=10)
    mw.press("Return")
    assert mw.shown()[0].endswith("needs 10 · Failure")


def test_someone_unconscious_is_not_asked_what_they_do(mw):
    mw.command("call_on")
    mw.command("unconscious")
    assert (mw.view.prompt, mw.editor.warning.text()) == ("", "Ketta is unconscious.")


def test_an_edit_works_out_only_the_roll_on_show(mw, monkeypatch):
    worked_out, look_up = set(), efforts.sheet_numbers
    monkeypatch.setattr(
        efforts, "sheet_numbers", lambda *args: worked_out.add(args[1].skill) or look_up(*args)
    )
    skills = mw.editor.rows.view("skill").chips
    before = skills.chips
    mw.set("modifier", 1)
    assert (worked_out, skills.chips is before) == ({"Small Arms"}, True)


def slow_down(gm):
    gm.command("condition")
    gm.type("slow")
    gm.press("Tab", "Tab", "Tab", "Tab")
    gm.enter("Reflexes -2")


def test_the_list_of_skills_follows_a_condition(mw):
    slow_down(mw)
    tips = {option.value: option.tip for option in options(mw, "skill")}
    assert (tips["Small Arms"], tips["Stealth"], tips["Perception"]) == ("needs 6", "needs 9", "needs 7")


def test_a_typed_target_of_a_thorough_search_has_the_chance_that_the_plot_showed(mw):
    mw.select("Dov")
    slow_down(mw)
    mw.tab("search")
    mw.set("thorough", "Thorough")
    plot = mw.editor.plan.plot
    mw.set("target", 5)
    assert float(mw.editor.plan.chance) == plot.chances[5 - plot.first]
    assert mw.editor.plan.sum.count("(set to 5)") == 1


def test_nobody_aims_in_a_search(mw):
    assert "aim" in mw.editor.rows.shown
    mw.tab("search")
    assert "aim" not in mw.editor.rows.shown


def test_a_misspelt_skill_is_pointed_out(start):
    gm = start(campaigns.create("Evening", "mechwarrior"))
    gm.add_hero("Ann", skills=("Smal Arms", 3))
    words = gm.editor.odds.sum
    assert words.text().endswith("Smal Arms 3 = 7 · an unlisted skill counts as Mental")
    gm.set("characteristic", "Physical")
    assert words.text().endswith("Smal Arms 3 = 7")
    gm.set("skill", "Small Arms")
    assert words.text().endswith("Small Arms 0 = 10")


def test_each_observer_has_a_chance_beforehand_and_a_line_afterwards(mw):
    mw.tab("opposed")
    mw.editor.set_people([mw.who(name).id for name in ("Ketta", "Ibarro", "Nuala", "Dov")])
    assert mw.editor.plan.plot.names == ("Ketta · 28%", "Ibarro · 51%", "Nuala · 51%", "Dov · 16%")
    roll(mw, "9", "11", "6", "3")
    result = mw.window.check.result
    assert [label.text() for label in (*result.people, result.remark)] == [
        "✓ Ketta 9 against 7",
        "✓ Ibarro 11 against 6: Finds it out",
        "Nuala 6 against 6: Knows something is up",
        "✗ Dov 3 against 9: Notices nothing",
        "Margins: Ketta (2), Ibarro (5), Nuala (0)",
    ]
    assert "Knows something is up" in mw.log_lines()[0]


def test_a_natural_2_offers_a_ruling_until_it_is_undone(mw):
    result = mw.window.check.result
    roll(mw, "1 1")
    assert result.remark.text().endswith("it may be a catastrophe")
    assert result.buttons["ruling"].isVisible()
    mw.press("Ctrl+Z")
    assert not result.isVisible()
    mw.press("Ctrl+Shift+Z")
    assert result.remark.isVisible()


def test_each_of_the_game_s_terms_has_a_tooltip(mw):
    for kind in ("check", "opposed", "search"):
        mw.tab(kind)
        assert unexplained(mw) == []


def test_a_hero_s_opposed_check_is_watched_by_the_foes_in_sight(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.tab("opposed")
    names = [chip.name for chip in gm.editor.who.sides.chips]
    assert names == ["Ketta", "Major Strell", "Sentry 1", "Sentry 2"]
