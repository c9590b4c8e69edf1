"""Figures that every campaign's library starts with. None is from the book."""

from tableside.i18n import _
from tableside.systems.samsara.sheet import ATTRIBUTES
from tableside.table import for_games as table


def _major(
    key: str,
    name: str,
    scores: tuple[int, ...],
    abilities: dict[str, int],
    motives: dict[str, int],
    notes: str,
) -> table.Character:
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return table.stock_figure(
        key, name, minor=False, attributes=attributes, abilities=abilities, motives=motives, notes=notes
    )


def _minor(key: str, name: str, rating: int, notes: str, goons: int = 0) -> table.Character:
    return table.stock_figure(key, name, minor=True, rating=rating, goons=goons, notes=notes)


DOCK_THUG = _minor(
    "dock_thug", _("Dock thug"), 1, _("Paid by the night. Runs once two of the gang are down.")
)
DEBT_COLLECTOR = _major(
    "debt_collector",
    _("Debt collector"),
    (2, 1, 2, 0, 1, 3, 2, 1, 3, 2, 3, 0),
    {_("Intimidation"): 3, _("Law"): 1},
    {_("Greed"): 2},
    _("Never raises a voice, and never forgets a figure."),
)
MARSH_CAT = _minor("marsh_cat", _("Marsh cat"), 4, _("Takes the last in the line, and fears only fire."))
FIGURES = (
    DOCK_THUG,
    DEBT_COLLECTOR,
    MARSH_CAT,
    _minor("angry_crowd", _("Angry crowd"), -1, _("Wants someone to blame, and is not particular."), goons=6),
    _minor(
        "rope_bridge", _("Rotten rope bridge"), 2, _("An obstacle. Each check is a plank that gives way.")
    ),
    _major(
        "wandering_duellist",
        _("Wandering duellist"),
        (1, 4, 2, 4, 0, 2, 1, 2, 2, -1, 1, 1),
        {_("Sabre"): 3, _("Riding"): 1},
        {_("Fame"): 3},
        _("Fights only before witnesses."),
    ),
    _major(
        "village_magistrate",
        _("Village magistrate"),
        (-1, -1, 0, -1, 3, 2, 3, 2, 3, 2, 3, 2),
        {_("Law"): 3},
        {_("Order"): 2},
        _("Fair in small matters, and frightened in large ones."),
    ),
    _major(
        "shrine_hermit",
        _("Shrine hermit"),
        (-1, 0, 3, 0, 3, 4, 5, 1, 1, -2, 4, 2),
        {_("Riddles"): 3, _("Herbs"): 2},
        {_("Truth"): 2},
        _("Answers one question for each that is answered honestly."),
    ),
)
