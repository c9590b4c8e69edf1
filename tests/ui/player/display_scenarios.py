"""Run by `test_placement.py`, each in its own process, since displays are fixed when Qt starts."""

import sys
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QPoint, QTimer, qInstallMessageHandler
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tableside.ui.player import Placement, PlayerWindow


class Table:
    def __init__(self, gm_display):
        self.gm, self.players = QWidget(), PlayerWindow()
        self.gm.resize(400, 300)
        self.drag_gm_to(gm_display)
        self.gm.show()
        self.placement = Placement(self.players, self.gm)
        self.heard = []
        self.placement.changed.connect(lambda: self.heard.append(self.placement.status()))
        self.placement.gm_exposed.connect(lambda: self.heard.append("exposed"))
        self.placement.start()
        settle()

    def drag_gm_to(self, name):
        self.gm.move(screen(name).geometry().topLeft() + QPoint(20, 20))
        settle()

    def fills(self, name):
        players = self.players
        return (
            players.isVisible() and players.isFullScreen() and players.geometry() == screen(name).geometry()
        )


def screen(name):
    return next(found for found in QApplication.screens() if found.name() == name)


def settle():
    QTest.qWait(30)
    while any(timer.isActive() for timer in waits()):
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
    assert table.heard == (["exposed", "displays mirrored"] if mirrored else ["no second screen"])
    assert ("Extend" if mirrored else "Add a display") in table.placement.advice()


def follows_the_preference():
    table = Table("LAP")
    assert table.placement.displays() == ["LAP", "PROJ", "TV"]
    table.placement.set_preferred("TV")
    assert table.fills("TV")
    for unusable in ("LAP", "GONE"):
        table.placement.set_preferred(unusable)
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
    assert "reaches" in table.placement.advice()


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
    assert table.heard == ["on PROJ", "no second screen", "moving", "on PROJ"]


def gives_way_when_the_lid_closes():
    table = Table("LAP")
    with unplugged("LAP"):
        table.drag_gm_to("PROJ")
        assert not table.players.isVisible()
    assert table.heard[:3] == ["on PROJ", "exposed", "no second screen"]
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
    assert "keeps moving" in table.placement.advice()
    table.placement.changed.disconnect(insist)
    table.placement.set_mode("auto")
    assert table.fills("PROJ")


def closes_by_hand():
    table = Table("LAP")
    table.placement.set_mode("window")
    settle()
    assert table.placement.status() == "in a window"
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
