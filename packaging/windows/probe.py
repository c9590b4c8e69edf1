"""Stands in for the self-test in a scratch copy, to report what the launcher's Python is like."""

import json
import sys
import time
from importlib import import_module
from pathlib import Path

from tableside import dice, paths


def run(report: Path) -> int:
    # The app loads some of its dependencies only when a GM first needs them.
    packages = paths.resource().parent.parent
    for package in packages.glob("*/__init__.pyc"):
        import_module(package.parent.name)
    job = dice.OddsJob(dice.parse("2d6"), time_limit=60)
    while (chances := job.poll()) is None:
        time.sleep(0.05)
    found = {"executable": sys.executable, "path": sys.path, "seven": str(chances[7])}
    report.write_text(json.dumps(found), "utf-8")
    return 0
