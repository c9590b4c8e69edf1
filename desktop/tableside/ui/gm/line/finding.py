"""Finds the window's commands, saved checks, encounters and handouts by the words of their names."""

from dataclasses import dataclass

from tableside.table.line.tokens import words_in
from tableside.ui.commands.table import Command, Commands


@dataclass(frozen=True)
class Found:
    command: Command
    menu: str
    exact: bool
    """Its whole name is typed."""


def find_commands(commands: Commands, typed: str) -> list[Found]:
    """Returns those that can run now and have a word beginning with each typed word, the best first."""
    if not (words := words_in(typed)):
        return []
    listed = [(command, menu) for menu, members in commands.by_menu().items() for command in members]
    listed += [(command, "") for offer in commands.offers for command in offer()]
    found = [
        Found(command, menu, title == words)
        for command, menu in listed
        if _begin(words, title := words_in(command.title)) and command.enabled()
    ]
    return sorted(
        found, key=lambda one: (not one.exact, not _begin(words[:1], words_in(one.command.title)[:1]))
    )


def _begin(typed: tuple[str, ...], title: tuple[str, ...]) -> bool:
    return all(any(word.startswith(each) for word in title) for each in typed)
