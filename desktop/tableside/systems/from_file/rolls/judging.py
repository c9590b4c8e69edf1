"""A whole roll of a game file, with all who take part: the dice that it asks for, and what they come to."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from tableside.formulas import FALLEN, Pool, Scope
from tableside.systems.from_file.document import Document
from tableside.systems.from_file.facts import VICTIM
from tableside.systems.from_file.records import FileChoices
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.rolls.mechanic import (
    OPPOSED,
    TARGET,
    TOTAL,
    Inputs,
    Mechanic,
    Played,
    fall_of,
    with_outcome,
)
from tableside.table import for_games as table
from tableside.table.for_games import Roll

REPLACED = "replaced"
"""In a basis, it says that something done afterwards has taken this roll's place."""


def victim_key(victim: str, name: str) -> str:
    return f"{victim}:{name}"


class Judging:
    """It is made for one roll, and keeps what it has worked out."""

    def __init__(
        self, document: Document, mechanic: Mechanic, roll: Roll[FileChoices], opposed: bool
    ) -> None:
        self._document, self.mechanic, self.roll, self.opposed = document, mechanic, roll, opposed
        self.choices: Any = roll.choices
        self.sides = range(2 if opposed else len(roll.choices.sides))
        self.compares = opposed and bool(mechanic.compare)
        self.has_target = mechanic.has_target and (mechanic.compares_outcomes or not opposed)
        self.throws = {key: one.throw for key, one in (roll.choices.kept | roll.throws).items()}
        self._first_pool = next(iter(mechanic.procedure.pools), "")

    def victim(self, index: int) -> str:
        return str(
            self.choices.sides[1 - index].who if self.opposed else next(iter(self.choices.victims), "")
        )

    def inputs(self, index: int, target: int = 0) -> Inputs:
        """Returns what one side brings. `target` is for the roll whose target is the rival's total."""
        mechanic, side, person = self.mechanic, self.choices.sides[index], self.roll.person(index)
        scope: Scope = {name: person.number(name) for name in mechanic.own_names}
        for name in mechanic.victim_names:
            scope[VICTIM + name] = self.roll.basis.number(victim_key(self.victim(index), name))
        scope |= mechanic.choices.values(side, person.numbers)
        scope |= {id: side.used.get(id, 0) for id in mechanic.steps}
        if chosen := mechanic.choices.target:
            scope[chosen.id] = mechanic.choices.target_of(self.choices)
        if self.opposed and not self.compares:
            scope[TARGET] = target
        if self.choices.kept:
            kept = ((pool, self.choices.kept.get(self.key(index, pool))) for pool in mechanic.procedure.pools)
            scope[FALLEN] = tuple((pool, fall_of(one.throw)) for pool, one in kept if one)
        return (*scope.items(), (OPPOSED, int(self.opposed)))

    @cached_property
    def unlike_sides(self) -> tuple[Inputs, ...]:
        """What the sides bring, without those that are the same as another."""
        return tuple(dict.fromkeys(map(self.inputs, self.sides)))

    def key(self, index: int, pool: str) -> str:
        """Returns the key of a throw. Dice that are written in a formula go by their place in the roll."""
        name = str(list(self.mechanic.procedure.pools).index(pool)) if "#" in pool else pool
        return str(index) if pool == self._first_pool else f"{index}/{name}"

    def play(self, index: int, target: int = 0) -> Played:
        keys = ((pool, self.key(index, pool)) for pool in self.mechanic.procedure.pools)
        thrown = tuple((pool, self.throws[key]) for pool, key in keys if key in self.throws)
        return self.mechanic.played(self.inputs(index, target), thrown)

    @cached_property
    def played(self) -> list[Played]:
        each = [self.play(index) for index in self.sides]
        if self.opposed and not self.compares and all(one.is_complete for one in each):
            return [self.play(index, each[1 - index].scope[TOTAL]) for index in self.sides]
        return each

    def bonus(self, index: int) -> int | None:
        return self.mechanic.bonus(self.inputs(index))

    def asks(self) -> Iterator[table.Ask]:
        for index, played in enumerate(self.played):
            asks = (self.ask(index, name, pool) for name, pool in played.pools.items())
            yield from (one for one in asks if one.key not in self.choices.kept)

    def pool_label(self, name: str, pool: Pool) -> table.Text:
        named = self.mechanic.spec.pools.get(name) or self.mechanic.spec.choices.get(name)
        return self._document.word(named.title) if named else pool.notation

    def ask(self, index: int, name: str, pool: Pool, is_later: bool = False) -> table.Ask:
        procedure, label = self.mechanic.procedure, self.pool_label(name, pool)
        is_alone = len(self.sides) == 1
        return table.Ask(
            self.key(index, name),
            pool.notation,
            self.choices.sides[index].who,
            bonus=self.bonus(index) or 0 if len(procedure.pools) == 1 else 0,
            verdicts=name == self._first_pool and not self.opposed and len(self.mechanic.outcomes) > 1,
            label=label
            if is_alone
            else ""
            if name == self._first_pool
            else table.joined([self.roll.person(index).person, label], ": "),
            needs_faces=bool(procedure.readings[name]),
            faces=pool.own_faces,
            kept_will_do=abs(pool.keep) == 1
            and not (procedure.readings[name] or pool.faces or pool.explodes),
            is_later=is_later,
        )

    def might_ask(self) -> Iterator[table.Ask]:
        """Yields the asks, with those that other dice could have called for."""
        for index in self.sides:
            for name, (pool, is_later) in self.mechanic.possible(self.inputs(index)).items():
                if self.key(index, name) not in self.choices.kept:
                    yield self.ask(index, name, pool, is_later)

    def outcome(self, index: int) -> table.Outcome:
        """Returns a side's own outcome, or the one that the GM has given it."""
        ruled = None if self.compares else self.roll.rulings.get(str(index))
        found = next((one for one in self.mechanic.outcomes if one.id == ruled), None)
        return found or self.mechanic.outcome(self.played[index])

    def beats(self, own: Sequence[int], other: Sequence[int]) -> int:
        """Returns 1 if the first side wins with these standings, −1 if its rival does, and otherwise 0."""
        assert self.mechanic.spec.opposed
        if own != other:
            return 1 if tuple(own) > tuple(other) else -1
        return {"nobody": 0, "roller": 1, "rival": -1}[self.mechanic.spec.opposed.tie]

    @cached_property
    def won(self) -> int:
        """Says who has won, as `beats` does."""
        if not self.opposed:
            return 0
        if not self.compares:
            return (self.outcome(0).rank > 0) - (self.outcome(0).rank < 0)
        ruled = [side.who == self.roll.rulings.get(table.WINNER.id) for side in self.choices.sides]
        if any(ruled):
            return 1 if ruled[0] else -1
        return self.beats(*(self.mechanic.standing(one.scope) for one in self.played))

    def scores(self) -> table.Scores:
        mechanic, scores = self.mechanic, {}
        for index, played in enumerate(self.played):
            outcome: table.Outcome | None = self.outcome(index)
            if self.compares:
                outcome = (table.TIES, table.WON, table.LOSES)[self.won * (-1 if index else 1)]
            total = played.scope[TOTAL] if mechanic.has_total and played.marked is None else None
            target = played.scope[TARGET] if self.has_target else None
            is_a_target = self.opposed and index and not self.compares
            scores[str(index)] = table.Score(
                None if is_a_target else outcome, total, target, self.bonus(index)
            )
        return scores

    def scope_after(self, index: int, outcome: table.Outcome | None = None) -> Scope:
        won = self.won * (-1 if index else 1)
        return with_outcome(self.played[index].scope, outcome or self.outcome(index), won)

    def open_steps(self, index: int) -> list[str]:
        """Returns what one side can still do about the roll."""
        if len(self.sides) > 1 and not self.opposed:
            return []
        tests, scope = self.mechanic.step_tests.items(), self.scope_after(index)
        # A fall that has been announced is final.
        if tests and any(act.verb == "state" and act.what != "up" for act in self.acts):
            return []
        # A point that this very roll has spent cannot be spent again.
        for act in self.acts if tests else ():
            if (act.verb, act.who) == ("counter", self.choices.sides[index].who) and act.what in scope:
                scope[act.what] += int(act.amount)
        return [id for id, test in tests if test is None or test.value(scope)]

    def acts_of(self, index: int, outcome: table.Outcome | None = None, won: bool = False) -> list[Act]:
        """Returns what one side's outcome does, or what another outcome would."""
        scope = self.scope_after(index, outcome) | ({"won": 1, "lost": 0} if won else {})
        return self.acts_in(scope, index, outcome or self.outcome(index))

    def acts_in(self, scope: Scope, index: int, outcome: table.Outcome) -> list[Act]:
        """Returns what an outcome of one side does, with these values."""
        mechanic = self.mechanic
        lists = [] if self.compares else [mechanic.effects[outcome.id]]
        lists += [mechanic.opposed_effects] * self.opposed
        return [
            act for one in lists for act in one.acts(scope, self.choices.sides[index].who, self.victim(index))
        ]

    @cached_property
    def acts(self) -> list[Act]:
        """All that the roll does, beginning with the price of whatever was done afterwards to make it."""
        acts, step = list[Act](), self.mechanic.step_effects.get(self.choices.kind)
        for index in (at for at in self.sides if self.choices.sides[at].who == self.choices.by):
            acts += step.acts(self.scope_after(index), self.choices.by, self.victim(index)) if step else ()
        if not self.roll.basis.number(REPLACED):
            acts += [
                act for index in self.sides[: 1 if self.opposed else None] for act in self.acts_of(index)
            ]
        return acts
