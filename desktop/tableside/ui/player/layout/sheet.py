"""The sheet that collects a canvas's marks as it is laid out, and the few ways of making them."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from tableside.i18n import language, ngettext
from tableside.table.core.player_view import Tone
from tableside.ui.player.canvas import Box, Mark, Plate, Sign, SignKind, Words, square
from tableside.ui.player.lettering import CAP_HEIGHT, LEADING, Block, legible, width_of

P = ParamSpec("P")
T = TypeVar("T")
Align = Literal["left", "centre", "right"]

GAP = 12
TONE_INK: dict[Tone, str] = {"good": "good", "bad": "bad", "neutral": "text"}
TONE_SIGN: dict[Tone, SignKind] = {"good": "tick", "bad": "cross"}


class Band(NamedTuple):
    """One part of a card, across its whole width."""

    height: float
    draw: Callable[[Box], None]


class Grid(NamedTuple):
    """Rows of one height, in one column or two. If not all fit, one place is left to say how many more."""

    columns: int
    rows: int
    pitch: float
    kept: int

    @classmethod
    def of(cls, count: int, columns: int, height: float, lowest: float, highest: float) -> "Grid":
        """Returns the grid for so many rows in at most `height`, each from `lowest` to `highest`."""
        rows = min(ceil(count / columns), max(1, int(height / lowest)))
        kept = count if count <= rows * columns else max(1, rows * columns - 1)
        return cls(columns, rows, max(lowest, min(highest, height / rows)), kept)

    @property
    def height(self) -> float:
        return self.rows * self.pitch

    def places(self, box: Box) -> list[Box]:
        tops = [box.top + at * self.pitch for at in range(self.rows)]
        return [column.row(top, self.pitch) for column in box.columns(self.columns, 28) for top in tops]


class Names(NamedTuple):
    """Those on the screen, which the colours of their badges follow from."""

    heroes: tuple[str, ...]
    foes: tuple[str, ...]


class Sheet:
    def __init__(self, size: float, names: Names) -> None:
        self.size, self.names = size, names
        self.marks: list[Mark] = []

    def sized(self, usual: float) -> int:
        """Returns a text size, scaled by the GM's size control."""
        return legible(usual * self.size)

    def plate(self, box: Box, fill: str = "panel", radius: float = 14, outline: str = "") -> None:
        self.marks.append(Plate(box, fill, radius, outline))

    def sign(self, kind: SignKind, centre: float, middle: float, side: float, colour: str) -> None:
        self.marks.append(Sign(square(centre, middle, side), kind, colour))

    def write(self, block: Block, box: Box, colour: str = "text", align: Align = "left") -> None:
        """Writes a block of text halfway down the box."""
        pitch, capitals = block.size * LEADING, block.size * CAP_HEIGHT
        top = box.middle - block.height / 2 + (pitch - capitals) / 2
        for index, line in enumerate(block.lines):
            width = width_of(line, block.size, block.bold)
            left = {"left": box.left, "centre": box.centre - width / 2, "right": box.right - width}[align]
            place = Box(left, top + index * pitch, width, capitals)
            self.marks.append(Words(place, line, block.size, block.bold, colour))

    def bar(self, box: Box, fill: float, colour: str, boxes: int = 0) -> None:
        if boxes:
            side = box.height * 1.4
            width = min(box.width, boxes * side * 1.25)
            strip = Box(box.left, box.middle - side / 2, width, side)
            for at, one in enumerate(strip.columns(boxes, width / boxes * 0.22)):
                self.plate(one, colour if at < round(fill * boxes) else "track", min(3, one.width / 3))
            return
        self.plate(box, "track", box.height / 2)
        if fill > 0:
            self.plate(box._replace(width=max(box.height, box.width * min(1, fill))), colour, box.height / 2)


def remembered(draw: Callable[Concatenate[Sheet, P], T]) -> Callable[Concatenate[Sheet, P], T]:
    """Wraps `draw` so that its marks are made once for equal arguments.

    It suits a part that seldom changes.
    """

    @lru_cache(maxsize=64)
    def made(look: tuple[float, Names, str], /, *args: P.args, **kwargs: P.kwargs) -> tuple[list[Mark], T]:
        own = Sheet(look[0], look[1])
        return own.marks, draw(own, *args, **kwargs)

    def copy(sheet: Sheet, /, *args: P.args, **kwargs: P.kwargs) -> T:
        marks, result = made((sheet.size, sheet.names, language()), *args, **kwargs)  # type: ignore[arg-type]
        sheet.marks += marks
        return result

    return copy


def more(count: int) -> str:
    return ngettext("{count} more", "{count} more", count).format(count=count)


def around(focus: int, count: int, room: int) -> range:
    """Returns the rows to show when not all fit: `focus`, a few before it and more after it."""
    room = max(1, min(room, count))
    start = max(0, min(focus - room // 4, count - room))
    return range(start, start + room)
