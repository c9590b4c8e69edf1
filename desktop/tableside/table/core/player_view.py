"""All that the players can be shown. It holds no campaign ids and no log positions."""

from typing import Literal

from msgspec import Struct

from tableside.table.core.messages import Text

Tone = Literal["good", "bad", "neutral"]
Hue = Literal["body", "mind", "spirit", "well", "hurt", "grave", "down"]
Foreground = Literal["result", "handout", "scene"]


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
    portrait: str = ""
    """An image's hash, like every portrait and picture here."""
    handout: bool = False
    """It is `picture`, or the text in `subtitle`, or both."""
    picture: str = ""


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
    portrait: str = ""


class PlayerView(Struct, frozen=True, kw_only=True):
    title: Text = ""
    picture: str = ""
    """The scene's."""
    curtain: bool = False
    """Only the title and the picture are shown, and the other fields are empty."""
    handout: Card | None = None
    foreground: Foreground = "result"
    """What came last, and so has the most room."""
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

    def pictures(self) -> set[str]:
        """Every image that drawing it can take."""
        portraits = (one.portrait for one in self.party), (card.portrait for card in self.cards[:1])
        return {self.picture, self.handout.picture if self.handout else ""}.union(*portraits) - {""}
