"""Finds the window's commands, saved checks, encounters and handouts by the words of their names."""

from msgspec import Struct

from tableside.table.line.tokens import words_in
from tableside.ui.commands.table import Command, Commands


class Found(Struct, frozen=True):
    command: Command
    menu: str
    exact: bool
    """Its whole name is typed."""


def find_commands(commands: Commands, typed: str) -> list[Found]:
    """Returns those that have a word beginning with each typed word, the best first."""
    if not (words := words_in(typed)):
        return []
    listed = [(command, menu) for menu, members in commands.by_menu().items() for command in members]
    listed += [(command, "") for offer in commands.offers for command in offer()]
    # With a sign that the name lacks, it is something else: "clock -10 min", or "scene: notes".
    signs = {each for each in typed if each in '+-=:"'}
    found = [
        Found(command, menu, words_in(command.title) == words)
        for command, menu in listed
        if _begin(words, words_in(command.title)) and signs <= set(command.title)
    ]

    def rank(one: Found) -> tuple[bool, bool]:
        return not one.exact, not _begin(words[:1], words_in(one.command.title)[:1])

    return sorted(found, key=rank)


def _begin(typed: tuple[str, ...], title: tuple[str, ...]) -> bool:
    return all(any(word.startswith(each) for word in title) for each in typed)
