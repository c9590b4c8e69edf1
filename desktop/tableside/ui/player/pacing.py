"""Steps a result and a call back once they have had their time.

It is handed nothing but the players' view, so what it does depends on public events and time alone.
"""

from collections.abc import Callable
from math import ceil, inf
from time import monotonic
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tableside.table.core.player_view import PlayerView

_KEPT = 50


class _Arrival(NamedTuple):
    time: float = -inf
    after: int | None = None
    """The count before it. More than one result can arrive at once."""


class Pacing(QObject):
    time_passed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.clock: Callable[[], float] = monotonic
        self._last: PlayerView | None = None
        # Undo goes back to an earlier count, which then has only what is left of its own time.
        self._arrivals: dict[int, _Arrival] = {}
        self._calls: dict[int, float] = {}
        self._alarm = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._alarm.timeout.connect(self.time_passed)

    def forget(self) -> None:
        """Starts afresh for another campaign, which opens at rest."""
        self._last, self._arrivals, self._calls = None, {}, {}

    def follow(self, view: PlayerView) -> None:
        if view.curtain:
            return
        last, self._last = self._last, view
        if last is not None and view.arrivals > last.arrivals:
            self._arrivals[view.arrivals] = _Arrival(self.clock(), last.arrivals)
        if last is None or view.calls > last.calls:
            self._calls[view.calls] = self.clock()
        for times in (self._arrivals, self._calls):
            if len(times) > _KEPT:
                del times[min(times)]

    def now(self, view: PlayerView) -> PlayerView:
        """Returns a view without what has had its time, and sets the alarm for the next such step."""
        arrival, stays = self._arrivals.get(view.arrivals, _Arrival()), view.stays_seconds
        result_left = arrival.time + stays - self.clock() if stays else inf
        call_left = self._calls.get(view.calls, -inf) + max(stays, view.timer_seconds) - self.clock()
        in_front = view.foreground == "result" and result_left > 0
        calling = not view.prompt_waits and stays and (view.prompt or any(one.active for one in view.party))
        waits = [
            left for left, runs in ((result_left, in_front), (call_left, calling)) if runs and 0 < left < inf
        ]
        if waits:
            self._alarm.start(ceil(min(waits) * 1000))
        else:
            self._alarm.stop()
        if view.foreground == "result" and not in_front:
            view = structs.replace(view, foreground="handout" if view.handout else "scene")
        if calling and call_left <= 0:
            view = _uncalled(view)
        return since(view, arrival.after if in_front and arrival.after is not None else view.arrivals)


def since(view: PlayerView, arrival: int) -> PlayerView:
    """Returns a view with its latest story, and those others that have grown after an arrival."""
    others = (one for one in view.stories[1:] if one.arrival > arrival)
    return structs.replace(view, stories=(*view.stories[:1], *others))


def _uncalled(view: PlayerView) -> PlayerView:
    """Returns a view without its call. In open combat the order still says whose turn it is."""
    turn = {one.name for one in view.order if one.active}
    party = tuple(structs.replace(one, active=one.name in turn) for one in view.party)
    return structs.replace(view, prompt="", party=party)
