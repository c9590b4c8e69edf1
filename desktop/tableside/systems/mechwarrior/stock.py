"""Figures that every campaign's library starts with. None is from the book."""

from tableside.i18n import _
from tableside.systems.mechwarrior.sheet import ATTRIBUTES, skill_row
from tableside.table import for_games as table


def _figure(
    key: str, name: str, scores: tuple[int, ...], skills: dict[str, int], notes: str
) -> table.Character:
    rows = [skill_row(skill, level) for skill, level in skills.items()]
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return table.stock_figure(key, name, attributes=attributes, skills=rows, other_skills=0, notes=notes)


MILITIA_TROOPER = _figure(
    "militia_trooper",
    _("Militia trooper"),
    (4, 4, 3, 3, 3),
    {_("Small Arms"): 2, _("Perception"): 1, _("Unarmed Combat"): 1},
    _("A farmer with six weeks of drill. Holds as long as the sergeant does."),
)
VETERAN_SERGEANT = _figure(
    "veteran_sergeant",
    _("Veteran sergeant"),
    (5, 4, 5, 4, 4),
    {_("Small Arms"): 4, _("Leadership"): 3, _("Tactics"): 2, _("Perception"): 2},
    _("Has lost one squad already, and will bargain to keep this one."),
)
RIDGE_SCOUT = _figure(
    "ridge_scout",
    _("Ridge scout"),
    (3, 5, 6, 4, 2),
    {_("Small Arms"): 3, _("Stealth"): 4, _("Perception"): 3, _("Tracking"): 3},
    _("Reports first and shoots second."),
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
    ),
    _figure(
        "hired_pilot",
        _("Hired pilot"),
        (4, 6, 5, 4, 3),
        {_("Gunnery/Mech"): 3, _("Piloting/Mech"): 3, _("Small Arms"): 2, _("Negotiation"): 1},
        _("Owes more on the machine than the contract pays."),
    ),
    _figure(
        "salvage_technician",
        _("Salvage technician"),
        (4, 3, 4, 6, 3),
        {_("Technician"): 4, _("Tinker"): 3, _("Scrounge"): 3},
        _("Knows where every spare part on the planet went."),
    ),
    _figure(
        "field_medic",
        _("Field medic"),
        (3, 4, 5, 5, 4),
        {_("Medtech"): 4, _("Drive"): 2, _("Small Arms"): 1},
        _("Treats both sides, and remembers what they say."),
    ),
    _figure(
        "port_official",
        _("Port official"),
        (3, 3, 4, 5, 5),
        {_("Bureaucracy"): 4, _("Negotiation"): 3, _("Computer"): 2, _("Perception"): 2},
        _("Every form has a fee, and every fee has a discount."),
    ),
)
