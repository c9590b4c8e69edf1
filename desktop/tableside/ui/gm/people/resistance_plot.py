"""Everyone's resistances over a fight. It is built when first shown, and does nothing while it is not."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.lines import column
from tableside.ui.widgets.plots.plot_holder import PlotHolder

if TYPE_CHECKING:
    from tableside.ui.gm.people.resistance_lines import ResistanceLines


class ResistancePlotPanel(PlotHolder):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.header: tuple[QWidget, ...] = ()
        self.lines: ResistanceLines | None = None
        self._desk = desk

    def build(self) -> None:
        from tableside.ui.gm.people.resistance_lines import ResistanceLines

        self.lines = ResistanceLines(self._desk)
        self.setLayout(column(self.lines))
        if self.isVisible():
            self.lines.wake()

    def showEvent(self, event: QShowEvent) -> None:
        if self.lines:
            self.lines.wake()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.lines:
            self.lines.rest()
