"""A view laid out as marks on a canvas of fixed height, which scales to any screen.

The window and its preview paint the same canvas, so they cannot wrap or elide differently.
Colours are named here and looked up in the theme when they are painted.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

HEIGHT = 720
SMALLEST_TEXT = HEIGHT // 40
SHADED = 100
"""A dark picture is shaded down to here, so that a title can stand on it."""
TITLE_GROUND = "shade"
"""The fill of the plate that a title has instead on a bright picture, and only there."""

SignKind = Literal["tick", "cross", "arrow", "dot", "heart", "diamond", "spark"]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def middle(self) -> float:
        return self.top + self.height / 2

    def inset(self, across: float, down: float = 0) -> Box:
        return Box(self.left + across, self.top + down, self.width - 2 * across, self.height - 2 * down)

    def without(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)

    def row(self, top: float, height: float) -> Box:
        return Box(self.left, top, self.width, height)

    def column(self, left: float, width: float) -> Box:
        return Box(left, self.top, width, self.height)

    def columns(self, count: int, gap: float) -> list[Box]:
        width = (self.width - gap * (count - 1)) / count
        return [self.column(self.left + index * (width + gap), width) for index in range(count)]


def square(centre: float, middle: float, side: float) -> Box:
    return Box(centre - side / 2, middle - side / 2, side, side)


class Plate(NamedTuple):
    box: Box
    fill: str
    radius: float = 0
    outline: str = ""


class Words(NamedTuple):
    """One line of text. The box reaches from the top of the capitals to the baseline."""

    box: Box
    text: str
    size: int
    bold: bool
    colour: str


class Sign(NamedTuple):
    """A symbol that is drawn, so that it depends on no font."""

    box: Box
    kind: SignKind
    colour: str


class DieBody(NamedTuple):
    box: Box
    sides: int
    kept: bool
    faceted: bool


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    colour: str
    weight: float


class Rays(NamedTuple):
    """Light that spreads from the middle of the box, and fades towards its edge."""

    box: Box
    colour: str


class Wedges(NamedTuple):
    """A progress clock."""

    box: Box
    filled: int
    segments: int


class Image(NamedTuple):
    box: Box
    name: str
    radius: float
    crop: float = 0
    """The share that may be cut off to fill the box. If that is not enough, it is shown whole."""


Mark = Plate | Words | Sign | DieBody | Stroke | Rays | Wedges | Image


class Scenery(NamedTuple):
    """The picture behind everything."""

    name: str
    dimmed: bool = False


@dataclass(frozen=True)
class Canvas:
    width: float
    scenery: Scenery
    marks: tuple[Mark, ...]
    latest: tuple[Mark, ...] = ()
    """What is on the large card, kept apart because it moves as it arrives."""
    latest_box: Box | None = None
    beat_colour: str = ""
    """The colour of the ring that spreads from the card at a big moment."""
    timer_box: Box | None = None
