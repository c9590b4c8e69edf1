"""What a log entry keeps of the resistances and the scene, from which plots and chapters are made."""

from typing import Literal

from msgspec import Struct

from tableside.table.core.messages import Text
from tableside.table.core.player_view import Meter


class Reading(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One combatant's true resistances."""

    who: str
    name: str
    hero: bool = False
    hidden: bool = False
    bars: tuple[tuple[float, int], ...] = ()
    """Each bar's fill, and the number that a full one stands for, or 0. Empty for someone who has left."""


class ShownHero(Struct, frozen=True):
    """One of the party on the players' screen. With no meters, they have left it."""

    name: str
    meters: tuple[Meter, ...] = ()


class PublicSnapshot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an action changed on the players' screen, or would have, had it been live."""

    party: tuple[ShownHero, ...] = ()
    title: Text | None = None
    pause: int = 0
    """The pause in which it happened; 0 while the screen was live."""


class Snapshot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    readings: tuple[Reading, ...] = ()
    """Of those who changed, or of everyone where it opens a stretch."""
    tracks: tuple[str, ...] = ()
    """The ids of the bars of each reading, where the game can change its resistances."""
    opens: Literal["", "scene", "fight", "lull"] = ""
    scene: str = ""
    """The title of the scene that it opens."""
    round: int = 0
    """0 outside a fight."""
    amends: int = 0
    """The entry whose correction this is."""
    public: PublicSnapshot | None = None
