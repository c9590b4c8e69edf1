"""The Help menu. What it opens is imported on first use."""

from PySide6.QtCore import QObject

from tableside.i18n import _
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk


class HelpCommands(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        desk.commands.add(
            Command("manual", _("Manual"), self._show_manual, ("F1",)),
            Command("shortcuts", _("Keyboard shortcuts"), self._show_sheet),
            Command("change_keys", _("Change shortcuts…"), self._edit_keys),
        )

    def _show_manual(self) -> None:
        from tableside.ui.gm.manual_window import open_manual

        open_manual(self._desk)

    def _show_sheet(self) -> None:
        from tableside.ui.commands.shortcut_sheet import open_shortcut_sheet

        extra = [
            (_("Enter"), _("Do what the line says")),
            (_("Esc"), _("Clear the line")),
            (_("Tab"), _("Complete the word")),
            ("↑ ↓", _("Pick from what the line offers")),
        ]
        open_shortcut_sheet(self._desk.window, self._desk.commands, extra)

    def _edit_keys(self) -> None:
        from tableside.ui.gm.key_editor import open_key_editor

        open_key_editor(self._desk)
