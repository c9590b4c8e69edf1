"""Judging one roll, and putting it into words."""

from msgspec import convert

from tableside.dice import Throw
from tableside.systems.samsara import actors, rules, sheet
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.meters import count_meter
from tableside.systems.samsara.records import Contest, Exchange, Side
from tableside.systems.samsara.rules import Outcome, Stance
from tableside.table.core.log import Entry, Result, ResultRow
from tableside.table.core.messages import Message, Phrase, Plural, joined
from tableside.table.core.player_view import Meter, ShownDie
from tableside.table.core.state import State

ROLL = "samsara.roll"

AGAINST = Phrase("samsara.against", "{who} against {opponent}")
STRIVES = Phrase("samsara.strives", "{who} rolls")
TAKES = Plural("samsara.takes", "{who} takes {n} check", "{who} takes {n} checks")
SHEDS = Plural("samsara.sheds", "{who} sheds {n} check", "{who} sheds {n} checks")
IS_OUT = Phrase("samsara.is_out", "{who} is out")
NARRATES = Phrase("samsara.narrates", "{who} tells what happened")
GM_NARRATES = Phrase("samsara.gm_narrates", "The GM tells what happened")
EFFECT = Phrase("samsara.effect", "Effect {n}")
DEGREES = {
    3: Phrase("samsara.spectacular_success", "Spectacular success")(),
    2: Phrase("samsara.full_success", "Full success")(),
    1: Phrase("samsara.simple_success", "Simple success")(),
    -1: Phrase("samsara.simple_failure", "Simple failure")(),
    -2: Phrase("samsara.full_failure", "Full failure")(),
    -3: Phrase("samsara.spectacular_failure", "Spectacular failure")(),
}


def of_entry(entry: Entry) -> Exchange:
    return convert(entry.inputs, Exchange)


def before_the_die(state: State, contest: Contest, effect: int = 1) -> Exchange:
    first, second = (actors.checks_of(state, contest.holder(index)).shown for index in actors.BOTH)
    stances = actors.stances(state, contest)
    return Exchange(contest=contest.but(swing=()), stances=stances, effect=effect, shown=(first, second))


def with_die(exchange: Exchange, thrown: Throw) -> Exchange:
    if thrown.ruled is not None:
        return exchange.but(face=None, typed=False, ruling=1 if thrown.ruled else -1)
    return exchange.but(face=thrown.total, typed=thrown.typed, ruling=0)


def bonus_of(state: State, exchange: Exchange) -> int:
    contest, stances = exchange.contest, exchange.stances
    roller, resister = stances[contest.roller], stances[1 - contest.roller]
    return rules.bonus(settings(state), contest.variation, roller, resister)


def outcome_of(state: State, exchange: Exchange) -> Outcome:
    if exchange.ruling or exchange.face is None:
        return rules.ruled(exchange.ruling, exchange.effect)
    return rules.outcome(settings(state), exchange.face + bonus_of(state, exchange), exchange.effect)


def can_shed(state: State, exchange: Exchange) -> bool:
    contest = exchange.contest
    return contest.dueling and rules.can_shed(
        outcome_of(state, exchange), exchange.stances[1 - contest.roller]
    )


def judged(state: State, exchange: Exchange) -> Exchange:
    """Fills in who gets how many checks."""
    outcome, roller = outcome_of(state, exchange), exchange.contest.roller
    if exchange.contest.simple:
        return exchange
    if exchange.shed and can_shed(state, exchange):
        return exchange.but(dealt=-outcome.checks, to=1 - roller)
    return exchange.but(dealt=outcome.checks, to=1 - roller if outcome.success else roller, shed=False)


def narration(state: State, exchange: Exchange) -> Message:
    """An exchange that goes a hero's way is their success, whoever rolled it."""
    contest = exchange.contest
    winner = contest.roller if outcome_of(state, exchange).success else 1 - contest.roller
    teller = {"successes": winner, "checks": None if exchange.shed else 1 - winner}.get(contest.narration)
    one = None if teller is None else actors.actor(state, contest.sides[teller])
    return NARRATES(who=one.person) if one and one.hero and one.visible else GM_NARRATES()


def effects(state: State, exchange: Exchange) -> list[Message]:
    if not exchange.dealt:
        return []
    who, before = actors.person(state, exchange.contest.sides[exchange.to]), exchange.stances[exchange.to]
    out = Stance(before.start, before.limit, before.checks + exchange.dealt).is_out
    return [(SHEDS if exchange.shed else TAKES)(who=who, n=abs(exchange.dealt)), *[IS_OUT(who=who)] * out]


def public_limit(state: State, side: Side, stance: Stance) -> int | None:
    return None if actors.is_secret(state, side) or not side.who else stance.limit


def _meter(state: State, exchange: Exchange, index: int) -> tuple[Meter, ...]:
    side = exchange.contest.sides[index]
    count = max(0, exchange.shown[index] + exchange.dealt * (index == exchange.to))
    name = actors.person(state, side)
    return count_meter(state, side, name, count, public_limit(state, side, exchange.stances[index]))


def result_of(state: State, exchange: Exchange, description: str = "") -> Result:
    contest, outcome, face = exchange.contest, outcome_of(state, exchange), exchange.face
    roller, opponent = contest.sides[contest.roller], contest.sides[1 - contest.roller]
    who, bonus = actors.person(state, roller), bonus_of(state, exchange)
    roll = ResultRow(who=who, verdict=DEGREES[outcome.degree], tone="good" if outcome.success else "bad")
    if face is not None:
        roll = roll.but(
            dice=(ShownDie(rules.SIDES, face),),
            bonus=bonus,
            bonus_label=joined(
                [sheet.SPHERES[contest.sphere], EFFECT(n=exchange.effect) if exchange.effect > 1 else ""]
            ),
            # The 7 is no secret: what a hidden target hides is the opposition, and the checks on both.
            own_bonus=exchange.stances[contest.roller].start,
            total=face + bonus,
            target=rules.TARGET,
            typed=exchange.typed,
        )
    happened = joined(effects(state, exchange))
    unseen = actors.is_hidden(state, contest.sides[exchange.to])
    meters = () if contest.simple else (*_meter(state, exchange, 0), *_meter(state, exchange, 1))
    # The log gives a roll's total but not its verdict, and the degree is all that a simple contest yields.
    read = contest.simple and not exchange.ruling
    return Result(
        title=AGAINST(who=who, opponent=actors.person(state, opponent)),
        public_title=STRIVES(who=who) if actors.is_hidden(state, opponent) else None,
        description=description,
        rolls=(roll,),
        verdict=roll.verdict if read else "",
        tone=roll.tone if read else "neutral",
        notes=tuple(filter(None, ["" if unseen else happened, narration(state, exchange)])),
        meters=meters,
        remark=happened if unseen else "",
        overridden=bool(exchange.ruling),
    )
