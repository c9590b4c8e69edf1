"""A safe way to take some of Qt's flags out of others."""

from enum import Flag
from typing import TypeVar

F = TypeVar("F", bound=Flag)


def without(flags: F, unwanted: F) -> F:
    """Returns `flags` less `unwanted`.

    In the Windows build, `flags & ~unwanted` drops other modifiers too.
    """
    return (flags | unwanted) ^ unwanted
