"""The palette, in which the GM finds any command by typing part of its name."""

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.commands.table import Command, Commands
from tableside.ui.widgets.popups.picker import Option, Picker, pick


def open_palette(window: QWidget, commands: Commands) -> Picker:
    """Lists the commands that can run now, each with its menu and key, near the top of the window."""
    options = [
        Option(command.id, command.live_title(), _detail(command, title), commands.key_text(command.id))
        for title, menu in commands.by_menu().items()
        for command in menu
        if command.enabled()
    ]
    offered = {command.id: command for offer in commands.offers for command in offer() if command.enabled()}
    options += [Option(command.id, command.title) for command in offered.values()]

    def run(id: str) -> object:
        return offered[id].run() if id in offered else commands.run(id)

    return pick(window.window(), _("Find a command"), options, run, width=520)


def _detail(command: Command, menu: str) -> str:
    return f"✓ {menu}" if command.checked and command.checked() else menu
