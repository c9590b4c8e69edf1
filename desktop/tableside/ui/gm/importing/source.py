"""What is being imported, and the GM's choice of its sheet, its headers and its encoding."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tableside.exchange.roster.columns import Columns
from tableside.exchange.roster.grid import Grid, RosterError, letters
from tableside.exchange.roster.guessing import header_guess
from tableside.exchange.roster.layout import NO_HEADERS, Headers, Layout, filled_grids, possible_headers
from tableside.exchange.roster.problems import quote
from tableside.exchange.roster.sources import file_grids, text_grids
from tableside.exchange.roster.text_encodings import ENCODINGS, encoding_notice
from tableside.i18n import _
from tableside.ui.base.theme import px
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.select import Select


class Source:
    """A file or pasted cells, as last read. If that failed, it has a refusal and one empty grid."""

    def __init__(self, origin: Path | str) -> None:
        self._origin = origin
        self.name = origin.name if isinstance(origin, Path) else _("Pasted cells")
        self.grids, self.encoding, self.refusal = [Grid([])], "", ""

    def read(self, columns: Columns, encoding: str = "") -> None:
        origin, self.encoding = self._origin, encoding
        try:
            grids = (
                file_grids(origin, columns, encoding)
                if isinstance(origin, Path)
                else text_grids(origin, columns)
            )
            self.grids, self.refusal = filled_grids(grids, columns), ""
            self.encoding = encoding or grids[0].encoding
        except RosterError as error:
            self.grids, self.refusal, self.encoding = [Grid([])], str(error), encoding or error.encoding


class SourceChoices(QWidget):
    """The drop-downs for the sheet, the headers and the encoding. `changed` says if the sheet stayed."""

    changed = Signal(bool)

    def __init__(self, source: Source, columns: Columns) -> None:
        super().__init__()
        self._source, self._columns = source, columns
        self._offered: list[Headers] = []
        self._is_encoding_chosen = False
        self.chosen_headers: Headers | None = None
        self.sheet, self.headers = Select(_("Worksheet")), Select(_("Headers"))
        self.encoding = Select(_("Text encoding"))
        self.encoding.set_options([Option(id, name, _(use)) for id, (name, use) in ENCODINGS.items()])
        self.encoding.set_value(source.encoding)
        self.sheet.picked.connect(self._set_sheet)
        self.headers.picked.connect(self._set_headers)
        self.encoding.picked.connect(self._set_encoding)
        self._sheet_box, headers_box, encoding_box = (
            boxed(row(Label(select.accessibleName(), "muted", fixed=True), select))
            for select in (self.sheet, self.headers, self.encoding)
        )
        layout = row(self._sheet_box, headers_box, encoding_box)
        layout.setSpacing(px(16))
        self.setLayout(layout)
        encoding_box.setVisible(bool(source.encoding))
        self._show_sheets()

    @property
    def grid(self) -> Grid:
        return self._source.grids[int(self.sheet.value)]

    def guesses(self, layout: Layout) -> list[str]:
        """Returns the sentences that say what was guessed of the encoding and the headers."""
        notice = "" if self._is_encoding_chosen else encoding_notice(self._source.encoding)
        advice = notice and _("If letters look wrong, choose another text encoding above.")
        return [notice, advice, "" if self.chosen_headers or self._source.refusal else header_guess(layout)]

    def show_headers(self, layout: Layout) -> None:
        possible = {Headers(0, False, NO_HEADERS): ""} | possible_headers(self.grid)
        # The first column comes before the many rows, so that it is in sight.
        self._offered = sorted(possible, key=lambda one: (one.line > 0, one.by_column))
        self.headers.set_options(
            [Option(str(at), _title(one), quote(possible[one])) for at, one in enumerate(self._offered)]
        )
        found = layout.found._replace(known=0)
        self.headers.set_value(str(self._offered.index(found)) if found in possible else "0")

    def _show_sheets(self) -> None:
        grids = self._source.grids
        self.sheet.set_options([Option(str(index), grid.name) for index, grid in enumerate(grids)])
        self.sheet.set_value(self.sheet.value if 0 < int(self.sheet.value or 0) < len(grids) else "0")
        self._sheet_box.setVisible(len(grids) > 1)

    def _set_sheet(self, _index: str) -> None:
        self.chosen_headers = None
        self.changed.emit(False)

    def _set_headers(self, index: str) -> None:
        self.chosen_headers = self._offered[int(index)]
        self.changed.emit(True)

    def _set_encoding(self, encoding: str) -> None:
        self._is_encoding_chosen = True
        self._source.read(self._columns, encoding)
        self._show_sheets()
        if self.chosen_headers not in (Headers(0, False, NO_HEADERS), *possible_headers(self.grid)):
            self.chosen_headers = None
        self.changed.emit(True)


def _title(headers: Headers) -> str:
    if headers.line == NO_HEADERS:
        return _("No headers")
    if headers.by_column:
        return _("Column {column}").format(column=letters(headers.line))
    return _("Row {row}").format(row=headers.line + 1)
