"""MechWarrior's odds, held against rolling every face."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import systems
from tableside.dice import Throw
from tableside.systems.mechwarrior import plans, tasks
from tableside.systems.mechwarrior.records import Effort
from tableside.systems.mechwarrior.results import VERDICTS
from tableside.table.core.combatants import DueRoll
from tests.table.play import Play

FACES = list(product(range(1, 7), repeat=2))
WAYS = {total: sum(a + b == total for a, b in FACES) for total in range(2, 13)}
quick = settings(max_examples=20, derandomize=True, deadline=None)
targets, rulings = st.integers(-2, 18), st.sampled_from([None, True, False])


def counted(plan, wanted):
    ways = 0
    for totals in product(WAYS, repeat=len(plan.asks)):
        weight = 1
        for total in totals:
            weight *= WAYS[total]
        ways += weight * wanted(plan.result([Throw(total, (), True) for total in totals]))
    return Fraction(ways, len(FACES) ** len(plan.asks))


def table():
    return Play(systems.game("mechwarrior"))


@quick
@given(targets, rulings, st.booleans(), st.lists(st.integers(0, 9), max_size=2))
def test_a_check_with_its_supports(target, impossible, aptitude, levels):
    play, supports = table(), [{"name": f"S{at}", "level": level} for at, level in enumerate(levels)]
    who = play.add("Ann", skills=[{"name": "Computer", "aptitude": aptitude}, *supports])
    trials = [tasks.support_trial(play.state, who, one["name"]) for one in supports]
    effort = Effort(who=who, skill="Computer", typed=target, impossible=impossible)
    plan = plans.task_plan(play.state, tasks.check_task(play.state, effort, trials))
    assert plan.chance == counted(plan, lambda result: result.passed)
    assert plan.plot.chances[target - plan.plot.first] == float(plan.chance)


@quick
@given(st.integers(-9, 6), rulings, st.booleans())
def test_a_search(nudge, impossible, thorough):
    play = table()
    effort = Effort(
        who=play.add("Ann", skills=[{"name": "Stealth", "level": 3}]), nudge=nudge, impossible=impossible
    )
    plan = plans.task_plan(play.state, tasks.search_task(play.state, effort, thorough))
    assert plan.chance == counted(plan, lambda result: all(roll.tone == "good" for roll in result.rolls))


@quick
@given(st.lists(targets, min_size=2, max_size=3))
def test_an_opposed_check(sides):
    play, finds = table(), VERDICTS["finds"]()
    efforts = [Effort(who=play.add("Side"), typed=target) for target in sides]
    task = tasks.opposed_task(play.state, efforts)
    hiding, watching = (plans.opposed_plan(play.state, task, focus) for focus in (0, 1))
    assert hiding.chance == counted(
        hiding, lambda result: all(roll.verdict != finds for roll in result.rolls)
    )
    assert watching.chance == counted(watching, lambda result: result.rolls[1].verdict == finds)


@quick
@given(st.integers(1, 6), st.data())
def test_consciousness(build, data):
    play, damage = table(), data.draw(st.integers(1, 10 * build - 1))
    play.hurt(play.add("Ann", attributes={"build": build}), damage, "monitor")
    plan, needed = (
        plans.due_plan(play.state, play.state.all(DueRoll)[0]),
        (3, 5, 7, 10, 11)[(damage - 1) // (2 * build)],
    )
    assert plan.chance == counted(plan, lambda result: result.passed)
    assert plan.chance == Fraction(sum(a + b >= needed for a, b in FACES), 36)
