"""The order of an open fight, as one strip of badges that says who is now and who is next."""

from typing import NamedTuple

from tableside.i18n import _
from tableside.table.core.messages import Text
from tableside.table.core.player_view import Face, Figure
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import draw_badge, state_ink, state_of, without_number
from tableside.ui.player.layout.sheet import Sheet, more, remembered
from tableside.ui.player.lettering import LEADING, fit, fit_name, legible, width_of

_PADDING = 7
_WIDEST_NAME = 210


class _Place(NamedTuple):
    """One entry: someone alone, or look-alikes that share a turn."""

    face: Face
    name: str
    members: int
    now: bool
    next: bool
    down: bool
    marked: bool
    """They have a condition that no tile tells of."""
    state: str
    ink: str

    @property
    def caption(self) -> str:
        turn = _("Now") if self.now else _("Next") if self.next else ""
        return " · ".join(filter(None, (turn, self.state)))


def _places(order: tuple[Figure, ...], heroes: tuple[str, ...]) -> list[_Place]:
    groups: list[list[Figure]] = []
    for one in order:
        if one.joined and groups:
            groups[-1].append(one)
        else:
            groups.append([one])
    # A hero's own tile tells how they stand.
    return [_place(group, plain(group[0].name) in heroes) for group in groups]


def _place(group: list[Figure], has_tile: bool) -> _Place:
    first, name, fallen = group[0], plain(group[0].name), sum(one.down for one in group)
    face, ink = first.face, state_ink(first)
    if group[1:]:
        face = Face(without_number(name), first.hero)
        name, ink = f"{face.name} ×{len(group)}", "hurt"
        states = [_("{count} down").format(count=fallen)] if fallen else []
        states += dict.fromkeys(plain(label) for one in group if not one.down for label in one.conditions)
    else:
        values = " · ".join(plain(meter.value) for meter in first.meters)
        is_bare = len(first.meters) == 1 and not values[:1].isalpha()
        states = [state_of(first), f"{plain(first.meters[0].label)} {values}" if is_bare else values]
    state = "" if has_tile and not group[1:] else ", ".join(filter(None, states))
    now, following = any(one.active for one in group), any(one.next for one in group)
    marked = bool(state) and any(one.conditions for one in group)
    return _Place(face, name, len(group), now, following, fallen == len(group), marked, state, ink)


@remembered
def draw_order(sheet: Sheet, page: Box, order: tuple[Figure, ...], heading: Text) -> float:
    """Draws the strip at the top of `page`, and returns the height taken."""
    scale = min(1.25, max(1, sheet.size))
    side, size, small = 46 * scale, legible(21 * scale), legible(18 * scale)
    box = page.row(page.top, side + 4 * _PADDING - 4)
    title = fit(heading, 130 * scale, size, True, 2, box.height - 8)
    start = title.width + 4 * _PADDING if title.lines else _PADDING
    places = _places(order, sheet.names.heroes)
    bare = side + 2 * _PADDING

    def named(one: _Place) -> float:
        words = max(width_of(one.name[:60], size, True), width_of(one.caption[:60], small))
        return bare + min(words, _WIDEST_NAME * scale, box.width * 0.19) + 2 * _PADDING

    room = box.width - start - _PADDING
    widths = [named(one) if one.now or one.next else bare for one in places]
    now = next((at for at, one in enumerate(places) if one.now), 0)
    shown = list(range(len(places)))
    if left_out := sum(widths) > room:
        room -= width_of(more(len(places)), small) + 2 * _PADDING
        # It reads on from whoever is now, past the fallen.
        shown = [
            at for at in (*shown[now:], *shown[:now]) if at == now or places[at].next or not places[at].down
        ]
        while shown[1:] and sum(widths[at] for at in shown) > room:
            shown.pop()
    spare = room - sum(widths[at] for at in shown)
    # Look-alikes need their count. What room is left goes to the next names in turn.
    for at in (
        () if left_out else (*(at for at in shown if places[at].members > 1), *shown[now:], *shown[:now])
    ):
        if (extra := named(places[at]) - widths[at]) > spare:
            break
        spare, widths[at] = spare - extra, named(places[at])
    # Where names come and go with the turn, the strip keeps its length.
    sheet.plate(box if bare in widths else box.without(right=spare), radius=16)
    sheet.write(title, box.without(left=2 * _PADDING + 2), "quiet")
    left = box.left + start
    for at in shown:
        _draw_place(
            sheet, box.column(left, widths[at]).inset(0, _PADDING - 1), places[at], side, (size, small)
        )
        left += widths[at]
    if left_out:
        rest = fit(more(len(places) - len(shown)), box.right - left, small)
        sheet.write(rest, box.column(left + _PADDING, 0), "quiet")
    return box.height


def _draw_place(sheet: Sheet, box: Box, one: _Place, side: float, sizes: tuple[int, int]) -> None:
    if one.now or one.next:
        sheet.plate(box.inset(1.5), "accent_wash" if one.now else "inset", 12, "accent" if one.now else "")
    badge = draw_badge(sheet, box.left + _PADDING, box.middle, side, one.face, one.down)
    words = box.without(left=side + 2 * _PADDING + 2, right=_PADDING - 2)
    if words.width < sizes[1]:
        if one.marked and not one.down:
            sheet.sign("dot", badge.right - 2, badge.top + 2, 12, one.ink)
        return
    name, caption = fit_name(one.name, words.width, sizes[0]), fit(one.caption, words.width, sizes[1])
    top = words.middle - (name.height + caption.height) / 2 + 1
    sheet.write(name, words.row(top, name.height - 2), "quiet" if one.down else "text")
    ink = "accent" if one.now else "quiet" if one.next else one.ink
    sheet.write(caption, words.row(top + name.height - 2, caption.size * LEADING), ink)
