import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.dice import DiceError, Die, Throw, faces_hint, parse, throw
from tests.dice.strategies import expressions


def typed(text, entry, **options):
    return throw(parse(text), entry, None, **options)


@pytest.mark.parametrize(
    ("text", "entry", "total", "faces"),
    [
        ("4d6d1", "1, 3, 4, 6", 13, [1, 3, 4, 6]),
        ("1d20+-5", "20", 15, [20]),
        ("1W20", "20", 20, [20]),
        ("1d4+2", "3", 5, [3]),
        ("d20+3 dis", "17 4", 7, [17, 4]),
        ("2d6", "2", 2, [1, 1]),
        ("2d6", "3", 3, [2, 1]),
        ("2d6", "7", 7, []),
        ("2d6", "12", 12, [6, 6]),
        ("2d4+5", "5", 10, []),
        ("d6+1+d8", "14", 15, [6, 8]),
        ("d6+d8", "3", 3, []),
        ("3d6/2", "11", 5, []),
        ("10-2d6", "7", 3, []),
        ("d6rr1", "1 1 4", 4, [1, 1, 4]),
        ("2d6ro1", "1 1 1 4", 5, [1, 1, 1, 4]),
        ("3d6!", "6 2 3 6 1", 18, [6, 2, 3, 6, 1]),
        ("d6!", "6 " * 21, 126, [6] * 21),
        ("d20+3", "=17", 17, [14]),
        ("2*d6", "=8", 8, [4]),
        ("d6/2", "=1", 1, []),
        ("2d20kh", "= 17", 17, []),
        ("d4-5", "=−4", -4, [1]),
        ("5", "=5", 5, []),
    ],
)
def test_real_dice(text, entry, total, faces):
    thrown = typed(text, entry)
    assert (thrown.total, [die.face for die in thrown.dice], thrown.typed) == (total, faces, True)


@pytest.mark.parametrize(
    ("text", "entry", "advice"),
    [
        ("d20", "0", "1 to 20"),
        ("d20", "21", "1 to 20"),
        ("d20", "-3", "1 to 20"),
        ("d20", "²", "not a number that a die shows"),
        ("d20", "9" * 5000, "not a number that a die shows"),
        ("d20", "pass", "not a number that a die shows"),
        ("d20", ",", "Too few"),
        ("d20", "3 4", "only 1"),
        ("2d6", "1", "2 to 12"),
        ("2d6", "13", "2 to 12"),
        ("2d6", "3 7", "1 to 6"),
        ("3d6", "3 4", "3 numbers"),
        ("2d20kh", "15", "2 numbers"),
        ("d8-d6", "5", "2 numbers"),
        ("d6!", "6", "another d6"),
        ("d6!", "6 " * 22, "only 21"),
        ("d6rr1", "1", "another d6"),
        ("d20", "=21", "1 to 20"),
        ("d20", "=", "=17"),
        ("2*d6", "=7", "cannot make"),
        ("d6!", "=6", "cannot make"),
        ("d9999*d9999", "=17", "Type each die"),
        ("5", "3", "no dice"),
    ],
)
def test_impossible_entries_say_what_is_wanted(text, entry, advice):
    with pytest.raises(DiceError) as refusal:
        typed(text, entry)
    assert advice in refusal.value.message


def test_dropped_and_rerolled_dice_are_marked():
    assert [die.kept for die in typed("3d6ro1kh2", "1 2 5 4").dice] == [False, False, True, True]


def test_a_called_total_has_the_bonus_taken_off():
    assert typed("d20", "=25", bonus=5) == Throw(20, (Die(20, 20),), typed=True)
    assert typed("d20", "20", bonus=5).total == 20
    with pytest.raises(DiceError, match="6 to 25"):
        typed("d20", "=5", bonus=5)


@pytest.mark.parametrize(("entries", "ruled"), [("pass P +", True), ("Fail f - −", False)])
def test_verdicts(entries, ruled):
    for entry in entries.split():
        assert typed("d20", entry, verdicts=True) == Throw(0, (), typed=True, ruled=ruled)


@given(expressions(exploding=True), st.integers(0, 999))
def test_typing_the_apps_faces_gives_the_same_throw(text, seed):
    expression = parse(text)
    rolled = throw(expression, " ", random.Random(seed))
    assert not rolled.typed
    assert expression.low <= rolled.total <= expression.high
    again = typed(text, " ".join(str(die.face) for die in rolled.dice))
    assert (again.total, again.dice) == (rolled.total, rolled.dice)


@pytest.mark.parametrize(
    ("text", "hint"),
    [("d20+3", "1–20"), ("2d6", "2–12"), ("4d6d1", "4 numbers"), ("3d6!", "3+ numbers"), ("5", "")],
)
def test_hints(text, hint):
    assert faces_hint(parse(text)) == hint
