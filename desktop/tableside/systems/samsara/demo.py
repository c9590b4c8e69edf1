"""A party, and a contest that is ready for its first roll."""

from typing import Any

from tableside.i18n import _
from tableside.systems.samsara import stock
from tableside.systems.samsara.contest import contests
from tableside.systems.samsara.records import Actor, Severe
from tableside.systems.samsara.sheet import ATTRIBUTES
from tableside.systems.samsara.stock import tactic
from tableside.table import for_games as table
from tableside.table.for_games import Draft, demos, hints


def _sheet(
    scores: tuple[int, ...],
    abilities: dict[str, int],
    motives: dict[str, int],
    points: int,
    *rolls: tuple[str, table.Choices],
    tactics: str = "",
) -> dict[str, Any]:
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    sheet = {"attributes": attributes, "abilities": abilities, "motives": motives, "points": points}
    return sheet | table.fighting_style(tactics, *rolls)


def _prepare(draft: Draft) -> None:
    notes = _("The collector holds the reeve's note on the valley, and would sell it.")
    cast = demos.encounter(
        draft, _("The debt is called in"), _("The ferry house"), notes, backdrop="backdrop:hall"
    )
    cast(stock.DEBT_COLLECTOR, alias=_("Polite traveller"))
    cast(stock.DOCK_THUG, 2, together=True)
    cast(stock.MARSH_CAT, hidden=True)


def build(draft: Draft) -> None:
    demos.open_scene(draft, _("The sluice at Heron Weir"), table.DAY + 17 * table.HOUR, "backdrop:forest")
    staff, home, sabre = _("Staff"), _("Home"), _("Sabre")
    scores = (1, 3, 1, 4, 0, 2, 1, 1, 1, -1, 2, 0)
    sheet = _sheet(scores, {staff: 2, _("Boats"): 3}, {home: 2}, 3, tactic(_("Jab"), "physical", staff))
    ilka = demos.add(draft, "Ilka", sheet, hero=True)
    scores = (-1, 0, 0, 1, 3, 2, 2, 3, 2, 4, 1, 3)
    plea = tactic(_("Plea"), "social", _("Law"))
    demos.add(
        draft, "Tovin", _sheet(scores, {_("Law"): 3, _("Swimming"): -2}, {_("Truth"): 1}, 2, plea), hero=True
    )
    scores = (4, 1, 3, 0, 0, 1, 2, -1, 2, 0, 3, -1)
    hold = tactic(_("Headlock"), "physical", _("Wrestling"))
    bram = demos.add(
        draft, "Bram", _sheet(scores, {_("Wrestling"): 2}, {_("Loyalty"): 3}, 1, hold), hero=True
    )
    draft.put(Severe(id=bram, owner=bram, spheres=("social",)))
    scores = (2, 3, 2, 2, 1, 2, 3, 1, 3, 2, 2, 1)
    cuts = tactic(_("Cut"), "physical", sabre), tactic(_("Lunge"), "physical", sabre, effect=2)
    plan = _("Holds the walkway, and offers a bribe after the second check.")
    sheet = _sheet(scores, {sabre: 3}, {_("Greed"): 2}, 2, *cuts, tactics=plan) | {
        "notes": _("Has sold the valley's water twice.")
    }
    reeve = demos.add(draft, _("Reeve Oskarn"), sheet, alias=_("Masked rider"))
    style = table.fighting_style(
        _("Block the path, and scatter if their master falls."), tactic(_("Pikes"), "physical")
    )
    demos.add(draft, _("Toll guards"), {"rating": 0, "goons": 4, **style})
    style = table.fighting_style(
        _("Gives way all at once, or not at all."), tactic(_("Jammed gears"), "physical")
    )
    demos.add(draft, _("Rusted sluice"), {"rating": 3, **style})
    style = table.fighting_style(
        _("Waits for someone to fall into the water."), tactic(_("Drag under"), "physical", effect=2)
    )
    demos.add(draft, _("Reed stalker"), {"rating": 3, **style}, hidden=True)
    first = Actor(who=ilka, goal=_("Reach the winch"), abilities=(staff,), motives={home: 1})
    second = Actor(who=reeve, goal=_("Hold the walkway"), abilities=(sabre,), motives={_("Greed"): 1})
    contest = contests.proposed(draft, first, second, "physical")
    contests.begin(draft, contest.but(dueling=True, narration="successes"))
    table.next_turn(draft)
    _prepare(draft)


def steps() -> list[table.Hint]:
    return [
        table.Hint(
            _("Roll in a contest"),
            _("Ilka is fighting her way past the reeve. Check is set up for it, so click Roll."),
            _("ilka vs reeve"),
            hints.rolled("contest"),
        ),
        table.Hint(
            _("Settle it in one roll"),
            _("Click Bram in Initiative, then the “Simple contest” tab, then the Rusted sluice, and roll."),
            _("bram simple vs sluice"),
            hints.rolled("simple"),
        ),
        hints.reaction(_("Toll guards"), _("guards react")),
        hints.secret(
            _("tovin simple vs 2 secret"),
            _("Click Tovin in Initiative, then “Simple contest”. Set “Players see” to Nothing, and roll."),
        ),
        hints.undo(),
    ]
