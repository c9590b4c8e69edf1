"""Rounded boxes that hold other widgets: a plain panel, and a notice."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tableside.ui.widgets.painting import draw_box


class PanelBox(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), "panel", radius=7)


class NoticeBox(QWidget):
    alarming = True

    def set_alarming(self, alarming: bool) -> None:
        if alarming != self.alarming:
            self.alarming = alarming
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, border = ("warning_fill", "bad") if self.alarming else ("raised", "accent")
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), fill, border)
