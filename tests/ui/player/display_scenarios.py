"""Run by `test_placement.py`, each in its own process, since displays are fixed when Qt starts."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tableside.ui.player import Placement, PlayerWindow
from tableside.ui.player.placing.displays import gms_screen
from tableside.ui.player.placing.placement_words import advice, status, warning
from tests.ui.player.stand_ins import CoreGraphics, Monitor, User32, answer_with


class Table:
    def __init__(self, gm_display):
        self.gm, self.players = QWidget(), PlayerWindow()
        self.gm.resize(400, 300)
        self.drag_gm_to(gm_display)
        self.gm.show()
        self.placement = Placement(self.players, self.gm)
        self.heard = []
        self.placement.changed.connect(lambda: self.heard.append(status(self.placement)))
        self.placement.gm_exposed.connect(lambda: self.heard.append("exposed"))
        self.placement.start()
        settle()

    def drag_gm_to(self, name):
        self.gm.move(screen(name).geometry().topLeft() + QPoint(20, 20))
        settle()

    def prefer(self, name):
        self.placement.preferred = name
        self.placement.set_mode("auto")

    def fills(self, name):
        players = self.players
        return (
            players.isVisible() and players.isFullScreen() and players.geometry() == screen(name).geometry()
        )


def screen(name):
    return next(found for found in QApplication.screens() if found.name() == name)


def settle():
    QTest.qWait(30)
    while any(timer.isActive() and timer.isSingleShot() for timer in waits()):
        QTest.qWait(10)


def waits():
    for window in QApplication.topLevelWidgets():
        for placement in window.findChildren(Placement):
            yield from placement.findChildren(QTimer)


def fills_the_other_display():
    for gm_display, other in (("LAP", "PROJ"), ("PROJ", "LAP")):
        table = Table(gm_display)
        assert table.fills(other)
        assert table.heard == [f"on {other}"]
        table.placement.stop()
        assert not table.placement.showing


def stays_hidden():
    table = Table(QApplication.primaryScreen().name())
    assert not table.placement.showing
    mirrored = len(QApplication.screens()) > 1
    assert table.heard == (["exposed", "displays mirrored"] if mirrored else ["no TV or projector"])
    assert ("mirror" in advice(table.placement)) == mirrored
    assert ("Extend" in warning(table.placement)) == mirrored


def follows_the_preference():
    table = Table("LAP")
    assert table.placement.displays() == ["LAP", "PROJ", "TV"]
    table.prefer("TV")
    assert table.fills("TV")
    for unusable in ("LAP", "GONE"):
        table.prefer(unusable)
        assert table.fills("PROJ")


def warns_when_the_gm_strays():
    table = Table("LAP")
    table.drag_gm_to("PROJ")
    assert not table.placement.showing
    table.drag_gm_to("LAP")
    table.drag_gm_to("PROJ")
    assert table.heard == ["on PROJ", "exposed", "waiting for PROJ"] * 2
    table.placement.swap()
    assert table.fills("LAP")
    assert table.placement.gms_display() == "PROJ"


def warns_when_the_gms_window_reaches_across():
    table = Table("LAP")
    table.gm.move(1366 - 300, 20)
    settle()
    assert table.fills("PROJ")
    assert table.heard[:2] == ["on PROJ", "exposed"]
    assert "reaches" in advice(table.placement)


def compares_a_scaled_window_in_the_desktops_pixels():
    """The laptop is 1920 wide at 150%, so Qt has it end at 1280, and the projector begin at 1920."""
    table = Table("LAP")
    panel = QWidget()
    panel.show()
    for left, reaches in ((880, False), (900, True)):
        for window in (table.gm, panel):
            window.setGeometry(left, 40, 400, 300)
        settle()
        assert ("exposed" in table.heard, table.placement.is_in_view(panel)) == (reaches, reaches)


def sees_all_of_a_scaled_projector():
    """The projector is 1920 wide at 200%, so Qt has it end at 960, and the laptop begin at 1920."""
    table = Table("LAP")
    table.gm.move(1800, 20)
    settle()
    assert "reaches" in advice(table.placement)


def leaves_the_scaling_to_macos():
    with patch.object(QGuiApplication, "platformName", lambda: "cocoa"):
        answer_with(CoreGraphics(Monitor(0), Monitor(1366)))
        table = Table("LAP")
        table.gm.move(900, 20)
        settle()
        assert screen("LAP").devicePixelRatio() == 2 and table.heard == ["on PROJ"]


def warns_again_when_more_comes_into_view():
    table = Table("LAP")
    for left, warnings in ((1000, 1), (990, 1), (1100, 2), (1400, 3), (1500, 3)):
        table.gm.move(left, 20)
        settle()
        assert table.heard.count("exposed") == warnings, left


def watches_the_players_display_in_every_mode():
    table = Table("LAP")
    for mode in ("window", "off"):
        table.placement.set_mode(mode)
        table.heard.clear()
        table.drag_gm_to("PROJ")
        assert table.heard[0] == "exposed" and "players' display" in advice(table.placement)
        table.drag_gm_to("LAP")
        assert not advice(table.placement)


def follows_a_window_that_was_moved_by_hand():
    table = Table("LAP")
    table.placement.set_mode("window")
    settle()
    table.players.setGeometry(3300, 20, 640, 360)
    settle()
    assert table.placement.players_display == "TV" and "exposed" not in table.heard
    table.drag_gm_to("TV")
    assert "exposed" in table.heard


def minds_only_a_mirror_of_the_gms_display():
    system = answer_with(User32(Monitor(0), Monitor(1366), Monitor(1366)))
    table = Table("LAP")
    assert table.heard == ["on PROJ"]
    # Qt knows of no screen at 77, so it may be the GM's.
    for x in (0, 77):
        system.monitors = [Monitor(x), Monitor(x), Monitor(1366)]
        table.placement.mirrors.ask()
        settle()
        assert "mirror" in advice(table.placement) and table.fills("PROJ")
    assert table.heard.count("exposed") == 1


def asks_the_system_for_the_laptops_own_panel():
    primary = QApplication.primaryScreen()
    (other,) = [each for each in QApplication.screens() if each is not primary]
    for library in (User32, CoreGraphics):
        system = answer_with(library(Monitor(primary.geometry().x()), Monitor(other.geometry().x(), True)))
        assert gms_screen("", "") is other
        system.error = 5
        assert gms_screen("", "") is primary


def fills_without_full_screen_on_macos():
    with patch.object(QGuiApplication, "platformName", lambda: "cocoa"):
        answer_with(CoreGraphics(Monitor(0), Monitor(1366)))
        table = Table("LAP")
        players = table.players
        assert players.isVisible() and players.geometry() == screen("PROJ").geometry()
        assert not players.isFullScreen() and players.windowFlags() & Qt.WindowType.FramelessWindowHint
        table.placement.set_mode("window")
        assert not players.windowFlags() & Qt.WindowType.FramelessWindowHint


def waits_for_the_gm_to_move_on_wayland():
    with patch.object(QGuiApplication, "platformName", lambda: "wayland"):
        table = Table("LAP")
        table.gm.hide()
        cover = QWidget(table.gm)
        cover.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        cover.resize(table.gm.size())
        table.gm.show()
        settle()
        assert table.heard.count("exposed") == 1 and table.fills("PROJ")
        place = table.gm.geometry()
        table.placement.swap()
        settle()
        assert (table.gm.geometry(), table.placement.showing) == (place, False)
        assert table.heard[-2:] == ["exposed", "waiting for LAP"]
        table.drag_gm_to("PROJ")
        assert table.fills("LAP")


def lets_the_gms_window_be_maximised():
    """The desktop gives it its new size before its new place."""
    table = Table("LAP")
    with patch.object(table.gm, "isMaximized", lambda: True):
        table.gm.setGeometry(300, 20, 1366, 740)
        settle()
        assert "exposed" not in table.heard
        table.gm.setGeometry(0, 20, 1800, 740)
        settle()
        assert "exposed" in table.heard


@contextmanager
def unplugged(name):
    """The offscreen platform cannot lose a display, so this says what Qt would say."""
    gone, app = screen(name), QApplication.instance()
    left = [found for found in app.screens() if found is not gone]
    with patch.object(QGuiApplication, "screens", lambda: left):
        app.screenRemoved.emit(gone)
        yield
    app.screenAdded.emit(gone)
    settle()


def follows_the_projector():
    table = Table("LAP")
    with unplugged("PROJ"):
        assert not table.players.isVisible()
        settle()
    assert table.fills("PROJ")
    assert table.heard == ["on PROJ", "no TV or projector", "moving", "on PROJ"]


def gives_way_when_the_lid_closes():
    table = Table("LAP")
    with unplugged("LAP"):
        table.drag_gm_to("PROJ")
        assert not table.players.isVisible()
    assert table.heard[:3] == ["on PROJ", "exposed", "no TV or projector"]
    assert table.placement.gms_display() == "LAP"
    assert table.fills("PROJ")


def leaves_the_gms_display():
    table = Table("LAP")

    def push():
        table.players.setGeometry(screen("LAP").geometry())

    for _again in range(3):
        push()
        QApplication.processEvents()
        assert not table.placement.showing
        settle()
        assert table.fills("PROJ")
    insist = table.placement.changed.connect(lambda: table.placement.showing and push())
    push()
    settle()
    assert not table.placement.showing
    assert "keeps moving" in advice(table.placement)
    table.placement.changed.disconnect(insist)
    table.placement.set_mode("auto")
    assert table.fills("PROJ")


def closes_by_hand():
    table = Table("LAP")
    table.placement.set_mode("window")
    settle()
    assert status(table.placement) == "in a window"
    assert not table.players.isFullScreen()
    table.players.close()
    settle()
    assert table.placement.mode == ("auto" if len(QApplication.screens()) == 1 else "off")
    assert not table.placement.showing
    table.placement.set_mode("window")
    assert table.placement.showing


def lets_the_app_end():
    for end in (lambda table: table.gm.close(), lambda table: QApplication.quit()):
        table = Table("LAP")
        QTimer.singleShot(0, lambda end=end, table=table: end(table))
        QApplication.exec()
        settle()
        assert table.placement.mode == "auto"
        table.placement.stop()


if __name__ == "__main__":
    qInstallMessageHandler(lambda kind, context, message: print(message, file=sys.stderr))
    app = QApplication([])
    globals()[sys.argv[1]]()
