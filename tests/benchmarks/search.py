"""How long a search through the whole log takes, in milliseconds."""

import sqlite3
from contextlib import closing
from statistics import median
from time import perf_counter

from PySide6.QtWidgets import QApplication

from tableside.ui.selftest.driver import expect
from tests.benchmarks.sitting import sit

_ABSENT = ("wyvern", "lighthouse", "amulet", "Zoë", "smuggler")


def _reading_alone(path):
    started = perf_counter()
    with closing(sqlite3.connect(path)) as file:
        file.execute("SELECT body FROM entry").fetchall()
    return (perf_counter() - started) * 1000


def absent_word(path, times):
    """From the word's last letter until the list has done with the log. Also returns a bare read of it."""

    def play(gm):
        gm.get_ready()
        rows, taken = gm.window.log.list, []
        for word in _ABSENT[:times]:
            gm.press("Ctrl+F")
            gm.window.log.search.setText(word[:-1])
            started = perf_counter()
            gm.window.log.search.insert(word[-1])
            while rows.searching:
                QApplication.processEvents()
            QApplication.processEvents()
            taken.append((perf_counter() - started) * 1000)
            expect(f"the rows with {word}", list(rows.ids), [])
        return median(taken)

    return sit([path], play), median(_reading_alone(path) for _ in range(times))
