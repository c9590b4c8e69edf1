"""Scene notes: for the GM alone."""

from PySide6.QtWidgets import QWidget

from tableside.ui.gm.desk import Desk


class NotesPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.header: tuple[QWidget, ...] = ()
