"""Keeps a forecast up to date beside the window, which never waits for it."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from tableside.forecast.answer import too_involved
from tableside.forecast.question import Question
from tableside.forecast.worker import Worker
from tableside.i18n import _

_POLL_MILLISECONDS = 50
_PATIENCE_MILLISECONDS = 3_000
"""After this, a worker that is busy with an outdated question is not waited for."""
_LIMIT_MILLISECONDS = 60_000


class Forecaster(QObject):
    answered = Signal(object)
    """Carries the `Answer` to the latest question, or the reason why there is none."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: Worker | None = None
        self._wanted: Question | None = None
        self._asked: Question | None = None
        self._busy_for = QElapsedTimer()
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._look)

    def ask(self, question: Question) -> None:
        self._wanted = question
        self._poll.start()

    def stop(self) -> None:
        self._poll.stop()
        self._end_worker()

    def _end_worker(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._asked = None

    def _look(self) -> None:
        try:
            answer = self._latest_answer()
        except (OSError, EOFError):
            answer = _("The forecast could not be worked out. Close it and open it again to try once more.")
            self._end_worker()
        if answer:
            self._poll.stop()
            self.answered.emit(answer)

    def _latest_answer(self) -> object:
        if self._worker is None:
            self._worker = Worker()
            self._busy_for.start()
        if (answer := self._worker.poll()) and self._asked is self._wanted:
            return answer
        if self._worker.is_free and self._wanted:
            self._worker.ask(self._wanted)
            self._asked = self._wanted
            self._busy_for.start()
        elif self._busy_for.hasExpired(_LIMIT_MILLISECONDS):
            self._end_worker()
            return too_involved()
        elif (
            self._asked
            and self._asked is not self._wanted
            and self._busy_for.hasExpired(_PATIENCE_MILLISECONDS)
        ):
            self._end_worker()
        return None
