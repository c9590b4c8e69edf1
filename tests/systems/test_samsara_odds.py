"""The odds of SAMSARA against counting every face."""

from collections import Counter
from fractions import Fraction
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from tableside import systems
from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import contests, exchanges
from tableside.systems.samsara.records import Actor
from tableside.systems.samsara.rules import Settings, Stance
from tests.table.play import Play

FACES = range(1, 13)


def slowly(house, variation, starts, limits, checks, roller):
    @cache
    def chance(held, roller):
        if held[0] >= limits[0] or held[1] >= limits[1]:
            return Fraction(held[0] < limits[0])
        lost = {"standard": held, "hit_points": (0, 0), "wound_levels": [n // house.level_size for n in held]}
        own, other = lost[variation][roller], lost[variation][1 - roller] * house.resisting_checks_count
        found = Fraction()
        for face in FACES:
            total = face + starts[roller] - own - (starts[1 - roller] - other)
            beyond = total - 7 if total >= 7 else 6 - total
            after = list(held)
            after[1 - roller if total >= 7 else roller] += min(beyond // house.band + 1, 3)
            found += chance(tuple(after), 1 - roller) / 12
        return found

    return chance(checks, roller)


@settings(max_examples=60)
@given(
    house=st.builds(
        Settings, band=st.integers(1, 6), resisting_checks_count=st.booleans(), level_size=st.integers(1, 4)
    ),
    variation=st.sampled_from(["standard", "hit_points", "wound_levels"]),
    starts=st.tuples(st.integers(-9, 8), st.integers(-9, 8)),
    checks=st.tuples(st.integers(0, 4), st.integers(0, 4)),
    roller=st.integers(0, 1),
)
def test_the_chance_to_win_is_that_of_playing_out_every_face(house, variation, starts, checks, roller):
    limits = [max(start + 6, 1) for start in starts]
    stances = [Stance(start, rules.limit(house, start), n) for start, n in zip(starts, checks, strict=True)]
    expected = slowly(house, variation, starts, limits, checks, roller)
    assert rules.winning_chance(house, variation, *stances, roller) == expected


@settings(max_examples=40)
@given(own=st.integers(-12, 12), other=st.integers(-12, 12), simple=st.booleans())
def test_a_rolls_odds_are_those_of_its_twelve_faces(own, other, simple):
    play = Play(systems.game("samsara"))
    sides = Actor(who=play.add("Ann", rating=own)), Actor(other=other)
    choices = contests.proposed(play.state, *sides, "mental").next_roll("simple" if simple else "contest")
    plan, entries = play.plan(choices), []
    for face in FACES:
        entries.append(play.roll(plan, face))
        play.table.undo()
    assert plan.chance == Fraction(sum(entry.result.passed for entry in entries), 12)
    counts = Counter(play.scores(entry)["0"].outcome for entry in entries)
    assert plan.kind.chances(plan.roll) == {one.id: Fraction(counts[one], 12) for one in exchanges.DEGREES}
    if simple:
        assert plan.plot.chances == tuple(counts[one] / 12 for one in exchanges.DEGREES)


def test_a_contest_too_long_to_work_out_says_so():
    assert rules.winning_chance(Settings(), "standard", Stance(99, 105), Stance(99, 105), 0) is None
