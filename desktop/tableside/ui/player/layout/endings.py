"""The foot of a card: how the exchange has come out, in words, and where that leaves whom."""

from tableside.table.core.messages import Message, Text, joined, say
from tableside.table.core.player_view import Ending, Meter, Story
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, SignKind
from tableside.ui.player.layout.figures import SMALLEST_BADGE, draw_badge
from tableside.ui.player.layout.meters import sign_of, value_ink
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Band, Grid, Sheet, more
from tableside.ui.player.lettering import Block, fit, fit_name, fit_rather_one_line, legible

_LOWEST_ROW = 33


def verdict_band(sheet: Sheet, width: float, ending: Ending, scale: float) -> Band:
    """Returns an ending in the middle of the card, as it stands under a large roll."""
    lead = 58 * scale if ending.signed else 0
    words = fit_rather_one_line(ending.words, width - lead, 54 * scale, True, 2, 100 * scale)
    meters = (joined([one.label, one.value], " ") for one in ending.meters)
    details = fit(joined([*ending.details, *meters]), width, 26 * scale, False, 4, 100 * scale)
    ink = _ink(ending)

    def draw(box: Box) -> None:
        line = Box(box.centre - (words.width + lead) / 2, box.top, words.width + lead, words.height)
        if lead:
            sheet.sign(TONE_SIGN[ending.tone], line.left + 21 * scale, line.middle, 42 * scale, ink)
        sheet.write(words, line.without(left=lead), ink)
        sheet.write(details, box.without(top=words.height), "quiet", "centre")

    return Band(words.height + details.height, draw)


def ending_band(sheet: Sheet, width: float, ending: Ending, scale: float, badged: bool) -> Band:
    """Returns an ending at the left, with what is left of a resistance at the right."""
    change = _change(ending, 44 * scale, width * 0.3)
    side = max(SMALLEST_BADGE, 96 * scale) if badged and ending.face else 0
    lead = side + 24 * scale if side else 58 * scale if ending.signed else 0
    room = width - lead - _change_width(ending, change) - 14 * scale
    words = fit_rather_one_line(ending.words, room, 60 * scale, True, 2, 104 * scale)
    details = fit_rather_one_line(joined(ending.details), room, 27 * scale, False, 3, 70 * scale)

    def draw(box: Box) -> None:
        line = box.row(box.middle - (words.height + details.height) / 2, words.height)
        if side and ending.face:
            draw_badge(sheet, box.left, box.middle, side, ending.face)
        elif lead:
            sheet.sign(TONE_SIGN[ending.tone], box.left + 21 * scale, line.middle, 42 * scale, _ink(ending))
        sheet.write(words, line.without(left=lead), _ink(ending))
        sheet.write(details, box.row(line.bottom, details.height).without(left=lead), "quiet")
        _draw_change(sheet, box, ending, change)

    return Band(max(side, words.height + details.height), draw)


def endings_band(sheet: Sheet, width: float, endings: tuple[Ending, ...], scale: float, most: float) -> Band:
    """Returns a row for each of several victims, no higher than `most`."""
    columns = 2 if len(endings) > 5 and len(endings) * 44 > most else 1
    grid = Grid.of(len(endings), columns, most, _LOWEST_ROW, 66 * scale)
    kept, size = grid.kept, legible(grid.pitch * 0.52)

    def draw(box: Box) -> None:
        places = grid.places(box)
        if kept < min(len(endings), len(places)):
            sheet.write(fit(more(len(endings) - kept), places[-1].width, size), places[-1], "quiet")
        for place, ending in zip(places, endings[:kept], strict=False):
            change = _change(ending, size, place.width * 0.3)
            _draw_change(sheet, place, ending, change)
            rest = place.without(right=_change_width(ending, change) + size * 0.2)
            if ending.face:
                side = max(SMALLEST_BADGE, grid.pitch * 0.8)
                rest = rest.without(
                    left=draw_badge(sheet, rest.left, rest.middle, side, ending.face).width + size / 2
                )
            words = fit(ending.words, rest.width, size, True)
            sheet.write(words, rest, _ink(ending))
            rest = rest.without(left=words.width + size * 0.6)
            if rest.width > size * 3:
                sheet.write(fit(joined(ending.details), rest.width, size * 0.75), rest, "quiet")

    return Band(grid.height, draw)


def _ink(ending: Ending) -> str:
    return TONE_INK[ending.tone]


def _change(ending: Ending, size: float, room: float) -> list[Block]:
    """Returns what a resistance reads, after what it read before or else its name."""
    if not ending.meters:
        return []
    meter = ending.meters[0]
    now = fit(meter.value, room * 0.66, size, True)
    was = f"{plain(meter.label)} " * meter.named + f"{plain(ending.was)} →"
    before = fit(
        was if ending.was else meter.label,
        room - now.width,
        size * (1 if ending.was and not meter.named else 0.6),
    )
    return [before, now] if before.whole else [now]


def _draw_change(sheet: Sheet, box: Box, ending: Ending, change: list[Block]) -> None:
    for block in reversed(change):
        sheet.write(block, box, value_ink(ending.meters[0]) if block.bold else "quiet", "right")
        box = box.without(right=block.width + block.size * 0.3)
    if sign := _sign(ending):
        side = change[-1].size * 0.72
        sheet.sign(sign, box.right - side / 2, box.middle, side, ending.meters[0].hue)


def _sign(ending: Ending) -> SignKind | None:
    """Returns the sign of the resistance, where the card has what it read before in place of its name."""
    return sign_of(ending.meters[0]) if ending.meters and ending.was else None


def _change_width(ending: Ending, change: list[Block]) -> float:
    return sum(block.width + block.size * 0.3 for block in change) + (change[-1].size if _sign(ending) else 0)


def tracks_band(sheet: Sheet, width: float, story: Story, scale: float) -> Band:
    """Returns how the sides of a contest stand, next to each other."""
    size = legible(28 * scale)
    rolls_next = say(story.next_up.args.get("who", "")) if isinstance(story.next_up, Message) else ""

    def draw_track(box: Box, track: Meter) -> None:
        sheet.plate(box, "inset", 14, "accent" if plain(track.label) == rolls_next else "")
        inner = box.inset(size * 0.7, size * 0.35)
        line = inner.without(bottom=size * 0.6) if track.fill is not None else inner
        value = fit(track.value, inner.width * 0.5, size * 1.15, True)
        sheet.write(value, line, value_ink(track) if track.hue != "body" else "text", "right")
        sheet.write(fit_name(track.label, inner.width - value.width - 10, size), line)
        if track.fill is not None:
            sheet.bar(inner.row(inner.bottom - size * 0.5, size * 0.38), track.fill, track.hue)

    def draw(box: Box) -> None:
        for place, track in zip(box.columns(2, 18 * scale), story.tracks, strict=False):
            draw_track(place, track)

    return Band(size * 2.7, draw)


def notes_band(sheet: Sheet, width: float, notes: tuple[Text, ...], scale: float, most: float) -> Band:
    """Returns notes as a list, such as the terms on which a player tells the story."""
    size = legible(30 * scale)
    indent, room = size * 0.9 * (len(notes) > 1), max(1, int(most / (size * 1.4)))
    texts = notes if len(notes) <= room else (*notes[: room - 1], more(len(notes) - room + 1))
    blocks = [fit(text, width - indent, size, False, 3, most / len(texts) - size * 0.18) for text in texts]

    def draw(box: Box) -> None:
        for block in blocks:
            if indent:
                sheet.sign("dot", box.left + size * 0.2, box.top + block.size * 0.61, size * 0.3, "accent")
            sheet.write(block, box.without(left=indent).row(box.top, block.height))
            box = box.without(top=block.height + size * 0.18)

    return Band(sum(block.height + size * 0.18 for block in blocks), draw)
