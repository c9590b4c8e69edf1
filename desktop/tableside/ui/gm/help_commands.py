"""The Help menu. What it opens is imported on first use."""

from PySide6.QtCore import QObject, Qt, Signal

from tableside.i18n import _
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.widgets.cover import Cover


class HelpCommands(QObject):
    keys_changed = Signal()
    """The window should be built again, since the words that name a key were set as it was built."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._keys_when_built = desk, desk.commands.keymap.chosen
        desk.commands.add(
            Command("manual", _("Manual"), self._show_manual, ("F1",)),
            Command("shortcuts", _("Shortcut sheet"), self._show_sheet),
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

        later = Qt.ConnectionType.QueuedConnection
        open_key_editor(self._desk).finished.connect(self._tell_of_new_keys, later)
        for cover in self._desk.window.findChildren(Cover):
            cover.lifted.connect(self._tell_of_new_keys, later)

    def _tell_of_new_keys(self) -> None:
        window, chosen = self._desk.window, self._desk.commands.keymap.chosen
        # A new window would come up without the page that is open, and is not worth building under a cover.
        busy = any(each.isVisible() for kind in (Cover, Overlay) for each in window.findChildren(kind))
        if chosen != self._keys_when_built and window.isVisible() and not busy:
            self._keys_when_built = chosen
            self.keys_changed.emit()
