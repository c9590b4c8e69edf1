"""Ordinary slips between the form, the line and the cover, none of which may give a secret away."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tableside.ui.base import campaigns
from tableside.ui.widgets import announcing
from tests.e2e.test_screen_reader import heard  # noqa: F401


def latest_roll(gm):
    return next(one for one in gm.window.desk.table.ledger.entries(None, 9) if one.topic == "roll")


def was_rolled(gm):
    roll = latest_roll(gm)
    return roll.result.description, roll.visibility


def bring_back(gm, text):
    gm.click_on("Saved checks")
    gm.enter(text)


def change_theme(gm):
    window = gm.window
    gm.command("gm/theme")
    gm.take_the_keyboard()
    assert gm.window is not window


def begin_reaction(gm, name):
    gm.pick(gm.window.chain.steps.reactions.reactors, name)


def test_nothing_chosen_in_the_form_holds_for_any_roll_in_the_line_that_does_not_say_otherwise(demo):
    for line, seen in (
        ("perception 12", "gm_only"),
        ("fenn perception 12", "gm_only"),
        ("party perception", "gm_only"),
        ("orla attacks hound 1 dex 1", "gm_only"),
        ("fenn perception public 12", "public"),
    ):
        demo.press("Escape")
        demo.let_players_see("Nothing")
        demo.type(line)
        assert demo.editor.seen.select.value == seen, line
        demo.press("Return")
        assert latest_roll(demo).visibility == seen, line
    demo.line("quill perception 12")
    assert latest_roll(demo).visibility == "public"


def test_everything_chosen_for_one_roll_does_not_open_another_that_has_secrets(demo):
    demo.let_players_see("Everything")
    demo.click_person("Brass hound 1")
    demo.line("str 12")
    assert latest_roll(demo).visibility == "verdict_only"
    demo.click_person("Orla")
    demo.let_players_see("Everything")
    demo.line("+3 secret modifier 12")
    assert latest_roll(demo).visibility == "verdict_only"
    demo.type("fenn dex +3 public")
    demo.set("secret_modifier")
    demo.roll()
    assert latest_roll(demo).visibility == "verdict_only"


def test_a_secret_line_stays_secret_however_the_form_finishes_it(demo):
    def enter_in_the_die_s_field():
        demo.click(demo.editor.dice.fields[0])
        demo.press("Return")

    def then_roll(slip):
        return lambda: (slip(), demo.roll())

    for at, finish in enumerate(
        (
            enter_in_the_die_s_field,
            lambda: demo.command("mark_passed"),
            lambda: demo.roll(12),
            then_roll(lambda: demo.set("step", "Hard")),
            then_roll(lambda: demo.tab("party")),
        )
    ):
        demo.press("Escape")
        demo.type(f"orla dex secret: try {at}")
        finish()
        assert was_rolled(demo) == (f"try {at}", "gm_only")


def test_roll_waits_while_the_line_has_a_word_that_is_not_understood(demo):
    before = demo.state
    for line in ("orla dex secrte", "secrte", "olra dex secret", "orla dex: listens secret"):
        demo.type(line)
        demo.roll()
        demo.click(demo.editor.dice.fields[0])
        demo.press("Return")
        assert (demo.state is before, demo.window.line.text) == (True, line)
        demo.press("Escape")


def test_a_click_on_roll_takes_the_real_die_that_is_in_the_line(demo):
    demo.let_players_see("Nothing")
    demo.type("20")
    demo.roll()
    roll = latest_roll(demo)
    assert (roll.result.rolls[0].total, roll.visibility, demo.window.line.text) == (29, "gm_only", "")


def test_a_line_that_was_not_understood_becomes_a_secret_roll_in_the_form(demo):
    before = demo.view
    for line in ("orla dex secrte", "orla dxe secret", "orla dex vs 27 hiden", "orla dex: listens secret"):
        demo.press("Escape")
        demo.type(line)
        demo.set("attributes", "PER")
        assert "secret" in demo.window.status.message.text(), line
        demo.roll()
        assert demo.view == before, line
    demo.line("spare")
    demo.press("Escape", "Escape")
    demo.type("damage orla 3 secrte")
    demo.set("track", "Mental")
    demo.roll()
    assert (demo.left("Orla", 1), demo.view) == (13, before)


def test_a_line_that_is_only_unfinished_stays_as_open_as_it_was(demo):
    demo.type("orla dex vs")
    demo.set("step", "Hard")
    assert demo.editor.seen.select.value == "public"


def test_the_word_secret_alone_finishes_a_form_that_is_untouched(demo):
    demo.line("secret 12")
    assert latest_roll(demo).visibility == "gm_only"


def test_a_description_that_the_line_displaces_is_put_aside_with_its_secrecy(demo):
    demo.click_person("Lookout")
    demo.describe("takes aim")
    demo.press("Ctrl+K")
    demo.type("fenn dex")
    demo.set("step", "Hard")
    bring_back(demo, "takes aim")
    demo.click_person("Fenn")
    demo.roll()
    assert was_rolled(demo) == ("takes aim", "gm_only")


@pytest.mark.parametrize("next_step", ["tab", "rival", "turn", "theme"])
def test_text_for_someone_hidden_is_secret_while_the_roll_is_incomplete(demo, next_step):
    demo.click_person("Lookout")
    demo.tab("compete")
    demo.describe("creeps up")
    assert (demo.editor.plan, demo.editor.seen.select.value) == (None, "gm_only")
    if next_step == "tab":
        demo.tab("party")
    elif next_step == "turn":
        demo.next_turn()
        bring_back(demo, "creeps up")
    elif next_step == "theme":
        change_theme(demo)
    if next_step != "tab":
        demo.click_on("Choose a rival…")
        demo.enter("Fenn")
    demo.roll()
    assert was_rolled(demo) == ("creeps up", "gm_only")


def test_nothing_chosen_before_the_victim_outlasts_the_victim_the_roller_and_the_tab(demo):
    demo.line("add hero Ann")
    demo.click_person("Ann")
    demo.tab("attack")
    demo.let_players_see("Nothing")
    demo.click_person("Brass hound 1")
    demo.set("victims", "Brass hound 2")
    demo.click_person("Lookout")
    demo.tab("check")
    demo.click_person("Fenn")
    demo.roll()
    assert (latest_roll(demo).subject, latest_roll(demo).visibility) == (demo.who("Fenn").id, "gm_only")


@pytest.mark.parametrize(
    ("chosen", "seen"), [("Only the outcome", "verdict_only"), ("Not the target", "target_hidden")]
)
def test_another_tab_shows_no_more_than_the_gm_chose(demo, chosen, seen):
    demo.let_players_see(chosen)
    demo.tab("party")
    assert demo.editor.seen.select.value == seen


def test_the_tab_of_a_running_contest_keeps_what_the_gm_chose(start):
    gm = start(campaigns.demo("samsara"))
    before = gm.view
    gm.tab("dice")
    gm.let_players_see("Nothing")
    gm.tab("contest")
    gm.roll()
    assert (latest_roll(gm).visibility, gm.view.cards) == ("gm_only", before.cards)


def test_a_reaction_keeps_its_secrecy_with_another_reactor_or_in_the_line(demo):
    demo.line("orla attacks hound 1 dex 15")
    begin_reaction(demo, "Lookout")
    demo.describe("drops a net")
    begin_reaction(demo, "Fenn")
    demo.roll(1)
    assert was_rolled(demo) == ("drops a net", "gm_only")
    begin_reaction(demo, "Quill")
    demo.let_players_see("Only the outcome")
    begin_reaction(demo, "Hadrik")
    assert demo.editor.seen.select.value == "verdict_only"
    demo.let_players_see("Nothing")
    begin_reaction(demo, "Lookout")
    begin_reaction(demo, "Quill")
    demo.line("hadrik reacts 1")
    assert (latest_roll(demo).subject, latest_roll(demo).visibility) == (demo.who("Hadrik").id, "gm_only")


def test_a_reaction_keeps_its_secrecy_as_another_kind_of_roll(start):
    gm = start(campaigns.demo("mechwarrior"))
    gm.roll()
    gm.click_on("React to the last result")
    begin_reaction(gm, "Marksman")
    gm.describe("fires back")
    gm.pick(gm.window.chain.steps.reactions.kind, "Opposed")
    begin_reaction(gm, "Nuala")
    gm.pick(gm.window.chain.steps.reactions.kind, "Search")
    gm.roll()
    assert was_rolled(gm) == ("fires back", "gm_only")


def test_each_roll_that_was_put_aside_comes_back_as_secret_as_it_was(demo):
    demo.let_players_see("Nothing")
    demo.describe("spots the wire")
    demo.next_turn()
    demo.describe("whistles")
    demo.next_turn()
    demo.line("remove orla")
    change_theme(demo)
    for text, seen in (("spots the wire", "gm_only"), ("whistles", "public")):
        demo.click_person("Fenn")
        bring_back(demo, text)
        demo.roll()
        assert was_rolled(demo) == (text, seen)


@pytest.mark.parametrize("line", ["orla dex secret 3: listens", "lookout dex 3: listens", "lookout dex 3"])
def test_an_undone_secret_roll_stays_secret_for_another_roller(demo, line):
    demo.line(line)
    demo.press("Ctrl+Z")
    demo.click_person("Fenn")
    demo.roll()
    assert (latest_roll(demo).subject, latest_roll(demo).visibility) == (demo.who("Fenn").id, "gm_only")


def test_a_choice_of_secrecy_is_for_one_roll_and_the_form_says_so(demo):
    demo.let_players_see("Nothing")
    demo.roll()
    assert (demo.latest().visibility, demo.editor.seen.select.value) == ("gm_only", "public")


def test_another_theme_keeps_the_secrecy_that_is_on_show(demo):
    demo.let_players_see("Nothing")
    change_theme(demo)
    assert demo.editor.seen.select.value == "gm_only"
    demo.let_players_see("Everything")
    demo.click_person("Brass hound 1")
    change_theme(demo)
    assert demo.editor.seen.select.value == "verdict_only"
    demo.line("orla attacks hound 1 dex 15")
    demo.set("secret")
    change_theme(demo)
    assert demo.editor.choices.secret
    begin_reaction(demo, "Fenn")
    demo.let_players_see("Nothing")
    change_theme(demo)
    assert (demo.editor.choices.who, demo.editor.seen.select.value) == (demo.who("Fenn").id, "gm_only")


def test_the_cover_leaves_no_list_menu_offer_or_tooltip_in_sight(demo):
    window, bar = demo.window, demo.window.menuBar()
    demo.set("skills", "Fencing")
    for open_it in (
        lambda: demo.click(demo.editor.seen.select),
        lambda: demo.set("skills", "Fencing"),
        lambda: demo.click_on("Saved checks"),
        lambda: demo.click_on("More for whoever is selected"),
        lambda: demo.click(bar, bar.actionGeometry(bar.actions()[1])),
        lambda: QToolTip.showText(window.geometry().center(), "Lookout", window),
        lambda: demo.type("orla attacks lokout"),
    ):

        def in_sight():
            own = (Qt.WindowType.Popup, Qt.WindowType.ToolTip)
            tops = [one for one in QApplication.topLevelWidgets() if one.windowType() in own]
            return [one for one in (*tops, window.line.box) if one.isVisible()]

        open_it()
        assert in_sight()
        demo.press("F8")
        assert (window.cover.covering, in_sight()) == (True, [])
        assert QApplication.focusWidget() is window.cover
        demo.click_on("Lift the cover", window)
        if QApplication.activePopupWidget():
            demo.press("Escape")
        demo.take_the_keyboard()


def test_one_click_on_cover_is_enough_while_a_list_or_a_menu_is_open(demo):
    button = demo.find("Cover")
    # The offscreen platform finds no widget beyond the edge of its small screen.
    demo.window.move(-700, 0)
    demo.settle()
    point = button.mapToGlobal(button.rect().center())
    for opener in (demo.editor.seen.select, demo.find("More for whoever is selected")):
        demo.click(opener)
        popup = QApplication.activePopupWidget()
        QCursor.setPos(point)
        QTest.mouseClick(popup, Qt.MouseButton.LeftButton, pos=popup.mapFromGlobal(point))
        demo.settle()
        assert (demo.window.cover.covering, QApplication.activePopupWidget()) == (True, None)
        demo.click_on("Lift the cover", demo.window)
        demo.take_the_keyboard()


def test_nothing_is_read_out_under_the_cover(demo, heard):  # noqa: F811
    demo.press("F6")
    demo.line("lookout dex")
    demo.press("F8")
    heard.clear()
    demo.press("F5")
    announcing.announce(demo.window.check, "Lookout")
    assert heard == []
