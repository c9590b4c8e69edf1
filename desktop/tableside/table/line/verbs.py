"""Declares a command of the line. The declaration is all that its reading and its completion need."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.table.core.messages import Message
from tableside.table.core.state import Draft, State
from tableside.table.rolls.controls import Control, People, Person, Typed

WHO = Person("who", _("Who"), required=True)
EVERYONE = People("people", _("Who"), required=True)


class Values(dict[str, Any]):
    """By key, for the controls that the line has set. `WHO` and `EVERYONE` default to the selection."""

    def __init__(self, values: Mapping[str, Any], state: State, rng: Random, chain: str = "") -> None:
        super().__init__(values)
        self.state = state
        """As it was when the line was read."""
        self.rng = rng
        """The table's, for a command that rolls."""
        self.chain = chain
        """The reaction chain that is on show, if any."""


def free_text(label: str, required: bool = False, limit: int = 200) -> Typed:
    """Returns the control for all that stands after a colon. Its key is "text"."""
    return Typed("text", label, takes="free", required=required, limit=limit)


@dataclass(frozen=True)
class Verb:
    """A command that is not a roll. It counts only at the start of a line."""

    words: str
    """As for a control. Where commands share one, the first that fits the line is taken."""
    run: Callable[[Draft, Values], Message]
    """Calls the action. It raises Refusal for values that make no sense."""
    controls: Sequence[Control] | Callable[[State, Sequence[Combatant]], Sequence[Control]] = ()
    """A function is given whoever is named, or else selected, for options from their sheets."""
    makes: str = ""
    """The words after "is" that mean the same, as in "pike is away"."""
    ends: str = ""
    """The words after "is not" that mean the same."""
    warning: Callable[[State, Values], str] = lambda state, values: ""
    """Returns what the GM is asked about first, if anything."""


def plain(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    """Returns a command that takes nothing."""
    return Verb(words, lambda draft, values: action(draft, *arguments))


def on_one(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    return Verb(words, lambda draft, values: action(draft, values["who"], *arguments), [WHO])


def on_all(words: str, action: Callable[..., Message], *arguments: object) -> Verb:
    return Verb(words, lambda draft, values: action(draft, values["people"], *arguments), [EVERYONE])
