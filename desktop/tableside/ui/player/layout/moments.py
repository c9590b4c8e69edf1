"""The picture on the card of a big moment, such as a waking."""

from tableside.table.core.player_view import Story
from tableside.ui.player.canvas import Box, Rays, Stroke, square
from tableside.ui.player.layout.figures import draw_badge
from tableside.ui.player.layout.sheet import Band, Sheet

_MOST_BADGES = 6
_SWORD = (
    (((0.25, -0.25), (-0.14, 0.14)), "text", 0.05),
    (((-0.22, 0.07), (-0.07, 0.22)), "accent", 0.04),
    (((-0.15, 0.15), (-0.25, 0.25)), "accent", 0.05),
)
"""Blade, guard and grip, in shares of the emblem's width from its middle."""


def moment_band(sheet: Sheet, width: float, story: Story, scale: float, colour: str) -> Band:
    """Returns the picture of a big moment that no roll tells of: its people, or swords, in rays of light."""
    faces = story.cast[:_MOST_BADGES]
    side = min(128 * scale, width / max(1, len(faces)) / 1.15)

    def draw(box: Box) -> None:
        sheet.marks.append(Rays(box, colour))
        left = box.centre - (len(faces) * 1.15 - 0.15) * side / 2
        for at, face in enumerate(faces):
            draw_badge(
                sheet, left + at * side * 1.15, box.middle, side, face, story.beat in ("fall", "death")
            )
        if not faces:
            _draw_swords(sheet, square(box.centre, box.middle, side * 1.15))

    return Band(210 * scale, draw)


def _draw_swords(sheet: Sheet, box: Box) -> None:
    sheet.plate(box, "accent_wash", box.width / 2, "accent")
    for way in (-1, 1):
        for points, ink, weight in _SWORD:
            placed = tuple((box.centre + way * x * box.width, box.middle + y * box.width) for x, y in points)
            sheet.marks.append(Stroke(placed, ink, weight * box.width))
