"""Figures that every campaign's library starts with. None is from the book."""

from typing import Any

from tableside.i18n import _
from tableside.systems.machines_and_sorcery import rules
from tableside.systems.machines_and_sorcery.records import Attack, Effort
from tableside.systems.machines_and_sorcery.sheet import ATTRIBUTES
from tableside.table import for_games as table


def attack(name: str, attribute: str, skill: str = "", **more: Any) -> tuple[str, Attack]:
    effort = Effort(attributes=(attribute,), skills={skill: "full"} if skill else {})
    # With a skill, an easy attack could hardly miss.
    return name, Attack(sides=(effort,), step=rules.MEDIUM if skill else rules.EASY, **more)


def _figure(
    key: str, name: str, scores: tuple[int, ...], resistances: tuple[int, int], **sheet: Any
) -> table.Character:
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    physical, mental = resistances
    sheet = {"attributes": attributes, "physical": physical, "mental": mental, "armour": 0} | sheet
    return table.stock_figure(key, name, **{"species": _("Human")} | sheet)


DOCK_THUG = _figure(
    "dock_thug",
    _("Dock thug"),
    (6, 3, 5, 0, 2, 2, 0),
    (15, 10),
    skills={_("Brawling"): 3, _("Intimidation"): 2},
    level=2,
    notes=_("Paid by the night. Runs once two of the gang are down."),
    **table.fighting_style(
        _("Gangs up on whoever stands alone. Runs once two of the gang are down."),
        attack(_("Boathook"), "strength", _("Brawling")),
        attack(_("Fists"), "strength"),
    ),
)
ROOFTOP_ARCHER = _figure(
    "rooftop_archer",
    _("Rooftop archer"),
    (2, 7, 2, 3, 5, 8, 1),
    (13, 14),
    skills={_("Crossbow"): 5, _("Climbing"): 4, _("Stealth"): 4},
    level=5,
    notes=_("Shoots once from each chimney, and always has a rope ready."),
    **table.fighting_style(
        _("Shoots whoever gives the orders, and moves after every shot."),
        attack(_("Aimed bolt"), "perception", _("Crossbow")),
        attack(_("Boot knife"), "dexterity"),
    ),
)
SMUGGLER_CAPTAIN = _figure(
    "smuggler_captain",
    _("Smuggler captain"),
    (4, 7, 5, 5, 7, 5, 8),
    (22, 20),
    skills={_("Fencing"): 5, _("Haggling"): 5, _("Sailing"): 6},
    level=8,
    notes=_("Would rather buy a witness than drown one."),
    **table.fighting_style(
        _("Stays behind the crew, and offers a deal at the first wound."),
        attack(_("Cutlass"), "dexterity", _("Fencing")),
        attack(_("Veiled threat"), "charisma", mental=True),
    ),
)
FIGURES = (
    DOCK_THUG,
    ROOFTOP_ARCHER,
    SMUGGLER_CAPTAIN,
    _figure(
        "lamp_warden",
        _("Lamp warden"),
        (5, 4, 5, 2, 3, 6, 2),
        (18, 14),
        armour=1,
        skills={_("Halberd"): 4, _("Law"): 2},
        level=4,
        notes=_("Walks the streets in pairs. A whistle brings two more in three rounds."),
        **table.fighting_style(
            _("Whistles first, and then holds a doorway until help comes."),
            attack(_("Thrust"), "strength", _("Halberd")),
            attack(_("Swung lamp"), "dexterity"),
        ),
    ),
    _figure(
        "gutter_sorcerer",
        _("Gutter sorcerer"),
        (-1, 3, 1, 8, 7, 4, 3),
        (11, 22),
        skills={_("Sorcery"): 5, _("Old scripts"): 2},
        level=5,
        notes=_("Knows three spells, and sells a fourth that does not work."),
        **table.fighting_style(
            _("Casts at the strongest from behind cover, and flees from steel."),
            attack(_("Creeping dread"), "intelligence", _("Sorcery"), mental=True),
            attack(_("Sparks"), "intuition"),
        ),
    ),
    _figure(
        "guild_tinker",
        _("Guild tinker"),
        (1, 6, 2, 9, 3, 6, 1),
        (12, 17),
        skills={_("Clockmaker"): 6, _("Lockpicking"): 3},
        gear=[{"item": _("Lens harness"), "skill": _("Clockmaker"), "bonus": 2}],
        level=4,
        notes=_("Cannot pass a broken machine without opening it."),
        **table.fighting_style(
            _("Throws one device, and is gone before the smoke clears."),
            attack(_("Spring dart"), "dexterity", _("Clockmaker")),
            attack(_("Spanner"), "strength"),
        ),
    ),
    _figure(
        "boiler_porter",
        _("Boiler porter"),
        (12, -1, 11, -4, -2, 1, -5),
        (34, 6),
        armour=2,
        skills={_("Brawling"): 3},
        species=_("Machine"),
        level=7,
        notes=_("Obeys whoever holds its tally. Stalls when its fire is doused."),
        **table.fighting_style(
            _("Walks straight at the nearest, and never turns round to defend itself."),
            attack(_("Iron fist"), "strength", _("Brawling")),
            attack(_("Jet of steam"), "body"),
        ),
    ),
    _figure(
        "soot_moth",
        _("Soot moth"),
        (-5, 9, -3, -4, 6, 7, -3),
        (4, 5),
        skills={_("Flying"): 5},
        species=_("Beast"),
        level=1,
        notes=_("As large as a hat. Smothers lamps, and is drawn to spells."),
        **table.fighting_style(
            _("Goes for the lamp, and then for whoever cast the last spell."),
            attack(_("Smother"), "dexterity", swift=True),
        ),
    ),
)
