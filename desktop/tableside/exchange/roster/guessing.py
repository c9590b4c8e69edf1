"""What each column of a layout is taken to mean, going by its cells where its header does not tell."""

from collections.abc import Callable, Iterator

from tableside.exchange.roster import attack_cells, values
from tableside.exchange.roster.columns import NOT_HERO, TO_NOTES, Columns
from tableside.exchange.roster.layout import NO_HEADERS, Layout
from tableside.exchange.roster.number_cells import is_dash, is_number, without_remark
from tableside.exchange.roster.problems import quote
from tableside.exchange.roster.spellings import DESCRIPTIONS, HERO, MAXIMUM, NO, NO_HERO, NPC, YES, folded
from tableside.i18n import _
from tableside.table.core.fields import FieldError, Number
from tableside.table.people.prepared_rolls import ATTACKS

_PLAYER = "sheet.player"
_TELLING_CELLS = 50


class Meanings:
    """The meaning of each of a layout's places, in `of_places`: known, guessed or chosen by the GM."""

    def __init__(self, layout: Layout, columns: Columns) -> None:
        self._layout, self._columns = layout, columns
        self.of_places = columns.meanings(layout.headers)
        self._guessed: set[int] = set()
        self._cells: dict[int, list[str]] = {}
        self._guess_by_headers()
        self._guess_what_is_left()
        self._guess_lists_without_numbers()
        self._guess_heroes()
        self._guess_names()

    def choose(self, place: int, meaning: str) -> None:
        """Gives a place a meaning. Another that had it goes to the notes, unless several can share it."""
        if meaning in self._columns.by_id and meaning in self.of_places:
            self._guessed.discard(other := self.of_places.index(meaning))
            self.of_places[other] = TO_NOTES
        self.of_places[place] = meaning
        self._guessed.discard(place)

    def guesses(self) -> str:
        """Returns a sentence that says which meanings were guessed, if any were."""
        layout, titles = self._layout, self._columns.titles()
        pairs = [
            _("“{header}” is read as {meaning}").format(
                header=quote(layout.headers[place]) or layout.place_name(place),
                meaning=_("Notes") if meaning == TO_NOTES else titles.get(meaning, ""),
            )
            for place, meaning in enumerate(self.of_places)
            if place in self._guessed
        ]
        return _("Guessed: {guesses}.").format(guesses="; ".join(pairs)) if pairs else ""

    def _guess(self, place: int, meaning: str) -> None:
        self.choose(place, meaning)
        self._guessed.add(place)

    def _places(self, *meanings: str) -> Iterator[int]:
        return (place for place, meaning in enumerate(self.of_places) if meaning in meanings)

    def _filled(self, place: int) -> list[str]:
        if place not in self._cells:
            self._cells[place] = [cell for cell in self._layout.filled(place) if not is_dash(cell)]
        return self._cells[place]

    def _mostly(self, place: int, test: Callable[[str], object]) -> bool:
        cells = self._filled(place)[:_TELLING_CELLS]
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def _only(self, place: int, words: frozenset[str]) -> bool:
        return all((folded(cell) or cell) in words for cell in self._filled(place))

    def _guess_by_headers(self) -> None:
        for place in self._places(TO_NOTES):
            meaning = self._columns.likely_meaning(self._layout.headers[place])
            if meaning not in (TO_NOTES, "name", *self.of_places) and self._fits(place, meaning):
                self._guess(place, meaning)

    def _fits(self, place: int, meaning: str) -> bool:
        """Returns whether a place's cells bear out what its header suggests."""
        cells, column = self._filled(place)[:_TELLING_CELLS], self._columns.by_id.get(meaning)
        if column and column.field is ATTACKS:
            return any(map(attack_cells.from_stat_block, cells))
        if column and isinstance(column.field, Number):
            return any(is_number(cell) or without_remark(cell) for cell in cells)
        return any(map(str.isdigit, "".join(cells)))

    def _guess_what_is_left(self) -> None:
        """Takes "HP" beside "Max HP" for what is left of the maximum."""
        columns, headers = self._columns, self._layout.headers
        said = list(map(columns.any_meaning, headers))
        for track in columns.game.tracks:
            whole, now = f"sheet.{track.id}", f"now.{track.id}"
            places = [place for place, id in enumerate(said) if id == whole and self._fits(place, whole)]
            maximums = [place for place in places if any(word in folded(headers[place]) for word in MAXIMUM)]
            if len(places) == 2 and len(maximums) == 1:
                self._guess(maximums[0], whole)
                if now not in self.of_places:
                    self._guess(next(place for place in places if place not in maximums), now)

    def _guess_lists_without_numbers(self) -> None:
        """Keeps a column of skills in the notes if it only names them, so that it skips nobody."""
        for place, meaning in enumerate(self.of_places):
            column = self._columns.by_id.get(meaning)
            if not (column and values.rated(column.field) and self._filled(place)[1:]):
                continue
            if not any(map(str.isdigit, "".join(self._filled(place)))):
                try:
                    values.read(column.field, self._filled(place)[0], self._columns.game.spellings)
                except FieldError:
                    self._guess(place, TO_NOTES)

    def _guess_heroes(self) -> None:
        for place in self._places(TO_NOTES):
            if {"hero", NOT_HERO} & set(self.of_places):
                break
            if self._only(place, HERO | NO_HERO) and not self._only(place, NO_HERO):
                self._guess(place, "hero")
            elif (
                folded(self._layout.headers[place]) in NPC
                and self._filled(place)
                and self._only(place, YES | NO)
            ):
                self._guess(place, NOT_HERO)

    def _is_text(self, place: int) -> bool:
        words = YES | NO | HERO | NPC
        return self._mostly(
            place, lambda cell: any(map(str.isalpha, cell)) and not is_number(cell)
        ) and not self._only(place, words)

    def _guess_names(self) -> None:
        if "name" in self.of_places:
            return
        layout, columns = self._layout, self._columns
        texts = [place for place in self._places(TO_NOTES, _PLAYER, "hero") if self._is_text(place)]
        texts = [place for place in texts if self.of_places[place] != "hero" or place not in self._guessed]
        headed = [place for place in texts if columns.likely_meaning(layout.headers[place]) == "name"]
        unknown = [place for place in texts if self.of_places[place] == TO_NOTES]
        headed += [place for place in unknown if folded(layout.headers[place]).endswith("name")]
        is_roster = headed or set(self.of_places) != {TO_NOTES}
        if not texts or not (is_roster or any(self._mostly(at, is_number) for at in range(layout.width))):
            return
        # In "Player, Class, HP", the characters go by their players' names.
        if unknown and folded(layout.headers[unknown[0]]) not in DESCRIPTIONS:
            texts = unknown
        self._guess((headed or texts)[0], "name")


def header_guess(layout: Layout) -> str:
    """Returns a sentence that says where the headers were taken to be, unless their words made it plain."""
    if layout.found.line == NO_HEADERS:
        wording = _("No headers were found, so the first character is read from row {row}.")
        return wording.format(row=layout.lines[0][0] + 1) if layout.lines else ""
    if layout.found.known:
        return ""
    return _("Row {row} is taken for the headers.").format(row=layout.found.line + 1)
