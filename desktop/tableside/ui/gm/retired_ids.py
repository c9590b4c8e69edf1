"""Commands of earlier releases that are gone, and where a key that a GM bound to one leads now."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class ToLine:
    """Leads to the line, with these English words filled in. Nothing happens until Enter."""

    words: str = ""


@dataclass(frozen=True)
class ToCommand:
    """Runs the command that took its place."""

    id: str


@dataclass(frozen=True)
class ToControl:
    """Gives the keyboard to the control in sight that has this object name, or else leads to the line."""

    name: str


RETIRED: Mapping[str, ToLine | ToCommand | ToControl] = {}
"""An id counts only in a game that has no command with it."""
