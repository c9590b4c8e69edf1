"""The progress clocks, in one row at the top right."""

from tableside.table.core.player_view import MOST_DIALS, Dial
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, Wedges, square
from tableside.ui.player.layout.sheet import Sheet, remembered
from tableside.ui.player.lettering import fit, legible, width_of, wrap

_GAP = 8
_PADDING = 5
_WIDEST_NAME = 210
_NARROWEST = 190


def clocks_height(sheet: Sheet, large: bool) -> float:
    return 72 if large else min(72, 54 * max(1, sheet.size))


def least_width(clocks: tuple[Dial, ...]) -> float:
    """Returns the width below which the names of these clocks would be cut too short."""
    return len(clocks) * (_NARROWEST + _GAP)


def _room_for_a_name(clocks: tuple[Dial, ...], width: float, size: int) -> float:
    """Returns how wide a name may be, where the long ones share what the short ones leave of `width`."""
    needs = sorted(width_of(plain(one.name), size, True) for one in clocks)
    while needs[1:] and needs[0] < width / len(needs):
        width -= needs.pop(0)
    return width / len(needs)


@remembered
def draw_clocks(sheet: Sheet, row: Box, clocks: tuple[Dial, ...]) -> float:
    """Draws the clocks at the right end of `row`, and returns the width taken."""
    clocks = clocks[:MOST_DIALS]
    share = (row.width + _GAP) / len(clocks) - _GAP
    side = min(row.height - 2 * _PADDING, share * 0.3)
    around = side + 5 * _PADDING
    widest = _WIDEST_NAME * row.height / 54
    room = min(_room_for_a_name(clocks, len(clocks) * (share - around), legible(side * 0.44)), widest)
    size = min(fit(one.name, room, side * 0.44, True, 2, row.height - 6).size for one in clocks)
    right = row.right
    for dial in reversed(clocks):
        name, is_full = wrap(dial.name, room, size, 2, True), dial.filled >= dial.segments
        width = name.width + around if name.lines else side + 2 * _PADDING
        box = row.column(right - width, width)
        sheet.plate(box, radius=16, outline="accent" if is_full else "")
        place = square(box.left + _PADDING + side / 2, box.middle, side)
        sheet.marks.append(Wedges(place, dial.filled, dial.segments))
        sheet.write(name, box.without(left=side + 2.5 * _PADDING), "accent" if is_full else "text")
        right = box.left - _GAP
    return row.right - right
