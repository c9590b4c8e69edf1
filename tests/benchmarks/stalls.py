"""The longest that the event loop stands still, in milliseconds, while both windows keep repainting."""

from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tableside.dice import is_quick, parse
from tableside.storage import recovery_copy
from tableside.table.preparation.library import Character
from tableside.table.time.turns import next_turn
from tableside.ui.selftest.driver import expect
from tests.benchmarks.samples import roster_text
from tests.benchmarks.sitting import sit, wait

_REPAINT_MILLISECONDS = 100
_SLOW_DICE = "40d20kh20"
_PATIENCE = 40


@contextmanager
def _watch(gm):
    gaps, last = [0.0], perf_counter()

    def beat():
        nonlocal last
        gaps.append(((now := perf_counter()) - last) * 1000)
        last = now

    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(beat)
    brush = QTimer(interval=_REPAINT_MILLISECONDS)
    brush.timeout.connect(gm.window.update)
    brush.timeout.connect(gm.app.players.update)
    heart.start()
    brush.start()
    yield gaps
    wait(0.3)
    heart.stop()
    brush.stop()


def _press(gm, key):
    """Unlike the driver's, this leaves what follows to the event loop."""
    combination = QKeySequence(key)[0]
    QTest.keyClick(
        QApplication.focusWidget() or gm.window, combination.key(), combination.keyboardModifiers()
    )


def _measured(path, work, prepare=lambda gm: None):
    def play(gm):
        gm.get_ready()
        prepare(gm)
        with _watch(gm) as calm:
            wait(1)
        with _watch(gm) as busy:
            work(gm)
        return max(busy), max(calm)

    return sit([path], play)


def first_plot(path):
    def play(gm):
        gm.window.desk.commands.run("plot")  # Folded, it waits to be loaded.
        gm.show_both_windows()
        expect("the plot is still to come", gm.window.check.editor.odds.plot.bars, None)
        with _watch(gm) as busy:
            gm.window.desk.commands.run("plot")
            wait(_PATIENCE, lambda: gm.window.check.editor.odds.plot.bars)
        with _watch(gm) as calm:
            wait(1)
        return max(busy), max(calm)

    return sit([path], play)


def slow_odds(path):
    expect("the dice are quick", is_quick(parse(_SLOW_DICE)), False)

    def prepare(gm):
        gm.press("Ctrl+K")
        QApplication.clipboard().setText(_SLOW_DICE)

    def work(gm):
        editor = gm.window.check.editor
        before = editor.plan.plot
        _press(gm, "Ctrl+V")
        wait(_PATIENCE, lambda: editor.plan.plot not in (None, before))

    return _measured(path, work, prepare)


def backup(path):
    """The turn passes twice a second meanwhile."""

    def work(gm):
        campaign = gm.app.campaign
        before = campaign.backups()[:1]
        recovery_copy.BACKUP_SECONDS = 0.2
        turns = QTimer(interval=500)
        turns.timeout.connect(lambda: gm.window.desk.do(next_turn))
        turns.start()
        wait(_PATIENCE, lambda: campaign.backups()[:1] != before)
        turns.stop()
        recovery_copy.BACKUP_SECONDS = _PATIENCE

    return _measured(path, work)


def _import(gm, path, characters, seated):
    def page():
        return QApplication.activeWindow()

    before = gm.state.count(Character)
    gm.window.desk.drops[".csv"](Path(path).with_suffix(".csv"))
    wait(_PATIENCE, lambda: hasattr(page(), "preview") and str(characters) in page().import_button.text())
    if not seated:
        page().foes.pressed.emit("library")
    _press(gm, "Return")
    wait(_PATIENCE, lambda: gm.state.count(Character) == before + characters)


def importing(path, characters, seated):
    """From the file being dropped on the window until its characters are in the library, and seated too."""
    Path(path).with_suffix(".csv").write_text(roster_text(characters), encoding="utf-8")
    return _measured(path, lambda gm: _import(gm, path, characters, seated))


def undoing_import(path, characters, seated):
    Path(path).with_suffix(".csv").write_text(roster_text(characters), encoding="utf-8")

    def prepare(gm):
        _import(gm, path, characters, seated)
        gm.take_the_keyboard()
        gm.app.campaign.wait_for_recovery_copy()

    def work(gm):
        before = gm.state.count(Character)
        _press(gm, "Ctrl+Z")
        wait(_PATIENCE, lambda: gm.state.count(Character) == before - characters)

    return _measured(path, work, prepare)
