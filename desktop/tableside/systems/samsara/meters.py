"""Checks as the GM sees them, and the lesser part that the players get."""

from collections.abc import Sequence

from msgspec import structs

from tableside.i18n import NC_, _
from tableside.systems.samsara import sheet
from tableside.systems.samsara.contest import actors
from tableside.systems.samsara.records import Contest
from tableside.systems.samsara.rules import Sphere
from tableside.table import for_games as table
from tableside.table.for_games import Combatant, Phrase, State, Text

CHECKS = Phrase("samsara.checks", NC_("SAMSARA's marks", "Checks"))
SEVERE = Phrase("samsara.severe", "Severe")
CONTEST = Phrase("samsara.contest", "Checks in the contest")
STEADY = Phrase("samsara.steady", "steady")
HINDERED = Phrase("samsara.hindered", "hindered")
HARD_PRESSED = Phrase("samsara.hard_pressed", "hard pressed")
OUT = Phrase("samsara.out", "out")
POINTS = table.Plural("samsara.points", "{n} point", "{n} points")
_IN_WORDS = {
    "physical": Phrase("samsara.physical_count", "Physical {n}"),
    "mental": Phrase("samsara.mental_count", "Mental {n}"),
    "social": Phrase("samsara.social_count", "Social {n}"),
}
_INITIAL = {
    "physical": Phrase("samsara.physical_brief", "P{n}"),
    "mental": Phrase("samsara.mental_brief", "M{n}"),
    "social": Phrase("samsara.social_brief", "S{n}"),
}
_HARD_PRESSED_AT = 3


def _by_sphere(spheres: Sequence[Sphere], has_room: bool = False) -> Text:
    names, between = (_IN_WORDS, ", ") if has_room or len(set(spheres)) == 1 else (_INITIAL, " ")
    return table.joined((names[id](n=spheres.count(id)) for id in sheet.SPHERES if id in spheres), between)


def _limit(state: State, who: str) -> int | None:
    """Returns someone's limit in the contest that they would be out of first."""
    contests = actors.contests_of(state, who)
    return min((actors.stance(state, one, one.index(who)).limit for one in contests), default=None)


def bars(state: State, one: Combatant) -> tuple[table.Bar, table.Bar]:
    checks, limit = actors.checks_of(state, one.id), _limit(state, one.id)
    unseen = _("the players see {value}").format(value=checks.shown) if checks.shown != checks.held else ""
    spheres = actors.severe_of(state, one.id).spheres
    return (
        table.Bar(f"{checks.held} / {limit}", checks.held / limit, "body", unseen=unseen)
        if limit
        else table.Bar("–", 0, "body"),
        table.Bar(table.say(_by_sphere(spheres, has_room=True)) or "–", len(spheres) / 6, "mind"),
    )


def badges(state: State, one: Combatant) -> list[table.Badge]:
    limit = _limit(state, one.id)
    if limit and actors.checks_of(state, one.id).held >= limit:
        return [table.Badge(OUT())]
    return [table.Badge(POINTS(n=sheet.points(one)), quiet=True)] if sheet.points(one) else []


def count_meter(
    state: State, hero: bool, label: Text, count: int, limit: int | None
) -> tuple[table.Meter, ...]:
    """Returns a count for the players. Words ignore the limit, and only a hero has a bar that shows it."""
    style = table.house_rules(state)["party_meters" if hero else "other_meters"]
    if style == "none":
        return ()
    if style == "words":
        hue: table.Hue = "grave" if count >= _HARD_PRESSED_AT else "hurt" if count else "well"
        return (
            table.Meter(label, {"grave": HARD_PRESSED, "hurt": HINDERED, "well": STEADY}[hue](), None, hue),
        )
    if hero and limit:
        return (table.Meter(label, f"{count} / {limit}", min(count / limit, 1.0), "body"),)
    return (table.Meter(label, table.number(count), None, "body"),)


def _shown(state: State, hero: bool, holder: str) -> tuple[table.Meter, ...]:
    checks = actors.checks_of(state, holder)
    return count_meter(state, hero, CHECKS(), checks.shown, checks.shown_limit)


def public_meters(state: State, one: Combatant) -> tuple[table.Meter, ...]:
    counted = () if one.hidden else _shown(state, one.hero, one.id)
    spheres = actors.severe_of(state, one.id).spheres
    if not (one.hero and counted and spheres):
        return counted
    in_numbers = table.meter_style(state, one) == "numbers"
    return (*counted, table.Meter(SEVERE(), _by_sphere(spheres) if in_numbers else HINDERED(), None, "mind"))


def with_contests(state: State, view: table.PlayerView) -> table.PlayerView:
    """Adds the strip of those in a contest, unless an open fight's order shows their checks already."""
    figures: dict[str, table.Figure] = {}
    for contest in state.all(Contest):
        for index, side in enumerate(contest.sides):
            one = actors.actor(state, side)
            if contest.told and (one is None or one.visible):
                figures[contest.holder(index)] = table.Figure(
                    name=one.public_label if one else actors.OBSTACLE(),
                    conditions=(table.in_public(state, side.goal),) if one and one.hero and side.goal else (),
                    meters=_shown(state, bool(one and one.hero), contest.holder(index)),
                    portrait=table.public_portrait(one) if one else "",
                    hero=bool(one and one.hero),
                )
    if view.order or not figures:
        return view
    return structs.replace(view, order=tuple(figures.values()), round=CONTEST())
