"""Decides what the text in the line comes to: dice, a command of the window, or what the reader finds."""

import re
from dataclasses import dataclass, field

from tableside.i18n import _
from tableside.table.line.context import Context, Preview
from tableside.table.line.tokens import words_in
from tableside.ui.base.keymap import URGENT
from tableside.ui.commands.table import Command, Commands
from tableside.ui.gm.line.finding import Found, find_commands

_ONLY_DICE = re.compile(r"(?:[\s,]|[0-9]|=[-+]?)*")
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
    """Returns whether the line is empty or has only digits, and so goes to the amber button."""
    return _ONLY_DICE.fullmatch(typed) is not None


def cannot_now(command: Command) -> str:
    return _("“{command}” cannot be done now.").format(command=command.title.removesuffix("…"))


def _meant(commands: Commands, typed: str, read: Preview, found: list[Found]) -> Command | None:
    exact = [one.command for one in found if one.exact]
    if len(exact) == 1:
        # "Add foes" is the command, and not a foe called "foes". A single word is the reader's first.
        goes_first = exact[0].id in URGENT or (exact[0].id in commands and words_in(typed)[1:])
        return exact[0] if goes_first or not read.reading or read.reading.guesses else None
    is_open = not (read.reading or read.roll or read.ambiguous) and len(typed.strip()) >= _SHORTEST_NAME
    return found[0].command if is_open and len(found) == 1 else None


def meaning_of(context: Context, commands: Commands, typed: str) -> Meaning:
    from tableside.table.line.preview import preview

    read, named = preview(context, typed), find_commands(commands, typed)
    found = [one for one in named if one.command.enabled()]
    barred = next((one.command for one in named if one.exact), None) if not found else None
    # A line such as "add from the library" must not become a foe of that name while the command is off.
    if barred and (read.wrong or (read.reading and words_in(typed)[1:])):
        return Meaning(Preview(problem=cannot_now(barred)))
    return Meaning(read, tuple(found), _meant(commands, typed, read, found))
