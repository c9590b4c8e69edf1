"""The popups in which Samsara points are spent."""

from collections.abc import Callable
from functools import partial

from tableside.i18n import _
from tableside.systems.samsara import sheet
from tableside.systems.samsara.contest import actors, points
from tableside.systems.samsara.contest.actors import name_of
from tableside.systems.samsara.records import Contest
from tableside.table.core.fields import Number
from tableside.table.core.messages import say
from tableside.ui.desk.desk import Desk
from tableside.ui.widgets.popups.options import Option
from tableside.ui.widgets.popups.picker import pick


def _points(desk: Desk, contest: Contest, index: int) -> int:
    return sheet.points(one) if (one := actors.actor(desk.state, contest.sides[index])) else 0


def _ask_for_bids(desk: Desk, contest: Contest) -> None:
    challenger = 1 - contest.roller
    order = sorted((challenger, contest.roller), key=lambda index: not _points(desk, contest, index))
    fields = [
        Number(
            str(index),
            name_of(desk.state, contest, index),
            low=0,
            default=int(index == challenger and _points(desk, contest, index) > 0),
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
