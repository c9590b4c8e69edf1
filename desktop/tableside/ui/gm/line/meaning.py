"""Decides what the text in the line comes to: dice, a command of the window, or what the reader finds."""

import re
from dataclasses import dataclass, field, replace

from tableside.i18n import _
from tableside.table.core.messages import joined, say
from tableside.table.core.state import State
from tableside.table.line.context import Context, Preview, Reading
from tableside.table.line.tokens import words_in
from tableside.table.rolls.kind import kind_of
from tableside.ui.base.keymap import URGENT
from tableside.ui.commands.table import Command, Commands
from tableside.ui.gm.line.finding import Found, find_commands

_ONLY_DICE = re.compile(r"(?:[\s,]|[0-9]|=[-+]?)*|\s*(?:[-+−0]\s*){3,}")
_SHORTEST_NAME = 3
"""Fewer letters than this never run a command of the window, though only one begins with them."""


@dataclass(frozen=True)
class Meaning:
    read: Preview = field(default_factory=Preview)
    found: tuple[Found, ...] = ()
    command: Command | None = None
    """The command of the window that Enter runs, in place of what is read."""

    @property
    def warning(self) -> str:
        return self.read.reading.warning if self.read.reading and not self.command else ""


def is_only_dice(typed: str) -> bool:
    """Returns whether the line is empty or has only digits or Fate dice, and so goes to the amber button."""
    return _ONLY_DICE.fullmatch(typed) is not None


def cannot_now(command: Command) -> str:
    return _("“{command}” cannot be done now.").format(command=command.title.removesuffix("…"))


def what_enter_does(state: State, reading: Reading, does: str) -> str:
    """Returns the hint for a line that is understood. `does` is empty where that depends on dice."""
    if reading.shows:
        return _("Enter asks “{question}”").format(question=reading.shows)
    rolls = reading.roll and kind_of(state, reading.roll.choices.kind).topic == "roll"
    wording = _("Enter rolls “{action}”") if rolls else _("Enter: {action}")
    words = wording.format(action=does) if does else _("Enter rolls the dice and does this")
    return say(joined([words, reading.secrecy, reading.note]))


def _meant(commands: Commands, typed: str, read: Preview, found: list[Found]) -> Command | None:
    exact = [one.command for one in found if one.exact]
    if len(exact) == 1:
        # "Add foes" is the command, and not a foe called "foes". A single word is the reader's first.
        goes_first = exact[0].id in URGENT or (exact[0].id in commands and words_in(typed)[1:])
        gives_way = read.reading.guesses if read.reading else read.roll or not read.refused
        return exact[0] if goes_first or gives_way else None
    # What the reader has understood, and refused or found incomplete, never turns into something else.
    is_open = read.wrong and not (read.roll or read.ambiguous) and len(typed.strip()) >= _SHORTEST_NAME
    return found[0].command if is_open and len(found) == 1 else None


def meaning_of(context: Context, commands: Commands, typed: str) -> Meaning:
    from tableside.table.line.preview import preview

    read, named = preview(context, typed), find_commands(commands, typed)
    found = [one for one in named if one.command.enabled()]
    barred = next((one.command for one in named if one.exact), None) if not found else None
    # A line such as "add from the library" must not become a foe of that name while the command is off.
    if barred and (read.wrong or (read.reading and words_in(typed)[1:])):
        return Meaning(Preview(problem=cannot_now(barred)))
    if found and read.wrong and not (read.half_typed or read.ambiguous):
        # The words of a command's name are no slip for something else.
        read = replace(read, problem=_("Pick a command from the list, or type on."), candidates=())
    return Meaning(read, tuple(found), _meant(commands, typed, read, found))
