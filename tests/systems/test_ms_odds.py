"""Every chance that Machines and Sorcery shows, against counting the faces."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside import systems
from tableside.dice import Throw
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.hits import rate_hit
from tableside.systems.machines_and_sorcery.records import Effort
from tableside.table.people.resistances import set_resistance
from tableside.table.rolls.competitions import WON
from tableside.table.rolls.kind import with_throw
from tests.systems.ms_play import attack, compete_plan, hit_plan, party_plan
from tests.table.play import Play

D20 = range(1, 21)


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


@pytest.fixture
def play():
    return Play(systems.game("machines-and-sorcery"))


def every_way(plan):
    """Yields the scores that the roll gets with each fall of its d20s."""
    for faces in product(D20, repeat=len(plan.asks)):
        roll = plan.roll
        for ask, face in zip(plan.asks, faces, strict=True):
            roll = with_throw(roll, ask, Throw(face, (), True))
        yield list(plan.kind.judge(roll).values())


def test_a_check():
    for bonus, target in product(range(-8, 15), range(-2, 40)):
        assert rules.chance(bonus, target) == share(rules.check(bonus, target, face)[1] for face in D20)


@pytest.mark.parametrize("bonuses", [(0, 0), (3, -2), (25, 0), (19, 0), (1, 1, 4), (-5, 0, 30)])
def test_a_compete_check(play, bonuses):
    plan = compete_plan(play, [Effort(who=play.add("Rival"), modifier=bonus) for bonus in bonuses])
    outcomes = ([score.outcome for score in scores] for scores in every_way(plan))
    wins = Counter(each.index(WON) if WON in each else None for each in outcomes)
    *each, tie = (Fraction(wins[side], wins.total()) for side in (*range(len(bonuses)), None))
    assert plan.kind.odds(plan.roll) == (each, tie)
    assert plan.chance == each[0]


@pytest.mark.parametrize(
    ("rating", "damages"),
    [
        ("not", [0]),
        ("barely", [1, 2, 3]),
        ("normally", [3, 4, 5, 6]),
        ("very", [a + b + 5 for a, b in product(range(1, 5), repeat=2)]),
    ],
)
def test_falling_after_a_hit(play, rating, damages):
    victim = play.add("Victim", physical=99)
    chain = attack(play, play.add("Foe"), victim)
    play.do(rate_hit, chain, victim, rating, False)
    for left in range(-3, 36):
        play.do(set_resistance, victim, "physical", left)
        counted = share(damage > 0 and face > left - damage for damage, face in product(damages, D20))
        assert hit_plan(play, chain, victim).chance == counted


def test_a_party_check(play):
    efforts = [
        Effort(who=who, modifier=bonus) for who, bonus in zip(play.heroes("A", "B"), (1, 6), strict=True)
    ]
    plan = party_plan(play, efforts)
    assert plan.chance == share(any(score.passes for score in scores) for scores in every_way(plan))
