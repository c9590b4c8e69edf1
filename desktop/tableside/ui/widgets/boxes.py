"""Rounded boxes that hold other widgets: a plain panel, and a notice."""

from PySide6.QtWidgets import QFrame, QWidget

from tableside.ui.widgets.style import restyle


class PanelBox(QFrame):
    """A panel. `box` names another look in the style sheet: "inset" or "marked"."""

    def __init__(self, parent: QWidget | None = None, box: str = "panel") -> None:
        super().__init__(parent)
        self.setProperty("box", box)


class NoticeBox(PanelBox):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, "alarm")

    def set_alarming(self, alarming: bool) -> None:
        restyle(self, box="alarm" if alarming else "notice")
