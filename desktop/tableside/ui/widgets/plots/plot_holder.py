"""The place of a plot, which stays empty until the window has been painted."""

import sys

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

_IMPORT_DELAY_MILLISECONDS = 100
"""Lets the desktop place and size the windows before the import of pyqtgraph holds them up."""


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
            QTimer.singleShot(delay, self, self.build)
