"""Every chance that Machines and Sorcery shows, against counting the faces."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tableside.dice.competitions import winning_chances
from tableside.systems.machines_and_sorcery import plans, rules
from tableside.systems.machines_and_sorcery.records import Difficulty, Effort
from tests.systems.winners import winner

D20 = range(1, 21)


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def test_a_check():
    for bonus, target in product(range(-8, 15), range(-2, 40)):
        assert rules.chance(bonus, target) == share(rules.check(bonus, target, face)[1] for face in D20)


@pytest.mark.parametrize("bonuses", [(0, 0), (3, -2), (25, 0), (19, 0), (1, 1, 4), (-5, 0, 30)])
def test_a_compete_check(bonuses):
    wins = Counter(map(winner, product(*([face + bonus for face in D20] for bonus in bonuses))))
    *each, tie = (Fraction(wins[side], wins.total()) for side in (*range(len(bonuses)), None))
    assert winning_chances(rules.SIDES, bonuses) == (each, tie)


@pytest.mark.parametrize(
    ("rating", "damages"),
    [
        ("not", [0]),
        ("barely", [1, 2, 3]),
        ("normally", [3, 4, 5, 6]),
        ("very", [a + b + 5 for a, b in product(range(1, 5), repeat=2)]),
    ],
)
def test_falling_after_a_hit(rating, damages):
    for left in range(-3, 36):
        counted = share(damage > 0 and face > left - damage for damage, face in product(damages, D20))
        assert rules.fall_chance_of_hit(rules.Settings(), left, rating) == counted


def test_a_party_check(play):
    efforts = [
        Effort(who=who, modifier=bonus) for who, bonus in zip(play.heroes("A", "B"), (1, 6), strict=True)
    ]
    plan = plans.party_plan(play.state, efforts, Difficulty(), "")
    results = (plan.result(play.throws(plan, faces)) for faces in product(D20, D20))
    assert plan.chance == share(any(roll.tone == "good" for roll in result.rolls) for result in results)
