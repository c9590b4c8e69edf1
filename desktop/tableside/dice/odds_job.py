"""Slow odds, worked out in a process that can be killed. A thread would stall the window."""

from __future__ import annotations

import signal
import time
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING

from tableside.dice.errors import TooLarge
from tableside.dice.expression import Expression
from tableside.dice.odds import distribution, is_too_large
from tableside.i18n import _

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

# Two seconds of counting, and room for a slow machine to start a process.
TIME_LIMIT = 8.0
_TOTALS_PER_BATCH = 250
_READING_TIME = 0.008


class OddsJob:
    """One distribution being worked out in a process of its own, which starts at once.

    Call `poll` until it gives the distribution or raises, or call `cancel`.
    """

    def __init__(self, expression: Expression, time_limit: float = TIME_LIMIT) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._chances: dict[int, Fraction] = {}
        self._is_complete = False
        self._failure: TooLarge | None = None
        self._deadline = time.monotonic() + time_limit
        if is_too_large(expression):
            self._failure = TooLarge()
            return
        try:
            self._running = _start(expression)
        except OSError:
            self._failure = _breakdown()

    def poll(self) -> dict[int, Fraction] | None:
        """Returns the distribution, or None while the job runs and after `cancel`.

        Raises TooLarge if there will be no result.
        """
        if self._running:
            try:
                self._read(self._running[1])
            except (EOFError, OSError):
                self._failure = _breakdown()
            if not self._chances and time.monotonic() >= self._deadline:
                self._failure = TooLarge()
            if self._failure or self._is_complete:
                self.cancel()
        if self._failure:
            raise TooLarge(self._failure.message)
        return self._chances if self._is_complete else None

    def cancel(self) -> None:
        if self._running:
            process, pipe = self._running
            self._running = None
            process.kill()
            process.join()
            process.close()
            pipe.close()

    def _read(self, pipe: Connection) -> None:
        """Takes in as much of the result as it can without holding up the window."""
        until = time.monotonic() + _READING_TIME
        while pipe.poll():
            batch, self._is_complete = pipe.recv()
            for total, numerator, denominator in batch:
                self._chances[total] = Fraction(numerator, denominator)
            if self._is_complete or time.monotonic() >= until:
                return


def _breakdown() -> TooLarge:
    return TooLarge(_("The odds could not be worked out. Try again, or use fewer dice."))


def _start(expression: Expression) -> tuple[BaseProcess, Connection]:
    import multiprocessing

    # A forked copy of a Qt process is unsafe, and Windows has no fork.
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(expression, sender), daemon=True)
    with sender:
        try:
            process.start()
        except OSError:
            receiver.close()
            raise
    return process, receiver


def _work(expression: Expression, pipe: Connection) -> None:
    # Ctrl+C in a terminal is the app's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    rows = [(total, *chance.as_integer_ratio()) for total, chance in distribution(expression).items()]
    with pipe, suppress(OSError):
        for start in range(0, len(rows), _TOTALS_PER_BATCH):
            end = start + _TOTALS_PER_BATCH
            pipe.send((rows[start:end], end >= len(rows)))
