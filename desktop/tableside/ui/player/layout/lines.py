"""The single lines above the party: the call or the question, and a result that has stepped back."""

from tableside.table.core.messages import joined
from tableside.table.core.player_view import PlayerView, Story
from tableside.table.core.view_text import outcome_of
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import SMALLEST_BADGE, draw_badge
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Sheet, remembered
from tableside.ui.player.lettering import fit


def _prompt_size(sheet: Sheet, large: bool) -> int:
    return sheet.sized(34 if large else 27)


def prompt_height(sheet: Sheet, view: PlayerView, large: bool) -> float:
    return _prompt_size(sheet, large) * (2 if large else 1.8) + 8 * (view.timer_seconds > 0)


def draw_prompt(sheet: Sheet, room: Box, view: PlayerView, large: bool) -> tuple[Box, Box | None]:
    """Draws the call at the bottom left of `room`. Returns its place, and the timer's if there is one."""
    size = _prompt_size(sheet, large)
    padding, timed = size * 0.82, view.timer_seconds > 0
    dice = fit(view.prompt_dice, room.width * 0.36, size * 0.94)
    after = dice.width + size * 0.5 if dice.lines else 0
    words = fit(view.prompt, room.width - 2 * padding - after, size, True, 2, size * 1.7)
    height = prompt_height(sheet, view, large)
    box = Box(room.left, room.bottom - height, words.width + after + 2 * padding, height)
    sheet.plate(box, radius=min(18, height / 3))
    line = box.inset(padding).without(bottom=8 * timed)
    sheet.write(words, line, "accent")
    sheet.write(dice, line, "quiet", "right")
    return box, line.row(box.bottom - 15, 7) if timed else None


@remembered
def draw_line(sheet: Sheet, room: Box, story: Story) -> None:
    """Draws a story as one small line, at the bottom right of `room`."""
    size = sheet.sized(21)
    height = max(SMALLEST_BADGE + 12, size * 2)
    side = (height - 12) * bool(story.cast)
    sign = TONE_SIGN.get(story.tone) if any(one.signed for one in story.endings) else None
    fixed = 6 + side + size * (1.3 + bool(sign))
    title = joined([story.title, "" if story.endings or story.steps or story.roll else story.subtitle], ": ")
    next_up = fit(story.next_up, room.width * 0.36, size, True)
    after = next_up.width + size * 0.7 if next_up.lines else 0
    fixed += after
    outcome = fit(outcome_of(story), (room.width - fixed) * (0.62 if title else 1), size, True)
    gap = size * 0.6 * bool(title and outcome.lines)
    spare = room.width - fixed - outcome.width - gap
    opening = fit(title if spare > size * 5 else "", spare, size)
    width = fixed + opening.width + gap + outcome.width
    box = Box(room.right - width, room.bottom - height, width, height)
    sheet.plate(box, radius=14)
    if story.cast:
        draw_badge(sheet, box.left + 6, box.middle, side, story.cast[0])
    line = box.without(left=6 + side + size * 0.5, right=size * 0.8)
    sheet.write(next_up, line, "accent", "right")
    line = line.without(right=after)
    sheet.write(opening, line, "quiet")
    sheet.write(outcome, line, TONE_INK[story.tone], "right")
    if sign:
        sheet.sign(sign, line.right - outcome.width - size * 0.65, line.middle, size * 0.74, story.tone)
