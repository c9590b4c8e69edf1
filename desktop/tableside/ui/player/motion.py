"""The two things that move: a result arriving, and the turn timer."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from tableside.table.core.player_view import PlayerView

ARRIVAL_SECONDS, BEAT_SECONDS = 0.35, 0.9
_FRAME_MILLISECONDS = 16
_TIMER_STEPS = 400


def _call(view: PlayerView) -> object:
    """Returns a value whose change starts the timer again. Being asked to roll is a call too."""
    return view.calls, view.prompt, view.timer_seconds


class Motion(QObject):
    arrival_moved = Signal()
    timer_moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.arrival = 1.0
        self.time_left = 1.0
        self._last: PlayerView | None = None
        self._arrived_at = self._called_at = 0.0
        self._seconds, self._lasts = 0, ARRIVAL_SECONDS
        self._unseen = False
        self._frames = QTimer(self, interval=_FRAME_MILLISECONDS)
        self._frames.timeout.connect(self._advance_arrival)
        self._ticks = QTimer(self)
        self._ticks.timeout.connect(self._advance_timer)

    def follow(self, view: PlayerView, animate: bool) -> None:
        if view.curtain:
            # Its counters are blank, and lifting it is neither a new result nor a new call.
            self.finish_arrival()
            self._ticks.stop()
            return
        last, self._last = self._last, view
        if animate and view.stories and last is not None and view.arrivals > last.arrivals:
            self._lasts = BEAT_SECONDS if view.stories[0].beat else ARRIVAL_SECONDS
            self.arrival, self._arrived_at, self._unseen = 0.0, monotonic(), True
            self._frames.start()
        if last is None or _call(view) != _call(last):
            self._called_at = monotonic()
        self._seconds = max(0, view.timer_seconds) if view.prompt else 0
        self._ticks.start(min(1000, max(50, self._seconds * 1000 // _TIMER_STEPS)))
        self._advance_timer()

    def frame_shown(self) -> None:
        """Starts an arrival's clock at its first frame, so that saving takes nothing off it."""
        if self._unseen and self.arrival == 0:
            self._arrived_at = monotonic()
            self._frames.start()
        self._unseen = False

    def seconds_left(self) -> float:
        return max(0, self._called_at + self._seconds - monotonic())

    def finish_arrival(self) -> None:
        self._frames.stop()
        self.arrival = 1.0

    def _advance_arrival(self) -> None:
        share = (monotonic() - self._arrived_at) / self._lasts
        self.arrival = 1 - (1 - share) ** 3
        if share >= 1:
            self.finish_arrival()
        self.arrival_moved.emit()

    def _advance_timer(self) -> None:
        self.time_left = self.seconds_left() / self._seconds if self._seconds else 0
        if not self.time_left:
            self._ticks.stop()
        self.timer_moved.emit()
