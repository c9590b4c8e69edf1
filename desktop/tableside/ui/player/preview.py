"""The GM's small live copy of the players' window."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tableside.i18n import _
from tableside.table.core.player_view import PlayerView
from tableside.table.core.view_text import describe
from tableside.ui.player.appearance import palette
from tableside.ui.player.canvas import Canvas
from tableside.ui.player.changes import arrival_reach
from tableside.ui.player.layout.page import lay_out
from tableside.ui.player.painting import changed_pixels, paint_canvas, pixels_in, pixels_of
from tableside.ui.player.picture_store import PictureStore
from tableside.ui.player.window import PlayerWindow


class Preview(QWidget):
    def __init__(self, window: PlayerWindow, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._window = window
        self._instead: PlayerView | None = None
        self._canvas: Canvas | None = None
        self._appearance, self._arriving = window.appearance, False
        """As last painted."""
        self.picture_store = PictureStore()
        """For a view that is shown instead. The window never gets these pictures."""
        self.setMinimumSize(160, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName(_("Preview of the players’ window"))
        window.picture_changed.connect(self._follow_window)
        window.motion.arrival_moved.connect(self._repaint_latest)
        window.motion.timer_moved.connect(self._repaint_timer)
        self._start_afresh()

    @property
    def view(self) -> PlayerView:
        return self._window.view if self._instead is None else self._instead

    def show_instead(self, view: PlayerView | None) -> None:
        """Shows a view that the players do not have yet. None follows their window again."""
        if view != self._instead:
            self._instead = view
            self._start_afresh()

    def picture_rect(self) -> QRect:
        aspect = self._window.aspect()
        width = min(self.width(), round(self.height() * aspect))
        height = min(self.height(), round(self.width() / aspect))
        return QRect((self.width() - width) // 2, (self.height() - height) // 2, width, height)

    def sizeHint(self) -> QSize:
        return QSize(288, 162)

    def paintEvent(self, event: QPaintEvent) -> None:
        window = self._window
        if self._instead is None:
            self._canvas = window.canvas()
            picture_store, arrival, time_left = (
                window.picture_store,
                window.motion.arrival,
                window.motion.time_left,
            )
        else:
            self._canvas = self._canvas or lay_out(self._instead, window.aspect(), window.appearance.size)
            picture_store, arrival, time_left = self.picture_store, 1.0, 1.0
        self._appearance, self._arriving = window.appearance, arrival < 1
        colours = palette(window.appearance.theme)
        with QPainter(self) as painter:
            paint_canvas(
                painter,
                self.picture_rect(),
                event.region(),
                self._canvas,
                colours,
                picture_store,
                arrival,
                time_left,
            )

    def _start_afresh(self) -> None:
        self._canvas = None
        own = self._instead
        self.setAccessibleDescription(self._window.accessibleDescription() if own is None else describe(own))
        self.update()

    def _follow_window(self) -> None:
        window, before = self._window, self._canvas
        follows = self._instead is None and self._appearance == window.appearance and self.isVisible()
        if not (follows and before and before.width == window.canvas().width):
            self._start_afresh()
            return
        self._canvas, arriving = window.canvas(), self._arriving or window.motion.arrival < 1
        self.setAccessibleDescription(window.accessibleDescription())
        self.update(changed_pixels(before, self._canvas, self.picture_rect(), arriving))

    def _repaint_latest(self) -> None:
        if self._instead is None and self._canvas:
            self.update(pixels_in(arrival_reach(self._canvas), self._canvas, self.picture_rect()))

    def _repaint_timer(self) -> None:
        if self._instead is None and self._canvas and self._canvas.timer_box:
            self.update(pixels_of(self._canvas.timer_box, self._canvas, self.picture_rect()))
