"""Answers a question by playing its fight with each pair of tactics."""

from collections.abc import Iterator
from functools import cache
from itertools import product, zip_longest

import numpy as np

from tableside.dice import DiceError
from tableside.forecast.answer import TACTICS, Answer, Hero, Played, Range, Tactic
from tableside.forecast.fights import Fights, Tally
from tableside.forecast.lineup import Lineup, scene_of
from tableside.forecast.question import Question
from tableside.forecast.steps import Steps
from tableside.i18n import _
from tableside.table.core.combatants import Condition, is_down
from tableside.table.core.state import Refusal
from tableside.table.people.rolled_health import health_dice

FIGHTS, FIGHTS_OF_A_CROWD = 10_000, 2_500
"""They find a chance to within one point and two points, 19 times in 20."""
_CROWD = 20
_SEED = 1
"""The same question gets the same answer, so the numbers move only when the fight does."""


def forecast(question: Question) -> Answer:
    """Raises Refusal with the reason why there is none."""
    try:
        return _played(Lineup(scene_of(question), question.have_attacked), bool(question.encounter))
    except DiceError as error:
        raise Refusal(error.message) from None


def _played(lineup: Lineup, is_encounter: bool) -> Answer:
    count = FIGHTS_OF_A_CROWD if len(lineup.fighters) > _CROWD else FIGHTS
    steps = Steps(lineup, rng := np.random.default_rng(_SEED))

    @cache
    def play(party: Tactic, foes: Tactic) -> Tally:
        return Fights(lineup, steps, rng, count, party, foes).play()

    def against(rivals: int, tactic: Tactic) -> Tactic:
        """Returns one tactic for all against a lone rival, so that luck does not pass for a range."""
        return tactic if rivals > 1 else TACTICS[0]

    foes = len(lineup.fighters) - lineup.heroes
    tallies = {
        (ours, theirs): play(against(foes, ours), against(lineup.heroes, theirs))
        for ours, theirs in product(TACTICS, TACTICS)
    }

    def shares(by_round: Iterator[list[int]]) -> tuple[float, ...]:
        return tuple(sum(each) / count / len(tallies) for each in zip_longest(*by_round, fillvalue=0))

    heroes = (
        Hero(
            one.label,
            Range.of(each.falls[at] / count for each in tallies.values()),
            is_down(lineup.state, one.id),
        )
        for at, one in enumerate(lineup.fighters[: lineup.heroes])
    )
    return Answer(
        fights=count,
        tactics=tuple(Played(*pair, sum(one.won) / count) for pair, one in tallies.items()),
        heroes=tuple(heroes),
        won=shares(one.won for one in tallies.values()),
        lost=shares(one.lost for one in tallies.values()),
        attacks={one.name: each.name if (each := lineup.attacks[one.id]) else "" for one in lineup.fighters},
        mere_words=tuple(dict.fromkeys(_mere_words(lineup))),
        assumptions=tuple(_assumptions(lineup, is_encounter)),
    )


def _mere_words(lineup: Lineup) -> Iterator[str]:
    """Yields the conditions that the GM has named and given nothing to do, such as a misspelt one."""
    for one in (each for fighter in lineup.fighters for each in lineup.state.of(Condition, fighter.id)):
        if isinstance(one.label, str) and not (one.down or one.changes or one.raises or one.damage):
            yield one.label


def _assumptions(lineup: Lineup, is_encounter: bool) -> Iterator[str]:
    yield _("To gang up is to attack whoever has the least left. Otherwise each picks a victim at random.")
    yield _("Each attacks one victim in each turn, with the prepared attack that does most harm on average.")
    yield from lineup.rules.assumptions()
    yield _("Beyond that, conditions count only where they change a roll or deal damage.")
    yield _("Nobody heals, flees or gives up. The hidden fight too. A side has lost when none of it is up.")
    if lineup.dice:
        yield _("Initiative is rolled anew for each fight.")
    if is_encounter:
        yield _("The party begins as it is now, with its wounds and conditions.")
    if is_encounter and any(health_dice(one.sheet) for one in lineup.fighters):
        yield _("Where a resistance is rolled on arrival, it has its average.")
