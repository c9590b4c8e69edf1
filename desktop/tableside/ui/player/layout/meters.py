"""Resistances and other tracks: a label, a number or a word, and perhaps a bar."""

from collections.abc import Sequence

from tableside.table.core.player_view import Meter
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import fit, width_of

_WORD_HUES = ("well", "hurt", "grave", "down")


def value_ink(meter: Meter) -> str:
    return meter.hue if meter.hue in _WORD_HUES or meter.fill is None else "text"


def widest_value(meters: Sequence[Meter], size: int) -> float:
    return max((width_of(plain(meter.value)[:40], size, True) for meter in meters), default=0)


def widest_label(meters: Sequence[Meter], size: int) -> float:
    return max((width_of(plain(meter.label)[:40], size) for meter in meters), default=0)


def draw_large_meter(sheet: Sheet, box: Box, meter: Meter, size: int) -> None:
    if meter.fill is None:
        sheet.plate(box, "inset", 10)
        draw_meter_words(sheet, box.inset(size * 0.4), meter, size)
        return
    draw_meter_words(sheet, box.without(bottom=size * 0.55), meter, size)
    sheet.bar(box.row(box.bottom - size * 0.42, size * 0.42), meter.fill, meter.hue)


def draw_meter_words(sheet: Sheet, box: Box, meter: Meter, size: int) -> None:
    value = fit(meter.value, box.width * (0.7 if meter.label else 1), size, True)
    sheet.write(fit(meter.label, box.width - value.width - 5, size), box, "quiet")
    sheet.write(value, box, value_ink(meter), "right")


def draw_meter_briefly(sheet: Sheet, box: Box, meter: Meter, size: int) -> None:
    """Draws the value, after the initial of its label if there is room for that."""
    value, initial = fit(meter.value, box.width, size, True), fit(plain(meter.label)[:1], box.width, size)
    if initial.lines and initial.width + 5 + value.width <= box.width:
        sheet.write(initial, box, "quiet")
        box = box.without(left=initial.width + 5)
    sheet.write(value, box, value_ink(meter))


def draw_meter_in_line(sheet: Sheet, box: Box, meter: Meter, size: int, label: float, value: float) -> None:
    """Draws label, bar and value side by side. `label` and `value` are the widths kept for them."""
    sheet.write(fit(meter.label, label, size), box, "quiet")
    sheet.write(fit(meter.value, value, size, True), box, value_ink(meter), "right")
    if meter.fill is not None:
        bar = box.without(left=label + 10, right=value + 10)
        sheet.bar(bar.row(box.middle - size * 0.28, size * 0.56), meter.fill, meter.hue)
