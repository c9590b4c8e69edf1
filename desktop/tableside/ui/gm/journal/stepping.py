"""Runs long reading in the pauses between the GM's clicks and keys."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

_SLICE_SECONDS = 0.01


class Stepper(Generic[T]):
    """Hands `take` what an iterator has yielded, a slice of time at once, and whether it has ended.

    The iterator yields None where it has nothing yet. Nothing runs once the parent is deleted.
    """

    def __init__(self, parent: QObject, take: Callable[[list[T], bool], object]) -> None:
        self._take = take
        self._items: Iterator[T | None] | None = None
        self._timer = QTimer(parent, singleShot=True, interval=0)
        self._timer.timeout.connect(self._step)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, items: Iterator[T | None]) -> None:
        """Drops what was being read, and takes the first slice of this at once."""
        self._items = items
        self._step()

    def pause(self) -> None:
        self._timer.stop()

    def resume(self) -> None:
        if self._items is not None:
            self._timer.start()

    def stop(self) -> None:
        self._items = None
        self._timer.stop()

    def _step(self) -> None:
        until, found = monotonic() + _SLICE_SECONDS, list[T]()
        for item in self._items or ():
            found += [] if item is None else [item]
            if monotonic() > until:
                self._timer.start()
                break
        else:
            self.stop()
        self._take(found, self._items is None)
