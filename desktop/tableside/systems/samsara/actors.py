"""How the two sides of a contest stand: modifiers item by item, checks and limits."""

from fractions import Fraction

from tableside.systems.samsara import rules, sheet
from tableside.systems.samsara.house_rules import settings
from tableside.systems.samsara.records import Checks, Contest, Severe, Side
from tableside.systems.samsara.rules import Sphere, Stance
from tableside.table.core.combatants import Combatant, secretly_changed
from tableside.table.core.messages import Message, Phrase, Text
from tableside.table.core.state import State

OBSTACLE = Phrase("samsara.obstacle", "Obstacle")
GOONS = Phrase("samsara.goons", "goons")
OTHER = Phrase("samsara.other", "other")
SEVERE = Phrase("samsara.severe_item", "severe")

BOTH = (0, 1)


def actor(state: State, side: Side) -> Combatant | None:
    return state.find(Combatant, side.who)


def person(state: State, side: Side) -> Message:
    return one.person if (one := actor(state, side)) else OBSTACLE()


def is_hidden(state: State, side: Side) -> bool:
    return bool((one := actor(state, side)) and one.hidden)


def checks_of(state: State, holder: str) -> Checks:
    return state.find(Checks, holder) or Checks(id=holder, owner=holder)


def severe_of(state: State, who: str) -> Severe:
    return state.find(Severe, who) or Severe(id=who, owner=who)


def contests_of(state: State, who: str) -> list[Contest]:
    return [one for one in state.all(Contest) if who in (one.holder(0), one.holder(1))]


def proposed(state: State, first: Side, second: Side, sphere: Sphere, simple: bool = False) -> Contest:
    """A contest on the campaign's usual terms."""
    house = settings(state)
    return Contest(
        sides=(first, second),
        sphere=sphere,
        simple=simple,
        variation=house.variation,
        dueling=house.dueling,
        narration=house.narration,
        severe=house.severe,
    )


def in_sphere(contest: Contest, sphere: Sphere) -> Contest:
    """The attributes were picked for the old sphere, so they are picked afresh."""
    if sphere == contest.sphere:
        return contest
    return contest.but(sphere=sphere, sides=tuple(side.but(attributes=()) for side in contest.sides))


def attributes_of(state: State, one: Combatant, side: Side, sphere: Sphere) -> tuple[str, ...]:
    if sheet.is_minor(one):
        return (sheet.RATING,)
    best = sorted(sheet.IN_SPHERE[sphere], key=lambda id: -sheet.attribute(state, one, id))
    return side.attributes or tuple(best[:2])


def _hindrance(state: State, side: Side, sphere: Sphere) -> int:
    return severe_of(state, side.who).spheres.count(sphere) if settings(state).severe else 0


def items(state: State, side: Side, sphere: Sphere) -> list[tuple[Text, int]]:
    """What adds up to the starting modifier."""
    if (one := actor(state, side)) is None:
        return [(sheet.RATING_NAME, side.other)]
    abilities, motives = sheet.abilities(one), sheet.motives(one)
    extras: list[tuple[Text, int]] = [
        *((name, abilities.get(name, 0)) for name in side.abilities),
        *((name, motives.get(name, 0) * way) for name, way in side.motives.items()),
        (GOONS(), sheet.goons(one)),
        (OTHER(), side.other),
        (SEVERE(), -_hindrance(state, side, sphere)),
    ]
    ids = attributes_of(state, one, side, sphere)
    own = [(sheet.ATTRIBUTES.get(id, sheet.RATING_NAME), sheet.attribute(state, one, id)) for id in ids]
    return own + [item for item in extras if item[1]]


def is_secret(state: State, side: Side) -> bool:
    """Whether the players must not learn this side's modifier."""
    if (one := actor(state, side)) is None:
        return side.secret
    changed = any(secretly_changed(state, one.id, id) for id in (*sheet.ATTRIBUTES, sheet.RATING))
    return side.secret or not one.hero or one.hidden or changed


def stance(state: State, contest: Contest, index: int) -> Stance:
    """Temporary checks belong to full contests, so a simple one leaves them out."""
    side = contest.sides[index]
    start = sum(value for _name, value in items(state, side, contest.sphere))
    limit = rules.limit(settings(state), start, _hindrance(state, side, contest.sphere))
    return Stance(start, limit, 0 if contest.simple else checks_of(state, contest.holder(index)).held)


def stances(state: State, contest: Contest) -> tuple[Stance, Stance]:
    return stance(state, contest, 0), stance(state, contest, 1)


def who_is_out(state: State, contest: Contest) -> int | None:
    return next((index for index in BOTH if stance(state, contest, index).is_out), None)


def winning_chance(state: State, contest: Contest) -> Fraction | None:
    """The first side's."""
    return rules.winning_chance(settings(state), contest.variation, *stances(state, contest), contest.roller)


def severe_due(state: State, contest: Contest, index: int) -> int:
    """What ending now would leave."""
    house, checks = settings(state), checks_of(state, contest.holder(index))
    if not (contest.severe and house.severe and contest.sides[index].who):
        return 0
    return rules.severe_left(house, checks.held, checks.ignored, checks.shed)
