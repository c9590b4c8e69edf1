"""Characters from a grid's lines, and every problem with them, by row and column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tableside.exchange.cells import as_typed
from tableside.exchange.roster.columns import IGNORED, NOT_HERO, TO_NOTES, Columns
from tableside.exchange.roster.layout import Layout
from tableside.exchange.roster.line_reading import Guess, LineReading, Places
from tableside.exchange.roster.problems import MOST_TOLD_SINGLY, Problem, quote, some_of, summed_up
from tableside.exchange.roster.spellings import TOTALS, folded
from tableside.i18n import N_, _
from tableside.table.preparation.importing import Character

_GUESSES: dict[Guess, str] = {
    "remark": N_("{header} of {name} is read as {value}, and “{cell}” is kept in the notes."),
    "dice": N_("{header} of {name} is read as {value}, the average, and “{cell}” is kept in the notes."),
    "stat block": N_("{header} of {name} is read as “{value}”, and the whole text is kept in the notes."),
    "trained": N_("{header} of {name} is read as “{value}”."),
    "dash": N_("{header} of {name} is a dash, and is read as an empty cell."),
    "no player": N_("“{cell}” is taken for no player, so {name} is not a hero."),
}
_MOST_HEADERS_NAMED = 40


@dataclass(frozen=True)
class Line:
    """One row of the roster. It has no character if it is skipped."""

    index: int
    name: str
    character: Character | None
    problems: list[Problem]

    def make_hero(self, hero: bool) -> None:
        """Has the GM's word on who is a hero count, in place of what the cells said."""
        if self.character:
            self.character.traits["hero"] = hero
            self.problems[:] = [one for one in self.problems if not one.kind.startswith("no player")]


class Reader:
    """Reads a layout's lines as characters. `meanings` has one meaning for each of the layout's headers."""

    def __init__(self, layout: Layout, columns: Columns, meanings: Sequence[str]) -> None:
        self.layout, self.columns, self.meanings = layout, columns, meanings
        self._places = Places(layout, columns, meanings)
        self._read: dict[int, Line] = {}
        self._name_place = meanings.index("name") if "name" in meanings else None

    def refusal(self) -> str:
        """Returns why there is nothing to read, or an empty string."""
        if self._name_place is None:
            return _("No column is headed “Name”.")
        return "" if self.layout.lines else _("It has headers, but no characters.")

    def tells_heroes(self) -> bool:
        """Returns whether any column says who is a player character."""
        telling = ("hero", NOT_HERO, "sheet.player")
        return any(id in telling and self.layout.sample(place) for place, id in enumerate(self.meanings))

    def problems(self, lines: Sequence[Line]) -> list[Problem]:
        """Returns all that there is to say of the headers and of these lines, summed up."""
        return [*self.header_problems(), *summed_up(problem for line in lines for problem in line.problems)]

    def header_problems(self) -> list[Problem]:
        layout, causes, unknown = self.layout, {}, []
        for place, header in enumerate(layout.headers):
            if self.meanings[place] != TO_NOTES or not (header or layout.sample(place)):
                continue
            if (meaning := self.columns.meaning(header)) == TO_NOTES:
                unknown.append(place)
                causes[place] = (
                    _("“{header}” is not on this game's sheet.") if header else _("It has no header.")
                )
            elif meaning in self.meanings:
                causes[place] = _("“{header}” is there twice.")
        summed = unknown if len(unknown) > MOST_TOLD_SINGLY else []
        fate = _("It is kept in the notes.") if self.columns.has_notes else _("It is left out.")
        problems = [
            Problem(layout.place_name(place), f"{cause.format(header=quote(layout.headers[place]))} {fate}")
            for place, cause in causes.items()
            if place not in summed
        ]
        return [self._unknown_columns(summed), *problems] if summed else problems

    def _unknown_columns(self, places: Sequence[int]) -> Problem:
        wording = (
            _("These are not on this game's sheet, and are kept in the notes: {headers}")
            if self.columns.has_notes
            else _("These are not on this game's sheet, and are left out: {headers}")
        )
        headers = some_of([quote(self._places.header(place)) for place in places], _MOST_HEADERS_NAMED)
        where = _("{count} rows") if self.layout.by_column else _("{count} columns")
        return Problem(where.format(count=len(places)), wording.format(headers=headers))

    def lines(self) -> Iterator[Line]:
        """Yields the lines, each of which is read only the first time that it is asked for."""
        layout = self.layout
        if self._name_place is not None:
            for index, cells in layout.lines:
                if index not in self._read:
                    padded = [*cells, *[""] * (layout.width - len(cells))]
                    self._read[index] = self._line(index, padded, self._name_place)
                yield self._read[index]

    def _line(self, index: int, cells: list[str], name_place: int) -> Line:
        name = " ".join(as_typed(cells[name_place]).split())
        if problem := self._line_problem(index, cells, name, name_place):
            return Line(index, name, None, [problem])
        read = LineReading(self._places, cells)
        if read.faults:
            faults = sorted(read.faults.items())
            return Line(
                index, name, None, [self._cell_problem(index, name, cells, *fault) for fault in faults]
            )
        notices = [self._noted_problem(index, name, *fault) for fault in sorted(read.noted.items())]
        for place, (guess, value) in sorted(read.guesses.items()):
            header, cell = quote(self._places.header(place)), quote(as_typed(cells[place]))
            text = _(_GUESSES[guess]).format(header=header, name=quote(name), cell=cell, value=quote(value))
            notices.append(
                Problem(self.layout.cell_name(index, place), text, False, f"{guess} {place}", name)
            )
        if sum(map(bool, cells)) == 1 < len(set(self.meanings) - {TO_NOTES, IGNORED}):
            text = _("“{name}” has nothing but a name, and gets a blank sheet.").format(name=quote(name))
            notices.append(Problem(self.layout.line_name(index), text, False, "blank", name))
        return Line(index, name, read.character, notices)

    def _line_problem(self, index: int, cells: list[str], name: str, name_place: int) -> Problem | None:
        layout = self.layout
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
        elif folded(name) in TOTALS and not ("hero" in self.meanings and cells[self.meanings.index("hero")]):
            wording = _("“{cell}” is taken for a line of totals, and skipped.")
            place, cell = name_place, name
        else:
            return None
        return Problem(
            layout.cell_name(index, place), wording.format(cell=quote(cell), name=quote(name)), True
        )

    def _cell_problem(self, index: int, name: str, cells: list[str], place: int, fault: str) -> Problem:
        wording = _("{name} is skipped, because {header} is “{cell}”. {problem}")
        header = self._places.header(place)
        text = wording.format(name=quote(name), header=quote(header), cell=quote(cells[place]), problem=fault)
        return Problem(self.layout.cell_name(index, place), text, True)

    def _noted_problem(self, index: int, name: str, place: int, fault: str) -> Problem:
        wording = _("{header} of {name} cannot be read, and is kept in the notes. {problem}")
        header = self._places.header(place)
        text = wording.format(name=quote(name), header=quote(header), problem=fault)
        return Problem(self.layout.cell_name(index, place), text, False, f"noted {place}", name)
