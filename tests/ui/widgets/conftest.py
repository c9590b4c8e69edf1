import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from tableside.ui.commands.table import Commands
from tableside.ui.widgets.popups.popup import close_popups
from tableside.ui.widgets.style import dress


def pytest_itemcollected(item):
    # The offscreen platform says this of every popup. It is about the platform, not about the widgets.
    item.add_marker(pytest.mark.qt_log_ignore("^This plugin does not support", extend=True))


class Stage(QMainWindow):
    """A window like the GM's. `bubbled` lists the keys that no control kept."""

    def __init__(self):
        super().__init__()
        self.bubbled = []
        self.commands = Commands(self)
        self.setCentralWidget(QWidget())
        self.column = QVBoxLayout(self.centralWidget())
        self.column.addStretch()
        self.resize(600, 400)

    def add(self, widget):
        self.column.insertWidget(self.column.count() - 1, widget)
        widget.show()
        self.settle()
        return widget

    def settle(self):
        for _round in range(4):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def press(self, *keys, held=Qt.NoModifier):
        """Each key goes wherever the keyboard is at that moment. A string is typed letter by letter."""
        for key in keys:
            for each in key if isinstance(key, str) else [key]:
                QTest.keyClick(QApplication.focusWidget(), each, held)
                self.settle()

    def click(self, widget, rect=None):
        point = (rect or widget.rect()).center()
        under = widget.childAt(point) or widget
        QTest.mouseClick(under, Qt.LeftButton, pos=under.mapFrom(widget, point))
        self.settle()

    def keyPressEvent(self, event):
        if event.key() not in (Qt.Key_Shift, Qt.Key_Control, Qt.Key_Alt):
            self.bubbled.append(event.key())
        self.commands.dispatch(event)


@pytest.fixture
def stage(qapp, qtbot):
    dress(qapp, "dark")
    window = Stage()
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    window.setFocus()
    yield window
    close_popups()
