"""A pyqtgraph plot in the theme's colours. Import this only from a `PlotHolder`'s `build`."""

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy

from tableside.ui.base.theme import colour, px, text_font

_CELLS = {"top": (0, 1), "left": (1, 0), "right": (1, 2), "bottom": (2, 1)}


def axis_font() -> QFont:
    return text_font(11)


class PlotView(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A plot that shows the ranges set on `field`. It has no menu, and cannot be dragged or zoomed."""

    def __init__(self) -> None:
        super().__init__()
        self.setBackground(colour("panel"))
        self.setInteractive(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.ci.setSpacing(0)
        self.field = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.field.disableAutoRange()
        self.addItem(self.field, 1, 1)

    def add_axis(self, side: str, overhang: int) -> pg.AxisItem:
        """Adds an axis of labels alone. It leaves out any that passes its ends by more than `overhang`."""
        axis = pg.AxisItem(side, pen=pg.mkPen(None), textPen=colour("muted"), maxTickLength=0)
        axis.setStyle(tickFont=axis_font(), tickTextOffset=px(3), tickAlpha=0, hideOverlappingLabels=overhang)
        axis.enableAutoSIPrefix(False)  # It would set the unused title anew for each range.
        axis.setTicks([])
        axis.linkToView(self.field)
        self.addItem(axis, *_CELLS[side])
        return axis

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
