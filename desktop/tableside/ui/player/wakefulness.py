"""Keeps the displays from going to sleep. Every hold also ends with the process, however that ends."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from threading import Event, Thread

from PySide6.QtGui import QGuiApplication

Hold = Callable[[], AbstractContextManager[None]]

_CONTINUOUS, _DISPLAY_REQUIRED, _SYSTEM_REQUIRED = 0x80000000, 0x2, 0x1
CAFFEINATE = "/usr/bin/caffeinate"


class Wakefulness:
    """Keeps the displays awake. Each hold has a thread of its own, so a silent desktop stalls nothing."""

    def __init__(self, holds: Callable[[], list[Hold]] | None = None) -> None:
        self._holds = holds or _holds_here
        self._released: Event | None = None

    def keep_awake(self, wanted: bool) -> None:
        if wanted and self._released is None:
            self._released = Event()
            for hold in self._holds():
                Thread(target=_keep, args=(hold, self._released), daemon=True).start()
        elif not wanted and self._released is not None:
            self._released.set()
            self._released = None


def _keep(hold: Hold, released: Event) -> None:
    # A system without the library or the program can still be played on.
    with suppress(OSError), hold():
        released.wait()


def _holds_here() -> list[Hold]:
    platform = QGuiApplication.platformName()
    if platform == "windows":
        return [execution_state]
    if platform == "cocoa":
        return [caffeinated]
    if platform == "xcb" or platform.startswith("wayland"):
        from tableside.ui.player.screen_savers import desktop_inhibited, x_suspended

        return [desktop_inhibited, x_suspended] if platform == "xcb" else [desktop_inhibited]
    return []


@contextmanager
def execution_state() -> Iterator[None]:
    if sys.platform != "win32":
        raise OSError("only Windows has an execution state")
    import ctypes

    set_state = ctypes.windll.kernel32.SetThreadExecutionState
    set_state(ctypes.c_uint32(_CONTINUOUS | _DISPLAY_REQUIRED | _SYSTEM_REQUIRED))
    yield
    set_state(ctypes.c_uint32(_CONTINUOUS))


@contextmanager
def caffeinated() -> Iterator[None]:
    import subprocess

    with subprocess.Popen([CAFFEINATE, "-d", "-w", str(os.getpid())]) as process:
        yield
        process.terminate()
