"""Figures that every campaign's library starts with. None is from the book."""

from msgspec import to_builtins

from tableside.i18n import _
from tableside.systems.enchanted_realms.sheet import ATTRIBUTES, Skill
from tableside.table import for_games as table


def _figure(
    key: str,
    name: str,
    scores: tuple[int, ...],
    pools: tuple[int, int, int],
    skill: Skill,
    notes: str,
    speed: int = 0,
) -> table.Character:
    return table.stock_figure(
        key,
        name,
        scores=dict(zip(ATTRIBUTES, scores, strict=True)),
        **dict(zip(("body", "mind", "spirit"), pools, strict=True)),
        speed=speed,
        skills=[to_builtins(skill)],
        notes=notes,
    )


TOMB_ROBBER = _figure(
    "tomb_robber",
    _("Tomb robber"),
    (10, 15, 10, 12, 14, 8, 9, 6, 10),
    (11, 11, 8),
    Skill(_("Lock-Picking"), 2),
    _("Lets others open the door, then follows them in."),
    speed=1,
)
CAIRN_GIANT = _figure(
    "cairn_giant",
    _("Cairn giant"),
    (22, 6, 20, 5, 9, 7, 14, 10, 4),
    (42, 7, 12),
    Skill(_("Masonry"), 1, "strength", 600),
    _("Sleeps as a heap of stones, and wakes when one is taken."),
    speed=-3,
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
    ),
    _figure(
        "gate_warden",
        _("Gate warden"),
        (14, 11, 14, 10, 13, 12, 12, 10, 8),
        (18, 11, 10),
        Skill(_("Searching"), 2, "perception", 60),
        _("Knows every face in town, and asks about the rest."),
        speed=-1,
    ),
    _figure(
        "hedge_witch",
        _("Hedge witch"),
        (7, 10, 9, 15, 14, 16, 15, 12, 14),
        (8, 17, 16),
        Skill(_("Healing"), 3, "judgment", 36),
        _("Takes her fee in favours, and calls them in at the worst time."),
    ),
    _figure(
        "ash_pilgrim",
        _("Ash pilgrim"),
        (11, 10, 14, 9, 10, 7, 16, 18, 11),
        (13, 9, 20),
        Skill(_("Preaching"), 2, "faith", 180),
        _("Carries a coal that must never go out."),
    ),
    _figure(
        "thorn_wolf",
        _("Thorn wolf"),
        (13, 16, 12, 3, 17, 8, 10, 4, 3),
        (12, 5, 6),
        Skill(_("Tracking"), 2, "perception", 60),
        _("Hunts in threes, and will not cross running water."),
        speed=2,
    ),
    _figure(
        "well_spirit",
        _("Well spirit"),
        (3, 14, 6, 12, 13, 11, 17, 13, 19),
        (6, 14, 24),
        Skill(_("Ballads"), 3, "muse", 180),
        _("Sings in the voice of someone whom the listener misses."),
    ),
)
