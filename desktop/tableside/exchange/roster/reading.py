"""Characters from a grid's lines, and every problem with them, by row and column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tableside.exchange.cells import as_typed
from tableside.exchange.roster import attack_cells, values
from tableside.exchange.roster.columns import ENTRY, IGNORED, TO_NOTES, Column, Columns
from tableside.exchange.roster.grid import DateCell
from tableside.exchange.roster.layout import Layout
from tableside.exchange.roster.spellings import NO_PLAYER, TOTALS, folded
from tableside.i18n import _
from tableside.table.core.fields import FieldError
from tableside.table.core.story_fields import BELONGINGS
from tableside.table.people.prepared_rolls import ATTACKS, SHARED_FIELDS
from tableside.table.people.refills import REFILLS
from tableside.table.people.sheets import PLAYER
from tableside.table.preparation.importing import Character, Entries, Sheets, counterparts

_NOW_AND_MAXIMUM = re.compile(r"([^/]+)/([^/]+)")
_LONGEST_QUOTE = 60
_FORGIVEN = (*SHARED_FIELDS, BELONGINGS, REFILLS)
"""Release 1 kept these columns in the notes, so a cell that cannot be read goes there and skips nobody."""


@dataclass(frozen=True)
class Problem:
    where: str
    text: str
    skips: bool = False
    """Whether someone is left out because of it."""

    def __str__(self) -> str:
        return _("{name}: {problem}").format(name=self.where, problem=self.text) if self.where else self.text


@dataclass(frozen=True)
class Line:
    """One row of the roster. It has no character if it is skipped."""

    index: int
    name: str
    character: Character | None
    problems: Sequence[Problem]


def _quote(text: str) -> str:
    line = " ".join(text[: _LONGEST_QUOTE * 2].split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"


class Reader:
    """Reads a layout's lines as characters. `meanings` has one meaning for each of the layout's headers."""

    def __init__(self, layout: Layout, columns: Columns, meanings: Sequence[str]) -> None:
        self._layout, self._columns, self._meanings = layout, columns, meanings
        self._sheets, self._library = Sheets(columns.state), Entries(columns.state)
        self._name_place = meanings.index("name") if "name" in meanings else None

    def refusal(self) -> str:
        """Returns why there is nothing to read, or an empty string."""
        if self._name_place is None:
            return _("No column is headed “Name”.")
        return "" if self._layout.lines else _("It has headers, but no characters.")

    def header_problems(self) -> list[Problem]:
        layout, problems = self._layout, []
        for place, header in enumerate(layout.headers):
            if self._meanings[place] != TO_NOTES or not (header or layout.sample(place)):
                continue
            if not header:
                cause = _("It has no header.")
            elif self._columns.meaning(header) == TO_NOTES:
                cause = _("“{header}” is not on this game's sheet.")
            elif self._columns.meaning(header) in self._meanings:
                cause = _("“{header}” is there twice.")
            else:
                continue
            fate = _("It is kept in the notes.") if self._columns.has_notes else _("It is left out.")
            problems.append(
                Problem(layout.place_name(place), f"{cause.format(header=_quote(header))} {fate}")
            )
        return problems

    def lines(self) -> Iterator[Line]:
        if self._name_place is not None:
            for index, cells in self._layout.lines:
                yield self._line(index, [*cells, *[""] * (self._layout.width - len(cells))], self._name_place)

    def _line(self, index: int, cells: list[str], name_place: int) -> Line:
        name = " ".join(as_typed(cells[name_place]).split())
        if problem := self._line_problem(index, cells, name, name_place):
            return Line(index, name, None, [problem])
        character, faults, noted = self._character(cells)
        if faults:
            problems = [self._cell_problem(index, name, cells, *fault) for fault in sorted(faults.items())]
            return Line(index, name, None, problems)
        notices = [self._noted_problem(index, name, *fault) for fault in sorted(noted.items())]
        if sum(map(bool, cells)) == 1 < len(set(self._meanings) - {TO_NOTES, IGNORED}):
            wording = _("“{name}” has nothing but a name, and gets a blank sheet.")
            notices.append(Problem(self._layout.line_name(index), wording.format(name=_quote(name))))
        return Line(index, name, character, notices)

    def _line_problem(self, index: int, cells: list[str], name: str, name_place: int) -> Problem | None:
        layout = self._layout
        if not name:
            wording = _("There is no name, so “{cell}” and the rest are skipped.")
            place, cell = name_place, next(cell for cell in cells if cell.strip())
        elif spilt := [place for place in range(layout.width, len(cells)) if cells[place].strip()]:
            wording = _(
                "“{cell}” lies past the last header, so {name} is skipped. "
                "Put a cell that holds commas in quotation marks."
            )
            place, cell = spilt[0], cells[spilt[0]]
        elif not folded(name) and sum(map(bool, cells)) == 1:
            wording = _("“{cell}” is taken for a dividing line, and skipped.")
            place, cell = name_place, name
        elif folded(name) in TOTALS and "hero" not in self._meanings:
            wording = _("“{cell}” is taken for a line of totals, and skipped.")
            place, cell = name_place, name
        else:
            return None
        return Problem(
            layout.cell_name(index, place), wording.format(cell=_quote(cell), name=_quote(name)), True
        )

    def _cell_problem(self, index: int, name: str, cells: list[str], place: int, fault: str) -> Problem:
        wording = _("{name} is skipped, because {header} is “{cell}”. {problem}")
        header = self._layout.headers[place] or self._layout.place_name(place)
        text = wording.format(
            name=_quote(name), header=_quote(header), cell=_quote(cells[place]), problem=fault
        )
        return Problem(self._layout.cell_name(index, place), text, True)

    def _noted_problem(self, index: int, name: str, place: int, fault: str) -> Problem:
        wording = _("{header} of {name} cannot be read, and is kept in the notes. {problem}")
        header = self._layout.headers[place] or self._layout.place_name(place)
        text = wording.format(name=_quote(name), header=_quote(header), problem=fault)
        return Problem(self._layout.cell_name(index, place), text)

    def _character(self, cells: list[str]) -> tuple[Character, dict[int, str], dict[int, str]]:
        """Returns the character in a line's cells, with the faults that skip it and those that do not."""
        character, faults, noted = Character(""), dict[int, str](), dict[int, str]()
        lists: dict[str, list[tuple[int, Any]]] = defaultdict(list)
        current: dict[str, tuple[int, int, int | None]] = {}
        attacks: tuple[int, str] | None = None
        for place, meaning in enumerate(self._meanings):
            cell = cells[place] if isinstance(cells[place], DateCell) else as_typed(cells[place]).strip()
            column = self._columns.by_id.get(meaning.removesuffix(ENTRY))
            try:
                if column is None:
                    if cell and meaning == TO_NOTES:
                        self._remark(character, place, cell)
                elif not cell:
                    if column.kind == "score":
                        _store(character, column, None)
                elif column.field is ATTACKS:
                    attacks = (place, cell)
                elif values.rated(column.field):
                    entries = self._entries(column, meaning, place, cell)
                    lists[column.id].append((place, entries))
                elif column.part and column.kind != "score":
                    now, maximum = self._resistance(character, column, cell)
                    if now is not None:
                        current[column.part] = (place, now, maximum)
                else:
                    _store(character, column, values.read(column.field, cell, self._columns.game.spellings))
            except FieldError as error:
                (noted if column and column.field in _FORGIVEN else faults)[place] = error.message
        for id, parts in lists.items():
            column, (last, whole) = self._columns.by_id[id], parts[-1]
            try:
                whole = values.joined(column.field, [part for _place, part in parts]) if parts[1:] else whole
            except FieldError as error:
                faults[last] = error.message
            _store(character, column, whole)
        _settle_player(character)
        if attacks and not faults:
            noted |= self._settle_attacks(character, *attacks)
        for place in noted:
            self._remark(character, place, as_typed(cells[place]))
        return character, faults or self._settle_wounds(character, current, noted), noted

    def _settle_attacks(self, character: Character, place: int, cell: str) -> dict[int, str]:
        """Reads the attacks last, since they name skills: those of the row, or of whom it updates."""
        state, entry = self._columns.state, self._library.named_like(character)
        before = counterparts(state, [character])[0] or (entry.stand_in(state) if entry else None)
        try:
            one = self._sheets.updated(before, character) if before else self._sheets.newcomer(character)
            character.sheet[ATTACKS.key] = attack_cells.read(state, one, str(cell))
        except FieldError as error:
            return {place: error.message}
        return {}

    def _remark(self, character: Character, place: int, cell: str) -> None:
        start = f"{self._layout.headers[place] or self._layout.place_name(place)}: "
        earlier = character.remarks.get(start)
        character.remarks[start] = " ".join([*([f"{earlier};"] if earlier else []), *cell.split()])

    def _entries(self, column: Column, meaning: str, place: int, cell: str) -> Any:
        if not meaning.endswith(ENTRY):
            return values.read(column.field, cell, self._columns.game.spellings)
        header = self._layout.headers[place]
        return values.read_entry(column.field, header.partition(":")[2].strip() or header, cell)

    def _resistance(self, character: Character, column: Column, cell: str) -> tuple[int | None, int | None]:
        """Returns what is left of a resistance, and its maximum, as far as the cell gives them."""
        left = self._columns.by_id[f"now.{column.part}"].field
        written = self._columns.by_id.get(f"sheet.{column.part}")
        if both := _NOW_AND_MAXIMUM.fullmatch(cell):
            maximum = values.read(written.field if written else left, both[2], {})
            now = values.read(left, both[1], {})
        elif column.kind == "current":
            return values.read(left, cell, {}), None
        else:
            now, maximum = None, values.read(column.field, cell, {})
        if written and character.sheet.setdefault(column.part, maximum) != maximum:
            raise FieldError(_("Another column gives another maximum."))
        return now, maximum

    def _settle_wounds(
        self, character: Character, current: dict[str, tuple[int, int, int | None]], noted: dict[int, str]
    ) -> dict[int, str]:
        if not current and not character.remarks:
            return {}
        try:
            combatant = self._sheets.newcomer(character)
        except FieldError as error:
            fault = _("{name}: {problem}").format(name=_("Notes"), problem=error)
            return {min(noted) if noted else self._meanings.index(TO_NOTES): fault}
        faults, tracks = {}, {one.id: one for one in self._columns.game.tracks}
        for track, (place, now, said) in current.items():
            maximum = self._columns.game.maximum(self._columns.state, combatant, track)
            if said not in (None, maximum):
                faults[place] = _("By the rest of the sheet, the maximum is {maximum}.").format(
                    maximum=maximum
                )
            elif now > maximum:
                faults[place] = _("That is above the maximum, {maximum}.").format(maximum=maximum)
            elif (left := tracks[track].reading(now, maximum)) > maximum:
                faults[place] = _("It cannot be below 0.")
            elif left < maximum:
                character.lost[track] = maximum - left
        return faults


def _store(character: Character, column: Column, value: Any) -> None:
    key = column.field.key
    if column.kind == "name":
        character.name = " ".join(value.split())
    elif column.kind == "number":
        character.number = value
    elif column.kind == "score":
        character.sheet.setdefault(key, {})[column.part] = value
    else:
        {"trait": character.traits, "wound": character.wounds, "sheet": character.sheet}[column.kind][key] = (
            value
        )


def _settle_player(character: Character) -> None:
    """Makes whoever has a player a player character, unless a column says otherwise."""
    player = character.sheet.get(PLAYER.key)
    if player and "hero" not in character.traits:
        character.traits["hero"] = folded(player) not in NO_PLAYER
        if not character.traits["hero"]:
            del character.sheet[PLAYER.key]
