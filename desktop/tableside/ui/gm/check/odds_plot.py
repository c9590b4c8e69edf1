"""The plot of odds. pyqtgraph is slow to import, so it arrives after the window is first painted."""

import sys
from threading import Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.plans import Plot
from tableside.ui.base.theme import px
from tableside.ui.widgets.lines import column

if TYPE_CHECKING:
    from tableside.ui.gm.check.odds_bars import OddsBars

_POLL_MILLISECONDS = 20


class OddsPlot(QWidget):
    picked = Signal(object)
    """A whole number, which may be too large for Qt's own."""

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.bars: OddsBars | None = None
        self._import: Thread | None = None
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._load)
        self._column = column()
        self.setLayout(self._column)
        self.setAccessibleName(_("Plot of the odds"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_plot(self, plot: Plot | None) -> None:
        if plot != self.plot:
            self.plot = plot
            self.setAccessibleDescription(plot.caption if plot else "")
            if self.bars:
                self.bars.show_plot(plot)

    def minimumSizeHint(self) -> QSize:
        return QSize(px(160), px(70))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.bars is None and not self._poll.isActive():
            self._poll.start()

    def _load(self) -> None:
        if self._import is None and "pyqtgraph" not in sys.modules:
            from tableside.ui.gm.check.plot_library import import_pyqtgraph

            self._import = Thread(target=import_pyqtgraph, name="import pyqtgraph")
            self._import.start()
        if self._import and self._import.is_alive():
            return
        from tableside.ui.gm.check.odds_bars import OddsBars

        self._poll.stop()
        self.bars = OddsBars()
        self.bars.picked.connect(self.picked)
        self.bars.show_plot(self.plot)
        self._column.addWidget(self.bars)
