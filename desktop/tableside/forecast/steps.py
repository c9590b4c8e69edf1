"""A game's rules as tables of numbers, so that thousands of fights can take one step together."""

from collections.abc import Hashable
from functools import cache

import numpy as np

from tableside.forecast.answer import too_involved
from tableside.forecast.attacks import aimed
from tableside.forecast.chances import Chances, Numbering, Numbers
from tableside.forecast.lineup import Lineup
from tableside.table.combat.rules import Events, Odds, summed
from tableside.table.combat.standings import Standing
from tableside.table.core.state import Refusal
from tableside.table.rolls.values import Choices

DOWN = 2**14
"""The `health` of someone who is down. All others' is less."""
_MOST_STEPS_AT_ONCE = 200
"""Rules that call for each other without end are stopped here."""


class Steps:
    """Each way in which a fighter can stand has a number, and so has each list of events. 0 is no event."""

    def __init__(self, lineup: Lineup, rng: np.random.Generator) -> None:
        self._lineup, self._rules, self._rng = lineup, lineup.rules, rng
        self._standings, self._seen = Numbering[Standing](), Numbering[Standing]()
        self._events = Numbering[tuple[Events, bool]](((), False))
        self._befalling, self._attacks = Chances(self._befall), Chances(self._attack)
        self._aimed = cache(self._aim)
        reads = [self._rules.reads_wounds(one) for one in self._some_attacks()]
        self._reads_wounds = [any(each) for each in zip(*reads, strict=True)]
        self._facts = np.empty((3, 0), np.intp)
        """For each standing: its health, and what an attack sees of it as the attacker and as the victim."""
        self.start = np.array([self._standings(self._rules.standings.now(one)) for one in lineup.fighters])

    def events(self, *events: Hashable, in_turn: bool) -> int:
        return self._events((events, in_turn)) if events else 0

    def health(self, standings: Numbers) -> Numbers:
        """Returns what each has left of the first resistance, or `DOWN`."""
        return self._known()[0, :].take(standings)

    def attack(self, attackers: Numbers, victims: Numbers) -> tuple[Numbers, Numbers]:
        """Returns the events that these attacks bring on the attackers, and on the victims."""
        facts = self._known()
        return self._attacks.draw(facts[1].take(attackers), facts[2].take(victims), self._rng)

    def settled(self, standings: Numbers, events: Numbers) -> Numbers:
        """Returns how each stands once their events are over, with all that follows from those."""
        standings, events = self._befalling.draw(standings, events, self._rng)
        unsettled = np.arange(len(events))
        for _step in range(_MOST_STEPS_AT_ONCE):
            if not len(going_on := events.nonzero()[0]):
                return standings
            unsettled = unsettled.take(going_on)
            standings[unsettled], events = self._befalling.draw(
                standings.take(unsettled), events.take(going_on), self._rng
            )
        raise Refusal(too_involved())

    def _known(self) -> Numbers:
        if fresh := self._standings.values[self._facts.shape[1] :]:
            rows = [
                (_health(one), *(self._seen(one.seen(each)) for each in self._reads_wounds)) for one in fresh
            ]
            self._facts = np.concatenate([self._facts, np.array(rows, np.intp).T], axis=1)
        return self._facts

    def _some_attacks(self) -> list[Choices]:
        fighters = self._lineup.fighters
        attacks = (self._aimed(one.id, fighters[-1 if one.hero else 0].id) for one in fighters)
        return [one for one in attacks if one]

    def _aim(self, attacker: str, victim: str) -> Choices | None:
        lineup = self._lineup
        one, attack = next(one for one in lineup.fighters if one.id == attacker), lineup.attacks[attacker]
        return aimed(lineup.state, one, attack, victim) if attack else None

    def _attack(self, first: int, second: int) -> Odds[tuple[int, int]]:
        attacker, victim = self._seen.values[first], self._seen.values[second]
        if (choices := self._aimed(attacker.who, victim.who)) is None or not self._rules.can_attack(attacker):
            return {(0, 0): 1}
        return {
            (self.events(*own, in_turn=True), self.events(*theirs, in_turn=False)): chance
            for (own, theirs), chance in self._rules.blow(choices, attacker, victim).items()
        }

    def _befall(self, first: int, second: int) -> Odds[tuple[int, int]]:
        standing, (events, in_turn) = self._standings.values[first], self._events.values[second]
        for _step in range(_MOST_STEPS_AT_ONCE):
            if not events:
                return {(self._standings(standing), 0): 1}
            odds, rest = self._rules.befall(standing, events[0], in_turn), events[1:]
            if len(odds) > 1:
                return summed(
                    ((self._standings(after), self.events(*more, *rest, in_turn=in_turn)), chance)
                    for (after, more), chance in odds.items()
                )
            # What is certain is taken in the same step.
            ((standing, more),) = odds
            events = (*more, *rest)
        raise Refusal(too_involved())


def _health(standing: Standing) -> int:
    if standing.status.is_down:
        return DOWN
    left = standing.left(0) + standing.temporary[0] if standing.lost else 0
    return min(max(left, -DOWN), DOWN - 1)
