"""A lance on foot at a relay station: a lock to crack, a room to search, and guards for a fight."""

from typing import Any

from tableside.i18n import _
from tableside.systems.mechwarrior import stock
from tableside.systems.mechwarrior.sheet import ATTRIBUTES, skill_row
from tableside.table import for_games as table
from tableside.table.for_games import Draft, demos, hints


def _add(draft: Draft, name: str, scores: tuple[int, ...], sheet: dict[str, Any], **traits: Any) -> None:
    """Adds someone, whose first skill is the one that is ready to roll."""
    demos.add(draft, name, sheet | {"attributes": dict(zip(ATTRIBUTES, scores, strict=True))}, **traits)


def _party(draft: Draft) -> None:
    guns, perception, stealth, technician = _("Small Arms"), _("Perception"), _("Stealth"), _("Technician")
    pilot = [
        skill_row(guns, 3, specialisations={_("Pistols"): 1}),
        skill_row(_("Gunnery/Mech"), 4),
        skill_row(_("Piloting/Mech"), 3),
        skill_row(perception, 2),
    ]
    pistol = {"item": _("Heirloom pistol"), "skill": guns, "bonus": 1}
    shot = stock.weapon(
        _("Sidearm"),
        guns,
        "1d6+2",
        range="medium",
        specialisations=(_("Pistols"),),
        items=(_("Heirloom pistol"),),
    )
    sheet = {"skills": pilot, "items": [pistol], "skill_points": 12, **table.fighting_style("", *shot)}
    _add(draft, "Ketta", (4, 6, 5, 4, 3), sheet, hero=True)
    signaller = [
        skill_row(_("Computer"), 4, aptitude=True),
        skill_row(_("Cryptography"), 4),
        skill_row(_("Security Systems"), 3),
        skill_row(_("Communications"), 2),
        skill_row(guns, 1),
    ]
    armed = table.fighting_style("", *stock.SIDEARM)
    _add(draft, "Ibarro", (3, 4, 6, 6, 3), {"skills": signaller, "skill_points": 7, **armed}, hero=True)
    scout = [
        skill_row(stealth, 4),
        skill_row(perception, 3),
        skill_row(_("Blade"), 3),
        skill_row(_("Streetwise"), 2),
    ]
    knife = table.fighting_style("", *stock.weapon(_("Knife"), _("Blade"), "1d6"))
    _add(draft, "Nuala", (4, 5, 5, 4, 5), {"skills": scout, "skill_points": 3, **knife}, hero=True)
    mechanic = [
        skill_row(technician, 5),
        skill_row(_("Tinker"), 3),
        skill_row(_("Engineering"), 2),
        skill_row(guns, 2),
    ]
    tools = {"item": _("Torque kit"), "skill": technician, "bonus": 2}
    _add(draft, "Dov", (6, 3, 4, 5, 3), {"skills": mechanic, "items": [tools], **armed}, hero=True)


def _prepare(draft: Draft) -> None:
    notes = _("The sergeant has orders to take the cipher key, and none to take lives.")
    cast = demos.encounter(
        draft, _("Roadblock"), _("The pass road at dawn"), notes, fight=True, backdrop="backdrop:road"
    )
    cast(stock.VETERAN_SERGEANT)
    cast(stock.MILITIA_TROOPER, 3, together=True)
    cast(stock.RIDGE_SCOUT, hidden=True)


def build(draft: Draft) -> None:
    demos.open_scene(draft, _("The silent relay station"), table.DAY + 21 * table.HOUR, "backdrop:hangar")
    presets = [
        {"label": _("Smoke"), "kind": "penalty", "size": 2},
        {"label": _("Running target"), "kind": "penalty", "size": 1},
        {"label": _("Known access code"), "kind": "bonus", "size": 3},
    ]
    table.set_house_rule(draft, "presets", presets)
    _party(draft)
    guns = _("Small Arms")
    spy = {
        "skills": [skill_row(_("Stealth"), 3), skill_row(guns, 3), skill_row(_("Negotiation"), 4)],
        "notes": _("Sold the station's codes, and keeps the cipher key in a boot."),
        **table.fighting_style(
            _("Talks until the marksman fires, and then makes for the door."), *stock.SIDEARM
        ),
    }
    _add(draft, _("Major Strell"), (4, 4, 5, 5, 5), spy, alias=_("Caretaker"))
    watch = table.fighting_style(_("Shouts a warning first, and gives up when hurt."), *stock.RIFLE)
    _add(
        draft,
        _("Sentry"),
        (3, 4, 4, 3, 3),
        {"skills": [skill_row(guns, 2)], "other_skills": 1, **watch},
        count=2,
    )
    sniping = table.fighting_style(
        _("Holds fire until someone reaches the mast."), *stock.weapon(_("Rifle"), guns, "2d6", range="long")
    )
    _add(
        draft,
        _("Marksman"),
        (3, 4, 5, 4, 2),
        {"skills": [skill_row(guns, 4)], "other_skills": 2, **sniping},
        hidden=True,
    )
    table.next_turn(draft)
    _prepare(draft)


def steps() -> list[table.Hint]:
    return [
        table.Hint(
            _("Roll a check"),
            _("Ketta looks around. In Check, click Perception, and then Roll."),
            _("ketta perception"),
            hints.rolled("check"),
        ),
        table.Hint(
            _("Roll against someone"),
            _("Sentry 1 creeps up on the party. Click it in Initiative, then the Opposed tab, and roll."),
            _("sentry 1 stealth vs party"),
            hints.rolled("opposed"),
        ),
        hints.reaction("Ketta", _("ketta reacts")),
        hints.secret(_("ketta perception secret")),
        hints.damage(_("Sentry") + " 1", _("damage sentry 1 4")),
        hints.undo(),
    ]
