"""Beginning a contest, changing it, and what the players know of it."""

from typing import Any, TypeVar

from msgspec import Struct, structs

from tableside.i18n import _
from tableside.systems.samsara.contest import actors, counting, exchanges
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Actor, Contest, Exchange, Pace, terms_of
from tableside.systems.samsara.rules import Sphere
from tableside.systems.samsara.sheet import SPHERES
from tableside.table import for_games as table
from tableside.table.for_games import Draft, Entry, Message, Phrase, Roll, State

AMENDED = Phrase("samsara.amended", "Contest changed: {who} against {opponent}")
PACE_SET = Phrase("samsara.pace_set", "Initiative by {sphere} Speed")

S = TypeVar("S", Contest, Exchange)


def running(state: State, id: str) -> Contest:
    if contest := state.find(Contest, id):
        return contest
    raise table.Refusal(_("That contest is over."))


def latest(state: State, *people: str) -> Contest | None:
    """Returns the contest of all these people that was last begun or rolled in. An obstacle's id is empty."""
    theirs = (one for one in state.all(Contest) if {*people} <= {side.who for side in one.sides})
    return max(theirs, key=lambda one: int(one.last or one.id), default=None)


def proposed(state: State, first: Actor, second: Actor, sphere: Sphere | None = None) -> Contest:
    """Returns a contest on the campaign's usual terms."""
    house = settings(state)
    return Contest(
        sides=(first, second),
        sphere=sphere or state.one(Pace).sphere,
        variation=house.variation,
        dueling=house.dueling,
        narration=house.narration,
        severe=house.severe,
    )


def joining(state: State, own: Actor, opponent: str) -> Contest | None:
    """Returns a contest against someone who is in one already, with its sphere, its terms and their side."""
    model = latest(state, opponent) if opponent else None
    return model and Contest(sides=(own, model.sides[model.index(opponent)]), **terms_of(model))


def between(state: State, who: str, opponent: str) -> Contest:
    """Returns the running contest of these two, or else the one that they would begin."""
    own = Actor(who=who)
    found = latest(state, who, opponent) if who != opponent else None
    return found or joining(state, own, opponent) or proposed(state, own, Actor(who=opponent))


def in_sphere(one: S, sphere: Sphere) -> S:
    """Returns it in another sphere, without the attributes that were picked for the old one."""
    if sphere == one.sphere:
        return one
    return one.but(sphere=sphere, sides=tuple(side.but(attributes=()) for side in one.sides))


def with_known(one: S, before: Contest | None) -> S:
    """Returns it with each secret modifier's last public value, so that a hero's bar stays as it was."""
    was = {side.who: side.known if side.secret else side.other for side in before.sides} if before else {}
    return one.but(sides=tuple(side.but(known=was.get(side.who, 0) * side.secret) for side in one.sides))


def _lasting(side: Actor) -> Actor:
    """Returns a side without what counts in one roll only."""
    return side.but(once=0)


def as_chosen(state: State, choices: Exchange) -> Contest:
    """Returns the contest as a roll's choices have it. A running one keeps the order of its sides."""
    contest = state.find(Contest, choices.contest) or Contest(sides=(choices.sides[0], choices.sides[1]))
    first = contest.index(choices.who)
    sides = _lasting(choices.sides[first]), _lasting(choices.sides[1 - first])
    return contest.but(sides=sides, roller=choices.roller ^ first, **terms_of(choices))


def is_changed(state: State, contest: Contest) -> bool:
    """Returns whether a running contest is set up otherwise than it stands."""
    return state.find(Contest, contest.id) not in (None, contest)


def as_corrected(contest: Contest, old: Exchange, new: Exchange) -> Contest:
    """Returns the contest with what Correct changed in one of its rolls, unless that has changed since."""

    def carried(now: Struct, before: Struct, after: Struct) -> dict[str, Any]:
        fields = structs.asdict(after).items()
        return {
            name: value
            for name, value in fields
            if getattr(now, name, None) == getattr(before, name) != value
        }

    first = contest.index(old.who)
    sides = tuple(
        _lasting(side.but(**carried(side, old.sides[at ^ first], new.sides[at ^ first])))
        for at, side in enumerate(contest.sides)
    )
    return contest.but(sides=sides, **carried(contest, old, old.but(**terms_of(new))))


def begin(draft: Draft, contest: Contest) -> Contest:
    if contest.sides[0].who == contest.sides[1].who:
        raise table.Refusal(_("A contest takes two."))
    return change(draft, contest) if contest.id else draft.put(contest.but(id=draft.new_id()))


def change(draft: Draft, contest: Contest, since: str = "") -> Contest:
    """Changes a running contest, and shows a hero's new limit if the change that moved it is no secret.

    The card of the latest roll follows, or with `since` those of every roll from that entry on.
    """
    before = running(draft, contest.id)
    contest = draft.put(with_known(contest, before))
    for index, side in enumerate(contest.sides if contest.told and not contest.kept_to else ()):
        checks, limit = actors.checks_of(draft, side.who), actors.public_limit(draft, contest, index)
        if limit and checks.shown_limit and limit != actors.public_limit(draft, before, index):
            draft.put(checks.but(shown_limit=limit))
            told = counting.told_rolls(draft, contest)
            for entry, roll in [one for one in told if int(one[0].id) >= int(since or told[-1][0].id)]:
                at = int(roll.choices.who != side.who)
                counting.recount(draft, entry, exchanges.with_facts(roll, at, shown_limit=limit))
    return contest


def tell(draft: Draft, contest: Contest) -> None:
    """Shows a contest to the players. A hero's limit is kept as shown, so that no later secret moves it."""
    draft.put(contest.but(told=True))
    for index in actors.BOTH:
        limit = actors.public_limit(draft, contest, index)
        draft.put(actors.checks_of(draft, contest.holder(index)).but(shown_limit=limit))


def take_back(draft: Draft, contest: Contest) -> None:
    """Takes a contest off the players' screen, if none of its rolls is left there."""
    if not counting.told_rolls(draft, contest):
        draft.put(contest.but(told=False))
        for holder in map(contest.holder, actors.BOTH):
            if not any(one.told for one in actors.contests_of(draft, holder)):
                draft.put(actors.checks_of(draft, holder).but(shown_limit=None))


def follow_visibility(draft: Draft, contest: Contest, entry: Entry) -> None:
    (tell if entry.visibility in table.TOLD and not entry.result.undecided else take_back)(draft, contest)


@table.action
def amend(draft: Draft, contest: Contest) -> Message:
    """Changes the terms, the modifiers or whose roll it is, at no cost."""
    before = draft.find(Contest, contest.id)
    contest = begin(draft, contest)
    if before and before.roller != contest.roller and not contest.kept_to:
        for entry, roll in counting.told_rolls(draft, contest)[-1:]:
            last_roller = contest.index(roll.choices.sides[roll.choices.roller].who)
            counting.recount(draft, entry, roll.with_numbers({"handed_over": last_roller ^ contest.roller}))
    first, second = (actors.person(draft, side) for side in contest.sides)
    return AMENDED(who=first, opponent=second)


@table.action
def set_pace(draft: Draft, sphere: Sphere) -> Message:
    draft.put(Pace(sphere=sphere))
    table.sort_order(draft)
    return PACE_SET(sphere=SPHERES[sphere])


def with_shedding(state: State, contest: Contest, last: Entry | None) -> Roll[Exchange] | None:
    """Returns the latest roll with the duel's option taken, if that is open."""
    roll = table.correctable_roll(state, last) if last and contest.dueling else None
    if (
        roll is None
        or roll.basis.number("declined")
        or not (taken := exchanges.dealt(roll)[roll.choices.roller])
    ):
        return None
    shed = roll.but(choices=roll.choices.but(shed=True, dueling=True))
    # A point spent since, or a contest alongside, may have moved either count.
    held = (actors.checks_of(state, contest.holder(index)).held for index in actors.BOTH)
    return shed if min(held) >= taken and min(exchanges.due(shed)) < 0 else None


def settle_choice(draft: Draft, contest: Contest) -> Contest:
    """Lets the checks of the latest roll land, if its roller was still choosing. Returns the contest."""
    entry = draft.entry(contest.last) if contest.choosing else None
    if entry and (roll := table.correctable_roll(draft, entry)):
        table.amend(draft, entry, roll.with_numbers({"choosing": 0, "declined": 1}), news=True)
    return running(draft, contest.id)


@table.action
def take_checks(draft: Draft, id: str) -> Message:
    """Declines the duel's option, which is when the players learn of the roll that puts someone out."""
    if not (contest := running(draft, id)).choosing:
        raise table.Refusal(_("Nobody is choosing whether to take checks."))
    return table.logged(draft, settle_choice(draft, contest).last).result.title


@table.action
def shed(draft: Draft, id: str) -> Message:
    """Lets the opponent shed the checks that the latest roll gave its roller."""
    contest = running(draft, id)
    if (roll := with_shedding(draft, contest, draft.entry(contest.last) if contest.last else None)) is None:
        raise table.Refusal(_("That takes a duel, a failed roll, and an opponent with as many checks."))
    table.amend(draft, table.logged(draft, contest.last), roll, news=True)
    return next(exchanges.effects(roll, 1 - roll.choices.roller, min(exchanges.due(roll))))
