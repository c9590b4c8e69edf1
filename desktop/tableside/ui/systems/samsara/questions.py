"""The small popups of a contest: its terms, Samsara points, its end, and the GM's last word."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import actors, aftermath, contests, corrections, points, sheet
from tableside.systems.samsara.house_rules import NARRATIONS, VARIATIONS
from tableside.systems.samsara.plans import name_of
from tableside.systems.samsara.records import Contest, Pace
from tableside.systems.samsara.rules import Sphere
from tableside.table.combatants import Combatant
from tableside.table.fields import Choice, Field, Number, Toggle, Words
from tableside.table.log import Entry
from tableside.table.messages import say
from tableside.ui.gm.desk import Desk
from tableside.ui.widgets.options import Option
from tableside.ui.widgets.picker import pick

_SPARED = "none"


def _spheres() -> dict[str, str]:
    return {id: say(name) for id, name in sheet.SPHERES.items()}


def ask_for_terms(desk: Desk, contest: Contest, change: Callable[[Contest], None]) -> None:
    def goal(index: int) -> Field:
        label = _("{name}'s goal").format(name=name_of(desk.state, contest, index))
        return Words(f"goal{index}", label, default=contest.sides[index].goal, limit=200)

    terms = [
        Choice("variation", N_("Variation"), options=VARIATIONS, default=contest.variation),
        Toggle("dueling", N_("Dueling"), default=contest.dueling, hint=N_("For dramatic contests only")),
        Choice("narration", N_("Who narrates"), options=NARRATIONS, default=contest.narration),
        Toggle("severe", N_("Severe checks"), default=contest.severe),
    ]

    def agree(values: dict[str, Any]) -> str:
        sides = tuple(side.but(goal=values[f"goal{index}"]) for index, side in enumerate(contest.sides))
        change(contest.but(sides=sides, **{field.key: values[field.key] for field in terms}))
        return ""

    heroes = [
        i for i, side in enumerate(contest.sides) if (one := actors.actor(desk.state, side)) and one.hero
    ]
    desk.ask(
        desk.window,
        _("Goals and terms"),
        [*map(goal, actors.BOTH), *terms],
        agree,
        public=lambda values: "\n".join(values[f"goal{index}"] for index in heroes),
        note=_("The players see a hero's goal, but not a foe's."),
    )


def _points(desk: Desk, contest: Contest, index: int) -> int:
    return sheet.points(one) if (one := actors.actor(desk.state, contest.sides[index])) else 0


def _ask_for_bids(desk: Desk, contest: Contest) -> None:
    order = (1 - contest.roller, contest.roller)
    fields = [
        Number(
            str(index),
            name_of(desk.state, contest, index),
            low=0,
            default=int(index == order[0] and _points(desk, contest, index) > 0),
            hint=_("has {n}").format(n=_points(desk, contest, index)),
        )
        for index in order
    ]
    desk.ask(
        desk.window,
        _("Last bids for the first roll"),
        fields,
        lambda values: desk.attempt(points.bid, contest, [values["0"], values["1"]]),
        note=_("The higher bid is paid in full. Whoever is outbid pays 1."),
    )


def offer_purchases(desk: Desk, contest: Contest) -> None:
    state, options, runs = desk.state, list[Option](), list[Callable[[], object]]()

    def offer(text: str, index: int | None, run: Callable[[], object]) -> None:
        held = None if index is None else _points(desk, contest, index)
        detail = "" if held is None else _("has {n}").format(n=held)
        options.append(Option(str(len(runs)), text, detail, enabled=held != 0))
        runs.append(run)

    if not contest.last:
        offer(_("Bid for the first roll…"), None, partial(_ask_for_bids, desk, contest))
    for index in actors.BOTH if contest.id else ():
        if actors.stance(state, contest, index).checks:
            text = _("{name} ignores a check").format(name=name_of(state, contest, index))
            offer(text, index, partial(desk.do, points.ignore_checks, contest.id, index))
    for id, sphere in sheet.SPHERES.items():
        if contest.id and id != contest.sphere:
            wording = _("{name} changes the sphere to {sphere}")
            text = wording.format(name=name_of(state, contest, contest.roller), sphere=say(sphere))
            offer(text, contest.roller, partial(desk.do, points.change_sphere, contest.id, id))
    if len(runs) == 1:
        runs[0]()
    else:
        pick(desk.window, _("Spend Samsara points"), options, lambda id: runs[int(id)](), width=420)


def ask_for_ending(desk: Desk, contest: Contest) -> None:
    state, out = desk.state, actors.who_is_out(desk.state, contest)
    endings = {
        f"{how}:{index}": wording.format(name=name_of(state, contest, index))
        for how, wording in (("gives_up", _("{name} gives up")), ("out", _("{name} is out")))
        for index in actors.BOTH
    } | {"called_off:": _("Nobody wins")}
    first_wins = actors.winning_chance(state, contest)
    behind = contest.roller if first_wins is None else int(first_wins * 2 >= 1)
    likeliest = f"gives_up:{behind}" if out is None else f"out:{out}"
    due: dict[str, Field] = {}
    for one in (
        contest,
        *(each for index in actors.BOTH for each in aftermath.ending_with(state, contest, index)),
    ):
        for index, side in enumerate(one.sides):
            if count := actors.severe_due(state, one, index):
                label = _("{name}: {n} severe").format(name=name_of(state, one, index), n=count)
                options = _spheres() | {_SPARED: N_("Spared")}
                due.setdefault(side.who, Choice(side.who, label, options=options, default=one.sphere))

    def end(values: dict[str, Any]) -> str:
        how, _colon, loser = values["ending"].partition(":")
        picks = {who: None if values[who] == _SPARED else values[who] for who in due}
        return desk.attempt(aftermath.end_contest, contest.id, int(loser) if loser else None, how, picks)

    ending = Choice("ending", N_("How"), options=endings, default=likeliest)
    fields = [ending, *due.values()] if out is None else [*due.values(), ending]
    desk.ask(desk.window, _("End the contest"), fields, end, submit=_("End it"))


def ask_for_checks(desk: Desk, one: Combatant) -> None:
    state = desk.state
    spheres = actors.severe_of(state, one.id).spheres
    fields = [
        Number(id, _("Severe: {sphere}").format(sphere=say(name)), low=0, default=spheres.count(id))
        for id, name in sheet.SPHERES.items()
    ]
    if actors.contests_of(state, one.id):
        fields.insert(
            0,
            Number(
                "held", NC_("SAMSARA's marks", "Checks"), low=0, default=actors.checks_of(state, one.id).held
            ),
        )
    desk.ask(
        desk.window,
        _("{name}'s checks").format(name=one.label),
        fields,
        lambda values: desk.attempt(aftermath.set_checks, one.id, values.get("held"), values),
    )


def offer_rulings(desk: Desk, entry: Entry) -> None:
    field = corrections.ruling_field(entry)
    pick(
        desk.window,
        _("Ruling on {title}").format(title=say(entry.result.title)),
        [Option(id, _(name)) for id, name in field.options.items()],
        lambda id: desk.do(corrections.rule, entry.id, int(id)),
        field.default,
        width=380,
    )


def offer_paces(desk: Desk) -> None:
    options = [
        Option(id, say(name), say(sheet.ATTRIBUTES[sheet.IN_SPHERE[id][-1]]))
        for id, name in sheet.SPHERES.items()
    ]
    pick(
        desk.window,
        _("Order by the Speed of"),
        options,
        lambda id: desk.do(contests.set_pace, cast(Sphere, id)),
        desk.state.one(Pace).sphere,
    )
