"""Unexpected exceptions: logged, and told to the GM alone, while play goes on."""

import faulthandler
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TextIO

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QWidget

from tableside import __version__
from tableside.paths import user_folder

LOG_BYTES = 1_000_000
_MOST_REPORTS = 200


def log_path() -> Path:
    return user_folder("tableside.log")


def _open_log() -> TextIO | None:
    path = log_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > LOG_BYTES:
            path.replace(path.with_suffix(".old.log"))
        return path.open("a", encoding="utf-8", errors="backslashreplace")
    except OSError:
        return None


def report_of(error: BaseException) -> str:
    import platform
    import traceback

    when = datetime.now().astimezone().isoformat(" ", "seconds")
    versions = f"Tableside {__version__}, Python {platform.python_version()}, Qt {qVersion()}"
    trace = "".join(traceback.format_exception(error, limit=-40))
    return f"{when}\n{versions}, {platform.platform()}\n{trace[-20_000:]}"


class Faults(QObject):
    """Catches, logs and shows unexpected exceptions. It holds Python's exception hooks until `stop`."""

    _caught = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.window: Callable[[], QWidget | None] = lambda: None
        self._log = _open_log()
        self._seen: set[str] = set()
        self._hooks = sys.excepthook, threading.excepthook
        # Queued, since an exception may come from a thread or from the middle of a paint.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = lambda _kind, error, _trace: self.catch(error)
        threading.excepthook = lambda raised: self.catch(raised.exc_value or raised.exc_type())
        self._watches_crashes = self._log is not None and not faulthandler.is_enabled()
        if self._log and self._watches_crashes:
            faulthandler.enable(self._log)

    def stop(self) -> None:
        sys.excepthook, threading.excepthook = self._hooks
        if self._watches_crashes:
            faulthandler.disable()
        if self._log:
            with suppress(OSError):
                self._log.close()

    def catch(self, error: BaseException) -> None:
        report = report_of(error)
        trace = report.partition("\n")[2]
        is_new = trace not in self._seen
        if is_new and len(self._seen) < _MOST_REPORTS:
            self._seen.add(trace)
            for stream in filter(None, (self._log, sys.stderr)):
                with suppress(OSError, ValueError):
                    print(report, file=stream, flush=True)
        # Closing the notice repaints what was under it, which must not bring it back for ever.
        if is_new or "paint" not in trace.lower():
            self._caught.emit(report)

    def _show(self, report: str) -> None:
        # A failure here would come straight back.
        with suppress(Exception):
            from tableside.ui.shell.fault_notice import show_fault

            if window := self.window():
                show_fault(window, report, log_path() if self._log else None)
