"""Everyone's resistances over a fight."""

from PySide6.QtWidgets import QWidget

from tableside.ui.gm.desk import Desk


class ResistancePlotPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.header: tuple[QWidget, ...] = ()
