"""Figures that every campaign's library starts with. None is from the book."""

from typing import Any

from tableside.i18n import _
from tableside.systems.samsara.records import Actor, Exchange
from tableside.systems.samsara.rules import Sphere
from tableside.systems.samsara.sheet import ATTRIBUTES
from tableside.table import for_games as table


def tactic(name: str, sphere: Sphere, *abilities: str, effect: int = 1) -> tuple[str, Exchange]:
    """Returns a roll in a full contest, with the sphere's best attributes."""
    return name, Exchange(kind="contest", sides=(Actor(abilities=abilities),), sphere=sphere, effect=effect)


def _major(
    key: str,
    name: str,
    scores: tuple[int, ...],
    abilities: dict[str, int],
    motives: dict[str, int],
    notes: str,
    **style: Any,
) -> table.Character:
    attributes = dict(zip(ATTRIBUTES, scores, strict=True))
    return table.stock_figure(
        key,
        name,
        minor=False,
        attributes=attributes,
        abilities=abilities,
        motives=motives,
        notes=notes,
        **style,
    )


def _minor(key: str, name: str, rating: int, notes: str, goons: int = 0, **style: Any) -> table.Character:
    return table.stock_figure(key, name, minor=True, rating=rating, goons=goons, notes=notes, **style)


DOCK_THUG = _minor(
    "dock_thug",
    _("Dock thug"),
    1,
    _("Paid by the night. Runs once two of the gang are down."),
    **table.fighting_style(
        _("Gangs up on whoever stands alone. Runs once two of the gang are down."),
        tactic(_("Boathook"), "physical"),
        tactic(_("Bluster"), "social"),
    ),
)
DEBT_COLLECTOR = _major(
    "debt_collector",
    _("Debt collector"),
    (2, 1, 2, 0, 1, 3, 2, 1, 3, 2, 3, 0),
    {_("Intimidation"): 3, _("Law"): 1},
    {_("Greed"): 2},
    _("Never raises a voice, and never forgets a figure."),
    **table.fighting_style(
        _("Keeps it a matter of words, and picks on whoever has most to lose."),
        tactic(_("Veiled threat"), "social", _("Intimidation")),
        tactic(_("Small print"), "mental", _("Law")),
    ),
)
MARSH_CAT = _minor(
    "marsh_cat",
    _("Marsh cat"),
    4,
    _("Takes the last in the line, and fears only fire."),
    **table.fighting_style(
        _("Stakes all on the first leap, and slinks off if that fails."),
        tactic(_("Pounce"), "physical", effect=2),
        tactic(_("Claws"), "physical"),
    ),
)
FIGURES = (
    DOCK_THUG,
    DEBT_COLLECTOR,
    MARSH_CAT,
    _minor(
        "angry_crowd",
        _("Angry crowd"),
        -1,
        _("Wants someone to blame, and is not particular."),
        goons=6,
        **table.fighting_style(
            _("Shouts first, and throws stones once someone backs away."),
            tactic(_("Jeers"), "social"),
            tactic(_("Stones"), "physical"),
        ),
    ),
    _minor(
        "rope_bridge",
        _("Rotten rope bridge"),
        2,
        _("An obstacle. Each check is a plank that gives way."),
        **table.fighting_style(
            _("Sways most under the second person who crosses."), tactic(_("Loose planks"), "physical")
        ),
    ),
    _major(
        "wandering_duellist",
        _("Wandering duellist"),
        (1, 4, 2, 4, 0, 2, 1, 2, 2, -1, 1, 1),
        {_("Sabre"): 3, _("Riding"): 1},
        {_("Fame"): 3},
        _("Fights only before witnesses."),
        **table.fighting_style(
            _("Taunts until someone draws, and raises the stakes when ahead."),
            tactic(_("Cut"), "physical", _("Sabre")),
            tactic(_("Lunge"), "physical", _("Sabre"), effect=2),
            tactic(_("Taunt"), "social"),
        ),
    ),
    _major(
        "village_magistrate",
        _("Village magistrate"),
        (-1, -1, 0, -1, 3, 2, 3, 2, 3, 2, 3, 2),
        {_("Law"): 3},
        {_("Order"): 2},
        _("Fair in small matters, and frightened in large ones."),
        **table.fighting_style(
            _("Quotes the law, and gives way to anyone of higher rank."),
            tactic(_("Cross-examination"), "mental", _("Law")),
            tactic(_("Reprimand"), "social"),
        ),
    ),
    _major(
        "shrine_hermit",
        _("Shrine hermit"),
        (-1, 0, 3, 0, 3, 4, 5, 1, 1, -2, 4, 2),
        {_("Riddles"): 3, _("Herbs"): 2},
        {_("Truth"): 2},
        _("Answers one question for each that is answered honestly."),
        **table.fighting_style(
            _("Meets every demand with a question, and never strikes a blow."),
            tactic(_("Paradox"), "mental", _("Riddles")),
        ),
    ),
)
