"""Forecasts, worked out in a process that can be killed. A thread would stall the windows."""

from __future__ import annotations

import multiprocessing
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

from tableside.i18n import language, speak

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from tableside.forecast.answer import Answer
    from tableside.forecast.question import Question


class Worker:
    """A process that answers one question after another. Any method may raise OSError or EOFError."""

    def __init__(self) -> None:
        # A forked copy of a Qt process is unsafe, and Windows has no fork.
        context = multiprocessing.get_context("spawn")
        self._pipe, its_end = context.Pipe()
        self._process = context.Process(target=_work, args=(its_end, language()), daemon=True)
        with its_end:
            self._process.start()
        self.is_free = False
        """It waits for a question. Until then, asking could fill the pipe and so hold the caller up."""

    def ask(self, question: Question) -> None:
        self.is_free = False
        self._pipe.send(question)

    def poll(self) -> Answer | str | None:
        """Returns the answer or the reason why there is none, once that has come."""
        if not self._pipe.poll():
            return None
        self.is_free = True
        answer: Answer | str | None = self._pipe.recv()
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self._pipe.close()


def _work(pipe: Connection, code: str) -> None:
    # Ctrl+C in a terminal is the app's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    speak(code)
    from tableside.forecast.forecasting import forecast
    from tableside.table.core.state import Refusal

    with pipe, suppress(OSError, EOFError):
        pipe.send(None)
        while True:
            try:
                pipe.send(forecast(pipe.recv()))
            except Refusal as refusal:
                pipe.send(str(refusal))
