"""Stands in for the self-test in a scratch copy, to report what the launcher's Python and Qt are like."""

import ctypes
import json
import sys
import time
from importlib import import_module
from pathlib import Path

from numpy.random import default_rng

from tableside import dice, paths

_EXTENDED_STYLE, _NO_ACTIVATE = -20, 0x08000000


def _displays() -> dict[str, object]:
    """Returns the system's own answers about its displays, and about the players' window."""
    from tableside.ui.player import PlayerWindow
    from tableside.ui.player.placing.system_displays import query_here
    from tableside.ui.shell.application import qt_application

    screen, query = qt_application().primaryScreen(), query_here()
    window, refusals = PlayerWindow(), []
    for show in (window.fill, window.open_on, window.fill):
        window.hide()
        show(screen)
        style = ctypes.CDLL("user32").GetWindowLongW(ctypes.c_void_p(window.winId()), _EXTENDED_STYLE)
        refusals.append(bool(style & _NO_ACTIVATE))
    return {"displays": query and [each[:2] for each in query()], "refuses the keyboard": refusals}


def run(report: Path) -> int:
    # The app loads some of its dependencies only when a GM first needs them.
    packages = paths.resource().parent.parent
    for package in packages.glob("*/__init__.pyc"):
        import_module(package.parent.name)
    job = dice.OddsJob(dice.parse("2d6"), time_limit=60)
    while (chances := job.poll()) is None:
        time.sleep(0.05)
    found = {"executable": sys.executable, "path": sys.path, "seven": str(chances[7])}
    faces = sorted(set(default_rng(1).integers(1, 7, 200).tolist()))
    report.write_text(json.dumps(found | {"faces": faces} | _displays()), "utf-8")
    return 0
