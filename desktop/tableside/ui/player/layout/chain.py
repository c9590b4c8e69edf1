"""The public part of a reaction chain, as a tree."""

from tableside.table.core.player_view import Branch
from tableside.ui.player.canvas import SMALLEST_TEXT, Box, Stroke
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Sheet, around, more
from tableside.ui.player.lettering import LEADING, fit, legible

_PADDING = 10
_LOWEST_ROW = 26
_INDENT = 20


def _full_row(sheet: Sheet) -> float:
    return (sheet.sized(23) + sheet.sized(19)) * LEADING + 10


def chain_height(sheet: Sheet, tree: tuple[Branch, ...], room: float) -> float:
    return min(room, len(tree) * _full_row(sheet) + 2 * _PADDING)


def draw_chain(sheet: Sheet, box: Box, tree: tuple[Branch, ...]) -> None:
    sheet.plate(box)
    inner = box.inset(_PADDING, _PADDING)
    room = max(2, int(inner.height / _LOWEST_ROW))
    latest = next((index for index, branch in enumerate(tree) if branch.latest), len(tree) - 1)
    shown = around(latest, len(tree), room - (len(tree) > room))
    pitch = min(_full_row(sheet), inner.height / min(room, len(tree)))
    two_lines = pitch >= 2 * SMALLEST_TEXT * LEADING + 4
    size = min(sheet.sized(23), legible(pitch * (0.39 if two_lines else 0.66)))
    depths = [tree[index].depth for index in shown]
    indent = min(_INDENT, inner.width * 0.25 / max(1, max(depths) - min(depths)))
    rows = [inner.row(inner.top + row * pitch, pitch) for row in range(len(shown) + 1)]
    if latest in shown and tree[latest].latest:
        sheet.plate(rows[latest - shown.start], "accent_wash", 8)
    knots: dict[int, tuple[float, float]] = {}
    for row, index in zip(rows, shown, strict=False):
        branch = tree[index]
        place = row.without(left=8 + (branch.depth - min(depths)) * indent, right=8)
        knot = _draw_branch(sheet, place, branch, size, two_lines)
        knots = {depth: point for depth, point in knots.items() if depth < branch.depth}
        if knots:
            x, y = knots[max(knots)]
            elbow = (x, y + size * 0.55), (x, knot[1]), (max(x, knot[0] - size * 0.55), knot[1])
            sheet.marks.append(Stroke(elbow, "facet", 2))
        knots[branch.depth] = knot
    if len(shown) < len(tree):
        last = rows[-1].inset(8)
        sheet.write(fit(more(len(tree) - len(shown)), last.width, SMALLEST_TEXT), last, "quiet")


def _draw_branch(sheet: Sheet, box: Box, branch: Branch, size: int, two_lines: bool) -> tuple[float, float]:
    """Draws one branch, and returns the middle of its sign, where the lines of the tree meet."""
    words = box.without(left=size * 1.1)
    title = fit(branch.title, words.width, size, True)
    if two_lines:
        subtitle = fit(branch.subtitle, words.width, size * 0.83)
        line = words.row(words.middle - (title.height + subtitle.height) / 2, title.height)
        rest = words.row(line.bottom, subtitle.height)
    else:
        line, rest = words, words.without(left=title.width + 10)
        subtitle = fit(branch.subtitle if rest.width > 60 else "", rest.width, size * 0.83)
    sheet.write(title, line, "accent" if branch.latest else "text")
    sheet.write(subtitle, rest, "quiet")
    knot = (box.left + size * 0.38, line.middle)
    sign = TONE_SIGN.get(branch.tone)
    sheet.sign(sign or "dot", *knot, size * (0.72 if sign else 0.4), TONE_INK[branch.tone])
    return knot
