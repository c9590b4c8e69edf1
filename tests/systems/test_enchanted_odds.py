"""Enchanted Realms' odds, against counting every face through the code that judges a roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import systems
from tableside.dice import parse, throw
from tableside.systems.enchanted_realms import house_rules, rules, targets
from tableside.systems.enchanted_realms.records import Check, Effort, Efforts, Save
from tableside.table.core.house_rules import set_house_rule
from tableside.table.rolls.competitions import WON
from tableside.table.rolls.values import FIRST, Thrown
from tests.table.play import Play

quick = settings(max_examples=12, derandomize=True, deadline=None)
EDGES = st.fixed_dictionaries(
    {"advantage": st.booleans(), "disadvantage": st.booleans(), "modifier": st.integers(-8, 12)}
)
TMS = st.integers(-2, 30).map(str) | st.just("12+d2")


def table(**house):
    play = Play(systems.game("enchanted-realms"))
    for key, value in house.items():
        play.do(set_house_rule, key, value)
    return play


def every_result(plan):
    """Returns the scores for each way in which the dice can fall."""

    def throws(ask):
        expression = parse(ask.dice)
        hands = product(range(1, expression.dice[0].sides + 1), repeat=expression.dice[0].count)
        fallen = (throw(expression, " ".join(map(str, hand)), Random(0)) for hand in hands)
        return [(ask.key, Thrown(ask.dice, one)) for one in fallen]

    return [plan.kind.judge(plan.roll.but(throws=dict(each))) for each in product(*map(throws, plan.asks))]


def possible(chances):
    return {id: chance for id, chance in chances.items() if chance}


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@quick
@given(st.integers(1, 2), EDGES, TMS, st.booleans(), st.booleans())
def test_a_check_and_its_time(rank, edge, tm, extra, lone):
    play = table(extra_die_halves=extra, lone_advantage_halves=lone)
    effort = Effort(who=play.add("Ann"), rank=rank, **edge)
    plan = play.plan(Check(sides=(effort,), tm=tm))
    scores = [one[FIRST] for one in every_result(plan)]
    assert shares(one.passes for one in scores).get(True, 0) == plan.chance
    assert shares(one.outcome.id for one in scores) == possible(plan.kind.chances(plan.roll))
    (hand,), marks = plan.kind.hands(plan.roll), targets.marks_of(plan.roll)
    odds = rules.time_odds(house_rules.settings(play.state), *hand, marks, 12)
    assert shares(one.amount for one in scores) == odds
    assert abs(sum(plan.plot.chances) - 1) < 1e-9


@quick
@given(st.integers(2, 6), st.integers(-1, 6), st.booleans())
def test_large_pools_halve_as_counted(count, tm, all_count):
    pool, house = rules.Pool(4, count, halving=count - (not all_count)), rules.Settings()
    counted = shares(
        rules.seconds_taken(house, 12, tm - max(hand), rules.is_halved(pool, hand, 0, tm))
        for hand in product(range(1, 5), repeat=count)
    )
    assert rules.time_odds(house, pool, 0, {tm: Fraction(1)}, 12) == counted


@quick
@given(EDGES, TMS, st.integers(0, 4), st.integers(0, 9))
def test_a_save_and_its_degrees(edge, tm, near, severe):
    play = table(near_miss=near, severe_below=severe)
    save = Save(sides=(Effort(who=play.add("Ann"), **edge),), tm=tm)
    for plan in (play.plan(save.but(plain=True)), play.plan(save)):
        counted = shares(one[FIRST].outcome.id for one in every_result(plan))
        assert counted == possible(plan.kind.chances(plan.roll))
    assert plan.chance == counted.get("resisted", 0)
    assert plan.plot.chances == tuple(float(counted.get(degree, 0)) for degree in rules.DEGREES)


@quick
@given(st.tuples(st.integers(1, 25), st.integers(1, 25)), TMS)
def test_that_all_resist(scores, tm):
    play = table()
    efforts = tuple(Effort(who=play.add("Ann", score=score)) for score in scores)
    plan = play.plan(Save(sides=efforts, tm=tm))
    resisted = (all(one.passes for one in scores.values()) for scores in every_result(plan))
    assert shares(resisted).get(True, 0) == plan.chance


@quick
@given(st.lists(st.integers(1, 25), min_size=2, max_size=3), EDGES)
def test_a_competition(scores, edge):
    play = table()
    edges = [edge if len(scores) == 2 else {}, {}, {}]
    sides = [Effort(who=play.add("Ann", score=one), **own) for one, own in zip(scores, edges, strict=False)]
    plan = play.plan(Efforts(sides=tuple(sides)))
    counted = shares(
        next((int(key) for key, one in scores.items() if one.outcome == WON), None)
        for scores in every_result(plan)
    )
    wanted = [counted.get(place, 0) for place in range(len(sides))], counted.get(None, 0)
    assert plan.kind.odds(plan.roll) == wanted
