"""How long a key press takes. Each function runs in a process of its own, and returns milliseconds."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import cycle
from time import perf_counter

from PySide6.QtWidgets import QApplication

from tableside.table.core.combatants import DueRoll
from tableside.table.people import resistances
from tableside.ui.gm.line.example import example_line
from tableside.ui.selftest.driver import expect
from tests.benchmarks import bare
from tests.benchmarks.sitting import Frames, sit, wait


def play(path, presses):
    def rounds(gm):
        gm.get_ready()
        times, desk = defaultdict(list), gm.window.desk

        def time(name, key):
            before = gm.state
            times[name].append(gm.timed(key))
            expect(f"{name} changes the campaign", gm.state is not before, True)

        for _ in range(presses):
            for due in gm.state.all(DueRoll):
                desk.do(resistances.spare, due.id)
            time("next turn", "Space")
            time("roll", "Return")
            gm.type("damage ")
            times["a letter in the line"].append(gm.timed("3"))
            time("damage", "Return")
            time("undo", "Ctrl+Z")
        expect("warnings about the file", gm.app.campaign.trouble, "")
        return times

    return sit([path], rounds)


def _paint(application, frames):
    """Runs the event loop until each of the windows has been painted."""
    before = [one.count for one in frames]
    while any(one.count == count for one, count in zip(frames, before, strict=True)):
        application.processEvents()


def bare_presses(path, presses):
    """One row saved as safely as an action is, and two empty windows painted."""
    application = QApplication([])
    windows, times = (bare.window(), bare.window((1920, 1080))), []
    wait(0.5)
    frames = [Frames(window) for window in windows]
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        file.execute("CREATE TABLE step (edits)")
        for _ in range(presses):
            started = perf_counter()
            file.execute("INSERT INTO step VALUES (?)", ("x" * 2000,))
            for window in windows:
                window.update()
            _paint(application, frames)
            times.append((perf_counter() - started) * 1000)
            wait(0.005)
    return times


def edit(game, presses):
    """Types one modifier after another into the line's example, in the game's demo."""

    def edits(gm):
        gm.get_ready()
        check, times, field = gm.window.check.editor, [], gm.window.line.field
        gm.type(f"{example_line(gm.state, gm.window.desk.selected)} +0")
        keys = cycle("1234")
        for _ in range(presses * 3):
            field.cursorBackward(True)
            before = check.odds.plot.plot
            if taken := gm.timed(next(keys), lambda before=before: check.odds.plot.plot != before):
                times.append(taken)
            if len(times) == presses:
                break
        expect("the edits that changed the plot", len(times), presses)
        return times

    return sit(["--demo", game], edits)


def bare_edits(presses):
    application = QApplication([])
    window, bars = bare.window_with_plot()
    wait(0.5)
    times, frames = [], [Frames(window)]
    for press in range(presses):
        started = perf_counter()
        bars.setOpts(height=[(place + press + 1) % 20 for place in range(20)])
        _paint(application, frames)
        times.append((perf_counter() - started) * 1000)
    return times
