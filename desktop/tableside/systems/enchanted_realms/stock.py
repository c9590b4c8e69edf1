"""Figures that every campaign's library starts with. None is from the book."""

from typing import Any

from msgspec import to_builtins

from tableside.i18n import _
from tableside.systems.enchanted_realms.records import Check, Effort, Save
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES, Skill
from tableside.table import for_games as table


def damage(name: str, dice: str, track: str = "body") -> tuple[str, table.Harm]:
    return name, table.Harm(sides=(table.Side(),), track=track, amount=dice)


def weapon(name: str, attribute: str, dice: str) -> list[tuple[str, table.Choices]]:
    """Returns the check with which a weapon hits, and the damage that follows a hit."""
    check = Check(sides=(Effort(attribute=attribute),), tm="12", plain=True)
    return [(name, check), damage(_("{weapon} damage").format(weapon=name), dice)]


def save(name: str, attribute: str, tm: int) -> tuple[str, Save]:
    """Returns a save that the victim has to make."""
    return name, Save(sides=(Effort(attribute=attribute),), tm=str(tm))


def _figure(
    key: str,
    name: str,
    scores: tuple[int, ...],
    pools: tuple[int, int, int],
    skill: Skill,
    notes: str,
    speed: int = 0,
    **style: Any,
) -> table.Character:
    return table.stock_figure(
        key,
        name,
        scores=dict(zip(ATTRIBUTES, scores, strict=True)),
        **dict(zip(("body", "mind", "spirit"), pools, strict=True)),
        speed=speed,
        skills=[to_builtins(skill)],
        notes=notes,
        **style,
    )


TOMB_ROBBER = _figure(
    "tomb_robber",
    _("Tomb robber"),
    (10, 15, 10, 12, 14, 8, 9, 6, 10),
    (11, 11, 8),
    Skill(_("Lock-Picking"), 2),
    _("Lets others open the door, then follows them in."),
    speed=1,
    **table.fighting_style(
        _("Stabs whoever carries the loot, grabs it and runs."), *weapon(_("Dagger"), "agility", "1d4+1")
    ),
)
CAIRN_GIANT = _figure(
    "cairn_giant",
    _("Cairn giant"),
    (22, 6, 20, 5, 9, 7, 14, 10, 4),
    (42, 7, 12),
    Skill(_("Masonry"), 1, "strength", 600),
    _("Sleeps as a heap of stones, and wakes when one is taken."),
    speed=-3,
    **table.fighting_style(
        _("Stamps when surrounded, and otherwise strikes whoever holds its stone."),
        *weapon(_("Boulder"), "strength", "2d8"),
        save(_("Stamp"), "agility", 13),
    ),
)
FIGURES = (
    TOMB_ROBBER,
    CAIRN_GIANT,
    _figure(
        "dock_thug",
        _("Dock thug"),
        (14, 10, 13, 8, 9, 8, 9, 8, 7),
        (13, 8, 8),
        Skill(_("Intimidation"), 1, "will"),
        _("Paid by the night. Runs once two of the gang are down."),
        **table.fighting_style(
            _("Gangs up on whoever stands alone. Runs once two of the gang are down."),
            *weapon(_("Boathook"), "strength", "1d6+1"),
        ),
    ),
    _figure(
        "gate_warden",
        _("Gate warden"),
        (14, 11, 14, 10, 13, 12, 12, 10, 8),
        (18, 11, 10),
        Skill(_("Searching"), 2, "perception", 60),
        _("Knows every face in town, and asks about the rest."),
        speed=-1,
        **table.fighting_style(
            _("Bars the way, and calls for the gate to be shut."), *weapon(_("Spear"), "strength", "1d8")
        ),
    ),
    _figure(
        "hedge_witch",
        _("Hedge witch"),
        (7, 10, 9, 15, 14, 16, 15, 12, 14),
        (8, 17, 16),
        Skill(_("Healing"), 3, "judgment", 36),
        _("Takes her fee in favours, and calls them in at the worst time."),
        **table.fighting_style(
            _("Curses the leader, and bargains over lifting it."),
            save(_("Evil eye"), "will", 14),
            damage(_("Nightmares"), "1d6", "mind"),
        ),
    ),
    _figure(
        "ash_pilgrim",
        _("Ash pilgrim"),
        (11, 10, 14, 9, 10, 7, 16, 18, 11),
        (13, 9, 20),
        Skill(_("Preaching"), 2, "faith", 180),
        _("Carries a coal that must never go out."),
        **table.fighting_style(
            _("Fights only for the coal, and then to the end."),
            *weapon(_("Cudgel"), "strength", "1d6"),
            save(_("Rebuke"), "faith", 13),
        ),
    ),
    _figure(
        "thorn_wolf",
        _("Thorn wolf"),
        (13, 16, 12, 3, 17, 8, 10, 4, 3),
        (12, 5, 6),
        Skill(_("Tracking"), 2, "perception", 60),
        _("Hunts in threes, and will not cross running water."),
        speed=2,
        **table.fighting_style(
            _("One draws the blows while the others come from behind."),
            *weapon(_("Bite"), "agility", "1d6+1"),
        ),
    ),
    _figure(
        "well_spirit",
        _("Well spirit"),
        (3, 14, 6, 12, 13, 11, 17, 13, 19),
        (6, 14, 24),
        Skill(_("Ballads"), 3, "muse", 180),
        _("Sings in the voice of someone whom the listener misses."),
        **table.fighting_style(
            _("Lures one listener to the edge, and sinks away from iron."),
            save(_("Luring song"), "will", 15),
            damage(_("Longing"), "1d6", "spirit"),
        ),
    ),
)
