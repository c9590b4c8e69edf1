"""How the two sides of a contest stand: modifiers item by item, checks and limits."""

from collections.abc import Mapping
from fractions import Fraction

from tableside.systems.samsara import rules, sheet
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Actor, Checks, Contest, Severe
from tableside.systems.samsara.rules import Settings, Sphere, Stance
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Message, Phrase, State, Text

OBSTACLE = Phrase("samsara.obstacle", "Obstacle")
GOONS = Phrase("samsara.goons", "goons")
OTHER = Phrase("samsara.other", "other")
SEVERE = Phrase("samsara.severe_item", "severe")

BOTH = (0, 1)
Numbers = Mapping[str, int]
_KNOWN = "known:"
"""Begins the key of an attribute as the players know it, where a side has a secret."""


def actor(state: State, side: Actor) -> Combatant | None:
    return state.find(Combatant, side.who)


def person(state: State, side: Actor) -> Message:
    return one.person if (one := actor(state, side)) else OBSTACLE()


def name_of(state: State, contest: Contest, index: int) -> str:
    return table.say(person(state, contest.sides[index]))


def is_hidden(state: State, side: Actor) -> bool:
    return bool((one := actor(state, side)) and one.hidden)


def checks_of(state: State, holder: str) -> Checks:
    return state.find(Checks, holder) or Checks(id=holder, owner=holder)


def severe_of(state: State, who: str) -> Severe:
    return state.find(Severe, who) or Severe(id=who, owner=who)


def contests_of(state: State, who: str) -> list[Contest]:
    return [one for one in state.all(Contest) if who in (one.holder(0), one.holder(1))]


def numbers(state: State, side: Actor, sphere: Sphere) -> dict[str, int]:
    """Returns the facts that a side's modifier takes from its sheet."""
    if (one := actor(state, side)) is None:
        return {}
    ids = (sheet.RATING,) if sheet.is_minor(one) else (*sheet.IN_SPHERE[sphere], *side.attributes)
    unaware = table.without_secret_conditions(state, one.id)
    return {
        "minor": int(sheet.is_minor(one)),
        "goons": sheet.goons(one),
        "points": sheet.points(one),
        f"severe:{sphere}": severe_of(state, one.id).spheres.count(sphere) * settings(state).severe,
        **{id: sheet.attribute(state, one, id) for id in ids},
        **{f"{_KNOWN}{id}": sheet.attribute(unaware, one, id) for id in ids if has_secret(state, side)},
        **{f"ability:{name}": n for name, n in sheet.abilities(one).items() if name in side.abilities},
        **{f"motive:{name}": n for name, n in sheet.motives(one).items() if name in side.motives},
    }


def attributes_of(facts: Numbers, side: Actor, sphere: Sphere) -> tuple[str, ...]:
    if facts.get("minor"):
        return (sheet.RATING,)
    best = sorted(sheet.IN_SPHERE[sphere], key=lambda id: -facts.get(id, 0))
    return tuple(dict.fromkeys((*side.attributes, *best)))[:2]


def items(facts: Numbers, side: Actor, sphere: Sphere) -> list[tuple[Text, int]]:
    """Returns what adds up to the starting modifier."""
    if not side.who:
        return [(sheet.RATING_NAME, side.other)]
    extras: list[tuple[Text, int]] = [
        *((name, facts.get(f"ability:{name}", 0)) for name in side.abilities),
        *((name, facts.get(f"motive:{name}", 0) * way) for name, way in side.motives.items()),
        (GOONS(), facts.get("goons", 0)),
        (OTHER(), side.other),
        (SEVERE(), -facts.get(f"severe:{sphere}", 0)),
    ]
    ids = attributes_of(facts, side, sphere)
    own = [(sheet.ATTRIBUTES.get(id, sheet.RATING_NAME), facts.get(id, 0)) for id in ids]
    return own + [item for item in extras if item[1]]


def stance_by(house: Settings, facts: Numbers, side: Actor, sphere: Sphere, checks: int) -> Stance:
    """Returns how a side stands. In a roll of release 1, `since` is how far its sheet has moved from it."""
    start = sum(value for _name, value in items(facts, side, sphere)) + facts.get("since", 0)
    limit = rules.limit(house, start, facts.get(f"severe:{sphere}", 0)) + facts.get("limit_since", 0)
    return Stance(start, limit, checks)


def known_limit(house: Settings, facts: Numbers, side: Actor, sphere: Sphere) -> int | None:
    """Returns the limit of a side that has a secret, as it would be without. Rolls of release 1 have none."""
    known = {key.removeprefix(_KNOWN): value for key, value in facts.items() if key.startswith(_KNOWN)}
    side = side.but(other=side.known) if side.secret else side
    return stance_by(house, {**facts, **known}, side, sphere, 0).limit if known else None


def stance(state: State, contest: Contest, index: int) -> Stance:
    side, held = contest.sides[index], checks_of(state, contest.holder(index)).held
    return stance_by(settings(state), numbers(state, side, contest.sphere), side, contest.sphere, held)


def stances(state: State, contest: Contest) -> tuple[Stance, Stance]:
    return stance(state, contest, 0), stance(state, contest, 1)


def has_secret(state: State, side: Actor) -> bool:
    """Returns whether a secret modifier or condition has moved a side's modifier."""
    return side.secret or any(
        table.secretly_changed(state, side.who, id) for id in (*sheet.ATTRIBUTES, sheet.RATING)
    )


def public_limit(state: State, contest: Contest, index: int) -> int | None:
    """Returns a hero's limit as the players see it, which no secret moves."""
    side = contest.sides[index]
    if not ((one := actor(state, side)) and one.hero and not one.hidden):
        return None
    known = known_limit(settings(state), numbers(state, side, contest.sphere), side, contest.sphere)
    return known or stance(state, contest, index).limit


def who_is_out(state: State, contest: Contest) -> int | None:
    return next((index for index in BOTH if stance(state, contest, index).is_out), None)


def winning_chance(state: State, contest: Contest) -> Fraction | None:
    """Returns the first side's chance to win."""
    return rules.winning_chance(settings(state), contest.variation, *stances(state, contest), contest.roller)


def severe_due(state: State, contest: Contest, index: int) -> int:
    """Returns the severe checks that ending now would leave."""
    house, checks = settings(state), checks_of(state, contest.holder(index))
    if not (contest.severe and house.severe and contest.sides[index].who):
        return 0
    return rules.severe_left(house, checks.held, checks.ignored, checks.shed)
