"""Asking for an export and saving it, in the pauses between the GM's key presses."""

import codecs
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from PySide6.QtCore import QIODevice, QObject, QSaveFile, QTimer

from tableside.exchange.export import SUFFIXES, export
from tableside.i18n import N_, Verbatim, _
from tableside.storage import CampaignFile
from tableside.table.core.fields import Choice
from tableside.table.core.messages import joined, say
from tableside.table.journal.evenings import (
    Evening,
    Sitting,
    date_of,
    evenings,
    number_of,
    players_part_of,
    title_of,
)
from tableside.ui.base import campaigns
from tableside.ui.base.csv_separator import csv_separator
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.overlay import Overlay
from tableside.ui.widgets.popups.file_chooser import choose_file

_SLICE_SECONDS = 0.01
_VERSIONS = {"players": N_("The players"), "gm": N_("You, with secrets")}
_FORMATS = {"html": N_("Web page"), "markdown": N_("Markdown"), "csv": N_("Spreadsheet")}
_RANGES = {"all": N_("Whole campaign"), "scene": N_("This scene")}


def ask_and_export(
    desk: Desk, campaign: CampaignFile, is_open: Callable[[], bool], evening: Evening | None = None
) -> None:
    """Asks what to export and where to. The form begins on `evening`, if one is given."""

    def sittings(values: dict[str, Any]) -> Sequence[Sitting] | None:
        if values["range"] in _RANGES:
            return None
        chosen = evenings(desk.state)[number_of(desk.state, values["range"]) - 1]
        return players_part_of(desk.state, chosen) if values["version"] == "players" else [chosen]

    def choose(values: dict[str, Any]) -> None:
        if values["version"] == "players":
            title, name = _("Save the players' record"), _("Players' record")
        else:
            title = _("Save the GM's record, with secrets")
            name = _("{campaign} - SECRET GM record").format(campaign=campaign.path.stem)
        for first in (sittings(values) or ())[:1]:
            # The GM's number for an evening could tell of a secret one, so the file is named by its date.
            name = say(joined([name, date_of(first)], " - "))
        suffix = SUFFIXES[values["format"]]
        kinds = f"{_(_FORMATS[values['format']])} (*{suffix})"
        choose_file(
            desk.window, title, kinds, partial(save, values), str(campaign.path.parent), name + suffix
        )

    def save(values: dict[str, Any], path: Path) -> None:
        if problem := _unfit(path, campaign):
            desk.told.emit(problem, True)
            return
        is_csv = values["format"] == "csv"
        pieces = export(
            desk.state,
            campaign,
            values["format"],
            players=values["version"] == "players",
            name=campaign.path.stem,
            last_scene=values["range"] == "scene",
            evenings=sittings(values),
            separator=csv_separator(),
        )
        # Without the mark, Excel would not read it as UTF-8.
        _Saving(desk, path, pieces, is_open).start(codecs.BOM_UTF8 if is_csv else b"")

    def submitted(values: dict[str, Any]) -> str:
        if sittings(values) == []:
            return _("The players were shown nothing on that evening.")
        desk.afterwards(partial(choose, values))
        return ""

    every = reversed([*enumerate(evenings(desk.state), 1)])
    ranges = _RANGES | {one.id: Verbatim(title_of(number, one)) for number, one in every}
    fields = [
        Choice("version", N_("Who reads it"), options=_VERSIONS),
        Choice("format", N_("Format"), options=_FORMATS),
        Choice("range", N_("How much"), options=ranges, default=evening.id if evening else ""),
    ]
    note = _(
        "The players get only what they were shown. "
        "A web page (HTML) has pictures and charts too; a spreadsheet is CSV."
    )
    front = next((one for one in desk.window.findChildren(Overlay) if one.isVisible()), desk.window)
    desk.ask(front, _("Export the record"), fields, submitted, submit=_("Save…"), note=note)


def _unfit(path: Path, campaign: CampaignFile) -> str:
    refusal = _("{file} is a campaign's name. Choose another.").format(file=path.name)
    if any(campaigns.SUFFIX in one.suffix.lower() for one in (path, path.resolve())):
        return refusal
    try:
        if path.is_file():
            # The open campaign must not be opened again, which would drop its locks.
            if campaign.path.exists() and path.samefile(campaign.path):
                return refusal
            with path.open("rb") as file:
                return refusal if file.read(16) == b"SQLite format 3\0" else ""
    except OSError as error:
        return _unwritable(path, error.strerror)
    return ""


def _unwritable(path: Path, reason: str | None) -> str:
    return _("{file} cannot be written: {reason}.").format(file=path, reason=reason)


class _Saving(QObject):
    """An export that is being saved. The file appears whole or not at all."""

    def __init__(self, desk: Desk, path: Path, pieces: Iterator[str], is_open: Callable[[], bool]) -> None:
        super().__init__(desk)
        self._desk, self._path, self._pieces, self._is_open = desk, path, pieces, is_open
        self._file = QSaveFile(str(path), self)

    def start(self, opening: bytes) -> None:
        if self._file.open(QIODevice.OpenModeFlag.WriteOnly):
            self._file.write(opening)
            self._desk.told.emit(_("Saving the record as {path}…").format(path=self._path), False)
            self._go_on()
        else:
            self._end(saved=False)

    def _go_on(self) -> None:
        if not self._is_open():
            self.deleteLater()
            return
        until = monotonic() + _SLICE_SECONDS
        for piece in self._pieces:
            self._file.write(piece.encode(errors="replace"))
            if monotonic() > until:
                QTimer.singleShot(0, self, self._go_on)
                return
        self._end(saved=self._file.commit())

    def _end(self, saved: bool) -> None:
        if saved:
            self._desk.told.emit(_("The record was saved as {path}").format(path=self._path), False)
        else:
            self._desk.told.emit(_unwritable(self._path, self._file.errorString()), True)
        self.deleteLater()
