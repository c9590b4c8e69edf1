"""A row of tabs, each known by an id."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QTabBar

from tableside.ui.widgets.keys import Key, leaves_on_escape


class Tabs(QTabBar):
    """Emits `picked(id)` when the user clicks a tab, the current one too, or moves to it by key."""

    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabBarClicked.connect(self._pick)

    @property
    def current(self) -> str:
        return list(self.titles)[self.currentIndex()] if self.titles else ""

    def set_tabs(self, titles: Mapping[str, str], current: str) -> None:
        """Shows these titles, by id."""
        if list(titles.items()) != list(self.titles.items()):
            self.titles = dict(titles)
            while self.count() > len(titles):
                self.removeTab(self.count() - 1)
            for index, title in enumerate(titles.values()):
                if index == self.count():
                    self.addTab("")
                if (text := title.replace("&", "&&")) != self.tabText(index):
                    self.setTabText(index, text)
        self.setCurrentIndex(list(titles).index(current))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Left, Key.Key_Right):
            super().keyPressEvent(event)
            self._pick(self.currentIndex())
        else:
            event.setAccepted(leaves_on_escape(self, event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A trackpad scrolls by accident.
        event.ignore()

    def _pick(self, index: int) -> None:
        if index >= 0:
            self.picked.emit(list(self.titles)[index])
