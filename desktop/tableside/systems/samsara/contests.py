"""Beginning a contest, rolling in it, and keeping count of the checks."""

from msgspec import to_builtins

from tableside.dice import Throw
from tableside.i18n import _
from tableside.systems.samsara import actors, exchanges
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.meters import CHECKS, count_meter
from tableside.systems.samsara.records import Contest, Exchange, Pace
from tableside.systems.samsara.rules import Sphere
from tableside.systems.samsara.sheet import SPHERES
from tableside.table.core.log import Entry, Result, Visibility
from tableside.table.core.messages import Message, Phrase
from tableside.table.core.state import Draft, Refusal, State, action
from tableside.table.secrecy.publishing import log, rewrite
from tableside.table.time.order import sort_order

AMENDED = Phrase("samsara.amended", "Contest changed: {who} against {opponent}")
PACE_SET = Phrase("samsara.pace_set", "Initiative by {sphere} Speed")

TELLING: tuple[Visibility, ...] = ("public", "verdict_only")


def running(state: State, id: str) -> Contest:
    if contest := state.find(Contest, id):
        return contest
    raise Refusal(_("That contest is over."))


def begin(draft: Draft, contest: Contest) -> Contest:
    if contest.sides[0].who == contest.sides[1].who:
        raise Refusal(_("A contest takes two."))
    return draft.put(contest if contest.id else contest.but(id=draft.new_id()))


def shift_checks(draft: Draft, holder: str, by: int, cause: str, told: bool) -> None:
    """`cause` is the log entry whose Reveal would tell the players."""
    checks = actors.checks_of(draft, holder)
    by = max(by, -checks.held)
    untold = checks.untold if told else checks.untold | {cause: checks.untold.get(cause, 0) + by}
    draft.put(checks.but(held=checks.held + by, untold={id: part for id, part in untold.items() if part}))


def tell(draft: Draft, contest: Contest) -> None:
    """A hero's limit is kept as it was shown, so that no later secret moves it."""
    draft.put(contest.but(told=True))
    for index, side in enumerate(contest.sides):
        limit = exchanges.public_limit(draft, side, actors.stance(draft, contest, index))
        draft.put(actors.checks_of(draft, contest.holder(index)).but(shown_limit=limit))


def deal(draft: Draft, exchange: Exchange, entry: Entry, way: int = 1) -> None:
    """With `way` -1 it takes back what the roll dealt."""
    holder = exchange.contest.holder(exchange.to)
    told = entry.visibility in TELLING or _is_felt(draft, exchange)
    if way < 0:
        told = entry.id not in actors.checks_of(draft, holder).untold
    shift_checks(draft, holder, exchange.dealt * way, entry.id, told)
    if exchange.shed:
        checks = actors.checks_of(draft, holder)
        draft.put(checks.but(shed=max(0, checks.shed - exchange.dealt * way)))


def _is_felt(state: State, exchange: Exchange) -> bool:
    """A hidden actor's roll is secret, but what it does to a hero is not."""
    contest = exchange.contest
    one = actors.actor(state, contest.sides[exchange.to])
    return actors.is_hidden(state, contest.sides[contest.roller]) and bool(one and one.hero and one.visible)


def echoed(draft: Draft, exchange: Exchange) -> Exchange:
    """Writes, rewrites or withdraws the card that gives a hero checks with no source."""
    earlier = draft.entry(exchange.echo) if exchange.echo else None
    if not _is_felt(draft, exchange):
        if earlier:
            rewrite(draft, earlier.but(visibility="gm_only"))
        return exchange.but(echo="")
    side = exchange.contest.sides[exchange.to]
    title, *notes = exchanges.effects(draft, exchange)
    count = max(0, exchange.shown[exchange.to] + exchange.dealt)
    meters = count_meter(draft, side, CHECKS(), count, actors.checks_of(draft, side.who).shown_limit)
    result = Result(title=title, tone="good" if exchange.shed else "bad", notes=tuple(notes), meters=meters)
    if earlier:
        rewrite(draft, earlier.but(result=result))
        return exchange
    return exchange.but(echo=log(draft, "resistance", result, "public", subject=side.who).id)


@action
def roll(
    draft: Draft, contest: Contest, effect: int, description: str, thrown: Throw, visibility: Visibility
) -> Message:
    """The first roll of a full contest begins it."""
    if not contest.simple:
        if actors.who_is_out(draft, contest) is not None:
            raise Refusal(_("Someone is out, so the contest is decided."))
        contest = begin(draft, contest)
    exchange = exchanges.with_die(exchanges.before_the_die(draft, contest, effect), thrown)
    exchange = exchanges.judged(draft, exchange)
    result = exchanges.result_of(draft, exchange, description)
    if visibility == "gm_only" and not contest.simple:
        # Ahead of the roll, which so is the latest result: the one that Correct and a ruling go to.
        exchange = echoed(draft, exchange)
    entry = log(
        draft,
        "roll",
        result,
        visibility,
        subject=contest.sides[contest.roller].who or contest.sides[1 - contest.roller].who,
        procedure=exchanges.ROLL,
        inputs=to_builtins(exchange),
    )
    if contest.simple:
        return result.title
    chance = actors.winning_chance(draft, contest)
    contest = contest.but(
        roller=1 - contest.roller if settings(draft).alternate else contest.roller,
        swing=contest.swing if chance is None else (*contest.swing, float(chance)),
        last=entry.id,
    )
    draft.put(contest)
    deal(draft, exchange, entry)
    if visibility in TELLING:
        tell(draft, contest)
    if visibility != "gm_only":
        inputs = to_builtins(echoed(draft, exchange))
        draft.put((draft.entry(entry.id) or entry).but(inputs=inputs))
    return result.title


@action
def amend(draft: Draft, contest: Contest) -> Message:
    """The GM changes the terms, the modifiers or whose roll it is, at no cost."""
    running(draft, contest.id)
    first, second = (actors.person(draft, side) for side in draft.put(contest).sides)
    return AMENDED(who=first, opponent=second)


@action
def set_pace(draft: Draft, sphere: Sphere) -> Message:
    draft.put(Pace(sphere=sphere))
    sort_order(draft)
    return PACE_SET(sphere=SPHERES[sphere])


def follow_visibility(draft: Draft, entry: Entry) -> None:
    """A roll has been revealed or withheld, and the checks that it dealt go with it."""
    if entry.procedure != exchanges.ROLL:
        return
    exchange = exchanges.of_entry(entry)
    if (contest := draft.find(Contest, exchange.contest.id)) is None:
        return
    deal(draft, exchange, entry, -1)
    deal(draft, exchange, entry)
    if entry.visibility in TELLING:
        tell(draft, contest)
    elif not exchange.contest.told and not _was_seen(draft, contest):
        draft.put(contest.but(told=False))
        for index in actors.BOTH:
            if not any(one.told for one in actors.contests_of(draft, contest.holder(index))):
                draft.put(actors.checks_of(draft, contest.holder(index)).but(shown_limit=None))


def rolls_after(draft: Draft, people: set[str], after: str) -> list[Entry]:
    """The rolls of full contests in which any of `people` has a part, the oldest first."""
    contests = (one for who in people for one in actors.contests_of(draft, who))
    subjects = {side.who for one in contests for side in one.sides if side.who}
    entries = (one for who in subjects for one in draft.entries_about(who, after))
    rolls = (one for one in entries if one.procedure == exchanges.ROLL and one.inputs["contest"]["id"])
    return sorted(rolls, key=lambda one: int(one.id))


def _was_seen(draft: Draft, contest: Contest) -> bool:
    rolls = rolls_after(draft, {contest.holder(0)}, contest.id)
    return any(one.visibility in TELLING and one.inputs["contest"]["id"] == contest.id for one in rolls)
