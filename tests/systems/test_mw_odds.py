"""MechWarrior's odds, held against rolling every face."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import systems
from tableside.dice import Throw
from tableside.systems.mechwarrior.records import Effort
from tableside.systems.mechwarrior.rolls.opposed import FINDINGS
from tableside.table.core.combatants import DueRoll
from tableside.table.rolls.kind import with_throw
from tableside.table.rolls.telling import result_of
from tableside.table.rolls.values import FIRST
from tests.systems.mw_play import check_plan, due_plan, opposed_plan, search_plan
from tests.table.play import Play

FACES = list(product(range(1, 7), repeat=2))
WAYS = {total: sum(a + b == total for a, b in FACES) for total in range(2, 13)}
quick = settings(max_examples=20, derandomize=True, deadline=None)
targets, rulings = st.integers(-2, 18), st.sampled_from([None, True, False])


def every_roll(plan):
    """Yields each way in which the dice can fall, with its chance."""
    for totals in product(WAYS, repeat=len(plan.asks)):
        roll, chance = plan.roll, Fraction(1)
        for ask, total in zip(plan.asks, totals, strict=True):
            roll, chance = with_throw(roll, ask, Throw(total, (), True)), chance * WAYS[total] / len(FACES)
        yield roll, chance


def counted(play, plan, wanted):
    return sum(chance for roll, chance in every_roll(plan) if wanted(result_of(play.state, plan.kind, roll)))


def assert_chances_of_outcomes(plan):
    odds = Counter()
    for roll, chance in every_roll(plan):
        odds[plan.kind.judge(roll)[FIRST].outcome.id] += chance
    assert +Counter(plan.kind.chances(plan.roll)) == odds
    assert odds["success"] == plan.chance


def table():
    return Play(systems.game("mechwarrior"))


@quick
@given(targets, rulings, st.booleans(), st.lists(st.integers(0, 9), max_size=2))
def test_a_check_with_its_supports(target, impossible, aptitude, levels):
    play, supports = table(), [{"name": f"S{at}", "level": level} for at, level in enumerate(levels)]
    who = play.add("Ann", skills=[{"name": "Computer", "aptitude": aptitude}, *supports])
    names = [one["name"] for one in supports]
    plan = check_plan(play, who, "Computer", names, target=target, impossible=impossible)
    assert_chances_of_outcomes(plan)
    assert plan.chance == counted(play, plan, lambda result: result.passed)
    assert plan.plot.chances[target - plan.plot.first] == float(plan.chance)


@quick
@given(st.integers(-9, 6), rulings, st.booleans())
def test_a_search(nudge, impossible, thorough):
    play = table()
    who = play.add("Ann", skills=[{"name": "Stealth", "level": 3}])
    plan = search_plan(play, who, thorough, modifier=nudge, impossible=impossible)
    assert_chances_of_outcomes(plan)
    assert plan.chance == counted(
        play, plan, lambda result: all(roll.tone == "good" for roll in result.rolls)
    )


@quick
@given(st.lists(targets, min_size=2, max_size=3))
def test_an_opposed_check(sides):
    play, finds = table(), FINDINGS["finds"].name
    efforts = [Effort(who=play.add("Side"), target=target) for target in sides]
    hiding, watching = (opposed_plan(play, efforts, focus) for focus in (0, 1))
    assert hiding.chance == counted(
        play, hiding, lambda result: all(roll.verdict != finds for roll in result.rolls)
    )
    assert watching.chance == counted(play, watching, lambda result: result.rolls[1].verdict == finds)


@quick
@given(st.integers(1, 6), st.data())
def test_consciousness(build, data):
    play, damage = table(), data.draw(st.integers(1, 10 * build - 1))
    play.hurt(play.add("Ann", attributes={"build": build}), damage, "monitor")
    plan, needed = (
        due_plan(play, play.state.all(DueRoll)[0].owner),
        (3, 5, 7, 10, 11)[(damage - 1) // (2 * build)],
    )
    assert plan.chance == counted(play, plan, lambda result: result.passed)
    assert plan.chance == Fraction(sum(a + b >= needed for a, b in FACES), 36)
