"""Reads random and mutated formulas, and works out whatever is accepted.

python -m tests.fuzz.formulas SEED COUNT
"""

import sys
from contextlib import suppress
from random import Random

from tableside.dice import DiceError
from tableside.formulas import FUNCTIONS, Amount, Formula, FormulaError, faces_key, rows_key
from tableside.formulas.grammar import LARGEST
from tests.fuzz.runs import run

SOUND = (
    "(score - 10) / 2",
    "if(a = b, 1, 2) * -c",
    "round_up(a / 3 / b) + mod(a, 10)",
    "count(pool, >= a) - count(pool, 1)",
    "highest(pool, 2) + die(3d6, b)",
    "not a and (b or c <> 2)",
    "lookup(steps, max(a, b; 3))",
    "double_dice(weapon) + d4",
    "=MIN(2d6kh1 + a, 10)",
)
PIECES = (
    *"()+-*/,;=<>!.%^&|'\"[]{} \n\0\xa0−≥²٣İ🎲\u202e\ud800",
    *(f"{name}(" for name in FUNCTIONS),
    *(" and ", " or ", "not ", "true", "a", "pool", "weapon", "d6", "d0", "4dF", "d%", "9999d9999!"),
    *("0", "1", "1000000000", "9" * 400, "(" * 200, "-" * 25, " / 7" * 90, "double_dice(" * 9),
    *SOUND,
)


def formula(rng):
    parts = list(rng.choice(SOUND))
    for _ in range(rng.choice((0, 1, 1, 1, 2, 5))):
        at = rng.randint(0, len(parts))
        parts[at : at + rng.randrange(3)] = [rng.choice(PIECES)] * rng.choice((0, 1, 1, 2))
    text = "".join(parts)
    for _ in range(rng.choice((0, 0, 1, 2, 20))):
        more = "".join(f", {rng.choice(SOUND[:3])}" for _ in range(rng.choice((0, 0, 1, 2))))
        text = f"{rng.choice([*FUNCTIONS, '', '-'])}({text}{more})"
    return text


def scope_for(formulas, rng):
    scope = {name: rng.choice((0, 1, 2, -3, 17, LARGEST)) for one in formulas for name in sorted(one.names)}
    scope |= {faces_key(name): tuple(rng.choices(range(1, 7), k=rng.randrange(4))) for name in list(scope)}
    return scope | {rows_key(name): ((1, 5), (-1, 2)) for one in formulas for name in one.tables}


def try_one(seed):
    """Says how the text fared. Any exception is a finding."""
    text = formula(rng := Random(seed))
    with suppress(FormulaError, DiceError):
        amount = Amount(text, ["weapon"])
        typed = {"weapon": rng.choice(("", "1d8+2", "4d6kh3", "max(1,d4-1)"))}
        assert amount.notation(scope_for(amount.formulas, rng), typed)
    try:
        read = Formula(text)
    except FormulaError as error:
        assert 0 < len(str(error)) < 900
        return "refused"
    scopes = [scope_for([read], rng) for _ in range(3)]
    values = [read.value(scope) for scope in scopes]
    assert all(type(value) is int and abs(value) <= LARGEST for value in values)
    together = read.values({key: [scope[key] for scope in scopes] for key in scopes[0]})
    assert together == values or [together] * 3 == values
    return "worked out"


if __name__ == "__main__":
    sys.exit(run(try_one, *map(int, sys.argv[1:])))
