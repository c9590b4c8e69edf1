"""The players' view over the whole of the GM's only display, so that a laptop can be turned round."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPalette
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.player import PlayerWindow, Preview
from tableside.ui.player.appearance import palette
from tableside.ui.player.placing.displays import screen_of
from tableside.ui.widgets.cover import Cover
from tableside.ui.widgets.lines import column


class TurnedRound(QWidget):
    """Shows itself at once. A click or a key closes it, and leaves the GM's window covered."""

    def __init__(self, cover: Cover, players: PlayerWindow) -> None:
        super().__init__(cover.window(), Qt.WindowType.Window)
        self._cover = cover
        cover.show()
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(players.windowTitle())
        self.setAccessibleDescription(_("A click or a key takes you back."))
        self.setCursor(Qt.CursorShape.BlankCursor)
        margin = QPalette()
        margin.setColor(QPalette.ColorRole.Window, palette(players.appearance.theme)["shade"])
        self.setPalette(margin)
        self.preview = Preview(players)
        self.setLayout(column(self.preview))
        cover.lifted.connect(self.close)
        self.setScreen(screen := screen_of(cover.window()))
        self.setGeometry(screen.geometry())
        self.showFullScreen()
        self.activateWindow()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        # No key runs a command from here, least of all the one that lifts the cover.
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self._come_back()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._come_back()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def _come_back(self) -> None:
        self.close()
        self._cover.activateWindow()
