"""The preview of an import: what each column means, who is new, and what is wrong."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tableside.exchange.roster.columns import IGNORED, TO_NOTES, Columns
from tableside.exchange.roster.guessing import Meanings
from tableside.exchange.roster.layout import Layout, layout_of
from tableside.exchange.roster.reading import Reader
from tableside.exchange.roster.text_encodings import encoding_notice
from tableside.i18n import N_, _, ngettext
from tableside.table.core.state import Refusal
from tableside.table.preparation.importing import Destination, import_in_steps
from tableside.ui.base.plain_text import window_title
from tableside.ui.base.theme import px
from tableside.ui.desk.desk import Desk
from tableside.ui.gm.importing.lists import Card, CharacterList, ColumnList, Item, ProblemList
from tableside.ui.gm.importing.preview import ImportPreview
from tableside.ui.gm.importing.source import Source, SourceChoices
from tableside.ui.gm.overlay import Overlay, close_pages
from tableside.ui.widgets.button import Button
from tableside.ui.widgets.chips import Chip, OneOf
from tableside.ui.widgets.keys import is_enter
from tableside.ui.widgets.label import Label
from tableside.ui.widgets.lines import boxed, column, row
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_SLICE_SECONDS = 0.008
_DESTINATIONS: dict[Destination, str] = {
    "both": N_("Library and table"),
    "library": N_("Library only"),
    "table": N_("Table only"),
}


def open_preview(desk: Desk, source: Path | str) -> None:
    """Opens the preview of a file, or of pasted cells. Each stage takes its own turn of the event loop."""
    if desk.commands.allowed("import_roster"):
        _next_turn(desk, partial(_read_source, desk, source, Columns(desk.state)))


def _next_turn(desk: Desk, stage: Callable[[], None]) -> None:
    """Runs a stage in the next turn of the event loop, by a timer.

    Calls that are queued one from another, as by `Desk.afterwards`, keep every timer waiting.
    """
    timer = QTimer(desk, singleShot=True, interval=0)
    timer.timeout.connect(stage)
    timer.timeout.connect(timer.deleteLater)
    timer.start()


def _read_source(desk: Desk, origin: Path | str, columns: Columns) -> None:
    source = Source(origin)
    source.read(columns)
    # Where another encoding may help, the preview opens to offer it.
    if source.refusal and not encoding_notice(source.encoding):
        desk.told.emit(_("{name}: {problem}").format(name=source.name, problem=source.refusal), True)
        return
    _next_turn(desk, partial(_show_preview, desk, source, columns))


def _show_preview(desk: Desk, source: Source, columns: Columns) -> None:
    if not desk.commands.allowed("import_roster"):
        return
    is_for_later = any(one.isVisible() and one.keeps_foes_back() for one in desk.window.findChildren(Overlay))
    close_pages(desk.window)
    if columns.state is not desk.state:
        columns = Columns(desk.state)
    page = ImportPage(desk, source, columns, "library" if is_for_later else None)
    page.show_over(QSize(px(1100), px(600)))
    page.column_list.setFocus()


class ImportPage(Overlay):
    def __init__(self, desk: Desk, source: Source, columns: Columns, foes: Destination | None) -> None:
        super().__init__(desk)
        self._layout: Layout
        self._columns, self._source = columns, source
        self._heroes: dict[int, bool] = {}
        self._chosen_meanings: list[tuple[int, str]] = []
        self._line_indexes: list[int] = []
        self._update, self._import_when_read = True, False
        self._foes = foes
        self._work: Iterator[None] | None = None
        self._save: Callable[[], object] | None = None
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work_a_while)
        self.heading = Label(_("Import: {source}").format(source=source.name), size=18, bold=True)
        self.setWindowTitle(window_title(self.heading.text()))
        self._build()
        self._lay_out()
        desk.changed.connect(self.refresh)

    def _build(self) -> None:
        self.column_list, self.character_list = ColumnList(_("Columns")), CharacterList(_("Characters"))
        self.problem_list = ProblemList(_("Problems"))
        self.column_list.chosen.connect(self._offer_meanings)
        self.character_list.chosen.connect(self._toggle_hero)
        self.question = Label("", "accent", 12, wrap=True)
        self.all_heroes, self.no_heroes = Button(_("All are heroes")), Button(_("Nobody is"))
        self.all_heroes.clicked.connect(lambda: self._set_heroes(self._line_indexes, True))
        self.no_heroes.clicked.connect(lambda: self._set_heroes(self._line_indexes, False))
        self._question_row = boxed(row(self.question, self.all_heroes, self.no_heroes))
        self._column_card = Card(self.column_list)
        self._character_card = Card(self.character_list, self._question_row)
        self._problem_card = Card(self.problem_list)
        self.choices = SourceChoices(self._source, self._columns)
        self.choices.changed.connect(self._lay_out)
        self.guesses = Label("", "accent", 12, wrap=True)
        self.mode = OneOf(_("Those who are here already"), fixed=True)
        self.mode.pressed.connect(self._set_mode)
        self._mode_row = boxed(
            row(Label(_("Those who are here already"), "muted", fixed=True), self.mode, None)
        )
        self.foes = OneOf(_("Non-player characters go to"), fixed=True)
        self.foes.pressed.connect(self._set_foes)
        self._foes_row = boxed(
            row(Label(_("Non-player characters go to"), "muted", fixed=True), self.foes, None)
        )
        self.verdict = Label("", "bad", wrap=True, icon="warning")
        self.import_button = Button(_("Import"), "primary")
        self.import_button.clicked.connect(self._import)
        self.done_button.set(_("Cancel"), kind="plain")
        self._anchor = QWidget(self.column_list.viewport())

        right = column(self._character_card, self._problem_card, self._mode_row, self._foes_row)
        right.setStretch(0, 1)
        right.setStretch(1, 1)
        body = row(self._column_card, right)
        body.setStretch(0, 5)
        body.setStretch(1, 6)
        top = row(self.heading, self.choices)
        top.setSpacing(px(16))
        hint = Label(_("Nothing changes until you import, and Undo takes the import back."), "muted", 12)
        layout = column(
            top, self.guesses, body, self.verdict, row(hint, self.done_button, self.import_button)
        )
        layout.setStretch(2, 1)
        layout.setContentsMargins(px(12), px(12), px(12), px(12))
        layout.setSpacing(px(8))
        self.setLayout(layout)
        stops = (
            *(self.choices.sheet, self.choices.headers, self.choices.encoding),
            *(self.column_list, self.all_heroes, self.no_heroes),
            self.character_list,
            self.problem_list,
            self.mode,
            self.foes,
            self.done_button,
            self.import_button,
        )
        for earlier, later in pairwise(stops):
            self.setTabOrder(earlier, later)

    def refresh(self) -> None:
        """Reads the roster again.

        Undo works behind the preview, and may change who is there or what the sheet holds.
        """
        if self.isVisible():
            self._columns = Columns(self.desk.state)
            titles = self._columns.titles()
            for place, meaning in enumerate(self._meanings.of_places):
                if meaning not in (*titles, TO_NOTES):
                    self._meanings.choose(place, TO_NOTES)
            self._read()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._import()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._timer.stop()
        super().done(result)

    def _lay_out(self, same_sheet: bool = False) -> None:
        """Reads the chosen sheet by the chosen headers. If both are as before, the GM's choices stay."""
        before = self._layout if same_sheet else None
        self._layout = layout_of(self.choices.grid, self._columns, self.choices.chosen_headers)
        self.choices.show_headers(self._layout)
        self._meanings = Meanings(self._layout, self._columns)
        if before and (before.found[1:], before.width) == (self._layout.found[1:], self._layout.width):
            for place, meaning in self._chosen_meanings:
                self._meanings.choose(place, meaning)
        else:
            self._heroes, self._chosen_meanings = {}, []
        self._read()

    def _toggle_hero(self, index: int) -> None:
        if (hero := self.character_list.items[index].hero) is not None:
            self._set_heroes([self._line_indexes[index]], not hero)

    def _set_heroes(self, lines: list[int], hero: bool) -> None:
        self._heroes |= (chosen := dict.fromkeys(lines, hero))
        # The tick shows at once, since a long roster takes a while to work out again.
        self.character_list.show_items(
            [
                replace(item, hero=hero) if line in chosen and item.hero is not None else item
                for line, item in zip(self._line_indexes, self.character_list.items, strict=True)
            ]
        )
        self._preview_again()

    def _set_mode(self, id: str) -> None:
        self._update = id == "update"
        self._preview_again()

    def _set_foes(self, id: Destination) -> None:
        self._foes = id
        self._preview_again()

    def _offer_meanings(self, index: int) -> None:
        place = self._places[index]
        self._anchor.setGeometry(self.column_list.choice_rect(self.column_list.rect_of(str(index))))
        options = [Option(id, title) for id, title in self._columns.titles().items()]
        header = self.column_list.items[index].title
        pick(
            self._anchor, header, options, partial(self._set_meaning, place), self._meanings.of_places[place]
        )

    def _set_meaning(self, place: int, meaning: str) -> None:
        self._meanings.choose(place, meaning)
        self._chosen_meanings.append((place, meaning))
        self._read()

    def _read(self) -> None:
        self._reader = Reader(self._layout, self._columns, tuple(self._meanings.of_places))
        self._show_columns()
        self._preview_again()

    def _preview_again(self) -> None:
        self.mode.set_chips(
            [
                Chip("update", _("Update them"), self._update, tooltip=_("Wounds and conditions are kept.")),
                Chip("add", _("Add them again"), not self._update),
            ]
        )
        self._show_foes(self._foes)
        guesses = [*self.choices.guesses(self._layout), self._meanings.guesses()]
        self.guesses.set(" ".join(filter(None, guesses)))
        self.guesses.setVisible(any(guesses))
        self.preview = ImportPreview(self._reader, self._update, self._foes, self._heroes)
        self._work, self._save, self._import_when_read = self._work_out(self.preview), None, False
        self._character_card.remark.set(_("Reading…"))
        self._timer.start()
        self._work_a_while()

    def _show_foes(self, foes: Destination | None) -> None:
        if foes:
            self.foes.set_chips([Chip(id, _(title), id == foes) for id, title in _DESTINATIONS.items()])

    def _show_columns(self) -> None:
        layout, titles, meanings = self._layout, self._columns.titles(), self._meanings.of_places
        self._places = [
            place for place, header in enumerate(layout.headers) if header or layout.sample(place)
        ]
        tones = {TO_NOTES: "accent", IGNORED: "muted"}
        self.column_list.show_items(
            [
                Item(
                    layout.place_mark(place),
                    layout.headers[place] or layout.place_name(place),
                    layout.sample(place),
                    titles.get(meanings[place], titles[IGNORED]),
                    tones.get(meanings[place], "text"),
                )
                for place in self._places
            ]
        )
        self._column_card.remark.set(
            _("Each column holds one character, so these are the rows.")
            if layout.by_column
            else _("Click one to change what it means.")
        )

    def _work_out(self, preview: ImportPreview) -> Iterator[None]:
        """Works out the preview in steps, and the import itself too, so that Enter has only to save it."""
        yield from preview.work()
        preview.refusal = self._source.refusal or preview.refusal
        if preview.refusal:
            return
        try:
            self._save = yield from self.desk.table.prepare(
                lambda draft: import_in_steps(draft, preview.characters, preview.update, preview.foes)
            )
        except Refusal as refusal:
            preview.refusal = str(refusal)

    def _work_a_while(self) -> None:
        until = perf_counter() + _SLICE_SECONDS
        for _step in self._work or ():
            if perf_counter() > until:
                self._show_progress()
                return
        self._work = None
        self._timer.stop()
        if self._import_when_read and self._save:
            self._import()
        else:
            self._show_preview()

    def _show_progress(self) -> None:
        if not self.character_list.items:
            read, total = len(self.preview.line_indexes), len(self._layout.lines)
            self.character_list.advice = _("{count} of {total} read").format(count=read, total=total)
            self.character_list.viewport().update()

    def _show_preview(self) -> None:
        preview, count = self.preview, len(self.preview.characters)
        self.character_list.advice = (
            ""
            if "name" in self._meanings.of_places or self._source.refusal
            else _("On the left, click the column that holds the names, and choose Name.")
        )
        self.character_list.show_items(preview.items)
        self._line_indexes = preview.line_indexes
        asking = _("Who is a hero? No column says so. Tick each one below.")
        self.question.set(asking if preview.asks_for_heroes else "")
        self._question_row.setVisible(preview.asks_for_heroes)
        self._show_foes(preview.foes)
        self._character_card.remark.set(preview.summary())
        self.problem_list.show_items(preview.problems)
        self._problem_card.remark.set(str(len(preview.problems)))
        self._problem_card.setVisible(bool(preview.problems))
        self._mode_row.setVisible(preview.has_namesakes)
        self._foes_row.setVisible(preview.has_foes)
        self._show_refusal(preview.refusal)
        wording = ngettext("Import {count} character", "Import {count} characters", count)
        self.import_button.set(wording.format(count=count) if count else _("Import"))
        self.import_button.setEnabled(not preview.refusal)

    def _show_refusal(self, refusal: str) -> None:
        self.verdict.set(refusal)
        self.verdict.setVisible(bool(refusal))

    def _import(self) -> None:
        self._import_when_read = self._work is not None
        if not self._save:
            return
        self.desk.changed.disconnect(self.refresh)
        try:
            changed = self._save()
        except Refusal as refusal:
            self.desk.changed.connect(self.refresh)
            self._show_refusal(str(refusal))
            return
        self.reject()
        imported = _("Imported: {counts}").format(counts=self.preview.summary())
        self.desk.told.emit(imported if changed else _("Everyone is up to date."), False)
