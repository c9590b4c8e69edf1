"""The exact chance of everything that a roll of a game file may do, before any die falls."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tableside.formulas import Budget, Scope
from tableside.systems.from_file.rolls.effects import Act
from tableside.systems.from_file.rolls.judging import Judging
from tableside.systems.from_file.rolls.mechanic import Inputs, Mechanic, with_outcome

_STEPS = 10_000_000
"""More than Check allows, since nobody waits at a form for these."""


class _Fall(NamedTuple):
    """One way in which a side's dice can fall, as far as its effects can tell."""

    place: int
    standing: tuple[int, ...]
    values: Inputs


_with_effects = lru_cache(maxsize=64)(Mechanic.with_effects)


@lru_cache(maxsize=1024)
def _falls(mechanic: Mechanic, opposed: bool, inputs: Inputs) -> Mapping[_Fall, Fraction]:
    procedure, read, _later = _with_effects(mechanic, opposed)

    def fall(scope: Scope) -> _Fall:
        standing = mechanic.standing(scope) if opposed and mechanic.compare else ()
        return _Fall(mechanic.place(scope), standing, tuple((key, scope[key]) for key in read))

    return procedure.odds(mechanic.facts.tables | dict(inputs), fall, Budget(_STEPS))


@lru_cache(maxsize=256)
def _standings(mechanic: Mechanic, inputs: Inputs) -> Mapping[tuple[int, ...], Fraction]:
    return mechanic.odds(inputs, mechanic.standing, Budget(_STEPS))


def chances_of_acts(judging: Judging) -> Iterator[tuple[list[Act], Fraction]]:
    """Yields what a roll by one person or two rivals may do. Raises TooCostly."""
    mechanic, opposed = judging.mechanic, judging.opposed
    later = _with_effects(mechanic, opposed).later
    rivals = _standings(mechanic, judging.inputs(1)) if opposed else {(0,): Fraction(1)}
    for rival, part in rivals.items():
        inputs = judging.inputs(0, rival[0])
        given = mechanic.facts.tables | dict(inputs)
        for fall, chance in _falls(
            mechanic, opposed, tuple(one for one in inputs if one[0] not in later)
        ).items():
            outcome = mechanic.outcomes[fall.place]
            won = ((outcome.rank > 0) - (outcome.rank < 0)) * opposed
            if judging.compares:
                won = judging.beats(fall.standing, rival)
            scope = with_outcome(given | dict(fall.values), outcome, won)
            yield judging.acts_in(scope, 0, outcome), part * chance
