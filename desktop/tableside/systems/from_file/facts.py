"""The names that a formula can read of one person, and their values."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from tableside.formulas import RESERVED, Formula, Scope, in_order, rows_key
from tableside.formulas.grammar import DICE
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.shapes import Part, Written
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, State

SCORES = "scores"
VICTIM = "victim_"
_OF_THE_APP = frozenset(
    {
        *("hero", "down", "score", "total", "target", "rank", "passed", "won", "lost", "opposed"),
        *("amount", "before", "left", "excess", "maximum"),
    }
)
_OF_EVERY_SHEET = frozenset(
    {
        *(SCORES, "name", "alias", "player", "real_dice", "current", "counters", "portrait", "notes"),
        *(one.key for one in table.IN_EVERY_GAME),
    }
)

_Read = Callable[[State, Combatant, bool], int | None]
"""Gives a value from the campaign, truly or as the players know it, or None where the sheet has none."""


@dataclass(frozen=True)
class _Fact:
    read: _Read = lambda state, one, shown: None
    otherwise: Callable[[Scope], int] = lambda scope: 0
    needs: Collection[str] = ()
    changes: bool = False
    """Conditions can raise and lower it."""
    in_play: bool = False
    """It follows from play, and not from the sheet alone."""


def rule_key(id: str) -> str:
    return f"rule_{id}"


def entry_name(listed: str, entry: str) -> str:
    return f"{listed}_{entry}"


def folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def check_free(key: str, name: str, taken: Collection[str]) -> None:
    """Raises GameFileError unless formulas could tell a new name from all others."""
    if name in RESERVED or name.startswith(VICTIM) or re.fullmatch(DICE, name):
        raise GameFileError(
            key, _("“{name}” means something else in a formula. Choose another id.").format(name=name)
        )
    if name in taken:
        raise GameFileError(key, _("The id “{name}” is taken. Choose another.").format(name=name))


def _whole(value: Any) -> int | None:
    return value if type(value) is int else None


def _constant(value: int) -> Callable[[Scope], int]:
    return lambda scope: value


class Facts:
    """Raises GameFileError for a name that is unknown or taken, and for a circle."""

    def __init__(self, document: Document) -> None:
        game = document.description
        self._game, self._facts, self._taken = game, dict[str, _Fact](), {*_OF_THE_APP, *_OF_EVERY_SHEET}
        self.tables: Scope = {}
        for id, rows in game.tables.items():
            self._take(f"tables.{id}", id)
            if len({row[0] for row in rows}) < len(rows):
                raise GameFileError(f"tables.{id}", _("Two rows begin with the same number."))
            self.tables[rows_key(id)] = tuple(zip(*sorted(rows), strict=True))
        self.conditions = {id: document.word(one.title) for id, one in game.conditions.items()}
        self._entries = {
            id: {
                folded(name): entry_name(id, entry.id)
                for entry in listed.entries.values()
                for name in document.spelt(entry.spellings, entry.id, entry.title).split(",")
            }
            for id, listed in game.lists.items()
        }
        self._written: list[tuple[Written, Formula, Collection[str]]] = []
        self._add_sheet(game)
        self._add_play(game)
        self.names = frozenset(name for name in self._facts if " " not in name)
        for written, formula, more in self._written:
            self.check(written.key, formula, {*self.names, *more})
        with at("derived"):
            self._order = in_order({name: one.needs for name, one in self._facts.items()})
        self._needed = lru_cache(maxsize=256)(self._all_needed)
        self._worked_out = lru_cache(maxsize=1024)(self._work_out)
        for one in game.resistances.values():
            if live := [
                name for name in self._needed(frozenset([f"{one.id} base"])) if self._facts[name].in_play
            ]:
                problem = _("A maximum follows from the sheet alone, so it cannot use “{name}”.")
                raise GameFileError(one.key, problem.format(name=live[0]))
        for condition in game.conditions.values():
            for name in condition.changes:
                if name in self.names and name not in (*game.scores, *game.numbers):
                    raise GameFileError(
                        f"{condition.key}.changes.{name}", _("A condition changes only scores and numbers.")
                    )
                check_known(f"{condition.key}.changes", name, [*game.scores, *game.numbers])

    @property
    def taken(self) -> Collection[str]:
        """The names that a roll cannot give to anything of its own."""
        return {*self._facts, *self._game.tables}

    def is_free(self, name: str) -> bool:
        return name not in self._taken

    def formula(self, written: Written, more: Collection[str] = ()) -> Formula:
        """Returns a formula without dice, of a person's names and `more`."""
        with at(written.key):
            formula = Formula(written.text)
        self.check(written.key, formula, {*self.names, *more})
        return formula

    def check(
        self, key: str, formula: Formula, numbers: Collection[str], pools: Collection[str] = ()
    ) -> None:
        """Raises GameFileError unless a formula reads only these numbers, and the dice of these pools."""
        if any(name not in pools for name in formula.dice):
            raise GameFileError(key, _("No dice are rolled here. Name a pool of the roll, or use a number."))
        for name in sorted(one for one in formula.numbers if one not in pools and one not in numbers):
            check_known(key, name, sorted({*numbers, *(one for one in pools if "#" not in one)}))
        for reading in formula.readings:
            if reading.pool not in pools:
                raise GameFileError(key, _("“{name}” is not a pool of dice.").format(name=reading.pool))
        for name in sorted(formula.tables):
            check_known(key, name, self._game.tables)

    def of(
        self, state: State, one: Combatant, names: Iterable[str], shown: bool = False, plain: bool = False
    ) -> dict[str, int]:
        """Returns these values, truly or as the players know them. `plain` leaves conditions out."""
        wanted, changes = frozenset(names), {} if plain else self._changes(state, one, shown)
        read = tuple([self._facts[name].read(state, one, shown) for name in self._needed(wanted)])
        scope = self._worked_out(wanted, read, tuple(changes.items()))
        return {
            name: scope[name] if name in scope else self._free_entry(one, name) for name in sorted(wanted)
        }

    def _work_out(
        self, wanted: frozenset[str], read: tuple[int | None, ...], changes: tuple[tuple[str, int], ...]
    ) -> Mapping[str, int]:
        """Returns the wanted values, from what was read for each of those that they need."""
        scope, changed = dict(self.tables), dict(changes)
        for name, value in zip(self._needed(wanted), read, strict=True):
            fact = self._facts[name]
            scope[name] = (fact.otherwise(scope) if value is None else value) + changed.get(
                name, 0
            ) * fact.changes
        return {name: scope[name] for name in wanted if name in scope}

    def value(self, state: State, one: Combatant, formula: Formula | None, shown: bool = False) -> int:
        return formula.value(self.tables | self.of(state, one, formula.names, shown)) if formula else 0

    def read_resistances(self, names: Iterable[str]) -> bool:
        """Returns whether any of these values follows from how a resistance stands."""
        return not self._game.resistances.keys().isdisjoint(self._needed(frozenset(names)))

    def at_work(self, state: State, one: Combatant, names: Iterable[str]) -> list[table.Text]:
        """Returns the conditions that go into these values now."""
        game, needed = self._game, set(self._needed(frozenset(names)))
        behind = (id for id, each in game.conditions.items() if id in needed or needed & each.changes.keys())
        return [self.conditions[id] for id in behind if self.held(state, one.id, id)]

    def are_in_sight(self, names: Iterable[str]) -> bool:
        """Returns whether these values follow only from conditions, which show on a foe as on a hero."""
        game = self._game
        return {*self._needed(frozenset(names))} <= {*game.conditions, *game.derived, "down"}

    def maximum(self, state: State, one: Combatant, resistance: str) -> int:
        name = f"{resistance} base"
        return min(max(self.of(state, one, [name], plain=True)[name], 1), table.MOST_DAMAGE)

    def entry_on_sheet(self, listed: str, typed: str) -> str:
        """Returns the name for an entry of a list as a sheet has it, which may be one of the file's."""
        return self._entries[listed].get(folded(typed)) or f"{listed}:{typed}"

    def _free_entry(self, one: Combatant, name: str) -> int:
        listed, _colon, typed = name.partition(":")
        if listed not in self._game.lists:
            return 0
        found = (
            value for each, value in one.sheet.get(listed, {}).items() if each.casefold() == typed.casefold()
        )
        return int(next(found, self._game.lists[listed].default))

    def _all_needed(self, names: frozenset[str]) -> list[str]:
        needed = set(names)
        for name in reversed(self._order):
            needed.update(self._facts[name].needs if name in needed else ())
        return [name for name in self._order if name in needed]

    def _changes(self, state: State, one: Combatant, shown: bool) -> Mapping[str, int]:
        changes: dict[str, int] = {}
        if known := [each for each in state.of(table.Condition, one.id) if not (shown and each.secret)]:
            named = (each for each in self._game.conditions.values() if each.changes)
            held = [each.changes for each in named if self._holds(each.id, state, one, shown)]
            for name, by in (
                pair for each in (*held, *(own.changes for own in known)) for pair in each.items()
            ):
                changes[name] = changes.get(name, 0) + by
        return changes

    def held(self, state: State, who: str, id: str) -> list[table.Condition]:
        """Returns someone's conditions that are this one of the file's, named in whatever language."""
        own = state.of(table.Condition, who)
        names = table.names_of(self.conditions[id]) if own else set()
        return [each for each in own if not names.isdisjoint(table.names_of(each.label))]

    def _holds(self, id: str, state: State, one: Combatant, shown: bool) -> int:
        return int(any(not (shown and each.secret) for each in self.held(state, one.id, id)))

    def _take(self, key: str, name: str) -> None:
        check_free(key, name, self._taken)
        self._taken.add(name)

    def _add(self, part: Part, fact: _Fact, name: str = "") -> None:
        self._take(part.key, name or part.id)
        self._facts[name or part.id] = fact

    def _by_formula(self, written: Written | None, default: int = 0) -> dict[str, Any]:
        if written is None:
            return {"otherwise": _constant(default)}
        with at(written.key):
            formula = Formula(written.text)
        self._written.append((written, formula, ()))
        return {"otherwise": formula.value, "needs": formula.names}

    def _add_sheet(self, game: format.Description) -> None:
        def on_sheet(key: str) -> _Read:
            return lambda state, one, shown: _whole(one.sheet.get(key))

        def score(id: str) -> _Read:
            return lambda state, one, shown: _whole(one.sheet.get(SCORES, {}).get(id))

        def entry(listed: str, name: str) -> _Read:
            return lambda state, one, shown: next(
                (
                    n
                    for typed, n in one.sheet.get(listed, {}).items()
                    if self.entry_on_sheet(listed, typed) == name
                ),
                None,
            )

        def house_rule(id: str) -> _Read:
            return lambda state, one, shown: int(table.house_rules(state)[rule_key(id)])

        for own in game.scores.values():
            self._add(own, _Fact(score(own.id), _constant(own.default), changes=True))
        self._add_modifiers(game)
        for number in (*game.numbers.values(), *game.counters.values()):
            self._add(
                number,
                _Fact(on_sheet(number.id), _constant(number.default), changes=number.id in game.numbers),
            )
        for part in (*game.lists.values(), *game.texts.values()):
            self._take(part.key, part.id)
        for listed in game.lists.values():
            for each in listed.entries.values():
                name = entry_name(listed.id, each.id)
                self._add(
                    each,
                    _Fact(entry(listed.id, name), **self._by_formula(each.default, listed.default)),
                    name,
                )
        for derived in game.derived.values():
            self._add(derived, _Fact(**self._by_formula(derived.formula)))
        for rule in game.house_rules.values():
            self._add(rule, _Fact(house_rule(rule.id)))
        for one in game.resistances.values():
            if one.maximum and one.default:
                raise GameFileError(
                    one.key, _("Give either “{one}” or “{other}”.").format(one="default", other="maximum")
                )
            typed: dict[str, Any] = {} if one.maximum else {"read": on_sheet(one.id)}
            self._facts[f"{one.id} base"] = _Fact(**typed, **self._by_formula(one.maximum or one.default, 10))
        self._facts["hero"] = _Fact(lambda state, one, shown: int(one.hero))

    def _add_modifiers(self, game: format.Description) -> None:
        if (written := game.score_modifier) is None:
            return
        with at(written.key):
            formula = Formula(written.text)
        self._written.append((written, formula, ["score"]))

        def of_score(id: str, scope: Scope) -> int:
            return formula.value(scope | {"score": scope[id]})

        for one in game.scores.values():
            fact = _Fact(otherwise=partial(of_score, one.id), needs={*formula.names, one.id})
            self._add(one, fact, f"{one.id}_modifier")

    def _add_play(self, game: format.Description) -> None:
        def most(id: str) -> _Read:
            return lambda state, one, shown: table.maximum(state, one, id, shown)

        def now(part: format.Resistance) -> _Read:
            def read(state: State, one: Combatant, shown: bool) -> int:
                left = table.resistance(state, one, part.id, shown)
                return table.maximum(state, one, part.id, shown) - left if part.counts == "up" else left

            return read

        for one in game.resistances.values():
            self._add(one, _Fact(now(one), in_play=True))
            self._add(one, _Fact(most(one.id), in_play=True), f"{one.id}_maximum")
        for condition in game.conditions.values():
            self._add(condition, _Fact(partial(self._holds, condition.id), in_play=True))
        self._facts["down"] = _Fact(
            lambda state, one, shown: int(table.is_down(state, one.id, shown)), in_play=True
        )
