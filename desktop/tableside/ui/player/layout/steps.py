"""The rows of a card: reactions under what they answer, or one roll for each of several people."""

from collections.abc import Sequence

from tableside.dice.words import face_words
from tableside.table.core.messages import number, signed
from tableside.table.core.player_view import Step
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import Box
from tableside.ui.player.layout.figures import SMALLEST_BADGE, draw_badge
from tableside.ui.player.layout.pool import arrange_pool, draw_pool
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Band, Grid, Sheet, more
from tableside.ui.player.lettering import fit, fit_name, legible, width_of

_LOWEST_ROW = 25
_LOWEST_ROW_WITH_DICE = 36
_DEEPEST = 4
_GAP = 16
_FROM_THE_RIGHT = ("verdict", "target", "total", "bonus", "dice")


def steps_band(sheet: Sheet, width: float, steps: tuple[Step, ...], scale: float, most: float) -> Band:
    """Returns the rows, no higher than `most`. They take two columns before any is left out."""
    is_chain = any(one.depth for one in steps)
    columns = 2 if len(steps) > 7 and not is_chain and len(steps) * _LOWEST_ROW_WITH_DICE > most else 1
    grid = Grid.of(len(steps), columns, most, _LOWEST_ROW, 61 * scale)
    kept, size = grid.kept, legible(min(29 * scale, grid.pitch * 0.6))
    shown = steps[-kept:] if is_chain else steps[:kept]

    def draw(box: Box) -> None:
        places = grid.places(box)
        if kept < min(len(steps), len(places)):
            place = places.pop(0 if is_chain else -1)
            sheet.write(fit(more(len(steps) - kept), place.width, size), place, "quiet")
        widths = _widths(shown, size, places[0])
        linked = [place for place, step in zip(places, shown, strict=False) if step.depth]
        if linked:
            rule = Box(box.left + size * 1.1, linked[0].top + 4, 4, linked[-1].bottom - linked[0].top - 8)
            sheet.plate(rule, "edge", 2)
        for place, step in zip(places, shown, strict=False):
            _draw_step(sheet, place.without(left=_indent(step, size)), step, widths, size)

    return Band(grid.height, draw)


def _indent(step: Step, size: int) -> float:
    return size * (1.1 + 0.95 * min(step.depth, _DEEPEST)) if step.depth else 0


def _badge_side(box: Box, size: int) -> float:
    side = min(box.height - 3, max(SMALLEST_BADGE, size * 1.6))
    return side if side >= SMALLEST_BADGE else 0


def _die_side(box: Box, size: int) -> float:
    return min(box.height - 3, max(34, size * 1.8)) if box.height >= _LOWEST_ROW_WITH_DICE else 0


def _is_signed(step: Step) -> bool:
    """A foe's row has its word alone, since a tick in the colour of bad news would puzzle."""
    return step.line.tone in TONE_SIGN and (step.face is None or step.face.hero)


def _cells(step: Step) -> dict[str, str]:
    line = step.line
    return {
        "dice": " ".join(map(face_words, line.dice[:12])),
        "bonus": signed(line.bonus) if line.bonus else "",
        "total": "" if line.total is None else number(line.total),
        "target": plain(line.target),
        "verdict": plain(line.verdict),
    }


def _widths(steps: Sequence[Step], size: int, row: Box) -> dict[str, float]:
    """Returns the width of each column at the right, with its gap. The working gives way to the words."""
    widths, words, names = dict.fromkeys(_FROM_THE_RIGHT, 0.0), 0.0, 0.0
    for step in steps:
        for column, text in _cells(step).items():
            bold = column in ("total", "verdict")
            width = width_of(text[:60], size if bold else legible(size * 0.8), bold)
            if column == "dice" and _die_side(row, size):
                width = min(len(step.line.dice), 5) * _die_side(row, size) * 1.1
            width += size * 1.05 * (column == "verdict" and _is_signed(step))
            widths[column] = max(widths[column], min(width, row.width * 0.36) + _GAP if width else 0)
        name = _indent(step, size) + _badge_side(row, size) + width_of(plain(step.line.who)[:40], size, True)
        names = max(names, name + _GAP)
        words = max(words, name + 2 * _GAP + width_of(plain(step.words)[:60], size))
    for column, wanted in (("target", words), ("bonus", words), ("dice", min(names, row.width * 0.4))):
        if sum(widths.values()) + wanted > row.width and (column != "dice" or widths["total"]):
            widths[column] = 0
            # A die and a total with no bonus between them would puzzle. In a chain the die says enough.
            if column == "bonus" and all(
                one.depth and (one.line.dice or one.line.total is None) for one in steps
            ):
                widths["total"] = 0
            elif column == "bonus" and widths["total"] and not _die_side(row, size):
                widths["dice"] = 0
    return widths


def _draw_step(sheet: Sheet, box: Box, step: Step, widths: dict[str, float], size: int) -> None:
    cells, line = _cells(step), step.line
    # The words may run on into the columns that this row leaves empty.
    filled = max((at for at, column in enumerate(_FROM_THE_RIGHT, 1) if cells[column]), default=1)
    for column in _FROM_THE_RIGHT[:filled]:
        cell = box.column(box.right - widths[column] + _GAP - 0.5, widths[column] - _GAP + 0.5)
        box = box.without(right=widths[column])
        if not widths[column]:
            continue
        if column == "verdict":
            lead, ink = size * 1.05 * _is_signed(step), TONE_INK[line.tone]
            verdict = fit(cells[column], cell.width - lead, size, True)
            sheet.write(verdict, cell, ink, "right")
            if lead:
                sheet.sign(
                    TONE_SIGN[line.tone],
                    cell.right - verdict.width - size * 0.65,
                    cell.middle,
                    size * 0.74,
                    ink,
                )
        elif column == "dice" and line.dice and (side := _die_side(box, size)):
            pool = arrange_pool(line.dice, cell.width, side, side)
            draw_pool(sheet, pool, cell.right - pool.width, cell.middle)
        elif column == "total":
            sheet.write(fit(cells[column], cell.width, size, True), cell, align="right")
        else:
            ink = "accent" if column == "dice" else "quiet"
            sheet.write(fit(cells[column], cell.width, size * 0.8), cell, ink, "right")
    if step.face and (side := _badge_side(box, size)):
        draw_badge(sheet, box.left, box.middle, side, step.face)
        box = box.without(left=side + size * 0.5)
    name = fit_name(line.who, box.width * (0.6 if step.words else 1), size)
    sheet.write(name, box)
    box = box.without(left=name.width + size * 0.55)
    if box.width > size * 2:
        sheet.write(fit(step.words, box.width, size, False, 2, box.height), box, "quiet")
