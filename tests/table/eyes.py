"""Ways in which the secrecy test looks at what the players have."""

from hashlib import sha256

from msgspec import structs
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tableside.ui.player.appearance import Appearance
from tableside.ui.player.window import PlayerWindow


class _CountingWindow(PlayerWindow):
    paints = 0

    def paintEvent(self, event):
        self.paints += 1
        super().paintEvent(event)


def _plain_picture(name):
    image = QImage(4, 3, QImage.Format.Format_RGB32)
    image.fill(QColor(*sha256(name.encode()).digest()[:3]))
    return image


class Paced:
    """What a real players' window has on show, on a clock that only the test moves."""

    def __init__(self):
        self.window, self.seconds = _CountingWindow(), 0
        self.window.set_appearance(Appearance(animate=False))
        self.window.pacing.clock = lambda: self.seconds

    def __call__(self, play):
        self.window.show_view(play.view)
        return self.window.on_show

    def wait(self, seconds):
        self.seconds += seconds
        self.window.pacing.time_passed.emit()

    def close(self):
        self.window.close()
        self.window.deleteLater()


class Pixels(Paced):
    """The pixels of that window, which is handed the view after every action as the app's is."""

    def __init__(self):
        super().__init__()
        self.window.resize(800, 600)
        self.window.show()
        self.repaints, self._picture = 0, None

    def __call__(self, play):
        self.window.picture_store.stock(play.view, _plain_picture)
        # A running timer would repaint by the wall clock. A reset of it still shows: `calls` changes.
        self.window.show_view(structs.replace(play.view, timer_seconds=0))
        self.window.paints = 0
        QApplication.processEvents()
        if self.window.paints or self._picture is None:
            self.repaints += 1
            image = self.window.grab().toImage()
            self._picture = sha256(image.constBits()).hexdigest()
        return self._picture


def view(play):
    return play.view
