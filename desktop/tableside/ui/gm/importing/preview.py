"""What an import would do, worked out in steps between which the window stays alive."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from tableside.exchange.roster.grid import letters
from tableside.exchange.roster.problems import Problem
from tableside.exchange.roster.reading import Line, Reader
from tableside.i18n import N_, _
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import FieldError
from tableside.table.core.messages import number, say
from tableside.table.people.prepared_rolls import ATTACKS
from tableside.table.people.sheets import player_of
from tableside.table.preparation.importing import (
    Character,
    Destination,
    Entries,
    Sheets,
    counterparts,
    is_hero,
    lack_of_room,
)
from tableside.ui.gm.importing.lists import Item

_MOST_FOES_SEATED = 50
_NEW, _UPDATED, _UNCHANGED, _SKIPPED = N_("new"), N_("updated"), N_("unchanged"), N_("skipped")
_TONES = {_NEW: "good", _UPDATED: "accent", _UNCHANGED: "muted", _SKIPPED: "bad"}
_COUNTED = {
    _NEW: N_("{count} new"),
    _UPDATED: N_("{count} updated"),
    _UNCHANGED: N_("{count} unchanged"),
    _SKIPPED: N_("{count} skipped"),
}


class ImportPreview:
    """What an import would do. It is complete once `work` has been run to its end."""

    def __init__(
        self, reader: Reader, update: bool, foes: Destination | None, heroes: Mapping[int, bool]
    ) -> None:
        """Takes the GM's choices. Without `foes` it chooses for itself; `heroes` goes by a line's index."""
        self._reader, self._layout, self._columns = reader, reader.layout, reader.columns
        self._sheets = Sheets(self._columns.state)
        self.update, self._chosen_foes, self._heroes = update, foes, dict(heroes)
        self.foes: Destination = foes or "both"
        self.line_indexes: list[int] = []
        """The line of each of the items."""
        self.characters: list[Character] = []
        self.items: list[Item] = []
        self.problems: list[Item] = []
        self.has_namesakes = self.has_foes = self.asks_for_heroes = False
        self.refusal = ""
        self._counts = Counter[str]()

    def work(self) -> Iterator[None]:
        reader, lines = self._reader, []
        for line in reader.lines():
            lines.append(line)
            self.line_indexes.append(line.index)
            if line.index in self._heroes:
                line.make_hero(self._heroes[line.index])
            yield
        self.characters = [line.character for line in lines if line.character]
        found = counterparts(self._columns.state, self.characters)
        self.has_namesakes = any(found)
        self.asks_for_heroes = not (reader.tells_heroes() or all(found))
        if not self._chosen_foes and self._is_bestiary():
            self.foes = "library"
        befores, entries, newcomers = iter(found), Entries(self._columns.state), 0
        for line in lines:
            before = next(befores) if line.character and self.update else None
            foe = line.character is not None and not is_hero(line.character, before)
            self.has_foes |= foe
            if line.character and foe and self.foes == "library":
                self.items.append(self._entry_item(line, line.character, entries))
            else:
                newcomers += bool(line.character and not before)
                self.items.append(self._item(line, before))
            yield
        for problem in sorted(reader.problems(lines), key=lambda problem: not problem.skips):
            self.problems.append(_problem_item(problem))
            yield
        nobody = "" if self.characters else _("Nobody in it can be imported.")
        self.refusal = reader.refusal() or nobody or lack_of_room(self._columns.state, newcomers)

    def _is_bestiary(self) -> bool:
        """Returns whether these are the stat blocks of more kinds of foe than any table would seat."""
        foes = {one.name for one in self.characters if not is_hero(one, None)}
        columns = filter(None, map(self._columns.by_id.get, self._reader.meanings))
        fights = any(one.field is ATTACKS or (one.part and one.kind != "score") for one in columns)
        # An exported roster says who is away, and is the table itself.
        return len(foes) > _MOST_FOES_SEATED and fights and "away" not in self._reader.meanings

    def summary(self) -> str:
        counted = ((wording, self._counts[fate]) for fate, wording in _COUNTED.items())
        return " · ".join(_(wording).format(count=count) for wording, count in counted if count)

    def _entry_item(self, line: Line, character: Character, entries: Entries) -> Item:
        if not entries.claim(character):
            item = self._item(replace(line, character=None), None)
            return replace(item, detail=_("The library takes the first of each name."))
        entry = entries.named_like(character)
        return self._item(line, entry.stand_in(self._columns.state) if entry else None)

    def _item(self, line: Line, before: Combatant | None) -> Item:
        mark = letters(line.index) if self._layout.by_column else str(line.index + 1)
        item, fate = Item(mark, line.name), _SKIPPED
        if character := line.character:
            try:
                after = (
                    self._sheets.updated(before, character) if before else self._sheets.newcomer(character)
                )
            except FieldError as error:
                item, fate = replace(item, detail=error.message), _UPDATED
            else:
                fate = _NEW if not before else _UNCHANGED if after == before else _UPDATED
                detail = self._changes(before, after) if before else self._described(after, character)
                item = Item(mark, character.label, detail, hero=after.hero)
        self._counts[fate] += 1
        return replace(item, outcome=_(fate), tone=_TONES[fate])

    def _described(self, after: Combatant, character: Character) -> str:
        parts = [player_of(after), _("hidden") if after.hidden else ""]
        for track in self._columns.game.tracks:
            maximum = self._columns.game.maximum(self._columns.state, after, track.id)
            now = track.reading(maximum - character.lost.get(track.id, 0), maximum)
            parts.append(f"{say(track.label)} {number(now)} / {maximum}")
        return " · ".join(filter(None, parts))

    def _changes(self, before: Combatant, after: Combatant) -> str:
        changes = []
        for column in self._columns.by_id.values() if after != before else ():
            old, new = (column.held_by(one) for one in (before, after))
            if old != new:
                in_numbers = type(old) is int and type(new) is int
                changes.append(
                    f"{column.title} {number(old)} → {number(new)}" if in_numbers else column.title
                )
        return ", ".join(changes)


def _problem_item(problem: Problem) -> Item:
    return Item(problem.where, problem.text, tone="bad" if problem.skips else "accent")
