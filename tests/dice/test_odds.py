import multiprocessing
import time
from collections import defaultdict
from fractions import Fraction
from math import prod

import icepool
import pytest
from hypothesis import assume, given, settings
from icepool import d

from tableside.dice import DiceError, OddsJob, TooLarge, distribution, is_quick, parse, throw
from tableside.dice.odds import is_too_large, mean_if_quick, mean_of
from tableside.dice.rolling import roll
from tests.dice.strategies import expressions


def count_every_face(expression):
    chances = defaultdict(Fraction)

    def explore(faces, chance):
        unused = iter(faces)

        def next_face(sides):
            if face := next(unused, None):
                return face
            raise LookupError(sides)

        try:
            chances[roll(expression, next_face, typed=True).total] += chance
        except LookupError as wanted:
            sides = wanted.args[0]
            # Rerolling a face until it is gone is the same as a die without it.
            gone = {f for term in expression.dice if not term.reroll_once for f in term.rerolled}
            possible = [face for face in range(1, sides + 1) if face not in gone]
            for face in possible:
                explore([*faces, face], chance / len(possible))

    explore([], Fraction(1))
    return chances


@settings(max_examples=60)
@given(expressions())
def test_odds_match_counting_every_face(text):
    expression = parse(text)
    assume("rr" not in text or len(expression.dice) == 1)
    assume(prod(term.sides**term.count for term in expression.dice) <= 300)
    assert distribution(expression) == count_every_face(expression)


@pytest.mark.parametrize("text", ["d1!", "d6!", "2d2!", "d4rr2!", "d3rr3!", "d2ro1", "4d4ro2kl2"])
def test_chosen_odds_match_counting_every_face(text):
    assert distribution(parse(text)) == count_every_face(parse(text))


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("30d6", lambda: 30 @ d(6)),
        ("d%+3d20-4d12", lambda: d(100) + 3 @ d(20) - 4 @ d(12)),
        ("4d6d1", lambda: d(6).highest(4, 3)),
        ("9d10kl4", lambda: d(10).lowest(9, 4)),
        ("d20+3 adv", lambda: icepool.highest(d(20), d(20)) + 3),
        ("d6rr1", lambda: d(5) + 1),
        ("5d6rr3kh2", lambda: icepool.Die([1, 2, 4, 5, 6]).highest(5, 2)),
        ("4d6ro1ro2", lambda: 4 @ d(6).reroll([1, 2], depth=1)),
        ("3d6!", lambda: 3 @ d(6).explode(depth=20)),
        ("2d4ro4!", lambda: 2 @ d(4).reroll([4], depth=1).explode(depth=20)),
        ("(3d6-10)/d4*10+d6*100", lambda: (3 @ d(6) - 10) // d(4) * 10 + d(6) * 100),
    ],
)
def test_odds_match_icepool(text, reference):
    die = reference()
    assert distribution(parse(text)) == {total: Fraction(n, die.denominator()) for total, n in die.items()}


@settings(max_examples=60)
@given(expressions(exploding=True))
def test_range_mean_and_called_totals_agree_with_the_odds(text):
    expression = parse(text)
    assume(expression.high - expression.low < 400 and not is_too_large(expression))
    chances = distribution(expression)
    assert list(chances) == sorted(chances)
    assert sum(chances.values()) == 1
    assert (min(chances), max(chances)) == (expression.low, expression.high)
    assert mean_if_quick(expression) in (None, mean_of(chances))
    for total in range(expression.low - 1, min(expression.high + 2, expression.low + 30)):
        if total in chances:
            assert throw(expression, f"={total}", None).total == total
        else:
            with pytest.raises(DiceError):
                throw(expression, f"={total}", None)


@pytest.mark.parametrize("text", ["5", "d20+3 adv", "d%", "4d6d1", "8d6+2d8+5", "3d6/2", "d6!"])
def test_everyday_dice_are_quick(text):
    assert is_quick(parse(text))


@pytest.mark.parametrize("text", ["1000d10000", "1000d6!", "500d100kh250", "*".join(["d9999"] * 160)])
def test_huge_odds_are_refused_without_starting(text):
    assert not is_quick(parse(text))
    with pytest.raises(TooLarge):
        distribution(parse(text))
    job = OddsJob(parse(text))
    assert not multiprocessing.active_children()
    with pytest.raises(TooLarge):
        job.poll()


def wait_for(job):
    while (chances := job.poll()) is None:
        time.sleep(0.005)
    return chances


def test_a_job_gives_the_same_odds_and_leaves_no_process():
    job = OddsJob(parse("100d20"), time_limit=120)
    assert list(wait_for(job).items()) == list(distribution(parse("100d20")).items())
    assert not multiprocessing.active_children()
    job.cancel()
    assert job.poll() == distribution(parse("100d20"))


def test_a_cancelled_job_stays_silent():
    job = OddsJob(parse("100d100"))
    job.cancel()
    job.cancel()
    assert job.poll() is None
    assert not multiprocessing.active_children()


def test_a_job_out_of_time_is_killed():
    job = OddsJob(parse("100d100"), time_limit=0)
    with pytest.raises(TooLarge, match="too large"):
        job.poll()
    assert not multiprocessing.active_children()


def test_a_job_whose_process_dies_says_so():
    job = OddsJob(parse("100d100"), time_limit=120)
    (process,) = multiprocessing.active_children()
    process.kill()
    with pytest.raises(TooLarge, match="could not"):
        wait_for(job)
