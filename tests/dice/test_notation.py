import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.dice import DiceError, describe, format_chance, parse
from tests.dice.strategies import expressions


@pytest.mark.parametrize(
    ("typed", "text", "low", "high"),
    [
        ("7", "7", 7, 7),
        ("−7", "-7", -7, -7),
        ("D20", "1d20", 1, 20),
        (" 2D6 ", "2d6", 2, 12),
        ("1W20", "1d20", 1, 20),
        ("3w6", "3d6", 3, 18),
        ("d%", "1d100", 1, 100),
        ("12+d4", "12+1d4", 13, 16),
        ("2d6 + 5 + d8", "2d6+5+1d8", 8, 25),
        ("1d20+-5", "1d20-5", -4, 15),
        ("d20--5", "1d20+5", 6, 25),
        ("d20 − 2", "1d20-2", -1, 18),
        ("d20 – 2 — 1", "1d20-2-1", -2, 17),
        ("2*(1d4+1)", "2*(1d4+1)", 4, 10),
        ("3d6/2", "3d6/2", 1, 9),
        ("-d6/4", "-1d6/4", -2, -1),
        ("12/(2*d2-3)", "12/(2*1d2-3)", -12, 12),
        ("2d20kh", "2d20kh1", 1, 20),
        ("4d6k3", "4d6kh3", 3, 18),
        ("2d20KL1", "2d20kl1", 1, 20),
        ("4d6dl1", "4d6kh3", 3, 18),
        ("4d6d1", "4d6kh3", 3, 18),
        ("4d6dh1", "4d6kl3", 3, 18),
        ("d20+3 adv", "2d20kh1+3", 4, 23),
        ("3+d20+d4 DIS", "3+2d20kl1+1d4", 5, 27),
        ("d20dis", "2d20kl1", 1, 20),
        ("d6rr1", "1d6rr1", 2, 6),
        ("d6ro1", "1d6ro1", 1, 6),
        ("3d6!", "3d6!", 3, 378),
        ("d1!", "1d1!", 21, 21),
        ("d6!rr6", "1d6rr6!", 1, 5),
        ("/r d20", "1d20", 1, 20),
        ("/roll d20", "1d20", 1, 20),
        ("!r d20", "1d20", 1, 20),
        ("2d6[fire] + 1 [#1 (]", "2d6+1", 3, 13),
        ("2d6 # sword +1 (x2", "2d6", 2, 12),
        ("1000d10000", "1000d10000", 1000, 10_000_000),
        ("(" * 20 + "d6" + ")" * 20, "1d6", 1, 6),
    ],
)
def test_spellings(typed, text, low, high):
    expression = parse(typed)
    assert (expression.text, expression.low, expression.high) == (text, low, high)


@pytest.mark.parametrize(
    ("typed", "position", "advice"),
    [
        ("", 0, "Type dice"),
        ("2d6 sword", 4, "“sword”"),
        ("2d6 d8", 4, "“d8”"),
        ("2d6 3", 4, "“3”"),
        ("1.5", 1, "“.5”"),
        ("d6+", 3, "unfinished"),
        ("(d6", 3, "Close"),
        ("d6)", 2, "closes nothing"),
        ("d6[fire", 2, "label"),
        ("1d6r1", 3, "1d6ro1 to reroll once, or 1d6rr1"),
        ("1d10x10", 4, "1d10*10 to multiply, or 1d10!"),
        ("5d10>7", 4, "a count, or a comparison"),
        ("0d6", 0, "at least one"),
        ("d0", 1, "sides"),
        ("d10001", 1, "10,000"),
        ("1001d6", 0, "1,000 dice"),
        ("600d6+401d6", 6, "1,000 dice"),
        ("1" * 1001, 1000, "1,000 characters"),
        ("(" * 21 + "1" + ")" * 21, 20, "20 levels"),
        ("d1rr1", 2, "never end"),
        ("d2rr1rr2", 5, "never end"),
        ("d6rr7", 2, "1 to 6"),
        ("d6rr1ro2", 5, "either"),
        ("d6/0", 2, "can be zero"),
        ("d6/(d6-3)", 2, "can be zero"),
        ("1/(d9999*d9999-17)", 1, "might be zero"),
        ("2d6k3", 3, "Keep"),
        ("2d6d2", 3, "Drop"),
        ("4d6k3d1", 5, "only once"),
        ("2d6+d20 adv", 8, "single die"),
        ("5 adv", 2, "need a die"),
    ],
)
def test_refusals_point_at_the_place_and_say_what_to_do(typed, position, advice):
    with pytest.raises(DiceError) as refusal:
        parse(typed)
    assert refusal.value.position == position
    assert advice in refusal.value.message


@given(expressions(exploding=True))
def test_the_canonical_spelling_reads_back_as_the_same_expression(text):
    assert parse(parse(text).text) == parse(text)


@pytest.mark.parametrize("text", ["5", "-5", "d20", "2W6 - 1", "3d8+0"])
def test_the_shortcut_agrees_with_the_grammar(text):
    assert {parse(text)} == {parse(f"({text})")}


@pytest.mark.parametrize("text", ["+".join(["d6"] * 333), "*".join("9" * 500), "*".join(["d9999"] * 166)])
def test_the_longest_expressions_are_described_and_read_back(text):
    assert describe(parse(parse(text).text))


@given(st.text("0126dDwkhlro!+-*/()[]#% x>\nadvis²", max_size=12) | st.text(max_size=8))
def test_any_text_is_understood_or_refused_in_one_line(text):
    try:
        line = describe(parse(text))
    except DiceError as refusal:
        line = refusal.message
        assert 0 <= refusal.position <= len(text)
    assert line.isprintable()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5", "always 5"),
        ("d20-2", "1 die of 20 sides minus 2: −1 to 18, mean 8.5"),
        ("4d6d1", "4 dice of 6 sides (keep the highest 3): 3 to 18, mean 12.24"),
        ("2d6[fire] # sword", "2 dice of 6 sides: 2 to 12, mean 7 · fire · sword"),
        ("1000d10000", "1000 dice of 10000 sides: 1000 to 10000000, mean 5000500"),
        ("900d90k500", "900 dice of 90 sides (keep the highest 500): 500 to 45000"),
    ],
)
def test_echo(text, words):
    assert describe(parse(text)) == words


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", "0%"), ("1/1000", "<1%"), ("1/8", "13%"), ("7/10", "70%"), ("199/200", ">99%"), ("1", "100%")],
)
def test_a_chance_is_never_rounded_to_certainty(chance, shown):
    assert format_chance(Fraction(chance)) == shown


def test_plain_dice_load_nothing_heavy():
    script = """
import sys
from tableside.dice import describe, distribution, parse
for text in "5", "d20", "2d6+3":
    describe(parse(text)), distribution(parse(text))
assert not {"lark", "icepool", "multiprocessing", "PySide6"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
