"""Keeps a key working that the GM has bound to a command which is gone."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tableside.i18n import _
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import give_focus
from tableside.ui.gm.line.line import Line
from tableside.ui.gm.retired_ids import RETIRED, ToCommand, ToControl


def _go_to_control(line: Line, name: str) -> None:
    controls = line.desk.window.findChildren(QWidget, name)
    if control := next((one for one in controls if one.isVisible() and one.isEnabled()), None):
        give_focus(control)
    else:
        line.go_there()


def _stand_in(line: Line, id: str) -> Command:
    commands, way = line.desk.commands, RETIRED[id]
    if isinstance(way, ToCommand) and way.id in commands:
        heir = commands[way.id]
        return Command(id, heir.title, heir.run, enabled=heir.enabled)
    if isinstance(way, ToControl):
        return Command(id, _("Go to “{name}”").format(name=id), partial(_go_to_control, line, way.name))
    words = "" if isinstance(way, ToCommand) else way.words
    title = _("Begin the line with “{words}”").format(words=words) if words else _("Go to the line")
    return Command(id, title, partial(line.go_there, words and f"{words} "))


def add_retired(line: Line) -> None:
    """Adds a command for each retired id that has a key of the GM's own."""
    commands = line.desk.commands
    chosen = commands.keymap.chosen
    for id, keys in chosen.items():
        # The commands of two games could share a key, and this one may be the other game's.
        is_taken = any(commands.keymap.owners.get(stroke) in chosen for stroke in keys)
        if keys and id in RETIRED and id not in commands and not is_taken:
            commands.add(_stand_in(line, id))
