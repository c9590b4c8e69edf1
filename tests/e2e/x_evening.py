"""The app on a real X server: monitors to plug in, keys and clicks, and where its windows really are."""

import re
import subprocess
import time

from PySide6.QtCore import QEventLoop, QRect, QTimer
from PySide6.QtWidgets import QApplication

from tableside.ui.base import campaigns
from tableside.ui.player.placing.displays import screen_named
from tableside.ui.player.placing.placement_words import status
from tableside.ui.shell.app import App
from tableside.ui.shell.application import qt_application

LAPTOP, PROJECTOR, TV = "eDP-1", "HDMI-1", "DP-2"
SIZES = {LAPTOP: (1366, 768), PROJECTOR: (1920, 1080), TV: (1024, 768)}
plugged = {}


def run(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def plug(name, x, primary=False, output="none"):
    width, height = SIZES[name]
    if name in plugged:
        # Qt does not notice that a made-up monitor has moved, only that it went and came.
        unplug(name)
        until(lambda: screen_named(name) is None)
    shape = f"{width}/{width // 4}x{height}/{height // 4}+{x}+0"
    run("xrandr", "--setmonitor", "*" * primary + name, shape, output)
    plugged[name] = QRect(x, 0, width, height)


def unplug(name):
    run("xrandr", "--delmonitor", name)
    del plugged[name]


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition):
    deadline = time.monotonic() + 15
    while not (found := condition()):
        assert time.monotonic() < deadline, [
            (type(each).__name__, really_at(each))
            for each in QApplication.topLevelWidgets()
            if each.isVisible()
        ] + [(screen.name(), screen.geometry()) for screen in QApplication.screens()]
        wait(20)
    return found


def really_at(widget):
    """In the X server's pixels, whatever Qt believes."""
    QApplication.sync()  # A new window may not have been sent to the server yet.
    told = run("xwininfo", "-id", int(widget.windowHandle().winId()))
    if "IsViewable" not in told:
        return QRect()
    names = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
    return QRect(*(int(re.search(rf"{name}: +(-?\d+)", told)[1]) for name in names))


def is_on(widget, name):
    return widget.isVisible() and plugged[name].contains(really_at(widget))


def has_the_keyboard(window):
    focus = run("xdotool", "getwindowfocus", "-f").strip()
    return window.isActiveWindow() and focus == str(int(window.winId()))


def shown(kind):
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible()]


class Evening:
    def __init__(self):
        qt_application()
        self.app = App()
        self.app.play(campaigns.demo("machines-and-sorcery"))
        self.gm, self.players = self.app.window, self.app.players
        until(self.has_the_keyboard)

    def has_the_keyboard(self):
        return has_the_keyboard(self.gm)

    def expect(self, gm, players):
        def arranged():
            return (
                is_on(self.gm, gm)
                and self.players.isVisible()
                and really_at(self.players) == plugged[players]
            )

        until(arranged)
        wait(500)
        until(arranged)
        assert status(self.gm.placement) == f"on {players}"
        until(self.has_the_keyboard)

    def command(self, words):
        run("xdotool", "type", words)
        until(lambda: self.gm.line.text == words)
        run("xdotool", "key", "Return")
        until(lambda: not self.gm.line.text)

    def click(self, widget, place=None):
        point = widget.mapToGlobal((place or widget.rect()).center())
        run("xdotool", "mousemove", point.x(), point.y(), "click", 1)

    def choose_display(self, name):
        where = self.gm.players.displays.where
        self.click(where)
        until(where.view().isVisible)
        # Qt ignores a click that comes too soon after the list has opened.
        wait(QApplication.doubleClickInterval() + 100)
        (place,) = (at for at, option in enumerate(where.options) if option.id == f"display:{name}")
        self.click(where.view().viewport(), where.view().visualRect(where.model().index(place, 0)))
        until(lambda: not where.view().isVisible())

    def lift_the_cover(self):
        assert self.gm.cover.covering
        run("xdotool", "key", "F8")
        until(lambda: not self.gm.cover.covering)

    def end(self):
        self.app.close()
        wait(300)


def usual_evening():
    plug(LAPTOP, 0, output="screen")
    plug(PROJECTOR, 1366)
    evening = Evening()
    evening.expect(LAPTOP, PROJECTOR)
    assert not evening.gm.cover.covering
    return evening


def projector_on_the_left():
    plug(PROJECTOR, 0, primary=True, output="screen")
    plug(LAPTOP, 1920)
    evening = Evening()
    evening.expect(LAPTOP, PROJECTOR)
    return evening
