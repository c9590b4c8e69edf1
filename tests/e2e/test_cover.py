"""The cover over the GM's window, and the mirrors that only Windows and macOS can tell of."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenuBar

from tableside.table.secrecy.publishing import Screen
from tableside.ui.base import campaigns
from tableside.ui.base.settings import Settings
from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.window import GmWindow
from tableside.ui.widgets.cover import Cover
from tests.ui.player.stand_ins import CoreGraphics, Monitor, User32, answer_with

LAPTOP, MIRROR = Monitor(0, built_in=True), Monitor(0)


@pytest.fixture
def system(request, monkeypatch):
    return answer_with(getattr(request, "param", User32)(LAPTOP), monkeypatch.setattr)


def click_on(gm, widget):
    """Clicks whatever lies on top at that widget's place."""
    window = widget.window()
    assert widget.isVisible()
    gm.click(window.childAt(widget.mapTo(window, widget.rect().center())))


def advice(gm):
    return gm.window.players.displays.advice.text()


def test_a_click_covers_a_restart_keeps_it_and_only_the_button_lifts_it(demo):
    first = demo.active
    click_on(demo, demo.window.findChild(QObject, "cover"))
    demo.restart()
    cover = demo.window.cover
    demo.press("X", "Space", "Tab", "Space", "Return", "Escape")
    click_on(demo, demo.find("Frozen", demo.window.players))
    assert (cover.covering, demo.active, demo.state.one(Screen).mode) == (True, first, "live")
    assert cover.lift_button.text() == "Lift the cover"
    click_on(demo, cover.lift_button)
    assert demo.window.focusWidget() is demo.window
    demo.press("F8", "F8")
    assert demo.window.focusWidget() is demo.window
    assert demo.window.line.text == ""
    demo.press("Space")
    assert not cover.covering and demo.active != first
    demo.restart()
    assert not demo.window.cover.covering


def test_the_button_on_a_floating_panel_lifts_the_whole_cover(gm):
    log = gm.window.docks.by_id["log"]
    log.setFloating(True)
    gm.press("F8")
    click_on(gm, log.findChild(Cover).lift_button)
    assert not gm.window.cover.covering and not log.findChildren(Cover)


@pytest.mark.parametrize("system", [User32, CoreGraphics], indirect=True)
def test_a_mirror_that_qt_does_not_announce_brings_the_cover_down_each_time(system, gm, qtbot):
    cover = gm.window.cover
    for _again in range(2):
        gm.press("Ctrl+,")
        (page,) = gm.window.findChildren(Overlay)
        assert not cover.covering and page.isVisible()
        system.monitors.append(MIRROR)
        qtbot.waitUntil(lambda: cover.covering)
        gm.take_the_keyboard()
        assert gm.window.findChildren(Overlay) == [page] and not page.isVisible()
        assert "mirror" in cover.reason and cover.lift_button.text() == "Lift the cover anyway"
        assert gm.window.players.displays.where.text() == "displays mirrored"
        system.monitors.pop()
        qtbot.waitUntil(lambda: not cover.reason)
        assert cover.covering and gm.window.players.displays.turn_round.isVisible()
        click_on(gm, cover.lift_button)
        assert page.isVisible()


def test_scenario_49_a_mirror_covers_though_the_players_view_was_in_a_window(system, gm, qtbot, qapp):
    gm.press("F9")
    assert gm.app.players.isVisible() and not gm.window.cover.covering
    system.monitors.append(MIRROR)
    qtbot.waitUntil(lambda: gm.window.cover.covering)
    click_on(gm, gm.window.cover.lift_button)
    assert "mirror" in advice(gm) and Settings().text("gm/covered") == "false"
    path, covered_when_shown = gm.app.campaign.path, []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            # This follows the showing at once, and some systems have painted by then.
            if event.type() == QEvent.Type.ShowToParent and isinstance(watched, GmWindow):
                covered_when_shown.append(watched.cover.isVisible())
            return False

    gm.app.close()
    qapp.installEventFilter(watcher := Watcher())
    try:
        gm.app.play(campaigns.open_file(path))
    finally:
        qapp.removeEventFilter(watcher)
    assert covered_when_shown == [True]
    assert gm.window.placement.mode == "window" and "mirror" in gm.window.cover.reason


def test_when_the_system_does_not_answer_the_gm_is_told_and_a_known_mirror_still_counts(system, gm, qtbot):
    cover, mirrors = gm.window.cover, gm.window.placement.mirrors
    system.error = 5
    qtbot.waitUntil(lambda: "cannot tell" in advice(gm))
    assert not cover.covering
    system.error, system.monitors = 0, [LAPTOP, MIRROR]
    qtbot.waitUntil(lambda: cover.covering)
    system.error = 5
    qtbot.waitUntil(lambda: mirrors.unknown)
    gm.settle()
    assert "a mirror of your screen" in cover.reason


def test_a_native_menu_bar_gets_no_shortcuts_and_tells_nothing_while_covered(monkeypatch, start):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda bar: True)
    gm = start(campaigns.create("Evening", "machines-and-sorcery"))

    def items():
        menus = [action.menu() for action in gm.window.menuBar().actions()]
        for menu in menus:
            menu.aboutToShow.emit()
        return {action.objectName(): action.text() for menu in menus for action in menu.actions()}

    gm.line('add "Sniper"')
    assert "Sniper" in items()["undo"] and items()["cover"] == "Cover my screen  (F8)"
    assert not [text for text in items().values() if "\t" in text]
    gm.press("F8")
    assert not [text for text in items().values() if "Sniper" in text]


def test_keys_that_land_in_the_players_window_go_to_the_gms(demo, qtbot):
    first, players = demo.active, demo.app.players
    demo.press("F9")
    with qtbot.waitActive(players):
        players.activateWindow()
    qtbot.keyClick(players, " ")
    second = demo.active
    demo.window.cover.show()
    qtbot.keyClick(players, " ")
    assert first != second == demo.active
