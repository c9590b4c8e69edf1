"""Tells a screen reader of something that has happened away from the focus."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from tableside.ui.widgets.cover import Cover


def announce(widget: QWidget, text: str) -> None:
    """Has the text read out, unless the widget is under a cover."""
    covers = widget.window().findChildren(Cover, options=Qt.FindChildOption.FindDirectChildrenOnly)
    if text and not any(cover.covering for cover in covers):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
