"""MechWarrior, played by keyboard in the real windows."""

import pytest

from tableside.systems.mechwarrior import efforts, sheet
from tableside.table.core.house_rules import house_rules
from tableside.table.people.chains import Link, standing
from tableside.ui.base import campaigns
from tableside.ui.selftest.scripts import mechwarrior
from tableside.ui.widgets.label import Label
from tests.e2e.test_window import overflowing


@pytest.fixture
def mw(start):
    return start(campaigns.demo("mechwarrior"))


def test_the_scene_plays(mw):
    mechwarrior.play(mw, lambda: None)
    assert mw.conditions("Sentry 1") == ["unconscious"]


def test_all_docks_fit_in_every_form(mw):
    mw.damage("Ketta", 3)
    for keys in (["J"], ["C", "Return"], ["Z"], ["Return"], ["T"], ["T"], ["Return"], ["Shift+F"], ["X"]):
        mw.press(*keys)
        assert (mw.window.width(), overflowing(mw)) == (1366, [])


def test_a_repeated_shot_through_to_the_roll_that_is_due(mw):
    mw.choose("Shift+P", "Pistols")
    mw.choose("Shift+T", "medium")
    mw.enter("3 3")
    mw.presses = 0
    mw.enter("4 4")
    assert mw.shown()[0] == "Ketta: Small Arms · 4 4 = 8, needs 5 · Success · Margin 3"
    mw.damage("Sentry 1", 7)
    mw.enter("4")
    assert (mw.conditions("Sentry 1"), mw.presses) == (["unconscious"], 6)


def test_a_situation_is_kept_as_a_preset(mw):
    mw.press("O")
    mw.fill(bonus=2, label="Flare", keep=True)
    mw.press("Return")
    assert mw.window.check.plan.sum.endswith("− Flare bonus 2 = 2")
    assert house_rules(mw.state)["presets"][-1] == {"label": "Flare", "kind": "bonus", "size": 2}


def test_an_impossible_task_and_a_ruling(mw):
    mw.choose("Shift+M", "Impossible")
    mw.enter("12")
    assert "glimmer" in mw.shown()[0]
    mw.press("!")
    mw.pick_in_form("0", "catastrophe")
    mw.press("Return")
    assert "Catastrophe" in mw.shown()[0]


def test_behind_the_screen_tells_the_gm_about_a_follow_up(mw):
    mw.press("P")
    mw.enter("1 2")
    assert mw.shown() == ["Behind the screen · 1 2"]
    assert any("cannot ask" in label.text() for label in mw.window.findChildren(Label))


def test_a_fight_bars_supports_and_says_why(mw):
    mw.press("F", "Return", "Y")
    assert "in a fight" in mw.window.check.form.supports.placeholder


def test_a_specialisation_is_bought(mw):
    mw.choose("Shift+Y", "Pistols")
    ketta = mw.who("Ketta")
    assert (sheet.skill_points(ketta), sheet.skills(mw.state, ketta)[0].specialisations) == (
        2,
        {"Pistols": 2},
    )


def test_a_reaction_cancels_its_parent(mw):
    mw.enter("9")
    for who in ("Sentry 1", "Nuala"):
        mw.choose("R", who)
        mw.enter("Acrobatics")
        mw.enter("11")
    assert list(standing(mw.state.all(Link)).values()) == [True, False]


def test_undo_brings_the_set_up_back(mw):
    mw.press("T", "T", ".")
    before = mw.window.check.plan.sum
    mw.press("Return", "Ctrl+Z")
    assert mw.window.check.plan.sum == before


SET_UPS = {
    "supported": ("Ibarro", ("Y", "Cryptography"), ("Shift+P", "Smoke")),
    "opposed": ("Nuala", ("Z",), ("K", "Blade"), ("Z",), ("K", "Tracking"), (".",)),
    "search": ("Dov", ("T",), ("T",), (".",), ("P",)),
}


def set_up(gm, who, *steps):
    gm.select(who)
    for step in steps:
        gm.choose(*step) if step[1:] else gm.press(*step)
    return gm.window.check.plan.roll.choices


@pytest.mark.parametrize("name", SET_UPS)
def test_undo_brings_every_choice_back(mw, name):
    before = set_up(mw, *SET_UPS[name])
    mw.window.check.roll()
    assert (mw.latest().procedure, mw.window.check.plan.roll.choices == before) == (before.kind, False)
    mw.press("Ctrl+Z")
    assert mw.window.check.plan.roll.choices == before


@pytest.mark.parametrize("name", SET_UPS)
def test_a_saved_check_brings_every_choice_back(mw, name):
    before = set_up(mw, *SET_UPS[name])
    mw.choose("Ctrl+B", "For later")
    mw.window.check.roll()
    mw.choose("Ctrl+K", "For later")
    assert mw.window.check.plan.roll.choices == before


def test_a_sum_that_is_typed_behind_the_screen_is_shown(mw):
    mw.press("P")
    mw.enter("7")
    assert mw.shown() == ["Behind the screen · 7"]


def test_a_new_hero_s_characteristics_follow_the_attributes_until_overridden(start):
    gm = start(campaigns.create("Evening", "mechwarrior"))
    gm.press("C", "Z", "T", "Y", "P")
    gm.add_hero("Ann", attributes=(5, 6, 5, 4, 3), social=4)
    ann = gm.who("Ann")
    assert [sheet.characteristic(gm.state, ann, id) for id in sheet.CHARACTERISTICS] == [7, 7, 9, 4]
    assert ann.sheet["overrides"] == {"social": 4}
    gm.choose("C", "Climbing")
    gm.enter("8")
    assert gm.shown()[0] == "Ann: Climbing · 8, needs 7 · Success · Margin 1"


def test_behind_the_screen_does_not_pass_to_a_hidden_combatant(mw):
    mw.press("P")
    mw.select("Marksman")
    mw.press("Return")
    assert (mw.latest().visibility, mw.shown()) == ("gm_only", [])


def test_a_forgotten_penalty_is_corrected_in_the_target_number(mw):
    mw.enter("9")
    mw.press("Shift+C")
    mw.fill(target=10)
    mw.press("Return")
    assert mw.shown()[0].endswith("needs 10 · Failure")


def test_someone_unconscious_is_not_asked_what_they_do(mw):
    mw.press("Q", "U")
    assert (mw.view.prompt, mw.window.check.warning.text()) == ("", "Ketta is unconscious.")


def test_an_edit_works_out_only_the_roll_on_show(mw, monkeypatch):
    worked_out, look_up = set(), efforts.sheet_numbers
    monkeypatch.setattr(
        efforts, "sheet_numbers", lambda *args: worked_out.add(args[1].skill) or look_up(*args)
    )
    options = mw.window.check.form.rows.skill.options
    mw.press("Right")
    assert (worked_out, mw.window.check.form.rows.skill.options is options) == ({"Small Arms"}, True)


def test_the_list_of_skills_follows_a_condition(mw):
    mw.press("B")
    mw.type("slow")
    mw.press("Tab", "Tab")
    mw.enter("Reflexes -2")
    options = {option.id: option.key for option in mw.window.check.form.rows.skill.options}
    assert (options["Small Arms"], options["Stealth"], options["Perception"]) == ("6+", "9+", "7+")


def test_typing_the_start_of_impossible_picks_it(mw):
    mw.choose("Shift+M", "imp")
    assert mw.window.check.plan.needs.startswith("impossible")


def test_a_typed_target_of_a_thorough_search_has_the_chance_that_the_plot_showed(mw):
    mw.select("Dov")
    mw.press("B")
    mw.type("slow")
    mw.press("Tab", "Tab")
    mw.enter("Reflexes -2")
    mw.press("T", "T")
    plot = mw.window.check.plan.plot
    mw.choose("G", "5")
    assert float(mw.window.check.plan.chance) == plot.chances[5 - plot.first]
    assert mw.window.check.plan.sum.count("(set to 5)") == 1


def test_nobody_aims_in_a_search(mw):
    mw.press("T", "Shift+H")
    aim = mw.window.check.form.rows.aim
    assert (aim.isVisible(), mw.window.desk.commands["aim"].enabled()) == (False, False)


def test_a_misspelt_skill_is_pointed_out(start):
    gm = start(campaigns.create("Evening", "mechwarrior"))
    gm.add_hero("Ann", skills=("Smal Arms", 3))
    assert gm.window.check.name.text() == "Ann, Smal Arms, 2d6 · an unlisted skill counts as Mental"
    gm.choose("Shift+K", "Physical")
    assert gm.window.check.name.text() == "Ann, Smal Arms, 2d6"
    gm.choose("C", "Small Arms")
    assert gm.window.check.name.text() == "Ann, Small Arms, 2d6"


def test_each_observer_has_a_chance_beforehand_and_a_line_afterwards(mw):
    mw.press("Z")
    assert mw.window.check.plan.plot.names == ("Ketta 28%", "Ibarro 51%", "Nuala 51%", "Dov 16%")
    for total in ("9", "11", "6", "3"):
        mw.enter(total)
    assert mw.window.game_ui.footers["chain"].text().splitlines()[2:] == [
        "Ibarro: Finds it out (margin 5)",
        "Nuala: Knows something is up (margin 0)",
        "Dov: Notices nothing",
    ]


def test_a_natural_2_names_the_key_for_a_ruling_until_it_is_undone(mw):
    outcome = mw.window.game_ui.footers["chain"]
    mw.enter("1 1")
    assert outcome.text().endswith("it may be a catastrophe · ! gives your ruling")
    mw.press("Ctrl+Z")
    assert not outcome.isVisible()
    mw.press("Ctrl+Shift+Z")
    assert outcome.isVisible()


def test_an_empty_table_explains_supports_and_names_the_keys(start):
    form = start(campaigns.create("Evening", "mechwarrior")).window.check.form
    assert (form.supports.placeholder.startswith("Related skills"), form.behind.key) == (True, "P")
    assert {label.text() for label in form.findChildren(Label)} >= {"Skill  K", "Target  G"}
