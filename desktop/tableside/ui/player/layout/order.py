"""The turn order of an open fight, down the left side."""

from math import ceil

from tableside.table.core.messages import Text
from tableside.table.core.player_view import Figure
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import draw_name, state_ink, state_of
from tableside.ui.player.layout.meters import value_ink, widest_value
from tableside.ui.player.layout.sheet import Sheet, around, more, remembered
from tableside.ui.player.lettering import LEADING, fit, legible, width_of

_LOWEST_ROW = 22
_PADDING = 8


def draw_order(sheet: Sheet, body: Box, order: tuple[Figure, ...], round_: Text) -> float:
    """Draws the turn order at the left of `body`, and returns the width taken."""
    heading = sheet.sized(22) * LEADING + 8 if round_ else 0
    height = body.height - heading - 2 * _PADDING
    room = max(2, int(height / _LOWEST_ROW))
    columns = 1 if len(order) <= room else 2
    width = min(body.width * 0.3, 280 * max(1, sheet.size)) if columns == 1 else min(body.width * 0.44, 460)
    panel = body.column(body.left, width)
    sheet.plate(panel, radius=18)
    inner = panel.inset(_PADDING, _PADDING)
    title = inner.row(inner.top, heading).inset(10)
    sheet.write(fit(round_, title.width, sheet.sized(22), True), title, "quiet")

    rows = min(room, ceil(len(order) / columns))
    active = next((index for index, figure in enumerate(order) if figure.active), 0)
    shown = around(active, len(order), rows * columns - (len(order) > rows * columns))
    two_lines = any(map(state_of, order)) and height / rows >= 48
    pitch = min(height / rows, (60 if two_lines else 46) * max(1, sheet.size))
    size = min(sheet.sized(24), legible(pitch * (0.4 if two_lines else 0.66)))
    places = [
        column.row(title.bottom + row * pitch, pitch)
        for column in inner.columns(columns, 2)
        for row in range(rows)
    ]
    # The same room in every row, so that all show values or all show bars, and they line up.
    figures = [order[index] for index in shown]
    names = max((width_of(plain(one.name)[:60], size, True) for one in figures if one.meters), default=0)
    values: dict[tuple[bool, ...], float] = {}
    for one in figures:
        values[_kind(one)] = max(
            values.get(_kind(one), 0), widest_value(one.meters[:3], legible(size * 0.78))
        )
    for place, one in zip(places, figures, strict=False):
        _draw_row(sheet, place, one, size, two_lines, (names, values[_kind(one)]))
    if len(shown) < len(order):
        last = places[-1].without(left=20)
        sheet.write(fit(more(len(order) - len(shown)), last.width, size), last, "quiet")
    return width


def _kind(figure: Figure) -> tuple[bool, ...]:
    """Returns which of a figure's meters are numbers, and which words."""
    return tuple(value_ink(meter) == "text" for meter in figure.meters)


@remembered
def _draw_row(
    sheet: Sheet, box: Box, figure: Figure, size: int, two_lines: bool, widths: tuple[float, float]
) -> None:
    names, column = widths
    inner = box.without(left=20, right=8)
    state = state_of(figure)
    line = second = inner
    if two_lines and state:
        small = legible(size * 0.78) * LEADING
        line = inner.row(inner.middle - (size * LEADING + small) / 2, size * LEADING)
        second = inner.row(line.bottom, small)
    if figure.active:
        sheet.plate(box, "accent_wash", min(10, box.height / 4))
        sheet.sign("pointer", box.left + 10, line.middle, 10, "accent")
    taken = _draw_meters(sheet, line, figure, size, max(line.width * 0.25, line.width - names - 8), column)
    beside = draw_name(sheet, line.without(right=taken), figure, size)
    if second is line:
        second = beside
    if state and second.width >= 48:
        sheet.write(fit(state, second.width, size * 0.78), second, state_ink(figure))
    elif figure.conditions and second.width >= 0:
        sheet.sign("dot", second.left - 3, second.middle, 6, state_ink(figure))


def _draw_meters(sheet: Sheet, box: Box, figure: Figure, size: int, room: float, column: float) -> float:
    """Draws the meters at the right end, and returns the width taken.

    It shows the values if they fit, else bars, else the first value.
    """
    meters, size = figure.meters[:3], legible(size * 0.78)
    if not meters:
        return 0
    fills = [(meter.fill, meter.hue) for meter in meters if meter.fill is not None]
    values = (column + 8) * len(meters)
    right = box.right
    if fills and (values > room or values + 44 <= room):
        width = min(room - 6, 44 if values > room else min(70, room - values))
        for index, (fill, hue) in enumerate(fills):
            top = box.middle - len(fills) * 3.5 + index * 7 + 1
            sheet.bar(Box(right - width, top, width, 5), fill, hue)
        right -= width + 6
        if values > room:
            return box.right - right
    for meter in reversed(meters if values <= room else meters[:1]):
        value = fit(meter.value, max(room, box.width * 0.45), size, True)
        sheet.write(value, box.column(right, 0), meter.hue if len(meters) > 1 else value_ink(meter), "right")
        right -= (column if values <= room else value.width) + 8
    return box.right - right
