"""The columns that a game's roster can have, from the fields that it declares."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from tableside.exchange.roster.spellings import (
    HEALTH,
    MAXIMUM,
    NAME_HEADERS,
    NOW,
    PLAIN_VALUE,
    SHARED,
    SYNONYMS,
    folded,
    listed,
    spelt,
)
from tableside.exchange.roster.values import rated
from tableside.i18n import N_, _, wordings
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Field, Number, Picture, Ratings, Scores, Toggle, Words
from tableside.table.core.game import Track
from tableside.table.core.limits import LARGEST_NUMBER
from tableside.table.core.messages import say
from tableside.table.core.state import State
from tableside.table.core.story_fields import BELONGINGS, NOTES
from tableside.table.people.prepared_rolls import SHARED_FIELDS
from tableside.table.people.refills import REFILLS
from tableside.table.people.sheets import PLAYER, player_of

TO_NOTES, IGNORED = "?notes", "?ignored"
ENTRY = "?entry"
"""A suffix to a column's id, for a header that names one entry of that list, as in "Skill: Knives"."""
NOT_HERO = "?foe"
"""The meaning of a column that says yes for a non-player character."""
ALL_SCORES = "?scores"
"""A suffix to the key of a set of scores, for a column that lists them, as in "STR 3, DEX 4"."""

Kind = Literal["name", "number", "trait", "sheet", "score", "current", "wound"]

_NAME = Words("name", N_("Name"))
_NUMBER = Number("number", N_("Look-alike number"), low=0, high=99_999)
_TRAITS = (
    Words("alias", N_("Alias")),
    Toggle("hero", N_("Player character")),
    Toggle("real_dice", N_("Rolls real dice")),
    Toggle("hidden", N_("Hidden")),
    Toggle("away", N_("Away")),
    Ratings("counters", N_("Counters"), low=-LARGEST_NUMBER, high=LARGEST_NUMBER),
)
_NOW = N_("{resistance} now")
_ASIDE = re.compile(r"([^(\[]+)[(\[](.+)[)\]]")
_LONGEST_HEADER = 250


@dataclass(frozen=True)
class Column:
    id: str
    kind: Kind
    title: str
    field: Field
    names: Sequence[str]
    """Its title in every language."""
    spellings: Sequence[str]
    part: str = ""
    """The score or the track."""

    @property
    def in_play(self) -> bool:
        """Returns whether the column comes from play, and so is exported but left out of a blank template."""
        return self.kind in ("number", "current", "wound") or self.id == "away"

    def held_by(self, combatant: Combatant) -> Any:
        """Returns a combatant's value in this column.

        That is None for what was never typed in, and for what is kept in other records.
        """
        if self.kind == "score":
            return combatant.sheet.get(self.field.key, {}).get(self.part)
        if self.kind == "sheet":
            return player_of(combatant) if self.field is PLAYER else combatant.sheet.get(self.field.key)
        return None if self.kind in ("current", "wound") else getattr(combatant, self.field.key)


class Columns:
    """A game's columns, and what a header means among them.

    A meaning is a column's id, with or without ENTRY, or a key with ALL_SCORES,
    or else TO_NOTES, IGNORED or NOT_HERO.
    """

    def __init__(self, state: State) -> None:
        self.state, self.game = state, state.game
        self.score_sets = {
            field.key + ALL_SCORES: field
            for field in self.game.stored_fields(state)
            if isinstance(field, Scores)
        }
        self.by_id = {column.id: column for column in self._declared()}
        self.has_notes = f"sheet.{NOTES.key}" in self.by_id
        self._known: dict[str, str] = {}
        columns = self.by_id.values()
        titled = [(column.id, column.names) for column in columns]
        for id, words in (*titled, *((column.id, [*column.spellings, column.id]) for column in columns)):
            for word in filter(None, map(folded, words)):
                self._known.setdefault(word, id)

    def meaning(self, header: str) -> str:
        if len(header) > _LONGEST_HEADER:
            return TO_NOTES
        before, _colon, entry = header.partition(":")
        if entry.strip() and (listing := self._listing(before)):
            return listing + ENTRY
        if found := self._known.get(folded(header)):
            return found
        if aside := _ASIDE.fullmatch(header.strip()):
            first, second = (self._known.get(folded(part)) for part in aside.groups())
            if first and first == second:
                return first
        return TO_NOTES

    def any_meaning(self, header: str) -> str:
        """Returns what a header means, or else what it probably means."""
        return self.likely_meaning(header) if (meaning := self.meaning(header)) == TO_NOTES else meaning

    def likely_meaning(self, header: str) -> str:
        """Returns what a header probably means, where it is none of the game's own words."""
        word = folded(header)
        is_name = word in NAME_HEADERS or word.removesuffix("name").removeprefix("name") in NAME_HEADERS
        return "name" if is_name else self._likely.get(word, TO_NOTES)

    @cached_property
    def _likely(self) -> dict[str, str]:
        likely, sets = dict[str, str](), dict[str, str]()
        for meaning, field in self.score_sets.items():
            sets |= dict.fromkeys(map(folded, [*wordings(field.label), *self._spelt(field.key)]), meaning)
        for words in map(listed, SYNONYMS):
            if id := _first_known(sets | self._known, words):
                likely |= dict.fromkeys(words, id)
        if id := _first_known(self._known, listed(HEALTH)) or self._first_resistance():
            health = listed(HEALTH)
            likely |= dict.fromkeys([*health, *_qualified(health, MAXIMUM)], id)
            if (now := f"now.{self.by_id[id].part}") in self.by_id:
                likely |= dict.fromkeys(_qualified(health, NOW), now)
        for word, id in (*likely.items(), *self._known.items()):
            if id in self.by_id and isinstance(self.by_id[id].field, Number):
                likely |= dict.fromkeys(_qualified([word], PLAIN_VALUE), id)
        return {folded(word): meaning for word, meaning in likely.items()} | sets

    def _first_resistance(self) -> str:
        """Returns the column of the first resistance that lasts: its maximum, unless that is derived."""
        lasting = (track.id for track in self.game.tracks if not track.id.startswith("temp"))
        ids = (id for track in lasting for id in (f"sheet.{track}", f"now.{track}"))
        return next(filter(self.by_id.__contains__, ids), "")

    def score_named(self, field: Scores, name: str) -> Column | None:
        for id in field.names:
            column = self.by_id[f"{field.key}.{id}"]
            if folded(name) in map(folded, (*column.names, *column.spellings)):
                return column
        return None

    def meanings(self, headers: Sequence[str]) -> list[str]:
        """Returns the meaning of each header.

        Only entries can share a meaning: a second column of another kind goes to the notes.
        """
        found: list[str] = []
        for meaning in map(self.meaning, headers):
            found.append(TO_NOTES if meaning in self.by_id and meaning in found else meaning)
        return found

    def header(self, column: Column) -> str:
        """Returns a column's short name or title, or its id where two columns have that title."""
        short = self.game.short_names.get(column.part, "") if column.kind == "score" else ""
        return next((one for one in (short, column.title) if self.meaning(one) == column.id), column.id)

    def titles(self) -> dict[str, str]:
        """Returns the title of every meaning, as the GM chooses among them."""
        titles = {TO_NOTES: _("Add to the notes")} if self.has_notes else {}
        titles[IGNORED] = _("Leave out")
        for column in self.by_id.values():
            titles[column.id] = column.title
            if rated(column.field):
                titles[column.id + ENTRY] = _("One of: {list}").format(list=column.title)
            elif column.id == "hero":
                titles[NOT_HERO] = _("Non-player character")
        return titles | {meaning: _(field.label) for meaning, field in self.score_sets.items()}

    def _listing(self, words: str) -> str:
        for word in (words, f"{words}s"):
            if (id := self._known.get(folded(word))) and rated(self.by_id[id].field):
                return id
        return ""

    def _spelt(self, key: str) -> list[str]:
        return [key, *spelt(self.game.spellings, key), *spelt(SHARED, key)]

    def _plain(self, id: str, kind: Kind, field: Field) -> Column:
        return Column(id, kind, _(field.label), field, wordings(field.label), self._spelt(field.key))

    def _declared(self) -> Iterator[Column]:
        yield self._plain("name", "name", _NAME)
        fields = (PLAYER, *self.game.stored_fields(self.state), BELONGINGS, REFILLS, *SHARED_FIELDS)
        tracks = {track.id: track for track in self.game.tracks}
        for field in fields:
            if isinstance(field, Scores):
                yield from self._scores(field)
            elif isinstance(field, Number) and field.key in tracks:
                names = [*wordings(field.label), *self._track_names(tracks[field.key])]
                spellings = [*names, *_qualified(names, MAXIMUM)]
                yield Column(
                    f"sheet.{field.key}", "sheet", _(field.label), field, names[:1], spellings, field.key
                )
            elif not isinstance(field, Picture):
                yield self._plain(f"sheet.{field.key}", "sheet", field)
        yield from (self._plain(field.key, "trait", field) for field in _TRAITS)
        labels = {field.key: wordings(field.label) for field in fields}
        yield from (self._current(track, labels.get(track.id, [])) for track in tracks.values())
        yield from (self._plain(f"wound.{field.key}", "wound", field) for field in self.game.wound_fields)
        yield self._plain("number", "number", _NUMBER)

    def _scores(self, field: Scores) -> Iterator[Column]:
        score = Number(field.key, "", low=field.low, high=field.high)
        for id, name in field.names.items():
            # A score's name is translated already; its id is the English word.
            names = [name, *wordings(id.capitalize())]
            yield Column(f"{field.key}.{id}", "score", name, score, names, self._spelt(id), id)

    def _track_names(self, track: Track) -> list[str]:
        return [say(track.label), *wordings(track.id.capitalize()), *self._spelt(track.id)]

    def _current(self, track: Track, labels: Sequence[str]) -> Column:
        names = [*labels, *self._track_names(track)]
        titles = [wording.format(resistance=name) for wording in wordings(_NOW) for name in names]
        title = _(_NOW).format(resistance=say(track.label))
        left = Number(track.id, "", low=-LARGEST_NUMBER, high=LARGEST_NUMBER)
        # The bare name means this column only where the maximum is derived, and so has no column.
        return Column(
            f"now.{track.id}", "current", title, left, titles, [*_qualified(names, NOW), *names], track.id
        )


def _first_known(known: Mapping[str, str], words: Sequence[str]) -> str:
    return next(filter(None, map(known.get, map(folded, words))), "")


def _qualified(names: Sequence[str], words: Sequence[str]) -> list[str]:
    return [both for name in names for word in words for both in (name + word, word + name)]
