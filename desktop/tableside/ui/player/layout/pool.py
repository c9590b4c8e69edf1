"""A handful of dice, or a bucketful, in the space there is."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from tableside.dice import FATE, written
from tableside.dice.words import bare_face
from tableside.table.core.messages import number
from tableside.table.core.player_view import ShownDie
from tableside.ui.player.canvas import SMALLEST_TEXT, Box, DieBody, Stroke, square
from tableside.ui.player.die_shapes import die_shape, has_own_shape
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import fit, width_of

_PITCH = 1.1
_SMALLEST_FACETED = 72


class Pool(NamedTuple):
    dice: tuple[tuple[ShownDie, int], ...]
    """Each with the number of dice it stands for."""
    side: float
    cell: float
    across: int
    tallied: bool = False
    left_out: int = 0

    @property
    def width(self) -> float:
        return self.across * self.cell


def arrange_pool(dice: tuple[ShownDie, ...], width: float, height: float, largest: float) -> Pool:
    """Arranges the dice: all if they can be read, else one of each face with a count, else the first few."""
    widest = max(width_of(number(die.face), SMALLEST_TEXT, True) for die in set(dice))
    smallest = min(height, max(32, widest + 12))
    side, across = _best_grid(len(dice), width, height, _PITCH, largest)
    if side >= smallest:
        return Pool(tuple((die, 1) for die in dice), side, side * _PITCH, across)
    tally = sorted(Counter(dice).items(), key=lambda item: (not item[0].kept, -item[0].sides, -item[0].face))
    side, across = _best_grid(len(tally), width, height, 2.3, min(largest, 84))
    if side >= smallest + 4:
        return Pool(tuple(tally), side, side * 2.3, across, tallied=True)
    across = max(1, int(width / (smallest * _PITCH)))
    room = across * max(1, int(height / (smallest * _PITCH)))
    shown = dice[: max(0, room - 2)]
    singly = tuple((die, 1) for die in shown)
    return Pool(singly, smallest, smallest * _PITCH, across, left_out=len(dice) - len(shown))


def _best_grid(count: int, width: float, height: float, pitch: float, largest: float) -> tuple[float, int]:
    def side(rows: int) -> float:
        return min(largest, width / (ceil(count / rows) * pitch), height / (1 + (rows - 1) * _PITCH))

    rows = max(range(1, min(count, 14) + 1), key=side)
    return side(rows), ceil(count / rows)


def draw_pool(sheet: Sheet, pool: Pool, left: float, middle: float) -> None:
    rows = ceil((len(pool.dice) + bool(pool.left_out)) / pool.across)

    def cell(index: int) -> Box:
        row, column = divmod(index, pool.across)
        top = middle + (row - (rows - 1) / 2) * pool.side * _PITCH - pool.side / 2
        return Box(left + column * pool.cell, top, pool.cell, pool.side)

    for index, (die, count) in enumerate(pool.dice):
        place = cell(index)
        _draw_die(sheet, square(place.left + pool.side * _PITCH / 2, place.middle, pool.side), die)
        if pool.tallied:
            beside = place.without(left=pool.side * _PITCH)
            sheet.write(fit(f"×{count}", beside.width, pool.side * 0.42), beside, "quiet")
    if pool.left_out:
        place = cell(len(pool.dice))
        room = left + pool.width - place.left
        sheet.write(fit("…", room, SMALLEST_TEXT), place, "quiet")


def _draw_die(sheet: Sheet, box: Box, die: ShownDie) -> None:
    shape, side = die_shape(die.sides), box.width
    faceted = side >= _SMALLEST_FACETED
    # Among dice that are counted, only the successes are lit.
    is_lit = die.adds > 0 if die.counted else die.kept
    sheet.marks.append(DieBody(box, die.sides, is_lit, faceted))
    size = side * (shape.numeral if faceted else max(shape.numeral, 0.44))
    is_changed = die.worth is not None and not die.counted
    words = number(die.adds) if is_changed else "" if die.sides == FATE and not die.face else bare_face(die)
    face = fit(words, side * 0.66 if faceted else side, size, True)
    place = box._replace(top=box.top + shape.drop * side / 2)
    if side >= 110 and not has_own_shape(die.sides):
        place = place._replace(top=place.top - side * 0.06)
        kind = fit(written(f"d{die.sides}"), side * 0.5, side * 0.12)
        sheet.write(kind, box.without(top=side * 0.44), "quiet", "centre")
    ink = "accent" if is_changed else "text" if is_lit else "bad" if die.adds < 0 else "quiet"
    sheet.write(face, place, ink, "centre")
    if not die.kept:
        slash = box.inset(side * 0.06, side * 0.1)
        sheet.marks.append(
            Stroke(((slash.left, slash.bottom), (slash.right, slash.top)), "bad", max(2, side / 36))
        )
