"""What a newcomer meets first, and what must fit on a small laptop."""

import sys

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside import systems
from tableside.table.core.messages import say
from tableside.table.core.timeline import in_order
from tableside.table.people.chains import Chain
from tableside.ui.base import campaigns, theme
from tableside.ui.base.settings import Settings
from tableside.ui.base.theme import colour
from tableside.ui.widgets.keys import has_keyboard
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


def banner_fill(gm):
    gm.settle()
    banner = gm.window.toolbar.warning.parentWidget()
    return banner.grab().toImage().pixelColor(4, banner.height() // 2)


def test_a_newcomer_rolls_for_the_players_with_two_names_and_a_few_clicks(start):
    gm = start()
    assert QTest.qWaitForWindowActive(gm.app.welcome)
    QTest.keyClicks(gm.app.welcome.name, "Night ferry\r")
    gm.sit_down()
    gm.click_on("Add heroes")
    gm.enter("Ysolde")
    gm.click_on("Done")
    gm.click_on("Roll")
    gm.command("player_window")
    assert gm.app.players.isVisible() and "Ysolde: Dexterity" in gm.all_the_players_get()


def test_the_first_screen_opens_the_manual(start):
    gm = start()
    gm.click(gm.app.welcome.manual_button)
    assert "Manual" in [each.windowTitle() for each in QApplication.topLevelWidgets() if each.isVisible()]


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_heros_sheet_needs_no_scrolling(start, game):
    gm = start(campaigns.demo(game))
    gm.window.resize(1366, 744)  # maximised on a display of 768 pixels
    gm.settle()
    gm.click_on("Sheet")
    gm.settle()
    assert (gm.form.verticalScrollBar().maximum(), gm.form.horizontalScrollBar().maximum()) == (0, 0)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps an open file in place")
def test_the_banner_is_red_only_while_work_is_not_saved(demo):
    demo.app.tell("The backup was restored.")
    assert banner_fill(demo) == colour("raised")
    demo.app.campaign.wait_for_recovery_copy()
    demo.app.campaign.path.unlink()
    demo.next_turn()
    assert banner_fill(demo) == colour("warning_fill")


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_a_window_that_is_built_again_keeps_the_roll_that_was_set_up(start, game):
    gm = start(campaigns.demo(game))
    # SAMSARA's demo opens in a contest, which is not the next one's in the order.
    gm.press(*["Down"] * (game != "samsara"))
    usual = gm.editor.plan.chance
    gm.set("other" if game == "samsara" else "modifier", 2)
    window, plan = gm.window, gm.editor.plan
    assert plan.chance != usual
    gm.command("theme_light")
    gm.take_the_keyboard()
    assert gm.window is not window
    assert gm.app.players.appearance.theme == "dark"
    assert (gm.editor.plan.name, gm.editor.plan.chance) == (plan.name, plan.chance)


def test_a_text_size_from_a_larger_monitor_gives_way_and_is_kept(start):
    Settings().set("gm/text_size", 200)
    gm = start(campaigns.demo("machines-and-sorcery"))
    assert gm.window.screen().availableGeometry().width() < 1100
    assert (theme.px(100), gm.app.settings.text("gm/text_size")) == (100, "200")


def test_the_log_adds_up_summed_dice_only(demo):
    for dice, faces in (("2d6+1", "4 4"), ("3d6kh2", "1 4 5")):
        demo.tab("dice")
        demo.set("expression", dice)
        demo.roll(faces)
    assert "(1) 4 5" in demo.log_lines()[0]
    assert "4+4 + 1" in demo.log_lines()[1]


def test_nobody_reacts_to_initiative(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.tab("initiative")
    gm.roll()
    assert say(gm.latest().result.title) == "Initiative"
    gm.click_on("React to the last result")
    assert not gm.state.all(Chain)


def test_a_list_is_as_wide_as_its_heading(demo):
    picker = pick(demo.window, "What becomes of the body part that was hit?", [Option("a", "A")], print)
    heading = next(one for one in picker.findChildren(Label) if one.text() == picker.accessibleName())
    assert heading.width() >= heading.sizeHint().width()


def test_enter_on_an_empty_name_leaves_the_table(start):
    gm = start(campaigns.create("Evening", "enchanted-realms"))
    gm.add_hero("Wren")
    gm.command("sheet")
    skills = gm.form.editor("skills")
    gm.fill(skills=())
    assert has_keyboard(skills)
    gm.press("Return")
    assert not has_keyboard(skills)


def test_a_sum_is_not_broken_at_its_no_break_spaces(qapp):
    label = Label("Quickness\u00a04 checks\u00a01", wrap=True)
    narrow = label.fontMetrics().horizontalAdvance("Quickness")
    assert label.heightForWidth(narrow) == Label("One\ntwo", wrap=True).heightForWidth(500)


def test_reveal_warns_of_a_hidden_rival(start):
    gm = start(campaigns.demo("enchanted-realms"))
    hero = next(one for one in in_order(gm.state) if one.hero)
    rival = next(one for one in in_order(gm.state) if one.hidden)
    gm.window.desk.select(hero.id, rival.id)
    gm.tab("competition")
    gm.roll()
    gm.click_on("Reveal…", gm.window.check)
    notes = " ".join(label.text() for label in gm.form.findChildren(Label))
    assert f"{rival.label}, who is hidden, rolled too." in notes
