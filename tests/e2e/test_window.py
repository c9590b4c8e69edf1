"""The window itself: its docks, looks, lists and log."""

import pytest
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QTabBar

from tableside.table.time.turns import next_turn
from tableside.ui.base import campaigns, theme
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chips

SIX = {"initiative", "resistances", "check", "chain", "players", "log"}


def overflowing(gm):
    docks = {id: dock for id, dock in gm.window.docks.by_id.items() if dock.isVisible()}
    assert docks.keys() >= SIX
    return [
        id
        for id, dock in docks.items()
        if dock.content.verticalScrollBar().maximum()
        or dock.content.widget().width() > dock.content.viewport().width()
    ]


def test_all_six_docks_fit_a_small_laptop_in_every_kind_of_roll(demo):
    assert (demo.window.width(), demo.window.height()) == (1366, 700)
    demo.press("F6")
    for line in ("orla attacks hound 1 15", "damage orla 3", "quill reacts 12"):
        demo.line(line)
        assert (demo.window.line.text, overflowing(demo)) == ("", [])
    for kind in ("due", "check", "attack", "compete", "party", "dice"):
        demo.command(f"roll_{kind}")
        assert overflowing(demo) == []
        demo.press("Escape")


def test_a_reaction_fits_a_small_laptop_while_it_is_set_up(demo):
    demo.line("hound 1 attacks quill str easy 16")
    demo.line("hadrik reacts intercept 17")
    demo.type("quill reacts dodge")
    assert demo.editor.plan.roll.choices.kind == "reaction"
    chain = demo.window.docks.by_id["chain"].content
    # Letters are a little wider on a real display.
    assert chain.widget().minimumSizeHint().width() + 12 <= chain.viewport().width()


def test_every_control_has_an_accessible_name(demo):
    controls = [one for kind in (QAbstractButton, QLineEdit, Chips) for one in demo.window.findChildren(kind)]
    ours = [one for one in controls if type(one).__module__.startswith("tableside")]
    assert len(ours) > 50
    # A button that has no words yet is hidden, and gets its name with them.
    blank = [
        one
        for one in ours
        if isinstance(one, Button) and not one.isVisible() and one.icon().isNull() and not one.text()
    ]
    assert [one for one in ours if not one.accessibleName() and one not in blank] == []


def test_the_layout_is_remembered_and_can_be_reset(demo):
    demo.run("Reaction chain")
    path = demo.app.campaign.path
    demo.press("Ctrl+Q")
    demo.app.start()
    demo.take_the_keyboard()
    assert (demo.app.campaign.path, demo.window.docks.by_id["chain"].isVisible()) == (path, False)
    demo.run("Reset layout")
    assert {id for id, dock in demo.window.docks.by_id.items() if dock.isVisible()} == SIX


def test_theme_and_text_size_change_in_mid_play(demo):
    demo.press("Space")
    demo.run("Light theme")
    demo.take_the_keyboard()
    assert theme.colour("window").lightness() > 200
    demo.run("Text size")
    demo.enter("90")
    demo.take_the_keyboard()
    assert theme.px(10) == 9
    demo.press("Ctrl+Z")
    assert demo.active == "Orla"


def test_the_shortcut_sheet_opens_and_closes(demo):
    demo.command("shortcuts")
    assert QApplication.activePopupWidget() is not None
    demo.press("Escape", "Space")
    assert demo.active == "Quill"


def test_the_log_reads_a_page_at_a_time_and_searches_to_the_end(demo, qtbot):
    demo.line("orla dex: Finds the needle")
    for _ in range(300):
        demo.window.desk.table.do(next_turn)
    demo.restart()
    rows = demo.window.log.list
    assert len(rows.ids) < 100
    demo.go_to_entry("needle")
    qtbot.waitUntil(lambda: not rows.searching)
    assert [rows.row(id).description for id in rows.ids] == ["Finds the needle"]


@pytest.mark.parametrize("panel", ["initiative", "log"])
def test_the_lists_pass_the_model_tester(demo, qtmodeltester, panel):
    demo.add_foes("3 Rat")
    demo.command("remove")
    rows = getattr(demo.window, panel).list
    qtmodeltester.check(rows.model())
    assert rows.model().rowCount() == len(rows.ids) > 0


def test_damage_touches_only_that_row(demo):
    model, touched = demo.window.initiative.list.model(), []
    model.dataChanged.connect(lambda first, last: touched.append(first.row()))
    model.rowsRemoved.connect(lambda: touched.append("rebuilt"))
    demo.click_on("Damage")
    demo.enter("3")
    assert touched == [0]


@pytest.mark.parametrize("name", ["<b>x</b>", "%s {0} {who}", "A&B", "W" * 200])
def test_odd_names_stay_text_and_break_no_layout(demo, name):
    demo.add_hero(name)
    demo.command("call_on")
    demo.press("Return")
    demo.line("damage 2")
    assert demo.shown()[0].startswith(f"{name} takes 2")
    assert (demo.window.width(), overflowing(demo)) == (1366, [])


def test_a_copy_is_selected_so_that_removing_it_spares_the_original(demo):
    original = demo.who("Orla").id
    demo.press("Ctrl+D")
    demo.command("remove")
    assert demo.who("Orla 1").id == original


def test_a_layout_from_a_larger_display_comes_to_rest_in_a_maximised_window(demo):
    app, window = demo.app, demo.window
    path, layout = app.campaign.path, window.saveState(theme.px(100))
    window.showMaximized()
    demo.settle()
    assert window.width() < 1366
    demo.press("Ctrl+Q")
    app.settings.set("gm/docks", layout)
    app.play(campaigns.open_file(path))
    assert app.window.isMaximized()
    counts = []
    for _ in range(3):
        demo.settle()
        counts.append(len(app.window.findChildren(QTabBar)))
    assert counts[1] == counts[2] < 5


def test_check_gets_its_room_back_on_a_display_of_another_size(demo):
    app, window = demo.app, demo.window
    docks = window.docks.by_id
    window.resizeDocks([docks["check"], docks["chain"]], [90, 600], Qt.Orientation.Vertical)
    docks["log"].setFloating(True)
    demo.take_the_keyboard()
    path = app.campaign.path
    demo.press("Ctrl+Q")
    app.settings.set("gm/geometry", QByteArray(b"one that Qt refuses"))
    app.play(campaigns.open_file(path))
    demo.settle()
    assert app.window.docks.by_id["log"].isFloating()
    assert app.window.docks.by_id["check"].height() > app.window.check.minimumSizeHint().height()


def test_a_floating_panel_leaves_space_to_the_next_turn_and_letters_to_the_line(demo):
    dock = demo.window.docks.by_id["resistances"]
    dock.setFloating(True)
    dock.activateWindow()
    assert QTest.qWaitForWindowActive(dock)
    demo.press("Space")
    demo.type("fenn")
    assert (demo.active, demo.window.line.text) == ("Quill", "fenn")
