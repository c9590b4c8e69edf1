"""The menu bar, and the two ways to every command."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton

from tableside import systems
from tableside.ui.base import campaigns
from tableside.ui.base.strokes import is_global, parsed
from tableside.ui.gm.line.finding import find_commands

ONLY_KEYS = re.compile(r"(select|extend)_(up|down)|later_line|roll|back|easier|harder")
"""Each does what a click on a row or on a control of the form does."""
PLAIN_KEYS = {"Return", "Esc", "Space", "Up", "Down", "Shift+Up", "Shift+Down"}


def items(menu):
    menu.aboutToShow.emit()
    return [action for action in menu.actions() if not action.isSeparator()]


def all_menus(parent):
    for menu in filter(None, (action.menu() for action in parent.actions())):
        items(menu)
        yield from (menu, *all_menus(menu))


@pytest.mark.parametrize("game", systems.GAME_IDS)
def test_six_short_menus_and_the_line_lead_to_every_command(start, game):
    window = start(campaigns.demo(game)).window
    commands, bar = window.desk.commands, window.menuBar()
    assert [one.text() for one in bar.actions()] == ["Campaign", "Edit", "Table", "Players", "View", "Help"]
    menus = list(all_menus(bar))
    assert [menu.title() for menu in menus if not 0 < len(items(menu)) <= 15] == []
    clickable = {one.objectName() for menu in menus for one in menu.actions()}
    clickable |= {one.objectName() for one in window.findChildren(QAbstractButton)}
    assert [one.id for one in commands if one.id not in clickable and not ONLY_KEYS.fullmatch(one.id)] == []
    for command in commands:
        assert command in [one.command for one in find_commands(commands, command.title) if one.exact]


def test_no_letter_or_sign_is_a_usual_key_and_a_key_means_the_same_in_every_game(start):
    owners = {}
    for game in systems.GAME_IDS:
        commands = start(campaigns.create(game, game)).window.desk.commands
        for command in commands:
            for key in command.keys:
                assert key in PLAIN_KEYS or is_global(parsed(key)), command.id
                assert owners.setdefault(key, command.id) == command.id
