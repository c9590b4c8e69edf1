"""Where marks leave ink, so that only what differs between two canvases is painted again."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QRegion

from tableside.ui.player.canvas import Box, Canvas, DieBody, Mark, Stroke, Words

RISE = 14
"""How far below its place an arriving result starts."""
RING = 44
"""How far the ring of a big moment spreads."""
_RIM = 24
_BLEED = 6
"""Outlines, and one pixel of a small preview."""


def _around(box: Box, margin: float = 0) -> QRect:
    return QRectF(*box.inset(-margin - _BLEED, -margin - _BLEED)).toAlignedRect()


@lru_cache(maxsize=512)
def reach(mark: Mark) -> QRect:
    """Returns the part of the canvas where a mark may leave ink."""
    match mark:
        case Words():
            # Beyond Latin letters there are stacked accents and tall scripts.
            return _around(mark.box, mark.size * (0.3 if max(mark.text, default="") < "\u0300" else 1))
        case Stroke():
            across, down = zip(*mark.points, strict=True)
            box = Box(min(across), min(down), max(across) - min(across), max(down) - min(down))
            return _around(box, mark.weight)
        case DieBody():
            return _around(mark.box, mark.box.width * 0.1)
    return _around(mark.box)


def arrival_reach(canvas: Canvas) -> QRegion:
    """Returns what changes while a result arrives: the ring around it, and what rises inside it."""
    if not (box := canvas.latest_box):
        return QRegion()
    region = QRegion(_around(box, RING)) - QRegion(_around(box, -_RIM)) if canvas.beat_colour else QRegion()
    for mark in canvas.latest:
        region += reach(mark).adjusted(0, 0, 0, RISE)
    return region


def difference(before: Canvas, after: Canvas, arriving: bool) -> QRegion:
    """Returns the part of the canvas in which two canvases differ. They must have the same width."""
    region = arrival_reach(before) + arrival_reach(after) if arriving else QRegion()
    for mark in (set(before.marks) ^ set(after.marks)) | (set(before.latest) ^ set(after.latest)):
        region += reach(mark)
    for timer in filter(None, {before.timer_box} ^ {after.timer_box}):
        region += _around(timer)
    return region
