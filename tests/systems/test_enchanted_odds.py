"""Enchanted Realms' odds, against counting every face through the code that judges a roll."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import systems
from tableside.systems.enchanted_realms import checks, house_rules, plans, rules, saves, targets
from tableside.systems.enchanted_realms.efforts import bonus_of, pool_of
from tableside.systems.enchanted_realms.records import Check, Effort, Save, Target
from tableside.table.core.house_rules import set_house_rule
from tests.systems.winners import winner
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


def every_throw(plan):
    def throws(ask):
        dice = targets.read_tm(ask.dice).dice[0]
        hands = product(range(1, dice.sides + 1), repeat=dice.count)
        return [ask.thrown(" ".join(map(str, hand)), Random(0)) for hand in hands]

    return list(product(*map(throws, plan.asks)))


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


@quick
@given(st.integers(1, 2), EDGES, TMS, st.booleans(), st.booleans())
def test_a_check_and_its_time(rank, edge, tm, extra, lone):
    play = table(extra_die_halves=extra, lone_advantage_halves=lone)
    effort = Effort(who=play.add("Ann"), rank=rank, **edge)
    check, state = Check(effort=effort, target=Target(typed=tm)), play.state
    plan = plans.check_plan(state, check)
    made = [checks.made_check(state, check, throws) for throws in every_throw(plan)]
    assert shares(checks.check_result(state, one).passed for one in made).get(True, 0) == plan.chance
    hand = pool_of(state, effort), bonus_of(state, effort), targets.marks_of(state, check.target)
    odds = rules.time_odds(house_rules.settings(state), *hand, 12)
    assert shares(checks.seconds_of(state, one) for one in made) == odds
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
    save = Save(efforts=(Effort(who=play.add("Ann"), **edge),), target=Target(typed=tm))
    plan = plans.save_plan(play.state, save)
    made = [saves.made_save(play.state, save, throws) for throws in every_throw(plan)]
    counted = shares(saves.degree_of(play.state, one, one.parts[0]) for one in made)
    assert plan.chance == counted.get("resisted", 0)
    assert plan.plot.chances == tuple(float(counted.get(degree, 0)) for degree in rules.DEGREES)


@quick
@given(st.tuples(st.integers(1, 25), st.integers(1, 25)), TMS)
def test_that_all_resist(scores, tm):
    play = table()
    efforts = tuple(Effort(who=play.add("Ann", score=score)) for score in scores)
    plan = plans.save_plan(play.state, Save(efforts=efforts, target=Target(typed=tm)))
    resisted = (all(one.tone == "good" for one in plan.result(each).rolls) for each in every_throw(plan))
    assert shares(resisted).get(True, 0) == plan.chance


@quick
@given(st.lists(st.integers(1, 25), min_size=2, max_size=3), EDGES)
def test_a_competition(scores, edge):
    play = table()
    edges = [edge if len(scores) == 2 else {}, {}, {}]
    sides = [Effort(who=play.add("Ann", score=one), **own) for one, own in zip(scores, edges, strict=False)]
    plan = plans.competition_plan(play.state, sides)
    counted = shares(winner([one.total for one in plan.result(each).rolls]) for each in every_throw(plan))
    wanted = [counted.get(place, 0) for place in range(len(sides))], counted.get(None, 0)
    assert plans.competition_odds(play.state, sides) == wanted
