"""Qt's flags."""

from enum import Flag
from typing import TypeVar

F = TypeVar("F", bound=Flag)


def without(flags: F, unwanted: F) -> F:
    """Instead of `flags & ~unwanted`, which in the Windows build drops other modifiers too."""
    return (flags | unwanted) ^ unwanted
