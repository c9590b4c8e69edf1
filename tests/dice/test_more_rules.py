"""Fate dice, counted successes, ranges, limits, choices among rolls, and repeats."""

import re
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from icepool import d

from tableside.dice import (
    DiceError,
    counting,
    describe,
    distribution,
    faces_hint,
    is_quick,
    parse,
    parse_repeated,
    reach,
    rolling,
    selecting,
    throw,
)
from tableside.dice.expression import faces_of
from tableside.dice.odds import is_too_large, mean_if_quick, mean_of
from tableside.dice.throwing import share_out
from tableside.dice.words import bare_face, face_words
from tests.dice.strategies import choices_among, terms, terms_with_every_rule


def parsed_or_skipped(text):
    try:
        return parse(text)
    except DiceError:
        assume(False)


@pytest.mark.parametrize(
    ("typed", "text", "low", "high"),
    [
        ("3d6!>=5", "3d6!>=5", 3, 378),
        ("d6!=6", "1d6!", 1, 126),
        ("d6!1", "1d6!1", 2, 26),
        ("3d10!!kh2", "3d10!!kh2", 2, 420),
        ("3d10!kh2", "3d10!kh2", 2, 20),
        ("3d6!kh3", "3d6!kh3", 3, 18),
        ("4d6!d1", "4d6!dl1", 3, 498),
        ("5d10cs>7", "5d10cs>=8", 0, 5),
        ("5d10 cs < 3", "5d10cs<=2", 0, 5),
        ("6d10 t8", "6d10cs>=8", 0, 6),
        ("5d10cs≥8f1", "5d10cs>=8f1", -5, 5),
        ("6d6cs6", "6d6cs=6", 0, 6),
        ("4df+2", "4dF+2", -2, 6),
        ("4WF", "4dF", -4, 4),
        ("5dFkh4", "5dFkh4", -4, 4),
        ("{d8,d6}kh", "max(1d8,1d6)", 1, 8),
        ("MAX(d8!, d6!)", "max(1d8!,1d6!)", 1, 168),
        ("min(d20,d20)", "min(1d20,1d20)", 1, 20),
        ("max(1,d4-2)", "max(1,1d4-2)", 1, 2),
        ("{d8,d6,d10}dl1", "{1d8,1d6,1d10}kh2", 2, 18),
        ("(d4, 2+2)kl1", "min(1d4,2+2)", 1, 4),
        ("{d8,d6}", "1d8+1d6", 2, 14),
        ("4d6mi2", "4d6min2", 8, 24),
        ("4d6ma5", "4d6max5", 4, 20),
        ("2d6ro<=2", "2d6ro<=2", 2, 12),
        ("d20rr<=3", "1d20rr<=3", 4, 20),
        ("d20rr>=18rr5", "1d20rr>=18rr5", 1, 17),
        ("d6rr1rr2", "1d6rr1rr2", 3, 6),
        ("d20 adv +5", "2d20kh1+5", 6, 25),
        ("d6! dis", "min(1d6!,1d6!)", 1, 126),
        ("4d6pl1", "4d6kh3", 3, 18),
        ("floor(3d6/2)+d6//2", "3d6/2+1d6/2", 1, 12),
        ("[[2d6[fire]]]", "2d6", 2, 12),
        ("7 # sword", "7", 7, 7),
        ("7 # dwarf 2d6", "7", 7, 7),
        ("2d6#4d6", "2d6", 2, 12),
    ],
)
def test_spellings(typed, text, low, high):
    expression = parse(typed)
    assert (expression.text, expression.low, expression.high) == (text, low, high)


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("4d6r1kh3+2", ["4d6ro1kh3+2", "4d6rr1kh3+2"]),
        ("1d20r<10", ["1d20ro<=9", "1d20rr<=9"]),
        ("1d20r<=10", ["1d20ro<=10", "1d20rr<=10"]),
        ("4d6 r2", ["4d6ro<=2", "4d6rr<=2"]),
        ("2d6ro<3", ["2d6ro<=3", "2d6ro<=2"]),
        ("3d6!>4", ["3d6!>=4", "3d6!>=5"]),
        ("5d10t8f<2", ["5d10t8f<=2", "5d10t8f<=1"]),
        ("1d10x10", ["1d10*10", "1d10!"]),
        ("1d10x8", ["1d10*8", "1d10!8"]),
        ("2d6x100", ["2d6*100"]),
        ("5d10x>=8", ["5d10!>=8"]),
        ("3d6 ie5", ["3d6!>=5"]),
        ("(2d6+6)x5", ["(2d6+6)*5"]),
        ("5d10>7", ["5d10cs>7", "5d10"]),
        ("5d10>=8f1", ["5d10cs>=8f1", "5d10"]),
        ("6 4d6", ["6x 4d6", "6+4d6"]),
        ("/r 6 4d6", ["6x 4d6", "6+4d6"]),
        ("6x4d6", ["6#4d6", "6*4d6"]),
        ("2 d6", ["2d6"]),
        ("2d6 d8", ["2d6+d8"]),
        ("4d6 d1", ["4d6dl1"]),
        ("d20+5>15", []),
    ],
)
def test_a_hint_offers_the_rolls_that_may_have_been_meant(typed, offers):
    with pytest.raises(DiceError) as refusal:
        parse_repeated(typed)
    words = re.findall(r"(?:[0-9]+x )?[^\s“]*[0-9]d[0-9][^\s,.”]*", refusal.value.message)
    assert words == offers
    assert all(parse_repeated(offer) for offer in offers)
    assert "# " not in refusal.value.message


@pytest.mark.parametrize(
    ("typed", "position", "advice"),
    [
        ("d6rr<=6", 2, "never end"),
        ("d10000rr<=9999", 6, "hardly ever"),
        ("d6!>=7", 2, "1 to 6"),
        ("d6!!!", 4, "only once"),
        ("5d10f1", 4, "count of successes"),
        ("5d10cs>=8f9", 9, "both succeed and fail"),
        ("d6min4max3", 6, "“min”"),
        ("4d6!1dl1", 5, "how many to keep"),
        ("d6!>=5rr5", 6, "both explode"),
        ("4dF!", 3, "Fate dice"),
        ("{4d6}kh3", 5, "commas"),
        ("{d6,d8}kh3", 7, "no more than the 2"),
        ("{d6,d8", 6, "“}”"),
        ("{" * 21 + "1" + "}" * 21, 20, "20 levels"),
        ("max(600d6,401d6)", 10, "1,000 dice"),
        ("d6/4dF", 2, "can be zero"),
        ("floor(d6/2+d6/2)", 0, "rounds down"),
        ("d4+d20 adv+5", 7, "at the end"),
        ("d20 adv dis", 8, "once"),
        ("0#d6", 0, "1 to 1,000"),
        ("6#200d6", 0, "1,000 dice"),
        ("6#4d6kh9", 5, "Keep"),
        ("6#4d", 3, "Cannot read"),
        ("6x ", 3, "unfinished"),
        ("2#3#d6", 2, "separate rolls"),
    ],
)
def test_refusals(typed, position, advice):
    with pytest.raises(DiceError) as refusal:
        parse_repeated(typed)
    assert (refusal.value.position, advice in refusal.value.message) == (position, True)


@pytest.mark.parametrize("typed", ["6#4d6kh3", "6x 4d6kh3", "/r 6 # 4W6k3 # stats", "6#(4d6d1)"])
def test_repeats_are_separate_rolls_or_refused(typed):
    times, expression = parse_repeated(typed)
    assert (times, expression.text) == (6, "4d6kh3")
    with pytest.raises(DiceError, match="separate rolls"):
        parse(typed)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("4dF+1", "4 Fate dice plus 1: −3 to 5, mean 1"),
        ("5d10cs>=8f1", "(count each 8 or more; take one off for each 1): −5 to 5, mean 1"),
        ("3d10!!kh2", "(each 10 rolls on, adding to the same die; keep the highest 2)"),
        ("4d6!>=5dl1", "(each 5 or more adds a die; drop the lowest 1)"),
        ("2d6ro<=2min2max5", "(reroll 2 or less once; each is at least 2; each is at most 5)"),
        ("{d8,d6}kh", "the highest of (1 die of 8 sides, 1 die of 6 sides): 1 to 8, mean 5.23"),
        ("d66", "66 sides: 1 to 66, mean 33.5 · For tens and ones from two dice, write d6*10+d6."),
    ],
)
def test_echo(text, words):
    assert words in describe(parse(text))


@pytest.mark.parametrize(
    ("text", "entry", "total", "shown"),
    [
        ("3d10!!kh2", "10 4 7 5", 22, "10 (4) 7 5"),
        ("3d10!kh2", "10 4 7 5", 17, "10 (4) 7 (5)"),
        ("3d10!dl1", "10 4 7 5", 22, "10 (4) 7 5"),
        ("2d6ro1!!kh1", "1 6 5 1 2", 8, "(1) 6 (5) (1) 2"),
        ("3d6!>=5", "5 1 6 2 3", 17, "5 1 6 2 3"),
        ("d8!!", "11", 11, ""),
        ("5d10cs>=8", "8 3 10 7 9", 3, "8✓ 3 10✓ 7 9✓"),
        ("5d10cs>=8f1", "8 1 1 7 2", -1, "8✓ 1✗ 1✗ 7 2"),
        ("2d6!!cs>=8", "6 5 3", 1, "6✓ 5 3"),
        ("5d10cs>=8", "=2", 2, ""),
        ("4dF", "+ - 0 +", 1, "+ − 0 +"),
        ("4dF+2", "-+−0", 1, "− + − 0"),
        ("4dF", "-1,1,0,0", 0, "− + 0 0"),
        ("4dF", "-2", -2, ""),
        ("4dF", "+4", 4, "+ + + +"),
        ("dF", "-", -1, "−"),
        ("2dF+d6", "+ + 4", 6, "+ + 4"),
        ("max(d8!,d6!)+1", "7 6 3", 10, "(7) 6 3"),
        ("min(d20,d20)", "4 4", 4, "4 (4)"),
        ("4d6min2", "1 2 3 4", 11, "1→2 2 3 4"),
        ("d6!!max8", "6 5", 8, "6 5→2"),
        ("2d6ro<=2", "2 5 1", 6, "(2) 5 1"),
    ],
)
def test_real_dice(text, entry, total, shown):
    thrown = throw(parse(text), entry, None, verdicts=True)
    assert (thrown.total, " ".join(map(face_words, thrown.dice)), thrown.ruled) == (total, shown, None)


@pytest.mark.parametrize(
    ("text", "entry", "advice"),
    [
        ("4dF", "+ - 0", "for each of the 4 dice"),
        ("4dF", "5", "−4 to 4"),
        ("4dF", "+ 2 0 0", "Fate die cannot show 2"),
        ("dF+d6", "+ +", "d6 cannot show +"),
        ("5d10cs>=8", "3", "5 numbers, or ="),
        ("5d10cs>=8", "=6", "0 to 5"),
        ("4d6min2", "12", "cannot show 12"),
        ("d8!!", "16", "cannot add up"),
    ],
)
def test_impossible_real_dice(text, entry, advice):
    with pytest.raises(DiceError) as refusal:
        throw(parse(text), entry, None)
    assert advice in refusal.value.message


def test_the_field_says_what_to_type():
    hints = [faces_hint(parse(text)) for text in ("4dF", "6dF", "5d10t8", "d20min10", "max(d8!,d6!)")]
    assert hints == ["+ − 0 +", "6 signs", "5 numbers", "1–20", "2+ numbers"]


def test_real_dice_are_shared_out_among_repeats():
    assert share_out(parse("2d6!"), "6 1 3 =7 2,2", 3) == ["6 1 3", "=7", "2 2"]
    assert share_out(parse("2d6"), "7 9", 2) == ["7", "9"]
    for typed in ("1 2 3", "1 2 3 4 5"):
        with pytest.raises(DiceError):
            share_out(parse("2d6"), typed, 2)


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("3d6!>=5", lambda: 3 @ d(6).explode([5, 6], depth=20)),
        ("3d4!!kh2", lambda: d(4).explode(depth=20).highest(3, 2)),
        ("2d4!kh2", lambda: d(4).explode_to_pool(2, depth=20).highest(2).sum()),
        ("2d3!dl1", lambda: d(3).explode_to_pool(2, depth=20).lowest(drop=1).sum()),
        ("5d10cs>=8f1", lambda: 5 @ d(10).map(lambda face: (face >= 8) - (face == 1))),
        ("4d6!!t8", lambda: 4 @ d(6).explode(depth=20).map(lambda face: int(face >= 8))),
        ("6d10kl4t6", lambda: d(10).pool(6).lowest(4).keep_outcomes(range(6, 11)).size()),
        ("4dF", lambda: 4 @ (d(3) - 2)),
        ("5dFkl2", lambda: (d(3) - 2).lowest(5, 2)),
        ("max(d8!,d6!)", lambda: icepool.highest(d(8).explode(depth=20), d(6).explode(depth=20))),
        ("{d8,d6,d12,d4}kl2", lambda: icepool.lowest(d(8), d(6), d(12), d(4), keep=2)),
        ("4d6min2max5kh3", lambda: d(6).clip(2, 5).highest(4, 3)),
        ("2d6ro<=2", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
        ("d20rr<=3", lambda: d(17) + 3),
    ],
)
def test_odds_match_icepool(text, reference):
    die = reference()
    assert distribution(parse(text)) == {total: Fraction(n, die.denominator()) for total, n in die.items()}


def by_every_face(expression, most=1500):
    """Rolls every sequence of faces, or gives up where there are too many."""
    chances, waiting, gone = Counter(), [((), Fraction(1))], expression.dice[0].gone
    for _ in range(most):
        if not waiting:
            return chances
        faces, chance = waiting.pop()
        unused = list(reversed(faces))

        def next_face(sides, unused=unused):
            if not unused:
                raise LookupError(sides)
            return unused.pop()

        try:
            chances[rolling.roll(expression, next_face, typed=True).total] += chance
        except LookupError as wanted:
            possible = [face for face in faces_of(wanted.args[0]) if face not in gone]
            waiting += [((*faces, face), chance / len(possible)) for face in possible]
    return None


def assert_agrees(expression, chances):
    assert (min(chances), max(chances)) == (expression.low, expression.high)
    totals = range(expression.low, min(expression.high, expression.low + 12) + 1)
    assert [t for t in totals if reach.can_make(expression.root, t)] == [t for t in totals if t in chances]


SMALL = st.sampled_from(["2", "dF", "2dF", "d4-2", "2d3t2", "d3min2", "2d2kh"])


@settings(max_examples=150)
@given(terms_with_every_rule() | choices_among(SMALL | choices_among(SMALL)))
def test_odds_match_counting_every_face_with_two_explosions_at_most(text):
    caches = reach.bounds, selecting.handful_sizes, parse
    with pytest.MonkeyPatch.context() as patch:
        for module in (counting, reach, rolling, selecting):
            patch.setattr(module, "MOST_EXPLOSIONS", 2)
        try:
            [cache.cache_clear() for cache in caches]
            expression = parsed_or_skipped(text)
            assume(expression.has_dice and (chances := by_every_face(expression)))
            assert distribution(expression) == chances
            assert_agrees(expression, chances)
        finally:
            [cache.cache_clear() for cache in caches]


@settings(max_examples=60)
@given(terms_with_every_rule() | choices_among(terms(exploding=True)))
def test_range_and_mean_agree_with_the_odds(text):
    expression = parsed_or_skipped(text)
    assume(is_quick(expression))
    chances = distribution(expression)
    assert mean_if_quick(expression) == mean_of(chances)
    assert_agrees(expression, chances)


@given(terms_with_every_rule() | choices_among(SMALL | terms(exploding=True)), st.integers(0, 999))
def test_the_spelling_and_the_apps_faces_read_back(text, seed):
    expression = parsed_or_skipped(text)
    assert parse(expression.text) == expression
    rolled = throw(expression, "", Random(seed))
    assert expression.low <= rolled.total <= expression.high
    assert throw(expression, " ".join(map(bare_face, rolled.dice)), Random(0)).dice == rolled.dice


@pytest.mark.parametrize(
    "text", ["4dF+3", "12d10cs>=8f1", "max(d8!,d6!)", "{d8,d6,d10}kh2", "4d6min2", "d8!!"]
)
def test_everyday_dice_are_quick(text):
    assert is_quick(parse(text))


@pytest.mark.parametrize("text", ["1000d6!kh2", "d10000!>=2", "{d999,d999,d999,d999}kh3", "999d10kh500t8"])
def test_huge_odds_are_refused_and_can_be_rolled(text):
    assert is_too_large(expression := parse(text))
    assert expression.low <= throw(expression, "", Random(0)).total <= expression.high
