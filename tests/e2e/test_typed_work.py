"""What the GM has typed outlasts the cover and a stray click, and quitting warns of it."""

import pytest
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside.table.core.timeline import Scene
from tableside.table.stage.handouts import Handout
from tableside.ui.widgets.label import Label
from tests.e2e.test_cover import click_on
from tests.e2e.test_kept_work import paste, rolls, sheet, warned
from tests.e2e.test_lost_work import choose_path

LETTER = "Come to the mill at dusk, and come alone."


def on_show(gm):
    return [one for one in QApplication.topLevelWidgets() if one.isVisible() and one is not gm.app.players]


def words_on(widget):
    return " ".join(label.text() for label in widget.findChildren(Label) if label.isVisible())


def click_outside(gm):
    QTest.mouseClick(QApplication.activePopupWidget(), Qt.MouseButton.LeftButton, pos=QPoint(-20, -20))
    gm.settle()
    assert QApplication.activePopupWidget() is None
    gm.take_the_keyboard()


def cover_by_key(gm):
    gm.press("F8")
    gm.take_the_keyboard()


def cover_by_button(gm):
    # The window is wider than the tests' display, and the button has to be on it.
    gm.window.move(gm.window.screen().geometry().width() - gm.window.width(), 0)
    button, popup = gm.window.findChild(QObject, "cover"), QApplication.activePopupWidget()
    place = popup.mapFromGlobal(button.mapToGlobal(button.rect().center()))
    QTest.mouseClick(popup, Qt.MouseButton.LeftButton, pos=place)
    gm.take_the_keyboard()


def cover_by_itself(gm):
    gm.window.placement.gm_exposed.emit()
    gm.take_the_keyboard()


def lift(gm):
    click_on(gm, gm.window.cover.lift_button)


def type_a_letter(gm):
    gm.press("Ctrl+T")
    gm.type(LETTER)


def mistype_a_skill(gm):
    gm.line("add Assassin hidden")
    gm.select("Assassin")
    gm.command("sheet")
    gm.fill(skills="Swords 4, Stealth")


@pytest.mark.parametrize("cover", [cover_by_key, cover_by_button, cover_by_itself])
def test_a_form_waits_under_the_cover_and_typing_goes_on_in_it(gm, cover):
    type_a_letter(gm)
    cover(gm)
    assert on_show(gm) == [gm.window]
    gm.press("X", "Return")
    lift(gm)
    gm.enter(" Burn this.")
    assert f"{LETTER} Burn this." in gm.all_the_players_get()


@pytest.mark.parametrize("cover", [cover_by_key, cover_by_itself])
def test_a_sheet_waits_under_the_cover_with_what_it_refused(gm, cover):
    mistype_a_skill(gm)
    cover(gm)
    assert on_show(gm) == [gm.window] and sheet(gm, "Assassin")["skills"] == {"Swords": 4}
    lift(gm)
    assert "saved" not in gm.window.status.message.text()
    gm.enter(" 2")
    assert sheet(gm, "Assassin")["skills"] == {"Swords": 4, "Stealth": 2}


def test_the_line_keeps_its_words_under_the_cover(gm):
    gm.press("Ctrl+K")
    gm.type("house ru")
    gm.press("F8", "F8")
    gm.enter("les")
    assert "House rules" in QApplication.activeWindow().windowTitle()


@pytest.mark.parametrize("begin", [type_a_letter, mistype_a_skill])
def test_what_waited_comes_back_where_the_window_has_gone(gm, begin):
    begin(gm)
    waiting = gm.form.window()
    cover_by_key(gm)
    before = waiting.y()
    gm.window.move(gm.window.pos() + QPoint(0, 150))
    lift(gm)
    assert waiting.isVisible() and waiting.y() > before + 75


@pytest.mark.parametrize("begin", [type_a_letter, mistype_a_skill])
def test_quitting_under_the_cover_warns_and_names_nothing(gm, begin):
    begin(gm)
    waiting = gm.form.window()
    cover_by_key(gm)
    gm.press("Ctrl+Q")
    assert "Something that you typed is not saved" in warned(gm)
    warning = QApplication.activePopupWidget()
    assert "Assassin" not in words_on(warning) and set(on_show(gm)) == {gm.window, warning}
    gm.press("Space")
    assert gm.window.cover.covering
    gm.take_the_keyboard()
    gm.press("Ctrl+Q")
    gm.click(QApplication.activePopupWidget().remedies[0])
    assert not gm.window.cover.covering and waiting.isVisible()


def test_quitting_under_the_cover_does_not_warn_of_forms_that_hold_nothing(gm):
    gm.press("Ctrl+,", "F8")
    gm.take_the_keyboard()
    gm.press("Ctrl+Q")
    assert gm.app.campaign is None


def test_a_handout_that_was_clicked_away_is_back_until_it_is_used(gm):
    type_a_letter(gm)
    click_outside(gm)
    assert "“Show the players” is kept" in gm.window.status.message.text()
    gm.app._restyle()
    gm.settle()
    gm.sit_down()
    for _again in range(2):
        gm.press("Ctrl+T")
        assert gm.form.editor("text").text() == LETTER and "typed earlier" in words_on(gm.form)
        click_outside(gm)
    gm.press("Ctrl+T")
    gm.type(" Burn this.")
    gm.press("Ctrl+S")
    assert [one.text for one in gm.state.all(Handout)] == [f"{LETTER} Burn this."]
    gm.press("Ctrl+T")
    assert gm.form.editor("text").text() == "" and "typed earlier" not in words_on(gm.form)


def test_a_foe_that_was_clicked_away_comes_back_hidden_and_with_its_count(gm):
    gm.command("add_foes")
    gm.fill(name="Assassin", count=2, hidden=True)
    click_outside(gm)
    gm.command("add_foes")
    gm.press("Return")
    assert gm.order == ["Assassin 1", "Assassin 2"] and "Assassin" not in gm.all_the_players_get()


def test_a_correction_that_was_clicked_away_is_made_when_it_is_taken_up_again(demo):
    demo.press("Return")
    demo.command("correct")
    demo.fill(text="picks the lock")
    click_outside(demo)
    demo.command("correct")
    demo.press("Return")
    assert [roll.result.description for roll in rolls(demo.app.campaign)] == ["picks the lock"]


def test_a_mistake_that_was_clicked_away_comes_back_as_typed_and_for_that_person_alone(gm):
    gm.add_foes("2 Rat")
    gm.select("Rat 1")
    gm.command("condition")
    gm.fill(name="drunk", changes="Dex")
    click_outside(gm)
    for who, typed in (("Rat 2", ""), ("Rat 1", "Dex")):
        gm.select(who)
        gm.command("condition")
        assert gm.form.rows["changes"].editor.words() == typed
        gm.press("Escape")


@pytest.mark.parametrize(
    "cancel", [lambda gm: gm.press("Escape"), lambda gm: gm.click(gm.form.cancel_button)]
)
def test_cancel_drops_what_was_typed(gm, cancel):
    type_a_letter(gm)
    click_outside(gm)
    gm.press("Ctrl+T")
    cancel(gm)
    gm.press("Ctrl+T")
    assert gm.form.editor("text").text() == ""
    click_outside(gm)
    gm.press("Ctrl+Q")
    assert gm.app.campaign is None


@pytest.mark.parametrize("clicked_away", [True, False])
def test_quitting_warns_of_an_unfinished_form_whose_text_can_go_into_a_file(gm, tmp_path, clicked_away):
    type_a_letter(gm)
    if clicked_away:
        click_outside(gm)
    gm.window.close()
    assert "typed in “Show the players” is not saved" in warned(gm)
    gm.click(QApplication.activePopupWidget().remedies[0])
    choose_path(gm, tmp_path / "letter.txt")
    assert (tmp_path / "letter.txt").read_text() == f"Show the players\nText: {LETTER}\n"
    assert gm.app.campaign is None


def close_the_sheet(gm):
    gm.press("Escape", "Escape")
    gm.take_the_keyboard()
    return gm.window.status.message.text()


def test_closing_a_sheet_names_every_refused_field_and_says_how_much_was_kept(gm):
    mistype_a_skill(gm)
    gm.fill(physical="lots", armour="thick", counters="Coins")
    told = close_the_sheet(gm)
    assert told.startswith(
        "Your changes to “Physical resistance”, “Armour”, “Counters” were not saved. "
        "Not all of “Skills” was saved. Skills: “Stealth” needs"
    )
    assert "Counters: “Coins” needs" in told and sheet(gm, "Assassin")["skills"] == {"Swords": 4}


def test_a_sheet_that_stays_open_says_what_closing_it_would_lose(gm):
    mistype_a_skill(gm)
    done = gm.form.window().done_button
    gm.click(done)
    assert (done.isVisible(), done.text()) == (True, "Close and lose what is marked in red")
    gm.fill(skills="Swords 4, Stealth 2")
    gm.press("Tab")
    assert done.text() == "Done"


@pytest.mark.parametrize("mend", ["remove", "type back"])
def test_the_warning_goes_when_the_mistake_is_deleted(demo, mend):
    demo.command("sheet")
    demo.fill(**({"counters": ("Rope",)} if mend == "remove" else {"armour": "x"}))
    done = demo.form.window().done_button
    demo.click(done)
    assert done.text() != "Done"
    demo.click_on("Remove Rope") if mend == "remove" else demo.fill(armour=0)
    assert done.text() == "Done"


def test_a_list_that_only_keeps_what_it_had_is_not_called_saved_in_part(gm):
    gm.line("add hero Ann")
    gm.line("sheet ann skills: Swords 4")
    gm.command("sheet")
    gm.fill(skills=("Stealth",))
    told = close_the_sheet(gm)
    assert told == "Your change to “Skills” was not saved. “Stealth” needs a whole number after it."


def test_notes_that_are_too_long_say_so_in_sight_until_they_are_shortened(gm):
    notes, status = gm.window.notes, gm.window.status
    gm.press("Ctrl+J")
    paste(gm, "mist\n" * 10_000 + "ab")
    assert status.saved.text() == "Scene notes not saved"
    assert notes.problem.text() == "Not saved: the notes have 50,002 characters, and 50,000 is the most."
    for widget in (notes.problem, notes.area):
        assert widget.visibleRegion().boundingRect() == widget.rect()
    gm.press("Escape", "F3")
    gm.add_foes("Troll")
    assert not notes.isVisible() and status.saved.text() == "Scene notes not saved"
    gm.press("Ctrl+J", "Backspace", "Backspace")
    assert (status.saved.text(), notes.problem.isVisible()) == ("✓ Saved", False)
    assert gm.state.one(Scene).notes.count("mist") == 10_000
