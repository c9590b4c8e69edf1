"""Room to scroll up and down, without a frame, a background or keys of its own."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QScrollArea, QScrollBar, QWidget


class _ScrollBar(QScrollBar):
    """Qt asks for its size at every layout, and the style takes three calls into Python to answer."""

    _size: QSize | None = None

    def sizeHint(self) -> QSize:
        self._size = self._size or super().sizeHint()
        return self._size


def scroll_up_and_down(area: QAbstractScrollArea) -> None:
    area.setVerticalScrollBar(_ScrollBar(Qt.Orientation.Vertical))
    area.setHorizontalScrollBar(_ScrollBar(Qt.Orientation.Horizontal))
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Scroller(QScrollArea):
    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll_up_and_down(self)
        self.setWidgetResizable(True)
        self.setWidget(content)
        content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
