"""Figures that every campaign's library starts with. None is from the book."""

from typing import Any

from tableside.i18n import _
from tableside.systems.mechwarrior.records import Check, Effort
from tableside.systems.mechwarrior.sheet import ATTRIBUTES, MONITOR, skill_row
from tableside.table import for_games as table


def check(name: str, skill: str, **more: Any) -> tuple[str, Check]:
    return name, Check(sides=(Effort(skill=skill, **more),))


def weapon(name: str, skill: str, damage: str, **more: Any) -> list[tuple[str, table.Choices]]:
    """Returns the check with which a weapon hits, and the damage that follows a hit."""
    harm = table.Harm(sides=(table.Side(),), track=MONITOR.id, amount=damage)
    return [check(name, skill, **more), (_("{weapon} damage").format(weapon=name), harm)]


RIFLE = weapon(_("Rifle"), _("Small Arms"), "2d6", range="medium")
SIDEARM = weapon(_("Sidearm"), _("Small Arms"), "1d6+2", range="short")


def _figure(
    key: str, name: str, scores: tuple[int, ...], skills: dict[str, int], notes: str, **style: Any
) -> table.Character:
    rows = [skill_row(skill, level) for skill, level in skills.items()]
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return table.stock_figure(
        key, name, attributes=attributes, skills=rows, other_skills=0, notes=notes, **style
    )


MILITIA_TROOPER = _figure(
    "militia_trooper",
    _("Militia trooper"),
    (4, 4, 3, 3, 3),
    {_("Small Arms"): 2, _("Perception"): 1, _("Unarmed Combat"): 1},
    _("A farmer with six weeks of drill. Holds as long as the sergeant does."),
    **table.fighting_style(_("Fires from cover, and falls back when the sergeant is hit."), *RIFLE),
)
VETERAN_SERGEANT = _figure(
    "veteran_sergeant",
    _("Veteran sergeant"),
    (5, 4, 5, 4, 4),
    {_("Small Arms"): 4, _("Leadership"): 3, _("Tactics"): 2, _("Perception"): 2},
    _("Has lost one squad already, and will bargain to keep this one."),
    **table.fighting_style(
        _("Pins the party down, and sends two troopers round the side."),
        *RIFLE,
        check(_("Rally"), _("Leadership")),
    ),
)
RIDGE_SCOUT = _figure(
    "ridge_scout",
    _("Ridge scout"),
    (3, 5, 6, 4, 2),
    {_("Small Arms"): 3, _("Stealth"): 4, _("Perception"): 3, _("Tracking"): 3},
    _("Reports first and shoots second."),
    **table.fighting_style(
        _("Takes one shot from far off, and then changes position."),
        *weapon(_("Rifle"), _("Small Arms"), "2d6", range="long"),
    ),
)
FIGURES = (
    MILITIA_TROOPER,
    VETERAN_SERGEANT,
    RIDGE_SCOUT,
    _figure(
        "dock_thug",
        _("Dock thug"),
        (5, 4, 3, 2, 2),
        {_("Unarmed Combat"): 3, _("Blade"): 2, _("Streetwise"): 1},
        _("Paid by the night. Runs once two of the gang are down."),
        **table.fighting_style(
            _("Gangs up on whoever stands alone. Runs once two of the gang are down."),
            *weapon(_("Knife"), _("Blade"), "1d6"),
            check(_("Fists"), _("Unarmed Combat")),
        ),
    ),
    _figure(
        "hired_pilot",
        _("Hired pilot"),
        (4, 6, 5, 4, 3),
        {_("Gunnery/Mech"): 3, _("Piloting/Mech"): 3, _("Small Arms"): 2, _("Negotiation"): 1},
        _("Owes more on the machine than the contract pays."),
        **table.fighting_style(_("Shoots only to clear the way back to the cockpit."), *SIDEARM),
    ),
    _figure(
        "salvage_technician",
        _("Salvage technician"),
        (4, 3, 4, 6, 3),
        {_("Technician"): 4, _("Tinker"): 3, _("Scrounge"): 3},
        _("Knows where every spare part on the planet went."),
        **table.fighting_style(
            _("Cuts the lights, and hides among the machines."),
            *weapon(_("Spanner"), _("Unarmed Combat"), "1d6"),
            check(_("Sabotage"), _("Technician")),
        ),
    ),
    _figure(
        "field_medic",
        _("Field medic"),
        (3, 4, 5, 5, 4),
        {_("Medtech"): 4, _("Drive"): 2, _("Small Arms"): 1},
        _("Treats both sides, and remembers what they say."),
        **table.fighting_style(
            _("Goes to the worst wounded, and shoots only to protect them."),
            check(_("First aid"), _("Medtech")),
            *SIDEARM,
        ),
    ),
    _figure(
        "port_official",
        _("Port official"),
        (3, 3, 4, 5, 5),
        {_("Bureaucracy"): 4, _("Negotiation"): 3, _("Computer"): 2, _("Perception"): 2},
        _("Every form has a fee, and every fee has a discount."),
        **table.fighting_style(
            _("Never fights, but stalls until the guards come."), check(_("Red tape"), _("Bureaucracy"))
        ),
    ),
)
