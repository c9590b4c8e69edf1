"""The line in the GM's window."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from tableside import systems
from tableside.table.core.timeline import Clock, Scene
from tableside.table.line.context import Context
from tableside.table.line.preview import preview
from tableside.table.rolls.kind import kind_of
from tableside.ui.base import campaigns
from tableside.ui.desk.held_question import HeldQuestion


def hint(gm):
    return gm.window.line.field.hint.text()


def marked(gm):
    line = gm.window.line
    known = [line.text[start:end] for start, end in line.field.known]
    return known, line.field.wrong and line.text[slice(*line.field.wrong)]


def offered(gm):
    box = gm.window.line.box
    return [offer.label for offer in box.offers] if box.isVisible() else []


def click_offer(gm, label):
    rows = gm.window.line.box.list
    gm.click(rows.viewport(), rows.visualItemRect(rows.topLevelItem(offered(gm).index(label))))


def test_typing_anywhere_says_what_enter_will_do_and_enter_does_it(demo):
    before, dice = demo.state, demo.window.desk.table.rng.getstate()
    demo.type("orla dex very easy: Leaps the gap")
    assert marked(demo) == (["orla", "dex", "very easy"], None)
    assert hint(demo) == "Enter rolls “Orla: Dexterity”"
    assert demo.state is before and demo.window.desk.table.rng.getstate() == dice
    reader = QAccessible.queryAccessibleInterface(demo.window.line.field)
    assert (reader.role(), reader.text(QAccessible.Name)) == (QAccessible.EditableText, "What happens")
    assert reader.text(QAccessible.Description) == hint(demo)
    demo.press("Return")
    assert demo.latest().result.description == "Leaps the gap" and demo.window.line.text == ""
    demo.type("damage quill 5")
    assert hint(demo) == "Enter: Quill takes 5"
    demo.press("Escape")
    demo.type("add 1d4 wolves")
    assert hint(demo) == "Enter rolls the dice and does this"


def test_a_mistyped_secret_blocks_enter_and_offers_the_word(demo):
    before = demo.state
    demo.enter("orla dex secrt")
    assert demo.state is before and marked(demo) == (["orla", "dex"], "secrt")
    assert "“secrt” is not a word" in demo.window.status.message.text()
    click_offer(demo, "secret")
    assert demo.window.line.text == "orla dex secret " and demo.state is before
    demo.press("Return")
    assert demo.latest().visibility == "gm_only"


def test_an_ambiguous_name_is_picked_with_the_arrows_and_tab_completes(demo):
    demo.type("hound dex ")
    assert marked(demo) == ([], "hound") and offered(demo) == ["Brass hound 1", "Brass hound 2"]
    demo.press("Down", "Down", "Return")
    demo.type("very d")
    demo.press("Tab")
    assert demo.window.line.text.lower() == "brass hound 2 dex very difficult "


def test_a_warning_is_asked_in_place_and_a_second_enter_does_not_answer_it(demo):
    before = demo.state
    demo.enter("add Vampire secrt")
    demo.press("Return")
    assert demo.state is before and "Did you mean “secret”" in demo.window.line.box.problem.text()
    click_offer(demo, "Go on as typed")
    assert not demo.who("Vampire secrt").hidden and demo.window.line.text == ""


def test_held_text_is_asked_about_and_stays_until_it_is_answered(demo):
    demo.enter("orla dex: Trips Oun")
    assert isinstance(QApplication.activePopupWidget(), HeldQuestion)
    assert demo.window.line.text == "orla dex: Trips Oun"
    demo.press("Return")
    assert "Trips Bell-ringer" in demo.shown()[0] and demo.window.line.text == ""


@pytest.mark.parametrize("keys", [[], ["Escape"]])
def test_typing_on_replaces_a_line_that_is_asked_about(demo, keys):
    before = demo.state
    demo.enter("orla dex: Trips Oun")
    demo.press(*keys)
    demo.type("fenn dex")
    assert (QApplication.activePopupWidget(), demo.window.line.text) == (None, "fenn dex")
    demo.press("Ctrl+Up")
    assert demo.window.line.text == "orla dex: Trips Oun" and demo.state is before


def test_a_line_typed_at_the_question_does_not_reveal_a_secret(demo):
    demo.line("orla per secret: the ring is cursed")
    secret = demo.latest().id
    demo.click_on("Reveal…", demo.window.check)
    assert QApplication.activePopupWidget()
    demo.enter("fenn dex")
    assert demo.window.desk.entry(secret).visibility == "gm_only" and demo.latest().id != secret


def test_tab_takes_the_line_that_was_meant_and_a_click_does_it_in_secret(demo):
    before = demo.state
    demo.type("orla per: spots the trap secert")
    assert offered(demo) == ["Do it in secret", "Go on as typed"]
    demo.press("Tab")
    assert demo.window.line.text == "orla per secret: spots the trap" and demo.state is before
    assert hint(demo) == "Enter rolls “Orla: Perception” · in secret"
    demo.press("Escape")
    demo.type("orla per: spots the trap secret")
    click_offer(demo, "Do it in secret")
    assert (demo.latest().visibility, demo.latest().result.description) == ("gm_only", "spots the trap")


def test_a_refused_line_does_not_run_a_command_with_a_like_name(demo):
    for line, reason in (("fight", "A fight is running already."), ("end fight", "No fight is running.")):
        before = demo.state
        demo.line(line)
        assert demo.state is before and demo.window.status.message.text() == reason
        demo.press("Escape")
        demo.command("fight")
    demo.type("light")
    assert "fight" not in demo.window.line.box.problem.text() + hint(demo)


def test_an_empty_line_says_whose_roll_waits(demo):
    demo.line("fenn str vs orla str =15 =15")
    assert hint(demo) == "Enter rolls for Fenn, Orla"


def test_space_is_the_next_turn_only_on_an_empty_line_and_never_repeats(demo):
    demo.press("Space")
    QApplication.sendEvent(demo.window, QKeyEvent(QEvent.KeyPress, Qt.Key_Space, Qt.NoModifier, " ", True))
    assert (demo.active, demo.window.line.text) == ("Quill", "")
    demo.type("orla ")
    demo.window.setFocus()
    demo.type(" dex")
    assert (demo.active, demo.window.line.text) == ("Quill", "orla  dex")
    demo.press("Escape", "Ctrl+K", "Space")
    assert (demo.active, demo.window.line.text) == ("Lookout", "")


def test_earlier_lines_come_back_even_one_that_was_cleared(demo):
    demo.line("clock +5 min")
    demo.type("scene: The cellar")
    demo.press("Escape")
    demo.type("orl")
    texts = []
    for key in ("Ctrl+Up", "Ctrl+Up", "Ctrl+Up", "Ctrl+Down", "Ctrl+Down"):
        demo.press(key)
        texts.append(demo.window.line.text)
    assert texts == ["scene: The cellar", "clock +5 min", "clock +5 min", "scene: The cellar", "orl"]


def test_undo_in_the_line_is_the_windows_and_ctrl_z_follows_a_line(demo):
    demo.line("next")
    demo.type("undo")
    assert hint(demo).startswith("Enter: Undo “Quill")
    demo.press("Return")
    assert demo.active == "Orla" and demo.window.status.message.text().startswith("Undo “Quill")
    demo.line("redo")
    demo.press("Ctrl+Z")
    assert (demo.active, demo.window.line.text) == ("Orla", "")


def test_digits_go_to_the_amber_button_and_stay_in_sight_if_no_die_can_show_them(demo):
    before = demo.state
    demo.enter("25")
    assert demo.state is before and QApplication.focusWidget().text() == "25"
    assert "cannot show 25" in demo.window.status.message.text()
    demo.press("Escape")
    demo.enter("14")
    assert [die.face for die in demo.latest().result.rolls[0].dice] == [14] and demo.window.line.text == ""


def test_check_is_told_of_a_roll_while_it_is_typed(demo):
    told = []
    demo.window.desk.typed_roll.connect(told.append)
    demo.type("quill attacks")
    assert (told[-1].choices.kind, told[-1].choices.who) == ("attack", demo.who("Quill").id)
    demo.type(" fenn str very")
    assert told[-1].choices.kind == "attack"
    demo.type(" easy 14")
    assert list(told[-1].dice.values()) == ["14"]
    demo.window.desk.line_taken_over.emit()
    assert (told[-1], demo.window.line.text) == (None, "")


def test_a_line_goes_on_from_the_form_unless_it_names_someone_else(demo):
    demo.command("roll_attack")
    demo.line("hard 14")
    assert demo.latest().procedure == "attack" and demo.latest().result.rolls[0].target == 25
    desk, quill = demo.window.desk, demo.who("Quill").id
    clicked = kind_of(demo.state, "attack").proposed(demo.state, [quill]).but(description="Lunges")
    context = Context(desk.table, desk.selection, set_up=clicked)
    for typed in ("hard 14", "quill hard 14"):
        roll = preview(context, typed).roll
        assert (roll.choices.kind, roll.choices.who, roll.choices.description) == ("attack", quill, "Lunges")
    assert preview(context, "fenn hard").roll.choices.kind == "check"
    assert preview(context, "damage 3").roll.choices.kind == "damage"


def test_a_commands_name_runs_it_but_a_line_that_looks_like_one_does_not(demo):
    before = demo.state
    demo.line("clock -10 min")
    assert demo.state.one(Clock).seconds <= before.one(Clock).seconds
    demo.line("scene: Notes")
    assert demo.state.one(Scene).title == "Notes"
    demo.line("take the handout down")
    assert demo.window.status.message.text() == "“Take the handout down” cannot be done now."
    before = demo.state
    demo.line("add foes")
    assert demo.state is before and QApplication.activePopupWidget() is not None


def test_the_line_survives_the_cover_and_a_new_theme(demo):
    demo.type("lookout x")
    demo.click_on("Cover")
    demo.type("abc")
    assert not demo.window.line.box.isVisible()
    demo.click_on("Lift the cover")
    assert not demo.window.cover.covering
    demo.command("gm/theme")
    assert demo.window.line.text == "lookout x"


def test_scenario_50_letters_after_starting_a_hidden_foes_attack_change_nothing(demo):
    demo.select("Lookout")
    demo.command("roll_attack")
    before = demo.state
    for text in ("i", "d", "u", "finds a way"):
        demo.type(text)
        assert demo.state is before and demo.who("Lookout").hidden
        demo.press("Escape")


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_the_example_in_the_empty_line_works(start, game):
    gm = start(campaigns.create("Empty", game))
    for _table in ("empty", "with a hero"):
        before = gm.state
        gm.line(gm.window.line.field.placeholderText().partition("“")[2].partition("”")[0])
        assert gm.state is not before


def places_for_the_keyboard(gm):
    """Returns the window, the line, and all that Tab reaches but for text fields."""
    tabbed = [
        one
        for one in gm.window.findChildren(QWidget)
        if one.isVisible() and one.isEnabled() and one.focusPolicy() & Qt.TabFocus
    ]
    controls = [one for one in tabbed if not isinstance(one, QLineEdit | QPlainTextEdit)]
    return [gm.window, gm.window.line.field, *{type(one): one for one in controls}.values()]


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_no_text_changes_the_campaign_without_enter(start, game):
    gm, rng = start(campaigns.demo(game)), Random(game)
    words = [*gm.order, "hide", "next", "undo", "remove", "damage 3", "live", "curtain", "14", "pass", "=9"]
    characters = [chr(code) for code in range(33, 127)] + ["ä", "ß"]
    floating = gm.window.docks.by_id["players"]
    before, line = gm.state, gm.window.line
    for place in [*places_for_the_keyboard(gm), floating]:
        if place is floating:
            floating.setFloating(True)
            floating.activateWindow()
            assert QTest.qWaitForWindowActive(floating)
        firsts = characters if place is gm.window else rng.sample(characters, 3)
        for text in [*firsts, f"{rng.choice(words)} {rng.choice(words)}"]:
            place.setFocus()
            gm.type(text)
            assert line.text == text, type(place)
            gm.press(*rng.sample(["Backspace", "Del", "Home", "Up", "Down", "Left"], 3 * bool(text[1:])))
            assert gm.state is before, (type(place), text)
            line.field.clear()
    gm.take_the_keyboard()
    gm.window.setFocus()
    gm.press("Backspace", "Del", "Home", "End", "PgUp", "PgDown", "Up", "Down", "Left", "Right", "Escape")
    assert gm.state is before
