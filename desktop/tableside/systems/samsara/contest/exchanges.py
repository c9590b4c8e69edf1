"""Judging one roll, and putting it into words. All of it goes by the roll's own basis."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tableside.systems.samsara import rules, sheet
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.meters import count_meter
from tableside.systems.samsara.records import Exchange
from tableside.systems.samsara.rules import Settings, Stance
from tableside.table import for_games as table
from tableside.table.for_games import Message, Phrase, Roll, State

AGAINST = Phrase("samsara.against", "{who} against {opponent}")
STRIVES = Phrase("samsara.strives", "{who} rolls")
TAKES = table.Plural("samsara.takes", "{who} takes {n} check", "{who} takes {n} checks")
SHEDS = table.Plural("samsara.sheds", "{who} sheds {n} check", "{who} sheds {n} checks")
IS_OUT = Phrase("samsara.is_out", "{who} is out")
NARRATES = Phrase("samsara.narrates", "{who} tells what happened")
GM_NARRATES = Phrase("samsara.gm_narrates", "The GM tells what happened")
CAN_BE_SAVED = Phrase("samsara.can_be_saved", "{who} is out, unless Samsara points are spent")
CHOOSES = Phrase("samsara.chooses", "{who} chooses: take the checks, or let the opponent shed as many")
ROLLS_NEXT = Phrase("samsara.rolls_next", "{who} rolls next")
EFFECT = Phrase("samsara.effect", "Effect {n}")
DEGREES = (
    table.Outcome(
        "spectacular_failure",
        Phrase("samsara.spectacular_failure", "Spectacular failure")(),
        -3,
        critical=True,
    ),
    table.Outcome("full_failure", Phrase("samsara.full_failure", "Full failure")(), -2),
    table.Outcome("simple_failure", Phrase("samsara.simple_failure", "Simple failure")(), -1),
    table.Outcome("simple_success", Phrase("samsara.simple_success", "Simple success")(), 1),
    table.Outcome("full_success", Phrase("samsara.full_success", "Full success")(), 2),
    table.Outcome(
        "spectacular_success",
        Phrase("samsara.spectacular_success", "Spectacular success")(),
        3,
        critical=True,
    ),
)
BY_RANK = {one.rank: one for one in DEGREES}
_RANKS = {one.id: one.rank for one in DEGREES}


def fact(roll: Roll[Exchange], name: str, index: int) -> int:
    """Returns a side's `checks` before a roll, how many of them were `shown`, or what it was `dealt`."""
    return roll.basis.number(f"{name}:{roll.choices.sides[index].who}")


def with_facts(roll: Roll[Exchange], index: int, **facts: int) -> Roll[Exchange]:
    keyed = {f"{name}:{roll.choices.sides[index].who}": value for name, value in facts.items()}
    return roll.with_numbers(keyed)


def house(roll: Roll[Exchange]) -> Settings:
    return roll.basis.house(Settings)


def person(roll: Roll[Exchange], index: int) -> Message:
    return roll.person(index).person if roll.choices.sides[index].who else actors.OBSTACLE()


def stance(roll: Roll[Exchange], index: int) -> Stance:
    side, checks = roll.choices.sides[index], fact(roll, "checks", index)
    lasting = actors.stance_by(house(roll), roll.person(index).numbers, side, roll.choices.sphere, checks)
    return Stance(lasting.start + side.once, lasting.limit, checks)


def bonus_of(roll: Roll[Exchange]) -> int:
    choices = roll.choices
    own, other = stance(roll, choices.roller), stance(roll, 1 - choices.roller)
    return rules.bonus(house(roll), choices.variation, own, other) + roll.basis.number("since")


def score_of(roll: Roll[Exchange]) -> table.Score:
    """Returns the degree of a roll, with its number of checks as the amount."""
    thrown, bonus, effect = roll.throw(), bonus_of(roll), roll.choices.effect
    total = thrown.total + bonus if thrown.ruled is None else None
    if table.FIRST in roll.rulings:
        degree, checks = rules.ruled(_RANKS[roll.rulings[table.FIRST]], effect)
    elif total is None:
        degree, checks = rules.ruled(1 if thrown.ruled else -1, effect)
    else:
        degree, checks = rules.outcome(house(roll), total, effect)
    return table.Score(BY_RANK[degree], total, None if total is None else rules.TARGET, bonus, checks)


def due(roll: Roll[Exchange]) -> tuple[int, ...]:
    """Returns what a roll adds to each side's checks, which is negative where they are shed."""
    choices, score = roll.choices, score_of(roll)
    checks, other = score.amount or 0, 1 - choices.roller
    if score.passes:
        own, theirs = 0, checks
    elif choices.shed and choices.dueling and fact(roll, "checks", other) >= checks:
        own, theirs = 0, -checks
    else:
        own, theirs = checks, 0
    return (own, theirs) if other else (theirs, own)


def dealt(roll: Roll[Exchange]) -> tuple[int, ...]:
    """Returns what a logged roll has added, which an earlier roll's correction can part from `due`."""
    return tuple(fact(roll, "dealt", index) for index in actors.BOTH)


def is_secret(roll: Roll[Exchange], index: int) -> bool:
    """Returns whether the players must not learn a side's modifier."""
    side, one = roll.choices.sides[index], roll.person(index)
    return side.secret or (bool(side.who) and (one.secret or one.hidden or not one.hero))


def usual_visibility(roll: Roll[Exchange]) -> table.Visibility:
    """Returns what the sides allow. Total minus die is one modifier less the other, so both count."""
    choices = roll.choices
    if roll.person(choices.roller if choices.sides[choices.roller].who else 1 - choices.roller).hidden:
        return "gm_only"
    return "verdict_only" if is_secret(roll, 0) or is_secret(roll, 1) else "public"


def narration(roll: Roll[Exchange], passed: bool, shed: bool = False) -> Message:
    """Says who narrates. An exchange that goes a hero's way is their success, whoever rolled it."""
    choices = roll.choices
    winner = choices.roller if passed else 1 - choices.roller
    teller = {"successes": winner, "checks": None if shed else 1 - winner}.get(choices.narration)
    one = None if teller is None else roll.person(teller)
    return NARRATES(who=one.person) if one and one.hero and not one.hidden else GM_NARRATES()


def _past_the_limit(roll: Roll[Exchange], index: int, checks: int) -> int:
    """Returns how many of their checks someone would have to ignore, with these, to stay in."""
    return fact(roll, "checks", index) + checks + 1 - stance(roll, index).limit


def has_untold_checks(roll: Roll[Exchange], index: int) -> bool:
    return fact(roll, "checks", index) != fact(roll, "shown", index)


def calls_for_choice(roll: Roll[Exchange]) -> bool:
    """Returns whether a roll puts its roller out, unless they take the duel's option."""
    roller, shed = roll.choices.roller, roll.but(choices=roll.choices.but(shed=True))
    taken = due(roll)[roller]
    return taken > 0 and min(due(shed)) < 0 and _past_the_limit(roll, roller, taken) > 0


def is_choosing(roll: Roll[Exchange]) -> bool:
    """Returns whether the roller has yet to make that choice. Until then the players get no checks."""
    return bool(roll.basis.number("choosing"))


def effects(roll: Roll[Exchange], index: int, checks: int) -> Iterator[Message]:
    """Says what these checks do to one side.

    Nobody is called out whom Samsara points can still save, or by checks that the players have not seen.
    """
    if checks:
        yield (SHEDS if checks < 0 else TAKES)(who=person(roll, index), n=abs(checks))
    if _is_out(roll, index, checks):
        yield IS_OUT(who=person(roll, index))


def _is_out(roll: Roll[Exchange], index: int, checks: int) -> bool:
    unsaved = _past_the_limit(roll, index, checks) > roll.person(index).number("points")
    return bool(checks) and unsaved and not has_untold_checks(roll, index)


def _next_up(roll: Roll[Exchange]) -> table.Text:
    """Says whose roll follows this one, unless either side is hidden."""
    if any(roll.person(index).hidden for index in actors.BOTH):
        return ""
    return ROLLS_NEXT(who=person(roll, roll.choices.roller ^ roll.basis.number("handed_over")))


def _meters(state: State, roll: Roll[Exchange], checks: Sequence[int]) -> Iterator[table.Meter]:
    for index in (1, 0) if roll.basis.number("turned") else (0, 1):
        one, count = roll.person(index), max(0, fact(roll, "shown", index) + checks[index])
        side, limit = roll.choices.sides[index], stance(roll, index).limit
        known = actors.known_limit(house(roll), one.numbers, side, roll.choices.sphere)
        shown = fact(roll, "shown_limit", index) or (known if is_secret(roll, index) else limit)
        if not one.hidden:
            yield from count_meter(state, one.hero, person(roll, index), count, shown)


def counts_told(state: State, roll: Roll[Exchange], checks: Sequence[int]) -> Mapping[str, Any]:
    """Returns the parts of a result that tell of these checks."""
    to = int(not checks[0])
    # The bonus counts every check.
    secret_dice = any(has_untold_checks(roll, index) for index in actors.BOTH)
    if is_choosing(roll):
        choice, told = CHOOSES(who=person(roll, to)), roll.person(to).hero
        return {
            "notes": (choice,) * told,
            "meters": (),
            "next_up": "",
            "waits": True,
            "beat": "",
            "remark": "" if told else choice,
            "undecided": not told,
            "secret_dice": secret_dice,
        }
    saveable = checks[to] > 0 and 0 < _past_the_limit(roll, to, checks[to]) <= roll.person(to).number(
        "points"
    )
    happened, unseen = table.joined(effects(roll, to, checks[to])), roll.person(to).hidden
    is_out = _is_out(roll, to, checks[to])
    teller = narration(roll, checks[1 - roll.choices.roller] > 0, checks[to] < 0)
    return {
        "notes": (happened, teller) if happened and not unseen else (teller,),
        "meters": tuple(_meters(state, roll, checks)),
        "next_up": "" if is_out else _next_up(roll),
        "waits": False,
        "beat": "fall" if is_out and not unseen else "",
        "remark": table.joined(
            [happened if unseen else "", CAN_BE_SAVED(who=person(roll, to)) if saveable else ""]
        ),
        "undecided": False,
        "secret_dice": secret_dice,
    }


def result_of(roll: Roll[Exchange], score: table.Score) -> table.Result:
    """Returns the title and the dice, which a full contest shares with a simple one."""
    choices, roller = roll.choices, roll.choices.roller
    who = person(roll, roller)
    row = table.row_of(roll, table.FIRST, score, choices.sides[roller].who).but(who=who)
    if score.total is not None:
        label = table.joined(
            [sheet.SPHERES[choices.sphere], EFFECT(n=choices.effect) if choices.effect > 1 else ""]
        )
        # The 7 is no secret: what a hidden target hides is the opposition, and the checks on both.
        row = row.but(bonus_label=label, own_bonus=stance(roll, roller).start)
    return table.Result(
        title=AGAINST(who=who, opponent=person(roll, 1 - roller)),
        public_title=STRIVES(who=who) if roll.person(1 - roller).hidden else None,
        rolls=(row,),
        overridden=score.total is None,
    )
