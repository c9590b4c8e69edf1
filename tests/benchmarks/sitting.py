"""The real app, started as the command starts it, with a GM who holds a stopwatch."""

from time import perf_counter

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside import cli
from tableside.ui.player import Appearance
from tableside.ui.selftest.driver import Driver, expect
from tableside.ui.shell import launch
from tableside.ui.shell.application import Application

_MOST_ROUNDS = 4


class Frames(QObject):
    """Counts how often a window is painted."""

    def __init__(self, window):
        super().__init__(window)
        self.count = 0
        window.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.UpdateRequest
        return False


def wait(seconds, until=None):
    """In Qt's own loop. QTest.qWait would keep the interpreter from other threads."""
    loop, check = QEventLoop(), QTimer(interval=20)
    if until:
        check.timeout.connect(lambda: until() and loop.quit())
        check.start()
    QTimer.singleShot(round(seconds * 1000), loop, loop.quit)
    loop.exec()
    check.stop()
    if until:
        expect(f"it is over within {seconds} s", bool(until()), True)


class Sitting(Driver):
    def show_both_windows(self):
        if not self.app.players.isVisible():
            self.window.placement.set_mode("window")
            self.app.players.resize(1920, 1080)
        self.take_the_keyboard()

    def get_ready(self):
        # A result that fades in would be invisible in its first frame.
        self.app.players.set_appearance(Appearance(animate=False))
        self.show_both_windows()
        if self.window.check.editor.plan is None:  # At an empty table, only the free dice have a plot.
            self.window.desk.commands.run("roll_dice")
        wait(60, lambda: self.window.check.editor.odds.plot.bars)
        self.app.campaign.wait_for_recovery_copy()
        wait(0.3)
        self._gm_frames, self._player_frames = Frames(self.window), Frames(self.app.players)

    def timed(self, key, counts=lambda: True):
        """Milliseconds from the key event until both windows are painted, if both change."""
        combination, seen = QKeySequence(key)[0], self.app.players.canvas()
        gm, players = self._gm_frames, self._player_frames
        gm.count = players.count = 0
        target = self._focused()
        started = perf_counter()
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        if not counts():
            return self.settle()
        rounds = 0
        while True:
            before, ended = gm.count, perf_counter()
            painted = gm.count and (players.count or self.app.players.canvas() == seen)
            QApplication.processEvents()
            rounds += 1
            if painted and (gm.count == before or rounds > _MOST_ROUNDS):
                break
            expect(f"{key} paints the windows", ended - started < 20, True)
        self.settle()
        return (ended - started) * 1000


def sit(arguments, play):
    """What `play` returns. It runs in place of the event loop, once in a process."""
    results, begin = [], launch.begin

    # Not with unittest.mock, whose imports would count as the app's memory.
    def begin_and_sit(app, *rest):
        begin(app, *rest)
        Application.exec = lambda _: results.append(play(Sitting(app)))

    launch.begin = begin_and_sit
    cli.main(arguments)
    return results[0]
