"""The small popups of a contest: its end, the GM's last word, and the order of play."""

from typing import Any, cast

from tableside.i18n import N_, NC_, _
from tableside.systems.samsara import sheet
from tableside.systems.samsara.contest import actors, aftermath, contests
from tableside.systems.samsara.contest.actors import name_of
from tableside.systems.samsara.records import Contest, Pace
from tableside.systems.samsara.rules import Sphere
from tableside.table.core.combatants import Combatant
from tableside.table.core.fields import Choice, Field, Number
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick

_SPARED = "none"


def _spheres() -> dict[str, str]:
    return {id: say(name) for id, name in sheet.SPHERES.items()}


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
        held = actors.checks_of(state, one.id).held
        fields.insert(0, Number("held", NC_("SAMSARA's marks", "Checks"), low=0, default=held))
    desk.ask(
        desk.window,
        _("{name}'s checks").format(name=one.label),
        fields,
        lambda values: desk.attempt(aftermath.set_checks, one.id, values.get("held"), values),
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
