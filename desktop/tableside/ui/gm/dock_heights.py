"""Gives each compact panel just the height that it needs, and the rest of its column to the others."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QMainWindow, QWidget

from tableside.ui.base.theme import px
from tableside.ui.widgets.dock import Dock

_ALWAYS_COMPACT = ("resistances", "players")
_CAUSES = (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class DockHeights(QObject):
    """A height that the GM has dragged stays until a panel in that column needs another."""

    def __init__(self, window: QMainWindow, docks: Mapping[str, Dock], panels: Mapping[str, QWidget]) -> None:
        super().__init__(window)
        self._window, self._docks, self._panels = window, docks, panels
        self._given: dict[tuple[str, ...], tuple[object, ...]] = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.fit)
        for panel in panels.values():
            panel.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _CAUSES:
            self._soon.start()
        return False

    def forget(self) -> None:
        self._given.clear()

    def fit(self) -> None:
        columns: dict[int, list[str]] = {}
        for id, dock in self._docks.items():
            if dock.isVisible() and not dock.isFloating() and not self._window.tabifiedDockWidgets(dock):
                columns.setdefault(dock.x(), []).append(id)
        for ids in columns.values():
            self._fit_column(tuple(ids))

    def _needs(self, id: str) -> int | None:
        """Returns the height of a dock whose panel is compact."""
        dock, panel = self._docks[id], self._panels[id]
        if not getattr(panel, "is_compact", id in _ALWAYS_COMPACT):
            return None
        wrapped = panel.heightForWidth(dock.content.width()) if panel.hasHeightForWidth() else -1
        scroll_bar = px(10) * (panel.minimumSizeHint().width() > dock.content.width())
        return (
            dock.frame_height() + scroll_bar + max(panel.sizeHint().height() if wrapped < 0 else wrapped, 0)
        )

    def _fit_column(self, ids: tuple[str, ...]) -> None:
        docks, needs = [self._docks[id] for id in ids], [self._needs(id) for id in ids]
        whole = sum(dock.height() for dock in docks)
        if not ids[1:] or self._given.get(ids) == (whole, *needs):
            return
        self._given[ids] = (whole, *needs)
        if None not in needs:
            needs[-1] = None
        # The results that wait need more than half of their column.
        most = whole * 7 // 10 if "players" in ids else whole // 2
        heights = [None if need is None else min(need, most) for need in needs]
        if "log" in ids and heights.count(None) > 1:
            # A demo's hint stands in the log, and an even share would cut it off.
            share = (whole - sum(filter(None, heights))) // heights.count(None)
            least = self._docks["log"].frame_height() + self._panels["log"].minimumSizeHint().height()
            heights[ids.index("log")] = max(share, min(least, share * 3 // 2))
        # Compact docks may ask for the whole column, and Qt refuses a height of nothing.
        rest = max(1, (whole - sum(filter(None, heights))) // heights.count(None))
        self._window.resizeDocks(docks, [height or rest for height in heights], Qt.Orientation.Vertical)
