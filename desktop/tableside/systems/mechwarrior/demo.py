"""A lance on foot at a relay station: a lock to crack, a room to search, and guards for a fight."""

from typing import Any

from tableside.i18n import _
from tableside.systems.mechwarrior import stock
from tableside.systems.mechwarrior.sheet import ATTRIBUTES
from tableside.table.core.house_rules import set_house_rule
from tableside.table.core.state import Draft
from tableside.table.core.timeline import DAY, HOUR, Clock
from tableside.table.people.lineup import add_combatants
from tableside.table.preparation.encounters import Encounter, add_encounter, add_to_cast
from tableside.table.stage.scenes import start_scene
from tableside.table.time.turns import next_turn


def _skill(
    name: str, level: int, specialisations: dict[str, int] | None = None, aptitude: bool = False
) -> dict[str, Any]:
    own = specialisations or {}
    return {
        "name": name,
        "level": level,
        "characteristic": "listed",
        "specialisations": own,
        "aptitude": aptitude,
    }


def _add(draft: Draft, name: str, scores: tuple[int, ...], sheet: dict[str, Any], **traits: Any) -> None:
    """Adds someone, whose first skill is the one that is ready to roll."""
    add_combatants(
        draft, name, sheet=sheet | {"attributes": dict(zip(ATTRIBUTES, scores, strict=True))}, **traits
    )


def _party(draft: Draft) -> None:
    guns, perception, stealth, technician = _("Small Arms"), _("Perception"), _("Stealth"), _("Technician")
    pilot = [
        _skill(guns, 3, {_("Pistols"): 1}),
        _skill(_("Gunnery/Mech"), 4),
        _skill(_("Piloting/Mech"), 3),
        _skill(perception, 2),
    ]
    pistol = {"item": _("Heirloom pistol"), "skill": guns, "bonus": 1}
    _add(draft, "Ketta", (4, 6, 5, 4, 3), {"skills": pilot, "items": [pistol], "skill_points": 12}, hero=True)
    signaller = [
        _skill(_("Computer"), 4, aptitude=True),
        _skill(_("Cryptography"), 4),
        _skill(_("Security Systems"), 3),
        _skill(_("Communications"), 2),
        _skill(guns, 1),
    ]
    _add(draft, "Ibarro", (3, 4, 6, 6, 3), {"skills": signaller, "skill_points": 7}, hero=True)
    scout = [_skill(stealth, 4), _skill(perception, 3), _skill(_("Blade"), 3), _skill(_("Streetwise"), 2)]
    _add(draft, "Nuala", (4, 5, 5, 4, 5), {"skills": scout, "skill_points": 3}, hero=True)
    mechanic = [_skill(technician, 5), _skill(_("Tinker"), 3), _skill(_("Engineering"), 2), _skill(guns, 2)]
    tools = {"item": _("Torque kit"), "skill": technician, "bonus": 2}
    _add(draft, "Dov", (6, 3, 4, 5, 3), {"skills": mechanic, "items": [tools]}, hero=True)


def _prepare(draft: Draft) -> None:
    notes = _("The sergeant has orders to take the cipher key, and none to take lives.")
    add_encounter(
        draft, Encounter(name=_("Roadblock"), title=_("The pass road at dawn"), notes=notes, fight=True)
    )
    id = draft.all(Encounter)[-1].id
    add_to_cast(draft, id, stock.VETERAN_SERGEANT)
    add_to_cast(draft, id, stock.MILITIA_TROOPER, 3, together=True)
    add_to_cast(draft, id, stock.RIDGE_SCOUT, hidden=True)


def build(draft: Draft) -> None:
    draft.put(Clock(seconds=DAY + 21 * HOUR))
    start_scene(draft, _("The silent relay station"))
    presets = [
        {"label": _("Smoke"), "kind": "penalty", "size": 2},
        {"label": _("Running target"), "kind": "penalty", "size": 1},
        {"label": _("Known access code"), "kind": "bonus", "size": 3},
    ]
    set_house_rule(draft, "presets", presets)
    _party(draft)
    guns = _("Small Arms")
    spy = {
        "skills": [_skill(_("Stealth"), 3), _skill(guns, 3), _skill(_("Negotiation"), 4)],
        "notes": _("Sold the station's codes, and keeps the cipher key in a boot."),
    }
    _add(draft, _("Major Strell"), (4, 4, 5, 5, 5), spy, alias=_("Caretaker"))
    _add(draft, _("Sentry"), (3, 4, 4, 3, 3), {"skills": [_skill(guns, 2)], "other_skills": 1}, count=2)
    _add(draft, _("Marksman"), (3, 4, 5, 4, 2), {"skills": [_skill(guns, 4)], "other_skills": 2}, hidden=True)
    next_turn(draft)
    _prepare(draft)
