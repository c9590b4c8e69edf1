"""A bare SAMSARA contest, to hold shared code to serving a game with no d20, target or damage."""

from fractions import Fraction
from typing import ClassVar

import pytest

from tableside.table.combatants import Combatant
from tableside.table.disclosure import default_visibility
from tableside.table.feed import log
from tableside.table.game import Game
from tableside.table.log import Result, Roll
from tableside.table.messages import Phrase
from tableside.table.plans import Ask, Plan, shown_dice
from tableside.table.player_view import Meter
from tableside.table.records import Record

STRIVES = Phrase("test.strives", "{who} strives")


class Contest(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "test.contest"

    actors: tuple[str, str]
    checks: tuple[int, int] = (0, 0)
    roller: int = 0


class Samsara(Game):
    id = title = "samsara"
    tracks = ()
    record_types = (Contest,)

    def round_seconds(self, state):
        return 6

    def attributes(self, state):
        return {}

    def sheet(self, state):
        return ()

    def maximum(self, combatant, track):
        raise LookupError(track)

    def initiative(self, state, combatant):
        return (0,)

    def demo(self, draft):
        raise NotImplementedError


def begin(draft, *actors):
    draft.put(Contest(actors=actors))
    return STRIVES(who=draft.get(Combatant, actors[0]).person)


def meter(actor, checks):
    """A foe's limit would give its modifier away."""
    limit = actor.sheet["rating"] + 6
    if actor.hero:
        return Meter(actor.public_label, f"{checks}/{limit}", checks / limit, "spirit")
    return Meter(actor.public_label, str(checks), None, "spirit")


def contest_plan(state):
    contest = state.get(Contest, "")
    actors = [state.get(Combatant, id) for id in contest.actors]
    now = [actor.sheet["rating"] - checks for actor, checks in zip(actors, contest.checks, strict=True)]
    own, other = contest.roller, 1 - contest.roller
    bonus, roller = now[own] - now[other], actors[own]

    def after(thrown):
        total, checks = thrown.total + bonus, list(contest.checks)
        side, distance = (other, total - 6) if total >= 7 else (own, 7 - total)
        checks[side] += -(-min(distance, 9) // 3)
        return contest.but(checks=tuple(checks), roller=other)

    def result(throws):
        total = throws[0].total + bonus
        verdict = "Success" if total >= 7 else "Failure"
        roll = Roll(who=roller.person, dice=shown_dice(throws[0]), bonus=bonus, total=total, verdict=verdict)
        meters = tuple(map(meter, actors, after(throws[0]).checks))
        return Result(title=STRIVES(who=roller.person), rolls=(roll,), meters=meters)

    def resolve(draft, throws, visibility):
        draft.put(after(throws[0]))
        return log(draft, "roll", result(throws), visibility, subject=roller.id).result.title

    return Plan(
        name=roller.label,
        asks=(Ask("d12", roller, bonus),),
        result=result,
        resolve=resolve,
        visibility=default_visibility(state, [roller]),
        chance=Fraction(sum(face + bonus >= 7 for face in range(1, 13)), 12),
    )


@pytest.fixture
def contest(on_disk):
    play = on_disk(Samsara())
    play.do(begin, play.add("Ann", hero=True, rating=3), play.add("Duke", alias="Stranger", rating=1))
    for face in (9, 12):
        play.roll(contest_plan(play.state), face)
    return play


def test_the_players_get_both_tracks_of_checks(contest):
    assert contest.record.splitlines() == [
        "Ann strives · 9 + 2 = 11 · Success · Ann 0/9 · Stranger 2",
        "Stranger strives · Success · Ann 1/9 · Stranger 2",
    ]
    assert [one.fill for one in contest.view.cards[0].meters] == [1 / 9, None]


def test_a_contest_is_reopened_undone_and_redone(contest):
    before = contest.state.records(), contest.seen
    contest.reopen()
    contest.table.undo()
    assert (contest.state.get(Contest, "").checks, len(contest.view.cards)) == ((0, 2), 1)
    contest.table.redo()
    assert (contest.state.records(), contest.seen) == before
