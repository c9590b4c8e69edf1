"""One roll of a game file as arithmetic: from the numbers and the dice to an outcome, and its exact odds."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple, TypeVar

from tableside.dice import Throw
from tableside.formulas import FALLEN, Budget, Formula, Pool, PoolRule, Procedure, Scope, faces_key
from tableside.i18n import _
from tableside.systems.from_file import format
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.errors import GameFileError, at, check_known
from tableside.systems.from_file.facts import VICTIM, Facts, check_free
from tableside.systems.from_file.rolls.choices import ChoiceSet, text_key
from tableside.systems.from_file.rolls.effects import Effects
from tableside.systems.from_file.shapes import Written
from tableside.table import for_games as table

K = TypeVar("K", bound=Hashable)
Inputs = tuple[tuple[str, Any], ...]
"""All that one side brings to the roll, by name."""
TOTAL, TARGET, OPPOSED = "total", "target", "opposed"
_MOST_POOLS, _TRIED_FALLS = 12, 30
_AFTER_THE_DICE = ("rank", "passed", "won", "lost")


@dataclass(frozen=True)
class Played:
    """One side's roll, as far as its dice have fallen."""

    scope: Scope
    pools: Mapping[str, Pool]
    """Those that have been called for."""
    is_complete: bool
    marked: bool | None
    """The GM has said pass or fail in place of the dice."""


class WithEffects(NamedTuple):
    procedure: Procedure
    read: set[str]
    """The keys of what effects read of the dice and the values."""
    later: set[str]
    """The facts that only effects read."""


def _ranks(outcomes: Mapping[str, format.Outcome]) -> dict[str, int]:
    """Returns each outcome's rank. With none given, they go from the best to the one that fails."""
    given = {id: one.rank for id, one in outcomes.items() if one.rank is not None}
    if not given:
        return {id: (len(outcomes) - 1 - place) or (-1 if place else 1) for place, id in enumerate(outcomes)}
    for id, one in outcomes.items():
        if id not in given:
            raise GameFileError(f"{one.key}.rank", _("Once one outcome has a rank, they all need one."))
        if list(given.values()).count(given[id]) > 1:
            raise GameFileError(f"{one.key}.rank", _("Another outcome has this rank too."))
    return given


class Mechanic:
    """Raises GameFileError for whatever is wrong in the roll's part of the file."""

    def __init__(self, document: Document, facts: Facts, spec: format.Roll) -> None:
        game = document.description
        self.spec, self.facts, self.choices = spec, facts, ChoiceSet(document, facts, spec.choices)
        self.stamp = document.stamp("rolls", spec.id)
        self.steps = {id: one for id, one in game.afterwards.items() if spec.id in one.rolls}
        self._check_names()
        for id in spec.shows:
            check_known(f"{spec.key}.shows", id, spec.values)
            document.word(format.title_of(id))
        self._formulas: list[tuple[str, Formula]] = []
        self._own_dice: dict[str, PoolRule] = {}
        self._pools = {id: self._pool(one) for id, one in spec.pools.items()}
        self._values = {id: self._formula(one) for id, one in spec.values.items()}
        self._values |= {
            name: self._formula(one) for name, one in ((TOTAL, spec.total), (TARGET, spec.target)) if one
        }
        if self.choices.target and not spec.target and self.choices.target.id != TARGET:
            self._values[TARGET] = Formula(self.choices.target.id)
        self.has_total, self.has_target = bool(spec.total), bool(spec.target or self.choices.target)
        self._add_outcomes(document)
        self._shift, self._at_most = (one and self._formula(one) for one in (spec.shift, spec.at_most))
        before_the_outcome = len(self._formulas)
        self.compare = [self._formula(one) for one in (spec.opposed.compare if spec.opposed else ())]
        self._for_the_odds = [formula for _key, formula in self._formulas]
        self.compares_outcomes = any(one.names & {"rank", "passed", TARGET} for one in self.compare)
        self.step_tests = {id: one.when and self._formula(one.when) for id, one in self.steps.items()}
        read = {name for _key, formula in self._formulas[:before_the_outcome] for name in formula.names}
        chosen = {id: PoolRule(chosen=text_key(id)) for id in self.choices.dice if id in read}
        self._pools = chosen | self._pools
        self.thrown_choices = [spec.choices[id] for id in chosen]
        later = {id: spec.choices[id] for id in self.choices.dice if id not in chosen}
        self.effects = {
            id: Effects(one.effects, game, later, spec.victim) for id, one in spec.outcomes.items()
        }
        self.opposed_effects = Effects(spec.opposed.effects if spec.opposed else (), game, later, spec.victim)
        self.step_effects = {id: Effects(one.effects, game) for id, one in self.steps.items()}
        self._check_formulas(before_the_outcome)
        self._build_procedures()
        self.played, self.bonus = lru_cache(maxsize=512)(self._played), lru_cache(maxsize=256)(self._bonus)
        self.possible = lru_cache(maxsize=256)(self._possible)

    def _check_names(self) -> None:
        spec, taken = self.spec, {*self.facts.taken, TOTAL, OPPOSED, *_AFTER_THE_DICE}
        named = [*spec.choices.values(), *spec.pools.values(), *self.steps.values()]
        for key, id in (
            *((one.key, one.id) for one in named),
            *((one.key, id) for id, one in spec.values.items()),
        ):
            is_the_target = self.choices.target and key == self.choices.target.key and not spec.target
            check_free(key, id, taken if is_the_target else {*taken, TARGET})
            taken.add(id)

    def _formula(self, written: Written) -> Formula:
        with at(written.key):
            formula = Formula(written.text, written.key)
            self._formulas.append((written.key, formula))
            self._own_dice |= {name: PoolRule.written(text) for name, text in formula.dice.items()}
        return formula

    def _pool(self, spec: format.Pool) -> PoolRule:
        formulas = {key: getattr(spec, key) for key in ("count", "sides", "keep_highest", "keep_lowest")}
        ways = [key for key in ("dice", "sides", "faces") if getattr(spec, key)]
        if len(ways) != 1 or (spec.dice and (spec.explodes or any(formulas.values()))):
            raise GameFileError(spec.key, _("A pool has “dice” alone, or else either “sides” or “faces”."))
        if spec.faces and spec.explodes:
            raise GameFileError(
                spec.key, _("Give either “{one}” or “{other}”.").format(one="faces", other="explodes")
            )
        with at(f"{spec.key}.dice"):
            if spec.dice:
                return PoolRule.written(spec.dice)
        built: dict[str, Any] = {key: self._formula(one) for key, one in formulas.items() if one}
        return PoolRule(**built, explodes=spec.explodes, faces=spec.faces)

    def _add_outcomes(self, document: Document) -> None:
        specs, ranks = self.spec.outcomes, _ranks(self.spec.outcomes)
        for place, one in enumerate(specs.values(), 1):
            if place == len(specs) and one.when:
                problem = _("The last outcome is what counts otherwise, so it takes no “when”.")
                raise GameFileError(f"{one.key}.when", problem)
            if place < len(specs) and not one.when:
                raise GameFileError(f"{one.key}.when", _("Every outcome but the last needs a “when”."))
        outcomes = {
            id: table.Outcome(
                id, document.word(one.title), ranks[id], document.typed(one.title, one.words), one.critical
            )
            for id, one in specs.items()
        }
        self.outcomes = sorted(outcomes.values(), key=lambda one: one.rank)
        places = {one.id: place for place, one in enumerate(self.outcomes)}
        *tested, last = specs.values()
        self._tests = [(self._formula(one.when).value, places[one.id]) for one in tested if one.when]
        self._otherwise = places[last.id]

    def _check_formulas(self, before_the_outcome: int) -> None:
        spec, facts = self.spec, self.facts
        self._pools |= self._own_dice
        if len(self._pools) > _MOST_POOLS:
            raise GameFileError(
                spec.key, _("A roll throws at most {most} pools of dice.").format(most=_MOST_POOLS)
            )
        has_victim = bool(spec.victim or spec.opposed)
        numbers = {
            *facts.names,
            *self._values,
            *self.steps,
            OPPOSED,
            *(spec.choices.keys() - {*self.choices.dice}),
        }
        numbers |= {VICTIM + name for name in facts.names if has_victim}
        for place, (key, formula) in enumerate(self._formulas):
            facts.check(
                key if key.startswith(spec.key) else f"{key} ({spec.key})",
                formula,
                {*numbers, *_AFTER_THE_DICE} if place >= before_the_outcome else numbers,
                self._pools,
            )
        lists = [*self.effects.values(), self.opposed_effects, *self.step_effects.values()]
        for effects in lists:
            effects.check(facts, {*numbers, *_AFTER_THE_DICE}, self._pools, has_victim)
        self._formulas += [pair for effects in lists for pair in effects.formulas]
        for key, reading in ((key, one) for key, formula in self._formulas for one in formula.readings):
            if not self._pools[reading.pool].shows_faces(reading.by_position):
                raise GameFileError(key, _("Only the sum of these dice can be read, and not each die."))
        names = {name for _key, one in self._formulas for name in one.names}.union(
            *(one.names for one in lists)
        )
        self.own_names = names & facts.names
        self.victim_names = {name.removeprefix(VICTIM) for name in names if name.startswith(VICTIM)}
        deciding = {name for _key, one in self._formulas[:before_the_outcome] for name in one.names}
        self.deciding = deciding & facts.names
        """The roller's own names that go into the outcome."""

    def _build_procedures(self) -> None:
        spec = self.spec
        inner = {*self._values.values(), *(one for rule in self._pools.values() for one in rule.formulas)}
        deciding = [formula for formula in self._for_the_odds if formula not in inner]
        deciding += [Formula(name) for name in (TOTAL, TARGET) if name in self._values]
        self._deciding = deciding
        last = deciding, [formula for _key, formula in self._formulas[len(self._for_the_odds) :]]
        with at(spec.key):
            self.procedure = self._against_a_rival = Procedure(self._values, self._pools, *last)
        reach = self.procedure.reach
        self.in_total = [name for name in self.procedure.pools if not self.has_total or name in reach[TOTAL]]
        """The pools whose dice stand beside the total."""
        numbers = set[str]().union(*(reach.get(name, ()) for name in (TOTAL, *self._pools)))
        self.shows_of_victim = {name.removeprefix(VICTIM) for name in numbers if name.startswith(VICTIM)}
        """The victim's names that the total or the dice tell something of."""
        self.target_is_victims = any(name.startswith(VICTIM) for name in reach.get(TARGET, ()))
        if spec.opposed and not self.compare:
            if not (self.has_total and self.has_target) or TARGET in numbers:
                problem = _(
                    "Without “compare”, the rival's total is the target. "
                    "That takes a “target”, and a “total” that does not depend on it."
                )
                raise GameFileError(spec.opposed.key, problem)
            own = {name: one for name, one in self._values.items() if name != TARGET}
            self._against_a_rival = Procedure(own, self._pools, *last)

    def _procedure(self, scope: Scope) -> Procedure:
        return self._against_a_rival if scope[OPPOSED] else self.procedure

    def _played(self, inputs: Inputs, throws: tuple[tuple[str, Throw], ...]) -> Played:
        scope, thrown, pools = self.facts.tables | dict(inputs), dict(throws), {}
        marked = next((one.ruled for one in thrown.values() if one.ruled is not None), None)

        def fall(name: str, pool: Pool | None) -> tuple[int, tuple[int, ...]] | None:
            if pool is None or (marked is not None and name not in thrown):
                return 0, ()
            pools[name] = pool
            found = thrown.get(name)
            return fall_of(found) if found else None

        return Played(scope, pools, self._procedure(scope).run(scope, fall), marked)

    def _possible(self, inputs: Inputs) -> dict[str, tuple[Pool, bool]]:
        """Returns the pools that a roll may throw, each with whether that depends on how others fall.

        It tries the lowest fall, the highest and a few between, since all of them can be too many.
        """
        fallen: dict[str, tuple[int, tuple[int, ...]]] = dict(dict(inputs).get(FALLEN, ()))
        rng = Random(0)
        found: dict[str, list[Pool | None]] = {name: [] for name in self.procedure.pools}

        def fall(way: int, name: str, pool: Pool | None) -> tuple[int, tuple[int, ...]]:
            found[name].append(pool)
            if name in fallen or pool is None:
                return fallen.get(name, (0, ()))
            if way < 2:
                return pool.extreme(bool(way))
            return fall_of(table.Ask("", pool.notation, faces=pool.own_faces).read("", rng))

        for way in range(_TRIED_FALLS if any(map(self.procedure.is_later, found)) else 1):
            scope = self.facts.tables | dict(inputs)
            self._procedure(scope).run(scope, partial(fall, way))
        return {
            name: (max(thrown, key=lambda pool: pool.count), len(set(pools)) > 1)
            for name, pools in found.items()
            if (thrown := list(filter(None, pools)))
        }

    def _bonus(self, inputs: Inputs) -> int | None:
        """Returns what the total adds to the dice, if that is the same for their lowest and highest fall."""

        def added(highest: bool) -> int:
            scope = self.facts.tables | dict(inputs)
            self._procedure(scope).run(scope, lambda name, pool: pool.extreme(highest) if pool else (0, ()))
            return int(scope[TOTAL] - sum(scope[name] for name in self.in_total))

        return bonus if self.has_total and (bonus := added(False)) == added(True) else None

    def place(self, scope: Scope) -> int:
        """Returns which of the `outcomes` a complete roll has."""
        place = self._otherwise
        for holds, its_place in self._tests:
            if holds(scope):
                place = its_place
                break
        return min(max(place + self._shift.value(scope), 0), len(self.outcomes) - 1) if self._shift else place

    def outcome(self, played: Played) -> table.Outcome:
        if played.marked is None:
            return self.outcomes[self.place(played.scope)]
        passing = next(
            (place for place, one in enumerate(self.outcomes) if one.passes), len(self.outcomes) - 1
        )
        return self.outcomes[passing if played.marked else max(passing - 1, 0)]

    def is_at_most(self, scope: Scope) -> bool:
        return bool(self._at_most and self._at_most.value(scope))

    def standing(self, scope: Scope) -> tuple[int, ...]:
        """Returns what rivals are compared by. It is only the total where that becomes the other's target."""
        if not self.compare:
            return (scope[TOTAL],)
        after = with_outcome(scope, self.outcomes[self.place(scope)])
        return tuple(one.value(after) for one in self.compare)

    def odds(self, inputs: Inputs, result: Callable[[Scope], K], budget: Budget) -> dict[K, Fraction]:
        """Returns the exact chance of each result of one side. Raises TooCostly."""
        scope = self.facts.tables | dict(inputs)
        return self._procedure(scope).odds(scope, result, budget)

    def with_effects(self, opposed: bool) -> WithEffects:
        """Returns what it takes to find the odds of all that the effects read, and not the outcome alone."""
        against = opposed and not self.compare
        values = {name: one for name, one in self._values.items() if not (against and name == TARGET)}
        later = [formula for _key, formula in self._formulas[len(self._for_the_odds) :]]
        read = {name for one in later for name in one.numbers if name in values or name in self._pools}
        read.update(faces_key(own.pool) for one in later for own in one.readings)
        early = {name for one in (*self._for_the_odds, *values.values()) for name in one.names}
        facts = {*self.own_names, *(VICTIM + name for name in self.victim_names)}
        return WithEffects(Procedure(values, self._pools, [*self._deciding, *later]), read, facts - early)


def fall_of(thrown: Throw) -> tuple[int, tuple[int, ...]]:
    return thrown.total, tuple(die.face for die in thrown.dice)


def with_outcome(scope: Scope, outcome: table.Outcome, won: int = 0) -> Scope:
    """Returns a scope with the names that effects read besides. `won` is −1 for whoever lost."""
    return scope | {
        "rank": outcome.rank,
        "passed": int(outcome.passes),
        "won": int(won > 0),
        "lost": int(won < 0),
    }
