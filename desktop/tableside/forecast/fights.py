"""Plays one fight thousands of times side by side, with one pair of tactics."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tableside.dice import distribution
from tableside.forecast.answer import Tactic
from tableside.forecast.chances import Numbering, Numbers
from tableside.forecast.lineup import FightersTurn, Lineup
from tableside.forecast.steps import DOWN, Steps
from tableside.table.combat.standings import MOST_ROUNDS
from tableside.table.core.timeline import rolls_each_round

_PLACE_BITS, _LUCK_BITS = 6, 10
"""A victim is chosen by one number of 32 bits: their health, then luck for a tie, then their place."""


class Tally(NamedTuple):
    """Counts of fights."""

    won: list[int]
    """For each round, those that the party won in it."""
    lost: list[int]
    falls: list[int]
    """For each hero, those in which they were down at some time."""


class Fights:
    """Its arrays have a row for each fighter, and a column for each fight that is not over."""

    def __init__(
        self, lineup: Lineup, steps: Steps, rng: np.random.Generator, count: int, party: Tactic, foes: Tactic
    ) -> None:
        self._lineup, self._steps, self._rng = lineup, steps, rng
        self._heroes = heroes = lineup.heroes
        self._sides = ((party, slice(heroes, len(lineup.fighters))), (foes, slice(0, heroes)))
        """Each side's tactic, and the rows of its rivals."""
        self._standings = steps.start.repeat(count).reshape(-1, count)
        self._health = steps.health(self._standings).astype(np.int32)
        self._has_fallen = self._health[:heroes] == DOWN
        self._goes_on = np.ones(count, bool)

    def play(self) -> Tally:
        lineup, tally = self._lineup, Tally([], [], [0] * self._heroes)
        for fighter, event in lineup.waiting():
            fights = self._goes_on.nonzero()[0]
            events = np.full(len(fights), self._steps.events(event, in_turn=False))
            self._settle(fighter * len(self._goes_on) + fights, events)
        self._look_around()
        rest, whole = lineup.rest_of_round(), lineup.whole_round()
        order = None
        while len(self._goes_on) and len(tally.won) < MOST_ROUNDS:
            if rest is not None and not tally.won:
                self._round(rest, None)
            else:
                if lineup.dice and (order is None or rolls_each_round(lineup.state)):
                    order = self._rolled_order(whole)
                self._round(whole, order)
            order = None if order is None else order.compress(self._goes_on, axis=1)
            self._count_those_over(tally)
        self._count_falls(tally, self._goes_on)
        return tally

    def _rolled_order(self, turns: Sequence[FightersTurn]) -> Numbers:
        """Returns which of the turns comes first in each fight, which second, and so on."""
        assert self._lineup.dice
        odds, throws = distribution(self._lineup.dice), Numbering[object](None)
        own_throw = [throws(one.throw) for one in turns]
        shape = len(throws.values), len(self._goes_on)
        thrown = self._rng.choice(list(odds), shape, p=list(map(float, odds.values())))
        thrown[0] = 0
        by_ties = np.array(sorted(range(len(turns)), key=lambda at: turns[at].speed[1:], reverse=True))
        totals = thrown[own_throw] + np.array([[one.speed[0]] for one in turns])
        return by_ties.take(np.argsort(-totals[by_ties], axis=0, kind="stable"))

    def _round(self, turns: Sequence[FightersTurn], order: Numbers | None) -> None:
        fighters = np.array([one.fighter for one in turns])
        begins = np.array([self._steps.events(*filter(None, [one.begins]), in_turn=True) for one in turns])
        for place in range(len(turns)):
            if not len(fights := self._goes_on.nonzero()[0]):
                return
            turn = np.full(len(fights), place) if order is None else order[place].take(fights)
            acting = fighters.take(turn)
            cells = acting * len(self._goes_on) + fights
            self._settle(cells, begins.take(turn))
            is_up, is_hero = self._health.take(cells) != DOWN, acting < self._heroes
            for (tactic, rivals), is_of_side in zip(self._sides, (is_hero, ~is_hero), strict=True):
                if len(able := (is_up & is_of_side).nonzero()[0]):
                    self._attack(cells.take(able), fights.take(able), tactic, rivals)
            self._look_around()

    def _attack(self, attackers: Numbers, fights: Numbers, tactic: Tactic, rivals: slice) -> None:
        health = self._health[rivals].take(fights, axis=1)
        if tactic == "spread":
            health = (health == DOWN).astype(np.int32)
        luck = self._rng.integers(2**_LUCK_BITS, size=health.shape, dtype=np.uint16)
        # The place rides along, since finding a minimum is far quicker than finding where it is.
        places = np.arange(len(health), dtype=np.int32)[:, None]
        chosen = ((((health << _LUCK_BITS) + luck) << _PLACE_BITS) + places).min(axis=0) & (
            2**_PLACE_BITS - 1
        )
        victims = (chosen.astype(np.intp) + rivals.start) * len(self._goes_on) + fights
        own, theirs = self._steps.attack(self._standings.take(attackers), self._standings.take(victims))
        for cells, events in ((attackers, own), (victims, theirs)):
            if len(some := events.nonzero()[0]):
                self._settle(cells.take(some), events.take(some))

    def _settle(self, cells: Numbers, events: Numbers) -> None:
        after = self._steps.settled(self._standings.take(cells), events)
        self._standings.reshape(-1)[cells] = after
        self._health.reshape(-1)[cells] = self._steps.health(after)

    def _look_around(self) -> None:
        is_down = self._health == DOWN
        self._has_fallen |= is_down[: self._heroes]
        self._goes_on &= ~(is_down[: self._heroes].all(axis=0) | is_down[self._heroes :].all(axis=0))

    def _count_those_over(self, tally: Tally) -> None:
        is_over = ~self._goes_on
        lost = int((self._health[: self._heroes] == DOWN).all(axis=0).sum())
        tally.lost.append(lost)
        tally.won.append(int(is_over.sum()) - lost)
        self._count_falls(tally, is_over)
        self._standings, self._health, self._has_fallen, self._goes_on = (
            one.compress(~is_over, axis=-1)
            for one in (self._standings, self._health, self._has_fallen, self._goes_on)
        )

    def _count_falls(self, tally: Tally, counts: np.ndarray) -> None:
        for hero, falls in enumerate((self._has_fallen & counts).sum(axis=1).tolist()):
            tally.falls[hero] += falls
