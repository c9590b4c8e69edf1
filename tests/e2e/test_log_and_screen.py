"""The log, the notes and Players see, by mouse."""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from tableside.table.core.timeline import Scene
from tableside.ui.gm.screen.turned_round import TurnedRound


def rows_for_a_screen_reader(gm):
    rows = QAccessible.queryAccessibleInterface(gm.window.log.list)
    assert (rows.role(), rows.text(QAccessible.Text.Name)) == (QAccessible.Role.List, "Log")
    cells = [rows.child(at) for at in range(rows.childCount())]
    found = [(cell.text(QAccessible.Text.Name), bool(cell.state().selected)) for cell in cells]
    # Qt keeps its cells up to date only while a real screen reader listens.
    QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(rows))
    return found


def titles(gm):
    return [words.split(" · ")[0] for words, _selected in rows_for_a_screen_reader(gm)]


def open_row(gm, place):
    rows = gm.window.log.list
    gm.click(rows.viewport(), rows.rect_of(rows.ids[place]))
    return rows.card


def test_an_earlier_row_opens_in_full_and_its_buttons_act_on_it(demo):
    demo.line("orla dex secret 12: Listens at the hatch")
    demo.line("quill int 3")
    card = open_row(demo, 1)
    (_latest, no), (words, yes), _scene = rows_for_a_screen_reader(demo)
    assert (no, yes) == (False, True) and "✓ 21 · 12 + 9 against 20 · not shown" in words
    assert [chip.text for chip in card.buttons.chips] == ["Correct…", "Ruling…", "Reveal…", "React"]
    assert card.height() >= card.heightForWidth(card.width()) and "hatch" not in demo.record
    demo.click_on("Reveal…", card)
    demo.click_on("Reveal")
    assert "Listens at the hatch" in demo.record and demo.window.log.list.card is None
    demo.click(card := open_row(demo, 0), card.rect().adjusted(0, 0, 0, 8 - card.height()))
    assert not any(selected for _words, selected in rows_for_a_screen_reader(demo))


def test_turns_are_behind_the_filter_and_a_search_finds_them(demo):
    demo.line("orla dex")
    demo.line("next")
    story = ["Orla: Dexterity", "New scene: The stopped clock tower"]
    assert titles(demo) == story
    demo.click_on("Filter the log")
    menu = QApplication.activePopupWidget()
    demo.click(menu, menu.actionGeometry(menu.actions()[1]))
    assert titles(demo) == ["Quill's turn, round 1", *story]
    demo.click_on("Reset", demo.window.log)
    assert titles(demo) == story
    demo.click_on("Search the log", demo.window)
    demo.type("turn")
    assert titles(demo) == ["Quill's turn, round 1"]


def test_the_notes_are_a_tab_and_leaving_it_saves_them(gm):
    tabs, notes = gm.window.log.tabs, gm.window.notes
    gm.click(tabs, tabs.tabRect(1))
    assert notes.isVisible() and not notes.area.hasFocus() and not gm.window.log.search.isVisible()
    gm.click(notes.area.viewport())
    gm.type("Vess lies")
    gm.click(tabs, tabs.tabRect(0))
    assert (gm.state.one(Scene).notes, notes.isVisible()) == ("Vess lies", False)
    gm.press("F3")
    assert (notes.isVisible(), tabs.current) == (True, "notes")


def test_each_waiting_result_is_shown_or_kept_secret_with_a_click(demo):
    panel = demo.window.players
    demo.click_on("Frozen", panel)
    assert QAccessible.queryAccessibleInterface(panel.modes.button("frozen")).state().checked
    for name in ("orla", "quill", "fenn"):
        demo.line(f"{name} dex")
    first, second, _third = panel.waiting_list.rows
    assert second.visibleRegion().boundingRect() == second.rect()
    demo.click_on("Show", second)
    demo.click_on("Keep secret", first)
    assert [line.partition(":")[0] for line in demo.shown()] == ["Quill"]
    demo.click_on("Live", panel)
    assert [line.partition(":")[0] for line in demo.shown()] == ["Fenn", "Quill"]
    assert not panel.waiting_list.isVisible()


def test_with_one_display_the_players_are_shown_and_any_key_comes_back_to_the_cover(demo, qtbot):
    demo.line("orla dex")
    for key in ("F8", "Space", ""):
        demo.click_on("Show the players", demo.window)
        turned = demo.window.findChild(TurnedRound)
        qtbot.waitUntil(turned.isActiveWindow)
        assert turned.isFullScreen() and turned.preview.view == demo.view and demo.window.cover.covering
        demo.press(key) if key else demo.click(turned)
        assert demo.window.findChild(TurnedRound) is None
        assert (demo.window.cover.covering, demo.active) == (True, "Orla")
        demo.click(demo.window.cover.lift_button)
