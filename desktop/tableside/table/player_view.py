"""All that the players can be shown. It holds no campaign ids and no log positions."""

from typing import Literal

from msgspec import Struct

from tableside.table.messages import Text

Tone = Literal["good", "bad", "neutral"]
Hue = Literal["body", "mind", "spirit", "well", "hurt", "grave", "down"]


class ShownDie(Struct, frozen=True):
    sides: int
    face: int
    kept: bool = True


class Meter(Struct, frozen=True):
    label: Text
    value: Text
    """A number or a word."""
    fill: float | None
    """From 0 to 1, or None for no bar."""
    hue: Hue


class Line(Struct, frozen=True, kw_only=True):
    """One roll. Whatever is empty was not made public."""

    who: Text = ""
    dice: tuple[ShownDie, ...] = ()
    bonus: int | None = None
    bonus_label: Text = ""
    total: int | None = None
    target: Text = ""
    verdict: Text = ""
    tone: Tone = "neutral"


class Card(Struct, frozen=True, kw_only=True):
    """One result. A single line is drawn large; several make a table, one for each person."""

    title: Text
    subtitle: Text = ""
    lines: tuple[Line, ...] = ()
    verdict: Text = ""
    tone: Tone = "neutral"
    notes: tuple[Text, ...] = ()
    meters: tuple[Meter, ...] = ()


class Branch(Struct, frozen=True):
    """One row of the public part of a reaction chain."""

    depth: int
    title: Text
    subtitle: Text
    tone: Tone
    latest: bool = False


class Figure(Struct, frozen=True, kw_only=True):
    name: Text
    conditions: tuple[Text, ...] = ()
    meters: tuple[Meter, ...] = ()
    active: bool = False
    down: bool = False


class PlayerView(Struct, frozen=True, kw_only=True):
    title: Text = ""
    curtain: bool = False
    """Only the title is shown, and the other fields are empty."""
    prompt: Text = ""
    """Who is called on."""
    cards: tuple[Card, ...] = ()
    """The latest public result first."""
    arrivals: int = 0
    """Counts public results; when it rises, the first card has just arrived."""
    tree: tuple[Branch, ...] = ()
    party: tuple[Figure, ...] = ()
    order: tuple[Figure, ...] = ()
    """Open combat only, like `round`."""
    round: Text = ""
    timer_seconds: int = 0
    """The length of the turn timer; 0 for none."""
    calls: int = 0
    """Counts public calls; the timer starts again when it changes."""
