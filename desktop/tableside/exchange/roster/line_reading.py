"""One character from the cells of one line."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

from tableside.exchange.cells import as_typed
from tableside.exchange.roster import attack_cells, values
from tableside.exchange.roster.columns import ENTRY, NOT_HERO, TO_NOTES, Column, Columns
from tableside.exchange.roster.grid import DateCell
from tableside.exchange.roster.heroes import says_hero, settle_player
from tableside.exchange.roster.layout import Layout
from tableside.exchange.roster.number_cells import FRACTION, average_of_dice, is_dash, without_remark
from tableside.exchange.roster.spellings import NONE, folded
from tableside.i18n import _
from tableside.table.core.fields import FieldError, Number, Ratings, Rows, Scores
from tableside.table.core.story_fields import BELONGINGS
from tableside.table.people.prepared_rolls import ATTACKS, SHARED_FIELDS
from tableside.table.people.refills import REFILLS
from tableside.table.people.resistances import track_named
from tableside.table.preparation.importing import Character, Entries, Sheets, counterparts

Guess = Literal["remark", "dice", "dash", "stat block", "trained", "no player"]

_NOW_AND_MAXIMUM = re.compile(r"([^/]+)/([^/]+)")
_FORGIVEN = (*SHARED_FIELDS, BELONGINGS, REFILLS)


class Places:
    """All that the lines of one roster are read by."""

    def __init__(self, layout: Layout, columns: Columns, meanings: Sequence[str]) -> None:
        self.layout, self.columns, self.meanings = layout, columns, meanings
        self.sheets, self.library = Sheets(columns.state), Entries(columns.state)
        self.forgiven = {place for place in range(len(meanings)) if self._is_forgiven(place)}
        """Release 1 kept these in the notes, so a cell that cannot be read goes there and skips nobody."""

    def column(self, place: int) -> Column | None:
        return self.columns.by_id.get(self.meanings[place].removesuffix(ENTRY))

    def header(self, place: int) -> str:
        return self.layout.headers[place] or self.layout.place_name(place)

    def _is_forgiven(self, place: int) -> bool:
        column, header = self.column(place), self.layout.headers[place]
        if column and column.field in _FORGIVEN:
            return True
        is_guess = self.columns.meaning(header) == TO_NOTES != self.columns.likely_meaning(header)
        return is_guess and self.meanings[place] != "name"


class LineReading:
    """The character in a line's cells, and what there is to say of those cells, by their places."""

    def __init__(self, places: Places, cells: list[str]) -> None:
        self._places, self._columns, self._cells = places, places.columns, cells
        self.character = Character("")
        self.faults: dict[int, str] = {}
        """What skips the character."""
        self.noted: dict[int, str] = {}
        """What is wrong with the cells that are kept in the notes instead."""
        self.guesses: dict[int, tuple[Guess, str]] = {}
        """The cells that are not read as they stand, with what is read."""
        self._lists: dict[str, list[tuple[int, Any]]] = defaultdict(list)
        self._current: dict[str, tuple[int, int, int | None]] = {}
        self._attacks: tuple[int, str] | None = None
        self._unrated: list[tuple[int, Column, str]] = []
        self._last_remark = 0
        for place in range(len(places.meanings)):
            try:
                self._read(place)
            except FieldError as error:
                self._fail(place, error.message)
        for unrated in self._unrated:
            self._rate_as_trained(*unrated)
        self._join_lists()
        if settle_player(self.character):
            self.guesses[places.meanings.index("sheet.player")] = ("no player", "")
        if self._attacks and not self.faults:
            self._settle_attacks(*self._attacks)
        if self._current and not self.faults:
            self._settle_wounds()
        self._settle_notes()

    def _fail(self, place: int, fault: str) -> None:
        self.guesses.pop(place, None)
        (self.noted if place in self._places.forgiven else self.faults)[place] = fault

    def _read(self, place: int) -> None:
        written, meaning = self._cells[place], self._places.meanings[place]
        cell = written if isinstance(written, DateCell) else as_typed(written).strip()
        column = self._places.column(place)
        if column and cell and self._stands_for_nothing(column, written):
            if column.kind == "score":
                self.guesses[place] = ("dash", "")
            cell = ""
        if not cell:
            if column and column.kind == "score":
                self._store(column, None)
        elif meaning in ("hero", NOT_HERO):
            self.character.traits["hero"] = says_hero(cell, meaning == "hero")
        elif meaning in self._columns.score_sets:
            self._read_scores(self._columns.score_sets[meaning], cell)
        elif column is None:
            if meaning == TO_NOTES:
                self._remark(place)
        elif column.field is ATTACKS:
            self._attacks = (place, str(cell))
        elif values.rated(column.field):
            try:
                entries = self._entries(column, place, cell)
            except FieldError:
                self._unrated += [(place, column, str(cell))] * (meaning == column.id)
                raise
            self._lists[column.id].append((place, entries))
        elif isinstance(column.field, Number):
            self._read_number(column, place, cell)
        else:
            self._store(column, values.read(column.field, cell, self._columns.game.spellings))

    def _stands_for_nothing(self, column: Column, written: str) -> bool:
        if isinstance(column.field, Number):
            return is_dash(as_typed(written))
        # An exported entry that is called "-" has an apostrophe before it.
        is_rated = column.field is ATTACKS or values.rated(column.field)
        return bool(is_rated and folded(written) in NONE) or (
            bool(is_rated or isinstance(column.field, Rows)) and is_dash(written)
        )

    def _plain_number(self, place: int, cell: str, takes_dice: bool = False) -> str:
        """Returns a cell without its remark, and marks the cell for the notes if it had one."""
        if isinstance(cell, DateCell) or cell.isdigit():
            return cell
        if takes_dice and (number := average_of_dice(cell)):
            self.guesses[place] = ("dice", number)
        elif number := without_remark(cell):
            self.guesses[place] = ("remark", number)
        return number or cell

    def _read_number(self, column: Column, place: int, cell: str) -> None:
        is_resistance = bool(column.part) and column.kind != "score"
        cell = self._plain_number(place, cell, is_resistance)
        if is_resistance:
            self._read_resistance(column, place, cell)
        elif column.kind == "sheet" and FRACTION.fullmatch(cell):
            self.guesses.pop(place, None)
            self.noted[place] = _("The sheet takes only whole numbers.")
        else:
            self._store(column, values.read(column.field, cell, {}))

    def _read_scores(self, field: Scores, cell: str) -> None:
        scores = {}
        for name, score in values.read(Ratings("", "", low=field.low, high=field.high), cell, {}).items():
            if not (column := self._columns.score_named(field, name)):
                raise FieldError(_("“{header}” is not on this game's sheet.").format(header=name))
            scores[column.part] = score
        self.character.sheet.setdefault(field.key, {}).update(scores)

    def _entries(self, column: Column, place: int, cell: str) -> Any:
        if not self._places.meanings[place].endswith(ENTRY):
            return values.read(column.field, cell, self._columns.game.spellings)
        header = self._places.layout.headers[place]
        name = header.partition(":")[2].strip() or header
        return values.read_entry(column.field, name, self._plain_number(place, cell))

    def _rate_as_trained(self, place: int, column: Column, cell: str) -> None:
        """Reads a list again, with the game's number after each name that has none. That takes the scores."""
        state, character = self._columns.state, self.character
        entries = list(filter(None, values.pieces(cell, ",;\n")))
        with suppress(FieldError):
            one = self._places.sheets.newcomer(Character(character.name, sheet=character.sheet))
            ratings = (state.game.trained_rating(state, one, column.field.key, entry) for entry in entries)
            rated = [name if n is None else f"{name} {n}" for name, n in zip(entries, ratings, strict=True)]
            if rated != entries:
                read = values.read(column.field, ", ".join(rated), {})
                self._lists[column.id].append((place, read))
                del (self.noted if place in self._places.forgiven else self.faults)[place]
                self.guesses[place] = ("trained", ", ".join(rated))

    def _join_lists(self) -> None:
        for id, parts in self._lists.items():
            column, (last, whole) = self._columns.by_id[id], parts[-1]
            try:
                whole = values.joined(column.field, [part for _place, part in parts]) if parts[1:] else whole
            except FieldError as error:
                self.faults[last] = error.message
            self._store(column, whole)

    def _read_resistance(self, column: Column, place: int, cell: str) -> None:
        """Reads what is left of a resistance, and its maximum, as far as the cell gives them."""
        left = self._columns.by_id[f"now.{column.part}"].field
        written = self._columns.by_id.get(f"sheet.{column.part}")
        now = maximum = None
        if both := _NOW_AND_MAXIMUM.fullmatch(cell):
            maximum = values.read(written.field if written else left, both[2], {})
            now = values.read(left, both[1], {})
        elif column.kind == "current":
            now = values.read(left, cell, {})
        else:
            maximum = values.read(column.field, cell, {})
        is_given = written and maximum is not None
        if is_given and self.character.sheet.setdefault(column.part, maximum) != maximum:
            raise FieldError(_("Another column gives another maximum."))
        if now is not None:
            self._current[column.part] = (place, now, maximum)

    def _settle_attacks(self, place: int, cell: str) -> None:
        """Reads the attacks last, since they name skills: those of the row, or of whom it updates."""
        state, sheets, character = self._columns.state, self._places.sheets, self.character
        entry = self._places.library.named_like(character)
        before = counterparts(state, [character])[0] or (entry.stand_in(state) if entry else None)
        try:
            one = sheets.updated(before, character) if before else sheets.newcomer(character)
            try:
                character.sheet[ATTACKS.key] = attack_cells.read(state, one, cell)
            except FieldError:
                with suppress(FieldError):
                    if plain := attack_cells.from_stat_block(cell):
                        character.sheet[ATTACKS.key] = attack_cells.read(state, one, plain)
                        self.guesses[place] = ("stat block", plain)
                        return
                raise
        except FieldError as error:
            self.noted[place] = error.message

    def _settle_wounds(self) -> None:
        state, character = self._columns.state, self.character
        combatant = self._places.sheets.newcomer(Character(character.name, sheet=character.sheet))
        for track, (place, now, said) in self._current.items():
            maximum = state.game.maximum(state, combatant, track)
            if said not in (None, maximum):
                self._fail(
                    place, _("By the rest of the sheet, the maximum is {maximum}.").format(maximum=maximum)
                )
            elif now > maximum:
                self._fail(place, _("That is above the maximum, {maximum}.").format(maximum=maximum))
            elif (left := track_named(state, track).reading(now, maximum)) > maximum:
                self._fail(place, _("It cannot be below 0."))
            elif left < maximum:
                character.lost[track] = maximum - left

    def _settle_notes(self) -> None:
        remarked = (
            place
            for place, (guess, _read) in self.guesses.items()
            if guess not in ("dash", "trained", "no player")
        )
        for place in sorted({*self.noted, *remarked}):
            self._remark(place)
        if self.character.remarks and not self.faults:
            try:
                self._places.sheets.newcomer(self.character)
            except FieldError as error:
                self.faults[self._last_remark] = _("{name}: {problem}").format(name=_("Notes"), problem=error)

    def _remark(self, place: int) -> None:
        start, remarks = f"{self._places.header(place)}: ", self.character.remarks
        earlier = [f"{remarks[start]};"] if start in remarks else []
        remarks[start] = " ".join([*earlier, *as_typed(self._cells[place]).split()])
        self._last_remark = place

    def _store(self, column: Column, value: Any) -> None:
        character, key = self.character, column.field.key
        if column.kind == "name":
            character.name = " ".join(value.split())
        elif column.kind == "number":
            character.number = value
        elif column.kind == "score":
            character.sheet.setdefault(key, {})[column.part] = value
        else:
            parts = {"trait": character.traits, "wound": character.wounds, "sheet": character.sheet}
            parts[column.kind][key] = value
