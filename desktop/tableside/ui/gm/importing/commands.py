"""Commands that bring a roster in, or save one."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tableside.exchange.roster import SUFFIXES
from tableside.i18n import _
from tableside.table.core.combatants import Combatant
from tableside.ui.base import campaigns
from tableside.ui.base.csv_separator import csv_separator
from tableside.ui.commands.table import Command
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.widgets.popups.file_chooser import choose_file


class ImportCommands:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self._folder = ""
        desk.commands.add(
            Command("import_roster", _("Import from a spreadsheet…"), self._choose, ("Ctrl+Shift+I",)),
            Command("paste_roster", _("Paste from a spreadsheet…"), self._paste, ("Ctrl+V",)),
            Command(
                "roster_template", _("Save a blank spreadsheet…"), partial(self._offer_to_save, blank=True)
            ),
            Command(
                "export_roster",
                _("Export the characters…"),
                partial(self._offer_to_save, blank=False),
                enabled=lambda: desk.state.count(Combatant) > 0,
            ),
        )
        desk.drops.update(dict.fromkeys(SUFFIXES, self.open))

    def open(self, path: Path) -> None:
        self._folder = str(path.parent)
        self._preview(path)

    def _front(self) -> QWidget:
        pages = self.desk.window.findChildren(Overlay)
        return next((page for page in pages if page.isVisible()), self.desk.window)

    def _choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = _("Spreadsheets ({patterns});;All files (*)").format(patterns=patterns)
        choose_file(self._front(), _("Import from a spreadsheet"), kinds, self.open, self._folder)

    def _paste(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self._preview(text)
        else:
            self.desk.told.emit(
                _("Copy the characters' cells in a spreadsheet first, with their headers."), True
            )

    def _preview(self, source: Path | str) -> None:
        # By then the file dialog has gone, and cannot take the keyboard back to the window.
        self.desk.afterwards(partial(self._open_preview, source))

    def _open_preview(self, source: Path | str) -> None:
        from tableside.ui.gm.importing.page import open_preview

        open_preview(self.desk, source)

    def _offer_to_save(self, blank: bool) -> None:
        title = _("Save a blank spreadsheet") if blank else _("Export the characters")
        name = (_("Blank roster") if blank else _("Roster")) + ".csv"
        choose_file(self._front(), title, _("CSV (*.csv)"), partial(self._save, blank), self._folder, name)

    def _save(self, blank: bool, path: Path) -> None:
        from tableside.exchange.roster.writing import roster, template

        if path.suffix.lower() == campaigns.SUFFIX:
            wording = _("{file} is a campaign's name. Choose one that ends in .csv.")
            self.desk.told.emit(wording.format(file=path.name), True)
            return
        try:
            path.write_bytes((template if blank else roster)(self.desk.state, csv_separator()))
        except OSError as error:
            wording = _("{file} cannot be written: {reason}.")
            self.desk.told.emit(wording.format(file=path, reason=error.strerror), True)
        else:
            self._folder = str(path.parent)
            self.desk.told.emit(_("Saved as {file}").format(file=path), False)
