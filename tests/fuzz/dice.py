"""Reads random and mutated dice notation, and rolls whatever is accepted.

python -m tests.fuzz.dice SEED COUNT
"""

import sys
import time
from collections import Counter
from contextlib import suppress
from random import Random

from tableside.dice import (
    DiceError,
    describe,
    distribution,
    faces_hint,
    is_quick,
    parse,
    parse_repeated,
    throw,
)
from tableside.dice.throwing import share_out, what_to_type

SOUND = (
    "2d6+3",
    "4d6kh3",
    "d20+3 adv",
    "2*(d4+1)",
    "3d6!/2",
    "d6rr1rr2",
    "d6ro1",
    "d%-d4[fire] # x",
    "/r 3w6",
    "4dF+2",
    "3d6!>=5kh2",
    "4d6!dl1",
    "3d10!!kl2",
    "5d10cs>=8f1",
    "6d10 t8",
    "{d8,d6,d4}kh2",
    "max(d8!,d6!)",
    "4d6min2max5",
    "2d6ro<=2",
    "d20 adv +5",
    "6#4d6kh3",
    "floor(d6/2)",
)
PIECES = (
    *"dDw%+-*/()![]# k−–x>=,.\n\0٣²🎲\ud800",
    *("kh", "kl", "dl", "dh", "rr", "ro", "adv", "dis", "d6", "d1", "d0", "d10000", "1000d", "(" * 21),
    *("dF", "!!", "cs", "t", "f", "min", "max", "<", "<=", ">=", "≥", "{", "}", "x "),
    *"\u0131\u0130\u017f\u212a",
    *("0", "1", "2", "6", "20", "100", "1000", "9" * 30, "9" * 990),
    *SOUND,
)
TYPED = (
    "",
    "1",
    "6",
    "1 1",
    "3,4,5",
    "=7",
    "=-1",
    "pass",
    "+ - 0 +",
    "-",
    "-2",
    "9" * 5000,
    "=" + "9" * 5000,
    "٣",
    "²",
    "1 " * 3000,
)


def notation(rng):
    parts = list(rng.choice((*SOUND, "")))
    for _ in range(rng.choice((1, 1, 2, 3, 8))):
        at = rng.randint(0, len(parts))
        parts[at : at + rng.randrange(2)] = [rng.choice(PIECES)] * rng.choice((0, 1, 1, 1, 1, 2))
    text = "".join(parts)
    return rng.choice("+-*/").join([text] * rng.choice((2, 30, 200))) if rng.random() < 0.05 else text


def try_one(seed):
    """Says how the text fared. Any exception is a finding."""
    rng = Random(seed)
    text = notation(rng)
    try:
        times, dice = parse_repeated(text)
    except DiceError as error:
        assert error.message.isprintable() and len(error.message) < 400
        assert error.position is None or 0 <= error.position <= len(text)
        return "refused"
    assert parse(dice.text).text == dice.text
    thrown = throw(dice, "", rng)
    assert dice.low <= thrown.total <= dice.high
    describe(dice), faces_hint(dice), what_to_type(dice)
    with suppress(DiceError):
        assert len(share_out(dice, rng.choice(TYPED), times or 2)) == (times or 2)
    with suppress(DiceError):
        typed = throw(dice, rng.choice(TYPED), rng)
        assert dice.low <= typed.total <= dice.high
    if is_quick(dice):
        odds = distribution(dice)
        assert (sum(odds.values()), min(odds), max(odds)) == (1, dice.low, dice.high)
    return "rolled"


def main(seed, count):
    outcomes, slowest = Counter(), 0.0
    for number in range(count):
        began = time.monotonic()
        try:
            outcomes[try_one(f"{seed}-{number}")] += 1
        except Exception as error:
            print(
                f"{seed}-{number}: {error!r:.120} for {notation(Random(f'{seed}-{number}'))!r:.80}",
                flush=True,
            )
            outcomes["FAILED"] += 1
        slowest = max(slowest, time.monotonic() - began)
    print(dict(outcomes), f"slowest {slowest:.1f} s")
    return bool(outcomes["FAILED"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
