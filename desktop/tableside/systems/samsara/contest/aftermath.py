"""The end of a contest, the severe checks that it leaves, and their healing."""

from collections.abc import Mapping
from typing import Literal

from msgspec import structs

from tableside.systems.samsara import rules
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.contest.contests import running, settle_choice
from tableside.systems.samsara.contest.counting import shift_checks
from tableside.systems.samsara.contest.exchanges import IS_OUT
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Contest, Severe
from tableside.systems.samsara.rules import Sphere
from tableside.systems.samsara.sheet import SPHERES
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Draft, Message, Phrase, State

ENDS = Phrase("samsara.ends", "The contest ends")
CALLED_OFF = Phrase("samsara.called_off", "{who}: the contest ends")
WINS = table.Plural("samsara.wins", "{who} wins", "{who} win")
GIVES_UP = Phrase("samsara.gives_up", "{who} gives up")
KEEPS = table.Plural(
    "samsara.keeps", "{who} keeps {n} severe check ({sphere})", "{who} keeps {n} severe checks ({sphere})"
)
HEALS = table.Plural("samsara.heals", "{who} heals {n} severe check", "{who} heals {n} severe checks")
CHECKS_SET = Phrase("samsara.checks_set", "{who}: checks set by hand")

How = Literal["out", "gives_up", "called_off"]
Picks = Mapping[str, Sphere | None]
"""The sphere of someone's severe checks where it is not the contest's; None spares them."""


def ending_with(state: State, contest: Contest, loser: int | None) -> list[Contest]:
    """Returns the contests that end together, as whoever gives up or is out leaves all of theirs."""
    return [contest] if loser is None else actors.contests_of(state, contest.holder(loser))


def severe_checks(state: State, ending: list[Contest], picks: Picks) -> dict[str, tuple[int, Sphere]]:
    """Returns the severe checks that each is left with. One who is in another contest gets none yet."""
    left: dict[str, tuple[int, Sphere]] = {}
    for contest in ending:
        for index, side in enumerate(contest.sides):
            done = all(one in ending for one in actors.contests_of(state, side.who))
            count, sphere = actors.severe_due(state, contest, index), picks.get(side.who, contest.sphere)
            if done and count and sphere:
                left.setdefault(side.who, (count, sphere))
    return left


def _kept(state: State, left: Mapping[str, tuple[int, Sphere]], heroes: bool) -> tuple[Message, ...]:
    people = ((state.get(Combatant, who), count, sphere) for who, (count, sphere) in left.items())
    return tuple(
        KEEPS(who=one.person, n=count, sphere=SPHERES[sphere])
        for one, count, sphere in people
        if (one.hero and not one.hidden) == heroes
    )


def ending_result(state: State, contest: Contest, loser: int | None, how: How, picks: Picks) -> table.Result:
    ending = ending_with(state, contest, loser)
    left = severe_checks(state, ending, picks)
    notes = _kept(state, left, heroes=True)
    remark = table.joined(_kept(state, left, heroes=False))
    result = table.Result(title=ENDS(), notes=notes, remark=remark, part="end")
    if loser is None:
        sides = tuple(actors.person(state, side) for side in contest.sides)
        return structs.replace(result, title=CALLED_OFF(who=sides))
    beaten = contest.sides[loser]
    winners = [(one, one.sides[one.holder(0) == contest.holder(loser)]) for one in ending]
    everyone = tuple(actors.person(state, side) for _one, side in winners)
    known = tuple(
        actors.person(state, side) for one, side in winners if one.told and not actors.is_hidden(state, side)
    )
    fate = (IS_OUT if how == "out" else GIVES_UP)(who=actors.person(state, beaten))
    unseen = actors.is_hidden(state, beaten)
    return structs.replace(
        result,
        title=WINS(who=everyone, n=len(everyone)),
        public_title=WINS(who=known, n=len(known)) if known else ENDS(),
        notes=notes if unseen else (fate, *notes),
        remark=table.joined([fate if unseen else "", result.remark]),
        overridden=how == "out" and not actors.stance(state, contest, loser).is_out,
    )


def ending_visibility(state: State, contest: Contest, loser: int | None) -> table.Visibility:
    return "public" if any(one.told for one in ending_with(state, contest, loser)) else "gm_only"


def _close(draft: Draft, ending: list[Contest], picks: Picks) -> None:
    for who, (count, sphere) in severe_checks(draft, ending, picks).items():
        severe = actors.severe_of(draft, who)
        draft.put(severe.but(spheres=severe.spheres + (sphere,) * count))
    draft.remove(*ending)
    for contest in ending:
        for holder in map(contest.holder, actors.BOTH):
            checks, others = actors.checks_of(draft, holder), actors.contests_of(draft, holder)
            if not others:
                draft.remove(checks)
            elif contest.told and not any(one.told for one in others):
                # Checks that stayed on show would betray the secret contest that keeps them.
                draft.put(checks.but(untold=checks.untold | {contest.id: checks.shown}, shown_limit=None))


def wind_up(draft: Draft, contest: Contest, loser: int | None, picks: Picks) -> None:
    """Closes a contest whose end has been logged."""
    ending = ending_with(draft, contest, loser)
    if ending_visibility(draft, contest, loser) == "gm_only":
        # The contest stays secret, but not what it did to the party.
        for kept in _kept(draft, severe_checks(draft, ending, picks), heroes=True):
            table.log(draft, "resistance", table.Result(title=kept, tone="bad"), "public")
    _close(draft, ending, picks)


@table.action
def end_contest(draft: Draft, id: str, loser: int | None, how: How, picks: Picks) -> Message:
    contest = running(draft, id)
    if how == "out":
        contest = settle_choice(draft, contest)
    result = ending_result(draft, contest, loser, how, picks)
    table.log(draft, "resistance", result, ending_visibility(draft, contest, loser))
    wind_up(draft, contest, loser, picks)
    return result.title


def call_off_all(draft: Draft) -> None:
    while contests := draft.all(Contest):
        end_contest(draft, contests[0].id, None, "called_off", {})


def call_off_for(draft: Draft, who: str) -> None:
    while contests := actors.contests_of(draft, who):
        end_contest(draft, contests[0].id, None, "called_off", {})


def drop_actor(draft: Draft, who: str) -> None:
    """Ends the contests of someone who was removed. Their opponents keep what ending now leaves."""
    ending = actors.contests_of(draft, who)
    kept = _kept(draft, severe_checks(draft, ending, {who: None}), heroes=True)
    _close(draft, ending, {who: None})
    if kept:
        table.note(draft, "story", ENDS(), table.joined(kept))


@table.action
def set_checks(draft: Draft, who: str, held: int | None, severe: Mapping[str, int]) -> Message:
    """Sets someone's checks by hand. Of severe checks, the oldest go first."""
    one, contests = draft.get(Combatant, who), actors.contests_of(draft, who)
    checks, record = actors.checks_of(draft, who), actors.severe_of(draft, who)
    name = CHECKS_SET(who=one.person)
    spheres = list(record.spheres)
    for sphere in SPHERES:
        more = severe.get(sphere, spheres.count(sphere)) - spheres.count(sphere)
        spheres += [sphere] * more
        for _each in range(-more):
            spheres.remove(sphere)
    by = held - checks.held if contests and held is not None else 0
    if by or tuple(spheres) != record.spheres:
        entry = table.log(draft, "setup", table.Result(title=name, overridden=True), subject=who)
        draft.put(record.but(spheres=tuple(spheres), rested=record.rested if spheres else 0))
        if by:
            shift_checks(draft, who, by, entry.id, any(contest.told for contest in contests))
    return name


def follow_clock(draft: Draft, seconds: int) -> None:
    """Heals severe checks at each midnight, and gives them back if the clock steps back over it."""
    now = draft.one(table.Clock).seconds
    days = now // table.DAY - (now - seconds) // table.DAY
    healed: list[Message] = []
    for one in draft.all(Severe) if days else ():
        if days > 0:
            count, rested = rules.healed(settings(draft), days, one.rested)
            gone, kept = one.spheres[:count], one.spheres[count:]
            draft.put(one.but(spheres=kept, rested=rested if kept else 0, last_night=(gone, one.rested)))
            healed += [HEALS(who=draft.get(Combatant, one.id).person, n=len(gone))] * bool(gone)
        elif one.last_night:
            gone, rested = one.last_night
            draft.put(one.but(spheres=gone + one.spheres, rested=rested, last_night=None))
    for line in healed:
        table.note(draft, "story", line)
