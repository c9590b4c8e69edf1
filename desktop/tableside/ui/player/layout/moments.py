"""The picture on the card of a big moment, such as a waking."""

from tableside.table.core.messages import Message, Text, say
from tableside.table.core.player_view import Dial, Story
from tableside.ui.player.canvas import Box, Rays, Stroke, Wedges, square
from tableside.ui.player.layout.figures import draw_badge
from tableside.ui.player.layout.sheet import Band, Sheet
from tableside.ui.player.lettering import Block, fit_rather_one_line

_MOST_BADGES = 6
_SWORD = (
    (((0.25, -0.25), (-0.14, 0.14)), "text", 0.05),
    (((-0.22, 0.07), (-0.07, 0.22)), "accent", 0.04),
    (((-0.15, 0.15), (-0.25, 0.25)), "accent", 0.05),
)
"""Blade, guard and grip, in shares of the emblem's width from its middle."""


def moment_band(sheet: Sheet, width: float, story: Story, scale: float, colour: str) -> Band:
    """Returns the picture of a big moment that no roll tells of: its people, a clock or swords, in rays."""
    faces = story.cast[:_MOST_BADGES]
    side = min(128 * scale, width / max(1, len(faces)) / 1.15)

    def draw(box: Box) -> None:
        sheet.marks.append(Rays(box, "gold" if colour == "accent" else colour))
        left = box.centre - (len(faces) * 1.15 - 0.15) * side / 2
        for at, face in enumerate(faces):
            draw_badge(
                sheet, left + at * side * 1.15, box.middle, side, face, story.beat in ("fall", "death")
            )
        if story.beat == "full" and story.endings:
            dial, place = Dial.full(story.endings[0].words), square(box.centre, box.middle, side * 1.4)
            sheet.plate(place.inset(-6, -6), "panel", place.width)
            sheet.marks.append(Wedges(place, dial.filled, dial.segments))
        elif not faces:
            _draw_swords(sheet, square(box.centre, box.middle, side * 1.15))

    return Band(210 * scale, draw)


def subject_band(sheet: Sheet, width: float, story: Story, scale: float, colour: str) -> Band:
    """Returns the words of a reward or of a full clock: what it is about large, and the rest around that."""
    before, what, after = _around_subject(story.endings[0].words)

    def small(text: Text) -> tuple[Block, str]:
        return fit_rather_one_line(text, width, 32 * scale, False, 2, 64 * scale), "quiet"

    large = fit_rather_one_line(what, width, 72 * scale, True, 3, 120 * scale), colour
    blocks = (small(before), large, small(after), small(story.subtitle))

    def draw(box: Box) -> None:
        for block, ink in blocks:
            sheet.write(block, box.row(box.top, block.height), ink, "centre")
            box = box.without(top=block.height)

    return Band(sum(block.height for block, _ink in blocks), draw)


def _around_subject(title: Text) -> tuple[str, str, str]:
    """Returns the words of a title before its `what`, that itself, and the words after it."""
    if not isinstance(title, Message) or "what" not in title.args:
        return "", say(title), ""
    before, _mark, after = say(Message(title.id, title.args | {"what": "\0"})).partition("\0")
    return before.rstrip(": "), say(title.args["what"]), after


def _draw_swords(sheet: Sheet, box: Box) -> None:
    sheet.plate(box, "accent_wash", box.width / 2, "accent")
    for way in (-1, 1):
        for points, ink, weight in _SWORD:
            placed = tuple((box.centre + way * x * box.width, box.middle + y * box.width) for x, y in points)
            sheet.marks.append(Stroke(placed, ink, weight * box.width))
