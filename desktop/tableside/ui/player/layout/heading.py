"""The head of a card: who does what to whom, with a badge before each name, and the description."""

import re
from functools import lru_cache

from tableside.table.core.messages import number, signed
from tableside.table.core.player_view import Face, Line, Story
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import SMALLEST_BADGE, draw_badge
from tableside.ui.player.layout.pool import arrange_pool, draw_pool
from tableside.ui.player.layout.roll import adds_up
from tableside.ui.player.layout.sheet import Band, Sheet
from tableside.ui.player.lettering import Block, fit, fit_rather_one_line, legible, width_of

_Piece = Face | str
_SHRINKS = (1, 0.88, 0.76)


@lru_cache(maxsize=32)
def _pieces(title: str, cast: tuple[Face, ...]) -> tuple[_Piece, ...]:
    """Splits a title into the people whom it names, and the words between them."""
    faces = {name: one for one in cast if (name := plain(one.name))}
    if not faces:
        return (title,)
    names = "|".join(map(re.escape, sorted(faces, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({names})(?!\w)", title)
    pieces = (faces.pop(part, part) if at % 2 else part.strip(" :·,") for at, part in enumerate(parts))
    return tuple(one for one in pieces if one)


def _block(piece: _Piece, size: float) -> Block:
    if isinstance(piece, Face):
        return Block((plain(piece.name),), legible(size), True)
    return Block((piece,), legible(size * 0.74), False)


def _side(size: float) -> float:
    return max(SMALLEST_BADGE, size * 1.62)


def _width(pieces: tuple[_Piece, ...], size: float) -> float:
    badges = sum(_side(size) + size * 0.38 for one in pieces if isinstance(one, Face))
    return badges + sum(_block(one, size).width + size * 0.4 for one in pieces) - size * 0.4


def heading(sheet: Sheet, width: float, story: Story, scale: float, beside: Line | None) -> Band:
    """Returns the head of a card. The roll `beside` it is drawn small, at its right."""
    title, roll_width = plain(story.title), _roll_width(beside, scale) if beside else 0
    if story.roll and (roller := plain(story.roll.who)) not in title:
        title = f"{roller}: {title}"
    pieces, room = _pieces(title[:300], story.cast), width - roll_width
    lead = pieces[0] if pieces and isinstance(pieces[0], Face) else None
    # The large roll names its attribute itself.
    label = (
        plain(story.roll.bonus_label) if story.roll and story.roll.bonus is not None and not beside else ""
    )
    if lead and len(pieces) == 2 and isinstance(pieces[1], str) and label.startswith(pieces[1]):
        pieces = (lead,)
    faces = sum(isinstance(one, Face) for one in pieces)
    size = next(
        (42 * scale * each for each in _SHRINKS if faces and _width(pieces, 42 * scale * each) <= room), 0
    )
    side = _side(size or 42 * scale)
    # With one badge the description stands under the name, and with more it stands under the whole line.
    indent = side + (size or 42 * scale) * 0.38 if lead and (faces == 1 or not size) else 0
    block = fit_rather_one_line("" if size else title, room - indent, 40 * scale, True, 2, 84 * scale)
    subtitle = fit(story.subtitle, (room if indent else width) - indent, 27 * scale, False, 3, 68 * scale)
    if not (story.roll or story.steps or story.endings):
        subtitle = fit(story.subtitle, width - indent, 32 * scale, False, 8, 240 * scale)
    first = block.height if not size else size * 1.2 if indent else side + 4 * scale
    height = max(first + subtitle.height, side if lead else 0)

    def draw(box: Box) -> None:
        line = box.row(box.middle - (first + subtitle.height) / 2, first)
        middle = box.top + min(height, max(side, 110 * scale)) / 2 if indent else line.middle
        if size:
            _draw_pieces(sheet, line, pieces, size, middle)
        else:
            if lead:
                draw_badge(sheet, box.left, middle, side, lead)
            sheet.write(block, line.without(left=indent))
        sheet.write(subtitle, box.row(line.bottom, subtitle.height).without(left=indent), "quiet")
        if beside and roll_width:
            _draw_roll(sheet, Box(box.right - roll_width, middle, roll_width, 0), beside, scale)

    return Band(height, draw)


def _draw_pieces(sheet: Sheet, line: Box, pieces: tuple[_Piece, ...], size: float, middle: float) -> None:
    left = line.left
    for piece in pieces:
        if isinstance(piece, Face):
            left = draw_badge(sheet, left, middle, _side(size), piece).right + size * 0.38
        block = _block(piece, size)
        sheet.write(block, line.column(left, block.width), "text" if block.bold else "quiet")
        left += block.width + size * 0.4


def _total(line: Line) -> str:
    if line.total is None:
        return ""
    if [(die.face, die.adds) for die in line.dice] == [(line.total, line.total)]:
        return ""
    working = f"{signed(line.bonus, ' ')} " if line.bonus else ""
    return (
        f"{working}{'=' if adds_up(line) else '→'} {number(line.total)}" if line.dice else number(line.total)
    )


def _dice_width(line: Line, scale: float) -> float:
    return min(len(line.dice), 3) * max(34, 54 * scale) * 1.1 + 1


def _roll_width(line: Line, scale: float) -> float:
    width = _dice_width(line, scale) + width_of(_total(line), legible(28 * scale), True)
    return width + 24 * scale if line.dice or line.total is not None else 0


def _draw_roll(sheet: Sheet, box: Box, line: Line, scale: float) -> None:
    total, side = (
        Block(tuple(filter(None, [_total(line)])), legible(28 * scale), True),
        max(34, 54 * scale),
    )
    sheet.write(total, box, align="right")
    if line.dice:
        pool = arrange_pool(line.dice, _dice_width(line, scale), side, side)
        draw_pool(sheet, pool, box.right - total.width - 6 * scale - pool.width, box.middle)
