"""The card of one exchange: a stack of whatever parts its story has, as large as they all fit."""

from tableside.i18n import N_, _
from tableside.table.core.messages import joined
from tableside.table.core.player_view import Beat, Story, Tone
from tableside.ui.player.canvas import Box, Mark
from tableside.ui.player.layout.endings import (
    ending_band,
    endings_band,
    notes_band,
    tracks_band,
    verdict_band,
)
from tableside.ui.player.layout.heading import heading
from tableside.ui.player.layout.moments import moment_band, subject_band
from tableside.ui.player.layout.roll import draw_roll, has_numbers
from tableside.ui.player.layout.sheet import Align, Band, Sheet, remembered
from tableside.ui.player.layout.steps import steps_band
from tableside.ui.player.lettering import fit, legible

_SMALLEST_SCALE = 0.5
_CROWDED_SCALE = 0.72
_RIMS = {"good": "good", "bad": "bad", "neutral": "edge"}
_WASHES = {"good": "good_wash", "bad": "bad_wash", "neutral": "accent_wash"}
_TAGS: dict[Beat, str] = {"critical": N_("Critical!"), "fall": N_("Down!"), "death": N_("Dead!")}
_TAG_HEIGHT = 38


def beat_colour(story: Story) -> str:
    # A reward is golden, where any other good news is green.
    tone = "neutral" if (story.beat, story.tone) == ("reward", "good") else _beat_tone(story)
    return "" if not story.beat else "accent" if tone == "neutral" else tone


def _beat_tone(story: Story) -> Tone:
    """Among several rolls, a critical has the colour of whoever rolled it."""
    tones = {step.line.tone for step in story.steps if step.line.critical}
    return tones.pop() if story.tone == "neutral" and len(tones) == 1 else story.tone


def _is_moment(story: Story) -> bool:
    """Returns whether a story is a big moment and nothing else."""
    has_more = story.title or story.steps or story.endings[1:] or any(one.details for one in story.endings)
    return bool(story.beat and not has_more)


def _is_exchange(story: Story) -> bool:
    """Returns whether a story has gone on past its first roll, which so is drawn small."""
    return bool(story.steps or story.tracks or any(one.face for one in story.endings)) and not _is_moment(
        story
    )


@remembered
def draw_card(sheet: Sheet, room: Box, story: Story) -> tuple[Box, tuple[Mark, ...]]:
    """Draws a card's plate in the middle of `room`. Returns its place, and the marks that are on it."""
    tag = _TAGS.get(story.beat, "") if not _is_moment(story) else ""
    room = room.without(top=_TAG_HEIGHT / 2 if tag else 0)
    is_wide = (
        _is_exchange(story) and (story.title or story.steps or story.beat or story.endings[1:])
    ) or story.cast[1:]
    width = min(room.width, (1040 if is_wide else 840) * max(1, sheet.size))
    words, scale = Sheet(sheet.size, sheet.names), sheet.size
    while True:
        across, down, gap = min(42 * scale, width * 0.045), 26 * scale, 12 * scale
        bands = _bands(words, width - 2 * across, room.height - 2 * down, story, scale)
        height = sum(band.height + gap for band in bands) - gap + 2 * down
        if height <= room.height + 0.5 or scale <= _SMALLEST_SCALE:
            break
        scale = max(_SMALLEST_SCALE, scale * max(0.8, min(0.96, room.height / height)))
    height = min(height, room.height)
    box = Box(room.centre - width / 2, room.middle - height / 2, width, height)
    sheet.plate(box, radius=20, outline=beat_colour(story) or _RIMS[story.tone])
    inner = box.inset(across, down)
    for band in bands:
        if band.height <= inner.height + 1:
            band.draw(inner.row(inner.top, band.height))
            inner = inner.without(top=band.height + gap)
    if tag:
        label = fit(_(tag), width / 2, 24, True)
        place = Box(
            box.centre - label.width / 2 - 22, box.top - _TAG_HEIGHT / 2, label.width + 44, _TAG_HEIGHT
        )
        sheet.plate(place, _WASHES[_beat_tone(story)], _TAG_HEIGHT / 2, beat_colour(story))
        sheet.write(label, place, beat_colour(story), "centre")
    return box, tuple(words.marks)


def _bands(sheet: Sheet, width: float, height: float, story: Story, scale: float) -> list[Band]:
    if _is_moment(story):
        picture = moment_band(sheet, width, story, scale, beat_colour(story))
        if story.beat in ("reward", "full") and story.endings:
            return [picture, subject_band(sheet, width, story, scale, beat_colour(story))]
        return [picture, *(verdict_band(sheet, width, one, scale * 1.1) for one in story.endings[:1])]
    roll = story.roll if story.roll and has_numbers(story.roll) else None
    is_exchange, above, below = _is_exchange(story), [], []
    if story.title or story.subtitle:
        above.append(heading(sheet, width, story, scale, roll if is_exchange else None))
    if roll and not is_exchange:
        above.append(Band(max(84, 186 * scale), lambda box: draw_roll(sheet, box, roll)))
    if story.tracks:
        above.append(tracks_band(sheet, width, story, scale))
    if story.endings and is_exchange and (above or story.steps):
        below.append(Band(10 * scale, lambda box: sheet.plate(box.row(box.middle - 1, 2), "track", 1)))
    if story.endings[1:]:
        below.append(
            endings_band(
                sheet, width, story.endings, scale, height * (0.45 if story.steps else 0.7 if above else 1)
            )
        )
    elif story.endings and is_exchange:
        below.append(ending_band(sheet, width, story.endings[0], scale, badged=not story.title))
    elif story.endings:
        below.append(verdict_band(sheet, width, story.endings[0], scale))
    if story.notes and story.steps:
        notes = fit(joined(story.notes), width, 25 * scale, False, 4, 92 * scale)
        below.append(Band(notes.height, lambda box: sheet.write(notes, box, "quiet")))
    elif story.notes:
        below.append(notes_band(sheet, width, story.notes, scale, height * (0.3 if roll else 0.66)))
    if story.next_up:
        align: Align = "left" if is_exchange else "centre"
        block = fit(story.next_up, width, legible(28 * scale), True)
        below.append(Band(block.height, lambda box: sheet.write(block, box, "accent", align)))
    if story.steps:
        # The rows give way only once everything else has shrunk somewhat.
        left = height - sum(band.height + 12 * scale for band in (*above, *below))
        above.append(
            steps_band(sheet, width, story.steps, scale, left if scale <= _CROWDED_SCALE else height)
        )
    return [*above, *below]
