"""What formulas mean, and what they say when they mean nothing."""

import pytest

from tableside.formulas import FUNCTIONS, Amount, Formula, FormulaError, faces_key, in_order, rows_key

SCOPE = {
    "x": 7,
    "zero": 0,
    "pool": 17,
    faces_key("pool"): (3, 6, 2, 6),
    faces_key("empty"): (),
    rows_key("steps"): ((1, 5, 10), (-1, 0, 2)),
}
MEANINGS = {
    "arithmetic": {"1 + 2": 3, "1 - 2": -1, "2 * 3": 6, "-x": -7, "+x": 7, "--x": 7, "1 - -1": 2, "007": 7},
    "precedence": {
        "2 + 3 * 4": 14,
        "(2 + 3) * 4": 20,
        "10 - 3 - 2": 5,
        "24 / 4 / 2": 3,
        "x / 2 * 2": 6,
        "-x / 2": -4,
        "-(x / 2)": -3,
        "1 + 2 > 2": 1,
        "1 or 0 and 0": 1,
        "not 0 and 0": 0,
        "not x > 9": 1,
        "not (x + 1) > 9": 1,
        "(x > 1) + (x > 2)": 2,
    },
    "comparisons": {
        f"{left} {sign} 7": int(left in holds)
        for signs, holds in {
            "= ==": (7,),
            "<> != ≠": (6, 8),
            "<": (6,),
            ">": (8,),
            "<= ≤": (6, 7),
            ">= ≥": (7, 8),
        }.items()
        for sign in signs.split()
        for left in (6, 7, 8)
    },
    "truth": {
        **{"true": 1, "false": 0, "x and 3": 1, "zero or x": 1, "zero or zero": 0, "not not x": 1},
        **{"and(1, 2, 0)": 0, "or(0, 0, 5)": 1, "if(x, 2, 3)": 2, "if(zero, 2, 3)": 3, "if(-1, 2, 3)": 2},
    },
    "rounding": {
        **{"x / 2": 3, "(9 - 10) / 2": -1, "round_down(-x / 2)": -4, "round_down(x / 2 * 2)": 7},
        **{"round_up(x / 2)": 4, "round_up(-x / 2)": -3, "round_up(8 / 2)": 4, "round_up(max(x / 3, 1))": 3},
        **{
            "round(x / 2)": 4,
            "round(5 / 2)": 3,
            "round(x / 3)": 2,
            "round(-x / 2)": -3,
            "round(x / 2) / 3": 1,
        },
    },
    "division by zero": {"x / zero": 0, "round_up(x / 0)": 0, "mod(x, 0)": 0, "1 + x / 0": 1},
    "numbers": {
        **{"abs(-x)": 7, "abs(x)": 7, "min(4, x, 2)": 2, "max(4, x, 2)": 7},
        **{"mod(x, 4)": 3, "mod(-1, 10)": 9, "sum(1, x, 2)": 10},
    },
    "bounds": {"1000000000 * 1000000000": 10**9, "-1000000000 - 5": -(10**9)},
    "look-up": {f"lookup(steps, {at})": found for at, found in ((-3, -1), (4, -1), (5, 0), (9, 0), (99, 2))},
    "pools": {
        **{"pool": 17, "sum(pool)": 17, "highest(pool)": 6, "lowest(pool)": 2, "highest(pool, 3)": 15},
        **{"lowest(pool, 2)": 5, "highest(pool, 9)": 17, "highest(pool, 0)": 0, "lowest(pool, -1)": 0},
        **{"count(pool)": 4, "count(pool, 6)": 2, "count(pool, >= 3)": 3, "count(pool, < x - 1)": 2},
        **{"count(pool, <> 6)": 2, "count(pool, highest(pool))": 2, "die(pool, 1)": 3, "die(pool, 3)": 2},
        **{"die(pool, 0)": 0, "die(pool, 5)": 0, "die(pool, -1)": 0, "highest(empty)": 0, "count(empty)": 0},
    },
    "spreadsheet habits": {
        **{"=X + 1": 8, "IF(x > 5; 1; 2)": 1, "AND(TRUE, x)": 1, "NOT(zero) * 2": 2, "2 * NOT(x)": 0},
        **{"x − 1": 6, "x – 1": 6, "x — 1": 6, "x × 2": 14, "x ÷ 2": 3, "x\xa0+\n1": 8},
    },
}


@pytest.mark.parametrize("group", MEANINGS)
def test_what_formulas_come_to(group):
    found = {text: Formula(text).value(SCOPE) for text in MEANINGS[group]}
    assert found == MEANINGS[group]
    assert {type(value) for value in found.values()} == {int}


def test_every_function_is_tried():
    tried = " ".join([*(text for group in MEANINGS.values() for text in group), *AMOUNTS]).lower()
    assert [name for name in FUNCTIONS if f"{name}(" not in tried] == []


def test_dice_in_a_formula_are_pools_of_their_own():
    formula = Formula("2D6 + d% + 4dF + 3w6kh2 + d8! + d6 + dex + d6x + (d4!=1)", "here")
    assert list(formula.dice.values()) == ["2d6", "d%", "4df", "3w6kh2", "d8!", "d6", "d4"]
    assert formula.names - formula.dice.keys() == {"dex", "d6x"}


MISTAKES = {
    "": "is empty",
    "=": "is empty",
    "1 +": "ends too early",
    "(1 + 2": "different number of brackets",
    "1" + " + 1" * 200: "at most 500 characters",
    "-" * 40 + "1": "too many levels",
    "1000000001": "at most 1,000,000,000",
    "x * 0.5": "write x / 2",
    "x * 0,5": "write x / 2",
    "victim.ac": "no dots",
    "x && zero": "and, or and not as words",
    "x || zero": "and, or and not as words",
    "!x": "and, or and not as words",
    "1 < x < 5": "as in 1 < x and x < 5",
    "x => 5": "equals sign last",
    "x =< 5": "equals sign last",
    "x * 20%": "x * 20 / 100",
    "x ^ 2": "no powers",
    "x ** 2": "no powers",
    'x = "risky"': "counts as its value",
    "steps[x]": "round brackets",
    "x ? 1 : 2": "if(test, then, otherwise)",
    "stärke + 1": "letters from a to z",
    "@x": "is an id of the file",
    "(x + 1)d6": "a pool with count and sides",
    "2x": "A sign such as + or * is missing",
    "2(x + 1)": "A sign such as + or * is missing",
    "1 + * 2": "cannot be read from “* 2” on",
    "maxx(1, 2)": "no function “maxx”. Did you mean “max”?",
    "ROUNDDOWN(x / 2, 0)": "Did you mean “round_down”?",
    "FLOOR(x / 2)": "Did you mean “round_down”?",
    "CEILING(x / 2)": "Did you mean “round_up”?",
    "VLOOKUP(x, steps)": "Did you mean “lookup”?",
    "COUNTIF(pool, 6)": "Did you mean “count”?",
    "WENN(x; 1; 2)": "Did you mean “if”?",
    "if(x, 1)": "“if” hold 2, with commas between, and must hold 3",
    "count(pool, 1, 2)": "must hold 1–2",
    "max(pool)": "write highest(pool)",
    "abs(> 2)": "“>” needs a number before it",
    "highest(1 + 2)": "“highest” takes the name of a pool first",
    "lookup(3, x)": "“lookup” takes the name of a table first",
    "double_dice(d6)": "only on the dice of damage or healing",
}


@pytest.mark.parametrize("text", MISTAKES, ids=lambda text: text[:20])
def test_a_mistake_is_told_with_its_mend(text):
    with pytest.raises(FormulaError) as caught:
        Formula(text)
    assert MISTAKES[text] in str(caught.value)


def test_a_circle_is_named():
    assert in_order({"a": ["b", "given"], "b": []}) == ["b", "a"]
    with pytest.raises(FormulaError, match="in a circle: a → b → c → a"):
        in_order({"a": ["b"], "b": ["c"], "c": ["a"]})


AMOUNTS = {
    "x / 2": "3",
    "d6 + x": "d6+7",
    "d6 - x": "d6-7",
    "d6 + zero": "d6",
    "d6 + (zero - 2)": "d6-2",
    "weapon + d4": "1d8+2+d4",
    "x - weapon": "7-(1d8+2)",
    "weapon * 2": "(1d8+2)*2",
    "(weapon + 1) / 2": "(1d8+2+1)/2",
    "max(1, d4 - 2)": "max(1,d4-2)",
    "if(x > 5, 2d6, d6)": "2d6",
    "double_dice(weapon)": "2d8+2",
    "double_dice(weapon + d4) + 1": "2d8+2+2d4+1",
    "highest_total(weapon) + 1": "10+1",
    "before_slash(weapon)": "0",
    "after_slash(weapon)": "1d8+2",
    "double_dice(x)": "7",
    "double_dice(2d6kh1 + 3)": "(2d6kh1+3)+(2d6kh1+3)-3",
}


@pytest.mark.parametrize("text", AMOUNTS)
def test_an_amount_comes_to_dice_notation(text):
    assert Amount(text, ["weapon"]).notation(SCOPE, {"weapon": "1d8+2"}) == AMOUNTS[text]


@pytest.mark.parametrize("text", ["d6 > 3", "abs(d6)", "if(d6, 1, 2)", "round_up(weapon / 2)"])
def test_the_dice_of_an_amount_are_not_yet_known(text):
    with pytest.raises(FormulaError, match="can only go into"):
        Amount(text, ["weapon"])
