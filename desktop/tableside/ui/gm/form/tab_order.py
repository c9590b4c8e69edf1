"""The order in which Tab goes through the form."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget


def _in_reading_order(layout: QLayout | None) -> Iterator[QWidget]:
    for index in range(layout.count() if layout else 0):
        item = layout.itemAt(index) if layout else None
        if widget := item and item.widget():
            yield from _in_reading_order(widget.layout()) if widget.layout() else (widget,)
        elif item:
            yield from _in_reading_order(item.layout())


def order_tabs(editor: QWidget) -> None:
    """Makes Tab follow the layout. Qt puts a widget that is built later at the end of the window's order."""
    before = editor
    for widget in _in_reading_order(editor.layout()):
        QWidget.setTabOrder(before, widget)
        before = widget if widget.focusPolicy().value else before
