"""Looks over every widget on show for text that is obeyed, and for layouts that have burst."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QApplication, QLabel, QMenu, QWidget

LAPTOP = QSize(1366, 700)


def faults_on_show(gm):
    windows = [one for one in QApplication.topLevelWidgets() if one.isVisible() and one is not gm.app.players]
    widgets = {one for window in windows for one in (window, *window.findChildren(QWidget))}
    return {
        f"{fault}: {_whereabouts(widget)}"
        for widget in widgets
        if widget.isVisible()
        for fault in (*_obeyed(widget), *_burst(widget))
    }


def _obeyed(widget):
    if isinstance(widget, QLabel) and widget.textFormat() != Qt.PlainText and "<b>" in widget.text():
        yield "a label reads markup"
    if (
        "<b>" in widget.toolTip()
        or "\ufffc" in QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
    ):
        yield "a tooltip reads markup"
    if isinstance(widget, QAbstractButton) and not widget.shortcut().isEmpty():
        yield "an ampersand became a key"
    if "&lt;" in widget.accessibleName() or "&&" in widget.accessibleName():
        yield "a screen reader gets escaped text"
    if widget.isWindow() and {"\n", "\u202e"} & set(widget.windowTitle()):
        yield "a title is not one plain line"
    if isinstance(widget, QMenu):
        for text in map(QAction.text, widget.actions()):
            if not QKeySequence.mnemonic(text).isEmpty() or "\u202e" in text or text.count("\t") > 1:
                yield "a menu obeys its text"
        if widget.sizeHint().width() > LAPTOP.width() / 2:
            yield "a menu is too wide"


def _burst(widget):
    if widget.isWindow():
        room = widget.screen().size() if widget.windowType() == Qt.Popup else LAPTOP
        if widget.size().expandedTo(widget.minimumSizeHint()).expandedTo(room) != room:
            yield "a window is too large"
    elif widget.window().isAncestorOf(widget) and widget.x() >= 0:
        parent = widget.parentWidget()
        if widget.geometry().right() > parent.width():
            yield "runs over the right edge"
        if widget.geometry().bottom() > parent.height() and not isinstance(
            parent.parent(), QAbstractScrollArea
        ):
            yield "runs over the bottom edge"


def _whereabouts(widget):
    names = []
    while widget is not None:
        names.append(type(widget).__name__)
        widget = widget.parentWidget()
    return " in ".join(names)
