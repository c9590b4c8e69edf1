"""The place of a plot, which stays empty until the window has been painted."""

import sys
from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

_IMPORT_DELAY_MILLISECONDS = 100
"""Lets the desktop place and size the windows before the import of pyqtgraph holds them up."""
_LIBRARIES = ("numpy", "pyqtgraph")
"""pyqtgraph imports numpy. Taken one at a time, they leave the windows a turn in between."""
_TURN_MILLISECONDS = 10
"""With no delay, Qt would go on before it looks at keys and timers."""


class PlotHolder(QWidget):
    """A widget that calls `build` once, after it is first painted, since pyqtgraph is slow to import."""

    def __init__(self) -> None:
        super().__init__()
        self._was_painted = False

    def build(self) -> None:
        """Imports the plot's module and puts the plot in place."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._was_painted:
            self._was_painted = True
            delay = 0 if "pyqtgraph" in sys.modules else _IMPORT_DELAY_MILLISECONDS
            QTimer.singleShot(delay, self, self._load)

    def _load(self) -> None:
        if missing := [name for name in _LIBRARIES if name not in sys.modules]:
            import_module(missing[0])
            QTimer.singleShot(_TURN_MILLISECONDS, self, self._load)
        else:
            self.build()
