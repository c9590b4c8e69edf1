"""Resistances and other tracks: a sign or a label, a number or a word, and perhaps a bar."""

from collections.abc import Sequence

from tableside.table.core.player_view import Meter
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, SignKind
from tableside.ui.player.layout.sheet import Sheet
from tableside.ui.player.lettering import fit, width_of

_SIGNS: dict[str, SignKind] = {"body": "heart", "mind": "diamond", "spirit": "spark"}
_SHORTEST_BAR = 24


def value_ink(meter: Meter) -> str:
    return meter.hue if meter.hue not in _SIGNS or meter.fill is None else "text"


def sign_of(meter: Meter) -> SignKind | None:
    """Returns what stands for a resistance's name. A count that rises with harm keeps its name."""
    is_what_is_left = meter.fill is not None and "/" not in plain(meter.value)
    return _SIGNS.get(meter.hue) if is_what_is_left and not meter.named else None


def widest_value(meters: Sequence[Meter], size: int) -> float:
    return max((width_of(plain(meter.value)[:40], size, True) for meter in meters), default=0)


def widest_label(meters: Sequence[Meter], size: int) -> float:
    widths = (size * 0.85 if sign_of(one) else width_of(plain(one.label)[:40], size) for one in meters)
    return max(widths, default=0)


def draw_meter(sheet: Sheet, box: Box, meter: Meter, size: int, label: float, value: float) -> None:
    """Draws label, bar and value side by side. `label` and `value` are the widths that they would like."""
    gap, value = size * 0.4, min(value, box.width)
    label = min(label, box.width - value - gap / 2)
    if (sign := sign_of(meter)) and label >= size * 0.6:
        sheet.sign(sign, box.left + size * 0.42, box.middle, size * 0.84, meter.hue)
    elif (name := fit(meter.label, label, size)).whole or label >= size * 3:
        sheet.write(name, box, "quiet")
    elif label >= size:
        sheet.write(fit(plain(meter.label)[:1], label, size), box, "quiet")
    bar = box.without(left=label + gap, right=value + gap)
    if meter.fill is not None and bar.width >= _SHORTEST_BAR:
        sheet.bar(bar.row(box.middle - size * 0.26, size * 0.52), meter.fill, meter.hue, meter.boxes)
        box = box.without(left=box.width - value)
    else:
        box = box.without(left=min(label + gap, box.width - value))
    sheet.write(fit(meter.value, box.width, size, True), box, value_ink(meter))


def draw_without_bar(sheet: Sheet, box: Box, meter: Meter, size: int) -> None:
    """Draws as many letters of the label as fit at the left, and the value at the right."""
    label, value = plain(meter.label)[:40], fit(meter.value, box.width * 0.7, size, True)
    if width_of(label, size) + value.width + size * 0.3 > box.width:
        value = fit(plain(meter.value).partition(" / ")[0], box.width * 0.7, size, True)
    while label[1:] and width_of(label, size) + value.width + size * 0.3 > box.width:
        label = label[:-1]
    sheet.write(fit(label, box.width, size), box, "quiet")
    sheet.write(value, box, value_ink(meter), "right")
