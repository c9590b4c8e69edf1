"""A handout. Its words never stand on its picture, which could have any contrast."""

from tableside.table.core.messages import say
from tableside.table.core.player_view import Card
from tableside.ui.player.canvas import SMALLEST_TEXT, Box, Image
from tableside.ui.player.layout.sheet import GAP, Align, Sheet
from tableside.ui.player.lettering import LEADING, Block, legible, wrap

_RADIUS = 18
_CENTRED_LINES = 8


def draw_handout(sheet: Sheet, box: Box, card: Card) -> None:
    text = say(card.subtitle)
    if card.picture:
        size = min(sheet.sized(34), box.width / 18)
        _draw_captioned(sheet, box, card.picture, _set(text, box.width * 0.94, box.height * 0.3, size))
        return
    inner = box.inset(box.width * 0.07, box.height * 0.07)
    block = _set(text, inner.width, inner.height, min(sheet.sized(60), box.width / 12))
    spare = max(0, box.height - block.height - 2 * max(block.size, box.height * 0.07))
    sheet.plate(box.inset(0, spare / 2), radius=_RADIUS)
    # Long prose is easier to read from a straight edge.
    align: Align = "centre" if len(block.lines) <= _CENTRED_LINES else "left"
    place = inner.inset((inner.width - block.width) / 2)
    # A line in capitals is a heading, unless all of them are.
    pitch, top = block.size * LEADING, place.middle - block.height / 2
    for at, line in enumerate(block.lines):
        colour = "accent" if line.isupper() and not text.isupper() else "text"
        sheet.write(block._replace(lines=(line,)), place.row(top + at * pitch, pitch), colour, align)


def _draw_captioned(sheet: Sheet, box: Box, picture: str, caption: Block) -> None:
    below = caption.height + 2 * GAP if caption.lines else 0
    sheet.plate(box, radius=_RADIUS)
    sheet.marks.append(Image(box.without(bottom=below), picture, _RADIUS))
    sheet.write(caption, box.row(box.bottom - below, below), align="centre")


def _set(text: str, width: float, height: float, size: float) -> Block:
    """Sets the text as large as it fits, with its lines as typed. They run together if nothing else fits."""
    paragraphs, size = text.strip().splitlines(), legible(size)
    while True:
        room = max(1, int(height / (size * LEADING)))
        if len(paragraphs) <= room:
            blocks = [wrap(paragraph, width, size, room) for paragraph in paragraphs]
            lines = tuple(line for block in blocks for line in block.lines or ("",))
            if len(lines) <= room and all(block.whole for block in blocks):
                return Block(lines, size, False)
        if size == SMALLEST_TEXT:
            return wrap(text, width, size, room)
        size = legible(min(size - 1, size * 0.92))
