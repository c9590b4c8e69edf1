"""The window that the players look at."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QHideEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.table.core.player_view import PlayerView
from tableside.table.core.view_text import describe
from tableside.ui.player.appearance import Appearance, palette
from tableside.ui.player.canvas import Canvas
from tableside.ui.player.changes import arrival_reach
from tableside.ui.player.layout.page import lay_out
from tableside.ui.player.motion import Motion
from tableside.ui.player.pacing import Pacing
from tableside.ui.player.painting import changed_pixels, paint_canvas, pixels_in, pixels_of
from tableside.ui.player.picture_store import PictureStore

WIDESCREEN = 16 / 9
_FILLING = Qt.WindowType.Window | Qt.WindowType.WindowDoesNotAcceptFocus
_FRAMELESS = Qt.WindowType.FramelessWindowHint | Qt.WindowType.NoDropShadowWindowHint


class PlayerWindow(QWidget):
    picture_changed = Signal()
    """The view, the look or the shape is different."""
    moved = Signal()
    closed = Signal(bool)
    """True when the request came from the desktop, not from the app."""

    def __init__(self) -> None:
        super().__init__(None, _FILLING)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(320, 180)
        # The title never changes, so that a call which shares this window can find it again.
        self.setWindowTitle(_("Tableside: players"))
        self.setAccessibleName(_("Players’ window"))
        self.view = self.on_show = PlayerView()
        """`on_show` is the view without what has had its time."""
        self.pacing = Pacing(self)
        self.pacing.time_passed.connect(self._bring_up_to_date)
        self.appearance = Appearance()
        self.picture_store = PictureStore()
        self.motion = Motion(self)
        self.motion.arrival_moved.connect(self._repaint_latest)
        self.motion.timer_moved.connect(self._repaint_timer)
        self._canvas: Canvas | None = None
        self._canvas_aspect = WIDESCREEN

    def start_afresh(self) -> None:
        """Gets ready for another campaign, whose first view counts even if it equals the last one's."""
        self.pacing.forget()
        self.view = PlayerView()

    def show_view(self, view: PlayerView) -> None:
        if view == self.view:
            return
        self.view = view
        self.pacing.follow(view)
        arriving = self.motion.arrival < 1
        self.motion.follow(view, self.appearance.animate)
        self._bring_up_to_date(arriving or self.motion.arrival < 1)

    def _bring_up_to_date(self, arriving: bool = False) -> None:
        self.on_show = self.pacing.now(self.view)
        self.setAccessibleDescription(describe(self.on_show))
        before, self._canvas = self._canvas, None
        if self.isVisible():
            self.update(changed_pixels(before, self.canvas(), self.rect(), arriving))
        self.picture_changed.emit()

    def set_appearance(self, appearance: Appearance) -> None:
        if appearance == self.appearance:
            return
        self.appearance = appearance
        self.motion.finish_arrival()
        self._canvas = None
        self.update()
        self.picture_changed.emit()

    def fill(self, screen: QScreen) -> None:
        """Shows the hidden window over the whole of a display, with no pointer and without the keyboard."""
        # A full-screen window that is hidden on macOS leaves a black Space behind.
        frameless = QGuiApplication.platformName() == "cocoa"
        self.setWindowFlags(_FILLING | _FRAMELESS if frameless else _FILLING)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.setScreen(screen)
        # Without the geometry as well, it lands on the primary display.
        self.setGeometry(screen.geometry())
        if not frameless:
            # Not showFullScreen, which also asks for the keyboard.
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        self.show()

    def open_on(self, screen: QScreen) -> None:
        """Shows the hidden window as an ordinary one, in the middle of a display."""
        # Windows gives no taskbar button to a window that refuses the keyboard.
        self.setWindowFlags(Qt.WindowType.Window)
        self.unsetCursor()
        room, size = screen.availableGeometry(), self.sizeHint()
        size.scale(size.boundedTo(room.size() * 0.7), Qt.AspectRatioMode.KeepAspectRatio)
        place = QRect(room.topLeft(), size)
        place.moveCenter(room.center())
        self.setScreen(screen)
        self.setGeometry(place)
        self.showNormal()

    def aspect(self) -> float:
        return self.width() / self.height() if self.isVisible() else WIDESCREEN

    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas_aspect != self.aspect():
            self._canvas_aspect = self.aspect()
            self._canvas = lay_out(self.on_show, self._canvas_aspect, self.appearance.size)
        return self._canvas

    def sizeHint(self) -> QSize:
        return QSize(960, 540)

    def paintEvent(self, event: QPaintEvent) -> None:
        canvas, colours, motion = self.canvas(), palette(self.appearance.theme), self.motion
        with QPainter(self) as painter:
            paint_canvas(
                painter,
                self.rect(),
                event.region(),
                canvas,
                colours,
                self.picture_store,
                motion.arrival,
                motion.time_left,
            )
        motion.frame_shown()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.picture_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.picture_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.picture_changed.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit(event.spontaneous())

    def _repaint_latest(self) -> None:
        if self._canvas:
            self.update(pixels_in(arrival_reach(self._canvas), self._canvas, self.rect()))

    def _repaint_timer(self) -> None:
        if self._canvas and self._canvas.timer_box:
            self.update(pixels_of(self._canvas.timer_box, self._canvas, self.rect()))
