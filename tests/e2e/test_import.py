"""Importing a roster in the real window."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAccessible, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from tableside.table.core.combatants import Combatant
from tableside.table.preparation.library import Character
from tableside.ui.gm.importing.page import ImportPage
from tableside.ui.widgets.label import Label
from tests.e2e.test_preparation import pick
from tests.exchange.workbooks import xlsx

GRUPPE = Path(__file__).parent.parent / "exchange/rosters/gruppe.csv"
PARTY = ["Tamsin Reed", "Ysolde Bärwald", "Dock thug", "Brannock"]


def preview(gm, wait=True):
    gm.settle()
    gm.settle()
    page = next((page for page in gm.window.findChildren(ImportPage) if page.isVisible()), None)
    assert page is None or QTest.qWaitForWindowActive(page)
    while page and wait and is_reading(page):
        gm.settle()
    return page


def is_reading(page):
    return any(label.text() == "Reading…" for label in page.findChildren(Label))


def lines(listed):
    return [listed.words(item) for item in listed.items]


def choose(gm, path):
    dialog = next(one for one in gm.window.findChildren(QFileDialog) if one.isVisible())
    assert QTest.qWaitForWindowActive(dialog)
    # Typed letter by letter, a path can leave one of its folders selected in Qt's dialog as well.
    QGuiApplication.clipboard().setText(str(path))
    gm.press("Ctrl+A", "Ctrl+V")
    dialog.accept()
    gm.settle()


def paste(gm, text, wait=True):
    gm.take_the_keyboard()
    QGuiApplication.clipboard().setText(text)
    gm.command("paste_roster")
    return preview(gm, wait)


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
    return preview(gm)


def test_foes_that_are_imported_from_prepare_stay_out_of_an_open_fight(gm):
    gm.enter("add hero Ann")
    gm.enter("open combat")
    gm.enter("fight")
    gm.click_on("Prepare")
    gm.click_on("Import characters…")
    pick(gm, "From a spreadsheet file…")
    choose(gm, GRUPPE)
    preview(gm)
    gm.click_on("Import 4 characters")
    assert all(one.hero for one in gm.state.all(Combatant))
    assert len(gm.state.all(Character)) == 1


def test_a_clean_file_is_chosen_and_entered_and_undone_in_one_step(gm):
    gm.click_on("Prepare")
    gm.click_on("Import characters…")
    pick(gm, "From a spreadsheet file…")
    choose(gm, GRUPPE)
    page = preview(gm)
    assert lines(page.column_list)[2] == "C · Stärke · 2 · Strength"
    assert lines(page.character_list)[0].startswith("4 · Tamsin Reed · Player 1 · Physical 16 / 18")
    gm.click_on("Import 4 characters")
    assert (gm.order, gm.left("Brannock"), len(gm.view.party)) == (PARTY, 14, 3)
    gm.take_the_keyboard()
    gm.select("Brannock")
    gm.command("sheet")
    assert QApplication.activeWindow().form.values()["player"] == "Player 2"
    gm.press("Escape", "Ctrl+Z")
    assert gm.order == []


def test_an_imported_foe_is_cast_before_its_stock_namesake(gm):
    drop(gm, GRUPPE)
    gm.press("Return")
    gm.take_the_keyboard()
    own = gm.who("Dock thug").sheet
    gm.press("F4", "Return", "Ctrl+L")
    gm.type("4 dock thugs")
    assert [one.detail.startswith("ready-made") for one in QApplication.activePopupWidget().shown] == [
        False,
        True,
    ]
    gm.press("Return", "Ctrl+Return")
    assert [one.sheet for one in gm.state.all(Combatant) if not one.hero] == [own] * 4


def test_foes_can_go_to_the_library_or_the_table_alone(gm):
    def bring(text, destination):
        page = paste(gm, text)
        gm.click(page.foes, page.foes.chip_rect(destination))
        outcomes = [item.outcome for item in page.character_list.items]
        gm.click(page.import_button)
        return outcomes

    assert bring("Name\tPlayer\tSTR\nAnn\tJo\t1\nRat\t\t2\nRat\t\t3\n", "library") == [
        "new",
        "new",
        "skipped",
    ]
    assert bring("Name\tSTR\nAnn\t2\nrat\t4\n", "library") == ["updated", "updated"]
    assert bring("Name\tSTR\nBat\t1\n", "table") == ["new"]
    kept = [(one.name, one.sheet["attributes"]["strength"]) for one in gm.state.all(Character)]
    assert (sorted(gm.order), kept) == (["Ann", "Bat"], [("Rat", 4)])


def test_columns_are_mapped_by_click_or_keyboard_and_problems_follow(gm):
    page = paste(gm, "Who\tMight\nAnn\t3\nBob\thigh\n")
    gm.press("Return")
    assert (gm.order, page.verdict.text()) == ([], "No column is headed “Name”.")
    gm.click(page.column_list.viewport(), page.column_list.rect_of("0"))
    pick(gm, "Name")
    gm.press("Down")
    gm.choose("Space", "Strength")
    assert [item.outcome for item in page.character_list.items] == ["new", "skipped"]
    heard = QAccessible.queryAccessibleInterface(page.column_list).child(1)
    assert (heard.text(QAccessible.Name), bool(heard.state().selected)) == ("B · Might · 3 · Strength", True)
    assert lines(page.problem_list)[0].startswith("Row 3, column B · Bob is skipped, because Might is “high”")
    gm.press("Return")
    assert (gm.order, gm.who("Ann").sheet["attributes"]) == (["Ann"], {"strength": 3})


def test_importing_again_shows_what_changes_and_can_add_instead(gm):
    drop(gm, GRUPPE)
    gm.press("Return")
    again = "Name\tSTR\nBrannock\t7\nDock thug\t5\n"
    page = paste(gm, again)
    assert lines(page.character_list) == [
        "2 · Brannock · Strength 9 → 7 · updated",
        "3 · Dock thug · unchanged",
    ]
    gm.press("Return")
    assert (gm.order, gm.left("Brannock")) == (PARTY, 14)
    paste(gm, again)
    gm.click_on("Add them again")
    gm.click_on("Import 2 characters")
    assert {"Brannock 1", "Brannock 2"} < set(gm.order)


def test_a_sheet_is_chosen_and_the_cover_hides_the_preview(gm, tmp_path):
    path = tmp_path / "Both.XLSX"
    path.write_bytes(xlsx({"Party": [["Name", "STR"], ["Ann", 1]], "Foes": [["Name"], ["<b>Rat</b>"]]}))
    page = drop(gm, path)
    gm.click(page.choices.sheet)
    gm.press("Down", "Return")
    assert [item.title for item in page.character_list.items] == ["<b>Rat</b>"]
    gm.press("F8")
    assert (preview(gm), gm.order) == (None, [])
    gm.press("F8")
    assert preview(gm) is page


def test_enter_waits_for_a_long_roster_and_too_many_are_refused(gm):
    rows = [f"Rat {number}x\t1\t2" for number in range(1001)]
    page = paste(gm, "\n".join(["Name\tSTR\tDEX", *rows]), wait=False)
    while not page.verdict.text():
        gm.press("Return")
    assert "at most 1,000" in page.verdict.text()
    gm.press("Escape")
    paste(gm, "\n".join(["Name\tSTR\tDEX", *rows[1:]]), wait=False)
    gm.press("Return")
    for _slice in range(1000):
        if not gm.state.count(Combatant):
            gm.settle()
    assert gm.state.count(Combatant) == 1000


def test_a_long_roster_that_is_cancelled_leaves_nothing(gm):
    before = gm.state
    paste(gm, "\n".join(["Name", *(f"Rat {number}x" for number in range(300))]))
    gm.click_on("Cancel")
    assert gm.state is before and gm.app.campaign.undo_name() is None


def test_an_undo_behind_the_preview_is_taken_into_account(gm):
    paste(gm, "Name\nAnn\n")
    gm.press("Return")
    paste(gm, "Name\nAnn\nBob\n")
    gm.window.desk.table.undo()
    assert [item.outcome for item in preview(gm).character_list.items] == ["new", "new"]
    gm.press("Return")
    assert gm.order == ["Ann", "Bob"]


def test_pasting_into_a_text_field_is_left_alone(demo):
    demo.command("add_foes")
    QGuiApplication.clipboard().setText("Name")
    demo.press("Ctrl+V", "Return")
    assert preview(demo) is None and "Name" in demo.order


def test_a_refused_file_is_explained(gm, tmp_path):
    told = []
    gm.window.desk.told.connect(lambda *said: told.append(said))
    (tmp_path / "none.csv").write_text("")
    assert drop(gm, tmp_path / "none.csv") is None
    assert told == [("none.csv: It is empty.", True)]


def test_the_roster_and_a_template_are_saved(demo, tmp_path):
    demo.command("roster_template")
    choose(demo, tmp_path / "blank.csv")
    assert len((tmp_path / "blank.csv").read_text("utf-8").splitlines()) == 1
    demo.take_the_keyboard()
    demo.command("export_roster")
    choose(demo, tmp_path / "all.csv")
    page = drop(demo, tmp_path / "all.csv")
    assert [item.outcome for item in page.character_list.items] == ["unchanged"] * len(demo.order)
