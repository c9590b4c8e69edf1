"""A party, and a contest that is ready for its first roll."""

from typing import Any

from tableside.i18n import _
from tableside.systems.samsara import contests, stock
from tableside.systems.samsara.records import Actor, Severe
from tableside.systems.samsara.sheet import ATTRIBUTES
from tableside.table.core.combatants import Combatant
from tableside.table.core.state import Draft
from tableside.table.core.timeline import DAY, HOUR, Clock
from tableside.table.people.lineup import add_combatants
from tableside.table.preparation.encounters import Encounter, add_encounter, add_to_cast
from tableside.table.stage.scenes import start_scene
from tableside.table.time.turns import next_turn


def _add(draft: Draft, name: str, sheet: dict[str, Any], **traits: Any) -> str:
    add_combatants(draft, name, sheet=sheet, **traits)
    return draft.all(Combatant)[-1].id


def _sheet(
    scores: tuple[int, ...], abilities: dict[str, int], motives: dict[str, int], points: int
) -> dict[str, Any]:
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return {"attributes": attributes, "abilities": abilities, "motives": motives, "points": points}


def _prepare(draft: Draft) -> None:
    notes = _("The collector holds the reeve's note on the valley, and would sell it.")
    add_encounter(draft, Encounter(name=_("The debt is called in"), title=_("The ferry house"), notes=notes))
    id = draft.all(Encounter)[-1].id
    add_to_cast(draft, id, stock.DEBT_COLLECTOR, alias=_("Polite traveller"))
    add_to_cast(draft, id, stock.DOCK_THUG, 2, together=True)
    add_to_cast(draft, id, stock.MARSH_CAT, hidden=True)


def build(draft: Draft) -> None:
    draft.put(Clock(seconds=DAY + 17 * HOUR))
    start_scene(draft, _("The sluice at Heron Weir"))
    staff, home, sabre = _("Staff"), _("Home"), _("Sabre")
    scores = (1, 3, 1, 4, 0, 2, 1, 1, 1, -1, 2, 0)
    ilka = _add(draft, "Ilka", _sheet(scores, {staff: 2, _("Boats"): 3}, {home: 2}, 3), hero=True)
    scores = (-1, 0, 0, 1, 3, 2, 2, 3, 2, 4, 1, 3)
    _add(draft, "Tovin", _sheet(scores, {_("Law"): 3, _("Swimming"): -2}, {_("Truth"): 1}, 2), hero=True)
    scores = (4, 1, 3, 0, 0, 1, 2, -1, 2, 0, 3, -1)
    bram = _add(draft, "Bram", _sheet(scores, {_("Wrestling"): 2}, {_("Loyalty"): 3}, 1), hero=True)
    draft.put(Severe(id=bram, owner=bram, spheres=("social",)))
    scores = (2, 3, 2, 2, 1, 2, 3, 1, 3, 2, 2, 1)
    sheet = _sheet(scores, {sabre: 3}, {_("Greed"): 2}, 2) | {
        "notes": _("Has sold the valley's water twice.")
    }
    reeve = _add(draft, _("Reeve Oskarn"), sheet, alias=_("Masked rider"))
    _add(draft, _("Toll guards"), {"rating": 0, "goons": 4})
    _add(draft, _("Rusted sluice"), {"rating": -1})
    _add(draft, _("Reed stalker"), {"rating": 3}, hidden=True)
    first = Actor(who=ilka, goal=_("Reach the winch"), abilities=(staff,), motives={home: 1})
    second = Actor(who=reeve, goal=_("Hold the walkway"), abilities=(sabre,), motives={_("Greed"): 1})
    contest = contests.proposed(draft, first, second, "physical")
    contests.begin(draft, contest.but(dueling=True, narration="successes"))
    next_turn(draft)
    _prepare(draft)
