"""Shares the canvas out between the parts of the view."""

from tableside.table.core.messages import Text
from tableside.table.core.player_view import PlayerView
from tableside.ui.player.canvas import HEIGHT, Box, Canvas, DieBody, Stroke, square
from tableside.ui.player.layout.card import draw_card
from tableside.ui.player.layout.chain import chain_height, draw_chain
from tableside.ui.player.layout.earlier import draw_earlier_column, draw_earlier_row, earlier_height
from tableside.ui.player.layout.handout import draw_handout, draw_scenery
from tableside.ui.player.layout.order import draw_order
from tableside.ui.player.layout.party import draw_party
from tableside.ui.player.layout.sheet import GAP, Sheet
from tableside.ui.player.lettering import fit, fit_rather_one_line

OVERSCAN = 0.035
_NARROWEST = 1.2
_ROOM_FOR_SIDE_COLUMN = 830
_CARD_HEIGHT_TO_KEEP = 290
_ROWS_BESIDE_EARLIER = 7


def lay_out(view: PlayerView, aspect: float, size: float) -> Canvas:
    width = HEIGHT * max(_NARROWEST, aspect)
    page = Box(0, 0, width, HEIGHT).inset(width * OVERSCAN, HEIGHT * OVERSCAN + 2)
    sheet = Sheet(min(1.6, max(0.6, size)))
    if view.curtain:
        (draw_scenery if view.picture else _draw_title_page)(sheet, page, view)
        return Canvas(width, tuple(sheet.marks))
    if view.foreground == "scene" or (view.handout and view.foreground == "handout"):
        timer = _draw_picture_page(sheet, page, view)
        return Canvas(width, tuple(sheet.marks), timer_box=timer)
    body = page.without(bottom=draw_party(sheet, page, view.party) + GAP) if view.party else page
    timer = None
    if view.cards or view.tree or view.order or view.prompt:
        header = _header_box(sheet, page)
        body = body.without(top=header.height + GAP)
        timer = _draw_header(sheet, header, view.title, view.prompt if view.cards or view.tree else "", view)
        if view.order:
            body = body.without(left=draw_order(sheet, body, view.order, view.round) + GAP)
    if view.cards:
        card_box = _draw_beside_card(sheet, body, view)
        sheet.plate(card_box, radius=18)
        latest = Sheet(sheet.size)
        draw_card(latest, card_box, view.cards[0])
        return Canvas(width, tuple(sheet.marks), tuple(latest.marks), card_box, timer)
    if view.tree:
        draw_chain(sheet, body, view.tree)
    elif view.prompt:
        timer = _draw_large_prompt(sheet, body, view)
    else:
        _draw_title_page(sheet, body, view, titled=not view.order)
    return Canvas(width, tuple(sheet.marks), timer_box=timer if view.timer_seconds > 0 else None)


def _draw_picture_page(sheet: Sheet, page: Box, view: PlayerView) -> Box | None:
    """Draws the handout or the scene's picture, and returns the place of the timer, if there is one.

    A handout takes the party's room too.
    """
    handout = view.handout if view.foreground == "handout" else None
    body, timer = page, None
    if view.prompt:
        header = _header_box(sheet, page)
        body = body.without(top=header.height + GAP)
        timer = _draw_header(sheet, header, view.title if handout else "", view.prompt, view)
    if handout:
        draw_handout(sheet, body, handout)
        return timer
    if view.party:
        body = body.without(bottom=draw_party(sheet, page, view.party) + GAP)
    if view.order:
        body = body.without(left=draw_order(sheet, body, view.order, view.round) + GAP)
    draw_scenery(sheet, body, view)
    return timer


def _header_box(sheet: Sheet, page: Box) -> Box:
    return page.row(page.top, 54 * max(1, sheet.size))


def _draw_header(sheet: Sheet, box: Box, heading: Text, call: Text, view: PlayerView) -> Box | None:
    """Draws the heading and the call, and returns the place of the timer, if there is one."""
    timer, taken = None, 0.0
    if call:
        title_room = min(box.width * 0.3, fit(heading, box.width, sheet.sized(24)).width)
        line = box.without(bottom=6)
        prompt = fit(call, box.width - title_room - 70, sheet.sized(33), True, 2, line.height)
        sheet.write(prompt, line, "accent", "right")
        pointer = prompt.size * 0.5
        taken = prompt.width + pointer * 1.6
        sheet.sign("pointer", box.right - taken + pointer / 2, line.middle, pointer, "accent")
        if view.timer_seconds > 0:
            timer = Box(box.right - max(taken, 160), box.bottom - 4, max(taken, 160), 9)
    title = fit(heading, box.width - taken - 30, sheet.sized(24))
    sheet.write(title, box.without(bottom=6), "quiet")
    return timer


def _draw_beside_card(sheet: Sheet, box: Box, view: PlayerView) -> Box:
    """Draws the chain and the earlier cards, and returns what is left for the latest card."""
    latest, earlier = view.cards[0], view.cards[1:]
    if view.handout:
        side = box.without(left=box.width * 0.62)
        if view.tree:
            height = chain_height(sheet, view.tree, side.height * 0.45)
            draw_chain(sheet, side.row(side.bottom - height, height), view.tree)
            side = side.without(bottom=height + GAP)
        elif earlier and side.height > _CARD_HEIGHT_TO_KEEP + earlier_height(sheet):
            height = earlier_height(sheet)
            draw_earlier_row(sheet, side.row(side.bottom - height, height), earlier[:1])
            side = side.without(bottom=height + GAP)
        draw_handout(sheet, side, view.handout)
        return box.without(right=side.width + GAP)
    if not view.tree and (not earlier or len(latest.lines) > _ROWS_BESIDE_EARLIER):
        return box
    if box.width >= _ROOM_FOR_SIDE_COLUMN:
        width = box.width * (0.36 if view.tree else 0.32) * min(1.12, max(1, sheet.size))
        side = box.column(box.right - width, width)
        if view.tree:
            height = chain_height(sheet, view.tree, side.height)
            draw_chain(sheet, side.row(side.top, height), view.tree)
            side = side.without(top=height + GAP)
        draw_earlier_column(sheet, side, earlier)
        return box.without(right=width + GAP)
    spare = box.height - _CARD_HEIGHT_TO_KEEP - (90 if latest.notes or len(latest.lines) > 3 else 0)
    height = chain_height(sheet, view.tree, max(100, spare)) if view.tree else earlier_height(sheet)
    below = box.row(box.bottom - height, height)
    if view.tree:
        draw_chain(sheet, below, view.tree)
    elif height <= spare:
        draw_earlier_row(sheet, below, earlier)
    else:
        return box
    return box.without(bottom=height + GAP)


def _draw_large_prompt(sheet: Sheet, box: Box, view: PlayerView) -> Box:
    """Draws the prompt large, and returns the place of the timer.

    Both stand straight on the backdrop, where the timer can be repainted by itself.
    """
    prompt = fit_rather_one_line(view.prompt, box.width * 0.86, sheet.sized(72), True, 6, box.height * 0.6)
    sheet.write(prompt, box, "accent", "centre")
    return Box(box.centre - box.width * 0.2, box.middle + prompt.height / 2 + 22, box.width * 0.4, 12)


def _draw_title_page(sheet: Sheet, box: Box, view: PlayerView, titled: bool = True) -> None:
    title = fit(view.title if titled else "", box.width * 0.86, sheet.sized(76), True, 6, box.height * 0.5)
    side = min(130, box.height * 0.28)
    gap = 30 if title.lines else 0
    top = box.middle - (side + gap + title.height) / 2
    emblem = square(box.centre, top + side / 2, side)
    sheet.marks.append(DieBody(emblem, 20, kept=True, faceted=True))
    for way in (-1, 1):
        ends = (box.centre + way * side * 0.7, emblem.middle), (box.centre + way * side * 1.9, emblem.middle)
        sheet.marks.append(Stroke(ends, "facet", 2))
    sheet.write(title, box.row(emblem.bottom + gap, title.height), align="centre")
