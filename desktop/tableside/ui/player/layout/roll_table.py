"""Several rolls on one card, a row for each person."""

from math import ceil

from tableside.table.core.messages import Text, number, signed
from tableside.table.core.player_view import Line
from tableside.table.core.view_text import plain
from tableside.ui.player.canvas import SMALLEST_TEXT, Box
from tableside.ui.player.layout.pool import arrange_pool, draw_pool
from tableside.ui.player.layout.sheet import TONE_INK, TONE_SIGN, Sheet, more
from tableside.ui.player.lettering import fit, fit_name, legible, width_of

LOWEST_ROW = 23
_LOWEST_ROW_WITH_DICE = 36
_GAP = 16


def table_columns(count: int, box: Box) -> int:
    """Returns how many columns to use: two where each is still wide, or one would crowd out the title."""
    if count > 7 and box.width >= 1000:
        return 2
    return 2 if count * LOWEST_ROW > box.height - 100 and box.width >= 440 else 1


def draw_roll_table(sheet: Sheet, box: Box, lines: tuple[Line, ...], columns: int) -> None:
    room = max(1, int(box.height / LOWEST_ROW + 0.01))
    rows = min(room, ceil(len(lines) / columns))
    shown = lines if len(lines) <= rows * columns else lines[: rows * columns - 1]
    height = box.height / rows
    places = [
        column.row(box.top + row * height, height)
        for column in box.columns(columns, _GAP)
        for row in range(rows)
    ]
    size = legible(min(height * 0.62, 36 * sheet.size))
    inner_width = places[0].width - 20
    while sum(_needs(shown, size, height).values()) > inner_width and size > SMALLEST_TEXT:
        size -= 1
    widths = _share(_needs(shown, size, height), inner_width)
    for index, line in enumerate(shown):
        if index % rows % 2 == 0:
            sheet.plate(places[index], "inset", min(10, height / 4))
        _draw_row(sheet, places[index].inset(10), line, widths, size)
    if len(shown) < len(lines):
        sheet.write(fit(more(len(lines) - len(shown)), inner_width, size), places[-1].inset(10), "quiet")


def _faces(line: Line) -> str:
    return " ".join(number(die.face) if die.kept else f"({number(die.face)})" for die in line.dice)


def _cells(line: Line) -> dict[str, Text]:
    return {
        "who": line.who,
        "dice": _faces(line),
        "bonus": "" if line.bonus is None else signed(line.bonus),
        "total": "" if line.total is None else number(line.total),
        "target": line.target,
        "sign": "",
        "verdict": line.verdict,
    }


def _needs(lines: tuple[Line, ...], size: int, height: float) -> dict[str, float]:
    """Returns the width that each column would like, with its gap."""
    needs: dict[str, float] = {}
    for line in lines:
        for column, text in _cells(line).items():
            bold = column in ("who", "total", "verdict")
            width = min(size * 9, width_of(plain(text)[:60], size if bold else legible(size * 0.8), bold))
            if column == "dice" and height >= _LOWEST_ROW_WITH_DICE:
                width = min(len(line.dice), 6) * min(height - 4, size * 1.9) * 1.1
            elif column == "sign" and line.tone in TONE_SIGN:
                width = size * 0.5
            needs[column] = max(needs.get(column, 0), width + _GAP if width else 0)
    return needs


def _share(needs: dict[str, float], room: float) -> dict[str, float]:
    """Shares `room` out among the columns. The working gives way first, and the name, total and sign last."""
    widths = dict(needs)
    for column, least in (
        ("who", 130),
        ("verdict", 150),
        ("target", 0),
        ("bonus", 0),
        ("dice", 0),
        ("verdict", 0),
    ):
        only_outcome = (column == "dice" and not needs.get("total")) or (
            column == "verdict" and not needs.get("sign")
        )
        excess = sum(widths.values()) - room
        if excess > 0 and column in widths:
            floor = max(least, room * 0.3) if only_outcome else least
            widths[column] = min(widths[column], max(floor, widths[column] - excess) if floor else 0)
    if "total" in widths:
        widths["total"] = min(widths["total"], room * 0.3)
    spare = room - sum(widths.values())
    used = [column for column, width in widths.items() if width]
    for column in used:
        widths[column] += max(0, min(_GAP, spare / len(used)))
    widths["who"] += room - sum(widths.values())
    return widths


def _draw_row(sheet: Sheet, box: Box, line: Line, widths: dict[str, float], size: int) -> None:
    left, ink = box.left, TONE_INK[line.tone]
    for column, text in _cells(line).items():
        cell = box.column(left, widths[column])
        left = cell.right
        if cell.width <= _GAP:
            continue
        cell = cell.without(right=_GAP - 0.5)
        if column == "who":
            sheet.write(fit_name(text, cell.width, size), cell)
        elif column == "dice" and line.dice and box.height >= _LOWEST_ROW_WITH_DICE:
            side = min(box.height - 4, size * 1.9)
            draw_pool(sheet, arrange_pool(line.dice, cell.width, side, side), cell.left, cell.middle)
        elif column == "sign" and line.tone in TONE_SIGN:
            sheet.sign(TONE_SIGN[line.tone], cell.left + size * 0.36, cell.middle, size * 0.72, ink)
        elif column == "total":
            sheet.write(fit(text, cell.width, size, True), cell, align="right")
        elif column == "verdict":
            sheet.write(fit(text, cell.width, size, True), cell, ink)
        else:
            words = fit(text, cell.width, size * 0.8)
            sheet.write(
                words,
                cell,
                "accent" if column == "dice" else "quiet",
                "left" if column == "target" else "right",
            )
