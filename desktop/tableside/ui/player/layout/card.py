"""The latest card: a centred stack of whatever parts it has, as large as they all fit."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from tableside.table.core.messages import Text
from tableside.table.core.player_view import Card, Meter, Tone
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box, Image
from tableside.ui.player.layout.meters import draw_large_meter
from tableside.ui.player.layout.roll import draw_roll, has_numbers
from tableside.ui.player.layout.roll_table import LOWEST_ROW, draw_roll_table, table_columns
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Sheet, more, remembered
from tableside.ui.player.lettering import LEADING, Block, fit, fit_rather_one_line, legible, wrap

_SMALLEST_SCALE = 0.45
_ROOM_FOR_PORTRAIT = 440
_TONE_GROUND: dict[Tone, str] = {"good": "good_wash", "bad": "bad_wash", "neutral": "accent_wash"}


class _Part(NamedTuple):
    height: float
    draw: Callable[[Box], None]
    stretch: float = 0
    """How much more height it could use."""


@remembered
def draw_card(sheet: Sheet, box: Box, card: Card) -> None:
    inner = box.inset(min(32, box.width * 0.035), min(24, box.height * 0.04))
    if card.portrait and inner.width >= _ROOM_FOR_PORTRAIT:
        inner = inner.without(left=_draw_portrait(sheet, inner, card.portrait))
    rolled = len(card.lines) > 1 or any(map(has_numbers, card.lines))
    scale = sheet.size * (1 if rolled or card.notes else 1.45)
    while True:
        gap = 18 * scale
        above, below = _parts(sheet, inner, card, scale)
        spare = inner.height - sum(part.height + gap for part in (*above, *below))
        notes, whole = _notes(sheet, inner.width, spare, card.notes, scale)
        if (whole and spare + gap >= 0) or scale <= _SMALLEST_SCALE:
            break
        scale = max(_SMALLEST_SCALE, scale * 0.9)
    _stack([*above, *notes, *below], inner, gap)


def _draw_portrait(sheet: Sheet, box: Box, name: str) -> float:
    """Draws the portrait at the left of the box, and returns the width taken."""
    width = min(box.width * 0.25, box.height * 0.8)
    place = Box(box.left, box.middle - width * 0.625, width, width * 1.25)
    sheet.marks.append(Image(place, name, 14, crop=1))
    return width * 1.1


def _stack(parts: list[_Part], box: Box, gap: float) -> None:
    spare = box.height - sum(part.height for part in parts) - gap * (len(parts) - 1)
    # The roll or the table takes up the slack, and gives way when there is too little room.
    elastic = next((part for part in parts if part.stretch), None)
    change = min(spare, elastic.stretch) if elastic else 0
    extra_gap = max(0, min(gap * 0.6, (spare - change) / (len(parts) + 1)))
    top = box.top + max(0, spare - change - extra_gap * (len(parts) - 1)) / 2
    for part in parts:
        height = part.height + (change if part is elastic else 0)
        if height >= min(part.height, 2 * LOWEST_ROW) and top + height <= box.bottom + 1:
            part.draw(box.row(top, height))
            top += height + gap + extra_gap


def _parts(sheet: Sheet, box: Box, card: Card, scale: float) -> tuple[list[_Part], list[_Part]]:
    """Returns the card's parts that go above the notes, and those that go below."""
    above = _heading(sheet, box.width, card, scale)
    verdicts = [(card.verdict, card.tone)]
    if len(card.lines) > 1:
        lines = card.lines
        lowest = max(LOWEST_ROW, 46 * scale - 6)
        columns = table_columns(len(lines), box)
        rows = -(-len(lines) // columns)
        stretch = rows * max(1, 76 * sheet.size - lowest)
        above.append(
            _Part(rows * lowest, lambda place: draw_roll_table(sheet, place, lines, columns), stretch)
        )
    elif card.lines:
        line = card.lines[0]
        if has_numbers(line):
            height = max(84, 160 * scale)
            stretch = max(1, 260 * sheet.size - height)
            above.append(_Part(height, lambda place: draw_roll(sheet, place, line), stretch))
        elif line.target:
            above.append(_centred(sheet, fit(line.target, box.width, 26 * scale), "quiet"))
        if plain(line.verdict) != plain(card.verdict):
            verdicts.insert(0, (line.verdict, line.tone))
        elif card.tone == "neutral":
            verdicts = [(line.verdict, line.tone)]
    for index, (text, tone) in enumerate(verdict for verdict in verdicts if verdict[0]):
        above.append(_verdict(sheet, box.width, text, tone, scale * (0.7 if index else 1)))
    return above, _meters(sheet, card.meters, scale)


def _centred(sheet: Sheet, block: Block, colour: str) -> _Part:
    return _Part(block.height, lambda place: sheet.write(block, place, colour, "centre"))


def _heading(sheet: Sheet, width: float, card: Card, scale: float) -> list[_Part]:
    who = plain(card.lines[0].who) if len(card.lines) == 1 else ""
    unnamed = who if who not in plain(card.title) + plain(card.subtitle) else ""
    second = " · ".join(text for text in (unnamed, plain(card.subtitle)) if text)
    title = fit_rather_one_line(card.title, width, 50 * scale, True, 3, 100 * scale)
    subtitle = fit(
        second, width, min(29 * scale, title.size * 0.8 if title.lines else 99), False, 4, 80 * scale
    )
    unsaid = not card.verdict and not card.lines and not card.meters and not card.notes

    def draw_rule(place: Box) -> None:
        sheet.plate(place.column(place.centre - 40 * scale, 80 * scale), "accent", place.height / 2)

    def draw_words(place: Box) -> None:
        ink = "text" if card.verdict or card.lines else TONE_INK[card.tone]
        sheet.write(title, place.row(place.top, title.height), ink, "centre")
        sheet.write(subtitle, place.without(top=title.height), "quiet", "centre")

    words = [_Part(title.height + subtitle.height, draw_words)] if title.lines or subtitle.lines else []
    return [*words, _Part(4 * scale, draw_rule)] if unsaid else words


def _verdict(sheet: Sheet, width: float, text: Text, tone: Tone, scale: float) -> _Part:
    sign = TONE_SIGN.get(tone)
    size = legible(44 * scale)
    block = fit(text, width - size * (2.2 if sign else 1.2), size, True, 3, size * LEADING * 1.5)
    lead = block.size * 1.05 if sign else 0
    ink = TONE_INK[tone] if sign else "accent"

    def draw(place: Box) -> None:
        words = place.column(place.centre - (block.width + lead) / 2, block.width + lead)
        sheet.plate(words.inset(-size * 0.55), _TONE_GROUND[tone], min(place.height / 2, size * 0.8))
        if sign:
            sheet.sign(sign, words.left + block.size * 0.38, words.middle, block.size * 0.76, ink)
        sheet.write(block, words.without(left=lead), ink)

    return _Part(block.height + size * 0.3, draw)


def _notes(
    sheet: Sheet, width: float, room: float, notes: tuple[Text, ...], scale: float
) -> tuple[list[_Part], bool]:
    """Returns the notes as one part, and whether all their words are in it."""
    texts = [text for text in map(plain, notes) if text]
    if not texts:
        return [], True
    # Notes are there to be read, so they shrink less than the rest until nothing else will do.
    size = legible(30 * sqrt(scale * sheet.size) if scale > _SMALLEST_SCALE else 0)
    padding = 12 * scale
    indent = size * 0.9 if len(texts) > 1 else 0
    text_width = width - 4 * padding - indent
    lines = max(1, int((room - 2 * padding) / (size * LEADING)))
    if cut := len(texts) > lines:
        texts = [*texts[: lines - 1], more(len(texts) - lines + 1)] if lines > 1 else texts[:1]
    # Short notes choose first, so that one long note cannot push the others out.
    set_notes: dict[int, Block] = {}
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        set_notes[index] = wrap(texts[index], text_width, size, lines // (len(texts) - len(set_notes)))
        lines -= len(set_notes[index].lines)
    blocks = [set_notes[index] for index in range(len(texts))]
    height = sum(block.height for block in blocks) + 2 * padding
    spacing = max(0, min(size * 0.3, (room - height) / len(blocks)))

    def draw(place: Box) -> None:
        widest = max(block.width for block in blocks) + indent
        words = place.column(place.centre - widest / 2, widest)
        sheet.plate(words.inset(-2 * padding), "inset", 12)
        top = place.top + padding
        for block in blocks:
            if indent:
                sheet.sign("dot", words.left + size * 0.2, top + size * LEADING / 2, size * 0.3, "accent")
            sheet.write(block, words.without(left=indent).row(top, block.height))
            top += block.height + spacing

    whole = not cut and height <= room and all(block.whole for block in blocks)
    return [_Part(height + spacing * (len(blocks) - 1), draw)], whole


def _meters(sheet: Sheet, meters: tuple[Meter, ...], scale: float) -> list[_Part]:
    if not meters:
        return []
    across = len(meters) if len(meters) <= 3 else 2 if len(meters) == 4 else 3
    rows = [meters[start : start + across] for start in range(0, min(len(meters), 9), across)]
    size = legible(30 * scale)
    pitch = size * 2.1

    def draw(place: Box) -> None:
        width = min(place.width, across * 360 * scale)
        grid = place.column(place.centre - width / 2, width)
        for index, row in enumerate(rows):
            cells = grid.row(grid.top + index * pitch, size * 1.8).columns(across, size)
            for cell, meter in zip(cells, row, strict=False):
                draw_large_meter(sheet, cell, meter, size)

    return [_Part(len(rows) * pitch - size * 0.3, draw)]
