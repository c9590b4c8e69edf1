"""Holds the exact odds against throwing every face of every die, and exploding dice against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import icepool
import pytest

from tableside.dice import parse
from tableside.dice.expression import MOST_EXPLOSIONS
from tableside.formulas import Budget, TooCostly
from tableside.table.core.combatants import Combatant
from tableside.table.rolls.kind import kind_of, next_ask, with_throw
from tableside.table.rolls.rolling import set_up
from tests.formulas.small_files import TOP, table_for

SIGNS = ("=", "<>", "<", "<=", ">", ">=")


def some_number(rng, pools, depth=2):
    """Returns a formula that reads these pools."""
    if not (depth and pools):
        return rng.choice(("1", "2", "3", "knack", "knack - 3"))
    pool, one, other = rng.choice(pools), *(some_number(rng, pools, rng.randrange(depth)) for _ in range(2))
    return rng.choice(
        (
            *(pool, pool, f"highest({pool})", f"lowest({pool})", f"count({pool})", f"die({pool}, {one})"),
            *(f"highest({pool}, {one})", f"lowest({pool}, {one})", f"count({pool}, {one})"),
            f"count({pool}, {rng.choice(SIGNS)} {one})",
            f"({pool} {rng.choice('+-*/')} {one})",
            f"if({one} > 2, {pool}, {other})",
        )
    )


def some_pool(rng, earlier, most):
    count = rng.randint(1, most)
    if rng.random() < 0.3:
        return f'"{count}d{rng.choice("234F")}{rng.choice(("", "", "kh1", "kl1")) * (count > 1)}"'
    keys = [f'count = "min({some_number(rng, earlier, rng.randrange(2))}, {most})"']
    faces = [rng.randint(-2, 5) for _ in range(rng.randint(2, 3))]
    sides = f'sides = "max(2, min({some_number(rng, earlier, 1)}, 3))"'
    keys += [rng.choice((f"faces = {faces}", sides, "sides = 3"))]
    keys += [
        f'{rng.choice(("keep_highest", "keep_lowest"))} = "{some_number(rng, earlier, 1)}"'
    ] * rng.randrange(2)
    return f"{{ {', '.join(keys)} }}"


def some_game(rng, opposed=False):
    pools = ["a", "b", "c"][: rng.randint(1, 3 - opposed)]
    most = (2 if opposed else 4) // len(pools)
    lines = [f"pools.{name} = {some_pool(rng, pools[:at], most)}" for at, name in enumerate(pools)]
    lines += [f'values.side = "{some_number(rng, pools)}"', f'total = "{some_number(rng, pools)} + side"']
    lines += [f'shift = "({some_number(rng, pools)} > 2) - (side = 1)"'] * rng.randrange(2)
    lines += [
        "target = 4",
        f'outcomes.high = "{some_number(rng, pools)} {rng.choice(SIGNS)} {some_number(rng, pools)} + 1"',
        'outcomes.middle = "total >= target"',
        "outcomes.low = {}",
    ]
    if opposed:
        compared = rng.choice(
            ('"total"', '["rank", "side"]', '"count(a, >= rank)"', '["passed", "highest(a)"]')
        )
        tie = rng.choice(("nobody", "roller", "rival"))
        lines += [rng.choice(("opposed = {}", f'opposed = {{ compare = {compared}, tie = "{tie}" }}'))]
    people = "[figures.ann]\nhero = true\nsheet.knack = 2\n[figures.bo]\nsheet.knack = 3\n"
    return f"{TOP}[numbers.knack]\n{people}[rolls.check]\n" + "\n".join(lines)


def rolled(text, kind_id="check", people=1):
    state = table_for(text).state
    everyone = [one.id for one in state.all(Combatant)[:people]]
    return state, *set_up(state, kind_of(state, kind_id).proposed(state, everyone))


def counted(kind, roll):
    """Returns the chance of each outcome of the first side, by typing every fall of the dice in."""
    if (ask := next_ask(kind, roll)) is None:
        return Counter({kind.judge(roll)["0"].outcome: Fraction(1)})
    dice = [ask.faces or term.faces for term in parse(ask.dice).dice for _ in range(term.count)]
    words, odds = dict(zip((-1, 0, 1), "-0+", strict=True)) if "F" in ask.dice else {}, Counter()
    for faces in product(*dice):
        thrown = ask.read(" ".join(words.get(face, str(face)) for face in faces), Random(0))
        for outcome, chance in counted(kind, with_throw(roll, ask, thrown)).items():
            odds[outcome] += chance / prod(map(len, dice))
    return odds


def test_the_odds_of_one_side():
    uncertain = 0
    for seed in range(120):
        _state, kind, roll = rolled(text := some_game(Random(seed)))
        odds = {outcome.id: chance for outcome, chance in counted(kind, roll).items()}
        assert {id: chance for id, chance in kind.chances(roll).items() if chance} == odds, text
        uncertain += len(odds) > 1
    assert uncertain > 60


def test_the_odds_against_a_rival():
    uncertain = 0
    for seed in range(60):
        state, kind, roll = rolled(text := some_game(Random(seed), opposed=True), "check-opposed", 2)
        passing = sum(chance for outcome, chance in counted(kind, roll).items() if outcome.passes)
        assert kind.forecast(state, roll, 0).chance == passing, text
        uncertain += 0 < passing < 1
    assert uncertain > 20


def totals(pool, total):
    _state, kind, roll = rolled(
        f'{TOP}[rolls.check]\npools.p = {pool}\ntotal = "{total}"\noutcomes.done = {{}}'
    )
    judging = kind.judging(roll)
    return judging.mechanic.odds(judging.inputs(0), lambda scope: scope["total"], Budget())


def burst(sides, worth=lambda face: face, join=lambda one, other: one + other):
    """Returns an exploding die, in which each face that comes up has some worth."""
    die = icepool.d(sides).map(worth)
    for _ in range(MOST_EXPLOSIONS):
        more = die.map(lambda later: join(worth(sides), later))
        die = icepool.Die([*map(worth, range(1, sides)), more])
    return die


def exploding(count, sides, more=""):
    return f"{{ count = {count}, sides = {sides}, explodes = true{more} }}"


@pytest.mark.parametrize(
    ("pool", "total", "die"),
    [
        (exploding(2, 4), "p", lambda: 2 @ burst(4)),
        (exploding(3, 6), "count(p, >= 5)", lambda: 3 @ burst(6, lambda face: int(face >= 5))),
        (exploding(2, 3), "p - 2 * count(p, 1)", lambda: 2 @ burst(3, lambda face: face - 2 * (face == 1))),
        (exploding(2, 4), "count(p)", lambda: 2 @ burst(4, lambda face: 1)),
        (exploding(3, 4), "lowest(p)", lambda: burst(4, join=min).lowest(3)),
        (exploding(3, 4, ", keep_highest = 2"), "p", lambda: burst(4).highest(3, 2)),
        (exploding(2, 6, ", keep_lowest = 1"), "p", lambda: burst(6).lowest(2)),
        (exploding(10, 10), "count(p, >= 8)", lambda: 10 @ burst(10, lambda face: int(face >= 8))),
        ('"12d10"', "count(p, >= 8) - count(p, 1)", lambda: 12 @ icepool.Die([-1, *[0] * 6, 1, 1, 1])),
        ('"12d20"', "highest(p, 2)", lambda: icepool.d20.highest(12, 2)),
        ('"12d100"', "p", lambda: 12 @ icepool.d100),
        (
            '"10d6"',
            "p + highest(p) * 100 + count(p, 1) * 1000 + count(p, 6) * 20000",
            lambda: (
                icepool.d6.pool(10)
                .expand()
                .map(lambda p: sum(p) + max(p) * 100 + p.count(1) * 1000 + p.count(6) * 20000, star=False)
            ),
        ),
    ],
)
def test_large_and_exploding_pools_agree_with_icepool(pool, total, die):
    theirs = die()
    assert totals(pool, total) == {
        face: Fraction(ways, theirs.denominator()) for face, ways in theirs.items()
    }


@pytest.mark.parametrize(
    ("pool", "total"),
    [('"100d100"', "count(p, highest(p))"), ('"30d6"', "die(p, lowest(p))"), ('"1000d1000"', "p")],
)
def test_a_roll_that_is_too_costly_says_so_and_can_be_rolled(pool, total):
    with pytest.raises(TooCostly):
        totals(pool, total)
    text = f'{TOP}[rolls.check]\npools.p = {pool}\noutcomes.yes = "{total} > 0"\noutcomes.no = {{}}'
    state, kind, roll = rolled(text)
    assert "too costly" in kind.forecast(state, roll, 0).needs
    said = table_for(text).say("hero check")
    assert (said["chances"], said["outcome"]) == (None, "yes")


def test_dice_that_only_an_effect_reads_cost_nothing():
    roll = 'pools.p = "100d100"\noutcomes.yes = "d6 > 2"\noutcomes.no.effects.damage = "highest(p, 50)"'
    play = table_for(f"{TOP}[resistances.hp]\n[rolls.check]\n{roll}")
    assert play.say("hero check")["chances"] == {"yes": "2/3", "no": "1/3"}


def group(total):
    figures = "".join(f"[figures.h{at}]\nhero = true\nsheet.knack = {at}\n" for at in range(1, 7))
    roll = f'several = true\npools.p = "8d6"\noutcomes.yes = "{total} > knack"\noutcomes.no = {{}}'
    state, kind, roll = rolled(f"{TOP}[numbers.knack]\n{figures}[rolls.check]\n{roll}", people=6)
    return kind.forecast(state, roll, 0)


def test_a_group_pays_once_for_the_dice_that_it_has_in_common_and_shares_one_limit():
    most = icepool.d6.pool(8).expand().map(lambda p: p.count(max(p)), star=False)
    assert group("count(p, highest(p))").plot.chances[:3] == tuple(
        float(most.probability(">", knack)) for knack in (1, 2, 3)
    )
    assert "too costly" in group("count(p, highest(p)) + count(p, knack)").needs
