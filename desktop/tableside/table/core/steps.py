"""Long work that pauses often, so that whoever runs it can keep the windows alive in between."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")

Steps = Generator[None, None, T]
"""It may be dropped at any pause, so it changes nothing but what it was handed."""


def finish(steps: Steps[T]) -> T:
    """Without pausing."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)
