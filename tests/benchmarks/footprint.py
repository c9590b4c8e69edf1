"""Memory in MB, room on the disk in bytes, and idle processor use in percent of a core.

Each measure imports only what it needs, and in the app's own order, since both weigh on memory.
"""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import islice
from pathlib import Path
from time import perf_counter, process_time

_ACTIONS_TO_WARM_UP = 100
_ACTIONS_A_PAINT = 25


def _resident():
    if sys.platform == "linux":
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    if sys.platform == "win32":
        asking = ["powershell", "-NoProfile", "-Command", f"(Get-Process -Id {os.getpid()}).WorkingSet64"]
        return int(subprocess.check_output(asking)) / 1e6
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) * 1024 / 1e6


def _sit(path, play):
    from tableside.cli import import_before_qt

    import_before_qt()
    from tests.benchmarks.sitting import sit

    return sit([path], play)


def _idle(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    began, used = perf_counter(), process_time()
    loop.exec()
    return (process_time() - used) / (perf_counter() - began) * 100


def _at_rest(seconds):
    _idle(seconds / 10)
    return _resident(), _idle(seconds)


def bare_at_rest(seconds):
    from PySide6.QtWidgets import QApplication

    from tests.benchmarks import bare

    _application, _shown = QApplication([]), bare.window_with_plot()
    return _at_rest(seconds)


def at_rest(path, seconds):
    def play(gm):
        gm.get_ready()
        gm.press("Space", "Return")
        return _at_rest(seconds)

    return _sit(path, play)


def bytes_on_disk(path):
    """Returns the size of a campaign file, and that of the log's JSON in it."""
    with closing(sqlite3.connect(path)) as file:
        (log,) = file.execute("SELECT sum(length(CAST(body AS BLOB))) FROM entry").fetchone()
    return Path(path).stat().st_size, log


def growth(path, actions):
    from tests.benchmarks.samples import evening

    def play(gm):
        gm.get_ready()
        steps = evening(gm.window.desk.table)

        def after(count):
            for number, _ in enumerate(islice(steps, count)):
                if number % _ACTIONS_A_PAINT == 0:
                    gm.settle()
            gm.settle()
            gm.app.campaign.wait_for_recovery_copy()
            return _resident()

        return after(min(_ACTIONS_TO_WARM_UP, actions)), after(actions)

    return _sit(path, play)
