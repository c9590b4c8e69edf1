"""Steps a result and a call back once they have had their time.

It is handed nothing but the players' view, so what it does depends on public events and time alone.
"""

from collections.abc import Callable
from math import ceil, inf
from time import monotonic
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tableside.table.core.messages import Text
from tableside.table.core.player_view import PlayerView, Story

_KEPT = 50
_EACH_SECONDS = 4


class _Arrival(NamedTuple):
    time: float
    after: int
    """The count before it. More than one result can arrive at once."""


class Pacing(QObject):
    time_passed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.clock: Callable[[], float] = monotonic
        self._last: PlayerView | None = None
        self._opening_prompt: Text = ""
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
        if last is None or view.prompt != last.prompt:
            self._opening_prompt = view.prompt if last is None else ""
        if last is not None and view.arrivals > last.arrivals:
            self._arrivals[view.arrivals] = _Arrival(self.clock(), last.arrivals)
        if last is None or view.calls > last.calls:
            self._calls[view.calls] = self.clock()
        for times in (self._arrivals, self._calls):
            if len(times) > _KEPT:
                del times[min(times)]

    def now(self, view: PlayerView) -> PlayerView:
        """Returns a view with the one story whose turn it is, and without what has had its time.

        It sets the alarm for the next such step.
        """
        story, result_left = self._story(view)
        in_front = view.foreground == "result" and result_left > 0
        call_left = (
            self._calls.get(view.calls, -inf) + max(view.stays_seconds, view.timer_seconds) - self.clock()
        )
        # A question from before the campaign was opened has no roll set up for it.
        waits = view.prompt_waits and view.prompt != self._opening_prompt
        calling = view.stays_seconds and not waits and (view.prompt or any(one.active for one in view.party))
        running = (
            left for left, runs in ((result_left, in_front), (call_left, calling)) if runs and left > 0
        )
        if (soonest := min(running, default=inf)) < inf:
            self._alarm.start(ceil(soonest * 1000))
        else:
            self._alarm.stop()
        view = structs.replace(view, stories=story)
        if view.foreground == "result" and not in_front:
            view = structs.replace(view, foreground="handout" if view.handout else "scene")
        return _uncalled(view) if calling and call_left <= 0 else view

    def _story(self, view: PlayerView) -> tuple[tuple[Story, ...], float]:
        """Returns the story to show, if any, and its seconds left. Those that arrived together take turns."""
        arrival, latest = self._arrivals.get(view.arrivals), view.stories[:1]
        stays = view.stays_seconds if view.stays_seconds and not (latest and latest[0].waits) else inf
        if arrival is None or view.foreground != "result":
            return latest, inf if stays == inf else 0
        earlier = [one for one in reversed(view.stories[1:]) if one.arrival > arrival.after]
        passed, each = self.clock() - arrival.time, min(_EACH_SECONDS, stays)
        if passed < each * len(earlier):
            return (earlier[int(passed // each)],), each - passed % each
        return latest, each * len(earlier) + stays - passed


def _uncalled(view: PlayerView) -> PlayerView:
    """Returns a view without its call. In open combat the order still says whose turn it is."""
    turn = {one.name for one in view.order if one.active}
    party = tuple(structs.replace(one, active=one.name in turn) for one in view.party)
    return structs.replace(view, prompt="", party=party)
