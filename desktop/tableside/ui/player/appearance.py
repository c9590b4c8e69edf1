"""How the GM wants the players' window to look, and the colours of its themes."""

import tomllib
from functools import cache
from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QColor

from tableside.paths import resource
from tableside.ui.base.initials import FOE_COLOURS, HERO_COLOURS

Palette = dict[str, QColor]


class Appearance(Struct, frozen=True):
    theme: Literal["dark", "light"] = "dark"
    size: float = 1.0
    """From about 0.8 to 1.4. Text grows by this much wherever there is room."""
    animate: bool = True


@cache
def palette(theme: str) -> Palette:
    groups = tomllib.loads(resource("themes", f"player-{theme}.toml").read_text(encoding="utf-8"))
    named = {name: QColor(value) for group in groups.values() for name, value in group.items()}
    return named | {value: QColor(value) for value in (*HERO_COLOURS, *FOE_COLOURS)}
