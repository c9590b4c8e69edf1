"""Keeps the players' window showing what the table lets them see."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from tableside.table.core.records import Change
from tableside.table.dispatcher import Table
from tableside.table.stage.players_screen import player_view
from tableside.ui.player import PlayerWindow
from tableside.ui.widgets.pictures import stored_picture


class Presenter(QObject):
    """Hands the window the player view and its pictures, at once and after every change."""

    # Qt reports a fault behind a signal and carries on, so the GM's panels still hear of the change.
    _changed = Signal()

    def __init__(self, table: Table, window: PlayerWindow) -> None:
        super().__init__()
        self._table, self._window = table, window
        window.start_afresh()
        self._present()
        self._changed.connect(self._present)
        table.listeners.append(self._follow)

    def leave_table(self) -> None:
        self._table.listeners.remove(self._follow)

    def _follow(self, change: Change) -> None:
        self._changed.emit()

    def _present(self) -> None:
        view = player_view(self._table.state)
        self._window.picture_store.stock(view, self._picture)
        self._window.show_view(view)

    def _picture(self, name: str) -> QImage:
        return stored_picture(self._table.ledger.image(name) or b"")
