"""Random tables, what an encounter holds, and showing a handout again, by clicks."""

from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

from tableside.table.core.messages import say


def pick(gm, text):
    picker = QApplication.activePopupWidget()
    gm.click(
        picker.rows.viewport(), picker.row_rect(next(one.id for one in picker.shown if one.text == text))
    )
    gm.settle()


def test_a_table_is_pasted_mended_tried_rolled_and_revealed(demo):
    gm, log = demo, demo.window.log
    gm.click_on("Prepare")
    window = gm.window.preparation.window
    gm.click(window.tabs, window.tabs.tabRect(2))
    gm.click_on("+ New table")
    gm.type("Omens")
    gm.click(window.page.area)
    QGuiApplication.clipboard().setText("1-3\tFog\n5-6\t<b>A comet</b>\n")
    gm.press("Ctrl+V")
    gm.click_on("Try it")
    assert window.page.problems.text() == "Line 2: No row has 4."
    assert "cannot be rolled on" in window.page.tried.text()
    gm.type("4 Fog")
    gm.click_on("Try it")
    assert window.page.summary.text() == "d6 · 3 rows"
    assert window.page.tried.text() in ("Fog", "<b>A comet</b>")
    gm.click_on("Done")

    before = gm.all_the_players_get()
    gm.click(log.tabs, log.tabs.tabRect(2))
    rows = log.tables.list
    gm.type_into(log.tables.die, "9")
    gm.click(rows.viewport(), rows.rect_of(rows.ids[0]))
    assert (log.tables.die.text(), log.drawn) == ("9", None)
    assert "from 1 to 6" in log.tables.die.error
    gm.type_into(log.tables.die, "6")
    gm.click(rows.viewport(), rows.rect_of(rows.ids[0]))
    assert log.drawn.isVisible()
    assert (log.drawn.text.text(), log.tables.die.text()) == ("<b>A comet</b>", "")
    assert gm.all_the_players_get() == before
    gm.click_on("Reveal…", log.drawn)
    gm.press("Return")
    assert gm.view.handout.subtitle == "<b>A comet</b>"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert not log.drawn.isVisible()
    gm.line("taverns")
    assert log.drawn.isVisible()
    assert log.drawn.text.text().startswith("The ")


def test_an_encounter_gets_a_new_handout_and_check_and_has_them_in_sight(demo):
    gm = demo
    assert gm.window.log.at_hand is None
    gm.click_on("Prepare")
    gm.click_on("+ Handout")
    pick(gm, "New text…")
    gm.fill(text="Come at midnight", name="Letter")
    gm.press("Return")
    gm.window.preparation.window.activateWindow()
    gm.click_on("+ Check", gm.window.preparation.window)
    pick(gm, "New check…")
    gm.set("target", 27)
    gm.click_on("Save and attach…")
    gm.enter("Lock")
    gm.settle()
    gm.click_on("Start this encounter", gm.window.preparation.window)
    assert gm.view.handout is None

    gm.restart()
    at_hand = gm.window.log.at_hand
    assert at_hand.notes.isVisible()
    assert at_hand.notes.text().startswith("The missing hour")
    gm.click_on("Set up Lock", at_hand)
    assert gm.target == 27
    gm.click_on("Show Letter", at_hand)
    assert gm.view.handout.subtitle == "Come at midnight"
    gm.line("delete letter")
    assert (at_hand.handouts.isVisible(), at_hand.checks.isVisible()) == (False, True)
    gm.line("scene: Home")
    assert not at_hand.isVisible()
    gm.press("Ctrl+Z")
    assert at_hand.checks.isVisible()


def test_a_pasted_picture_is_shown_again_from_the_list_and_from_the_log(gm):
    image = QImage(40, 30, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    QGuiApplication.clipboard().setImage(image)
    gm.command("show_clipboard")
    gm.press("Return")
    picture = gm.view.handout.picture
    gm.line("show: Keep out")
    gm.restart()
    gm.click_on("Text")
    gm.click_on("Shown before…")
    gm.settle()
    pick(gm, "Picture")
    gm.press("Return")
    assert gm.view.handout.picture == picture
    rows = gm.window.log.list
    gm.take_the_keyboard()
    gm.click(rows.viewport(), rows.rect_of(rows.ids[1]))
    gm.click_on("Show again", rows)
    assert say(gm.view.handout.subtitle) == "Keep out"
