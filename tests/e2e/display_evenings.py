"""Run by `test_displays.py`, each in a process and on an X server of its own. Keys come from xdotool."""

import ctypes
import os
import sys
from functools import partial

from PySide6.QtCore import QPoint, QRect, qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QToolTip

from tableside.ui.gm.overlay import Overlay
from tableside.ui.gm.pages import Page
from tableside.ui.gm.screen.display_signs import DisplaySign
from tableside.ui.gm.screen.turned_round import TurnedRound
from tableside.ui.player.placing.displays import screen_named
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application
from tableside.ui.widgets.popups.popup import Popup
from tests.e2e.x_evening import (
    LAPTOP,
    PROJECTOR,
    SIZES,
    TV,
    Evening,
    has_the_keyboard,
    is_on,
    plug,
    plugged,
    projector_on_the_left,
    really_at,
    run,
    shown,
    unplug,
    until,
    usual_evening,
    wait,
)

RACES = 15
"""How often a step is repeated that the app and the window manager may take in either order."""


def a_panel_was_left_on_a_monitor_that_is_gone():
    evening = usual_evening()
    for while_closed in (True, False):
        plug(TV, 3286)
        evening.expect(LAPTOP, PROJECTOR)
        log = evening.gm.docks.by_id["log"]
        log.setFloating(True)
        until(lambda log=log: is_on(log, LAPTOP))
        wait(200)
        log.setGeometry(3400, 100, 400, 400)
        until(lambda log=log: is_on(log, TV))
        if while_closed:
            evening.end()
        unplug(TV)
        wait(300)
        evening = Evening() if while_closed else evening
        for id in ("initiative", "resistances", "check", "chain", "players", "log"):
            dock = evening.gm.docks.by_id[id]
            until(lambda dock=dock: dock.isVisible() and is_on(dock.window(), LAPTOP))
    return evening


def the_projector_is_primary_and_leftmost():
    plug(PROJECTOR, 0, primary=True, output="screen")
    plug(LAPTOP, 1920)
    assert qt_application().primaryScreen().name() == PROJECTOR
    run("xdotool", "mousemove", 500, 500)
    first_start = App()
    first_start.start()
    assert plugged[LAPTOP].contains(until(lambda: really_at(first_start.welcome)))
    first_start.close()
    evening = Evening()
    evening.expect(LAPTOP, PROJECTOR)
    for key, kind in (("ctrl+t", Popup), ("F1", Overlay), ("ctrl+comma", Page), ("ctrl+o", QFileDialog)):
        run("xdotool", "key", key)
        (opened,) = until(lambda kind=kind: shown(kind))
        assert plugged[LAPTOP].contains(until(lambda opened=opened: really_at(opened))), key
        until(lambda opened=opened, kind=kind: kind is Popup or opened.isActiveWindow())
        run("xdotool", "key", "Escape")
        until(lambda kind=kind: not shown(kind) and evening.has_the_keyboard())
    bar = evening.gm.menuBar()
    first = bar.mapToGlobal(bar.actionGeometry(bar.actions()[0]).center())
    run("xdotool", "mousemove", first.x(), first.y(), "click", 1)
    until(lambda: shown(QMenu) and is_on(shown(QMenu)[0], LAPTOP))
    shown(QMenu)[0].close()
    QToolTip.showText(QPoint(1921, 400), "A long secret at the very edge", evening.gm)
    (tip,) = [each for each in QApplication.topLevelWidgets() if each.inherits("QTipLabel")]
    assert tip.isVisible() and plugged[LAPTOP].contains(tip.geometry())
    log = evening.gm.docks.by_id["log"]
    log.toggle_floating()
    # Now and then X11 reports this for a new window.
    log.setGeometry(QRect(QPoint(), log.size()))
    until(lambda: not log.is_settling)
    assert log.isFloating()
    until(lambda: is_on(log, LAPTOP))
    log.move(200, 200)
    until(lambda: not log.isFloating())
    evening.gm.desk.commands.run("house_rules")
    (page,) = until(lambda: shown(Page))
    until(page.isActiveWindow)
    page.move(200, 200)
    until(lambda: "stays off the players' display" in evening.gm.status.message.text())
    until(lambda: page.isVisible() and is_on(page, LAPTOP))
    return evening


def is_ready(dialog):
    return is_on(dialog, LAPTOP) and has_the_keyboard(dialog)


def a_new_dialog_is_not_taken_for_a_stray():
    evening, told = projector_on_the_left(), []
    evening.gm.desk.told.connect(lambda words, _is_warning: told.append(words))
    for _again in range(RACES):
        run("xdotool", "key", "ctrl+o")
        (chooser,) = until(lambda: shown(QFileDialog))
        until(partial(is_ready, chooser))
        run("xdotool", "key", "Escape")
        until(lambda: not shown(QFileDialog) and evening.has_the_keyboard())
    assert told == []
    return evening


def a_stray_dialog_always_comes_back():
    evening, told = projector_on_the_left(), []
    evening.gm.desk.told.connect(lambda words, _is_warning: told.append(words))

    def opened(key, kind):
        run("xdotool", "key", key)
        (dialog,) = until(lambda: shown(kind))
        until(partial(is_ready, dialog))
        return dialog

    def push_onto_the_projector(dialog):
        for _again in range(RACES):
            told.clear()
            run("xdotool", "windowmove", int(dialog.winId()), 200, 200)
            assert until(lambda: told) == ["This window stays off the players' display."]
            until(partial(is_ready, dialog))

    push_onto_the_projector(opened("ctrl+comma", Page))
    run("xdotool", "key", "Escape")
    until(lambda: not shown(Page) and evening.has_the_keyboard())
    chooser = opened("ctrl+o", QFileDialog)
    name = chooser.focusWidget()
    run("xdotool", "type", "night")
    until(lambda: name.text() == "night")
    push_onto_the_projector(chooser)
    run("xdotool", "type", "fall")
    until(lambda: name.text().endswith("fall"))
    assert name.text() == "nightfall" and QApplication.activeModalWidget() is chooser
    run("xdotool", "key", "Escape")
    until(lambda: not shown(QFileDialog) and evening.has_the_keyboard())
    return evening


def the_laptop_is_at_200_percent():
    SIZES[LAPTOP] = (2880, 1600)
    os.environ["QT_SCREEN_SCALE_FACTORS"] = f"{LAPTOP}=2;{PROJECTOR}=1"
    plug(LAPTOP, 0, primary=True, output="screen")
    plug(PROJECTOR, 2880)
    evening = Evening()
    for _again in range(2):
        evening.expect(LAPTOP, PROJECTOR)
        players = evening.players
        assert (evening.gm.devicePixelRatio(), players.devicePixelRatio()) == (2, 1)
        on_the_wall = players.screen().grabWindow(players.winId()).toImage()
        assert on_the_wall.size().toTuple() == players.size().toTuple() == SIZES[PROJECTOR]
        assert on_the_wall == players.grab().toImage().convertToFormat(on_the_wall.format())
        unplug(PROJECTOR)
        until(lambda players=players: not players.isVisible())
        plug(PROJECTOR, 2880)
    evening.expect(LAPTOP, PROJECTOR)
    # Qt has the laptop end at 1440, far from the projector at 2880.
    gm = evening.gm
    gm.desk.commands.run("house_rules")
    (page,) = until(lambda: shown(Page))
    until(page.isActiveWindow)
    run("xdotool", "windowmove", int(page.winId()), 2980 - really_at(page).width(), 100)
    until(lambda: "stays off the players' display" in gm.status.message.text())
    until(lambda: page.isVisible() and is_on(page, LAPTOP))
    gm.showNormal()
    gm.resize(1200, 700)
    until(lambda: really_at(gm).width() == 2400)
    assert not gm.cover.covering
    run("xdotool", "windowmove", int(gm.winId()), 600, 100)
    until(lambda: gm.cover.covering and "reaches" in gm.cover.reason)
    assert really_at(gm).intersects(plugged[PROJECTOR])
    assert not shown(Overlay)
    evening.lift_the_cover()
    assert shown(Overlay) == [page] and not gm.placement.is_in_view(page)
    page.leave()
    gm.desk.commands.run("manual")
    (manual,) = shown(Overlay)
    assert not gm.placement.is_in_view(manual)
    return evening


def the_projector_is_unplugged_and_comes_back():
    evening = usual_evening()
    for pause in (600, 0, 0, 1, 10, 30, 100, 190, 210):
        unplug(PROJECTOR)
        if pause:
            wait(pause)
        if pause > 500:
            until(lambda: not evening.players.isVisible())
            assert really_at(evening.players).isNull()
        plug(PROJECTOR, 1366)
        evening.expect(LAPTOP, PROJECTOR)
    assert not evening.gm.cover.covering
    run("xdotool", "mousemove", 2000, 500, "click", 1)
    wait(300)
    assert evening.has_the_keyboard()
    run("xdotool", "key", "F7")
    until(lambda: evening.players.view.curtain)
    return evening


def the_projector_joins_on_the_left():
    plug(LAPTOP, 0, output="screen")
    evening = Evening()
    plug(PROJECTOR, 0, primary=True)
    until(lambda: screen_named(PROJECTOR))
    plug(LAPTOP, 1920, output="screen")
    evening.expect(LAPTOP, PROJECTOR)
    evening.lift_the_cover()
    return evening


def the_lid_closes():
    plug(PROJECTOR, 1366, output="screen")
    plug(LAPTOP, 0)
    evening = Evening()
    evening.expect(LAPTOP, PROJECTOR)
    unplug(LAPTOP)
    for restart in (False, True):
        if restart:
            evening.end()
            evening = Evening()
        until(lambda evening=evening: evening.gm.cover.covering and "lid" in evening.gm.cover.reason)
        assert not evening.players.isVisible()
    plug(LAPTOP, 0)
    evening.expect(LAPTOP, PROJECTOR)
    evening.lift_the_cover()
    return evening


def one_display_and_then_a_mirror():
    plug(LAPTOP, 0, output="screen")
    evening = Evening()
    displays = evening.gm.players.displays
    assert (displays.where.text(), evening.gm.cover.covering) == ("no TV or projector", False)
    wait(300)
    evening.click(displays.turn_round)
    (turned,) = until(lambda: shown(TurnedRound))
    until(lambda: really_at(turned) == plugged[LAPTOP] and turned.isActiveWindow())
    run("xdotool", "click", 1)
    until(lambda: not shown(TurnedRound) and evening.has_the_keyboard())
    evening.lift_the_cover()
    plug(PROJECTOR, 0)
    until(lambda: displays.where.text() == "displays mirrored" and evening.gm.cover.covering)
    assert "Extend" in evening.gm.cover.reason
    assert not evening.players.isVisible()
    plug(PROJECTOR, 1366)
    evening.expect(LAPTOP, PROJECTOR)
    assert displays.advice.isHidden() and displays.turn_round.isHidden()
    evening.lift_the_cover()
    run("xdotool", "key", "F9")
    until(lambda: displays.where.text() == "● in a window")
    plug(PROJECTOR, 0)
    until(lambda: evening.gm.cover.covering and "mirror" in evening.gm.cover.reason)
    return evening


def displays_are_identified_picked_and_swapped():
    evening = usual_evening()
    evening.command("Identify displays")
    signs = {sign.lines[1]: sign for sign in shown(DisplaySign)}
    assert {name: sign.lines[2] for name, sign in signs.items()} == {
        LAPTOP: "The GM’s display",
        PROJECTOR: "The players’ display",
    }
    assert all(is_on(sign, name) for name, sign in signs.items()) and evening.has_the_keyboard()
    until(lambda: not shown(DisplaySign))
    run("xdotool", "key", "shift+F9")
    evening.expect(PROJECTOR, LAPTOP)
    evening.lift_the_cover()
    evening.end()
    evening = Evening()
    evening.expect(PROJECTOR, LAPTOP)
    evening.command("Swap displays")
    evening.expect(LAPTOP, PROJECTOR)
    evening.lift_the_cover()
    plug(TV, 3286)
    evening.expect(LAPTOP, PROJECTOR)
    evening.choose_display(TV)
    evening.expect(LAPTOP, TV)
    unplug(TV)
    evening.expect(LAPTOP, PROJECTOR)
    plug(TV, 3286)
    evening.expect(LAPTOP, TV)
    evening.end()
    evening = Evening()
    evening.expect(LAPTOP, TV)
    return evening


def the_x_server_stays_awake():
    x11, xss = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))

    def asleep():
        info = (ctypes.c_int * 16)()
        assert xss.XScreenSaverQueryInfo(display, x11.XDefaultRootWindow(display), info)
        return info[ctypes.sizeof(ctypes.c_ulong) // 4] == 1

    evening = usual_evening()
    run("xset", "s", 1)
    wait(2500)
    assert not asleep()
    run("xdotool", "key", "F9")
    until(asleep)
    return evening


if __name__ == "__main__":
    qInstallMessageHandler(lambda kind, context, message: print(message, file=sys.stderr))
    globals()[sys.argv[1]]().end()
