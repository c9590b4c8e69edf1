"""Everyone's resistances over a fight. It is built when first shown, and does nothing while it is not."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.lines import column

if TYPE_CHECKING:
    from tableside.ui.gm.people.resistance_lines import ResistanceLines


class ResistancePlotPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.header: tuple[QWidget, ...] = ()
        self.lines: ResistanceLines | None = None
        self._desk = desk

    def showEvent(self, event: QShowEvent) -> None:
        if self.lines is None:
            from tableside.ui.gm.people.resistance_lines import ResistanceLines

            self.lines = ResistanceLines(self._desk)
            self.setLayout(column(self.lines))
        self.lines.wake()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.lines:
            self.lines.rest()
