"""Runs a program until its window is painted, and prints when that was: stopwatch MODULE UNTIL [ARGUMENT ...]

It imports next to nothing, and treats Tableside and the bare windows alike.
"""

import sys
import time
from importlib import import_module

_program = import_module(sys.argv[1])
# What the program imports before Qt must come before the stopwatch's own Qt too.
getattr(_program, "import_before_qt", lambda: None)()

from PySide6.QtCore import QEvent, QObject, QTimer  # noqa: E402
from PySide6.QtWidgets import QApplication, QGraphicsView, QMainWindow  # noqa: E402

_event_loop = QApplication.exec


class Watcher(QObject):
    def __init__(self, window, needs_plot):
        super().__init__(window)
        self._needs_plot = needs_plot
        window.installEventFilter(self)

    def eventFilter(self, window, event):
        if event.type() in (QEvent.Type.Paint, QEvent.Type.UpdateRequest):
            plots = window.findChildren(QGraphicsView)
            is_ready = not self._needs_plot or any(plot.isVisible() for plot in plots)
            if is_ready and window.windowHandle().isExposed():
                window.removeEventFilter(self)
                # The timer fires once the painting is over, and the loop is free to take a key.
                QTimer.singleShot(0, _stop)
        return False


def _stop():
    print(time.time())
    QApplication.exit()


def _watched_loop(*_):
    window = next(one for one in QApplication.topLevelWidgets() if isinstance(one, QMainWindow))
    Watcher(window, sys.argv[2] == "plot")
    return _event_loop()


if __name__ == "__main__":
    QApplication.exec = _watched_loop
    _program.main(sys.argv[3:])
