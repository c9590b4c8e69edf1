"""Shares the canvas out between the parts of the view."""

from tableside.table.core.player_view import PlayerView, Story
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import HEIGHT, SHADED, TITLE_GROUND, Box, Canvas, Scenery
from tableside.ui.player.layout.card import beat_colour, draw_card
from tableside.ui.player.layout.clocks import clocks_height, draw_clocks, least_width
from tableside.ui.player.layout.figures import without_number
from tableside.ui.player.layout.handout import draw_handout
from tableside.ui.player.layout.lines import draw_line, draw_prompt, prompt_height
from tableside.ui.player.layout.order import draw_order
from tableside.ui.player.layout.party import draw_party
from tableside.ui.player.layout.sheet import GAP, Names, Sheet
from tableside.ui.player.lettering import fit_rather_one_line, width_of

OVERSCAN = 0.035
_NARROWEST = 1.2
_ROOMY = 470
_LONGEST_NOTE = 240
_WIDEST_LINE = 760


def lay_out(view: PlayerView, aspect: float, size: float) -> Canvas:
    width = HEIGHT * max(_NARROWEST, aspect)
    page = Box(0, 0, width, HEIGHT).inset(width * OVERSCAN, HEIGHT * OVERSCAN + 2)
    foes = sorted({without_number(plain(one.name)) for one in view.order if not one.hero})
    sheet = Sheet(min(1.6, max(0.6, size)), Names(tuple(plain(one.name) for one in view.party), tuple(foes)))
    if view.curtain:
        _draw_curtain(sheet, page, view)
        return Canvas(width, Scenery(view.picture), tuple(sheet.marks))
    story = view.stories[0] if view.stories and view.foreground == "result" else None
    handout = view.handout if view.foreground != "scene" else None
    body, scenery = page, Scenery(view.picture, dimmed=bool(story or handout))
    # A picture or a long text by itself takes all the room.
    if story or not handout or not (handout.picture or len(plain(handout.subtitle)) > _LONGEST_NOTE):
        body = _draw_frame(sheet, page, view, story, large=not (story or handout or view.order))
    timer, prompt = None, None
    # The order says whose turn it is, which leaves the room to the card.
    if view.prompt and not (story and view.order and not view.prompt_waits and not view.timer_seconds):
        prompt, timer = draw_prompt(sheet, body, view, large=not (story or handout))
    if story is None and handout is None and view.stories:
        beside = body.without(left=prompt.width + GAP) if prompt else body
        room = (
            beside
            if not prompt or beside.width > _WIDEST_LINE / 2
            else body.without(bottom=prompt.height + GAP)
        )
        draw_line(sheet, room.without(left=max(0, room.width - _WIDEST_LINE * sheet.size)), view.stories[0])
    # Where there is room, a call's place is kept free, so that the card does not jump as calls come and go.
    if prompt or (story and body.height > _ROOMY):
        body = body.without(bottom=prompt_height(sheet, view, large=False) + GAP)
    if handout:
        place = body.without(left=body.width * 0.66) if story else body
        draw_handout(sheet, place, handout)
        body = body.without(right=place.width + GAP)
    if story is None:
        return Canvas(width, scenery, tuple(sheet.marks), timer_box=timer)
    box, latest = draw_card(sheet, body, story)
    return Canvas(width, scenery, tuple(sheet.marks), latest, box, beat_colour(story), timer)


def _draw_frame(sheet: Sheet, page: Box, view: PlayerView, story: Story | None, large: bool) -> Box:
    """Draws the title, the clocks, the order and the party, and returns the room between them."""
    body = _draw_top(sheet, page, view, large)
    # A strip in which nobody has the turn holds no more than the tracks on a contest's card.
    if view.order and not (story and story.tracks and not any(one.active for one in view.order)):
        body = body.without(top=draw_order(sheet, body, view.order, view.round) + GAP)
    return body.without(bottom=draw_party(sheet, page, view.party) + GAP + 2) if view.party else body


def _draw_top(sheet: Sheet, page: Box, view: PlayerView, large: bool) -> Box:
    """Draws the title, with the clocks beside it or else under it, and returns the room below."""
    height = SHADED - page.top if large else min(SHADED - page.top, 36 * max(1, sheet.size))
    size, tall = sheet.sized(46 if large else 28), clocks_height(sheet, large)
    wanted = min(width_of(plain(view.title)[:80], size, True) * 0.8 + 36, page.width * 0.45)
    beside = bool(view.clocks) and (not view.title or least_width(view.clocks) <= page.width - wanted)
    row = page.row(page.top, max(height, tall) if beside else height)
    if beside:
        row = row.without(right=draw_clocks(sheet, row.without(left=wanted), view.clocks))
    title = fit_rather_one_line(view.title, row.width - 24, size, True, 2, height)
    if title.lines:
        ground = Box(page.left, row.middle - title.height / 2 - 3, title.width + 24, title.height + 6)
        sheet.plate(ground, TITLE_GROUND, 12)
    sheet.write(title, row.inset(12), "on_picture")
    body = page.without(top=row.height + GAP / 2) if title.lines or beside else page
    if view.clocks and not beside:
        draw_clocks(sheet, body.row(body.top, tall), view.clocks)
        body = body.without(top=tall + GAP / 2)
    return body


def _draw_curtain(sheet: Sheet, page: Box, view: PlayerView) -> None:
    title = fit_rather_one_line(view.title, page.width * 0.86, sheet.sized(60), True, 4, page.height * 0.3)
    if title.lines:
        height = title.height + 44
        box = Box(page.centre - title.width / 2 - 44, page.bottom - height - 24, title.width + 88, height)
        sheet.plate(box, radius=20)
        sheet.write(title, box, align="centre")
